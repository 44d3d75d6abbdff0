"""Beginning the game: Pre-Game cards, the shuffle, who goes first and the opening hands."""

from msgspec import Struct

from bot.engine.mechanics.ability import ability
from bot.engine.mechanics.endurance import draw, shuffle, soft_exert
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.model.cards import UNKNOWN, Card
from bot.engine.model.events import Began
from bot.engine.model.formats import Rules
from bot.engine.model.state import OTHER, SEATS, Choice, Piece, Player, Seat, State, Status, Turn, ref_of, unknown
from bot.engine.phases.turn import begin_turn
from bot.engine.text.wording import NAME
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
    move = EventBuilder(state)
    move.emit(Began(state))
    for seat in SEATS:
        shuffle(move, seat)
        if names := [state.cards[piece.ref].name for piece in state.player(seat).in_play]:
            move.say(f"{NAME[seat]} begins with {', '.join(names)}.", "setup")
    if first:
        _deal(move, first)
    elif all(gems_to_name(state, seat) for seat in SEATS):
        move.ask(Choice("gem", "A"))
    else:
        _deal(move, _by_die(move))
    return move


def gems_to_name(state: State, seat: Seat) -> list[str]:
    """The gems in that Endurance, or none if any card's are unknown."""
    gems = [state.cards[ref].gems for ref in state.player(seat).endurance]
    return [] if None in gems else [gem for gem in GEMS if any(gem in (on_card or ()) for on_card in gems)]


def name_gem(move: EventBuilder, choice: Choice, gem: str) -> None:
    move.say(f"{NAME[choice.seat]} names {gem.title()}.", "who-goes-first")
    if not choice.picked:
        move.ask(Choice("gem", OTHER[choice.seat], picked=(gem,)))
        return
    move.ask(None)
    for size in (move.state.rules.exertion_size, *[1] * _TIE_BREAKS):
        a, b = soft_exert(move, "A", size, choice.picked[0]), soft_exert(move, "B", size, gem)
        if a != b:
            _deal(move, "A" if a > b else "B")
            return
    _deal(move, _by_die(move))


def _by_die(move: EventBuilder) -> Seat:
    while True:
        a, b = move.roll(), move.roll()
        move.say(f"To go first, {NAME['A']} rolls {a} and {NAME['B']} rolls {b}.", "who-goes-first")
        if a != b:
            return "A" if a > b else "B"


def _deal(move: EventBuilder, first: Seat) -> None:
    for seat in SEATS:
        draw(move, seat, ability(move.state, seat))
    begin_turn(move, Turn(1, first))
