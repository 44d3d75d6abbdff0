"""Challenging, accepting, declining and withdrawing, and starting a match with no challenge."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine import FORMATS, Deck, Rules, start
from bot.errors import UserError
from bot.service.matches import fairness
from bot.service.matches.match_service import MatchService, Requester, reaches
from bot.service.matches.transaction import MatchTransaction, MatchView
from bot.store.connection import Connection
from bot.store.matches import rows
from bot.store.matches.encoding import Unreadable, pack
from bot.store.matches.rows import BOT, Deal, Match, Player, Stored

MOST_MATCHES = 20
MOST_CHALLENGES = 5
CHALLENGE_DAYS = 14
SMALLEST_DECK, LARGEST_DECK = 20, 1000


class Terms(NamedTuple):
    server_id: int | None
    channel_id: int
    rules: Rules
    clock: str = "none"
    private: bool = False  # nothing is posted, and the channel stays free; only seat A can be a person


class Entrant(NamedTuple):
    player: Player
    deck: Deck
    words: str  # from `fairness.words`


def rules_for(format: str, switches: dict[str, bool | None], table: bool) -> Rules:
    """A format's optional rules are on unless they are switched off."""
    offered = FORMATS[format].options
    if foreign := [name for name, on in switches.items() if on and name not in offered]:
        raise UserError(f"{foreign[0].title()} is a rule of the Master Format. Choose that format, or leave it out.")
    return Rules(format, tuple(name for name in offered if switches.get(name) is not False), table)


def sized(deck: Deck, rules: Rules, size: int | None) -> Deck:
    """At the table a deck only names the cards to offer, and `size` counts the real one."""
    if size is None:
        return deck
    if not rules.table:
        raise UserError("`size` is for table mode, where you hold real cards. Leave it out, or use `table: True`.")
    if not SMALLEST_DECK <= size <= LARGEST_DECK:
        raise UserError(f"Give the number of cards in your Endurance, from {SMALLEST_DECK} to {LARGEST_DECK}.")
    return replace(deck, size=size)


def check_room(connection: Connection, user_id: int, channel_id: int | None, *, to_challenge: bool = False) -> None:
    """Raises UserError unless the user can begin another match, and the channel can hold it."""
    if channel_id is not None and rows.playing_in(connection, channel_id):
        raise UserError("This channel already has a match. Wait for it to end, or challenge in another channel.")
    held = rows.open_matches(connection, user_id) if user_id != BOT else []
    if _playing(held) >= MOST_MATCHES:
        raise UserError(
            f"A player can have {MOST_MATCHES} matches at once. One must end first: `/matches` lists yours."
        )
    if to_challenge and sum(match.status == "offered" and match.a_id == user_id for match in held) >= MOST_CHALLENGES:
        raise UserError(f"You have {MOST_CHALLENGES} challenges out. Take one back with `/match withdraw` first.")


async def challenge(
    hall: MatchService, terms: Terms, challenger: Entrant, opponent: Player | None, offered_in: int | None = None
) -> Match:
    now = hall.clock()

    def offer(connection: Connection) -> Match:
        check_room(connection, challenger.player.id, terms.channel_id, to_challenge=True)
        return add_offer(connection, terms, challenger, opponent, now, offered_in)

    return await hall.database.write(offer)


async def remember_message(hall: MatchService, match_id: int, message_id: int | None) -> None:
    """Notes which message holds the challenge, so that its buttons can be taken away."""

    def remember(connection: Connection) -> None:
        if (found := rows.by_id(connection, match_id)) and found.match.status == "offered":
            rows.update(connection, match_id, {"message_id": message_id})

    await hall.database.write(remember)


async def is_taken(hall: MatchService, channel_id: int) -> bool:
    return await hall.database.read(rows.playing_in, channel_id) is not None


async def offer_for(hall: MatchService, asker: Requester) -> Match:
    """The challenge that the asker means, if they may accept it."""
    return await hall.database.read(_acceptable, asker)


async def accept(
    hall: MatchService, asker: Requester, entrant: Entrant, place: int | None = None
) -> tuple[MatchView, tuple[str, ...]]:
    """The match as the accepter sees it, and what each player added to the seed. `place` is another channel for it."""

    def locate(connection: Connection) -> Stored:
        match = _acceptable(connection, asker)
        check_room(connection, asker.user_id, place or match.channel_id)
        if _playing(rows.open_matches(connection, match.a_id)) >= MOST_MATCHES:
            raise UserError(
                f"{match.a_name} has {MOST_MATCHES} matches now, which is the most. Try once one has ended."
            )
        return Stored(match, None)

    def begin(sitting: MatchTransaction) -> tuple[MatchView, tuple[str, ...]]:
        if place:
            sitting.set(channel_id=place)
        return _deal(sitting, entrant)

    return await hall.change_found(locate, begin, asker.user_id)


async def call_off(hall: MatchService, asker: Requester, *, judge: bool = False) -> Match:
    """The challenger withdraws, the challenged player declines, or a judge removes it."""

    def remove(connection: Connection) -> Match:
        offers = _offers(connection, asker)
        match = next((offer for offer in offers if offer.seat_of(asker.user_id)), offers[0] if judge else None)
        if match is None:
            raise UserError("Only the challenger, or the player who was challenged, can call it off.")
        rows.delete(connection, match.id)
        return match

    return await hall.database.write(remove)


async def expire(hall: MatchService) -> None:
    await hall.database.write(rows.delete_offers, hall.clock() - CHALLENGE_DAYS * 86400)


async def start_match(hall: MatchService, terms: Terms, a: Entrant, b: Entrant) -> MatchView:
    """A match that needs no accepting, as seat A sees it."""
    now = hall.clock()

    def locate(connection: Connection) -> Stored:
        _check_both(connection, terms, (a.player, b.player))
        return Stored(add_offer(connection, terms, a, b.player, now), None)

    return await hall.change_found(locate, lambda sitting: _deal(sitting, b)[0], a.player.id)


def _playing(matches: list[Match]) -> int:
    return sum(match.status == "playing" for match in matches)


def _check_both(connection: Connection, terms: Terms, players: Sequence[Player]) -> None:
    for player in players:
        check_room(connection, player.id, None if terms.private else terms.channel_id)


def _row(terms: Terms, a: Player, b: Player | None, now: float) -> Match:
    return Match(
        server_id=terms.server_id, channel_id=terms.channel_id, offered_in=terms.channel_id, private=terms.private,
        packed_rules=pack(terms.rules), clock=terms.clock, a_id=a.id, a_name=a.name, b_id=b.id if b else None,
        b_name=b.name if b else "", made_at=now, moved_at=now,
    )  # fmt: skip


def add_offer(
    connection: Connection, terms: Terms, a: Entrant, b: Player | None, now: float, offered_in: int | None = None
) -> Match:
    secret = fairness.new_secret()
    row = _row(terms, a.player, b, now)
    row = replace(row, commitment=fairness.commitment(secret), offered_in=offered_in or terms.channel_id)
    match = rows.add(connection, row)
    rows.save_deal(connection, match.id, Deal(secret, (a.deck,), (a.words,)))
    return match


def _deal(sitting: MatchTransaction, b: Entrant) -> tuple[MatchView, tuple[str, ...]]:
    match = sitting.match
    offered = rows.load_deal(sitting.connection, match.id)
    if offered is None:
        raise Unreadable
    deal = Deal(offered.secret, (offered.decks[0], b.deck), (offered.words[0], b.words))
    rows.save_deal(sitting.connection, match.id, deal)
    # The log would be no use if it called both players the same.
    name = b.player.name + " (2)" * (b.player.name == match.a_name)
    sitting.set(b_id=b.player.id, b_name=name, message_id=None)
    sitting.begin(start(match.rules, (deal.decks[0], b.deck), fairness.seed(deal.secret, deal.words)))
    return sitting.seen(), deal.words


def _offers(connection: Connection, asker: Requester) -> list[Match]:
    if asker.match_id is None:
        offers = rows.offers_in(connection, asker.channel_id)
        if not offers:
            raise UserError("There is no challenge in this channel. `/match challenge` makes one.")
        return offers
    found = rows.by_id(connection, asker.match_id)
    if found is None or not reaches(asker, found.match):
        raise UserError("That challenge has been called off or has expired. `/match challenge` makes a new one.")
    if found.match.status != "offered":
        raise UserError("That challenge has already been accepted. `/match status` in its channel shows the match.")
    return [found.match]


def _acceptable(connection: Connection, asker: Requester) -> Match:
    offers = _offers(connection, asker)
    others = [offer for offer in offers if offer.a_id != asker.user_id]
    if not others:
        raise UserError("That is your own challenge. Wait for an opponent, or withdraw it.")
    fitting = [offer for wanted in (asker.user_id, None) for offer in others if offer.b_id == wanted]
    if not fitting:
        raise UserError(f"That challenge is for {others[0].b_name}. `/match challenge` makes one of your own.")
    check_room(connection, asker.user_id, None)
    return fitting[0]
