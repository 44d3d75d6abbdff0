"""Decks with cards that the bot does not know, and a server's library in `/deck` and `/card`."""

import pytest

from bot.catalog.cards import CardRecord
from bot.service.learning import practice
from bot.service.library.library import Person
from bot.service.matches.finding import Requester
from tests.support.decks import basics
from tests.support.matches import from_challenge

TITLES = [f"Secret Art {first}{second}" for first in "ABCDE" for second in "VWXYZ"]


async def imported(user, lines):
    return await user.slash("deck import", file=("mine.txt", f"{basics(3)}{lines}".encode()), name="Mine")


async def teach(sim, user, title, **facts):
    card = CardRecord(id="", title=title, set="", kind="event", **facts)
    return await sim.bot.library.save(sim.server.id, Person(user.id, user.name), card)


async def test_the_import_lists_a_few_unknown_titles_with_a_button_each(sim):
    shown = await imported(sim.user("alice"), "3 Moonrise\n2 Follow Up\nPersona: Zed")
    assert "does not know Moonrise" in shown.text and "Follow Up · needs its grid" in shown.text
    assert "Type 2: not certain, 2 open questions, but it can be played" in shown.text
    assert {"Teach Zed", "Teach Moonrise", "Teach Follow Up"} <= set(shown.buttons)


async def test_many_unknown_titles_are_paged(sim):
    alice = sim.user("alice")
    shown = await imported(alice, "".join(f"1 {title}\n" for title in TITLES))
    assert "Teach these cards" in shown.buttons
    first = await alice.click(shown, "Pick from the 25")
    offered = [label for label in first.buttons if label.startswith("Teach")]
    second = await alice.click(first, first.buttons[-1])
    offered += [label for label in second.buttons if label.startswith("Teach")]
    assert first.private and offered == [f"Teach {title}" for title in TITLES]


async def test_deck_commands_see_this_servers_library_and_only_ones_own_drafts(sim):
    alice, bob = sim.user("alice"), sim.user("bob")
    await teach(sim, alice, "Moonrise", limit=2)
    await teach(sim, alice, "Moonset")
    hers = await imported(alice, "5 moonrise")
    assert "5 Moonrise · manual · your draft" in hers.text and "Type 2: not legal, 1 fault" in hers.text
    assert "Moonset" in await alice.autocomplete("deck add", "card", "moons", deck="Mine")
    assert "Added 1 Moonset" in (await alice.slash("deck add", deck="Mine", card="moonset")).text
    assert "does not know Moonrise" in (await imported(bob, "5 Moonrise")).text
    elsewhere = alice.at(sim.add_server("other").channels["general"])
    assert "does not know Moonrise" in (await elsewhere.slash("deck show", deck="Mine")).text


@pytest.mark.parametrize("table", [False, True])
async def test_a_challenge_takes_a_deck_with_unknown_cards(sim, table):
    await imported(sim.user("alice"), "5 Moonrise\nPersona: Zed\nPre-Game:\n1 Katana")
    duel = await from_challenge(sim, deck="Mine", format="type2", table=table)
    kinds = {card.name: card.kind for card in (await duel.state()).cards.values()}
    assert [kinds[name] for name in ("Moonrise", "Zed", "Katana")] == ["unknown", "persona", "pregame"]


async def test_a_library_card_shows_its_text_as_text_and_whether_it_is_approved(sim):
    alice, bob, judge = sim.user("alice"), sim.user("bob"), await sim.judge()
    draft = await teach(sim, alice, "Moonrise", printed_text="**Loud** [here](https://example.com)")
    shown = await alice.slash("card", name="moonrise")
    assert "Not approved" in shown.text and r"\*\*Loud\*\*" in shown.embeds[0]["fields"][0]["value"]
    assert "Moonrise" not in (await bob.slash("card", name="moonrise")).text
    await sim.bot.library.submit(sim.server.id, alice.id, draft.number)
    await sim.bot.library.approve(sim.server.id, Person(judge.id, judge.name), draft.number)
    value = (await bob.autocomplete("card", "name", "moonr"))["Moonrise (Library)"]
    assert "A judge approved it" in (await bob.slash("card", name=value)).text


@pytest.mark.parametrize("name", ["The Kurgan", "Faith", "Yung Dol Kim"])
async def test_a_type_two_starter_says_what_it_lacks_and_plays_the_bot(sim, name):
    alice = sim.user("alice")
    assert f"{name} (type2)" in (await alice.slash("deck list")).text
    shown = await alice.slash("deck show", deck=f"{name} starter (type2)")
    assert "It lacks dodges" in shown.text and "Type 2: legal" in shown.text
    assert "It lacks dodges" in (await alice.click(shown, "Type 2")).text
    await alice.slash("practice", deck=name, opponent=name)
    number = await practice.under_way(sim.bot.app.matches, Requester(alice.id, sim.server.id, sim.channel.id))
    async with sim.bot.app.matches.read(number) as tx:
        assert [tx.state.player(seat).persona for seat in "AB"] == [name, name]


async def test_each_button_teaches_the_card_that_the_deck_means_and_not_a_namesake(sim):
    alice = sim.user("alice")
    kinds = {"Duncan MacLeod": "Persona", "Back Away": "Event", "Combination": "Event", "Slash": "Event"}
    kinds |= {"Focus": "Edge", "Katana": "Weapon", "Watcher: Pre-Game": "Pre-Game"}
    lines = "1 Back Away\n1 Combination\n1 Slash\n1 Focus\n1 Watcher\nPersona: Duncan\nPre-Game:\n1 Katana\n1 Watcher"
    buttons = await alice.click(await imported(alice, lines), "Pick from the 7")
    for title, kind in kinds.items():
        await alice.click(await alice.click(buttons, f"Teach {title}"), kind)
    shown = await alice.slash("deck show", deck="Mine")
    assert "Not known" not in shown.text and "Pre-Game (2)" in shown.text and "Type 2: legal" in shown.text
    assert not [label for label in shown.buttons if label.startswith("Teach")]
