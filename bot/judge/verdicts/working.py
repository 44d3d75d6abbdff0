"""Working a question out: its facts are read, and the engine, the catalog or the deck checker decides."""

from collections.abc import Mapping

from bot.catalog.catalog import Catalog
from bot.errors import UserError
from bot.judge.verdicts import premises
from bot.judge.verdicts.facts import Facts, NoVerdict
from bot.judge.verdicts.possibilities import Outcomes, outcomes
from bot.judge.verdicts.reading.reader import is_concrete, read_facts
from bot.judge.verdicts.reading.tokens import Token
from bot.judge.verdicts.settings import Setting, changed, settings
from bot.judge.verdicts.verdict import FEW_VALUES, Fact, Finding, Verdict
from bot.judge.verdicts.wording import read_as

_MOST_OUTCOMES = 3


def work_out(tokens: list[Token], format: str | None, catalog: Catalog, picks: Mapping[str, int]) -> Verdict | None:
    """None where the question is not about a position, a deck or a card's figure. `picks` are the asker's changes."""
    reading = ""
    changeable: tuple[Fact, ...] = ()
    try:
        told = read_facts(tokens, catalog)
        told.format = told.format or ("master" if format == "master" else "classic")
        if told.ask.about_a_duel:
            premises.require_a_position(told)
        premises.narrow_versions(told, catalog)
        offered = {setting.key: setting for setting in settings(told, catalog)}
        facts = changed(told, offered.values(), picks)
        for move in facts.moves:
            move.stated = move.identified
        reading = read_as(facts)
        now = [offered[one.key]._replace(value=one.value) for one in settings(facts, catalog) if one.key in offered]
        # A form has room for few, so what the question states comes before what it leaves open.
        offered_first = sorted(now, key=lambda one: not one.value)
        changeable = tuple(one.fact for one in offered_first if len(one.options) > 1 and not one.implied)
        missing, found = outcomes(facts, [one for one in now if not one.value], lambda one: _decide(one, catalog))
    except (NoVerdict, UserError) as reason:
        worth_saying = str(reason) and (reading or is_concrete(tokens))
        return Verdict(Finding("", reasons=(str(reason),)), reading, None, changeable) if worth_saying else None
    if missing:
        return Verdict(_depending(missing, found), reading, missing.fact, changeable)
    return Verdict(next(iter(found.values())), reading, None, changeable)


def _decide(facts: Facts, catalog: Catalog) -> Finding:
    # The engine takes a moment to load, so a question that does not need it does not wait for it.
    if facts.ask.about_a_duel:
        from bot.judge.verdicts.deciding.duel import decide_duel

        premises.require_known_text(facts, catalog)
        premises.grant(facts, catalog)
        finding = decide_duel(facts, catalog)
    elif facts.ask.about_a_card:
        from bot.judge.verdicts.deciding.card import decide_card

        premises.require_known_text(facts, catalog)
        finding = decide_card(facts)
    else:
        from bot.judge.verdicts.deciding.deck import decide_deck

        finding = decide_deck(facts, catalog)
    if finding.holds is None:
        return finding
    holds = finding.holds != facts.ask.inverted
    return finding._replace(holds=holds, headline="Yes" if holds else "No")


def _depending(setting: Setting, found: Outcomes) -> Finding:
    """Each outcome with the values that give it, where there are few enough to read."""
    values: dict[str, list[str]] = {}
    for value, finding in found.items():
        values.setdefault(finding.headline.removesuffix("."), []).append(value)
    whole = len(values) <= _MOST_OUTCOMES and len(setting.options) <= FEW_VALUES
    reasons = tuple(f"{headline}: {', '.join(names)}." for headline, names in values.items()) if whole else ()
    first = next(iter(found.values()))
    return Finding(f"That depends on {setting.label[0].lower()}{setting.label[1:]}", reasons=reasons, rules=first.rules)
