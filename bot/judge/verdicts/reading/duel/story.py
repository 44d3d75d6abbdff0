"""What the clauses of a question have told so far."""

from bot.judge.verdicts.facts import OTHER, Action, Facts, Move, Seat
from bot.judge.verdicts.reading.duel.clause import Clause

MOST_MOVES = 12
_ABOUT_THE_ATTACKER = ("legal", "attacks", "needs exertion", "exertion size", "must", "drawn", "needs discard")


class Story:
    def __init__(self, facts: Facts, clauses: list[Clause], who: Seat | None) -> None:
        self.facts, self.moves = facts, facts.moves
        self.subject: Seat | None = None  # Of the last clause of this sentence that had one.
        self.known: list[Move] = []  # The moves before this clause.
        self.held: list[Move] = []  # Cards in a hand, and moves that a player only wants to make.
        self.in_question: list[Move] = []  # What the asking clause speaks of.
        self.granted: list[Move] = []  # Earlier attacks, which "the second" takes for granted.
        self.blocked: list[Move] = []  # Defenses that are said to have met an attack.
        self.foretold: list[Move] = []  # "If the block comes from an Exertion" tells of the one that is asked about.
        self.unowned: list[Move] = []  # Cards of which no word says who played them.
        self.modifiers: list[str] = []
        self.later = False  # What is asked about is in a later turn.
        self.attacker = _likely_attacker(facts, clauses, who)
        asking = [clause for clause in clauses if clause.asked]
        asked = [mention for clause in asking for mention in clause.mentions]
        told = [] if any(clause.has("play") for clause in asking) else [one for c in clauses for one in c.mentions]
        self.cards_in_question = len(asked)
        self.first_named = asked[0].move.cards if asked else ()
        self.asks_about_an_attack = facts.ask.topic == "legal" and [one.action for one in asked[:1] or told[-1:]] == [
            "attack"
        ]

    def actor(self, clause: Clause) -> Seat:
        return clause.subject or self.subject or (self.facts.ask.who if clause.asked else "A")

    def last(self, action: Action, seat: Seat | None = None) -> Move | None:
        return next((move for move in reversed(self.moves) if move.action == action and seat in (None, move.who)), None)

    def add(self, move: Move) -> Move:
        self.moves.append(move)
        return move

    def asks_if_legal(self, clause: Clause) -> bool:
        return clause.asked and self.facts.ask.topic == "legal"


def _likely_attacker(facts: Facts, clauses: list[Clause], who: Seat | None) -> Seat:
    """Whose an attack is where its clause does not say."""
    first, about_the_attacker = clauses[0], facts.ask.topic in _ABOUT_THE_ATTACKER
    opener = first.words[0] if first.words and not (first.asked or first.subject or first.object) else None
    if opener and opener.tag == "play" and opener.text.lower().endswith(("ed", "made")) and first.actions == ["attack"]:
        return "A"  # "Tried a Primal Attack" leaves out "I".
    for clause in clauses:
        own_attack = (clause.asked or clause.has("want")) and about_the_attacker and "defend" not in clause.actions
        if clause.defender and not own_attack:
            return OTHER[clause.defender]
    if any("defend" in clause.actions or clause.has("incoming") for clause in clauses):
        return OTHER[who or "A"]
    if about_the_attacker:
        return who or "A"
    if any("attack" in clause.actions and clause.has("exert") for clause in clauses):
        return "A"
    return OTHER[who] if who else "A" if facts.ask.topic == "damage" else "B"
