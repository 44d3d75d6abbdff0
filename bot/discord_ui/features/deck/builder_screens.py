"""The deck builder's screens. Their controls' ids hold the whole place, and the deck itself is in the store."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

import discord
from discord import ButtonStyle
from discord.ui import Item, View

from bot.catalog.card_filter import CardFilter
from bot.catalog.cards import CardRecord
from bot.catalog.decks.building import copies_of, gems_held
from bot.catalog.decks.rules.points import gem_limits
from bot.catalog.decks.rules.report import Points
from bot.catalog.personas import Persona
from bot.discord_ui.kit.controls import button, menu, option
from bot.discord_ui.kit.paging import page_buttons, page_note
from bot.discord_ui.kit.replies import view_of, view_of_rows
from bot.discord_ui.kit.text import CHOICES, clip, escape
from bot.render.card_list import facts_line, symbols_line
from bot.render.deck import bars, card_groups, fault_lines, headline, readiness
from bot.service.deck_builder import Listing, card_key
from bot.vocabulary import ATTRIBUTES, FORMATS, GEMS

NO_DECK = "0"  # In place of a deck's key, until a Persona is picked.
PERSONAS, WEAPONS, FOUND = "persona", "weapon", "found"
KINDS = {
    "attack": "Attacks",
    "defense": "Defenses",
    "event": "Events",
    "situation": "Situations",
    "plot": "Plots",
    "object": "Objects",
    "location": "Locations",
    "edge": "Edges",
    "illusion": "Illusions",
    "wound": "Wounds",
    WEAPONS: "Weapons of Choice",
    "pre-game": "Pre-Game cards",
    "unknown": "Cards of unknown kind",
}
_BLURBS = {
    "type2": "2nd and 3rd Edition cards, with Weapons of Choice and gems.",
    "classic": "Series Edition cards too.",
    "master": "As Classic, and each card costs Attribute Points.",
}
_FAULTS = 4
_FAULT = 250
_TEXT = 300

T = TypeVar("T")


class Place(NamedTuple):
    key: str
    format: str
    kind: str = PERSONAS
    page: int = 0
    words: str = ""

    def id(self, action: str, argument: str = "") -> str:
        return f"build:{action}:{self.key}:{self.format}:{self.kind}:{self.page}:{argument}:{self.words}"

    def at(self, kind: str) -> "Place":
        return Place(self.key, self.format, kind)

    @property
    def filter(self) -> CardFilter:
        return CardFilter(words=self.words) if self.kind == FOUND else CardFilter(kind=self.kind)


class Screen(NamedTuple):
    embed: discord.Embed
    view: View


def format_screen(key: str, usual: str) -> Screen:
    lines = [f"**{rules.title}**: {_BLURBS[format]}" for format, rules in FORMATS.items()]
    buttons = [
        button(
            rules.title, Place(key, format).id("go"), ButtonStyle.primary if format == usual else ButtonStyle.secondary
        )
        for format, rules in FORMATS.items()
    ]
    return Screen(discord.Embed(title="Pick a format", description="\n".join(lines)), view_of(*buttons))


def persona_screen(place: Place, personas: Sequence[tuple[Persona, CardRecord | None]]) -> Screen:
    by_points = FORMATS[place.format].attributes
    pages = _page_count(personas)
    place = place._replace(page=min(place.page, pages - 1))
    options = [
        option(persona.name, persona.name, _attributes(persona) if by_points else _power(card))
        for persona, card in _page_of(personas, place.page)
    ]
    text = "The deck starts with one of each basic attack and block, and is saved at every tap."
    if place.key != NO_DECK:
        text = "The deck keeps its cards."
    embed = discord.Embed(title=f"{FORMATS[place.format].title}: pick a Persona", description=text)
    embed.set_footer(text=page_note(place.page, pages))
    other = button("Generic Immortal", place.id("generic")) if by_points else button("No Persona", place.id("persona"))
    rows: list[list[Item[Any]]] = [
        [menu(place.id("persona", "menu"), "Pick a Persona", options)],
        [*_turns(place, pages), other],
    ]
    return Screen(embed, view_of_rows(rows))


def weapon_screen(place: Place, listing: Listing) -> Screen:
    """The step after the Persona. The cards screen can change weapons later."""
    pages = _page_count(listing.allowed)
    place = place._replace(page=min(place.page, pages - 1))
    text = "A weapon lets its own cards into the deck. Without one, you hold a plain one-handed weapon."
    embed = discord.Embed(title="Pick a Weapon of Choice", description=text)
    embed.set_footer(text=page_note(place.page, pages))
    options = [_option(card, listing) for card in _page_of(listing.allowed, place.page)]
    skip = button("No weapon card", place.at("attack").id("go"))
    rows: list[list[Item[Any]]] = [
        [menu(place.id("arm"), "Pick a weapon", options)],
        [*_turns(place, pages, "weapons"), skip],
    ]
    return Screen(embed, view_of_rows(rows))


def cards_screen(place: Place, listing: Listing, last: str = "") -> Screen:
    """`last` is the `card_key` of the card that was just added or removed."""
    pages = max(_page_count(listing.allowed), _page_count(listing.held))
    place = place._replace(page=min(place.page, pages - 1))
    embed = discord.Embed(title=clip(escape(listing.deck.name), 256), description="\n".join(_standing(listing)))
    heading = f"Cards with “{place.words}”" if place.kind == FOUND else KINDS[place.kind]
    note = f"{heading}: {len(listing.allowed) or 'none'} that this deck may take."
    embed.set_footer(text=f"{note} {page_note(place.page, pages)}".strip())

    kinds = [option(label, kind) for kind, label in KINDS.items()]
    for one in kinds:
        one.default = one.value == place.kind
    rows: list[list[Item[Any]]] = [[menu(place.id("kind"), "Browse a kind of card", kinds)]]
    for action, hint, cards in (("add", "Add", listing.allowed), ("remove", "Remove", listing.held)):
        if options := [_option(card, listing) for card in _page_of(cards, place.page)]:
            rows.append([menu(place.id(action), f"{hint} one copy of…", options, most=CHOICES)])
    steps: list[Item[Any]] = []
    if card := next((card for card in (*listing.held, *listing.allowed) if card_key(card) == last), None):
        value = _value(card, listing)
        steps = [button("−1", place.id("remove", value)), button("+1", place.id("add", value), ButtonStyle.primary)]
        steps = [step for step, offered in zip(steps, (listing.held, listing.allowed), strict=True) if card in offered]
        text = f"{facts_line(card)}\n{clip(card.summary or card.printed_text, _TEXT)}"
        embed.add_field(name=clip(escape(_label(card, listing)), 256), value=escape(text), inline=False)
    rows.append([*steps, *_turns(place, pages)])
    check = button("Full check", place.id("check"))
    done = button("Done", place.id("done"), ButtonStyle.success)
    rows.append([button("Find", place.id("find")), button("Persona", place.at(PERSONAS).id("go")), check, done])
    return Screen(embed, view_of_rows([row for row in rows if row]))


def _standing(listing: Listing) -> list[str]:
    contents, report = listing.contents, listing.report
    weapons = [copies.card.name for copies in contents.pre_game if copies.card.weapon]
    lines = [f"**{escape(clip(', '.join([headline(report.persona, report.cards), *weapons]), _TEXT))}**"]
    lines.append(" · ".join(heading for heading, _ in card_groups(contents)))
    held, limits = gems_held(contents), gem_limits(contents)
    gems = {gem: Points(held[gem], limits[gem]) for gem in GEMS if limits and (held[gem] or limits[gem])}
    if points := report.points or gems:
        lines += ["```", *bars(report._replace(points=points)), "```"]
    elif held or contents.titles.type_two:
        lines.append(f"Gems known: {symbols_line(tuple(held.elements())) or 'none'}. The deck's limits are unknown.")
    faults = [text for text, _ in fault_lines(report)]
    lines += [f"**{readiness(report)}**", *(escape(clip(text, _FAULT)) for text in faults[:_FAULTS])]
    return lines + ([f"and {len(faults) - _FAULTS} more"] if len(faults) > _FAULTS else [])


def _attributes(persona: Persona) -> str:
    return ", ".join(
        f"{name.title()} {value}" for name, value in zip(ATTRIBUTES, persona.attributes or (), strict=True)
    )


def _power(card: CardRecord | None) -> str:
    return (
        (card.summary or card.printed_text or facts_line(card)) if card else "No Persona card is known for this format"
    )


def _label(card: CardRecord, listing: Listing) -> str:
    count = copies_of(card, listing.contents)
    return f"{count} × {card.full_name}" if count else card.full_name


def _value(card: CardRecord, listing: Listing) -> str:
    return f"{card_key(card)}.{copies_of(card, listing.contents)}"


def _option(card: CardRecord, listing: Listing) -> discord.SelectOption:
    if not FORMATS[listing.report.format].attributes:
        cost = symbols_line(card.gems or ())
    else:
        cost = "cost unknown" if card.icons is None else symbols_line(card.icons)
    grid = "grid unknown" if card.lacks_grid else card.grid
    facts = (grid, cost, f"limit {card.limit}" if card.limit else "", card.summary or card.printed_text)
    return option(_label(card, listing), _value(card, listing), " ".join(" · ".join(filter(None, facts)).split()))


def _page_count(items: Sequence[object]) -> int:
    return max(1, -(-len(items) // CHOICES))


def _page_of(items: Sequence[T], page: int) -> Sequence[T]:
    """The shorter of two lists stays on its last page."""
    start = min(page, _page_count(items) - 1) * CHOICES
    return items[start : start + CHOICES]


def _turns(place: Place, pages: int, action: str = "go") -> list[Item[Any]]:
    return page_buttons(place.page, pages, lambda to: place._replace(page=to).id(action))
