"""Choosing a move: each legal one is scored, and the first of the best is made."""

from collections.abc import Sequence

from bot.engine import Action, View
from bot.engine import actions as a
from bot.engine.effects.table import does
from bot.engine.views import ChoiceView
from bot.opponent import attacking, defending, worth
from bot.opponent.assessment import DuelAssessment


def choose(view: View, legal: Sequence[Action]) -> Action:
    """One of `legal`, which must not be empty. The same view always gives the same move."""
    duel, choice = DuelAssessment(view, legal), view.choice
    if choice and choice.kind not in ("attack", "defense"):
        return max(legal, key=lambda action: _answer(duel, choice, action))
    score = defending.score if duel.pending and view.phase != "draw" else attacking.score
    return max(legal, key=lambda action: score(duel, action))


def _answer(duel: DuelAssessment, choice: ChoiceView, action: Action) -> float:
    if choice.kind == "consent":
        # It cannot read a card that the engine does not know, so it shows no secret on trust.
        return isinstance(action, a.Decline)
    if isinstance(action, a.First | a.Use | a.Recover | a.Play):
        return 1 if choice.kind == "must-do" and isinstance(action, a.First) else worth.NEVER
    if isinstance(action, a.GoOn) and choice.kind == "exertion":
        return 1 - duel.spending(10) / 4
    if isinstance(action, a.GoOn):
        return 1 - duel.spending(1) - action.icons if choice.kind == "test" else worth.NEVER
    if not isinstance(action, a.Choose):
        return 0
    if choice.kind == "piece":
        seat, _, name = action.option.partition(" ")
        use = abs(worth.playing(duel, duel.card(name)))
        return 1 + use if seat == duel.foe.seat else -use
    if choice.kind == "gems":
        # It cannot read a gem that the engine does not know, so it claims none.
        return -int(action.option) if action.option.isdigit() else 1
    if choice.kind in ("option", "mode"):
        return 1
    if choice.kind == "gem":
        return sum((card.gems or ()).count(action.option) for card in duel.own.unseen)
    card = duel.card(action.option)
    if does(card, "forfeit") and card.kind == "illusion":
        return worth.NEVER
    use = worth.keeping(duel, card)
    if choice.gives_up:
        # Declining scores 0, so a free discard is only ever of a poor card.
        return (1 if choice.verb == "toll" else 0.3) - use - action.to_top
    return 1 + use
