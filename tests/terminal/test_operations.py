"""`highlander backup`, `restore` and `doctor`."""

import asyncio
import io
import json
import sys
import zipfile
from contextlib import closing, suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import UserError
from bot.settings import Settings
from bot.store import migrations, servers
from bot.store.backups import restore_backup
from bot.store.database import Database
from bot.store.opening import connect
from bot.terminal.cli import main


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    join(tmp_path / "data", 1)
    return tmp_path / "data"


def join(data, *server_ids):
    with closing(connect(data / "highlander.db")) as connection:
        connection.executemany("INSERT OR IGNORE INTO servers (server_id) VALUES (?)", [(id,) for id in server_ids])
        return {row[0] for row in connection.execute("SELECT server_id FROM servers")}


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def damage(path):
    content = path.read_bytes()
    path.write_bytes(content[:4096] + b"\xff" * (len(content) - 4096))


def test_a_restore_brings_back_the_database_and_imports_and_keeps_what_it_replaces(data):
    for name in ("rules/book.json", "cards/mine.json", "cache/index", ".env"):
        (data / name).parent.mkdir(exist_ok=True)
        (data / name).write_text("old")
    assert main(["backup", "copy.zip"]) == 0
    assert not {"cache/index", ".env"} & set(zipfile.ZipFile("copy.zip").namelist())
    join(data, 2)
    (data / "rules/book.json").write_text("new")
    (data / "cards/later.json").write_text("new")

    assert main(["restore", "copy.zip"]) == 0
    assert join(data) == {1}
    assert (contents(data / "rules"), contents(data / "cards")) == ({"book.json": b"old"}, {"mine.json": b"old"})
    assert (data / ".env").exists()
    (aside,) = (data / "backups").iterdir()
    assert join(aside) == {1, 2}
    assert (aside / "cards/later.json").exists()


async def test_a_backup_works_while_serving_and_a_restore_refuses(data, capsys):
    database = await Database.open(data / "highlander.db")
    try:
        await database.write(servers.mark_present, [2])
        backup = asyncio.create_task(asyncio.to_thread(main, ["backup"]))
        pair = 10
        while not backup.done():
            await database.write(servers.mark_present, [pair, -pair])
            pair += 1
        assert backup.result() == 0
        (file,) = (data / "backups").iterdir()
        assert main(["restore", str(file)]) == 2
        assert "Stop it" in capsys.readouterr().err
    finally:
        await database.close()
    assert main(["restore", str(file)]) == 0
    assert sum(join(data)) == 1 + 2


def test_a_backup_travels_through_pipes_to_a_new_host(data, tmp_path, monkeypatch, capsysbinary):
    assert main(["backup", "-"]) == 0
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(capsysbinary.readouterr().out)))
    monkeypatch.setenv("HIGHLANDER_DATA", str(tmp_path / "new"))
    assert main(["restore", "-"]) == 0
    assert join(tmp_path / "new") == {1}


def test_a_backup_overwrites_nothing_and_needs_something_sound_to_copy(data, tmp_path, monkeypatch, capsys):
    (tmp_path / "taken.zip").write_text("mine")
    assert main(["backup", "taken.zip"]) == 2
    assert (tmp_path / "taken.zip").read_text() == "mine"
    damage(data / "highlander.db")
    assert main(["backup", "out/"]) == 2
    monkeypatch.setenv("HIGHLANDER_DATA", str(tmp_path / "typo"))
    assert main(["backup", "out/"]) == 2
    assert contents(tmp_path / "out") == {}
    said = capsys.readouterr().err.splitlines()
    assert all(word in line for word, line in zip(("exists", "damaged", "nothing to back up"), said, strict=True))


def test_a_damaged_database_is_replaced_from_a_migrations_copy(data, tmp_path):
    migrations.copy_database(data / "highlander.db", tmp_path / "copy.db")
    (data / "rules").mkdir()
    (data / "highlander.db").write_bytes(b"junk" * 2000)
    assert main(["restore", "copy.db"]) == 0
    assert join(data) == {1}
    assert (data / "rules").exists()


def test_a_backup_zipped_again_is_read_and_strange_members_are_ignored(data, tmp_path):
    members = {"highlander-backup.json": '{"format": 1}', "highlander.db": (data / "highlander.db").read_bytes()}
    members |= dict.fromkeys(("../out.json", "rules/../../out.json", "rules/._book.json", ".env"), "x")
    (tmp_path / "again.zip").write_bytes(zipped({f"copy/{name}": content for name, content in members.items()}))
    assert main(["restore", "again.zip"]) == 0
    assert [name for name in contents(tmp_path) if "highlander.db" not in name] == ["again.zip"]


def test_a_bad_backup_changes_nothing(data, tmp_path, capsys):
    manifest, sound = {"highlander-backup.json": '{"format": 1}'}, (data / "highlander.db").read_bytes()
    newer = sound[:60] + (99).to_bytes(4, "big") + sound[64:]
    before = contents(data)
    for content, message in (
        (b"", "not a highlander backup"),
        (zipped(manifest), "not a highlander backup"),
        (zipped(manifest | {"highlander.db": sound})[:-100], "not a highlander backup"),
        (zipped(manifest | {"highlander.db": b""}), "damaged"),
        (zipped({"highlander-backup.json": json.dumps({"format": 2})}), "newer highlander"),
        (zipped(manifest | {"highlander.db": newer}), "newer highlander"),
        (zipped(manifest | {"highlander.db": sound[:4096] + b"\xff" * (len(sound) - 4096)}), "damaged"),
    ):
        (tmp_path / "bad.zip").write_bytes(content)
        assert main(["restore", "bad.zip"]) == 2
        assert message in capsys.readouterr().err
    assert main(["restore", "missing.zip"]) == 2
    assert contents(data) == before


@settings(max_examples=150)
@given(st.booleans(), st.lists(st.tuples(st.integers(-300, 300), st.integers(0, 255)), min_size=1, max_size=4))
def test_a_corrupted_backup_is_restored_or_cleanly_refused(data, bare, flips):
    sound = (data / "highlander.db").read_bytes()
    content = bytearray(sound if bare else zipped({"highlander-backup.json": '{"format": 1}', "highlander.db": sound}))
    for position, value in flips:
        content[position] = value
    with suppress(UserError):
        restore_backup(Settings(data=data.parent / "target"), io.BytesIO(content))
    assert not list(data.parent.glob("target/.staging-*"))


def test_the_doctor_passes_a_sound_installation_and_names_each_fault(data, monkeypatch, capsys):
    def problems():
        code = main(["doctor"])
        lines = capsys.readouterr().out.splitlines()
        assert not any("s3cret" in line for line in lines)
        found = [line.split(None, 1)[1].split(":")[0] for line in lines if line.startswith("PROBLEM")]
        assert code == bool(found)
        return found

    assert problems() == ["Token"]
    monkeypatch.setenv("DISCORD_TOKEN", "s3cret")
    assert problems() == ["Token"]
    monkeypatch.setenv("DISCORD_TOKEN", "a.b.s3cret")
    assert problems() == []
    for name in ("rules", "cards"):
        (data / name).mkdir()
        (data / name / "broken.json").write_text("{")
    damage(data / "highlander.db")
    monkeypatch.setenv("HIGHLANDER_MODEL", str(data / "no-model"))
    assert {"Database", "Rules", "Cards", "Model"} <= set(problems())
    monkeypatch.setenv("HIGHLANDER_SHARD_IDS", "1")
    assert problems() == ["Settings"]


@pytest.mark.parametrize("left", [b"", b"\n"])
def test_an_emptied_database_is_never_taken_for_a_new_one(data, monkeypatch, capsys, left):
    monkeypatch.setattr("bot.store.integrity.time.sleep", lambda seconds: None)
    monkeypatch.setenv("DISCORD_TOKEN", "a.b.c")
    monkeypatch.setattr("bot.discord_ui.runtime.serving.serve", lambda *_, **__: pytest.fail("it started"))
    assert main(["backup", "copy.zip"]) == 0
    (data / "highlander.db").write_bytes(left)
    (data / "highlander.db-wal").write_bytes(b"the latest moves")
    before = contents(data)
    for command, code in (("doctor", 1), ("serve", 2), ("backup", 2)):
        assert main([command]) == code
        said = "".join(capsys.readouterr())
        assert "is empty" in said and str(data / "backups") in said and "intact" not in said
    with pytest.raises(UserError, match="is empty"):
        join(data)
    assert contents(data) == before
    assert main(["restore", "copy.zip"]) == 0
    assert join(data) == {1}


def test_the_doctor_notes_a_missing_contact_and_a_missing_database_beside_its_backups(data, monkeypatch, capsys):
    def notes():
        assert main(["doctor"]) == 0
        return [line.split()[1] for line in capsys.readouterr().out.splitlines() if line.startswith("note")]

    monkeypatch.setenv("DISCORD_TOKEN", "a.b.c")
    assert notes() == ["Contact:"]
    monkeypatch.setenv("HIGHLANDER_CONTACT", "host@example.org")
    assert notes() == []
    assert main(["backup"]) == 0
    (data / "highlander.db").unlink()
    assert notes() == ["Database:"]
