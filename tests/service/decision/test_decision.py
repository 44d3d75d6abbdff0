"""Over random duels: the figures are what then happens, and nothing that is offered depends on a secret."""

import random

import pytest

from bot.engine import FORMATS, Rules, legal_actions, play, start, view
from bot.engine import actions as a
from bot.engine.secrets import without_secrets
from bot.service.decision import damage
from bot.service.decision.steps import MOST_STEPS, steps
from bot.service.matches.trials import Trials
from tests.support.invariants import random_action, with_other_secrets
from tests.support.odd_cards import odd_deck, second_edition_deck
from tests.support.positions import starter_decks


def positions(format, duels):
    decks, rng = starter_decks(format), random.Random(1)
    for number in range(duels):
        pair = rng.choice(decks), rng.choice(decks)
        state = start(Rules(format, FORMATS[format].options), pair, str(number)).state
        while seat := state.to_move:
            legal = legal_actions(state, seat)
            yield state, seat, legal
            state = play(state, random_action(legal, rng)).state


def due(state, seat):
    return -sum(change for change, cause in view(state, seat).side(seat).adjustments if cause == "attacks")


@pytest.mark.parametrize("format", FORMATS)
def test_each_figure_is_what_the_real_move_then_does(format):
    checked = set()
    for state, seat, legal in positions(format, 5):
        known = Trials(without_secrets(state, seat))
        for action in legal:
            said = damage.in_words(known, action)
            assert said or not isinstance(action, a.Attack | a.Defend | a.Carry | a.Take), action
            match said.split():
                case ["Deals", figure]:
                    shown = view(play(state, action).state, seat).side(seat).chain[len(state.player(seat).chain)]
                    assert shown.damage == int(figure)
                case ["Lets", figure, "through"] | [figure, "damage"]:
                    assert due(play(state, action).state, seat) - due(state, seat) == int(figure)
                case _:
                    continue
            checked.add(type(action))
    assert checked >= {a.Attack, a.Defend, a.Take}


def offered(state, seat):
    known, legal = Trials(without_secrets(state, seat)), legal_actions(state, seat)
    found = steps(known, seat, legal)
    assert len({step.key for step in found}) == len(found) <= MOST_STEPS
    figures = [damage.in_words(known, action) for action in legal]
    figures += [damage.ending_warning(known, action) for action in legal if isinstance(action, a.End)][:1]
    return figures, [(s.key, s.ruled_out_by, damage.in_words(s.before, s.action)) for s in found]


@pytest.mark.parametrize("format", FORMATS)
def test_figures_and_steps_do_not_depend_on_the_opponents_secrets(format):
    rng, hidden = random.Random(2), 0
    for state, seat, _ in positions(format, 4):
        assert offered(state, seat) == offered(with_other_secrets(state, seat, rng), seat)
        hidden += any(strike.hidden for strike in state.pending_against(seat))
    assert hidden


@pytest.mark.parametrize("seed", range(8))
def test_cards_of_the_whole_vocabulary_can_be_tried_and_tell_no_secret(seed):
    rng, deck = random.Random(seed), (odd_deck, second_edition_deck)[seed % 2]
    rules = Rules("master", FORMATS["master"].options, table=seed % 8 > 5)
    state = start(rules, (deck(rng, gems=seed % 3), deck(rng)), str(seed)).state
    for _ in range(120):
        if seat := state.to_move:
            other = state if rules.table else with_other_secrets(state, seat, rng)
            assert offered(state, seat) == offered(other, seat)
            state = play(state, random_action(legal_actions(state, seat), rng)).state
