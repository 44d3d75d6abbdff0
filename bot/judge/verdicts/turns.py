"""The moves of a question, sorted into turns."""

from typing import NamedTuple

from bot.engine import OTHER, Seat
from bot.judge.verdicts.facts import Facts, Move


class Turn(NamedTuple):
    who: Seat
    moves: list[Move]

    @property
    def attacks(self) -> list[Move]:
        return [move for move in self.moves if move.verb == "attack" and move.outcome != "missed"]


def turns_of(facts: Facts) -> list[Turn]:
    """They alternate. Within one, the moves keep the order that they were told in, but for defenses, which go first."""
    turns: list[Turn] = []
    for move in facts.moves:
        if not turns or (turns[-1].who != move.who and not _belongs_before(move, turns[-1], facts)):
            turns.append(Turn(move.who, [move]))
        elif turns[-1].who != move.who:
            if len(turns) == 1:
                turns.insert(0, Turn(move.who, []))
            turns[-2].moves.append(move)
        elif _is_later(move, turns[-1]):
            turns += [Turn(OTHER[move.who], []), Turn(move.who, [move])]
        else:
            turns[-1].moves.insert(_place(move, turns[-1], facts), move)
    return turns


def _belongs_before(move: Move, turn: Turn, facts: Facts) -> bool:
    """Whether the move is of the opponent's turn before this one, though it is told after it began."""
    if move is facts.asked or any(told.last_turn for told in turn.moves):
        return False
    if move.verb == "attack":
        answered = any(told.verb == "defend" for told in turn.moves)
        return (move.implied and not (turn.attacks and not answered)) or (answered and not turn.attacks)
    return move.verb == "play" and (move.last_turn or _is_answered(turn, facts))


def _is_answered(turn: Turn, facts: Facts) -> bool:
    return facts.asked is not None and facts.asked.who == turn.who and not turn.attacks


def _is_later(move: Move, turn: Turn) -> bool:
    return not move.last_turn and bool(turn.moves) and turn.moves[-1].last_turn and move.verb != "exhaust"


def _place(move: Move, turn: Turn, facts: Facts) -> int:
    attacks = turn.attacks
    before_attack = move.verb == "play" and any("before-attack" in card.traits for card in move.cards)
    if attacks and move is not facts.asked and (move.verb == "defend" or before_attack):
        return turn.moves.index(attacks[-1 if before_attack else 0])
    return len(turn.moves)
