"""The Defense Phase: each Pending Attack resolves in turn, with its effects, before the next."""

from msgspec.structs import replace

from bot.engine.actions import Carry, Defend, Refusal, Reveal, Take
from bot.engine.combat.defense_checks import carried, defending_face, free_power_block, misfit
from bot.engine.mechanics.attribute_test import begin_test
from bot.engine.mechanics.card_text import triggered
from bot.engine.mechanics.damage import blocked_damage, hit_damage, is_head_shot, is_power_blow, make_pending
from bot.engine.mechanics.endurance import burn
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.exertion import close_search, exert
from bot.engine.mechanics.in_play import age, turn_up
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.mechanics.playing import held, note_automation, partners, put_down
from bot.engine.model.effect import Effect
from bot.engine.model.events import StrikeChanged
from bot.engine.model.state import OTHER, Clause, Defense, Seat, Strike
from bot.engine.text.wording import NAME


def begin_defense_phase(move: EventBuilder) -> None:
    if move.state.turn.phase == "may-do":
        move.turn(phase="defense")


def reveal(move: EventBuilder, now: PlayerContext, _: Reveal | None = None) -> None:
    begin_defense_phase(move)
    attacker = OTHER[now.seat]
    if now.pending[0].hidden:
        move.emit(StrikeChanged(attacker, replace(turn_up(move, attacker, now.pending[0]), hand_closed=True)))
        for piece in now.state.player(attacker).in_play:
            if piece.sealed and piece.partner == now.pending[0].piece:
                name = now.state.cards[piece.ref].name
                move.agenda.append(Clause(Effect("offer-counter"), now.seat, attacker, name, piece.id))


def take(move: EventBuilder, now: PlayerContext, _: Take | None = None) -> None:
    begin_defense_phase(move)
    seat, attacker = now.seat, OTHER[now.seat]
    strike = replace(turn_up(move, attacker, now.pending[0]), status="successful")
    move.emit(StrikeChanged(attacker, strike))
    move.say(f"{now.state.cards[strike.ref].name} hits {NAME[seat]}.", "attack-resolution")
    if is_head_shot(strike):
        move.end(attacker, "head-shot", f"{NAME[attacker]} takes {NAME[seat]}'s head.", "head-shot")
        return
    make_pending(move, seat, *hit_damage(strike))
    burn(move, seat, strike.martial, "master-martial-attacks", "discards {} from the Endurance")
    move.at_once([mark for mark in strike.marks if mark.effect.on == "hit"])


def avoid(move: EventBuilder, attacker: Seat, strike: Strike) -> None:
    strike = replace(turn_up(move, attacker, strike), status="unsuccessful")
    move.emit(StrikeChanged(attacker, strike))
    move.say(f"{NAME[OTHER[attacker]]} avoids {move.state.cards[strike.ref].name}.", "attack-resolution")


def defend(move: EventBuilder, now: PlayerContext, action: Defend) -> None:
    seat, face, ref = now.seat, defending_face(now, action), held(now, action.card, action.exerted)
    assert ref and not isinstance(face, Refusal)
    card = now.state.cards[ref]
    move.turn(phase=now.phase_for("defense"), acted=True, done=now.turn.done + ("as-if",) * action.as_if)
    piece = put_down(move, now, ref, face, exerted=action.exerted, as_if=action.as_if)
    for name in action.with_cards:
        partner = held(now, name)
        assert partner
        put_down(move, now, partner, partner=piece)
    ways = [f"with {name}" for name in action.with_cards] + ["as if from an Exertion"] * action.as_if
    move.say(", ".join([f"{NAME[seat]} plays {card.name}", *ways]) + ".", "defense-phase")
    for played in (card, *partners(now, action.with_cards)):
        note_automation(move, seat, played)
    if action.exerted:
        close_search(move, seat)
    defense = Defense(piece, ref, face, card.own_text, from_hand=not (action.exerted or action.as_if))
    if action.with_cards:
        # Those cards may yet be countered, so the defense meets the attack once they have had their turn.
        move.turn(last_defense=defense)
        meeting = Effect("meet-attack", amount=action.primal, what="power" * action.power)
        move.agenda.append(Clause(meeting, seat, seat, source=piece, left=now.pending[0].number))
    else:
        _meet(move, now, defense, action)
        age(move, seat, "defense")


def meet_attack(move: EventBuilder, clause: Clause) -> None:
    now = PlayerContext(move.state, clause.seat)
    defense = now.turn.last_defense
    if defense and now.pending and now.pending[0].number == clause.left:
        cards = (now.state.cards[piece.ref] for piece in now.me.in_play if piece.partner == defense.piece)
        text = defense.text + tuple(effect for card in cards for effect in card.own_text)
        _meet(move, now, replace(defense, text=text), Carry(now.seat, bool(clause.effect.what), clause.effect.amount))
    age(move, clause.seat, "defense")


def carry(move: EventBuilder, now: PlayerContext, action: Carry) -> None:
    defense = carried(now)
    assert defense
    begin_defense_phase(move)
    move.say(
        f"{NAME[now.seat]} meets the attack with {now.state.cards[defense.ref].name}, still in play.", "defense-phase"
    )
    _meet(move, now, defense, action)


def _meet(move: EventBuilder, now: PlayerContext, defense: Defense, action: Defend | Carry) -> None:
    seat, attacker, card = now.seat, OTHER[now.seat], now.state.cards[defense.ref]
    guessed = now.pending[0].hidden
    strike = turn_up(move, attacker, now.pending[0])
    block = defense.face.kind != "dodge"
    blocked = move.state.turn.blocked | (defense.face.grid if block else 0)
    if refusal := misfit(now, strike, defense):
        # The attack is revealed as soon as the defense is down, so no Exertion is wasted on a wrong guess.
        move.turn(last_defense=defense, blocked=blocked)
        move.emit(StrikeChanged(attacker, replace(strike, hand_closed=True, guess=defense)))
        move.say(f"The defense is improper. {refusal.reason}", "hidden-attacks")
        return
    power_blow = is_power_blow(strike)
    power = defense.power or action.power or (block and power_blow and free_power_block(now, defense.text))
    defense = replace(defense, power=power, successful=True)
    move.turn(last_defense=defense, blocked=blocked)
    move.emit(
        StrikeChanged(
            attacker,
            replace(strike, status="unsuccessful", defense=defense, guess=defense if guessed else strike.guess),
        )
    )
    how = "dodged" if not block else "Power Blocked" if power and power_blow else "blocked"
    move.say(f"{now.state.cards[strike.ref].name} is {how}.", "attack-resolution")
    if action.power:
        exert(move, seat, "the Power Block")
    if block and power_blow:
        make_pending(move, seat, *blocked_damage(now, strike, power))
    if action.primal:
        begin_test(move, seat, "toughness", strike.number, action.primal)
    elif block and strike.primal:
        make_pending(move, seat, strike.primal, f"{strike.primal} (Primal, blocked)")
    if card.text:
        move.agenda += triggered(card, "defend", seat, defense.piece)
