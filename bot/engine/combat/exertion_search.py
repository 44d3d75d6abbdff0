"""Exerting for a purpose of its own: to search for an attack or a defense, Urgent or not, or for nothing."""

from typing import Literal

from msgspec.structs import replace

from bot.engine.actions import Attack, Exert, Refusal
from bot.engine.combat import attack_checks, defense_checks
from bot.engine.combat.attack import place
from bot.engine.combat.attack_chain import (
    closed_squares,
    grant_tally,
    kind_refusal,
    limited_grant,
    most_attacks_refusal,
    opportunity_refusal,
)
from bot.engine.combat.defense import begin_defense_phase, reveal
from bot.engine.mechanics.attribute_test import attribute
from bot.engine.mechanics.costs import can_pay, costs, discards
from bot.engine.mechanics.endurance import take_top, titles
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.exertion import (
    begin_exertion,
    close_search,
    count_exertion,
    exert,
    exertion_refusal,
    extra_card,
    finish_exertion,
    owes_an_exertion,
    use_up,
)
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.model.durations import DURATIONS
from bot.engine.model.state import Choice, Ref, Seat
from bot.engine.model.wording import NAME

Purpose = Literal["attack", "defense"]

_ANY_ATTACK = frozenset(("attack", "card"))
URGENT = {"attack": ("strength", "master-urgent-attacks"), "defense": ("toughness", "master-urgent-defenses")}


def exert_refusal(player: PlayerContext, action: Exert) -> Refusal | None:
    if action.purpose == "attack":
        if refusal := opportunity_refusal(player) or kind_refusal(player, None, None, "exertion"):
            return refusal
        if refusal := player.restriction(_ANY_ATTACK, "") or most_attacks_refusal(player):
            return Refusal("attack-phase", f"{refusal.reason} So you cannot Exert for one.")
    elif action.purpose == "defense":
        if refusal := defense_checks.nothing_pending(player):
            return refusal
    elif refusal := defense_checks.improper_lock(player):
        return refusal
    return exertion_refusal(player)


def exert_options(player: PlayerContext) -> list[Exert]:
    if exertion_refusal(player):
        return []
    ways = [Exert(player.seat, "defense" if player.pending else "attack"), Exert(player.seat, "nothing")]
    if player.pending and defense_checks.unstoppable(player):
        del ways[0]  # legal, but of no use
    return [action for action in ways if not exert_refusal(player, action)]


def exert_for(events: EventBuilder, player: PlayerContext, action: Exert) -> None:
    seat = player.seat
    if action.purpose == "nothing":
        if not owes_an_exertion(player):  # that is a Must Do, so it leaves the Defense Phase open
            begin_defense_phase(events)
        exert(events, seat, "nothing")
        return
    if action.purpose == "attack":
        events.turn(phase="attack")
    else:
        reveal(events, player)
    if "urgent" in player.state.rules.options and player.own.attributes:
        name, rule = URGENT[action.purpose]
        count_exertion(events, seat)
        search = Choice(action.purpose, seat, left=attribute(player.own, name), attribute=name)
        events.say(f"{NAME[seat]} Tests up to {search.left} cards for an Urgent {action.purpose.title()}.", rule)
        turn_more(events, search)
    else:
        open_search(events, seat, action.purpose)


def open_search(
    events: EventBuilder, seat: Seat, purpose: Purpose, size: int | None = None, many: bool = False
) -> None:
    extra = extra_card(PlayerContext(events.state, seat), size)
    # The cards stay private until one is picked, as it may be played Hidden.
    _show(events, seat, begin_exertion(events, seat, "an attack" if purpose == "attack" else "a defense", size))
    events.ask(Choice(purpose, seat, left=int(extra), many=many))


def turn_more(events: EventBuilder, search: Choice) -> None:
    """Turn cards until one is playable or the limit is reached. At the table, one card."""
    seat, left = search.seat, search.left
    turned: tuple[Ref, ...] = ()
    while left:
        card = take_top(events, seat, 1, "exerted")
        left = left - 1 if card else 0
        turned += card
        if events.state.rules.table or (card and playable(PlayerContext(events.state, seat), card[0], search.kind)):
            break
    _show(events, seat, turned)
    events.ask(replace(search, left=left))


def give_up(events: EventBuilder, search: Choice) -> None:
    """Nothing is played from the search. One for a single attack has still used its attack opportunity."""
    player = PlayerContext(events.state, search.seat)
    events.say(f"{NAME[search.seat]} plays nothing {'more ' if search.many else ''}from those cards.", "hard-exertions")
    if search.kind == "attack" and not search.many:
        use_up(
            events,
            [
                c
                for c in player.lasting
                if DURATIONS[c.effect.unit].primary is not None and player.is_for_next_opportunity(c)
            ],
        )
        events.turn(opportunities_used=player.turn.opportunities_used + 1)
        if grant := limited_grant(player, None, None, "exertion"):
            events.tally(grant_tally(grant))
    close_search(events, search.seat)


def play_all(events: EventBuilder, seat: Seat, size: int) -> None:
    """Exert, and play every attack that turns up and is legal."""
    unplayed: list[Ref] = []
    owed: list[str] = []  # costs are paid once all are down
    for ref in begin_exertion(events, seat, "attacks", size):
        player = PlayerContext(events.state, seat)
        card = player.state.cards[ref]
        closed = closed_squares(player)
        face = next(
            (f for f in card.attacks if not attack_checks.card_refusal(player, ref, f, True, False, closed)), None
        )
        due = owed + discards(costs(player, card, face, from_hand=False))
        if face and can_pay(player, list(player.own.hand), due):
            owed = due
            place(events, player, ref, face, Attack(seat, card.name, exerted=True))
        else:
            unplayed.append(ref)
    finish_exertion(events, seat, tuple(unplayed))


def playable(player: PlayerContext, ref: Ref, purpose: str) -> bool:
    card = player.state.cards[ref]
    if purpose == "attack":
        return any(
            not attack_checks.card_refusal(player, ref, f, True, False, closed_squares(player)) for f in card.attacks
        )
    return bool(player.pending) and any(
        not defense_checks.card_refusal(player, ref, f, True, False, ()) for f in card.defenses
    )


def _show(events: EventBuilder, seat: Seat, cards: tuple[Ref, ...]) -> None:
    if not events.state.rules.table:
        events.say(f"You turn over {titles(events, cards)}.", to=seat)
