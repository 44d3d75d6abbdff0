"""Ability, the hand limit, and the Ability Adjustment Phase."""

from bot.engine.mechanics.card_text import lasting_on
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.modifiers import modified
from bot.engine.model.lasting import Question, changes, questions, timing
from bot.engine.model.state import SEATS, Clause, Seat, State, Status
from bot.engine.model.wording import NAME

# Every menu asks what Ability will be, and most effects have no part in that.
_ABOUT_ABILITY = frozenset[Question]((
    "ability modifier", "immediate ability modifier", "maximum ability", "preventions", "ability loss", "direct damage",
    "ability gain",
))  # fmt: skip


def _waits(clause: Clause) -> bool:
    """Whether it is a modifier from a card in play, which counts from its player's next Ability Adjustment."""
    return changes(clause.effect, "ability modifier") and (clause.effect.on == "while" or clause.tied)


def due_modifier(lasting: list[Clause]) -> int:
    return sum([clause.effect.amount for clause in lasting if _waits(clause)])


def _modifies(clause: Clause) -> bool:
    return changes(clause.effect, "ability modifier") or changes(clause.effect, "immediate ability modifier")


def _immediate(lasting: list[Clause]) -> int:
    return sum([clause.effect.amount for clause in lasting if _modifies(clause) and not _waits(clause)])


def bonus(status: Status, lasting: list[Clause]) -> int:
    """What the modifiers add to Ability now."""
    return (due_modifier(lasting) if status.modifier is None else status.modifier) + _immediate(lasting)


def maximum(status: Status, lasting: list[Clause]) -> int:
    """The most that gains can reach, before the modifiers."""
    return status.maximum + sum([c.effect.amount for c in lasting if changes(c.effect, "maximum ability")])


def _ceiling(status: Status, lasting: list[Clause]) -> int:
    """The most that `Status.ability` can be. Ability that a card takes away can be healed, up to the maximum."""
    return maximum(status, lasting) - sum([min(0, clause.effect.amount) for clause in lasting if _modifies(clause)])


def follow_immediate_modifiers(events: EventBuilder, before: State) -> None:
    """After a move: tells of a change that a card in play has made at once, and keeps it within the maximum."""
    pieces = (piece for state in (before, events.state) for piece in state.a.in_play + state.b.in_play)
    if not any("immediate ability modifier" in events.state.cards[piece.ref].changes for piece in pieces):
        return
    for seat in SEATS:
        lasting, status = lasting_on(events.state, seat), events.state.player(seat).status
        if change := _immediate(lasting) - _immediate(lasting_on(before, seat)):
            if excess := max(0, min(change, status.ability - _ceiling(status, lasting))):
                events.status(seat, ability=status.ability - excess)
            events.say(f"{NAME[seat]}'s Ability is now {ability(events.state, seat)}.", "ability-and-hand-size")


def ability(state: State, seat: Seat) -> int:
    status = state.player(seat).status
    return max(0, status.ability + bonus(status, lasting_on(state, seat)))


def settle_modifiers(events: EventBuilder) -> None:
    """The cards that a duel begins with count from the start. Later ones wait, so this comes before any move."""
    for seat in SEATS:
        if events.state.player(seat).status.modifier is None:
            events.status(seat, modifier=due_modifier(lasting_on(events.state, seat)))


def hand_limit(current_ability: int, lasting: list[Clause]) -> int:
    return modified(current_ability, [clause for clause in lasting if changes(clause.effect, "hand limit")])


def pending(status: Status) -> int:
    return sum([amount for amount, _ in status.pending])


def set_ability(events: EventBuilder, seat: Seat, value: int) -> None:
    status, lasting = events.state.player(seat).status, lasting_on(events.state, seat)
    base = value - bonus(status, lasting)
    events.status(seat, ability=base, maximum=status.maximum + max(0, base - _ceiling(status, lasting)))


def adjustments(state: State, seat: Seat, lasting: list[Clause]) -> list[tuple[int, str]]:
    """Each change due at that player's next Ability Adjustment Phase."""
    status, due = state.player(seat).status, _gains_and_losses(state, seat, lasting)
    if status.modifier is not None and (change := due_modifier(lasting) - status.modifier):
        names = {clause.name for clause in lasting if _waits(clause)}
        due.append(
            (change, names.pop() if len(names) == 1 and not status.modifier else "cards entering or leaving play")
        )
    return due


def _gains_and_losses(state: State, seat: Seat, lasting: list[Clause]) -> list[tuple[int, str]]:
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
    """Ability after the adjustment."""
    lasting = [clause for clause in lasting if not _ABOUT_ABILITY.isdisjoint(questions(clause.effect))]
    return max(0, _adjusted_base(state, seat, lasting) + due_modifier(lasting) + _immediate(lasting))


def _adjusted_base(state: State, seat: Seat, lasting: list[Clause]) -> int:
    """The order is the player's, so losses go first and a gain is not wasted. A loss stops at Ability 0."""
    status = state.player(seat).status
    change = sum([amount for amount, _ in _gains_and_losses(state, seat, lasting)])
    floor = min(status.ability, -due_modifier(lasting) - _immediate(lasting))
    return max(floor, min(_ceiling(status, lasting) - _maximum_lost(status, lasting), status.ability + change))


def _maximum_lost(status: Status, lasting: list[Clause]) -> int:
    """What Pending Attack Damage takes off the maximum. A reduction is spent on that damage first."""
    if not status.lowering or any(changes(c.effect, "preventions") and c.effect.what == "damage" for c in lasting):
        return 0
    return max(0, status.lowering + sum([amount for amount, _ in status.pending if amount < 0]))


def _adjust_maximum(events: EventBuilder, seat: Seat, before: Status, lasting: list[Clause]) -> None:
    status = events.state.player(seat).status
    most = max(0, status.maximum - _maximum_lost(before, lasting))
    if any(changes(clause.effect, "maximum is fixed") for clause in lasting):
        most = status.maximum + status.ability - maximum(status, lasting)
    if most != status.maximum or status.lowering:
        events.status(seat, maximum=most, lowering=0)
    if most != status.maximum:
        now = maximum(events.state.player(seat).status, lasting)
        events.say(f"{NAME[seat]}'s maximum Ability is now {now}.", "ability-and-hand-size")


def _gains(status: Status, due: list[tuple[int, str]], after: int) -> bool:
    """Whether any gain takes effect. One that the maximum swallows whole does not."""
    losses = sum([amount for amount, _ in due if amount < 0])
    return any(amount > 0 for amount, _ in due) and after > status.ability + (status.modifier or 0) + losses


def adjust(events: EventBuilder, seat: Seat, lasting: list[Clause]) -> None:
    state = events.state
    status = state.player(seat).status
    due, base = adjustments(state, seat, lasting), _adjusted_base(state, seat, lasting)
    if due or status.pending or base != status.ability:
        modifier = due_modifier(lasting)
        gained = _gains(status, due, base + modifier)
        events.status(seat, ability=base, modifier=modifier, pending=(), exhausted=0, gained=gained)
        terms = " ".join(f"{amount:+} ({label})" for amount, label in due) or "no change"
        if status.ability + sum(amount for amount, _ in _gains_and_losses(state, seat, lasting)) > base:
            terms = f"{terms}, up to the maximum" if due else "the maximum has fallen"
        text = f"{NAME[seat]}'s Ability is now {adjusted(state, seat, lasting)}: {terms}."
        events.say(text, "ability-adjustment-phase")
    elif status.gained:
        events.status(seat, gained=False)
    if lasting or status.lowering:
        _adjust_maximum(events, seat, status, lasting)
    events.lasting([c for c in state.lasting if c.seat != seat or timing(c.effect) != "adjustment"])
