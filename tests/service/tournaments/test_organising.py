"""An organiser's acts, and the export, through the use cases."""

import random
import re
from contextlib import nullcontext

import pytest

from bot import pairing
from bot.errors import UserError
from bot.service import privacy, records
from bot.service.results_file.reading import read_results
from bot.service.tournaments import export, histories
from bot.service.tournaments.organising import acts
from bot.service.tournaments.organising.acts import Act
from bot.service.tournaments.organising.proposal import Organiser
from tests.support.organising import JOE, do
from tests.support.tournaments import DAY, ORGANISER, SERVER, player


async def reverse(host, round, number):
    (found,) = [one for one in (await host.view()).field.pairings if one.round == round and number in one.players]
    return await do(host, "correct", found.id, found.opponent_of(found.winner))


async def current(host):
    return {frozenset(one.players): one.id for one in (await host.view()).current}


async def test_a_corrected_swiss_result_moves_the_standings_and_no_pairing(host):
    await host.begin(4, rounds=3)
    await host.play_round()
    before = await current(host)
    told = await reverse(host, 1, 1)
    assert "{1} goes from place 1 to 3, with 0 points and not 3." in told and "has been made stands" in told
    assert await host.points() == {1: 0, 2: 3, 3: 3, 4: 0} and await current(host) == before


async def test_a_correction_changes_who_makes_the_cut_until_its_first_round_is_played(host):
    await host.begin(8, rounds=1, cut=4)
    await host.play_round()
    before = await current(host)
    await host.hand_over(1)
    void = await host.match(4)
    told = await reverse(host, 1, 4)
    assert "In the cut: {8}. Out of it: {4}." in told and "result removed: {1} v {4}." in told
    after = await current(host)
    assert set(after) == {frozenset((1, 8)), frozenset((2, 3))} and after[frozenset((2, 3))] in before.values()
    assert (await host.matches.match(void.id)).status == "over" and (await host.match(8)).status == "playing"
    await host.play_round()
    assert "can no longer be changed" in (told := await reverse(host, 1, 4)) and "{4} would have made it" in told
    assert set(await current(host)) == {frozenset((1, 2))}


async def test_in_an_elimination_the_next_match_is_void_and_an_older_result_is_final(host):
    await host.begin(8, system="single")
    await host.play_round()
    await host.lose(4)
    await host.wait()
    told = await reverse(host, 1, 1)
    assert "{1} is knocked out." in told and "Paired in their place: {8} v {4}." in told
    assert (await host.pairing(4)).result is None
    await host.play_round()
    with pytest.raises(UserError, match="no longer be changed, as round 2 has been played"):
        await reverse(host, 1, 1)


async def test_a_corrected_final_removes_the_second_final(host):
    await host.begin(2, system="double")
    await host.play_round()
    await host.play_round(loser=min)
    assert (await host.tournament()).round == 3
    assert "the event ends" in await reverse(host, 2, 1)
    tournament = await host.tournament()
    assert (tournament.status, tournament.champion, tournament.round) == ("over", 1, 2)
    with pytest.raises(UserError, match="it would take another match"):
        await reverse(host, 2, 1)


async def test_after_the_end_a_correction_or_a_disqualification_changes_the_champion(host):
    await host.begin(2)
    await host.play_round()
    assert "{2} becomes the champion." in await reverse(host, 1, 1)
    assert (await host.tournament()).champion == 2
    assert "{1} becomes the champion." in await do(host, "disqualify", 2)
    assert (await host.tournament()).champion == 1


async def test_a_swap_warns_of_a_rematch_and_of_a_second_bye(host):
    await host.begin(3, rounds=3)
    await host.play_round()
    assert set(await current(host)) == {frozenset((1, 3)), frozenset((2,))}
    told = await do(host, "swap", 2, 3)
    assert "is a rematch of round 1" in told and "another bye for {3}" in told
    assert set(await current(host)) == {frozenset((1, 2)), frozenset((3,))}
    assert await host.points() == {1: 3, 2: 0, 3: 6}
    await host.hand_over(1)
    with pytest.raises(UserError, match="has started"):
        await do(host, "swap", 3, 2)


async def test_an_extension_stops_overtime_and_end_game_goes_on(host):
    await host.begin(2, clock="none", round_length=DAY)
    await host.hand_over(1)
    await host.hand_over(1)
    await host.wait(DAY)
    assert "Time has been called in 1 duel. End Game goes on" in await do(host, "extend", DAY, 0)
    await host.wait(DAY - 100)
    async with host.matches.read((await host.match(1)).id) as tx:
        assert tx.match.status == "playing" and tx.state.end_game


@pytest.mark.parametrize("kind", ["result", "swap", "disqualify", "cancel"])
async def test_a_duel_that_an_organiser_closes_is_in_no_record(host, kind):
    await host.begin(4)
    duel = await host.match(1)
    await do(host, kind, *{"result": ((await host.pairing(1)).id, 1), "swap": (1, 2), "disqualify": (1,)}.get(kind, ()))
    assert (await host.matches.match(duel.id)).status == "over"
    record = await records.record(host.database, SERVER, player(1).id)
    assert (record.rating, record.total[1:], record.friendlies) == (None, (0, 0, 0), None)


async def test_a_judge_who_plays_cannot_rule(host):
    await host.begin(4)
    await host.play_round()
    judge, first = Organiser(player(1), True), (await host.view()).field.pairings[1]
    own, other = await host.pairing(1), await host.pairing(3)
    assert own != other
    refused = [
        ("result", other.id, 3), ("result", own.id, 2), ("correct", first.id, 4), ("swap", 2, 3), ("disqualify", 2),
        ("extend", DAY, 0), ("extend", DAY, own.id), ("extend", DAY, other.id), ("reveal",), ("cancel",),
    ]  # fmt: skip
    for act in refused:
        with pytest.raises(UserError, match="who is not in the event"):
            await do(host, *act, by=judge)
    told = await do(host, "extend", DAY, other.id)
    assert f"It will end <t:{int(other.deadline + DAY)}:f>, and not <t:{int(other.deadline)}:f>." in told
    assert (await host.pairing(3)).deadline == other.deadline + DAY and await host.pairing(1) == own
    await host.drop(1)
    with pytest.raises(UserError, match="You are a player"):
        await do(host, "disqualify", 2, by=judge)


async def test_whoever_has_run_an_event_cannot_then_join_it(host):
    await host.begin(4, rounds=4)
    await host.wait(60)
    await do(host, "disqualify", 1, by=Organiser(player(9), True))
    with pytest.raises(UserError, match="cannot play in it"):
        await host.join(9)
    assert (await host.join(8)).outcome == "entered"


def assert_exported(field, stage):
    """Checks that the file gives the stored standings, and returns the next round that it gives."""
    made, names = export.export(field, stage), {str(one.number): one.name for one in field.entrants}
    _, system, *rounds = made.options.split()
    history = read_results(made.data, system).history
    stored = histories.cut_standings(field) if stage == "cut" else histories.main_standings(field)
    read = pairing.standings(history, system)
    assert [one[:-1] for one in read] == [(names[one.player], *one[1:-1]) for one in stored]
    return pairing.pair(history, system, int(rounds[1]) if rounds else None).pairings


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    "settings", [{"rounds": 4, "cut": 4}, {"system": "single"}, {"system": "double"}, {"system": "round-robin"}]
)
async def test_whatever_an_organiser_does_the_event_ends_and_its_export_pairs_the_same(host, seed, settings):
    rng, done = random.Random(seed), set()
    host.opens_threads = False
    await host.begin(size := rng.randint(5, 7), **settings)
    for _ in range(30):
        for _ in range(4):
            field = (await host.view()).field
            one = rng.choice(field.pairings[-6:])
            correct = "correct", one.id, rng.choice((0, *one.players))
            swap = "swap", *rng.sample(range(1, size + 1), 2)
            act = rng.choice([correct, swap] * 8 + [("disqualify", one.a)])
            try:
                await do(host, *act)
                done.add(act[0])
            except UserError as error:
                assert "{" not in str(error)
        if (view := await host.view()).takes_entries and rng.random() < 0.7:
            await host.join(size := size + 1)
        if view.tournament.status == "over":
            break
        seated = [number for one in view.current for number in one.players]
        assert len(seated) == len(set(seated)) and not view.tournament.trouble
        for one in view.current:
            if one.result is None:
                act = Act("result", one.id, rng.choice(one.players))
                seal = (await acts.describe(host.matches, SERVER, host.id, JOE, act)).seal
                await acts.confirm(host.matches, SERVER, host.id, JOE, act, seal)
        field = (await host.view()).field
        pairs = assert_exported(field, "cut" if field.tournament.cut_after else "swiss")
        await host.wait()
        view = await host.view()
        if view.tournament.cut_after == field.tournament.cut_after and view.tournament.status == "running":
            assert pairs == [(player(one.a).name, one.b and player(one.b).name) for one in view.current]
        else:
            assert not pairs
    assert view.tournament.status == "over" and done
    assert not assert_exported(view.field, "swiss")


async def test_an_unfinished_round_can_be_filled_in_and_paired_on(host):
    await host.begin(5, rounds=4)
    await host.play_round()
    await host.join(6)
    await host.drop(5)
    made = export.export((await host.view()).field)
    filled = re.sub(rb'(?m)^(2,"[^"]+","[^"]+"),""', rb'\1,"win"', made.data)
    assert made.unfinished and filled.count(b'"win"') == made.data.count(b'"win"') + made.unfinished
    for one in (await host.view()).current:
        if one.result is None:
            await do(host, "result", one.id, one.a)
    stored = [(player(one.a).name, one.b and player(one.b).name) for one in (await host.view()).current]
    assert pairing.pair(read_results(filled, "swiss").history, "swiss", 4).pairings == stored


async def test_an_organiser_who_plays_cannot_cancel_to_escape_a_loss_or_to_read_the_decks(host):
    await host.create(3)
    await host.join(own := ORGANISER.id - player(0).id)
    await host.start()
    with pytest.raises(UserError, match="your own duel has been dealt"):
        await do(host, "cancel")
    await host.drop(own)
    with pytest.raises(UserError, match="a match has been decided"):
        await do(host, "cancel")
    await do(host, "cancel", by=Organiser(player(9), True))
    await privacy.forget_user(host.database, ORGANISER.id)
    with pytest.raises(UserError, match="its decks stay secret"):
        await do(host, "reveal", by=Organiser(ORGANISER, True))


@pytest.mark.parametrize(("reveal", "drops", "refusal"), [("end", 0, ""), ("end", 1, "out of"), ("start", 0, "public")])
async def test_an_organiser_who_plays_can_cancel_only_while_they_know_nothing(host, reveal, drops, refusal):
    await host.create(2, reveal=reveal)
    await host.join(own := ORGANISER.id - player(0).id)
    await host.start()  # with the bye
    if drops:
        await host.drop(own)
    with pytest.raises(UserError, match=refusal) if refusal else nullcontext():
        await do(host, "cancel")
    assert (await host.tournament()).status == ("running" if refusal else "cancelled")
