"""LackeyCCG's .dek: XML with one `<card>` for each copy, inside a `<superzone>` for each zone."""

import re
from collections import Counter
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from bot.catalog.decks.deck_list import MAX_CARDS, too_many_cards
from bot.catalog.decks.files.listing import DeckLine, Listing, tidy
from bot.catalog.sheets import refuse_xml_tricks
from bot.errors import UserError

_MAX_TAGS = MAX_CARDS * 20
# Lackey does not escape the ampersand in a card's name.
_BARE_AMPERSAND = re.compile(r"&(?!#?\w+;)")
_PROLOG = re.compile(r"<\?xml[^>]{0,200}\?>|<!DOCTYPE deck>")


def read_dek(text: str) -> Listing:
    root = _parsed(text)
    if _tag(root) != "deck":
        raise UserError("This XML is not a LackeyCCG deck. In Lackey's deck editor, save the deck as a .dek file.")
    listing = Listing()
    for meta in _children(root, "meta"):
        for item in meta:
            if value := _text(item):
                listing.take_field("the file's meta", _tag(item), value)
    zones: list[tuple[Element, str]] = [(root, "")]
    for superzone, heading in zones:
        # A zone inside another is a part of it, unless the outer one is the deck.
        outer = heading if listing.enter(heading) != "deck" or listing.heading else ""
        zones += [(child, outer or child.get("name") or _tag(child)) for child in superzone if _tag(child) != "card"]
        zone = listing.enter("" if heading in ("superzone", "cards") else heading)
        copies: Counter[tuple[str, str, str]] = Counter()
        for card in _children(superzone, "card"):
            names = _children(card, "name")
            if not names or not _text(names[0]):
                raise UserError("A card in this .dek file has no name. Open the deck in Lackey and save it again.")
            copies[_text(names[0]), " ".join(map(_text, _children(card, "set"))), names[0].get("id", "")] += 1
        for (title, card_set, picture), count in copies.items():
            hints = (re.sub(r"\.(jpg|png)$", "", picture),)
            listing.add(DeckLine(f"“{title[:40]}”", count, title, hints, zone, card_set))
    return listing


def _parsed(text: str) -> Element:
    if text.count("<") > _MAX_TAGS:
        raise too_many_cards()
    text = _PROLOG.sub("", text)
    refuse_xml_tricks(text.encode())
    pieces = re.split(r"(<!\[CDATA\[[^\]]{0,300}\]\]>)", text)
    pieces[::2] = [_BARE_AMPERSAND.sub("&amp;", piece) for piece in pieces[::2]]
    try:
        return ElementTree.fromstring("".join(pieces), forbid_dtd=True)
    except DefusedXmlException as error:
        raise UserError("This file declares XML entities, which are refused. Save it again from Lackey.") from error
    except ParseError as error:
        raise UserError(
            f"This .dek file is damaged at line {error.position[0]}. Open the deck in Lackey and save it again."
        ) from error


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2].lower()


def _children(element: Element, tag: str) -> list[Element]:
    return [child for child in element if _tag(child) == tag]


def _text(element: Element) -> str:
    return tidy(element.text or "")
