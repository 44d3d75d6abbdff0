"""An empty bracket: its matches, and where the winner and the loser of each go."""

from dataclasses import dataclass, field


@dataclass(eq=False)
class Node:
    """One match. A side is missing from `sides` until it is known, and is None if nobody will come."""

    depth: int = 0  # How far a player has got who goes no further.
    winners: bool = False  # In the winners' bracket.
    sides: dict[int, str | None] = field(default_factory=dict)
    winner_to: "Slot | None" = None
    loser_to: "Slot | None" = None

    @property
    def players(self) -> list[str]:
        return [player for _, player in sorted(self.sides.items()) if player is not None]


Slot = tuple[Node, int]


def seeded_tree(players: list[str], *, double: bool) -> list[Node]:
    """The matches, each after those that feed it. The last is the final."""
    seeds = [0, 1]
    while len(seeds) < len(players):
        seeds = [seed for top in seeds for seed in (top, 2 * len(seeds) - 1 - top)]
    entries = [players[seed] if seed < len(players) else None for seed in seeds]
    winners = [[Node(1, True, dict(enumerate(entries[at : at + 2]))) for at in range(0, len(entries), 2)]]
    while len(winners[-1]) > 1:
        winners.append(_halved(winners[-1], winners=True))
    stages = [*winners, *_losers_and_final(winners)] if double else winners
    return [node for stage in stages for node in stage]


def _halved(stage: list[Node], *, winners: bool) -> list[Node]:
    following = [Node(stage[0].depth + 1, winners) for _ in stage[::2]]
    for at, node in enumerate(stage):
        node.winner_to = following[at // 2], at % 2
    return following


def _losers_and_final(winners: list[list[Node]]) -> list[list[Node]]:
    stages = [[Node(1) for _ in winners[0][::2]]]
    for at, node in enumerate(winners[0]):
        node.loser_to = stages[0][at // 2], at % 2
    for number, falling in enumerate(winners[1:]):
        if number:
            stages.append(_halved(stages[-1], winners=False))
        stage = [Node(stages[-1][0].depth + 1) for _ in falling]
        # Losers cross to the other half, in a new order each time, which puts rematches off.
        half = len(falling) // 2
        crossed = falling[half:] + falling[:half] if number % 2 else falling[::-1]
        for node, fallen, survivor in zip(stage, crossed, stages[-1], strict=True):
            fallen.loser_to, fallen.depth = (node, 0), node.depth
            survivor.winner_to = node, 1
        stages.append(stage)
    final = Node(stages[-1][0].depth + 1)
    winners[-1][0].winner_to = final, 0
    stages[-1][0].winner_to = final, 1
    if len(winners) == 1:
        stages[0][0].sides[1] = None  # With two players, the first loser has nobody to meet before the final.
    return [*stages, [final]]
