"""The answer to "can I…?" and "why can't I…?"."""

from collections.abc import Sequence

from bot.engine import Action
from bot.engine import actions as a
from bot.engine.labels import label, suggestion
from bot.engine.model import grid
from bot.service.position import figures, moves
from bot.service.position.explanation import Explanation, Line, explained
from bot.service.position.known import Known
from bot.service.position.moves import Wanted
from bot.service.position.question import DEFENSES

_MOST_WAYS = 8
_NOUNS = {"attack": "attack", "block": "block", "dodge": "dodge", "defend": "defense", "guard": "Guard"}
_EXERTION = "It uses a Hard Exertion. `/odds` gives the chance of finding a card."
_NOT_OFFERED = "I cannot say. The panel does not offer that move, and I find no rule against it."


def permission(known: Known, wanted: Wanted) -> Explanation:
    if found := moves.ways(known, wanted):
        return _allowed(known, wanted, found)
    if opened := moves.first_step(known, wanted):
        step, found = opened
        return _allowed(known.after(step), wanted, found, label(step))
    if moves.futile_exertion(known, wanted):
        return explained("Yes, but no block or dodge can stop this attack.", Line(_EXERTION, "hard-exertions"))
    return _refused(known, wanted)


def _allowed(known: Known, wanted: Wanted, found: Sequence[Action], step: str = "") -> Explanation:
    defends = all(isinstance(action, a.Defend | a.Carry) for action in found)
    guess = defends and known.incoming[0].card is None
    unseen = known.view.rules.table and all(isinstance(one, a.Attack | a.Defend | a.Play | a.Guard) for one in found)
    conditions = ["if you hold a card for it"] if unseen else []
    conditions += [f"after “{step}”"] if step else []
    lead = ", ".join(["You can try" if guess else "Yes", *conditions]) + "."
    plainest: dict[str, Action] = {}
    for action in found:
        plainest.setdefault("".join(moves.cards_of(known, action)[:1]), action)
    shown = list(found if wanted.move == "exert" else plainest.values())
    lines = [way(known, action) for action in shown[:_MOST_WAYS]]
    lines += [Line(f"And {len(shown) - _MOST_WAYS} more, on your panel.")] if len(shown) > _MOST_WAYS else []
    if guess:
        lead += " The attack is Hidden, so I cannot know what stops it."
        lines.append(Line("After a wrong guess, you may only Exert for a defense or take the hit.", "hidden-attacks"))
    elif defends:
        lines += figures.defended(known, found)
    if wanted.move == "exert":
        lines.append(Line(_EXERTION))
    if wanted.move in ("end", "take"):
        lines += [figures.supposing(known, found[0])] if wanted.move == "take" else figures.ability_lines(known)
    if unseen:
        lines.append(Line("I cannot see your hand in table mode."))
    return explained(lead, *lines, *known.limits(*wanted.cards))


def way(known: Known, action: Action) -> Line:
    text = label(action, known.view, "both")
    if isinstance(action, a.Defend | a.Carry) and known.incoming[0].card is None:
        text += ": covers " + grid.names(moves.defending_faces(known, action)[0].grid)
    return Line(text + ".", moves.rule_of(action))


def _refused(known: Known, wanted: Wanted) -> Explanation:
    choice = known.view.choice
    if choice and any(card.name in choice.options for card in wanted.cards):
        return explained("A question is open, and that card is one of your options.", Line(choice.prompt))
    searching = bool(known.own.exerted) and known.view.to_move == known.seat
    barrier = None if searching or (known.own.carried and known.legal) else moves.barrier(known, wanted)
    reasons = [barrier] if barrier else moves.refusals(known, wanted)
    lead = "No, not now."
    if not reasons:
        reasons = _nothing_to_try(known, wanted)
    if not reasons:
        return explained(_NOT_OFFERED, *known.limits(*wanted.cards))
    if any(card.automation != "automatic" for card in wanted.cards):
        lead = "Not by the rules that I apply. The card's own text may say otherwise."
    elif not (barrier or wanted.cards) and wanted.move in _NOUNS:
        if known.holds_unknown:
            lead = "Not with a card that I know."
            unseen = "I cannot see your hand in table mode" if known.view.rules.table else "You hold an unknown card"
            reasons.append(Line(f"{unseen}. To play a card that I do not know, use `/declare`."))
        elif _may_search(known, wanted):
            lead = "No, not from your hand."
    if _may_search(known, wanted) and not wanted.cards:
        lead = "No, not from your hand." if barrier else lead
        reasons.append(Line("You can Exert to look for one. `/odds` gives your chances.", "hard-exertions"))
    if known.legal:
        reasons.append(Line(suggestion(known.legal, locked=known.state.turn.exerted_in == known.state.turn.phase)))
    return explained(lead, *reasons, *known.limits(*wanted.cards))


def _may_search(known: Known, wanted: Wanted) -> bool:
    if wanted.power or wanted.hidden or wanted.square or wanted.move not in ("attack", *DEFENSES):
        return False
    return a.Exert(known.seat, "attack" if wanted.move == "attack" else "defense") in known.legal


def _nothing_to_try(known: Known, wanted: Wanted) -> list[Line]:
    if moves.has_tries(known, wanted):
        return []
    noun = _NOUNS.get(wanted.move, "defense" if known.incoming else "attack")
    where = f" to {grid.names(wanted.square)}" if wanted.square else ""
    rule = "attack-phase" if noun == "attack" else "guards" if noun == "Guard" else "defense-phase"
    if any(card.faces for card in wanted.cards):
        return [Line(f"{wanted.cards[0].name} is no {noun}{where}.", rule)]
    if wanted.cards:
        return [Line(f"{wanted.cards[0].name} is played with another card, and you hold none that fits.", rule)]
    return [Line(f"I know of no {noun}{where} in your hand.", rule)]
