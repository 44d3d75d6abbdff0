"""fixtures/schema-5.db.gz is schema-4.db.gz with two events: a Swiss whose final is in overtime, and a ladder.

It is never rewritten.
"""

import pytest

from bot.service.clocks import overtime
from bot.service.tournaments import decks, ladder, overview
from tests.released.stored import query, unzipped
from tests.support.tournaments import DAY, ORGANISER, SERVER, hosting, player

SWISS, LADDER = 1, 2


@pytest.fixture
async def host(tmp_path):
    (path := tmp_path / "highlander.db").write_bytes(unzipped("schema-5.db.gz"))
    ((written_at,),) = query(path, "SELECT max(made_at) FROM tournaments")
    async with hosting(tmp_path, written_at, SWISS) as host:
        yield host


async def test_its_settings_entrants_log_and_announcements_are_read_back(host):
    view = await host.view()
    settings = view.tournament.settings
    assert (settings.cut, settings.best_of, settings.round_length, settings.banned) == (2, 3, DAY, ("Watcher",))
    assert [one.status for one in view.field.entrants] == ["entered", "dropped", "entered", "waiting"]
    assert await host.points() == {1: 3, 3: 3, 2: 0}
    log, _ = await overview.log_of(host.matches, SERVER, SWISS)
    assert (log[-1].user_id, log[-1].reason) == (ORGANISER.id, "Slow play")
    assert (await host.announced())[0] == ("The Gathering: Player 003 is warned.", [player(3).id, ORGANISER.id])


async def test_its_final_is_played_to_the_end_and_the_decks_are_revealed(host):
    async with host.matches.read((await host.match(1)).id) as tx:
        assert await overtime.read(tx)
    await host.play_round(loser=min)
    assert (await host.match(1)).status == "playing"  # the third duel, from the stored decks
    await host.play_round(loser=min)
    assert (await host.tournament()).champion == 3
    (_, first), *_ = await decks.revealed_decks(host.matches, SERVER, SWISS)
    assert first.persona == "The Kurgan"


async def test_someone_still_waits_on_its_ladder(host):
    assert (await ladder.ask(host.matches, SERVER, LADDER, player(1).id)).number == 3


async def test_a_database_from_schema_4_can_hold_an_event(tmp_path):
    (tmp_path / "highlander.db").write_bytes(unzipped("schema-4.db.gz"))
    async with hosting(tmp_path) as host:
        await host.begin(2)
        await host.play_round()
        assert (await host.tournament()).champion == 1
