"""Looking at matches: the board, the log, the replay, the export and a player's list."""

import asyncio
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.discord_ui.features.match import board
from bot.discord_ui.features.match.move_controls import MATCH
from bot.discord_ui.features.match.panel import show_board
from bot.discord_ui.features.match.requests import matches_of, requester_of, viewer_of, watcher_of
from bot.discord_ui.features.match.upkeep import Number, as_choices, check_board, check_opponent
from bot.discord_ui.features.match.wording import log_line, said, your_move
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import Control, button
from bot.discord_ui.kit.deferring import answer
from bot.discord_ui.kit.files import send_file
from bot.discord_ui.kit.picture_queue import text_if_refused
from bot.discord_ui.kit.replies import reply, view_of
from bot.discord_ui.kit.suggesting import suggester
from bot.discord_ui.kit.text import clip, escape
from bot.render.pages import paginate
from bot.service.matches import record
from bot.service.rate_limits import Rate
from bot.store.lobby import NOWHERE
from bot.store.matches.rows import Match
from bot.text import one_line

EXPORTS = Rate("match exports", 6, 60)
_LOG_PAGE, _NOTE_START = 1800, 100
_WHICH = "Which match on this server; by default, this channel's"
_WHAT_OPENS = (
    "Open the record? Once both players agree, **anyone in this channel** can get both deck lists, every hand and the"
    " proof of the shuffle. It cannot be closed again."
)
_AS_SEEN = "the log and the position as you saw them. `highlander replay` reads the file, but it has no moves to play."
# The last part only keeps the ids of one message apart.
_PAGE = r":(?P<page>[0-9]{1,6}):\w*"


@suggester
async def own_matches(interaction: Interaction, typed: str) -> list[Choice[int]]:
    service, user_id = matches_of(interaction), interaction.user.id
    own = await service.open_matches(user_id) + await service.finished_matches(user_id, 100)
    return as_choices([m for m in own if m.server_id == interaction.guild_id and m.status != "offered"], str(typed))


@app_commands.command()
async def status(interaction: Interaction) -> None:
    """The board of this channel's match."""
    match_view = await matches_of(interaction).view(viewer_of(interaction))
    await show_board(interaction, match_view)
    await check_board(interaction, match_view.match)
    await check_opponent(interaction, match_view.match)


class BoardButton(Control, template=f"match:board:{MATCH}"):
    async def use(self, interaction: Interaction) -> None:
        match_view = await matches_of(interaction).view(requester_of(interaction, self.fields["match"]))
        await show_board(interaction, match_view)


@app_commands.command()
@app_commands.describe(number=_WHICH)
@app_commands.autocomplete(number=own_matches)
async def log(interaction: Interaction, number: Number | None = None) -> None:
    """Everything that has happened, as far as you may know it."""
    await _show_log(interaction, number, 0)


class LogPageButton(Control, template=f"match:log:{MATCH}{_PAGE}"):
    async def use(self, interaction: Interaction) -> None:
        await _show_log(interaction, self.fields["match"], int(self.fields["page"]))


async def _show_log(interaction: Interaction, number: int | str | None, page: int) -> None:
    """Pages count from 1, and 0 is the last."""
    match, lines = await record.log(matches_of(interaction), await watcher_of(interaction, number))
    text = await asyncio.to_thread("\n".join, (log_line(line, match.names) for line in lines))
    pages = paginate(text, _LOG_PAGE)
    page = min(page or len(pages), len(pages))
    buttons = _stepping(f"match:log:{match.id}", page, len(pages))
    if match.status == "playing" and match.seat_of(interaction.user.id):
        buttons.append(your_move(match.id))
    title = f"**Log of match {match.id}** · page {page} of {len(pages)}"
    await answer(interaction, f"{title}\n{pages[page - 1] or 'Nothing has happened yet.'}", view=view_of(*buttons))


@app_commands.command()
@app_commands.describe(number=_WHICH)
@app_commands.autocomplete(number=own_matches)
async def replay(interaction: Interaction, number: Number | None = None) -> None:
    """Step through a match, board by board."""
    await _show_frame(interaction, number, 1)


class ReplayStepButton(Control, template=f"match:replay:{MATCH}{_PAGE}"):
    async def use(self, interaction: Interaction) -> None:
        await _show_frame(interaction, self.fields["match"], int(self.fields["page"]))


@text_if_refused
async def _show_frame(interaction: Interaction, number: int | str | None, step: int) -> None:
    frame = await record.frame(matches_of(interaction), await watcher_of(interaction, number), step)
    match = frame.match
    head = [f"{board.title(match, frame.view)} · step {frame.step} of {frame.steps}"]
    for view in frame.hands:
        if view.own and not view.rules.table:
            cards = ", ".join(card.name for card in view.own.hand) or "nothing"
            head.append("-# " + said(clip(f"{{{view.seat}}} holds {cards}.", 340), match.names))
    shown = await board.compose(
        "\n".join(head), match, frame.view, frame.lines, text_only=frame.text_only, interaction=interaction
    )
    buttons = _stepping(f"match:replay:{match.id}", frame.step, frame.steps)
    await answer(interaction, shown.content, embed=shown.embed, view=view_of(*buttons), files=shown.files)


def _stepping(prefix: str, at: int, last: int) -> list[discord.ui.Button[Any]]:
    if last <= 1:
        return []
    buttons = []
    for label, to in {"First": 1, "Back": at - 1, "Next": at + 1, "Last": last}.items():
        buttons.append(button(label, f"{prefix}:{to}:{label.lower()}"))
        buttons[-1].disabled = to == at or not 1 <= to <= last
    return buttons


@app_commands.command()
@app_commands.describe(number=_WHICH)
@app_commands.autocomplete(number=own_matches)
async def export(interaction: Interaction, number: Number | None = None) -> None:
    """A match as a file: what you saw or, once both players open the record, all of it."""
    await _send_export(interaction, number)


class OpenRecordButton(Control, template=f"match:share:{MATCH}(?P<sure>:yes)?"):
    async def use(self, interaction: Interaction) -> None:
        service, requester = matches_of(interaction), requester_of(interaction, self.fields["match"])
        sure = not await record.needs_confirming(service, requester) or self.fields["sure"]
        opened = sure and await record.share(service, requester)
        if not sure:
            confirm = button("Yes, open it", f"{self.fields[0]}:yes", discord.ButtonStyle.danger)
            await reply(interaction, _WHAT_OPENS, private=True, view=view_of(confirm))
        elif opened:
            await _send_export(interaction, self.fields["match"])
        else:
            await answer(interaction, "You have agreed. Once your opponent does too, `/match export` gives everything.")


async def _send_export(interaction: Interaction, number: int | str | None) -> None:
    interaction.client.limit(interaction, EXPORTS)
    match, whole, text = await record.export(matches_of(interaction), await watcher_of(interaction, number))
    which = "Your practice duel" if match.private else f"Match {match.id}, {said('{A} v {B}', match.names)}"
    about, buttons = _AS_SEEN, []
    if whole and match.rules.table:
        about = "all of it. `highlander replay` plays it to the end."
    elif whole:
        about = f"all of it. `highlander verify` checks it against the commitment `{match.commitment}`."
    elif record.is_open(match):
        about += " The shuffle was not kept, so there is no more to give."
    else:
        about += " Those would give away the shuffle, so they need the duel to end and both players to open the record."
        buttons = board.afterwards(match)[1:] if match.status == "over" and match.seat_of(interaction.user.id) else []
    name = f"match-{match.id}{'' if whole else '-as-seen'}.duel"
    otherwise = "`/match log` and `/match replay` show the match without a file."
    await send_file(interaction, f"{which}: {about}", name, text.encode(), otherwise=otherwise, view=view_of(*buttons))


@app_commands.command()
async def matches(interaction: Interaction) -> None:
    """Your matches on every server, with those that wait on you first."""
    mine = await matches_of(interaction).open_matches(interaction.user.id)
    lines = [_listed(match, interaction.user.id) for match in mine]
    await reply(interaction, "\n".join(lines) or "You have no match. `/match challenge` starts one.", private=True)


def _listed(match: Match, user_id: int) -> str:
    if match.channel_id == NOWHERE:
        return f"You are waiting for a game, which that server's `/lobby` shows · <t:{int(match.made_at)}:R>"
    opponent = escape((match.b_name or "anyone") if match.a_id == user_id else match.a_name)
    if match.status == "offered":
        state = "**You are challenged**" if match.b_id == user_id else "Your challenge is out"
    elif match.frozen:
        state = "On hold"
    else:
        state = f"{'**Your move**' if match.waiting_on == user_id else 'Their move'}, turn {match.turn}"
    place = match.offered_in if match.status == "offered" else match.channel_id
    line = f"{state} · match {match.id} v {opponent} · <#{place}> · <t:{int(match.moved_at)}:R>"
    if note := match.note_of(match.seat_of(user_id)):
        line += f"\n-# Your note: {escape(clip(one_line(note), _NOTE_START))}"
    return line + (f"\n-# {said(match.trouble, match.names)}" if match.trouble else "")


SUBCOMMANDS: tuple[app_commands.Command[Any, ..., None], ...] = (status, log, replay, export)


CONTROLS = (BoardButton, LogPageButton, ReplayStepButton, OpenRecordButton)
