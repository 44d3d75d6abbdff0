"""Effects that move cards which somebody must pick: discards, searches, Captures and the like."""

from collections import Counter

from msgspec.structs import replace

from bot.engine.mechanics.card_text import triggered
from bot.engine.mechanics.endurance import exhaust_if_empty, send, shuffle, take_top, titles
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.in_play import enter
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.model.cards import STAYS_IN_PLAY, UNKNOWN
from bot.engine.model.effect import ALL, Effect
from bot.engine.model.events import Moved, Ordered, Place, cards_at
from bot.engine.model.state import OTHER, Choice, Clause, Ref, Seat, State, Zone, owner_of, unknown
from bot.engine.model.wording import NAME, some_cards

_ROUTES: dict[str, tuple[str, str]] = {
    "discard": ("hand", "discard"), "cycle": ("hand", "discard"), "toll": ("hand", "discard"),
    "search": ("endurance", "hand"), "retrieve": ("discard", "hand"), "sift": ("exerted", "hand"),
    "dig": ("exerted", "hand"), "arrange": ("endurance", "endurance"), "offer-illusion": ("discard", "play"),
}  # fmt: skip
_ZONES: dict[str, Zone] = {
    "hand": "hand", "endurance": "endurance", "bottom": "endurance", "discard": "discard", "removed": "removed",
    "exerted": "exerted",
}  # fmt: skip
_DEEDS = {
    "discard": "discards {}", "hand": "takes {} into the hand", "endurance": "puts {} on top of the Endurance",
    "bottom": "puts {} under the Endurance", "removed": "removes {} from the game", "play": "puts {} into play",
    "captured": "Captures {}",
}  # fmt: skip
_PROMPTS = {
    "discard": "Discard {cards}", "cycle": "Discard up to {n} cards, to draw as many",
    "toll": "Discard {cards}, or take the damage", "sift": "Keep one card",
    "dig": "Keep this card, or discard it and turn the next", "arrange": "Choose the next card, from the top down",
    "offer-illusion": "You may play an Illusion",
}  # fmt: skip
_PUBLIC = ("discard", "removed", "play")


def begin(events: EventBuilder, clause: Clause) -> None:
    effect, seat = clause.effect, clause.seat
    verb = effect.verb
    if verb in ("sift", "dig"):
        take_top(events, seat, effect.amount if verb == "sift" else 1, "exerted")
    there = cards_at(events.state, _source(clause))
    left = 1 if verb in ("toll", "sift", "dig") else min(effect.amount, len(there))
    choice = Choice("cards", clause.by if verb in ("move", "capture", "arrange") else seat, clause, left)
    if not there or not left or (verb == "arrange" and events.state.rules.table):
        finish(events, choice)
    elif _needs_no_choice(events.state, choice):
        if clause.by != seat and effect.what and _source(clause).zone == "hand":
            events.say(f"{NAME[seat]}'s hand is searched for {some_cards(effect.amount, effect.what)}.", shows=True)
        for _ in range(left):
            if fitting := [ref for ref in cards_at(events.state, _source(clause)) if _fits(events.state, clause, ref)]:
                ref = sorted(fitting)[events.roll(len(fitting)) - 1] if effect.random else fitting[0]
                _deliver(events, choice, ref, to_top=False)
        finish(events, choice)
    else:
        # Asked even if nothing fits: to skip the question would show what a hidden zone lacks.
        if verb == "arrange":
            events.say(
                f"You see, from the top: {', '.join(events.state.cards[r].name for r in there[:left])}.",
                to=choice.seat,
                shows=True,
            )
        elif verb in ("search", "sift", "dig") or choice.seat != seat or effect.zone == "endurance":
            events.say(f"{NAME[choice.seat]} looks through cards of {NAME[seat]}'s.", shows=True)
        events.ask(choice)


def candidates(state: State, choice: Choice) -> dict[str, Ref]:
    clause = choice.clause
    assert clause
    there = cards_at(state, _source(clause))
    if clause.effect.verb == "offer-illusion" and state.rules.table and unknown(clause.seat) in there:
        there = tuple(ref for ref in state.cards if owner_of(ref) == clause.seat)
    if clause.effect.verb == "arrange":
        there = tuple((Counter(there[: choice.left + len(choice.picked)]) - Counter(choice.picked)).elements())
    return {state.cards[ref].name: ref for ref in sorted(set(there)) if _fits(state, clause, ref)}


def is_optional(state: State, choice: Choice) -> bool:
    assert choice.clause
    effect = choice.clause.effect
    unverifiable = state.rules.table and bool(effect.what)
    return effect.verb in ("cycle", "toll", "search", "offer-illusion") or unverifiable or not candidates(state, choice)


def prompt(choice: Choice) -> str:
    assert choice.clause
    effect = choice.clause.effect
    cards = some_cards(ALL if effect.amount == ALL else choice.left, effect.what)
    text = _PROMPTS.get(effect.verb, "Choose {cards}").format(cards=cards, n=choice.left)
    return text + (f", for {choice.clause.name}." if choice.clause.name else ".")


def pick(events: EventBuilder, choice: Choice, ref: Ref, to_top: bool) -> None:
    assert choice.clause
    if choice.clause.effect.verb != "arrange":
        _deliver(events, choice, ref, to_top)
    choice = replace(choice, left=choice.left - 1, picked=(*choice.picked, ref))
    assert choice.clause
    if choice.left and cards_at(events.state, _source(choice.clause)):
        events.ask(choice)
    else:
        finish(events, choice)


def dig_on(events: EventBuilder, choice: Choice) -> None:
    _discard_turned(events, choice.seat)
    if not take_top(events, choice.seat, 1, "exerted"):
        events.ask(None)


def finish(events: EventBuilder, choice: Choice) -> None:
    clause = choice.clause
    assert clause
    seat, effect = clause.seat, clause.effect
    if events.state.choice:
        events.ask(None)
    if effect.verb == "cycle":
        events.at_once([replace(clause, effect=Effect("draw", amount=len(choice.picked)))])
    elif effect.verb == "toll" and not choice.picked:
        events.at_once([replace(clause, effect=Effect("damage", amount=effect.amount))])
    elif effect.verb in ("sift", "dig"):
        _discard_turned(events, seat)
    elif effect.verb == "arrange":
        events.emit(Ordered(seat, choice.picked + events.state.player(seat).endurance[len(choice.picked) :]))
        events.say(f"{NAME[choice.seat]} arranges the top of {NAME[seat]}'s Endurance.")
    elif _source(clause).zone == "endurance" and effect.amount:
        shuffle(events, seat)
        events.say(f"{NAME[seat]}'s Endurance is shuffled.")
        exhaust_if_empty(events, seat)


def _discard_turned(events: EventBuilder, seat: Seat) -> None:
    if cards := events.state.player(seat).exerted:
        send(events, cards, Place(seat, "exerted"), "discard")
        events.say(f"{NAME[seat]} discards {titles(events, cards)}.")


def _route(effect: Effect) -> tuple[str, str]:
    return _ROUTES.get(effect.verb) or (effect.zone, effect.to or "captured")


def _source(clause: Clause) -> Place:
    return Place(clause.seat, _ZONES[_route(clause.effect)[0]])


def _fits(state: State, clause: Clause, ref: Ref) -> bool:
    card, effect = state.cards[ref], clause.effect
    if effect.verb == "discard" and not effect.what:
        return True
    if _route(effect)[1] == "play" and card.kind not in STAYS_IN_PLAY | {"illusion"}:
        return False
    if effect.verb == "offer-illusion":
        return card.name in effect.what.split(";")
    return card.is_a(effect.what) or (state.rules.table and card.name == UNKNOWN.name)


def _needs_no_choice(state: State, choice: Choice) -> bool:
    assert choice.clause
    effect = choice.clause.effect
    if effect.verb in ("cycle", "toll", "sift", "dig", "arrange", "offer-illusion"):
        return False
    if state.rules.table and _source(choice.clause).zone in ("hand", "endurance"):
        return not effect.what
    if (
        effect.verb == "discard"
        and not effect.random
        and PlayerContext(state, choice.seat).has("allow", "discard-to-top")
    ):
        return False
    return effect.random or effect.amount == ALL or effect.what.startswith('"')


def _deliver(events: EventBuilder, choice: Choice, ref: Ref, to_top: bool) -> None:
    clause = choice.clause
    assert clause
    source, card = _source(clause), events.state.cards[ref]
    to = "endurance" if to_top else _route(clause.effect)[1]
    if to == "captured" and not events.state.piece(clause.source):
        return
    if to == "play":
        piece = enter(events, clause.seat, ref, source)
        events.agenda.append(Clause(Effect("offer-counter"), OTHER[clause.seat], clause.seat, card.name, piece))
        events.agenda += triggered(card, "play", clause.seat, piece)
    elif to == "captured":
        events.emit(Moved((ref,), source, Place(clause.by, "captured", clause.source)))
    else:
        owner = clause.seat if to == "hand" else owner_of(ref)
        events.emit(Moved((ref,), source, Place(owner, _ZONES[to]), bottom=to == "bottom"))
    actor, reason = clause.by if to == "captured" else clause.seat, f" ({clause.name})" if clause.name else ""
    public = to in _PUBLIC or source.zone in _PUBLIC
    secret_shown = source.zone == "hand" and clause.by != clause.seat
    events.say(f"{NAME[actor]} {_DEEDS[to].format(card.name if public else 'a card')}{reason}.", shows=secret_shown)
    if not public and not events.state.rules.table:
        for seat in sorted({choice.seat, *([clause.seat] if "hand" in (to, source.zone) else [])}):
            events.say(f"That card is {card.name}.", to=seat, shows=seat != clause.seat)
