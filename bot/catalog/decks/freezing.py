"""Copying a deck's cards into a match, so that later changes to the deck or the catalog do not affect it."""

from bot.catalog.catalog import Catalog
from bot.catalog.decks.contents import look_up
from bot.catalog.decks.deck_list import DeckList
from bot.catalog.decks.rules.check import check_deck
from bot.catalog.playable import engine_cards
from bot.engine import FORMATS, Deck
from bot.errors import UserError

_MAX_SHOWN = 4


def freeze(deck: DeckList, format: str, catalog: Catalog, where_to_fix: str = "") -> Deck:
    """The engine's deck. A certain fault or an unclear name raises UserError, which names cards and so is private."""
    contents = look_up(deck, catalog, format)
    problems = check_deck(deck, format, catalog).obstacles
    if problems:
        more = [f"A deck check lists {len(problems) - _MAX_SHOWN} more."] if len(problems) > _MAX_SHOWN else []
        opening = f"This deck cannot be played in {FORMATS[format].title} yet."
        raise UserError("\n".join([opening, *problems[:_MAX_SHOWN], *more, where_to_fix]).strip())

    persona = contents.persona
    pregame = [contents.persona_card] if contents.persona_card else []
    pregame += [copies.card for copies in contents.pre_game]
    endurance = [copies.card for copies in contents.endurance for _ in range(copies.count)]
    played = engine_cards([*pregame, *endurance], persona.name if persona else "")
    return Deck(
        cards=tuple(played[card.id] for card in endurance),
        pregame=tuple(played[card.id] for card in pregame),
        persona=persona.name if persona else "",
        attributes=(persona.attributes or ()) if persona and FORMATS[format].attributes else (),
        size=len(endurance),
    )
