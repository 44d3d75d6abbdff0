"""Verbs that act on cards in play."""

from typing import Literal

from msgspec.structs import replace

from bot.engine.actions import Apply, Refusal
from bot.engine.effects.instant import EffectRun, Instant, OnAttack
from bot.engine.effects.picking import Picking
from bot.engine.effects.targeting import Targeting
from bot.engine.mechanics.card_text import triggered
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.in_play import counter, leave, turn_up, unmark
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.mechanics.weapons import follow_weapons
from bot.engine.model.events import PieceChanged, Place, StrikeChanged
from bot.engine.model.state import OTHER, Clause, Piece, Seat, Strike
from bot.engine.model.wording import NAME, because

InPlayVerb = Literal[
    "move", "capture", "remove", "banish", "nullify", "restore", "counter", "leave", "marker", "ignore-card",
    "leave-game",
]  # fmt: skip


# fmt: off
def in_play_verb(name: InPlayVerb) -> Instant:
    match name:
        case "move":
            return Instant("has {cards} moved from {zone} to {to}", ("count", "kind", "from", "to", "random"),
                does=Picking(from_play=Targeting(_remove)), needs=("to",), options=("up-to",), consent="on opponent",
                everyday="move a card, put, return", shortcuts={"from play to hand": "bounce, return to hand",
                    "from hand to endurance": "put on top", "from hand to bottom": "put on bottom"})
        case "capture":
            how = Targeting(_capture, lambda clause, piece: piece.id != clause.source)
            return Instant("has {cards} Captured from {zone}", ("count", "kind", "from", "random"), needs_card=True,
                does=Picking(from_play=how), on_attack=_taking("is Captured", how), consent="on opponent",
                everyday="steal")
        case "remove":
            how = Targeting(_remove)
            return Instant("has {cards} removed from play", ("count", "kind", "to"), does=how,
                on_attack=_taking("is removed from play", how), entry="removed-from-game-vs-play",
                everyday="remove from play, destroy")
        case "banish":
            how = Targeting(_banish, pregame=True, primary_weapon=False)
            return Instant("has {cards} in play removed from the game", ("count", "kind"), does=how,
                on_attack=_taking("is removed from the game", how), entry="removed-from-game-vs-play",
                everyday="remove from game, remove from the game, exile")
        case "nullify":
            return Instant("has {cards} in play nullified", ("count", "kind"), everyday="blank, switch off",
                does=Targeting(_nullify, lambda _, piece: not piece.nullified, pregame=True))
        case "restore":
            return Instant("has {cards} in play no longer nullified", ("count", "kind"),
                does=Targeting(_restore, lambda _, piece: piece.nullified, pregame=True))
        case "counter":
            how = Targeting(lambda events, clause, seat, piece: counter(events, piece.id), passing_plots=True)
            return Instant("has {cards} countered", ("count", "kind"), does=how,
                on_attack=_taking("is countered", how), entry="countering", everyday="cancel, negate")
        case "leave":
            return Instant("has this card leave play", does=_leave, needs_card=True)
        case "leave-game":
            return Instant("has this card removed from the game", does=_leave_game, needs_card=True,
                entry="removed-from-game-vs-play", everyday="remove this card from the game")
        case "ignore-card":
            return Instant("has {cards} in play ignored by this card's player", ("count", "kind"),
                does=Targeting(_ignore, lambda clause, piece: piece.id != clause.source, pregame=True),
                entry="ignoring-and-nullifying", everyday="ignore a card, ignore one card",
                shortcuts={"location": "ignore a location", "situation": "ignore a situation"})
        case "marker":
            return Instant("changes the counters on this card by {signed}", ("signed",), does=_marker, needs_card=True,
                everyday="add counter, add a counter, counters, token",
                shortcuts={"-1": "remove counter, remove a counter"})
# fmt: on


def _taking(says: str, how: Targeting) -> OnAttack:
    """For a verb that takes an attack out of the Combat Area."""

    def take(events: EventBuilder, clause: Clause, seat: Seat, strike: Strike) -> None:
        turn_up(events, seat, strike)
        how.hit(events, clause, strike.piece)

    def refusal(strike: Strike, action: Apply) -> Refusal | None:
        reason = "Once a defense is played against a Hidden Attack, no effect removes or Captures it."
        return Refusal("hidden-attacks", reason) if strike.guess and not action.judge else None

    return OnAttack(says, take, refusal)


def _named(events: EventBuilder, seat: Seat, piece: Piece) -> str:
    return f"{NAME[seat]}'s {'Hidden Attack' if piece.sealed else events.state.cards[piece.ref].name}"


def _capture(events: EventBuilder, clause: Clause, seat: Seat, piece: Piece) -> None:
    if clause.source != piece.id and events.state.piece(clause.source):
        events.say(f"{_named(events, seat, piece)} is Captured under {clause.name}.", "capture-exchange")
        leave(events, piece.id, to=Place(clause.by, "captured", clause.source))


def _remove(events: EventBuilder, clause: Clause, seat: Seat, piece: Piece) -> None:
    to = clause.effect.to
    text = f"{_named(events, seat, piece)} is removed from {'the game' if to == 'removed' else 'play'}."
    events.say(text, "removed-from-game-vs-play")
    if to in ("endurance", "bottom"):
        leave(events, piece.id, "endurance", bottom=to == "bottom")
    else:
        leave(events, piece.id, to if to in ("hand", "removed") else "discard")
    if seat != clause.by:
        removals = {*events.state.player(seat).status.removals, "game" if to == "removed" else "play"}
        events.status(seat, removals=tuple(sorted(removals)))
    if seat != clause.by and to != "removed" and not piece.sealed:
        events.status(seat, lost_cards=(*events.state.player(seat).status.lost_cards, piece.ref))
        events.at_once([] if piece.nullified else triggered(events.state.cards[piece.ref], "removed", seat, piece.id))
    if events.state.cards[piece.ref].weapon:
        follow_weapons(events, seat)


def _banish(events: EventBuilder, clause: Clause, seat: Seat, piece: Piece) -> None:
    _remove(events, replace(clause, effect=replace(clause.effect, to="removed")), seat, piece)


def _ignore(events: EventBuilder, clause: Clause, seat: Seat, piece: Piece) -> None:
    ignoring = replace(clause, seat=clause.by, target=piece.id, tied=clause.tied or clause.effect.unit == "in-play")
    events.lasting([*events.state.lasting, ignoring])
    events.say(f"{NAME[clause.by]} ignores {_named(events, seat, piece)}{because(clause)}.", "ignoring-and-nullifying")


def _nullify(events: EventBuilder, clause: Clause, seat: Seat, piece: Piece) -> None:
    if seat != clause.by and (guard := PlayerContext(events.state, seat).preventing("nullifying")):
        events.say(f"{_named(events, seat, piece)} cannot be nullified now{because(guard)}.", "ignoring-and-nullifying")
        return
    by = clause.source if clause.effect.unit == "in-play" else 0
    events.emit(PieceChanged(seat, replace(piece, nullified=True, nullified_by=by)))
    events.lasting([other for other in events.state.lasting if other.source != piece.id])
    unmark(events, piece.id)
    for strike in events.state.pending_against(OTHER[seat]):
        if strike.piece == piece.id:
            events.emit(StrikeChanged(seat, replace(strike, status="unsuccessful")))
    events.say(f"{_named(events, seat, piece)} is nullified.", "ignoring-and-nullifying")


def _restore(events: EventBuilder, _: Clause, seat: Seat, piece: Piece) -> None:
    events.emit(PieceChanged(seat, replace(piece, nullified=False, nullified_by=0)))
    events.say(f"{_named(events, seat, piece)} is no longer nullified.", "ignoring-and-nullifying")


def _leave(run: EffectRun) -> None:
    if found := run.events.state.piece(run.clause.source):
        run.events.say(f"{NAME[found[0]]}'s {run.clause.name} leaves play.")
        leave(run.events, run.clause.source)


def _leave_game(run: EffectRun) -> None:
    if found := run.events.state.piece(run.clause.source):
        run.events.say(f"{NAME[found[0]]}'s {run.clause.name} is removed from the game.", "removed-from-game-vs-play")
        leave(run.events, run.clause.source, "removed")


def _marker(run: EffectRun) -> None:
    if found := run.events.state.piece(run.clause.source):
        markers = max(0, found[1].markers + run.effect.amount)
        run.events.emit(PieceChanged(found[0], replace(found[1], markers=markers)))
        run.events.say(f"Counters on {run.clause.name}: {markers}.")
