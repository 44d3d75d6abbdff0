"""Two runs that differ only in Bob's secrets must look the same to Alice and to a spectator."""

import pytest

from simulator.in_process.harness import simulate
from tests.support.matches import agree_to_open, from_position

TABLE = """
format {format}
A hand: Lower Left Attack, Upper Left Block, Lower Right Block, Thrust{specials}
seed {seed}
B hand: {hidden}, {rest}
B endurance: 5 Thrust, {endurance}
"""
FEATURES = ["match", "privacy", "odds", "effect", "declare", "disputes", "clocks", "records"]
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
    await user.click(duel.boards[0], "Your move")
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
