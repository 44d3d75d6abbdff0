"""A card on one line: `Cleave: attack UL UC damage 3/5; does this unblockable`."""

import re
from typing import Any, cast, get_args

from bot.engine.effects.phrases import parse_condition, parse_effect, write_condition, write_effect
from bot.engine.model import grid
from bot.engine.model.cards import Automation, Card, Face, Trait, safe_name
from bot.engine.model.kinds import CardType, FaceKind
from bot.errors import UserError
from bot.vocabulary import ATTRIBUTES, GEMS, SQUARES

MOST_CLAUSES = 30

_FACE = re.compile(
    r"(special attack|ranged attack|attack|block|guard|dodge)\b(.*?)(?:damage (\d{1,2})(?: ?/ ?(\d{1,2}))?)?"
)
_LASTS = re.compile(r"([1-9][0-9]?) (turn|defense)s?")
_WEAPONS = {"weapon": "primary", "off-hand weapon": "off-hand"}
_NO_GRID = "?"
_KINDS = tuple(kind for kind in get_args(CardType) if kind != "gridded")


def read_card(line: str) -> Card:
    head, *clauses = line.split(";")
    title, colon, kind = head.rpartition(":")
    name = safe_name(title)
    if not colon or not name:
        raise UserError("Write a card as its name, a colon and its kind, such as “Slash: attack UL UC damage 3”.")
    if len(clauses) > MOST_CLAUSES:
        raise UserError(f"A card has at most {MOST_CLAUSES} clauses.")
    fields: dict[str, Any] = {"traits": (), "text": (), "needs": ()}
    for clause in filter(None, map(str.strip, clauses)):
        _read_clause(clause, fields)
    kind = " ".join(kind.lower().split())
    if kind == "ally":
        kind, fields["traits"] = "situation", (*fields["traits"], "ally")
    if kind in _WEAPONS:
        kind, fields["weapon"] = "pregame", _WEAPONS[kind]
    if kind in _KINDS:
        # With no text given, the players apply it by hand.
        fields.setdefault("automation", "automatic" if fields["text"] else "manual")
        return Card(name, cast(CardType, kind), **fields)
    parts = kind.split(" or ")
    if len(parts) > 2:
        raise UserError("A hybrid card joins two kinds with “or”, and no more.")
    faces = tuple(_read_face(part, "dirty-trick" in fields["traits"]) for part in parts)
    if all(face.grid for face in faces):
        return Card(name, faces=faces, **fields)
    if len(faces) > 1:
        raise UserError("A hybrid card needs both of its grids.")
    return Card(name, "unknown", gridless=faces[0], **fields)


def write_card(card: Card) -> str:
    """The line that reads back as the same card, less its summary."""
    faces = (card.gridless,) if card.gridless else card.faces
    kind = next((kind for kind, weapon in _WEAPONS.items() if weapon == card.weapon), card.kind)
    parts = [f"{card.name}: {' or '.join(map(_write_face, faces)) or kind}"]
    lists = {
        "title": safe_name(card.title),
        "traits": " ".join(card.traits),
        "owners": ", ".join(map(safe_name, card.owners)),
        "for-weapon": safe_name(card.for_weapon),
        "hands": str(card.hands or ""),
    }
    parts += [f"{word} {value}" for word, value in lists.items() if value]
    marks = {"icons": card.icons, "gems": card.gems}
    parts += [f"{word} {' '.join(value) or 'none'}" for word, value in marks.items() if value is not None]
    parts += [f"lasts {card.lasts} {card.lasts_unit}"] if card.lasts else []
    parts += [f"needs {write_condition(condition)}" for condition in card.needs]
    parts += [f"does {write_effect(effect)}" for effect in card.text]
    if card.automation != ("automatic" if card.text or faces else "manual"):
        parts.append(card.automation)
    return "; ".join(parts)


def _read_clause(clause: str, fields: dict[str, Any]) -> None:
    word, _, rest = " ".join(clause.split()).partition(" ")
    word = word.lower()
    if word == "does":
        fields["text"] += (parse_effect(rest),)
    elif word == "needs":
        fields["needs"] += (parse_condition(rest),)
    elif word in ("title", "for-weapon"):
        fields[word.replace("-", "_")] = safe_name(rest)
    elif word == "hands" and rest in ("0", "1", "2"):
        fields["hands"] = int(rest)
    elif word == "owners":
        fields["owners"] = tuple(safe_name(owner) for owner in rest.split(","))
    elif word in ("traits", "icons", "gems"):
        known = {"traits": get_args(Trait), "icons": ATTRIBUTES, "gems": GEMS}[word]
        words = tuple(item for item in rest.lower().replace(",", " ").split() if item != "none")
        if not set(words) <= set(known) or len(words) > len(known) * 20:
            raise UserError(f"The {word} are: {', '.join(known)}.")
        fields[word] = words
    elif word == "lasts" and (lasts := _LASTS.fullmatch(rest.lower())):
        fields["lasts"], fields["lasts_unit"] = int(lasts[1]), lasts[2]
    elif word in get_args(Automation) and not rest:
        fields["automation"] = word
    else:
        raise UserError(
            f"“{clause[:40]}” is not part of a card. Use does, needs, traits, title, owners, icons, gems, lasts, "
            "hands (1 or 2) or for-weapon."
        )


def _read_face(text: str, dirty_trick: bool) -> Face:
    match = _FACE.fullmatch(text) if len(text) < 200 else None
    if not match:
        raise UserError(
            f"“{text[:40]}” is not a kind of card. Use one of: {', '.join((*get_args(FaceKind), *_KINDS[:-1]))}."
        )
    kind, squares = cast(FaceKind, match[1]), match[2].replace(",", " ").split()
    if squares != [_NO_GRID] and not (squares and all(map(grid.is_square, squares))):
        raise UserError(
            f"Give the squares as {' '.join(SQUARES)} or all, then any damage as “damage 3” or “damage 3/5”."
        )
    if not kind.endswith("attack"):
        if match[3]:
            raise UserError("Only an attack has damage.")
        return Face(kind, grid.of(squares))
    if match[4] and (kind == "ranged attack" or dirty_trick):
        raise UserError("A Ranged Attack or a Dirty Trick is never a Power Blow, so give it one damage figure.")
    if match[3]:
        return Face(kind, grid.of(squares), int(match[3]), int(match[4]) if match[4] else None)
    if dirty_trick:
        return Face(kind, grid.of(squares))
    return Face(kind, grid.of(squares), 2, 4 if kind == "attack" else None)


def _write_face(face: Face) -> str:
    text = f"{face.kind} {grid.write(face.grid) or _NO_GRID}"
    if face.kind.endswith("attack"):
        text += f" damage {face.damage}" + ("" if face.power is None else f"/{face.power}")
    return text
