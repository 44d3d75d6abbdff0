"""`/match note` and the Note button: a player's private note on a match."""

import re
from typing import Any

from discord import TextStyle, app_commands
from discord.ui import Label, TextInput

from bot.discord_ui.features.match.move_controls import MATCH
from bot.discord_ui.features.match.panel import act
from bot.discord_ui.features.match.requests import matches_of, requester_of
from bot.discord_ui.features.match.upkeep import Number
from bot.discord_ui.features.match.viewing import own_matches
from bot.discord_ui.kit.client import Client, Interaction
from bot.discord_ui.kit.controls import Control
from bot.discord_ui.kit.lasting_forms import filled_in, lasting_form
from bot.discord_ui.kit.replies import open_form
from bot.service import notes
from bot.service.notes import LONGEST_NOTE

_FORM = re.compile(f"match:noted:{MATCH}")


@app_commands.command()
@app_commands.describe(number="Which of your matches on this server; by default, this channel's")
@app_commands.autocomplete(number=own_matches)
async def note(interaction: Interaction, number: Number | None = None) -> None:
    """Write a note on a match, which only you can see."""
    await _ask(interaction, number)


class NoteButton(Control, template=f"match:note:{MATCH}"):
    async def use(self, interaction: Interaction) -> None:
        await _ask(interaction, self.fields["match"])


async def _ask(interaction: Interaction, number: int | str | None) -> None:
    match_id, text = await notes.read(matches_of(interaction), requester_of(interaction, number))
    field: Label[Any] = Label(
        text="Your note",
        description=f"Only you can see it. Up to {LONGEST_NOTE} characters; leave it empty to delete it.",
        component=TextInput(
            custom_id="note", style=TextStyle.paragraph, default=text or None, max_length=LONGEST_NOTE, required=False
        ),
    )
    await open_form(interaction, lasting_form(f"Note on match {match_id}", f"match:noted:{match_id}", field))


async def _save(interaction: Interaction, fields: re.Match[str]) -> None:
    await act(interaction, fields["match"], notes.write, "".join(filled_in(interaction).get("note", ())))


async def setup(bot: Client) -> None:
    """Needs the match feature to be set up first."""
    group = bot.tree.get_command("match")
    assert isinstance(group, app_commands.Group)
    group.add_command(note)
    bot.add_dynamic_items(NoteButton)
    bot.lasting_forms[_FORM] = _save
