"""Keeping the part of a question that tells a position, and marking where its clauses begin."""

from bot.judge.verdicts.reading.patterns import BREAKS, SMALL, clauses, drop, has, swap, tagged
from bot.judge.verdicts.reading.tokens import UNKNOWN, Token
from bot.judge.verdicts.reading.words import IGNORED

QUESTION_WORDS = ("can", "must", "legal", "illegal", "how-many", "what", "agree")
_PEOPLE = {"i", "my", "you", "your", "he", "his", "her", "opponent", "opponents"}
_NO_POSITION = (
    SMALL | BREAKS | _PEOPLE | {IGNORED, UNKNOWN, "not", "say", "or", "again", "start", "want", "work", "next"}
)
_BEFORE_A_SUBJECT = {"can", "cannot", "do", "be", "must", "have", "how-many", "what", "not", "say", "get"}
_SUBJECTS = {"i", "im", "ive", "he", "hes", "she", "shes", "they"}
_HELPING_VERBS = {"can", "could", "may", "do", "does", "will", "am", "is"}
_NOUNS = {"num", "attack", "block", "dodge", "defense", "card"}
_CLAIMS = ("can", "cannot", "must", "legal", "illegal", "not", "num")


def without_asides(tokens: list[Token]) -> list[Token]:
    """An aside may hold unknown words. It has no word of the game, and enough plain ones not to be a card's name."""
    kept: list[Token] = []
    for before, name, following in zip([Token("."), *tokens], tokens, tokens[1:], strict=False):
        if (
            name.tag == UNKNOWN
            and before.tag in BREAKS
            and following.text.lower() in ("says", "insists", "thinks", "claims", "reckons")
        ):
            name.tag = "opponent"
    drop(tokens, ">named|dodge|carry|left over")
    last = clauses(tokens)[-2:][0]
    for clause in clauses(tokens):
        words = [token for token in clause if token.tag not in BREAKS]
        unknown = tagged(words, UNKNOWN)
        owned = has(words, f"have|with|on {UNKNOWN}", f"{UNKNOWN} i|he|her|my") or any(
            word.text.istitle() for word in unknown if word != words[0]
        )
        aside = 0 < 2 * len(unknown) <= len(words) and not owned and all(word.tag in _NO_POSITION for word in words)
        if (
            aside
            and (clause is last or _is_question(clause, tokens))
            and not has(kept, "can|legal|how-many|what|must|do|stop")
        ):
            aside = False  # It may be what is asked.
        kept += [token for token in clause if (token.tag in BREAKS if aside else token.tag != IGNORED)]
    return kept


def _is_question(clause: list[Token], tokens: list[Token]) -> bool:
    return any(mark.value == "?" for mark in tokens[tokens.index(clause[-1]) + 1 :][:1])


def opens_a_question(words: list[Token]) -> bool:
    helps = words[0].text.lower() in ("do", "does", "did", "will", "would", "is", "am", "are", "have", "was", "can")
    return helps and len(words) > 1 and (words[0].tag == "do" or words[1].tag in ("who", "it", "whose", "the", "named"))


def mark_clauses(tokens: list[Token]) -> None:
    """People leave out commas: "i blocked UL can i thrust" has two clauses."""
    for token, following in zip(list(tokens), tokens[1:], strict=False):
        if token.tag == "before":
            if following.tag in BREAKS:
                tokens.remove(token)
            elif tokens.index(token) and tokens[tokens.index(token) - 1].tag != ".":
                token.tag = "then"
    drop(tokens, ">turn what >who", ">, what >who >block|dodge|stop")  # "The turn in which I…"
    place = 1
    while place < len(tokens) - 1:
        if _begins_a_clause(tokens, place):
            tokens.insert(place, Token(","))
            place += 1
        place += 1


def _begins_a_clause(tokens: list[Token], place: int) -> bool:
    before, token, after = tokens[place - 1 : place + 2]
    clause = next(clause for clause in clauses(tokens) if token in clause)
    earlier = [one for one in clause[: clause.index(token)] if one.tag not in BREAKS]
    if not earlier or token.tag == "how-many":
        return bool(earlier) and before.tag not in SMALL
    if has(earlier, "how-many|what"):
        return False
    word, after_a_pronoun = token.text.lower().replace("'", ""), before.tag in ("i", "he", "it")
    if word in _HELPING_VERBS and after.tag in ("i", "he", "you", "it", "opponent"):
        return not after_a_pronoun or after.tag == "i"
    if token.tag == "be":  # "After an Upper Left Block is a Thrust legal?"
        conditional = has(clause, "after|if") and has(earlier, "block|named|guard|dodge")
        return conditional and has(clause[clause.index(token) :], "legal|illegal") and not after_a_pronoun
    # In "a block I find" the subject only describes the block.
    describes = before.tag in _NOUNS and after.tag in ("find", "flip", "want", "draw") and has(earlier, "a|the|num")
    return word in _SUBJECTS and not (describes or after_a_pronoun or before.tag in _BEFORE_A_SUBJECT)


def without_claims(tokens: list[Token]) -> None:
    """What a player says of the rules is no fact. Where nothing else is asked, it is the question."""
    agrees = drop(tokens, "agree")
    for start in [place for place, token in enumerate(tokens) if token.tag == "say"][::-1]:
        if not start or tokens[start - 1].tag != "who" or tokens[start - 1].text.lower() in ("him", "me"):
            continue
        end = next(place for place in range(start, len(tokens)) if _ends_claim(tokens, place, start))
        claim, rest = tokens[start:end], tokens[:start] + tokens[end:]
        if len(claim) == 1 or (
            len(claim) < 4 and tagged(claim, "miss", "work", "hit", "stop") and tagged(rest, "do", *QUESTION_WORDS)
        ):
            del tokens[start - 1 : end]
            continue
        if not tagged(claim, *_CLAIMS) or has(claim, "cannot be") or tagged(claim, "named", "less", "more", "signed"):
            continue
        if not agrees and tagged(rest, *QUESTION_WORDS, "do"):
            del tokens[start - 1 : end]
        elif agrees:
            del tokens[start - 1 : start + 1]
            swap(tokens, "illegal", "cannot")


def _ends_claim(tokens: list[Token], place: int, start: int) -> bool:
    following = tokens[place + 1 : place + 2]
    asks = tokens[place].tag in BREAKS and bool(tagged(following, "can", "do", "be", "how-many", "what"))
    return place > start and (tokens[place].tag in (".", "but") or asks)
