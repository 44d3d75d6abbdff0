"""What the base game allows in the May Do/Must Do Phase."""

from collections.abc import Iterator

from bot.engine.actions import Recover, Refusal, Shed
from bot.engine.mechanics.endurance import send
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.exertion import exertion_refusal
from bot.engine.mechanics.gem_checks import check
from bot.engine.mechanics.hand import held, not_held
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.mechanics.weapons import lost_weapons
from bot.engine.model.effect import Condition, Effect
from bot.engine.model.events import Place
from bot.engine.model.state import OTHER, Clause, Ref, owner_of
from bot.engine.model.wording import NAME, because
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
    lost = lost_weapons(player.state, player.seat).count("disarmed") if action.what == "weapon" else status.prone
    if not lost:
        return Refusal(rule, "Only a Disarmed weapon that is not broken, or a Prone player, can be recovered.")
    if player.turn.phase != "may-do":
        return _TOO_LATE
    if action.what == "weapon" and (found := player.found("considered disarmed")):
        return Refusal(rule, f"While you are considered Disarmed, you cannot regain a weapon{because(found[0])}.")
    # Each lost weapon gets one try.
    regained = player.turn.done.count(f"rearmed:{player.seat}") if action.what == "weapon" else 0
    if player.turn.done.count(f"recover:{action.what}") >= lost + regained:
        return Refusal(rule, "You get one attempt a turn, and none in the turn that it happened.")
    own = (card for ref, card in player.state.cards.items() if owner_of(ref) == player.seat)
    if action.gem not in GEMS or all(card.gems is None for card in own):
        return Refusal(
            rule, "The bot does not know your cards' gems. Settle the attempt yourselves, then apply it as an effect."
        )
    return exertion_refusal(player) if action.hard else player.prevention("exertion")


def recover_options(player: PlayerContext) -> Iterator[Recover]:
    own = player.own
    if own.status.weapon == "disarmed" or own.status.prone or any(piece.lost for piece in own.in_play):
        for hard in (False, True):
            tries = [Recover(player.seat, what, gem, hard) for what in ("weapon", "feet") for gem in GEMS]
            yield from (action for action in tries if not recover_refusal(player, action))


def recover(events: EventBuilder, player: PlayerContext, action: Recover) -> None:
    seat, needed = player.seat, HARD_GEMS if action.hard else SOFT_GEMS
    events.tally(f"recover:{action.what}")
    regain = Effect("pick-up" if action.what == "weapon" else "stand", condition=Condition("gems", amount=needed))
    events.agenda.append(Clause(regain, seat, seat, "the Check"))
    check(
        events,
        Clause(Effect("check", amount=needed, what=action.gem), seat, seat, "the Check"),
        action.what,
        action.hard,
    )


def _shedding_refusal(player: PlayerContext) -> Refusal | None:
    if player.turn.phase != "may-do":
        return _TOO_LATE
    if player.turn.number == 1 or player.state.player(OTHER[player.seat]).chain or "shed" in player.turn.done:
        return Refusal(
            "may-do-must-do",
            "You may discard one defense, and only after a turn in which your opponent did not attack.",
        )
    return None
