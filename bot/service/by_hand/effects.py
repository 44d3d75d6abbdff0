"""An effect applied by hand: its target and its card. Suggestions come from a view, so they hold no secret."""

import re
from collections.abc import Iterable, Iterator

from bot.engine import OTHER, SEATS, Card, Seat, View
from bot.engine.actions import Apply
from bot.engine.model.cards import UNKNOWN, safe_name
from bot.errors import UserError
from bot.render.duel import words
from bot.render.duel.words import Names
from bot.service.by_hand.effect_phrases import LONGEST_LABEL, MOST_SUGGESTIONS, Suggestion, read_effect
from bot.text import clip, fold

# What a player gives as the card, so as not to name one that lies face down.
SEALED = "the Hidden Attack"

_ATTACK = re.compile(r"([ab]) ?([1-9][0-9]{0,2})")
_SIDES = {
    "me": "me", "myself": "me", "self": "me", "opponent": "opponent", "my opponent": "opponent", "opp": "opponent",
    "them": "opponent", "both": "both", "both players": "both", "either": "either",
}  # fmt: skip


def suggest_targets(view: View, names: Names, typed: str = "") -> list[Suggestion]:
    return _fitting(_targets(view, names), typed)


def suggest_cards(view: View, typed: str = "") -> list[Suggestion]:
    """The cards whose text is likeliest to be meant come first."""
    seats = (view.seat, OTHER[view.seat]) if view.seat else SEATS
    hidden = {a.card.name for seat in seats for a in view.side(seat).chain if a.hidden and a.card}
    in_play = [piece.card for seat in seats for piece in reversed(view.side(seat).in_play) if piece.card]
    shown = [card.name for card in sorted(in_play, key=lambda card: not _is_manual(card))]
    shown += ([SEALED] if hidden else []) + [name for seat in seats for name in reversed(view.side(seat).discard)]
    held = [card.name for card in view.own.hand if card.name not in shown] if view.own else []
    found = [Suggestion(name, name) for name in shown if name not in hidden and name != UNKNOWN.name]
    found += [Suggestion(f"{name} (in your hand)", name) for name in held if name != UNKNOWN.name]
    fitting, own = _fitting(found, typed), safe_name(typed)
    if own and all(fold(own) != fold(suggestion.value) for suggestion in fitting):
        fitting = [*fitting[: MOST_SUGGESTIONS - 1], Suggestion(own, own)]
    return fitting


def left_to_apply(view: View) -> list[str]:
    """On their own turn, the player's cards in play with text that the bot does not apply."""
    if view.seat != view.active or view.outcome:
        return []
    cards = [piece.card for piece in view.side(view.active).in_play if piece.card and not piece.nullified]
    return list(dict.fromkeys(c.name for c in cards if _is_manual(c) and not c.is_plain_declared))


def _is_manual(card: Card) -> bool:
    return card.automation != "automatic"


def target_kind(target: str) -> str:
    """As much of a target as changes what can be done to it: `this` for an attack."""
    return "this" if _ATTACK.fullmatch(fold(target)) or re.search(r"\battack \d", fold(target)) else "me"


def read_application(view: View, names: Names, seat: Seat, target: str, effect: str, card: str) -> Apply:
    """What `seat` means. Off their turn it is a Trigger; asked from a spectator's view, a judge's correction."""
    title = safe_name(card.removesuffix(" (in your hand)"))
    if not title:
        raise UserError("Name the card whose text this is, so that your opponent can check it.")
    who, attack = _read_target(view, names, seat, target)
    judge = view.seat is None
    return Apply(seat, read_effect(effect, who), title, attack, trigger=view.active != seat and not judge, judge=judge)


def _read_target(view: View, names: Names, seat: Seat, target: str) -> tuple[str, tuple[Seat, int] | None]:
    picked = [one.value for one in _targets(view, names) if fold(one.label) == fold(target)]
    key = fold(picked[0] if len(picked) == 1 else target)
    if found := _ATTACK.fullmatch(key):
        return "this", ("A" if found[1] == "a" else "B", int(found[2]))
    if key in _SIDES and (view.seat or _SIDES[key] in ("both", "either")):
        return _SIDES[key], None
    meant = [s for s in SEATS if key == s.lower()] or [s for s in SEATS if key and key == fold(names[s])]
    if len(meant) != 1:
        raise UserError("Pick the target from the list: a player, both, or an attack in the Combat Area.")
    return "me" if meant[0] == seat else "opponent", None


def _targets(view: View, names: Names) -> Iterator[Suggestion]:
    if view.seat:
        yield Suggestion(f"Me ({words.player(names, view.seat)})", "me")
        yield Suggestion(f"My opponent ({words.player(names, OTHER[view.seat])})", "opponent")
    else:
        yield from (Suggestion(words.player(names, seat), seat) for seat in SEATS)
    yield Suggestion("Both players", "both")
    for seat in SEATS:
        whose = "My" if seat == view.seat else f"{words.player(names, seat)}'s"
        for attack in view.side(seat).chain:
            if attack.status != "removed":
                label = f"{whose} attack {attack.number}: {words.attack_name(attack)}"
                yield Suggestion(clip(label, LONGEST_LABEL), f"{seat}{attack.number}")
    yield Suggestion("A card in play, on either side", "either")


def _fitting(suggestions: Iterable[Suggestion], typed: str) -> list[Suggestion]:
    wanted = fold(typed).split()
    found = (one for one in dict.fromkeys(suggestions) if all(w in fold(f"{one.label} {one.value}") for w in wanted))
    return list(found)[:MOST_SUGGESTIONS]
