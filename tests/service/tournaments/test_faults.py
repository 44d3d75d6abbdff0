"""A fault or a kill at any step changes nothing but the delay."""

import asyncio
import shutil
from itertools import count

import pytest

from bot.service.tournaments import advancing, delivery, duels, planning
from bot.service.tournaments.transaction import change
from bot.store.connection import Connection
from bot.store.migrations import copy_database
from bot.store.tournaments import rows
from tests.released.stored import query
from tests.support.tournaments import HOUR, ORGANISER, SERVER, hosting


class Killed(BaseException):
    pass


def stored(host):
    path = host.folder / "highlander.db"
    return [
        query(path, "SELECT status, round, cut_after, champion, trouble FROM tournaments"),
        query(path, "SELECT round, table_number, a, b, result, threads FROM tournament_pairings"),
        query(path, "SELECT a_id, b_id, status FROM matches"),
        query(path, "SELECT match_id FROM match_outbox"),
        query(path, "SELECT count(*) FROM tournament_outbox"),
        query(path, "SELECT text FROM tournament_log"),
    ]


async def at_the_start(host):
    await host.create(3, starts_at=host.now + HOUR)
    host.now += HOUR


async def at_the_cut(host):
    await host.begin(3, rounds=1, cut=2, reveal="cut")
    await host.lose((await host.view()).current[0].a)


async def between_duels(host):
    await host.begin(2, best_of=3)
    await host.lose(1)


async def at_the_last_deadline(host):
    await host.begin(2, round_length=HOUR)
    host.now += HOUR
    await host.app.timekeeper.heartbeat.beat(1)


@pytest.mark.parametrize("prepare", [at_the_start, at_the_cut, between_duels, at_the_last_deadline])
async def test_a_kill_at_each_commit_pairs_no_round_twice_and_doubles_no_post(host, tmp_path, monkeypatch, prepare):
    await prepare(host)
    copy_database(tmp_path / "highlander.db", saved := tmp_path / "saved.db")
    began, commit, left = host.now, Connection.commit, [0]
    await host.wait()
    expected = stored(host)

    async def commit_or_die(connection):
        left[0] -= 1
        if left[0] == 0:
            raise Killed
        await commit(connection)

    monkeypatch.setattr(Connection, "commit", commit_or_die)
    for step in count(1):
        (folder := tmp_path / str(step)).mkdir()
        shutil.copy(saved, folder / "highlander.db")
        async with hosting(folder, now=began, event=host.id) as again:
            left[0] = step
            try:
                await again.wait()
                break
            except Killed:
                again.restart()
                await again.wait(advancing.LOOK_SECONDS)
            assert stored(again) == expected, f"killed at commit {step}"
    assert step > 5


async def test_two_processes_that_advance_at_once_pair_one_round(host):
    await host.begin(4)
    for pairing in (await host.view()).current:
        await host.lose(pairing.a)
    await asyncio.gather(*(advancing.advance(host.matches, host.id) for _ in range(4)))
    view = await host.view()
    assert [one.round for one in view.field.pairings] == [1, 1, 2, 2] and len(await host.announced()) == 2


async def test_a_round_paired_from_results_that_have_since_changed_is_not_stored(host, monkeypatch):
    await host.begin(4, system="single")
    in_thread = advancing.in_thread

    async def while_someone_drops(work, field):
        monkeypatch.undo()
        plan = await in_thread(work, field)
        await host.drop(1)
        return plan

    monkeypatch.setattr(advancing, "in_thread", while_someone_drops)
    await host.play_round()
    assert (await host.pairing(1)).round == 1 and (await host.tournament()).champion == 2


@pytest.mark.parametrize(("module", "name"), [(planning, "plan"), (rows, "touch")])
async def test_a_failed_pairing_changes_nothing_and_is_told_once(host, monkeypatch, module, name):
    await host.begin(2, rounds=2)
    await host.lose(1)
    await host.announced()
    real = getattr(module, name)

    def plan(field):
        raise ValueError("no matching")

    async def touch(connection, tournament_id, now):
        if (await rows.by_id(connection, tournament_id)).round == 2:  # all of the round has been written by now
            raise ValueError("no matching")
        await real(connection, tournament_id, now)

    monkeypatch.setattr(module, name, {"plan": plan, "touch": touch}[name])
    for _ in range(3):
        await host.wait(HOUR)
    ((text, pinged),), view = await host.announced(), await host.view()
    assert "cannot be paired" in text and pinged == [ORGANISER.id]
    assert (view.tournament.round, len(view.field.pairings)) == (1, 1)
    monkeypatch.undo()
    await host.wait(HOUR)
    assert ((await host.tournament()).round, (await host.tournament()).trouble) == (2, "")


async def test_results_that_contradict_each_other_are_told_with_the_players_name(host):
    await host.begin(4, system="single")
    await host.play_round()
    async with change(host.matches, SERVER, host.id) as tx:
        first = next(one for one in await tx.pairings() if 1 in one.players)
        await tx.set_pairing(first, result="loss" if first.a == 1 else "win")
    await host.play_round()
    assert "Player 001 is in round 2, but was knocked out" in (await host.announced())[-1][0]


async def test_a_result_that_the_listener_missed_is_taken_from_the_match(host, monkeypatch):
    await host.begin(2)
    with monkeypatch.context() as patched:
        patched.setattr(duels, "_store", None)
        await host.lose(1)
    await host.wait(advancing.LOOK_SECONDS)
    assert (await host.tournament()).champion == 2


async def test_a_damaged_duel_is_played_again(host):
    await host.begin(2)
    for damage in ("UPDATE matches SET snapshot = x'00'", "UPDATE match_entries SET events = x'00'"):
        query(host.folder / "highlander.db", damage)
    await host.lose(1)
    await host.wait(advancing.LOOK_SECONDS)
    assert ((await host.match(1)).id, (await host.pairing(1)).result) == (2, None)
    assert "was damaged" in (await host.announced())[-1][0]


async def test_damaged_decks_stop_only_their_own_matches_and_are_told_once(host):
    await host.create(6)
    query(host.folder / "highlander.db", "UPDATE tournament_decks SET deck = x'00' WHERE number IN (1, 2)")
    await host.start()
    await host.wait(HOUR)
    view = await host.view()
    assert [one.id in view.duels for one in view.current] == [min(one.players) > 2 for one in view.current]
    assert [pinged for text, pinged in await host.announced() if "cannot be read" in text] == [[ORGANISER.id]]
    for number in (1, 2):
        await host.drop(number)
    await host.wait()
    assert not (await host.tournament()).trouble


async def test_an_announcement_keeps_its_nonce_and_its_place_until_it_is_sent(host):
    await host.begin(3)

    async def claim():
        return await delivery.claim(host.matches, lambda server: True, 5)

    (first,) = await claim()
    assert not await claim() and not await delivery.claim(host.matches, lambda server: False, 5)
    await delivery.put_off(host.matches, first.tournament, first.announcements[0])
    host.now += 10
    (second,) = await claim()
    nonces = [list(map(delivery.nonce, batch.announcements)) for batch in (first, second)]
    assert nonces[0] == nonces[1] and len(set(nonces[0])) == 2


async def test_the_message_stays_stale_if_the_event_changed_while_it_was_edited(host):
    async def stale():
        return await delivery.stale(host.matches, lambda server: True)

    await host.create(1)
    (shown,) = await stale()
    await host.join(2)
    await delivery.mark_shown(host.matches, shown, 81)
    (shown,) = await stale()
    await delivery.mark_shown(host.matches, shown, 81)
    await host.wait(HOUR)
    assert not await stale()
    await delivery.message_lost(host.matches, SERVER, 81)
    assert [one.message_id for one in await stale()] == [None]
