"""A question as a list of tagged words, with its slips mended and its cards and Personas found."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.catalog.catalog import Catalog
from bot.catalog.errata import second_edition
from bot.catalog.personas import Persona
from bot.judge.verdicts.reading.names import Names, Title, names_of
from bot.judge.verdicts.reading.words import Phrase, meanings
from bot.text import fold

UNKNOWN = "unknown"
_LONGEST_PHRASE = 8
_WORD = re.compile(
    r"""(?P<figures>\d+(?:\s*/\s*\d+)+)
      | (?P<signed>(?<![\w-])[+−-]\d+(?![a-z]))
      | (?P<stop>[?!;\n]|\.(?!\d))
      | (?P<pause>[,:()=—–]|\s-+\s|->)
      | w/o | [+&] | \d+(?:st|nd|rd|v\d)\b | (?<=\bt)\d | \d+ | [^\W\d_]+(?:['’`´][^\W\d_]+)*""",
    re.IGNORECASE | re.VERBOSE,
)
_SPELLINGS = {"w o": "wo", "thru": "through", "vs": "vs"}
_ABBREVIATIONS = {"st", "dr", "vs", "v", "opp", "mr"}
_BEFORE_A_CARD = {"play", "persona", "num", "copies", "run", "have", "draw"}
_SENTENCES = ("police counter", "police remove")  # With more after it, the second word is a verb.
_LATER_EDITIONS = ("2nd edition", "second edition", "3rd edition", "third edition")
_CARD_WORDS = {"card", "event", "situation", "edge"}
_ABOUT_A_CARD = re.compile(r"\b(err?at\w*|text|wording|ruling|rulings|misprint|faq|clarification|reads?)\b")


@dataclass(eq=False)
class Token:
    tag: str
    text: str = ""
    value: str = ""
    title: Title | None = None
    persona: Persona | None = None

    @property
    def number(self) -> int:
        return int(self.value)


class _Word(NamedTuple):
    text: str
    typed: str
    kind: str = ""  # The group of `_WORD` that it matched.
    after: str = ""  # The mark that comes before it.


def tokens_of(question: str, catalog: Catalog) -> list[Token]:
    names = names_of(catalog)
    words = _mended(list(_words(question)), names)
    about_a_card = bool(_ABOUT_A_CARD.search(fold(question)))
    tokens: list[Token] = []
    place = 0
    while place < len(words):
        if mark := words[place].after:
            tokens.append(Token("," if mark in ",:" else ".", mark, mark))
        token, size = _token_at(words, place, names, tokens, about_a_card)
        tokens.append(token)
        place += size
    _name_plot_parts(tokens, catalog)
    _mark_unknown_titles(tokens, names)
    _choose_edition(tokens)
    return [*tokens, Token(".", value="?" if "?" in question.rstrip()[-3:] else ".")]


def says_type_two(tokens: list[Token]) -> bool:
    """Whether the question names Type 2, a later edition, or a Persona whom only those have."""
    return any(
        (token.tag, token.value) == ("format", "type2")
        or fold(token.text) in _LATER_EDITIONS
        or (token.persona and token.persona.later)
        for token in tokens
    )


def _choose_edition(tokens: list[Token]) -> None:
    """A title that both editions have means the First Edition card, unless the question says Type 2."""
    later = says_type_two(tokens)
    for token in tokens:
        if token.title and (cards := tuple(card for card in token.title.cards if second_edition(card) == later)):
            token.title = token.title._replace(cards=cards)


def _mark_unknown_titles(tokens: list[Token], names: Names) -> None:
    """Known words in capitals, such as "High Parry", are a card's title unless the rules write them so."""
    words = [word for token in tokens if token.tag not in ".," for word in token.text.split()]
    if not any(word.islower() for word in words):
        return  # Every word has a capital.
    for before, token, after in zip([Token("."), *tokens], tokens, [*tokens[1:], Token(".")], strict=False):
        own = token.text.split()
        if token.title or token.persona or not own or not all(word.istitle() for word in own):
            continue
        neighbour = after.text.istitle() and after.text != "I" and not (after.persona or after.title)
        in_a_title = len(own) > 1 or (before.tag != "." and (neighbour or before.text.istitle()))
        if in_a_title and not all(fold(word).removesuffix("s") in names.capitals for word in own):
            token.tag = UNKNOWN


def _name_plot_parts(tokens: list[Token], catalog: Catalog) -> None:
    """Beside Sea Witch, "Hook" is that Plot's part and not Xavier's attack."""
    plots = {token.title.title for token in tokens if token.title and any(card.plot for card in token.title.cards)}
    parts = {fold(card.part).removeprefix("the "): card for title in plots for card in catalog.named(title)}
    for token in tokens:
        if card := parts.get(fold(token.text)):
            token.tag, token.title = "named", Title(card.title, (card,))


def _words(question: str) -> Iterator[_Word]:
    mark, last = "", ""
    for found in _WORD.finditer(question):
        typed = found[0]
        if found.lastgroup == "pause":
            mark = mark or (":" if typed == ":" else ",")
        elif found.lastgroup == "stop":
            if not (typed == "." and last in _ABBREVIATIONS - {"mr", "opp"}):
                mark = "?" if "?" in (mark, typed) else "."
        else:
            last = typed if found.lastgroup or typed in "+&" else fold(typed)
            yield _Word(_SPELLINGS.get(last, last), typed, found.lastgroup or "", mark)
            mark = ""


def _token_at(words: list[_Word], place: int, names: Names, before: list[Token], about: bool) -> tuple[Token, int]:
    word = words[place]
    if word.kind:
        return Token(word.kind, word.typed, word.text.replace("−", "-")), 1
    for phrase in _phrases_at(words, place):
        size = len(phrase)
        text = " ".join(one.typed for one in words[place : place + size])
        meant = names.phrases.get(phrase)
        if isinstance(meant, Persona) and meant.name in names.everyday and not _is_name(meant, words, place, size):
            meant = None
        if isinstance(meant, Persona):
            possessive = phrase[-1].endswith("s") and phrase[-1] not in fold(meant.name).split()
            return Token("persona", text, "whose" if possessive else "", persona=meant), size
        if meant and _is_card(meant, words, place, size, names, before, about):
            return Token("named", text, title=meant), size
        if (meaning := meanings().get(phrase)) and not any(one.after for one in words[place + 1 : place + size]):
            return Token(meaning.tag, text, meaning.value), size
    if word.text.isascii() and word.text.isdigit() and len(word.text) < 4:
        return Token("num", word.typed, word.text), 1
    return Token(UNKNOWN, word.typed), 1


def _is_name(persona: Persona, words: list[_Word], place: int, size: int) -> bool:
    """An everyday word is a Persona's name with a capital inside a sentence, or as in "Faith's"."""
    last = words[place + size - 1]
    opens = place == 0 or words[place].after in (".", "?")
    return (last.typed[0].isupper() and not (opens and size == 1)) or not fold(persona.name).endswith(last.text)


def _phrases_at(words: list[_Word], place: int) -> list[Phrase]:
    """The longest first. A colon may stand inside a card's name."""
    end = place + 1
    while end < min(len(words), place + _LONGEST_PHRASE) and words[end].after in ("", ":"):
        end += 1
    return [tuple(word.text for word in words[place:stop]) for stop in range(end, place, -1)]


def _is_card(
    title: Title, words: list[_Word], place: int, size: int, names: Names, before: list[Token], about: bool
) -> bool:
    typed = " ".join(word.text for word in words[place : place + size])
    if typed in _SENTENCES and words[place + size :] and not words[place + size].after and not words[place + 1].after:
        return False
    if title.title not in names.everyday | names.terms or not fold(title.title).startswith(typed[:3]):
        return True
    if size > len(title.title.split()):  # It has its part with it.
        return True
    following = [word.text for word in words[place + size : place + size + 1] if not word.after]
    previous = before[-1].tag if before else "."
    called_a_card = not _CARD_WORDS.isdisjoint(following)
    if title.title in names.terms:
        return (called_a_card and title.title == "Power Blow") or (about and "errat" in " ".join(w.text for w in words))
    if typed != fold(title.title):
        return previous in ("num", "how-many", "max") or (previous == "persona" and bool(before[-1].value))
    capital = words[place].typed.istitle() and previous not in (".", "a")
    if (typed,) in meanings() or tuple(typed.split()) in meanings():
        marked = "".join(word.after for word in words[place + size : place + size + 1]) == "?"
        if (
            about
            and (marked or not title.title.endswith("?"))
            and title.rulings
            and all(map(second_edition, title.cards))
        ):
            return True
        return capital or previous in _BEFORE_A_CARD - {"persona", "num"} or _is_owned(before, called_a_card, previous)
    return (
        capital
        or about
        or called_a_card
        or previous in _BEFORE_A_CARD
        or previous in ("do", "what")
        or (previous == "of" and len(before) > 1)
    )


def _is_owned(before: list[Token], called_a_card: bool, previous: str) -> bool:
    """As in "Connor's Dodge", "the Dodge card" and "3 Dodge"."""
    return (
        (previous == "persona" and bool(before[-1].value))
        or (called_a_card and previous == "the")
        or (previous == "num" and before[-1].value != "1")
    )


def _mended(words: list[_Word], names: Names) -> list[_Word]:
    known = _known_words()
    for place, word in enumerate(words):
        text = word.text
        if word.kind or len(text) < 4 or text in known or (text,) in names.phrases or _in_a_name(words, place, names):
            continue
        slips = 1 if len(text) < 9 else 2
        near = process.extract(text, [*names.words, *_spelt_words()], scorer=OSA.distance, score_cutoff=slips)
        for other, *_ in near:
            changed = [*words[:place], word._replace(text=other), *words[place + 1 :]]
            alone = (other,) in names.phrases or other in known
            if _in_a_name(changed, place, names) or (alone and _is_slip(text, other)):
                words = changed
                break
    return words


def _in_a_name(words: list[_Word], place: int, names: Names) -> bool:
    """Whether the word is in a name of several words."""
    starts = range(max(0, place - 3), place + 1)
    spans = ((start, phrase) for start in starts for phrase in _phrases_at(words, start))
    return any(len(phrase) > max(1, place - start) and phrase in names.phrases for start, phrase in spans)


def _is_slip(typed: str, word: str) -> bool:
    """A short word that is one letter from another is most often a word of its own, as "stack" is beside "stalk"."""
    if typed[0] != word[0]:
        return False
    return min(len(typed), len(word)) > 5 or set(typed) == set(word) or (len(word) > 5 and len(typed) < len(word))


@cache
def _known_words() -> frozenset[str]:
    return frozenset(word for phrase in meanings() for word in phrase)


@cache
def _spelt_words() -> list[str]:
    """The words worth mending a slip to: the game's own."""
    game = {"attack", "block", "guard", "dodge", "defense", "square", "exert", "exhaust", "damage", "ability", "hidden"}
    game |= {"power-blow", "kind", "attribute", "opponent", "discard", "deck", "martial", "primal", "legal", "state"}
    return sorted({word for phrase, meaning in meanings().items() if meaning.tag in game for word in phrase})
