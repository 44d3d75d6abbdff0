"""Why a match is frozen: a call for a judge, a pause, or both."""

from bot.service.matches.transaction import MatchTransaction
from bot.store import clocks, judge_calls

CALLED = "The match is frozen until a judge resumes it, or both players use `/judge withdraw`."
PAUSED = "The match is paused. `/clock resume` asks to play on."


async def update_freeze(tx: MatchTransaction) -> None:
    """Freezes or thaws the match. Call it after storing the start or end of a call or a pause."""
    clock = await clocks.load(tx.connection, tx.match.id)
    called = (await judge_calls.load(tx.connection, tx.match.id)).caller
    reason = CALLED if called else PAUSED if clock and clock.paused else ""
    if reason != tx.match.frozen:
        await tx.freeze(reason)
