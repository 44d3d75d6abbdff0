"""Exerting for a purpose of its own: to search for an attack or a defense, Urgent or not, or for nothing."""

from typing import Literal

from msgspec.structs import replace

from bot.engine.actions import Attack, Exert, Refusal
from bot.engine.combat import attack_checks, defense_checks
from bot.engine.combat.attack import place
from bot.engine.combat.attack_chain import closed_squares, opportunity_refusal
from bot.engine.combat.defense import begin_defense_phase, reveal
from bot.engine.mechanics.attribute_test import attribute
from bot.engine.mechanics.endurance import take_top, titles
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.exertion import begin_exertion, count_exertion, exert, exertion_refusal, finish_exertion
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.mechanics.playing import can_pay, costs
from bot.engine.model.state import Choice, Ref, Seat
from bot.engine.text.wording import NAME

Purpose = Literal["attack", "defense"]

URGENT = {"attack": ("strength", "master-urgent-attacks"), "defense": ("toughness", "master-urgent-defenses")}


def exert_refusal(now: PlayerContext, action: Exert) -> Refusal | None:
    if action.purpose == "attack":
        if refusal := opportunity_refusal(now):
            return refusal
        if refusal := now.restriction(("attack", "card"), ""):
            return Refusal("attack-phase", f"{refusal.reason} So you cannot Exert for one.")
    elif action.purpose == "defense":
        if refusal := defense_checks.nothing_pending(now):
            return refusal
    elif refusal := defense_checks.improper_lock(now):
        return refusal
    return exertion_refusal(now)


def exert_options(now: PlayerContext) -> list[Exert]:
    if exertion_refusal(now):
        return []
    ways = (Exert(now.seat, "defense" if now.pending else "attack"), Exert(now.seat, "nothing"))
    return [action for action in ways if not exert_refusal(now, action)]


def exert_for(move: EventBuilder, now: PlayerContext, action: Exert) -> None:
    seat = now.seat
    if action.purpose == "nothing":
        begin_defense_phase(move)
        exert(move, seat, "nothing")
        return
    if action.purpose == "attack":
        move.turn(phase="attack")
    else:
        reveal(move, now)
    if "urgent" in now.state.rules.options and now.me.attributes:
        name, rule = URGENT[action.purpose]
        count_exertion(move, seat)
        search = Choice(action.purpose, seat, left=attribute(now.me, name), attribute=name)
        move.say(f"{NAME[seat]} Tests up to {search.left} cards for an Urgent {action.purpose.title()}.", rule)
        turn_more(move, search)
    else:
        open_search(move, seat, action.purpose)


def open_search(move: EventBuilder, seat: Seat, purpose: Purpose, size: int | None = None, many: bool = False) -> None:
    extra = bool(PlayerContext(move.state, seat).has("allow", "extra-card"))
    # The cards stay private until one is picked, as it may be played Hidden.
    _show(move, seat, begin_exertion(move, seat, "an attack" if purpose == "attack" else "a defense", size))
    move.ask(Choice(purpose, seat, left=int(extra), many=many))


def turn_more(move: EventBuilder, search: Choice) -> None:
    """Turn cards until one is playable or the limit is reached. At the table, one card."""
    seat, left = search.seat, search.left
    turned: tuple[Ref, ...] = ()
    while left:
        card = take_top(move, seat, 1, "exerted")
        left = left - 1 if card else 0
        turned += card
        if move.state.rules.table or (card and playable(PlayerContext(move.state, seat), card[0], search.kind)):
            break
    _show(move, seat, turned)
    move.ask(replace(search, left=left))


def play_all(move: EventBuilder, seat: Seat, size: int) -> None:
    """Exert, and play every attack that turns up and is legal."""
    unplayed: list[Ref] = []
    owed: list[str] = []  # costs are paid once all are down
    for ref in begin_exertion(move, seat, "attacks", size):
        now = PlayerContext(move.state, seat)
        card = now.state.cards[ref]
        closed = closed_squares(now)
        face = next((f for f in card.attacks if not attack_checks.card_refusal(now, ref, f, True, False, closed)), None)
        if face and can_pay(now, list(now.me.hand), due := owed + costs(now, card, face, from_hand=False)):
            owed = due
            place(move, now, ref, face, Attack(seat, card.name, exerted=True))
        else:
            unplayed.append(ref)
    finish_exertion(move, seat, tuple(unplayed))


def playable(now: PlayerContext, ref: Ref, purpose: str) -> bool:
    card = now.state.cards[ref]
    if purpose == "attack":
        return any(not attack_checks.card_refusal(now, ref, f, True, False, closed_squares(now)) for f in card.attacks)
    return bool(now.pending) and any(
        not defense_checks.card_refusal(now, ref, f, True, False, ()) for f in card.defenses
    )


def _show(move: EventBuilder, seat: Seat, cards: tuple[Ref, ...]) -> None:
    if not move.state.rules.table:
        move.say(f"You turn over {titles(move, cards)}.", to=seat)
