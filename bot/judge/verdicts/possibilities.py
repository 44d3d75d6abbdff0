"""Deciding a question that leaves facts open. There is a verdict only if no value of them changes it."""

from collections.abc import Callable, Iterator

from bot.judge.verdicts.facts import SEATS, Facts, Impossible, Move, NoVerdict
from bot.judge.verdicts.gridded import covers, squares_of
from bot.judge.verdicts.settings import Setting
from bot.judge.verdicts.verdict import FEW_VALUES, Finding

Outcomes = dict[str, Finding]  # By the value of one setting.


def outcomes(
    facts: Facts, open_facts: list[Setting], decide: Callable[[Facts], Finding]
) -> tuple[Setting | None, Outcomes]:
    """The setting that the answer depends on, if any, and what its values give. One is varied at a time."""
    if not open_facts:
        return None, {"": decide(facts.copy())}
    known: dict[tuple[str, ...], Finding | Impossible] = {}

    def vary(setting: Setting, values: tuple[str, ...]) -> Outcomes:
        found: Outcomes = {}
        for value, (key, world) in _worlds(facts, open_facts, setting, values):
            if key not in known:
                try:
                    known[key] = decide(world)
                except Impossible as error:
                    known[key] = error
            if isinstance(finding := known[key], Finding):
                found[value] = finding
        return found

    every: Outcomes = {}
    # An attack that only a defense implies fits that defense, whichever it is.
    for setting in [one for one in open_facts if not one.implied] or open_facts[:1]:
        found = vary(setting, setting.samples or tuple(setting.options))
        if len({one.result for one in found.values()}) > 1:
            if len(setting.options) <= FEW_VALUES and setting.key not in SEATS:
                found |= vary(setting, tuple(setting.options))
            return setting, found
        if not found:
            errors = (error for error in known.values() if isinstance(error, Impossible))
            raise next(errors, Impossible("That cannot happen as I read it: the defense does not cover the attack."))
        every |= {f"{setting.key} {value}": finding for value, finding in found.items()}
    if len({one.result for one in every.values()}) > 1:
        raise NoVerdict("That depends on cards that the question does not name.")
    return None, every


def _worlds(
    facts: Facts, open_facts: list[Setting], varied: Setting, values: tuple[str, ...]
) -> Iterator[tuple[str, tuple[tuple[str, ...], Facts]]]:
    """For each value, the facts with every other open one at its first value that agrees with the rest."""
    for value in values:
        world, chosen = facts.copy(), {varied.key: value}
        varied.options[value](world)
        for setting in open_facts:
            if setting is not varied:
                chosen[setting.key], world = _first_agreeing(setting, world)
        if _agrees(world):
            yield value, (tuple(chosen[setting.key] for setting in open_facts), world)


def _first_agreeing(setting: Setting, facts: Facts) -> tuple[str, Facts]:
    fallback = None
    for value in dict.fromkeys((*setting.samples, *setting.options)):
        world = facts.copy()
        setting.options[value](world)
        agrees = _agrees(world)
        if agrees and not _strikes_own_block(world) and not _fails_by_chance(world):
            return value, world
        if fallback is None or (agrees and not _agrees(fallback[1])):
            fallback = value, world
    assert fallback
    return fallback


def _agrees(facts: Facts) -> bool:
    """Whether each defense covers its attack, or fails to, as the question says."""
    for defense in facts.defenses():
        attack = defense.against
        if attack and _is_settled(attack) and _is_settled(defense) and not (defense.stated and attack.stated):
            if defense.outcome == "missed" and not defense.search:
                if covers(defense, attack):
                    return False
            elif _must_cover(defense, attack, facts) and not covers(defense, attack):
                return False
    return True


def _is_settled(move: Move) -> bool:
    return len(move.cards) < 2 and bool(squares_of(move))


def _must_cover(defense: Move, attack: Move, facts: Facts) -> bool:
    if defense.matching or (attack.implied and facts.ask.topic != "stops"):
        return True
    guessed = attack.hidden and defense.stated
    return not (guessed or (defense.asked and facts.ask.topic == "stops") or (defense.carried and defense.stated))


def _fails_by_chance(facts: Facts) -> bool:
    """While one fact is varied, another must not be what makes a defense fail."""
    met = ((one, one.against) for one in facts.defenses() if one.against and not one.outcome)
    return any(_is_settled(one) and _is_settled(attack) and not covers(one, attack) for one, attack in met)


def _strikes_own_block(facts: Facts) -> bool:
    for attack in facts.attacks():
        blocks = [one for one in facts.defenses(attack.who) if one.kind != "dodge" and _is_settled(one)]
        if (
            blocks
            and not attack.asked
            and _is_settled(attack)
            and set(squares_of(attack)) & set(squares_of(blocks[-1]))
        ):
            return True
    return False
