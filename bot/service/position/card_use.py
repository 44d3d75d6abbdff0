"""Whether one held card can be played now, and how or why not."""

from typing import NamedTuple

from bot.engine import Action, Card
from bot.engine import actions as a
from bot.engine.labels import label, manner
from bot.engine.model import grid
from bot.service.position import moves
from bot.service.position.explanation import Line
from bot.service.position.known import Known
from bot.service.position.moves import Wanted

_VERBS: dict[type, str] = {a.Attack: "attack", a.Guard: "be put up", a.Play: "be played", a.Use: "be used"}
NO_REASON = Line("The panel offers no way to play it now.")


class CardUse(NamedTuple):
    playable: bool
    lines: tuple[Line, ...]  # how, to follow the card's name; or else each reason why not
    first: str = ""  # the free move that must come before it


def use_of(known: Known, card: Card, exerted: bool = False) -> CardUse:
    wanted, first = Wanted("play", (card,)), ""
    found = moves.ways(known, wanted)
    if not found and (opened := moves.first_step(known, wanted)):
        known, found, first = known.after(opened[0]), opened[1], label(opened[0])
    if not found:
        return CardUse(False, tuple(moves.refusals(known, wanted)[:1]) or (NO_REASON,))
    return CardUse(True, (_how(known, card, found, f", after “{first}”" if first else ""),), first)


def _how(known: Known, card: Card, found: list[Action], after: str) -> Line:
    action = found[0]
    if card.name != moves.cards_of(known, action)[0]:
        partners = dict.fromkeys(moves.cards_of(known, one)[0] for one in found)
        return Line(f"can go with {', '.join(partners)}{after}.", "special-cards")
    verb = _VERBS.get(type(action), "stop this attack")
    if isinstance(action, a.Defend | a.Carry) and known.incoming[0].card is None:
        verb = f"be tried, and covers {grid.names(moves.defending_faces(known, action)[0].grid)}"
    offered = {way for one in found for way in manner(one)}
    also = [way for way in ("Power Blow", "Power Block", "Hidden", "Primal", "Martial") if way in offered]
    ways = f" (also: {', '.join(also)})" if also else ""
    return Line(f"can {verb}{after}{ways}.", moves.rule_of(action))
