"""What a failed request to Discord means. Its error code decides, as Discord promises no HTTP status for a code."""

from typing import Literal

import aiohttp
import discord

UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)

UNKNOWN_CHANNEL = 10003
UNKNOWN_MEMBER = 10007
UNKNOWN_MESSAGE = 10008
UNKNOWN_USER = 10013
ALREADY_ACKNOWLEDGED = 40060
MISSING_PERMISSIONS = 50013
BAD_BODY = 50035
THREAD_ARCHIVED = 50083
THREAD_LOCKED = 160005
TOO_MANY_THREADS = 160006
UPLOADS_LIMITED = 400001

# passing: the same request may work later. expired: the interaction can no longer be answered.
# gone: there is no such place. closed: the bot may not write there. refused: Discord will not take what was sent.
Failure = Literal["passing", "expired", "gone", "closed", "refused"]

_CODES: dict[Failure, tuple[int, ...]] = {
    # Slow mode, write limits, opening direct messages too fast, sending switched off, an overload.
    "passing": (20016, 20028, 20029, 40003, 40004, 130000, ALREADY_ACKNOWLEDGED),
    # Unknown webhook, unknown interaction, invalid webhook token.
    "expired": (10015, 10062, 50027),
    # Unknown channel, unknown server.
    "gone": (10003, 10004),
    # No access, and two for a user who takes no direct message.
    "closed": (50001, 50007, 50278, MISSING_PERMISSIONS, THREAD_ARCHIVED, THREAD_LOCKED),
}
_TOO_LARGE = "it was too large for Discord"
_REASONS = {
    40005: _TOO_LARGE,
    MISSING_PERMISSIONS: "I lack a permission here",
    BAD_BODY: "Discord found the message invalid",
    TOO_MANY_THREADS: "this server has as many active threads as Discord allows",
    200000: "this server's AutoMod blocked it",
    200001: "this server's AutoMod blocked its title",
    240000: "Discord's link filter blocked it",
    UPLOADS_LIMITED: "Discord has limited uploads for this server",
}


def failure_of(error: BaseException) -> Failure:
    if not isinstance(error, discord.HTTPException):
        return "passing" if isinstance(error, UNREACHABLE) else "refused"
    for failure, codes in _CODES.items():
        if error.code in codes:
            return failure
    if error.code in _REASONS:
        return "refused"
    if error.status >= 500 or error.status in (401, 408, 429):
        return "passing"
    if error.status == 404:
        return "gone"
    return "closed" if error.status == 403 and not error.code else "refused"


def code_of(error: BaseException) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def reason_for(error: BaseException) -> str:
    """Returns why the request failed, as a clause for users."""
    if failure_of(error) == "passing":
        return "Discord is having trouble"
    if not isinstance(error, discord.HTTPException):
        return "something went wrong on my side"
    unnamed = _TOO_LARGE if error.status == 413 else f"Discord refused it with error {error.code or error.status}"
    return _REASONS.get(error.code, unnamed)
