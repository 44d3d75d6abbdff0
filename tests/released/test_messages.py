"""The buttons that a release posted, and the posts that it left unsent, on today's `highlander serve`."""

import re

import pytest

from tests.released.stored import recording

PRESSES = {press["name"]: press for press in recording()["presses"]}
DID = recording()["did"]


def outline(message):
    """What must not change in a message: its first line, who sees it and whom it pings. Other wording may."""
    if "form" in message:
        return message
    return {"first line": message["text"].partition("\n")[0]} | {k: message[k] for k in ("private", "pings", "files")}


def controls(message):
    """Its custom ids, and the move tokens in its menus. Other menus list rules and cards, which come and go."""
    # Which rules a message suggests is the search's business.
    found = {id: values for id, values in message.get("controls", {}).items() if not id.startswith("rule:open:")}
    return set(found) | {
        (id, value) for id in found if id.startswith(("match:pick", "declare:")) for value in found[id]
    }


def assert_same(messages, released):
    assert list(map(outline, messages)) == list(map(outline, released))
    for message, old in zip(messages, released, strict=True):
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
    assert (outline(new["answer"]), new["in place"]) == (outline(old["answer"]), old["in place"])
    if name == "turn the leaderboard":  # its players' ratings are all provisional, so it has no other page
        assert "Nobody has finished 3 matches" in new["answer"]["text"]
    elif not PRESSES[name]["by chance"]:  # a new shuffle decides the rest
        assert_same([new["answer"], *new["posts"]], [old["answer"], *old["posts"]])
