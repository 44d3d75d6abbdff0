"""Guessing a card's effects, needs and traits from its words. A guess is only ever offered to the author."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from bot.catalog.cards import CardRecord
from bot.engine.effects.phrases import parse_condition, parse_effect, write_condition, write_effect, write_from_verb
from bot.engine.effects.table import VERBS, describe, takes_a_duration, verb_of
from bot.engine.mechanics.conditions import CONDITIONS, describe_condition
from bot.engine.model.effect import ALL, Condition, Effect
from bot.engine.model.kinds import KINDS, noun
from bot.errors import UserError
from bot.service.by_hand.effect_phrases import effect_named, effects_meant, everyday_words, suggest_effects
from bot.service.teaching.lines import Line, is_finished, lines_of, with_lines
from bot.service.teaching.timing import lands_on_the_defender, mismatch, placed
from bot.text import fold, one_line

MOST_SENTENCES = 8
_LONGEST_SENTENCE = 200
_MOST_MEANT = 10

T = TypeVar("T")

# Each of these is cut from a sentence, and stands for a word of the notation.
_TRIGGERS = {
    r"(?:if|when) (?:this|it|this attack|that attack) (?:hits|succeeds|is successful)": "on hit",
    r"(?:if|when) (?:this|it|this (?:block|dodge|defense)) (?:succeeds|is successful)": "on defend",
    r"(?:while|as long as) this(?: card)? is in play": "while",
    r"(?:you may )?discard this(?: card)?(?: from play)? to": "on spend",
    r"once (?:per|a|each) turn,? you may": "on use",
    r"at the (?:start|beginning) of (?:each of )?(?:your|their) turns?": "on turn",
    r"(?:when|whenever|each time) you attack": "on attack",
    r"(?:you may )?remove this(?: card)? from the game to": "on give-up",
    r"(?:when|if) this(?: card)? leaves play": "on leave",
    r"(?:during|in) your may do/must do phase,? you may": "on may-do",
}
_SUBJECTS = {
    r"both players|each player|all players": "both",
    r"(?:your |the |an )?opponent(?:'s)?|the defender|they": "opponent",
    r"this attack|that attack|this (?:block|dodge|defense)|this card|this|it": "this",
    r"you|your": "me",
}
_DURATIONS = {
    r"for (?:the next )?([0-9]+) turns": r"for \1 turns",
    r"for the rest of the (?:game|duel|match)": "for match",
    r"(?<!loses )(?<!lose )(?:on )?(?:your|their) next attack": "for 1 attack",
    r"(?:during |on )?(?:this|their next|next) turn": "",
}
_TRAITS = {
    r"(?:play(?:ed)? )?(?:this )?(?:card )?(?:in conjunction )?with an attack": "with-attack",
    r"(?:play(?:ed)? )?(?:this )?(?:card )?(?:in conjunction )?with a defense": "with-defense",
    r"(?:play(?:ed)? )?(?:this )?(?:card )?in place of an attack": "in-place",
    r"(?:you may )?(?:only play|play only) 1(?: of these)? (?:per|a|each) turn": "once-a-turn",
}
_NEED = re.compile(r"(?:you (?:may|can) )?(?:only )?play(?: this)?(?: card)?(?: only)? (?:if|when|while) (.+)")
_PARTNER = re.compile(r"(?:play(?:ed)? )?(?:this )?(?:card )?in conjunction with an? (.+)")
_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}
_SAME = {
    "additional": "extra", "another": "extra", "more": "extra", "deal": "do", "doe": "do", "every": "all",
    "opportunity": "attack", "opportunitie": "attack", "deck": "endurance", "allie": "ally", "randomly": "random",
}  # fmt: skip
_FILLERS = frozenset(
    fold(
        "a an the of to at card cards you your their they them is are be has have must make makes point points and"
        " for in from on top immediately"
    ).split()
)


class Reading(NamedTuple):
    lines: list[Line]  # that the card does not have yet
    unread: list[str]  # sentences, as the card has them


def read_text(card: CardRecord) -> Reading:
    """A sentence is read only if every word of it is accounted for."""
    sentences = [one_line(part) for part in re.split(r"(?<=[.;!])\s+|\n", card.printed_text) if fold(part)]
    reading, had = Reading([], []), lines_of(card)
    for sentence in sentences[:MOST_SENTENCES]:
        lines = _read_sentence(card, sentence) if len(sentence) <= _LONGEST_SENTENCE and " " in sentence else []
        card = with_lines(card, [line for line in lines if line.part != "effect"])
        reading.lines.extend(line for line in lines if line not in had and line not in reading.lines)
        reading.unread.extend([] if lines else [sentence])
    reading.unread.extend(sentences[MOST_SENTENCES:])
    return reading


@lru_cache(maxsize=64)
def offered(card: CardRecord) -> Reading:
    """The reading to put before the author: none once they have begun on the card's lines, or have finished."""
    return Reading([], []) if lines_of(card) or is_finished(card) else read_text(card)


def read_all(card: CardRecord, typed: str) -> list[Line]:
    """The lines that the author's own sentences mean, if every one of them is read."""
    reading = read_text(replace(card, printed_text=typed))
    return [] if reading.unread else reading.lines


def effects_like(card: CardRecord, typed: str) -> list[Effect]:
    """What `/effect` suggests for these words, each with the target and the time that suit the card."""
    found = []
    with suppress(UserError):
        written = parse_effect(typed := typed.rpartition("→")[2].strip())
        found.append(written if typed.lower().split()[0] not in VERBS else placed(card, written))
    frame = _frame(card, _plain(typed[:_LONGEST_SENTENCE]))
    # A condition that was not understood is left out, as each suggestion shows, to be picked afterwards.
    words = _singular(frame.words.partition(" if ")[0])
    found += [
        *_exact(card, frame),
        *_framed(card, frame, [*(one.value for one in suggest_effects(words)), *_meant(words)]),
    ]
    # Where the words name nobody, the first few are offered for either player.
    sides = [[one, replace(one, who="opponent")] if one.who == "me" and not frame.who else [one] for one in found[:4]]
    return list(dict.fromkeys([*(one for both in sides for one in both), *found]))


class _Frame(NamedTuple):
    """A clause, taken apart."""

    trigger: str
    who: str
    words: str
    duration: str
    condition: Condition | None


def _read_sentence(card: CardRecord, sentence: str) -> list[Line]:
    text = _plain(sentence)
    if trait := next((trait for cue, trait in _TRAITS.items() if re.fullmatch(cue, text)), None):
        return [Line("trait", trait)]
    if partner := _PARTNER.fullmatch(text):
        return [Line("need", f"with {kind}") for kind in KINDS if fold(noun(kind)) == fold(partner[1])][:1]
    if need := _NEED.fullmatch(text):
        condition = _condition(need[1])
        return [Line("need", write_condition(condition))] if condition else []
    frame = _frame(card, text)
    effects = _exact(card, frame)[:1]
    if not effects:
        for words in re.split(r",? (?:and then|and|then) ", frame.words)[:4]:
            who, words = _cut(_SUBJECTS, words, anchor="^")
            if not (found := _exact(card, frame := frame._replace(who=who or frame.who, words=words))):
                return []
            effects.append(found[0])
    # `on turn` is the turn of the player whom the effect lands on, which must be the turn that the text names.
    whose = "me" if re.search(r"\byour turn", text) else "opponent"
    if any(effect.on == "turn" and effect.who != whose for effect in effects):
        return []
    return [Line("effect", write_effect(effect)) for effect in effects]


def _plain(text: str) -> str:
    text = one_line(text).lower().replace("’", "'").strip(" .;!")
    text = re.sub(r"\b(?:i am|i'm|you're)\b", "you are", text)
    text = re.sub(r"\b(?:i|my)\b", lambda found: "you" if found[0] == "i" else "your", text)
    text = re.sub(r"\b(?:can't|can not|may not)\b", "cannot", text)
    return re.sub(rf"\b({'|'.join(_NUMBERS)})\b", lambda found: _NUMBERS[found[1]], text)


def _cut(cues: dict[str, str], text: str, anchor: str = r"\b") -> tuple[str, str]:
    """What the first cue that is found stands for, and the text without it."""
    for cue, meaning in cues.items():
        if found := re.search(rf"{anchor}(?:{cue})\b", text):
            return found.expand(meaning), one_line(f"{text[: found.start()]} {text[found.end() :]}").strip(" ,")
    return "", text


def _frame(card: CardRecord, text: str) -> _Frame:
    trigger, text = _cut(_TRIGGERS, text)
    condition = None
    if clause := re.fullmatch(r"if (?P<test>[^,]+), (?P<rest>.+)", text) or re.fullmatch(
        r"(?P<rest>.+?),? if (?P<test>.+)", text
    ):
        condition = _condition(clause["test"])
        text = clause["rest"] if condition else text
    duration, text = _cut(_DURATIONS, text)
    duration = "for next" if (trigger, duration) == ("on hit", "for 1 attack") else duration
    who, text = _cut(_SUBJECTS, text, anchor="^")
    if who == "me" and not duration:
        text = re.sub(r"^attacks (?=do|deal|cannot|are)", "each attack ", text)
    # A "may" that can only help is applied without asking.
    text = re.sub(r"^may (?=draw|gain|make an?(?:other| additional| extra) attack)", "", text)
    if dealt := re.fullmatch(r"(?:deals?|do|does) ([0-9]+) (?:direct )?damage(?: to (?:your|the) opponent)?", text):
        if who != "this" and not duration:
            who, text = "opponent", f"takes {dealt[1]} damage"
    elif not who and (owner := re.search(r" (?:of )?(?:your|the) opponent(?:'s)?\b", text)):
        who, text = "opponent", text.replace(owner[0], "")
    return _Frame(trigger, who, text, duration, condition)


def _meant(words: str) -> list[str]:
    short = " ".join(word for word in words.split() if word not in (*_FILLERS, "may", "each", "attack", "do", "does"))
    texts = dict.fromkeys((words, _singular(words), short or words, f"attack {short}"))
    return [
        *_named(words),
        *(write_from_verb(effect) for text in texts for effect in effects_meant(text)[:_MOST_MEANT]),
    ]


def _named(words: str) -> list[str]:
    """The phrase that `/effect` would apply for these words, unasked."""
    return [write_from_verb(effect) for effect in [effect_named(_singular(words))] if effect]


def _singular(words: str) -> str:
    """`discards 2` as `discard 2`."""
    return re.sub(r"^(\w{3,}?[^s\W])s ", r"\1 ", words)


def _framed(card: CardRecord, frame: _Frame, phrases: Iterable[str]) -> Iterator[Effect]:
    for phrase in dict.fromkeys(phrases):
        for ending in (*(end for end in ("from hand", "random") if end.split()[-1] in frame.words), ""):
            with suppress(UserError):
                effect = parse_effect(f"{frame.trigger} {frame.who or 'me'} {phrase} {ending} {frame.duration}")
                effect = placed(card, effect, who=not frame.who, when=not frame.trigger)
                # A condition is about whom the effect lands on, unless it says that it is about their opponent.
                if frame.condition and effect.who != "both":
                    about_other = bool(frame.condition.about) != (effect.who == "opponent")
                    effect = replace(
                        effect, condition=replace(frame.condition, about="opponent" if about_other else "")
                    )
                if effect.condition or not frame.condition:
                    yield parse_effect(write_effect(effect))


def _exact(card: CardRecord, frame: _Frame) -> list[Effect]:
    def wordings(effect: Effect) -> list[str]:
        bare = replace(effect, condition=None, span=1, unit="turn") if frame.duration or frame.condition else effect
        said, amount = describe(bare, ""), "all" if effect.amount == ALL else str(effect.amount)
        starts = (effect.verb, f"{effect.verb} {effect.what}")
        names = [name for start in starts for name in everyday_words().get(start, ())]
        arguments = f"{amount if verb_of(effect).numeric else ''} {effect.what} {'random' * effect.random}"
        sign = "less" if effect.amount < 0 else "extra" if "signed" in verb_of(effect).takes else ""
        said = f"{said} {sign} {amount if verb_of(effect).numeric else ''}"
        exact = [frame.words] if write_from_verb(bare) in named else []
        return [said, *exact, *(f"{name} {arguments} {sign} {effect.zone}" for name in (effect.verb, *names))]

    def suits(effect: Effect) -> bool:
        # "Does 1 damage" sets the damage, and only "+1" or "1 more" changes it.
        unsigned = "signed" in verb_of(effect).takes and _stems(frame.words).isdisjoint(("extra", "less"))
        # What is said of an attack is not done to the player whom it hits.
        misplaced = lands_on_the_defender(card, effect)
        lasts = not frame.duration or takes_a_duration(effect.verb)
        return lasts and not (unsigned or misplaced or mismatch(card, effect))

    named = _named(frame.words)
    return (
        _closest(frame.words, filter(suits, _framed(card, frame, _meant(frame.words))), wordings)
        if frame.words[:1].isalpha()
        else []
    )


def _condition(text: str) -> Condition | None:
    """The condition as the card's player would have it: about them, or about their opponent."""
    who, text = _cut(_SUBJECTS, text, anchor="^")
    if who not in ("me", "opponent") or "opponent" in text:
        return None
    conditions = []
    for test, rule in CONDITIONS.items():
        arguments = [*re.findall("[0-9]+", text)[:1], *(kind for kind in KINDS if kind in text)] if rule.takes else [""]
        for argument in arguments:
            with suppress(UserError):
                conditions.append(parse_condition(f"{test} {argument}"))
    for condition in _closest(text, conditions, lambda one: [describe_condition(one), write_condition(one)]):
        with suppress(UserError):
            return parse_condition(f"{'opponent' * (who == 'opponent')} {write_condition(condition)}")
    return None


def _closest(text: str, options: Iterable[T], wordings: Callable[[T], list[str]]) -> list[T]:
    """The options that have a wording with all the words of the text and few others, nearest first."""
    wanted = _stems(text)
    implied = {"extra", "1"} if re.search(r"\b(?:an?|another|next)\b", text) else {"extra"}
    scored: list[tuple[int, int, T]] = []
    for option in options:
        spare = [stems - wanted - implied for stems in map(_stems, wordings(option)) if wanted <= stems]
        fitting = [words for words in spare if len(words) < 2 and all(map(_harmless, words))]
        if wanted and fitting:
            scored.append((min(map(len, fitting)), len(scored), option))
    return [option for _, _, option in sorted(scored)]


def _harmless(word: str) -> bool:
    """Whether a card's text means the same without this word of the bot's own description."""
    return word in ("direct", "due", "endurance", "play", "each", "do", "take", "gain", "modifier", "attack")


def _stems(text: str) -> set[str]:
    words = fold(re.sub(r"-(?=[0-9])", " less ", text).replace("+", " extra ")).split()
    stems = (re.sub(r"(?<=[a-z]{2}[^s])s$", "", word) for word in words if word not in _FILLERS)
    return {_SAME.get(stem, stem) for stem in stems}
