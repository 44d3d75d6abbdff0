"""Asking the judge: `/rule`, `/rules`, `/changes` and Apps > Ask the judge."""

import re
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.discord_ui.features.rules import answers, listings, queue, verdicts
from bot.discord_ui.features.rules.asking import answer
from bot.discord_ui.features.rules.listings import HOUSE, chapter_screen, version_screen
from bot.discord_ui.features.rules.screens import channel_judge, send, title_of
from bot.discord_ui.kit.client import Client, Interaction
from bot.discord_ui.kit.sharing import ShareButton
from bot.discord_ui.kit.suggesting import FORMAT_CHOICES, choices, name_choices, suggester
from bot.discord_ui.kit.text import CHOICE
from bot.errors import UserError
from bot.judge.answer import MAX_QUERY
from bot.judge.entries import CHAPTERS
from bot.text import fold

_MENTION_OR_EMOJI = re.compile(r"<(?:@[!&]?|#|a?:\w{1,32}:)\d{1,20}>")
_ANYWHERE = app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True)
_EITHER_INSTALL = app_commands.AppInstallationType(guild=True, user=True)


@suggester
async def _queries(interaction: Interaction, typed: str) -> list[Choice[str]]:
    typed = " ".join(typed.split())
    if len(typed) > CHOICE:
        return []
    found = await channel_judge(interaction).suggest(typed)
    titles = choices((title_of(one), one.id) for one in found)
    # Enter takes the first choice, which must not turn a question into a title that it resembles.
    is_question = len(typed.split()) > 2 and not (found and fold(found[0].title).startswith(fold(typed)))
    return [Choice(name=typed, value=typed), *titles] if is_question else titles


@suggester
async def _versions(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return name_choices((await channel_judge(interaction).changes("")).known)


@app_commands.command()
@app_commands.describe(
    query="A rule's name, or a question in your own words",
    format="By default, this channel's match's or the server's",
    private="Show the answer only to you. By default, only while you are in a match",
)
@app_commands.choices(format=FORMAT_CHOICES)
@app_commands.autocomplete(query=_queries)
async def rule(
    interaction: Interaction,
    query: app_commands.Range[str, 1, MAX_QUERY],
    format: str | None = None,
    private: bool | None = None,
) -> None:
    """Ask the judge a rules question."""
    await answer(interaction, query, format, private=private)


@app_commands.command()
@app_commands.describe(chapter="Go straight to a chapter")
@app_commands.choices(chapter=[Choice(name=name, value=name) for name in (*CHAPTERS, HOUSE)])
async def rules(interaction: Interaction, chapter: str = "") -> None:
    """Browse the rules by chapter."""
    await send(interaction, await chapter_screen(channel_judge(interaction), chapter), private=True)


@app_commands.command()
@app_commands.describe(version="One update; by default, all", private="Show the list only to you")
@app_commands.autocomplete(version=_versions)
async def changes(interaction: Interaction, version: str = "", private: bool = False) -> None:
    """List what the rules updates added or amended."""
    await send(interaction, await version_screen(channel_judge(interaction), version), private=private)


@app_commands.context_menu(name="Ask the judge")
async def ask_the_judge(interaction: Interaction, message: discord.Message) -> None:
    question = " ".join(_MENTION_OR_EMOJI.sub(" ", message.content).split())
    if not question or len(question) > MAX_QUERY:
        raise UserError(f"I can answer a message of text, up to {MAX_QUERY} characters. Ask with `/rule` instead.")
    await answer(interaction, question, None, private=message.flags.ephemeral or None)


async def setup(bot: Client) -> None:
    commands: list[app_commands.Command[Any, ..., None] | app_commands.ContextMenu] = [rule, rules, changes]
    for command in (*commands, ask_the_judge):
        command.allowed_contexts, command.allowed_installs = _ANYWHERE, _EITHER_INSTALL
        bot.tree.add_command(command)
    bot.add_dynamic_items(*answers.CONTROLS, *listings.CONTROLS, *queue.CONTROLS, *verdicts.CONTROLS, ShareButton)
