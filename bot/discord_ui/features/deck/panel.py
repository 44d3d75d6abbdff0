"""A deck's private panel: its cards, its check in each format, and the question of what a name meant."""

import asyncio
import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

import discord
from discord.ui import Button, Item, View

from bot.catalog.catalog import Catalog
from bot.catalog.decks import editing
from bot.catalog.decks.contents import Contents, Question, look_up, usual_format
from bot.catalog.decks.deck_list import DeckList
from bot.catalog.decks.rules.check import ask, ask_persona, check_deck, starter_notes
from bot.catalog.decks.rules.report import Report, listed
from bot.discord_ui.features.deck.untaught import teach_row
from bot.discord_ui.features.match.offers import decks_of
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import Control, menu, on_private_message, option, picked, rule_button
from bot.discord_ui.kit.paging import page_buttons, page_note
from bot.discord_ui.kit.replies import reply, update, view_of_rows
from bot.discord_ui.kit.text import CHOICES, clip, escape
from bot.errors import UserError
from bot.judge.entries import load_rulebook
from bot.render.deck import bars, card_groups, fault_lines, headline, readiness
from bot.render.pages import paginate
from bot.service.decks import NamedDeck
from bot.vocabulary import FORMATS

CARDS = "cards"
_PAGE = 1800  # About two screens of a phone.
_KEY = r"(?P<key>[0-9]{1,18}|[a-z0-9]+\.[a-z]+)"


class DeckPanel(NamedTuple):
    embed: discord.Embed
    view: View


async def show(interaction: Interaction, deck: NamedDeck, tab: str = CARDS, said: str = "") -> None:
    panel = await _panel(interaction, deck, tab, 0)
    await reply(interaction, escape(said), private=True, embed=panel.embed, view=panel.view)


class DeckPageButton(
    Control, template=rf"deck:(?:tab|back|next):{_KEY}:(?P<tab>cards|{'|'.join(FORMATS)}):(?P<page>[0-9]{{1,4}})"
):
    async def use(self, interaction: Interaction) -> None:
        deck = await decks_of(interaction).keyed(self.fields["key"])
        await replace_with(interaction, deck, self.fields["tab"], int(self.fields["page"]))


class WhichCardMenu(Control, template=r"deck:meant:(?P<key>[0-9]{1,18}):(?P<name>[0-9a-f]{8})"):
    """Names and card ids can outgrow a component's id, so it carries their digests."""

    @staticmethod
    def build(key: str, question: Question, contents: Contents) -> Item[Any]:
        name, cards = question.entry.name, question.choices[:CHOICES]
        options = [option(contents.titles.name_for(card), _digest(card.id), card.summary) for card in cards]
        return menu(f"deck:meant:{key}:{_digest(name)}", f"Which card is “{clip(name, 80)}”?", options)

    async def use(self, interaction: Interaction) -> None:
        def settle(deck: DeckList, catalog: Catalog) -> tuple[DeckList, str]:
            for question in _questions(deck, catalog):
                for card in question.choices:
                    if _digest(question.entry.name) == self.fields["name"] and [_digest(card.id)] == picked(
                        interaction
                    ):
                        return editing.answer(deck, question, card, catalog)
            raise UserError("The deck has changed since that was asked, so nothing was done. See `/deck show`.")

        deck, done = await decks_of(interaction).edit(self.fields["key"], settle)
        await replace_with(interaction, deck, CARDS, 0, done)


async def replace_with(interaction: Interaction, deck: NamedDeck, tab: str, page: int, said: str = "") -> None:
    panel = await _panel(interaction, deck, tab, page)
    if on_private_message(interaction):
        await update(interaction, escape(said), embed=panel.embed, view=panel.view)
    else:  # An id sent from a public message must not write a deck into it.
        await reply(interaction, escape(said), private=True, embed=panel.embed, view=panel.view)


async def _panel(interaction: Interaction, deck: NamedDeck, tab: str, page: int) -> DeckPanel:
    catalog = await decks_of(interaction).catalog(deck.deck)
    contents = await asyncio.to_thread(_contents, deck, catalog, tab)
    report = None if tab == CARDS else await asyncio.to_thread(check_deck, deck.deck, tab, catalog)
    pages = paginate(_check(report) if report else await asyncio.to_thread(_cards, contents), _PAGE)
    page = min(page, len(pages) - 1)
    embed = discord.Embed(title=clip(escape(deck.name), 256), description=pages[page])
    tabs: list[Item[Any]] = []
    for to, label in ({CARDS: "Cards"} | {format: rules.title for format, rules in FORMATS.items()}).items():
        tabs.append(Button(label=label, custom_id=f"deck:tab:{deck.key}:{to}:0", disabled=to == tab))
    rows: list[Sequence[Item[Any]]] = [tabs]

    def page_id(to: int) -> str:
        return f"deck:{'back' if to < page else 'next'}:{deck.key}:{tab}:{max(to, 0)}"

    if len(pages) > 1:
        embed.set_footer(text=page_note(page, len(pages)))
        rows.append(page_buttons(page, len(pages), page_id, both=True))
    questions = await asyncio.to_thread(_questions, deck.deck, catalog, contents)
    question = next((question for question in questions if question.choices), None)
    if question and not deck.is_starter:
        rows.append([WhichCardMenu.build(deck.key, question, contents)])
    rows.append([] if deck.is_starter else teach_row(deck.key, contents))
    cited = {fault.rule: load_rulebook().get(fault.rule) for fault in (report.faults if report else ())}
    rows.append([rule_button(rule, entry.title if entry else rule) for rule, entry in cited.items()][:5])
    return DeckPanel(embed, view_of_rows(rows))


def _questions(deck: DeckList, catalog: Catalog, contents: Contents | None = None) -> list[Question]:
    """Those that a duel waits for come first. A name that is clear in one format may be unclear in another."""
    formats = [contents.format, "type2"] if contents else list(FORMATS)
    every = [one for format in dict.fromkeys(formats) for one in look_up(deck, catalog, format).questions]
    if contents and contents.format != "type2":  # Type Two's own unknown titles are for its tab.
        every = [one for one in every if one.known or one in contents.questions]
    return sorted(every, key=lambda question: not (question.known or question.misspelt))


def _contents(deck: NamedDeck, catalog: Catalog, tab: str) -> Contents:
    return look_up(deck.deck, catalog, tab if tab != CARDS else deck.format or usual_format(deck.deck, catalog))


def _cards(contents: Contents) -> str:
    deck = contents.deck
    persona = " ".join([deck.persona, *map(str, deck.attributes or ())])
    lines = [f"**{escape(headline(persona, contents.size))}**"]
    lines += [readiness(check_deck(deck, format, contents.titles.catalog)) for format in FORMATS]
    lines += [f"\n{note}" for note in starter_notes(contents)]
    questions = [ask_persona(contents)] if deck.persona and not contents.persona else []
    questions += [ask(one, contents) for one in contents.questions if one.known or one.misspelt][:3]
    if unknown := [question.title for question in contents.unknown if not question.misspelt]:
        questions.append(f"The bot does not know {listed(unknown)}. Teach each now, or when you draw it.")
    if questions:
        lines += ["", *(f"? {escape(question)}" for question in questions)]
    for heading, cards in card_groups(contents):
        lines += ["", f"**{heading}**", *map(escape, cards)]
    return "\n".join(lines)


def _check(report: Report) -> str:
    lines = [f"**{readiness(report)}**", escape(headline(report.persona, report.cards))]
    if report.points:
        lines += ["```", *bars(report), "```"]
    # One line a fault, so that a page never parts it from its entry.
    lines += [f"\n{escape(text)} `{rule}`" for text, rule in fault_lines(report)]
    lines += [f"\nNote: {escape(note)}" for note in report.notes]
    return "\n".join(lines)


def _digest(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"
