"""Which of a seat's own cards an Exertion could play. Like a view, it depends on no secret."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.actions import Exert
from bot.engine.combat import exertion_search
from bot.engine.combat.defense_checks import sees
from bot.engine.mechanics.attribute_test import attribute
from bot.engine.mechanics.exertion import exertion_size, extra_card
from bot.engine.mechanics.marks import open_marks
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.model.cards import Face
from bot.engine.model.grid import FULL, Grid, each_square
from bot.engine.model.state import OTHER, Seat, State, owner_of, unknown


class Prospects(Struct, frozen=True):
    purpose: Literal["attack", "defense"]
    cards: int  # the most that the search would turn, or may still turn
    urgent: bool
    obstacle: str  # why it cannot be made now, if so
    # The names that would do. Against a Hidden Attack, for each square that an ordinary attack could strike.
    playable: dict[Grid, frozenset[str]]
    hidden: bool = False


def prospects(state: State, seat: Seat) -> Prospects:
    player, choice = PlayerContext(state, seat), state.choice
    purpose: Literal["attack", "defense"] = "defense" if player.pending else "attack"
    urgent = "urgent" in state.rules.options and bool(player.own.attributes)
    if urgent:
        cards = attribute(player.own, exertion_search.URGENT[purpose][0])
    else:
        cards = exertion_size(player) + extra_card(player)
    if state.outcome or state.turn.seat != seat:
        obstacle = "The duel is over." if state.outcome else "It is not your turn."
    elif choice and choice.seat == seat and choice.kind == purpose:
        cards, obstacle = choice.left, "" if choice.left else "Your cards are already turned over."
    elif choice or state.turn.phase == "draw":
        obstacle = "A choice is open." if choice else "Your turn is at its end."
    else:
        obstacle = refusal.reason if (refusal := exertion_search.exert_refusal(player, Exert(seat, purpose))) else ""
    if obstacle:
        return Prospects(purpose, cards, urgent, obstacle, {})
    state = replace(state, turn=replace(state.turn, phase=player.phase_for(purpose)))
    hidden = bool(player.pending) and not sees(player, player.pending[0])
    squares = each_square(FULL)
    worlds = {square: _supposing(state, seat, square) for square in squares} if hidden else {0: state}
    found = {square: playable(PlayerContext(world, seat), purpose) for square, world in worlds.items()}
    return Prospects(purpose, cards, urgent, "", found, hidden)


def playable(player: PlayerContext, purpose: str) -> frozenset[str]:
    own = ((ref, card) for ref, card in player.state.cards.items() if owner_of(ref) == player.seat)
    return frozenset(card.name for ref, card in own if exertion_search.playable(player, ref, purpose))


def _supposing(state: State, seat: Seat, square: Grid) -> State:
    """The duel if the Hidden Attack were a plain one to that square, with only what is public about it."""
    foe, real = OTHER[seat], state.pending_against(seat)[0]
    marks = tuple(open_marks(state, real))
    stand_in = replace(real, ref=unknown(foe), face=Face("attack", square), hidden=False, marks=marks)
    side = state.player(foe)
    side = replace(side, chain=tuple(stand_in if strike is real else strike for strike in side.chain))
    return replace(state, a=side) if foe == "A" else replace(state, b=side)
