"""The effects in force, each with its card and its end. All of it is public: a face-down card's text is left out."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine.effects.table import describe, describe_text
from bot.engine.mechanics.card_text import ignored_by, lasting_on, triggered, working
from bot.engine.mechanics.marks import open_marks
from bot.engine.model.durations import DURATIONS, shortened_by_a_turn
from bot.engine.model.effect import Trigger
from bot.engine.model.lasting import timing
from bot.engine.model.state import OTHER, SEATS, Clause, Piece, Seat, State
from bot.engine.model.wording import NAME

# They come round by themselves for as long as their card is in play.
_RECURRING: tuple[Trigger, ...] = ("turn", "attack", "draw")


class InForce(NamedTuple):
    """Its sentences have `{A}` and `{B}` where the players' names go."""

    seat: Seat  # whom it is on
    says: str
    by: Seat
    source: str  # the name of that player's card; empty for an effect by hand that named none
    ends: str  # follows the word "Ends"


def effects_in_force(state: State) -> list[InForce]:
    return [effect for seat in SEATS for effect in _on_player(state, seat)]


def _on_player(state: State, seat: Seat) -> Iterator[InForce]:
    def listed(clause: Clause, says: str, ends: str) -> InForce:
        return InForce(seat, says, clause.by, clause.name, ends)

    name, ignored = NAME[seat], ignored_by(state, seat)
    for clause in lasting_on(state, seat):
        yield listed(clause, _says(state, clause), _ends(state, clause))
    for clause in _recurring(state):
        if clause.seat == seat and clause.source not in ignored:
            yield listed(clause, describe_text(clause.effect, name), _with_its_card(state, clause.source))
    for clause in state.must_do:
        if clause.seat == seat:
            yield listed(clause, describe(clause.effect, name), f"once it is done, in {name}'s May Do/Must Do Phase")
    for clause in state.delayed:
        if clause.seat == seat:
            says = describe(replace(clause.effect, when=""), name)
            yield listed(clause, says, f"once it is done, at {name}'s next Sweep")
    for strike in state.pending_against(OTHER[seat]):
        for mark in open_marks(state, strike):
            yield listed(mark, _mark_says(mark, f"{name}'s attack {strike.number}"), "when that attack is resolved")
    for piece in state.player(seat).in_play:
        if piece.nullified:
            yield _nullified(state, seat, piece)


def _recurring(state: State) -> Iterator[Clause]:
    for owner in SEATS:
        for trigger in _RECURRING:
            for piece, card in working(state, owner, trigger):
                yield from triggered(card, trigger, owner, piece.id)


def _name(state: State, piece: Piece) -> str:
    return "face-down card" if piece.sealed else state.cards[piece.ref].name


def _says(state: State, clause: Clause) -> str:
    """Without the duration that it began with, since its end is told apart."""
    if clause.target and (ignored := state.piece(clause.target)):
        return f"{NAME[clause.seat]} ignores {NAME[ignored[0]]}'s {_name(state, ignored[1])}"
    effect = clause.effect
    if effect.unit in ("turn", "match", "in-play"):
        return describe(replace(effect, unit="turn", span=1), NAME[clause.seat])
    return describe(replace(effect, span=clause.left), NAME[clause.seat])


def _mark_says(mark: Clause, attack: str) -> str:
    if mark.effect.on == "hit":
        return f"if {attack} succeeds, {describe(mark.effect, NAME[mark.seat])}"
    return describe(replace(mark.effect, who="this", condition=None, span=1, unit="turn", only=""), attack)


def _nullified(state: State, seat: Seat, piece: Piece) -> InForce:
    says = f"{NAME[seat]}'s {_name(state, piece)} is nullified"
    if cause := state.piece(piece.nullified_by):
        return InForce(seat, says, cause[0], _name(state, cause[1]), _with_its_card(state, cause[1].id))
    return InForce(seat, says, seat, "", "when it leaves play, or an effect restores it")


def _ends(state: State, clause: Clause) -> str:
    effect, name = clause.effect, NAME[clause.seat]
    if effect.on == "while" and state.piece(clause.source):
        return _with_its_card(state, clause.source)
    if effect.on == "last" and clause not in state.lasting:
        return "with this turn, or at another defense"
    if timing(effect) == "adjustment":
        return f"once it is counted, at {name}'s next Ability Adjustment"
    ends = ["once it is used up"] if timing(effect) == "damage" else []
    counts = DURATIONS[effect.unit].counts
    if counts in ("attacks", "exertions"):
        noun = "Exertion" if counts == "exertions" else "attack"
        ends.append(f"with that {noun}" if clause.left == 1 else f"after those {clause.left} {noun}s")
    if effect.unit == "check":
        ends.append("with that Check or Challenge")
    if shortened_by_a_turn(effect.unit, effect.span):
        ends.append(_after_turns(state, clause.seat, clause.left))
    if clause.tied and state.piece(clause.source):
        ends.append(_with_its_card(state, clause.source))
    if clause.target:
        ends.append("when the ignored card leaves play")
    return ", or else ".join(ends) or "with the duel"


def _after_turns(state: State, seat: Seat, turns: int) -> str:
    """The last of that player's next so many turns, counting this one if it is theirs."""
    own = state.turn.seat == seat
    if turns == 1 and own:
        return "with this turn"
    if turns == 1 + own:
        return f"with {NAME[seat]}'s next turn"
    return f"with turn {state.turn.number + 2 * turns - 1 - own}"


def _with_its_card(state: State, piece_id: int) -> str:
    found = state.piece(piece_id)
    assert found
    seat, piece = found
    card = state.cards[piece.ref]
    if not piece.stays:
        return f"when its card is swept, as {NAME[seat]}'s next turn begins"
    if piece.sealed or not card.lasts:
        return "when its card leaves play"
    left = card.lasts - piece.age
    if card.lasts_unit == "turn":
        return f"when its card leaves play, at the latest {_after_turns(state, OTHER[seat], left)}"
    return f"when its card leaves play, at the latest after {left} more of {NAME[seat]}'s defenses"
