"""A player's call for a judge: it freezes the match until it is answered, withdrawn or has lapsed."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine import OTHER, SEATS, log, view
from bot.errors import UserError
from bot.service.clocks import holds, overtime, time_used
from bot.service.clocks.limits import DAY, duration_text
from bot.service.clocks.running import up_since
from bot.service.matches.event_duels import deadline_of
from bot.service.matches.finding import Requester
from bot.service.matches.match_service import MatchService
from bot.service.matches.transaction import Change, MatchTransaction
from bot.store import judge_calls, servers
from bot.store.judge_calls import JudgeCall
from bot.store.matches import entries
from bot.store.matches.outbox import Post
from bot.store.matches.rows import Match, Participant

# A call lapses this long after a judge last acted. With no judge acting, it is the total for one player's calls.
LAPSE = 3 * DAY
LONGEST_QUESTION = 200
# The id of the button; the Discord layer listens for the same.
WITHDRAW_ID = "judge:withdraw:{match}:{call}"

_LAST_ENTRIES = 6


class CallSubject(NamedTuple):
    """What a call is about. All of it is public."""

    match: Match
    question: str
    cited: list[str]  # the entries that the last moves cite, latest first
    judge_role_id: int | None


async def subject(matches: MatchService, requester: Requester, question: str, disputed: int | None) -> CallSubject:
    """Returns what `call` would be about, or raises the UserError that it would."""
    async with matches.read(requester) as tx:
        return await _subject(tx, question, disputed)


async def call(
    matches: MatchService, requester: Requester, question: str, disputed: int | None, likely: Sequence[tuple[str, str]]
) -> str:
    """Calls a judge, and returns what to tell the caller. `likely` are buttons that open rule entries."""
    async with matches.change(requester) as tx:
        about, seat = await _subject(tx, question, disputed), tx.seat
        earlier = await judge_calls.load(tx.connection, tx.match.id)
        moves = await tx.recent(None, tx.match.entries - _LAST_ENTRIES)
        await tx.note(f"{{{seat}}} calls a judge.")
        match, buttons = tx.match, list(likely)
        text = f"{{{seat}}} {'disputes this' if disputed else 'calls a judge'}"
        text += f": “{about.question}”" if about.question else "."
        if await overtime.read(tx):
            outcome = "Play and overtime go on meanwhile, as time has been called."
        # Otherwise a player short of time could stop the clock again and again on a server whose judges are away.
        elif (left := LAPSE - earlier.held(seat)) <= 0:
            outcome = f"Play goes on, as earlier calls by {{{seat}}} went unanswered for {duration_text(LAPSE)}."
        else:
            outcome = await _frozen_until(tx, left)
            opened = replace(earlier, number=match.entries, caller=seat, heard_at=tx.now, due_at=tx.now + left)
            await judge_calls.save(tx.connection, replace(opened, question="" if disputed else about.question))
            await holds.update_freeze(tx)
            await time_used.note_holder(tx)
            buttons.append(("Withdraw the call", WITHDRAW_ID.format(match=match.id, call=match.entries)))
        nobody = "" if about.judge_role_id else " No judge was pinged: tell a server manager who is not playing."
        text += f"\n{outcome}{nobody}"
        text += "\nJudges: `/judge look`, `/judge correct`, `/judge undo`, `/judge uphold`, `/judge end`,"
        text += " `/judge verdict`, `/judge resume`."
        roles = (about.judge_role_id,) if about.judge_role_id else ()
        await tx.post(Post(text, roles=roles, lines=tuple(moves), view=view(tx.state, None), buttons=tuple(buttons)))
        return outcome


async def withdraw(matches: MatchService, requester: Requester, number: int | None = None) -> str:
    """Agrees to withdraw the call, which takes both players. `number` says which call a button was for."""
    async with matches.change(requester) as tx:
        seat, match = tx.seat, tx.match
        current = await judge_calls.load(tx.connection, match.id)
        if not current.caller or number not in (None, current.number) or match.status != "playing":
            raise UserError("That call for a judge is not open, so nothing was done.")
        if current.withdrawer == seat:
            raise UserError("You have agreed to withdraw the call, and your opponent has yet to.")
        if current.withdrawer:
            await close(tx, current, "Both players agree to withdraw the call for a judge.")
            return "The call is withdrawn."
        await judge_calls.save(tx.connection, replace(current, withdrawer=seat))
        await tx.note(text := f"{{{seat}}} offers to play on without a judge.")
        await time_used.note_holder(tx)
        agree = ("Agree to play on", WITHDRAW_ID.format(match=match.id, call=current.number))
        await tx.post(Post(text, (match.player(OTHER[seat]).id,), buttons=(agree,)))
        return "Your opponent has been asked. The call stands until they agree."


async def note_judge_acted(tx: MatchTransaction) -> None:
    """Restarts the time after which the call lapses."""
    current = await judge_calls.load(tx.connection, tx.match.id)
    if current.caller:
        renewed = replace(current, answered=True, heard_at=tx.now, due_at=tx.now + LAPSE)
        await judge_calls.save(tx.connection, renewed)


async def lapse(tx: MatchTransaction) -> None:
    current = await judge_calls.load(tx.connection, tx.match.id)
    if tx.match.status != "playing":
        await judge_calls.delete(tx.connection, current.match_id)
    elif current.caller:
        allowed = LAPSE if current.answered else LAPSE - current.held(current.caller)
        if (left := allowed - await up_since(tx, current.heard_at)) > 0:
            await judge_calls.put_off(tx.connection, current.match_id, tx.now + left)
        else:
            await close(tx, current, f"The call lapses after {duration_text(allowed)} with no word from a judge.")


async def close(tx: MatchTransaction, current: JudgeCall, why: str, judge: Participant | None = None) -> None:
    held = {seat: current.held(seat) for seat in SEATS}
    if current.caller and not current.answered:
        held[current.caller] += await up_since(tx, current.heard_at)
    await judge_calls.save(tx.connection, JudgeCall(current.match_id, a_held=held["A"], b_held=held["B"]))
    await holds.update_freeze(tx)
    await tx.note(why, judge=judge)
    await time_used.note_holder(tx)
    tx.announce(ping=not tx.match.frozen)


async def close_at_the_end(tx: MatchTransaction, change: Change) -> None:
    """A match listener. Deletes the call of a match that has ended."""
    if change == "end":
        await judge_calls.delete(tx.connection, tx.match.id)


async def _frozen_until(tx: MatchTransaction, left: float) -> str:
    text = "The match is frozen. With no word from a judge, it goes on"
    if (deadline := await deadline_of(tx.connection, tx.match.id)) is None:
        return f"{text} in {duration_text(left)}."
    when = f"when the round ends, <t:{int(deadline)}:R>" if deadline < tx.now + left else f"in {duration_text(left)}"
    return f"{text} {when}. The caller is using up the round until they offer `/judge withdraw`."


async def _subject(tx: MatchTransaction, question: str, disputed: int | None) -> CallSubject:
    """Raises UserError unless the requester may call. `disputed` is the entry to call about, instead of a question."""
    _, match = tx.seat, tx.match  # only a player may call
    if match.private or match.server_id is None:
        raise UserError("A practice match has no judge. `/rule` answers questions, and `/undo` takes a move back.")
    if match.status != "playing":
        raise UserError("The duel is over, so there is nothing left to rule on. `/rule` answers questions.")
    if (await judge_calls.load(tx.connection, match.id)).caller:
        raise UserError("A judge has already been called. Say what you have to add in the channel.")
    moves = [entry for entry in await tx.entries(disputed or match.entries - _LAST_ENTRIES) if entry.kind == "move"]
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
    role_id = (await servers.load_settings(tx.connection, match.server_id)).judge_role_id
    return CallSubject(match, question, list(dict.fromkeys(reversed(cited))), role_id)
