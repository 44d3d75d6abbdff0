"""An answer of the judge, and the buttons under it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from discord import ButtonStyle
from discord.ui import Button

from bot.discord_ui.features.rules import screens
from bot.discord_ui.features.rules.screens import Screen, channel_judge, embed_of, markdown_pages, title_of
from bot.discord_ui.features.rules.tabs import LABELS, tabs_of
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import RULE_ID, Control, button, on_private_message
from bot.discord_ui.kit.paging import page_buttons, page_note
from bot.discord_ui.kit.sharing import in_live_match
from bot.discord_ui.kit.text import clip, escape
from bot.errors import UserError
from bot.judge.answer import EntryResult, Passage, Result
from bot.render.ruling import BEST_GUESS, UNSURE, TextPart, preview
from bot.service.channel_judge import ChannelJudge
from bot.service.question_queue import queue_question
from bot.text import fold
from bot.vocabulary import FORMATS

_FORMAT = f"(?P<format>{'|'.join(FORMATS)}|)"
_RESULT_PAGE = rf"(?P<tab>[a-z]+):(?P<page>[0-9]{{1,3}}):{_FORMAT}:(?P<point>[0-9]{{0,3}}):(?P<id>.+)"
_MAX_RELATED = 10
_PREVIEW = 600
_RUNNER_UP_PREVIEW = 250
QUEUED = "This server's judges will see the question, without your name."


@dataclass(frozen=True)
class ResultPage:
    """One page of one tab of a result. With no format, the channel's applies."""

    id: str
    point: int | None = None
    format: str = ""
    tab: str = "ruling"
    page: int = 0

    @classmethod
    def of(cls, result: Result, format: str) -> Self:
        return cls(result.id, result.point if isinstance(result, EntryResult) else None, format)

    @classmethod
    def parse(cls, match: re.Match[str]) -> Self:
        point = int(match["point"]) if match["point"] else None
        return cls(match["id"], point, match["format"], match["tab"], int(match["page"]))

    def __str__(self) -> str:
        return f"{self.tab}:{self.page}:{self.format}:{'' if self.point is None else self.point}:{self.id}"


def result_button(label: str, target: ResultPage, style: ButtonStyle = ButtonStyle.secondary) -> Button[Any]:
    return button(label, f"rule:turn:{target}", style)


def missed_button(label: str, format: str, shown_id: str = "") -> Button[Any]:
    return button(label, f"rule:missed:{format}:{shown_id}")


async def result_screen(
    judge: ChannelJudge, target: ResultPage, question: str = "", result: Result | None = None
) -> Screen:
    result = result or await judge.open(target.id, target.point, target.format, question)
    rulebook = judge.rulebook
    tabs = tabs_of(result, target.format or await judge.format(), rulebook, await judge.official(result))
    if target.tab not in tabs:
        raise UserError("That part is no longer there. Ask again with `/rule`.")
    pages = markdown_pages(tabs[target.tab], screens.SHORT_PAGE if target.tab == "detail" else screens.FULL_PAGE)
    page = min(target.page, len(pages) - 1)
    controls = page_buttons(page, len(pages), lambda to: f"rule:turn:{replace(target, page=to)}", ButtonStyle.primary)
    if target.tab == "related" and isinstance(result, EntryResult):
        others = dict.fromkeys(rulebook.related(result.entry)[:_MAX_RELATED])
        controls += [
            result_button(other.title, ResultPage(other.id, format=target.format), ButtonStyle.primary)
            for other in others
        ]
    controls += [result_button(LABELS[tab], replace(target, tab=tab, page=0)) for tab in tabs if tab != target.tab]
    if question:
        controls.append(missed_button("Not what I asked", target.format, result.id))
    title = title_of(result) + ("" if target.tab == "ruling" else f": {LABELS[target.tab].lower()}")
    kind = result.kind if isinstance(result, Passage) else "entry"
    return Screen(
        embed_of(title, pages[page], kind=kind, question=question, note=page_note(page, len(pages))), controls
    )


def choices_screen(title: str, results: Sequence[Result], format: str, question: str) -> Screen:
    previews = [TextPart(title_of(result), preview(result, format, _PREVIEW)) for result in results]
    embed = embed_of(title, markdown_pages(previews)[0], question=question)
    return Screen(embed, [_pick_button(result, format, ButtonStyle.primary) for result in results])


def with_runners_up(screen: Screen, others: Sequence[Result], format: str, *, unsure: bool) -> Screen:
    """An answer's screen with the next closest results under it. One that is unsure says so, and shows their text."""
    embed = screen.embed
    if unsure:
        embed.title = clip(f"{BEST_GUESS}{embed.title}", 256)
        embed.description = f"*{UNSURE}*\n\n{embed.description}"
        for other in others:
            text = clip(escape(preview(other, format, _RUNNER_UP_PREVIEW)), 2 * _RUNNER_UP_PREVIEW)
            embed.add_field(name=clip(f"Or: {escape(title_of(other))}", 100), value=text, inline=False)
    style = ButtonStyle.primary if unsure else ButtonStyle.secondary
    picks = [_pick_button(other, format, style, "Or: ") for other in others]
    return Screen(embed, [*picks, *screen.controls] if unsure else [*screen.controls, *picks])


def _pick_button(result: Result, format: str, style: ButtonStyle, prefix: str = "") -> Button[Any]:
    return button(prefix + title_of(result), f"rule:choose:{ResultPage.of(result, format)}", style)


async def queue(interaction: Interaction, question: str, shown: str) -> bool:
    """Queues a question for the server's judges. Returns False where there is no server."""
    bot, server_id = interaction.client, channel_judge(interaction).server_id
    if server_id is not None:
        await queue_question(bot.database, server_id, question, shown, interaction.user.id, bot.clock())
    return server_id is not None


async def _show_page(interaction: Interaction, fields: re.Match[str], *, in_place: bool) -> None:
    await screens.prepare(interaction, in_place=in_place)
    target, question = ResultPage.parse(fields), screens.question_of(interaction)
    await screens.show(interaction, await result_screen(channel_judge(interaction), target, question))


class RuleButton(Control, template=RULE_ID.format(entry="(?P<id>.+)")):
    """Opens an entry privately, and leaves the message that it is on as it was."""

    async def use(self, interaction: Interaction) -> None:
        await screens.prepare(interaction, in_place=False)
        await screens.show(interaction, await result_screen(channel_judge(interaction), ResultPage(self.fields["id"])))


class ResultPageButton(Control, template=f"rule:turn:{_RESULT_PAGE}"):
    async def use(self, interaction: Interaction) -> None:
        await _show_page(interaction, self.fields, in_place=on_private_message(interaction))


class PickResultButton(Control, template=f"rule:choose:{_RESULT_PAGE}"):
    """Shows one of the choices: privately, or in place of them if an asker who is in no live match picks."""

    async def use(self, interaction: Interaction) -> None:
        asked = interaction.message.interaction_metadata if interaction.message else None
        is_asker = asked is not None and asked.user.id == interaction.user.id
        in_place = on_private_message(interaction) or (is_asker and not await in_live_match(interaction))
        await _show_page(interaction, self.fields, in_place=in_place)


class MissedButton(Control, template=f"rule:missed:{_FORMAT}:(?P<id>.*)"):
    """Sends the question to the server's judges, and offers the runners-up meanwhile."""

    async def use(self, interaction: Interaction) -> None:
        question = screens.question_of(interaction)
        if not fold(question):
            raise UserError("I can no longer see the question. Ask it again with `/rule`.")
        await screens.prepare(interaction, in_place=False)
        judge, format, shown_id = channel_judge(interaction), self.fields["format"], self.fields["id"]
        shown, others = "", []
        if shown_id:
            results = (await judge.ask(question, format or None)).results
            others = [result for result in results if result.id != shown_id]
            known = [*results, *judge.rulebook, *await judge.house()]
            shown = next((title_of(one) for one in known if one.id == shown_id), "")
        notice = QUEUED if await queue(interaction, question, shown) else "There are no judges here to pass it to."
        if others:
            await screens.show(interaction, choices_screen("Perhaps one of these?", others, format, question), notice)
        else:
            noted = embed_of("Noted", f"{notice} Try other words, or browse with `/rules`.")
            await screens.show(interaction, Screen(noted, shareable=False))


CONTROLS = (RuleButton, ResultPageButton, PickResultButton, MissedButton)
