"""A match's snapshot: the length of its packed cards, those cards, and then the rest of its state."""

from functools import lru_cache

import msgspec
from msgspec.structs import replace

from bot.engine import State
from bot.engine.model.cards import Card
from bot.store.matches.encoding import Unreadable, pack, unpack

_SIZE_BYTES = 4


class _StoredCards(dict[str, Card]):
    """A match's cards, with the bytes that they were read from. A move that changes a card makes a new, plain dict."""

    packed: bytes


def pack_state(state: State) -> bytes:
    cards = state.cards.packed if isinstance(state.cards, _StoredCards) else pack(state.cards)
    return len(cards).to_bytes(_SIZE_BYTES) + cards + pack(replace(state, cards={}))


def unpack_state(stored: bytes | None) -> State:
    if not stored:
        raise Unreadable
    split = _SIZE_BYTES + int.from_bytes(stored[:_SIZE_BYTES])
    state: State = unpack(stored[split:], State)
    return replace(state, cards=_cards(stored[_SIZE_BYTES:split]))


@lru_cache(maxsize=256)
def _cards(packed: bytes) -> _StoredCards:
    """Decodes a match's cards, which each tap of a turn needs again. States never change, so they can share."""
    cards = _StoredCards({ref: _card(bytes(raw)) for ref, raw in unpack(packed, dict[str, msgspec.Raw]).items()})
    cards.packed = packed
    return cards


@lru_cache(maxsize=2048)
def _card(written: bytes) -> Card:
    """Decodes a card. Cards are frozen, so matches share the equal ones."""
    try:
        return msgspec.json.decode(written, type=Card)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Unreadable from error
