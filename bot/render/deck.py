"""A deck and its check as plain text."""

from collections import defaultdict

from bot.catalog.cards import ATTACKS, DEFENSES, CardRecord
from bot.catalog.decks.contents import Contents
from bot.catalog.decks.rules.report import Points, Report
from bot.text import counted
from bot.vocabulary import FORMATS

_BAR = 12
_GROUPS = ("Pre-Game", "Attacks", "Defenses", "Events", "Situations", "Plots", "Other cards", "Not known")


def verdict(report: Report) -> str:
    title = FORMATS[report.format].title
    certain = sum(fault.certain for fault in report.faults)
    if report.legal is None:
        return f"{title}: not certain, {counted(len(report.faults), 'open question')}"
    return f"{title}: legal" if report.legal else f"{title}: not legal, {counted(certain, 'fault')}"


def readiness(report: Report) -> str:
    """The verdict for a stored deck, which also says whether a challenge would take it."""
    if report.legal is False:
        return verdict(report)
    if report.unsettled:
        questions = counted(len(report.unsettled), "question")
        return f"{FORMATS[report.format].title}: not ready, {questions} to answer before a duel"
    return verdict(report) + ("" if report.legal else ", but it can be played")


def headline(persona: str, cards: int) -> str:
    return f"{persona or 'No Persona'}, {counted(cards, 'card')}"


def fault_lines(report: Report) -> list[tuple[str, str]]:
    """Each fault's text, and the id of its rule entry."""
    return [(f"{'✗' if fault.certain else '?'} {fault.message}", fault.rule) for fault in report.faults]


def bars(report: Report) -> list[str]:
    """One line for each attribute, for a fixed-width font and a phone's width."""
    return [_bar(attribute, points) for attribute, points in report.points.items()]


def report_text(report: Report) -> str:
    blocks = [
        [verdict(report), headline(report.persona, report.cards)],
        [f"{text} [{rule}]" for text, rule in fault_lines(report)],
        bars(report),
    ]
    return "\n\n".join("\n".join(lines) for lines in blocks if lines)


def card_groups(contents: Contents) -> list[tuple[str, list[str]]]:
    """The deck's lines under a heading for each kind of card."""
    groups: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for held in contents.known:
        label = "" if held.card.label == "automatic" or held.card.pre_game else f" · {held.card.label}"
        label = " · needs its grid" if held.card.lacks_grid else label
        label += " · your draft" if held.card.origin == "library" and "declared" in held.card.traits else ""
        groups[_group(held.card)].append((held.count, held.name + label))
    groups["Not known"] = [(question.entry.count, question.entry.name) for question in contents.unknown]
    return [
        (f"{group} ({sum(count for count, _ in lines)})", [f"{count} {name}" for count, name in lines])
        for group in _GROUPS
        if (lines := groups[group])
    ]


def _group(card: CardRecord) -> str:
    if card.pre_game:
        return "Pre-Game"
    if card.plot:
        return "Plots"
    if card.kind in (*ATTACKS, *DEFENSES):
        return "Attacks" if card.kind in ATTACKS else "Defenses"
    return {"event": "Events", "situation": "Situations"}.get(card.kind, "Other cards")


def _bar(attribute: str, points: Points) -> str:
    spent, budget = points
    # Rounded so that a bar is empty only with nothing spent, and full only with nothing left.
    filled = _BAR if spent >= budget else max(spent > 0, _BAR * spent // budget)
    over = " over" if spent > budget else ""
    return f"{attribute[:3].upper()} {'█' * filled}{'░' * (_BAR - filled)} {spent:>2}/{budget}{over}"
