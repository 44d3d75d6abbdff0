"""Declaring a Persona or another Pre-Game card. It is never played, so to declare it puts its text in force."""

from msgspec.structs import replace

from bot.engine.actions import Declare, Refusal
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.mechanics.weapons import check_hands, set_weapon
from bot.engine.model.cards import Card
from bot.engine.model.events import Defined, Entered, Place
from bot.engine.model.state import Piece, ref_of
from bot.engine.model.wording import NAME
from bot.text import fold

_MOST = 6
_RULE = "pre-game-cards"


def starts_in_play(card: Card) -> bool:
    return card.kind in ("persona", "pregame")


def is_blank(card: Card) -> bool:
    """Whether it is a Pre-Game card of which the bot knows no text, though it may have some."""
    return starts_in_play(card) and not card.text and card.automation == "manual"


def without_text(card: Card) -> Card:
    """The card as it stands while its player's word for it is not in force."""
    return replace(card, text=(), automation="manual", weapon="", hands=0)


def declare_refusal(player: PlayerContext, action: Declare) -> Refusal | None:
    state, own, card = player.state, player.own, action.card
    known = state.cards.get(ref := ref_of(player.seat, card.name))
    in_play = [state.cards[piece.ref] for piece in own.in_play if piece.ref != ref]
    if action.instead_of:
        return Refusal(_RULE, "A Pre-Game card starts in play, so it stands in for no card in the hand.")
    if card.kind == "persona" and (other := next((one for one in in_play if one.kind == "persona"), None)):
        return Refusal(_RULE, f"You have one Persona, and it is {other.name}.")
    if known and len(in_play) < len(own.in_play):
        return None if is_blank(known) else Refusal(_RULE, f"{card.name} is in play already, as it is for this match.")
    if known and (ref in own.discard + own.removed or not (is_blank(known) or known.kind == "unknown")):
        return Refusal(_RULE, f"{card.name} has been in this match, and cannot come back as a Pre-Game card.")
    if not state.rules.table and ref in own.endurance and ref not in own.hand:
        return Refusal(_RULE, f"Your deck list has {card.name} in the Endurance.", "Declare it once you draw it.")
    if sum(starts_in_play(one) and "crystal" not in fold(one.name).split() for one in (*in_play, card)) > _MOST:
        return Refusal(_RULE, f"A player has at most {_MOST} Pre-Game cards, counting the Persona.")
    return None


def declare(events: EventBuilder, player: PlayerContext, card: Card) -> None:
    seat, ref = player.seat, ref_of(player.seat, card.name)
    events.emit(Defined(ref, card, declared=True))
    if all(piece.ref != ref for piece in player.own.in_play):
        source = Place(seat, "hand") if ref in player.own.hand else None
        events.emit(Entered(seat, Piece(events.state.pieces + 1, ref, stays=True), source))
    if card.weapon and (lost := player.own.status.weapon) != "ready":
        # To name the weapon that was lost does not give it back.
        set_weapon(events, seat, next(p.id for p in events.state.player(seat).in_play if p.ref == ref), lost)
    check_hands(events, seat)
    events.say(f"{NAME[seat]} has {card.name} in play, on their own word.", _RULE)
