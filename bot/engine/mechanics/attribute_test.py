"""The Master Format's Tests, a card at a time, for Primal Attacks and Primal Blocks."""

from msgspec.structs import replace

from bot.engine.actions import ASK, Refusal
from bot.engine.mechanics.damage import make_pending
from bot.engine.mechanics.endurance import take_top
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.exertion import close_search, count_exertion
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.model.events import StrikeChanged
from bot.engine.model.state import OTHER, Choice, Player, Seat
from bot.engine.model.wording import NAME
from bot.vocabulary import ATTRIBUTES

MOST_ICONS = 3


def attribute(player: Player, name: str) -> int:
    return player.attributes[ATTRIBUTES.index(name)]


def option_refusal(player: PlayerContext, option: str, rule: str) -> Refusal | None:
    if option not in player.state.rules.options:
        return Refusal(rule, f"This match does not use the Master Format's optional {option.title()} rules.")
    if not player.own.attributes:
        return Refusal("master-attributes", "Your Immortal has no attributes.")
    return None


def begin_test(events: EventBuilder, seat: Seat, name: str, strike: int, wanted: int) -> None:
    """A Strength Test is for the seat's own attack of that number, a Toughness Test against the opponent's."""
    limit = attribute(events.state.player(seat), name)
    count_exertion(events, seat)
    events.say(f"{NAME[seat]} makes a {name.title()} Test of up to {limit} cards.", "master-tests")
    test = Choice("test", seat, left=limit, strike=strike, attribute=name)
    if events.state.rules.table:
        events.ask(test)
        return
    if name == "toughness":
        wanted = min(wanted, _useful(events, test))
    # A Test may stop only once it has succeeded, so there is nothing to ask before that.
    while test.left and test.successes < max(wanted, 1):
        test = _turn_card(events, test, 0)
    if wanted == ASK:
        _ask_or_finish(events, test)
    else:
        finish_test(events, test)


def go_on(events: EventBuilder, test: Choice, icons: int) -> None:
    _ask_or_finish(events, _turn_card(events, test, icons))


def finish_test(events: EventBuilder, test: Choice) -> None:
    seat = test.seat
    close_search(events, seat)
    counted = min(test.successes, _useful(events, test))
    if test.attribute == "strength":
        strike = events.state.player(seat).chain[test.strike - 1]
        events.emit(StrikeChanged(seat, replace(strike, primal=counted)))
        events.say(f"The attack has {counted} Primal Damage.", "master-primal-attacks")
    else:
        primal = _useful(events, test)
        events.say(f"The Primal Block prevents {counted} Primal Damage.", "master-primal-blocks")
        strike = events.state.player(OTHER[seat]).chain[test.strike - 1]
        working = f"{primal} (Primal) -{counted} (Primal Block)"
        make_pending(events, PlayerContext(events.state, seat), strike, primal - counted, working)


def _useful(events: EventBuilder, test: Choice) -> int:
    if test.attribute == "strength":
        return events.state.rules.primal_limit
    return events.state.player(OTHER[test.seat]).chain[test.strike - 1].primal or 0


def _ask_or_finish(events: EventBuilder, test: Choice) -> None:
    if test.left and test.successes < max(1, _useful(events, test)):
        events.ask(test)
    else:
        finish_test(events, test)


def _turn_card(events: EventBuilder, test: Choice, icons: int) -> Choice:
    turned = take_top(events, test.seat, 1, "exerted")
    if not turned:
        return replace(test, left=0)
    card = events.state.cards[turned[0]]
    if not events.state.rules.table:
        icons = (card.icons or ()).count(test.attribute)
    unsure = (
        " (its icons are not known, so none is counted)" if card.icons is None and not events.state.rules.table else ""
    )
    events.say(f"{card.name}: {icons} {test.attribute.title()}{unsure}.", "master-tests")
    return replace(test, left=test.left - 1, successes=test.successes + icons)
