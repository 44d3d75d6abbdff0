"""Cards leaving the Endurance, and Exhaustion."""

from bot.engine.mechanics.ability import set_ability
from bot.engine.mechanics.card_text import fired
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.model import chance
from bot.engine.model.events import Moved, Ordered, Place
from bot.engine.model.state import SEATS, Ref, Seat, Zone, owner_of
from bot.engine.model.wording import NAME, listed


def titles(events: EventBuilder, cards: tuple[Ref, ...]) -> str:
    return listed([events.state.cards[ref].name for ref in cards])


def send(events: EventBuilder, cards: tuple[Ref, ...], source: Place, zone: Zone, bottom: bool = False) -> None:
    """To a pile of their owner's, whoever held them."""
    for seat in SEATS:
        if owned := tuple([ref for ref in cards if owner_of(ref) == seat]):
            events.emit(Moved(owned, source, Place(seat, zone), bottom))


def shuffle(events: EventBuilder, seat: Seat) -> None:
    state = events.state
    events.emit(Ordered(seat, chance.shuffled(state.seed, state.chances, state.player(seat).endurance), shuffled=True))


def exhaust_if_empty(events: EventBuilder, seat: Seat) -> None:
    side = events.state.player(seat)
    if side.endurance:
        return
    if side.discard:
        events.emit(Moved(side.discard, Place(seat, "discard"), Place(seat, "endurance")))
        shuffle(events, seat)
        events.status(seat, exhausted=side.status.exhausted + 1)
        loss = events.state.rules.exhaustion
        events.say(f"{NAME[seat]} Exhausts, reshuffles the Discard Pile and will lose {loss} Ability.", "exhaustion")
        return
    set_ability(events, seat, 0)
    events.say(f"{NAME[seat]} has no cards to form an Endurance and drops to Ability 0.", "exhaustion")
    if events.state.turn.seat == seat:
        events.turn(phase="draw")


def take_top(events: EventBuilder, seat: Seat, count: int, zone: Zone) -> tuple[Ref, ...]:
    taken: tuple[Ref, ...] = ()
    if count and not events.state.player(seat).endurance:
        exhaust_if_empty(events, seat)
    while len(taken) < count and (top := events.state.player(seat).endurance[: count - len(taken)]):
        events.emit(Moved(top, Place(seat, "endurance"), Place(seat, zone)))
        taken += top
        exhaust_if_empty(events, seat)
    return taken


def draw(events: EventBuilder, seat: Seat, count: int) -> None:
    if cards := take_top(events, seat, count, "hand"):
        events.say(f"{NAME[seat]} draws {len(cards)}.", routine=True)
        if not events.state.rules.table:
            events.say(f"You draw {titles(events, cards)}.", to=seat, routine=True)
        note_draw(events, seat, len(cards))


def note_draw(events: EventBuilder, seat: Seat, count: int) -> None:
    turn = events.state.turn
    if turn.number and turn.seat == seat and turn.phase != "draw":
        events.status(seat, drew=events.state.player(seat).status.drew + count)
    events.at_once(fired(events.state, seat, "draw"))


def burn(events: EventBuilder, seat: Seat, count: int, rule: str = "keywords", says: str = "Burns {}") -> None:
    if cards := take_top(events, seat, count, "discard"):
        events.say(f"{NAME[seat]} {says.format(len(cards))}: {titles(events, cards)}.", rule)


def soft_exert(events: EventBuilder, seat: Seat, count: int, gem: str) -> int:
    """Show the top cards, count the gem on them, and put them under the Endurance."""
    cards = take_top(events, seat, count, "exerted")
    send(events, cards, Place(seat, "exerted"), "endurance", bottom=True)
    return count_gems(events, seat, cards, gem)


def count_gems(events: EventBuilder, seat: Seat, cards: tuple[Ref, ...], gem: str) -> int:
    gems = [events.state.cards[ref].gems for ref in cards]
    found = sum(on_card.count(gem) for on_card in gems if on_card)
    result = "the gems are not all known, so count them yourselves" if None in gems else f"{found} found"
    events.say(f"{NAME[seat]} looks for {gem.title()} gems on {titles(events, cards)}: {result}.", "soft-exertions")
    return found
