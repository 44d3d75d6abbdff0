"""Exporting and deleting what tournaments hold."""

import json
import sqlite3
from contextlib import closing

import pytest

from bot.engine.actions import Finish
from bot.errors import UserError
from bot.service import privacy
from bot.service.matches import event_duels
from bot.service.tournaments import decks
from bot.service.tournaments.organising.proposal import Organiser
from bot.service.tournaments.transaction import change
from bot.store.privacy import forget_server
from bot.store.tournaments.privacy import PERSONAL_DATA
from tests.support.organising import do
from tests.support.tournaments import ORGANISER, SERVER, STARTERS, player


def cells(host):
    with closing(sqlite3.connect(host.folder / "highlander.db")) as connection:
        rows = [row for table in PERSONAL_DATA.tables for row in connection.execute(f"SELECT * FROM {table}")]
    return [cell for row in rows for cell in row]


def holds(host, *values):
    return any(
        cell == value or (isinstance(value, str) and value in str(cell)) for cell in cells(host) for value in values
    )


async def exported(host, user):
    return (await privacy.export_user(host.database, user.id, host.now, 10**7))[1].decode()


async def warn(host, number):
    async with change(host.matches, SERVER, host.id) as tx:
        await tx.log(f"{{{number}}} is warned.", ORGANISER, "Stalling again")


async def test_an_export_has_ones_own_deck_and_nobody_elses(host):
    await host.create()
    await host.join(1, STARTERS[1].name)
    await host.join(2, STARTERS[2].name)
    await warn(host, 1)
    (entry,) = json.loads(own := await exported(host, player(1)))["data"]["events"]["entered"]
    assert entry["deck"]["persona"] == STARTERS[1].deck.persona and entry["log"][0]["reason"] == "Stalling again"
    assert STARTERS[2].deck.persona not in own
    organisers = await exported(host, ORGANISER)
    assert "The Gathering" in organisers and "Stalling again" in organisers and "persona" not in organisers


async def test_a_player_who_deletes_their_data_leaves_no_trace_and_the_event_goes_on(host):
    await host.begin(4, rounds=3, reveal="start")
    await warn(host, 1)
    host.opens_threads = False
    await host.play_round()
    traces = player(1).id, player(1).name, "w1", "Stalling"
    assert all(holds(host, trace) for trace in traces)
    await privacy.forget_user(host.database, player(1).id)
    assert not holds(host, *traces)
    host.opens_threads = True
    await host.wait()
    assert (await host.pairing(1)).decided == "forfeit" and (await host.points())[1] == 3
    assert len(await decks.revealed_decks(host.matches, SERVER, host.id)) == 3
    for _ in range(2):
        await host.play_round()
    assert (await host.tournament()).status == "over"
    assert not any(player(1).id in pinged or player(1).name in text for text, pinged in await host.announced())


async def test_a_deletion_before_the_start_frees_a_place(host):
    await host.create(3, most_players=2)
    await privacy.forget_user(host.database, player(1).id)
    await host.wait()
    assert [(one.number, one.status) for one in (await host.view()).field.entrants] == [(2, "entered"), (3, "entered")]


async def test_a_result_outlives_its_match_when_both_players_delete(host):
    await host.begin(2)
    await host.play_round()
    for number in (1, 2):
        await privacy.forget_user(host.database, player(number).id)
    view = await host.view()
    assert view.entrants[view.tournament.champion].name == "Deleted player 1" and sum(view.score(view.current[0])) == 1


async def test_an_event_goes_on_without_its_organiser(host):
    await host.begin(2)
    await warn(host, 1)
    await privacy.forget_user(host.database, ORGANISER.id)
    assert not holds(host, *ORGANISER, "Stalling")
    await host.play_round()
    assert (await host.tournament()).champion == 1


async def test_a_servers_events_go_with_it(host):
    await host.begin(3)
    await host.database.write(forget_server, SERVER + 1)
    assert cells(host)
    await host.database.write(forget_server, SERVER)
    assert not cells(host)


async def test_deleting_lifts_no_limit_on_a_judge_who_played(host):
    await host.begin(4, rounds=4)
    await host.lose(1)
    assert [await privacy.forget_user(host.database, player(1).id) for _ in range(2)] == [1, 1]
    for act in [("reveal",), ("disqualify", 3), ("cancel",), ("extend", 600, 0)]:
        with pytest.raises(UserError, match="before you deleted your data"):
            await do(host, *act, by=Organiser(player(1), True))
    with pytest.raises(UserError, match="cannot judge it"):
        await host.database.read(event_duels.require_not_entered, (await host.match(2)).id, player(1).id)
    with pytest.raises(UserError, match="cannot join it again"):
        await host.join(1)
    assert (await host.join(5)).outcome == "entered"
    events = json.loads(await exported(host, player(1)))["data"]["events"]
    assert events["recognised_after_deletion"] == [{"event": host.id, "as": "player"}]


async def test_whoever_ruled_and_deletes_may_rule_again_and_not_join(host):
    await host.begin(4, rounds=4)
    await host.wait(60)
    await do(host, "extend", 600, 0, by=Organiser(player(8), True))
    async with host.matches.change((await host.match(1)).id) as tx:
        await tx.play(Finish("A", "judge", draw=True), judge=player(9))
    for number in (8, 9):
        await privacy.forget_user(host.database, player(number).id)
        with pytest.raises(UserError, match="You have ruled"):
            await host.join(number)
        await do(host, "extend", 600, 0, by=Organiser(player(number), True))


async def test_before_the_start_only_a_disqualification_is_remembered(host):
    await host.create(2)
    await do(host, "disqualify", 1)
    assert [await privacy.forget_user(host.database, player(number).id) for number in (1, 2)] == [1, 0]
    assert (await host.join(2)).outcome == "entered"
    with pytest.raises(UserError, match="cannot join it again"):
        await host.join(1)


@pytest.mark.parametrize("cancelled", [False, True])
async def test_the_hash_goes_when_the_event_ends(host, cancelled):
    await host.begin(4, rounds=1)
    await host.lose(1)
    await host.wait()
    assert await privacy.forget_user(host.database, player(1).id) == 1
    await (do(host, "cancel") if cancelled else host.play_round())
    assert [await privacy.forget_user(host.database, player(number).id) for number in (1, 2)] == [0, 0]
