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
from bot.engine.text.wording import NAME
from bot.vocabulary import ATTRIBUTES

MOST_ICONS = 3


def attribute(player: Player, name: str) -> int:
    return player.attributes[ATTRIBUTES.index(name)]


def option_refusal(now: PlayerContext, option: str, rule: str) -> Refusal | None:
    if option not in now.state.rules.options:
        return Refusal(rule, f"This match does not use the Master Format's optional {option.title()} rules.")
    if not now.me.attributes:
        return Refusal("master-attributes", "Your Immortal has no attributes.")
    return None


def begin_test(move: EventBuilder, seat: Seat, name: str, strike: int, wanted: int) -> None:
    """A Strength Test is for the seat's own attack of that number, a Toughness Test against the opponent's."""
    limit = attribute(move.state.player(seat), name)
    count_exertion(move, seat)
    move.say(f"{NAME[seat]} makes a {name.title()} Test of up to {limit} cards.", "master-tests")
    test = Choice("test", seat, left=limit, strike=strike, attribute=name)
    if move.state.rules.table:
        move.ask(test)
        return
    if name == "toughness":
        wanted = min(wanted, _useful(move, test))
    # A Test may stop only once it has succeeded, so there is nothing to ask before that.
    while test.left and test.successes < max(wanted, 1):
        test = _turn_card(move, test, 0)
    if wanted == ASK:
        _ask_or_finish(move, test)
    else:
        finish_test(move, test)


def go_on(move: EventBuilder, test: Choice, icons: int) -> None:
    _ask_or_finish(move, _turn_card(move, test, icons))


def finish_test(move: EventBuilder, test: Choice) -> None:
    seat = test.seat
    close_search(move, seat)
    counted = min(test.successes, _useful(move, test))
    if test.attribute == "strength":
        strike = move.state.player(seat).chain[test.strike - 1]
        move.emit(StrikeChanged(seat, replace(strike, primal=counted)))
        move.say(f"The attack has {counted} Primal Damage.", "master-primal-attacks")
    else:
        primal = _useful(move, test)
        move.say(f"The Primal Block prevents {counted} Primal Damage.", "master-primal-blocks")
        make_pending(move, seat, primal - counted, f"{primal} (Primal) -{counted} (Primal Block)")


def _useful(move: EventBuilder, test: Choice) -> int:
    if test.attribute == "strength":
        return move.state.rules.primal_limit
    return move.state.player(OTHER[test.seat]).chain[test.strike - 1].primal or 0


def _ask_or_finish(move: EventBuilder, test: Choice) -> None:
    if test.left and test.successes < max(1, _useful(move, test)):
        move.ask(test)
    else:
        finish_test(move, test)


def _turn_card(move: EventBuilder, test: Choice, icons: int) -> Choice:
    turned = take_top(move, test.seat, 1, "exerted")
    if not turned:
        return replace(test, left=0)
    card = move.state.cards[turned[0]]
    if not move.state.rules.table:
        icons = (card.icons or ()).count(test.attribute)
    unsure = (
        " (its icons are not known, so none is counted)" if card.icons is None and not move.state.rules.table else ""
    )
    move.say(f"{card.name}: {icons} {test.attribute.title()}{unsure}.", "master-tests")
    return replace(test, left=test.left - 1, successes=test.successes + icons)
