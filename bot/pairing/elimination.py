"""Single and double elimination: the results so far are played through the bracket to find who meets next.

Losses alone say who is out. The bracket only says who meets whom, so it gives way to the results: players change
places in it to fit a match that it did not foresee, and if no change fits, it is given up.
"""

from collections.abc import Mapping

from bot.pairing.history import History, Pairing, Played
from bot.pairing.scores import Score, first_and_second, scores_of
from bot.pairing.tree import Node, Slot, seeded_tree

# Deeper than any node of a bracket.
_AFTER_THE_BRACKET, _RUNNER_UP, _CHAMPION = 100, 101, 102


class Elimination:
    """An event as it stands before its next round."""

    def __init__(self, history: History, losses_to_go_out: int) -> None:
        self._history = history
        self._limit = losses_to_go_out
        self.losses = dict.fromkeys(history.starters(), 0)  # Of those still in, in seeding order.
        self.reached: dict[str, tuple[int, int]] = {}  # For the others: how deep, then until when. More is further.
        self.losses_before: dict[int, Mapping[str, int]] = {}  # `losses` as each round began.
        self._nodes = seeded_tree(list(self.losses), double=losses_to_go_out == 2)  # Those not yet decided.
        for round, matches in history.by_round().items():
            self._begin(round)
            self._play(matches)
        self._begin(history.next_round)

    def pairings(self) -> list[Pairing]:
        if len(self.losses) < 2:
            return []
        scores = scores_of(self._history)
        groups = [node.players for node in self._ready()] if self._nodes else self._by_losses(scores)
        matches = [first_and_second(group[0], group[1], scores) for group in groups if len(group) == 2]
        byes = {group[0] for group in groups if len(group) == 1}
        return [*matches, *((player, None) for player in self.losses if player in byes)]

    def _begin(self, round: int) -> None:
        slots = self._slots()
        alone = len(self.losses) == 1
        for player in [player for player in self.losses if self._history.drops.get(player, round) < round]:
            depth = _AFTER_THE_BRACKET
            if player in slots:
                node, side = slots[player]
                node.sides[side], depth = None, node.depth
            # Half a round further than those who lost in the round that this player got through.
            self.reached[player] = _CHAMPION if alone else depth, 2 * round - 1
            del self.losses[player]
        self.losses_before[round] = dict(self.losses)
        # A bye in the winners' bracket takes a round, but no round is held for byes alone.
        self._pass_unopposed()
        while len(self.losses) > 1 and self._nodes and not any(len(node.players) == 2 for node in self._nodes):
            for node in self._ready():
                self._decide(node, *node.players)
            self._pass_unopposed()

    def _pass_unopposed(self) -> None:
        for node in list(self._nodes):
            if len(node.sides) == 2 and len(node.players) < (1 if node.winners else 2):
                self._decide(node, *node.players)

    def _play(self, results: list[Played]) -> None:
        matches = [match for match in results if match.opponent is not None]
        slots = self._slots()
        if not all(self._bring_together(match, slots) for match in matches):
            self._nodes, slots = [], {}
        byes = [node for node in self._ready() if len(node.players) < 2]
        for match in matches:
            if match.loser is not None:  # A drawn match stays where it is, to be played again.
                self._lose(match, match.loser, slots[match.loser][0] if slots else None)
        for node in byes:
            self._decide(node, *node.players)

    def _lose(self, match: Played, loser: str, node: Node | None) -> None:
        self.losses[loser] += 1
        out = self.losses[loser] == self._limit
        if out:
            last_two = len(self.losses_before[match.round]) == 2
            depth = _RUNNER_UP if last_two else node.depth if node else _AFTER_THE_BRACKET
            self.reached[loser] = depth, 2 * match.round
            del self.losses[loser]
        if node and (out or node.loser_to):  # Otherwise this was a first loss in the final, which is played again.
            self._decide(node, next(player for player in match.players if player != loser), None if out else loser)

    def _bring_together(self, match: Played, slots: dict[str, Slot]) -> bool:
        """Put the two in one node, by an exchange of places if need be. False if the bracket cannot hold the match."""
        one, other = match.players
        if one not in slots or other not in slots:
            return False
        if slots[one][0] is slots[other][0]:
            return True
        # The one who stays has a known opponent, or a bye, to give up.
        one, other = sorted(match.players, key=lambda p: (-len(slots[p][0].sides), self._history.players.index(p)))
        (node, side), (other_node, other_side) = slots[one], slots[other]
        if len(node.sides) < 2 or self.losses[one] != self.losses[other]:
            return False
        displaced = node.sides[1 - side]
        node.sides[1 - side], other_node.sides[other_side] = other, displaced
        slots[other] = node, 1 - side
        if displaced is not None:
            slots[displaced] = other_node, other_side
        return True

    def _decide(self, node: Node, winner: str | None = None, loser: str | None = None) -> None:
        self._nodes.remove(node)
        for slot, player in ((node.winner_to, winner), (node.loser_to, loser)):
            if slot:
                slot[0].sides[slot[1]] = player

    def _ready(self) -> list[Node]:
        return [node for node in self._nodes if len(node.sides) == 2]

    def _slots(self) -> dict[str, Slot]:
        return {p: (node, side) for node in self._nodes for side, p in node.sides.items() if p is not None}

    def _by_losses(self, scores: Mapping[str, Score]) -> list[list[str]]:
        """With no bracket: among those with equally many losses, the best seed meets the worst."""
        if len(self.losses) == 2:
            return [list(self.losses)]
        groups = []
        for losses in range(self._limit):
            level = [player for player, lost in self.losses.items() if lost == losses]
            if len(level) % 2 and len(level) > 1:
                bye = min(level, key=lambda player: scores[player].byes)
                level.remove(bye)
                groups.append([bye])
            groups += [[level[seed], level[-1 - seed]] for seed in range(len(level) // 2)]
        return groups
