"""fixtures/schema-1.db.gz was written by the first release, and has a row in every table.

It is never written again. Every later version must open it and carry on.
"""

import gzip
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.engine.actions import Defend
from bot.service.app import App
from bot.service.by_hand import remembered
from bot.service.clocks import running
from bot.service.matches import record
from bot.service.matches.audit import check_matches
from bot.service.matches.finding import Requester
from bot.settings import Settings
from bot.store import declared_cards, migrations, privacy
from bot.store.database import Database
from bot.store.matches import entries, outbox, rows
from bot.store.opening import connect
from bot.terminal.cli import main
from simulator.loopback.consistency import delivered, query
from simulator.loopback.players import PlayerPair
from simulator.loopback.server import Loopback

FINISHED, LIVE, DISPUTED, OFFERED, PRACTICE = range(1, 6)
HOUR = 3600


@pytest.fixture
def settings(tmp_path):
    (tmp_path / "data").mkdir()
    settings = Settings(data=tmp_path / "data", use_model=False)
    settings.database.write_bytes(gzip.decompress((Path(__file__).parents[1] / "fixtures/schema-1.db.gz").read_bytes()))
    return settings


def everything(path, what):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump()) if what == "rows" else set(connection.execute(what))


def test_once_opened_it_has_the_tables_and_columns_of_a_new_database(settings, tmp_path):
    """This fails if a released schema file is edited, which no host's database would follow."""
    shape = """SELECT m.name, c.name, c.type, c."notnull", c.pk FROM sqlite_master m
        LEFT JOIN pragma_table_info(m.name) c"""
    for path in (settings.database, tmp_path / "new.db"):
        connect(path).close()
    assert everything(settings.database, shape) == everything(tmp_path / "new.db", shape)


async def test_its_matches_replay_and_go_on(settings):
    async with Database.opened(settings.database) as database:
        matches = App(database).matches
        match = await matches.match(FINISHED)
        export = await record.export(matches, Requester(match.a_id, match.server_id, match.channel_id, FINISHED))
        assert export.whole and "A persona: Amanda" in export.text
        moved_at = (await matches.match(LIVE)).moved_at
        matches = App(database, lambda: moved_at).matches

        async with matches.read(FINISHED) as tx:
            assert entries.state_after(await tx.entries()).outcome.winner == tx.match.winner is not None

        async with matches.change(LIVE) as tx:
            assert (await running.read(tx)).left("A") == pytest.approx(67 * HOUR, abs=60)
            (queued,) = await outbox.queued(tx.connection, LIVE)
            assert queued.post.users == (tx.match.b_id,) and queued.post.view.to_move == "B"
            await tx.play(Defend("B", "Upper Left Block"))
            assert (await tx.recent(None))[-1].text == "Upper Left Attack is blocked."
        assert "Europe/Paris" in str(await database.read(privacy.export_user, tx.match.a_id))

        async with matches.read(DISPUTED) as tx:
            assert "frozen" in tx.match.frozen
            assert any(line.text.startswith("Judge Joan") for line in await tx.recent(None))
        assert remembered.recall(await database.read(declared_cards.by_title, tx.match.a_id), "cleave")
        assert (await database.read(rows.load_deal, OFFERED)).decks[0].cards
    assert (await check_matches(settings)).startswith("4 stored")


async def test_the_real_bot_serves_it(settings):
    sql = "SELECT server_id, channel_id, a_id, b_id FROM matches WHERE id = ?"
    ((server, channel, alice, bob),) = query(settings.data, sql, LIVE)
    async with Loopback() as discord:
        discord.rest.acknowledge_seconds = 60
        discord.add_channel(discord.add_server(id=server), id=channel)
        bot = await discord.serve(settings.data)
        await delivered(settings.data)
        table = PlayerPair(discord, channel, users=(alice, bob))
        await table.play_turn()
        await delivered(settings.data)
        assert [board["pings"] for board in table.boards] == [[bob], [alice]]
        for said, command, options in (
            ("Thrust", "deck show", {"deck": "Mine"}),
            ("sleeved", "rule", {"query": "best sourdough bread recipe"}),
            (", provisional", "record", {}),
            ("bob", "matches", {}),
        ):
            assert said in (await discord.slash(alice, channel, command, **options)).text
        assert bot.errors == discord.problems == []


async def test_a_migration_backs_it_up_first_and_the_backup_restores(settings, tmp_path, monkeypatch):
    before = everything(settings.database, "rows")
    with monkeypatch.context() as newer:
        folder = shutil.copytree(migrations.SCHEMA, tmp_path / "schema") / str(migrations.latest_version() + 1)
        folder.mkdir()
        (folder / "motto.sql").write_text("ALTER TABLE matches ADD motto TEXT; DELETE FROM decks;")
        newer.setattr(migrations, "SCHEMA", folder.parent)
        assert query(settings.data, "SELECT count(*), count(motto) FROM matches") == [(5, 0)]
        assert (await check_matches(settings)).startswith("4 stored")
    (backup,) = (settings.data / "backups").iterdir()
    assert everything(backup, "rows") == before
    assert main(["restore", str(backup)]) == 0
    assert query(settings.data, "SELECT name FROM decks") == [("Mine",)]
