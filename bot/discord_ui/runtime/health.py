"""`/health` and, if asked for, `/metrics`, for the host's monitoring."""

import logging
import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from aiohttp import web

from bot.discord_ui.runtime.client import Highlander
from bot.errors import UserError
from bot.store.integrity import is_emptied

if TYPE_CHECKING:
    from prometheus_client import Metric

log = logging.getLogger(__name__)


class _LogCounter(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.counts = {"warning": 0, "error": 0}

    def emit(self, record: logging.LogRecord) -> None:
        self.counts["error" if record.levelno >= logging.ERROR else "warning"] += 1


class Health:
    """An async context manager that runs the HTTP server for those routes."""

    def __init__(self, bot: Highlander) -> None:
        self._bot = bot
        self._connected: set[int] = set()
        self._logged = _LogCounter()
        bot.add_listener(self._shard_up, "on_shard_connect")
        bot.add_listener(self._shard_up, "on_shard_resumed")
        bot.add_listener(self._shard_down, "on_shard_disconnect")
        app = web.Application()
        app.router.add_get("/health", self._health)
        if bot.settings.metrics:
            app.router.add_get("/metrics", self._metrics)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)

    async def __aenter__(self) -> None:
        logging.getLogger().addHandler(self._logged)
        await self._runner.setup()
        if address := self._bot.settings.health:
            try:
                await web.TCPSite(self._runner, address.host, address.port).start()
            except OSError as error:
                log.warning("No health endpoint on %s: %s. Set HIGHLANDER_HEALTH to a free port.", address, error)
            else:
                host, port = self._runner.addresses[0][:2]
                log.info("Health endpoint listening", extra={"host": host, "port": port})

    async def __aexit__(self, *_: object) -> None:
        logging.getLogger().removeHandler(self._logged)
        await self._runner.cleanup()

    async def _shard_up(self, shard_id: int) -> None:
        self._connected.add(shard_id)
        log.info("Connected to Discord", extra={"shard": shard_id})

    async def _shard_down(self, shard_id: int) -> None:
        if shard_id in self._connected:
            self._connected.remove(shard_id)
            log.info("Disconnected from Discord", extra={"shard": shard_id})

    async def status(self) -> str:
        bot = self._bot
        if bot.draining:
            return "stopping"
        if not bot.is_ready():
            return "starting"
        if len(self._connected) < len(bot.shards):
            return "disconnected"
        # Writes to a file that was deleted or emptied under the bot seem to work, and are lost at the next start.
        if not bot.settings.database.exists() or is_emptied(bot.settings.database):
            return "database"
        try:
            await bot.database.check()
        except UserError:
            return "database"
        return "ok"

    async def _health(self, request: web.Request) -> web.Response:
        status = await self.status()
        return web.json_response({"status": status}, status=200 if status == "ok" else 503)

    async def _metrics(self, request: web.Request) -> web.Response:
        from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, generate_latest

        body = generate_latest(REGISTRY) + generate_latest(self)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

    def collect(self) -> Iterator["Metric"]:
        from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily

        bot = self._bot
        for name, summary, label, counts in (
            ("interactions", "Interactions received", "type", bot.received),
            ("log_records", "Warnings and errors logged", "level", self._logged.counts),
        ):
            counter = CounterMetricFamily(f"highlander_{name}", summary, labels=[label])
            for key, count in counts.items():
                counter.add_metric([key], count)
            yield counter
        yield GaugeMetricFamily("highlander_in_flight", "Interactions and jobs under way", len(bot.in_flight))
        yield GaugeMetricFamily("highlander_servers", "Servers on this process", len(bot.guilds))
        yield GaugeMetricFamily("highlander_shards_connected", "Shards connected", len(self._connected))
        if math.isfinite(bot.latency):
            yield GaugeMetricFamily("highlander_gateway_latency_seconds", "Heartbeat round trip", bot.latency)
