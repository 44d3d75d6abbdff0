"""A match's snapshot: the length of its packed cards, those cards, and then the rest of its state."""

from functools import lru_cache

import msgspec
from msgspec.structs import replace

from bot.engine import State
from bot.engine.model.cards import Card
from bot.store.matches.encoding import Unreadable, pack, unpack

_SIZE_BYTES = 4


def pack_state(state: State) -> bytes:
    cards = pack(state.cards)
    return len(cards).to_bytes(_SIZE_BYTES) + cards + pack(replace(state, cards={}))


def unpack_state(stored: bytes | None) -> State:
    if not stored:
        raise Unreadable
    split = _SIZE_BYTES + int.from_bytes(stored[:_SIZE_BYTES])
    state: State = unpack(stored[split:], State)
    cards = unpack(stored[_SIZE_BYTES:split], dict[str, msgspec.Raw])
    return replace(state, cards={ref: _card(bytes(raw)) for ref, raw in cards.items()})


@lru_cache(maxsize=2048)
def _card(written: bytes) -> Card:
    """Decodes a card. Cards are frozen, so matches share the equal ones."""
    try:
        return msgspec.json.decode(written, type=Card)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Unreadable from error
