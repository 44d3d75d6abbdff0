"""The words of a question about one's position, as terms. A question with any other word is not one."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Literal, NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.judge.entries import load_rulebook
from bot.text import fold

Act = Literal["block", "dodge", "defend", "attack", "play", "exert", "end", "guard", "drop", "take", "draw", "discard"]
Word = Act | Literal[
    "power blow", "power block", "hide", "head shot", "i", "my", "their", "this", "now", "a", "the", "can", "not",
    "why", "what", "how", "how much", "must", "will", "is", "do", "damage", "ability", "moves", "coming", "with", "if",
    "nothing", "card", "square", "he", "against", "",
]  # fmt: skip


class Term(NamedTuple):
    word: Word
    text: str  # folded, with typos corrected


_PHRASES: dict[Word, str] = {
    "block": "block, blocks, blocking, parry, blk",
    "dodge": "dodge, dodges, dodging, evade",
    "defend": "defend, defense, defence, defenses, defending, stop, stops, answer, avoid, cover, covers, work, works,"
    " deal with, respond to",
    "attack": "attack, attacks, attacking, swing, strike, atk, hit back, attack back, hit him, hit her, hit them",
    "play": "play, use, make, cast, play out, put down, pick, select, playable, usable, legal",
    "exert": "exert, exertion, hard exert, hard exertion, exerting",
    "end": "end, pass, finish, end turn, end my turn, end the turn, end this turn, pass the turn, pass my turn,"
    " pass turn, finish my turn, finish the turn",
    "guard": "guard, put up, raise",
    "drop": "drop, take down",
    "take": "take, taking, takes, lose, losing, suffer, eat, hurt, hurts, get hit for, hit me for, hits me for,"
    " let it hit, let it through, gets through, get through, goes through, do to me, deal to me, does to me",
    "draw": "draw, drawing, draw up, refill",
    "discard": "discard, discarding, ditch, throw away, get rid of",
    "power blow": "power blow, powerblow, pb, power attack",
    "power block": "power block, powerblock",
    "hide": "hide, hidden, face down, facedown",
    "head shot": "head shot, headshot, take his head, take her head, take their head",
    "i": "i, me, im, ill",
    "my": "my, mine, in my hand, from my hand, in hand, from hand, of my",
    "their": "his, her, their, opponents, my opponents, incoming",
    "he": "he, she, they, opponent, my opponent, the opponent",
    "this": "this, it, that, this one, that one, these",
    "now": "now, right now, rn, here, this turn, yet, still, currently, at the moment, atm, already, again, anymore",
    "a": "a, an, any, another, anything, something",
    "the": "the",
    "can": "can, could, may, able, allowed, possible, let me, lets me, any way, a way, get, have anything,"
    " have something, got anything",
    "not": "not, cant, cannot, couldnt, wont, dont, doesnt, isnt, unable, disabled, refused",
    "why": "why, y, how come, whats stopping, what is stopping, what stops",
    "what": "what, whats, which, wat",
    "how": "how",
    "how much": "how much, how many, how hard, how bad, how badly",
    "must": "must, have to, need to, got to, gotta",
    "will": "will, would, going to, gonna, about to",
    "is": "is, am, are, be",
    "do": "do, does, deal, deals, doing, dealing, hit for, hits for, hitting for, inflict, worth",
    "damage": "damage, dmg, hit",
    "ability": "ability, life, health, hp",
    "moves": "options, moves, move, choices",
    "coming": "coming, coming at me, happening, going on, facing",
    "with": "with, using, w",
    "if": "if",
    "against": "against, vs, versus",
    "nothing": "nothing",
    "square": ", ".join(f"{r} {c}" for r in ("upper", "middle", "lower") for c in ("left", "center", "right")),
    "": "to, for, as, of, on, at, up, there, card, cards, please, pls, plz, hey, hi, judge, ok, okay, so, just, even,"
    " actually, really, exactly, wait, um, hmm, thanks, him, them, total, in total, points, at all, into, bot,"
    " from",
}
_WORDS: dict[str, Word] = {phrase: word for word, phrases in _PHRASES.items() for phrase in phrases.split(", ")}
# Other ways to put a question, each with the plain one that it comes to.
_PARAPHRASES = {
    phrase: plain
    for plain, phrases in {
        "how much will i take if": "what happens if, what if",
        "how much will i take now": "will this kill me, does this kill me, will it kill me, am i dead, is this lethal,"
        " will i survive this, do i survive this, can i survive this, will i die, do i die",
        "how much will i take": "what do i take, what will i take, what would i take",
        "why cant i attack": "why is there no attack button",
        "can i block this": "can this be blocked, can it be blocked, is this blockable, what blocks this,"
        " do i have a block for this",
        "can i dodge this": "can this be dodged, can it be dodged, is this dodgeable, do i have a dodge for this",
        "can i stop this": "what stops this, do i have a defense for this",
        "what can i do now": "what now, what should i do, what do i do, is it my turn, whose turn is it,"
        " whose move is it, is it my move",
        "will i": "will i have left, will i have, will i be at, will i be on",
        "not playable for me": "greyed out, grayed out",
    }.items()
    for phrase in phrases.split(", ")
}
_PARAPHRASE = re.compile(rf"\b(?:{'|'.join(sorted(_PARAPHRASES, key=len, reverse=True))})\b")
_SPELLINGS = {
    "centre": "center", "mid": "middle", "cna": "can", "cn": "can", "teh": "the", "ths": "this", "tis": "this",
    "hw": "how", "wht": "what", "wy": "why", "wil": "will", "ply": "play", "blok": "block",
}  # fmt: skip
_SPELLINGS |= {"".join(word[0] for word in square.split()): square for square in _PHRASES["square"].split(", ")}
_SPELLINGS |= {
    short + kind[0]: f"{square} {kind}"
    for short, square in _SPELLINGS.items()
    if " " in square
    for kind in ("attack", "block")
}
# Words that are one letter from ours, and that make a question a general one. So does any word of the rules.
_NO_TYPOS = frozenset({
    "when", "then", "than", "they", "where", "while", "ever", "never", "every", "twice", "once", "also", "both", "were",
    "was", "made", "took", "drew", "drawn", "taken", "used", "dealt", "dodged", "mean", "means", "more", "most", "many",
    "hold", "heal", "lost", "turns", "hits", "start", "should", "without", "does", "done", "sides", "plays", "draws",
    "guards", "exerts", "exertions", "hes", "shes", "thats", "none", "next", "last", "same", "some", "stack",
})  # fmt: skip
_SHORTEST_TYPO, _LONG_WORD = 4, 9


def terms_of(question: str, card_names: Iterable[str]) -> list[Term] | None:
    """None if a word is not understood. A name that is also one of our words, such as Dodge, is given as the word."""
    phrases: dict[str, Word] = {**dict.fromkeys(card_names, "card"), **_WORDS}
    known = {word for phrase in phrases for word in phrase.split()}
    plain = _PARAPHRASE.sub(lambda found: _PARAPHRASES[found[0]], fold(question))
    words = " ".join(_corrected(word, known) for word in plain.split()).split()
    terms, start = [], 0
    while start < len(words):
        runs = (" ".join(words[start:end]) for end in range(len(words), start, -1))
        text = next((run for run in runs if run in phrases), None)
        if text is None:
            return None
        start += len(text.split())
        terms.append(Term(phrases[text], text))
    return [term for term in terms if term.word]


@cache
def _real_words() -> frozenset[str]:
    texts = (text for entry in load_rulebook() for text in (entry.ruling, *(point.text for point in entry.points)))
    return _NO_TYPOS.union(fold(" ".join(texts)).split())


def _corrected(word: str, known: set[str]) -> str:
    if word in known or word in _real_words() or word in _SPELLINGS or len(word) < _SHORTEST_TYPO:
        return _SPELLINGS.get(word, word)
    alike = sorted(other for other in known if other[0] == word[0] and len(other) >= _SHORTEST_TYPO)
    most = 2 if len(word) >= _LONG_WORD else 1
    close = process.extract(word, alike, scorer=OSA.distance, score_cutoff=most, limit=None)
    nearest = [other for other, distance, _ in close if distance == close[0][1]]
    # A slip never makes a past tense. Between two words it is not guessed, unless they mean the same.
    if not nearest or word.endswith("ed") or len({_WORDS.get(other, other) for other in nearest}) > 1:
        return word
    return nearest[0]
