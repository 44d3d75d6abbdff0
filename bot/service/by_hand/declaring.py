"""Declaring a card and playing it. Both make one move, so nothing public tells a new card from an old one."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from bot.catalog import playable
from bot.catalog.cards import CardRecord
from bot.catalog.catalog import Catalog
from bot.catalog.playable import engine_card
from bot.engine import Action, Card, Refusal, Rules, State, legal_actions, play
from bot.engine import actions as a
from bot.engine.effects.pre_game import is_blank, starts_in_play
from bot.engine.labels import manner
from bot.engine.model.cards import UNKNOWN, safe_name
from bot.engine.model.state import Seat, owner_of, ref_of
from bot.engine.notation import Names
from bot.errors import UserError
from bot.service.by_hand import remembered
from bot.service.by_hand.shape import Shape, is_complete, shape_of, shaped
from bot.service.library.drafts import asking_first
from bot.service.library.library import Library
from bot.service.matches.errors import Stale
from bot.service.matches.finding import Requester
from bot.service.matches.match_service import MatchService
from bot.service.matches.match_view import MatchView
from bot.service.matches.moves import token
from bot.service.matches.transaction import MatchTransaction
from bot.service.threads import in_thread
from bot.store import declared_cards
from bot.store.connection import Connection
from bot.store.matches.rows import Match
from bot.text import fold


class Draft(NamedTuple):
    """All that the player has said so far."""

    title: str  # or a catalog id
    shape: Shape = ()  # none for a card that the match, the player's memory or the catalog knows
    partner: str = ""  # a card to play in conjunction with it
    stand_in: str = ""  # the `mark` of the card in the hand that it replaces


class Prospect(NamedTuple):
    """Where a draft stands. With no `ways`, it needs a shape or a stand-in, or else it is refused."""

    match: Match
    card: Card
    shape: Shape  # none unless it is the player's to change
    stand_ins: tuple[str, ...] = ()
    declares: tuple[Action, ...] = ()
    ways: tuple[Action, ...] = ()
    refusal: Refusal | None = None

    @property
    def needs_shape(self) -> bool:
        return self.card.kind == "unknown"


class _Known(NamedTuple):
    """Where a title is looked for, after the match's own cards."""

    data: Path
    catalog: Catalog  # with the library's cards of the titles in the draft
    declared: Mapping[str, str]


def taught_record(catalog: Catalog, name: str, owners: Sequence[str], rules: Rules) -> CardRecord | None:
    """The library card that a name means. `owners` is the player's Persona, and then their cards in play."""
    meant = catalog.versions(name, owners[0], type_two=rules.format == "type2", weapons=owners[1:])
    return next((card for card in meant if card.origin == "library"), None)


def mark(name: str) -> str:
    return blake2b(name.encode(), digest_size=4).hexdigest()


async def consider(matches: MatchService, requester: Requester, library: Library, draft: Draft) -> Prospect:
    """Changes nothing in the match. A card that the player has shaped is remembered, playable or not."""
    prospect = await _look_up(matches, requester, library, draft)
    await matches.database.write(_remember, requester.user_id, prospect, matches.clock())
    return prospect


async def declare_and_play(
    matches: MatchService, requester: Requester, library: Library, draft: Draft, version: int, way: str
) -> MatchView:
    prospect = await _look_up(matches, requester, library, draft, version)
    action = next((action for action in prospect.ways if token(action) == way), None)
    if action is None:
        raise Stale
    async with matches.change(requester._replace(match_id=prospect.match.id)) as tx:
        tx.expect(version)
        await _remember(tx.connection, requester.user_id, prospect, tx.now)
        await tx.play(*prospect.declares, action)
        return await tx.view()


async def _look_up(
    matches: MatchService, requester: Requester, library: Library, draft: Draft, version: int | None = None
) -> Prospect:
    """Searches the catalog on a thread, with no transaction open."""
    async with matches.read(requester) as tx:
        declared = await declared_cards.by_title(tx.connection, tx.match.player(tx.seat).id)
    if version is not None:
        tx.expect(version)
    titles = [draft.title, draft.partner]
    catalog = await library.catalog_for(tx.match.server_id, requester.user_id, titles, "match")
    for card_id in (title for title in titles if "/" in title and not catalog.get(title)):
        if await library.history(tx.match.server_id, requester.user_id, card_id):
            raise UserError("That draft has a known card's title, so it plays only once a judge has approved it.")
    return await in_thread(_prospect, tx, _Known(library.data_folder, catalog, declared), draft)


async def _remember(connection: Connection, user_id: int, prospect: Prospect, now: float) -> None:
    if prospect.shape and not prospect.needs_shape:
        await remembered.remember(connection, user_id, prospect.card.name, prospect.shape, now)


def _prospect(tx: MatchTransaction, known: _Known, draft: Draft) -> Prospect:
    state, seat = tx.state, tx.seat
    card, shape = _resolve(tx, known, draft.title, draft.shape)
    found = Prospect(tx.match, card, shape)
    if found.needs_shape:
        return found
    if starts_in_play(card):
        return _pre_game(state, seat, found)
    hand = sorted({state.cards[ref].name for ref in state.player(seat).hand})
    instead_of = next((name for name in hand if mark(name) == draft.stand_in), "")
    if not (instead_of or _is_there(state, seat, card)) and hand and state.to_move == seat and not state.choice:
        return found._replace(stand_ins=tuple(hand))
    declares: list[Action] = []
    if instead_of or not _is_known(state, seat, card):
        declares.append(a.Declare(seat, card, instead_of))
    partner = _partner(tx, known, draft.partner) if draft.partner else None
    declares += [a.Declare(seat, partner)] if partner and not _is_known(state, seat, partner) else []
    for declare in declares:
        played = play(state, declare)
        if isinstance(played, Refusal):
            return found._replace(refusal=played)
        state = played.state
    names = [card.name, *([partner.name] if partner else [])]
    ways = [action for action in legal_actions(state, seat) if all(name in _cards(action) for name in names)]
    if not ways:
        # Menus leave out some pairings that the rules allow; otherwise the rules say why not.
        plain = _plainest(state, seat, card, partner)
        if isinstance(tried := play(state, plain), Refusal):
            return found._replace(refusal=tried)
        ways = [plain]
    ways.sort(key=lambda action: (isinstance(action, a.Shed), len(_cards(action)), len(manner(action))))
    return found._replace(declares=tuple(declares), ways=tuple(ways))


def _pre_game(state: State, seat: Seat, found: Prospect) -> Prospect:
    """A Pre-Game card is never played, so to declare it is the whole move."""
    card, declare = found.card, a.Declare(seat, found.card)
    if state.to_move != seat:
        return found._replace(refusal=Refusal("golden-rules", "Declare a card when it is your move."))
    if is_blank(card) and any(piece.ref == ref_of(seat, card.name) for piece in state.player(seat).in_play):
        reason = f"{card.name} is in play already, and I know no text for it."
        return found._replace(
            refusal=Refusal("pre-game-cards", reason, "Teach it with `/library add`, or use `/effect`.")
        )
    tried = play(state, declare)
    return found._replace(refusal=tried) if isinstance(tried, Refusal) else found._replace(ways=(declare,))


def _resolve(tx: MatchTransaction, known: _Known, title: str, shape: Shape) -> tuple[Card, Shape]:
    """The match's own card comes first, then the library's, what the player declared before, and the catalog's."""
    state, seat = tx.state, tx.seat
    me = state.player(seat)
    own = {fold(card.name): card for ref, card in state.cards.items() if owner_of(ref) == seat}
    owners = (me.persona, *(state.cards[piece.ref].name for piece in me.in_play))
    picked = known.catalog.get(title)
    record = picked or taught_record(known.catalog, title, owners, state.rules)
    listed = engine_card(record, me.persona) if record else None
    name = listed.name if listed else safe_name(title)
    if not fold(name) or fold(name) == fold(UNKNOWN.name):
        raise UserError("Give the card's title, with at least one letter or digit in it.")
    card = (None if picked else own.get(fold(title))) or own.get(fold(name))
    if record and listed:
        card = _listed(state, me.persona, own, card, record, picked=bool(picked))
    if not shape and (card is None or card.kind == "unknown"):
        shape = remembered.recall(known.declared, card.name if card else name)
    if not card:
        card = _from_the_catalog(state, seat, known.data, title, shaped_already=bool(shape))
        card = card and own.get(fold(card.name), card)
    if card and card.gridless and not shape:
        shape = shape_of(card)
    if card and card.kind != "unknown" and not shape:
        return card, ()
    keeps_text = card and (card.kind == "unknown" or (record and record.origin == "library"))
    blank = card if card and keeps_text else replace(UNKNOWN, name=card.name if card else name)
    if not is_complete(shape):
        return replace(blank, kind="unknown", faces=()), shape
    return shaped(blank, shape), shape


def _from_the_catalog(state: State, seat: Seat, data: Path, title: str, *, shaped_already: bool) -> Card | None:
    """A player who gives a shape means a card of their own, unless the catalog's lacks just that."""
    names = Names.of(state, seat, playable.library(data))
    if not shaped_already:
        return names.find(seat, title)
    with suppress(UserError):
        card = names.find(seat, title)
        return card if card and card.gridless else None
    return None


def _listed(
    state: State, persona: str, own: Mapping[str, Card], held: Card | None, record: CardRecord, *, picked: bool
) -> Card:
    """The card to play for a record. `held` is the match's card of its name, which stays as it is if it is known."""
    whole = listed = engine_card(record, persona)
    if record.origin == "library" and not state.rules.table:
        listed = engine_card(asking_first(record, held.text if held else ()), persona)
    if held is None and (bare := own.get(fold(record.name))) and bare.kind == "unknown":
        held = bare
    if held is None:
        return listed
    if (held.kind == "unknown" or is_blank(held)) and listed.kind != "unknown":
        title = listed.title or listed.name
        return replace(listed, name=held.name, title="" if title == held.name else title)
    if picked and _plays_differently(held, listed) and _plays_differently(held, whole):
        listed = replace(listed, name=safe_name(record.full_name), title=listed.title or listed.name)
        return own.get(fold(listed.name), listed)
    return held


def _plays_differently(card: Card, listed: Card) -> bool:
    known = "unknown" not in (card.kind, listed.kind)
    return known and (card.kind, card.faces, card.text) != (listed.kind, listed.faces, listed.text)


def _partner(tx: MatchTransaction, known: _Known, title: str) -> Card:
    card, _ = _resolve(tx, known, title, ())
    if card.kind == "unknown":
        raise UserError(f"I do not know {card.name} yet. Say what it is with a `/declare` of its own, then try again.")
    return card


def _is_known(state: State, seat: Seat, card: Card) -> bool:
    return state.cards.get(ref_of(seat, card.name)) == card


def _is_there(state: State, seat: Seat, card: Card) -> bool:
    """Whether it needs no stand-in. An unknown card of the deck is only ever itself."""
    ref, me = ref_of(seat, card.name), state.player(seat)
    known = state.cards.get(ref)
    return state.rules.table or ref in me.hand + me.exerted or (known is not None and known.kind == "unknown")


def _cards(action: Action) -> tuple[str, ...]:
    if isinstance(action, a.Attack | a.Defend):
        return (action.card, *action.with_cards)
    if isinstance(action, a.Choose):
        return (action.option,)
    return (action.card,) if isinstance(action, a.Play | a.Guard | a.Shed) else ()


def _plainest(state: State, seat: Seat, card: Card, partner: Card | None) -> Action:
    if partner and partner.faces and not card.faces:
        card, partner = partner, card
    if partner and not card.faces:
        raise UserError("One of two cards played together must be an attack or a defense. Play these one at a time.")
    others, searching = (partner.name,) if partner else (), state.choice.kind if state.choice else ""
    if card.defenses and (state.pending_against(seat) or not card.attacks):
        return a.Defend(seat, card.name, exerted=searching == "defense", with_cards=others)
    if card.attacks:
        return a.Attack(seat, card.name, exerted=searching == "attack", with_cards=others)
    return a.Play(seat, card.name)
