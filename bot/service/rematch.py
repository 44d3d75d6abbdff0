"""The same two players again, on the same terms."""

import msgspec
from msgspec.structs import replace

from bot.catalog.decks.deck_list import DeckList
from bot.engine import OTHER
from bot.errors import UserError
from bot.service.decks import Decks
from bot.service.matches import challenges, event_duels
from bot.service.matches.challenges import Entrant, Terms
from bot.service.matches.finding import Requester, find
from bot.service.matches.match_service import MatchService
from bot.store.connection import Connection
from bot.store.matches import rows
from bot.store.matches.rows import BOT, Deal, Match, Participant

_LOOK_BACK = 50


async def offer(matches: MatchService, decks: Decks, requester: Requester, player: Participant, words: str) -> Match:
    """Makes a challenge with the deck that the requester played. The opponent chooses theirs as they accept."""
    old, deal, _ = await matches.database.read(_played, requester)
    entrant = await again(decks, old, deal, player, words)
    async with matches.database.writing() as connection:
        _, _, opponent = await _played(connection, requester)  # who may have deleted their data meanwhile
        pair = {player.id, opponent.id}
        if any({other.a_id, other.b_id} == pair for other in await rows.offers_in(connection, requester.channel_id)):
            raise UserError("There is already a challenge between you two here. Its Accept button starts the duel.")
        await event_duels.require_not_kept(connection, requester.channel_id)
        await challenges.require_room(connection, player.id, None, to_challenge=True)
        terms = Terms(old.server_id, requester.channel_id, old.rules, old.clock, friendly=old.friendly)
        return await challenges.add_offer(connection, terms, entrant, opponent, matches.clock())


async def last_match(matches: MatchService, offered: Match, user_id: int) -> tuple[Match, Deal] | None:
    """The user's last match against this challenger under the same rules, and what it was dealt from."""
    for old in await matches.finished_matches(user_id, _LOOK_BACK):
        if {old.a_id, old.b_id} == {offered.a_id, user_id} and old.packed_rules == offered.packed_rules:
            deal = await matches.database.read(rows.load_deal, old.id)
            return (old, deal) if deal else None
    return None


async def again(decks: Decks, old: Match, deal: Deal, player: Participant, words: str) -> Entrant:
    """The list that the player used in that match, with each card as it now is on the server of `decks`."""
    index = old.seat_of(player.id) == "B"
    deck, listed = deal.decks[index], deal.lists[index] if deal.lists else ""
    if listed:  # A match from before the libraries kept no list, and held no card of one.
        fresh = await decks.frozen(msgspec.json.decode(listed, type=DeckList), old.rules.format)
        deck = replace(fresh, size=deck.size)
    return Entrant(player, deck, words, listed)


async def _played(connection: Connection, requester: Requester) -> tuple[Match, Deal, Participant]:
    old = (await find(connection, requester)).match
    seat = old.seat_of(requester.user_id)
    if seat is None:
        raise UserError("Only its players can ask for a rematch. `/match challenge` starts a duel of your own.")
    if old.status != "over":
        raise UserError("That match is not over yet.")
    opponent, deal = old.player(OTHER[seat]), await rows.load_deal(connection, old.id)
    if deal is None or opponent.id <= BOT or old.private:
        raise UserError("That match cannot be set up again. `/match challenge` starts a new one.")
    return old, deal, opponent
