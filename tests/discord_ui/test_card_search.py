"""`/cards`, and library cards in `/card`, `/persona` and mentions."""

import pytest
from msgspec.structs import replace

from bot.catalog.card_filter import CardFilter
from bot.catalog.cards import CardRecord
from bot.catalog.catalog import shipped_catalog
from bot.service.library.library import Person


def card(title, kind="event", **facts):
    return CardRecord(id="", title=title, set="", kind=kind, **facts)


@pytest.fixture
async def alice(sim):
    """She has a draft, on a server with a few approved cards."""
    alice, library = sim.user("alice"), sim.bot.library
    (follow_up,) = shipped_catalog().named("Follow Up")
    approved = [
        card("Quiet Harbour", printed_text="Rest @everyone."),
        card("Zorya Vell", "persona", summary="She draws."),
        card("Night Step", "dodge", grid="all", owners=("Zorya Vell",)),
        replace(follow_up, grid="LL"),
        *(card(f"Practice **{n:02}**", effects=("me draw 1",)) for n in range(13)),
    ]
    await library.apply_import(sim.server.id, Person(1, "judge"), approved, approve=True)
    await library.save(sim.server.id, Person(alice.id, "alice"), card("Quiet Secret"))
    return alice


async def test_pages_run_through_the_library_and_then_the_catalog_even_after_a_restart(sim, alice):
    page = await alice.slash("cards", effect="draw", kind="event")
    total = 13 + len(CardFilter(verb="draw", kind="event").among(shipped_catalog()))
    assert page.private and f"{total} cards" in page.text and "Practice \\*\\*00" in page.text
    await sim.restart()
    seen = list(page.options)
    while "Next" in page.buttons:
        page = await alice.click(page, "Next")
        seen += page.options
    assert len(set(seen)) == len(seen) == total > 13
    assert all(name.startswith("Practice") for name in seen[:13])


async def test_a_library_s_version_takes_the_place_of_the_shipped_card(alice):
    found = await alice.slash("cards", words="follow up", set="2nd", kind="attack")
    assert found.options == ["Follow Up (2nd Edition)"] and "LL · library" in found.text
    opened = await alice.select(found, "Follow Up (2nd Edition)")
    assert not opened.edited and "LL" in opened.text
    assert "LL" in (await alice.slash("card", name="folow up")).text


async def test_a_draft_is_found_only_by_its_author_and_in_private(sim, alice):
    bob = sim.user("bob")
    assert "your draft" in (await alice.slash("cards", words="quiet secret")).text
    assert "Quiet Secret" in (await alice.slash("card", name="quiet secret")).text
    assert "Quiet Secret (Library)" in await alice.autocomplete("card", "name", "qui")
    shown = [
        await bob.slash("cards", words="quiet"),
        await bob.slash("card", name="quiet secrt"),
        await alice.slash("card", name="quiet", private=False),
        *await alice.write(f"<@{sim.bot.user.id}> [[quiet]]"),
    ]
    assert "Quiet Harbour" in shown[-1].text
    assert not [one for one in shown if "Secret" in one.text + "".join(one.options)]
    assert "Quiet Secret (Library)" not in await bob.autocomplete("card", "name", "qui")


@pytest.mark.parametrize("typed", ["Quiet Harbour", "quiet harb", "Quiet Harbor", "library/generic/quiet-harbour"])
async def test_card_finds_a_library_card_on_its_own_server_only(sim, alice, typed):
    assert "Rest @\u200beveryone" in (await alice.slash("card", name=typed)).text
    paris = sim.add_server("Paris").channels["general"]
    for elsewhere in (alice.at(paris), alice.dm):
        assert "Harbour" not in (await elsewhere.slash("card", name=typed)).text
        assert "No card matches" in (await elsewhere.slash("cards", words="harbour")).text


@pytest.mark.parametrize("typed", ["Zorya Vell", "zorya", "vell", "zorja vell"])
async def test_persona_finds_a_taught_persona_and_her_cards(alice, typed):
    shown = await alice.slash("persona", name=typed)
    assert "She draws." in shown.text and shown.options == ["Night Step (Zorya Vell, Library)"]


async def test_autocomplete_offers_taught_names_beside_ours(alice):
    assert "Zorya Vell" in await alice.autocomplete("persona", "name", "zo")
    assert "Zorya Vell" in await alice.autocomplete("cards", "owner", "zo")
    assert "draw" in await alice.autocomplete("cards", "effect", "dra")
    assert list(await alice.autocomplete("cards", "set", "lib")) == ["Library"]
    names = list(await alice.autocomplete("card", "name", "follow"))
    assert names.count("Follow Up (2nd Edition)") == 1
