"""`/event log` and `/event export`, with which anyone on the server can check an event."""

import re

from discord import app_commands
from discord.app_commands import Choice

from bot.discord_ui.features.events.finding import EVENT, EventName, event_meant, event_numbered, event_option
from bot.discord_ui.features.events.group import event_group
from bot.discord_ui.features.match.requests import matches_of
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import Control
from bot.discord_ui.kit.deferring import answer
from bot.discord_ui.kit.files import send_file
from bot.discord_ui.kit.paging import page_buttons, page_note
from bot.discord_ui.kit.replies import view_of
from bot.discord_ui.kit.text import escape
from bot.render.pages import paginate
from bot.service.rate_limits import Rate
from bot.service.threads import in_thread
from bot.service.tournaments import export as exporting
from bot.service.tournaments import overview
from bot.service.tournaments.organising import naming
from bot.service.tournaments.wording import fill
from bot.store.tournaments.records import Entrant, LogEntry, Tournament

EXPORTS = Rate("event exports", 6, 60)
_PAGE = 1600  # leaves room for the heading
_PLACE = re.compile(r"\{[0-9]+\}")


@event_group.command()
@event_option
@app_commands.describe(only_organisers="Show only what organisers and judges have done")
async def log(interaction: Interaction, only_organisers: bool = False, event: EventName = "") -> None:
    """Read what has happened in an event, and what its organisers have done."""
    await _show_log(interaction, await event_meant(interaction, event), only_organisers, None)


class LogPageButton(Control, template=f"event:org:log:{EVENT}:(?P<only>[01]):(?P<page>-?[0-9]{{1,6}})"):
    async def use(self, interaction: Interaction) -> None:
        tournament = await event_numbered(interaction, self.fields["event"])
        await _show_log(interaction, tournament, self.fields["only"] == "1", int(self.fields["page"]))


@event_group.command()
@event_option
@app_commands.describe(stage="Of an event with a cut; by default, the latest")
@app_commands.choices(stage=[Choice(name="Swiss", value="swiss"), Choice(name="The cut", value="cut")])
async def export(interaction: Interaction, stage: str = "", event: EventName = "") -> None:
    """Get an event's entries and results as a CSV file."""
    tournament = await event_meant(interaction, event)
    interaction.client.limit(interaction, EXPORTS)
    field = await naming.field_of(matches_of(interaction), tournament.server_id, tournament.id)
    made = await in_thread(exporting.export, field, "cut" if stage == "cut" else "swiss" if stage else None)
    lines = [f"The entries and results of **{escape(tournament.name)}**."]
    if made.options:
        lines.append(f"`highlander event pair {made.name} {made.options}` gives the standings and the next round.")
    else:
        lines.append("Each ladder match is a round of its own. `highlander event pair` does not rank a ladder.")
    if made.unfinished:
        lines.append(f"Fill in the empty results first: {made.unfinished} of the matches had not finished.")
    if tournament.cut_after is not None and not stage:
        lines.append("This is the cut. Choose `stage` for the Swiss rounds.")
    await send_file(interaction, "\n".join(lines), made.name, made.data, otherwise="`/event log` has the results too.")


async def _show_log(interaction: Interaction, tournament: Tournament, only_organisers: bool, page: int | None) -> None:
    """With no `page`, shows the last."""
    entries, entrants = await overview.log_of(matches_of(interaction), tournament.server_id, tournament.id)
    shown = [entry for entry in entries if entry.user_id is not None or not only_organisers]
    pages = await in_thread(_pages, tournament, entrants, shown)
    page = len(pages) - 1 if page is None else max(0, min(page, len(pages) - 1))
    heading = f"**{escape(tournament.name)}: the log** {page_note(page, len(pages))}".strip()
    buttons = page_buttons(page, len(pages), lambda to: f"event:org:log:{tournament.id}:{only_organisers:d}:{to}")
    await answer(interaction, f"{heading}\n{pages[page]}", view=view_of(*buttons))


def _pages(tournament: Tournament, entrants: list[Entrant], entries: list[LogEntry]) -> list[str]:
    by_place = {f"{{{one.number}}}": one for one in entrants}
    lines = []
    for entry in entries:
        named = (by_place[place] for place in _PLACE.findall(entry.text) if place in by_place)
        who = f"**{escape(entry.user_name)}**: " if entry.user_id is not None else ""
        why = f" Reason: “{escape(entry.reason)}”" if entry.reason else ""
        lines.append(f"<t:{int(entry.made_at)}:f> {who}{fill(entry.text, tournament, named, escape)}{why}")
    return paginate("\n".join(lines), _PAGE)


CONTROLS = (LogPageButton,)
