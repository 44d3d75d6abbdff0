"""A question that one card's own text answers: a figure in it, or its kind."""

from bot.judge.verdicts.facts import Ask, Facts
from bot.judge.verdicts.reading.patterns import BREAKS, SMALL, has, tagged
from bot.judge.verdicts.reading.tokens import Token

# What is counted, by the words that ask for it. The first that fits is taken.
_COUNTED = (
    ("turns", "how-many turns"), ("exertion", "exert how-many card"), ("exertion", "how-many card exert"), ("defenses", "how-many defense|block"), ("draw", "draw"), ("look", "see|flip"),
    ("burn", "discard|lose deck"), ("hidden", "hidden"), ("discard", "lose hand"), ("discard", "discard"), ("burn", "burn"), ("heal", "heal|recall"),
)  # fmt: skip
_HARMLESS = {*SMALL, *BREAKS, "how-many", "card", "play", "can", "must", "max", "give", "deck", "hand", "named"}
_HARMLESS |= {"turns", "draw", "see", "flip", "discard", "burn", "heal", "recall", "last", "keep", "in-play", "ability"}
_HARMLESS |= {
    "each",
    "attack",
    "stop",
    "restricted",
    "cannot",
    "kind",
    "defense",
    "block",
    "lose",
    "total",
    "left",
    "who",
    "whose",
    "hidden",
    "exert",
}


def read_card_question(tokens: list[Token], facts: Facts) -> bool:
    """Whether it is one."""
    named = {token.title.cards for token in tagged(tokens, "named") if token.title}
    if len(named) != 1:
        return False
    words = [token for token in tokens if token.tag not in BREAKS]
    if len(tagged(words, "kind", "sort")) == 1 and all(
        word.tag in (*SMALL, "named", "kind", "sort", "card", "work") for word in words
    ):
        if has(words, "be named kind|sort", "do named work kind|sort"):
            facts.ask = Ask("card kind", what=tagged(words, "kind", "sort")[0].value)
    elif has(words, "how-many|max") and all(word.tag in _HARMLESS for word in words):
        if what := next((what for what, pattern in _COUNTED if has(words, pattern)), ""):
            facts.ask = Ask("card figure", what=what)
    texts = [effect for card in next(iter(named)) for effect in card.effects]
    if facts.ask.about_a_duel or (
        facts.ask.what == "exertion"
        and not any(("exert-attacks" in one or one.startswith("on spend me set-exertion-size")) for one in texts)
    ):
        facts.ask = Ask("legal")
        return False
    facts.deck.entries = [(1, named.pop())]
    return True
