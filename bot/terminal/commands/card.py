"""`highlander card`: look up a card."""

import argparse
import json
import shutil
import sys
import textwrap

from bot.catalog.card_rulings import rulings_of, rulings_titled
from bot.catalog.cards import CardRecord
from bot.catalog.catalog import load_catalog
from bot.catalog.errata import deck_title
from bot.catalog.ruling_search import Ruled, look_up_any, rulings_name
from bot.catalog.rulings import related_rulings
from bot.catalog.search import Found
from bot.render.card import NO_CARD, attribute_parts, card_parts, persona_parts, rulings_for, type_line, type_name
from bot.render.card_rulings import AS_OF, beside_card, merged_parts, same_title, what_we_lack
from bot.render.ruling import TextPart
from bot.settings import load_settings

_JSON_KEYS = (
    *("id", "title", "part", "set", "number", "kind", "owners", "limit", "reserved", "signature", "pre_game", "plot"),
    *("gems", "icons", "damage", "power_damage", "summary", "reading", "label", "by_hand", "printed_text"),
    *("erratum", "page", "weapon", "hands", "for_weapon"),
)
_RULING_KEYS = ("id", "title", "subtitle", "kind", "book", "page", "text")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="+", help="a title or a number, with a Persona or set if you like")
    parser.add_argument("--json", action="store_true", help="print the card as JSON")


def run(args: argparse.Namespace) -> int:
    catalog = load_catalog(load_settings().data)
    query = " ".join(args.name)
    found = look_up_any(catalog, query)
    if args.json:
        print(json.dumps(_answer(found)))
        return 0 if isinstance(found, Found) else 1
    persona = catalog.persona(query)
    if persona and not (isinstance(found, Found) and found.exact):  # Most Personas have attributes here, but no card.
        rulings = dict.fromkeys([*rulings_titled(persona.name), *rulings_titled(query)])
        _print(persona.name, [*persona_parts(persona, None, catalog.own_cards(persona)), *merged_parts(rulings)])
        return 0
    if not found:
        print(NO_CARD, file=sys.stderr)
        return 1
    closest = "" if found.exact else "Closest match: "
    if isinstance(found, Ruled):
        names = [*(card.full_name for card in found.cards), *map(rulings_name, found.others)]
        see = TextPart("See also", "\n".join(names))
        parts = [TextPart("", what_we_lack(found)), *merged_parts(found.rulings), TextPart("", AS_OF), see]
        _print(f"{closest}{found.title}", parts)
        return 0
    card = found.card
    parts = card_parts(card)
    if card.origin == "imported":
        from bot.service.teaching.applied import applied_parts  # It loads the engine, which a look-up can do without.

        parts += applied_parts(card)
    if card.kind == "persona" and (persona := catalog.persona(card.title)):
        parts += attribute_parts(persona)
    parts += beside_card(card)
    if card.origin != "imported" and same_title(card):
        command = f'highlander card "{rulings_name(card.title)}"'
        parts.append(TextPart("Under the same title", f"The rulebooks say more, for other cards: {command}"))
    parts.append(TextPart("Rulings", "\n".join(f"{entry.title} ({entry.id})" for entry in rulings_for(card))))
    others = "\n".join(other.full_name for other in found.others)
    parts.append(TextPart("Other cards of this name" if found.exact else "Or did you mean", others))
    _print(f"{closest}{card.full_name}\n{type_line(card)}", parts)
    return 0


def _print(title: str, parts: list[TextPart]) -> None:
    width = min(shutil.get_terminal_size().columns, 100)
    print(title)
    for heading, text, _ in parts:
        if text:
            indent = "  " if heading else ""
            print(f"\n{heading}".rstrip(" ") if heading else "")
            for line in text.split("\n"):
                print(textwrap.fill(line, max(width, 20), initial_indent=indent, subsequent_indent=indent))


def _answer(found: Found | Ruled | None) -> dict[str, object]:
    if isinstance(found, Found):
        card, others, rulings = card_json(found.card), found.others, rulings_of(found.card)
    else:
        card, others, rulings = None, found.cards if found else [], found.rulings if found else ()
    return {
        "card": card,
        "exact": isinstance(found, Found) and found.exact,
        "others": [{"id": other.id, "name": other.full_name} for other in others],
        "card_rulings": [{key: getattr(ruling, key) for key in _RULING_KEYS} for ruling in rulings],
    }


def card_json(card: CardRecord) -> dict[str, object]:
    facts = {key: getattr(card, key) for key in _JSON_KEYS}
    if card.origin == "costs":
        facts |= dict.fromkeys(("reserved", "signature", "plot"))
    facts |= {"type": type_name(card), "deck_title": deck_title(card)}
    return facts | {"name": card.full_name, "grid": card.squares, "rulings": related_rulings(card)}
