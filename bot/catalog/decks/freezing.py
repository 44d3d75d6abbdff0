"""Copying a deck's cards into a match, so that later changes to the deck or the catalog do not affect it."""

from itertools import chain, count

from msgspec.structs import replace

from bot.catalog.catalog import Catalog
from bot.catalog.decks.contents import look_up
from bot.catalog.decks.deck_list import DeckList
from bot.catalog.decks.rules.check import check_deck
from bot.catalog.playable import engine_cards
from bot.engine import FORMATS, Card, Deck
from bot.engine.model.cards import LONGEST_NAME, UNKNOWN, safe_name
from bot.engine.model.kinds import CardType
from bot.errors import UserError
from bot.text import fold

_MAX_SHOWN = 4
_PRE_GAME: CardType = "pregame"


def freeze(deck: DeckList, format: str, catalog: Catalog, where_to_fix: str = "") -> Deck:
    """The engine's deck. A certain fault or an unclear name raises UserError, which names cards and so is private.

    A title that names no card becomes a card of unknown kind, which its player teaches or declares when it is drawn.
    """
    contents = look_up(deck, catalog, format)
    problems = check_deck(deck, format, catalog).obstacles
    if problems:
        more = [f"A deck check lists {len(problems) - _MAX_SHOWN} more."] if len(problems) > _MAX_SHOWN else []
        opening = f"This deck cannot be played in {FORMATS[format].title} yet."
        raise UserError("\n".join([opening, *problems[:_MAX_SHOWN], *more, where_to_fix]).strip())

    persona = contents.persona
    name = persona.name if persona else safe_name(contents.deck.persona)
    pregame = [contents.persona_card] if contents.persona_card else []
    pregame += [copies.card for copies in contents.pre_game]
    endurance = [copies.card for copies in contents.endurance for _ in range(copies.count)]
    played = engine_cards([*pregame, *endurance], name)
    cards, in_play = [played[card.id] for card in endurance], [played[card.id] for card in pregame]
    taken = {fold(card.name) for card in (*played.values(), UNKNOWN)}
    if name and not persona:
        in_play.insert(0, _unknown(name, "persona", taken))
    for question in contents.unknown:
        pile, kind = (in_play, _PRE_GAME) if question.entry.pre_game else (cards, UNKNOWN.kind)
        pile += [_unknown(question.title, kind, taken)] * question.entry.count
    return Deck(
        cards=tuple(cards),
        pregame=tuple(in_play),
        persona=name,
        attributes=(persona.attributes or ()) if persona and FORMATS[format].attributes else (),
        size=len(cards),
    )


def _unknown(title: str, kind: CardType, taken: set[str]) -> Card:
    """A card with a name that no other in the deck has, and no text."""
    plain = safe_name(title)
    numbered = (f"{plain[: LONGEST_NAME - 8]} [{number}]".strip() for number in count(2))
    name = next(name for name in chain([plain], numbered) if fold(name) and fold(name) not in taken)
    taken.add(fold(name))
    return replace(UNKNOWN, name=name, kind=kind, title="" if name == plain else plain)
