"""The opponent's reading of a view. Every figure is a rough estimate, in points of Ability."""

from collections.abc import Sequence
from functools import cached_property

from bot.engine import OTHER, Action, Card, Face, View
from bot.engine import actions as a
from bot.engine.model.cards import UNKNOWN
from bot.engine.model.kinds import FACE_TAGS
from bot.engine.model.lasting import changes
from bot.engine.views import AttackView, SideView

DEFEAT = 30.0


class DuelAssessment:
    def __init__(self, view: View, legal: Sequence[Action]) -> None:
        assert view.seat and view.own, "a spectator has no move"
        self.view, self.legal, self.own = view, legal, view.own
        self.me, self.foe = view.side(view.seat), view.side(OTHER[view.seat])
        self.pending = [attack for attack in self.foe.chain if attack.status == "pending"]

    @cached_property
    def _cards(self) -> dict[str, Card]:
        in_play = [piece.card for side in (self.foe, self.me) for piece in side.in_play if piece.card]
        return {card.name: card for card in (*in_play, *self.own.known, *self.own.hand)}

    def card(self, name: str) -> Card:
        return self._cards.get(name, UNKNOWN)

    @cached_property
    def can_attack(self) -> bool:
        return any(isinstance(action, a.Attack) for action in self.legal)

    @cached_property
    def attacks_held(self) -> list[Face]:
        return [card.attacks[0] for card in self.own.hand if card.attacks]

    def in_play(self, side: SideView, what: str) -> list[Card]:
        staying = (piece.card for piece in side.in_play if piece.stays and piece.card)
        return [card for card in staying if card.is_a(what) and card.kind not in ("persona", "pregame")]

    def harm(self, side: SideView, amount: float) -> float:
        """What it costs that side to lose so much more Ability."""
        left = side.ability + sum(change for change, _ in side.adjustments)
        return DEFEAT if 0 < left <= amount else amount

    def threat(self, attack: AttackView) -> float:
        """What it costs to let that attack succeed."""
        if attack.head_shot:
            return 2 * DEFEAT
        if attack.damage is None:
            # A Hidden Power Blow may be a Head Shot.
            return self.harm(self.me, 4) + 4 if attack.power else self.harm(self.me, 2)
        return self.harm(self.me, attack.damage) + attack.martial / 2

    def spending(self, count: int) -> float:
        """What it costs to take cards from the Endurance: a share of the next Exhaustion."""
        loss = self.view.rules.exhaustion
        if count >= self.me.endurance and self.harm(self.me, loss) > loss:
            return DEFEAT
        return count * loss / max(1, self.me.endurance + len(self.me.discard))

    @cached_property
    def exertion(self) -> float:
        return self.spending(self.own.exertion_size)


def stopping(card: Card, face: Face, attack: AttackView) -> float:
    """How likely that defense is to stop that attack, for planning. The engine has the last word."""
    dodge = face.kind == "dodge"
    if ("undodgeable" if dodge else "unblockable") in attack.verbs:
        return 0
    if not dodge and (attack.kind == "ranged attack" or (attack.martial and "basic" not in card.traits)):
        return 0
    if attack.grid is None:
        return face.grid.bit_count() / 9
    tags = FACE_TAGS[attack.card.attacks[0].kind] if attack.card and attack.card.attacks else frozenset()
    missed = any(changes(effect, "attacks missed") and effect.what in tags for effect in card.text)
    return float(not missed and not attack.grid & ~face.grid)
