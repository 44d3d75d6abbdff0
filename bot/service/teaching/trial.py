"""Playing a card in a scratch position, and telling what happened."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from bot.catalog.cards import CardRecord
from bot.catalog.playable import engine_card
from bot.engine import Action, Card, Refusal, Said, Seat, State, legal_actions, play, view
from bot.engine import actions as a
from bot.engine.labels import label, manner
from bot.engine.mechanics.conditions import holds
from bot.engine.model.state import ref_of
from bot.errors import UserError
from bot.render.duel import words
from bot.render.duel.words import Names
from bot.service.teaching.scratch import EVENT, SCENES, Scene, named_by, position

_NAMES: Names = {"A": "Player", "B": "Opponent"}
_TURNS_AFTER = 3
_MOST_MOVES = 80
_MOST_NOTED = 2
_NO_CHANGE = "Its effects changed nothing in my scratch positions. They may need a position that I do not try."


class TrialLine(NamedTuple):
    text: str
    by_its_text: bool  # It would not have been so if the card had no effects.


class Trial(NamedTuple):
    setting: str
    lines: list[TrialLine]
    result: str
    remark: str  # what the trial could not show


@dataclass
class _Run:
    state: State
    lines: list[str] = field(default_factory=list)
    played_on: int = 0  # the turn
    conditions_met: int = 0
    refusal: str = ""
    tried: set[str] = field(default_factory=set)


def try_card(record: CardRecord) -> Trial:
    """Plays it in the first scene in which it is legal, its conditions hold and its effects show."""
    card = engine_card(record, next(iter(record.owners), ""))
    if card.kind == "unknown":
        raise UserError("Give the card its kind and its grid first.")
    trials, refusal = [], ""
    # A defense is tried against an attack.
    for scene in sorted(SCENES, key=lambda scene: bool(card.defenses) and not scene.attacked_with):
        run = _run(start := position(record, card, scene), card, scene)
        refusal = refusal or run.refusal
        if run.played_on:
            without = _run(position(record, card, scene, blank=True), card, scene)
            trials.append(trial := _told(start, card, scene, run, Counter(without.lines)))
            if not trial.remark:
                return trial
    unplayed = f"None of my scratch positions lets it be played. {words.fill(refusal, _NAMES)}".strip()
    return min(trials, key=lambda trial: trial.remark == _NO_CHANGE, default=Trial("", [], "", unplayed))


def _told(start: State, card: Card, scene: Scene, run: _Run, without: Counter[str]) -> Trial:
    lines = []
    for line in run.lines:
        lines.append(TrialLine(words.fill(line, _NAMES), without[line] < 1))
        without[line] -= 1
    remark = ""
    if card.text and not any(line.by_its_text for line in lines):
        remark = _NO_CHANGE
    elif run.conditions_met < sum(bool(effect.condition) for effect in card.text):
        remark = "Not every condition held in this position, so some of its effects may not have shown."
    setting = f"Ability {start.a.status.ability} against {start.b.status.ability}. {scene.says}".strip()
    return Trial(setting, lines, _result(run.state), remark)


def _run(state: State, card: Card, scene: Scene) -> _Run:
    run = _Run(state)
    if card.kind in ("persona", "pregame"):
        run.lines.append(f"{{A}} begins with {card.name} in play.")
        _note_played(run, card)
    for _ in range(_MOST_MOVES):
        seat, turn = run.state.to_move, run.state.turn.number
        if seat is None or turn > (run.played_on + _TURNS_AFTER - 1 + card.lasts * 2 if run.played_on else 4):
            break
        legal = legal_actions(run.state, seat)
        if run.played_on and not run.state.choice:
            run.lines += [line for line in _other_moves(run.state, seat, legal) if line not in run.lines]
        elif seat == "A" and not run.state.choice:
            run.refusal = run.refusal or _refusal(run.state, card)
        action = next((one for one in _wishes(run, seat, card, scene, legal) if one in legal), None)
        if action is None or isinstance(played := play(run.state, action), Refusal):
            break
        if not run.played_on and _plays(action, card):
            _note_played(run, card)
        run.tried.add(f"{turn} {type(action).__name__}")
        run.state = played.state
        run.lines += [event.text for event in played.events if isinstance(event, Said)]
    return run


def _note_played(run: _Run, card: Card) -> None:
    run.played_on = run.state.turn.number
    run.conditions_met = sum(
        holds(run.state, "B" if effect.who == "opponent" else "A", effect.condition)
        for effect in card.text
        if effect.condition
    )


def _plays(action: Action, card: Card) -> bool:
    if isinstance(action, a.Attack | a.Defend):
        return action.seat == "A" and card.name in (action.card, *action.with_cards)
    if isinstance(action, a.Choose):
        return card.kind == "illusion" and action.option == card.name
    return isinstance(action, a.Play | a.Guard) and (action.seat, action.card) == ("A", card.name)


def _wishes(run: _Run, seat: Seat, card: Card, scene: Scene, legal: list[Action]) -> Iterator[Action]:
    """The moves that the script would make, best first. Both attack when they can."""
    state, turn = run.state, run.state.turn.number

    def of_type(*types: type) -> list[Action]:
        found = (one for one in legal if isinstance(one, types))
        return sorted(found, key=lambda one: (getattr(one, "power", False) != scene.power, len(manner(one))))

    def is_named(action: Action) -> bool:
        played = state.cards.get(ref_of(seat, getattr(action, "card", "")))
        return played is not None and any(map(played.is_a, named_by(card)))

    def others(*types: type) -> list[Action]:
        return sorted((one for one in of_type(*types) if not _plays(one, card)), key=lambda one: not is_named(one))

    if state.choice:
        yield from (one for one in legal if _plays(one, card))
        yield from (*of_type(a.Choose), *of_type(a.First), *of_type(a.Attack), *of_type(a.Decline), *legal)
        return
    if seat == "A" and not run.played_on:
        if scene.leads and not (state.turn.specials or state.a.chain):
            yield from filter(is_named, others(a.Play, a.Attack))
        if scene.attacks_first and not state.a.chain:
            yield from others(a.Attack)
        if not (scene.waits and turn <= 2):
            yield from (one for one in of_type(a.Attack, a.Defend, a.Play, a.Guard) if _plays(one, card))
    if seat == "A" and f"{turn} Use" not in run.tried:
        yield from of_type(a.Use)
    if seat == "B" and scene.specials:
        yield from (*filter(is_named, others(a.Play)), a.Play(seat, EVENT.name))
    yield from others(a.Defend) if seat in scene.defenders else ()
    yield from [a.Exert(seat, "attack")] if scene.exerts else ()
    yield from (*of_type(a.Take), *others(a.Attack), a.End(seat, 0), *of_type(a.End), *of_type(a.Exert), *legal)


def _refusal(state: State, card: Card) -> str:
    move = a.Attack if card.attacks else a.Defend if card.defenses else a.Play
    result = play(state, move("A", card.name))
    return result.reason if isinstance(result, Refusal) else ""


def _other_moves(state: State, seat: Seat, legal: list[Action]) -> list[str]:
    """The moves that card text takes from the mover, or gives them, which the log never tells."""
    a_side, b_side = (replace(p, chain=tuple(replace(one, marks=()) for one in p.chain)) for p in (state.a, state.b))
    cards = {ref: replace(card, text=()) for ref, card in state.cards.items()}
    usual = legal_actions(replace(state, cards=cards, lasting=(), a=a_side, b=b_side), seat)
    lost: dict[str, str] = {}
    for action in usual:
        if action not in legal and isinstance(result := play(state, action), Refusal):
            lost.setdefault(
                result.reason, f"{{{seat}}} would be refused “{label(action, says='both')}”: {result.reason}"
            )
    gained = [f"{{{seat}}} may now choose “{label(one, says='both')}”." for one in legal if one not in usual]
    return [*list(lost.values())[:_MOST_NOTED], *gained[:_MOST_NOTED]]


def _result(state: State) -> str:
    public = view(state, None)
    return " ".join(
        f"{_NAMES[side.seat]}: {', '.join([f'Ability {side.ability}', *words.conditions(side)])}, {side.hand} in hand."
        for side in (public.a, public.b)
    )
