"""`/library export` and `/library import`: passing a set of cards between servers."""

import io
from typing import Literal

import discord
from discord import ButtonStyle, app_commands

from bot.catalog.imports.card_list import MAX_BYTES
from bot.catalog.sheets import is_workbook
from bot.discord_ui.features.library.group import library
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import Control, button, on_private_message
from bot.discord_ui.kit.files import send_file
from bot.discord_ui.kit.judges import require_judge
from bot.discord_ui.kit.replies import acknowledge, defer, reply, update, view_of
from bot.discord_ui.kit.text import FIELD, clip, escape
from bot.errors import UserError
from bot.render.library_import import Section, import_sections
from bot.service.library.files import FilePreview, export_cards, import_file, preview_file
from bot.service.library.library import Person
from bot.service.rate_limits import Rate
from bot.service.teaching.applied import idle_effects
from bot.service.threads import in_thread
from bot.text import counted

_FILES = Rate("library files", 6, 60)
_LINES = 8
_LINE = 300
_LISTING = 2_000_000  # characters
_CARDS = "cards"
_CANCEL = "library:import:cancel"


@library.command()
@app_commands.describe(type="xlsx unless you say")
async def export(interaction: Interaction, type: Literal["xlsx", "csv"] = "xlsx") -> None:
    """This server's approved cards as a file, which `/library import` reads on another server."""
    interaction.client.limit(interaction, _FILES)
    await defer(interaction, private=True)
    data, count = await export_cards(interaction.client.library, interaction.guild_id, type)
    text = f"{counted(count, 'approved card')}. A judge of another server can add them with `/library import`."
    await send_file(interaction, text, f"library.{type}", data, otherwise="`/cards` lists the library.")


@library.command(name="import")
@app_commands.describe(file="An export, or any card list as CSV or XLSX. Up to 10 MB and 5,000 cards")
async def import_(interaction: Interaction, file: discord.Attachment) -> None:
    """For judges: see what a file of cards would change here, then approve it all with one tap."""
    await require_judge(interaction)
    interaction.client.limit(interaction, _FILES)
    await defer(interaction, private=True)
    data = await _download(file)
    preview = await preview_file(interaction.client.library, interaction.guild_id, interaction.user.id, data)
    embed, view, files = await in_thread(_preview_message, preview, data)
    await reply(interaction, private=True, embed=embed, view=view, files=files)


class ImportButton(Control, template=r"library:import:(?P<digest>[0-9a-f]{16}|cancel)"):
    """The preview carries the file, so nothing is kept until the tap, and the tap works after a restart."""

    async def use(self, interaction: Interaction) -> None:
        attached = interaction.message.attachments if interaction.message else []
        file = next((file for file in attached if file.filename.startswith(f"{_CARDS}.")), None)
        if file is None or not on_private_message(interaction):
            raise UserError("That preview is closed, so nothing was done. Use `/library import` again.")
        if self.fields["digest"] == "cancel":
            await update(interaction, "Nothing was imported.")
            return
        await require_judge(interaction)
        interaction.client.limit(interaction, _FILES)
        await acknowledge(interaction)
        data, judge = await _download(file), Person(interaction.user.id, interaction.user.display_name)
        client = interaction.client
        preview, applied = await import_file(client.library, interaction.guild_id, judge, data, self.fields["digest"])
        if applied:
            await update(interaction, f"Imported and approved. {_counts(preview)} Matches under way keep their cards.")
        elif preview.changes.added or preview.changes.changed:
            embed, view, files = await in_thread(_preview_message, preview, data)
            said = "The library has changed since that preview, so nothing was imported. This is how it stands now."
            await update(interaction, said, embed=embed, view=view, files=files)
        else:
            await update(interaction, "The library has these cards now.")


async def _download(file: discord.Attachment) -> bytes:
    if file.size > MAX_BYTES:
        raise UserError(f"That file is over {MAX_BYTES / 1e6:.0f} MB. Split it by set, or save it as .xlsx.")
    try:
        return await file.read()
    except discord.HTTPException as error:
        raise UserError("Discord did not hand over that file. Attach it to `/library import` again.") from error


def _counts(preview: FilePreview) -> str:
    added, changed, same = len(preview.changes.added), len(preview.changes.changed), len(preview.changes.unchanged)
    return f"{added:,} new, {changed:,} changed, {same:,} the same, {len(preview.card_list.skipped):,} skipped."


def _preview_message(preview: FilePreview, data: bytes) -> tuple[discord.Embed, discord.ui.View, list[discord.File]]:
    added, changed, _ = preview.changes
    count = len(added) + len(changed)
    outcome = "Importing approves them for everyone here, and removes no card." if count else "Nothing would change."
    embed = discord.Embed(title="What this file would change", description=f"{_counts(preview)}\n{outcome}")
    sections = import_sections(preview.card_list, added, changed, idle_effects(preview.card_list))
    fields = [(heading, *_first_lines(lines)) for heading, lines in sections]
    for heading, text, _ in fields:
        embed.add_field(name=heading, value=text, inline=False)
    files = []
    if not all(whole for *_, whole in fields):
        embed.set_footer(text="changes.txt has the whole list.")
        files.append(discord.File(io.BytesIO(_listing(sections)), "changes.txt"))
    if not count:
        return embed, view_of(), files
    files.append(discord.File(io.BytesIO(data), f"{_CARDS}.{'xlsx' if is_workbook(data) else 'csv'}"))
    confirm = button(f"Import {counted(count, 'card')}", f"library:import:{preview.digest}", ButtonStyle.success)
    return embed, view_of(confirm, button("Cancel", _CANCEL)), files


def _first_lines(lines: list[str]) -> tuple[str, bool]:
    """As many lines as suit a field, and whether that is all of their text."""
    shown = [escape(clip(line, _LINE)) for line in lines[:_LINES]]
    while len(shown) > 1 and len("\n".join(shown)) > FIELD - 30:
        shown.pop()
    rest = [f"and {len(lines) - len(shown):,} more"] if len(shown) < len(lines) else []
    return "\n".join([*shown, *rest]), not rest and all(len(line) <= _LINE for line in lines)


def _listing(sections: list[Section]) -> bytes:
    text = "\n\n".join("\n  ".join([f"{heading} ({len(lines):,})", *lines]) for heading, lines in sections)
    return f"{clip(text, _LISTING)}\n".encode()
