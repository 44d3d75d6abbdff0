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
from bot.engine.model.wording import NAME, describe
from bot.engine.phases.turn import pass_turn

# A player does these themselves, so the opponent's card makes them a Must Do of their next turn.
_OWN_ACTIONS = frozenset(
    ("draw", "refill", "discard", "cycle", "toll", "search", "retrieve", "sift", "dig", "exchange")
)
PICKED = frozenset(("discard", "cycle", "toll", "search", "retrieve", "sift", "dig", "arrange", "move", "capture"))
_TARGETED = frozenset(("remove", "banish", "nullify", "restore", "counter"))
_DRAWS = frozenset(("draw", "refill", "sift"))
# Cards that trigger each other without end stop here rather than hang the bot.
_LONGEST_CASCADE = 500


def carry_out(events: EventBuilder) -> None:
    """Work through the agenda until it is empty or somebody must choose."""
    for _ in range(_LONGEST_CASCADE):
        if not events.agenda or events.state.choice or events.state.outcome:
            break
        perform(events, events.agenda.pop(0))
    else:
        events.say("These effects trigger each other without end, so they stop here.")
        last, events.agenda = [clause for clause in events.agenda if clause.effect.verb == "pass-turn"], []
        for clause in last:
            perform(events, clause)
    queued = Queued(tuple(events.agenda), tuple(events.must_do))
    if (queued.agenda, queued.must_do) != (events.state.agenda, events.state.must_do):
        events.emit(queued)


def perform(events: EventBuilder, clause: Clause) -> None:
    match clause.effect.verb:
        case "pass-turn":
            pass_turn(events, clause.seat)
        case "offer-counter":
            targeting.offer_counter(events, clause)
        case "meet-attack":
            meet_attack(events, clause)
        case "offer-illusion":
            picking.begin(events, clause)
        case verb if verb in _OWN_ACTIONS and clause.seat != events.state.turn.seat and not clause.effect.random:
            events.must_do.append(clause)
            events.say(f"As their next turn begins, {_sentence(clause)}", "may-do-must-do")
        case _:
            if ready := _ready(events, clause):
                _do(events, ready)


def _sentence(clause: Clause) -> str:
    return f"{describe(clause.effect, NAME[clause.seat])}{because(clause)}."


def _ready(events: EventBuilder, clause: Clause) -> Clause | None:
    """With its condition met and its amount worked out, or None where it does nothing."""
    effect = clause.effect
    condition, verb = effect.condition, VERBS[effect.verb]
    if effect.on == "turn" and not events.state.piece(clause.source):
        return None
    if condition and condition.test != "die" and verb.timing in ("lasting", "attack") and effect.on != "use":
        # Its condition is asked each time that it matters.
        return counted(events.state, clause)
    if not met(events, clause):
        return None
    clause = counted(events.state, replace(clause, effect=replace(effect, condition=None)))
    if "n" not in verb.takes.split():
        return clause
    if effect.low is not None and clause.effect.amount < effect.low:
        clause = replace(clause, effect=replace(clause.effect, amount=effect.low))
    if effect.high is None or effect.on == "use":
        return clause
    # A maximum caps this card's effect alone, and starts afresh each turn.
    key = f"{clause.seat}:{clause.source or clause.name}:{effect.verb}"
    amount = max(0, min(clause.effect.amount, effect.high - events.state.turn.done.count(key)))
    if amount < clause.effect.amount:
        events.say(f"The maximum of {effect.high} a turn leaves {amount}{because(clause)}.", "minimum-maximum-effects")
    events.tally(*[key] * amount)
    return replace(clause, effect=replace(clause.effect, amount=amount, high=None)) if amount else None


def _do(events: EventBuilder, clause: Clause) -> None:
    verb, player = clause.effect.verb, PlayerContext(events.state, clause.seat)
    if VERBS[verb].timing != "now":
        events.lasting([*events.state.lasting, clause])
        events.say(_sentence(clause))
    elif verb in _DRAWS and player.prevention("draw"):
        events.say(f"{NAME[clause.seat]} is prevented from drawing.", "prevention-vs-restriction")
    elif verb in _TARGETED or (verb in PICKED and clause.effect.zone == "play"):
        targeting.begin(events, clause)
    elif verb in PICKED:
        picking.begin(events, clause)
    elif not (_on_cards(events, player, clause) or _on_attacks(events, player, clause)):
        _on_player(events, player, clause)


def _on_cards(events: EventBuilder, player: PlayerContext, clause: Clause) -> bool:
    seat, effect = clause.seat, clause.effect
    match effect.verb:
        case "draw":
            endurance.draw(events, seat, effect.amount)
        case "refill":
            endurance.draw(events, seat, max(0, hand_limit(player.ability, player.lasting) - len(player.own.hand)))
        case "burn":
            endurance.burn(events, seat, effect.amount)
        case "shuffle":
            endurance.shuffle(events, seat)
            events.say(_sentence(clause))
        case "soft-exert":
            endurance.soft_exert(events, seat, effect.amount, effect.what)
        case "exchange":
            exchange.begin(events, clause)
        case "recall":
            if (ref := player.own.status.missed) in player.own.discard:
                events.emit(Moved((ref,), Place(seat, "discard"), Place(seat, "hand")))
                events.status(seat, missed="")
                events.say(f"{NAME[seat]} takes back {player.state.cards[ref].name}.")
        case "reveal":
            hand = sorted(player.own.hand)
            count = min(effect.amount, len(hand))
            seen = hand if count == len(hand) else [hand.pop(events.roll(len(hand)) - 1) for _ in range(count)]
            events.say(_sentence(clause), "keywords", shows=True)
            for viewer in (seat, OTHER[seat]) if not player.state.rules.table else ():
                events.say(f"Shown from {NAME[seat]}'s hand: {endurance.titles(events, tuple(seen))}.", to=viewer)
        case "leave":
            if found := events.state.piece(clause.source):
                events.say(f"{NAME[found[0]]}'s {clause.name} leaves play.")
                leave(events, clause.source)
        case "marker":
            if found := events.state.piece(clause.source):
                markers = max(0, found[1].markers + effect.amount)
                events.emit(PieceChanged(found[0], replace(found[1], markers=markers)))
                events.say(f"Counters on {clause.name}: {markers}.")
        case _:
            return False
    return True


def _on_attacks(events: EventBuilder, player: PlayerContext, clause: Clause) -> bool:
    seat, effect = clause.seat, clause.effect
    match effect.verb:
        case "avoid":
            kind = effect.what or "attack"
            fitting = [s for s in player.pending if kind in FACE_TAGS[s.face.kind]]
            for strike in fitting[: effect.amount]:
                avoid(events, OTHER[seat], strike)
        case "take-all":
            if player.pending and player.turn.seat == seat:
                events.at_once([clause])
                take(events, player)
        case "exert-attacks" | "exert-all-attacks":
            if player.turn.seat != seat or player.turn.phase != "attack" or exertion_refusal(player):
                events.say(f"{NAME[seat]} cannot Exert for attacks now.", "hard-exertions")
            elif effect.verb == "exert-attacks" or player.state.rules.table:
                exertion_search.open_search(events, seat, "attack", effect.amount, many=True)
            else:
                exertion_search.play_all(events, seat, effect.amount)
        case "reduce-pending":
            events.say(_sentence(clause), "pending-attack-damage")
            events.lasting([*player.state.lasting, clause])
            reduce_pending(events, seat)
        case "redirect":
            sources = {
                p.id for p in player.state.player(OTHER[seat]).in_play if targeting.damaging(player.state, p, seat)
            }
            harm = [
                c for c in player.state.lasting if c.source in sources and c.seat == seat and c.effect.verb == "damage"
            ]
            turned = [
                replace(c, seat=OTHER[seat], source=clause.source) if c in harm else c for c in player.state.lasting
            ]
            events.lasting(turned)
            events.say(_sentence(clause), "damage-vs-ability-loss")
        case _:
            return False
    return True


def _on_player(events: EventBuilder, player: PlayerContext, clause: Clause) -> None:
    seat, effect = clause.seat, clause.effect
    rule = ""
    match effect.verb:
        case "set-ability":
            set_ability(events, seat, effect.amount)
        case "disarm" | "break-weapon":
            if player.own.status.weapon != "ready":
                events.say(f"{NAME[seat]} has no weapon to lose.", "disarm")
                return
            rule = "disarm"
            events.status(seat, weapon="disarmed" if effect.verb == "disarm" else "broken")
            _no_recovery_this_turn(events, clause, "weapon")
            for piece in player.own.in_play:
                card = player.state.cards[piece.ref]
                if piece.stays and card.kind not in ("persona", "pregame") and needs_weapon(card, card.guard):
                    events.say(f"{NAME[seat]}'s {card.name} goes with the weapon.", rule)
                    leave(events, piece.id)
        case "rearm":
            if player.own.status.weapon == "ready":
                return
            rule = "disarm"
            events.status(seat, weapon="ready")
        case "prone" | "stand":
            rule = "prone"
            events.status(seat, prone=effect.verb == "prone")
            _no_recovery_this_turn(events, clause, "feet")
        case "satisfy":
            rule = "satisfying-effects"
            _satisfy(events, clause)
        case "clear":
            events.lasting([other for other in player.state.lasting if other.seat != seat])
        case "end-game":
            rule = "tournament-play"
            events.emit(TimeCalled(player.state.end_game or player.turn.number + 1))
        case "die":
            events.say(f"{NAME[seat]} rolls a {events.roll()}{because(clause)}.")
            return
        case "win" | "forfeit":
            events.end(seat if effect.verb == "win" else OTHER[seat], "card", _sentence(clause))
            return
        case verb:
            raise ValueError(f"No way to carry out {verb}")
    events.say(_sentence(clause), rule)


def _no_recovery_this_turn(events: EventBuilder, clause: Clause, what: str) -> None:
    if events.state.turn.seat == clause.seat:
        events.tally(f"recover:{what}")


def _satisfy(events: EventBuilder, clause: Clause) -> None:
    """The requirement counts as met, and nothing is done."""
    choice, what = events.state.choice, clause.effect.what
    if what == "discard":
        if choice and choice.seat == clause.seat and choice.clause and choice.clause.effect.verb in ("discard", "toll"):
            events.ask(None)
    elif events.state.turn.seat == clause.seat:
        events.turn(acted=True, done=(*events.state.turn.done, f"satisfied:{what}"))
