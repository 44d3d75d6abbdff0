"""What the base game allows in the May Do/Must Do Phase."""

from collections.abc import Iterator

from bot.engine.actions import Recover, Refusal, Shed
from bot.engine.mechanics.endurance import count_gems, send, soft_exert
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.exertion import begin_exertion, exertion_refusal, finish_exertion
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.mechanics.playing import held, not_held
from bot.engine.model.events import Place
from bot.engine.model.state import OTHER, Ref
from bot.engine.text.wording import NAME
from bot.vocabulary import GEMS

SOFT_GEMS, HARD_GEMS = 3, 2

_TOO_LATE = Refusal("may-do-must-do", "That is done in the May Do/Must Do Phase, before anything else in your turn.")


def shed_refusal(now: PlayerContext, action: Shed) -> Refusal | None:
    if refusal := _shedding_refusal(now):
        return refusal
    ref = held(now, action.card)
    if ref is None:
        return not_held(action.card, "may-do-must-do")
    return None if now.state.cards[ref].defenses else Refusal("may-do-must-do", f"{action.card} is not a defense.")


def shed_options(now: PlayerContext, hand: list[Ref]) -> list[Shed]:
    if _shedding_refusal(now):
        return []
    return [Shed(now.seat, card.name) for ref in hand if (card := now.state.cards[ref]).defenses]


def shed(move: EventBuilder, now: PlayerContext, action: Shed) -> None:
    ref = held(now, action.card)
    assert ref
    move.tally("shed")
    send(move, (ref,), Place(now.seat, "hand"), "discard")
    move.say(f"{NAME[now.seat]} was not attacked, and discards {action.card}.", "may-do-must-do")


def recover_refusal(now: PlayerContext, action: Recover) -> Refusal | None:
    rule, status = "disarm" if action.what == "weapon" else "prone", now.me.status
    if not (status.weapon == "disarmed" if action.what == "weapon" else status.prone):
        return Refusal(rule, "Only a Disarmed weapon that is not broken, or a Prone player, can be recovered.")
    if now.turn.phase != "may-do":
        return _TOO_LATE
    if f"recover:{action.what}" in now.turn.done:
        return Refusal(rule, "You get one attempt a turn, and none in the turn that it happened.")
    own = (now.state.cards[ref] for ref in now.me.endurance + now.me.discard + now.me.hand)
    if action.gem not in GEMS or any(card.gems is None for card in own):
        return Refusal(
            rule, "The bot does not know your cards' gems. Settle the attempt yourselves, then apply it as an effect."
        )
    return exertion_refusal(now) if action.hard else now.prevention("exertion")


def recover_options(now: PlayerContext) -> Iterator[Recover]:
    if now.me.status.weapon == "disarmed" or now.me.status.prone:
        for hard in (False, True):
            tries = [Recover(now.seat, what, gem, hard) for what in ("weapon", "feet") for gem in GEMS]
            yield from (action for action in tries if not recover_refusal(now, action))


def recover(move: EventBuilder, now: PlayerContext, action: Recover) -> None:
    seat = now.seat
    move.tally(f"recover:{action.what}")
    if action.hard:
        cards = begin_exertion(move, seat, f"{action.gem.title()} gems")
        succeeded = count_gems(move, seat, cards, action.gem) >= HARD_GEMS
        finish_exertion(move, seat, cards)
    else:
        succeeded = soft_exert(move, seat, now.state.rules.exertion_size, action.gem) >= SOFT_GEMS
    if succeeded:
        move.status(seat, **({"weapon": "ready"} if action.what == "weapon" else {"prone": False}))
    text = f"{NAME[seat]} {'regains' if succeeded else 'fails to regain'} their {action.what}."
    move.say(text, "disarm" if action.what == "weapon" else "prone")


def _shedding_refusal(now: PlayerContext) -> Refusal | None:
    if now.turn.phase != "may-do":
        return _TOO_LATE
    if now.turn.number == 1 or now.state.player(OTHER[now.seat]).chain or "shed" in now.turn.done:
        return Refusal(
            "may-do-must-do",
            "You may discard one defense, and only after a turn in which your opponent did not attack.",
        )
    return None
