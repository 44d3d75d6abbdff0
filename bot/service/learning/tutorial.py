"""The tutorial. Nothing is stored: each scene is a script, played through the engine as far as its lesson."""

from functools import cache
from typing import NamedTuple

from bot.catalog.playable import library
from bot.engine import Card, Event, Played, Refusal, Said, Seat, State, View, log, view
from bot.engine.notation import Names, Written, play_written, read_duel, read_move, replay
from bot.service.learning.lessons import SCRIPTS, Lesson
from bot.store.database import Database
from bot.store.matches import rows


class Scene(NamedTuple):
    duel: int  # from 0
    number: int  # from 0 in each duel
    lesson: Lesson | None  # None once the duel is won
    view: View
    recap: list[Said]
    cards: list[Card]  # those that the lesson's moves play
    refusal: Refusal | None = None


def scene(duel: int, number: int) -> Scene:
    duel = min(duel, len(SCRIPTS) - 1)
    lessons = SCRIPTS[duel].lessons
    number = min(number, len(lessons))
    state, events = _opening_of(duel, number)
    lesson = lessons[number] if number < len(lessons) else None
    moves = lesson.moves.values() if lesson else ()
    played = [getattr(_read(state, f"A: {move}").action, "card", "") for move in moves]
    shown = view(state, "A")
    known = {card.name: card for card in shown.own.known} if shown.own else {}
    return Scene(duel, number, lesson, shown, log(events, "A"), [known[name] for name in played if name])


def attempt(duel: int, number: int, choice: int) -> Scene:
    """The next scene, or the same one with the engine's refusal."""
    here = scene(duel, number)
    moves = list(here.lesson.moves.values()) if here.lesson else []
    if choice >= len(moves):
        return here
    result = _play(_opening_of(here.duel, number).state, f"A: {moves[choice]}")
    return here._replace(recap=[], refusal=result) if isinstance(result, Refusal) else scene(duel, number + 1)


async def wants_text(database: Database, server_id: int | None, user_id: int) -> bool:
    return any(await database.read(rows.text_only, server_id, user_id))


@cache
def _opening_of(duel: int, number: int) -> Played:
    """The position at a lesson, and what has happened since the one before."""
    if number == 0:
        return _start_of(duel)
    state, lesson = _opening_of(duel, number - 1).state, SCRIPTS[duel].lessons[number - 1]
    (right,) = (move for move in lesson.moves.values() if isinstance(_play(state, f"A: {move}"), Played))
    events: tuple[Event, ...] = ()
    for line in (f"A: {right}", *lesson.then):
        played = _play(state, line)
        assert isinstance(played, Played), played
        state, events = played.state, events + played.events
    return Played(state, events)


def _start_of(duel: int) -> Played:
    written = read_duel(SCRIPTS[duel].position, library())
    played = written.opening
    for step in replay(written):
        assert not step.refusal, step.refusal
        played = Played(step.state, played.events + step.events)
    return played


def _play(state: State, line: str) -> Played | Refusal:
    return play_written(state, _read(state, line))


def _read(state: State, line: str) -> Written:
    seat: Seat = "A" if line.startswith("A") else "B"
    return read_move(seat, line[2:], Names.of(state, seat, library()))
