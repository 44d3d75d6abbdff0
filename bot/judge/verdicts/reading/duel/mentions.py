"""The attacks, defenses and other moves that one clause speaks of."""

from dataclasses import dataclass, field

from bot.catalog.cards import ATTACKS, DEFENSES, CardRecord
from bot.judge.verdicts.facts import OTHER, Action, Move, NoVerdict, Seat
from bot.judge.verdicts.reading.patterns import BREAKS, SMALL, seat_of
from bot.judge.verdicts.reading.tokens import Token

_FLAGS = {"plain", "matching", "search", "as-if"}
_DEFENSE_NOUNS = {"block", "dodge", "guard", "defense", "power-block"}
_ATTACK_NOUNS = {"attack", "sort", "power-blow"}
_QUALITIES = {"plain", "matching", "corner", "hidden", "martial", "primal", "urgent", "free", "last", "next", "amount"}
_QUALITIES |= {"primary", "extra", "place", "unprovoked", "undefended", "square", "area", "grid"}
_BEFORE_AN_AREA = {"attack", "power-blow", "play", "hit", "stop", "block", "who", "be"}
_CORNERS = ("UL", "UR", "LL", "LR")


@dataclass(eq=False)
class Mention:
    move: Move = field(default_factory=lambda: Move("A", "attack"))
    owner: Seat | None = None
    count: int = 1
    place: int | None = None  # Among its player's attacks, or defenses.
    definite: bool = False  # It may be one that was told before.
    fresh: bool = False  # It is not.
    both: bool = False
    same: bool = False
    verbal: bool = False  # It has no article, as in "blocked".
    either: bool = False  # A bare square after a block, which may be the block's or its attack's.
    tags: set[str] = field(default_factory=set)
    opposed: bool = False  # It follows "on" or "against".
    repeats: bool = False  # "Another one": it is like the move before it.
    acts: bool = False  # It is a subject, as in "first goes upper left".
    at: int = 0  # The place of its noun among the clause's words.

    @property
    def action(self) -> Action:
        return self.move.action


def mentions_in(clause: list[Token], unread: list[Token]) -> list[Mention]:
    """The tokens that are no part of a mention are added to `unread`."""
    found: list[Mention] = []
    pending = Mention()
    words = [token for token in clause if token.tag not in BREAKS]
    for place, token in enumerate(words):
        before = words[place - 1] if place else Token(".")
        noun = _noun_after(words, place)
        pending.at, pending.opposed = place, pending.opposed or before.tag in ("on", "vs", "to", "for")
        if token.tag == "area" and not noun and before.tag not in _BEFORE_AN_AREA:
            unread.append(token)
        elif _describes(token, pending, noun):
            if not noun and token.tag in ("square", "area", "grid", "hidden", "martial", "primal", "there", "anywhere"):
                pending.either = token.tag == "square" and _is_blank_block(found, before)
                pending = _close(pending, found, before)
            if token.tag == "place":
                following = [word.tag for word in words[place + 1 : place + 2]]
                pending.acts = " " in token.text or following in (["play"], ["be"], ["hit"])
        elif _names(token, pending):
            pending.verbal = before.tag not in _QUALITIES | {"a", "the", "whose", "num", "again", "same"}
            pending = _close(pending, found, before)
        else:
            if pending.tags - {"the", "whose", "a", "it", "only"} and token.tag not in ("to", "of", "only"):
                pending = _close_without_noun(pending, found, unread)
            elif token.tag != "of":
                pending = Mention()
            if token.tag not in SMALL:
                unread.append(token)
    _close_without_noun(pending, found, unread)
    return found


def _noun_after(words: list[Token], place: int) -> str:
    """The tag of the noun that the word describes, if any."""
    for token in words[place + 1 :]:
        if token.tag in _DEFENSE_NOUNS and words[place].tag in ("primal", "plain"):
            return token.tag
        if token.tag in _DEFENSE_NOUNS and place and words[place - 1].tag == "who" and words[place].tag == "square":
            return token.tag  # "I upper left blocked."
        if token.tag in _DEFENSE_NOUNS | _ATTACK_NOUNS | {"kind"}:
            return (
                ""
                if token.text.lower().endswith("ed")
                or (token.value and token.tag == "attack" and words[place].tag == "square")
                else token.tag
            )
        if token.tag not in _QUALITIES or (token.tag == "square" and words[place].tag == "square"):
            break
    return (
        "attack"
        if words[place].tag in ("hidden", "martial", "primal")
        and words[place + 1 : place + 2]
        and words[place + 1].tag == "square"
        else ""
    )


def _describes(token: Token, pending: Mention, noun: str) -> bool:
    move = pending.move
    match token.tag:
        case "whose":
            pending.owner, pending.definite, move.particular = seat_of(token), True, True
        case "the" | "it" | "last":
            pending.definite = move.particular = True
        case "same":
            pending.definite = pending.same = True
        case "again":
            pending.fresh = True
        case "both":
            pending.both = pending.definite = True
        case "num" | "times":
            pending.count = token.number
        case "place":
            pending.place = token.number
        case "primary":
            pending.place = 0
        case "extra":
            move.additional = True
        case "square" | "grid":
            move.squares = tuple(token.value.split())
        case "area":
            move.area = tuple(token.value.split())
        case "corner":
            move.area, move.particular = _CORNERS, True
        case "there":
            move.blocked_square = True
        case "amount":
            move.amount = token.number
        case "plain" | "matching" | "hidden" | "martial" | "primal":
            setattr(move, token.tag, True)
        case "urgent":
            move.search = True
        case "undefended" if noun:
            move.outcome = "hit"
        case "a" | "next" | "free" | "unprovoked" | "anywhere":
            pass
        case _:
            return False
    pending.tags.add(token.tag)
    return True


def _names(token: Token, pending: Mention) -> bool:
    move = pending.move
    match token.tag:
        case "attack":
            move.squares = (token.value,) if token.value else move.squares
        case "sort":
            move.kind = token.value
        case "power-blow":
            move.power = True
            move.amount = move.amount and max(0, move.amount - 2)  # "A 4-damage Power Blow" counts its bonus.
        case "block" | "dodge" | "guard" | "defense":
            move.action, move.kind, move.matching = "defend", token.tag, move.matching or bool(token.value)
        case "power-block":
            move.action, move.kind, move.power = "defend", "block", True
        case "kind":
            move.action, move.kind = "play", token.value
        case "named":
            assert token.title
            move.cards = token.title.cards
            _name_card(move, move.cards[0])
        case _:
            return False
    pending.tags.add(token.tag)
    return True


def _name_card(move: Move, card: CardRecord) -> None:
    if "with-attack" in card.traits or "with-defense" in card.traits:
        move.action = "attack" if "with-attack" in card.traits else "defend"
        move.cards, move.partners = (), (card,)
        move.kind = "block" if move.action == "defend" else ""
    else:
        move.action = "attack" if card.kind in ATTACKS else "defend" if card.kind in DEFENSES else "play"


def _is_blank_block(found: list[Mention], before: Token) -> bool:
    last = found[-1].move if found else None
    blank = bool(
        last and last.action == "defend" and last.kind in ("block", "defense") and not (last.squares or last.cards)
    )
    return blank and before.tag not in ("vs", "whose", "stop")


def _close(pending: Mention, found: list[Mention], before: Token) -> Mention:
    earlier = next((one for one in reversed(found) if one.action == pending.action != "play"), None)
    distinct = (
        pending.either
        or pending.fresh
        or (earlier and None not in (earlier.place, pending.place) and earlier.place != pending.place)
    )
    distinct = distinct or bool(
        earlier and pending.owner and not earlier.owner and earlier.move.hidden and pending.move.power
    )
    if earlier and pending.place is not None and earlier.place is None and earlier.move.identified and pending.definite:
        distinct = distinct or pending.opposed
    distinct = distinct or bool(
        earlier and earlier.count > 1 and pending.move.identified and not pending.tags & {"attack", "block"}
    )
    if (
        earlier
        and not distinct
        and not earlier.either
        and fits(earlier.move, pending.move)
        and {earlier.owner, pending.owner} != set(OTHER)
    ):
        merge(earlier.move, pending.move)
        earlier.owner = earlier.owner or pending.owner
        earlier.count = max(earlier.count, pending.count)
        earlier.place = pending.place if earlier.place is None else earlier.place
        earlier.definite, earlier.both = earlier.definite or pending.definite, earlier.both or pending.both
        earlier.same = earlier.same or pending.same
        earlier.tags |= pending.tags
    else:
        found.append(pending)
    return Mention()


def _close_without_noun(pending: Mention, found: list[Mention], unread: list[Token]) -> Mention:
    """As in "attack twice", "the second", "my primary" and "both"."""
    tags = pending.tags - {"the", "whose", "a", "it", "free", "next", "last"}
    if found and tags and tags <= {"times", "again", "plain", "matching", "unprovoked"}:
        found[-1].count, found[-1].fresh = max(found[-1].count, pending.count), found[-1].fresh or pending.fresh
        merge(found[-1].move, Move("A", found[-1].action, plain=pending.move.plain, matching=pending.move.matching))
    elif (
        tags == {"place"} and not (pending.definite or pending.opposed or pending.acts) and (found or not pending.place)
    ):
        pass  # "Upper Left Block first" only gives the order.
    elif tags & {"place", "primary", "extra", "both"}:
        pending.definite = pending.definite or not pending.move.additional
        pending.count = 1
        _close(pending, found, Token("."))
    elif tags == {"again"} or (tags == {"again", "num"} and pending.count == 1):
        found.append(Mention(repeats=True, fresh=True))
    elif tags - {"plain", "matching"} and not (tags <= {"num", "plain", "matching"} and pending.count == 1):
        unread.append(Token("again" if "again" in tags else "num", str(pending.count), str(pending.count)))
    elif "matching" in tags and "num" in tags:
        found.append(Mention(Move("A", "defend", kind="block", matching=True), fresh=True))
    return Mention()


def fits(one: Move, other: Move) -> bool:
    """Whether they could be the same move."""
    if one.kind != other.kind and not (
        {one.kind, other.kind} & {"", "defense"} or {one.kind, other.kind} == {"block", "guard"}
    ):
        return False
    for named, unnamed in ((one, other), (other, one)):
        if named.cards and (unnamed.squares or unnamed.area):
            return False
        if named.cards and unnamed.kind == "block" and named.cards[0].kind == "dodge":
            return False
        if named.cards and unnamed.kind == "dodge" and named.cards[0].kind != "dodge":
            return False
    pairs = ((one.cards, other.cards), (one.squares, other.squares))
    return all(not mine or not theirs or mine == theirs for mine, theirs in pairs)


def merge(into: Move, other: Move) -> None:
    if other.kind not in ("", "defense") and into.kind != "guard":
        into.kind = other.kind
    into.kind = into.kind or other.kind
    into.partners = tuple(dict.fromkeys((*into.partners, *other.partners)))
    for name in ("cards", "squares", "area", "outcome", "phase"):
        setattr(into, name, getattr(into, name) or getattr(other, name))
    for name in ("amount", "exerts", "icons"):
        setattr(into, name, getattr(other, name) if getattr(into, name) is None else getattr(into, name))
    flags = "matching plain power search as_if hidden martial primal additional blocked_square particular last_turn"
    for name in flags.split():
        setattr(into, name, getattr(into, name) or getattr(other, name))


def unclear(what: str) -> NoVerdict:
    return NoVerdict(f"I cannot tell {what}.")
