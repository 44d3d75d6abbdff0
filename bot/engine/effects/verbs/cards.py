"""Verbs that move or show the cards of a player's hand, Endurance and Discard Pile."""

from collections import Counter
from typing import Literal

from msgspec.structs import replace

from bot.engine.effects import exchange
from bot.engine.effects.instant import EffectRun, Instant, OnAttack
from bot.engine.effects.picking import Picking, offer_the_top
from bot.engine.mechanics import endurance
from bot.engine.mechanics.ability import hand_limit
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.in_play import leave, turn_up
from bot.engine.model.effect import ALL, Effect
from bot.engine.model.events import Moved, Ordered, Place
from bot.engine.model.state import OTHER, Choice, Clause, Ref, State, Zone
from bot.engine.model.wording import NAME, because
from bot.vocabulary import GEMS

CardVerb = Literal[
    "draw", "refill", "discard", "cycle", "toll", "burn", "search", "retrieve", "recall", "sift", "dig", "arrange",
    "reveal", "shuffle", "exchange", "soft-exert", "put-on-top", "reshuffle", "banish-top", "banish-copy",
    "discard-or-lose",
]  # fmt: skip


# fmt: off
def card_verb(name: CardVerb) -> Instant:
    match name:
        case "draw":
            return Instant("draws {n:card}", ("amount",), must_do=True, stopped_by="draw",
                does=lambda run: endurance.draw(run.events, run.seat, run.effect.amount),
                consent="on opponent", everyday="draw cards, draw a card")
        case "refill":
            return Instant("draws up to the hand limit", does=_refill, must_do=True, stopped_by="refill",
                consent="on opponent", entry="ability-and-hand-size", everyday="draw up, fill hand")
        case "discard":
            return Instant("discards {cards}", ("count", "kind", "random"), must_do=True, consent="on opponent",
                does=Picking("hand", "discard", "Discard {cards}"), entry="may-do-must-do", discards=True,
                options=("up-to",),
                everyday="discard cards, discard a card", shortcuts={"random": "random discard, discard at random"})
        case "cycle":
            return Instant("may discard up to {n:card} and draw as many", ("amount",), must_do=True,
                does=Picking("hand", "discard", "Discard up to {n} cards, to draw as many", optional=True,
                    always_asks=True, last=_draw_as_many), consent="on opponent", everyday="discard and draw")
        case "toll":
            return Instant("takes {n} Direct Damage, or discards {what} instead", ("count", "kind"), must_do=True,
                does=Picking("hand", "discard", "Discard {cards}, or take the damage", optional=True, always_asks=True,
                    single=True, last=_damage_if_unpaid), consent="on opponent", entry="may-do-must-do")
        case "burn":
            return Instant("Burns {n:card} from the Endurance", ("amount",), consent="on opponent", discards=True,
                does=lambda run: endurance.burn(run.events, run.seat, run.effect.amount),
                everyday="mill, discard from endurance, discard from deck")
        case "search":
            return Instant("searches the Endurance for {cards}, then shuffles", ("count", "kind"), must_do=True,
                does=Picking("endurance", "hand", optional=True), consent="on opponent",
                everyday="tutor, fetch, search deck, search endurance")
        case "retrieve":
            return Instant("retrieves {cards} from the Discard Pile", ("count", "kind"), must_do=True,
                does=Picking("discard", "hand"), options=("up-to",), stopped_by="retrieving",
                everyday="take from discard, return from discard")
        case "put-on-top":
            return Instant("may put {cards} from the Discard Pile on top of the Endurance", ("count", "kind"),
                does=Picking("discard", "endurance", "You may put {cards} on top of your Endurance", optional=True,
                    always_asks=True), must_do=True, stopped_by="retrieving")
        case "recall":
            return Instant("takes back their last unsuccessful attack", does=_recall, stopped_by="retrieving")
        case "sift":
            return Instant("draws {n:card}, keeps one and discards the rest", ("amount",), must_do=True,
                does=Picking("exerted", "hand", "Keep one card", always_asks=True, single=True, first=_turn_over,
                    last=_discard_drawn), stopped_by="draw", consent="on opponent")
        case "dig":
            return Instant("discards from the Endurance until they keep a card", must_do=True, consent="on opponent",
                does=Picking("exerted", "hand", "Keep this card, or discard it and turn the next", always_asks=True,
                    single=True, first=_turn_one, turn_next=_dig_on, last=_discard_turned))
        case "arrange":
            return Instant("has the top {n:card} of the Endurance looked at and put in any order", ("amount",),
                does=_Arranging("endurance", "endurance", "Choose the next card, from the top down", last=_arrange),
                consent="on opponent", everyday="look at top, scry, reorder")
        case "reveal":
            return Instant("shows {n:card} in their hand", ("count",), does=_reveal, default=ALL, consent="on opponent",
                on_attack=OnAttack("is turned face up", lambda events, _, seat, strike: turn_up(events, seat, strike)),
                everyday="show hand, look at hand, see hand, peek")
        case "shuffle":
            return Instant("shuffles the Endurance", does=_shuffle, consent="on opponent")
        case "exchange":
            return Instant("exchanges a Captured card for one in the hand", must_do=True, consent="always",
                does=lambda run: exchange.begin(run.events, run.clause))
        case "soft-exert":
            return Instant("makes a {n}-card Soft Exertion for {word}", ("amount", "word"), default=5,
                does=lambda run: endurance.soft_exert(run.events, run.seat, run.effect.amount, run.effect.what),
                words={gem: gem for gem in GEMS}, consent="on opponent")
        case "reshuffle":
            return Instant("shuffles the Discard Pile into the Endurance", does=_reshuffle, stopped_by="reshuffling",
                consent="on opponent", everyday="shuffle discard pile")
        case "banish-top":
            return Instant("has the top {n:card} of the Endurance removed from the game", ("amount",), does=_banish_top,
                consent="on opponent", entry="removed-from-game-vs-play", everyday="remove top cards")
        case "banish-copy":
            return Instant("has {what} removed from the game, from play, the hand or the Discard Pile", ("kind",),
                needs=("kind",), does=_banish_copy, consent="on opponent", entry="removed-from-game-vs-play")
        case "discard-or-lose":
            return Instant("discards {what}, or loses {n} Ability instead", ("amount", "kind"), must_do=True,
                does=Picking("hand", "discard", "Discard {cards}, or lose the Ability", optional=True, always_asks=True,
                    single=True, last=_loss_if_unpaid), consent="on opponent", entry="costs")
# fmt: on


def _refill(run: EffectRun) -> None:
    room = hand_limit(run.player.ability, run.player.lasting) - len(run.player.own.hand)
    endurance.draw(run.events, run.seat, max(0, room))


def _draw_as_many(events: EventBuilder, clause: Clause, choice: Choice) -> None:
    events.at_once([replace(clause, effect=Effect("draw", amount=len(choice.picked)))])


def _damage_if_unpaid(events: EventBuilder, clause: Clause, choice: Choice) -> None:
    if not choice.picked:
        events.at_once([replace(clause, effect=Effect("damage", amount=clause.effect.amount))])


def _loss_if_unpaid(events: EventBuilder, clause: Clause, choice: Choice) -> None:
    if not choice.picked:
        events.at_once([replace(clause, effect=Effect("lose", amount=clause.effect.amount))])


def _reshuffle(run: EffectRun) -> None:
    if cards := run.player.own.discard:
        run.events.emit(Moved(cards, Place(run.seat, "discard"), Place(run.seat, "endurance")))
    _shuffle(run)


def _banish_top(run: EffectRun) -> None:
    if cards := endurance.take_top(run.events, run.seat, run.effect.amount, "removed"):
        text = f"{NAME[run.seat]} removes {endurance.titles(run.events, cards)} from the game{because(run.clause)}."
        run.events.say(text, "removed-from-game-vs-play")


def _banish_copy(run: EffectRun) -> None:
    """At the table the hand is unknown, so there the players see to a card that is neither in play nor discarded."""
    own, cards, what = run.player.own, run.player.state.cards, run.effect.what
    in_play = [p for p in own.in_play if not p.sealed and not cards[p.ref].tags & {"persona", "pregame"}]
    zones: dict[Zone, tuple[Ref, ...]] = {"hand": tuple(sorted(own.hand)), "discard": own.discard[::-1]}
    if piece := next((piece for piece in in_play if cards[piece.ref].is_a(what)), None):
        ref = piece.ref
        leave(run.events, piece.id, "removed")
    elif found := next(((z, ref) for z, refs in zones.items() for ref in refs if cards[ref].is_a(what)), None):
        zone, ref = found
        endurance.send(run.events, (ref,), Place(run.seat, zone), "removed")
    else:
        run.announce("removed-from-game-vs-play")
        return
    text = f"{NAME[run.seat]}'s {cards[ref].name} is removed from the game{because(run.clause)}."
    run.events.say(text, "removed-from-game-vs-play", shows=piece is None)


def _recall(run: EffectRun) -> None:
    if (ref := run.player.own.status.missed) in run.player.own.discard:
        run.events.emit(Moved((ref,), Place(run.seat, "discard"), Place(run.seat, "hand")))
        run.events.status(run.seat, missed="")
        run.events.say(f"{NAME[run.seat]} takes back {run.player.state.cards[ref].name}.")


def _turn_over(events: EventBuilder, clause: Clause) -> None:
    if drawn := endurance.take_top(events, clause.seat, clause.effect.amount, "exerted"):
        events.say(f"{NAME[clause.seat]} draws {len(drawn)}, to keep one.")
        endurance.note_draw(events, clause.seat, len(drawn))


def _turn_one(events: EventBuilder, clause: Clause) -> bool:
    return bool(endurance.take_top(events, clause.seat, 1, "exerted"))


def _dig_on(events: EventBuilder, clause: Clause) -> None:
    _discard_turned(events, clause)
    if not _turn_one(events, clause):
        events.ask(None)


def _discard_turned(events: EventBuilder, clause: Clause, _: Choice | None = None) -> None:
    if cards := events.state.player(clause.seat).exerted:
        endurance.send(events, cards, Place(clause.seat, "exerted"), "discard")
        events.say(f"{NAME[clause.seat]} discards {endurance.titles(events, cards)}.")


def _discard_drawn(events: EventBuilder, clause: Clause, _: Choice) -> None:
    """They were drawn, so they are discards from the hand."""
    drawn = events.state.player(clause.seat).exerted
    _discard_turned(events, clause)
    offer_the_top(events, clause, drawn)


class _Arranging(Picking):
    """The card's player picks the top cards in their new order. None moves until all are picked."""

    def begin(self, events: EventBuilder, clause: Clause) -> None:
        top = events.state.player(clause.seat).endurance[: clause.effect.amount]
        choice = Choice("cards", clause.by, clause, len(top))
        if not top or events.state.rules.table:
            self.finish(events, choice)
            return
        names = ", ".join(events.state.cards[ref].name for ref in top)
        events.show(f"You see, from the top: {names}.", top, choice.seat, shows=True)
        events.ask(choice)

    def _pile(self, state: State, choice: Choice) -> tuple[Ref, ...]:
        top = super()._pile(state, choice)[: choice.left + len(choice.picked)]
        return tuple(Counter(top) - Counter(choice.picked))

    def _deliver(self, events: EventBuilder, choice: Choice, ref: Ref, to_top: bool) -> None:
        pass


def _arrange(events: EventBuilder, clause: Clause, choice: Choice) -> None:
    events.emit(Ordered(clause.seat, choice.picked + events.state.player(clause.seat).endurance[len(choice.picked) :]))
    events.say(f"{NAME[choice.seat]} arranges the top of {NAME[clause.seat]}'s Endurance.")


def _reveal(run: EffectRun) -> None:
    hand = sorted(run.player.own.hand)
    count = min(run.effect.amount, len(hand))
    seen = hand if count == len(hand) else [hand.pop(run.events.roll(len(hand)) - 1) for _ in range(count)]
    run.announce("keywords", shows=True)
    if not run.player.state.rules.table:
        for viewer in (run.seat, OTHER[run.seat]):
            titles = endurance.titles(run.events, tuple(seen))
            run.events.show(f"Shown from {NAME[run.seat]}'s hand: {titles}.", tuple(seen), viewer)


def _shuffle(run: EffectRun) -> None:
    endurance.shuffle(run.events, run.seat)
    run.announce()
