"""A library card: what it may hold, and how it is stored."""

from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from bot.catalog.card_filter import search_terms
from bot.catalog.cards import SERIES_EDITION, CardRecord, make_id, squares_of
from bot.catalog.catalog import Catalog
from bot.catalog.playable import engine_card
from bot.engine.effects.phrases import check_card
from bot.engine.model.cards import LONGEST_NAME, UNKNOWN, safe_name
from bot.errors import UserError
from bot.store.library.reading import Status, Version
from bot.store.library.writing import NewVersion
from bot.text import fold, normalize, one_line, without_controls
from bot.vocabulary import ATTRIBUTES, GEMS, SQUARES

NO_SET = "Library"  # for a card whose set was not given
MOST_TITLE_WORDS = 16
LONGEST_TEXT = 1500
MOST_PHRASES = 12
MOST_OWNERS = 4
MOST_HANDS = 2
MOST_SYMBOLS = 99  # A Persona has a gem for each point of its ratings.
LARGEST_FIGURE = 99
LARGEST_RECORD = 16_000  # bytes
_DEFAULTS = {field.name: field.default for field in msgspec.structs.fields(CardRecord)}
_TEXTS = ("printed_text", "summary", "by_hand", "reading")


class LibraryCard(NamedTuple):
    number: int  # Of this version, for buttons. It is never used again, on any server.
    card: CardRecord
    status: Status
    current: bool  # False once a later version has taken its place.
    note: str  # Why a judge sent it back.
    author_id: int | None  # None, with no name, once they have deleted their data.
    author: str
    saved_at: float
    judge: str  # Who approved it.

    @property
    def approved(self) -> bool:
        return self.status == "approved"


def loaded(version: Version) -> LibraryCard:
    number, _, record, *rest = version
    return LibraryCard._make((number, msgspec.json.decode(record, type=CardRecord), *rest))


def stored(card: CardRecord) -> NewVersion:
    name = fold(" ".join((card.name, *card.owners, card.set)))
    # Records are compared as text. msgspec omits a default by identity, so it may write equal cards differently.
    given = {key: value for key, default in _DEFAULTS.items() if (value := getattr(card, key)) != default}
    record = msgspec.json.encode(given).decode()
    return NewVersion(card.id, record, fold(card.title), f" {name}", number_key(card.number), search_terms(card))


def number_key(printed_number: str) -> str:
    return fold(printed_number).replace(" ", "")


def checked(card: CardRecord, host: Catalog) -> CardRecord:
    """The card as a library keeps it. Raises UserError for one that is past a limit, or that the engine cannot read.

    It takes the id of the host's card that it is a version of, or else one made of its set, owners and name.
    """
    card = replace(
        card,
        origin="library",
        title=one_line(card.title),
        part=one_line(card.part),
        set=one_line(card.set),
        number=one_line(card.number),
        owners=tuple(filter(None, map(one_line, card.owners))),
        for_weapon=one_line(card.for_weapon),
        deck_bars=tuple(filter(None, map(one_line, card.deck_bars))),
        **{text: without_controls(normalize(getattr(card, text))).strip() for text in _TEXTS},
        traits=tuple(trait for trait in dict.fromkeys(card.traits) if trait != "declared"),
        pre_game=card.pre_game or card.kind in ("persona", "pre-game") or bool(card.weapon),
    )
    if card.kind == "persona" and not card.owners:
        card = replace(card, owners=(card.title,))
    _check_limits(card)
    if known := _host_card(card, host):
        # Teaching never asks for a Master Format cost, so the published one must not be lost.
        card = replace(card, id=known.id, set=known.set, icons=known.icons if card.icons is None else card.icons)
    else:
        card = replace(card, id=make_id(card.set or NO_SET, card.owners, card.name), set=card.set or NO_SET)
    try:
        encoded = msgspec.json.encode(card)
        check_card(engine_card(msgspec.json.decode(encoded, type=CardRecord)))
    except (msgspec.ValidationError, KeyError, ValueError) as error:
        raise UserError("The card has a kind, a trait or a duration that the bot does not know.") from error
    if len(encoded) > LARGEST_RECORD:
        raise UserError("The card holds too much text. Shorten it.")
    return card


def _host_card(card: CardRecord, host: Catalog) -> CardRecord | None:
    same = [c for c in host.named(card.name) if (fold(c.name), c.owners) == (fold(card.name), card.owners)]
    in_set = [other for other in same if fold(other.set) == fold(card.set)]
    # With no set given, a title that the Series Edition shares means the later card.
    later = [other for other in same if not card.set and other.set != SERIES_EDITION]
    return next((other for other in in_set if other.id == card.id), next(iter(in_set or later), None))


def _check_limits(card: CardRecord) -> None:
    words = fold(card.title).split()
    if not words or not fold(safe_name(card.title)) or words == fold(UNKNOWN.name).split():
        raise UserError("A card needs a title of its own, with a letter or a digit in it.")
    if len(words) > MOST_TITLE_WORDS or any(len(x) > LONGEST_NAME for x in (card.name, card.set, card.number)):
        raise UserError(f"A title, a set or a number can have {LONGEST_NAME} characters, in {MOST_TITLE_WORDS} words.")
    if len(card.owners) > MOST_OWNERS or any(len(owner) > LONGEST_NAME for owner in card.owners):
        raise UserError(f"A subtitle can name {MOST_OWNERS} Personas, in {LONGEST_NAME} characters each.")
    if any(len(text) > LONGEST_TEXT for text in (card.printed_text, card.summary, card.by_hand, card.reading)):
        raise UserError(f"A card's text can have {LONGEST_TEXT:,} characters. Shorten it.")
    if max(len(card.effects), len(card.needs)) > MOST_PHRASES:
        raise UserError(f"A card can have {MOST_PHRASES} effects, and as many needs. Leave the rest to do by hand.")
    lasts = card.lasts.partition(" ")[0]
    figures = (card.limit, card.damage, card.power_damage, card.allowance, int(lasts[:9]) if lasts.isdecimal() else 0)
    if any(not 0 <= (figure or 0) <= LARGEST_FIGURE for figure in figures):
        raise UserError(f"A card's limit, damage and other figures go from 0 to {LARGEST_FIGURE}.")
    if not 0 <= card.hands <= MOST_HANDS:
        raise UserError(f"A card can have {MOST_HANDS} Hand Icons.")
    if not {*card.squares, *squares_of(card.hybrid_grid)} <= set(SQUARES):
        raise UserError(f"A grid is `all`, or some of {' '.join(SQUARES)}.")
    for what, given, known in (("gems", card.gems, GEMS), ("icons", card.icons, ATTRIBUTES)):
        if given and (len(given) > MOST_SYMBOLS or not set(given) <= set(known)):
            raise UserError(f"A card can have {MOST_SYMBOLS} {what}, of {', '.join(known)}.")
