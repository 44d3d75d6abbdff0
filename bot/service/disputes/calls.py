"""A player's call for a judge: it freezes the match until it is answered, withdrawn or has lapsed."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine import OTHER, Seat, log, view
from bot.errors import UserError
from bot.service.clocks import holds
from bot.service.clocks.limits import DAY, spelled
from bot.service.clocks.running import up_since
from bot.service.matches.transaction import Change, MatchTransaction
from bot.store import judge_calls, servers
from bot.store.judge_calls import Call
from bot.store.matches import entries
from bot.store.matches.outbox import Post
from bot.store.matches.rows import Player

LAPSE = 3 * DAY
LONGEST_QUESTION = 200
# The ids of the buttons; the Discord layer listens for the same.
DISPUTE_ID = "judge:dispute:{match}:{entry}"
WITHDRAW_ID = "judge:withdraw:{match}:{call}"

_LAST_ENTRIES = 6


class CallSubject(NamedTuple):
    """What a call is about. All of it is public."""

    format: str
    question: str
    cited: list[str]  # the entries that the last moves cite, latest first
    judge_role_id: int | None


def dispute_button(sitting: MatchTransaction) -> tuple[str, str]:
    """For a `Post`: one tap calls a judge about the move that was just played."""
    return "Dispute", DISPUTE_ID.format(match=sitting.match.id, entry=sitting.match.version)


def matter(sitting: MatchTransaction, question: str, disputed: int | None = None) -> CallSubject:
    """Raises UserError unless the asker may call. `disputed` is the entry to call about, instead of a question."""
    _, match = sitting.seat, sitting.match  # only a player may call
    if match.private or match.server_id is None:
        raise UserError("A practice match has no judge. `/rule` answers questions, and `/undo` takes a move back.")
    if match.status != "playing":
        raise UserError("The duel is over, so there is nothing left to rule on. `/rule` answers questions.")
    if judge_calls.load(sitting.connection, match.id).caller:
        raise UserError("A judge has already been called. Say what you have to add in the channel.")
    moves = [entry for entry in sitting.entries(disputed or match.entries - _LAST_ENTRIES) if entry.kind == "move"]
    if disputed is not None:
        moves = [entry for entry in moves if entry.number == disputed and not entry.undone]
        if not moves:
            raise UserError("That has been undone, so there is nothing to dispute.")
        question = " ".join(line.text for line in entries.lines(moves, None))
    else:
        # What was typed must not pass for a player's name, a command or a time in the post.
        question = re.sub("<(?=t:)", "‹", question.translate(str.maketrans("{}`", "()'")))
    cited = [said.rule for entry in moves for said in log(entry.events, None) if said.rule]
    question = " ".join(question.split())
    if len(question) > LONGEST_QUESTION:
        question = question[: LONGEST_QUESTION - 1].rpartition(" ")[0] + "…"
    role_id = servers.load_settings(sitting.connection, match.server_id).judge_role_id
    return CallSubject(match.rules.format, question, list(dict.fromkeys(reversed(cited))), role_id)


def call(sitting: MatchTransaction, question: str, disputed: int | None, likely: Sequence[tuple[str, str]]) -> str:
    """`likely` are buttons that open rule entries. Returns what to tell the caller."""
    about, seat = matter(sitting, question, disputed), sitting.seat
    earlier = judge_calls.load(sitting.connection, sitting.match.id)
    moves = sitting.recent(None, sitting.match.entries - _LAST_ENTRIES)
    sitting.note(f"{{{seat}}} calls a judge.")
    match, buttons = sitting.match, list(likely)
    text = f"{{{seat}}} {'disputes this' if disputed else 'calls a judge'}"
    text += f": “{about.question}”" if about.question else "."
    # Otherwise a player short of time could stop the clock again and again on a server whose judges are away.
    if seat in earlier.lapsed:
        told = f"Play goes on, as an earlier call by {{{seat}}} went unanswered."
    else:
        told = f"The match is frozen. With no word from a judge, it goes on in {spelled(LAPSE)}."
        opened = Call(match.id, match.entries, seat, heard_at=sitting.now, lapsed=earlier.lapsed)
        judge_calls.save(sitting.connection, replace(opened, due_at=sitting.now + LAPSE))
        holds.settle(sitting)
        buttons.append(("Withdraw the call", WITHDRAW_ID.format(match=match.id, call=match.entries)))
    nobody = "" if about.judge_role_id else " No judge was pinged: tell a server manager who is not playing."
    text += f"\n{told}{nobody}\nJudges: `/judge look`, `/judge correct`, `/judge undo`, `/judge end`, `/judge resume`."
    roles = (about.judge_role_id,) if about.judge_role_id else ()
    sitting.post(Post(text, roles=roles, lines=tuple(moves), view=view(sitting.state, None), buttons=tuple(buttons)))
    return told


def withdraw(sitting: MatchTransaction, number: int | None = None) -> str:
    """It takes both players. `number` says which call a button was for."""
    seat, match = sitting.seat, sitting.match
    made = judge_calls.load(sitting.connection, match.id)
    if not made.caller or number not in (None, made.number) or match.status != "playing":
        raise UserError("That call for a judge is not open, so nothing was done.")
    if made.withdrawer == seat:
        raise UserError("You have agreed to withdraw the call, and your opponent has yet to.")
    if made.withdrawer:
        close(sitting, made, "Both players agree to withdraw the call for a judge.")
        return "The call is withdrawn."
    judge_calls.save(sitting.connection, replace(made, withdrawer=seat))
    sitting.note(text := f"{{{seat}}} offers to play on without a judge.")
    agree = ("Agree to play on", WITHDRAW_ID.format(match=match.id, call=made.number))
    sitting.post(Post(text, (match.player(OTHER[seat]).id,), buttons=(agree,)))
    return "Your opponent has been asked. The call stands until they agree."


def heard(sitting: MatchTransaction) -> None:
    """A judge is at work on the match, so its call does not lapse yet."""
    made = judge_calls.load(sitting.connection, sitting.match.id)
    if made.caller:
        renewed = replace(made, answered=True, heard_at=sitting.now, due_at=sitting.now + LAPSE)
        judge_calls.save(sitting.connection, renewed)


def lapse(sitting: MatchTransaction) -> None:
    made = judge_calls.load(sitting.connection, sitting.match.id)
    if sitting.match.status != "playing":
        judge_calls.delete(sitting.connection, made.match_id)
    elif made.caller and (left := LAPSE - up_since(sitting, made.heard_at)) > 0:
        judge_calls.put_off(sitting.connection, made.match_id, sitting.now + left)
    elif made.caller:
        made = replace(made, lapsed=made.lapsed + ("" if made.answered else made.caller))
        close(sitting, made, f"The call lapses after {spelled(LAPSE)} with no word from a judge.")


def close(sitting: MatchTransaction, made: Call, why: str, judge: Player | None = None) -> None:
    judge_calls.save(sitting.connection, Call(made.match_id, lapsed=made.lapsed))
    holds.settle(sitting)
    sitting.note(why, judge=judge)
    sitting.announce(ping=not sitting.match.frozen)


def close_at_the_end(sitting: MatchTransaction, change: Change, before: Seat | None) -> None:
    """A hook of the hall."""
    if change == "end":
        judge_calls.delete(sitting.connection, sitting.match.id)
