"""The server process: it logs in, connects, runs the periodic jobs, and stops cleanly."""

import asyncio
import gc
import logging
import os
import signal
import threading
import time
from collections.abc import Callable

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.discord_ui.kit.permissions import invite_link
from bot.discord_ui.runtime.client import Highlander
from bot.discord_ui.runtime.health import Health
from bot.errors import UserError
from bot.service.logins import wait_for_login
from bot.settings import Settings

log = logging.getLogger(__name__)

DRAIN_SECONDS = 3.0
EXIT_SECONDS = 4.5
_TICK_SECONDS = 1.0
_SPARE_LOGINS = 50
_FIRST_MODEL_WAIT, _LONGEST_MODEL_WAIT = 5, 1800
# At Python's default the collector runs every few taps, and looks mostly at objects that those under way still use.
_OBJECTS_BETWEEN_COLLECTIONS = 10_000


_BAD_TOKEN = (
    "Discord refused DISCORD_TOKEN. At https://discord.com/developers/applications open your application,"
    " then Bot, then Reset Token, and save the new one."
)
_CLOSE_CODES = {
    4004: _BAD_TOKEN,
    4010: "Discord refused the shard. Check HIGHLANDER_SHARD_IDS and HIGHLANDER_SHARD_COUNT.",
    4011: "The bot is in too many servers for its shards. Raise or unset HIGHLANDER_SHARD_COUNT.",
}


def serve(settings: Settings, invite: Callable[[str], None]) -> None:
    """Runs the bot until SIGTERM or Ctrl-C. Raises UserError where the host has something to fix."""
    if not (settings.token.isascii() and settings.token.isprintable()):
        raise UserError(_BAD_TOKEN)
    _use_addresses(settings)
    asyncio.run(_serve(Highlander(settings), invite))
    if any(thread.name == "warm-up" for thread in threading.enumerate()):
        os._exit(0)  # the model's native code can crash an interpreter that is shutting down around it


def _use_addresses(settings: Settings) -> None:
    """Applies DISCORD_API_BASE and DISCORD_GATEWAY_URL, for which discord.py has no public setting."""
    if settings.api_base:
        Route.BASE = settings.api_base
    if settings.gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.gateway_url)


async def _serve(bot: Highlander, invite: Callable[[str], None]) -> None:
    stop = _on_signal()
    async with Health(bot), bot:
        running = asyncio.create_task(_run(bot, invite))
        try:
            await asyncio.wait([running, stop], return_when=asyncio.FIRST_COMPLETED)
            if running.done():
                running.result()
            log.info("Stopping", extra={"in_flight": len(bot.in_flight)})
            if unfinished := await bot.drain(DRAIN_SECONDS):
                log.warning("Stopped waiting for Discord", extra={"unfinished": unfinished})
        finally:
            leftover = [running, *bot.in_flight]
            for task in leftover:
                task.cancel()
            await asyncio.gather(*leftover, return_exceptions=True)
    log.info("Stopped")


def _on_signal() -> asyncio.Future[None]:
    loop = asyncio.get_running_loop()
    stop = loop.create_future()
    # A stuck thread must not hold up a restart. Every move is already on disk, so leaving abruptly loses nothing.
    deadline = threading.Timer(EXIT_SECONDS, os._exit, [0])
    deadline.daemon = True

    def handle(*_: object) -> None:
        if deadline.ident is None and not loop.is_closed():
            deadline.start()
            loop.call_soon_threadsafe(stop.set_result, None)

    for number in (signal.SIGTERM, signal.SIGINT):
        try:
            loop.add_signal_handler(number, handle)
        except NotImplementedError:  # Windows
            signal.signal(number, handle)
    return stop


async def _run(bot: Highlander, invite: Callable[[str], None]) -> None:
    jobs = asyncio.create_task(_run_jobs(bot))
    try:
        await bot.login(bot.settings.token)
        _collect_less()
        invite(invite_link(bot.application_id or 0))
        await _wait_for_spare_logins(bot)
        await wait_for_login(bot.database, bot.clock, spend=False)
        await bot.connect()
    except discord.LoginFailure as error:
        raise UserError(_BAD_TOKEN) from error
    except discord.ConnectionClosed as error:
        fallback = f"Discord closed the connection (code {error.code}). Upgrade highlander and try again."
        raise UserError(_CLOSE_CODES.get(error.code, fallback)) from error
    except (aiohttp.ClientError, TimeoutError, discord.HTTPException, discord.GatewayNotFound) as error:
        failure = error.__cause__ if isinstance(error, discord.GatewayNotFound) else error
        cause = f"HTTP {failure.status}" if isinstance(failure, discord.HTTPException) else type(failure).__name__
        where = "DISCORD_API_BASE" if bot.settings.api_base else "https://discordstatus.com"
        raise UserError(f"Cannot reach Discord ({cause}). Check the network and {where}, then try again.") from error
    finally:
        jobs.cancel()


def _collect_less() -> None:
    """Exempts from garbage collection all that is loaded so far, which stays for good. Each look at it stalls a tap."""
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


async def _wait_for_spare_logins(bot: Highlander) -> None:
    try:
        logins = await bot.fetch_session_start_limits()
    except discord.GatewayNotFound:
        if bot.settings.gateway_url is None:
            raise
        bot.shard_count = bot.shard_count or 1  # or discord.py would ask the same route again
        return
    if logins.remaining < _SPARE_LOGINS:
        wait = logins.reset_after / 1000
        log.warning("Discord has few logins left for this token today: waiting %.0f s for more", wait)
        await asyncio.sleep(wait)


async def _run_jobs(bot: Highlander) -> None:
    await bot.wait_until_ready()
    log.info("Ready", extra={"servers": len(bot.guilds), "shards": len(bot.shards)})
    threading.Thread(target=_warm_up, args=[bot], name="warm-up", daemon=True).start()
    while not bot.draining:
        bot.spawn(bot.tick())  # not awaited, so that one slow job delays no other
        await asyncio.sleep(_TICK_SECONDS)


def _warm_up(bot: Highlander) -> None:
    wait = _FIRST_MODEL_WAIT
    try:
        while not bot.judge.warm():
            log.info("Trying the search model again in %d s", wait)
            time.sleep(wait)
            wait = min(2 * wait, _LONGEST_MODEL_WAIT)
    except Exception:
        log.exception("The judge could not warm up")
    else:
        log.info("The judge is warm")
