"""What an Exertion in a clause is for: a search, a Power Blow, a Power Block, or nothing."""

from bot.judge.verdicts.facts import OTHER, Move, Seat
from bot.judge.verdicts.reading.duel.clause import Clause
from bot.judge.verdicts.reading.duel.mentions import unclear
from bot.judge.verdicts.reading.duel.story import MOST_MOVES, Story
from bot.judge.verdicts.reading.patterns import has


def read_exertion(story: Story, clause: Clause, spoken: list[Move]) -> None:
    seat = story.actor(clause)
    gridded = [move for move in spoken if move.action in ("attack", "defend")]
    gridded = [move for move in gridded if move.who == seat] or gridded[:1]
    if gridded and clause.use("as-if"):
        for move in gridded:
            move.as_if = True
    if clause.use("unexerted"):
        told = [one for one in story.moves if one.who == seat and one.action in ("attack", "defend")]
        for move in gridded or told[-1:] or story.moves[-1:]:
            move.exerts = False
    if gridded and clause.has("flip", "find", "hit") and (bare := story.last("exert", gridded[0].who)):
        story.moves.remove(bare)
        clause.use("hit")
        gridded[0].search = True
    if clause.use("exert"):
        _purpose(story, clause, gridded or (story.in_question[-1:] if clause.has("find") else []), seat)
    if any(move.search or move.primal for move in story.moves) and (
        gridded or clause.has("exert", "miss", "icons", "num")
    ):
        clause.use(*(["num"] if has(clause.words, "find num:1") else []))
        clause.use(*(("flip", "find") if not gridded or gridded[0].search or gridded[0].primal else ()))


def _purpose(story: Story, clause: Clause, gridded: list[Move], seat: Seat) -> None:
    if not gridded and has(clause.words, "exert for num:1", "find num:1") and clause.asked:
        if story.facts.attacks(OTHER[seat]):
            raise unclear("what the Exertion is for")
        gridded = [story.add(Move(seat, "attack"))]
    count = max([token.number for token in clause.use("num", "times")], default=1)
    clause.use("again", "place", "nothing", "find")
    last = next((move for move in reversed(story.moves) if move.who == seat), None)
    if boosted := [move for move in gridded if move.boosted or move.primal]:
        boosted[0].exerts = True
        boosted[0].search = boosted[0].search or has(clause.words, "from exert")
    elif gridded and has(clause.words, "block|defense|attack|square with exert"):
        gridded[0].power = gridded[0].exerts = True
    elif gridded:
        gridded[0].search, gridded[0].particular = True, False
    elif last and _is_for(story, clause, last):
        last.power = last.exerts = True
    elif not (clause.asked and story.facts.ask.topic in ("exertion size", "needs exertion")):
        story.moves += [Move(seat, "exert") for _ in range(min(count, MOST_MOVES + 1))]


def _is_for(story: Story, clause: Clause, last: Move) -> bool:
    """Whether an Exertion of no stated purpose makes the move before it a Power Blow or a Power Block."""
    if clause.asked or clause.has("nothing") or last.search or last.exerts or last.last_turn:
        return False
    if last.action == "defend":
        return any(attack.boosted for attack in story.facts.attacks(OTHER[last.who]))
    return last.action == "attack" and (last.power or story.facts.ask.topic == "damage")
