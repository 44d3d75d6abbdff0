"""A match as far as one seat, or a spectator, knows it: their log as comments, and then the position in notation.

The moves cannot be given as moves, since playing them takes the shuffle and the opponent's hand.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

from bot.engine import SEATS, Card, Seat, State, View, view
from bot.engine.model.cards import STAYS_IN_PLAY, UNKNOWN, safe_name
from bot.engine.model.state import Ref
from bot.engine.notation import write_card
from bot.render.duel import words
from bot.service.matches.seen import SeenCard
from bot.store.matches.entries import LogLine
from bot.store.matches.rows import Match
from bot.text import one_line

_MOST_ABILITY = 99
_ABOUT = "The position, at the start of a turn. Attacks, pending damage, counters and lasting effects are left out."


def write(match: Match, state: State, seat: Seat | None, log: Iterable[LogLine], seen: Mapping[Ref, SeenCard]) -> str:
    shown, rules = view(state, seat), state.rules
    comments = [f"Match {match.id}: {{A}} (A) v {{B}} (B), as {f'{{{seat}}}' if seat else 'a spectator'} saw it.", ""]
    comments += [*(line.marked_text for line in log), "", _ABOUT]
    lines = [f"# {one_line(words.fill(text, match.names))}".rstrip() for text in comments]
    lines += [f"format {rules.format}", f"rules {rules.version}"]
    if rules.options:
        lines.append(f"options {' '.join(rules.options)}")
    if rules.table:
        lines.append("table")
    lines.append(f"first {shown.active}")
    for each in SEATS:
        lines += ["", *(f"{each} {line}" for line in _side(state, shown, each, seen))]
    return "\n".join([*lines, ""])


def _side(state: State, shown: View, seat: Seat, seen: Mapping[Ref, SeenCard]) -> Iterator[str]:
    """Of the state, it reads only the Discard Pile and the Ability, which both players know."""
    side, player = shown.side(seat), state.player(seat)
    standing = [piece.card for piece in side.in_play if piece.card and piece.stays]
    persona = next((card for card in standing if card.kind == "persona" and card.name == side.persona), None)
    piles = {
        "hand": list(shown.own.hand) if shown.own and shown.seat == seat else [UNKNOWN] * side.hand,
        "endurance": [UNKNOWN] * side.endurance,
        "discard": [seen[ref].card if ref in seen else UNKNOWN for ref in player.discard],
        "in-play": [card for card in standing if card is not persona and (card.kind in STAYS_IN_PLAY or card.guard)],
    }
    named = {card.name: card for pile in ([persona] if persona else [], *piles.values()) for card in pile}
    yield from (f"card {write_card(card)}" for card in named.values() if card != UNKNOWN)
    conditions: list[str] = [] if side.weapon == "ready" else [side.weapon]
    if side.prone:
        conditions.append("prone")
    fields = {
        "persona": safe_name(side.persona), "attributes": " ".join(map(str, side.attributes)),
        "ability": str(max(0, min(player.status.ability, _MOST_ABILITY))), "is": " ".join(conditions),
    }  # fmt: skip
    yield from (f"{field}: {value}" for field, value in fields.items() if value)
    yield from (f"{field}: {_pile(cards)}".rstrip() for field, cards in piles.items())


def _pile(cards: list[Card]) -> str:
    return ", ".join(f"{len(list(run))}x {name}" for name, run in groupby(card.name for card in cards))
