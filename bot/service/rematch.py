"""The same two players again, on the same terms."""

from bot.engine import OTHER, Deck
from bot.errors import UserError
from bot.service.matches import challenges
from bot.service.matches.challenges import Entrant, Terms
from bot.service.matches.finding import Requester, find
from bot.service.matches.match_service import MatchService
from bot.store.matches import rows
from bot.store.matches.rows import BOT, Match, Participant

_LOOK_BACK = 50


async def offer(matches: MatchService, requester: Requester, player: Participant, words: str) -> Match:
    """Makes a challenge with the deck that the requester played. The opponent chooses theirs as they accept."""
    async with matches.database.writing() as connection:
        old = (await find(connection, requester)).match
        seat = old.seat_of(requester.user_id)
        if seat is None:
            raise UserError("Only its players can ask for a rematch. `/match challenge` starts a duel of your own.")
        if old.status != "over":
            raise UserError("That match is not over yet.")
        opponent, deal = old.player(OTHER[seat]), await rows.load_deal(connection, old.id)
        if deal is None or opponent.id <= BOT or old.private:
            raise UserError("That match cannot be set up again. `/match challenge` starts a new one.")
        pair = {player.id, opponent.id}
        if any({other.a_id, other.b_id} == pair for other in await rows.offers_in(connection, requester.channel_id)):
            raise UserError("There is already a challenge between you two here. Its Accept button starts the duel.")
        await challenges.require_room(connection, player.id, None, to_challenge=True)
        terms = Terms(old.server_id, requester.channel_id, old.rules, old.clock)
        entrant = Entrant(player, deal.decks[seat == "B"], words)
        return await challenges.add_offer(connection, terms, entrant, opponent, matches.clock())


async def last_deck(matches: MatchService, offered: Match, user_id: int) -> Deck | None:
    """The deck as the user last played it against this challenger, under the same rules."""
    for old in await matches.finished_matches(user_id, _LOOK_BACK):
        if {old.a_id, old.b_id} == {offered.a_id, user_id} and old.packed_rules == offered.packed_rules:
            deal = await matches.database.read(rows.load_deal, old.id)
            return deal.decks[old.seat_of(user_id) == "B"] if deal else None
    return None
