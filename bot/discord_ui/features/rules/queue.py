"""The judges' queue, one question at a time."""

from typing import Any

from discord.ui import Item

from bot.discord_ui.features.rules import screens
from bot.discord_ui.features.rules.screens import Screen, channel_judge, embed_of, markdown_pages, server_of, title_of
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import Control, button, menu, option, picked_one
from bot.discord_ui.kit.judges import require_judge
from bot.discord_ui.kit.text import CHOICES, escape
from bot.judge.answer import Passage
from bot.render.ruling import TextPart
from bot.service.question_queue import dismiss_question, link_question, waiting_questions

_ID = "(?P<id>[0-9]{1,18})"
_HOW = (
    "Pick what answers it, and this server gets that answer from now on. "
    "If it is not in the menu, use `/ruling link`; if nothing answers it, `/ruling add` first."
)


async def queue_screen(interaction: Interaction, after: int = 0) -> Screen:
    """The first queued question after the id `after` or, past the last, the first of all."""
    judge = channel_judge(interaction)
    waiting = await waiting_questions(judge.database, server_of(interaction), interaction.user.id)
    if not waiting:
        return Screen(
            embed_of("The queue is empty", "Questions that I miss will wait here for a judge."), shareable=False
        )
    question = next((one for one in waiting if one.id > after), waiting[0])
    found = [*(await judge.ask(question.text, await judge.format())).results, *await judge.suggest(question.text)]
    newest_rulings = reversed(await judge.house())
    guesses = {
        one.id: title_of(one)
        for one in (*found[:15], *newest_rulings)
        if not (isinstance(one, Passage) and one.kind == "document")
    }
    options = [option(title, answer_id) for answer_id, title in guesses.items()][:CHOICES]
    controls: list[Item[Any]] = [menu(f"queue:link:{question.id}", "Link it to…", options)] if options else []
    controls.append(button("Dismiss", f"queue:dismiss:{question.id}"))
    if len(waiting) > 1:
        controls.append(button("Skip", f"queue:skip:{question.id}"))
    parts = [TextPart("", question.text), TextPart("I answered", question.shown or "Nothing that helped.")]
    title = f"Question {waiting.index(question) + 1} of {len(waiting)}"
    body = f"{markdown_pages(parts)[0]}\n\nAsked <t:{question.asked_at:.0f}:R>. {_HOW}"
    return Screen(embed_of(title, body), controls, shareable=False)


async def link(interaction: Interaction, question: str, answer: str) -> str:
    """Links a question to its answer, and returns the confirmation for the judge."""
    bot = interaction.client
    text, found = await link_question(
        bot.database, bot.judge.rulebook, server_of(interaction), question, answer, interaction.user.id
    )
    return f"“{escape(text)}” now gets **{escape(title_of(found))}**. `/ruling unlink` takes that back."


class LinkMenu(Control, template=f"queue:link:{_ID}"):
    async def use(self, interaction: Interaction) -> None:
        await require_judge(interaction)
        await screens.prepare(interaction, in_place=True)
        notice = await link(interaction, f"queued:{self.fields['id']}", picked_one(interaction))
        await screens.show(interaction, await queue_screen(interaction, int(self.fields["id"])), notice)


class QueueButton(Control, template=f"queue:(?P<step>dismiss|skip):{_ID}"):
    async def use(self, interaction: Interaction) -> None:
        await require_judge(interaction)
        await screens.prepare(interaction, in_place=True)
        if self.fields["step"] == "dismiss":
            await dismiss_question(interaction.client.database, server_of(interaction), int(self.fields["id"]))
        await screens.show(interaction, await queue_screen(interaction, int(self.fields["id"])))


CONTROLS = (LinkMenu, QueueButton)
