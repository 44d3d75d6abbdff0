"""Playing an attack."""

from msgspec.structs import replace

from bot.engine.actions import Attack
from bot.engine.combat.attack_chain import grant_tally, limited_grant, may_be_additional
from bot.engine.combat.attack_checks import allowed_face, is_hidden
from bot.engine.mechanics.attribute_test import attribute, begin_test
from bot.engine.mechanics.card_text import clauses, counted, fired, ignored_by, triggered
from bot.engine.mechanics.conditions import met
from bot.engine.mechanics.conjunction import joint_text
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.exertion import close_search, exert, use_up
from bot.engine.mechanics.hand import held, partners
from bot.engine.mechanics.marks import is_head_shot, is_power_blow, with_mark
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.mechanics.playing import marks_its_attack, note_automation, play_card
from bot.engine.model import grid
from bot.engine.model.cards import Card, Face
from bot.engine.model.durations import DURATIONS
from bot.engine.model.effect import Effect
from bot.engine.model.events import StrikeChanged
from bot.engine.model.lasting import timing
from bot.engine.model.state import OTHER, Clause, Ref, Seat, Strike
from bot.engine.model.wording import NAME, chosen

_NO_DAMAGE = Effect("no-damage", "this")


def attack(events: EventBuilder, player: PlayerContext, action: Attack) -> None:
    seat, ref = player.seat, held(player, action.card, action.exerted)
    assert ref
    strike = place(events, player, ref, allowed_face(player, player.state.cards[ref], action), action)
    if action.as_if:
        events.tally("as-if")
    choice = events.state.choice
    if action.exerted and not (choice and choice.many):
        close_search(events, seat)
    if action.primal:
        begin_test(events, seat, "strength", strike.number, action.primal)
    elif action.power and not player.may("free-power-blow"):
        exert(events, seat, "the Power Blow")


def place(events: EventBuilder, player: PlayerContext, ref: Ref, face: Face, action: Attack) -> Strike:
    """Put an attack in the Attack Chain, marked with every effect that bears on it."""
    seat, card = player.seat, player.state.cards[ref]
    hidden = is_hidden(player, card, face, action)
    joint = joint_text(player, action.with_cards)
    _use_opportunity(events, player, card, face, action, joint)
    piece = play_card(events, player, ref, face, exerted=action.exerted, as_if=action.as_if, sealed=hidden, joint=joint)
    in_force = [clause for clause in player.lasting if player.applies(clause)]
    marks = [clause for clause in in_force if timing(clause.effect) == "attack"]
    if marks and (ignored := ignored_by(player.state, OTHER[seat])):
        marks = [mark for mark in marks if mark.source not in ignored]
    marks += _own_marks(events, seat, card, piece, hidden)
    if "dirty-trick" in card.traits and not face.damage:
        marks += clauses([_NO_DAMAGE], seat, card.name, piece)
    shown = []
    for name in action.with_cards:
        partner = held(player, name)
        assert partner
        other = player.state.cards[partner]
        # A card that only changes the attack, such as a Head Shot, would give it away, so it lies face down too.
        sealed = hidden and bool(other.text) and other.text == other.own_text
        other_piece = play_card(events, player, partner, sealed=sealed, partner=piece)
        marks += _own_marks(events, seat, other, other_piece, sealed)
        shown.append("a face-down card" if sealed else name)
    if action.power and "power" in card.triggers and not player.may("free-power-blow"):
        marks += _power_marks(events, seat, card, piece, hidden)
    martial = attribute(player.own, "strength") if action.martial else 0
    primal = 0 if action.primal else None
    number = len(player.own.chain) + 1
    strike = Strike(
        number,
        piece,
        ref,
        face,
        player.primary,
        hidden=hidden,
        power=action.power,
        primal=primal,
        martial=martial,
    )
    # A mark for attacks of one kind may depend on another, which makes the attack a Power Blow.
    for mark in sorted(marks, key=lambda mark: bool(mark.effect.only)):
        strike = with_mark(player.state, strike, mark)
    events.emit(StrikeChanged(seat, strike))
    if player.own.status.missed:
        events.status(seat, missed="")
    spent = [clause for clause in in_force if DURATIONS[clause.effect.unit].counts == "attacks"]
    use_up(
        events,
        spent
        + [
            clause
            for clause in player.lasting
            if clause.effect.unit == "additional" and player.is_for_next_opportunity(clause)
        ],
    )
    _announce(events, player, strike, shown, action)
    events.agenda += fired(player.state, seat, "attack")
    return strike


def _use_opportunity(
    events: EventBuilder, player: PlayerContext, card: Card, face: Face, action: Attack, joint: tuple[Effect, ...]
) -> None:
    """An attack takes the narrowest opportunity that fits it. A search for one attack has taken one already."""
    searched = player.state.choice is not None and not player.state.choice.many
    own = not searched and may_be_additional(player, card, face, joint)
    used = player.turn.opportunities_used + (not own)
    events.turn(phase=player.phase_for("attack"), acted=True, opportunities_used=used)
    source = "exertion" if action.exerted or action.as_if else "hand"
    if not own and player.has("extra attacks") and (grant := limited_grant(player, card, face, source)):
        events.tally(grant_tally(grant))


def _power_marks(events: EventBuilder, seat: Seat, card: Card, piece: int, sealed: bool) -> list[Clause]:
    events.agenda += [
        replace(c, name="the Hidden Attack") if sealed else c for c in triggered(card, "power", seat, piece)
    ]
    text = clauses([effect for effect in card.own_text if effect.on == "power"], seat, card.name, piece)
    return [counted(events.state, clause) for clause in text if met(events, clause, secretly=sealed)]


def _own_marks(events: EventBuilder, seat: Seat, card: Card, piece: int, sealed: bool) -> list[Clause]:
    text = clauses([effect for effect in card.own_text if effect.on != "power"], seat, card.name, piece)
    text += [clause for clause in triggered(card, "play", seat, piece) if marks_its_attack(card, clause)]
    # What waits for a hit is counted then.
    return [
        clause if clause.effect.on == "hit" else counted(events.state, clause)
        for clause in text
        if clause.effect.on == "hit" or met(events, clause, secretly=sealed)
    ]


def _announce(events: EventBuilder, player: PlayerContext, strike: Strike, shown: list[str], action: Attack) -> None:
    card = player.state.cards[strike.ref]
    ways = [f"with {name}" for name in shown]
    if is_power_blow(strike):
        ways.append("as a Head Shot" if is_head_shot(strike) and not strike.hidden else "as a Power Blow")
    flags = {
        "as a Primal Attack": action.primal,
        "as a Martial Attack": action.martial,
        "as if from an Exertion": action.as_if,
    }
    ways += chosen(flags)
    what = "a Hidden Attack" if strike.hidden else card.name
    if not strike.hidden and "basic" not in card.traits:
        what += f" ({grid.names(strike.face.grid)})"
    events.say(
        ", ".join([f"{NAME[player.seat]} plays {what}", *ways]) + ".",
        "hidden-attacks" if strike.hidden else "attack-phase",
    )
    if strike.hidden:
        events.say(f"Your Hidden Attack is {' with '.join([card.name, *action.with_cards])}.", to=player.seat)
    for played in (card, *partners(player, action.with_cards)):
        note_automation(events, player.seat, played, strike.hidden)
