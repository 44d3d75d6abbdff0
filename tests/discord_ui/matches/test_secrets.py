"""Two runs that differ only in Bob's secrets must look the same to Alice and to a spectator."""

from dataclasses import replace
from unittest import mock

import pytest

from bot.service.by_hand.declaring import mark
from bot.service.matches import fairness
from simulator.in_process.harness import simulate
from simulator.limits import walk
from tests.support.library import accept, challenge, draft, taught
from tests.support.matches import agree_to_open, from_position

TABLE = """
format {format}
A hand: Lower Left Attack, Upper Left Block, Lower Right Block, Thrust{specials}
seed {seed}
B hand: {hidden}, {rest}
B endurance: 5 Thrust, {endurance}
"""
FEATURES = ["match", "privacy", "odds", "effect", "declare", "disputes", "clocks", "records", "rules", "why", "notes"]
ONE = {"seed": 1, "hidden": "Upper Left Attack", "rest": "Head Shot, Lower Left Block", "endurance": "20 Thrust"}
OTHER = {
    "seed": 2,
    "hidden": "Lower Right Attack",
    "rest": "2 Thrust",
    "endurance": "10 Head Shot, 10 Upper Left Block",
}


async def pry(duel, user):
    for command in ("match status", "hand", "match log", "match export", "matches", "privacy export"):
        await user.slash(command)
    for command in ("odds", "clock status", "clock claim", "record"):
        await user.slash(command)
    for command, option in (("effect", "target"), ("effect", "card"), ("declare", "title"), ("odds", "card")):
        await user.autocomplete(command, option)
    step = await user.slash("match replay")
    while "Next" in step.buttons:
        step = await user.click(step, "Next")
    panel = await user.click(duel.boards[0], "Your move")
    for label in "Why?", "Board", "Log":
        if label in panel.buttons:
            await user.click(panel, label)
    for menu in (part for part in panel.controls if part["custom_id"].startswith("match:turn:")):
        # Two answers to one attack: it is refused, whichever of them would have fitted.
        await user.select(panel, *(option["value"] for option in menu["options"][:2]), menu="match:turn:")
    for command, option in {"attack": "card", "defend": "card", "play": "move", "exert": "purpose"}.items():
        await user.autocomplete(command, option)
    for guess in ("head shot", "lower right attack"):
        await user.slash("play", move=guess)
        await user.slash("attack", card=guess)
        await user.slash("play", move=guess[:4])
        await user.slash("odds", card=guess)
        await user.slash("declare", title=guess)
    await user.slash("effect", target="B1", effect="attack-damage +1", card="Nothing")
    await user.slash("effect", target="opponent", effect='heal 1 if holding "Head Shot"', card="Nothing")
    await user.slash("undo")


async def received(folder, secrets, text_only, format):
    specials = ", Quality Blade, Stamina" * (format == "classic")
    if specials:  # with Special Cards on both sides, which differ on Bob's
        rest = "Dodge, Maurice" if secrets is ONE else "Misfortune, Left Guard"
        secrets = secrets | {"rest": rest}
    async with simulate(folder, FEATURES) as sim:
        carol = sim.user("carol")
        duel = await from_position(
            sim, TABLE.format(format=format, specials=specials, **secrets), text_only=text_only, clock="3d"
        )
        alice, bob = duel.alice, duel.bob
        await alice.slash("attack", card="Lower Left Attack", power=True)
        await alice.slash("end", draw=0)
        await duel.panel(bob)
        await bob.slash("take")  # in one run he holds the block, and in the other he does not
        await bob.slash("attack", card=f"{secrets['hidden']} (Hidden)")
        await bob.slash("end")
        await bob.slash("undo")
        form = await bob.slash("match note")
        await bob.submit(form, {next(walk(form.modal["components"]))["label"]: f"I hid {secrets['hidden']}"})
        assert "Hidden Attack" in duel.boards[-1].text
        for user in (alice, carol):
            await pry(duel, user)
        await alice.slash("judge call", question="Is it an upper attack?")
        await alice.click(await alice.slash("match concede"), "Concede")
        await agree_to_open(alice, duel.boards[-1])
        for user in (alice, carol):
            await pry(duel, user)
        return alice.seen, carol.seen, bob.seen


@pytest.mark.parametrize(("text_only", "format"), [(True, "classic"), (False, "classic"), (True, "type2")])
async def test_a_players_secrets_change_nothing_that_others_receive(tmp_path, text_only, format):
    alice, carol, bob = await received(tmp_path / "one", ONE, text_only, format)
    alice_again, carol_again, bob_again = await received(tmp_path / "other", OTHER, text_only, format)
    assert len(alice) > 40 and alice == alice_again
    assert len(carol) > 40 and carol == carol_again
    assert bob != bob_again


TAUGHT = """
card Cleave: unknown
card Smash: unknown
A hand: Lower Left Attack, Upper Left Block, Lower Right Block, Thrust
B hand: {hidden}, {other}, Thrust
B discard: Cleave, Smash
"""


async def pry_into_cards(duel, user):
    read = await user.slash("match cards")
    for control in read.controls:
        for option in control.get("options", ()):
            await user.forge(read, control["custom_id"], [option["value"]])
    panel = await duel.panel(user)
    for title in "Cleave", "Smash":
        await user.forge(read, f"match:cards:{duel.id}:0", [f"B{mark(title)}"])
        await user.forge(panel, f"declare:taught:{duel.id}:{mark(title)}")
        await user.slash("declare", title=f"library/generic/{title.lower()}")
        await user.slash("card", name=title)
        await user.autocomplete("declare", "title", title[:2])
    await user.forge(panel, f"match:unknown:{duel.id}")
    for entry in range(1, (await duel.match()).entries + 1):
        await user.forge(panel, f"effect:save:{duel.id}:{entry}")
    await user.slash("cards", words="secret")
    await user.slash("library export")


async def received_with_drafts(folder, hidden, other, squares):
    """With `squares`, Bob teaches his card, plays it Hidden, and saves an effect to it. Otherwise it is a basic."""
    async with simulate(folder, [*FEATURES, "library", "cards"]) as sim:
        judge = await sim.judge()
        duel = await from_position(sim, TAUGHT.format(hidden=hidden, other=other))
        alice, bob = duel.alice, duel.bob
        await alice.slash("attack", card="Lower Left Attack", power=True)
        await alice.slash("end", draw=0)
        await duel.panel(bob)
        await bob.slash("take")
        if squares:
            text = {"printed_text": f"Secret {squares}", "label": "partial", "by_hand": "The rest."}
            await draft(sim, bob, taught(hidden, "attack", "on hit me heal 1", grid=squares, damage=5, **text))
            await bob.click(await bob.click(await duel.panel(bob), f"Play {hidden}"), "Attack, Hidden")
        else:
            await bob.slash("attack", card=f"{hidden} (Hidden)")
        applied = await bob.slash("effect", target="B1", effect="undodgeable", card="the Hidden Attack")
        if squares:
            assert "Saved as your draft" in (await bob.click(applied, f"Save to {hidden}")).text
        await bob.slash("end")
        for card in "the Hidden Attack", "Cleave", "Smash":
            await alice.slash("effect", target="me", effect="heal 1", card=card)
        for user in alice, judge:
            await pry_into_cards(duel, user)
            await pry(duel, user)
        await alice.click(await alice.slash("match concede"), "Concede")
        for user in alice, judge:
            await user.slash("match cards")
        # The simulator numbers all messages in one series, Bob's private ones too.
        return [[replace(sent, message_id=None) for sent in user.seen] for user in (alice, judge)]


async def test_teaching_playing_and_saving_a_face_down_card_changes_nothing_that_others_receive(tmp_path):
    one = await received_with_drafts(tmp_path / "one", "Cleave", "Smash", "UL UC")
    assert all(len(seen) > 40 for seen in one)
    assert one == await received_with_drafts(tmp_path / "other", "Smash", "Head Shot", "LR")
    assert one == await received_with_drafts(tmp_path / "basic", "Upper Left Attack", "Cleave", "")


async def test_a_challenge_tells_nothing_of_the_unapproved_cards_in_a_deck(tmp_path):
    async def offered(folder, lines, *drafts):
        async with simulate(folder, ["match", "deck", "privacy"]) as sim:
            for card in drafts:
                await draft(sim, sim.user("alice"), card)
            with mock.patch.object(fairness, "new_secret", return_value="0"):
                await challenge(sim, lines, phrase="one")
            duel = await accept(sim, phrase="two")
            for command in "match cards", "match log", "privacy export":
                await duel.bob.slash(command)
            return duel.bob.seen

    seen = await offered(tmp_path / "one", "6 Brick", taught("Brick", "event", "opponent damage 2"))
    assert "no judge has approved" in seen[0].text
    assert seen == await offered(tmp_path / "other", "1 Never Taught\n5 Head Shot")
