"""One clause of a question: who acts in it, and whose its attacks and defenses are."""

from itertools import pairwise

from bot.judge.verdicts.facts import OTHER, Seat
from bot.judge.verdicts.reading.duel.mentions import Mention, mentions_in, unclear
from bot.judge.verdicts.reading.patterns import BREAKS, clauses, has, seat_of, tagged
from bot.judge.verdicts.reading.tokens import Token

_OBJECTS = {"me", "him", "them", "myself"}
_BEFORE_AN_OBJECT = {"on", "to", "vs", "hit", "incoming", "attack", "power-blow", "stop", "damage", "for", "give"}
_DEFENDING = ("stop", "take", "undefended", "miss", "see", "revealed")
STANDING = ("up", "in-play", "drop", "put-up")


class Clause:
    def __init__(self, tokens: list[Token], asked: bool) -> None:
        self.asked = asked
        self.joins = {token.tag for token in tokens if token.tag in BREAKS}
        self.words = [token for token in tokens if token.tag not in BREAKS and token.tag != "ask"]
        self.unread: list[Token] = []
        self.mentions = mentions_in(self.words, self.unread)
        people = [place for place, word in enumerate(self.words) if word.tag == "who"]
        subjects = [place for place in people if not self._is_object(place)]
        objects = [place for place in people if self._is_object(place)]
        self._subject_at = subjects[0] if subjects else len(self.words)
        self.subject = seat_of(self.words[subjects[0]]) if subjects else None
        self.object = seat_of(self.words[objects[0]]) if objects else None

    @property
    def actions(self) -> list[str]:
        return [mention.action for mention in self.mentions]

    @property
    def names_an_agent(self) -> bool:
        """As in "attacked by him"."""
        return bool(self.subject and self._subject_at and self.words[self._subject_at - 1].tag == "from")

    def suffers(self, mention: Mention) -> bool:
        """Whether the card is played against the subject, as in "took a Thrust" and "got intimidated"."""
        passive = self.comes_before(mention, "get", "have") and self.words[mention.at].text.lower().endswith("ed")
        return "defend" not in self.actions and (self.comes_before(mention, "take") or self._is_hit() or passive)

    def has(self, *tags: str) -> bool:
        return bool(tagged(self.words, *tags))

    def use(self, *tags: str) -> list[Token]:
        """The unread tokens with these tags, which are read from now on."""
        found = tagged(self.unread, *tags)
        self.unread = [token for token in self.unread if token not in found]
        return found

    def comes_before(self, mention: Mention, *tags: str) -> bool:
        return bool(tagged(self.words[: mention.at], *tags))

    @property
    def defender(self) -> Seat | None:
        """Who the clause says is attacked."""
        defenses = [one for one in self.mentions if one.action == "defend" and not self._only_stands(one)]
        attacks = [one for one in self.mentions if one.action == "attack"]
        for mention in defenses:
            if mention.owner:
                return mention.owner
        if self.object and (attacks or self.has("hit", "stop", "incoming")):
            return self.object if not (defenses and self.subject) else self.subject
        chain = next((one for one, noun in pairwise(self.words) if one.tag == "whose" and noun.tag == "incoming"), None)
        if chain:
            return OTHER[seat_of(chain)]
        if self.subject is None:
            return next((OTHER[one.owner] for one in attacks if one.owner), None)
        first = min([*defenses, *attacks], key=lambda one: one.at, default=None)
        agent = self.names_an_agent
        if first and first.action == "defend" and has(self.words, "to play power-blow"):
            raise unclear("whose Power Blow that is")
        if first and first.action == "defend":
            return OTHER[self.subject] if self._is_passive(first) and not agent else self.subject
        if first and "play" in self.actions and self.comes_before(first, "vs"):
            return self.subject
        if first and first.owner:
            return OTHER[first.owner]
        if first and first.definite and self.has("remove"):
            return self.subject
        if self.has("incoming") or (self._is_hit() and not agent):
            return self.subject
        if first is None:
            return self.subject if self.has(*_DEFENDING) else None
        suffers = self.comes_before(first, *_DEFENDING) or (self._is_passive(first) and not agent)
        suffers = suffers or (first.at < self._subject_at and self.has(*_DEFENDING))
        lets = self.has("let")
        return self.subject if suffers or lets else OTHER[self.subject]

    def owner(self, mention: Mention) -> Seat | None:
        if mention.owner:
            return mention.owner
        sides = [seat_of(one) for one, side in pairwise(self.words) if one.tag == "whose" and side.tag == "in-play"]
        if sides and mention.action != "attack":
            return sides[0]
        if mention.action == "play" and (self._is_passive(mention) or self._is_hit()) and self.subject:
            return OTHER[self.subject]
        if mention.action == "play" or self._only_stands(mention):
            if self.object and self.object == self.subject:
                return None
            if self.object and self.has("stop"):
                return self.object
            return self.subject or (
                OTHER[self.object] if self.object and mention.action == "play" and self._aims() else None
            )
        defender = self.defender
        return defender and (defender if mention.action == "defend" else OTHER[defender])

    def _only_stands(self, mention: Mention) -> bool:
        """Whether it is a Guard that the clause sets against no attack."""
        return mention.action == "defend" and self.has(*STANDING) and not self.has("vs", "stop", "incoming")

    def _is_object(self, place: int) -> bool:
        word = self.words[place]
        if place and self.words[place - 1].tag == "from":
            return False
        if word.text.lower() in ("i", "im", "i'm", "he", "she", "they"):
            return False
        return word.text.lower() in _OBJECTS or (place > 0 and self.words[place - 1].tag in _BEFORE_AN_OBJECT)

    def _is_passive(self, mention: Mention) -> bool:
        between = [word.text.lower() for word in self.words[self._subject_at : mention.at]]
        helped = not {"got", "get", "gets", "getting", "was", "being", "been", "am", "im", "is"}.isdisjoint(between)
        return helped and self.words[mention.at].text.lower().endswith(("ed", "blown", "'d", "shot"))

    def _aims(self) -> bool:
        return has(self.words, "on|to|vs|hit|named who")

    def _is_hit(self) -> bool:
        pairs = zip(self.words, self.words[1:], strict=False)
        return any(one.tag in ("get", "have", "be") and other.tag == "hit" for one, other in pairs)


def clauses_in_order(tokens: list[Token]) -> list[Clause]:
    """In the order that things happen: "X after Y" is turned round, and what is asked comes last."""
    told: list[Clause] = []
    asked: list[Clause] = []
    asking = False
    for words in clauses(tokens):
        joins = {token.tag for token in words if token.tag in BREAKS}
        asking = bool(tagged(words, "ask")) or (asking and bool(joins) and joins <= {"and", "then"})
        clause = Clause(words, asking)
        if asking:
            asked.append(clause)
        elif joins == {"after"} and told and not asked:
            told.insert(-1, clause)
        elif clause.words:
            told.append(clause)
    return [*told, *asked]
