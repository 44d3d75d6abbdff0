"""Whether a move is legal, and what it achieves."""

from collections.abc import Callable

from bot.engine import OTHER, Refusal, Seat
from bot.engine import actions as a
from bot.engine.combat.attack_chain import just_blocked
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.model import grid
from bot.judge.verdicts.deciding.position import Position
from bot.judge.verdicts.facts import Move, NoVerdict
from bot.judge.verdicts.gridded import card_of, name_of, squares_of
from bot.judge.verdicts.verdict import Finding, Grid
from bot.judge.verdicts.wording import WHO

_MOVE_RULES = {
    "attack": "attack-phase", "defend": "defense-phase", "guard": "guards", "drop": "guards", "skip": "attack-phase",
    "exert": "hard-exertions", "play": "special-cards", "use": "triggers", "effect": "soft-exertions",
    "end": "golden-rules", "draw": "draw-discard-phase",
}  # fmt: skip


def _refused(refusal: Refusal) -> Finding:
    return Finding("", False, reasons=(refusal.reason,), rules=(refusal.rule,))


def _grid(move: Move) -> Grid:
    card = card_of(move)
    return Grid(
        name_of(move), card.kind if card else "attack" if move.action == "attack" else "dodge", squares_of(move)
    )


def _rules_of(move: Move) -> tuple[str, ...]:
    ways = {
        "hidden-attacks": move.hidden or bool(move.against and move.against.hidden),
        "master-martial-attacks": move.martial or bool(move.against and move.against.martial),
        "master-primal-attacks" if move.action == "attack" else "master-primal-blocks": move.primal,
        "head-shot": any(card.title == "Head Shot" for card in move.partners),
        "power-blow" if move.action == "attack" else "power-block": move.boosted,
        "as-if-from-an-exertion": move.as_if,
        "hard-exertions": move.search,
        "dodges": move.action == "defend" and _grid(move).kind == "dodge",
        "guards": move.action == "defend" and _grid(move).kind == "guard",
    }
    return (*(rule for rule in ways if ways[rule]), _MOVE_RULES[move.action])


def _exerted(position: Position) -> bool:
    return position.state.turn.exertions > position.before.turn.exertions


def _legal(position: Position) -> Finding:
    facts = position.facts
    asked = next(move for move in reversed(position.made) if move.asked)
    move = position.made[asked]
    grids: tuple[Grid, ...] = ()
    if (
        move.action == "attack"
        and asked.identified
        and (blocks := facts.defenses(move.who))
        and _closed(position, move.who)
    ):
        grids = (_grid(position.made.get(blocks[-1], blocks[-1])), _grid(move))
    elif move.against and asked.identified and not move.against.implied:
        grids = (_grid(move.against), _grid(move))
    used_up = (
        position.refusal and move.action == "attack" and not PlayerContext(position.before, move.who).opportunities
    )
    if used_up and not move.further and any(not one.asked and not one.outcome for one in facts.attacks(move.who)):
        raise NoVerdict("I cannot tell whether you mean a further attack, or the one that is already made.")
    if position.refusal:
        return _later_in_the_turn(position, move) or _refused(position.refusal)._replace(grids=grids)
    if move.exerts is False and _exerted(position):
        return Finding("", False, reasons=("That takes a Hard Exertion.",), rules=_rules_of(move))
    if move.against and move.against.hidden and asked.identified and not _stopped(position, move):
        return Finding("You may play it, but it does not stop the attack.", rules=("hidden-attacks",), grids=grids)
    reasons = ["Nothing in that position forbids it."]
    if move.action == "attack" and not asked.identified and (closed := _closed(position, move.who)):
        where = f"on {grid.names(closed)}, which" if facts.defenses(move.who)[-1].stated else "where"
        reasons = [f"But not {where} the last block covers."]
    if _exerted(position) and move.action != "exert" and not move.search:
        reasons.append("It takes the turn's Hard Exertion.")
    if _paid(position, move):
        reasons.append("It costs a card from the hand.")
    return Finding("", True, reasons=tuple(reasons), rules=_rules_of(move), grids=grids)


def _closed(position: Position, seat: Seat) -> int:
    player = PlayerContext(position.before, seat)
    return just_blocked(player) if player.primary else 0


def _paid(position: Position, move: Move) -> bool:
    def spares(hand: tuple[str, ...]) -> int:
        return sum("Spare" in ref for ref in hand)

    return spares(position.state.player(move.who).hand) < spares(position.before.player(move.who).hand)


def _later_in_the_turn(position: Position, move: Move) -> Finding | None:
    """A card that an Exertion bars from the Defense Phase may still be played in the Attack Phase."""
    ask, turn = position.facts.ask, position.state.turn
    if move.action != "play" or move.phase or ask.now or turn.exerted_in != "defense" or not position.refusal:
        return None
    refused, reason = position.lines.pop(), position.refusal.reason
    name = refused.partition(": play ")[2]
    position.take_attacks()
    if position.refusal.rule != "hard-exertions" or position.attempt(a.Advance(move.who), a.Play(move.who, name)):
        position.lines.append(refused)
        return None
    if ask.whole_turn:
        return Finding("", True, reasons=(f"But only in the Attack Phase. {reason}",), rules=("hard-exertions",))
    return Finding(
        "Not in this Defense Phase, but yes in the Attack Phase.", reasons=(reason,), rules=("hard-exertions",)
    )


def _stopped(position: Position, move: Move) -> bool:
    was = position.before.pending_against(move.who)
    chain = position.state.player(OTHER[move.who]).chain
    return bool(was) and chain[was[0].number - 1].status == "unsuccessful"


def _stops(position: Position) -> Finding:
    asked = next(move for move in reversed(position.made) if move.asked)
    move = position.made[asked]
    if not position.before.pending_against(move.who):
        raise NoVerdict("I cannot tell which attack is to be stopped.")
    grids = (_grid(move.against), _grid(move)) if move.against else ()
    if position.refusal:
        if not move.against and position.refusal.rule == "hard-exertions":
            raise NoVerdict(position.refusal.reason)
        return _refused(position.refusal)._replace(grids=grids)
    if not _stopped(position, move):
        if not move.against:
            raise NoVerdict(f"{name_of(move)} does not make the attack miss. Read what it does instead.")
        return Finding("", False, reasons=(position.log[-1].text,), rules=("hidden-attacks",), grids=grids)
    side, before = position.view(move.who).side(move.who), position.before.player(move.who).status
    leak = side.pending - sum(amount for amount, _ in before.pending)
    reasons = [f"{name_of(move)} covers every square of the attack." if move.against else position.log[-1].text]
    if leak:
        reasons.append(f"{leak} damage still gets through: {side.pending_sum}.")
        if not asked.identified and not (move.against and move.against.partners):
            return Finding(f"It blocks the attack, but {leak} damage gets through.", rules=("power-block",))
    return Finding("", True, reasons=tuple(reasons), rules=_rules_of(move), grids=grids)


def _works(position: Position) -> Finding:
    if position.refusal:
        return _refused(position.refusal)
    side = position.view("A").side(position.facts.ask.who)
    mended = side.weapon == "ready" and not side.prone
    reason = "The player is armed and standing again." if mended else "It leaves the player as they were."
    return Finding("", mended, reasons=(reason,), rules=("disarm",))


def _answers(position: Position) -> Finding:
    target, answer = position.facts.moves
    if position.refusal:
        return _refused(position.refusal)
    choice = position.view("A").choice
    if choice and choice.kind == "piece":
        position.attempt(*(a.Choose("A", one) for one in choice.options[::-1][:1]))  # The opponent's come last.
    played = {piece.id for piece in position.before.b.in_play}
    gone = bool(played - {piece.id for piece in position.state.b.in_play})
    reason = f"{name_of(answer)} {'reaches' if gone else 'does not reach'} {name_of(target)}."
    return Finding("", gone, reasons=(reason,), rules=("countering",) if position.facts.ask.what == "counter" else ())


def _needs_exertion(position: Position) -> Finding:
    move = position.facts.asked[-1]
    if position.refusal:
        raise NoVerdict(f"That move is not open at all. {position.refusal.reason}")
    reason = "It takes the turn's Hard Exertion." if _exerted(position) else "Here it takes no Exertion."
    return Finding("", _exerted(position), reasons=(reason,), rules=_rules_of(move))


def _needs_discard(position: Position) -> Finding:
    if position.refusal:
        raise NoVerdict(f"That move is not open at all. {position.refusal.reason}")
    if position.facts.asked[-1].action == "play":
        raise NoVerdict("")
    paid = _paid(position, position.facts.asked[-1])
    reason = "It costs a further card from the hand." if paid else "Here it costs no further card."
    prone = "prone" in position.facts.sides[position.facts.ask.who].states
    return Finding("", paid, reasons=(reason,), rules=("prone",) if prone else ())


def _sees(position: Position) -> Finding:
    seat = position.facts.ask.who
    position.give_turn(seat)
    hidden = [attack for attack in position.view(seat).side(OTHER[seat]).chain if attack.hidden]
    if not hidden:
        raise NoVerdict("")
    if position.facts.ask.what == "power":
        reason = "That an attack is a Power Blow is public, even while it lies face down."
        if not hidden[0].power:
            raise NoVerdict("")
        return Finding("", True, reasons=(reason,), rules=("hidden-attacks",))
    seen = hidden[0].card is not None
    reason = f"{WHO[seat]} {'may' if seen else 'may not'} look at the Hidden Attack before defending."
    return Finding("", seen, reasons=(reason,), rules=("hidden-attacks",))


DECIDERS: dict[str, Callable[[Position], Finding]] = {
    "legal": _legal,
    "stops": _stops,
    "works": _works,
    "answers": _answers,
    "needs exertion": _needs_exertion,
    "needs discard": _needs_discard,
    "sees": _sees,
}
