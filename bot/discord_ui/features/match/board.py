"""The public messages of a match: the board, and the notices that go through the outbox."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import discord
from discord.ui import Button

from bot.discord_ui.features.match.wording import latest, said, sums, your_move
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import button
from bot.discord_ui.kit.picture_queue import draw
from bot.discord_ui.kit.text import CONTENT, DESCRIPTION, escape
from bot.engine import SEATS, View
from bot.render.duel import words
from bot.render.duel.pictures import board_picture
from bot.render.duel.text import board_text
from bot.render.pages import paginate
from bot.service.matches.record import SHARE_ID
from bot.store.matches.entries import LogLine
from bot.store.matches.outbox import Post
from bot.store.matches.rows import Match
from bot.text import clip, length

_LONGEST_NOTICE = 700
_LONGEST_HEAD = 1500
_BOARD_IN_CONTENT = 1100
_LEAST_LOG = 200


class BoardMessage(NamedTuple):
    content: str
    embed: discord.Embed | None
    files: list[discord.File]


def heading(match: Match, post: Post) -> str:
    """A post's first line. It is the same at every try, so it also tells whether an earlier try arrived."""
    text = said(clip(post.text, _LONGEST_NOTICE), match.names)
    return _pinging(post, f"{title(match, post.view)}\n{text}" if post.view else text)


def nameless(match: Match, post: Post) -> str:
    """A post's own sentence, with mentions where the players' names would be, and no board or log."""
    text = said(clip(post.text, _LONGEST_NOTICE), {"A": "{A}", "B": "{B}"})
    for seat in SEATS:
        text = text.replace(f"{{{seat}}}", f"<@{match.player(seat).id}>")
    return f"{bare(match, post)}\n{text}".strip() if post.view else _pinging(post, text)


def bare(match: Match, post: Post) -> str:
    """What stands in for a post that Discord refuses. It holds no text from any user."""
    if post.view is None:
        return _pinging(post, f"There is news in match {match.id}. `/match status` and `/match log` have it.")
    state = f"<@{match.player(post.view.to_move).id}> to move" if post.view.to_move else "The duel is over"
    return _pinging(post, f"**Turn {post.view.turn} · {state}** in match {match.id}. `/match status` has the board.")


def _pinging(post: Post, text: str) -> str:
    return " ".join([*(f"<@{user}>" for user in post.users), *(f"<@&{role}>" for role in post.roles), text]).strip()


def title(match: Match, view: View) -> str:
    return f"**Turn {view.turn} · {escape(words.headline(view, match.names))}**"


def controls(match: Match, post: Post) -> list[Button[Any]]:
    asked = [button(label, custom_id) for label, custom_id in post.buttons]
    if post.view is None:
        return asked
    if not post.view.outcome:
        return [your_move(match.id), *asked]
    return [*asked, *afterwards(match), button("Rematch", f"rematch:{match.id}")]


def afterwards(match: Match) -> list[Button[Any]]:
    return [button("Replay", f"match:replay:{match.id}:1:"), button("Open the record", SHARE_ID.format(match=match.id))]


async def compose(
    head: str,
    match: Match,
    view: View | None,
    lines: Iterable[LogLine],
    *,
    text_only: bool,
    embeds: bool = True,
    interaction: Interaction | None = None,
) -> BoardMessage:
    """Puts a heading, the log and the position into one message."""
    names, files, embed, position = match.names, [], None, ""
    head = paginate(head, _LONGEST_HEAD)[0]
    if view and not text_only:
        files = await draw("board", lambda: board_picture(view, names), interaction)
    room = CONTENT - length(head) - _LEAST_LOG
    if view and not files:
        position, *more = board_text(view, names, escape, min(room, _BOARD_IN_CONTENT))
        if more and embeds:
            position, embed = "", discord.Embed(description=board_text(view, names, escape, DESCRIPTION)[0])
    for working in sums(view, names) if view and interaction else ():
        if length(longer := f"{position}\n-# {escape(working)}".strip()) <= room:
            position = longer
    log = latest(lines, names, CONTENT - length(head) - length(position) - 4)
    return BoardMessage("\n\n".join(filter(None, [f"{head}\n{log}".strip(), position])), embed, files)
