"""Teaching, declaring, reading and saving cards in the middle of a match."""

import pytest

from bot.engine.effects.phrases import write_effect
from bot.store import declared_cards
from tests.discord_ui.by_hand.test_declare import draw_card
from tests.support.library import approve, draft, taught
from tests.support.matches import from_position
from tests.support.teaching import Printed, fill_in

pytestmark = pytest.mark.features("match", "declare", "effect", "library")

TABLE = "table\nA hand: 8 Thrust\nB hand: 8 Thrust"
UNKNOWN = "card Brick: unknown\nA hand: 2 Brick, 4 Thrust\nB hand: 6 Thrust\nA ability: 10"
BRICK = taught("Brick", "event", "me heal 2", "opponent reveal", printed_text="Gain 2, and look at *their* hand.")


async def own_draft(sim, user, title):
    (found,) = await sim.bot.library.named(user.channel.guild.id, user.id, title)
    assert not found.approved
    return found.card


@pytest.mark.parametrize("approved", [False, True])
async def test_an_unknown_card_that_is_taught_when_drawn_plays_with_its_effects(sim, approved):
    duel = await from_position(sim, UNKNOWN)
    alice, bob = duel.alice, duel.bob
    assert "Teach Brick" in (await duel.panel(alice)).buttons
    await (approve(sim, BRICK) if approved else draft(sim, alice, BRICK))
    ways = await alice.click(await duel.panel(alice), "Play Brick")
    panel = await alice.click(ways, "Play Brick")
    assert "Teach Brick" not in panel.buttons and "Yours to apply by hand: Brick" in panel.text
    await alice.slash("end", draw=0)
    assert (await duel.state()).a.status.ability == 12
    assert not any("Shown from" in sent.text for sent in alice.seen)

    panel = await duel.panel(bob)
    assert "Refuse" in panel.buttons
    read = (await bob.click(panel, "Cards")).text
    assert "look at \\*their\\* hand" in read and "2 Ability" in read and "on their word" in read


async def test_a_card_that_lacked_only_its_grid_keeps_all_its_text(sim):
    line = "card Lunge: unknown; does on hit opponent discard 1"
    duel = await from_position(sim, f"{line}\nA hand: Lunge, 4 Thrust\nB hand: 6 Thrust")
    await duel.alice.click(await draw_card(duel.alice, "Lunge", "MC"), "Attack")
    card = (await duel.state()).cards["A:Lunge"]
    assert (list(map(write_effect, card.text)), card.automation) == (["on hit opponent discard 1"], "automatic")


async def test_many_unknown_cards_are_listed_apart(sim):
    cards = "".join(f"card Odd {n}: unknown\n" for n in range(4))
    duel = await from_position(sim, f"{cards}A hand: Odd 0, Odd 1, Odd 2\nA endurance: Odd 3, 9 Thrust")
    await draft(sim, duel.alice, taught("Odd 1"))
    listed = await duel.alice.click(await duel.panel(duel.alice), "3 unknown cards")
    assert listed.buttons == ["Teach Odd 0", "Play Odd 1", "Teach Odd 2", "Your move"]
    assert (await duel.bob.forge(await duel.panel(duel.bob), f"match:unknown:{duel.id}")).buttons == ["Your move"]


async def test_declare_finds_approved_cards_and_ones_own_drafts_on_this_server_only(sim):
    duel = await from_position(sim, TABLE)
    alice, bob = duel.alice, duel.bob
    await approve(sim, taught("Cleave", "attack", "this undodgeable", grid="UC", damage=3))
    await approve(sim, taught("Cleft"), server=sim.add_server("other"))
    await draft(sim, alice, taught("Clemency"))
    await draft(sim, bob, taught("Cleverness"))
    offered = " ".join(await alice.autocomplete("declare", "title", "cle"))
    assert [title in offered for title in ("Cleave", "Clemency", "Cleft", "Cleverness")] == [True, True, False, False]
    assert "Done" not in (await alice.slash("declare", title="library/generic/clemency")).buttons
    assert "□ UL" in (await alice.slash("declare", title="Cleverness")).buttons
    await alice.click(await alice.slash("declare", title="cleave"), "Attack")
    assert (await duel.state()).cards["A:Cleave"].does("undodgeable")


@pytest.mark.parametrize("position", [TABLE, UNKNOWN])
async def test_a_persona_and_a_pre_game_card_can_be_declared(sim, position):
    duel = await from_position(sim, position)
    alice, bob = duel.alice, duel.bob
    await approve(sim, taught("Methos", "persona", "while me hand-size +2"))
    await alice.click(await alice.slash("declare", title="Methos"), "Put it in play")
    await alice.click(await alice.slash("declare", title="Lucky Coin", kind="pre-game"), "Put it in play")
    assert "one Persona" in (await alice.slash("declare", title="Kell", kind="persona")).text
    assert "in play already" in (await alice.slash("declare", title="Lucky Coin")).text
    assert "your move" in (await bob.slash("declare", title="Methos")).text
    assert [piece.ref for piece in (await duel.state()).a.in_play] == ["A:Methos", "A:Lucky Coin"]
    await bob.click(await duel.panel(bob), "Refuse")
    assert not (await duel.state()).a.in_play


async def test_a_remembered_card_works_on_every_server_and_can_become_a_draft(sim):
    duel = await from_position(sim, TABLE)
    ways = await draw_card(duel.alice, "Cleave", "UL UC", kind="attack", damage="3/6")
    assert "now your draft" in (await duel.alice.click(ways, "Add to the library")).text
    card = await own_draft(sim, duel.alice, "Cleave")
    assert (card.kind, card.grid, card.damage, card.power_damage, card.label) == ("attack", "UL UC", 3, 6, "manual")
    assert "already" in (await duel.alice.click(ways, "Add to the library")).text

    other = sim.add_server("other")
    for name in "alice", "bob":
        sim.user(name, server=other)
    there = await from_position(sim, TABLE, channel=other.channels["general"])
    assert "Attack" in (await there.alice.slash("declare", title="Cleave")).buttons
    await there.alice.slash("declare", title="Brick", kind="event")
    assert "2 drafts" in (await there.alice.slash("library declared")).text
    assert (await own_draft(sim, there.alice, "Brick")).kind == "event"
    assert len(await sim.database.read(declared_cards.all_cards, duel.alice.id)) == 2


def bobs(message):
    options = (option for part in message.controls for option in part.get("options", ()))
    return [option["label"] for option in options if option["description"].startswith("bob")]


async def test_only_cards_that_have_been_seen_can_be_read(sim):
    cards = "".join(f"card {name}: event; does me heal 1\n" for name in ("Held", "Deep", "Spent", "Mine"))
    duel = await from_position(sim, f"{cards}A hand: Mine\nB hand: Held\nB endurance: 9 Deep\nB discard: Spent")
    alice, carol = duel.alice, sim.user("carol")
    first = await alice.slash("match cards")
    assert first.private and bobs(first) == ["Spent"]
    assert "alice's card" in (await alice.select(first, "Mine")).text
    await alice.slash("effect", target="opponent", effect="reveal", card="Deep")
    assert bobs(await alice.slash("match cards")) == ["Spent"]
    await duel.bob.click(await duel.panel(duel.bob), "Agree")
    assert bobs(await alice.slash("match cards")) == ["Held", "Spent"]
    assert (await carol.slash("match cards")).options == ["Spent"]


async def test_one_tap_saves_a_cards_effects_and_changes_no_match(sim):
    duel = await from_position(sim, TABLE)
    alice = duel.alice
    await alice.click(await alice.slash("declare", title="Brick", kind="event"), "Play Brick")
    await alice.slash("effect", target="me", effect="heal 9", card="Brick")
    await alice.slash("undo")
    await alice.slash("effect", target="opponent", effect="damage 2", card="Brick")
    panel = await alice.slash("effect", target="me", effect="heal 1", card="Brick")
    match, seen = await duel.match(), len(duel.bob.seen)
    saved = await alice.click(panel, "Save to Brick")
    assert saved.private and "Saved as your draft" in saved.text
    card = await own_draft(sim, alice, "Brick")
    assert (card.kind, card.effects, card.label) == ("event", ("opponent damage 2", "me heal 1"), "automatic")
    assert (await duel.match(), len(duel.bob.seen)) == (match, seen)
    save = next(part["custom_id"] for part in panel.controls if part.get("label") == "Save to Brick")
    assert "nothing to save" in (await duel.bob.forge(await duel.panel(duel.bob), save)).text


@pytest.mark.parametrize(
    ("card", "move", "by", "target", "effect", "saved"),
    [
        ("event", "play", "bob", "me", "damage 2", ["opponent damage 2"]),
        ("situation", "play", "bob", "opponent", "hand-size +1", ["while me hand-size +1"]),
        ("situation", "play", "alice", "me", "hand-size +1 for match", ["while me hand-size +1"]),
        ("attack UC; manual", "attack", "alice", "A1", "undodgeable", ["this undodgeable"]),
        ("attack UC; manual", "attack", "bob", "A1", "attack-damage +1", ["this attack-damage +1"]),
        ("event", "with", "alice", "A1", "unblockable", ["this unblockable", "with-attack"]),
        ("attack UC; manual", "hit", "bob", "me", "burn 2", ["on hit opponent burn 2"]),
    ],
)
async def test_saved_effects_are_seen_from_the_cards_player(sim, card, move, by, target, effect, saved):
    duel = await from_position(sim, f"card Odd: {card}\nA hand: Odd, 3 Thrust\nB hand: 3 Thrust")
    if move == "play":
        await duel.alice.slash("play", move="Odd")
    else:
        await duel.alice.slash("attack", card="Thrust (with Odd)" if move == "with" else "Odd")
    if by == "bob":
        await duel.alice.slash("end", draw=0)
    if move == "hit":
        await duel.bob.slash("take")
    user = getattr(duel, by)
    await user.click(await user.slash("effect", target=target, effect=effect, card="Odd"), "Save to Odd")
    record = await own_draft(sim, user, "Odd")
    assert [*record.effects, *record.traits] == saved


async def test_an_effect_that_was_refused_is_not_saved(sim):
    duel = await from_position(sim, "card Odd: event\nA hand: Odd\nB hand: 3 Thrust")
    await duel.alice.slash("play", move="Odd")
    await duel.alice.slash("effect", target="opponent", effect="reveal", card="Odd")
    await duel.bob.click(await duel.panel(duel.bob), "Do not agree")
    await duel.alice.click(await duel.alice.slash("effect", target="me", effect="heal 1", card="Odd"), "Save to Odd")
    assert (await own_draft(sim, duel.alice, "Odd")).effects == ("me heal 1",)


async def test_the_panels_button_teaches_a_card_that_is_then_played(sim):
    duel = await from_position(sim, UNKNOWN)
    alice, panel = duel.alice, await duel.panel(duel.alice)
    await fill_in(alice, await alice.click(panel, "Teach Brick"), Printed("Brick", "Event", "Draw a card."))
    await alice.click(await alice.click(await duel.panel(alice), "Play Brick"), "Play Brick")
    assert len((await duel.state()).a.hand) == 6
    assert "Teach Brick" in panel.message.now().buttons


async def test_a_draft_that_has_a_basics_title_cannot_be_declared(sim):
    duel = await from_position(sim, TABLE)
    found = await draft(sim, duel.alice, taught("Thrust", "attack", grid="all", damage=99))
    assert "once a judge has approved" in (await duel.alice.slash("declare", title=found.card.id)).text
    assert "99" not in (await duel.alice.slash("declare", title="Thrust")).text


async def test_a_cards_text_stays_text(sim):
    duel = await from_position(sim, TABLE)
    title, text = "**@everyone** <t:1:R>", "# `x` <@1> {A} <t:1:R> https://example.org " + "*" * 1400
    await draft(sim, duel.alice, taught(title, "situation", *(f"me heal {n}" for n in range(1, 13)), printed_text=text))
    ways = await duel.alice.slash("declare", title=title)
    await duel.alice.click(ways, ways.buttons[0])
    await duel.alice.slash("end")
    read = await duel.bob.click(await duel.panel(duel.bob), "Cards")
    shown = read.text
    assert "12 Ability" in shown and "\\<t:1:R>" in shown and "{A}" in shown
    assert not any(markup in shown for markup in ("@everyone", " <t:", " <@1>", "://", "\n# "))


async def test_the_hand_says_that_a_known_card_needs_only_its_grid(sim):
    duel = await from_position(sim, "A hand: Kick, Thrust\nB hand: Thrust")
    assert "Kick (needs its grid)" in (await duel.panel(duel.alice)).text
