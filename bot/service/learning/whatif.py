"""Playing out a short position, and telling each step with the rules that decided it."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bot.catalog.catalog import load_catalog
from bot.catalog.playable import library
from bot.engine import SEATS, Said, State, view
from bot.engine.notation import Step, read_duel, replay
from bot.errors import UserError
from bot.judge.entries import RuleEntry, load_rulebook
from bot.render.duel import words
from bot.render.duel.words import Names
from bot.text import fold, normalize

LONGEST_POSITION = 2000
MOST_MOVES = 60
MOST_SECONDS = 5

EXAMPLE = """\
A hand: Upper Left Attack
B hand: Upper Center Block, Upper Right Attack, Thrust
A: attack Upper Left Attack (power)
A: end
B: defend Upper Center Block
B: attack Upper Right Attack
B: attack Thrust (hidden)
B: end"""

_NAMES: Names = {"A": "A", "B": "B"}


class ExplainedStep(NamedTuple):
    """One step, in plain text. Each line comes with the id of the entry that it rests on, or none."""

    heading: str
    lines: list[tuple[str, str]]


def worked_examples() -> list[RuleEntry]:
    return [entry for entry in load_rulebook() if entry.example.duel]


def worked_example(name: str) -> str:
    """The position of an entry's example, less what the tests expect of it."""
    for entry in worked_examples():
        if fold(name) in map(fold, (entry.id, entry.title, *entry.aliases)):
            lines = (line.partition("#=>")[0].rstrip() for line in entry.example.duel.split("\n"))
            return "\n".join(filter(None, lines))
    raise UserError("No entry of that name has an example to play. Pick one from the list.")


def tidy(typed: str) -> str:
    """A position as it is pasted from a chat, with or without its code fence."""
    lines = normalize(typed).split("\n")
    return "\n".join(line.rstrip() for line in lines if not line.lstrip().startswith("```")).strip()


def resolve(position: str, data: Path) -> list[ExplainedStep]:
    if len(position) > LONGEST_POSITION:
        raise UserError(f"A position here is at most {LONGEST_POSITION:,} characters. Shorten it.")
    duel = read_duel(position, library(data), (card.name for card in load_catalog(data)))
    if not 0 < len(duel.moves) <= MOST_MOVES:
        raise UserError(f"Give 1 to {MOST_MOVES} moves after the position, a line each, such as “A: attack Thrust”.")
    steps, state, deadline = [], duel.opening.state, time.monotonic() + MOST_SECONDS
    for number, step in enumerate(replay(duel), 1):
        steps.append(
            ExplainedStep(f"{number}. {step.text}", [(words.fill(t, _NAMES), rule) for t, rule in _lines(state, step)])
        )
        state = step.state
        if time.monotonic() > deadline:
            raise UserError(f"line {step.line}: this takes too long to work out. Use fewer moves or cards.")
    return [*steps, ExplainedStep("Result", [(line, "") for line in _result(state)])]


def _lines(before: State, step: Step) -> Iterator[tuple[str, str]]:
    if step.refusal:
        yield f"Refused: {step.refusal.reason}", step.refusal.rule
        yield step.refusal.instead, ""
        return
    # Whoever wrote the position knows both hands, so each player's private lines are shown too.
    for said in step.events:
        if isinstance(said, Said):
            yield f"({said.audience} alone) {said.text}" if said.audience in SEATS else said.text, said.rule
    old = _sums(before)
    yield from (line for line in _sums(step.state) if line not in old)
    if not step.events:
        yield "Nothing changes.", ""


def _sums(state: State) -> list[tuple[str, str]]:
    """Returns the damage sum of each attack still to resolve. The log gives only those of attacks that land."""
    return [
        (f"{seat}'s attack {attack.number} would deal {attack.damage}: {attack.damage_sum}.", "attack-damage")
        for seat in SEATS
        for attack in view(state, seat).side(seat).chain
        if attack.status == "pending"
    ]


def _result(state: State) -> Iterator[str]:
    public = view(state, None)
    for side in (public.a, public.b):
        facts = [f"Ability {side.ability}"]
        if side.adjustments:
            facts.append(f"{words.coming(side):+} to come")
        facts += [f"{side.hand} in hand", f"{side.endurance} in the Endurance", *words.conditions(side)]
        yield f"{side.seat}: {', '.join(facts)}."
    yield f"{words.headline(public, _NAMES)}."
