"""A stored match that begins in the middle of a duel."""

from msgspec.structs import replace

from bot.engine import Played
from bot.engine.model.events import Began
from bot.service.matches.challenges import new_match
from bot.service.matches.finding import Requester
from bot.store.matches import rows
from bot.store.matches.rows import StoredMatch


async def start_from(matches, terms, a, b, position):
    """Starts from a position of the duel notation, under `terms.rules`. Returns the match as seat A sees it."""
    state = replace(position.state, rules=terms.rules)

    async def create(connection, requester):
        return StoredMatch(await rows.add(connection, new_match(terms, a, b, matches.clock())), None)

    async with matches.change(Requester(a.id, terms.server_id, terms.channel_id), create) as tx:
        await tx.begin(Played(state, (Began(state),)))
        return await tx.view()
