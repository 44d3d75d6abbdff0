"""The effects in force on one player, gathered once for all the checks of a move or a menu."""

from collections.abc import Iterable

from bot.engine.actions import Refusal
from bot.engine.mechanics.ability import bonus
from bot.engine.mechanics.card_text import lasting_on
from bot.engine.mechanics.conditions import holds
from bot.engine.model.cards import Card
from bot.engine.model.effect import PREVENTIONS
from bot.engine.model.state import PHASE_ORDER, Clause, Phase, Seat, State
from bot.engine.model.wording import a_card


def because(clause: Clause) -> str:
    return f" ({clause.name})" if clause.name else ""


class PlayerContext:
    __slots__ = ("_by_verb", "lasting", "own", "pending", "seat", "state", "turn")

    def __init__(self, state: State, seat: Seat) -> None:
        self.state = state
        self.seat = seat
        self.own = state.player(seat)
        self.turn = state.turn
        self.pending = state.pending_against(seat)
        self.lasting = lasting_on(state, seat)
        self._by_verb: dict[str, list[Clause]] = {}
        for clause in self.lasting:
            self._by_verb.setdefault(clause.effect.verb, []).append(clause)

    def found(self, verb: str) -> list[Clause]:
        candidates = self._by_verb.get(verb)
        return [clause for clause in candidates if self.applies(clause)] if candidates else []

    def applies(self, clause: Clause) -> bool:
        effect = clause.effect
        by_opportunity = effect.unit in ("primary", "additional") and effect.verb != "lose-attack"
        if by_opportunity and self.primary != (effect.unit == "primary"):
            return False
        return effect.condition is None or holds(self.state, self.seat, effect.condition)

    def total(self, verb: str) -> int:
        return sum([clause.effect.amount for clause in self.found(verb)]) if verb in self._by_verb else 0

    def has(self, verb: str, what: str = "") -> Clause | None:
        if verb not in self._by_verb:
            return None
        for clause in self._by_verb[verb]:
            if clause.effect.what == what and self.applies(clause):
                return clause
        return None

    @property
    def ability(self) -> int:
        return max(0, self.own.status.ability + bonus(self.lasting))

    @property
    def primary(self) -> bool:
        """Whether the next attack would use the Primary Attack Opportunity. A lost attack takes that one first."""
        return not self.turn.opportunities_used and not self.total("lose-attack")

    @property
    def opportunities(self) -> int:
        return max(0, 1 + self.total("extra-attack") - self.total("lose-attack") - self.turn.opportunities_used)

    def phase_for(self, earliest: Phase) -> Phase:
        """The phase in which an action would happen, since acting moves the turn on."""
        return earliest if PHASE_ORDER[earliest] > PHASE_ORDER[self.turn.phase] else self.turn.phase

    def prevention(self, what: str) -> Refusal | None:
        clause = self.has("prevent", what)
        if clause and not self.has("ignore", "prevention"):
            return Refusal("prevention-vs-restriction", f"You {PREVENTIONS[what]}: it is prevented{because(clause)}.")
        return None

    def restriction(self, tags: Iterable[str], source: str, card: Card | None = None) -> Refusal | None:
        """A Restriction on playing a card of those kinds from that source."""
        if "restrict" not in self._by_verb or self.has("ignore", "restriction"):
            return None
        for clause in self.found("restrict"):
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
