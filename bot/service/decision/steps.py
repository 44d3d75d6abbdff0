"""The steps from which a player can put together the rest of their turn, to be played in one go.

They are found by looking ahead in a state with no secret in it: see `engine.secrets`.
"""

from collections import Counter, deque
from collections.abc import Sequence
from typing import NamedTuple

from bot.engine import Action, Seat, State, legal_actions
from bot.engine import actions as a
from bot.engine.labels import manner
from bot.engine.model.state import ref_of
from bot.service.matches.moves import token
from bot.service.matches.trials import Trials

# Steps are played in the order of their stages. Each Pending Attack has two before these: a search, and the rest.
ATTACK_SEARCH, SPECIALS, ATTACKS, END = range(1000, 1004)
MOST_STEPS = 25


class Step(NamedTuple):
    stage: int
    action: Action
    before: Trials  # a position in which it is legal
    after: tuple[Action, ...] = ()  # the steps that lead there
    ruled_out_by: tuple[Action, ...] = ()  # the answers to a lone attack after which it cannot be played
    copy: int = 1

    @property
    def key(self) -> str:
        return f"{token(self.action)}.{self.stage}.{self.copy}"

    @property
    def against(self) -> int:
        """The number of the attack that it answers, or 0."""
        return self.stage // 2 if self.stage < ATTACK_SEARCH else 0

    @property
    def ends_turn(self) -> bool:
        return self.stage in (ATTACK_SEARCH, ATTACKS, END)


class _Position(NamedTuple):
    trials: Trials
    legal: Sequence[Action]
    path: tuple[Action, ...] = ()  # the steps that led here


def stage_of(state: State, seat: Seat) -> int | None:
    """What the seat must answer next, or SPECIALS if nothing. None where no step can be planned."""
    choice, waiting = state.choice, state.pending_against(seat)
    if state.to_move != seat or (choice and choice.kind not in ("attack", "defense")):
        return None
    if choice and choice.kind == "attack":
        return ATTACK_SEARCH
    return 2 * waiting[0].number + (choice is None) if waiting else SPECIALS


def steps(known: Trials, seat: Seat, legal: Sequence[Action]) -> list[Step]:
    """In the order in which they would be played. None where a single move does as much."""
    answers, free = _answers(_Position(known, legal), seat)
    later = _later_steps(free, seat, {step.action for step in answers})
    if not free or not (answers or later):
        return []
    ending = [Step(END, a.End(seat), known)] if any(not step.ends_turn for step in answers + later) else []
    # The other ways to play a card come in whole kinds, as far as there is room.
    kinds: dict[tuple[str, ...], list[Step]] = {}
    for step in answers + later:
        kinds.setdefault(manner(step.action), []).append(step)
    found = kinds.pop((), [])[: MOST_STEPS - 1]
    for _, some in sorted(kinds.items(), key=lambda kind: (len(kind[0]), len(kind[1]))):
        found += some if len(found) + len(some) < MOST_STEPS else []
    return sorted(found, key=lambda step: step.stage) + ending


def _answers(start: _Position, seat: Seat) -> tuple[list[Step], list[_Position]]:
    """The ways to meet each attack and each search, and the positions in which nothing is left to meet."""
    found: dict[tuple[int, Action], Step] = {}
    free, waiting = [], deque([start])
    while waiting:
        position = waiting.popleft()
        stage = stage_of(position.trials.state, seat)
        if stage == SPECIALS:
            free.append(position)
        if stage is None or stage == SPECIALS:
            continue
        for action in position.legal:
            if (stage, action) in found or not (_is_answer(action) or _avoids(position, action, seat)):
                continue
            if (played := position.trials.tried(action)) and not played.state.outcome:
                found[stage, action] = Step(stage, action, position.trials, position.path)
                legal = legal_actions(played.state, seat)
                waiting.append(_Position(Trials(played.state), legal, (*position.path, action)))
    return list(found.values()), free


def _avoids(position: _Position, action: Action, seat: Seat) -> bool:
    """Whether it is a card that does away with a Pending Attack, and so is of use before the defenses."""
    played = position.trials.tried(action) if isinstance(action, a.Play | a.Use) and not position.path else None
    return played is not None and len(played.state.pending_against(seat)) < len(
        position.trials.state.pending_against(seat)
    )


def _is_answer(action: Action) -> bool:
    if isinstance(action, a.Attack | a.Defend | a.Carry):
        return not action.primal
    return isinstance(action, a.Take | a.Decline)


def _later_steps(positions: list[_Position], seat: Seat, answers: set[Action]) -> list[Step]:
    first: dict[Action, _Position] = {}
    # An attack's figure is to be its own, without what the text of some defense adds.
    for position in sorted(positions, key=lambda position: _has_text(position, seat)):
        for action in position.legal:
            if isinstance(action, a.Play | a.Use | a.Guard) or (isinstance(action, a.Attack) and not action.primal):
                first.setdefault(action, position)
    # Only some of the longer paths were followed, so nothing is said of those.
    offered = [(position.path[0], set(position.legal)) for position in positions if len(position.path) == 1]
    found = []
    for action, position in first.items():
        if isinstance(action, a.Attack):
            stage = ATTACKS
        elif action not in answers and (played := position.trials.tried(action)) and not played.state.outcome:
            stage = SPECIALS
        else:
            continue
        barred = tuple(answer for answer, legal in offered if action not in legal)
        found.append(Step(stage, action, position.trials, position.path, barred))
    return found + (_second_copies(found, seat) if _may_attack_twice(found, seat) else [])


def _has_text(position: _Position, seat: Seat) -> bool:
    cards = position.trials.state.cards
    played = (cards.get(ref_of(seat, getattr(action, "card", ""))) for action in position.path)
    return any(card and card.text for card in played)


def _may_attack_twice(found: list[Step], seat: Seat) -> bool:
    if not found:
        return False
    state = found[0].before.state
    named = {step.action.card for step in found if isinstance(step.action, a.Play | a.Use)}
    at_hand = (*state.player(seat).hand, *(piece.ref for piece in state.player(seat).in_play))
    return any("extra attacks" in state.cards[ref].changes for ref in at_hand if state.cards[ref].name in named)


def _second_copies(found: list[Step], seat: Seat) -> list[Step]:
    state = found[0].before.state
    held = Counter(state.cards[ref].name for ref in state.player(seat).hand)
    plain = ((step, step.action) for step in found if not manner(step.action))
    return [step._replace(copy=2) for step, one in plain if isinstance(one, a.Attack) and held[one.card] > 1]
