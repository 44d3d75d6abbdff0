import pytest

from bot.catalog.card_rulings import rulings_by_title, rulings_of
from bot.catalog.catalog import shipped_catalog
from bot.catalog.ruling_search import rulings_name
from bot.discord_ui.kit.text import escape
from tests.discord_ui.test_cards import add_cards

pytestmark = pytest.mark.features("cards", "rules")

BUTTON = "Errata and rulings"


async def read_all(user, shown):
    pages = [shown.text]
    while "Next" in shown.now().buttons:
        await user.click(shown.now(), "Next")
        pages.append(shown.now().text)
    return "\n".join(pages)


def lacking(rulings, text):
    lines = ((ruling.id, line) for ruling in rulings for line in ruling.text.splitlines())
    return [ruling_id for ruling_id, line in lines if line not in text and escape(line) not in text]


async def test_a_card_shows_its_rulings_with_game_and_page(sim):
    shown = await sim.user("alice").slash("card", name="holy ground escape")
    assert "Type Two ruling, page 26 and Type One ruling, page 27" in shown.text
    assert "two turns running" in shown.text
    assert "HSFV-096" not in shown.text


async def test_a_card_with_no_ruling_has_no_button(sim):
    assert BUTTON not in (await sim.user("alice").slash("card", name="stamina")).buttons


async def test_many_rulings_open_privately_and_are_paged_even_after_a_restart(sim):
    bob = sim.user("bob")
    card = await sim.user("alice").slash("card", name="darius", private=False)
    assert "has more" in str(card.embeds)
    shown = await bob.click(card, BUTTON)
    assert shown.private and "Next" in shown.buttons
    await sim.restart()
    assert not lacking(rulings_of(shipped_catalog().get("TS-026")), await read_all(bob, shown))
    assert card.now().text == card.text


async def test_a_misspelt_rulebook_title_is_found_and_suggested(sim):
    alice = sim.user("alice")
    shown = await alice.slash("card", name="selectiv memory")
    for text in ("Closest match: Selective Memory", "Type Two ruling, page 29"):
        assert text in shown.text
    assert "2018" in str(shown.embeds)
    (value,) = (await alice.autocomplete("card", "name", "fokus")).values()
    assert "we do not have its text" in (await alice.slash("card", name=value)).text


async def test_an_erratum_for_a_namesake_says_so_and_leads_back_to_the_card(sim):
    alice = sim.user("alice")
    card = await alice.slash("card", name="trip duncan")
    assert "HTG-165" not in card.text
    shown = await alice.click(card, BUTTON)
    assert "HTG-165" in shown.text and "different, later card" in shown.text
    await alice.select(shown, "Trip (Luther)")
    assert "TS-123" in shown.now().text


async def test_an_imported_card_shows_what_is_ruled_under_its_title(sim):
    add_cards(sim, "Name,Type,Text\nGuillotine,Object,Old wording.\n")
    shown = await sim.user("alice").slash("card", name="guillotine")
    for text in ("Old wording", "may be for a different card", "Type Two erratum, page 34"):
        assert text in shown.text


async def test_a_persona_leads_to_its_rulings(sim):
    alice = sim.user("alice")
    for name, place in (("amanda", "Type One ruling, page 23"), ("kurgan", "Type Two erratum, page 35")):
        assert place in (await alice.click(await alice.slash("persona", name=name), BUTTON)).text


async def test_every_title_is_shown_whole_within_discords_limits(sim):
    alice = sim.user("alice")
    for title, rulings in rulings_by_title().items():
        shown = await alice.slash("card", name=rulings_name(title))
        assert not lacking(rulings, await read_all(alice, shown))


async def test_every_ruled_card_leads_to_all_its_rulings(sim):
    alice = sim.user("alice")
    for card in filter(rulings_of, shipped_catalog()):
        shown = await alice.click(await alice.slash("card", name=card.id), BUTTON)
        assert not lacking(rulings_of(card), await read_all(alice, shown))
