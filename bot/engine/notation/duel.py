"""A whole duel file: reading it, playing it, and writing a match as one."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from bot.engine.actions import Action, Refusal
from bot.engine.model.cards import Card, safe_name
from bot.engine.model.events import Event
from bot.engine.model.formats import RULES_VERSION, Rules
from bot.engine.model.state import SEATS, Seat, State
from bot.engine.model.wording import chosen
from bot.engine.notation.card_lines import read_card, write_card
from bot.engine.notation.moves import Written, play_written, read_move, write_action
from bot.engine.notation.names import Library, Names
from bot.engine.notation.position import Position
from bot.engine.phases.opening import Deck
from bot.engine.referee import Played
from bot.errors import UserError

LARGEST_FILE = 1_000_000
MOST_MOVES = 10_000
MOST_SETUP_LINES = 2_000

_MOVE = re.compile(r"([AB]) ?:(.*)", re.IGNORECASE)
_CARD = re.compile(r"(?:([AB]) )?card (.*)", re.IGNORECASE)
_SIDE = re.compile(r"([AB]) ([a-z -]{1,20}):(.*)", re.IGNORECASE)
_RULE = re.compile(r"(format|options|table|seed|first|rules)\b ?:?(.*)", re.IGNORECASE)
_GRIDDED = re.compile(r"[^;]*: ?(special |ranged )?(attack|block|guard|dodge)\b[^:;]*")
_SIDE_ORDER = {"persona": 2, "pregame": 3, "in-play": 5, "in play": 5}


class Duel(NamedTuple):
    opening: Played
    moves: list[tuple[int, str, Written]]  # with the number and the text of each line


def version_note(duel: Duel, version: str = "") -> str:
    """Says so where the duel was played under other rules than these. `version` is for a file that names none."""
    version = version or duel.opening.state.rules.version
    if version == RULES_VERSION:
        return ""
    return f"This duel was played under rules version {version}, and is judged here under {RULES_VERSION}."


class Step(NamedTuple):
    line: int
    text: str
    refusal: Refusal | None
    state: State
    events: tuple[Event, ...]


def read_duel(text: str, library: Library, spellings: Iterable[str] = ()) -> Duel:
    """Any fault is found here, before a move is played, and is a `UserError` that names its line."""
    if len(text) > LARGEST_FILE:
        raise UserError("A duel file is at most 1 MB. Split it up.")
    bare = (" ".join(line.partition("#")[0].split()) for line in text.split("\n"))
    lines = [(number, line) for number, line in enumerate(bare, 1) if line]
    moves = [(number, line, found) for number, line in lines if (found := _MOVE.fullmatch(line))]
    setup = [(number, line) for number, line in lines if not _MOVE.fullmatch(line)]
    if len(moves) > MOST_MOVES:
        raise UserError(f"line {moves[MOST_MOVES][0]}: a duel has at most {MOST_MOVES:,} moves. Split it up.")
    if not lines:
        raise UserError("line 1: the duel is empty. Start with a position, such as “A hand: Thrust”.")
    names = Names(library, spellings)
    position = Position(names)
    for count, (number, line) in enumerate(sorted(setup, key=lambda item: _order(item[1]))):
        with _at(number):
            if count >= MOST_SETUP_LINES:
                raise UserError(f"A position has at most {MOST_SETUP_LINES:,} lines.")
            _read_setup(line, names, position)
            if moves and number > moves[0][0] and not _CARD.fullmatch(line):
                raise UserError("This line belongs to the position. Move it above the first move.")
    written = []
    for number, line, found in moves:
        with _at(number):
            written.append((number, line, read_move(_seat(found[1]), found[2], names)))
    with _at(lines[0][0]):
        return Duel(position.begin(), written)


def replay(duel: Duel) -> Iterator[Step]:
    """After a refusal, the next move is tried from the same position."""
    state = duel.opening.state
    for number, text, written in duel.moves:
        result = play_written(state, written)
        if isinstance(result, Refusal):
            yield Step(number, text, result, state, ())
        else:
            state = result.state
            yield Step(number, text, None, state, result.events)


def write_match(
    rules: Rules, decks: tuple[Deck, Deck], seed: str, first: Seat | None, actions: Iterable[Action]
) -> str:
    """The match from its seed, with every card spelled out. It holds all of both players' secrets."""
    lines = chosen({
        f"format {rules.format}": True, f"options {' '.join(rules.options)}": rules.options, "table": rules.table,
        f"seed {seed}": True, f"first {first}": first, f"rules {rules.version}": True,
    })  # fmt: skip
    for seat, deck in zip(SEATS, decks, strict=True):
        different = {card.name: card for card in deck.pregame + deck.cards}
        lines += ["", *(f"{seat} card {write_card(card)}" for card in different.values())]
        fields = {
            "persona": safe_name(deck.persona), "attributes": " ".join(map(str, deck.attributes)),
            "pregame": _write_pile(deck.pregame), "size": str(deck.size) if rules.table else "",
        }  # fmt: skip
        lines += [f"{seat} {field}: {value}" for field, value in fields.items() if value]
        lines.append(f"{seat} deck: {_write_pile(deck.cards)}")
    return "\n".join([*lines, "", *map(write_action, actions), ""])


@contextmanager
def _at(number: int) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise UserError(f"line {number}: {error}") from None


def _seat(letter: str) -> Seat:
    return "A" if letter.upper() == "A" else "B"


def _order(line: str) -> int:
    """Which card a name means depends on the format, then the Persona, then the weapon."""
    lower = line.lower()
    if lower.startswith(("format", "options", "rules")):
        return -1 if lower.startswith("format") else 0
    if _CARD.fullmatch(line):
        return 4 if _GRIDDED.fullmatch(lower) else 1
    return next((order for field, order in _SIDE_ORDER.items() if lower[1:].startswith(f" {field}")), 6)


def _read_setup(line: str, names: Names, position: Position) -> None:
    if found := _CARD.fullmatch(line):
        card = read_card(found[2])
        for seat in (_seat(found[1]),) if found[1] else SEATS:
            names.declare(seat, card)
    elif found := _RULE.fullmatch(line):
        position.set_rule(found[1].lower(), found[2].strip())
    elif found := _SIDE.fullmatch(line):
        position.set_side(_seat(found[1]), found[2].strip().lower().replace(" ", "-"), found[3].strip())
    else:
        raise UserError(
            f"“{line[:60]}” is neither a move (“A: attack Thrust”) nor part of a position (“A hand: Thrust”)."
        )


def _write_pile(cards: tuple[Card, ...]) -> str:
    return ", ".join(f"{count}x {name}" for name, count in Counter(card.name for card in cards).items())
