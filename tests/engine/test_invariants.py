import random
from itertools import product

import msgspec
import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from bot.catalog.playable import library
from bot.engine import SEATS, Deck, Event, Refusal, Rules, State, legal_actions, log, play, restore, start, view
from bot.engine import actions as a
from bot.engine.combat.defense_checks import unstoppable
from bot.engine.effects.phrases import PILES, parse_effect
from bot.engine.effects.table import VERBS, options_of
from bot.engine.mechanics.conditions import CONDITIONS
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.mechanics.results import awaits_result
from bot.engine.model.durations import DURATIONS
from bot.engine.model.effect import Condition, Effect
from bot.engine.model.kinds import KINDS
from bot.engine.notation import read_duel, replay, write_match
from bot.judge.entries import load_rulebook
from bot.vocabulary import GEMS
from tests.support.invariants import census, check_secrets, random_action, random_duel, with_other_secrets
from tests.support.odd_cards import BASICS, odd_deck, second_edition_deck

ALL_RULES = [
    Rules("type2"),
    Rules("classic"),
    Rules("master"),
    Rules("master", ("martial", "primal", "urgent")),
    Rules("type2", table=True),
    Rules("master", ("martial", "primal", "urgent"), table=True),
]


def conceivable(state, seat, rng):
    """Moves that a player might try, legal or not."""
    me = state.player(seat)
    refs = {*me.hand, *me.exerted, *(piece.ref for piece in me.in_play), *rng.sample(sorted(state.cards), 3)}
    names = sorted({state.cards[ref].name for ref in refs})
    tries = [kind(seat) for kind in (a.Take, a.Reveal, a.Skip, a.Drop, a.Advance, a.Decline, a.End)]
    tries += [a.Exert(seat, purpose) for purpose in ("attack", "defense", "nothing")]
    tries += [a.End(seat, n) for n in (0, 1, 3, 20)] + [a.GoOn(seat, n) for n in (0, 1, 9)]
    tries += [a.Carry(seat, power, primal) for power, primal in product((False, True), (0, a.ASK))]
    tries += [a.Recover(seat, what, "master", hard) for what, hard in product(("weapon", "feet"), (False, True))]
    for name in names:
        tries += [kind(seat, name) for kind in (a.Guard, a.Drop, a.Play, a.Use, a.Shed, a.Choose)]
        for _ in range(6):
            ways = {way: rng.random() < 0.2 for way in ("power", "as_if")}
            ways |= {
                "exerted": bool(me.exerted),
                "primal": rng.choice((0, 0, 0, a.ASK)),
                "face": rng.choice((0, 0, 1, 2)),
            }
            ways["with_cards"] = tuple(rng.sample(names, rng.random() < 0.3))
            tries.append(a.Defend(seat, name, **ways))
            tries.append(a.Attack(seat, name, hidden=rng.random() < 0.3, martial=rng.random() < 0.2, **ways))
    return tries


def any_condition(rng):
    test = rng.choice([test for test in sorted(CONDITIONS) if not awaits_result(Effect("", condition=Condition(test)))])
    rule = CONDITIONS[test]
    before = "" if rule.secret or test in ("die", "with") else rng.choice(("", "not", "opponent", "not either"))
    return f"{before} {test} " + {"": "", "amount": "3"}.get(rule.takes, "attack")


def any_effect(state, rng):
    name = rng.choice(sorted(VERBS))
    verb, on_attack = VERBS[name], rng.random() < 0.3
    parts = {
        "amount": (amount := str(rng.randint(0, 4))),
        "count": amount,
        "signed": rng.choice(("+2", "-1", "-3 min 1")),
        "kind": rng.choice((*KINDS, *["card"] * 20)),
        "from": f"from {rng.choice(PILES[:5])}",
        "source": rng.choice(("", "from hand", "from exertion")),
        "to": f"to {rng.choice(PILES)}",
        "squares": rng.choice(("UL", "MC LC", "all")),
        "random": rng.choice(("", "random")),
        "word": rng.choice(tuple(verb.words) or ("",)),
    }
    who = "this" if on_attack else rng.choice(("me", "opponent", "both", "either"))
    phrase = " ".join([who, name, *(parts[part] for part in verb.takes)])
    options = {
        "only": f"only {rng.choice((*KINDS, 'basic+attack/non-melee'))}",
        "of": rng.choice(("of opponent", "of situation")),
        "pay": rng.choice(("pay exertion", "pay ability", "pay block", "pay card or-lose 1")),
        "up-to": "up-to",
    }
    phrase += "".join(f" {options[option]}" for option in options_of(name) if rng.random() < 0.4)
    phrase += rng.choice(("", "", "", "", " per attack-played max 2", " per card-held max 3")) * verb.numeric
    phrase += rng.choice(("", "", "", "", "", " now", " at sweep")) * (not on_attack)
    phrase += rng.choice(("", "", "", "", " for 2 turns", " for 2 attacks", *(f" for {unit}" for unit in DURATIONS)))
    if rng.random() < 0.15:
        phrase += f" if {any_condition(rng)}"
    seat = rng.choice(SEATS)
    mine = [state.cards[piece.ref].name for piece in state.player(seat).in_play if not piece.sealed]
    attack = (rng.choice(SEATS), rng.randint(1, 2)) if on_attack else None
    return a.Apply(seat, parse_effect(phrase), rng.choice(mine or [""]), attack, trigger=True, judge=rng.random() < 0.2)


def position(played):
    """The state, less its record of how the move was worded."""
    return msgspec.structs.replace(played.state, unconfirmed=())


class Duel(RuleBasedStateMachine):
    deck = staticmethod(odd_deck)

    @initialize(rules=st.sampled_from(ALL_RULES), seed=st.integers(0, 10**6))
    def begin(self, rules, seed):
        self.rng = random.Random(seed)
        self.setup = (rules, (self.deck(self.rng, seed % 3 == 0), self.deck(self.rng, seed % 3 == 0)), str(seed))
        self.state, events = start(*self.setup)
        self.events, self.actions, self.cards = list(events), [], census(self.state)

    def make(self, action):
        played = play(self.state, action)
        if not isinstance(played, Refusal):
            self.state = played.state
            self.events += played.events
            self.actions.append(action)
        return played

    @rule(count=st.integers(1, 8))
    def offered_moves_are_accepted(self, count):
        for _ in range(count):
            if self.state.to_move:
                action = random_action(legal_actions(self.state, self.state.to_move), self.rng)
                assert not isinstance(self.make(action), Refusal), action

    @precondition(lambda self: self.state.to_move)
    @rule()
    def an_effect_by_hand(self):
        action = any_effect(self.state, self.rng)
        if action.effect.verb not in ("win", "forfeit") or self.rng.random() < 0.2:
            self.make(action)

    @precondition(lambda self: self.state.to_move)
    @rule(seat=st.sampled_from(SEATS))
    def a_contest(self, seat):
        self.make(a.Contest(seat))

    @precondition(lambda self: self.state.to_move and not self.state.rules.table)
    @rule()
    def accepted_moves_are_offered_and_refusals_keep_secrets(self):
        state, seat = self.state, self.state.to_move
        offered, twin = legal_actions(state, seat), with_other_secrets(state, seat, self.rng)
        for action in self.rng.sample(tries := conceivable(state, seat, self.rng), min(40, len(tries))):
            result, other = play(state, action), play(twin, action)
            assert isinstance(result, Refusal) == isinstance(other, Refusal), action
            if isinstance(result, Refusal):
                assert result == other
                assert action not in offered
                assert load_rulebook().get(result.rule) and result.reason and result.instead
            elif action not in offered:
                # A shorthand, such as leaving out which grid of a hybrid, must do what some offered move does.
                same_kind = (o for o in offered if type(o) is type(action))
                futile = action == a.Exert(seat, "defense") and unstoppable(PlayerContext(state, seat))
                assert futile or any(position(play(state, o)) == position(result) for o in same_kind), action

    @invariant()
    def cards_are_conserved_and_there_is_a_move(self):
        assert census(self.state) == self.cards
        assert self.state.outcome or legal_actions(self.state, self.state.to_move)

    @invariant()
    def secrets_change_nothing_for_the_other_seat(self):
        if not self.state.rules.table:
            check_secrets(self.state, self.rng)

    def teardown(self):
        if not hasattr(self, "state"):
            return
        stored = msgspec.json.decode(msgspec.json.encode(self.events), type=list[Event])
        assert restore(stored) == self.state == msgspec.json.decode(msgspec.json.encode(self.state), type=State)
        assert all(load_rulebook().get(said.rule) for said in log(stored, None) if said.rule)
        steps = list(replay(read_duel(write_match(*self.setup, None, self.actions), library())))
        assert not [step for step in steps if step.refusal]
        if steps:
            assert (steps[-1].state.a, steps[-1].state.b) == (self.state.a, self.state.b)
            assert steps[-1].state.outcome == self.state.outcome


class SecondEditionDuel(Duel):
    deck = staticmethod(second_edition_deck)


TestDuel, TestSecondEditionDuel = Duel.TestCase, SecondEditionDuel.TestCase
TestDuel.settings = TestSecondEditionDuel.settings = settings(
    max_examples=40, stateful_step_count=50, phases=[Phase.generate]
)  # shrinking takes minutes


@pytest.mark.parametrize("seed", range(10))
def test_a_duel_of_basics_ends(seed):
    deck = Deck(BASICS * 4)
    state, _, _ = random_duel(Rules(), (deck, deck), seed, thorough=0.3)
    assert state.outcome.how in ("head-shot", "ability")


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
@pytest.mark.parametrize("seed", range(3))
def test_a_duel_of_odd_cards_ends(rules, seed):
    rng = random.Random(seed)
    state, _, _ = random_duel(rules, (odd_deck(rng), odd_deck(rng)), seed)
    assert state.outcome.winner in SEATS


@pytest.mark.parametrize("table", [False, True])
@pytest.mark.parametrize("seed", range(12))
def test_a_duel_of_second_edition_cards_ends(table, seed):
    rng = random.Random(seed)
    decks = (second_edition_deck(rng, seed % 2), second_edition_deck(rng, seed % 2))
    state, _, _ = random_duel(Rules(table=table), decks, seed, thorough=0.1)
    assert state.outcome.winner in SEATS


def test_a_player_names_only_a_gem_that_their_endurance_holds():
    deck = Deck(tuple(msgspec.structs.replace(card, gems=(GEMS[1],)) for card in BASICS * 4))
    mixed = Deck((*deck.cards[1:], msgspec.structs.replace(BASICS[0], name="Odd", gems=(GEMS[2],))))
    state, _ = start(Rules(), (mixed, deck), "seed")
    assert view(state, "A").choice.options == GEMS[1:3]
    assert play(state, a.Choose("A", GEMS[3])).rule == "who-goes-first"
    state, _ = play(state, a.Choose("A", GEMS[2]))
    state, _ = play(state, a.Choose("B", GEMS[1]))
    assert (state.turn.seat, len(state.b.hand), len(state.b.endurance)) == ("B", 15, 49)
