"""Challenging, accepting, declining and withdrawing, and starting a match with no challenge."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.engine import FORMATS, Deck, Rules, Seat, start
from bot.errors import UserError
from bot.service.matches import event_duels, fairness
from bot.service.matches.finding import Requester, reaches
from bot.service.matches.match_service import MatchService
from bot.service.matches.match_view import MatchView
from bot.service.matches.transaction import MatchTransaction
from bot.store.connection import Connection
from bot.store.matches import rows
from bot.store.matches.encoding import Unreadable, pack
from bot.store.matches.rows import BOT, Deal, Match, Participant, StoredMatch
from bot.text import one_line

MOST_MATCHES = 20
MOST_CHALLENGES = 5
CHALLENGE_DAYS = 14
SMALLEST_DECK, LARGEST_DECK = 20, 1000
UNAPPROVED = "cards that no judge has approved. Their opponent can read and refuse each one as it is played."
FRIENDLY = "an unrated friendly, which changes no rating or leaderboard."


class Terms(NamedTuple):
    server_id: int | None
    channel_id: int
    rules: Rules
    clock: str = "none"
    private: bool = False  # nothing is posted, and the channel stays free; only seat A can be a person
    friendly: bool = False


class Entrant(NamedTuple):
    player: Participant
    deck: Deck
    words: str  # from `fairness.words`
    listed: str = ""  # the deck's list, as JSON

    @property
    def unapproved(self) -> bool:
        """Whether some card of the deck will rest on its player's word: a draft, or one that nobody has taught."""
        cards = self.deck.cards + self.deck.pregame
        return any(card.kind == "unknown" or "declared" in card.traits for card in cards)


def rules_for(format: str, switches: dict[str, bool | None], table: bool) -> Rules:
    """A format's optional rules are on unless they are switched off."""
    offered = FORMATS[format].options
    if foreign := [name for name, on in switches.items() if on and name not in offered]:
        raise UserError(f"{foreign[0].title()} is a rule of the Master Format. Choose that format, or leave it out.")
    return Rules(format, tuple(name for name in offered if switches.get(name) is not False), table)


def with_size(deck: Deck, rules: Rules, size: int | None) -> Deck:
    """Returns the deck with the size of the real one. At the table, its list only names the cards to offer."""
    if size is None:
        return deck
    if not rules.table:
        raise UserError("`size` is for table mode, where you hold real cards. Leave it out, or use `table: True`.")
    if not SMALLEST_DECK <= size <= LARGEST_DECK:
        raise UserError(f"Give the number of cards in your Endurance, from {SMALLEST_DECK} to {LARGEST_DECK}.")
    return replace(deck, size=size)


async def require_room(
    connection: Connection, user_id: int, channel_id: int | None, *, to_challenge: bool = False
) -> None:
    """Raises UserError unless the user can begin another match, and the channel can hold it."""
    if channel_id is not None and await rows.playing_in(connection, channel_id):
        raise UserError("This channel already has a match. Wait for it to end, or challenge in another channel.")
    if channel_id is not None and user_id != BOT:
        await event_duels.require_not_kept(connection, channel_id)
    own = await rows.open_matches(connection, user_id) if user_id != BOT else []
    if _playing(own) >= MOST_MATCHES:
        raise UserError(
            f"A player can have {MOST_MATCHES} matches at once. One must end first: `/matches` lists yours."
        )
    if to_challenge and sum(match.status == "offered" and match.a_id == user_id for match in own) >= MOST_CHALLENGES:
        raise UserError(f"You have {MOST_CHALLENGES} challenges out. Take one back with `/match withdraw` first.")


async def challenge(
    matches: MatchService,
    terms: Terms,
    challenger: Entrant,
    opponent: Participant | None,
    offered_in: int,
    *,
    even_if_taken: bool = False,
) -> Match:
    """With `even_if_taken` it may wait in a channel that has a match, though it cannot begin there."""
    async with matches.database.writing() as connection:
        needed = None if even_if_taken else terms.channel_id
        await require_room(connection, challenger.player.id, needed, to_challenge=True)
        return await add_offer(connection, terms, challenger, opponent, matches.clock(), offered_in)


async def move_offer(matches: MatchService, requester: Requester, place: int) -> Match:
    """Gives a challenge whose channel is taken another to be played in. Its maker may, or one who could accept it."""
    async with matches.database.writing() as connection:
        match = (await _offers(connection, requester))[0]
        if match.a_id != requester.user_id:
            match = await _acceptable(connection, requester)
        if not await rows.playing_in(connection, match.channel_id):
            raise UserError("That challenge has a free channel now, so it can simply be accepted.")
        await rows.update(connection, match.id, {"channel_id": place})
        return replace(match, channel_id=place)


async def remember_message(matches: MatchService, match_id: int, message_id: int | None) -> None:
    """Notes which message holds the challenge, so that its buttons can be taken away."""
    async with matches.database.writing() as connection:
        if (found := await rows.by_id(connection, match_id)) and found.match.status == "offered":
            await rows.update(connection, match_id, {"message_id": message_id})


async def check_room(matches: MatchService, user_id: int, channel_id: int | None) -> None:
    """Raises UserError if `challenge` would refuse, so that no thread is opened for nothing."""
    await matches.database.read(require_room, user_id, channel_id, to_challenge=True)


async def is_taken(matches: MatchService, channel_id: int) -> bool:
    return await matches.database.read(rows.playing_in, channel_id) is not None


async def offer_for(matches: MatchService, requester: Requester) -> Match:
    """Returns the challenge that the requester means, if they may accept it."""
    return await matches.database.read(_acceptable, requester)


async def accept(
    matches: MatchService, requester: Requester, entrant: Entrant, place: int | None = None
) -> tuple[MatchView, tuple[str, ...]]:
    """Starts the match, in the channel `place` if given. Returns the accepter's view and both parts of the seed."""

    async def locate(connection: Connection, requester: Requester) -> StoredMatch:
        match = await _acceptable(connection, requester)
        await require_room(connection, requester.user_id, place or match.channel_id)
        if _playing(await rows.open_matches(connection, match.a_id)) >= MOST_MATCHES:
            raise UserError(
                f"{match.a_name} has {MOST_MATCHES} matches now, which is the most. Try once one has ended."
            )
        return StoredMatch(match, None)

    async with matches.change(requester, locate) as tx:
        if place:
            tx.set(channel_id=place)
        words = await begin(tx, entrant)
        return await tx.view(), words


async def call_off(matches: MatchService, requester: Requester, *, judge: bool = False) -> Match:
    """The challenger withdraws, the challenged player declines, or a judge removes it."""
    async with matches.database.writing() as connection:
        offers = await _offers(connection, requester)
        match = next((offer for offer in offers if offer.seat_of(requester.user_id)), offers[0] if judge else None)
        if match is None:
            raise UserError("Only the challenger, or the player who was challenged, can call it off.")
        await rows.delete(connection, match.id)
        return match


async def expire(matches: MatchService) -> None:
    await matches.database.write(rows.delete_offers, matches.clock() - CHALLENGE_DAYS * 86400)


async def start_match(matches: MatchService, terms: Terms, a: Entrant, b: Entrant) -> MatchView:
    """Starts a match that needs no accepting. Returns it as seat A sees it."""

    async def create(connection: Connection, _: Requester) -> StoredMatch:
        for player in (a.player, b.player):
            await require_room(connection, player.id, None if terms.private else terms.channel_id)
        return StoredMatch(await add_offer(connection, terms, a, b.player, matches.clock()), None)

    async with matches.change(Requester(a.player.id, terms.server_id, terms.channel_id), create) as tx:
        await begin(tx, b)
        return await tx.view()


async def start_paired(
    matches: MatchService, connection: Connection, terms: Terms, a: Entrant, b: Entrant, first: Seat, line: str = ""
) -> Match:
    """Starts an event's duel in a transaction that is under way, whatever other matches its players have.

    Its first board pings both, under `line`, which is a `Post`'s text: pass users' words through `as_post_text`.
    Call `matches.on_posts` with its id after the commit. Raises UserError if the channel has a match.
    """
    await require_room(connection, BOT, terms.channel_id)
    offer = await add_offer(connection, terms, a, b.player, matches.clock(), first=first)
    tx = await matches.load(connection, StoredMatch(offer, None), offer.id)
    shuffle = shuffle_text(offer.commitment, await begin(tx, b))
    tx.tell_both("\n".join(filter(None, [line, "" if terms.rules.table else shuffle])))
    await tx.save()
    return tx.match


def shuffle_text(commitment: str, added: tuple[str, ...]) -> str:
    """For the first post of a match that had no challenge's message to say this."""
    return f"Shuffle commitment: {commitment}. {{A}} added “{added[0]}”, and {{B}} “{added[1]}”."


def as_post_text(typed: str) -> str:
    """Returns a user's words so that they cannot pass for a player's name, a command or a time in a post."""
    return one_line(typed).translate(str.maketrans("{}`", "()'")).replace("<t:", "‹t:")


def _playing(matches: list[Match]) -> int:
    return sum(match.status == "playing" for match in matches)


def new_match(terms: Terms, a: Participant, b: Participant | None, now: float) -> Match:
    return Match(
        server_id=terms.server_id, channel_id=terms.channel_id, offered_in=terms.channel_id, private=terms.private,
        packed_rules=pack(terms.rules), clock=terms.clock, a_id=a.id, a_name=a.name, b_id=b.id if b else None,
        b_name=b.name if b else "", made_at=now, moved_at=now, friendly=terms.friendly,
    )  # fmt: skip


async def add_offer(
    connection: Connection,
    terms: Terms,
    a: Entrant,
    b: Participant | None,
    now: float,
    offered_in: int | None = None,
    *,
    first: Seat | None = None,
    secret: str | None = None,
) -> Match:
    """A `secret` is one whose commitment has been shown already. It must never serve twice."""
    secret = secret or fairness.new_secret()
    row = new_match(terms, a.player, b, now)
    row = replace(row, commitment=fairness.commitment(secret, first), offered_in=offered_in or terms.channel_id)
    match = await rows.add(connection, replace(row, unapproved="A" * a.unapproved))
    await rows.save_deal(connection, match.id, Deal(secret, (a.deck,), (a.words,), (a.listed,), first))
    return match


async def begin(tx: MatchTransaction, b: Entrant) -> tuple[str, ...]:
    """Begins the match, and returns both parts of the seed."""
    match = tx.match
    offered = await rows.load_deal(tx.connection, match.id)
    if offered is None:
        raise Unreadable
    lists = (next(iter(offered.lists), ""), b.listed)
    deal = Deal(offered.secret, (offered.decks[0], b.deck), (offered.words[0], b.words), lists, offered.first)
    await rows.save_deal(tx.connection, match.id, deal)
    # The log would be no use if it called both players the same.
    name = f"{b.player.name} (2)" if b.player.name == match.a_name else b.player.name
    tx.set(b_id=b.player.id, b_name=name, message_id=None, unapproved=match.unapproved + "B" * b.unapproved)
    await tx.begin(start(match.rules, (deal.decks[0], b.deck), fairness.seed(deal.secret, deal.words), deal.first))
    if match.friendly:
        await tx.note(f"This is {FRIENDLY}")
    for seat in "" if match.private else tx.match.unapproved:
        await tx.note(f"{{{seat}}}'s deck holds {UNAPPROVED}")
    return deal.words


async def _offers(connection: Connection, requester: Requester) -> list[Match]:
    if requester.match_id is None:
        offers = await rows.offers_in(connection, requester.channel_id)
        if not offers:
            raise UserError("There is no challenge in this channel. `/match challenge` makes one.")
        return offers
    found = await rows.by_id(connection, requester.match_id)
    if found is None or not reaches(requester, found.match):
        raise UserError("That challenge has been called off or has expired. `/match challenge` makes a new one.")
    if found.match.status != "offered":
        raise UserError("That challenge has already been accepted. `/match status` in its channel shows the match.")
    return [found.match]


async def _acceptable(connection: Connection, requester: Requester) -> Match:
    offers = await _offers(connection, requester)
    others = [offer for offer in offers if offer.a_id != requester.user_id]
    if not others:
        raise UserError("That is your own challenge. Wait for an opponent, or withdraw it.")
    fitting = [offer for wanted in (requester.user_id, None) for offer in others if offer.b_id == wanted]
    if not fitting:
        raise UserError(f"That challenge is for {others[0].b_name}. `/match challenge` makes one of your own.")
    await require_room(connection, requester.user_id, None)
    return fitting[0]
