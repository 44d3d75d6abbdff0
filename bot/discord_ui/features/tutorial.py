"""`/tutorial`."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any

import discord
from discord import app_commands
from discord.ui import Item

from bot.discord_ui.features.match.requests import player_of
from bot.discord_ui.features.match.wording import said
from bot.discord_ui.features.practice import practice_button
from bot.discord_ui.kit.client import Client, Interaction
from bot.discord_ui.kit.controls import Control, button, rule_button
from bot.discord_ui.kit.deferring import answer
from bot.discord_ui.kit.picture_queue import draw, text_if_refused
from bot.discord_ui.kit.replies import view_of
from bot.discord_ui.kit.text import escape
from bot.engine import Card
from bot.render.duel.pictures import board_picture
from bot.render.duel.text import board_text, log_lines
from bot.render.duel.words import Names
from bot.service.learning import tutorial
from bot.service.learning.lessons import SCRIPTS, Lesson
from bot.service.learning.tutorial import Scene

_TUTOR = "The Tutor"
_HALFWAY = (
    "That is the heart of the game. A second short duel teaches dodges, Guards and how to face a Hidden Attack."
    " Or go straight to a whole duel against the bot."
)
_FAREWELL = (
    "You are ready. Other cards bend these rules, and each says how.\n"
    "`/practice` is a whole duel against the bot.\n`/match challenge` is one against a friend.\n"
    "`/rule` answers any question."
)
_SECOND_DUEL = "tutorial:begin:1"


class TutorialMoveButton(Control, template=r"tutorial:(?P<lesson>[0-9]{1,2}):(?P<choice>[0-9])(?::(?P<duel>[0-9]))?"):
    async def use(self, interaction: Interaction) -> None:
        duel, lesson, choice = (int(self.fields[name] or 0) for name in ("duel", "lesson", "choice"))
        await _show(interaction, lambda: tutorial.attempt(duel, lesson, choice))


class TutorialDuelButton(Control, template=r"tutorial:begin:(?P<duel>[0-9])"):
    async def use(self, interaction: Interaction) -> None:
        await _show(interaction, lambda: tutorial.scene(int(self.fields["duel"]), 0))


@app_commands.command(name="tutorial")
async def tutorial_command(interaction: Interaction) -> None:
    """Learn the game in five minutes, by winning a short duel."""
    await _show(interaction, lambda: tutorial.scene(0, 0))


@text_if_refused
async def _show(interaction: Interaction, make_scene: Callable[[], Scene]) -> None:
    scene = await asyncio.to_thread(make_scene)
    text_only = await tutorial.wants_text(interaction.client.database, interaction.guild_id, interaction.user.id)
    names: Names = {"A": player_of(interaction.user).name, "B": _TUTOR}
    files = [] if text_only else await draw("board", lambda: board_picture(scene.view, names), interaction)
    # Discord shows the embed last, so the lesson sits right above its buttons.
    parts = [] if files else board_text(scene.view, names, escape)[:1]
    if lesson := scene.lesson:
        title = f"{scene.number + 1} of {len(SCRIPTS[scene.duel].lessons)}: {lesson.title}"
        parts += [lesson.text, _grids(scene.cards)]
        if scene.refusal:
            parts.append(f"**Not that one.** {said(scene.refusal.reason, names)}")
        controls = _lesson_buttons(scene, lesson)
    elif scene.duel == 0:
        title = "There can be only one. You win!"
        parts.append(_HALFWAY)
        controls = [button("Next: dodges and Guards", _SECOND_DUEL, discord.ButtonStyle.primary), practice_button()]
    else:
        title = "Their Ability is gone. You win!"
        parts.append(_FAREWELL)
        controls = [practice_button()]
    embed = discord.Embed(title=title, description="\n\n".join(filter(None, parts)))
    recap = "\n".join(log_lines(scene.recap, names, escape))
    await answer(interaction, recap, embed=embed, view=view_of(*controls), files=files)


def _lesson_buttons(scene: Scene, lesson: Lesson) -> list[Item[Any]]:
    duel = f":{scene.duel}" if scene.duel else ""
    buttons: list[Item[Any]] = [
        button(label, f"tutorial:{scene.number}:{choice}{duel}", discord.ButtonStyle.primary)
        for choice, label in enumerate(lesson.moves)
    ]
    buttons.append(rule_button(scene.refusal.rule) if scene.refusal else rule_button(lesson.rule, "The full rule"))
    if scene.duel == scene.number == 0:
        buttons.append(button("Skip to dodges and Guards", _SECOND_DUEL))
    return buttons


def _grids(cards: Sequence[Card]) -> str:
    """Each card's grid, with its name beside the middle row."""
    drawn = []
    for card in cards:
        face, mark = card.faces[0], "X" if card.attacks else "o"
        rows = [" ".join(mark if face.grid >> (3 * row + n) & 1 else "·" for n in range(3)) for row in range(3)]
        drawn.append(f"{rows[0]}\n{rows[1]}  {card.name}\n{rows[2]}")
    return "```\n" + "\n\n".join(drawn) + "\n```" if drawn else ""


async def setup(bot: Client) -> None:
    bot.tree.add_command(tutorial_command)
    bot.add_dynamic_items(TutorialMoveButton, TutorialDuelButton)
