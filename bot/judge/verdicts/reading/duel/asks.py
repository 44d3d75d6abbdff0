"""What a question about a duel asks. The clause that asks is marked with an `ask` token."""

from dataclasses import replace

from bot.judge.verdicts.facts import OTHER, Ask, NoVerdict, Seat, Topic, gives_power
from bot.judge.verdicts.reading.patterns import BREAKS, SMALL, clauses, drop, has, seat_of, tagged, take
from bot.judge.verdicts.reading.sentences import QUESTION_WORDS
from bot.judge.verdicts.reading.tokens import Token

_FIGURES = ("damage", "ability", "total", "draw", "burn", "discard", "size", "max", "cost", "hit", "attribute")
_DEFENSES = ("block", "dodge", "guard", "defense", "power-block")
_COUNTING = (
    "how-many",
    "what",
    "total",
    "can",
    "must",
    "max",
    "left",
    "card",
    "phase",
    "after",
    "give",
    "next-turn",
    "up",
)

# Each topic, the patterns that say so, and the further tags that belong to the asking. The first that fits is taken.
_NUMBERS: tuple[tuple[Topic, tuple[str, ...], tuple[str, ...]], ...] = (
    ("burn", ("burn", "deck"), ("burn", "deck", "discard", "lose", "play")),
    (
        "exertion size",
        ("exert|test|urgent",),
        ("draw", "flip", "see", "find", "size", "play", "plain", "use", "min", "test"),
    ),
    (
        "draw",
        ("draw", "how-many card? who? can? recall", "how-many card who? can? take"),
        ("draw", "hand", "recall", "take"),
    ),
    ("discard", ("discard", "card lose", "how-many card? play $"), ("discard", "lose", "play")),
    ("hand limit", ("hand-limit", "hand|hold|keep"), ("hand-limit", "hand", "hold", "keep")),
    ("maximum", ("max ability",), ("ability",)),
    ("attacks", ("how-many|max|total attacks", "attacks total"), ("play",)),
    (
        "damage",
        (
            "ability who? lose|cost|take",
            "ability named cost|take",
            "cost who? how-many? ability",
            "ability exhaust cost",
            "ability who? lose exhaust",
            "ability cost",
            "lose|cost|take ability",
            "how-many who? lose",
        ),
        ("ability", "lose", "cost", "take"),
    ),
    (
        "ability",
        ("ability", "left", "what on|to", "drop", "who|now|play on|to $", "what now", "what who $"),
        ("ability", "drop", "play"),
    ),
    (
        "damage",
        ("damage|take|hit|total|lose", "how-many $", "what do", "do $", "play in", "power-blow|attack cost"),
        ("damage", "hit", "lose", "points", "cost"),
    ),
)


def question_clause(tokens: list[Token]) -> list[Token]:
    """The last clause that asks, unless it only sets a condition."""
    found = [clause for clause in clauses(tokens) if any(token.tag not in BREAKS for token in clause)]
    if not found:
        raise NoVerdict("")

    def rank(place: int) -> tuple[bool, bool, bool, int]:
        clause = found[place]
        words = [token for token in clause if token.tag not in BREAKS]
        condition = bool(tagged(clause, "if", "after")) and not _opens_a_question(words)
        asks = (
            bool(tagged(words, *QUESTION_WORDS, "die", "behead"))
            or _opens_a_question(words)
            or (place == len(found) - 1 and _is_terse_count(words))
        )
        return asks and not condition, not condition, any(token.tag not in SMALL for token in words), place

    best = max(range(len(found)), key=rank)
    # "…, the way Connor could" only compares.
    if best and found[best][-1].tag == "can" and tagged(found[best - 1], "can"):
        raise NoVerdict("")
    return found[best]


def _is_terse_count(words: list[Token]) -> bool:
    """As in "damage?", "total to me?" and "I'm at?"."""
    endings = ("hit for $", "left|who|now on $", "damage take|who $", "max flip|attack $", "ability on phase $")
    return (
        words[-1].tag in _FIGURES[:-2] or words[0].tag in ("total", "max") or has([*words[-3:], Token(".")], *endings)
    )


def _opens_a_question(words: list[Token]) -> bool:
    helps = words[0].text.lower() in ("do", "does", "did", "will", "would", "is", "am", "are", "have", "was", "can")
    return helps and len(words) > 1 and (words[0].tag == "do" or words[1].tag in ("who", "it", "whose", "the", "named"))


def read_ask(tokens: list[Token], effects: tuple[str, ...]) -> tuple[Ask, Seat | None]:
    """Also whom the question says it is about."""
    for found in take(tokens, ">legal|illegal for|to n=who"):  # "Is it open to me?"
        tokens.insert(
            next(place for place in range(found.place, -1, -1) if not place or tokens[place - 1].tag in BREAKS) + 1,
            replace(found.token("n"), text=""),
        )
    drop(tokens, ">legal|illegal for|to whose plain? primary|attack >$")  # "Is it open for my one attack?"
    clause = question_clause(tokens)
    before = list(clause)
    ask = _number(clause, tokens, effects) or _yes_or_no(clause, tokens)
    people = tagged(clause, "who")
    who = seat_of(people[0]) if people else None
    if ask.topic == "damage":
        who = _victim(before)
    elif ask.topic in ("ability", "maximum", "hand limit") and (owners := tagged(before, "whose")):
        who = seat_of(owners[0])
    ask.who = who or "A"
    ask.whole_turn, ask.now = bool(tagged(before, "turn")), bool(tagged(before, "now"))
    ask.keeps = has(tokens, "keep", "not drop|discard") or (has(before, "up|in-play") and has(before, "with"))
    ask.most = bool(tagged(before, "max"))
    ask.everywhere = bool(tagged(before, "anywhere"))
    ask.particular = (
        has(before, "be the|whose|it attack") and has(before, "legal|illegal") and not has(before, "square")
    )
    start = (
        next(token for token in before if token.tag not in BREAKS and token in tokens)
        if any(token in tokens for token in before if token.tag not in BREAKS)
        else None
    )
    tokens.insert(tokens.index(start) if start else len(tokens) - 1, Token("ask"))
    tokens[:] = [token for token in tokens if token in clause or token not in before]
    return ask, who


def _victim(clause: list[Token]) -> Seat | None:
    for place, token in enumerate(clause):
        if token.tag == "who":
            suffers = (
                token.text.lower() == "me"
                or has(clause[place:], "who can|must? take|lose|get|suffered")
                or (
                    place > 0
                    and clause[place - 1].tag
                    in (
                        "get",
                        "hit",
                        "to",
                        "cost",
                        "damage",
                        "on",
                    )
                )
            )
            return seat_of(token) if suffers else OTHER[seat_of(token)]
    return None


def _spend(clause: list[Token], *tags: str) -> None:
    clause[:] = [token for token in clause if token.tag not in tags]


def _number(clause: list[Token], tokens: list[Token], effects: tuple[str, ...]) -> Ask | None:
    words = [token for token in clause if token.tag not in BREAKS]
    if words[0].tag in ("max", "min"):  # "Max I can draw?"
        words = [Token("what"), *words]
    terse = not tagged(words, *QUESTION_WORDS) and not _opens_a_question(words) and not has(words, "a damage")
    if not (tagged(words, "how-many", "what") or (terse and _is_terse_count(words))):
        return None
    if (
        has(tokens, "urgent|test|primal|exert")
        and not has(tokens, "hand-count|ability-figure")
        and has(clause, "card|draw|see|flip|find|size", "min|max exert")
        and not has(tokens, "exhaust|martial")
    ):
        attributes = tagged(tokens, "attribute")
        _spend(clause, *_COUNTING, *_NUMBERS[1][2])
        drop(tokens, "must >play")
        tokens[:] = [token for token in tokens if token.tag not in ("test", "attribute")]
        _spend(clause, "test", "attribute")
        return Ask("exertion size", what=attributes[0].value if attributes else "")
    if has(clause, "draw") and any(one.startswith("on attack") for one in effects):
        _spend(clause, *_COUNTING, "draw")
        return Ask("drawn")
    if tagged(tokens, "martial") and tagged(words, "card", "burn", "discard"):
        _spend(clause, *_COUNTING, *_NUMBERS[0][2])
        return Ask("burn")
    plural = [Token("attacks") if token.text.lower() in ("attacks", "atks") else token for token in clause]
    if (
        tagged(clause, "what")
        and not tagged(clause, *_FIGURES, "take", "lose", "max", "left", "hand-limit", "hand")
        and not has(tokens, "num|square|power-blow|ability-figure|modifier|attack:MC")
    ):
        raise NoVerdict("")
    if has(
        plural,
        "how-many hidden|extra",
        "how-many attacks hidden|discard|lose|must",
        "how-many exert|turns|times|copies",
    ):
        raise NoVerdict("")
    if has(clause, "start hand") and not has(tokens, "num|ability-figure|named|who:B"):
        _spend(clause, *_COUNTING, "start", "hand", "plain", "ability", "draw")
        return Ask("hand limit", what="start")
    if (
        has(tokens, "modifier|damage|attack")
        and has(clause, "left")
        and not has(tokens, "ability|ability-figure|draw|hand-count")
    ):
        _spend(clause, "left")
    for topic, patterns, tags in _NUMBERS:
        if has([*plural, Token(".")], *patterns):
            if topic == "attacks":
                clause.remove(tagged(clause, "attack")[0])
            if (
                topic == "damage"
                and has(tokens, "ability-figure")
                and not tagged(clause, "damage", "take", "lose", "cost")
            ):
                raise NoVerdict("")
            _spend(clause, *_COUNTING, *tags)
            return Ask(topic)
    raise NoVerdict("")


def _yes_or_no(clause: list[Token], tokens: list[Token]) -> Ask:
    if tagged(clause, "cannot", "not") and not tagged(clause, "can", "legal"):
        raise NoVerdict("")
    if tagged(clause, "must"):
        return _owed(clause, tokens)
    if has(
        [*clause, Token(".")],
        ". exhaust $",
        "exhaust who $",
        "do|be who? exhaust $",
        "do|be who? exhaust",
        "work as exhaust",
    ) and has(tokens, "endurance-count"):
        _spend(clause, "exhaust", "work")
        return Ask("exhausts")
    if has(clause, "lose whose named") and len(tagged(tokens, "named")) == 2:
        _spend(clause, "lose")
        return Ask("answers", what="remove")
    if tagged(clause, "behead", "keep-head"):
        ask = Ask("beheads", inverted=bool(tagged(clause, "keep-head")))
        _spend(clause, "behead", "keep-head", "can")
        return ask
    if tagged(clause, "die", "survive", "win") or [one.tag for one in clause if one.tag != "now"][-1:] == ["lose"]:
        ask = Ask("loses", inverted=bool(tagged(clause, "survive")), what="win" if tagged(clause, "win") else "")
        if ask.what and not _gives_power(tokens):
            raise NoVerdict("")
        _spend(clause, "die", "survive", "lose", "win")
        return ask
    if (
        has(clause, "take the? hit|damage|attack|it")
        and tagged(clause, "can", "legal")
        and not tagged(clause, "named", *_DEFENSES)
    ):
        _spend(clause, "take", "hit", "damage", "can", "legal")
        return Ask("must", what="defend", inverted=True)
    if has(clause, "give who hidden"):
        clause.remove(tagged(clause, "give")[0])
        tagged(clause, "who")[-1].text = ""
        clause[:] = clause[clause.index(tagged(clause, "who")[-1]) :]
        return Ask("legal")
    if tagged(clause, "see") and tagged(tokens, "hidden"):
        _spend(clause, "see", "can", "legal", "keep", "ability")
        return Ask("sees")
    if has(clause, "counter damage", "damage counter"):
        _spend(clause, "counter", "damage")
        return Ask("hurts", inverted=True)
    if has(
        clause, "who take damage|extra|num|it", "take damage", "damage hit|who", "a damage", "hit who too"
    ) and not tagged(clause, "can"):
        drop(clause, "extra num")
        _spend(clause, "take", "damage", "hit")
        return Ask("hurts")
    if has(clause, "can keep|hold|hand-count") and tagged(tokens, "hand-count"):
        _spend(clause, "can", "keep", "hold")
        return Ask("must", what="discard", inverted=True)
    if (
        tagged(tokens, "hidden")
        and has(clause, "be hidden", "be attack hidden", "attack hidden")
        and not tagged(clause, "stop")
    ):
        _spend(clause, "can", "legal")
        return Ask("legal")
    inverted = bool(tagged(clause, "illegal"))
    if tagged(clause, "remove", "counter") and tagged(clause, "named"):
        ask = Ask("answers", what=tagged(clause, "remove", "counter")[0].tag, inverted=inverted)
        _spend(clause, "remove", "counter", "can", "legal", "illegal", "work")
        return ask
    if has(clause, "who passes"):
        raise NoVerdict("")
    if tagged(clause, "passes") or has(clause, "attack|square|power-blow hit whose? square? block|guard|named"):
        _spend(clause, "passes", "hit", "can")
        clause.append(Token("stop"))
        return Ask("stops", inverted=True)
    if has(clause, "attack|square stop whose? square? block|guard|dodge") and not has(clause, "stop from|with|vs"):
        raise NoVerdict("")  # It is the attack that would "beat" the block.
    takes = has(clause, "block|guard|named take") and tagged(clause, "can", "do")
    if (
        takes
        or tagged(clause, "stop", "work", "fix", "recall", "carry")
        or (tagged(clause, "vs") and not tagged(clause, "can"))
    ):
        if tagged(clause, "turn") and not tagged(clause, "stop", "work", "carry"):
            raise NoVerdict("")
        _spend(clause, "work", "fix", "recall", "can", "legal", "illegal")
        return Ask("stops", inverted=inverted)
    if has(clause, "whose|the block|defense|guard get"):
        clause.append(Token("stop"))
        return Ask("stops")
    if has([*clause, Token(".")], "be who legal $"):  # "Am I OK?"
        _spend(clause, "legal")
        clause.append(Token("stop"))
        return Ask("stops")
    if tagged(clause, "can", "legal", "illegal") or has(clause, "have left", "who get"):
        _spend(clause, "left", "min")
        _spend(clause, "can", "legal", "illegal", "work")
        return Ask("legal", inverted=inverted)
    if (
        tagged(clause, *_DEFENSES)
        and has(tokens, "attack|square")
        and not tagged(clause, "turn", "hand", "now", "exert")
    ):
        return Ask("stops")
    if tagged(clause, "end"):
        return Ask("legal")
    queried = (
        tokens[-1].value == "?"
        and len(tagged(tokens, "attack", "square", "power-blow", "named", "kind", *_DEFENSES)) > 1
        and tagged(clause, "attack", "square", "power-blow", "named", "kind", *_DEFENSES)
    )
    if (queried or tagged(tokens, "turn", "in-a-row", "then")) and not _opens_a_question(
        [t for t in clause if t.tag not in BREAKS]
    ):
        return Ask("legal")
    raise NoVerdict("")


def _owed(clause: list[Token], tokens: list[Token]) -> Ask:
    _spend(clause, "must")
    if drop(clause, "announce") and tagged(tokens, "hidden"):
        return Ask("sees", what="power")
    if tagged(clause, "exert"):
        if tagged(tokens, "power-blow", "power-block") or has(tokens, "take unexerted|not") or _gives_power(tokens):
            drop(clause, "take not? damage", "stop damage")
            return Ask("needs exertion")
        _spend(clause, "exert")
        return Ask("must", what="exert")
    if tagged(clause, "discard") and not tagged(tokens, "hand-count"):
        drop(clause, "discard again|place|extra? block|attack|dodge|card|num?")
        return Ask("needs discard")
    for what, tags in (("discard", ("discard",)), ("draw", ("draw",)), ("attack", ("attack",)), ("defend", _DEFENSES)):
        if tagged(clause, *tags) and not tagged(clause, "again", "find", "square"):
            _spend(clause, *tags, "ability", "hand", "hand-limit", "max", "play", "up")
            return Ask("must", what=what)
    if drop(clause, "find|play? again block|defense|card stop?"):
        clause.append(Token("stop"))
        return Ask("stops", inverted=True)
    raise NoVerdict("")


def _gives_power(tokens: list[Token]) -> bool:
    cards = (card for token in tokens if token.title for card in token.title.cards)
    return any(map(gives_power, cards))
