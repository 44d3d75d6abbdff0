"""Which of the moves a question asks about."""

from bot.judge.verdicts.facts import Move, NoVerdict, Seat
from bot.judge.verdicts.reading.duel.defenses import is_guard
from bot.judge.verdicts.reading.duel.mentions import unclear
from bot.judge.verdicts.reading.duel.story import Story


def mark_asked(story: Story, who: Seat | None) -> None:
    facts, ask = story.facts, story.facts.ask
    spoken = [move for move in story.in_question if move in facts.moves]
    aimed = ask.topic == "legal" and any(_answers(card.effects) for move in spoken[:1] for card in move.cards)
    if aimed and story.cards_in_question > 1:
        ask.topic, ask.what = "answers", "remove" if "remove" in " ".join(spoken[0].cards[0].effects) else "counter"
    if ask.topic == "answers":
        _mark_answer(story, spoken)
        return
    defenses = [move for move in spoken if move.action == "defend"]
    if ask.topic == "stops":
        others = [move for move in spoken if move.action in ("play", "use")]
        told = facts.defenses() or [move for move in facts.moves if move.action in ("play", "use", "guard")]
        asked = defenses or others or told[-1:]
        in_play = sum(len(side.in_play) for side in facts.sides.values())
        if (
            len(others) + (0 if facts.attacks() else in_play) == 2
            and not defenses
            and not any(side.states for side in facts.sides.values())
        ):
            ask.topic = "answers"
            _mark_answer(story, spoken)
            return
        if asked and asked[0].action in ("play", "use") and any(side.states for side in facts.sides.values()):
            asked[0].who = next(seat for seat, side in facts.sides.items() if side.states)
            ask.topic = "works"
    else:
        last = spoken[0] if spoken else [*facts.moves[-1:], *story.held[-1:]][-1] if facts.moves else None
        seat = who or (defenses[0].who if defenses and not defenses[0].carried else last.who if last else ask.who)
        asked = [move for move in spoken if move.who == seat and not (move.carried and not move.against)]
        kept = ask.keeps and any(move.carried for move in spoken)
        asked = asked or ([move for move in facts.defenses(seat) if not move.carried][-1:] if kept else [])
        asked = asked or story.held[-1:] or ([] if spoken else [move for move in facts.moves if move.who == seat][-1:])
    if not asked:
        raise NoVerdict("")
    for move in asked:
        move.particular = move.particular or move in story.held
        if move in story.held or move.action == "attack":
            facts.moves.append(facts.moves.pop(facts.moves.index(move)))
        move.asked, move.phase = True, move.phase or ask.phase
        if move.action == "attack" and facts.defenses_against(move):
            raise unclear("whether that attack has been answered already")
    ask.who = asked[0].who


def _mark_answer(story: Story, spoken: list[Move]) -> None:
    """One card is to counter or remove another, which is the opponent's."""
    facts = story.facts
    in_play = [Move(seat, "use", cards) for seat, side in facts.sides.items() for cards in side.in_play]
    cards = list({move.cards or move.kind: move for move in (*in_play, *facts.moves)}.values())
    answering = [move for move in cards if any(_answers(card.effects) for card in move.cards)]
    if len(cards) != 2 or not answering:
        raise NoVerdict("")
    named = [move.cards for move in spoken]
    answer = min(answering, key=lambda move: named.index(move.cards) if move.cards in named else len(named))
    answer = next((move for move in answering if move.cards == story.first_named), answer)
    fitting = tuple(card for card in answer.cards if any(facts.ask.what in one.split() for one in card.effects))
    answer.cards = fitting or tuple(card for card in answer.cards if _answers(card.effects))
    answer.action = "use" if any(one.startswith("on spend") for one in answer.cards[0].effects) else "play"
    (target,) = (move for move in cards if move is not answer)
    answer.who, answer.asked, target.who = "A", True, "B"
    if target.action == "attack" or (target.action == "defend" and not is_guard(target)):
        raise NoVerdict("")
    target.action, target.carried, target.against = "guard" if is_guard(target) else "play", False, None
    target.last_turn = answer.last_turn = False
    for side in facts.sides.values():
        side.in_play = ()
    facts.moves[:] = [target, answer]
    story.held.clear()


def _answers(effects: tuple[str, ...]) -> bool:
    return any({"remove", "counter"} & set(effect.split()) and not effect.startswith("me ") for effect in effects)
