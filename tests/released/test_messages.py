"""The buttons that a release posted, and the posts that it left unsent, on today's `highlander serve`."""

import re

import pytest

from tests.released.stored import recording

PRESSES = {press["name"]: press for press in recording()["presses"]}
DID = recording()["did"]


def is_panel(message):
    """The released private panel. Its wording and arrangement are not kept, but its moves are."""
    marks = ("match:undo:", "match:do:", "match:pick:")
    has_moves = any(id.startswith(marks) for id in message["controls"])
    return message["private"] and (has_moves or "**Since your last move**" in message["text"])


def outline(message, released):
    """What must not change in a message: its first line, who sees it and whom it pings. Other wording may."""
    if "form" in message:
        return message
    both_panels = is_panel(released) and (message is released or "Ability: you" in message["text"])
    first = "a panel" if both_panels else message["text"].partition("\n")[0]
    return {"first line": first} | {k: message[k] for k in ("private", "pings", "files")}


def controls(message):
    """Its custom ids, and its moves wherever they are. Other menus list rules and cards, which come and go."""
    found = set()
    for id, values in message.get("controls", {}).items():
        if id.startswith(("match:do:", "match:pick:")):
            at, _, last = id.split(":", 2)[2].rpartition(":")
            found |= {(at, move) for move in values or [last]}
        # Which rules a message suggests is the search's business, and Text only is now beside the board.
        elif not id.startswith(("rule:open:", "match:text:")):
            found |= {id, *((id, value) for value in values if id.startswith("declare:"))}
    return found


def assert_same(messages, released):
    assert len(messages) == len(released)
    for message, old in zip(messages, released, strict=True):
        assert outline(message, old) == outline(old, old)
        assert controls(old) - controls(message) == set()


def test_every_kind_of_button_and_menu_is_pressed():
    ids = [press["id"] for press in PRESSES.values()]
    assert [one for one in recording()["templates"] if not any(re.fullmatch(one, id) for id in ids)] == []


def test_nothing_is_logged_as_an_error_and_no_limit_is_broken(today):
    assert today["faults"] == []


def test_the_queued_posts_are_delivered(today):
    assert today["queued"].keys() == DID["queued"].keys()
    for place, posts in DID["queued"].items():
        assert_same(today["queued"][place], posts)


@pytest.mark.parametrize("name", PRESSES)
def test_a_press_is_answered_as_it_was(today, name):
    new, old = today["presses"][name], DID["presses"][name]
    assert new["answer"], "it was not answered"
    assert (new["matches"], new["moves"]) == (old["matches"], old["moves"])
    if new["deferred"] and old["matches"] and not old["answer"]["private"]:
        return  # On a busy machine the bot says "thinking" first, in private, and a public answer then differs.
    assert outline(new["answer"], old["answer"]) == outline(old["answer"], old["answer"])
    assert new["in place"] == old["in place"]
    if name == "turn the leaderboard":  # its players' ratings are all provisional, so it has no other page
        assert "Nobody has finished 3 matches" in new["answer"]["text"]
    elif not PRESSES[name]["by chance"]:  # a new shuffle decides the rest
        assert_same([new["answer"], *new["posts"]], [old["answer"], *old["posts"]])
