"""What a player loses: damage, Ability, their head or the duel."""

from collections.abc import Callable

from bot.engine import OTHER
from bot.engine import actions as a
from bot.engine.mechanics.ability import bonus
from bot.engine.mechanics.player_context import PlayerContext
from bot.judge.verdicts.deciding.position import Position
from bot.judge.verdicts.facts import Impossible, NoVerdict
from bot.judge.verdicts.verdict import Finding
from bot.judge.verdicts.wording import WHOSE, says


def _adjustments(position: Position) -> tuple[tuple[int, str], ...]:
    """All that will change the player's Ability, once each attack against them has resolved."""
    seat = position.facts.ask.who
    position.resolve_attacks_on(seat)
    return position.view(seat).side(seat).adjustments


def _harm_rules(position: Position) -> tuple[str, ...]:
    moves = position.facts.moves
    rules = {
        "exhaustion": any(move.text == "exhaust" for move in moves),
        "master-primal-attacks": any(move.primal for move in moves),
        "minimum-maximum-effects": any(
            " min " in effect or " max " in effect for side in position.facts.sides.values() for effect in side.effects
        ),
        "power-block": any(move.against and move.against.boosted for move in moves),
        "power-blow": any(move.boosted for move in moves),
        "pending-attack-damage": bool(position.facts.attacks()),
    }
    return (*(rule for rule in rules if rules[rule]), "ability-adjustment-phase")


def _damage(position: Position) -> Finding:
    seat = position.facts.ask.who
    losses = [(-amount, label) for amount, label in _adjustments(position) if amount < 0]
    if position.state.outcome:
        raise NoVerdict("There is no figure: the duel ends before any damage lands.")
    if (
        not (losses or position.facts.attacks())
        and (lowered := -bonus(position.state.player(seat).status, PlayerContext(position.state, seat).lasting)) > 0
    ):
        return Finding(
            f"{lowered} Ability, while the card is in play", number=lowered, rules=("ability-and-hand-size",)
        )
    chain = position.state.player(OTHER[seat]).chain
    if (
        not losses
        and not chain
        and not any(e for m in position.facts.moves for c in m.cards for e in c.effects if "damage" in e)
    ):
        raise NoVerdict("")
    if "power-block" in position.facts.sides[seat].lacks and any(one.defense and one.defense.power for one in chain):
        raise NoVerdict("A card makes that block a Power Block with no Exertion, and I cannot play it any other way.")
    side, total = position.view(seat).side(seat), sum(amount for amount, _ in losses)
    terms = [side.pending_sum if label == "attacks" else f"{amount} ({label})" for amount, label in losses]
    if not terms:
        terms = [line.text for line in position.log if line.rule == "attack-resolution"][-1:] or ["Nothing lands"]
    reason = "; ".join(terms).removesuffix(".") + "."
    return Finding(says(seat, f"take* {total} damage"), number=total, reasons=(reason,), rules=_harm_rules(position))


def _hurts(position: Position) -> Finding:
    found = _damage(position)
    return found._replace(headline="", holds=bool(found.number), reasons=(f"{found.headline}.", *found.reasons))


def _beheads(position: Position) -> Finding:
    if not any(move.partners for move in position.facts.attacks()):
        raise NoVerdict("")
    _adjustments(position)
    taken = bool(position.state.outcome and position.state.outcome.how == "head-shot")
    reason = "A Head Shot that hits ends the duel." if taken else "The attack is stopped, so it takes no head."
    return Finding("", taken, reasons=(reason,), rules=("head-shot",))


def _loses(position: Position) -> Finding:
    ask = position.facts.ask
    seat = OTHER[ask.who] if ask.what == "win" and not position.facts.attacks(OTHER[ask.who]) else ask.who
    ask.who = seat
    _adjustments(position)
    if ask.phase == "attack":
        position.attempt(a.Advance(seat))
    elif not position.state.outcome and position.view(seat).side(seat).ability:
        position.end_turn()
    if outcome := position.state.outcome:
        rule = "head-shot" if outcome.how == "head-shot" else "winning"
        return Finding(
            "", outcome.winner != seat, reasons=(says(OTHER[outcome.winner or "A"], "lose*."),), rules=(rule,)
        )
    if ability := position.view(seat).side(seat).ability:
        return Finding("", False, reasons=(f"{WHOSE[seat]} Ability is {ability}.",), rules=("winning",))
    reason = "A player at Ability 0 loses only on beginning their Attack Phase at 0."
    if ask.now:
        return Finding("", False, reasons=(reason,), rules=("winning",))
    return Finding("Not at once.", reasons=(reason,), rules=("winning",))


def _ability(position: Position) -> Finding:
    seat = position.facts.ask.who
    terms = " ".join(f"{amount:+} ({label})" for amount, label in _adjustments(position))
    before = position.view(seat).side(seat).ability
    if not position.state.outcome:
        position.end_turn()
    if position.state.outcome:
        raise Impossible("As I read it, the duel is over before that.")
    side = position.view(seat).side(seat)
    if not terms and position.facts.moves and not position.facts.attacks(OTHER[seat]):
        raise NoVerdict("I cannot tell whose Ability that changes.")
    limit = f", and the maximum is {side.maximum}" if side.ability == side.maximum and terms else ""
    reason = f"{before} {terms or 'and no change'}{limit}."
    return Finding(f"Ability {side.ability}", number=side.ability, reasons=(reason,), rules=_harm_rules(position))


def _maximum(position: Position) -> Finding:
    _ability(position)
    most = position.view("A").side(position.facts.ask.who).maximum
    return Finding(f"A maximum of {most}", number=most, rules=("ability-and-hand-size",))


DECIDERS: dict[str, Callable[[Position], Finding]] = {
    "damage": _damage,
    "hurts": _hurts,
    "beheads": _beheads,
    "loses": _loses,
    "ability": _ability,
    "maximum": _maximum,
}
