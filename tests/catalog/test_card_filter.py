import json

import pytest

from bot.catalog.card_filter import typed_filter
from bot.catalog.cards import CardRecord
from bot.catalog.catalog import Catalog
from bot.errors import UserError
from bot.terminal.cli import main


def card(title, kind, **facts):
    return CardRecord(id=title, title=title, kind=kind, **{"set": "Home Set"} | facts)


CARDS = Catalog(
    [
        card("Cut", "attack", grid="UL UC", gems=("agility",)),
        card("Dart", "ranged attack", grid="UL", damage=1, owners=("Duncan MacLeod",)),
        card("Feint", "block", grid="LL", hybrid="attack", hybrid_grid="MC", for_weapon="Rapier"),
        card("Nap", "event", effects=("me draw 1",), printed_text="Draw a card.", set="The Other Set"),
        card("Rapier", "pre-game", weapon="primary", pre_game=True),
        card("Scheme", "situation", plot=True),
    ],
    [],
)


@pytest.mark.parametrize(
    ("typed", "titles"),
    [
        ({"kind": "Attacks"}, "Cut Dart Feint"),
        ({"kind": "ranged attack"}, "Dart"),
        ({"kind": "defense"}, "Feint"),
        ({"kind": "weapon"}, "Rapier"),
        ({"kind": "plot"}, "Scheme"),
        ({"kind": "situation"}, ""),
        ({"owner": "dunc"}, "Dart"),
        ({"owner": "rapier"}, "Feint"),
        ({"owner": "Generic", "kind": "attack"}, "Cut"),
        ({"set": "other"}, "Nap"),
        ({"square": "ul"}, "Cut Dart"),
        ({"square": "UL, UC"}, "Cut"),
        ({"square": "MC"}, "Feint"),
        ({"damage": 2}, "Cut Feint"),
        ({"damage": 0}, ""),
        ({"gem": "Agility"}, "Cut"),
        ({"effect": "draw"}, "Nap"),
        ({"words": "CARD dra"}, "Nap"),
        ({"words": "raw"}, ""),
    ],
)
def test_what_each_field_finds(typed, titles):
    assert [card.title for card in typed_filter(**typed).among(CARDS)] == titles.split()


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ({"kind": "atack"}, "closest are attack"),
        ({"effect": "drw"}, "draw"),
        ({"square": "top"}, "UL UC"),
        ({"words": "%"}, "a letter or a digit"),
        ({"words": "a " * 21}, "20 words"),
    ],
)
def test_a_value_that_no_card_could_have_is_refused(typed, advice):
    with pytest.raises(UserError, match=advice):
        typed_filter(**typed)


def test_the_terminal_pages_through_every_match_once(capsys):
    def page(number):
        assert (
            main(["cards", "--kind", "dodge", "--set", "series", "--per-page", "7", "--page", str(number), "--json"])
            == 0
        )
        return json.loads(capsys.readouterr().out)

    first = page(1)
    found = [card for number in range(1, first["pages"] + 1) for card in page(number)["cards"]]
    assert len({card["id"] for card in found}) == first["total"] > 7
    assert {card["kind"] for card in found} == {"dodge"}
    assert main(["cards", "thrust", "--damage", "3"]) == 0 and "Thrust: Basic Attack · MC" in capsys.readouterr().out
    assert main(["cards", "zzz"]) == 1 and "No card matches" in capsys.readouterr().err
    assert main(["cards", "thrust", "--page", "9"]) == 2 and "no page 9" in capsys.readouterr().err
