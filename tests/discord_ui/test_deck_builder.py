"""`/deck new` and `/deck build`."""

import pytest

from bot.catalog.cards import CardRecord
from bot.service.decks import Decks
from bot.service.library.library import Person


def card(title, kind="event", **facts):
    return CardRecord(id="", title=title, set="", kind=kind, **{"gems": ()} | facts)


TAUGHT = [
    card("Zorya Vell", "persona", gems=("agility", "reason")),
    card("Sabre", "pre-game", weapon="primary", hands=1),
    card("Maul", "pre-game", weapon="primary", hands=2),
    card("Sabre Cut", "attack", grid="UL", for_weapon="Sabre"),
    card("Maul Swing", "attack", grid="UL", for_weapon="Maul"),
    card("Night Step", owners=("Zorya Vell",), gems=("agility", "agility"), limit=2),
    card("Not Hers", owners=("Amanda",)),
    *(card(f"Practice {n:02}") for n in range(30)),
]


@pytest.fixture
async def alice(sim):
    await sim.bot.library.apply_import(sim.server.id, Person(1, "judge"), TAUGHT, approve=True)
    return sim.user("alice")


async def saved(sim, user):
    return {one.name: one.deck for one in await Decks(sim.database, sim.settings.data, user.id).own()}


def offered(screen):
    (menu,) = [part for part in screen.controls if part.get("placeholder", "").startswith("Add")]
    return [option["label"] for option in menu["options"]]


async def begun(alice):
    screen = await alice.click(await alice.slash("deck new"), "Type 2")
    return await alice.select(await alice.select(screen, "Zorya Vell"), "Sabre (Library)")


async def test_a_type_two_deck_is_built_from_the_cards_that_it_may_hold(sim, alice):
    screen = await begun(alice)
    assert screen.private and "Zorya Vell, 15 cards, Sabre" in screen.text and "needs 50" in screen.text
    assert offered(screen)[0] == "Sabre Cut (Library)" and "Maul Swing (Library)" not in screen.options
    assert not [name for name in screen.options if "Amanda" in name or "Combination" in name]

    screen = await alice.select(screen, "Events")
    assert offered(screen)[0] == "Night Step (Zorya Vell, Library)" and "Not Hers" not in str(screen.options)
    screen = await alice.select(screen, offered(screen)[0], menu="Add")
    assert "2/3" in screen.text
    await sim.restart()
    screen = await alice.click(await alice.click(screen, "+1"), "+1")
    assert "6/3 over" in screen.text and "Restriction Number is 2" in screen.text
    screen = await alice.click(await alice.click(screen, "−1"), "−1")
    assert "Restriction" not in screen.text

    screen = await alice.click(screen, "Next")
    for _ in range(6):
        screen = await alice.select(screen, *[name for name in offered(screen) if "Practice" in name][:6], menu="Add")
    assert "52 cards" in screen.text and "✗" not in screen.text
    done = await alice.click(screen, "Done")
    assert "Type 2: not legal" not in done.text and (await saved(sim, alice))["My Zorya Vell"].size == 52


async def test_a_second_primary_weapon_is_offered_once_the_first_is_out(alice):
    screen = await alice.select(await begun(alice), "Weapons of Choice")
    assert "Maul (Library)" not in screen.options
    screen = await alice.select(screen, "1 × Sabre (Library)", menu="Remove")
    assert "Maul (Library)" in offered(screen)


async def test_a_tap_that_arrives_twice_counts_once(sim, alice):
    screen = await alice.select(await begun(alice), "1 × Thrust", menu="Add")
    responses = await alice.double_click(screen, "+1")
    assert "not counted" in responses[-1].text
    assert (await saved(sim, alice))["My Zorya Vell"].size == 17


async def test_find_keeps_to_what_the_deck_may_hold_and_to_one_s_own_drafts(sim, alice):
    for user in (alice, sim.user("bob")):
        await sim.bot.library.save(sim.server.id, Person(user.id, user.name), card(f"Swing of {user.name}"))
    screen = await alice.submit(await alice.click(await begun(alice), "Find"), {"Words in its name or text": "SWING"})
    assert [name for name in offered(screen) if "Library" in name] == ["Swing of alice (Library)"]
    assert "Added 1 Swing of alice" in (await alice.select(screen, "Swing of alice (Library)")).text


async def test_a_master_deck_shows_its_points_and_keeps_its_name(sim, alice):
    screen = await alice.click(await alice.slash("deck new", name="**Mine**"), "Master Format")
    assert "Zorya Vell" not in screen.options
    refused = await alice.submit(await alice.click(screen, "Generic Immortal"), {"Attributes": "9 9 9 9 9"})
    assert "must add up to 22" in refused.text
    screen = await alice.submit(await alice.click(screen, "Generic Immortal"), {"Attributes": "5 4 5 4 4"})
    screen = await alice.select(screen, "1 × Thrust", menu="Add")
    assert "1/12" in screen.text
    await alice.slash("deck new", name="**Mine**")
    assert [deck.size for deck in (await saved(sim, alice)).values()] == [16, 15]


async def test_build_opens_a_deck_again_and_copies_a_starter(sim, alice):
    screen = await alice.slash("deck build", deck="Amanda starter (classic)")
    assert "Classic: legal" in screen.text and not await saved(sim, alice)
    screen = await alice.click(await alice.select(screen, "4 × Thrust", menu="Add"), "+1")
    assert list(await saved(sim, alice)) == ["My Amanda"]
    assert "6 × Thrust" in (await alice.slash("deck build", deck="My Amanda")).options


async def test_the_builder_reaches_nobody_else_s_deck(sim, alice):
    screen, bob = await begun(alice), sim.user("bob")
    answer = await bob.forge(await bob.slash("deck new"), screen.controls[0]["custom_id"], ["event"])
    assert "You have no such deck" in answer.text
