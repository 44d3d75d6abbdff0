"""One match, open for the length of one transaction."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from bot.engine import OTHER, SEATS, Action, Card, Event, Played, Refusal, Said, Seat, State, legal_actions, play, view
from bot.engine.actions import CallTime, Concede, Finish, Use
from bot.engine.forced import forced_moves
from bot.engine.model.cards import safe_name
from bot.engine.model.events import Entered, PieceChanged
from bot.engine.secrets import without_secrets
from bot.errors import UserError
from bot.service.matches.claims import require_nothing_accepted
from bot.service.matches.errors import Refused, Stale
from bot.service.matches.match_view import MatchView
from bot.service.matches.trials import Trials
from bot.store.connection import Connection, savepoint
from bot.store.errors import StorageError
from bot.store.matches import entries, outbox, rows
from bot.store.matches.encoding import Unreadable
from bot.store.matches.entries import EntryKind, LogLine, MatchEntry
from bot.store.matches.outbox import Post
from bot.store.matches.rows import BOT, Match, Participant
from bot.store.matches.snapshots import pack_state

log = logging.getLogger(__name__)

# A recap reads no further back, so that its cost does not grow with the match.
_RECAP_ENTRIES = 40

# "reach" is when the player to move can be pinged again, after the channel could not be posted in.
# An "undo" is a player's own, and an "agreed undo" one that their opponent or a judge allowed.
Change = Literal["start", "move", "undo", "agreed undo", "freeze", "thaw", "reach", "end"]
# Called inside the transaction, after each change.
Listener = Callable[["MatchTransaction", Change], Awaitable[None]]
# Returns a line for under the headline of the board and the panel, such as a clock. It must hold no secret.
Caption = Callable[["MatchTransaction"], Awaitable[str]]


class LastMove(NamedTuple):
    before: State
    action: Action  # the first, if it had several
    seat: Seat | None  # None for a judge's


class MatchTransaction:
    """`MatchService` makes one for each use case. `user_id` is the requester, or None for the bot's own work."""

    def __init__(
        self,
        connection: Connection,
        match: Match,
        state: State | None,
        now: float,
        user_id: int | None = None,
        listeners: Sequence[Listener] = (),
        captions: Sequence[Caption] = (),
    ) -> None:
        self.connection, self.match, self.now, self.user_id = connection, match, now, user_id
        self.has_posts = False
        self.last_move: LastMove | None = None  # the one that this transaction played
        self._state, self._listeners, self._captions = state, listeners, captions
        self._changes: dict[str, Any] = {}
        self._moved = self._handed_over = self._announce = False
        self._news = ""

    @property
    def state(self) -> State:
        """Raises `Unreadable` for a damaged match, which can still be conceded."""
        if self._state is None:
            raise Unreadable
        return self._state

    @property
    def viewer(self) -> Seat | None:
        """The seat of the requester; None for a spectator."""
        return self.match.seat_of(self.user_id)

    @property
    def seat(self) -> Seat:
        """The seat of the requester, who must have one."""
        if seat := self.viewer:
            return seat
        raise UserError(
            "You are not playing in this match. `/match status` shows it, and `/match challenge` starts one."
        )

    async def entries(self, first: int = 0) -> list[MatchEntry]:
        return await entries.since(self.connection, self.match.id, first)

    async def recent(self, seat: Seat | None, first: int = 0) -> list[LogLine]:
        """Returns the log from that entry on, as far back as a recap goes."""
        return entries.lines(await self._recent_entries(first), seat)

    def legal(self) -> list[Action]:
        """The requester's moves."""
        seat = self.viewer
        return legal_actions(self.state, seat) if seat and not self.match.frozen else []

    async def view(self, notice: str = "") -> MatchView:
        """Returns the match as the requester may see it."""
        match, state, seat = self.match, self.state, self.viewer
        first = {"A": match.a_since, "B": match.b_since, None: min(match.a_since, match.b_since) + 1}[seat]
        recent = await self._recent_entries(first)
        own = [index for index, entry in enumerate(recent) if seat and entry.seat == seat]
        recent = recent[max(own, default=0) :]
        server_text_only, user_text_only = await rows.text_only(self.connection, match.server_id, self.user_id)
        shown, legal = view(state, seat), self.legal()
        choice = shown.choice
        return MatchView(
            match=match,
            view=shown,
            legal=legal,
            recap=entries.lines(recent, seat),
            caption=await self._caption(),
            discards=choice.left if choice and choice.kind == "cards" and choice.gives_up else 0,
            server_text_only=server_text_only,
            user_text_only=user_text_only,
            exerted=state.turn.seat == seat and state.turn.exerted_in == state.turn.phase,
            recap_cards=_recap_cards(state, OTHER[seat or "A"], recent),
            notice=notice,
            own_lines=len(entries.lines(recent[:1], seat)) if own else 0,
            known=Trials(without_secrets(state, seat)) if seat and legal else None,
        )

    def expect(self, version: int) -> None:
        """Raises `Stale` unless the match is still at that version."""
        if version != self.match.version:
            raise Stale

    def note_seen(self) -> None:
        """Notes that the requester has been shown the match as it stands."""
        self.set(**{f"{self.seat.lower()}_seen": self.match.version})

    async def play(self, *actions: Action, judge: Participant | None = None, with_forced: bool = False) -> None:
        """Plays the actions as one move. If any is refused, it raises `Refused` and none is played.

        `with_forced` adds the steps after them in which their player has no choice.
        Raises `Stale` if the requester would accept something on the opponent's word that they have not been shown.
        """
        from_outside = isinstance(actions[0], Concede | Finish | CallTime)
        if self.match.frozen and not (judge or from_outside):
            raise UserError(self.match.frozen)
        state, events = self.state, list[Event]()
        for action in actions:
            played = play(state, action)
            if isinstance(played, Refusal):
                raise Refused(played, self.match)
            state = played.state
            events += played.events
        seat = None if judge or from_outside else actions[0].seat
        if seat and seat == self.viewer and self.match.seen(seat) != self.match.version:
            require_nothing_accepted(self.state, actions)
        for action, played in forced_moves(state, seat) if seat and with_forced else ():
            actions, state = (*actions, action), played.state
            events += played.events
        self.last_move = LastMove(self.state, actions[0], seat)
        await self._append("move", events, actions, seat, judge)
        await self.become(state, "move")

    async def begin(self, opening: Played) -> None:
        await self._append("start", opening.events)
        self.set(status="playing")
        await self.become(opening.state, "start")

    async def become(self, state: State, change: Change) -> None:
        """Makes `state` the match's state as of the latest entry, and calls the listeners."""
        before, after = None if change == "start" else self.state.to_move, state.to_move
        self._state, self._moved = state, True
        waiting_on = self.match.player(after).id if after else None
        number = self.match.entries
        self.set(version=number, turn=state.turn.number, waiting_on=waiting_on, moved_at=self.now, undo_asker=None)
        if after != before:
            self._handed_over = True
            if before and change == "move" and (after or before == self.viewer):
                self.set(**{f"{before.lower()}_since": number})
        if state.outcome:
            self.set(status="over", winner=state.outcome.winner, frozen="")
        await self._notify("end" if state.outcome else change)

    async def note(self, text: str, *, to: Literal["all", "A", "B"] = "all", judge: Participant | None = None) -> None:
        """Adds a line to the log. Write `{A}` and `{B}` for the players, so that a deleted name goes everywhere."""
        await self._append("note", [Said(text, audience=to)], judge=judge)

    async def freeze(self, reason: str) -> None:
        """Refuses moves with `reason`, until it is called with none. Players can still concede."""
        self.set(frozen=reason)
        await self._notify("freeze" if reason else "thaw")

    async def back_in_reach(self) -> None:
        """Notes that the player to move, who may have missed their pings, can be reached again."""
        self.set(trouble="")
        if self.match.status == "playing":
            await self._notify("reach")

    async def drop_old_posts(self) -> None:
        """Removes unsent boards and reminders. A request that waits for an answer stays."""
        for queued in await outbox.queued(self.connection, self.match.id):
            if not (queued.post and queued.post.buttons) or queued.post.reminder:
                await outbox.remove(self.connection, queued.id)

    def announce(self, *, ping: bool = False) -> None:
        """Posts the board even though the same player must still act."""
        self._announce = True
        self._handed_over |= ping

    def tell_both(self, news: str) -> None:
        """Posts the board under that text, and pings both players with it."""
        self._announce = self._handed_over = True
        self._news = news

    async def post(self, post: Post) -> None:
        await outbox.queue(self.connection, self.match.id, post, self.now)
        self.has_posts = True

    def set(self, **changes: Any) -> None:
        self.match = replace(self.match, **changes)
        self._changes |= changes

    async def save(self) -> None:
        if (self._handed_over or self._announce) and not self.match.private and self.match.waiting_on != BOT:
            await self._post_board()
        if self._moved:
            self._changes["snapshot"] = pack_state(self.state)
        await rows.update(self.connection, self.match.id, self._changes)

    async def _recent_entries(self, first: int) -> list[MatchEntry]:
        return await self.entries(max(first, self.match.entries - _RECAP_ENTRIES))

    async def _post_board(self) -> None:
        match, state = self.match, self.state
        if match.trouble and not self.has_posts:
            # Nobody wants a week of old boards once the channel works again.
            await self.drop_old_posts()
        if self._news:
            pinged = [match.player(seat).id for seat in SEATS]
        elif state.to_move:
            pinged = [match.player(state.to_move).id]
        else:
            pinged = [player for seat in SEATS if (player := match.player(seat).id) != self.user_id]
        users = tuple(user for user in pinged if user > BOT and self._handed_over)
        lines = tuple(await self.recent(None, match.posted + 1))
        text = "\n".join(filter(None, [self._news, await self._caption()]))
        await self.post(Post(text, users, lines=lines, view=view(state, None)))
        self.set(posted=match.entries)

    async def _append(
        self,
        kind: EntryKind,
        events: Sequence[Event],
        actions: Sequence[Action] = (),
        seat: Seat | None = None,
        judge: Participant | None = None,
    ) -> None:
        self.set(entries=self.match.entries + 1)
        judge = judge and Participant(judge.id, safe_name(judge.name) or "?")
        await entries.append(self.connection, self.match, kind, self.now, events, actions, seat, judge)

    async def _caption(self) -> str:
        return "\n".join(filter(None, [await caption(self) for caption in self._captions]))

    async def _notify(self, change: Change) -> None:
        for listener in self._listeners:
            if change == "end":
                await self._notify_of_end(listener)
            else:
                await listener(self, change)

    async def _notify_of_end(self, listener: Listener) -> None:
        """A fault in one listener is undone and logged, so that a player can always concede and delete their data."""
        match, changes = self.match, dict(self._changes)
        try:
            async with savepoint(self.connection):
                await listener(self, "end")
        except StorageError:
            raise
        except Exception:
            self.match, self._changes = match, changes
            log.exception("A step at the end of a match failed, and was left out", extra={"match": match.id})


def _recap_cards(state: State, seat: Seat, recap: list[MatchEntry]) -> tuple[Card, ...]:
    played = {e.piece.id for entry in recap for e in entry.events if isinstance(e, Entered | PieceChanged)}
    used = {action.card for entry in recap if entry.seat == seat for action in entry.actions if isinstance(action, Use)}
    face_up = ((piece.id, state.cards[piece.ref]) for piece in state.player(seat).in_play if not piece.sealed)
    return tuple(card for piece, card in face_up if piece in played or card.name in used)
