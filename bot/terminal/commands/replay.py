"""`highlander replay`: play a file of duel notation."""

import argparse
import json
import sys
from collections.abc import Iterable, Iterator

from bot.catalog.catalog import load_catalog
from bot.catalog.playable import library
from bot.engine import SEATS, Event, State, log
from bot.engine.mechanics.ability import ability, pending
from bot.engine.model.formats import RULES_VERSION
from bot.engine.notation import LARGEST_FILE, Step, read_duel, replay
from bot.engine.notation.duel import Duel, version_note
from bot.service.versions import judged_differently, played_under
from bot.settings import load_settings
from bot.terminal.files import read_bytes
from bot.text import decode


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a file of duel notation, or - for standard input")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each move")


def run(args: argparse.Namespace) -> int:
    text, data = decode(read_bytes(args.file, LARGEST_FILE)), load_settings().data
    duel = read_duel(text, library(data), (card.name for card in load_catalog(data)))
    version = played_under(text, duel)
    if note := version_note(duel, version):
        print(note, file=sys.stderr)
    if args.json:
        for step in _steps(duel, version):
            print(json.dumps(report(step)))
        return 0
    state = duel.opening.state
    _tell(duel.opening.events)
    for step in _steps(duel, version):
        state = step.state
        print(f"{step.line:>3}  {step.text}")
        if step.refusal:
            print(f"       Refused: {step.refusal.reason} [{step.refusal.rule}] {step.refusal.instead}")
        _tell(step.events)
    for seat in SEATS:
        print(f"{seat}: " + ", ".join(f"{name} {value}" for name, value in _counts(state)[seat].items()))
    return 0


def _steps(duel: Duel, version: str) -> Iterator[Step]:
    """The steps, with a note after the first refusal in a duel of another rules version."""
    noted = version == RULES_VERSION
    for step in replay(duel):
        yield step
        if step.refusal and not noted:
            noted = True
            print(judged_differently(f"Line {step.line}", version), "Later moves may not fit.", file=sys.stderr)


def report(step: Step) -> dict[str, object]:
    state, refusal = step.state, step.refusal
    return {
        "line": step.line,
        "ok": refusal is None,
        "rule": refusal and refusal.rule,
        "reason": refusal and refusal.reason,
        "instead": refusal and refusal.instead,
        "turn": state.turn.seat,
        "winner": state.outcome and state.outcome.winner,
        "attacks": len(state.pending_against("A") + state.pending_against("B")),
        "choice": state.choice and state.choice.kind,
        **_counts(state),
        "log": [_plain(said.text) for said in log(step.events, None)],
    }


def _counts(state: State) -> dict[str, dict[str, int]]:
    return {
        seat: {
            "ability": ability(state, seat),
            "pending": pending(player.status),
            "hand": len(player.hand),
            "endurance": len(player.endurance),
            "discard": len(player.discard),
            "in_play": len(player.in_play),
            "removed": len(player.removed),
        }
        for seat, player in zip(SEATS, (state.a, state.b), strict=True)
    }


def _plain(text: str) -> str:
    return text.replace("{A}", "A").replace("{B}", "B")


def _tell(events: Iterable[Event]) -> None:
    for said in log(events, None):
        print(f"       {_plain(said.text)}" + (f" [{said.rule}]" if said.rule else ""))
