"""The one place where card text is carried out."""

from msgspec.structs import replace

from bot.engine.combat import exertion_search
from bot.engine.combat.defense import avoid, meet_attack, take
from bot.engine.effects import exchange, picking, targeting
from bot.engine.mechanics import endurance
from bot.engine.mechanics.ability import hand_limit, set_ability
from bot.engine.mechanics.card_text import counted
from bot.engine.mechanics.conditions import met
from bot.engine.mechanics.damage import reduce_pending
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.exertion import exertion_refusal
from bot.engine.mechanics.in_play import leave
from bot.engine.mechanics.player_context import PlayerContext, because
from bot.engine.mechanics.playing import needs_weapon
from bot.engine.model.cards import FACE_TAGS
from bot.engine.model.effect import VERBS
from bot.engine.model.events import Moved, PieceChanged, Place, Queued, TimeCalled
from bot.engine.model.state import OTHER, Clause
from bot.engine.phases.turn import pass_turn
from bot.engine.text.wording import NAME, describe

# A player does these themselves, so the opponent's card makes them a Must Do of their next turn.
_OWN_ACTIONS = frozenset(
    ("draw", "refill", "discard", "cycle", "toll", "search", "retrieve", "sift", "dig", "exchange")
)
PICKED = frozenset(("discard", "cycle", "toll", "search", "retrieve", "sift", "dig", "arrange", "move", "capture"))
_TARGETED = frozenset(("remove", "banish", "nullify", "restore", "counter"))
_DRAWS = frozenset(("draw", "refill", "sift"))
# Cards that trigger each other without end stop here rather than hang the bot.
_LONGEST_CASCADE = 500


def carry_out(move: EventBuilder) -> None:
    """Work through the agenda until it is empty or somebody must choose."""
    for _ in range(_LONGEST_CASCADE):
        if not move.agenda or move.state.choice or move.state.outcome:
            break
        perform(move, move.agenda.pop(0))
    else:
        move.say("These effects trigger each other without end, so they stop here.")
        last, move.agenda = [clause for clause in move.agenda if clause.effect.verb == "pass-turn"], []
        for clause in last:
            perform(move, clause)
    queued = Queued(tuple(move.agenda), tuple(move.must_do))
    if (queued.agenda, queued.must_do) != (move.state.agenda, move.state.must_do):
        move.emit(queued)


def perform(move: EventBuilder, clause: Clause) -> None:
    match clause.effect.verb:
        case "pass-turn":
            pass_turn(move, clause.seat)
        case "offer-counter":
            targeting.offer_counter(move, clause)
        case "meet-attack":
            meet_attack(move, clause)
        case "offer-illusion":
            picking.begin(move, clause)
        case verb if verb in _OWN_ACTIONS and clause.seat != move.state.turn.seat and not clause.effect.random:
            move.must_do.append(clause)
            move.say(f"As their next turn begins, {_sentence(clause)}", "may-do-must-do")
        case _:
            if ready := _ready(move, clause):
                _do(move, ready)


def _sentence(clause: Clause) -> str:
    return f"{describe(clause.effect, NAME[clause.seat])}{because(clause)}."


def _ready(move: EventBuilder, clause: Clause) -> Clause | None:
    """With its condition met and its amount worked out, or None where it does nothing."""
    effect = clause.effect
    condition, verb = effect.condition, VERBS[effect.verb]
    if effect.on == "turn" and not move.state.piece(clause.source):
        return None
    if condition and condition.test != "die" and verb.timing in ("lasting", "attack") and effect.on != "use":
        # Its condition is asked each time that it matters.
        return counted(move.state, clause)
    if not met(move, clause):
        return None
    clause = counted(move.state, replace(clause, effect=replace(effect, condition=None)))
    if "n" not in verb.takes.split():
        return clause
    if effect.low is not None and clause.effect.amount < effect.low:
        clause = replace(clause, effect=replace(clause.effect, amount=effect.low))
    if effect.high is None or effect.on == "use":
        return clause
    # A maximum caps this card's effect alone, and starts afresh each turn.
    key = f"{clause.seat}:{clause.source or clause.name}:{effect.verb}"
    amount = max(0, min(clause.effect.amount, effect.high - move.state.turn.done.count(key)))
    if amount < clause.effect.amount:
        move.say(f"The maximum of {effect.high} a turn leaves {amount}{because(clause)}.", "minimum-maximum-effects")
    move.tally(*[key] * amount)
    return replace(clause, effect=replace(clause.effect, amount=amount, high=None)) if amount else None


def _do(move: EventBuilder, clause: Clause) -> None:
    verb, now = clause.effect.verb, PlayerContext(move.state, clause.seat)
    if VERBS[verb].timing != "now":
        move.lasting([*move.state.lasting, clause])
        move.say(_sentence(clause))
    elif verb in _DRAWS and now.prevention("draw"):
        move.say(f"{NAME[clause.seat]} is prevented from drawing.", "prevention-vs-restriction")
    elif verb in _TARGETED or (verb in PICKED and clause.effect.zone == "play"):
        targeting.begin(move, clause)
    elif verb in PICKED:
        picking.begin(move, clause)
    elif not (_on_cards(move, now, clause) or _on_attacks(move, now, clause)):
        _on_player(move, now, clause)


def _on_cards(move: EventBuilder, now: PlayerContext, clause: Clause) -> bool:
    seat, effect = clause.seat, clause.effect
    match effect.verb:
        case "draw":
            endurance.draw(move, seat, effect.amount)
        case "refill":
            endurance.draw(move, seat, max(0, hand_limit(now.ability, now.lasting) - len(now.me.hand)))
        case "burn":
            endurance.burn(move, seat, effect.amount)
        case "shuffle":
            endurance.shuffle(move, seat)
            move.say(_sentence(clause))
        case "soft-exert":
            endurance.soft_exert(move, seat, effect.amount, effect.what)
        case "exchange":
            exchange.begin(move, clause)
        case "recall":
            if (ref := now.me.status.missed) in now.me.discard:
                move.emit(Moved((ref,), Place(seat, "discard"), Place(seat, "hand")))
                move.status(seat, missed="")
                move.say(f"{NAME[seat]} takes back {now.state.cards[ref].name}.")
        case "reveal":
            hand = sorted(now.me.hand)
            count = min(effect.amount, len(hand))
            seen = hand if count == len(hand) else [hand.pop(move.roll(len(hand)) - 1) for _ in range(count)]
            move.say(_sentence(clause), "keywords", shows=True)
            for viewer in (seat, OTHER[seat]) if not now.state.rules.table else ():
                move.say(f"Shown from {NAME[seat]}'s hand: {endurance.titles(move, tuple(seen))}.", to=viewer)
        case "leave":
            if found := move.state.piece(clause.source):
                move.say(f"{NAME[found[0]]}'s {clause.name} leaves play.")
                leave(move, clause.source)
        case "marker":
            if found := move.state.piece(clause.source):
                markers = max(0, found[1].markers + effect.amount)
                move.emit(PieceChanged(found[0], replace(found[1], markers=markers)))
                move.say(f"Counters on {clause.name}: {markers}.")
        case _:
            return False
    return True


def _on_attacks(move: EventBuilder, now: PlayerContext, clause: Clause) -> bool:
    seat, effect = clause.seat, clause.effect
    match effect.verb:
        case "avoid":
            kind = effect.what or "attack"
            fitting = [s for s in now.pending if kind in FACE_TAGS[s.face.kind]]
            for strike in fitting[: effect.amount]:
                avoid(move, OTHER[seat], strike)
        case "take-all":
            if now.pending and now.turn.seat == seat:
                move.at_once([clause])
                take(move, now)
        case "exert-attacks" | "exert-all-attacks":
            if now.turn.seat != seat or now.turn.phase != "attack" or exertion_refusal(now):
                move.say(f"{NAME[seat]} cannot Exert for attacks now.", "hard-exertions")
            elif effect.verb == "exert-attacks" or now.state.rules.table:
                exertion_search.open_search(move, seat, "attack", effect.amount, many=True)
            else:
                exertion_search.play_all(move, seat, effect.amount)
        case "reduce-pending":
            move.say(_sentence(clause), "pending-attack-damage")
            move.lasting([*now.state.lasting, clause])
            reduce_pending(move, seat)
        case "redirect":
            events = {p.id for p in now.state.player(OTHER[seat]).in_play if targeting.damaging(now.state, p, seat)}
            harm = [c for c in now.state.lasting if c.source in events and c.seat == seat and c.effect.verb == "damage"]
            turned = [replace(c, seat=OTHER[seat], source=clause.source) if c in harm else c for c in now.state.lasting]
            move.lasting(turned)
            move.say(_sentence(clause), "damage-vs-ability-loss")
        case _:
            return False
    return True


def _on_player(move: EventBuilder, now: PlayerContext, clause: Clause) -> None:
    seat, effect = clause.seat, clause.effect
    rule = ""
    match effect.verb:
        case "set-ability":
            set_ability(move, seat, effect.amount)
        case "disarm" | "break-weapon":
            if now.me.status.weapon != "ready":
                move.say(f"{NAME[seat]} has no weapon to lose.", "disarm")
                return
            rule = "disarm"
            move.status(seat, weapon="disarmed" if effect.verb == "disarm" else "broken")
            _no_recovery_this_turn(move, clause, "weapon")
            for piece in now.me.in_play:
                card = now.state.cards[piece.ref]
                if piece.stays and card.kind not in ("persona", "pregame") and needs_weapon(card, card.guard):
                    move.say(f"{NAME[seat]}'s {card.name} goes with the weapon.", rule)
                    leave(move, piece.id)
        case "rearm":
            if now.me.status.weapon == "ready":
                return
            rule = "disarm"
            move.status(seat, weapon="ready")
        case "prone" | "stand":
            rule = "prone"
            move.status(seat, prone=effect.verb == "prone")
            _no_recovery_this_turn(move, clause, "feet")
        case "satisfy":
            rule = "satisfying-effects"
            _satisfy(move, clause)
        case "clear":
            move.lasting([other for other in now.state.lasting if other.seat != seat])
        case "end-game":
            rule = "tournament-play"
            move.emit(TimeCalled(now.state.end_game or now.turn.number + 1))
        case "die":
            move.say(f"{NAME[seat]} rolls a {move.roll()}{because(clause)}.")
            return
        case "win" | "forfeit":
            move.end(seat if effect.verb == "win" else OTHER[seat], "card", _sentence(clause))
            return
        case verb:
            raise ValueError(f"No way to carry out {verb}")
    move.say(_sentence(clause), rule)


def _no_recovery_this_turn(move: EventBuilder, clause: Clause, what: str) -> None:
    if move.state.turn.seat == clause.seat:
        move.tally(f"recover:{what}")


def _satisfy(move: EventBuilder, clause: Clause) -> None:
    """The requirement counts as met, and nothing is done."""
    choice, what = move.state.choice, clause.effect.what
    if what == "discard":
        if choice and choice.seat == clause.seat and choice.clause and choice.clause.effect.verb in ("discard", "toll"):
            move.ask(None)
    elif move.state.turn.seat == clause.seat:
        move.turn(acted=True, done=(*move.state.turn.done, f"satisfied:{what}"))
