import pytest

from tests.support.matches import from_position

pytestmark = pytest.mark.features("match", "effect", "disputes")

POSITION = """
card Brick: event
A hand: Brick, Thrust, Upper Left Attack
B hand: Upper Center Block, Lower Left Attack
"""


def public(sim):
    return sim.messages(sim.channel)


async def test_a_manual_card_prompts_and_its_effect_is_posted_at_once(sim):
    duel = await from_position(sim, POSITION)
    alice = duel.alice
    panel = await alice.select(await duel.panel(alice), "Play Brick")
    assert "Yours to apply by hand: Brick. Use `/effect`." in panel.text

    targets = await alice.autocomplete("effect", "target")
    effects = await alice.autocomplete("effect", "effect", "deal 3")
    cards = await alice.autocomplete("effect", "card")
    assert next(iter(cards)) == "Brick"
    answer = await alice.slash(
        "effect", target=targets["My opponent (bob)"], effect=next(iter(effects.values())), card="Brick"
    )

    post = public(sim)[-1]
    assert answer.private
    assert "alice applies Brick by hand" in post.text
    assert "bob takes 3 Direct Damage" in post.text
    assert not post.pings
    await alice.slash("end")
    await duel.panel(duel.bob)
    await duel.bob.slash("attack", card="Lower Left Attack")
    await duel.bob.slash("end")
    assert (await duel.state()).b.status.ability == 12


async def test_the_opponent_can_dispute_it_in_one_tap(sim):
    duel = await from_position(sim, POSITION)
    await duel.alice.slash("effect", target="me", effect="draw 2", card="Brick")
    post = public(sim)[-1]
    await duel.bob.click(post, "Dispute")
    assert (await duel.match()).frozen


async def test_it_can_be_undone(sim):
    duel = await from_position(sim, POSITION)
    before = await duel.state()
    await duel.alice.slash("effect", target="bob", effect="disarm", card="Brick")
    assert (await duel.state()).b.status.weapon == "disarmed"
    await duel.alice.slash("undo")
    assert await duel.state() == before


async def test_off_turn_it_is_a_trigger(sim):
    duel = await from_position(sim, POSITION)
    await duel.bob.slash("effect", target="Me (bob)", effect="roll a die", card="Lucky Coin")
    assert "bob applies Lucky Coin by hand, as a Trigger" in public(sim)[-1].text


@pytest.mark.parametrize(("button", "shown"), [("Agree", True), ("Do not agree", False)])
async def test_a_secret_waits_for_its_owner(sim, button, shown):
    duel = await from_position(sim, POSITION)
    await duel.alice.slash("effect", target="opponent", effect="show hand", card="Spyglass")
    assert not any("Lower Left Attack" in sent.text for sent in duel.alice.seen)
    assert duel.bob.id in public(sim)[-1].pings
    await duel.bob.click(await duel.panel(duel.bob), button)
    assert ("Lower Left Attack" in (await duel.panel(duel.alice)).text) == shown


async def test_an_attack_is_a_target(sim):
    duel = await from_position(sim, POSITION)
    await duel.alice.slash("attack", card="Upper Left Attack")
    (label,) = await duel.alice.autocomplete("effect", "target", "upper")
    effects = await duel.alice.autocomplete("effect", "effect", "", target="A1")
    assert next(iter(effects.values())) == "attack-damage +1"
    panel = await duel.alice.slash("effect", target=label, effect="more damage 2", card="Whetstone")
    assert "would deal 4" in panel.text or "4 damage" in panel.text


async def test_suggestions_name_no_hidden_attack_and_no_card_of_the_opponents_hand(sim):
    duel = await from_position(sim, POSITION)
    alice, bob = duel.alice, duel.bob
    await alice.slash("effect", target="me", effect="hidden attack", card="Cloak")
    await alice.slash("attack", card="Upper Left Attack", hidden=True)
    for user in (bob, sim.user("carol")):
        offered = str([await user.autocomplete("effect", option) for option in ("target", "card")])
        assert "alice's attack 1: Hidden Attack" in offered
        assert "Upper Left Attack" not in offered
        assert "Brick" not in offered
    own = await alice.autocomplete("effect", "card")
    assert "the Hidden Attack" in own
    assert "Upper Left Attack" not in own


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({"target": "the moon"}, "Pick the target"),
        ({"target": "B7"}, "no such attack"),
        ({"effect": "win friends"}, "Write it as"),
        ({"effect": "→"}, "Pick the effect"),
        ({"effect": "draw 1000"}, "0 to 99"),
        ({"card": ";;"}, "Name the card"),
    ],
)
async def test_a_mistake_is_explained_privately_and_changes_nothing(sim, options, told):
    duel = await from_position(sim, POSITION)
    before, posts = await duel.state(), len(public(sim))
    answer = await duel.alice.slash("effect", **{"target": "me", "effect": "draw 1", "card": "Brick"} | options)
    assert answer.private
    assert told in answer.text
    assert (await duel.state(), len(public(sim))) == (before, posts)


async def test_only_a_player_can_and_a_title_stays_text(sim):
    duel = await from_position(sim, POSITION)
    assert "not playing" in (await sim.user("carol").slash("effect", target="A", effect="win", card="X")).text
    await duel.alice.slash("effect", target="me", effect="heal 1", card="@everyone **{B}**")
    post = public(sim)[-1]
    assert not post.pings
    assert "@everyone" not in post.text
    assert "bob" not in post.text
