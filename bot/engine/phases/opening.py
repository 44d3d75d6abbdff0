"""Beginning the game: Pre-Game cards, the shuffle, who goes first and the opening hands."""

from msgspec import Struct

from bot.engine.mechanics.ability import ability
from bot.engine.mechanics.endurance import draw, shuffle, soft_exert
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.model.cards import UNKNOWN, Card
from bot.engine.model.events import Began
from bot.engine.model.formats import Rules
from bot.engine.model.state import OTHER, SEATS, Choice, Piece, Player, Seat, State, Status, Turn, ref_of, unknown
from bot.engine.model.wording import NAME
from bot.engine.phases.turn import begin_turn
from bot.vocabulary import GEMS

# Two decks can tie on gems for ever.
_TIE_BREAKS = 30


class Deck(Struct, frozen=True, omit_defaults=True):
    """All that a match needs of a deck, so that no later change to a card list can reach it."""

    cards: tuple[Card, ...]  # one for each copy; at the table, the cards to offer before any is declared
    pregame: tuple[Card, ...] = ()  # the Persona among them
    persona: str = ""
    attributes: tuple[int, ...] = ()
    size: int = 50  # at the table, how many cards the real Endurance holds


def seated(rules: Rules, decks: tuple[Deck, Deck], seed: str) -> State:
    """Both players at the table, with nothing shuffled or drawn."""
    cards = {unknown(seat): UNKNOWN for seat in SEATS}
    players, pieces = [], 0
    for seat, deck in zip(SEATS, decks, strict=True):
        cards |= {ref_of(seat, card.name): card for card in deck.cards + deck.pregame}
        endurance = (
            (unknown(seat),) * deck.size if rules.table else tuple(ref_of(seat, card.name) for card in deck.cards)
        )
        in_play = tuple(
            Piece(pieces + n, ref_of(seat, card.name), stays=True) for n, card in enumerate(deck.pregame, 1)
        )
        pieces += len(in_play)
        status = Status(rules.ability, rules.ability)
        players.append(
            Player(status, endurance=endurance, in_play=in_play, persona=deck.persona, attributes=deck.attributes)
        )
    return State(rules, cards, players[0], players[1], Turn(0, "A"), seed, pieces=pieces)


def open_duel(state: State, first: Seat | None) -> EventBuilder:
    events = EventBuilder(state)
    events.emit(Began(state))
    for seat in SEATS:
        shuffle(events, seat)
        if names := [state.cards[piece.ref].name for piece in state.player(seat).in_play]:
            events.say(f"{NAME[seat]} begins with {', '.join(names)}.", "setup")
    if first:
        _deal(events, first)
    elif all(gems_to_name(state, seat) for seat in SEATS):
        events.ask(Choice("gem", "A"))
    else:
        _deal(events, _by_die(events))
    return events


def gems_to_name(state: State, seat: Seat) -> list[str]:
    """The gems in that Endurance, or none if any card's are unknown."""
    gems = [state.cards[ref].gems for ref in state.player(seat).endurance]
    return [] if None in gems else [gem for gem in GEMS if any(gem in (on_card or ()) for on_card in gems)]


def name_gem(events: EventBuilder, choice: Choice, gem: str) -> None:
    events.say(f"{NAME[choice.seat]} names {gem.title()}.", "who-goes-first")
    if not choice.picked:
        events.ask(Choice("gem", OTHER[choice.seat], picked=(gem,)))
        return
    events.ask(None)
    for size in (events.state.rules.exertion_size, *[1] * _TIE_BREAKS):
        a, b = soft_exert(events, "A", size, choice.picked[0]), soft_exert(events, "B", size, gem)
        if a != b:
            _deal(events, "A" if a > b else "B")
            return
    _deal(events, _by_die(events))


def _by_die(events: EventBuilder) -> Seat:
    while True:
        a, b = events.roll(), events.roll()
        events.say(f"To go first, {NAME['A']} rolls {a} and {NAME['B']} rolls {b}.", "who-goes-first")
        if a != b:
            return "A" if a > b else "B"


def _deal(events: EventBuilder, first: Seat) -> None:
    for seat in SEATS:
        draw(events, seat, ability(events.state, seat))
    begin_turn(events, Turn(1, first))
