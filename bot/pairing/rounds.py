"""The next round in any system, and an elimination's matches by bracket."""

from typing import Literal, NamedTuple

from bot.errors import UserError
from bot.pairing.elimination import Elimination
from bot.pairing.history import LOSSES_TO_GO_OUT, MAX_SWISS_ROUNDS, History, NextRound, Result, System, check
from bot.pairing.round_robin import round_robin_round
from bot.pairing.swiss import swiss_round

BracketSide = Literal["winners", "losers", "final"]


class BracketMatch(NamedTuple):
    round: int
    side: BracketSide
    player: str
    opponent: str | None
    result: Result | None  # None in the round that is still to be played.


def usual_rounds(players: int) -> int:
    """The Swiss rounds after which at most one player has won every match."""
    return max(players - 1, 1).bit_length()


def pair(history: History, system: System, rounds: int | None = None) -> NextRound:
    """The round after the last in the history, which is taken to be complete. Only Swiss heeds `rounds`."""
    check(history, system)
    match system:
        case "swiss":
            if rounds is None:
                rounds = usual_rounds(len(history.starters()))
            if not 1 <= rounds <= MAX_SWISS_ROUNDS:
                raise UserError(f"A Swiss event has 1 to {MAX_SWISS_ROUNDS} rounds. Choose a number in that range.")
            pairings = swiss_round(history) if history.next_round <= rounds else []
        case "round-robin":
            pairings = round_robin_round(history)
        case "single" | "double":
            pairings = Elimination(history, LOSSES_TO_GO_OUT[system]).pairings()
    return NextRound(history.next_round, not pairings, pairings)


def bracket(history: History, system: System) -> list[BracketMatch]:
    """An elimination's matches by round, ending with those that `pair` gives. Other systems have none."""
    if system not in LOSSES_TO_GO_OUT:
        return []
    check(history, system)
    event = Elimination(history, LOSSES_TO_GO_OUT[system])

    def placed(round: int, player: str, opponent: str | None, result: Result | None) -> BracketMatch:
        losses = event.losses_before[round]
        side: BracketSide = "losers" if losses.get(player) or losses.get(opponent or player) else "winners"
        return BracketMatch(round, "final" if len(losses) == 2 else side, player, opponent, result)

    played = [placed(*match) for matches in history.by_round().values() for match in matches]
    return played + [placed(history.next_round, *pairing, None) for pairing in event.pairings()]
