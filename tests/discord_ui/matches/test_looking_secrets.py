"""Two runs that differ only in Bob's secrets must give Alice and a spectator the same menus and the same looks."""

from dataclasses import replace

from bot.service.position.looking import card_key
from simulator.in_process.harness import simulate
from tests.support.library import draft, taught
from tests.support.matches import from_position

TABLE = """
format classic
card Cleave: unknown
card Smash: unknown
card Hack: attack UL; does this unblockable; does on hit opponent draw 1
A hand: Lower Left Attack, Upper Left Block, Lower Right Block, Thrust, Dodge, Stamina, Head Shot
A in play: {blinds}
seed {seed}
B hand: {hand}
B in play: Quality Blade
B discard: Cleave, Smash, {discarded}
B endurance: 5 Thrust, {endurance}
"""
ONE = {"seed": 1, "hand": "Upper Left Attack, Head Shot, Left Guard, Maurice", "endurance": "20 Thrust"}
OTHER = {"seed": 2, "hand": "Hack, Head Shot, Right Guard, Thrust", "endurance": "10 Head Shot, 10 Misfortune"}
GUESSES = "Upper Left Attack", "Hack", "Head Shot", "Left Guard", "Maurice", "Misfortune", "Cleave", "Smash", "Dodge"


async def look_everywhere(duel, user):
    """Every option of every screen, then guesses at cards that no menu offers."""
    first = await user.click(await user.slash("match cards"), "Table and piles")
    screens, tried = [first], set()
    for screen in screens:
        for control in screen.controls:
            for option in control.get("options", ()):
                if (pick := (control["custom_id"], option["value"])) not in tried:
                    tried.add(pick)
                    screens.append(await user.forge(first, pick[0], [pick[1]]))
    for name in GUESSES:
        for place in "card.A", "card.B", "hand.B":
            await user.forge(first, f"match:look:{duel.id}:0", [f"{place}.{card_key(name)}.0"])
    return "\n".join(screen.text for screen in screens)


async def received(folder, secrets, hidden, *, blinds="Quality Blade", discarded="Dodge", squares=""):
    async with simulate(folder, ["match", "effect", "declare", "library"]) as sim:
        carol = sim.user("carol")
        duel = await from_position(sim, TABLE.format(**secrets, blinds=blinds, discarded=discarded))
        alice, bob = duel.alice, duel.bob
        await alice.slash("attack", card="Lower Left Attack", power=True)
        await alice.slash("end", draw=0)
        await duel.panel(bob)
        await bob.slash("take")
        await bob.slash("effect", target="me", effect="capture all guard from hand", card="Quality Blade")
        if squares:
            await draft(sim, bob, taught(hidden, "attack", "on hit me heal 1", grid=squares, printed_text=squares))
            await bob.click(await bob.click(await duel.panel(bob), f"Play {hidden}"), "Attack, Hidden")
        else:
            await bob.slash("attack", card=hidden)
        await look_everywhere(duel, alice)  # while she waits
        await bob.slash("end")
        for user in alice, carol:
            shown = await look_everywhere(duel, user)
            assert "Hidden Attack: pending" in shown and "1 Captured card (face down)" in shown
        # The simulator numbers all messages in one series, Bob's private ones too.
        return [[replace(sent, message_id=None) for sent in user.seen] for user in (alice, carol)]


async def test_a_hand_an_endurance_a_captured_card_and_a_hidden_attack_change_no_look(tmp_path):
    one = await received(tmp_path / "one", ONE, "Upper Left Attack (Hidden)")
    assert all(len(seen) > 40 for seen in one)
    assert one == await received(tmp_path / "other", OTHER, "Hack (Hidden)")


async def test_a_discarded_card_does_not_show_what_its_face_down_copy_was_taught_as(tmp_path):
    one = await received(tmp_path / "one", ONE | {"hand": "Cleave, Smash, Left Guard"}, "Cleave", squares="UL UC")
    assert one == await received(tmp_path / "other", ONE | {"hand": "Cleave, Smash, Left Guard"}, "Smash", squares="LR")


async def test_a_face_down_discard_pile_shows_none_of_its_cards(tmp_path):
    hidden = "Upper Left Attack (Hidden)"
    one = await received(tmp_path / "one", ONE, hidden, blinds="Alex Johnson", discarded="Dodge, Dodge, Thrust")
    assert one == await received(
        tmp_path / "other", ONE, hidden, blinds="Alex Johnson", discarded="Thrust, Thrust, Dodge"
    )
