"""The words that the text, the pictures and their alt text share."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from bot.pairing import BracketMatch, BracketSide, Standing, System
from bot.render.duel.alt import LONGEST
from bot.text import clip, counted, length, one_line

Names = Mapping[str, str]  # from a player's key to the name that is shown

_LONGEST_NAME = 32
SIDES: dict[BracketSide, str] = {"winners": "Winners' bracket", "losers": "Losers' bracket", "final": "Final"}


def unnamed(player: str) -> str:
    return f"Player {player}"


def name_of(player: str, names: Names) -> str:
    return clip(one_line(names.get(player, "")), _LONGEST_NAME) or unnamed(player)


def record(standing: Standing, with_draws: bool) -> str:
    """Wins, losses and draws. A bye is none of them."""
    figures = (standing.wins, standing.losses, *([standing.draws] if with_draws else []))
    return "–".join(map(str, figures))


def byes(standing: Standing) -> list[str]:
    return [counted(standing.byes, "bye")] if standing.byes else []


def has_draws(standings: Sequence[Standing]) -> bool:
    return any(standing.draws for standing in standings)


def winner(match: BracketMatch) -> str | None:
    if match.opponent is None or match.result == "win":
        return match.player
    return match.opponent if match.result == "loss" else None


def outcome(match: BracketMatch, name: Callable[[str], str]) -> str:
    if match.opponent is None:
        return f"{name(match.player)} has a bye"
    if won := winner(match):
        return f"{name(won)} beat {name(match.opponent if won == match.player else match.player)}"
    return f"{name(match.player)} {'drew with' if match.result else 'plays'} {name(match.opponent)}"


def stages(matches: Iterable[BracketMatch], system: System) -> list[tuple[str, list[BracketMatch]]]:
    """The matches under a heading for each round and side, the latest round first, and byes last."""
    found: dict[str, list[BracketMatch]] = {}
    for match in sorted(matches, key=lambda match: (-match.round, match.side == "losers", match.opponent is None)):
        side = f" · {SIDES[match.side]}" if system == "double" or match.side == "final" else ""
        found.setdefault(f"Round {match.round}{side}", []).append(match)
    return list(found.items())


def more(count: int, noun: str) -> str:
    return f"{count} more {'matches' if count != 1 else 'match'}" if noun == "match" else counted(count, f"more {noun}")


def alt_text(title: str, items: Sequence[str], total: int, noun: str) -> str:
    """As many whole items as fit, and how many of `total` that leaves."""
    text, count = clip(one_line(title), 120), 0
    for item in items:
        if length(text) + length(item) > LONGEST - 30:
            break
        text, count = f"{text}. {item}", count + 1
    return f"{text}. And {more(total - count, noun)}." if count < total else f"{text}."
