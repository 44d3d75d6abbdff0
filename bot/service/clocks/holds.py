"""Why a match stands still: a call for a judge, a pause, or both."""

from bot.service.matches.transaction import MatchTransaction
from bot.store import clocks, judge_calls

CALLED = "The match is frozen until a judge resumes it, or both players use `/judge withdraw`."
PAUSED = "The match is paused. `/clock resume` asks to play on."


def settle(sitting: MatchTransaction) -> None:
    """Call it once a call or a pause has been stored as begun or ended."""
    clock = clocks.load(sitting.connection, sitting.match.id)
    called = judge_calls.load(sitting.connection, sitting.match.id).caller
    reason = CALLED if called else PAUSED if clock and clock.paused else ""
    if reason != sitting.match.frozen:
        sitting.freeze(reason)
