import io
import random
import re

import pytest
from PIL import Image

from bot.discord_ui.kit.text import escape
from bot.pairing import History, Played, bracket, pair, standings
from bot.render.tournament import drawn_bracket
from bot.render.tournament.pictures import bracket_picture, standings_picture
from bot.render.tournament.text import bracket_text, standings_text
from bot.text import length

NAMES = ["Connor", "Amanda of the Very Long Surname", "山田太郎", "@everyone **x**", "Żaneta 🗡", "محمد", "1. Ann", ""]


def event(players, system, rounds=99, seed=0):
    """A history after that many rounds of random results, and the players' names."""
    rng, history = random.Random(seed), History(tuple(str(n) for n in range(1, players + 1)))
    while history.next_round <= rounds and not (paired := pair(history, system)).done:
        results = (
            Played(paired.round, one, other, rng.choice(["win", "loss"] * 6 + ["draw"]) if other else "bye")
            for one, other in paired.pairings
        )
        history = history._replace(played=(*history.played, *results))
    return history, {
        player: NAMES[n] if n < len(NAMES) else f"Immortal {n}" for n, player in enumerate(history.players)
    }


def size(picture):
    return Image.open(io.BytesIO(picture.png)).size


@pytest.mark.parametrize("players", [2, 9, 256])
def test_standings_list_everyone_in_text_and_the_top_in_a_picture(players):
    history, names = event(players, "swiss", 2)
    table = standings(history, "swiss")
    pages = standings_text(table, names, escape, 700)
    assert all(length(page) <= 700 and "@everyone" not in page and "**x**" not in page for page in pages)
    assert re.findall(r"(?m)^\*\*(\d+)\*\* ", "\n".join(pages)) == [str(n) for n in range(1, players + 1)]
    picture = standings_picture(table, names, "Cup", "Round 2")
    assert picture == standings_picture(table, dict(reversed(names.items())), "Cup", "Round 2")
    assert size(picture)[1] < 800 and length(picture.alt) <= 1024
    assert picture.alt.endswith("And 240 more players.") == (players == 256)


def test_a_line_of_the_standings():
    played = Played(1, "a", "b", "win"), Played(1, "c", None, "bye"), Played(2, "a", "c", "draw")
    table = standings(History(("a", "b", "c"), played, {"b": 1}), "swiss")
    (page,) = standings_text(table, {"a": "Ann", "b": "Bo\nBo"}, tie_breaks=False)
    assert page.split("\n") == [
        "1 Player c · 4 pts · 0–0–1 + 1 bye",
        "2 Ann · 4 pts · 1–0–1",
        "3 Bo Bo · 0 pts · 0–1–0 · out",
        "Points · won–lost–drawn",
    ]
    picture = standings_picture(table, {}, "Cup")
    assert "4 points, 0–0–1, 1 bye. 2:" in picture.alt
    assert picture.png != standings_picture([one._replace(byes=0) for one in table], {}, "Cup").png


def test_a_bracket_in_words_has_the_latest_round_first():
    matches = bracket(History(("a", "b", "c"), (Played(1, "a", None, "bye"), Played(1, "b", "c", "loss"))), "single")
    (page,) = bracket_text(matches, "single", {"a": "Ann", "b": "Bo", "c": "Cy"})
    assert re.fullmatch("Round 2 · Final\n· (Ann plays Cy|Cy plays Ann)\nRound 1\n· Cy beat Bo\n· Ann has a bye", page)


@pytest.mark.parametrize("system", ["single", "double"])
@pytest.mark.parametrize("players", [2, 3, 9, 16, 37, 256])
def test_a_bracket_fits_at_every_stage_and_no_match_covers_another(system, players, monkeypatch):
    boxes, draw = [], drawn_bracket._draw_match
    monkeypatch.setattr(drawn_bracket, "_draw_match", lambda on, box, *rest: (boxes.append(box), draw(on, box, *rest)))
    whole, names = event(players, system)
    for rounds in range(0, whole.next_round, 1 if players < 100 else 4):
        boxes.clear()
        matches = bracket(whole._replace(played=tuple(one for one in whole.played if one.round <= rounds)), system)
        picture = bracket_picture(matches, system, names, "Cup")
        width, height = size(picture)
        assert height < 1300 and length(picture.alt) <= 1024
        assert boxes and all(box.x + box.w <= width and box.y + box.h <= height for box in boxes)
        assert all(a.x != b.x or abs(a.y - b.y) >= a.h for n, a in enumerate(boxes) for b in boxes[:n])
        pages = bracket_text(matches, system, names, escape, 900)
        assert all(length(page) <= 900 and page.startswith("**Round") for page in pages)
        assert sum(page.count("\n· ") for page in pages) == len(matches)


def test_an_empty_event_is_drawn():
    assert standings_picture([], {}, "").alt == "Standings."
    assert bracket_picture([], "double", {}, "杯").alt == "Bracket, 杯."
