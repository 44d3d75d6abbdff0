"""A judge's verdict in words: it goes in the match's log, and its judge can save it as a house ruling."""

import re
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

from bot.engine import SEATS, Seat
from bot.errors import UserError
from bot.judge.answer import Passage
from bot.service import house_rulings
from bot.service.house_rulings import MAX_TITLE
from bot.service.matches.finding import Requester
from bot.service.matches.match_service import MatchService
from bot.service.matches.transaction import MatchTransaction
from bot.store import judge_calls
from bot.store.house_rulings import Author
from bot.store.matches import entries, rows, verdicts
from bot.store.matches.outbox import Post
from bot.store.matches.rows import Match, Participant
from bot.store.matches.verdicts import StoredVerdict
from bot.text import clip, fold, normalize, one_line

LONGEST_VERDICT = 600

_MENTION = "<@!?(?P<id>[0-9]{1,20})>"
_NOT_A_PLAYER = "someone"
_SHORTEST_NAME = 3  # a shorter one is more likely to be an ordinary word
_SENTENCE_END = re.compile(r"(?<=\w\w)\. |(?<=[?!]) ")


class Saved(NamedTuple):
    ruling: Passage
    new: bool  # False if an earlier tap had saved it


async def record(tx: MatchTransaction, judge: Participant, typed: str) -> StoredVerdict:
    """Logs and posts the verdict. Returns the house ruling that `save` would make of it, for the judge to read."""
    typed, match = one_line(normalize(typed)), tx.match
    if not fold(typed) or len(typed) > LONGEST_VERDICT:
        raise UserError(f"Give the verdict in words, in up to {LONGEST_VERDICT} characters. Nothing was done.")
    await tx.note(f"Verdict: {_for_the_log(typed, match)}", judge=judge)
    number, players = tx.match.entries, tuple(match.player(seat).id for seat in SEATS)
    logged = entries.lines(await tx.entries(number), None)
    await tx.post(Post("A judge has given a verdict.", players, lines=tuple(logged)))

    text = _without_mentions(typed, match)
    question = _without_mentions((await judge_calls.load(tx.connection, match.id)).question, match)
    taken = (ruling.title for ruling in await house_rulings.passages_of(tx.connection, match.server_id or 0))
    verdict = StoredVerdict(match.id, number, _unused(_title(question, text), taken), text)
    await verdicts.add(tx.connection, verdict)
    return verdict


async def save(matches: MatchService, requester: Requester, number: int, author: Author) -> Saved:
    """Saves the requester's own verdict, that entry of their match. The caller has checked that they are a judge.

    Nobody else has read what would be saved, and a player cannot have given a verdict on their own match.
    """
    async with matches.database.writing() as connection:
        match_id, server_id = requester.match_id or 0, requester.server_id or 0
        found = await rows.by_id(connection, match_id)
        verdict = await verdicts.given_by(connection, requester.user_id, match_id, number)
        if not (found and verdict and verdict.title and found.match.server_id == server_id):
            raise UserError(
                "That verdict is another judge's, or the data of its match has been deleted, so nothing was saved."
                " `/ruling add` writes a house ruling."
            )
        if verdict.ruling_id is not None:
            return Saved(await house_rulings.by_id(connection, server_id, verdict.ruling_id), new=False)
        ruling = await house_rulings.add(connection, server_id, verdict.title, verdict.text, author, matches.clock())
        await verdicts.mark_saved(connection, verdict, ruling.id)
        return Saved(house_rulings.as_passage(ruling), new=True)


def _for_the_log(typed: str, match: Match) -> str:
    """Writes each player as `{A}` or `{B}`, so that a deleted name goes from the verdict too."""
    braces = str.maketrans("{}", "()")
    seats = {name: seat for seat, name in match.names.items() if len(name) >= _SHORTEST_NAME}
    names = "|".join(map(re.escape, sorted(seats, key=len, reverse=True))) or "(?!)"

    def written(found: re.Match[str]) -> str:
        if found["brace"]:
            return found["brace"].translate(braces)
        seat = seats[found["name"]] if found["name"] else _seat_mentioned(found, match)
        return f"{{{seat}}}" if seat else _NOT_A_PLAYER

    return re.sub(rf"{_MENTION}|(?<!\w)(?P<name>{names})(?!\w)|(?P<brace>[{{}}])", written, typed)


def _without_mentions(typed: str, match: Match) -> str:
    """A typed name stays, as it may be a card's or a Persona's too."""

    def written(found: re.Match[str]) -> str:
        seat = _seat_mentioned(found, match)
        return f"Player {seat}" if seat else _NOT_A_PLAYER

    return re.sub(_MENTION, written, typed)


def _seat_mentioned(found: re.Match[str], match: Match) -> Seat | None:
    return match.seat_of(int(found["id"]))


def _title(question: str, text: str) -> str:
    """The call's question, which is how another player would look it up, or else the verdict's first sentence."""
    if _names_a_subject(question) and len(question) <= MAX_TITLE:
        return question
    sentences = (clip(sentence.rstrip("."), MAX_TITLE) for sentence in _SENTENCE_END.split(text))
    whole = clip(text.rstrip("."), MAX_TITLE)
    return next(filter(_names_a_subject, sentences), whole if fold(whole) else "A judge's verdict")


def _names_a_subject(title: str) -> bool:
    """“Help!” and “No.” say nothing of what a ruling is about."""
    return len(fold(title).split()) >= 3


def _unused(title: str, taken: Iterable[str]) -> str:
    folded = set(map(fold, taken))
    numbered = (title if n == 1 else f"{clip(title, MAX_TITLE - len(f' ({n})'))} ({n})" for n in count(1))
    return next(one for one in numbered if fold(one) not in folded)
