"""A question about a duel, from its tokens to its facts."""

from bot.judge.verdicts.facts import OTHER, SEATS, Facts, Move, NoVerdict, Seat
from bot.judge.verdicts.reading import standing
from bot.judge.verdicts.reading.duel.asks import read_ask
from bot.judge.verdicts.reading.duel.clause import clauses_in_order
from bot.judge.verdicts.reading.duel.figures import read_figures
from bot.judge.verdicts.reading.duel.linking import link_defenses
from bot.judge.verdicts.reading.duel.mentions import unclear
from bot.judge.verdicts.reading.duel.plausibility import ABOUT_A_VICTIM, require_plausible
from bot.judge.verdicts.reading.duel.story import Story
from bot.judge.verdicts.reading.duel.subject import mark_asked
from bot.judge.verdicts.reading.duel.telling import tell
from bot.judge.verdicts.reading.patterns import has
from bot.judge.verdicts.reading.tokens import Token

STARTING_ABILITY = 15
_ABOUT_A_MOVE = ("legal", "stops", "needs exertion", "needs discard", "answers")


def read_duel_question(tokens: list[Token], facts: Facts) -> None:
    for title in (token.title for token in tokens if token.title):
        if all(card.origin == "costs" for card in title.cards):
            raise NoVerdict(f"I do not have the text of {title.title}.")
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
        mark_asked(story, who)
    facts.moves[:] = [move for move in facts.moves if move not in story.held or _counts_though_held(move, facts)]
    for move in story.unowned if facts.ask.topic != "answers" else ():
        if move.cards and not move.asked:
            move.who = _player_of(move, facts, spoken_of=bool(who or facts.asked))
    for move in facts.asked:
        if move.blocked_square and not facts.defenses(move.who):
            facts.moves.insert(facts.moves.index(move), Move(move.who, "defend", kind="block", particular=True))
    _add_primary_attacks(story)
    if facts.ask.topic == "sees":
        facts.moves[:] = [move for move in facts.moves if move.action != "defend"]
        for attack in (move for move in story.in_question if move.hidden and facts.ask.what != "power"):
            attack.who = OTHER[facts.ask.who]
    if facts.ask.topic != "answers":
        link_defenses(facts, story.granted)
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
        first = next((move for move in moves if move.who == seat and move.action in ("attack", "skip")), None)
        if first and first.additional and story.facts.ask.topic not in ABOUT_A_VICTIM:
            story.granted.append(Move(seat, "attack", outcome="" if first.asked else "hit"))
            moves.insert(moves.index(first), story.granted[-1])
            moves.sort(key=lambda move: move.action != "play" or move.asked)


def _player_of(move: Move, facts: Facts, *, spoken_of: bool) -> Seat:
    """Of a card that nobody is said to have played. `spoken_of` is whether the question says whom it is about."""
    effects = [effect for effect in move.cards[0].effects if "remove" not in effect]
    attackers = {attack.who for attack in facts.attacks()}
    if any(effect.endswith((" for attack", " for additional")) or "extra-attack" in effect for effect in effects):
        return attackers.pop() if len(attackers) == 1 else OTHER[facts.ask.who] if facts.defenses() else move.who
    if {effect.split()[0] for effect in effects} == {"opponent"} and spoken_of:
        return OTHER[facts.ask.who]
    return move.who


def _add_modifiers(story: Story) -> None:
    facts = story.facts
    attacks = facts.attacks()
    for modifier in story.modifiers:
        seat = facts.ask.who
        if modifier.startswith("attack"):
            if len(attacks) != 1:
                raise unclear("which attack the modifier is for") if attacks else NoVerdict("")
            seat = attacks[0].who
        facts.sides[seat].effects += (f"while me {modifier}",)


def _move_to_a_later_turn(facts: Facts) -> None:
    earlier = [move for move in facts.moves if move.who == facts.ask.who and not move.asked]
    answered = all(move.action == "defend" for move in earlier)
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
