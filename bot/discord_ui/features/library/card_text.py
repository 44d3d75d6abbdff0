"""A library card as a private message shows it."""

import io
from collections.abc import Sequence
from typing import Any

import discord
from discord.ui import Item

from bot.catalog.cards import CardRecord
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.deferring import answer
from bot.discord_ui.kit.replies import view_of_rows
from bot.discord_ui.kit.text import clip, escape
from bot.render.card import GRID_COLOURS, draw_grid
from bot.render.pages import paginate
from bot.service.library.cards import NO_SET
from bot.service.library.library import LibraryCard, Person
from bot.service.rate_limits import Rate
from bot.service.teaching import preview
from bot.service.teaching.drafts import Teacher
from bot.service.teaching.lines import Line, lines_of
from bot.service.teaching.trial import try_card
from bot.service.threads import in_thread

Rows = list[list[Item[Any]]]

PAGE = 3900
_TRIALS = Rate("card trials", 10, 30)


def person_of(interaction: Interaction) -> Person:
    return Person(interaction.user.id, interaction.user.display_name)


def teacher_of(interaction: Interaction) -> Teacher:
    return Teacher(interaction.client.library, interaction.guild_id, person_of(interaction))


def name_of(card: CardRecord) -> str:
    tags = [*(() if card.kind == "persona" else card.owners), *([card.set] if card.set not in ("", NO_SET) else [])]
    return f"{card.name} ({', '.join(tags)})" if tags else card.name


def status_of(saved: LibraryCard) -> str:
    """As plain text."""
    return {
        "draft": "Your draft. No judge has seen it.",
        "submitted": f"Waiting for a judge. By {saved.author}.",
        "sent back": f"Sent back by a judge: {saved.note}",
        "approved": f"Approved by {saved.judge or 'a former judge'}. By {saved.author or 'a former member'}.",
    }[saved.status]


def bullets(card: CardRecord, lines: Sequence[Line]) -> list[str]:
    warnings = (preview.warning(card, line) for line in lines)
    return [
        f"• {escape(preview.sentence(card, line))}{warning and f' ⚠️ **{warning}**'}"
        for line, warning in zip(lines, warnings, strict=True)
    ]


def printed(card: CardRecord, *, grids: bool = True) -> list[str]:
    """The card as it is printed."""
    facts = preview.facts(card) | preview.other_facts(card)
    texts = [f"{name}: {text}" for name in ("Summary", "Reading", "Erratum") if (text := facts.pop(name, ""))]
    lines = [escape(" · ".join(text if name == "Kind" else f"{name}: {text}" for name, text in facts.items() if text))]
    for kind, squares in ((card.kind, card.grid), (card.hybrid, card.hybrid_grid)):
        if grids and kind and squares:
            lines.append(draw_grid(squares, GRID_COLOURS.get(kind, "🟪")).rpartition("\n")[0])
    quoted = [f"> {escape(line)}" for line in card.printed_text.splitlines() if line.strip()]
    return [*lines, *quoted, *map(escape, texts)]


def described(card: CardRecord, *, brief: bool = False) -> str:
    """The card as it is printed, and what the bot will do with it."""
    heading = [] if brief else ["", "**What the bot will do**"]
    does = [*bullets(card, lines_of(card)), escape(preview.automation(card))]
    return "\n".join([*printed(card, grids=not brief), *heading, *does])


async def trial_text(interaction: Interaction, card: CardRecord) -> str:
    interaction.client.limit(interaction, _TRIALS)
    trial = await in_thread(try_card, card)
    told = [f"**{escape(line.text)}**" if line.by_its_text else escape(line.text) for line in trial.lines]
    key = " Bold lines come from the card's effects." if any(line.by_its_text for line in trial.lines) else ""
    opening = trial.lines and f"-# A scratch position. {trial.setting}{key}"
    by_hand = "" if card.label == "automatic" or not trial.lines else "-# Text that is left by hand was not applied."
    story, *more = paginate("\n".join(told), PAGE - 1000)
    parts = (opening, story + ("\n…" if more else ""), trial.result, escape(clip(trial.remark, 300)), by_hand)
    return "\n\n".join(part for part in parts if part)


async def send(
    interaction: Interaction, title: str, body: str, rows: Rows, *, footer: str = "", said: str = ""
) -> None:
    """`body` is Markdown, and the rest plain. A body that is too long for one message comes whole in a file."""
    page, *more = paginate(body, PAGE)
    files = [discord.File(io.BytesIO(body.encode()), "card.md")] if more else []
    ending = "\n**The rest is in the file.**" if more else ""
    embed = discord.Embed(title=clip(escape(title), 256), description=page + ending)
    if footer:
        embed.set_footer(text=footer)
    view = view_of_rows([row for row in rows if row])
    await answer(interaction, escape(clip(said, 900)), embed=embed, view=view, files=files)
