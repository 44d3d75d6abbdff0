"""The duel so far, as duel notation, and the file that it is kept in."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from bot.engine import Card, Event, Played, State
from bot.engine.model.state import owner_of
from bot.engine.notation import Library, read_duel, replay
from bot.errors import UserError
from bot.saving import replacing


class DuelFile:
    def __init__(self, text: str, state: State, events: Sequence[Event]) -> None:
        self.text, self.state, self.events = text.rstrip("\n") + "\n", state, list(events)
        self.moves = 0  # since it was begun or resumed

    @classmethod
    def resumed(cls, text: str, library: Library) -> "DuelFile":
        duel = read_duel(text, library)
        state, events = duel.opening.state, list(duel.opening.events)
        for step in replay(duel):
            state = step.state
            events += step.events
        cards = {
            ref: _with_summary(card, state.player(owner_of(ref)).persona, library) for ref, card in state.cards.items()
        }
        return cls(text, replace(state, cards=cards), events)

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


def _with_summary(card: Card, persona: str, library: Library) -> Card:
    """The notation keeps what a card does but not the words for it. The catalog's serve if it still does the same."""
    try:
        known = library(card.name, persona)
    except UserError:
        return card
    same = known and (known.kind, known.faces, known.text) == (card.kind, card.faces, card.text)
    return replace(card, summary=known.summary) if known and same else card
