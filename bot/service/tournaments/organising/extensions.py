"""Giving a round, a match or a ladder's season more time."""

from bot.errors import UserError
from bot.service.clocks.limits import duration_text
from bot.service.tournaments import deadlines
from bot.service.tournaments.organising import proposal
from bot.service.tournaments.organising.proposal import Organiser, Proposal
from bot.service.tournaments.settings import LONGEST_ROUND
from bot.service.tournaments.transaction import TournamentTransaction
from bot.service.tournaments.wording import round_name
from bot.store.tournaments.records import Pairing
from bot.text import counted

SHORTEST = 60


async def extend(tx: TournamentTransaction, by: Organiser, seconds: int, pairing_id: int) -> Proposal:
    """With a `pairing_id` of 0, it is for every match that is being played, and a ladder's season."""
    proposal.require_running(tx)
    # Not even another match, which would save a friend from a loss on time, or hold up the whole event.
    await proposal.require_not_playing(tx, by, "extend its time")
    if not SHORTEST <= seconds <= LONGEST_ROUND:
        raise UserError(f"Extend by 1 minute to {duration_text(LONGEST_ROUND)}, with `days`, `hours` or `minutes`.")
    only = await proposal.pairing_numbered(tx, pairing_id) if pairing_id else None
    if only and only.result:
        raise UserError("That match is over, so it has no deadline. `/event correct` changes its result.")
    if only and only.deadline is None:
        raise UserError("That match's time has not begun, as it has no thread yet. Extend the whole round instead.")
    season = tx.settings.system == "ladder" and not only
    affected = [only] if only else await tx.undecided()
    if not (season or affected):
        raise UserError("Every match of this round is over, so there is no deadline to extend.")
    what = proposal.versus(only.a, only.b) if only else round_name(tx.tournament, tx.tournament.round)
    what = f"{'the season' if season else what} by {duration_text(seconds)}"

    async def carry_out(reason: str) -> None:
        deadline = await deadlines.extend(tx, seconds, only)
        await proposal.publish(tx, by, f"Time is extended for {what}, to <t:{int(deadline)}:f>.", reason)

    return Proposal(f"Extend {what}?", _follows(tx, affected, only, seconds), carry_out)


def _follows(tx: TournamentTransaction, affected: list[Pairing], only: Pairing | None, seconds: int) -> list[str]:
    deadline = (only.deadline if only else tx.tournament.deadline) or 0
    if only and only.thread_due_at is not None:
        lines = ["Its time is not running, as it has no thread. This is added to what it has left."]
    elif deadline > tx.now:
        lines = [f"It will end <t:{int(deadline + seconds)}:f>, and not <t:{int(deadline)}:f>."]
    else:
        lines = [f"Its deadline has passed, so it will end {duration_text(seconds)} after you confirm."]
    if not only:
        lines.append("Every match that is being played gets the time. Those that are over stay over.")
    if called := sum(one.called_at is not None for one in affected):
        lines.append(
            f"Time has been called in {counted(called, 'duel')}. End Game goes on there, as it cannot be taken back."
            " Overtime stops, and starts afresh at the new deadline."
        )
    if tx.settings.clock != "none":
        lines.append("The clock for each move does not change, so a player can still lose on time before then.")
    return lines
