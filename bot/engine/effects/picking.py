"""Moving cards that somebody must pick out of a pile, as in a discard, a search or a Capture."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from bot.engine.effects.targeting import Targeting
from bot.engine.mechanics.card_text import triggered
from bot.engine.mechanics.endurance import exhaust_if_empty, shuffle
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.in_play import enter
from bot.engine.mechanics.limits import may_be_put_into_play
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.mechanics.results import give_picks
from bot.engine.mechanics.weapons import check_hands
from bot.engine.model.cards import UNKNOWN
from bot.engine.model.effect import ALL, Pile, by_rule
from bot.engine.model.events import Moved, Place, cards_at
from bot.engine.model.kinds import is_title, some_cards
from bot.engine.model.state import OTHER, Choice, Clause, Ref, State, Zone, owner_of
from bot.engine.model.wording import NAME, because

_ZONES: dict[str, Zone] = {
    "hand": "hand", "endurance": "endurance", "bottom": "endurance", "discard": "discard", "removed": "removed",
    "exerted": "exerted",
}  # fmt: skip
_SAYS = {
    "discard": "discards {}", "hand": "takes {} into the hand", "endurance": "puts {} on top of the Endurance",
    "bottom": "puts {} under the Endurance", "removed": "removes {} from the game", "play": "puts {} into play",
    "captured": "Captures {}",
}  # fmt: skip
_PUBLIC = ("discard", "removed", "play")


@dataclass(frozen=True)
class Picking:
    """How one verb's cards are picked. Without a `source`, the phrase names the piles, and the card's player picks."""

    source: Zone | None = None
    to: Pile | None = None
    question: str = "Choose {cards}"
    optional: bool = False
    always_asks: bool = False
    single: bool = False  # one card is picked, whatever the amount
    first: Callable[[EventBuilder, Clause], object] | None = None
    turn_next: Callable[[EventBuilder, Clause], object] | None = None  # where the player may pass a card over
    last: Callable[[EventBuilder, Clause, Choice], object] | None = None
    from_play: Targeting | None = None  # where the phrase may say `from play`

    @property
    def discards(self) -> bool:
        return (self.source, self.to) == ("hand", "discard")

    def begin(self, events: EventBuilder, clause: Clause) -> None:
        effect, seat, source = clause.effect, clause.seat, self._source(clause)
        if self.first:
            self.first(events, clause)
        there = cards_at(events.state, source)
        left = 1 if self.single else min(effect.amount, len(there))
        choice = Choice("cards", seat if self.source else clause.by, clause, left)
        if not there or not left or self._none_fits(events.state, choice):
            self.finish(events, choice)
        elif self._needs_no_choice(events.state, choice):
            if clause.by != seat and effect.what and source.zone == "hand":
                searched = some_cards(effect.amount, effect.what)
                events.say(f"{NAME[seat]}'s hand is searched for {searched}.", shows=True)
            for _ in range(left):
                if fitting := [ref for ref in cards_at(events.state, source) if self._fits(events.state, clause, ref)]:
                    ref = sorted(fitting)[events.roll(len(fitting)) - 1] if effect.random else fitting[0]
                    self._deliver(events, choice, ref, to_top=False)
                    choice = replace(choice, picked=(*choice.picked, ref))
            self.finish(events, choice)
        else:
            # Asked even if nothing fits: to skip the question would show what a hidden zone lacks.
            if source.zone in ("endurance", "exerted") or choice.seat != seat:
                whose = "their own" if choice.seat == seat else f"{NAME[seat]}'s"
                events.say(f"{NAME[choice.seat]} looks through {whose} cards.", shows=True)
            events.ask(choice)

    def asks(self, state: State, clause: Clause) -> bool:
        """Whether its player would be asked to pick."""
        there = cards_at(state, self._source(clause)) and (self.single or clause.effect.amount)
        return bool(there) and not self._needs_no_choice(state, Choice("cards", clause.seat, clause))

    def candidates(self, state: State, choice: Choice) -> dict[str, Ref]:
        there = sorted(set(self._pile(state, choice)))
        return {state.cards[ref].name: ref for ref in there if self._fits(state, choice.cause, ref)}

    def is_optional(self, state: State, choice: Choice) -> bool:
        unverifiable = state.rules.table and bool(choice.cause.effect.what)
        return self.optional or choice.cause.effect.optional or unverifiable or not self.candidates(state, choice)

    def prompt(self, choice: Choice) -> str:
        effect, name = choice.cause.effect, choice.cause.name
        every = effect.amount == ALL and not effect.optional
        cards = "up to " * effect.optional + some_cards(ALL if every else choice.left, effect.what)
        return self.question.format(cards=cards, n=choice.left) + (f", for {name}." if name else ".")

    def pick(self, events: EventBuilder, choice: Choice, ref: Ref, to_top: bool) -> None:
        self._deliver(events, choice, ref, to_top)
        choice = replace(choice, left=choice.left - 1, picked=(*choice.picked, ref))
        there = cards_at(events.state, self._source(choice.cause))
        if choice.left and there and not self._none_fits(events.state, choice):
            events.ask(choice)
        else:
            self.finish(events, choice)

    def finish(self, events: EventBuilder, choice: Choice) -> None:
        clause = choice.cause
        if events.state.choice:
            events.ask(None)
        public = self._destination(clause) in _PUBLIC or self._source(clause).zone in _PUBLIC
        name = events.state.cards[choice.picked[0]].name if choice.picked and public else ""
        give_picks(events, clause, len(choice.picked), name)
        if self.last:
            self.last(events, clause, choice)
        elif self._source(clause).zone == "endurance" and clause.effect.amount:
            shuffle(events, clause.seat)
            events.say(f"{NAME[clause.seat]}'s Endurance is shuffled.")
            exhaust_if_empty(events, clause.seat)

    def _none_fits(self, state: State, choice: Choice) -> bool:
        """Whether there is plainly nothing to offer. That is so only of the Discard Pile, which is public."""
        return choice.cause.effect.optional and self.source == "discard" and not self.candidates(state, choice)

    def _source(self, clause: Clause) -> Place:
        return Place(clause.seat, self.source or _ZONES[clause.effect.zone])

    def _destination(self, clause: Clause) -> Pile | Literal["captured"]:
        return self.to or clause.effect.to or "captured"

    def _pile(self, state: State, choice: Choice) -> tuple[Ref, ...]:
        return cards_at(state, self._source(choice.cause))

    def _fits(self, state: State, clause: Clause, ref: Ref) -> bool:
        card = state.cards[ref]
        if self._destination(clause) == "play":
            stays = card.stays or card.kind == "illusion"
            if not stays or not may_be_put_into_play(PlayerContext(state, clause.seat), card):
                return False
        return card.is_a(clause.effect.what) or (state.rules.table and card.name == UNKNOWN.name)

    def _needs_no_choice(self, state: State, choice: Choice) -> bool:
        effect = choice.cause.effect
        if self.always_asks or (effect.optional and not effect.random):
            return False
        if state.rules.table and self._source(choice.cause).zone in ("hand", "endurance"):
            return not effect.what
        if self.discards and not effect.random and PlayerContext(state, choice.seat).may("discard-to-top"):
            return False
        return effect.random or effect.amount == ALL or is_title(effect.what)

    def _deliver(self, events: EventBuilder, choice: Choice, ref: Ref, to_top: bool) -> None:
        clause = choice.cause
        source, card = self._source(clause), events.state.cards[ref]
        to = "endurance" if to_top else self._destination(clause)
        if to == "captured" and not events.state.piece(clause.source):
            return
        if to == "play":
            piece = enter(events, clause.seat, ref, source)
            events.agenda.append(Clause(by_rule("offer-counter"), OTHER[clause.seat], clause.seat, card.name, piece))
            events.agenda += triggered(card, "play", clause.seat, piece)
            check_hands(events, clause.seat)
        elif to == "captured":
            events.emit(Moved((ref,), source, Place(clause.by, "captured", clause.source)))
        else:
            owner = clause.seat if to == "hand" else owner_of(ref)
            events.emit(Moved((ref,), source, Place(owner, _ZONES[to]), bottom=to == "bottom"))
        # A player who picks their own discards has been offered the top already.
        if (source.zone, to) == ("hand", "discard") and (clause.effect.random or not self.discards):
            offer_the_top(events, clause, (ref,))
        actor = NAME[clause.by if to == "captured" else clause.seat]
        public = to in _PUBLIC or source.zone in _PUBLIC
        shows = source.zone == "hand" and clause.by != clause.seat
        events.say(f"{actor} {_SAYS[to].format(card.name if public else 'a card')}{because(clause)}.", shows=shows)
        if not public and not events.state.rules.table:
            for seat in sorted({choice.seat, *([clause.seat] if "hand" in (to, source.zone) else [])}):
                events.show(f"That card is {card.name}.", (ref,), seat, shows=seat != clause.seat)


def offer_the_top(events: EventBuilder, clause: Clause, discarded: tuple[Ref, ...]) -> None:
    """Lets a player put these on top of the Endurance, if they may do so with discards from the hand."""
    seat = clause.seat
    if PlayerContext(events.state, seat).may("discard-to-top") and not events.state.rules.table:
        names = (events.state.cards[ref].name for ref in discarded if owner_of(ref) == seat)
        events.at_once([Clause(by_rule("put-on-top", 1, f'"{name}"'), seat, seat, clause.name) for name in names])
