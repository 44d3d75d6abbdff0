"""The duel so far, as duel notation, and the file that it is kept in."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from bot.engine import Card, Event, Played, State
from bot.engine.model.formats import RULES_VERSION
from bot.engine.model.state import owner_of
from bot.engine.notation import Library, read_duel, replay
from bot.engine.notation.duel import version_note
from bot.errors import UserError
from bot.saving import replacing
from bot.service.versions import judged_differently, played_under


class DuelFile:
    def __init__(self, text: str, state: State, events: Sequence[Event]) -> None:
        self.text, self.state, self.events = text.rstrip("\n") + "\n", state, list(events)
        self.moves = 0  # since it was begun or resumed
        self.note = ""  # what a player who resumes it must know about the rules version
        self.cut_short = False  # moves of the file that it was resumed from are set aside

    @classmethod
    def resumed(cls, text: str, library: Library) -> "DuelFile":
        duel = read_duel(text, library)
        state, events = duel.opening.state, list(duel.opening.events)
        version = played_under(text, duel)
        note, cut_short = version_note(duel, version), False
        for step in replay(duel):
            if step.refusal and version != RULES_VERSION:
                # The later moves answered another position, so none of them is played.
                note = f"{judged_differently(f'Line {step.line}', version)} Today: {step.refusal.reason}"
                text, cut_short = _set_aside(text, [line for line, _, _ in duel.moves if line >= step.line]), True
                break
            state = step.state
            events += step.events
        cards = {
            ref: _with_summary(card, state.player(owner_of(ref)).persona, library) for ref, card in state.cards.items()
        }
        record = cls(text, replace(state, cards=cards), events)
        record.note, record.cut_short = note, cut_short
        return record

    def add(self, lines: Sequence[str], played: Played) -> None:
        self.text += "".join(f"{line}\n" for line in lines)
        self.state = played.state
        self.events += played.events
        self.moves += 1

    def save(self, path: Path) -> None:
        try:
            with replacing(path.resolve()) as file:
                file.write(self.text.encode(errors="replace"))
        except OSError as error:
            raise UserError(f"Cannot write {path}: {error.strerror}. Check the folder and its permissions.") from error


def _set_aside(text: str, numbers: Sequence[int]) -> str:
    """The text with those lines made comments."""
    lines = text.split("\n")
    for number in numbers:
        lines[number - 1] = f"# set aside: {lines[number - 1]}"
    return "\n".join(lines)


def _with_summary(card: Card, persona: str, library: Library) -> Card:
    """The notation keeps what a card does but not the words for it. The catalog's serve if it still does the same."""
    try:
        known = library(card.name, persona)
    except UserError:
        return card
    same = known and (known.kind, known.faces, known.text) == (card.kind, card.faces, card.text)
    return replace(card, summary=known.summary) if known and same else card
