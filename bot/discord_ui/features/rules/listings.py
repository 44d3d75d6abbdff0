"""Lists to browse: the chapters, one chapter, what an update changed, and the house rulings."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.discord_ui.features.rules import screens
from bot.discord_ui.features.rules.answers import ResultPage, result_screen
from bot.discord_ui.features.rules.screens import Screen, channel_judge, embed_of, markdown_pages
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import Control, menu, on_private_message, option, picked_one
from bot.discord_ui.kit.paging import page_buttons, page_note
from bot.discord_ui.kit.text import clip
from bot.errors import UserError
from bot.judge.answer import ChangeList
from bot.judge.sentences import split
from bot.render.pages import pack
from bot.render.ruling import TextPart, change_row, changes_title
from bot.service.channel_judge import ChannelJudge
from bot.text import fold

HOUSE = "House rulings"
_ROWS = 10


class _ListingRow(NamedTuple):
    id: str
    title: str
    part: TextPart


async def chapter_screen(judge: ChannelJudge, chapter: str = "", page: int = 0) -> Screen:
    """A page of one chapter's entries or, with no chapter, the list of chapters."""
    chapters = {
        name: [_ListingRow(entry.id, entry.title, TextPart(entry.title, entry.ruling)) for entry in entries]
        for name, entries in judge.rulebook.chapters().items()
    }
    if house := sorted(await judge.house(), key=lambda ruling: fold(ruling.title)):
        chapters[HOUSE] = [
            _ListingRow(one.id, one.title, TextPart(one.title, _opening(one.text, one.source))) for one in house
        ]
    chapter_menu = menu("rules:chapters", "Go to a chapter", [option(name, name) for name in chapters])
    if not chapter:
        parts = [TextPart(name, clip(" · ".join(row.title for row in rows), 220)) for name, rows in chapters.items()]
        return Screen(embed_of("The rules, by chapter", markdown_pages(parts)[0]), [chapter_menu])
    if chapter not in chapters:
        raise UserError(f"There is nothing under {chapter} here yet. `/rules` lists the chapters.")
    screen = _listing(chapter, chapters[chapter], "chapter", chapter, page)
    return Screen(screen.embed, [*screen.controls, chapter_menu])


def changes_screen(changes: ChangeList, page: int = 0) -> Screen:
    if not changes.results:
        return Screen(embed_of("I don't know that update", changes_title(changes)))
    rows = [_ListingRow(result.id, result.title, change_row(result)) for result in changes.results]
    return _listing(changes_title(changes), rows, "changes", changes.version, page)


async def version_screen(judge: ChannelJudge, version: str = "", page: int = 0) -> Screen:
    """What the update that someone typed or picked changed."""
    changes = await judge.changes(re.sub(r"^v(?:ersion)? ?", "", version.strip().lower()).replace(",", "."))
    if not changes.results:
        raise UserError(changes_title(changes))
    return changes_screen(changes, page)


def _opening(text: str, source: str) -> str:
    first, *more = split(text, 300)
    return f"{first} …\n{source}" if more else f"{first}\n{source}"


def _listing(title: str, rows: Sequence[_ListingRow], kind: str, key: str, page: int) -> Screen:
    pages = pack(rows, screens.SHORT_PAGE - 50, lambda row: row.part.size, allowed=lambda page: len(page) <= _ROWS)
    page = min(page, len(pages) - 1)
    titles = {row.id: row.title for row in pages[page]}
    entries = menu("rules:entries", "Read one in full", [option(title, one) for one, title in titles.items()])
    controls = [entries, *page_buttons(page, len(pages), lambda to: f"rules:{kind}:{to}:{key}")]
    body = markdown_pages(row.part for row in pages[page])[0]
    colour = "house" if key == HOUSE else "entry"
    return Screen(embed_of(title, body, kind=colour, note=page_note(page, len(pages))), controls)


class ListingPageButton(Control, template=r"rules:(?P<kind>chapter|changes):(?P<page>[0-9]{1,3}):(?P<key>.*)"):
    async def use(self, interaction: Interaction) -> None:
        await screens.prepare(interaction, in_place=on_private_message(interaction))
        judge, key, page = channel_judge(interaction), self.fields["key"], int(self.fields["page"])
        if self.fields["kind"] == "chapter":
            await screens.show(interaction, await chapter_screen(judge, key, page))
        else:
            await screens.show(interaction, await version_screen(judge, key, page))


class ChapterMenu(Control, template="rules:chapters"):
    async def use(self, interaction: Interaction) -> None:
        await screens.prepare(interaction, in_place=on_private_message(interaction))
        await screens.show(interaction, await chapter_screen(channel_judge(interaction), picked_one(interaction)))


class EntryMenu(Control, template="rules:entries"):
    async def use(self, interaction: Interaction) -> None:
        await screens.prepare(interaction, in_place=False)
        await screens.show(
            interaction, await result_screen(channel_judge(interaction), ResultPage(picked_one(interaction)))
        )


CONTROLS = (ListingPageButton, ChapterMenu, EntryMenu)
