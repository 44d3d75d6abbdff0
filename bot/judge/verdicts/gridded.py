"""The attacks and defenses that a question may mean where it names a square, or only a kind."""

from dataclasses import replace
from functools import cache

from bot.catalog.cards import CardRecord
from bot.catalog.catalog import Catalog, shipped_catalog
from bot.judge.verdicts.facts import Facts, Move, NoVerdict
from bot.vocabulary import SQUARES

_ROWS = {"U": "Upper", "M": "Middle", "L": "Lower"}
_COLUMNS = {"L": "Left", "C": "Center", "R": "Right"}
# Corners first: whatever a block closes, one of them is open.
_ATTACK_ORDER = ("UL", "LR", "UR", "LL", "MC", "UC", "ML", "MR", "LC")


def square_name(square: str) -> str:
    return f"{_ROWS[square[0]]} {_COLUMNS[square[1]]}"


@cache
def basic(kind: str, square: str) -> CardRecord | None:
    """The basic attack on that square, or the basic block that is named for it."""
    cards = (card for card in shipped_catalog() if card.basic and card.kind == kind and card.origin == "shipped")
    return next((card for card in cards if card.grid == square or card.title == f"{square_name(square)} Block"), None)


def card_of(move: Move) -> CardRecord | None:
    """None for a card that the question describes, but that is no known one."""
    if move.cards:
        return move.cards[0]
    if len(move.squares) != 1:
        return None
    if move.action == "attack":
        printed = basic("attack", move.squares[0])
        return printed if printed and not (move.kind or move.text) and move.amount in (None, printed.damage) else None
    if move.kind in ("dodge", "guard") or not (block := basic("block", move.squares[0])):
        raise NoVerdict(f"I know no {square_name(move.squares[0])} {move.kind.title()}. Name the card.")
    return block


def squares_of(move: Move) -> tuple[str, ...]:
    card = card_of(move)
    return card.squares if card and "any-square" not in card.traits else move.squares


def name_of(move: Move) -> str:
    if move.cards:
        return move.cards[0].name if len({card.name for card in move.cards}) == 1 else move.cards[0].title
    if card := card_of(move):
        return card.name
    kind = move.kind.title() if move.kind else "attack" if move.action == "attack" else "defense"
    kind = kind.lower() if move.kind in ("block", "dodge", "defense") else kind
    damage = "" if move.amount is None else f"{move.amount}-damage "
    where = "every square" if len(move.squares) == len(SQUARES) else " ".join(move.squares)
    return f"{'an' if (damage or kind)[0] in 'aAEIO8' else 'a'} {damage}{kind}" + (f" on {where}" if where else "")


def takes_any_card(move: Move, facts: Facts) -> bool:
    """Whether the question is if any card of its kind would do, as in "can I still attack?"."""
    if not move.asked or move.identified or move.again or facts.ask.everywhere or facts.ask.particular:
        return False
    return not move.particular or move.action == "attack"


def attack_choices(move: Move) -> list[Move]:
    squares = [square for square in _ATTACK_ORDER if move.identified or square in (move.area or SQUARES)]
    return [replace(move, cards=(), squares=(square,)) for square in squares]


def defense_choices(move: Move, catalog: Catalog, *, takes_any: bool = False) -> list[Move]:
    kind = "block" if move.identified else move.kind
    area = SQUARES if move.identified else move.area or SQUARES
    if kind in ("guard", "dodge") and move.area:
        raise NoVerdict(f"I know no such {kind.title()}. Name the card.")
    choices = []
    if kind in ("block", "defense"):
        squares = [square for square in area if basic("block", square)]
        choices += [replace(move, cards=(), kind="block", squares=(square,)) for square in squares]
    if kind == "guard" or move.identified:
        guards = [card for card in catalog if card.kind == "guard" and card.origin == "shipped" and not card.reprint_of]
        choices += [replace(move, cards=(card,), kind="guard", squares=()) for card in guards]
    if kind == "dodge" or (kind == "defense" and not (move.power or move.plain or move.outcome)) or move.identified:
        choices.append(replace(move, cards=(), kind="dodge", squares=SQUARES))
    if kind == "dodge" and not (move.plain or takes_any):
        dodges = (card for card in catalog if card.kind == "dodge" and card.label == "automatic" and card.effects)
        choices += [replace(move, cards=(card,), squares=()) for card in dodges if not card.reprint_of]
    if not choices:
        raise NoVerdict("No basic block has such a grid. Name the card.")
    return choices


def covers(defense: Move, attack: Move) -> bool:
    return set(squares_of(attack)) <= set(squares_of(defense))
