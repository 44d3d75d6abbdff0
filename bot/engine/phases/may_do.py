"""What the base game allows in the May Do/Must Do Phase."""

from collections.abc import Iterator

from bot.engine.actions import Recover, Refusal, Shed
from bot.engine.mechanics.endurance import count_gems, send, soft_exert
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.exertion import begin_exertion, exertion_refusal, finish_exertion, use_up
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.mechanics.playing import held, not_held
from bot.engine.model.events import Place
from bot.engine.model.state import OTHER, Ref
from bot.engine.model.wording import NAME
from bot.vocabulary import GEMS

SOFT_GEMS, HARD_GEMS = 3, 2

_TOO_LATE = Refusal("may-do-must-do", "That is done in the May Do/Must Do Phase, before anything else in your turn.")


def shed_refusal(player: PlayerContext, action: Shed) -> Refusal | None:
    if refusal := _shedding_refusal(player):
        return refusal
    ref = held(player, action.card)
    if ref is None:
        return not_held(action.card, "may-do-must-do")
    if action.to_top and not player.may("discard-to-top"):
        return Refusal("discard-pile", "No effect lets you put that card on top of your Endurance.")
    return None if player.state.cards[ref].defenses else Refusal("may-do-must-do", f"{action.card} is not a defense.")


def shed_options(player: PlayerContext, hand: list[Ref]) -> list[Shed]:
    if _shedding_refusal(player):
        return []
    ways = (False, True) if player.may("discard-to-top") else (False,)
    return [
        Shed(player.seat, card.name, way) for ref in hand if (card := player.state.cards[ref]).defenses for way in ways
    ]


def shed(events: EventBuilder, player: PlayerContext, action: Shed) -> None:
    ref = held(player, action.card)
    assert ref
    events.tally("shed")
    send(events, (ref,), Place(player.seat, "hand"), "endurance" if action.to_top else "discard")
    where = " to the top of the Endurance" if action.to_top else ""
    events.say(f"{NAME[player.seat]} was not attacked, and discards {action.card}{where}.", "may-do-must-do")


def recover_refusal(player: PlayerContext, action: Recover) -> Refusal | None:
    rule, status = "disarm" if action.what == "weapon" else "prone", player.own.status
    if not (status.weapon == "disarmed" if action.what == "weapon" else status.prone):
        return Refusal(rule, "Only a Disarmed weapon that is not broken, or a Prone player, can be recovered.")
    if player.turn.phase != "may-do":
        return _TOO_LATE
    if f"recover:{action.what}" in player.turn.done:
        return Refusal(rule, "You get one attempt a turn, and none in the turn that it happened.")
    own = (player.state.cards[ref] for ref in player.own.endurance + player.own.discard + player.own.hand)
    if action.gem not in GEMS or any(card.gems is None for card in own):
        return Refusal(
            rule, "The bot does not know your cards' gems. Settle the attempt yourselves, then apply it as an effect."
        )
    return exertion_refusal(player) if action.hard else player.prevention("exertion")


def recover_options(player: PlayerContext) -> Iterator[Recover]:
    if player.own.status.weapon == "disarmed" or player.own.status.prone:
        for hard in (False, True):
            tries = [Recover(player.seat, what, gem, hard) for what in ("weapon", "feet") for gem in GEMS]
            yield from (action for action in tries if not recover_refusal(player, action))


def recover(events: EventBuilder, player: PlayerContext, action: Recover) -> None:
    seat = player.seat
    events.tally(f"recover:{action.what}")
    if action.hard:
        cards = begin_exertion(events, seat, f"{action.gem.title()} gems")
        succeeded = count_gems(events, seat, cards, action.gem) >= HARD_GEMS
        finish_exertion(events, seat, cards)
    else:
        stated = player.found("base exertion size")[:1]
        use_up(events, stated)
        size = stated[0].effect.amount if stated else player.state.rules.exertion_size
        succeeded = soft_exert(events, seat, size, action.gem) >= SOFT_GEMS
    if succeeded:
        events.status(seat, **({"weapon": "ready"} if action.what == "weapon" else {"prone": False}))
    text = f"{NAME[seat]} {'regains' if succeeded else 'fails to regain'} their {action.what}."
    events.say(text, "disarm" if action.what == "weapon" else "prone")


def _shedding_refusal(player: PlayerContext) -> Refusal | None:
    if player.turn.phase != "may-do":
        return _TOO_LATE
    if player.turn.number == 1 or player.state.player(OTHER[player.seat]).chain or "shed" in player.turn.done:
        return Refusal(
            "may-do-must-do",
            "You may discard one defense, and only after a turn in which your opponent did not attack.",
        )
    return None
