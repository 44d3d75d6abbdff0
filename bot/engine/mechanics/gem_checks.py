"""Attribute Checks and Challenges. Gems that the bot does not know are counted by the player, on their word."""

from msgspec.structs import replace

from bot.engine.mechanics.card_text import triggered, working
from bot.engine.mechanics.endurance import send, take_top, titles
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.exertion import begin_exertion, finish_exertion, use_up
from bot.engine.mechanics.in_play import leave
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.mechanics.results import give_gems
from bot.engine.model.cards import Card
from bot.engine.model.events import Place
from bot.engine.model.lasting import Check, changes
from bot.engine.model.state import OTHER, Choice, Clause, Piece, Ref, Seat, State
from bot.engine.model.wording import NAME, because

MOST_UNKNOWN_GEMS = 15
_RULE = "soft-exertions"


def gem_names(gems: str) -> str:
    """`agility/reason` in words."""
    return gems.title().replace("/", " or ")


def check(events: EventBuilder, clause: Clause, purpose: Check = "any", hard: bool = False) -> None:
    """The clause's player looks for the gems that its effect names. To regain something takes its amount of them."""
    _turn(events, Choice("gems", clause.seat, clause, attribute=purpose), hard)


def challenge(events: EventBuilder, clause: Clause) -> None:
    _turn(events, Choice("gems", clause.seat, clause, many=True, attribute="any"))


def _turn(events: EventBuilder, choice: Choice, hard: bool = False) -> None:
    """In the choice, `many` marks a Challenge, and `picked` holds the totals so far."""
    seat, gems = choice.seat, choice.cause.effect.what
    player = PlayerContext(events.state, seat)
    if stopped := player.preventing("exertion"):
        events.say(f"{NAME[seat]} cannot Exert{because(stopped)}, and so finds no gems.", "prevention-vs-restriction")
        _go_on(events, choice, 0)
        return
    cards = begin_exertion(events, seat, f"{gem_names(gems)} gems") if hard else _soft(events, player)
    on_cards = [events.state.cards[ref].gems for ref in cards]
    found = sum(gem in gems.split("/") for on_card in on_cards for gem in on_card or ())
    text = f"{NAME[seat]} looks for {gem_names(gems)} gems on {titles(events, cards)}: {found} found"
    unknown = None in on_cards
    events.say(text + (", not counting the cards whose gems are unknown." if unknown else "."), _RULE)
    if hard:
        finish_exertion(events, seat, cards)
    if unknown and not events.state.rules.analysis:
        events.ask(replace(choice, successes=found, left=MOST_UNKNOWN_GEMS))
    else:
        _total(events, choice, found)


def _soft(events: EventBuilder, player: PlayerContext) -> tuple[Ref, ...]:
    stated = player.found("base exertion size")[:1]
    use_up(events, stated)
    size = stated[0].effect.amount if stated else player.state.rules.exertion_size
    cards = take_top(events, player.seat, size, "exerted")
    send(events, cards, Place(player.seat, "exerted"), "endurance", bottom=True)
    return cards


def _total(events: EventBuilder, choice: Choice, found: int) -> None:
    modifiers = PlayerContext(events.state, choice.seat).found("gems found")
    modifiers = [clause for clause in modifiers if clause.effect.what in ("any", choice.attribute)]
    use_up(events, [clause for clause in modifiers if clause.effect.unit == "check"])
    total = max(0, found + sum(clause.effect.amount for clause in modifiers))
    if modifiers:
        terms = " ".join(f"{clause.effect.amount:+}{because(clause)}" for clause in modifiers)
        events.say(f"That counts as {total}: {found} {terms}.", _RULE)
    if choice.picked and total <= int(choice.picked[0]) and _boosts(events.state, choice.seat):
        # It is not their turn, so this is their one chance to use such a card.
        events.ask(replace(choice, successes=total, left=0))
    else:
        _go_on(events, choice, total)


def _go_on(events: EventBuilder, choice: Choice, total: int) -> None:
    seat = choice.seat
    if choice.many and not choice.picked:
        _turn(events, replace(choice, seat=OTHER[seat], picked=(str(total),)))
        return
    gems = {seat: total}
    if choice.many:
        gems[OTHER[seat]] = int(choice.picked[0])
        winner, loser = sorted(gems, key=gems.__getitem__, reverse=True)
        result = "Nobody wins" if gems[winner] == gems[loser] else f"{NAME[winner]} wins"
        events.say(f"{result} the Challenge, {gems[winner]} to {gems[loser]}.", _RULE)
    elif choice.attribute != "any":
        how = "regains" if total >= choice.cause.effect.amount else "fails to regain"
        events.say(f"{NAME[seat]} {how} their {choice.attribute}.", "prone" if choice.attribute == "feet" else "disarm")
    give_gems(events, choice.cause, gems)


def _boosts(state: State, seat: Seat) -> dict[str, tuple[Piece, Card]]:
    """The cards that the player may remove from the game for more gems."""
    return {
        card.name: (piece, card)
        for piece, card in working(state, seat, "give-up")
        if all(changes(effect, "gems found") for effect in card.by_trigger["give-up"])
    }


def is_count(choice: Choice) -> bool:
    """Whether it asks for the gems that the bot does not know. Otherwise it offers a card that adds gems."""
    return choice.kind == "gems" and choice.left > 0


def prompt(choice: Choice) -> str:
    if is_count(choice):
        return f"How many {gem_names(choice.cause.effect.what)} gems are on the cards whose gems the bot does not know?"
    return f"You have {choice.successes} gems against {choice.picked[0]}. You may give up a card for more."


def options(state: State, choice: Choice) -> list[str]:
    return list(map(str, range(choice.left + 1))) if is_count(choice) else list(_boosts(state, choice.seat))


def answer(events: EventBuilder, choice: Choice, option: str | None) -> None:
    events.ask(None)
    seat = choice.seat
    if option is None:
        _go_on(events, choice, choice.successes)
    elif is_count(choice):
        events.say(f"{NAME[seat]} counts {option} on the other cards.", _RULE)
        _total(events, choice, choice.successes + int(option))
    else:
        piece, card = _boosts(events.state, seat)[option]
        more = sum(clause.effect.amount for clause in triggered(card, "give-up", seat))
        events.say(f"{NAME[seat]} removes {card.name} from the game, for {more} more.", "triggers")
        leave(events, piece.id, "removed")
        _go_on(events, choice, choice.successes + more)
