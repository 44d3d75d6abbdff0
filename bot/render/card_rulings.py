"""The rulebooks' errata and rulings for cards, as plain text."""

from collections.abc import Iterable

from bot.catalog.card_rulings import Book, CardRuling, namesake
from bot.render.ruling import TextPart

GAMES: dict[Book, str] = {"type-two": "Type Two", "type-one": "Type One"}


def ruling_parts(rulings: Iterable[CardRuling]) -> list[TextPart]:
    """A part for each, headed as in `Type Two erratum, page 34: Guillotine`."""
    return [
        TextPart(f"{GAMES[ruling.book]} {ruling.kind}, page {ruling.page}: {ruling.name}", _text(ruling))
        for ruling in rulings
    ]


def _text(ruling: CardRuling) -> str:
    if other := namesake(ruling):
        card_set = other.set.removeprefix("The ")
        return f"This is for a 2nd Edition card, not the {card_set} card of the same title.\n{ruling.text}"
    return ruling.text
