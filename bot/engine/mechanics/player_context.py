"""One player's side of a duel and the effects in force on them, gathered once for all the checks of a move."""

from collections.abc import Iterable
from typing import Literal

from bot.engine.actions import Refusal
from bot.engine.mechanics.ability import bonus
from bot.engine.mechanics.card_text import lasting_on
from bot.engine.mechanics.conditions import holds
from bot.engine.model.cards import Card
from bot.engine.model.durations import DURATIONS
from bot.engine.model.kinds import a_card
from bot.engine.model.lasting import PREVENTIONS, Permission, Prevention, Question, changes, questions
from bot.engine.model.state import PHASE_ORDER, Clause, Phase, Seat, State
from bot.engine.model.wording import because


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

    def ignores(self, what: Literal["restriction", "prevention"]) -> bool:
        return self._with_word("ignored effects", what) is not None

    @property
    def ability(self) -> int:
        return max(0, self.own.status.ability + bonus(self.own.status, self.lasting))

    @property
    def primary(self) -> bool:
        """Whether the next attack would use the Primary Attack Opportunity. A lost attack takes that one first."""
        return not self.turn.opportunities_used and not self.total("lost attacks")

    @property
    def opportunities(self) -> int:
        return max(0, 1 + self.total("extra attacks") - self.total("lost attacks") - self.turn.opportunities_used)

    def phase_for(self, earliest: Phase) -> Phase:
        """The phase in which an action would happen, since acting moves the turn on."""
        return earliest if PHASE_ORDER[earliest] > PHASE_ORDER[self.turn.phase] else self.turn.phase

    def prevention(self, what: Prevention) -> Refusal | None:
        if what == "refill" and (refusal := self.prevention("draw")):
            return refusal
        clause = self._with_word("preventions", what)
        if clause and not self.ignores("prevention"):
            return Refusal("prevention-vs-restriction", f"You {PREVENTIONS[what]}: it is prevented{because(clause)}.")
        return None

    def phases_over(self) -> Refusal | None:
        """A refusal where a card has ended both the phases in which cards are played and Exertions made."""
        if found := self.found("phases are over"):
            reason = f"Your Defense Phase is over and you skip your Attack Phase{because(found[0])}."
            return Refusal("turn-sequence", reason)
        return None

    def restriction(self, tags: Iterable[str], source: str, card: Card | None = None) -> Refusal | None:
        """A Restriction on playing a card of those kinds from that source."""
        if "restrictions" not in self._by_question or self.ignores("restriction"):
            return None
        for clause in self.found("restrictions"):
            what, zone = clause.effect.what, clause.effect.zone
            if zone in ("", source) and self.covers(what, tags, card):
                where = {"": "", "hand": " from your hand", "exertion": " from an Exertion"}[zone]
                reason = f"You are restricted from playing {a_card(what)}{where}{because(clause)}."
                return Refusal("prevention-vs-restriction", reason)
        return None

    def covers(self, what: str, tags: Iterable[str], card: Card | None) -> bool:
        """Whether an effect that names `what` means this card, played as those kinds. A hybrid is only one of them."""
        if what in tags:
            return True
        if card is None:
            return False
        if what == "foreign":
            return bool(card.owners) and self.own.persona not in card.owners
        return card.is_a(what) if what.startswith('"') else what in card.traits

    def _with_word(self, question: Question, word: str) -> Clause | None:
        for clause in self._by_question.get(question, ()):
            if clause.effect.what == word and self.applies(clause):
                return clause
        return None
