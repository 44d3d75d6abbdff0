"""Reads a question about the asker's position into facts. It sees the words alone, and never the duel."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import dropwhile, pairwise
from typing import Literal

from bot.service.position.words import Term, Word, terms_of

Move = Literal["block", "dodge", "defend", "attack", "play", "exert", "end", "guard", "drop", "take"]
Topic = Literal["can", "damage taken", "damage dealt", "hand size", "ability", "everything"]

DEFENSES: tuple[Move, ...] = ("block", "dodge", "defend")
_MOVES: tuple[Move, ...] = (*DEFENSES, "attack", "exert", "end", "guard", "drop", "take")
_MANNERS = {"power blow", "power block", "hide"}
_ALSO_CARDS = {"dodge", "power blow", "power block"}
_OWN_CHOICE = {"if", "i", "take", *DEFENSES, "power block", "not", "do", "this", "the", "damage", "with", "my", "now"}
_INCOMING = {"attack", "power blow", "hide", "head shot", "damage", "card", "square"}


@dataclass(frozen=True)
class Question:
    """Cards and squares are given by their folded names."""

    topic: Topic
    move: Move = "play"
    cards: tuple[str, ...] = ()  # the asker's own
    against: str = ""  # the opponent's attack
    square: str = ""
    power: bool = False
    hidden: bool = False
    purpose: Literal["", "attack", "defense", "nothing"] = ""  # of an Exertion
    present: bool = False  # a word such as "this" or "now" shows that it is no general question
    needs_attack: bool = False  # it is a supposed position, unless an attack is pending


def read_question(text: str, card_names: Collection[str]) -> Question | None:
    """None for a general question, a supposed position, or anything not wholly understood. Names are folded."""
    terms = _without_target(_with_cards(terms_of(text, card_names) or [], card_names))
    if not terms:
        return None
    words = {term.word for term in terms}
    present = bool(words & {"this", "now", "my", "their", "coming"}) or {"why", "not"} <= words
    if "he" in words:
        return _their_damage(terms, words)
    if {"why", "will"} <= words:  # "Why would I…?" asks for advice
        return None
    if "how much" in words or ("what" in words and words & {"damage", "ability"}):
        question = _figure(terms, words)
        present |= "will" in words
    elif words & {"if", "ability"}:
        return None
    elif words & {"draw", "discard"}:
        question = _hand_size(words) if words & {"must", "not"} or ("can" in words and present) else None
    else:
        question = _permission(terms, words, present)
    # "I" or "this" must tie it to the asker. "How does it work?" does not.
    if question is None or not (words & {"i", "my", "this", "now", "coming"} or "let me" in text.lower()):
        return None
    # "Can I hide a Power Blow?" and "can I Exert to Power Block?" ask whether two things ever go together.
    if not present and len(words & {*_MANNERS, "exert"}) > 1:
        return None
    return replace(question, present=present)


def _with_cards(terms: list[Term], card_names: Collection[str]) -> list[Term]:
    """ "Dodge it" is a move, and "play Dodge" a card. Head Shot is a card unless it is the opponent's."""
    found = []
    for before, term in zip([Term("", ""), *terms], terms, strict=False):
        named = term.word in _ALSO_CARDS and term.text in card_names
        if named and (before.word in ("my", "with") or before.text in ("play", "use", "is", "isnt")):
            term = Term("card", term.text)
        elif term.word == "head shot" and before.word not in ("this", "their", "the"):
            term = Term("card", "head shot")
        found.append(term)
    return found


def _without_target(terms: list[Term]) -> list[Term]:
    """In "use my Dodge on this attack", the attack is not the asker's move. Empty if the target is not clear."""
    words = [term.word for term in terms]
    start = next((at for at, word in enumerate(words) if word in ("card", "exert")), len(words))
    pairs = list(pairwise([*words, ""]))[start:]
    if not {*words} & {*DEFENSES, "power block"}:
        if "exert" in words and ("against", "this") in pairs:
            return [*terms[: words.index("against")], Term("defend", "defend"), Term("this", "this")]
        if any(one == "against" and two != "this" for one, two in pairwise([*words, ""])):
            return []
        for at, (one, two) in enumerate(pairs, start):
            if one in ("this", "the") and two in _INCOMING - {"card"}:
                clear = one == "this" and "exert" not in words and at + 2 == len(words)
                return _without_target(terms[: at + 1]) if clear else []
    return [term for term in terms if term.word != "against"]


def _their_damage(terms: list[Term], words: set[Word]) -> Question | None:
    """Of the opponent, only "how much will he take?" can be answered. The rest turns on their hand."""
    cards = tuple(term.text for term in terms if term.word == "card")
    plain = words <= {"how much", "damage", "will", "is", "do", "he", "take", "my", "this", "now", "attack", "card"}
    present = bool(words & {"will", "my", "this", "now"})
    if not (plain and present and {"how much", "take"} <= words) or (cards and "my" not in words) or len(cards) > 1:
        return None
    return Question("damage dealt", "attack", cards, present=True)


def _figure(terms: list[Term], words: set[Word]) -> Question | None:
    cards = tuple(term.text for term in terms if term.word == "card")
    if words & {"a", "why", "exert", "square"} or len(cards) > 2:
        return None
    if words & {"draw", "discard"}:
        return None if "if" in words else _hand_size(words)
    if "can" in words:
        return None
    if "ability" in words and "take" not in words:
        plain = words <= {"how much", "what", "ability", "i", "my", "will", "is", "now", "do", "end"}
        return Question("ability") if plain and words & {"will", "now", "my"} else None
    mine = any(one.word == "my" and two.word in _INCOMING for one, two in pairwise(terms))
    if "take" in words or "coming" in words or (not mine and words & {"this", "their"} and "i" not in words):
        if cards and "their" not in words and "take" not in words:
            return None
        # Only the asker's own choice may be supposed: "if I block", and not "if I attack".
        supposed = set(dropwhile(lambda word: word != "if", (term.word for term in terms)))
        if not supposed <= _OWN_CHOICE or len(cards) > 1 or (supposed and "i" not in supposed):
            return None
        # "How much will I take blocking?" supposes a defense too, and "if I don't Power Block" leaves a plain block.
        if (words - supposed) & {*DEFENSES, "power block"} or {"not", "power block"} <= supposed:
            return None
        if words & _MANNERS - {"power block"} and not words & {"this", "their"}:
            return None
        power = "power block" in supposed
        defenses = [move for move in DEFENSES if move in supposed or (move == "block" and power)]
        move: Move = defenses[0] if len(defenses) == 1 and "not" not in supposed else "take"
        return Question("damage taken", move, against="".join(cards), power=power, needs_attack=bool(supposed))
    if words & {*DEFENSES, "power block", "their"} or not words & {"do", "damage"}:
        return None
    if mine or ("i" in words and "if" not in words and words & {"will", "now"}):
        return Question("damage dealt", "attack", cards, power="power blow" in words)
    return None


def _hand_size(words: set[Word]) -> Question | None:
    allowed = {"how much", "draw", "discard", "i", "can", "must", "will", "do", "is", "now", "end", "the", "my"}
    return Question("hand size") if words <= allowed or words <= {"why", "not", "can", "i", "draw", "now"} else None


def _permission(terms: list[Term], words: set[Word], present: bool) -> Question | None:
    if words <= {"what", "is", "my", "i", "can", "do", "moves", "coming", "now", "play", "a", "this", "why", "not"}:
        listing = words & {"can", "not"} and words & {"do", "play", "moves"}
        return Question("everything") if listing or ("what" in words and words & {"moves", "coming"}) else None
    playable = any(term.text in ("playable", "usable") or (term.text == "legal" and present) for term in terms)
    pointed = "this" in words or {"my", "now"} <= words
    tries = pointed and "card" in words and words & {"will", "do"} and words & set(DEFENSES)
    how = "how" in words
    if not (words & {"can", "not"} or playable or tries or how) or words & {"must", "coming", "moves"}:
        return None
    # "Can I not block?" asks whether one must, and "how can I attack?" how the game is played.
    if ("not" in words and "why" not in words and terms[0].word != "i") or (how and "this" not in words):
        return None
    if words & {*DEFENSES, "power block"} and "exert" not in words:
        return _defense(terms, words)
    if words & {"exert"}:
        return _exertion(terms, words)
    return None if how or "their" in words else _own_move(terms, words)


def _defense(terms: list[Term], words: set[Word]) -> Question | None:
    """What follows the verb is the attack, up to "with". "A" before it makes the question a general one."""
    verb = next(at for at, term in enumerate(terms) if term.word in (*DEFENSES, "power block"))
    cards = [term.text for term in terms[:verb] if term.word == "card"]
    if any(term.word in _INCOMING - {"card"} for term in terms[:verb]) or (cards and "a" in words):
        return None
    against, own, pointed = [], False, False
    for term in terms[verb + 1 :]:
        own |= term.word in ("with", "my")
        pointed |= term.word in ("this", "their", "the")
        if own and term.word == "card":
            cards.append(term.text)
        elif term.word == "card":
            against.append(term.text)
        elif (term.word in _INCOMING and (own or not pointed)) or term.word in ("a", "guard", "square", *_MOVES[4:]):
            return None
    kinds = {"block" if word == "power block" else word for word in words} & {"block", "dodge"}
    # "Can Dodge stop this?" has the card before the verb.
    if terms[verb].text == "dodge" and "i" not in words and "defend" in words:
        cards, kinds = ["dodge"], set()
    if len(against) > 1 or len(cards) > 2 or (cards and against and not pointed and "my" not in words):
        return None
    move: Move = "block" if kinds == {"block"} else "dodge" if kinds == {"dodge"} else "defend"
    return Question("can", move, tuple(cards), "".join(against), power="power block" in words)


def _exertion(terms: list[Term], words: set[Word]) -> Question | None:
    if words & {"card", "square", "how", "what", "hide", "end", "guard", "drop", "take"}:
        return None
    if words & _MANNERS:
        power_block = "power block" in words
        return Question("can", "block" if power_block else "attack", power=True)
    if words & set(DEFENSES):
        return None if "attack" in words and "this" not in words else Question("can", "exert", purpose="defense")
    return Question("can", "exert", purpose="attack" if "attack" in words else "nothing" if "nothing" in words else "")


def _own_move(terms: list[Term], words: set[Word]) -> Question | None:
    cards = tuple(term.text for term in terms if term.word == "card")
    squares = [term.text for term in terms if term.word == "square"]
    moves = [move for move in _MOVES if move in words]
    if moves == ["guard", "drop"]:
        moves = ["drop"]
    attacking = bool(words & _MANNERS or squares)
    if len(moves) > 1 or len(cards) > 2 or len(squares) > 1 or (attacking and moves not in ([], ["attack"])):
        return None
    # "Power blow a Thrust" is about any Thrust.
    if (cards and "a" in words and (attacking or len(cards) > 1)) or "nothing" in words:
        return None
    # Two cards must be played one with the other, and "with an attack" is about any attack.
    pairs = {(one.word, two.word) for one, two in pairwise(terms)}
    if ("with", "a") in pairs or (len(cards) > 1 and "with" not in words) or (cards and ("a", "attack") in pairs):
        return None
    if "damage" in words and moves != ["take"]:
        return None
    move: Move = "attack" if attacking else moves[0] if moves else "play"
    if (move == "play" and not cards) or (move in ("end", "take") and (cards or words & {"a", "what"})):
        return None
    return Question("can", move, cards, "", "".join(squares), "power blow" in words, "hide" in words)
