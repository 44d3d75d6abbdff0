"""`/library add`, `edit`, `show`, `history`, `remove` and `list`. Every answer is private."""

import re

from discord import ButtonStyle, app_commands
from discord.app_commands import Choice, Range

from bot.catalog.card_filter import CardFilter
from bot.discord_ui.features.library.card_text import (
    Rows,
    described,
    name_of,
    send,
    status_of,
    teacher_of,
    trial_text,
)
from bot.discord_ui.features.library.deck_round import submit_button_row
from bot.discord_ui.features.library.editor import Editor
from bot.discord_ui.features.library.group import library
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import Control, button, menu, option, picked_one
from bot.discord_ui.kit.judges import is_judge
from bot.discord_ui.kit.paging import page_buttons, page_note
from bot.discord_ui.kit.suggesting import choices, name_choices, suggester
from bot.discord_ui.kit.text import CHOICE, CHOICES, clip, escape
from bot.engine.model.cards import LONGEST_NAME
from bot.errors import UserError
from bot.render.card import type_name
from bot.service.library.library import LibraryCard
from bot.service.teaching import review
from bot.service.teaching.drafts import Draft
from bot.text import one_line

Name = Range[str, 1, CHOICE]

_LISTED = 10
_CARD = "A card of this server's library, or one of your drafts"


@suggester
async def _cards(interaction: Interaction, typed: str) -> list[Choice[str]]:
    found = await interaction.client.library.suggest(interaction.guild_id, interaction.user.id, typed)
    return choices((clip(name_of(one.card), 80) + _mark(one), f"#{one.number}") for one in found)


@suggester
async def _incomplete(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """What was typed comes first, as most titles that are taught are new."""
    shipped = await teacher_of(interaction).incomplete(typed, CHOICES)
    return name_choices(dict.fromkeys([one_line(typed)[:LONGEST_NAME], *shipped]))


@library.command()
@app_commands.describe(
    title="A new card's title, or a card of mine that lacks its grid or gems",
    subtitle="Its Persona or weapon, if another card has the same title. You can also give it later",
)
@app_commands.autocomplete(title=_incomplete)
async def add(interaction: Interaction, title: Name, subtitle: Range[str, 1, LONGEST_NAME] = "") -> None:
    """Teach me a card, so that I can referee it for everyone here."""
    draft = await teacher_of(interaction).start(f"{title} ({subtitle})" if subtitle else title)
    said = "I have this card already. For another of the same title, give a subtitle." if draft.is_ready else ""
    await Editor(interaction, draft).ask_next("" if draft.completes and draft.card.gems is None else said)


@library.command()
@app_commands.describe(card=_CARD)
@app_commands.autocomplete(card=_cards)
async def edit(interaction: Interaction, card: Name) -> None:
    """Go on with your draft, or propose a change to an approved card."""
    await _edit(interaction, await _find(interaction, card))


@library.command()
@app_commands.describe(card=_CARD)
@app_commands.autocomplete(card=_cards)
async def show(interaction: Interaction, card: Name) -> None:
    """A taught card, and what I do with it in a match."""
    await _show(interaction, await _find(interaction, card))


@library.command()
@app_commands.describe(card=_CARD)
@app_commands.autocomplete(card=_cards)
async def history(interaction: Interaction, card: Name) -> None:
    """A card's approved versions: who made each, and what it changed."""
    await _history(interaction, await _find(interaction, card))


@library.command()
@app_commands.describe(card="One of your drafts or, for a judge, an approved card")
@app_commands.autocomplete(card=_cards)
async def remove(interaction: Interaction, card: Name) -> None:
    """Remove your draft. A judge can remove an approved card."""
    found = await _find(interaction, card)
    if found.approved and not await is_judge(interaction):
        raise UserError("Only a judge can remove an approved card. `/library edit` proposes a change to it.")
    what = "it, with its history, for everyone here" if found.approved else "your draft"
    body = f"{described(found.card)}\n\n**Remove {what}?** Matches under way keep their copy."
    buttons = [button("Remove it", _id(found, "remove"), ButtonStyle.danger), button("Keep it", _id(found, "show"))]
    await send(interaction, name_of(found.card), body, [list(buttons)])


@library.command(name="list")
async def list_(interaction: Interaction) -> None:
    """Your drafts with the judges' answers, and this server's approved cards."""
    drafts = await interaction.client.library.drafts(interaction.guild_id, interaction.user.id)
    await _list(interaction, "drafts" if drafts else "approved", 0)


class LibraryCardControl(
    Control, template=r"library:card:(?P<number>[0-9]{1,15}):(?P<step>show|edit|try|history|restore|remove)"
):
    """A menu's value takes the place of the number."""

    async def use(self, interaction: Interaction) -> None:
        cards, server, user = interaction.client.library, interaction.guild_id, interaction.user.id
        chosen = picked_one(interaction)
        found = await cards.get(
            server, user, int(chosen if re.fullmatch("[0-9]{1,15}", chosen) else self.fields["number"])
        )
        match self.fields["step"]:
            case "show":
                await _show(interaction, found)
            case "edit":
                await _edit(interaction, found)
            case "try":
                text = await trial_text(interaction, found.card)
                await send(interaction, name_of(found.card), text, [[button("Back", _id(found, "show"))]])
            case "history":
                await _history(interaction, found)
            case "restore":
                teacher = teacher_of(interaction)
                draft = await teacher.change(await teacher.reopen(found.number), found.card)
                await Editor(interaction, draft).show_card()
            case _:
                await cards.remove(server, user, found.number, judge=await is_judge(interaction))
                await send(interaction, name_of(found.card), "Removed.", [])


class LibraryListButton(Control, template=r"library:(?:list|tab):(?P<tab>drafts|approved):(?P<page>[0-9]{1,4})"):
    async def use(self, interaction: Interaction) -> None:
        await _list(interaction, self.fields["tab"], int(self.fields["page"]))


async def _find(interaction: Interaction, typed: str) -> LibraryCard:
    """The card that a picked suggestion or a name means. The user's draft comes before the approved version."""
    cards, server, user = interaction.client.library, interaction.guild_id, interaction.user.id
    if number := re.fullmatch("#([0-9]{1,15})", typed):
        draft: Draft = await teacher_of(interaction).reopen(int(number[1]))
        found = [draft.saved] if draft.saved else []
    else:
        found = await cards.named(server, user, typed.partition(" · ")[0])
    if not found:
        raise UserError("This server's library has no such card. Pick one from the list, or use `/library add`.")
    if len({one.card.id for one in found}) > 1:
        raise UserError("Several cards have that name. Pick one from the list.")
    return found[0]


async def _edit(interaction: Interaction, found: LibraryCard) -> None:
    editor = Editor(interaction, await teacher_of(interaction).reopen(found.number))
    await (editor.show_card() if editor.draft.is_ready else editor.ask_next())


async def _show(interaction: Interaction, found: LibraryCard) -> None:
    status = status_of(found) if found.current else "This is an earlier version."
    steps = {"Try it": "try", "Propose an edit" if found.approved else "Edit": "edit", "History": "history"}
    if found.approved and not found.current:
        steps["Make it my draft"] = "restore"
    rows: Rows = [[button(label, _id(found, step)) for label, step in steps.items()]]
    await send(interaction, name_of(found.card), f"{described(found.card)}\n-# {escape(status)}", rows)


async def _history(interaction: Interaction, found: LibraryCard) -> None:
    cards = interaction.client.library
    versions = await review.versions(cards, interaction.guild_id, interaction.user.id, found.card.id)
    parts, picks = [], []
    for age, (one, changes) in enumerate(versions):
        name = f"Version {len(versions) - age}" if one.approved else "Your draft"
        lines = [f"• {escape(clip(one_line(change), 300))}" for change in changes]
        parts.append("\n".join([f"**{name}** <t:{one.saved_at:.0f}:d> {escape(status_of(one))}", *lines]))
        picks.append(option(name, str(one.number)))
    rows: Rows = [[menu(_id(found, "show"), "Read a version…", picks[:CHOICES])]] if picks else []
    await send(interaction, name_of(found.card), "\n\n".join(parts) or "It has no version left.", rows)


async def _list(interaction: Interaction, tab: str, page: int) -> None:
    cards, server = interaction.client.library, interaction.guild_id
    drafts = await cards.drafts(server, interaction.user.id)
    drafts.sort(key=lambda one: one.status != "sent back")
    approved = (await cards.search(server, 0, CardFilter(), 0, 0)).total
    pages = max(1, -(-(len(drafts) if tab == "drafts" else approved) // _LISTED))
    page = min(page, pages - 1)
    shown = drafts[page * _LISTED :][:_LISTED]
    if tab == "approved":
        shown = (await cards.search(server, 0, CardFilter(), page * _LISTED, _LISTED)).cards
    lines = [
        f"**{escape(clip(name_of(one.card), 80))}** · {type_name(one.card)} · "
        + (one.card.label if one.approved else escape(clip(status_of(one), 100)))
        for one in shown
    ]
    tabs = {"drafts": f"Your drafts ({len(drafts)})", "approved": f"Approved ({approved:,})"}
    picks = [option(name_of(one.card), str(one.number)) for one in shown]
    rows: Rows = [[menu("library:card:0:show", "Open a card…", picks)]] if picks else []
    rows.append([button(label, f"library:tab:{name}:0") for name, label in tabs.items() if name != tab])
    rows[-1] += page_buttons(page, pages, lambda to: f"library:list:{tab}:{max(to, 0)}")
    rows += submit_button_row(len(await teacher_of(interaction).unsubmitted())) if tab == "drafts" else []
    body = "\n".join(lines) or "None yet. `/library add` teaches me a card."
    await send(interaction, tabs[tab], body, rows, footer=page_note(page, pages))


def _mark(saved: LibraryCard) -> str:
    return "" if saved.approved else f" · {saved.status}"


def _id(saved: LibraryCard, step: str) -> str:
    return f"library:card:{saved.number}:{step}"
