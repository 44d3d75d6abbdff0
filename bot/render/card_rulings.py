"""The rulebooks' errata and rulings for cards, as plain text."""

from collections.abc import Iterable, Sequence

from bot.catalog.card_rulings import Book, CardRuling, is_text_of, namesake, rulings_of, rulings_titled
from bot.catalog.cards import CardRecord
from bot.catalog.errata import first_edition, second_edition
from bot.catalog.ruling_search import Ruled
from bot.render.ruling import TextPart
from bot.text import fold

GAMES: dict[Book, str] = {"type-two": "Type Two", "type-one": "Type One"}
AS_OF = "From the 2018 rulebooks. The rules updates outrank them, and we lack the errata published since."

_SAME_TITLE = TextPart("Under the same title", "What follows names this title, but may be for a different card.")


def ruling_parts(rulings: Iterable[CardRuling]) -> list[TextPart]:
    """A part for each, headed as in `Type Two erratum, page 34: Guillotine`."""
    return [_part([ruling]) for ruling in rulings]


def merged_parts(rulings: Iterable[CardRuling], shown: Sequence[CardRecord] = ()) -> list[TextPart]:
    """Like `ruling_parts`, with one part for what both books say alike. `shown` are the cards that they go with."""
    alike: dict[tuple[str, str], list[CardRuling]] = {}
    for ruling in rulings:
        alike.setdefault((ruling.name, _text(ruling, shown)), []).append(ruling)
    return [_part(same, shown) for same in alike.values()]


def beside_card(card: CardRecord) -> list[TextPart]:
    """The rulings to show with a card, less the erratum that the card itself states.

    An imported card has only its title to go by, and an erratum may replace its printed text.
    """
    own = [one for one in rulings_of(card) if not (card.erratum and (one.book, one.kind) == ("type-one", "erratum"))]
    own = [one for one in own if not is_text_of(one, card)]
    return [*merged_parts(own, [card]), *(_same_title_parts(card) if _has_only_a_title(card) else [])]


def card_ruling_parts(card: CardRecord) -> list[TextPart]:
    """All that bears on the card, then what only names its title."""
    return [*merged_parts(rulings_of(card), [card]), *_same_title_parts(card)]


def same_title(card: CardRecord) -> list[CardRuling]:
    """The rulings that name the card's title but do not bear on it, less those that repeat one that does."""
    texts = {ruling.text for ruling in rulings_of(card)}
    # One that lists shipped cards lists all that it bears on.
    return [
        ruling
        for ruling in rulings_titled(card.title)
        if ruling.text not in texts
        and (_has_only_a_title(card) or not ruling.shipped or (first_edition(card) and namesake(ruling)))
    ]


def what_we_lack(ruled: Ruled) -> str:
    """What a title's rulings do not tell."""
    titled = [ruling for ruling in ruled.rulings if fold(ruling.title) == fold(ruled.title)]
    unlisted = [ruling for ruling in titled if ruling.about == "card" and not ruling.shipped]
    listed = any(fold(ruled.title) in (fold(card.title), fold(card.name)) for card in ruled.cards)
    if listed:
        if unlisted:
            return "More than one card has this title. Of those that are not in our card lists, we have only this."
        return "What the rulebooks say under this title."
    if any(ruling.whole_text for ruling in unlisted):
        whole = list(dict.fromkeys(ruling.name for ruling in unlisted if ruling.whole_text))
        return (
            f"Not in our card lists, but an erratum gives the whole text of {', '.join(whole)}. "
            "A grid, gem or limit that is not given here is unknown."
        )
    if unlisted:
        return "Not in our card lists: we do not have its text, only what the rulebooks say about it."
    if titled:
        return "The rulebooks' name for a group of cards or a topic, and not for one card in our lists."
    return "No card in our lists has this name. This is what the rulebooks say where they use it."


def _has_only_a_title(card: CardRecord) -> bool:
    return card.origin == "imported" or (card.origin == "library" and not card.page and not first_edition(card))


def _same_title_parts(card: CardRecord) -> list[TextPart]:
    parts = merged_parts(same_title(card), [card])
    return [_SAME_TITLE, *parts] if parts else []


def _part(alike: Sequence[CardRuling], shown: Sequence[CardRecord] = ()) -> TextPart:
    places = " and ".join(f"{GAMES[ruling.book]} {ruling.kind}, page {ruling.page}" for ruling in alike)
    return TextPart(f"{places}: {alike[0].name}", _text(alike[0], shown))


def _text(ruling: CardRuling, shown: Sequence[CardRecord]) -> str:
    if not any(map(second_edition, shown)) and (other := namesake(ruling)):
        card_set = other.set.removeprefix("The ")
        return f"This is for a different, later card, not the {card_set} card of the same title.\n{ruling.text}"
    return ruling.text
