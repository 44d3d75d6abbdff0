"""What a judge who is not playing can do to a match. Every act is logged, and posted, under the judge's name."""

from collections.abc import Callable
from typing import Literal, NamedTuple, TypeVar

from bot.engine import OTHER, SEATS, Seat, View, view
from bot.engine.actions import Finish
from bot.errors import UserError
from bot.service.by_hand.effects import read_application
from bot.service.clocks.pauses import end_pause
from bot.service.disputes import calls
from bot.service.matches import undo
from bot.service.matches.match_service import MatchService, Requester
from bot.service.matches.transaction import MatchTransaction
from bot.store import clocks, judge_calls
from bot.store.connection import Connection
from bot.store.matches import entries, rows
from bot.store.matches.outbox import Post
from bot.store.matches.rows import Match, Player, Stored
from bot.text import fold

T = TypeVar("T")

Secret = Literal["hand", "face-down", "endurance"]
SECRETS: dict[Secret, str] = {"hand": "hand", "face-down": "face-down cards", "endurance": "Endurance, in order"}
DRAW = "draw"


class Look(NamedTuple):
    match: Match
    heading: str
    cards: list[str]


async def act(hall: MatchService, judge: Requester, work: Callable[[MatchTransaction], T]) -> T:
    """On the channel's match. The caller has checked that the asker is one of the server's judges."""

    def run(sitting: MatchTransaction) -> T:
        if sitting.viewer:
            raise UserError(
                "You are playing in this match, so you cannot judge it. `/setup` can name a judge role for others,"
                " and `/judge withdraw` plays on without a judge."
            )
        calls.heard(sitting)
        return work(sitting)

    return await hall.change_found(lambda connection: _before_the_bench(connection, judge), run, judge.user_id)


async def public_position(hall: MatchService, asker: Requester) -> tuple[Match, View]:
    def read(connection: Connection) -> tuple[Match, View]:
        sitting = MatchTransaction(connection, _before_the_bench(connection, asker), hall.clock())
        return sitting.match, view(sitting.state, None)

    return await hall.database.read(read)


def correct(sitting: MatchTransaction, judge: Player, target: str, effect: str, card: str) -> str:
    public, names, card = view(sitting.state, None), sitting.match.names, card or "a correction"
    action = read_application(public, names, public.active, target, effect, card)
    if action.effect.who == "opponent":
        # Made from the target's own seat, or the other player would do any looking and choosing.
        action = read_application(public, names, OTHER[public.active], target, effect, card)
    sitting.play(action, judge=judge)
    sitting.announce()
    return "The correction is made. `/judge undo` takes it back."


def take_back(sitting: MatchTransaction, judge: Player) -> str:
    """The latest move that stands, whoever made it."""
    last = next((entry for entry in reversed(sitting.entries()) if entry.kind == "move" and not entry.undone), None)
    if last is None:
        raise UserError("No move has been made, so there is nothing to take back.")
    whose = f"{{{last.seat}}}'s last move" if last.seat else "The last correction"
    began = "".join(f" It began: {line.text}" for line in entries.lines([last], None)[:1] if last.seat)
    undo.back_to(sitting, last.number, f"{whose} is taken back.{began}", judge)
    sitting.announce()
    return f"{whose} is taken back. Use `/judge undo` again to go further."


def end(sitting: MatchTransaction, judge: Player, winner: str) -> str:
    draw = fold(winner) in (DRAW, "a draw")
    sitting.play(Finish("A" if draw else _seat_named(sitting.match, winner), "judge", draw), judge=judge)
    return "The match is over."


def resume(sitting: MatchTransaction, judge: Player) -> str:
    """Closes the call or, if there is none, ends the pause."""
    call = judge_calls.load(sitting.connection, sitting.match.id)
    clock = clocks.load(sitting.connection, sitting.match.id)
    if call.caller:
        calls.close(sitting, call, "The call is closed.", judge)
    elif clock and clock.paused:
        end_pause(sitting, clock, "The pause is ended.", judge)
    else:
        raise UserError("The match is not frozen, so nothing was done.")
    return "The call is closed, and the players' own pause stands." if sitting.match.frozen else "The match goes on."


def look(sitting: MatchTransaction, judge: Player, player: str, secret: Secret) -> Look:
    """The look is on disk, and its notice queued, before the judge sees anything."""
    match, state = sitting.match, sitting.state
    seat = _seat_named(match, player)
    if state.rules.table and secret != "face-down":
        raise UserError("In table mode the players hold the cards, and I know only those declared face down.")
    side = state.player(seat)
    if secret == "endurance":
        cards = [f"{place}) {state.cards[ref].name}" for place, ref in enumerate(side.endurance, 1)]
    elif secret == "hand":
        cards = sorted(state.cards[ref].name for ref in side.hand)
        cards += [f"{state.cards[ref].name} (turned over)" for ref in side.exerted]
    else:
        cards = [state.cards[piece.ref].name for piece in side.in_play if piece.sealed]
        cards += [f"{state.cards[ref].name} (Captured)" for piece in side.in_play for ref in piece.captured]
    heading = f"{{{seat}}}'s {SECRETS[secret]}"
    sitting.note(f"Looks at {heading}.", judge=judge)
    logged = entries.lines(sitting.entries(sitting.match.entries), None)
    players = tuple(match.player(each).id for each in SEATS)
    sitting.post(Post("A judge has looked at a secret.", players, lines=tuple(logged)))
    return Look(match, heading, cards)


def _seat_named(match: Match, typed: str) -> Seat:
    """From a value of the list, a name or a mention."""
    key = fold(typed)
    by_value = [seat for seat in SEATS if typed.strip(" <@!>") == str(match.player(seat).id)]
    by_name = [seat for seat in SEATS if typed == match.names[seat] or (key and key == fold(match.names[seat]))]
    if len(meant := by_value or by_name) != 1:
        raise UserError(f"Pick a player from the list: {match.a_name} or {match.b_name}.")
    return meant[0]


def _before_the_bench(connection: Connection, asker: Requester) -> Stored:
    """Never the judge's own practice match, which a player's command would find first."""
    found = rows.playing_in(connection, asker.channel_id)
    if found is None or found.match.server_id != asker.server_id:
        raise UserError("No match is under way in this channel. Use the command where the match is played.")
    return found
