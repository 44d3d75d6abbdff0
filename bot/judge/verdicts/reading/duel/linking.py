"""Setting each defense against an attack, which the question may only imply."""

from bot.judge.verdicts.facts import OTHER, Facts, Move
from bot.judge.verdicts.gridded import covers
from bot.judge.verdicts.reading.duel.defenses import is_guard
from bot.judge.verdicts.reading.duel.mentions import unclear


def link_defenses(facts: Facts, granted: list[Move]) -> None:
    """Sets each defense against an attack, and puts it after that attack."""
    for defense in facts.defenses():
        if defense.against not in facts.moves:
            defense.against = _attack_for(defense, facts, granted if defense.asked else [])
        if not defense.against and not defense.carried:
            if is_guard(defense) and ("attack" in facts.sides[defense.who].lacks or defense.asked):
                defense.action = "guard"
                continue
            unattacked = "attack" in facts.sides[defense.who].lacks and not defense.last_turn
            if unattacked and not defense.asked:
                raise unclear("which attack is defended")
            defense.against = Move(OTHER[defense.who], "attack", implied=True, last_turn=defense.last_turn)
            if unattacked:
                defense.against.outcome = "missed"
            facts.moves.insert(facts.moves.index(defense), defense.against)
        if (attack := defense.against) and facts.moves.index(attack) > facts.moves.index(defense):
            facts.moves.remove(attack)
            facts.moves.insert(facts.moves.index(defense), attack)
        if attack and not (attack.identified or attack.plain or defense.asked) and defense.power:
            attack.power = True
        if attack and attack.implied:
            attack.power = (defense.boosted and not defense.primal) or attack.power
            attack.primal = defense.primal
            attack.hidden = defense.outcome == "missed" and not defense.search


def _attack_for(defense: Move, facts: Facts, passed_over: list[Move]) -> Move | None:
    attacks = [move for move in facts.attacks(OTHER[defense.who]) if not move.asked and move not in passed_over]
    attacks = [move for move in attacks if move.last_turn or not defense.last_turn]
    for attack in attacks:
        tried = facts.defenses_against(attack)
        if all(one.outcome == "missed" or _is_improper(one) for one in tried) and (
            attack.outcome != "hit" or defense.outcome == "missed"
        ):
            return attack
    return (
        attacks[-1] if attacks and (attacks[-1].outcome == "hit" and not facts.defenses_against(attacks[-1])) else None
    )


def _is_improper(defense: Move) -> bool:
    attack = defense.against
    return bool(attack and attack.hidden and attack.squares and defense.identified and not covers(defense, attack))
