import io
import json
import sys

import pytest

from bot.terminal.cli import main
from tests.support.pdfs import PICTURE, pdf

POST = "Spring Update\n\nFeints\n\nA feint costs one card.\n\nHalts\n\nOnly the referee calls a halt.\n"


@pytest.fixture
def rules(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "post.txt").write_text(POST)

    def run(*words, status=0):
        assert main(["import", "rules", *words]) == status
        printed = capsys.readouterr()
        return printed.out + printed.err

    return run


def stored(tmp_path):
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in (tmp_path / "data/rules").iterdir()}


@pytest.mark.parametrize("name", ["spring-update", "Spring Update", "post.txt"])
def test_import_list_show_remove(rules, name):
    imported, hint = rules("post.txt").splitlines()
    assert imported == "Imported spring-update: Spring Update, 2 sections." and "--remove spring-update" in hint
    assert "From post.txt" in rules("--list")
    assert "== Halts\nOnly the referee calls a halt." in rules("--show", name)
    assert rules("--remove", name) == "Removed spring-update.\n"
    assert "Nothing is imported" in rules("--list")
    assert "--list" in rules("--remove", name, status=2)


def test_importing_twice_changes_nothing(rules, tmp_path):
    rules("post.txt")
    before = stored(tmp_path)
    (tmp_path / "copy.txt").write_text(POST, encoding="utf-16", newline="\r\n")
    assert "nothing changed" in rules("post.txt")
    assert "nothing changed" in rules("copy.txt")
    assert stored(tmp_path) == before


def test_a_title_can_be_given_and_changed(rules):
    rules("post.txt", "--title", "Update 4")
    rules("post.txt", "--title", "Update 4.0")
    assert rules("--list").startswith("update-4: Update 4.0, 2 sections.")


def test_other_text_under_the_same_title_overwrites_nothing(rules, tmp_path):
    rules("post.txt")
    (tmp_path / "post.txt").write_text(POST.replace("one card", "two cards"))
    assert "--remove spring-update\n" in rules("post.txt")
    assert "one card" in rules("--show", "spring-update")
    assert "two cards" in rules("--show", "spring-update-2")
    assert "could be" in rules("--remove", "post.txt", status=2)


def test_a_refusal_leaves_the_rules_as_they_were(rules, tmp_path):
    rules("post.txt")
    before = stored(tmp_path)
    (tmp_path / "scan.pdf").write_bytes(pdf([PICTURE]))
    with (tmp_path / "huge.pdf").open("wb") as file:
        file.truncate(50_000_001)
    assert "scan.pdf was not imported" in rules("scan.pdf", status=2)
    assert "over 50 MB" in rules("huge.pdf", status=2)
    assert "Cannot read" in rules("missing.pdf", status=2)
    assert stored(tmp_path) == before


def test_an_unreadable_import_is_listed_and_can_be_removed(rules, tmp_path):
    rules("post.txt")
    (tmp_path / "data/rules/spring-update.json").write_text("{")
    assert "cannot be read" in rules("--list")
    assert "Removed" in rules("--remove", "spring-update")


def test_a_format_is_given_and_changed(rules):
    assert "quoted in classic and master only" in rules("post.txt", "--format", "type1")
    assert "quoted in type2 and master only" in rules("post.txt", "--format", "master", "--format", "TYPE2")
    assert "nothing changed" in rules("post.txt")
    assert "type2 and master only" in rules("--list")
    assert "goes with a FILE" in rules("--list", "--format", "all", status=2)


@pytest.mark.parametrize(("typed", "scope"), [("what\nmaster\n", "in master only"), ("\n", "in every"), ("", "title")])
def test_a_terminal_is_asked_for_the_format(rules, monkeypatch, typed, scope):
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
    for stream in (sys.stdin, sys.stdout):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    shown = rules("post.txt")
    assert "Which formats is Spring Update for?" in shown and scope in shown.split("Imported")[1]


def test_a_later_update_is_on_the_first_screen_under_any_title(rules, tmp_path, capsys):
    (tmp_path / "new.txt").write_text("Rules Update 3.06\n\nEXHAUSTION\n\nIt now costs six Ability.\n")
    rules("new.txt", "--title", "Winter post")
    main(["rule", "exhaustion"])
    assert "Later update 3.06, which wins where it differs: It now costs six" in capsys.readouterr().out
    main(["rule", "--json", "exhaustion"])
    entry, document, *_ = json.loads(capsys.readouterr().out)["results"]
    assert entry["updates"] == [document] and (document["version"], document["source"]) == ("3.06", "Winter post 3.06")
