import asyncio

import pytest

from bot.catalog.decks.editing import add_card
from bot.errors import UserError
from bot.service.decks import Decks
from tests.support.decks import basics


@pytest.fixture
def decks(database, tmp_path):
    return Decks(database, tmp_path, 1)


async def frozen(decks, name, format):
    return await decks.frozen((await decks.named(name, format)).deck, format)


async def test_a_match_takes_a_deck_a_starter_or_the_built_in_deck(decks):
    await decks.import_list(f"Persona: Generic Immortal 1 3 9 8 1\n{basics(4)}".encode(), "Mine")
    assert (await decks.choices("", "master"))[:2] == ["Mine", "Amanda starter (master)"]
    assert len((await frozen(decks, "mine", "classic")).cards) == 60
    assert (await frozen(decks, "richie", "master")).attributes == (7, 2, 4, 5, 4)
    assert (await frozen(decks, "", "type2")).pregame == ()
    with pytest.raises(UserError, match="Choose a deck"):
        await frozen(decks, "", "classic")
    with pytest.raises(UserError, match="cannot be played in Master Format"):
        await frozen(decks, "Mine", "master")


async def test_two_edits_at_once_both_land(decks):
    key = (await decks.import_list(b"1 Thrust", "Mine")).saved.key
    await asyncio.gather(*(decks.edit(key, lambda deck, cards: add_card(deck, "Feint", 1, cards)) for _ in range(3)))
    assert (await decks.keyed(key)).deck.size == 4
