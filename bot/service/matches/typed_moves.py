"""Playing a move that was typed as a command."""

from collections.abc import Callable

from bot.engine import Action
from bot.engine.actions import Take
from bot.service.matches import moves
from bot.service.matches.finding import Requester
from bot.service.matches.match_service import MatchService
from bot.service.matches.match_view import MatchView
from bot.service.matches.transaction import MatchTransaction


async def suggestions(matches: MatchService, requester: Requester, typed: str) -> list[Action]:
    async with matches.read(requester) as tx:
        return moves.suggestions(tx, typed)


async def attack(matches: MatchService, requester: Requester, card: str, power: bool, hidden: bool) -> MatchView:
    return await _play(matches, requester, lambda tx: moves.attack(tx, card, power=power, hidden=hidden))


async def defend(matches: MatchService, requester: Requester, card: str, power: bool) -> MatchView:
    return await _play(matches, requester, lambda tx: moves.defend(tx, card, power=power))


async def take(matches: MatchService, requester: Requester) -> MatchView:
    return await _play(matches, requester, lambda tx: Take(tx.seat))


async def exert(matches: MatchService, requester: Requester, purpose: str) -> MatchView:
    return await _play(matches, requester, lambda tx: moves.exert(tx, purpose))


async def end(matches: MatchService, requester: Requester, draw: int | None) -> MatchView:
    return await _play(matches, requester, lambda tx: moves.end(tx, draw))


async def other(matches: MatchService, requester: Requester, typed: str) -> MatchView:
    return await _play(matches, requester, lambda tx: moves.other(tx, typed))


async def _play(matches: MatchService, requester: Requester, read: Callable[[MatchTransaction], Action]) -> MatchView:
    async with matches.change(requester) as tx:
        await tx.play(read(tx))
        return await tx.view()
