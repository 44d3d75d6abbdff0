"""From half-typed or everyday words to the phrases of the effect vocabulary."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace
from rapidfuzz import fuzz

from bot.engine.effects.phrases import LARGEST_AMOUNT, LONGEST_PHRASE, PILES, parse_effect, write_from_verb
from bot.engine.effects.table import VERBS, describe, on_attack, options_of, takes_a_duration, verb_of, waits_for_a_hit
from bot.engine.mechanics.conditions import CONDITIONS
from bot.engine.mechanics.results import awaits_result
from bot.engine.model.effect import ALL, COUNTS, Effect
from bot.engine.model.kinds import KINDS
from bot.engine.model.lasting import timing
from bot.engine.model.verb import Argument, Option
from bot.errors import UserError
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
_DURATIONS = (
    "for 2 turns", "for 1 attack", "for match", "for 3 turns", "for additional", "for primary", "for chain",
    "for in-play",
)  # fmt: skip
# These fill an empty list of suggestions.
_COMMONEST = (
    "damage", "heal", "draw", "discard", "burn", "extra-attack", "attack-damage", "remove", "search", "reveal", "move",
    "restrict", "prevent damage", "counter", "marker", "die", "lose", "unblockable", "undodgeable", "may-hide",
    "lose-attack", "retrieve", "reduce-pending", "disarm", "prone",
)  # fmt: skip
_KINDS = tuple(kind for kind in KINDS if kind not in ("card", "picked"))
_OPTIONS: dict[Option, tuple[str, ...]] = {
    "only": tuple(f"only {kind}" for kind in _KINDS),
    "of": ("of opponent", *(f"of {kind}" for kind in _KINDS)),
    "pay": ("pay exertion", "pay ability", "or-lose 1", *(f"pay {kind}" for kind in _KINDS)),
    "up-to": ("up-to",),
}
_ONCE = frozenset(
    ("from", "to", "for", "if", "per", "max", "min", "only", "of", "pay", "or-lose", "up-to", "now", "at")
)
# Whatever a verb still needs, so that each suggestion can be applied as it stands.
_ENDINGS = ("", "+1", "attack", "UL", "strength", "+1 any", "any", "to discard", "from hand", "from hand to discard")
_NUMBER = re.compile(r"(?<![\w+-])[+-]?[0-9]{1,2}\b")
_SPELLED = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
# A title in quotes is matched first, so that it stays as it is.
_TITLE_OR_SPELLED = re.compile(rf'["“][^"”]*["”]?|\b({"|".join(_SPELLED)})\b', re.IGNORECASE | re.ASCII)
_AMOUNT_FIRST = re.compile(r"(?i)^(?:(?:takes?|deals?) )?([0-9]+) (?:damage|dmg)\b")
# Stopping so much damage, as in "prevent 2 damage" or "take 2 less". The verb `prevent` would stop all of it.
_DAMAGE = r"(?: (?:the|my|your|points?|of|pending|attack|incoming|damage|dmg))*"
_REDUCTION = re.compile(
    rf"(?i)^(?:(?:prevent|block|reduce|stop|absorb|ignore|negate|soak|cancel)s?{_DAMAGE}(?: by| up to| the next)?"
    rf" ([0-9]+)|takes? ([0-9]+) (?:less|fewer)){_DAMAGE}(?=$| (?:if|per|max|min) )"
)


class Suggestion(NamedTuple):
    label: str
    value: str


def read_effect(typed: str, who: str = "me") -> Effect:
    """The effect that a phrase, a picked label or an everyday name for it means."""
    text = _phrase(typed)
    try:
        return parse_effect(f"{who} {_formal(text)}")
    except UserError as error:
        close = [write_from_verb(effect) for effect in _found(text, who)[:3]] if len(text) <= LONGEST_PHRASE else []
        if close and text.lower().partition(" ")[0] not in VERBS:
            raise UserError(f"Pick the effect from the list. Did you mean: {'; '.join(close)}?") from None
        raise error


def effect_named(typed: str) -> Effect | None:
    """As `read_effect`, but None in place of an error, which is slow to word."""
    return _parsed(_formal(_phrase(typed)), "me")


def suggest_effects(typed: str, who: str = "me") -> list[Suggestion]:
    """`who` is `this` where the target is an attack. No suggestion depends on the match."""
    found = _found(_phrase(typed)[:LONGEST_LABEL], who)
    fitting = [effect for effect in found if len(write_from_verb(effect)) < LONGEST_LABEL - 20]
    return [Suggestion(_label(effect), write_from_verb(effect)) for effect in fitting[:MOST_SUGGESTIONS]]


def effects_meant(typed: str) -> list[Effect]:
    """The effects that share these words. Without the ways to go on typing, it is much quicker than suggesting."""
    return _by_meaning(_phrase(typed)[:LONGEST_LABEL], "me")[:MOST_SUGGESTIONS]


def _phrase(typed: str) -> str:
    text = " ".join(typed.rpartition(_ARROW)[2].split())
    text = _TITLE_OR_SPELLED.sub(
        lambda found: str(_SPELLED.index(found[1].lower()) + 1) if found[1] else found[0], text
    )
    text = _REDUCTION.sub(r"reduce-pending \1\2", text)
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
                return (
                    formal
                    if _parsed(formal, "me") or "signed" not in VERBS[start.split()[0]].takes
                    else _signed(formal)
                )
    return text


@cache
def everyday_words() -> dict[str, list[str]]:
    """What players call each verb, or a verb with its first arguments. The commonest come first."""
    found: dict[str, list[str]] = {start: [] for start in _COMMONEST}
    for name, verb in VERBS.items():
        for arguments, names in {"": verb.everyday, **verb.shortcuts}.items():
            if names:
                found[f"{name} {arguments}".strip()] = names.split(", ")
    return found


def _signed(phrase: str) -> str:
    """Reads a bare `more damage` as one more, and `less damage 2` as two less."""
    if " " not in phrase:
        return f"{phrase} +1"
    return re.sub(r" -1 ([0-9]+)\b", r" -\1", phrase, count=1)


@cache
def _starts() -> dict[str, str]:
    everyday = {fold(word): start for start, words in everyday_words().items() for word in words}
    return everyday | {fold(verb): verb for verb in VERBS}


def _parsed(phrase: str, who: str) -> Effect | None:
    try:
        effect = parse_effect(f"{who} {phrase}")
    except UserError:
        return None
    # These mean something only among the rest of a card's text.
    return None if timing(effect) == "defense" or effect.mode or awaits_result(effect) else effect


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
        used = {word.lower() for word in words[:keep]} & _ONCE
        for tail in tails:
            if tail.lower().startswith(rest) and tail.split()[0] not in used:
                yield f"{head} {tail}"


@cache
def _tails(verb: str, who: str) -> tuple[str, ...]:
    takes = VERBS[verb].takes
    parts: dict[Argument, tuple[str, ...]] = {
        "amount": ("1", "2", "3", "4", "5"),
        "count": ("1", "2", "3", "4", "5", "all"),
        "signed": ("+1", "+2", "+3", "-1", "-2"),
        "word": tuple(VERBS[verb].words),
        "squares": (*SQUARES, "all"),
        "random": ("random",),
        "source": ("from hand", "from exertion"),
        "from": tuple(f"from {zone}" for zone in PILES),
        "to": tuple(f"to {zone}" for zone in PILES),
    }
    tails = [tail for part, options in parts.items() if part in takes for tail in options]
    kinds = _KINDS if "kind" in takes else ()
    lasts = _DURATIONS if takes_a_duration(verb) and who != "this" else ()
    tails += [*kinds[:10], *lasts, *kinds[10:], *(["for 1 exertion"] if lasts else []), "if die 3"]
    added = [_OPTIONS[option] for option in options_of(verb)]
    tails += [tail for choices in added for tail in choices[:3]]
    if VERBS[verb].numeric:
        tails += ["max 4", "min 1", *(f"per {kind}" for kind in ("situation", "object", "ally", "plot", "wound"))]
        tails += [f"per {count}" for count in COUNTS]
    tails += [f"if die {n}" for n in range(1, 6)]
    tails += [
        "now",
        "at sweep",
        *(["for check"] if lasts else []),
        *(tail for choices in added for tail in choices[3:]),
    ]
    tests = [test for test, rule in CONDITIONS.items() if rule.takes in ("", "kind") and test != "with"]
    return (*tails, *(f"if {before}{test}" for before in ("", "not ", "opponent ") for test in tests))


@cache
def _vocabulary(who: str) -> tuple[tuple[Effect, frozenset[str], frozenset[str]], ...]:
    """Each effect, with the words of its names and the words of its description."""
    own = (f"{name} {word}".strip() for name, verb in VERBS.items() for word in verb.words or ("",))
    found = []
    for start in dict.fromkeys(chain(everyday_words(), own)):
        if effect := _completed(start, who):
            names = frozenset(fold(" ".join((start, *everyday_words().get(start, ())))).split())
            found.append((effect, names, frozenset(fold(_gloss(effect)).split())))
    if who == "this":
        found.sort(key=lambda item: waits_for_a_hit(item[0]))
    return tuple(found)


def _by_meaning(text: str, who: str) -> list[Effect]:
    words = [word for word in fold(_NUMBER.sub(" ", text)).split() if word not in _FILLERS][:8]
    kind = next((k for word in words[1:] for k in _KINDS if word in (k, f"{k}s")), "")
    scored: list[tuple[float, int, Effect]] = []
    for effect, names, description in _vocabulary(who):
        takes = verb_of(effect).takes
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
    number, takes = _NUMBER.search(text), verb_of(effect).takes
    if "kind" in takes and "count" in takes and {"all", "every"} & set(fold(text).split()):
        return replace(effect, amount=ALL)
    if number is None or not verb_of(effect).numeric:
        return effect
    amount = min(abs(int(number[0])), LARGEST_AMOUNT)
    less = "signed" in takes and (number[0][0] == "-" or (effect.amount < 0 and number[0][0] != "+"))
    return replace(effect, amount=-amount if less else amount)


def _gloss(effect: Effect) -> str:
    if effect.who == "this" and (at_once := on_attack(effect)):
        return at_once.says
    if effect.who == "this" and waits_for_a_hit(effect):
        return describe(effect, "if it hits, the defender")
    return describe(effect, "").removeprefix("'s").strip()


def _label(effect: Effect) -> str:
    gloss, ending = _gloss(effect), f" {_ARROW} {write_from_verb(effect)}"
    gloss = clip(gloss, LONGEST_LABEL - len(ending))
    return gloss[0].upper() + gloss[1:] + ending
