"""The moves of a question, sorted into turns."""

from typing import NamedTuple

from bot.judge.verdicts.facts import OTHER, Facts, Move, Seat


class Turn(NamedTuple):
    who: Seat
    moves: list[Move]

    @property
    def attacks(self) -> list[Move]:
        return [move for move in self.moves if move.action == "attack" and move.outcome != "missed"]


def turns_of(facts: Facts) -> list[Turn]:
    """They alternate. Within one, the moves keep the order that they were told in, but for those that must go first."""
    turns: list[Turn] = []
    for move in facts.moves:
        if move.action == "defend" and not move.against:
            continue  # A Guard that is up, and meets nothing.
        if move.against:
            place = next(place for place, turn in enumerate(turns) if move.against in turn.moves) + 1
            turns += [Turn(move.who, [])] if place == len(turns) else []
            _add(move, turns[place])
        elif not turns or (turns[-1].who != move.who and not _belongs_before(move, turns, facts)):
            turns.append(Turn(move.who, [move]))
        elif turns[-1].who != move.who:
            if len(turns) == 1:
                turns.insert(0, Turn(move.who, []))
            _add(move, turns[-2])
        elif _is_later(move, turns[-1]):
            turns += [Turn(OTHER[move.who], []), Turn(move.who, [move])]
        else:
            _add(move, turns[-1])
    return turns


def _belongs_before(move: Move, turns: list[Turn], facts: Facts) -> bool:
    """Whether the move is of the opponent's turn before this one, though it is told after this one began."""
    turn = turns[-1]
    if facts.ask.topic == "answers":
        return False
    if any(told.last_turn for told in turn.moves) or (len(turns) > 1 and _is_later(move, turns[-2])):
        return False
    if move.action == "attack" and move.implied:
        return not turn.attacks or any(told.asked for told in facts.defenses_against(move))
    if turn.attacks or any(told.action == "end" for told in turn.moves):
        return move.last_turn and not move.asked
    if any(told.action == "defend" for told in turn.moves):
        return move.action == "attack" or not move.asked
    only_effects = all(told.action == "effect" for told in turn.moves)
    return not move.asked and (only_effects or move.last_turn or any(one.who == turn.who for one in facts.asked))


def _is_later(move: Move, turn: Turn) -> bool:
    return not move.last_turn and bool(turn.moves) and turn.moves[-1].last_turn


def _add(move: Move, turn: Turn) -> None:
    attacks, place = turn.attacks, len(turn.moves)
    prepares = move.action == "play" and any(_prepares_an_attack(card.effects) for card in move.cards)
    if attacks and not move.asked and prepares:
        place = turn.moves.index(attacks[-1])
    elif attacks and move.action == "defend" and not (move.asked and move.against and move.against.implied):
        place = turn.moves.index(attacks[0])
    turn.moves.insert(place, move)


def _prepares_an_attack(effects: tuple[str, ...]) -> bool:
    return any(effect.startswith("me ") and effect.endswith(" for attack") for effect in effects)
