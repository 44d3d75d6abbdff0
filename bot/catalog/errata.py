"""The Type One errata that reach every First Edition card of a title, whichever set or list it comes from."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.catalog.cards import SECOND_EDITION, SERIES_EDITION, SETS, CardRecord
from bot.text import fold

_FIRST_EDITION = {fold(name) for name in SETS}
# Each new title, with the printed titles that it replaces.
_RETITLED = {
    "Evade": ("dodge", "back away"),
    "Counter": ("jump", "duck", "side step", "left side step", "right side step"),
    "Guard": ("left guard", "right guard", "upper guard", "lower guard"),
}
_EVERY_VERSION = ("holy ground", "berserk")


def first_edition(card: CardRecord) -> bool:
    """Whether the card is in one of the three known First Edition sets. Any other set counts as a later edition."""
    return fold(card.set) in _FIRST_EDITION


def second_edition(card: CardRecord) -> bool:
    """Whether it is one of the cards that the Type Two rulebook prints, or a library's completion of one."""
    return card.set == SECOND_EDITION and card.origin != "imported"


def later_edition(card: CardRecord) -> bool:
    """Whether it may be a 2nd or 3rd Edition card. One that was taught may share a title with the cost list."""
    return not first_edition(card) or (card.origin == "library" and card.set != SERIES_EDITION)


def deck_title(card: CardRecord) -> str:
    """The title that counts towards the six of a title in a deck."""
    if not first_edition(card):
        return card.title
    title = next((new for new, printed in _RETITLED.items() if fold(card.title) in printed), card.title)
    return card.title if title == "Guard" and card.owners else title  # Only the Generic Guards were retitled.


def with_errata(card: CardRecord, series_edition: Iterable[CardRecord]) -> CardRecord:
    """A card of another set or list, with any erratum that it shares with one of these Series Edition cards."""
    title = deck_title(card)
    if not first_edition(card) or (title == card.title and fold(title) not in _EVERY_VERSION):
        return card
    model = next(other for other in series_edition if other.erratum and fold(deck_title(other)) == fold(title))
    if "title" not in model.erratum_changes:
        card = replace(card, limit=model.limit, reserved=model.reserved, signature=model.signature)
    return replace(card, erratum=model.erratum, erratum_changes=model.erratum_changes)
