"""What must hold after every move of every duel."""

import random
from collections import Counter

from msgspec.structs import replace

from bot.engine import OTHER, SEATS, Refusal, legal_actions, log, play, restore, start, view
from bot.engine.actions import End
from bot.store.matches.snapshots import pack_state, unpack_state


def census(state):
    """Every card, wherever it is. At the table cards are named and forgotten again, so only their number counts."""
    refs = Counter()
    for player in (state.a, state.b):
        refs.update(player.hand + player.endurance + player.discard + player.removed + player.exerted)
        for piece in player.in_play:
            refs.update((piece.ref, *piece.captured))
    return refs.total() if state.rules.table else refs


def with_other_secrets(state, seat, rng):
    """The same duel as far as `seat` can tell: the opponent's hidden cards and both Endurance orders are changed."""
    foe_seat = OTHER[seat]
    me, foe = state.player(seat), state.player(foe_seat)
    own = sorted(ref for ref in state.cards if ref[0] == foe_seat)

    def others(refs):
        return tuple(rng.choice(own) if ref[0] == foe_seat else ref for ref in refs)

    looking = state.choice is not None and state.choice.seat == seat and state.choice.kind == "cards"
    if not looking:
        me = replace(me, endurance=tuple(rng.sample(me.endurance, len(me.endurance))))
        foe = replace(foe, hand=others(foe.hand), endurance=others(foe.endurance), exerted=others(foe.exerted))
    plain = [ref for ref in own if (attacks := state.cards[ref].attacks) and attacks[0].kind == "attack"]
    for strike in foe.chain:
        if strike.hidden and view(state, seat).side(foe_seat).chain[strike.number - 1].card is None:
            ref = rng.choice(plain)
            changed = replace(strike, ref=ref, face=state.cards[ref].attacks[0])
            chain = tuple(changed if other.number == strike.number else other for other in foe.chain)
            in_play = tuple(replace(p, ref=ref) if p.id == strike.piece else p for p in foe.in_play)
            foe = replace(foe, chain=chain, in_play=in_play)
    a, b = (me, foe) if seat == "A" else (foe, me)
    return replace(state, a=a, b=b, seed="another seed")


def check_secrets(state, rng):
    for seat in SEATS:
        twin = with_other_secrets(state, seat, rng)
        assert view(twin, seat) == view(state, seat)
        assert view(twin, None) == view(state, None)
        assert legal_actions(twin, seat) == legal_actions(state, seat)


def random_action(actions, rng):
    """A kind of move first, so that the many ways to end a turn do not crowd out the rest."""
    kind = rng.choice(sorted({type(action).__name__ for action in actions}))
    fitting = [action for action in actions if type(action).__name__ == kind]
    return fitting[0] if isinstance(fitting[0], End) and rng.random() < 0.8 else rng.choice(fitting)


def random_duel(rules, decks, seed, thorough=0.05, most_moves=5000):
    """Play to the end, checking all the way. `thorough` is the share of moves that get the slow checks too."""
    rng = random.Random(seed)
    state, events = start(rules, decks, str(seed))
    events, actions, cards = list(events), [], census(state)
    while state.to_move:
        assert len(actions) < most_moves, "the duel does not end"
        offered = legal_actions(state, state.to_move)
        assert offered, f"stuck after {log(events, None)[-5:]}"
        assert not legal_actions(state, OTHER[state.to_move])
        if rng.random() < thorough:
            check_secrets(state, rng)
            assert unpack_state(pack_state(state)) == state  # a match goes on the same, whether or not it was at hand
            for action in offered:
                assert not isinstance(play(state, action), Refusal), action
        actions.append(random_action(offered, rng))
        played = play(state, actions[-1])
        assert not isinstance(played, Refusal), (actions[-1], played)
        state = played.state
        events += played.events
        assert census(state) == cards, actions[-1]
    assert restore(events) == state
    return state, events, actions
