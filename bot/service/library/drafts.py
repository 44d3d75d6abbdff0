"""How a draft plays. It is its author's word, so it adds to what is known and overrules none of it."""

from collections.abc import Collection
from functools import cache

from msgspec.structs import replace

from bot.catalog.cards import CardRecord
from bot.catalog.catalog import Catalog
from bot.catalog.errata import first_edition
from bot.engine import Deck, Rules, State
from bot.engine.effects.declaring import needs_agreement
from bot.engine.effects.phrases import parse_effect
from bot.engine.mechanics.results import awaits_result
from bot.engine.model.effect import Effect
from bot.engine.phases.opening import seated
from bot.text import fold

_GRID = ("grid", "hybrid", "hybrid_grid", "damage", "power_damage")
_TEXT = ("effects", "needs", "traits", "lasts", "label", "by_hand")
_FOR_DECKS = ("limit", "gems", "printed_text")


def as_played(draft: CardRecord, known: Catalog, *, in_match: bool) -> CardRecord | None:
    """The draft as a deck or a match has it, or None if it must wait for a judge. `known` has no drafts in it."""
    base = known.get(draft.id)
    if base is None and _shadows(draft, known):
        return None
    if base is None or base.kind == "unknown":
        # The opponent can refuse only what is played, and these would count while the card lay unseen.
        card = replace(draft, basic=False, allowance=0, aliases=(), reprint_of="")
        card = replace(card, limit=base.limit) if base and base.limit is not None else card
    else:
        card = _completed(base, draft)
        if in_match and card == base:
            return None
        card = _filled(card, draft, [name for name in _FOR_DECKS if not (base.basic and name == "limit")])
    card = replace(card, origin="library")
    if not in_match:
        return card
    card = replace(card, gems=base.gems if base else None, icons=base.icons if base else None)
    trusted = map(parse_effect, base.effects if base and base.lacks_grid else ())
    return asking_first(card, list(trusted))


def asking_first(card: CardRecord, trusted: Collection[Effect] = ()) -> CardRecord:
    """The card with each effect that no refusal could take back left to `/effect`, which asks the opponent first."""
    effects = {phrase: parse_effect(phrase) for phrase in card.effects}
    risky = [phrase for phrase, e in effects.items() if e not in trusted and needs_agreement(_any_duel(), "A", e)]
    if not risky:
        return card
    if any(effect.mode or awaits_result(effect) for effect in effects.values()):
        risky = list(effects)  # each depends on the others, so none can happen alone
    by_hand = f"On its player's word, this is left to /effect: {'; '.join(risky)}. {card.by_hand}".strip()
    return replace(card, effects=tuple(p for p in card.effects if p not in risky), label="partial", by_hand=by_hand)


def _shadows(draft: CardRecord, known: Catalog) -> bool:
    """Whether it would be taken for a known card. A later edition may reuse a title, and a Persona may have its own."""
    for other in (*known.named(draft.title), *known.named(draft.name)):
        whole_title = fold(other.title) == fold(draft.title) and not (other.part and draft.part)
        if not (whole_title or fold(other.name) == fold(draft.name)):
            continue
        if other.basic or other.title == "Head Shot":
            return True
        same_owners = sorted(map(fold, other.owners)) == sorted(map(fold, draft.owners))
        if same_owners and first_edition(other) == first_edition(draft):
            return True
    return False


def _completed(base: CardRecord, draft: CardRecord) -> CardRecord:
    """The known card, with the draft's grid if it lacks one, and its effects if some were left to do by hand."""
    card = _filled(base, draft, _GRID) if base.lacks_grid else base
    keeps_text = all(set(getattr(base, name)) <= set(getattr(draft, name)) for name in ("effects", "needs", "traits"))
    adds_text = any(getattr(base, name) != getattr(draft, name) for name in ("effects", "needs", "traits", "lasts"))
    if base.label != "automatic" and keeps_text and (adds_text or card != base):
        card = replace(card, hands=base.hands or draft.hands, **{name: getattr(draft, name) for name in _TEXT})
    return card


def _filled(card: CardRecord, draft: CardRecord, names: Collection[str]) -> CardRecord:
    return replace(card, **{name: getattr(draft, name) for name in names if getattr(card, name) in (None, "")})


@cache
def _any_duel() -> State:
    return seated(Rules(), (Deck(()), Deck(())), "")
