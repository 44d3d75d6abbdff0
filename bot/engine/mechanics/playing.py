"""Playing a card: into play, then its cost, a chance to counter it, and its text."""

from msgspec.structs import replace

from bot.engine.mechanics.card_text import triggered
from bot.engine.mechanics.costs import charge, costs
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.in_play import enter
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.model.cards import Card, Face
from bot.engine.model.effect import Effect, by_rule
from bot.engine.model.events import Place
from bot.engine.model.kinds import KINDS, SPECIALS
from bot.engine.model.lasting import timing
from bot.engine.model.state import OTHER, Clause, Ref, Seat


def play_card(
    events: EventBuilder,
    player: PlayerContext,
    ref: Ref,
    face: Face | None = None,
    *,
    exerted: bool = False,
    as_if: bool = False,
    sealed: bool = False,
    partner: int = 0,
    joint: tuple[Effect, ...] = (),
    blank: bool = False,
) -> int:
    """`joint` is the text of the cards played with it. A `blank` card's own text is nullified."""
    seat, card = player.seat, player.state.cards[ref]
    guard = face is not None and face.kind == "guard"
    source = Place(seat, "exerted" if exerted else "hand")
    piece = enter(events, seat, ref, source, guard=guard, sealed=sealed, partner=partner)
    if card.kind in SPECIALS:
        events.turn(specials=events.state.turn.specials + 1, played=(*events.state.turn.played, ref))
    if due := costs(player, card, face, not (exerted or as_if), joint):
        charge(events, player, due)
    if not sealed and may_be_countered(card, face):
        events.agenda.append(Clause(by_rule("offer-counter"), OTHER[seat], seat, card.name, piece))
    if card.text and not blank:
        text = [c for c in triggered(card, "play", seat, piece) if not (partner and marks_its_attack(card, c))]
        events.agenda += [replace(clause, name="the Hidden Attack") for clause in text] if sealed else text
    return piece


def may_be_countered(card: Card, face: Face | None) -> bool:
    """A defense is offered to a counter only if it belongs to a group, such as the Hunters, that one can name."""
    return face not in card.defenses or any(KINDS[tag].group for tag in card.tags - {"master"} if tag in KINDS)


def marks_its_attack(card: Card, clause: Clause) -> bool:
    """Whether this is text for the next attack, which goes straight onto an attack that the card is named with."""
    return "before-attack" in card.traits and clause.seat == clause.by and timing(clause.effect) == "attack"


def note_automation(events: EventBuilder, seat: Seat, card: Card, sealed: bool = False) -> None:
    if card.automation != "automatic" and not card.is_plain_declared:
        how = "apply its text" if card.automation == "manual" else "apply the rest of its text"
        events.say(f"{card.name} is {card.automation}: {how} by hand, as an effect.", to=seat if sealed else "all")
