"""Saying what a card is, where the bot does not know it."""

from msgspec.structs import replace

from bot.engine.actions import Apply, Declare, Refusal
from bot.engine.effects import pre_game
from bot.engine.effects.by_hand import needs_consent
from bot.engine.effects.phrases import check_card
from bot.engine.effects.table import describe_text, verb_of
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.hand import held, not_held
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.model import grid
from bot.engine.model.cards import UNKNOWN, Card, Face, safe_name
from bot.engine.model.effect import Effect
from bot.engine.model.events import Defined, Place
from bot.engine.model.lasting import changes
from bot.engine.model.state import OTHER, Seat, State, ref_of
from bot.engine.model.wording import NAME
from bot.errors import UserError

MOST_CARDS = 500
_ROLE = {"special attack": "attack", "ranged attack": "attack"}
_USUAL_DAMAGE = {"attack": (2, 4), "special attack": (2, None), "ranged attack": (2, None)}


def declare_refusal(player: PlayerContext, action: Declare) -> Refusal | None:
    try:
        check_card(action.card)
    except UserError as error:
        return Refusal("special-cards", str(error), "Correct the card.")
    state, card = player.state, _as_declared(player.state, action)
    known = state.cards.get(ref_of(player.seat, card.name))
    at_the_start = state.turn.number <= 1 and known and pre_game.is_blank(known) and "declared" in known.traits
    if state.to_move != player.seat and not at_the_start:
        return Refusal("golden-rules", "Declare a card when it is your move.")
    if not card.name or card.name != safe_name(card.name) or card.name == UNKNOWN.name or card.kind == "unknown":
        return Refusal("special-cards", "A declared card needs a plain title and a kind.")
    starts = pre_game.starts_in_play(card)
    if known and known.kind != "unknown" and known != card and not starts:
        return Refusal(
            "special-cards", f"You already have a different card called {card.name}. Give this one another title."
        )
    if not known and sum(ref[0] == player.seat for ref in state.cards) >= MOST_CARDS:
        return Refusal("special-cards", f"A player can name at most {MOST_CARDS} cards in a match.")
    if starts:
        return pre_game.declare_refusal(player, action)
    if state.rules.table or (known and known.kind == "unknown" and not action.instead_of):
        return None
    if not action.instead_of or state.choice:
        return Refusal(
            "special-cards", "The bot deals this match, so say which card in your hand this one stands in for."
        )
    return None if held(player, action.instead_of) else not_held(action.instead_of, "special-cards")


def declare(events: EventBuilder, player: PlayerContext, action: Declare) -> None:
    seat, ref, card = player.seat, ref_of(player.seat, action.card.name), _as_declared(player.state, action)
    if pre_game.starts_in_play(card):
        pre_game.declare(events, player, card)
        return
    replaced = None if player.state.rules.table else held(player, action.instead_of)
    if replaced:
        events.emit(Defined(ref, card, Place(seat, "hand"), replaced, declared=True))
        events.say(f"{NAME[seat]} has a card in the hand stand in for one that they declare.")
    else:
        events.emit(Defined(ref, card, declared=player.state.cards.get(ref) != card))
    events.say(f"You declare {action.card.name}.", to=seat)


def declared_text(card: Card, seat: Seat) -> str:
    """All that its player says the card is, for the opponent to check."""
    parts = [_face_text(face, card) for face in card.faces] or [card.kind]
    parts += [trait for trait in card.traits if trait != "declared"]
    subjects = {
        "me": NAME[seat],
        "opponent": NAME[OTHER[seat]],
        "both": "each player",
        "either": "a player",
        "this": "it",
    }
    parts += [describe_text(effect, subjects[effect.who]) for effect in card.text]
    parts += [f"{card.weapon} weapon"] if card.weapon else []
    parts += [f"{card.hands} Hand Icon{'s' * (card.hands > 1)}"] if card.hands else []
    parts += [f"{name} {' '.join(marks)}" for name, marks in (("icons", card.icons), ("gems", card.gems)) if marks]
    return f"{NAME[seat]}'s declared {card.name} ({'; '.join(parts)})."


def _face_text(face: Face, card: Card) -> str:
    text = f"{face.kind}, {grid.names(face.grid)}"
    if face in card.defenses:
        return text
    return f"{text}, {face.damage} damage" + ("" if face.power is None else f", or {face.power} as a Power Blow")


def needs_agreement(state: State, seat: Seat, effect: Effect) -> bool:
    """Whether, as the text of a card on that player's word, it could do what a refusal cannot take back."""
    return verb_of(effect).consent == "if hidden" or needs_consent(state, Apply(seat, effect))


def completed(known: Card, declared: Card) -> Card | None:
    """The known card with its missing grid, where the declaration gives a grid and says nothing new besides."""
    face, plain = known.gridless, Card(declared.name, faces=declared.faces)
    if (
        face is None
        or len(declared.faces) != 1
        or declared != plain
        or declared.faces[0].kind not in (face.kind, _ROLE.get(face.kind))
    ):
        return None
    given = declared.faces[0]
    usual = (given.damage, given.power) in ((face.damage, face.power), _USUAL_DAMAGE.get(given.kind))
    return known.with_grid(given.grid) if usual else None


def _as_declared(state: State, action: Declare) -> Card:
    """A declared card is its player's word, so text that would need consent is left to be applied by hand."""
    card, known = action.card, state.cards.get(ref_of(action.seat, action.card.name))
    if known and (whole := completed(known, card)):
        return whole if state.rules.analysis else replace(whole, traits=(*whole.traits, "declared"))
    if state.rules.analysis or known == card:
        return card
    # A card of the deck that lacked only its grid had its text from the start.
    text = [effect for effect in card.text if not (known and card.faces and effect in known.text)]
    if state.rules.table:
        # No hand is known there, and each player can see the real card.
        risky = any(effect.what == "see-hidden" and changes(effect, "permissions") for effect in text)
    else:
        risky = any(needs_agreement(state, action.seat, effect) for effect in text)
    return replace(card, text=(), automation="manual") if risky else card
