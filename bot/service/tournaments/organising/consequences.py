"""What follows from a corrected result. It is pure, and these rules are ours.

Swiss and round-robin pairings stand once made. A bracket is mended only until the next round has been played.
"""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.errors import UserError
from bot.service.tournaments import histories, planning
from bot.service.tournaments.histories import Field
from bot.service.tournaments.organising.proposal import versus
from bot.service.tournaments.wording import listed, round_name
from bot.store.tournaments.records import Pairing
from bot.text import counted

_MOST_MOVES = 8


class Consequences(NamedTuple):
    lines: list[str]
    champion: int | None = None  # of a tournament that is over
    void: Sequence[Pairing] = ()
    added: Sequence[tuple[int, int | None]] = ()
    cut: tuple[int, ...] = ()  # in seeding order, if it is made again


def of_correction(before: Field, corrected: Pairing, *, round_begun: bool) -> Consequences:
    """Raises UserError if it is too late. `round_begun` is whether a match of the latest round has started."""
    tournament = before.tournament
    after = before._replace(pairings=[corrected if one.id == corrected.id else one for one in before.pairings])
    if tournament.needs_winner(corrected.round):
        found = _in_a_bracket(after, corrected)
    else:
        found = _in_a_table(after, round_begun)
        found = found._replace(lines=[*_moves(before, after), *found.lines])
    lines = list(found.lines)
    if found.void:
        void = "; ".join(versus(one.a, one.b) for one in found.void)
        lines.append(f"Void, with any duel closed and any result removed: {void}.")
    if found.added:
        lines.append(f"Paired in their place: {'; '.join(versus(*pair) for pair in found.added)}.")
    if tournament.status != "over":
        return found._replace(lines=lines)
    plan = planning.plan(after)
    if plan.pairs:
        raise UserError("That result can no longer be changed: it would take another match, and the event is over.")
    return Consequences([*lines, champion_line(tournament.champion, plan.champion)], plan.champion)


def champion_line(old: int | None, new: int | None) -> str:
    if new is None:
        return "The event has no champion."
    return f"{{{new}}} stays the champion." if new == old else f"{{{new}}} becomes the champion."


def _in_a_bracket(after: Field, corrected: Pairing) -> Consequences:
    tournament = after.tournament
    later = tournament.round - corrected.round
    if later > (tournament.status == "running"):
        raise UserError(
            f"That result can no longer be changed, as {round_name(tournament, corrected.round + 1)} has been played"
            " from it. `/event disqualify` can still take a player out."
        )
    assert corrected.winner
    loser = corrected.opponent_of(corrected.winner)
    losses = sum(one.lost_by(loser) for one in _before_round(after, later))
    out = tournament.settings.system != "double" or losses > 1
    lines = [f"{{{loser}}} is knocked out." if out else f"{{{loser}}} has one loss, and plays on."]
    if not later:
        return Consequences([*lines, "No later match has been paired."] if tournament.is_open else lines)
    wanted = planning.plan(after._replace(pairings=_before_round(after, later))).pairs
    lines.append("Every pairing that is not named below stands." if wanted else "No match is left, so the event ends.")
    return _mended(after, wanted, lines)


def _before_round(field: Field, later: int) -> list[Pairing]:
    """The pairings, less the latest round's if that is `later` than the corrected one."""
    return [one for one in field.pairings if not later or one.round < field.tournament.round]


def _in_a_table(after: Field, round_begun: bool) -> Consequences:
    tournament, size = after.tournament, after.tournament.settings.cut
    if (last := tournament.cut_after) is None:
        stand = ["Every pairing that has been made stands."] * tournament.is_open
        return Consequences(stand + [f"The cut to the top {size} is still to be made."] * bool(stand and size))
    # As things stood when the cut was made: whoever has left since then forfeits in it.
    then = Field(
        replace(tournament, cut_after=None, round=last),
        [replace(one, dropped=None) if (one.dropped or 0) > last else one for one in after.entrants],
        [one for one in after.pairings if one.round <= last],
    )
    plan = planning.plan(then)
    old = tuple(one.number for one in sorted(after.entrants, key=lambda one: one.cut_seed or 0) if one.cut_seed)
    if plan.cut == old:
        return Consequences(["The cut, its seeding and its pairings stay the same."])
    comes, goes = [n for n in plan.cut if n not in old], [n for n in old if n not in plan.cut]
    if tournament.round > last + 1 or not tournament.is_open:
        missed = f" {listed(comes)} would have made it in place of {listed(goes)}." if comes and goes else ""
        return Consequences([f"The cut can no longer be changed, as its first round has been played.{missed}"])
    if not comes and round_begun:
        return Consequences(["The same players make the cut. Its seeding and pairings stand, as it has begun."])
    change = (
        f"In the cut: {listed(comes)}. Out of it: {listed(goes)}." if comes and goes else "The cut is seeded again."
    )
    return _mended(after, plan.pairs, [change])._replace(cut=plan.cut)


def _mended(field: Field, wanted: list[tuple[int, int | None]], lines: list[str]) -> Consequences:
    """Keeps each pairing of the latest round that is still wanted, whoever goes first in it."""
    current = {frozenset((one.a, one.b)): one for one in field.pairings if one.round == field.tournament.round}
    kept = {frozenset(pair) for pair in wanted}
    void = [one for players, one in current.items() if players not in kept]
    return Consequences(lines, void=void, added=[pair for pair in wanted if frozenset(pair) not in current])


def _moves(before: Field, after: Field) -> list[str]:
    old, new = (
        {
            one.player: (place, one.points)
            for place, one in enumerate(histories.as_shown(field, histories.main_standings(field)), 1)
        }
        for field in (before, after)
    )
    moved = sorted((player for player in new if new[player] != old[player]), key=lambda p: new[p][1] == old[p][1])
    lines = []
    for player in moved[:_MOST_MOVES]:
        (was, had), (place, points) = old[player], new[player]
        where = f"stays in place {place}" if place == was else f"goes from place {was} to {place}"
        lines.append(
            f"{{{player}}} {where}" + f", with {counted(points, 'point')} and not {had}" * (points != had) + "."
        )
    if more := len(moved[_MOST_MOVES:]):
        lines.append(f"Places also change for {counted(more, 'other player')}.")
    return lines or ["The standings stay the same."]
