"""Ability, the hand limit, and the Ability Adjustment Phase."""

from bot.engine.mechanics.card_text import lasting_on
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.modifiers import modified
from bot.engine.model.lasting import changes, timing
from bot.engine.model.state import Clause, Seat, State, Status
from bot.engine.model.wording import NAME


def bonus(lasting: list[Clause]) -> int:
    return sum([clause.effect.amount for clause in lasting if changes(clause.effect, "ability modifier")])


def ability(state: State, seat: Seat) -> int:
    return max(0, state.player(seat).status.ability + bonus(lasting_on(state, seat)))


def hand_limit(current_ability: int, lasting: list[Clause]) -> int:
    return modified(current_ability, [clause for clause in lasting if changes(clause.effect, "hand limit")])


def pending(status: Status) -> int:
    return sum([amount for amount, _ in status.pending])


def set_ability(events: EventBuilder, seat: Seat, value: int) -> None:
    base = value - bonus(lasting_on(events.state, seat))
    events.status(seat, ability=base, maximum=max(base, events.state.player(seat).status.maximum))


def adjustments(state: State, seat: Seat, lasting: list[Clause]) -> list[tuple[int, str]]:
    """Each gain and loss due at that player's next Ability Adjustment Phase."""
    status = state.player(seat).status
    prevented = {clause.effect.what for clause in lasting if changes(clause.effect, "preventions")}
    end_game = 0 < state.end_game <= state.turn.number + (state.turn.seat != seat)
    due = [] if "damage" in prevented else [(-pending(status), "attacks")]
    for clause in lasting:
        effect, label = clause.effect, clause.name or "card text"
        if changes(effect, "ability loss") or (changes(effect, "direct damage") and "damage" not in prevented):
            due.append((-effect.amount, label))
        elif changes(effect, "ability gain") and not end_game and "healing" not in prevented:
            due.append((effect.amount, label))
    due.append((-state.rules.exhaustion * status.exhausted, "Exhaustion"))
    if end_game:
        due.append((-state.rules.end_game_loss, "End Game"))
    return [item for item in due if item[0]]


def adjusted(state: State, seat: Seat, lasting: list[Clause]) -> int:
    """Ability after the adjustment. The order is the player's, so losses go first and a gain is not wasted."""
    status = state.player(seat).status
    change = sum([amount for amount, _ in adjustments(state, seat, lasting)])
    return max(0, min(status.maximum, status.ability + change) + bonus(lasting))


def adjust(events: EventBuilder, seat: Seat, lasting: list[Clause]) -> None:
    state = events.state
    status = state.player(seat).status
    due = adjustments(state, seat, lasting)
    if due or status.pending:
        after = adjusted(state, seat, lasting)
        events.status(seat, ability=after - bonus(lasting), pending=(), exhausted=0)
        terms = " ".join(f"{amount:+} ({label})" for amount, label in due) or "no change"
        capped = ", up to the maximum" if status.ability + sum(amount for amount, _ in due) > status.maximum else ""
        events.say(f"{NAME[seat]}'s Ability is now {after}: {terms}{capped}.", "ability-adjustment-phase")
    events.lasting([c for c in state.lasting if c.seat != seat or timing(c.effect) != "adjustment"])
