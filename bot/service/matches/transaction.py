"""One match, open for the length of one transaction."""

import logging
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from bot.engine import SEATS, Action, Event, Played, Refusal, Said, Seat, State, View, legal_actions, play, view
from bot.engine.actions import Carry, Concede, Finish
from bot.engine.combat.defense_checks import carried
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.model.cards import safe_name
from bot.errors import UserError
from bot.store.connection import Connection, StorageError, savepoint
from bot.store.matches import entries, outbox, rows
from bot.store.matches.encoding import Unreadable
from bot.store.matches.entries import Entry, Kind, Line
from bot.store.matches.outbox import Post
from bot.store.matches.rows import BOT, Match, Player, Stored
from bot.store.matches.snapshots import keep_state, state_of

log = logging.getLogger(__name__)

# A recap reads no further back, so that its cost does not grow with the match.
_RECAP_ENTRIES = 40
_REMINDERS = ("match:open:", "clock:claim:")  # by the ids of their buttons

Change = Literal["start", "move", "undo", "freeze", "thaw", "reach", "end"]
# Called inside the transaction after each change, with the seat that had to act before it.
Hook = Callable[["MatchTransaction", Change, Seat | None], object]
# A line under the headline of the board and on the panel, such as a clock. It must hold no secret.
Caption = Callable[["MatchTransaction"], str]


class Refused(UserError):
    """The rules do not allow the move."""

    def __init__(self, refusal: Refusal, match: Match) -> None:
        super().__init__(refusal.reason)
        self.refusal, self.match = refusal, match


class Stale(UserError):
    def __init__(self) -> None:
        super().__init__("The match has moved on since then, so nothing was done.")


class MatchView(NamedTuple):
    """All that a seat, or a spectator, is shown of a match."""

    match: Match
    view: View
    legal: list[Action]
    recap: list[Line]
    caption: str
    discards: int  # how many cards of the hand the open choice takes at once
    server_text_only: bool
    user_text_only: bool
    exerted: bool = False  # in this phase, which limits what the hand may play
    carried: str = ""  # the defense in play that can meet the next attack

    @property
    def text_only(self) -> bool:
        return self.server_text_only or self.user_text_only


class MatchTransaction:
    def __init__(
        self,
        connection: Connection,
        stored: Stored,
        now: float,
        user_id: int | None = None,
        hooks: Sequence[Hook] = (),
        captions: Sequence[Caption] = (),
    ) -> None:
        self.connection, self.now, self.user_id = connection, now, user_id
        self.match = stored.match
        self.has_posts = False
        self.same_turn = False  # whether the last change left the turn as it was
        self._snapshot, self._hooks, self._captions = stored.snapshot, hooks, captions
        self._changes: dict[str, Any] = {}
        self._moved = self._handed_over = self._announce = False

    @cached_property
    def state(self) -> State:
        try:
            state = state_of(self.match.id, self._snapshot)
        except Unreadable:
            log.warning("Rebuilding a match from its events", extra={"match": self.match.id})
            state = entries.state_after(self.entries())
        return state

    @property
    def viewer(self) -> Seat | None:
        """The seat of whoever is asking; None for a spectator."""
        return self.match.seat_of(self.user_id)

    @property
    def seat(self) -> Seat:
        """The seat of whoever is asking, who must have one."""
        if seat := self.viewer:
            return seat
        raise UserError(
            "You are not playing in this match. `/match status` shows it, and `/match challenge` starts one."
        )

    def entries(self, first: int = 0) -> list[Entry]:
        return entries.since(self.connection, self.match.id, first)

    def recent(self, seat: Seat | None, first: int = 0) -> list[Line]:
        """The log from that entry on, as far back as a recap goes."""
        return entries.lines(self.entries(max(first, self.match.entries - _RECAP_ENTRIES)), seat)

    def legal(self) -> list[Action]:
        """The asker's moves."""
        seat = self.viewer
        return legal_actions(self.state, seat) if seat and not self.match.frozen else []

    def seen(self) -> MatchView:
        match, state, seat = self.match, self.state, self.viewer
        first = {"A": match.a_since, "B": match.b_since, None: min(match.a_since, match.b_since) + 1}[seat]
        shown = view(state, seat)
        choice = shown.choice
        discards = choice.left if choice and choice.kind == "cards" and choice.gives_up else 0
        text_only = rows.text_only(self.connection, match.server_id, self.user_id)
        told = self.entries(max(first, match.entries - _RECAP_ENTRIES))
        own = [index for index, entry in enumerate(told) if seat and entry.seat == seat]
        recap, legal = entries.lines(told[max(own, default=0) :], seat), self.legal()
        exerted = state.turn.seat == seat and state.turn.exerted_in == state.turn.phase
        defense = seat and any(isinstance(action, Carry) for action in legal) and carried(PlayerContext(state, seat))
        name = state.cards[defense.ref].name if defense else ""
        return MatchView(match, shown, legal, recap, self._caption(), discards, *text_only, exerted, name)

    def expect(self, version: int) -> None:
        if version != self.match.version:
            raise Stale

    def play(self, *actions: Action, judge: Player | None = None) -> None:
        """One move: all of the actions or, by raising `Refused`, none."""
        ends = isinstance(actions[0], Concede | Finish)
        if self.match.frozen and not (judge or ends):
            raise UserError(self.match.frozen)
        state, events = self.state, list[Event]()
        for action in actions:
            played = play(state, action)
            if isinstance(played, Refusal):
                raise Refused(played, self.match)
            state = played.state
            events += played.events
        self._append("move", events, actions, None if judge or ends else actions[0].seat, judge)
        self.become(state, "move")

    def begin(self, opening: Played) -> None:
        self._append("start", opening.events)
        self.set(status="playing")
        self.state = opening.state
        self.become(opening.state, "start")

    def become(self, state: State, change: Change) -> None:
        """Makes `state` the match's, as of the latest entry."""
        before, after = None if change == "start" else self.state.to_move, state.to_move
        self.state, self._moved, self.same_turn = state, True, state.turn.number == self.match.turn
        waiting_on = self.match.player(after).id if after else None
        number = self.match.entries
        self.set(version=number, turn=state.turn.number, waiting_on=waiting_on, moved_at=self.now, undo_asker=None)
        if after != before:
            self._handed_over = True
            if before and change == "move" and (after or before == self.viewer):
                self.set(**{f"{before.lower()}_since": number})
        if state.outcome:
            self.set(status="over", winner=state.outcome.winner, frozen="")
        self._run_hooks("end" if state.outcome else change, before)

    def note(self, text: str, *, to: Literal["all", "A", "B"] = "all", judge: Player | None = None) -> None:
        """Adds a line to the log. Write `{A}` and `{B}` for the players, so that a deleted name goes everywhere."""
        self._append("note", [Said(text, audience=to)], judge=judge)

    def freeze(self, reason: str) -> None:
        """Until it is called with no reason, players who try to move are told `reason`. They can still concede."""
        self.set(frozen=reason)
        self._run_hooks("freeze" if reason else "thaw", self.state.to_move)

    def back_in_reach(self) -> None:
        """The player to move may have missed their pings, and can be reached again."""
        self.set(trouble="")
        if self.match.status == "playing":
            self._run_hooks("reach", None)

    def drop_old_posts(self) -> None:
        """Unsent boards and reminders go. A request that waits for an answer stays."""
        for owed in outbox.owed(self.connection, self.match.id):
            if not (owed.post and owed.post.buttons) or owed.post.buttons[0][1].startswith(_REMINDERS):
                outbox.remove(self.connection, owed.id)

    def announce(self, *, ping: bool = False) -> None:
        """Posts the board even though the same player must still act."""
        self._announce = True
        self._handed_over |= ping

    def post(self, post: Post) -> None:
        outbox.queue(self.connection, self.match.id, post, self.now)
        self.has_posts = True

    def set(self, **changes: Any) -> None:
        self.match = replace(self.match, **changes)
        self._changes |= changes

    def save(self) -> None:
        if (self._handed_over or self._announce) and not self.match.private and self.match.waiting_on != BOT:
            self._post_board()
        if self._moved:
            self._changes["snapshot"] = keep_state(self.match.id, self.state)
        if self._changes:
            rows.update(self.connection, self.match.id, self._changes)

    def _post_board(self) -> None:
        match, state = self.match, self.state
        if match.trouble and not self.has_posts:
            # Nobody wants a week of old boards once the channel works again.
            self.drop_old_posts()
        if state.to_move:
            pinged = [match.player(state.to_move).id]
        else:
            pinged = [player for seat in SEATS if (player := match.player(seat).id) != self.user_id]
        users = tuple(user for user in pinged if user > BOT and self._handed_over)
        self.post(
            Post(self._caption(), users, lines=tuple(self.recent(None, match.posted + 1)), view=view(state, None))
        )
        self.set(posted=match.entries)

    def _append(
        self,
        kind: Kind,
        events: Sequence[Event],
        actions: Sequence[Action] = (),
        seat: Seat | None = None,
        judge: Player | None = None,
    ) -> None:
        self.set(entries=self.match.entries + 1)
        judge = judge and Player(judge.id, safe_name(judge.name) or "?")
        entries.append(self.connection, self.match.id, self.match.entries, kind, self.now, events, actions, seat, judge)

    def _caption(self) -> str:
        return "\n".join(filter(None, (caption(self) for caption in self._captions)))

    def _run_hooks(self, change: Change, before: Seat | None) -> None:
        for hook in self._hooks:
            if change == "end":
                self._run_closing(hook, before)
            else:
                hook(self, change, before)

    def _run_closing(self, hook: Hook, before: Seat | None) -> None:
        """A fault in one feature must not keep a player from conceding, or from deleting their data."""
        match, changes = self.match, dict(self._changes)
        try:
            with savepoint(self.connection):
                hook(self, "end", before)
        except StorageError:
            raise
        except Exception:
            self.match, self._changes = match, changes
            log.exception("A step at the end of a match failed, and was left out", extra={"match": match.id})
