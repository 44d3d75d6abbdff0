"""The effects that an attack bears."""

from msgspec.structs import replace

from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.model.cards import Face
from bot.engine.model.events import StrikeChanged
from bot.engine.model.kinds import FACE_TAGS, alternatives
from bot.engine.model.lasting import Question, changes
from bot.engine.model.state import Clause, State, Strike

# What both players know of a Hidden Attack.
_PUBLIC_KINDS = frozenset(("power-blow",)).union(*FACE_TAGS.values())


def marked(strike: Strike, question: Question) -> list[Clause]:
    """The effects on that attack that change the answer to that question."""
    return [mark for mark in strike.marks if changes(mark.effect, question) and mark.effect.on != "hit"]


def open_marks(state: State, strike: Strike) -> list[Clause]:
    """The marks that both players know of."""
    if not strike.hidden:
        return list(strike.marks)
    sealed = {piece.id for player in (state.a, state.b) for piece in player.in_play if piece.sealed}
    return [mark for mark in strike.marks if mark.source not in sealed and not mark.sealed]


def is_power_blow(strike: Strike) -> bool:
    return strike.power or bool(strike.marks and marked(strike, "is a power blow"))


def has_power_blow(chain: tuple[Strike, ...]) -> bool:
    """A Primal Attack is made in place of a Power Blow, and counts as one."""
    return any(is_power_blow(strike) or strike.primal is not None for strike in chain)


def is_head_shot(strike: Strike) -> bool:
    return bool(marked(strike, "is a head shot"))


def fits(state: State, strike: Strike, kind: str) -> bool:
    """Whether the attack, as it was played, is of that kind."""
    card = state.cards[strike.ref]
    tags = card.faceless_tags | FACE_TAGS[strike.face.kind]
    return card.is_a(kind, tags | {"power-blow"} if is_power_blow(strike) else tags)


def with_mark(state: State, strike: Strike, mark: Clause) -> Strike:
    """The attack with that mark, if the mark is for attacks of its kind."""
    if only := mark.effect.only:
        if not fits(state, strike, only):
            return strike
        if strike.hidden and any(term.name not in _PUBLIC_KINDS for terms in alternatives(only) for term in terms):
            mark = replace(mark, sealed=True)
    return replace(strike, face=reshaped(strike.face, mark), marks=(*strike.marks, mark))


def add_mark(events: EventBuilder, strike: Strike, mark: Clause) -> None:
    """To an attack of the mark's player that is already in the Attack Chain."""
    events.emit(StrikeChanged(mark.seat, with_mark(events.state, strike, mark)))


def reshaped(face: Face, mark: Clause) -> Face:
    if changes(mark.effect, "added squares"):
        return replace(face, grid=face.grid | mark.effect.squares)
    if changes(mark.effect, "removed squares"):
        return replace(face, grid=face.grid & ~mark.effect.squares)
    return face
