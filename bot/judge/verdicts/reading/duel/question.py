"""A question about a duel, from its tokens to its facts."""

from bot.judge.verdicts.facts import OTHER, SEATS, Facts, Move, NoVerdict, Seat
from bot.judge.verdicts.gridded import covers
from bot.judge.verdicts.reading import standing
from bot.judge.verdicts.reading.duel.asks import read_ask
from bot.judge.verdicts.reading.duel.clause import clauses_in_order
from bot.judge.verdicts.reading.duel.defenses import is_guard
from bot.judge.verdicts.reading.duel.figures import read_figures
from bot.judge.verdicts.reading.duel.mentions import unclear
from bot.judge.verdicts.reading.duel.plausibility import ABOUT_A_VICTIM, require_plausible
from bot.judge.verdicts.reading.duel.story import Story
from bot.judge.verdicts.reading.duel.telling import tell
from bot.judge.verdicts.reading.patterns import has
from bot.judge.verdicts.reading.tokens import Token

STARTING_ABILITY = 15
_ABOUT_A_MOVE = ("legal", "stops", "needs exertion", "needs discard", "answers")


def read_duel_question(tokens: list[Token], facts: Facts) -> None:
    people_named = has(tokens, "who:B|whose:B")
    standing.read_grids(tokens)
    standing.read_states(tokens, facts)
    standing.read_card_text(tokens, facts)
    standing.read_denials(tokens, facts)
    read_figures(tokens, facts)
    facts.ask, who = read_ask(tokens, facts.sides["A"].effects)
    if facts.ask.what == "start":
        facts.sides["A"].ability = STARTING_ABILITY
    clauses = clauses_in_order(tokens)
    story = Story(facts, clauses, who)
    for clause in clauses:
        tell(story, clause)
    if facts.ask.topic in _ABOUT_A_MOVE:
        _mark_asked(story, who)
    facts.moves[:] = [move for move in facts.moves if move not in story.held or _counts_though_held(move, facts)]
    for move in story.unowned if facts.ask.topic != "answers" else ():
        if move.cards and not move.asked:
            move.who = _player_of(move, facts, spoken_of=bool(who or facts.asked))
    for move in facts.asked:
        if move.blocked_square and not facts.defenses(move.who):
            facts.moves.insert(facts.moves.index(move), Move(move.who, "defend", kind="block", particular=True))
    _add_primary_attacks(story)
    if facts.ask.topic == "sees":
        facts.moves[:] = [move for move in facts.moves if move.verb != "defend"]
        for attack in (move for move in story.in_question if move.hidden and facts.ask.what != "power"):
            attack.who = OTHER[facts.ask.who]
    if facts.ask.topic != "answers":
        _link(facts, story.granted)
    _add_modifiers(story)
    if facts.ask.topic == "legal" and any(move.who == "B" for move in facts.asked) and not people_named:
        raise unclear("who makes that move")
    if story.later:
        _move_to_a_later_turn(facts)
    if facts.ask.topic in ABOUT_A_VICTIM and (not who or facts.ask.topic == "burn" or facts.ask.what == "power"):
        facts.ask.who = _victim(facts, who)
    for move in facts.moves:
        # The opponent's last turn is simply the one before this.
        move.last_turn = move.last_turn and (move.who == facts.ask.who or move.implied)
    require_plausible(facts)


def _counts_though_held(move: Move, facts: Facts) -> bool:
    """A figure is asked for what would happen if the card were played."""
    return move.asked or facts.ask.topic in ABOUT_A_VICTIM


def _add_primary_attacks(story: Story) -> None:
    """An additional attack comes after the Primary Attack, and after the card that gives it."""
    moves = story.moves
    for seat in SEATS:
        first = next((move for move in moves if move.who == seat and move.verb in ("attack", "skip")), None)
        if first and first.additional and story.facts.ask.topic not in ABOUT_A_VICTIM:
            story.granted.append(Move(seat, "attack", outcome="" if first.asked else "hit"))
            moves.insert(moves.index(first), story.granted[-1])
            moves.sort(key=lambda move: move.verb != "play" or move.asked)


def _player_of(move: Move, facts: Facts, *, spoken_of: bool) -> Seat:
    """Of a card that nobody is said to have played. `spoken_of` is whether the question says whom it is about."""
    effects = [effect for effect in move.cards[0].effects if "remove" not in effect]
    attackers = {attack.who for attack in facts.attacks()}
    if any(effect.endswith((" for attack", " for additional")) or "extra-attack" in effect for effect in effects):
        return attackers.pop() if len(attackers) == 1 else OTHER[facts.ask.who] if facts.defenses() else move.who
    if {effect.split()[0] for effect in effects} == {"opponent"} and spoken_of:
        return OTHER[facts.ask.who]
    return move.who


def _mark_asked(story: Story, who: Seat | None) -> None:
    facts, ask = story.facts, story.facts.ask
    spoken = [move for move in story.in_question if move in facts.moves]
    aimed = ask.topic == "legal" and any(_answers(card.effects) for move in spoken[:1] for card in move.cards)
    if aimed and story.cards_in_question > 1:
        ask.topic, ask.what = "answers", "remove" if "remove" in " ".join(spoken[0].cards[0].effects) else "counter"
    if ask.topic == "answers":
        _mark_answer(story, spoken)
        return
    defenses = [move for move in spoken if move.verb == "defend"]
    if ask.topic == "stops":
        others = [move for move in spoken if move.verb in ("play", "use")]
        told = facts.defenses() or [move for move in facts.moves if move.verb in ("play", "use", "guard")]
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
        if asked and asked[0].verb in ("play", "use") and any(side.states for side in facts.sides.values()):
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
        if move in story.held:
            move.particular = True
            facts.moves.append(facts.moves.pop(facts.moves.index(move)))
        move.asked, move.phase = True, move.phase or ask.phase
        if move.verb == "attack" and facts.defenses_against(move):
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
    answer.verb = "use" if any(one.startswith("on spend") for one in answer.cards[0].effects) else "play"
    (target,) = (move for move in cards if move is not answer)
    answer.who, answer.asked, target.who = "A", True, "B"
    if target.verb == "attack" or (target.verb == "defend" and not is_guard(target)):
        raise NoVerdict("")
    target.verb, target.carried, target.against = "guard" if is_guard(target) else "play", False, None
    target.last_turn = answer.last_turn = False
    for side in facts.sides.values():
        side.in_play = ()
    facts.moves[:] = [target, answer]
    story.held.clear()


def _answers(effects: tuple[str, ...]) -> bool:
    return any({"remove", "counter"} & set(effect.split()) and not effect.startswith("me ") for effect in effects)


def _link(facts: Facts, granted: list[Move]) -> None:
    """Sets each defense against an attack, and puts it after that attack."""
    for defense in facts.defenses():
        if defense.against not in facts.moves:
            defense.against = _attack_for(defense, facts, granted if defense.asked else [])
        if not defense.against and not defense.carried:
            if is_guard(defense) and ("attack" in facts.sides[defense.who].lacks or defense.asked):
                defense.verb = "guard"
                continue
            unattacked = "attack" in facts.sides[defense.who].lacks and not defense.last_turn
            if unattacked and not defense.asked:
                raise unclear("which attack is defended")
            defense.against = Move(OTHER[defense.who], "attack", implied=True, last_turn=defense.last_turn)
            if unattacked:
                defense.against.outcome = "missed"
            facts.moves.insert(facts.moves.index(defense), defense.against)
        if (attack := defense.against) and facts.moves.index(attack) > facts.moves.index(defense):
            facts.moves.remove(attack)
            facts.moves.insert(facts.moves.index(defense), attack)
        if attack and not (attack.identified or attack.plain or defense.asked) and defense.power:
            attack.power = True
        if attack and attack.implied:
            attack.power = (defense.boosted and not defense.primal) or attack.power
            attack.primal = defense.primal
            attack.hidden = defense.outcome == "missed" and not defense.search


def _attack_for(defense: Move, facts: Facts, passed_over: list[Move]) -> Move | None:
    attacks = [move for move in facts.attacks(OTHER[defense.who]) if not move.asked and move not in passed_over]
    attacks = [move for move in attacks if move.last_turn or not defense.last_turn]
    for attack in attacks:
        tried = facts.defenses_against(attack)
        if all(one.outcome == "missed" or _is_improper(one) for one in tried) and (
            attack.outcome != "hit" or defense.outcome == "missed"
        ):
            return attack
    return (
        attacks[-1] if attacks and (attacks[-1].outcome == "hit" and not facts.defenses_against(attacks[-1])) else None
    )


def _is_improper(defense: Move) -> bool:
    attack = defense.against
    return bool(attack and attack.hidden and attack.squares and defense.identified and not covers(defense, attack))


def _add_modifiers(story: Story) -> None:
    facts = story.facts
    for modifier in story.modifiers:
        if modifier.startswith("attack") and not facts.attacks():
            raise NoVerdict("")
        attacks = facts.attacks()
        if modifier.startswith("attack") and len(attacks) != 1:
            raise unclear("which attack the modifier is for")
        seat = attacks[0].who if modifier.startswith("attack") else facts.ask.who
        facts.sides[seat].effects += (f"while me {modifier}",)


def _move_to_a_later_turn(facts: Facts) -> None:
    earlier = [move for move in facts.moves if move.who == facts.ask.who and not move.asked]
    answered = all(move.verb == "defend" for move in earlier)
    if earlier and answered and any(move.hidden for move in facts.asked):
        return  # "Next turn" is then the turn of that defense, as players count.
    if not earlier and len(facts.asked) == 2:
        earlier = facts.asked[:1]
    for move in earlier if facts.asked or facts.ask.topic == "attacks" else ():
        move.last_turn = True


def _victim(facts: Facts, who: Seat | None) -> Seat:
    attackers = {move.who for move in facts.attacks()}
    if len(attackers) == 2:
        raise unclear("which player the question is about")
    if attackers:
        return OTHER[attackers.pop()]
    aimed = (
        move for move in facts.moves for card in move.cards if any(e.startswith("opponent ") for e in card.effects)
    )
    return who or next((OTHER[move.who] for move in aimed), "A")
