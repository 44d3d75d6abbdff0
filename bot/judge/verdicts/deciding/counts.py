"""Questions that count cards or attacks, and what a turn requires."""

from collections.abc import Callable

from bot.engine import actions as a
from bot.engine.mechanics.exertion import extra_card
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.phases.turn import draw_allowed, room
from bot.judge.verdicts.deciding.position import Position
from bot.judge.verdicts.facts import NoVerdict
from bot.judge.verdicts.settings import tested_attribute
from bot.judge.verdicts.verdict import Finding
from bot.text import counted
from bot.vocabulary import ATTRIBUTES


def _must(position: Position) -> Finding:
    seat, what = position.facts.ask.who, position.facts.ask.what
    position.give_turn(seat)
    if what == "defend":
        if not position.allows(a.Take(seat)):
            raise NoVerdict("")
        return Finding("", False, reasons=("A player may let any attack hit.",), rules=("defense-phase",))
    if what == "discard":
        found = _discard(position)
        return found._replace(headline="", holds=bool(found.number), number=None)
    position.take_attacks()
    if what == "exert":
        refusal = position.attempt(a.End(seat, 0))
        if refusal and refusal.rule == "golden-rules" and not position.facts.sides[seat].no_spare:
            raise NoVerdict(f"Not if you play a card instead. {refusal.reason}")
        reason = refusal.reason if refusal else "The turn can end without one."
        return Finding("", bool(refusal), reasons=(reason,), rules=(refusal.rule if refusal else "golden-rules",))
    position.end_turn()
    rule = "draw-discard-phase" if what == "draw" else "golden-rules"
    return Finding("", False, reasons=(f"The turn can end with no {what}.",), rules=(rule,))


def _room(position: Position) -> tuple[PlayerContext, int, str]:
    seat = position.facts.ask.who
    position.resolve_attacks_on(seat)
    player = PlayerContext(position.state, seat)
    hand = len(player.own.hand)
    limit = room(player) + hand
    return player, limit, f"After the Ability Adjustment the hand limit is {limit}, and the hand has {hand}."


def _draw(position: Position) -> Finding:
    player, _, reason = _room(position)
    count, barred = draw_allowed(player), player.prevention("refill")
    reasons = (barred.reason if barred else reason,)
    return Finding(f"Up to {counted(count, 'card')}", number=count, reasons=reasons, rules=("draw-discard-phase",))


def _discard(position: Position) -> Finding:
    player, _, reason = _room(position)
    count = max(0, -room(player))
    return Finding(f"Discard {count}", number=count, reasons=(reason,), rules=("draw-discard-phase",))


def _hand_limit(position: Position) -> Finding:
    player, limit, _ = _room(position)
    now = position.view("A").side(player.seat).hand_limit
    reason = "The hand limit follows Ability" + (
        f": {now} until the adjustment, then {limit}." if now != limit else "."
    )
    limit = now if position.facts.ask.now and position.facts.attacks() else limit
    return Finding(f"A hand limit of {limit}", number=limit, reasons=(reason,), rules=("ability-and-hand-size",))


def _exhausts(position: Position) -> Finding:
    seat = position.facts.ask.who
    if not any(move.action in ("exert", "effect") or move.exerts for move in position.facts.moves):
        raise NoVerdict("")
    side = position.state.player(seat)
    reason = (
        "The last card leaves the Endurance."
        if side.status.exhausted
        else f"The Endurance keeps {len(side.endurance)}."
    )
    return Finding("", bool(side.status.exhausted), reasons=(reason,), rules=("exhaustion",))


def _drawn(position: Position) -> Finding:
    position.settle()
    seat = position.facts.ask.who
    count = len(position.start.player(seat).endurance) - len(position.state.player(seat).endurance)
    return Finding(f"Draw {count}", number=count, rules=("minimum-maximum-effects",))


def _burn(position: Position) -> Finding:
    seat = position.facts.ask.who
    position.resolve_attacks_on(seat)
    if not any(move.martial for move in position.facts.moves) or position.state.turn.exertions:
        raise NoVerdict("")
    count = len(position.start.player(seat).endurance) - len(position.state.player(seat).endurance)
    reason = "A Martial Attack that hits discards as many cards as the attacker's Strength."
    return Finding(counted(count, "card"), number=count, reasons=(reason,), rules=("master-martial-attacks",))


def _attacks(position: Position) -> Finding:
    seat = position.facts.ask.who
    if position.facts.attacks(seat):
        raise NoVerdict("I cannot tell whether to count the attacks that are already made.")
    position.resolve_attacks_on(seat)
    position.attempt(*position.attack_powers(seat))
    player = PlayerContext(position.state, seat)
    count = 0 if player.restriction(frozenset(("attack", "melee")), "") else player.opportunities
    sources = [clause.name for clause in player.found("extra attacks") + player.found("lost attacks")]
    reason = "A turn has one attack" + (f", which {' and '.join(dict.fromkeys(sources))} changes." if sources else ".")
    return Finding(counted(count, "attack"), number=count, reasons=(reason,), rules=("attack-phase",))


def _exertion_size(position: Position) -> Finding:
    facts, seat = position.facts, position.facts.ask.who
    if name := tested_attribute(facts):
        count = position.start.player(seat).attributes[ATTRIBUTES.index(name)]
        reason = f"A {name.title()} Test turns over at most as many cards as the player's {name.title()}."
        return Finding(f"Up to {counted(count, 'card')}", number=count, reasons=(reason,), rules=("master-tests",))
    own_exertion = any("exert-" in effect for move in facts.moves for card in move.cards for effect in card.effects)
    if facts.options or own_exertion or any(move.action == "effect" for move in facts.moves):
        raise NoVerdict("")
    player = PlayerContext(position.before, seat)
    own = position.view(seat).own
    assert own
    count = own.exertion_size
    searches = not any(move.power or move.action == "exert" for move in facts.asked)
    if extra_card(player) and searches:
        reason = f"{count}, and one more if it is a search for an attack or a defense."
        return Finding(f"Up to {count + 1} cards", number=count + 1, reasons=(reason,), rules=("hard-exertions",))
    return Finding(counted(count, "card"), number=count, rules=("hard-exertions",))


DECIDERS: dict[str, Callable[[Position], Finding]] = {
    "must": _must,
    "draw": _draw,
    "discard": _discard,
    "hand limit": _hand_limit,
    "exhausts": _exhausts,
    "drawn": _drawn,
    "burn": _burn,
    "attacks": _attacks,
    "exertion size": _exertion_size,
}
