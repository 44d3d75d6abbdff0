"""`/whatif`. The message's footer carries the position, so that none is stored and its buttons outlive a restart."""

import asyncio
from collections.abc import Sequence
from typing import Any, NamedTuple

import discord
from discord import app_commands

from bot.discord_ui.features.rules import screens
from bot.discord_ui.features.rules.screens import Screen, prepare
from bot.discord_ui.features.rules.verdicts import CHANGES, verdict_under
from bot.discord_ui.kit.client import Client, Interaction
from bot.discord_ui.kit.controls import Control, Form, button, on_private_message, rule_button
from bot.discord_ui.kit.paging import page_buttons, page_note
from bot.discord_ui.kit.replies import defer, open_form
from bot.discord_ui.kit.suggesting import choices, suggester
from bot.discord_ui.kit.text import clip, escape
from bot.errors import UserError
from bot.judge.entries import load_rulebook
from bot.render.pages import pack, paginate
from bot.service.learning import whatif
from bot.service.learning.whatif import ExplainedStep
from bot.service.rate_limits import Rate

_RATE = Rate("whatif", 15, 30)
_PAGE = 1500
_MOST_ENTRIES = 10
_SYNTAX = (
    "First the position (`A hand: Thrust, 2 Dodge`, `B ability: 6`, `card Slash: attack UL UC`), then a move a line:"
    " `A: attack Thrust (power, hidden)`, `defend CARD`, `take`, `exert defense`, `pick CARD`, `play CARD`, `end`."
)


class _StepText(NamedTuple):
    text: str
    titles: dict[str, str]  # of the entries that the step cites, by id


class PositionForm(Form):
    def __init__(self, position: str, *, private: bool) -> None:
        super().__init__(title="What if…")
        self._private = private
        self._box: discord.ui.TextInput[Any] = discord.ui.TextInput(
            style=discord.TextStyle.paragraph, default=position, max_length=whatif.LONGEST_POSITION
        )
        hint = "The hands, then one move a line. Change this example, or send it as it is."
        self.add_item(discord.ui.Label(text="Position", description=hint, component=self._box))

    async def submit(self, interaction: Interaction) -> None:
        await _answer(interaction, whatif.tidy(self._box.value) or whatif.EXAMPLE, private=self._private)


class WhatIfPageButton(Control, template=r"whatif:page:(?P<page>[0-9]{1,4})"):
    async def use(self, interaction: Interaction) -> None:
        position = _position(interaction)
        interaction.client.limit(interaction, _RATE)
        await prepare(interaction, in_place=on_private_message(interaction))
        steps = await _resolve(interaction, position)
        await screens.show(interaction, _screen(position, steps, int(self.fields["page"])))


class EditPositionButton(Control, template=r"whatif:edit:(?P<private>[01])"):
    async def use(self, interaction: Interaction) -> None:
        form = PositionForm(_position(interaction), private=self.fields["private"] == "1")
        await open_form(interaction, form)


class StepThroughButton(Control, template=f"rule:steps:{CHANGES}"):
    """Plays the position of a verdict."""

    async def use(self, interaction: Interaction) -> None:
        position = (await verdict_under(interaction, self.fields)).finding.position
        if not 0 < len(position) <= whatif.LONGEST_POSITION:
            raise UserError("That position is too long to step through here. Ask about a part of it.")
        await _answer(interaction, position, private=True)


@app_commands.command(name="whatif")
@app_commands.allowed_installs(guilds=True, users=True)
@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
@app_commands.describe(
    example="Play a rule's worked example. Leave it out to write a position of your own",
    private="Show it only to you (the default)",
)
async def whatif_command(
    interaction: Interaction, example: app_commands.Range[str, 1, 100] | None = None, private: bool = True
) -> None:
    """See how a position resolves, step by step, with the rule for each step."""
    if example:
        await _answer(interaction, whatif.worked_example(example), private=private)
    else:
        await open_form(interaction, PositionForm(whatif.EXAMPLE, private=private))


@whatif_command.autocomplete("example")
@suggester
async def _examples(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return choices(((entry.title, entry.id) for entry in whatif.worked_examples()), typed)


async def _answer(interaction: Interaction, position: str, *, private: bool) -> None:
    interaction.client.limit(interaction, _RATE)
    await defer(interaction, private=private)
    try:
        screen = _screen(position, await _resolve(interaction, position), 0)
    except UserError as error:
        # What was typed comes back with the fault, so that it need not be typed again.
        embed = _embed("That cannot be played", f"{escape(clip(str(error), 600))}\n\n{_SYNTAX}", position)
        screen, private = Screen(embed, [button("Fix it", f"whatif:edit:{private:d}")], shareable=False), True
    await screens.send(interaction, screen, private=private)


async def _resolve(interaction: Interaction, position: str) -> list[ExplainedStep]:
    return await asyncio.to_thread(whatif.resolve, position, interaction.client.settings.data)


def _screen(position: str, steps: Sequence[ExplainedStep], page: int) -> Screen:
    blocks = (block for step in steps for block in _blocks(step))
    pages = pack(blocks, _PAGE, lambda block: len(block.text), gap=2, allowed=_few_enough_entries) or [[]]
    page = min(page, len(pages) - 1)
    text, cited = "\n\n".join(block.text for block in pages[page]), _cited(pages[page])[:_MOST_ENTRIES]
    controls = page_buttons(page, len(pages), lambda to: f"whatif:page:{to}", discord.ButtonStyle.primary)
    controls += [button("Change it", "whatif:edit:1"), *(rule_button(rule, title) for rule, title in cited)]
    title = " · ".join(filter(None, ("What if", page_note(page, len(pages)))))
    return Screen(_embed(title, text, position), controls)


def _blocks(step: ExplainedStep) -> list[_StepText]:
    """The step as Markdown, cut only if it is longer than a page."""
    titles = {rule: entry.title for _, rule in step.lines if (entry := load_rulebook().get(rule))}
    lines = [escape(line) + (f" *({escape(titles[r])})*" if r in titles else "") for line, r in step.lines]
    text = "\n".join([f"**{escape(clip(step.heading, 200))}**", *lines])
    return [_StepText(piece, titles) for piece in paginate(text, _PAGE)]


def _few_enough_entries(blocks: Sequence[_StepText]) -> bool:
    return len(_cited(blocks)) <= _MOST_ENTRIES


def _cited(blocks: Sequence[_StepText]) -> list[tuple[str, str]]:
    return list(dict.fromkeys(cited for block in blocks for cited in block.titles.items()))


def _embed(title: str, body: str, position: str) -> discord.Embed:
    return discord.Embed(title=title, description=body).set_footer(text=position[: whatif.LONGEST_POSITION])


def _position(interaction: Interaction) -> str:
    embeds = interaction.message.embeds if interaction.message else []
    if not (embeds and embeds[0].footer.text):
        raise UserError("I can no longer see the position. Run `/whatif` again.")
    return embeds[0].footer.text[: whatif.LONGEST_POSITION]


async def setup(bot: Client) -> None:
    bot.tree.add_command(whatif_command)
    bot.add_dynamic_items(WhatIfPageButton, EditPositionButton, StepThroughButton)
