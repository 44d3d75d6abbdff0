"""What a verb that happens at once is made of."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from bot.engine.actions import Apply, Refusal
from bot.engine.effects.deciding import Deciding
from bot.engine.effects.picking import Picking
from bot.engine.effects.targeting import Targeting
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.model.effect import Effect
from bot.engine.model.lasting import Prevention
from bot.engine.model.state import Clause, Player, Seat, Strike
from bot.engine.model.verb import Verb


class EffectRun(NamedTuple):
    """One effect as it is carried out, with its condition met and its amount worked out."""

    events: EventBuilder
    player: PlayerContext  # whom it lands on, as things stood before it
    clause: Clause
    sentence: str  # the verb's description, with its subject and its card

    @property
    def seat(self) -> Seat:
        return self.clause.seat

    @property
    def effect(self) -> Effect:
        return self.clause.effect

    def announce(self, rule: str = "", *, shows: bool = False) -> None:
        self.events.say(self.sentence, rule, shows=shows)


class OnAttack(NamedTuple):
    """What a verb does when it is applied by hand to an attack. Without one, it waits for that attack to hit."""

    says: str
    does: Callable[[EventBuilder, Clause, Seat, Strike], object]  # the seat is the attacker's
    refusal: Callable[[Strike, Apply], Refusal | None] = lambda strike, action: None


@dataclass(frozen=True, kw_only=True)
class Instant(Verb):
    does: Callable[[EffectRun], object] | Picking | Targeting | Deciding
    must_do: bool = False  # a player does it themselves, so in the opponent's turn it waits for their own
    stopped_by: Prevention | None = None
    discards: bool = False  # it takes cards from the hand or the Endurance to the Discard Pile
    bar: Callable[[Player], Refusal | None] | None = None  # why it may not even be tried on that player
    exerts: bool = False  # a card that has it is played only while a Hard Exertion can be made
    interrupts: bool = False  # it may be applied by hand while a choice is open
    needs_card: bool = False  # it acts on its own card, which must be in play
    refusal: Callable[[PlayerContext, Apply], Refusal | None] = lambda player, action: None  # when applied by hand
    on_attack: OnAttack | None = None
