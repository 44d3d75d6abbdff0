"""The cached state of a match. Its cards are most of it and seldom change, so they are packed apart from the rest."""

import threading
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from bot.engine import State
from bot.engine.model.cards import Card
from bot.store.matches.encoding import Unreadable, pack, unpack

_SIZE_BYTES = 4
_MOST_AT_HAND = 128

# The matches last unpacked or saved, oldest first: a turn is several taps in a row.
_at_hand: dict[int, tuple[bytes | None, State]] = {}
_at_hand_lock = threading.Lock()


class _Cards(dict[str, Card]):
    """Remembers how it was packed. The engine never changes it in place, and a changed copy is a plain dict."""

    packed: bytes


def pack_state(state: State) -> bytes:
    cards = state.cards.packed if isinstance(state.cards, _Cards) else pack(state.cards)
    return len(cards).to_bytes(_SIZE_BYTES) + cards + pack(replace(state, cards={}))


def unpack_state(stored: bytes | None) -> State:
    if not stored:
        raise Unreadable
    split = _SIZE_BYTES + int.from_bytes(stored[:_SIZE_BYTES])
    state: State = unpack(stored[split:], State)
    packed = stored[_SIZE_BYTES:split]
    cards = _Cards({ref: _card(bytes(raw)) for ref, raw in unpack(packed, dict[str, msgspec.Raw]).items()})
    cards.packed = packed
    return replace(state, cards=cards)


def keep_state(match_id: int, state: State) -> bytes:
    """Packs it, and has it at hand for the player's next tap."""
    stored = pack_state(state)
    _remember(match_id, stored, state)
    return stored


def state_of(match_id: int, stored: bytes | None) -> State:
    """What is at hand counts only if it is what is stored, so a rollback or another process needs no notice."""
    known = _at_hand.get(match_id)
    if known and known[0] == stored:
        return known[1]
    state = unpack_state(stored)
    _remember(match_id, stored, state)
    return state


def _remember(match_id: int, stored: bytes | None, state: State) -> None:
    with _at_hand_lock:
        _at_hand.pop(match_id, None)
        _at_hand[match_id] = stored, state
        if len(_at_hand) > _MOST_AT_HAND:
            del _at_hand[next(iter(_at_hand))]


@lru_cache(maxsize=2048)
def _card(written: bytes) -> Card:
    """Matches share a card, and with it what the engine has worked out about it."""
    try:
        return msgspec.json.decode(written, type=Card)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Unreadable from error
