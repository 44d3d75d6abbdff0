"""One player's side of a duel and the effects in force on them, gathered once for all the checks of a move."""

from bot.engine.actions import Refusal
from bot.engine.mechanics.ability import bonus
from bot.engine.mechanics.card_text import card_of, lasting_on
from bot.engine.mechanics.conditions import holds
from bot.engine.model.cards import Card, Face
from bot.engine.model.durations import DURATIONS
from bot.engine.model.effect import Effect
from bot.engine.model.kinds import FACE_TAGS, a_card
from bot.engine.model.lasting import PREVENTIONS, Ignored, Permission, Prevention, Question, changes, questions
from bot.engine.model.state import PHASE_ORDER, Clause, Phase, Seat, State
from bot.engine.model.wording import because

# Stands for whichever attack a search may find.
_AN_ATTACK = Card("", faces=(Face("attack", 0),))


class PlayerContext:
    __slots__ = ("_by_question", "lasting", "own", "pending", "seat", "state", "turn")

    def __init__(self, state: State, seat: Seat) -> None:
        self.state = state
        self.seat = seat
        self.own = state.player(seat)
        self.turn = state.turn
        self.pending = state.pending_against(seat)
        self.lasting = lasting_on(state, seat)
        self._by_question: dict[Question, list[Clause]] = {}
        for clause in self.lasting:
            for question in questions(clause.effect):
                self._by_question.setdefault(question, []).append(clause)

    def found(self, question: Question) -> list[Clause]:
        """The effects that change the answer to that question now."""
        candidates = self._by_question.get(question)
        return [clause for clause in candidates if self.applies(clause)] if candidates else []

    def has(self, question: Question) -> bool:
        """Whether any effect may change the answer. It is quick, and asks no condition."""
        return question in self._by_question

    def applies(self, clause: Clause) -> bool:
        effect = clause.effect
        if DURATIONS[effect.unit].primary is not None and not self.is_for_next_opportunity(clause):
            return False
        return effect.condition is None or holds(self.state, self.seat, effect.condition)

    def is_for_next_opportunity(self, clause: Clause) -> bool:
        """For an effect on the Primary Attack or an additional one. Cards that each grant one take them in turn."""
        primary = DURATIONS[clause.effect.unit].primary
        # A lost attack decides which opportunity is next, so it cannot depend on that.
        if changes(clause.effect, "lost attacks"):
            return True
        if primary is None or primary != self.primary:
            return False
        granting = {(c.source, c.name) for c in self._by_question.get("extra attacks", ())}
        queue = [
            (c.source, c.name) for c in self.lasting if c.effect.unit == "additional" and (c.source, c.name) in granting
        ]
        return primary or (clause.source, clause.name) not in granting or (clause.source, clause.name) == queue[0]

    def total(self, question: Question) -> int:
        return sum([clause.effect.amount for clause in self.found(question)]) if question in self._by_question else 0

    def permission(self, permission: Permission) -> Clause | None:
        return self._with_word("permissions", permission)

    def may(self, permission: Permission) -> bool:
        return self.permission(permission) is not None

    def ignores(
        self,
        what: Ignored,
        cause: Clause | None,
        card: Card | None = None,
        tags: frozenset[str] | None = None,
        text: tuple[Effect, ...] = (),
    ) -> bool:
        """Whether they ignore that effect, as they play that card as those kinds, with that text from other cards."""
        card = card or _AN_ATTACK
        own = (effect for effect in card.own_text + text if effect.who == "this" and changes(effect, "ignored effects"))
        met = [e for e in own if e.condition is None or holds(self.state, self.seat, e.condition)]
        return any(
            effect.what == what
            and (not effect.of or self._is_of(cause, effect.of))
            and (not effect.only or self.covers(effect.only, tags or card.tags, card))
            for effect in (*(clause.effect for clause in self.found("ignored effects")), *met)
        )

    def _is_of(self, cause: Clause | None, whose: str) -> bool:
        if cause is None:
            return False
        if whose == "opponent":
            return cause.by != self.seat
        return (card := card_of(self.state, cause)) is not None and card.is_a(whose)

    @property
    def ability(self) -> int:
        return max(0, self.own.status.ability + bonus(self.own.status, self.lasting))

    @property
    def primary(self) -> bool:
        """Whether the next attack would use the Primary Attack Opportunity. A lost attack takes that one first."""
        return not self.turn.opportunities_used and not self.total("lost attacks")

    @property
    def opportunities(self) -> int:
        return max(0, self.net_opportunities)

    @property
    def net_opportunities(self) -> int:
        """Below 0 where lost attacks would take opportunities that are yet to come."""
        return 1 + self.total("extra attacks") - self.total("lost attacks") - self.turn.opportunities_used

    def phase_for(self, earliest: Phase) -> Phase:
        """The phase in which an action would happen, since acting moves the turn on."""
        return earliest if PHASE_ORDER[earliest] > PHASE_ORDER[self.turn.phase] else self.turn.phase

    def prevention(self, what: Prevention) -> Refusal | None:
        if what == "refill" and (refusal := self.prevention("draw")):
            return refusal
        if clause := self.preventing(what):
            return Refusal("prevention-vs-restriction", f"You {PREVENTIONS[what]}: it is prevented{because(clause)}.")
        return None

    def preventing(self, what: Prevention) -> Clause | None:
        for clause in self._by_question.get("preventions", ()):
            if clause.effect.what == what and self.applies(clause) and not self.ignores("prevention", clause):
                return clause
        return None

    def phases_over(self) -> Refusal | None:
        """A refusal where a card has ended both the phases in which cards are played and Exertions made."""
        if found := self.found("phases are over"):
            reason = f"Your Defense Phase is over and you skip your Attack Phase{because(found[0])}."
            return Refusal("turn-sequence", reason)
        return None

    def restriction(
        self, tags: frozenset[str], source: str, card: Card | None = None, text: tuple[Effect, ...] = ()
    ) -> Refusal | None:
        """A Restriction on playing a card of those kinds from that source, with that text from other cards."""
        if "restrictions" not in self._by_question:
            return None
        for clause in self.found("restrictions"):
            what, zone = clause.effect.what, clause.effect.zone
            if zone in ("", source) and self.covers(what, tags, card):
                if self.ignores("restriction", clause, card, tags if card else FACE_TAGS["attack"], text):
                    continue
                where = {"": "", "hand": " from your hand", "exertion": " from an Exertion"}[zone]
                reason = f"You are restricted from playing {a_card(what)}{where}{because(clause)}."
                return Refusal("prevention-vs-restriction", reason)
        return None

    def covers(self, what: str, tags: frozenset[str], card: Card | None) -> bool:
        """Whether an effect that names `what` means this card, played as those kinds. A hybrid is only one of them."""
        if not what or what in tags:
            return True
        if card is None:
            return False
        foreign = card.owners and self.own.persona not in card.owners
        return card.is_a(what, card.faceless_tags.union(tags, ["foreign"] if foreign else ()))

    def _with_word(self, question: Question, word: str) -> Clause | None:
        for clause in self._by_question.get(question, ()):
            if clause.effect.what == word and self.applies(clause):
                return clause
        return None
