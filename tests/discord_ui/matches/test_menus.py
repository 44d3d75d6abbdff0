import random

import pytest

from bot.catalog.catalog import shipped_catalog
from bot.catalog.decks.freezing import freeze
from bot.catalog.decks.starters import starters
from bot.discord_ui.features.match.menus import Focus, controls
from bot.engine import FORMATS, Rules, legal_actions, play, start, view
from bot.service.matches.match_view import MatchView
from bot.service.matches.moves import token
from bot.store.matches.rows import Match
from tests.support.invariants import random_action

MATCH = Match(
    server_id=1, channel_id=1, offered_in=1, packed_rules=b"", a_id=1, a_name="a", b_name="b", made_at=0, moved_at=0
)


def reachable(seen):
    """The token of every move that some run of taps leads to."""
    found, visited, ahead = set(), set(), [Focus()]
    while ahead:
        visited.add(focus := ahead.pop())
        menus, buttons = controls(seen, focus)
        assert len(menus) <= 3 and len(buttons) <= 5
        found |= {button.custom_id.split(":")[-1] for button in buttons if ":do:" in button.custom_id}
        for menu in menus:
            assert len({option.label for option in menu.options}) == len(menu.options) <= 25
            for option in menu.options:
                kind, _, rest = option.value.partition(".")
                if kind in ("page", "ways"):
                    step = Focus(rest) if kind == "ways" else Focus(menu.custom_id.split(":")[-1], int(rest))
                    ahead += [step] * (step not in visited)
                else:
                    found.add(kind)
    return found


@pytest.mark.parametrize(
    ("format", "table"), [("type2", False), ("classic", False), ("master", False), ("master", True)]
)
def test_the_menus_offer_exactly_the_legal_moves(format, table):
    decks, rng = [freeze(starter.deck, format, shipped_catalog()) for starter in starters(format)], random.Random(0)
    for number, deck in enumerate(decks[:2] if table else decks):
        state = start(Rules(format, FORMATS[format].options, table), (deck, decks[number - 1]), str(number)).state
        while seat := state.to_move:
            legal = legal_actions(state, seat)
            assert reachable(MatchView(MATCH, view(state, seat), legal, [], "", 0, True, False)) == set(
                map(token, legal)
            )
            state = play(state, random_action(legal, rng)).state
