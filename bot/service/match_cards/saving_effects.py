"""Saving the effects that a player applied by hand to their card, as that player's draft."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from bot.catalog.cards import CardRecord
from bot.engine import State
from bot.engine.actions import Apply, Contest, Decline
from bot.engine.effects.phrases import write_effect
from bot.engine.effects.table import on_attack
from bot.engine.model.effect import Effect, Who
from bot.engine.model.lasting import timing
from bot.errors import UserError
from bot.service.by_hand.sources import Source, source_of
from bot.service.library.declared import record_of, with_shape
from bot.service.library.library import Library, LibraryCard, Person
from bot.service.matches.finding import Requester
from bot.service.matches.match_service import MatchService
from bot.service.matches.seen import positions
from bot.service.teaching.lines import Line, finished, with_lines
from bot.service.teaching.timing import mismatch, placed, stays
from bot.service.threads import in_thread
from bot.store.matches.entries import MatchEntry

_OTHER_SIDE: dict[Who, Who] = {"me": "opponent", "opponent": "me"}


class Applied(NamedTuple):
    before: State
    action: Apply
    source: Source


class Saved(NamedTuple):
    draft: LibraryCard
    left_out: list[str]  # phrases that no text of this card could say


async def save_effects(matches: MatchService, library: Library, requester: Requester, entry: int) -> Saved:
    """Saves what the requester applied for one card in one turn, up to that entry. The match does not change."""
    async with matches.read(requester) as tx:
        seat, entries = tx.seat, await tx.entries()
    applied = await in_thread(_applied, entries, entry)
    if not applied or applied[-1].action.seat != seat:
        raise UserError("That effect has been taken back, so there is nothing to save.")
    server_id, author = tx.match.server_id, Person(*tx.match.player(seat))
    record = await _record(library, server_id, author.id, applied[-1])
    left_out = []
    for one in applied:
        record = with_lines(record, _conjunction(one))
        if (effect := _as_text(record, one)) and not mismatch(record, effect):
            record = with_lines(record, [Line("effect", write_effect(effect))])
        else:
            left_out.append(write_effect(one.action.effect))
    if len(left_out) == len(applied):
        raise UserError("I cannot tell when this card does that, so nothing was saved. `/library add` can teach it.")
    return Saved(await library.save(server_id, author, finished(record, whole=not left_out)), left_out)


def _applied(entries: list[MatchEntry], last: int) -> list[Applied]:
    found: list[Applied] = []
    before = None
    for entry, _, state in positions(entries):
        action = next(iter(entry.actions), None)
        if before and isinstance(action, Apply) and not action.judge and (source := source_of(before, action)):
            found.append(Applied(before, action, source))
            if entry.number == last:
                return [one for one in found if _same_use(one, found[-1])]
        elif before and isinstance(action, Contest):
            found = [one for one in found if one.action.seat == action.seat]
        elif isinstance(action, Decline) and before and before.choice and before.choice.kind == "consent":
            refused = before.choice.cause
            found = [one for one in found if (one.action.seat, one.action.effect) != (refused.by, refused.effect)]
        before = state
    return []


def _same_use(one: Applied, other: Applied) -> bool:
    def key(applied: Applied) -> tuple[object, ...]:
        return applied.before.turn.number, applied.action.seat, applied.source.seat, applied.source.card.name

    return key(one) == key(other)


async def _record(library: Library, server_id: int | None, user_id: int, applied: Applied) -> CardRecord:
    """The card as the user has it in the library, else as the host has it, else as the match does."""
    card, rules = applied.source.card, applied.before.rules
    catalog = await library.catalog_for(server_id, user_id, [card.name])
    persona = applied.before.player(applied.source.seat).persona
    known = catalog.versions(card.name, persona, type_two=rules.format == "type2")
    # A declared card may only share its title with one of another edition.
    record = next(
        (one for one in known if one.origin != "shipped" or one.lacks_grid or "declared" not in card.traits), None
    )
    if record is None:
        return record_of(card)
    record = next((one.card for one in await library.history(server_id, user_id, record.id) if one.current), record)
    return with_shape(record, record_of(card)) if record.kind == "unknown" or record.lacks_grid else record


def _conjunction(applied: Applied) -> Iterator[Line]:
    """A card whose text is known goes with an attack or a defense only if it says so."""
    state, source = applied.before, applied.source
    if source.piece and source.piece.partner:
        attacks = any(strike.piece == source.piece.partner for strike in state.player(source.seat).chain)
        yield Line("trait", "with-attack" if attacks else "with-defense")


def _as_text(record: CardRecord, applied: Applied) -> Effect | None:
    """The effect as the card would say it, seen from the card's player. None if its time cannot be told."""
    state, action, source = applied
    effect, piece = action.effect, source.piece
    if action.seat != source.seat:
        if effect.per:  # which counted the other player's cards
            return None
        effect = replace(effect, who=_OTHER_SIDE.get(effect.who, effect.who))
    chain = state.player(source.seat).chain
    own = next((strike for strike in chain if piece and strike.piece in (piece.id, piece.partner)), None)
    if action.attack:
        if own and action.attack == (source.seat, own.number):
            return None if on_attack(effect) else effect
        if timing(effect) != "attack":
            return None
        effect = replace(effect, who="me" if action.attack[0] == source.seat else "opponent")
        if stays(record):
            return replace(effect, on="while")
        return replace(effect, unit="attack", span=1) if effect.who == "me" else None
    if own.status == "successful" if own else source.card.attacks and not piece:
        return replace(effect, on="hit")
    if stays(record) and effect.unit == "match":
        effect = replace(effect, unit="turn", span=1)
    effect = placed(record, effect, who=False)
    later = piece is not None and piece.stays and piece.turn != state.turn.number
    return replace(effect, on="use") if later and effect.on == "play" else effect
