"""Which version of a library card a match is dealt, and what a draft may do in it."""

import random
from unittest import mock

import pytest
from msgspec.structs import replace

from bot.catalog.catalog import shipped_catalog
from bot.catalog.playable import library
from bot.engine.effects.phrases import write_effect
from bot.service.matches import fairness
from bot.service.matches.proof import verify
from tests.support.library import accept, approve, challenge, draft, import_deck, taught
from tests.support.matches import open_the_record, tap_to_the_end

pytestmark = pytest.mark.features("match", "deck", "declare", "effect", "records", "practice", "library")

REST = taught("Second Wind", "event", "me heal 1")
WARNING = "cards that no judge has approved"


async def card_in(duel, name, seat="A"):
    return (await duel.state()).cards[f"{seat}:{name}"]


async def text_of(duel, name):
    return list(map(write_effect, (await card_in(duel, name)).text))


async def at_the_table(sim, lines):
    """A match in which Alice is to move, and can play any card of her list."""
    await challenge(sim, lines, table=True)
    duel = await accept(sim, size=50)
    if await duel.mover() is duel.bob:
        await pass_turn(duel, duel.bob)
    return duel


async def pass_turn(duel, user):
    await duel.panel(user)
    await user.slash("exert", purpose="nothing")
    await user.slash("end")
    assert await duel.mover() is not user


async def concede(user):
    await user.click(await user.slash("match concede"), "Concede")


async def test_an_approved_card_plays_as_a_shipped_one_does(sim):
    await approve(sim, taught("Glare", "event", "opponent burn 3"))
    duel = await at_the_table(sim, "6 Glare")
    await duel.alice.slash("play", move="Glare")
    await duel.alice.slash("end")
    assert "Refuse" not in (await duel.panel(duel.bob)).buttons
    assert await text_of(duel, "Glare") == ["opponent burn 3"]
    assert not any(WARNING in sent.text for sent in duel.bob.seen)


async def test_a_draft_is_announced_without_its_title_and_can_be_refused(sim):
    await draft(sim, sim.user("alice"), taught("Brick", "event", "opponent damage 2"))
    duel = await at_the_table(sim, "6 Brick")
    assert WARNING in duel.bob.seen[0].text and WARNING in duel.boards[0].text
    assert not any("Brick" in str(sent.payload) for sent in duel.bob.seen)
    await duel.alice.slash("play", move="Brick")
    await duel.alice.slash("end")
    panel = await duel.panel(duel.bob)
    assert "declared Brick" in panel.text and (await duel.state()).lasting
    await duel.bob.click(panel, "Refuse")
    assert not (await duel.state()).lasting and await duel.mover() is duel.alice


async def test_the_challenger_is_told_of_the_accepters_drafts(sim):
    await draft(sim, bob := sim.user("bob"), REST)
    await import_deck(bob, "6 Second Wind")
    assert WARNING not in (await challenge(sim, "6 Head Shot")).text
    duel = await accept(sim, "Mine")
    assert f"bob's deck holds {WARNING}" in duel.boards[0].text


async def test_a_match_keeps_the_version_of_its_challenge_and_a_rematch_takes_the_latest(sim):
    alice = sim.user("alice")
    await approve(sim, REST)
    await draft(sim, alice, taught("Brick", "event", "opponent damage 1"))
    await challenge(sim, "3 Second Wind\n3 Brick")
    await draft(sim, alice, taught("Brick", "event", "opponent damage 9"))
    duel = await accept(sim)
    await approve(sim, replace(REST, effects=("me heal 2",)), taught("Brick", "event", "opponent damage 2"))
    await sim.restart()
    assert [await text_of(duel, name) for name in ("Second Wind", "Brick")] == [["me heal 1"], ["opponent damage 1"]]

    await concede(duel.bob)
    assert WARNING not in (await alice.click(duel.boards[-1], "Rematch")).text
    duel = await accept(sim)
    assert [await text_of(duel, name) for name in ("Second Wind", "Brick")] == [["me heal 2"], ["opponent damage 2"]]


async def test_the_same_deck_on_another_server_brings_none_of_the_firsts_cards(sim):
    await approve(sim, REST)
    await challenge(sim, "6 Second Wind")
    await concede((await accept(sim)).bob)
    other = sim.add_server("other")
    alice, bob = sim.user("alice", server=other), sim.user("bob", server=other)
    offer = await bob.slash("match challenge", opponent=alice, deck="Basic starter (type2)", format="type2")
    await alice.select(await alice.click(offer, "Accept"), "The same deck as last time")
    (match,) = await sim.bot.app.matches.open_matches(alice.id)
    async with sim.bot.app.matches.read(match.id) as tx:
        assert (tx.state.cards["B:Second Wind"].kind, match.unapproved) == ("unknown", "B")


async def test_practice_uses_the_library(sim):
    await approve(sim, REST)
    await draft(sim, alice := sim.user("alice"), taught("Methos", "persona", "on use me draw 1"))
    await import_deck(alice, "Persona: Methos\n6 Second Wind")
    await alice.slash("practice", deck="Mine", format="type2")
    (match,) = await sim.bot.app.matches.open_matches(alice.id)
    async with sim.bot.app.matches.read(match.id) as tx:
        assert tx.state.cards["A:Second Wind"].does("heal") and tx.state.cards["A:Methos"].does("draw")


@pytest.mark.parametrize(
    "effect",
    [
        "me win", "opponent forfeit", "opponent set-ability 1", "opponent lose 99", "opponent reveal",
        "while me allow see-hidden", "on turn me win", 'opponent lose 1 if holding "Head Shot"', "me avoid 1",
    ],
)  # fmt: skip
async def test_what_a_refusal_could_not_take_back_is_left_to_ask_for(sim, effect):
    alice = sim.user("alice")
    await draft(sim, alice, taught("Crown", "situation", "me heal 1", effect))
    await draft(sim, alice, taught("Methos", "persona", "on use me heal 1", effect))
    await challenge(sim, "Persona: Methos\n6 Crown")
    duel = await accept(sim)
    assert [await text_of(duel, name) for name in ("Crown", "Methos")] == [["me heal 1"], ["on use me heal 1"]]
    assert effect in (await card_in(duel, "Crown")).summary


@pytest.mark.parametrize(
    "fields",
    [{}, {"set": "Series Edition"}, {"set": "2nd Edition"}, {"set": "Mine"}, {"part": "x"}, {"owners": ("Methos",)}],
)
async def test_a_draft_never_takes_the_place_of_a_basic_or_head_shot(sim, fields):
    for title in "Thrust", "Head Shot":
        await draft(
            sim, sim.user("alice"), taught(title, "attack", "this unblockable", grid="all", damage=99, **fields)
        )
    assert WARNING not in (await challenge(sim, "Persona: Methos\n6 Head Shot")).text
    duel = await accept(sim)
    for title in "Thrust", "Head Shot":
        assert await card_in(duel, title) == await card_in(duel, title, "B")


@pytest.mark.parametrize("fields", [{}, {"set": "Mine"}, {"part": "x"}])
async def test_a_draft_never_takes_the_place_of_an_approved_card(sim, fields):
    await approve(sim, REST)
    await draft(sim, sim.user("alice"), taught("Second Wind", "event", "me heal 9", **fields))
    await challenge(sim, "6 Second Wind")
    duel = await accept(sim)
    assert await text_of(duel, "Second Wind") == ["me heal 1"] and not (await duel.match()).unapproved


async def test_a_draft_completes_an_approved_card_and_changes_nothing_that_was_known(sim):
    known = taught("Lunge", "attack", "on hit opponent discard 1", damage=3, limit=3, gems=("reason",))
    await approve(sim, known)
    await draft(sim, sim.user("alice"), replace(known, grid="MC", damage=9, limit=6, effects=(), gems=("master",) * 9))
    assert "cannot be played" in (await challenge(sim, "6 Lunge")).text
    await challenge(sim, "3 Lunge\n3 Head Shot")
    duel = await accept(sim)
    card = await card_in(duel, "Lunge")
    assert (card.faces[0].damage, card.gems, "declared" in card.traits) == (3, ("reason",), True)
    assert await text_of(duel, "Lunge") == ["on hit opponent discard 1"]


async def test_a_drafts_gems_and_icons_count_for_nothing_in_a_match(sim):
    await draft(sim, sim.user("alice"), replace(REST, gems=("reason",) * 30, icons=("spirit",) * 30, basic=True))
    await challenge(sim, "6 Second Wind")
    card = await card_in(await accept(sim), "Second Wind")
    assert (card.gems, card.icons, card.traits) == (None, None, ("declared",))


async def test_a_draft_persona_is_read_and_refused_before_it_counts_and_the_record_is_proved(sim):
    await draft(
        sim, sim.user("alice"), taught("Methos", "persona", "while me hand-size +2", printed_text="Hold two more.")
    )
    await challenge(sim, "Persona: Methos\n6 Head Shot")
    duel = await accept(sim)
    assert "Hold two more." in (await duel.bob.slash("match cards")).text
    panel = await duel.panel(duel.bob)
    assert "declared Methos" in panel.text
    await duel.bob.click(panel, "Refuse")
    assert await text_of(duel, "Methos") == []
    await concede(duel.alice)
    verdict = verify(await open_the_record(duel), library())
    assert (verdict.fault, verdict.winner, verdict.checked) == ("", "B", 2)


async def test_a_hidden_draft_wins_nothing_until_it_is_seen_and_accepted(sim):
    await draft(sim, sim.user("alice"), taught("Doom", "attack", "this head-shot", grid="UC", damage=99))
    duel = await at_the_table(sim, "6 Doom")
    alice, bob = duel.alice, duel.bob
    await pass_turn(duel, alice)
    await duel.panel(bob)
    await bob.slash("attack", card="Lower Left Attack", power=True)
    await bob.slash("end")
    await alice.slash("defend", card="Lower Left Block")
    await alice.slash("attack", card="Doom", hidden=True)
    await alice.slash("end")
    assert "Refuse" not in (await duel.panel(bob)).buttons
    await bob.slash("match cards")
    assert not any("Doom" in str(sent.payload) for sent in bob.seen)

    panel = await bob.slash("take")
    assert not (await duel.state()).outcome and "declared Doom" in panel.text
    assert "99 damage" in (await bob.click(panel, "Cards")).text
    await bob.click(await duel.panel(bob), "Refuse")
    state = await duel.state()
    assert not state.outcome and not state.a.chain


@pytest.mark.parametrize("seed", range(4))
async def test_a_match_of_drafts_on_a_clock_is_tapped_to_its_end_and_proved(sim, seed):
    for user in (sim.user("alice"), sim.user("bob")):
        await draft(sim, user, taught("Methos", "persona", "on use me draw 1"))
        await draft(sim, user, taught("Brick", "event", "opponent damage 3", "opponent discard 1"))
        await draft(sim, user, taught("Cleave", "attack", "on hit me heal 1", grid="UL UC", damage=5))
    lines = "Persona: Methos\n6 Brick\n6 Cleave\n2 Never Taught"
    await import_deck(sim.user("bob"), lines)
    with mock.patch.object(fairness, "new_secret", return_value=str(seed)):
        await challenge(sim, lines, clock="3d", phrase="one")
    duel = await accept(sim, "Mine", phrase="two")
    await tap_to_the_end(duel, random.Random(seed))
    assert "Cleave" in (await sim.user("carol").slash("match cards")).options
    verdict = verify(await open_the_record(duel), library())
    assert (verdict.fault, verdict.difference, verdict.winner) == ("", "", (await duel.match()).winner)


async def test_a_grid_that_a_player_supplies_gives_a_shipped_card_all_its_effects(sim):
    lacking = [card for card in shipped_catalog() if card.lacks_grid and card.effects and not card.owners]
    assert len(lacking) >= 3
    for card in lacking:
        await draft(sim, sim.user("alice"), replace(card, grid="MC"))
    catalog = await sim.bot.library.catalog_for(sim.server.id, sim.user("alice").id, [c.name for c in lacking], "match")
    for card in lacking:
        assert catalog.get(card.id) == replace(card, grid="MC", origin="library", traits=(*card.traits, "declared"))
