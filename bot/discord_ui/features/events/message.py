"""An event's one public message, from its sign-up to its champion."""

from typing import Literal, NamedTuple

import discord

from bot.discord_ui.features.events import buttons, wording
from bot.discord_ui.kit.picture_queue import draw
from bot.discord_ui.kit.replies import view_of_rows
from bot.discord_ui.kit.text import CONTENT, escape
from bot.render.duel.pictures import Picture
from bot.render.pages import paginate
from bot.render.tournament.pictures import bracket_picture, standings_picture
from bot.render.tournament.text import bracket_text, standings_text
from bot.service.threads import in_thread
from bot.service.tournaments.brackets import bracket_of
from bot.service.tournaments.overview import Overview
from bot.store.tournaments.records import Tournament
from bot.text import counted, length

# From the fullest to the plainest. The last holds no text from any user.
Form = Literal["whole", "text", "nameless"]

_LONGEST_HEAD = 1300
_LONGEST_LIST = 800  # about a phone's screen
_MORE = "\n-# **Standings** has the rest."


class EventMessage(NamedTuple):
    content: str
    files: list[discord.File]
    view: discord.ui.View


def signature(tournament: Tournament) -> str:
    """Ends the message in every form, so it also tells whether an earlier try arrived."""
    return f" · event #{tournament.id}"


async def compose(overview: Overview, form: Form, why: str = "") -> EventMessage:
    """`why` says what was wrong with the form before this one."""
    tournament, named = overview.tournament, form != "nameless"
    lines = [wording.title(tournament) if named else f"**Event {tournament.id}**", _state(overview, named)]
    lines += wording.troubles(overview) * named
    small = "" if tournament.status == "signup" else "-# "
    lines += [small + line for line in wording.terms(tournament, named=named)]
    head, body, files = paginate("\n".join(lines), _LONGEST_HEAD)[0], "", []
    organiser = f"<@{tournament.organiser_id}>" if tournament.organiser_id > 0 else "a deleted user"
    foot = f"-# Run by {organiser}{signature(tournament)}"
    if why and (tournament.round or not named):
        foot = f"-# This is {'text' if named else 'cut short'}, as {why}.\n{foot}"
    if tournament.round and form == "whole":
        files = await draw("standings", lambda: _picture(overview))
    room = min(CONTENT - length(head) - length(foot) - length(_MORE) - 4, _LONGEST_LIST)
    if named and not files:
        body = await in_thread(_table if tournament.round else _sign_ups, overview, room)
    content = f"{head}\n\n{body}\n{foot}" if body else f"{head}\n{foot}"
    return EventMessage(content, files, view_of_rows(buttons.on_its_message(overview)))


def _state(overview: Overview, named: bool) -> str:
    tournament = overview.tournament
    if tournament.status == "cancelled":
        return "This event was cancelled."
    if tournament.status == "over":
        champion = overview.entrants.get(tournament.champion or 0)
        if champion is None:
            return "It is over, with no champion."
        return f"🏆 **{escape(champion.name)}** is the champion." if named else "It is over."
    if tournament.status == "signup":
        start = wording.when(tournament.starts_at) if tournament.starts_at else "when its organiser says"
        return f"Sign-up is open. It starts {start}."
    ends = wording.when(tournament.deadline or 0)
    if tournament.settings.system == "ladder":
        return f"The season ends {ends}. Being played: {len(overview.current)}."
    results = [one.result for one in overview.current if one.b is not None]
    text = f"{wording.stage(tournament)} ends {ends}. Results in: {sum(map(bool, results))} of {len(results)}."
    playing = [one for one in overview.current if one.result is None]
    if waiting := sum(one.thread_due_at is not None for one in playing):
        text += f"\nThreads still to open: {waiting}. Each match gets its full time."
    return text + "\nTime has been called." * any(one.called_at for one in playing)


def _sign_ups(overview: Overview, room: int) -> str:
    entered, waiting = (
        [one.name for one in overview.field.entrants if one.status == status] for status in ("entered", "waiting")
    )
    text = f"**{len(entered)} of {overview.tournament.settings.most_players} places taken**"
    text += f", and {counted(len(waiting), 'player')} waiting" * bool(waiting)
    return f"{text}\n{wording.some_of(entered, room - length(text) - 1)}".strip()


def _picture(overview: Overview) -> Picture:
    tournament, names = overview.tournament, wording.names_of(overview)
    matches, system = bracket_of(overview.field)
    if matches:
        return bracket_picture(matches, system, names, tournament.name, wording.stage(tournament))
    return standings_picture(overview.standings, names, tournament.name, wording.stage(tournament))


def _table(overview: Overview, room: int) -> str:
    names, (matches, system) = wording.names_of(overview), bracket_of(overview.field)
    if matches:
        first, *rest = bracket_text(matches, system, names, escape, room)
    else:
        first, *rest = standings_text(overview.standings, names, escape, room)
    return first + _MORE * bool(rest)
