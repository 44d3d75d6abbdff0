"""The same two players again, on the same terms."""

from bot.engine import OTHER, Deck
from bot.errors import UserError
from bot.service.matches import challenges
from bot.service.matches.challenges import Entrant, Terms
from bot.service.matches.match_service import MatchService, Requester, find
from bot.store.connection import Connection
from bot.store.matches import rows
from bot.store.matches.rows import BOT, Match, Player

_LOOK_BACK = 50


async def offer(hall: MatchService, asker: Requester, player: Player, words: str) -> Match:
    """A challenge with the deck that the asker played. The opponent chooses theirs as they accept."""
    now = hall.clock()

    def write(connection: Connection) -> Match:
        old = find(connection, asker).match
        seat = old.seat_of(asker.user_id)
        if seat is None:
            raise UserError("Only its players can ask for a rematch. `/match challenge` starts a duel of your own.")
        if old.status != "over":
            raise UserError("That match is not over yet.")
        opponent, deal = old.player(OTHER[seat]), rows.load_deal(connection, old.id)
        if deal is None or opponent.id <= BOT or old.private:
            raise UserError("That match cannot be set up again. `/match challenge` starts a new one.")
        pair = {player.id, opponent.id}
        if any({other.a_id, other.b_id} == pair for other in rows.offers_in(connection, asker.channel_id)):
            raise UserError("There is already a challenge between you two here. Its Accept button starts the duel.")
        challenges.check_room(connection, player.id, None, to_challenge=True)
        terms = Terms(old.server_id, asker.channel_id, old.rules, old.clock)
        return challenges.add_offer(connection, terms, Entrant(player, deal.decks[seat == "B"], words), opponent, now)

    return await hall.database.write(write)


def last_deck(connection: Connection, offered: Match, user_id: int) -> Deck | None:
    """The deck as the user last played it against this challenger, under the same rules."""
    for old in rows.finished_matches(connection, user_id, _LOOK_BACK):
        if {old.a_id, old.b_id} == {offered.a_id, user_id} and old.packed_rules == offered.packed_rules:
            deal = rows.load_deal(connection, old.id)
            return deal.decks[old.seat_of(user_id) == "B"] if deal else None
    return None
