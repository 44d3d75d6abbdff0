"""Duels as tests: `#=>` after a move states what must hold, and a move without one must be accepted."""

import re

from bot.catalog.playable import library
from bot.engine import log, view
from bot.engine.notation import read_duel, replay
from bot.terminal.commands.replay import report


def titled_duels(folder):
    """From each `.duels` file, in which a line that starts with `## ` names the duel below it."""
    for path in sorted(folder.glob("*.duels")):
        for part in ("\n" + path.read_text("utf-8")).split("\n## ")[1:]:
            title, _, body = part.partition("\n")
            yield title, body


def position(text):
    """The state after the duel's moves, of which there may be none."""
    duel = read_duel(text, library())
    steps = list(replay(duel))
    assert not any(step.refusal for step in steps), [step.refusal for step in steps]
    return steps[-1].state if steps else duel.opening.state


def check_duel(text):
    """Expectations are `refused ENTRY|ENTRY`, `any`, `B.pending=2`, `A.holds=Some_Card`, `said=some_words`."""
    lines = text.split("\n")
    steps = list(replay(read_duel(text, library())))
    assert steps, "the duel has no moves"
    for step in steps:
        words = lines[step.line - 1].partition("#=>")[2].split()
        where = f"line {step.line}, {step.text}"
        if words[:1] == ["refused"]:
            assert step.refusal, f"{where}: accepted"
            assert step.refusal.rule in words[1].split("|"), f"{where}: {step.refusal}"
        elif words[:1] != ["any"]:
            assert not step.refusal, f"{where}: {step.refusal}"
        for key, wanted in re.findall(r"(\S+?)=(\S*)", " ".join(words)):
            _expect(step, key, wanted.replace("_", " ").lower(), where)
    return steps


def _expect(step, key, wanted, where):
    seat, _, field = key.rpartition(".")
    if field == "said":
        said = " ".join(line.text for line in log(step.events, seat or None)).replace("{", "").replace("}", "")
        assert wanted in said.lower(), f"{where}: the log reads {said!r}"
    elif field == "holds":
        hand = [step.state.cards[ref].name.lower() for ref in step.state.player(seat).hand]
        assert wanted in hand, f"{where}: the hand is {hand}"
    elif field in ("weapon", "prone", "maximum", "top"):
        side = view(step.state, None).side(seat)
        value = side.discard[-1] if field == "top" else getattr(side, field)
        assert str(value).lower() == wanted, f"{where}: {key} is {value}, not {wanted}"
    else:
        value = (report(step)[seat] if seat else report(step))[field]
        assert str(value).lower() == wanted, f"{where}: {key} is {value}, not {wanted}"
