"""The use cases: a typed question about the asker's position, and the whole position with no typing."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from bot.catalog.catalog import Catalog, load_catalog
from bot.errors import UserError
from bot.service.matches.finding import Requester
from bot.service.matches.match_service import MatchService
from bot.service.position.answering import explain, has_the_cards, is_about
from bot.service.position.explanation import Explanation
from bot.service.position.known import Known, names_of
from bot.service.position.overview import overview
from bot.service.position.question import Question, read_question
from bot.service.threads import in_thread
from bot.store.matches.rows import Match
from bot.text import fold


class PositionAnswer(NamedTuple):
    match: Match
    explanation: Explanation


async def ask_about_position(
    matches: MatchService, requester: Requester, text: str, data: Path, *, private: bool
) -> PositionAnswer | None:
    """None if the ordinary judge should answer, whose answer would be `private` or not.

    It means the asker's match in this channel. Elsewhere on the server, a question must say that it is about the
    present, and it means their only match.
    """
    playing = [
        match
        for match in await matches.open_matches(requester.user_id)
        if match.status == "playing" and match.server_id == requester.server_id
    ]
    if not playing:
        return None
    titles = await in_thread(lambda: _titles(load_catalog(data)))
    here = sorted((m for m in playing if m.channel_id == requester.channel_id), key=lambda match: match.private)
    if not here:
        question = await in_thread(read_question, text, titles)
        if question is None or not question.present:
            return None
        playing = [match for match in playing if not match.private] or playing
        if len(playing) > 1:
            raise UserError(
                "You are in several matches. Ask that in the match's own channel, or press Why? on its panel."
            )
    match = (here or playing)[0]
    async with matches.read(requester._replace(match_id=match.id)) as tx:
        match, state, seat = tx.match, tx.state, tx.seat

    def work() -> PositionAnswer | None:
        known = Known.of(state, seat)
        own = {name: card.name for card in (*known.own.known, *known.held) for name in names_of(card)}
        question = read_question(text, titles | own)
        if question is None or state.outcome or not _is_position(known, question, seen=not (private or match.private)):
            return None
        return PositionAnswer(match, explain(known, question, titles))

    return await in_thread(work)


def _is_position(known: Known, question: Question, *, seen: bool) -> bool:
    """A card that the asker lacks suggests a general question. But where others would see that, it shows the hand."""
    return is_about(known, question) and (question.present or seen or has_the_cards(known, question))


async def explain_position(matches: MatchService, requester: Requester) -> PositionAnswer:
    async with matches.read(requester) as tx:
        match, seat, state = tx.match, tx.seat, tx.state
    if state.outcome:
        raise UserError("The duel is over, so there is no move left to explain.")
    return PositionAnswer(match, await in_thread(lambda: overview(Known.of(state, seat))))


@lru_cache(maxsize=1)
def _titles(catalog: Catalog) -> dict[str, str]:
    cards = (card for card in catalog if card.kind != "persona")
    return {fold(title): title for card in cards for title in (card.title, card.name)}
