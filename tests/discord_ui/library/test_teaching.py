"""`/library add`, as a player taps through it."""

import pytest

from bot.catalog.catalog import shipped_catalog
from bot.service.teaching.kinds import KINDS
from tests.support.teaching import Printed, fill_in, record, teach

BRICK = Printed("Brick", "Event", "Your opponent takes 2 damage. Draw a card.", limit="3", gems=("strength",))
CLEAVE = Printed("Cleave", "Attack", "This attack cannot be dodged.", ("UL", "UC", "Damage +"))


async def started(user, title, kind, **form):
    return await user.submit(await user.click(await user.slash("library add", title=title), kind), form)


async def add_effect(user, screen, words, label):
    offer = await user.submit(await user.click(screen, "Add an effect"), {"What happens?": words})
    return await user.click(offer, label)


async def test_an_event_is_read_from_its_text_and_saved_only_on_the_authors_word(sim):
    alice = sim.user("alice")
    screen = await started(alice, "Brick", "Event", text=BRICK.text, limit="3", gems=["strength"], marks=["reserved"])
    assert screen.private and "When it is played, the opponent takes 2 Direct Damage." in screen.text
    assert (await record(sim, alice, "Brick")).effects == ()
    screen = await alice.click(screen, "Yes, and that is all")
    card = await record(sim, alice, "Brick")
    assert (card.effects, card.label) == (("opponent damage 2", "me draw 1"), "automatic")
    assert (card.kind, card.limit, card.gems, card.reserved) == ("event", 3, ("strength",), True)
    assert "Automatic" in screen.text and "Submit to the judges" in screen.buttons
    assert await record(sim, sim.user("bob"), "Brick") is None


async def test_an_attack_is_tapped_and_tried(sim):
    alice = sim.user("alice")
    screen = await teach(alice, CLEAVE)
    card = await record(sim, alice, "Cleave")
    assert (card.grid, card.damage, card.power_damage, card.effects) == ("UL UC", 3, 5, ("this undodgeable",))
    tried = await alice.click(screen, "Try it")
    assert (
        "Player plays Cleave" in tried.text and "**Opponent would be refused “Defend with Sample Dodge”" in tried.text
    )
    assert "What the bot will do" in (await alice.click(tried, "Back")).text


@pytest.mark.parametrize("kind", KINDS.values())
async def test_every_kind_can_be_taught_and_tried(sim, kind):
    alice = sim.user("alice")
    screen = await alice.click(await alice.slash("library add", title="Plain"), kind.title())
    if not screen.modal:
        screen = await alice.click(await alice.click(screen, "All nine"), "Done")
    screen = await alice.click(await alice.submit(screen, {}), "It has no effects")
    assert "Submit to the judges" in screen.buttons
    tried = await alice.click(screen, "Try it")
    assert "Plain" in tried.embeds[0]["description"] and "None of my scratch" not in tried.text


async def test_a_weapon_its_card_and_a_personas_card(sim):
    alice = sim.user("alice")
    await teach(alice, Printed("Mace", "Weapon", marks=("two-hands",)))
    await teach(alice, Printed("Crush", "Attack", taps=("UC",), subtitle="mace"))
    await teach(alice, Printed("Charm", "Event", subtitle="amanda / Richie", marks=("signature",)))
    mace, crush, charm = [await record(sim, alice, name) for name in ("Mace", "Crush", "Charm")]
    assert (mace.weapon, mace.hands, mace.pre_game) == ("primary", 2, True)
    assert (crush.for_weapon, crush.owners) == ("Mace", ())
    assert (charm.owners, charm.signature) == (("Amanda", "Richie Ryan"), True)
    assert len(await sim.bot.library.drafts(sim.server.id, alice.id)) == 3


async def test_a_hybrid(sim):
    alice = sim.user("alice")
    screen = await alice.slash("library add", title="Riposte")
    for label in ("Block", "□ UL", "Second grid…", "Attack", "□ LR", "Damage +", "Done"):
        screen = await alice.click(screen, label)
    card = await record(sim, alice, "Riposte")
    assert (card.kind, card.grid, card.hybrid, card.hybrid_grid, card.damage) == ("block", "UL", "attack", "LR", 3)


async def test_an_effect_is_picked_in_plain_words_and_then_changed(sim):
    alice = sim.user("alice")
    screen = await started(alice, "Fog", "Situation")
    screen = await add_effect(alice, screen, "mill 2", "The opponent Burns 2 cards from the Endurance")
    screen = await alice.select(screen, "0", menu="a line")
    screen = await alice.select(screen, "Each player")
    assert "When its attack succeeds" not in screen.options
    screen = await alice.click(await alice.select(screen, "turn", menu="When"), "+1")
    screen = await alice.select(await alice.click(screen, "Only if…"), "has")
    screen = await alice.click(await alice.select(screen, "An Object"), "Done")
    screen = await alice.select(await alice.select(screen, "need"), "facing")
    screen = await alice.submit(await alice.click(screen, "Type a title or a name"), {"Which?": "Amanda"})
    screen = await alice.select(await alice.select(screen, "traits"), "trait unique")
    screen = await alice.select(await alice.select(screen, "traits"), "lasts 2 turns")
    screen = await alice.click(screen, "The rest is by hand")
    card = await record(sim, alice, "Fog")
    assert card.effects == ("on turn both burn 3 if has object",)
    assert (card.needs, card.traits, card.lasts, card.label) == (
        ('facing "Amanda"',),
        ("unique",),
        "2 turns",
        "partial",
    )
    assert "Apply the rest of its text with /effect." in screen.text
    assert "**Opponent Burns 3" in (await alice.click(screen, "Try it")).text


async def test_text_that_is_not_read_stays_by_hand_and_a_change_asks_for_the_word_again(sim):
    alice = sim.user("alice")
    screen = await started(alice, "Riddle", "Event", text="Draw a card. Swap seats with the judge.")
    assert "Not read:* Swap seats" in screen.text and "Yes, and that is all" not in screen.buttons
    screen = await alice.click(screen, "No, leave it by hand")
    assert (await record(sim, alice, "Riddle")).label == "manual" and "applies none of its text" in screen.text
    screen = await teach(alice, BRICK)
    screen = await alice.submit(await alice.click(screen, "Text and details"), {"text": f"{BRICK.text} Then sing."})
    assert (await record(sim, alice, "Brick")).label == "partial"
    assert "Submit to the judges" not in screen.buttons


async def test_an_effect_that_cannot_happen_is_marked_and_holds_the_card_back(sim):
    alice = sim.user("alice")
    screen = await started(alice, "Odd", "Event")
    offer = await alice.submit(await alice.click(screen, "Add an effect"), {"What happens?": "on hit me draw 1"})
    screen = await alice.select(offer, "effect on hit me draw 1")
    assert "This will not happen" in screen.text
    assert "Change or remove" in (await alice.click(screen, "That is all it does")).text
    await alice.click(await alice.select(screen, "0", menu="a line"), "Remove")
    assert (await record(sim, alice, "Odd")).effects == ()


async def test_a_restart_or_a_closed_message_loses_nothing(sim):
    alice = sim.user("alice")
    first = await alice.slash("library add", title="Cleave")
    await sim.restart()
    await alice.click(await alice.click(first, "Attack"), "□ UL")
    await sim.restart()
    screen = await alice.slash("library add", title="cleave")
    assert "upper left" in screen.text
    form = await alice.click(screen, "Text and details")
    await sim.restart()
    await alice.submit(form, {"text": CLEAVE.text})
    assert (await record(sim, alice, "Cleave")).printed_text == CLEAVE.text


async def test_quick_taps_on_a_grid_all_count_and_a_stale_word_does_not(sim):
    alice = sim.user("alice")
    grid = await alice.click(await alice.slash("library add", title="Cleave"), "Attack")
    await sim.together(*(alice.press(grid, f"□ {square}") for square in ("UL", "MC", "LR")))
    assert (await record(sim, alice, "Cleave")).grid == "UL MC LR"
    old = await alice.slash("library edit", card="Cleave")
    await alice.submit(await alice.click(old, "Text and details"), {"text": "Win the game."})
    assert "nothing was done" in (await alice.click(old, "It has no effects")).text
    assert (await record(sim, alice, "Cleave")).label == "manual"


async def test_a_shipped_card_is_asked_only_for_what_it_lacks(sim):
    alice, shipped = sim.user("alice"), next(c for c in shipped_catalog() if c.title == "Quick Slash")
    name = (await alice.autocomplete("library add", "title", "quick sl"))[shipped.full_name]
    screen = await alice.slash("library add", title=name)
    assert "Damage +" not in screen.buttons and await record(sim, alice, name) is None
    for label in ("□ ML", "Done", "+ Agility", "+ Agility", "Done", "Submit to the judges"):
        screen = await alice.click(screen, label)
    card = await record(sim, alice, name)
    assert (card.id, card.grid, card.gems) == (shipped.id, "ML", ("agility", "agility"))
    assert (card.effects, card.label, card.damage) == (shipped.effects, shipped.label, shipped.damage)


async def test_one_card_never_takes_anothers_name(sim):
    alice = sim.user("alice")
    await teach(alice, BRICK)
    screen = await teach(alice, CLEAVE)
    refused = await alice.submit(await alice.select(screen, "rename"), {"Title": "brick"})
    assert "Another card has that title" in refused.text
    await alice.submit(await alice.select(screen, "rename"), {"Title": "Hew"})
    assert [one.card.title for one in await sim.bot.library.drafts(sim.server.id, alice.id)] == ["Brick", "Hew"]
    screen = await alice.slash("library add", title="Brick", subtitle="Amanda")
    screen = await alice.submit(await alice.click(screen, "Event"), {"subtitle": "Generic", "text": "Draw a card."})
    assert "The subtitle was not changed" in screen.text and "Draw a card." in screen.text
    assert "with a letter or a digit" in (await alice.slash("library add", title="!?")).text


async def test_a_deck_is_taught_from_one_card_to_the_next(sim):
    alice = sim.user("alice")
    names = ["Brick", "Cleave", "Dune", "Eddy", "Flint", "Gale"]
    deck = await alice.slash("deck import", name="Mine", file=("d.txt", "".join(f"2 {n}\n" for n in names).encode()))
    one = await alice.click(await alice.click(deck, "Pick from the 6"), "Teach Eddy")
    assert one.private and not one.edited and "Skip this card" not in one.buttons and "Event" in one.buttons
    screen = await alice.click(deck, "Teach these cards")
    assert "6 cards still to teach" in screen.text
    screen, _ = await fill_in(alice, screen, BRICK)
    screen, _ = await fill_in(alice, screen, CLEAVE)
    await alice.click(screen, "Event")
    for _ in names[2:]:
        screen = await alice.click(screen, "Skip this card")
    assert "Still to teach: Dune, Eddy, Flint, Gale." in screen.text
    assert (await alice.click(screen, "Teach the rest")).embeds[0]["title"] == "Dune"
    assert "Brick, Cleave" in (await alice.click(screen, "Submit 2 cards to the judges")).text


async def test_an_altered_control_changes_nothing(sim):
    alice, bob = sim.user("alice"), sim.user("bob")
    screen = await teach(alice, BRICK)
    card, start = await record(sim, alice, "Brick"), screen.controls[0]["custom_id"].rsplit(":", 2)[0]
    for step in ("setkind:zz", "drop:9", "drop:x", "add:trait declared", "add:lasts ever", "add:effect fly", "zz:"):
        assert not (await alice.forge(screen, f"{start}:{step}")).edited
    for step, value in (("effect:0,who;0", "nobody"), ("test:need;0", "zz"), ("condition:need;0", "zz")):
        assert not (await alice.forge(screen, f"{start}:{step}", [value])).edited
    assert "no such card" in (await bob.forge(await bob.slash("library list"), f"{start}:card:")).text
    assert await record(sim, alice, "Brick") == card


async def test_a_personas_ratings_are_typed_and_limit_its_deck(sim):
    alice = sim.user("alice")
    screen = await started(alice, "Mara Voss", "Persona", **{"Printed text": "She sails.", "Ratings": "5 5"})
    assert "Give six numbers" in screen.text and "She sails." in screen.text
    screen = await alice.submit(await alice.click(screen, "Give its ratings"), {"Ratings": "7, 6, 1, 6, 6, 6"})
    assert "Ratings: 7 Master, 6 Agility, 1 Strength" in screen.text
    await teach(alice, BRICK._replace(limit="6"))
    await alice.slash("deck import", name="Voss", file=("d.txt", b"Persona: Mara Voss\n4 Brick"))
    assert "4 Strength gems of 3" in (await alice.slash("deck check", deck="Voss", format="type2")).text


async def test_the_finer_parts_of_an_effect_and_of_a_need_are_tapped(sim):
    alice = sim.user("alice")
    screen = await started(alice, "Whetstone", "Object", text="Your attacks do +1 damage. Play only if you are Prone.")
    screen = await alice.click(screen, "Yes, and there is more")
    line = await alice.select(await alice.select(screen, "0", menu="a line"), "not opponent prone")
    line = await alice.select(await alice.click(line, "Done"), "1", menu="a line")
    line = await alice.select(await alice.select(line, "For each of what"), "Ally in play")
    asked = await alice.click(await alice.select(line, "For which cards only"), "Type a title")
    line = await alice.submit(asked, {"Which?": "Keel Cut"})
    line = await alice.select(await alice.click(line, "Only if…"), "ahead")
    await alice.select(await alice.click(line, "Only if…"), "not ahead")
    card = await record(sim, alice, "Whetstone")
    assert card.needs == ("not opponent prone",)
    assert card.effects == ('while me attack-damage +1 only "Keel Cut" per ally if not ahead',)


async def test_two_effects_are_added_at_once(sim):
    alice = sim.user("alice")
    screen = await started(alice, "Ambush", "Event", text="A wordy text that the bot cannot read.")
    await add_effect(alice, screen, "opponent discards 2. draw a card", "Add these")
    assert (await record(sim, alice, "Ambush")).effects == ("opponent discard 2", "me draw 1")


async def test_a_card_of_the_cost_list_keeps_its_published_cost_when_taught(sim):
    alice = sim.user("alice")
    await teach(alice, Printed("Flashing Blade", "Event", "Draw a card."))
    card = await record(sim, alice, "Flashing Blade")
    assert (card.effects, card.icons) == (("me draw 1",), ("agility",))
