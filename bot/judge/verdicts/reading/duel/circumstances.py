"""What a clause tells besides cards: the moves that take none, when things happen, and the players' figures."""

from dataclasses import replace

from bot.judge.verdicts.facts import OTHER, Move, NoVerdict, Phase, Seat
from bot.judge.verdicts.reading.duel.clause import Clause
from bot.judge.verdicts.reading.duel.mentions import unclear
from bot.judge.verdicts.reading.duel.story import MOST_MOVES, Story
from bot.judge.verdicts.reading.patterns import has, seat_of, tagged

_PHASES: dict[str, Phase] = {"defense": "defense", "attack": "attack"}


def read_skip(story: Story, clause: Clause) -> None:
    of_the_primary = clause.has("primary", "place", "extra") or not clause.asked
    if of_the_primary and not clause.has("hand", "defense", "block", "draw", "phase") and clause.use("skip"):
        story.add(Move(story.actor(clause), "skip"))
        clause.mentions = [one for one in clause.mentions if one.move.identified or one.move.additional]


def read_cardless_moves(story: Story, clause: Clause, spoken: list[Move]) -> None:
    seat = story.actor(clause)
    for token in clause.use("suffered"):
        if clause.has("card", "effect") and not clause.has("from"):
            raise unclear("who takes that damage")
        # "An attack hit me for 2" is that damage, and no more.
        story.moves[:] = [
            one for one in story.moves if not (one in spoken and one.action == "attack" and not one.identified)
        ]
        story.add(Move(clause.object or seat, "effect", text=f"me damage {token.value}", amount=token.number))
    for token in clause.use("healed"):
        story.add(Move(seat, "effect", text=f"me heal {token.value}"))
    if clause.use("exhaust"):
        times = max([token.number for token in clause.use("times", "num")], default=1)
        told = times == 1 and any(move.text == "exhaust" for move in story.moves) and not clause.has("again")
        story.moves += [Move(seat, "effect", text="exhaust") for _ in range(0 if told else min(times, MOST_MOVES + 1))]
        clause.use("deck", "draw", "hit", "take", "discard-pile", "again", "play")
    if clause.use("soft-exert"):
        story.add(Move(seat, "effect", text="me soft-exert 3 master"))
    if clause.use("end") and story.facts.ask.topic == "legal":
        story.add(Move(seat, "end"))
    drew = any(word.text.lower() in ("drew", "drawn") for word in clause.words)
    if story.asks_if_legal(clause) and not drew and clause.use("draw"):
        persona = story.facts.sides[seat].persona
        if (
            persona
            and not clause.has("num")
            and (clause.has("turn", "phase", "now") and story.facts.sides[seat].hand is None)
        ):
            clause.use("ability")
            story.add(Move(seat, "use", text="refill"))  # Only a Persona's power draws before the turn ends.
            return
        story.add(Move(seat, "draw", amount=next((token.number for token in clause.use("num")), None)))


def read_times(story: Story, clause: Clause, spoken: list[Move]) -> None:
    own = [move for move in spoken if move.who == story.actor(clause)] or spoken
    if clause.use("last-turn"):
        for move in own:
            move.last_turn = True
    if clause.use("in-a-row"):
        if len(spoken) == len(story.moves) == 1:
            story.moves.insert(0, replace(spoken[0]))
        story.later = True
    if clause.use("next-turn") and clause.asked:
        story.later = True
    whose = [seat_of(token) for token in tagged(clause.words, "whose")]
    seat = story.actor(clause)
    theirs = (clause.asked or clause.has("want")) and has(clause.words, "on|in whose turn|phase") and whose[-1] != seat
    if clause.use("off-turn") or theirs:
        for move in spoken:
            move.off_turn = move.who == seat and (theirs or seat == "A")
    _read_phase(story, clause, own)


def _read_phase(story: Story, clause: Clause, moves: list[Move]) -> None:
    if not (named := clause.use("phase")):
        return
    clause.use("start", "can", "stop")
    phase = _PHASES.get(named[0].value, "")
    if not phase and story.asks_if_legal(clause) and not clause.has("draw", "end"):
        raise NoVerdict("")
    for move in moves:
        move.phase = phase
    if clause.asked or not moves:
        story.facts.ask.phase = phase


def read_stated_figures(story: Story, clause: Clause) -> None:
    owner = next(map(seat_of, tagged(clause.words, "whose")), None)
    seat = clause.subject or clause.object or owner or story.subject or story.facts.ask.who
    side = story.facts.sides[seat]
    for token in clause.use("ability-figure"):
        _set_ability(story, seat, token.number, token.text)
    for token in clause.use("endurance-count"):
        side.endurance = token.number
    for token in clause.use("hand-count"):
        if side.hand not in (None, token.number):
            raise unclear("how many cards are in the hand")
        side.hand, side.hand_after = token.number, len(story.moves)
    if not clause.asked and side.hand is not None:
        side.hand -= sum(token.number for token in clause.use("cards-played"))
    for token in clause.use("icons"):
        if has(clause.words, "attribute:toughness") and (block := story.last("defend")):
            block.primal = True
        if not (tests := [move for move in story.moves if move.primal]):
            raise unclear("which Test turned up the icons")
        tests[-1].icons = token.number
        clause.use("test", "attribute", "stop", "play")
    story.modifiers += [token.value for token in clause.use("modifier")]


def _set_ability(story: Story, seat: Seat, figure: int, tense: str) -> None:
    facts, side = story.facts, story.facts.sides[seat]
    losses = [move for move in story.moves if move.action == "effect" and move.who == seat]
    losses += [move for move in facts.attacks(OTHER[seat]) if move.outcome == "hit"]
    if tense == "now":
        over = [*losses, *(() if figure else facts.attacks(seat))]
        story.moves[:] = [move for move in story.moves if move not in over]
    elif side.ability not in (None, figure):
        raise unclear("which figure is the Ability")
    elif tense != "before" and losses and facts.ask.topic not in ("ability", "loses"):
        raise unclear(f"whether the Ability of {figure} is before the damage or after it")
    side.ability = figure
