"""Writing a deck list as .txt, .dek, CSV or XLSX."""

from xml.sax.saxutils import escape, quoteattr

from bot.catalog.catalog import Catalog
from bot.catalog.decks.contents import look_up
from bot.catalog.decks.deck_list import DeckEntry, DeckList
from bot.catalog.decks.titles import CardTitles, persona_name
from bot.catalog.sheet_writing import write_sheet
from bot.catalog.sheets import inert

FILE_TYPES = ("txt", "dek", "csv", "xlsx")


def write_deck(deck: DeckList, name: str, file_type: str, catalog: Catalog) -> bytes:
    if file_type == "dek":
        return _dek(deck, name, look_up(deck, catalog).titles).encode()
    if file_type == "txt":
        return _txt(deck, look_up(deck, catalog).persona is not None).encode()
    return write_sheet(_rows(deck, name), file_type, "Deck", {"B": 40})


def _zones(deck: DeckList) -> dict[str, list[DeckEntry]]:
    persona = [DeckEntry(1, deck.persona, True)] if deck.persona else []
    return {
        "Deck": [entry for entry in deck.entries if not entry.pre_game],
        "Pre-Game": persona + [entry for entry in deck.entries if entry.pre_game],
    }


def _attributes(deck: DeckList) -> str:
    return " ".join(map(str, deck.attributes or ()))


def _txt(deck: DeckList, known_persona: bool) -> str:
    """Lackey's layout, which opens in a spreadsheet too: the first zone has no heading."""
    lines = []
    for zone, entries in _zones(deck).items():
        if zone != "Deck" and entries:
            if deck.persona and not known_persona:  # Nothing else would tell it from another Pre-Game card.
                lines.append(f"Persona: {entries.pop(0).name}")
            lines.append(f"{zone}:")
        lines += [f"{entry.count}\t{inert(entry.name)}" for entry in entries]
    if deck.attributes:
        lines.append(f"Attributes: {_attributes(deck)}")
    return "".join(f"{line}\n" for line in lines)


def _dek(deck: DeckList, name: str, titles: CardTitles) -> str:
    meta = {"game": "highlander", "title": name, "attributes": _attributes(deck)}
    zones = _zones(deck)
    if deck.persona and not persona_name(deck.persona, titles.catalog):
        meta["persona"] = zones["Pre-Game"].pop(0).name
    lines = ['<deck version="0.8">', "\t<meta>"]
    lines += [f"\t\t<{tag}>{escape(text)}</{tag}>" for tag, text in meta.items() if text]
    lines.append("\t</meta>")
    for zone, entries in zones.items():
        lines.append(f'\t<superzone name="{zone}">')
        for entry in entries:
            cards = titles.meanings(entry.name)
            number, card_set = "", ""
            if cards and titles.always_means(entry.name, cards[0]):
                number, card_set = cards[0].number, cards[0].set
            named = f"<name id={quoteattr(number)}>{escape(entry.name)}</name>"
            lines += [f"\t\t<card>{named}<set>{escape(card_set)}</set></card>"] * entry.count
        lines.append("\t</superzone>")
    return "\n".join([*lines, "</deck>\n"])


def _rows(deck: DeckList, name: str) -> list[list[str | int]]:
    fields = {"Deck name": name, "Persona": deck.persona, "Attributes": _attributes(deck)}
    head: list[list[str | int]] = [[key, value] for key, value in fields.items() if value]
    return [
        *head,
        ["Count", "Title", "Zone"],
        *([entry.count, entry.name, "Pre-Game" if entry.pre_game else "Deck"] for entry in deck.entries),
    ]
