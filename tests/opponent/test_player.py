import random

import pytest

from bot.catalog.catalog import shipped_catalog
from bot.catalog.playable import engine_cards
from bot.engine import FORMATS, SEATS, Deck, Rules, legal_actions, play, start, view
from bot.engine.notation import write_action
from bot.opponent import choose
from simulator.random_players import drawing, wins
from tests.support.positions import position, starter_decks


def move(state):
    return choose(view(state, state.to_move), legal_actions(state, state.to_move))


THRUST = "A hand: Thrust | A: attack Thrust | A: end"
HIDDEN = "A: effect A may-hide | A: attack Thrust (hidden) | A: end"
HEAD_SHOT = "A hand: Upper Left Attack, Head Shot | A: attack Upper Left Attack (with Head Shot) | A: end"


@pytest.mark.parametrize(
    ("duel", "expected"),
    [
        (f"B hand: Upper Left Block, Thrust | {THRUST}", "B: defend Upper Left Block"),
        (f"B endurance: 30 Upper Left Block | {THRUST}", "B: exert defense"),
        (f"B endurance: 30 Thrust | {THRUST}", "B: take"),
        (f"B endurance: 29 Thrust, Upper Left Block | {HEAD_SHOT}", "B: exert defense"),
        (f"B hand: Holy Ground: Escape | {HEAD_SHOT}", "B: play Holy Ground: Escape"),
        (f"B in-play: Right Guard | B hand: Upper Left Block | {HEAD_SHOT}", "B: drop"),
        (f"A hand: Thrust | B hand: Upper Left Block | {HIDDEN}", "B: defend Upper Left Block"),
        (f"A hand: Thrust | B hand: Upper Left Block | A: effect A unblockable | {HIDDEN}", "B: take"),
        ("A hand: Holy Ground: Forfeit", "A: exert attack"),
        ("A hand: Angry Mob, Thrust | B ability: 3", "A: play Angry Mob"),
        ("A hand: Angry Mob | A ability: 3", "A: exert attack"),
        ("A hand: Police: Remove, Thrust | A in-play: Carl | A endurance: Thrust | A ability: 4", "A: attack Thrust"),
        ("A hand: Police: Remove | A in-play: Carl | B in-play: Tessa | A: play Police: Remove", "A: choose B Tessa"),
        ("A hand: Thrust, Holy Ground: Forfeit | A: effect A discard 1", "A: choose Holy Ground: Forfeit"),
        ("A endurance: Thrust, Holy Ground: Forfeit | A: effect A search 1", "A: choose Thrust"),
        ("A hand: Thrust | A ability: 5 | A endurance: 3 Thrust | A: attack Thrust", "A: end draw 2"),
        ("A hand: Thrust | A: attack Thrust", "A: end draw"),
    ],
)
def test_it_makes_the_plain_move(duel, expected):
    assert write_action(move(position(duel))) == expected


def test_it_judges_a_card_by_its_effects_and_not_its_name():
    cards = "card Gift: event; does opponent heal 3 | card Holy Ground: event; does opponent damage 3"
    state = position(f"{cards} | A hand: Gift, Holy Ground | B ability: 9")
    assert write_action(move(state)) == "A: play Holy Ground"


def test_it_declines_consent():
    state = position("first A | A deck: 30 Thrust | B deck: 30 Thrust | A: effect B reveal all")
    assert state.choice.kind == "consent"
    assert write_action(move(state)) == "B: decline"


@pytest.mark.parametrize("seed", range(20))
def test_it_finishes_a_duel_with_any_cards(seed):
    rng, cards = random.Random(seed), list(engine_cards(shipped_catalog()).values())
    basics = [card for card in cards if "basic" in card.traits]
    rest = [card for card in cards if card.kind not in ("persona", "pregame")]
    personas = rng.sample([card for card in cards if card.kind == "persona"], 2)
    decks = [Deck((*rng.choices(basics, k=20), *rng.choices(rest, k=35)), (p,), p.name, (4,) * 5) for p in personas]
    state = start(Rules("master", FORMATS["master"].options[: seed % 4]), decks, str(seed)).state
    for _ in range(1500):
        if state.outcome:
            return
        action = move(state)
        card = state.cards.get(f"{action.seat}:{getattr(action, 'card', '')}")
        assert not (card and card.does("forfeit"))
        assert action == move(state)
        state = play(state, action).state
    pytest.fail("the duel does not end")


@pytest.mark.parametrize("format", FORMATS)
def test_it_beats_a_random_player(format):
    rules, decks = Rules(format, FORMATS[format].options), starter_decks(format)
    assert sum(wins(rules, decks[n % len(decks)], n, seat, drawing, []) for n in range(10) for seat in SEATS) >= 17
