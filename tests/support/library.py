"""Library cards and decks that hold them, on the simulated Discord."""

from bot.catalog.cards import CardRecord
from bot.service.library.library import Person
from bot.service.servers import change_settings
from tests.support.decks import basics
from tests.support.matches import SIZE, Duel


def taught(title, kind="event", *effects, **fields):
    """An invented card. It is automatic, unless the fields say otherwise."""
    return CardRecord(**{"id": "", "set": "", "label": "automatic"} | fields, title=title, kind=kind, effects=effects)


async def draft(sim, user, card):
    return await sim.bot.library.save(user.channel.guild.id, Person(user.id, user.name), card)


async def approve(sim, *cards, server=None):
    await sim.bot.library.apply_import((server or sim.server).id, Person(1, "Judge"), cards, approve=True)


async def import_deck(user, lines):
    text = f"Mine\n{lines}\n{basics(3)}"
    saved = await user.slash("deck import", file=("mine.txt", text.encode()), name="Mine")
    assert "Saved as Mine" in saved.text or "Replaced Mine" in saved.text, saved.text


async def challenge(sim, lines, **options):
    """Alice challenges Bob with the basics and those lines."""
    alice, bob = sim.user("alice"), sim.user("bob")
    await change_settings(sim.database, sim.server.id, text_only=True)
    await import_deck(alice, lines)
    offer = await alice.slash("match challenge", opponent=bob, deck="Mine", format="type2", **options)
    return await alice.submit(offer, SIZE) if offer.modal else offer


async def accept(sim, deck="Basic starter (type2)", **options):
    alice, bob = sim.user("alice"), sim.user("bob")
    answer = await bob.slash("match accept", deck=deck, **options)
    match = (await sim.bot.app.matches.open_matches(alice.id))[-1]
    assert match.status == "playing", answer.text
    return Duel(sim, alice, bob, match.id)
