"""The rounds in which a player should have a row and has none. The reader refuses them, and the writer fills them."""

from collections.abc import Collection, Iterator, Mapping

from bot.pairing import History, System, pair
from bot.pairing.history import LOSSES_TO_GO_OUT

Gap = tuple[int, tuple[str, ...]]  # The round, and who is missing from it.


def gaps(
    history: History, system: System, listed: Mapping[str, Collection[int]], entered_late: Collection[str] = ()
) -> Iterator[Gap]:
    """`listed` has the rounds in which each player has a row."""
    last = history.next_round - 1
    if not last:
        return
    unseen = [player for player in history.players if not listed[player]]
    # After round 1 alone, a player with no row may be a late entry, or half of a match that is yet to be typed.
    late = {player for player in unseen if last > 1 or player in entered_late}
    if system in LOSSES_TO_GO_OUT:
        for match in _due_matches(history, system, late):
            if not any(last in listed[player] for player in match):
                yield last, match
        return
    if len(doubtful := tuple(player for player in unseen if player not in late)) > 1:
        yield 1, doubtful
    for player, rounds in listed.items():
        until = min(history.drops.get(player, last), last)
        yield from ((r, (player,)) for r in range(min(rounds, default=last) + 1, until + 1) if r not in rounds)


def _due_matches(history: History, system: System, late: set[str]) -> list[tuple[str, str]]:
    """The matches of an elimination's last round, in which other players wait. None are known if it was rearranged."""
    last = history.next_round - 1
    before = history._replace(
        played=tuple(match for match in history.played if match.round < last), joined=dict.fromkeys(late, last + 1)
    )
    due = [(player, opponent) for player, opponent in pair(before, system).pairings if opponent is not None]
    played = {frozenset(match.players) for match in history.played if match.round == last and match.opponent}
    return due if played.issubset(map(frozenset, due)) else []
