"""A new user's Type 2 deck, from its list to rated matches on two servers. The cards are made up for this test."""

import random
from pathlib import Path
from statistics import median

from bot.catalog.catalog import shipped_catalog
from bot.engine import view
from bot.service.servers import change_settings
from tests.support.matches import Duel, open_the_record, tap_to_the_end
from tests.support.teaching import Printed, fill_in

PERSONA = Printed("Mara Voss", "Persona", "Your hand size is +1.", ratings="5 5 6 5 4 5")
WEAPON = Printed("Boarding Sabre", "Weapon", "Your attacks do +1 damage.", marks=("one-hand",))
CARDS = [
    Printed("Keel Cut", "Attack", "This attack cannot be dodged.", ("LL", "LC"), limit="3", gems=("strength",)),
    Printed("Mast Splitter", "Attack", "", ("UC", "Damage +"), limit="3", gems=("strength",)),
    Printed(
        "Sabre Flick",
        "Attack",
        "If this attack is successful, draw a card.",
        ("MR",),
        "Boarding Sabre",
        "3",
        ("agility",),
    ),
    Printed("Belaying Pin", "Ranged Attack", "", ("UL", "UC"), limit="3", gems=("agility",)),
    Printed(
        "Rail Parry",
        "Block",
        "If this block is successful, draw a card.",
        ("UL", "UC", "ML", "MC"),
        limit="3",
        gems=("toughness",),
    ),
    Printed("Rigging Swing", "Dodge", "", ("■ LL",), "Mara Voss", "3", ("agility",), ("reserved",)),
    Printed("Broadside", "Event", "Your opponent takes 2 damage.", limit="3", gems=("strength",)),
    Printed("Ship's Surgeon", "Event", "Gain 2 Ability and draw a card.", limit="3", gems=("empathy",)),
    Printed("Press Gang", "Event", "Your opponent discards 2 cards at random.", limit="2", gems=("reason",)),
    Printed(
        "Follow the Swell",
        "Event",
        "Play in conjunction with an attack. That attack does +1 damage.",
        limit="3",
        gems=("none",),
    ),
    Printed("Slick Planks", "Situation", "Your opponent cannot play dodges.", limit="2", gems=("reason",)),
    Printed("Grog", "Object", "Discard this card to gain 3 Ability.", limit="2", gems=("toughness",)),
    Printed("Fog Bank", "Location", "Both players cannot play Ranged Attacks.", limit="2", gems=("none",)),
]
TAUGHT = {card.title: card for card in (PERSONA, WEAPON, *CARDS)}


def deck_list():
    basics = [f"1 {card.name}" for card in shipped_catalog() if card.basic and card.set == "Series Edition"]
    own = [f"{card.limit} {card.title}" for card in CARDS]
    return "\n".join(
        [f"Persona: {PERSONA.title}", "Pre-Game:", f"1 {WEAPON.title}", "Deck:", *dict.fromkeys(basics), *own]
    )


async def import_deck(user):
    return await user.submit(await user.slash("deck import", name="Voss"), {"Deck list": deck_list()})


async def rated_match(sim, one, other, seed):
    """Both tap at random to the end. Returns the match's whole record."""
    await change_settings(sim.database, one.channel.guild.id, text_only=True)
    offer = await one.slash("match challenge", opponent=other, format="type2", deck="Voss")
    assert "unapproved" not in offer.text
    await other.slash("match accept", deck="Voss")
    (match,) = await sim.bot.app.matches.open_matches(one.id)
    duel = Duel(sim, *((one, other) if match.a_id == one.id else (other, one)), match.id)
    state = await duel.state()
    for player in (state.a, state.b):
        assert [state.cards[piece.ref].name for piece in player.in_play] == [PERSONA.title, WEAPON.title]
    assert view(state, "A").a.hand_limit == 16  # by the Persona's text
    taught = [card for card in state.cards.values() if card.name in TAUGHT]
    assert len(taught) == 2 * len(TAUGHT) and {card.automation for card in taught} == {"automatic"}
    await tap_to_the_end(duel, random.Random(seed))
    assert (await duel.state()).outcome.how in ("ability", "head-shot")
    standing = (await one.slash("record")).text
    assert "rating" in standing and ("**1–0–0**" in standing or "**0–1–0**" in standing or "**0–0–1**" in standing)
    moves = [line for line in (await open_the_record(duel)).splitlines() if line[:2] in ("A:", "B:")]
    assert [move for move in moves if move.split()[1] in ("effect", "declare")] == []
    assert any(title in move for title in TAUGHT for move in moves)
    return {card.name: card for card in taught}


async def test_a_real_deck_is_taught_approved_played_and_passed_to_another_server(sim):
    alice, bob, judge = sim.user("alice"), sim.user("bob"), await sim.judge()
    imported = await import_deck(alice)
    assert "50 cards" in imported.text and "Pick from the 15" in imported.buttons

    screen, efforts = await alice.click(imported, "Teach these cards"), []
    for _ in TAUGHT:
        screen, effort = await fill_in(alice, screen, TAUGHT[screen.embeds[0]["title"]])
        efforts.append(effort)
    assert "I know every card of it" in screen.text
    await alice.click(screen, "Submit 15 cards to the judges")
    taps, fields, characters = zip(*efforts, strict=True)
    figures = (
        f"{median(taps)} taps ({min(taps)} to {max(taps)}), with {median(fields)} typed field"
        f" of {median(characters)} characters"
    )
    assert figures in " ".join((Path(__file__).parents[3] / "docs/library.md").read_text("utf-8").split())

    batch = await judge.click(await judge.slash("library review"), "All 15 by this author")
    assert "No card is waiting" in (await judge.click(batch, "Approve these 15")).text
    assert "Teach these cards" not in (await import_deck(bob)).buttons
    here = await rated_match(sim, alice, bob, seed=1)

    ((name, data),) = (await alice.slash("library export")).files.items()
    server = sim.add_server("Second")
    carol, dave = sim.user("carol", server=server), sim.user("dave", server=server)
    assert "Pick from the 15" in (await import_deck(carol)).buttons
    host = await sim.judge("host", server=server)
    await host.click(await host.slash("library import", file=(name, data)), "Import 15 cards")
    await import_deck(dave)
    assert await rated_match(sim, carol, dave, seed=2) == here
