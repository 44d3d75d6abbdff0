"""`/library review`: judges approve submitted cards, or send them back."""

import re
from typing import Any

from discord import ButtonStyle, TextStyle
from discord.ui import Label, TextInput

from bot.discord_ui.features.library.card_text import PAGE, Rows, described, name_of, person_of, send, trial_text
from bot.discord_ui.features.library.group import library
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import Control, button
from bot.discord_ui.kit.judges import require_judge
from bot.discord_ui.kit.lasting_forms import filled_in, lasting_form
from bot.discord_ui.kit.paging import page_buttons
from bot.discord_ui.kit.replies import open_form
from bot.discord_ui.kit.text import escape
from bot.errors import UserError
from bot.service.library.library import LONGEST_NOTE, LibraryCard
from bot.service.teaching import preview, review
from bot.service.teaching.review import Submission
from bot.text import counted, length, one_line

_CARD = r"(?P<place>[0-9]{1,6}):(?P<number>[0-9]{1,15})"
FORM = re.compile(f"library:reason:{_CARD}")
_LARGEST_BATCH = 25


@library.command(name="review")
async def review_command(interaction: Interaction) -> None:
    """For judges: approve the cards that players have submitted, or send them back."""
    await require_judge(interaction)
    await _show(interaction, 0)


class ReviewButton(
    Control, template=rf"library:review:{_CARD}:(?P<step>show|try|approve|return|batch|(?P<digest>[0-9a-f]{{16}}))"
):
    """`place` is the card's place in the queue, and `number` its version."""

    async def use(self, interaction: Interaction) -> None:
        await require_judge(interaction)
        step, place, cards = self.fields["step"], int(self.fields["place"]), interaction.client.library
        if step == "show":
            await _show(interaction, place)
            return
        if not (draft := await _waiting(interaction, self.fields)):
            return
        if step == "try":
            text = await trial_text(interaction, draft.card)
            await send(interaction, name_of(draft.card), text, [[button("Back", _id(place, 0, "show"))]])
        elif step == "approve":
            await cards.approve(interaction.guild_id, person_of(interaction), draft.number)
            await _show(interaction, place, f"Approved {name_of(draft.card)}.")
        elif step == "return":
            box: TextInput[Any] = TextInput(custom_id="reason", style=TextStyle.paragraph, max_length=LONGEST_NOTE)
            field: Label[Any] = Label(text="Reason", description="Its author reads this.", component=box)
            await open_form(interaction, lasting_form("Send it back", f"library:reason:{place}:{draft.number}", field))
        else:
            await _batch(interaction, place, draft, self.fields["digest"])


async def submit_reason(interaction: Interaction, fields: re.Match[str]) -> None:
    await require_judge(interaction)
    if not (reason := one_line("".join(filled_in(interaction).get("reason", ())))):
        raise UserError("Give a reason, so that its author knows what to change.")
    if draft := await _waiting(interaction, fields):
        await interaction.client.library.send_back(interaction.guild_id, person_of(interaction), draft.number, reason)
        await _show(interaction, int(fields["place"]), f"Sent {name_of(draft.card)} back.")


async def _waiting(interaction: Interaction, fields: re.Match[str]) -> LibraryCard | None:
    """The version that the judge read, if it still waits. If not, the queue is shown again."""
    cards, number = interaction.client.library, int(fields["number"])
    try:
        draft = await cards.get(interaction.guild_id, interaction.user.id, number, judge=True)
    except UserError:
        draft = None
    if draft and draft.status == "submitted":
        return draft
    await _show(interaction, int(fields["place"]), "That card was changed or decided meanwhile, so nothing was done.")
    return None


async def _show(interaction: Interaction, place: int, said: str = "") -> None:
    cards, server = interaction.client.library, interaction.guild_id
    page = await cards.submitted(server, place, 1)
    if place and not page.cards:
        place, page = 0, await cards.submitted(server, 0, 1)
    if not page.cards:
        await send(interaction, "Cards to review", "No card is waiting.", [], said=said)
        return
    (draft,) = page.cards
    actions = {"Approve": "approve", "Send back": "return", "Try it": "try"}
    rows: Rows = [
        [
            button(
                label, _id(place, draft.number, step), ButtonStyle.success if step == "approve" else ButtonStyle.grey
            )
            for label, step in actions.items()
        ],
        page_buttons(place, page.total, lambda to: _id(to, 0, "show")),
    ]
    if (count := len(await review.by_author(cards, server, draft.author_id))) > 1:
        rows[1].append(button(f"All {count} by this author", _id(place, draft.number, "batch")))
    body = _text(await review.submission(cards, server, draft), brief=False)
    footer = f"{place + 1} of {page.total} · submitted by {draft.author}"
    await send(interaction, name_of(draft.card), body, rows, footer=footer, said=said)


async def _batch(interaction: Interaction, place: int, first: LibraryCard, digest: str | None) -> None:
    """Shows as many of the author's cards as fit in one message, whole, or approves those that were shown."""
    cards, server = interaction.client.library, interaction.guild_id
    waiting, body = await review.by_author(cards, server, first.author_id), ""
    batch: list[Submission] = []
    for draft in waiting[:_LARGEST_BATCH]:
        one = await review.submission(cards, server, draft)
        longer = f"{body}\n\n**{escape(name_of(draft.card))}**\n{_text(one, brief=True)}".strip()
        if length(longer) <= PAGE:
            batch, body = [*batch, one], longer
    if not batch:
        await _show(interaction, place, "These cards are too long to show together. Review them one by one.")
    elif digest == review.digest(batch):
        for one in batch:
            await cards.approve(server, person_of(interaction), one.draft.number)
        await _show(interaction, 0, f"Approved {counted(len(batch), 'card')} by {first.author}.")
    else:
        said = "Those cards changed meanwhile, so nothing was done. This is how they stand." if digest else ""
        approve = button(
            f"Approve these {len(batch)}", _id(place, first.number, review.digest(batch)), ButtonStyle.green
        )
        title = f"{len(batch)} of {counted(len(waiting), 'card')} by {first.author}"
        await send(interaction, title, body, [[approve, button("Back", _id(place, 0, "show"))]], said=said)


def _text(one: Submission, *, brief: bool) -> str:
    text = described(one.draft.card, brief=brief)
    if one.replaces is None:
        return text
    whose = "the approved card" if one.replaces.origin == "library" else "the card that I ship"
    changes = [f"• {escape(one_line(change))}" for change in preview.changes(one.replaces, one.draft.card)]
    return "\n".join([text, *([] if brief else [""]), f"**Changed from {whose}**", *(changes or ["Nothing."])])


def _id(place: int, number: int, step: str) -> str:
    return f"library:review:{max(place, 0)}:{number}:{step}"
