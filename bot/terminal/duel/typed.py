"""A move typed in duel notation."""

from bot.engine import Event, Played, Refusal, Seat, State, play
from bot.engine.actions import Declare
from bot.engine.model.state import ref_of
from bot.engine.notation import Library, Names, play_written, read_move, write_action


def play_typed(state: State, seat: Seat, text: str, library: Library) -> tuple[list[str], Played] | Refusal:
    """The lines to record and their result. At the table, naming a card that the catalog knows declares it."""
    names = Names.of(state, seat, library)
    written = read_move(seat, text, names)
    lines: list[str] = []
    events: tuple[Event, ...] = ()
    if state.rules.table and not isinstance(written.action, Declare):
        for card in names.cards(seat):
            if ref_of(seat, card.name) not in state.cards:
                declared = play(state, Declare(seat, card))
                if isinstance(declared, Refusal):
                    return declared
                lines.append(write_action(Declare(seat, card)))
                state, events = declared.state, events + declared.events
    played = play_written(state, written)
    if isinstance(played, Refusal):
        return played
    return [*lines, f"{seat}: {text}"], Played(played.state, events + played.events)
