"""Duels against the bot. Its reply is saved with the move that it answers, so no restart can come between them."""

import logging
import random
from pathlib import Path

from bot.catalog.catalog import load_catalog
from bot.catalog.decks.freezing import freeze
from bot.catalog.decks.starters import Starter, find_starter, starters
from bot.engine import FORMATS, Action, Refusal, Seat, State, legal_actions, play, view
from bot.engine.actions import Choose, Concede
from bot.engine.effects.deciding import AGREE
from bot.errors import UserError
from bot.opponent import choose
from bot.service.matches.challenges import Entrant
from bot.service.matches.claims import asks_agreement
from bot.service.matches.finding import Requester
from bot.service.matches.match_service import MatchService
from bot.service.matches.transaction import Change, MatchTransaction
from bot.service.threads import in_thread
from bot.store.matches import rows
from bot.store.matches.rows import BOT, Participant

log = logging.getLogger(__name__)

# No turn comes near this. It keeps a fault from holding the database for ever.
_MOST_ACTIONS = 300
_OPPONENT = Participant(BOT, "The bot")


async def under_way(matches: MatchService, requester: Requester) -> int | None:
    """The id of the requester's practice duel on this server."""
    found = await matches.database.read(rows.private_match, requester.user_id, requester.server_id)
    return found.match.id if found else None


async def give_up(matches: MatchService, requester: Requester) -> None:
    async with matches.change(requester) as tx:
        await tx.play(Concede(tx.seat))


def format_for(deck: str, usual: str) -> str:
    """Returns the named starter's format, or `usual`. A Persona's name prefers their starter in `usual`."""
    found = (find_starter(deck, usual) or find_starter(deck)) if deck else None
    return found.format if found else usual


def any_starter(format: str) -> Starter:
    return random.choice(starters(format))


async def bot_entrant(name: str, format: str, data: Path) -> Entrant:
    starter = find_starter(name, format) if name else any_starter(format)
    if starter is None or starter.format != format:
        names = ", ".join(one.deck.persona or one.name for one in starters(format))
        raise UserError(f"In {FORMATS[format].title} the bot plays one of these: {names}. Or pick another format.")
    deck = await in_thread(lambda: freeze(starter.deck, format, load_catalog(data)))
    return Entrant(_OPPONENT, deck, "practice")


async def reply(tx: MatchTransaction, change: Change) -> None:
    """A match listener. Whenever the bot must act, it plays until the move is the player's again."""
    if tx.match.waiting_on != BOT or tx.match.frozen or not (seat := tx.state.to_move):
        return
    try:
        actions = await in_thread(_turn, tx.state, seat)
    except Exception:
        # Failing here would take back the player's own move, every time that they made it.
        log.exception("The practice opponent could not move", extra={"match": tx.match.id})
        actions = [Concede(seat)]
    await tx.play(*actions)


def _turn(state: State, seat: Seat) -> list[Action]:
    actions: list[Action] = []
    while state.to_move == seat:
        # Nothing is at stake, and a refusal would leave the player unable to try out a manual card.
        asked = asks_agreement(state)
        actions.append(Choose(seat, AGREE) if asked else choose(view(state, seat), legal_actions(state, seat)))
        played = play(state, actions[-1])
        if isinstance(played, Refusal) or len(actions) > _MOST_ACTIONS:
            raise RuntimeError("The opponent's move was refused, or its turn does not end.")
        state = played.state
    return actions
