import json
import re
import threading

import pytest

from bot.engine.model import grid
from bot.engine.notation import write_card
from bot.service.library import library
from bot.store import declared_cards
from simulator.in_process.harness import simulate
from tests.support.matches import from_challenge, from_position

FEATURES = ("match", "declare", "effect", "privacy")
pytestmark = pytest.mark.features(*FEATURES)

TABLE = "table\nA hand: 8 Thrust\nB hand: 8 Thrust"


async def draw_card(user, title, squares, **options):
    form = await user.slash("declare", title=title, **options)
    for square in squares.split():
        form = await user.click(form, f"□ {square}")
        assert form.private and form.edited
    return await user.click(form, "Done")


async def known(duel, ref):
    return next(card for key, card in (await duel.state()).cards.items() if key[0] + card.name == ref)


async def test_a_table_duel_is_played_to_its_end_with_declared_cards(sim):
    duel = await from_challenge(sim, table=True, accept={"size": 50})
    first = await duel.mover()
    second = duel.bob if first is duel.alice else duel.alice
    assert "`/declare`" in (await duel.panel(first)).text

    await first.click(await draw_card(first, "Cleave", "UL UC", kind="attack", damage="3/6"), "Attack")
    await first.slash("end")
    await duel.panel(second)
    await second.click(await draw_card(second, "High Parry", "UL UC UR", kind="block"), "Defend")
    await second.click(await second.slash("declare", title="Brick", kind="event"), "Play Brick")
    await second.slash("effect", target="opponent", effect="damage 2", card="Brick")
    await second.click(await draw_card(second, "Low Cut", "LL"), "Attack")
    await second.slash("end")
    await duel.panel(first)
    assert "Cleave is blocked" in duel.boards[-1].text

    # A card of the catalog needs only its name, also from an open Exertion.
    await first.slash("exert")
    await first.click(await first.slash("declare", title="back away"), "Defend")
    assert not (await duel.state()).choice
    await first.slash("end")
    await duel.panel(second)
    await second.click(await second.slash("declare", title="Angry Mob"), "Play Angry Mob")
    await second.slash("end")
    await duel.panel(first)

    ways = await first.slash("declare", title="cleave", **{"with": "Head Shot"})
    await first.click(ways, "Attack, with Head Shot")
    await first.slash("end")
    await duel.panel(second)
    await second.slash("take")
    state, match = await duel.state(), await duel.match()
    assert (state.outcome.how, match.player(state.outcome.winner).id) == ("head-shot", first.id)
    assert state.player(match.seat_of(first.id)).status.ability == 15 - 2 - 3


async def test_the_grid_survives_a_restart_at_every_tap(sim):
    duel = await from_position(sim, TABLE)
    form = await duel.alice.slash("declare", title="Wide “Swing”, (v2)")
    assert "Done" not in [part.get("label") for part in form.controls if not part.get("disabled")]
    form = await duel.alice.select(form, "Special Attack")
    for label in ("□ UL", "□ MC", "■ UL", "Damage +", "Damage +", "Damage −", "Allow Power Blow", "Second grid"):
        form = await duel.alice.click(form, label)
    for label in ("□ LL", "Done", "Attack"):
        await sim.restart()
        form = await duel.alice.click(form, label)
    line = write_card(await known(duel, "AWide Swing [v2]"))
    assert line.startswith("Wide Swing [v2]: special attack MC damage 3/5 or block LL;")


async def test_a_card_is_remembered_for_its_player_alone_until_forgotten(sim):
    duel = await from_position(sim, TABLE)
    refused = await draw_card(duel.bob, "Cleave", "UL UC")
    assert "when it is your move" in refused.text
    assert "remembered" in refused.text

    other = await from_position(sim, TABLE, channel=sim.add_channel("other"), names=("bob", "alice"))
    bob, alice = other.alice, other.bob
    (label, *_) = await bob.autocomplete("declare", "title", "cle")
    assert label == "Cleave · yours: Attack 2"
    assert label not in await alice.autocomplete("declare", "title", "cle")
    ways = await bob.slash("declare", title=label)
    assert "upper left, upper center" in ways.text
    assert "■ UL" in (await bob.click(ways, "Change it")).buttons

    (export,) = (await bob.slash("privacy export")).files.values()
    assert json.dumps("Cleave: attack UL UC damage 2/4")[:-1] in export.decode()
    assert "Forgotten" in (await bob.dm.slash("declare", title="CLEAVE", forget=True)).text
    assert "no card of that title" in (await bob.slash("declare", title="Cleave", forget=True)).text
    assert "□ UL" in (await bob.slash("declare", title="Cleave")).buttons


async def test_past_the_cap_the_longest_unused_card_makes_room(sim, monkeypatch):
    monkeypatch.setattr(declared_cards, "MOST_REMEMBERED", 2)
    duel = await from_position(sim, TABLE)
    for title, kind in (("One", "event"), ("Two", "edge"), ("One", None), ("Three", "ally")):
        await sim.advance(seconds=1)
        await duel.alice.slash("declare", title=title, **({"kind": kind} if kind else {}))
    lines = await sim.database.read(declared_cards.all_cards, duel.alice.id)
    assert [line.partition(":")[0] for line in lines] == ["Three", "One"]


async def test_cards_of_one_title_are_told_apart_by_the_list(sim):
    duel = await from_position(sim, TABLE)
    assert "Several different cards" in (await duel.alice.slash("declare", title="Police")).text
    offered = await duel.alice.autocomplete("declare", "title", "police")
    for label, value in list(offered.items())[:2]:
        assert (await duel.alice.slash("declare", title=value)).embeds[0]["title"] in label


async def test_an_unknown_card_in_a_dealt_hand_becomes_what_is_declared(sim):
    duel = await from_position(sim, "card Riddle: unknown; icons agility\nA hand: Riddle, Thrust")
    assert "`/declare`" in (await duel.panel(duel.alice)).text
    assert next(iter(await duel.alice.autocomplete("declare", "title"))) == "Riddle · in your hand"
    await duel.alice.click(await draw_card(duel.alice, "Riddle", "LR"), "Attack")
    card = await known(duel, "ARiddle")
    assert (card.faces[0].grid, card.icons) == (grid.of(["LR"]), ("agility",))
    assert len((await duel.state()).a.hand) == 1


async def test_a_stand_in_takes_the_place_of_a_dealt_card_and_says_so(sim):
    duel = await from_position(sim, "A hand: Thrust, Upper Left Block")
    asked = await draw_card(duel.alice, "Cleave", "UL")
    await duel.alice.click(await duel.alice.select(asked, "Upper Left Block"), "Attack")
    await duel.alice.slash("end", draw=0)
    state = await duel.state()
    assert [state.cards[ref].name for ref in state.a.hand] == ["Thrust"]
    assert "stand in" in duel.boards[-1].text
    assert "Upper Left Block" not in duel.boards[-1].text


async def test_a_card_that_cannot_be_played_is_refused_by_its_rule(sim):
    duel = await from_position(sim, TABLE)
    await duel.alice.slash("attack", card="Thrust")
    await duel.alice.slash("end")
    before = await duel.state()
    refused = await draw_card(duel.bob, "Low Parry", "LL", kind="block")
    assert "does not cover middle center" in refused.text
    assert "Why?" in refused.buttons
    assert await duel.state() == before


async def test_a_double_tap_plays_once_and_an_undo_takes_back_the_declaration_too(sim):
    duel = await from_position(sim, TABLE)
    before = await duel.state()
    await duel.alice.double_click(await draw_card(duel.alice, "Cleave", "UL"), "Attack")
    assert any("nothing was done" in sent.text for sent in duel.alice.seen)
    assert len((await duel.state()).a.chain) == 1
    await duel.alice.slash("undo")
    assert await duel.state() == before


async def test_the_ways_past_the_buttons_are_in_a_menu(sim):
    duel = await from_position(sim, TABLE + "\ncard Oil: edge\nA discard: Oil")
    await duel.alice.slash("effect", target="me", effect="may-hide", card="Cloak")
    ways = await draw_card(duel.alice, "Cleave", "UL")
    await duel.alice.select(ways, "Attack, Power Blow, Hidden, with Oil")
    assert (await duel.state()).a.chain[0].hidden


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({"title": ";;"}, "at least one letter"),
        ({"title": "Unknown card"}, "at least one letter"),
        ({"damage": "lots"}, "as a number"),
        ({"kind": "block", "damage": "3"}, "Only an attack"),
        ({"kind": "ranged attack", "damage": "3/5"}, "never a Power Blow"),
        ({"title": "Thrust", "with": "Mystery"}, "I do not know Mystery"),
        ({"title": "Thrust", "kind": "event"}, "another title"),
    ],
)
async def test_a_mistake_is_explained_privately(sim, options, told):
    duel = await from_position(sim, TABLE)
    answer = await duel.alice.slash("declare", **{"title": "Cleave"} | options)
    assert answer.private
    assert told in answer.text


async def test_someone_elses_form_plays_nothing(sim):
    duel = await from_position(sim, TABLE)
    before = await duel.state()
    play = (await draw_card(duel.alice, "Cleave", "UL")).controls[0]["custom_id"]
    await duel.bob.forge(await duel.bob.slash("declare", title="Cleave"), play)
    assert "Run `/declare` again" in (await sim.user("carol").forge(duel.boards[-1], play)).text
    assert await duel.state() == before


async def test_nobody_can_tell_a_newly_declared_hidden_attack_from_a_basic_one(tmp_path):
    async def received(folder, declares):
        async with simulate(tmp_path / folder, FEATURES) as sim:
            duel = await from_position(sim, TABLE)
            alice, bob = duel.alice, duel.bob
            await alice.slash("effect", target="me", effect="may-hide", card="Cloak")
            if declares:
                await alice.click(await draw_card(alice, "Cleave", "UL UC", damage="5"), "Attack, Hidden")
            else:
                await alice.slash("attack", card="Thrust", hidden=True)
            await alice.slash("end")
            await duel.panel(bob)
            await bob.slash("match log")
            await draw_card(bob, "Parry", "UL UC", kind="block")
            parts = [[s.text, (s.payload or {}).get("components")] for s in bob.seen]
            return re.sub(r"[0-9]{15,}", "ID", json.dumps(parts))

    declared = await received("declared", True)
    assert "Hidden Attack" in declared
    assert ":play." in declared  # the ids, with their versions, are compared too
    assert declared == await received("basic", False)


async def test_the_catalog_is_not_read_on_the_event_loop(sim, monkeypatch):
    threads, load = [], library.load_catalog
    monkeypatch.setattr(library, "load_catalog", lambda data: threads.append(threading.get_ident()) or load(data))
    duel = await from_position(sim, TABLE)
    await duel.alice.click(await duel.alice.slash("declare", title="Brick", kind="event"), "Play Brick")
    assert len(threads) == 2 and threading.get_ident() not in threads
