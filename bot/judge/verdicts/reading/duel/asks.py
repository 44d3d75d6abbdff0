"""What a question about a duel asks. The clause that asks is marked with an `ask` token."""

from dataclasses import replace

from bot.judge.verdicts.facts import OTHER, Ask, NoVerdict, Seat
from bot.judge.verdicts.reading.duel.how_many import asked_figure, is_terse_count
from bot.judge.verdicts.reading.duel.whether import asked_whether
from bot.judge.verdicts.reading.patterns import BREAKS, SMALL, clauses, drop, has, seat_of, tagged, take
from bot.judge.verdicts.reading.sentences import QUESTION_WORDS, opens_a_question
from bot.judge.verdicts.reading.tokens import Token

_BEFORE_A_VICTIM = ("get", "hit", "to", "cost", "damage", "on")


def read_ask(tokens: list[Token], effects: tuple[str, ...]) -> tuple[Ask, Seat | None]:
    """Also whom the question says it is about. `effects` are those that the question puts on the asker."""
    for found in take(tokens, ">legal|illegal for|to n=who"):  # "Is it open to me?" is about what I do.
        start = next(place for place in range(found.place, -1, -1) if not place or tokens[place - 1].tag in BREAKS)
        tokens.insert(start + 1, replace(found.token("n"), text=""))
    drop(tokens, ">legal|illegal for|to whose plain? primary|attack >$")
    whole = _question_clause(tokens)
    clause = list(whole)
    ask = asked_figure(clause, tokens, effects) or asked_whether(clause, tokens)
    who = _victim(whole) if ask.topic == "damage" else next(map(seat_of, tagged(clause, "who")), None)
    if ask.topic in ("ability", "maximum", "hand limit") and (owners := tagged(whole, "whose")):
        who = seat_of(owners[0])
    ask.who = who or "A"
    ask.whole_turn, ask.now, ask.most = has(whole, "turn"), has(whole, "now"), has(whole, "max")
    ask.everywhere = has(whole, "anywhere")
    ask.keeps = has(tokens, "keep", "not drop|discard") or (has(whole, "up|in-play") and has(whole, "with"))
    ask.particular = has(whole, "be the|whose|it attack") and has(whole, "legal|illegal") and not has(whole, "square")
    places = (tokens.index(token) for token in whole if token.tag not in BREAKS and token in tokens)
    tokens.insert(next(places, len(tokens) - 1), Token("ask"))
    tokens[:] = [token for token in tokens if token in clause or token not in whole]
    return ask, who


def _question_clause(tokens: list[Token]) -> list[Token]:
    """The last clause that asks, unless it only sets a condition."""
    found = [clause for clause in clauses(tokens) if any(token.tag not in BREAKS for token in clause)]
    if not found:
        raise NoVerdict("")

    def rank(place: int) -> tuple[bool, bool, bool, int]:
        words = [token for token in found[place] if token.tag not in BREAKS]
        condition = has(found[place], "if|after") and not opens_a_question(words)
        asks = bool(tagged(words, *QUESTION_WORDS, "die", "behead")) or opens_a_question(words)
        asks = asks or (place == len(found) - 1 and is_terse_count(words))
        return asks and not condition, not condition, any(token.tag not in SMALL for token in words), place

    best = max(range(len(found)), key=rank)
    if best and found[best][-1].tag == "can" and tagged(found[best - 1], "can"):
        raise NoVerdict("")  # "…, the way Connor could" only compares.
    return found[best]


def _victim(clause: list[Token]) -> Seat | None:
    for place, token in enumerate(clause):
        if token.tag == "who":
            suffers = token.text.lower() == "me" or has(clause[place:], "who can|must? take|lose|get|suffered")
            suffers = suffers or (place > 0 and clause[place - 1].tag in _BEFORE_A_VICTIM)
            return seat_of(token) if suffers else OTHER[seat_of(token)]
    return None
