"""A question that one card's own text answers: a figure in it, or its kind."""

from bot.catalog.cards import CardRecord
from bot.judge.verdicts.facts import Ask, Facts
from bot.judge.verdicts.reading.patterns import BREAKS, SMALL, has, tagged
from bot.judge.verdicts.reading.tokens import Token

# What is counted, by the words that ask for it. The first that fits is taken.
_COUNTED = {
    "turns": ("how-many turns",),
    "exertion": ("exert how-many card", "how-many card exert", "exert size", "how-many the? extra? exert"),
    "defenses": ("how-many defense|block",),
    "draw": ("draw",),
    "look": ("see|flip",),
    "burn": ("burn", "discard|lose deck"),
    "hidden": ("hidden",),
    "discard": ("discard", "lose hand", "card who? drop"),
    "lose": ("ability cost|lose", "cost|lose ability", "ability named cost", "cost who? how-many? ability"),
    "heal": ("heal|recall",),
}
_BESIDE_A_FIGURE = {
    *SMALL, "how-many", "card", "play", "can", "must", "max", "give", "deck", "hand", "named", "turns", "draw", "see",
    "flip", "discard", "burn", "heal", "recall", "last", "keep", "in-play", "ability", "each", "attack", "stop",
    "restricted", "cannot", "kind", "defense", "block", "lose", "total", "left", "who", "whose", "hidden", "exert",
    "size", "extra", "cost", "not", "hit", "drop",
}  # fmt: skip
_BESIDE_A_KIND = {*SMALL, "named", "kind", "sort", "card", "work"}


def read_card_question(tokens: list[Token], facts: Facts) -> bool:
    """Whether it is one."""
    named = {token.title.cards for token in tokens if token.title}
    ask = _ask([token for token in tokens if token.tag not in BREAKS]) if len(named) == 1 else None
    if not ask:
        return False
    versions = named.pop()
    if ask.what == "exertion" and not any(map(_states_an_exertion, versions)):
        return False  # The size then depends on the position.
    losses = [one for card in versions for one in card.effects if " lose " in one]
    if ask.what == "lose" and not (losses and _loser_fits(tokens, losses[0])):
        return False
    facts.ask, facts.deck.entries = ask, [(1, versions)]
    return True


def _ask(words: list[Token]) -> Ask | None:
    tags, kinds = {word.tag for word in words}, tagged(words, "kind", "sort")
    if len(kinds) == 1 and tags <= _BESIDE_A_KIND and has(words, "be named kind|sort", "do named work kind|sort"):
        return Ask("card kind", what=kinds[0].value)
    counted = next((what for what, patterns in _COUNTED.items() if has(words, *patterns)), "")
    asks = not tags.isdisjoint(("how-many", "max", "size")) and tags <= _BESIDE_A_FIGURE
    return Ask("card figure", what=counted) if counted and asks else None


def _loser_fits(tokens: list[Token], effect: str) -> bool:
    """What a card "costs" is its own player's loss."""
    return effect.startswith("me ") and not has(tokens, "who:B")


def _states_an_exertion(card: CardRecord) -> bool:
    return any("exert-attacks" in one or one.startswith("on spend me set-exertion-size") for one in card.effects)
