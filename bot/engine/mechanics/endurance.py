"""Cards leaving the Endurance, and Exhaustion."""

from bot.engine.mechanics.ability import set_ability
from bot.engine.mechanics.card_text import fired
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.model import chance
from bot.engine.model.events import Moved, Ordered, Place
from bot.engine.model.state import SEATS, Ref, Seat, Zone, owner_of
from bot.engine.text.wording import NAME, listed


def titles(move: EventBuilder, cards: tuple[Ref, ...]) -> str:
    return listed([move.state.cards[ref].name for ref in cards])


def send(move: EventBuilder, cards: tuple[Ref, ...], source: Place, zone: Zone, bottom: bool = False) -> None:
    """To a pile of their owner's, whoever held them."""
    for seat in SEATS:
        if owned := tuple([ref for ref in cards if owner_of(ref) == seat]):
            move.emit(Moved(owned, source, Place(seat, zone), bottom))


def shuffle(move: EventBuilder, seat: Seat) -> None:
    state = move.state
    move.emit(Ordered(seat, chance.shuffled(state.seed, state.chances, state.player(seat).endurance), shuffled=True))


def exhaust_if_empty(move: EventBuilder, seat: Seat) -> None:
    player = move.state.player(seat)
    if player.endurance:
        return
    if player.discard:
        move.emit(Moved(player.discard, Place(seat, "discard"), Place(seat, "endurance")))
        shuffle(move, seat)
        move.status(seat, exhausted=player.status.exhausted + 1)
        loss = move.state.rules.exhaustion
        move.say(f"{NAME[seat]} Exhausts, reshuffles the Discard Pile and will lose {loss} Ability.", "exhaustion")
        return
    set_ability(move, seat, 0)
    move.say(f"{NAME[seat]} has no cards to form an Endurance and drops to Ability 0.", "exhaustion")
    if move.state.turn.seat == seat:
        move.turn(phase="draw")


def take_top(move: EventBuilder, seat: Seat, count: int, zone: Zone) -> tuple[Ref, ...]:
    taken: tuple[Ref, ...] = ()
    if count and not move.state.player(seat).endurance:
        exhaust_if_empty(move, seat)
    while len(taken) < count and (top := move.state.player(seat).endurance[: count - len(taken)]):
        move.emit(Moved(top, Place(seat, "endurance"), Place(seat, zone)))
        taken += top
        exhaust_if_empty(move, seat)
    return taken


def draw(move: EventBuilder, seat: Seat, count: int) -> None:
    if cards := take_top(move, seat, count, "hand"):
        move.say(f"{NAME[seat]} draws {len(cards)}.")
        if not move.state.rules.table:
            move.say(f"You draw {titles(move, cards)}.", to=seat)
        move.at_once(fired(move.state, seat, "draw"))


def burn(move: EventBuilder, seat: Seat, count: int, rule: str = "keywords", deed: str = "Burns {}") -> None:
    if cards := take_top(move, seat, count, "discard"):
        move.say(f"{NAME[seat]} {deed.format(len(cards))}: {titles(move, cards)}.", rule)


def soft_exert(move: EventBuilder, seat: Seat, count: int, gem: str) -> int:
    """Show the top cards, count the gem on them, and put them under the Endurance."""
    cards = take_top(move, seat, count, "exerted")
    send(move, cards, Place(seat, "exerted"), "endurance", bottom=True)
    return count_gems(move, seat, cards, gem)


def count_gems(move: EventBuilder, seat: Seat, cards: tuple[Ref, ...], gem: str) -> int:
    gems = [move.state.cards[ref].gems for ref in cards]
    found = sum(on_card.count(gem) for on_card in gems if on_card)
    result = "the gems are not all known, so count them yourselves" if None in gems else f"{found} found"
    move.say(f"{NAME[seat]} looks for {gem.title()} gems on {titles(move, cards)}: {result}.", "soft-exertions")
    return found
