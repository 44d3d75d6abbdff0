"""What the engine says to each kind of question about a duel."""

from collections.abc import Callable
from pathlib import Path

from bot.engine import OTHER, SEATS, Refusal, Seat
from bot.engine import actions as a
from bot.engine.combat.attack_chain import just_blocked
from bot.engine.mechanics.ability import bonus
from bot.engine.mechanics.exertion import extra_card
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.model import grid
from bot.engine.phases.turn import draw_allowed, room
from bot.judge.verdicts.deciding.opening import CARD_TEXT
from bot.judge.verdicts.deciding.position import Position
from bot.judge.verdicts.facts import Facts, Impossible, Move, NoVerdict
from bot.judge.verdicts.gridded import card_of, name_of, squares_of
from bot.judge.verdicts.settings import tested_attribute
from bot.judge.verdicts.verdict import Finding, Grid
from bot.judge.verdicts.wording import WHO, WHOSE, says
from bot.text import counted
from bot.vocabulary import ATTRIBUTES

_MOVE_RULES = {
    "attack": "attack-phase", "defend": "defense-phase", "guard": "guards", "drop": "guards", "skip": "attack-phase",
    "exert": "hard-exertions", "play": "special-cards", "use": "triggers", "effect": "soft-exertions",
    "end": "golden-rules", "draw": "draw-discard-phase",
}  # fmt: skip


def decide_duel(facts: Facts, data: Path | None) -> Finding:
    position = Position(facts, data)
    finding = _DECIDERS[facts.ask.topic](position)
    reasons = (*(misfit.reason for misfit in position.misfits), *finding.reasons)
    return finding._replace(
        reasons=tuple(map(_in_words, reasons)),
        position="\n".join(position.lines),
    )


def _in_words(reason: str) -> str:
    for seat in SEATS:
        reason = reason.replace(f"{{{seat}}}", WHO[seat].lower()).replace(f"{CARD_TEXT} {seat}", CARD_TEXT.lower())
    return reason[:1].upper() + reason[1:]


def _refused(refusal: Refusal) -> Finding:
    return Finding("", False, reasons=(refusal.reason,), rules=(refusal.rule,))


def _grid(move: Move) -> Grid:
    card = card_of(move)
    return Grid(name_of(move), card.kind if card else "attack" if move.verb == "attack" else "dodge", squares_of(move))


def _rules_of(move: Move) -> tuple[str, ...]:
    ways = {
        "hidden-attacks": move.hidden or bool(move.against and move.against.hidden),
        "master-martial-attacks": move.martial or bool(move.against and move.against.martial),
        "master-primal-attacks" if move.verb == "attack" else "master-primal-blocks": move.primal,
        "head-shot": any(card.title == "Head Shot" for card in move.partners),
        "power-blow" if move.verb == "attack" else "power-block": move.boosted,
        "as-if-from-an-exertion": move.as_if,
        "hard-exertions": move.search,
        "dodges": move.verb == "defend" and _grid(move).kind == "dodge",
        "guards": move.verb == "defend" and _grid(move).kind == "guard",
    }
    return (*(rule for rule in ways if ways[rule]), _MOVE_RULES[move.verb])


def _exerted(position: Position) -> bool:
    return position.state.turn.exertions > position.before.turn.exertions


def _legal(position: Position) -> Finding:
    facts = position.facts
    asked = next(move for move in reversed(position.made) if move.asked)
    move = position.made[asked]
    grids: tuple[Grid, ...] = ()
    if (
        move.verb == "attack"
        and asked.identified
        and (blocks := facts.defenses(move.who))
        and _closed(position, move.who)
    ):
        grids = (_grid(position.made.get(blocks[-1], blocks[-1])), _grid(move))
    elif move.against and asked.identified and not move.against.implied:
        grids = (_grid(move.against), _grid(move))
    used_up = position.refusal and move.verb == "attack" and not PlayerContext(position.before, move.who).opportunities
    if used_up and not move.further and any(not one.asked and not one.outcome for one in facts.attacks(move.who)):
        raise NoVerdict("I cannot tell whether you mean a further attack, or the one that is already made.")
    if position.refusal:
        return _later_in_the_turn(position, move) or _refused(position.refusal)._replace(grids=grids)
    if move.exerts is False and _exerted(position):
        return Finding("", False, reasons=("That takes a Hard Exertion.",), rules=_rules_of(move))
    if move.against and move.against.hidden and asked.identified and not _stopped(position, move):
        return Finding("You may play it, but it does not stop the attack.", rules=("hidden-attacks",), grids=grids)
    reasons = ["Nothing in that position forbids it."]
    if move.verb == "attack" and not asked.identified and (closed := _closed(position, move.who)):
        reasons = [f"But not on {grid.names(closed)}, which the last block covers."]
    if _exerted(position) and move.verb != "exert" and not move.search:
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
    if move.verb != "play" or move.phase or ask.now or turn.exerted_in != "defense" or not position.refusal:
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
    choice = position.state.choice
    if choice and choice.kind == "piece":
        position.attempt(a.Choose("A", next(one for one in position.view("A").choice.options if one.startswith("B"))))  # type: ignore[union-attr]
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
    if position.facts.asked[-1].verb == "play":
        raise NoVerdict("")
    paid = _paid(position, position.facts.asked[-1])
    reason = "It costs a further card from the hand." if paid else "Here it costs no further card."
    prone = "prone" in position.facts.sides[position.facts.ask.who].states
    return Finding("", paid, reasons=(reason,), rules=("prone",) if prone else ())


def _must(position: Position) -> Finding:
    seat, what = position.facts.ask.who, position.facts.ask.what
    position.give_turn(seat)
    if what == "defend":
        if not position.allows(a.Take(seat)):
            raise NoVerdict("")
        return Finding("", False, reasons=("A player may let any attack hit.",), rules=("defense-phase",))
    if what == "discard":
        found = _discard(position)
        return found._replace(headline="", holds=bool(found.number), number=None)
    position.take_attacks()
    if what == "exert":
        refusal = position.attempt(a.End(seat, 0))
        if refusal and refusal.rule == "golden-rules" and not position.facts.sides[seat].no_spare:
            raise NoVerdict(f"Not if you play a card instead. {refusal.reason}")
        reason = refusal.reason if refusal else "The turn can end without one."
        return Finding("", bool(refusal), reasons=(reason,), rules=(refusal.rule if refusal else "golden-rules",))
    position.end_turn()
    rule = "draw-discard-phase" if what == "draw" else "golden-rules"
    return Finding("", False, reasons=(f"The turn can end with no {what}.",), rules=(rule,))


def _adjustments(position: Position) -> tuple[tuple[int, str], ...]:
    """All that will change the player's Ability, once each attack against them has resolved."""
    seat = position.facts.ask.who
    position.give_turn(seat)
    position.take_attacks()
    return position.view(seat).side(seat).adjustments


def _harm_rules(position: Position) -> tuple[str, ...]:
    moves = position.facts.moves
    rules = {
        "exhaustion": any(move.text == "exhaust" for move in moves),
        "master-primal-attacks": any(move.primal for move in moves),
        "minimum-maximum-effects": any(
            " min " in effect or " max " in effect for side in position.facts.sides.values() for effect in side.effects
        ),
        "power-block": any(move.against and move.against.boosted for move in moves),
        "power-blow": any(move.boosted for move in moves),
        "pending-attack-damage": bool(position.facts.attacks()),
    }
    return (*(rule for rule in rules if rules[rule]), "ability-adjustment-phase")


def _damage(position: Position) -> Finding:
    seat = position.facts.ask.who
    losses = [(-amount, label) for amount, label in _adjustments(position) if amount < 0]
    if position.state.outcome:
        raise NoVerdict(f"There is no figure. {_in_words(position.log[-1].text)}")
    if (
        not (losses or position.facts.attacks())
        and (lowered := -bonus(position.state.player(seat).status, PlayerContext(position.state, seat).lasting)) > 0
    ):
        return Finding(
            f"{lowered} Ability, while the card is in play", number=lowered, rules=("ability-and-hand-size",)
        )
    chain = position.state.player(OTHER[seat]).chain
    if (
        not losses
        and not chain
        and not any(e for m in position.facts.moves for c in m.cards for e in c.effects if "damage" in e)
    ):
        raise NoVerdict("")
    side, total = position.view(seat).side(seat), sum(amount for amount, _ in losses)
    terms = [side.pending_sum if label == "attacks" else f"{amount} ({label})" for amount, label in losses]
    if not terms:
        terms = [line.text for line in position.log if line.rule == "attack-resolution"][-1:] or ["Nothing lands"]
    reason = "; ".join(terms).removesuffix(".") + "."
    return Finding(says(seat, f"take* {total} damage"), number=total, reasons=(reason,), rules=_harm_rules(position))


def _hurts(position: Position) -> Finding:
    found = _damage(position)
    return found._replace(headline="", holds=bool(found.number), reasons=(f"{found.headline}.", *found.reasons))


def _beheads(position: Position) -> Finding:
    if not any(move.partners for move in position.facts.attacks()):
        raise NoVerdict("")
    _adjustments(position)
    taken = bool(position.state.outcome and position.state.outcome.how == "head-shot")
    reason = "A Head Shot that hits ends the duel." if taken else "The attack is stopped, so it takes no head."
    return Finding("", taken, reasons=(reason,), rules=("head-shot",))


def _loses(position: Position) -> Finding:
    ask = position.facts.ask
    seat = OTHER[ask.who] if ask.what == "win" and not position.facts.attacks(OTHER[ask.who]) else ask.who
    ask.who = seat
    _adjustments(position)
    if ask.phase == "attack":
        position.attempt(a.Advance(seat))
    elif not position.state.outcome and position.view(seat).side(seat).ability:
        position.end_turn()
    if outcome := position.state.outcome:
        rule = "head-shot" if outcome.how == "head-shot" else "winning"
        return Finding(
            "", outcome.winner != seat, reasons=(says(OTHER[outcome.winner or "A"], "lose*."),), rules=(rule,)
        )
    if ability := position.view(seat).side(seat).ability:
        return Finding("", False, reasons=(f"{WHOSE[seat]} Ability is {ability}.",), rules=("winning",))
    reason = "A player at Ability 0 loses only on beginning their Attack Phase at 0."
    if ask.now:
        return Finding("", False, reasons=(reason,), rules=("winning",))
    return Finding("Not at once.", reasons=(reason,), rules=("winning",))


def _ability(position: Position) -> Finding:
    seat = position.facts.ask.who
    terms = " ".join(f"{amount:+} ({label})" for amount, label in _adjustments(position))
    before = position.view(seat).side(seat).ability
    if not position.state.outcome:
        position.end_turn()
    if position.state.outcome:
        raise Impossible("As I read it, the duel is over before that.")
    side = position.view(seat).side(seat)
    if not terms and position.facts.moves and not position.facts.attacks(OTHER[seat]):
        raise NoVerdict("I cannot tell whose Ability that changes.")
    limit = f", and the maximum is {side.maximum}" if side.ability == side.maximum and terms else ""
    reason = f"{before} {terms or 'and no change'}{limit}."
    return Finding(f"Ability {side.ability}", number=side.ability, reasons=(reason,), rules=_harm_rules(position))


def _maximum(position: Position) -> Finding:
    _ability(position)
    most = position.view("A").side(position.facts.ask.who).maximum
    return Finding(f"A maximum of {most}", number=most, rules=("ability-and-hand-size",))


def _room(position: Position) -> tuple[PlayerContext, int, str]:
    seat = position.facts.ask.who
    _adjustments(position)
    player = PlayerContext(position.state, seat)
    hand = len(player.own.hand)
    limit = room(player) + hand
    return player, limit, f"After the Ability Adjustment the hand limit is {limit}, and the hand has {hand}."


def _draw(position: Position) -> Finding:
    player, _, reason = _room(position)
    count, barred = draw_allowed(player), player.prevention("refill")
    reasons = (barred.reason if barred else reason,)
    return Finding(f"Up to {counted(count, 'card')}", number=count, reasons=reasons, rules=("draw-discard-phase",))


def _discard(position: Position) -> Finding:
    player, _, reason = _room(position)
    count = max(0, -room(player))
    return Finding(f"Discard {count}", number=count, reasons=(reason,), rules=("draw-discard-phase",))


def _hand_limit(position: Position) -> Finding:
    player, limit, _ = _room(position)
    now = position.view("A").side(player.seat).hand_limit
    reason = "The hand limit follows Ability" + (
        f": {now} until the adjustment, then {limit}." if now != limit else "."
    )
    limit = now if position.facts.ask.now and position.facts.attacks() else limit
    return Finding(f"A hand limit of {limit}", number=limit, reasons=(reason,), rules=("ability-and-hand-size",))


def _exhausts(position: Position) -> Finding:
    seat = position.facts.ask.who
    if not any(move.verb in ("exert", "effect") or move.exerts for move in position.facts.moves):
        raise NoVerdict("")
    side = position.state.player(seat)
    reason = (
        "The last card leaves the Endurance."
        if side.status.exhausted
        else f"The Endurance keeps {len(side.endurance)}."
    )
    return Finding("", bool(side.status.exhausted), reasons=(reason,), rules=("exhaustion",))


def _drawn(position: Position) -> Finding:
    position.settle()
    seat = position.facts.ask.who
    count = len(position.start.player(seat).endurance) - len(position.state.player(seat).endurance)
    return Finding(f"Draw {count}", number=count, rules=("minimum-maximum-effects",))


def _burn(position: Position) -> Finding:
    seat = position.facts.ask.who
    position.give_turn(seat)
    position.take_attacks()
    if not any(move.martial for move in position.facts.moves) or position.state.turn.exertions:
        raise NoVerdict("")
    count = len(position.start.player(seat).endurance) - len(position.state.player(seat).endurance)
    reason = "A Martial Attack that hits discards as many cards as the attacker's Strength."
    return Finding(counted(count, "card"), number=count, reasons=(reason,), rules=("master-martial-attacks",))


def _attacks(position: Position) -> Finding:
    seat = position.facts.ask.who
    if position.facts.attacks(seat):
        raise NoVerdict("I cannot tell whether to count the attacks that are already made.")
    position.give_turn(seat)
    position.take_attacks()
    position.attempt(*position.attack_powers(seat))
    player = PlayerContext(position.state, seat)
    count = 0 if player.restriction(("attack", "melee"), "") else player.opportunities
    sources = [clause.name for clause in player.found("extra attacks") + player.found("lost attacks")]
    reason = "A turn has one attack" + (f", which {' and '.join(dict.fromkeys(sources))} changes." if sources else ".")
    return Finding(counted(count, "attack"), number=count, reasons=(reason,), rules=("attack-phase",))


def _exertion_size(position: Position) -> Finding:
    facts, seat = position.facts, position.facts.ask.who
    if name := tested_attribute(facts):
        count = position.start.player(seat).attributes[ATTRIBUTES.index(name)]
        reason = f"A {name.title()} Test turns over at most as many cards as the player's {name.title()}."
        return Finding(f"Up to {counted(count, 'card')}", number=count, reasons=(reason,), rules=("master-tests",))
    own_exertion = any("exert-" in effect for move in facts.moves for card in move.cards for effect in card.effects)
    if facts.options or own_exertion or any(move.verb == "effect" for move in facts.moves):
        raise NoVerdict("")
    player = PlayerContext(position.before, seat)
    own = position.view(seat).own
    assert own
    count = own.exertion_size
    searches = not any(move.power or move.verb == "exert" for move in facts.asked)
    if extra_card(player) and searches:
        reason = f"{count}, and one more if it is a search for an attack or a defense."
        return Finding(f"Up to {count + 1} cards", number=count + 1, reasons=(reason,), rules=("hard-exertions",))
    return Finding(counted(count, "card"), number=count, rules=("hard-exertions",))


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


_DECIDERS: dict[str, Callable[[Position], Finding]] = {
    "legal": _legal, "stops": _stops, "works": _works, "answers": _answers, "needs exertion": _needs_exertion,
    "needs discard": _needs_discard, "must": _must, "damage": _damage, "hurts": _hurts, "beheads": _beheads,
    "loses": _loses, "ability": _ability, "maximum": _maximum, "draw": _draw, "discard": _discard,
    "hand limit": _hand_limit, "drawn": _drawn, "burn": _burn, "attacks": _attacks, "exertion size": _exertion_size,
    "sees": _sees, "exhausts": _exhausts,
}  # fmt: skip
