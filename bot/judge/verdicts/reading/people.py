"""Who is who: each pronoun and Persona becomes a seat."""

from itertools import pairwise

from bot.catalog.personas import Persona
from bot.judge.verdicts.facts import OTHER, Facts, NoVerdict, Seat
from bot.judge.verdicts.reading.patterns import BREAKS, SMALL, has, seat_of, tagged, take
from bot.judge.verdicts.reading.tokens import Token

_OWNED = {
    "attack",
    "block",
    "dodge",
    "guard",
    "defense",
    "square",
    "area",
    "power-blow",
    "named",
    "kind",
    "sort",
    "hand",
}
_OWNED |= {
    "deck",
    "ability",
    "weapon",
    "next",
    "place",
    "extra",
    "primary",
    "hidden",
    "plain",
    "exert",
    "power",
    "last",
    "turn",
    "incoming",
    "in-play",
}
_OWNED |= {"card", "phase", "martial", "primal", "last-turn", "max", "attribute", "opponent"}
_FIRST_PERSON = ("i", "my")
_PLAYS = ("play", "run", "as")


def seat_people(tokens: list[Token], facts: Facts, *, about_a_deck: bool) -> None:
    for place in range(len(tokens) - 1, 0, -1):
        if tokens[place].tag in ("opponent", "opponents", "off-turn") and tokens[place - 1].tag in ("my", "your"):
            del tokens[place - 1]
    for found in take(tokens, ">card=named ,? the? who=persona num:1 ,?"):  # "Seduce, the Amanda one"
        found.token("who").value = "whose"
        tokens.insert(found.place, found.token("who"))
    for token in tagged(tokens, "someone"):
        token.tag = "opponent" if tagged(tokens, *_FIRST_PERSON) else "you"
    _seat_personas(tokens, facts)
    if has(tokens, "my|his|your power") and not any(side.persona for side in facts.sides.values()) and not about_a_deck:
        raise NoVerdict("That depends on the Persona. Name it.")
    asker = bool(tagged(tokens, *_FIRST_PERSON))
    he: Seat = "B"
    own = facts.sides["A"].persona and not facts.sides["B"].persona and not tagged(tokens, "opponent", "opponents")
    if about_a_deck or (own and has(tokens, "i play|as|be? persona , do he")):
        asker, he = False, "A"
    attacker_is_a = bool(facts.sides["A"].persona) or has(tokens, "i|you|my play? attack|power-blow|square") or asker
    for token, following in pairwise(tokens):
        owns = token.tag in ("my", "your", "his", "opponents")
        owns = owns or (following.tag in _OWNED and (token.tag == "her" or token.value == "whose"))
        if token.persona:
            he = _seat_of(token.persona, facts)
            token.tag, token.value = "whose" if owns else "who", he
            he = "B" if asker else he
        elif token.tag == "defender":
            token.tag, token.value = "who", "B" if attacker_is_a else "A"
            he = seat_of(token)
        elif token.tag in ("i", "my", "you", "your"):
            token.tag, token.value = "whose" if owns else "who", "A"
            he = he if asker else "A"
        elif token.tag in ("opponent", "opponents", "attacker"):
            owns = owns and following.tag in _OWNED
            token.tag, token.value, he = "whose" if owns else "who", "B", "B"
        elif token.tag in ("he", "his", "her"):
            token.tag, token.value = "whose" if owns else "who", he


def _seat_personas(tokens: list[Token], facts: Facts) -> None:
    unseated = []
    for place, token in enumerate(tokens):
        if not token.persona:
            continue
        following = tokens[place + 1]
        if seat := _stated_seat(tokens, place):
            _seat(token.persona, seat, facts)
        elif not _is_version(token, following):
            unseated.append(token.persona)
    for persona in unseated:
        if persona not in (side.persona for side in facts.sides.values()):
            asker = bool(tagged(tokens, *_FIRST_PERSON))
            foe = bool(tagged(tokens, "opponent", "opponents"))
            _seat(persona, "B" if (asker and not foe) or facts.sides["A"].persona else "A", facts)
    for token, following in zip(list(tokens), tokens[1:], strict=False):
        if token.persona and _is_version(token, following):
            assert following.title
            own = tuple(card for card in following.title.cards if token.persona.name in card.owners)
            if not own and any(card.owners for card in following.title.cards):
                raise NoVerdict(f"I do not have the text of {token.persona.name}'s {following.title.title}.")
            following.title = following.title._replace(cards=own or following.title.cards)
            tokens.remove(token)


def _is_version(persona: Token, following: Token) -> bool:
    """Whether it only says whose version a card is, as in "Duncan's Master's Attack"."""
    if not (persona.persona and following.title):
        return False
    own = any(persona.persona.name in card.owners for card in following.title.cards)
    if own and not persona.value:
        return not following.text.lower().endswith(
            ("ed", "ps", "es", "ts", "ks", "ys", "ing")
        )  # A verb: "Amanda seduced".
    return bool(persona.value) and any(card.owners for card in following.title.cards)


def _stated_seat(tokens: list[Token], place: int) -> Seat | None:
    """From "as Amanda", "I play Amanda", "my Amanda deck", "he is Slan" and "against Slan"."""
    start = place
    while start and tokens[start - 1].tag in ("be", "a", "on", *_PLAYS):
        start -= 1
    between, before = tokens[start:place], tokens[start - 1] if start else Token(".")
    tags = {token.tag for token in between}
    if tokens[place].value and tokens[place + 1].tag not in ("deck", "power"):
        return None
    seat: Seat | None = None
    if before.tag in ("i", "my") and before.text.lower() != "me" and ("on" not in tags or before.text.lower() != "i"):
        seat = "A"
    elif before.tag in ("he", "his", "opponent", "opponents") and (between or before.tag != "he"):
        seat = "B"
    elif before.tag in ("vs", "incoming") and not between:
        if tagged(tokens[max(0, start - 3) : start - 1], "i", "play", "be", "in-play") or start == 1:
            tokens[start - 1].tag = "on"
            return "B"
    elif tags & {*_PLAYS} and (before.tag in BREAKS | SMALL or "as" in tags):
        seat = "A"
    elif (
        (tokens[place + 1].tag == "deck" and before.tag != "his")
        or ([token.tag for token in tokens[:place]] in ([], ["with"]) and tokens[place + 1].tag in (",", "."))
        or (
            before.tag == "with"
            and not between
            and start > 1
            and tokens[start - 2].tag in ("attack", "block", "defense", "test")
        )
    ):
        return "A"
    elif before.tag == "from" and not between:
        return "B"
    if seat:
        for token in tagged(between, "play"):
            token.tag = "as"
    return seat


def _seat(persona: Persona, seat: Seat, facts: Facts) -> None:
    if facts.sides[seat].persona not in (None, persona):
        seat = OTHER[seat]
        if facts.sides[seat].persona not in (None, persona):
            raise NoVerdict("I cannot tell which two Personas are in the duel.")
    facts.sides[seat].persona = persona


def _seat_of(persona: Persona, facts: Facts) -> Seat:
    return "A" if facts.sides["A"].persona == persona else "B"
