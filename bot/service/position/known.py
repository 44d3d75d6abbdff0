"""All that a seat may know of its position. Every answer is worked out from this, and never from the real state."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from bot.engine import OTHER, Action, Card, Played, Refusal, Seat, State, View, decide, legal_actions, play, view
from bot.engine.claims import limit_refusal
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.secrets import without_secrets
from bot.engine.views import AttackView, OwnView, SideView
from bot.service.decision import damage
from bot.service.position.explanation import Line
from bot.text import fold


@dataclass(frozen=True)
class Known:
    seat: Seat
    view: View
    legal: list[Action]
    state: State  # with no secret in it
    rolled: bool = False  # a die was rolled on the way to this supposed position, so it is one of several
    # The moves that a limit on the seat's own claims takes off the menus. `state` keeps no record of claims.
    withheld: dict[Action, Refusal] = field(default_factory=dict)

    @classmethod
    def of(cls, state: State, seat: Seat) -> Self:
        legal, open_state = legal_actions(state, seat), without_secrets(state, seat)
        limited = state.unconfirmed or "contested" in state.turn.done
        missing = set(legal_actions(open_state, seat)).difference(legal) if limited else ()
        withheld = {action: refusal for action in missing if (refusal := limit_refusal(state, action, decide))}
        return cls(seat, view(state, seat), legal, open_state, withheld=withheld)

    def after(self, action: Action) -> "Known":
        """The position that a legal move would lead to."""
        played = play(self.state, action)
        assert isinstance(played, Played), played
        state, rolled = played.state, self.rolled or damage.rolled(played)
        return Known(self.seat, view(state, self.seat), legal_actions(state, self.seat), state, rolled)

    def refusal(self, action: Action) -> Refusal | None:
        result = play(self.state, action)
        return result if isinstance(result, Refusal) else self.withheld.get(action)

    @property
    def player(self) -> PlayerContext:
        return PlayerContext(self.state, self.seat)

    @property
    def own(self) -> OwnView:
        assert self.view.own
        return self.view.own

    @property
    def side(self) -> SideView:
        return self.view.side(self.seat)

    @property
    def incoming(self) -> list[AttackView]:
        return [attack for attack in self.view.side(OTHER[self.seat]).chain if attack.status == "pending"]

    @property
    def outgoing(self) -> list[AttackView]:
        return [attack for attack in self.side.chain if attack.status == "pending"]

    @property
    def held(self) -> list[Card]:
        """Each different card of the hand and the open Exertion. At the table, each that the player might hold."""
        cards = self.own.known if self.view.rules.table else self.own.exerted + self.own.hand
        return _distinct(card for card in cards if card.kind not in ("unknown", "persona", "pregame"))

    @property
    def in_play(self) -> list[Card]:
        return _distinct(piece.card for piece in self.side.in_play if piece.card)

    def card(self, name: str) -> Card | None:
        """The seat's card of that folded name: one that they hold, before one in play or elsewhere in their deck."""
        cards = (*self.held, *self.in_play, *self.own.known)
        return next((card for card in cards if name in names_of(card)), None)

    @property
    def holds_unknown(self) -> bool:
        return any(card.kind == "unknown" for card in self.own.hand + self.own.exerted)

    def limits(self, *asked: Card) -> list[Line]:
        """What an answer could not count."""
        pieces = (piece for side in (self.view.a, self.view.b) for piece in side.in_play if not piece.nullified)
        cards = [*asked, *(piece.card for piece in pieces if piece.card)]
        lines = []
        if names := [card.name for card in _distinct(cards) if card.automation != "automatic"]:
            lines.append(Line(f"Text applied by hand counts only once it has been applied: {', '.join(names)}."))
        if self.view.side(OTHER[self.seat]).claims:
            lines.append(Line("This counts your opponent's effects by hand and declared cards, which you may refuse."))
        return lines


def names_of(card: Card) -> set[str]:
    """Folded: its name, that without its Persona, and its title."""
    return {fold(card.name), fold(card.name.partition(" [")[0]), fold(card.title)} - {""}


def _distinct(cards: Iterable[Card]) -> list[Card]:
    return list({card.name: card for card in cards}.values())
