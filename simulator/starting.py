"""A stored match that begins in the middle of a duel."""

from msgspec.structs import replace

from bot.engine import Played
from bot.engine.model.events import Began
from bot.service.matches.challenges import _check_both, _row
from bot.store.matches import rows
from bot.store.matches.rows import Stored


async def start_from(hall, terms, a, b, position):
    """From a position of the duel notation, under `terms.rules`. Returns it as seat A sees it."""
    row, state = _row(terms, a, b, hall.clock()), replace(position.state, rules=terms.rules)

    def locate(connection):
        _check_both(connection, terms, (a, b))
        return Stored(rows.add(connection, row), None)

    def begin(sitting):
        sitting.begin(Played(state, (Began(state),)))
        return sitting.seen()

    return await hall.change_found(locate, begin, a.id)
