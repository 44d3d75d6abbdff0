"""From half-typed or everyday words to the phrases of the effect vocabulary."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace
from rapidfuzz import fuzz

from bot.engine.effects.phrases import LARGEST_AMOUNT, LONGEST_PHRASE, parse_effect, write_deed
from bot.engine.model.effect import ALL, CONDITIONS, KINDS, VERBS, ZONES, Effect
from bot.engine.model.wording import describe
from bot.errors import UserError
from bot.service.by_hand.everyday_words import EVERYDAY_WORDS
from bot.text import clip, fold
from bot.vocabulary import SQUARES

MOST_SUGGESTIONS = 25
LONGEST_LABEL = 100

# Discord leaves a picked label in the box. The phrase ends it, so that typing on continues the phrase.
_ARROW = "→"
_FILLERS = frozenset((
    "a", "an", "the", "of", "to", "at", "all", "every", "card", "cards", "me", "my", "your", "their", "his", "her",
    "them", "they", "it", "opponent", "opponents",
))  # fmt: skip
_DURATIONS = ("for 2 turns", "for 1 attack", "for match", "for 3 turns", "for additional", "for primary")
_KINDS = tuple(kind for kind in KINDS if kind != "card")
# Whatever a verb still needs, so that each suggestion can be applied as it stands.
_ENDINGS = ("", "+1", "attack", "UL", "to discard", "from hand", "from hand to discard")
_NUMBER = re.compile(r"(?<![\w+-])[+-]?[0-9]{1,2}\b")
_SPELLED = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
# A title in quotes is matched first, so that it stays as it is.
_TITLE_OR_SPELLED = re.compile(rf'["“][^"”]*["”]?|\b({"|".join(_SPELLED)})\b', re.IGNORECASE | re.ASCII)
_AMOUNT_FIRST = re.compile(r"(?i)^(?:(?:takes?|deals?) )?([0-9]+) (?:damage|dmg)\b")


class Suggestion(NamedTuple):
    label: str
    value: str


def read_effect(typed: str, who: str = "me") -> Effect:
    """The effect that a phrase, a picked label or an everyday name for it means."""
    text = _phrase(typed)
    try:
        return parse_effect(f"{who} {_formal(text)}")
    except UserError as error:
        close = [write_deed(effect) for effect in _found(text, who)[:3]] if len(text) <= LONGEST_PHRASE else []
        if close and text.lower().partition(" ")[0] not in VERBS:
            raise UserError(f"Pick the effect from the list. Did you mean: {'; '.join(close)}?") from None
        raise error


def suggest_effects(typed: str, who: str = "me") -> list[Suggestion]:
    """`who` is `this` where the target is an attack. No suggestion depends on the match."""
    found = _found(_phrase(typed)[:LONGEST_LABEL], who)
    fitting = [effect for effect in found if len(write_deed(effect)) < LONGEST_LABEL - 20]
    return [Suggestion(_label(effect), write_deed(effect)) for effect in fitting[:MOST_SUGGESTIONS]]


def _phrase(typed: str) -> str:
    text = " ".join(typed.rpartition(_ARROW)[2].split())
    text = _TITLE_OR_SPELLED.sub(
        lambda found: str(_SPELLED.index(found[1].lower()) + 1) if found[1] else found[0], text
    )
    return _AMOUNT_FIRST.sub(r"damage \1", text)


def _found(text: str, who: str) -> list[Effect]:
    continued = [effect for phrase in _continuations(_formal(text), who) if (effect := _completed(phrase, who))]
    # After a whole phrase, other effects with the same words come before its longer forms.
    named = _by_meaning(text, who)
    lead = 1 if _parsed(_formal(text), who) else MOST_SUGGESTIONS
    return list(dict.fromkeys(chain(continued[:lead], named[:4], continued, named)))


def _formal(text: str) -> str:
    """Puts the vocabulary's own words in place of everyday ones at the start."""
    text = re.sub(r"(?i)(?<=[0-9]) cards?(?= |$)(?![^\"“]*[\"”]$)", "", text)
    words = text.split()
    for count in range(min(len(words), 4), 0, -1):
        start = _starts().get(fold(" ".join(words[:count])))
        if start and not _NUMBER.search(" ".join(words[:count])):
            formal = " ".join([start, *words[count:]])
            if _parsed(formal, "me") or not _parsed(text, "me"):
                return formal if _parsed(formal, "me") or "signed" not in _takes(start) else _signed(formal)
    return text


def _takes(start: str) -> list[str]:
    return VERBS[start.split()[0]].takes.split()


def _signed(phrase: str) -> str:
    """Reads a bare `more damage` as one more, and `less damage 2` as two less."""
    if " " not in phrase:
        return f"{phrase} +1"
    return re.sub(r" -1 ([0-9]+)\b", r" -\1", phrase, count=1)


@cache
def _starts() -> dict[str, str]:
    everyday = {fold(word): start for start, words in EVERYDAY_WORDS.items() for word in words}
    return everyday | {fold(verb): verb for verb in VERBS}


def _parsed(phrase: str, who: str) -> Effect | None:
    try:
        effect = parse_effect(f"{who} {phrase}")
    except UserError:
        return None
    return None if VERBS[effect.verb].timing == "defense" else effect


def _completed(phrase: str, who: str) -> Effect | None:
    return next((effect for ending in _ENDINGS if (effect := _parsed(f"{phrase} {ending}", who))), None)


def _continuations(text: str, who: str) -> Iterator[str]:
    """The phrase with its last words finished, and then with each thing that may follow."""
    words = text.split()
    if not words or words[0].lower() not in VERBS:
        return
    whole = _parsed(text, who)
    verb = whole.verb if whole else words[0].lower()
    if whole:
        yield text
    if counted := re.fullmatch(r"(.* for [0-9]+) ?([a-z]*)", text.lower()):
        yield from (f"{counted[1]} {unit}" for unit in ("turns", "attacks") if unit.startswith(counted[2]))
    tails = _tails(verb, who)
    for keep in range(max(1, len(words) - 3), len(words) + 1):
        head, rest = " ".join(words[:keep]), " ".join(words[keep:]).lower()
        used = {word.lower() for word in words[:keep]} & {"from", "to", "for", "if", "per", "max", "min"}
        for tail in tails:
            if tail.lower().startswith(rest) and tail.split()[0] not in used:
                yield f"{head} {tail}"


@cache
def _tails(verb: str, who: str) -> tuple[str, ...]:
    takes = _takes(verb)
    parts = {
        "n": ("1", "2", "3", "4", "5", "all"),
        "signed": ("+1", "+2", "+3", "-1", "-2"),
        "word": VERBS[verb].words,
        "squares": (*SQUARES, "all"),
        "random": ("random",),
        "source": ("from hand", "from exertion"),
        "from": tuple(f"from {zone}" for zone in ZONES),
        "to": tuple(f"to {zone}" for zone in ZONES),
    }
    tails = [tail for part, options in parts.items() if part in takes for tail in options]
    kinds = _KINDS if "kind" in takes else ()
    lasts = _DURATIONS if VERBS[verb].timing in ("lasting", "attack") and who != "this" else ()
    tails += [*kinds[:10], *lasts, *kinds[10:], *["for 1 exertion"] * bool(lasts), "if die 3"]
    if "n" in takes or "signed" in takes:
        tails += ["max 4", "min 1", *(f"per {kind}" for kind in ("situation", "object", "ally", "plot", "wound"))]
    tails += [f"if die {n}" for n in range(1, 6)]
    return (*tails, *(f"if {test}" for test in CONDITIONS if test not in ("die", "facing")))


@cache
def _vocabulary(who: str) -> tuple[tuple[Effect, frozenset[str], frozenset[str]], ...]:
    """Each effect, with the words of its names and the words of its description."""
    own = (f"{name} {word}".strip() for name, verb in VERBS.items() for word in verb.words or ("",))
    found = []
    for start in dict.fromkeys(chain(EVERYDAY_WORDS, own)):
        if effect := _completed(start, who):
            names = frozenset(fold(" ".join((start, *EVERYDAY_WORDS.get(start, ())))).split())
            found.append((effect, names, frozenset(fold(_gloss(effect)).split())))
    if who == "this":
        found.sort(key=lambda item: VERBS[item[0].verb].timing != "attack" and not _acts_on_attack(item[0]))
    return tuple(found)


def _by_meaning(text: str, who: str) -> list[Effect]:
    words = [word for word in fold(_NUMBER.sub(" ", text)).split() if word not in _FILLERS][:8]
    kind = next((k for word in words[1:] for k in _KINDS if word in (k, f"{k}s")), "")
    scored: list[tuple[float, int, Effect]] = []
    for effect, names, description in _vocabulary(who):
        takes = _takes(effect.verb)
        fits = [
            max(
                _fit(word, names),
                _fit(word, description) * 0.6,
                0.5 * ("kind" in takes and word.startswith(kind or "?")),
            )
            for word in words
        ]
        if not words or (sum(map(bool, fits)) * 2 > len(words) and sum(fits) > 0.5 * (kind != "")):
            filled = replace(effect, what=kind) if kind and "kind" in takes and kind not in names else effect
            has_sign = "signed" in takes and bool(re.search(r"(^| )[+-][0-9]", text))
            scored.append((-sum(fits) - has_sign, len(scored), _counted(filled, text)))
    return [effect for _, _, effect in sorted(scored)]


def _fit(word: str, known: frozenset[str]) -> float:
    if word in known or word.removesuffix("s") in known:
        return 1
    if any(other.startswith(word) for other in known):
        return 0.9
    return 0.5 if len(word) > 4 and any(fuzz.ratio(word, other) > 80 for other in known) else 0


def _counted(effect: Effect, text: str) -> Effect:
    number, takes = _NUMBER.search(text), _takes(effect.verb)
    if "n" in takes and "kind" in takes and {"all", "every"} & set(fold(text).split()):
        return replace(effect, amount=ALL)
    if number is None or not {"n", "signed"} & set(takes):
        return effect
    amount = min(abs(int(number[0])), LARGEST_AMOUNT)
    less = "signed" in takes and (number[0][0] == "-" or (effect.amount < 0 and number[0][0] != "+"))
    return replace(effect, amount=-amount if less else amount)


_ON_ATTACK = {
    "remove": "is removed from play", "banish": "is removed from the game", "capture": "is Captured",
    "counter": "is countered", "reveal": "is turned face up", "avoid": "is avoided",
}  # fmt: skip


def _acts_on_attack(effect: Effect) -> bool:
    return effect.verb in _ON_ATTACK or effect.verb == "add-square"


def _gloss(effect: Effect) -> str:
    if effect.who == "this" and effect.verb in _ON_ATTACK:
        return _ON_ATTACK[effect.verb]
    if effect.who == "this" and VERBS[effect.verb].timing != "attack" and not _acts_on_attack(effect):
        return describe(effect, "if it hits, the defender")
    if effect.verb == "reveal" and effect.amount == ALL and not effect.condition:
        return "shows the hand"
    return describe(effect, "").removeprefix("'s").strip()


def _label(effect: Effect) -> str:
    gloss, ending = _gloss(effect), f" {_ARROW} {write_deed(effect)}"
    gloss = clip(gloss, LONGEST_LABEL - len(ending))
    return gloss[0].upper() + gloss[1:] + ending
