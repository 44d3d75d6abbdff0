"""The Defense Phase: each Pending Attack resolves in turn, with its effects, before the next."""

from msgspec.structs import replace

from bot.engine.actions import Carry, Defend, Refusal, Reveal, Take
from bot.engine.combat.defense_checks import carried, defending_face, free_power_block, is_blank, misfit, with_partners
from bot.engine.mechanics.attribute_test import begin_test
from bot.engine.mechanics.card_text import triggered
from bot.engine.mechanics.conjunction import joint_text
from bot.engine.mechanics.damage import blocked_damage, hit_damage, make_pending
from bot.engine.mechanics.endurance import burn
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.exertion import close_search, exert
from bot.engine.mechanics.hand import held, partners
from bot.engine.mechanics.in_play import age, turn_up
from bot.engine.mechanics.marks import is_head_shot, is_power_blow
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.mechanics.playing import may_be_countered, note_automation, play_card
from bot.engine.model import grid
from bot.engine.model.effect import by_rule
from bot.engine.model.events import StrikeChanged
from bot.engine.model.state import OTHER, Clause, Defense, Seat, Strike
from bot.engine.model.wording import NAME, chosen


def begin_defense_phase(events: EventBuilder) -> None:
    if events.state.turn.phase == "may-do":
        events.turn(phase="defense")


def reveal(events: EventBuilder, player: PlayerContext, _: Reveal | None = None) -> None:
    begin_defense_phase(events)
    attacker = OTHER[player.seat]
    if player.pending[0].hidden:
        events.emit(StrikeChanged(attacker, replace(turn_up(events, attacker, player.pending[0]), hand_closed=True)))
        for piece in player.state.player(attacker).in_play:
            if piece.sealed and piece.partner == player.pending[0].piece:
                name = player.state.cards[piece.ref].name
                events.agenda.append(Clause(by_rule("offer-counter"), player.seat, attacker, name, piece.id))


def take(events: EventBuilder, player: PlayerContext, _: Take | None = None) -> None:
    begin_defense_phase(events)
    seat, attacker = player.seat, OTHER[player.seat]
    strike = replace(turn_up(events, attacker, player.pending[0]), status="successful")
    events.emit(StrikeChanged(attacker, strike))
    events.say(f"{player.state.cards[strike.ref].name} hits {NAME[seat]}.", "attack-resolution")
    if is_head_shot(strike):
        events.end(attacker, "head-shot", f"{NAME[attacker]} takes {NAME[seat]}'s head.", "head-shot")
        return
    make_pending(events, player, strike, *hit_damage(strike))
    burn(events, seat, strike.martial, "master-martial-attacks", "discards {} from the Endurance")
    events.at_once([mark for mark in strike.marks if mark.effect.on == "hit"])


def avoid(events: EventBuilder, attacker: Seat, strike: Strike) -> None:
    strike = replace(turn_up(events, attacker, strike), status="unsuccessful")
    events.emit(StrikeChanged(attacker, strike))
    events.say(f"{NAME[OTHER[attacker]]} avoids {events.state.cards[strike.ref].name}.", "attack-resolution")


def defend(events: EventBuilder, player: PlayerContext, action: Defend) -> None:
    seat, face, ref = player.seat, defending_face(player, action), held(player, action.card, action.exerted)
    assert ref and not isinstance(face, Refusal)
    card = player.state.cards[ref]
    events.turn(
        phase=player.phase_for("defense"),
        acted=True,
        done=(*player.turn.done, "defense", *chosen({"as-if": action.as_if})),
    )
    joint, blank = joint_text(player, action.with_cards), is_blank(player, card, face)
    piece = play_card(events, player, ref, face, exerted=action.exerted, as_if=action.as_if, joint=joint, blank=blank)
    for name in action.with_cards:
        partner = held(player, name)
        assert partner
        play_card(events, player, partner, partner=piece)
    ways = [f"with {name}" for name in action.with_cards]
    ways += chosen({"as if from an Exertion": action.as_if, f"to {grid.names(face.grid)}": "any-square" in card.traits})
    ways += chosen({"with its text nullified": blank})
    events.say(", ".join([f"{NAME[seat]} plays {card.name}", *ways]) + ".", "defense-phase")
    for played in (card, *partners(player, action.with_cards)):
        note_automation(events, seat, played)
    if action.exerted:
        close_search(events, seat)
    defense = Defense(
        piece,
        ref,
        face,
        () if blank else card.own_text,
        from_hand=not (action.exerted or action.as_if),
        free_power=player.may("played-power-block"),
        blank=blank,
    )
    if action.with_cards or may_be_countered(card, face):
        # The cards may yet be countered, so the defense meets the attack once they have had their turn.
        events.turn(last_defense=defense)
        meeting = by_rule("meet-attack", amount=action.primal, what="power" if action.power else "")
        events.agenda.append(Clause(meeting, seat, seat, source=piece, left=player.pending[0].number))
    else:
        _meet(events, player, defense, action)
        age(events, seat, "defense")


def meet_attack(events: EventBuilder, clause: Clause) -> None:
    player = PlayerContext(events.state, clause.seat)
    defense = player.turn.last_defense
    if defense and not player.state.piece(defense.piece):
        events.turn(last_defense=None)
    elif defense and player.pending and player.pending[0].number == clause.left:
        _meet(
            events,
            player,
            with_partners(player, defense),
            Carry(player.seat, bool(clause.effect.what), clause.effect.amount),
        )
    age(events, clause.seat, "defense")


def carry(events: EventBuilder, player: PlayerContext, action: Carry) -> None:
    defense = carried(player)
    assert defense
    begin_defense_phase(events)
    events.say(
        f"{NAME[player.seat]} meets the attack with {player.state.cards[defense.ref].name}, still in play.",
        "defense-phase",
    )
    _meet(events, player, defense, action)


def _meet(events: EventBuilder, player: PlayerContext, defense: Defense, action: Defend | Carry) -> None:
    seat, attacker, card = player.seat, OTHER[player.seat], player.state.cards[defense.ref]
    guessed = player.pending[0].hidden
    strike = turn_up(events, attacker, player.pending[0])
    block = defense.face.kind != "dodge"
    blocked = events.state.turn.blocked | (defense.face.grid if block else 0)
    if refusal := misfit(player, strike, defense):
        # The attack is revealed as soon as the defense is down, so no Exertion is wasted on a wrong guess.
        events.turn(last_defense=defense, blocked=blocked)
        events.emit(StrikeChanged(attacker, replace(strike, hand_closed=True, guess=defense)))
        events.say(f"The defense is improper. {refusal.reason}", "hidden-attacks")
        return
    power_blow = is_power_blow(strike)
    power = defense.power or action.power or (block and power_blow and free_power_block(player, defense.text, defense))
    defense = replace(defense, power=power, successful=True)
    events.turn(last_defense=defense, blocked=blocked)
    events.emit(
        StrikeChanged(
            attacker,
            replace(strike, status="unsuccessful", defense=defense, guess=defense if guessed else strike.guess),
        )
    )
    how = "dodged" if not block else "Power Blocked" if power and power_blow else "blocked"
    events.say(f"{player.state.cards[strike.ref].name} is {how}.", "attack-resolution")
    if action.power:
        exert(events, seat, "the Power Block")
    if block and power_blow:
        make_pending(events, player, strike, *blocked_damage(player, strike, power))
    if action.primal:
        begin_test(events, seat, "toughness", strike.number, action.primal)
    elif block and strike.primal:
        make_pending(events, player, strike, strike.primal, f"{strike.primal} (Primal, blocked)")
    if card.text and not defense.blank:
        events.agenda += triggered(card, "defend", seat, defense.piece)
