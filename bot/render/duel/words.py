"""The phrases that the text, the pictures and their alt text share. All are plain text, still to be escaped."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from bot.engine import FORMATS, OTHER, Card, Face, Seat, View
from bot.engine.effects.table import VerbName
from bot.engine.model.state import ChoiceKind
from bot.engine.model.wording import chosen
from bot.engine.views import AttackView, PieceView, SideView
from bot.text import clip, counted

Names = Mapping[Seat, str]

PHASES = {"may-do": "May Do/Must Do", "defense": "Defense", "attack": "Attack", "draw": "Draw/Discard"}
STATUSES = {"pending": "pending", "successful": "hit", "unsuccessful": "stopped", "removed": "removed"}
GUARD_UP = "Guard up"

_LONGEST_NAME = 40
_PLAYER = re.compile(r"\{([AB])\}")
_WAITS: dict[ChoiceKind, str] = {
    "attack": "to pick an attack", "defense": "to pick a defense", "test": "to go on with a Test",
    "counter": "to counter or pass", "consent": "to agree or refuse", "gem": "to name a gem",
    "must-do": "to choose what to do first", "exertion": "to Exert or not", "result": "to accept or refuse the result",
    "mode": "to choose what a card does", "gems": "to count gems",
}  # fmt: skip
_LIMITS: dict[VerbName, str] = {"unblockable": "No block", "undodgeable": "No dodge", "exert-only": "Exert only"}
# What a way of playing a card does, in brief. Card text can change each, and the rule entries have the rest.
_WAYS = {
    "Power Blow": "normally +2 damage for an Exertion; they may answer Hidden",
    "Power Block": "normally stops all of a Power Blow, for an Exertion",
    "Hidden": "face down, so they must guess",
    "Martial": "a hit discards your Strength in cards from their Endurance",
    "as if from an Exertion": "counts as Exerted, with no cards turned",
}
_PRIMAL = {True: "a Strength Test for up to +2 damage", False: "a Toughness Test to prevent Primal Damage"}
_WINS = {
    "head-shot": "by a Head Shot", "ability": "on Ability", "card": "by a card's effect",
    "concession": "by concession", "time": "on time", "judge": "by a judge's decision",
}  # fmt: skip


def player(names: Names, seat: Seat) -> str:
    """A name on one line, and short enough to repeat."""
    return _tidied(names[seat]) or f"Player {seat}"


def _tidied(name: str) -> str:
    printable = "".join(c if c.isprintable() or c == "\u200d" else " " for c in name)
    return clip(" ".join(printable.split()), _LONGEST_NAME)


def fill(sentence: str, names: Names) -> str:
    """Puts in the players. One pass, so that a player who is called `{B}` stays so."""
    if "{" not in sentence:
        return sentence
    return _PLAYER.sub(lambda found: player(names, "A" if found[1] == "A" else "B"), sentence)


def seating(view: View) -> tuple[Seat, Seat]:
    """Far side first, as at a table. The public board keeps A on top."""
    return (OTHER[view.seat], view.seat) if view.seat else ("A", "B")


def setting(view: View) -> str:
    extras = chosen({"table mode": view.rules.table, "End Game": view.end_game})
    return " · ".join([FORMATS[view.rules.format].title, *extras])


def phase(view: View) -> str:
    return "Duel over" if view.outcome else f"{PHASES[view.phase]} Phase"


def headline(view: View, names: Names) -> str:
    """Who must do what now, or who won."""
    if view.outcome and view.outcome.how == "void":
        return "The duel is void"
    if view.outcome:
        how = _WINS.get(view.outcome.how, "")
        return f"{player(names, view.outcome.winner)} wins {how}".strip() if view.outcome.winner else "A draw"
    who = player(names, view.to_move or view.active)
    if view.choice:
        return f"{who} {_WAITS.get(view.choice.kind, 'to choose')}"
    return f"{who} to {'defend' if next_attack(view) else 'move'}"


def next_attack(view: View) -> AttackView | None:
    """The Pending Attack that the player whose turn it is must meet first."""
    chain = () if view.outcome else view.side(OTHER[view.active]).chain
    return next((attack for attack in chain if attack.status == "pending"), None)


def conditions(side: SideView) -> list[str]:
    return hindrances(side) + ([GUARD_UP] if side.guard else [])


def hindrances(side: SideView) -> list[str]:
    return chosen(
        {"Disarmed": side.weapon == "disarmed", "Weapon broken": side.weapon == "broken", "Prone": side.prone}
    )


def zones(side: SideView) -> list[tuple[str, str]]:
    found = [("Hand", f"{side.hand}/{side.hand_limit}"), ("Endurance", str(side.endurance))]
    found.append(("Discard", str(len(side.discard))))
    return found + [(zone, str(n)) for zone, n in (("Removed", len(side.removed)), ("Exerted", side.exerted)) if n]


def coming(side: SideView) -> int:
    """The change at their next Ability Adjustment Phase, as things stand."""
    return sum(change for change, _ in side.adjustments)


def in_play(side: SideView, *, staying: bool = False) -> list[str]:
    """Cards in play, less those that the Attack Chain shows. With `staying`, less all that the next Sweep clears."""
    attacks = Counter(a.card.name if a.card else None for a in side.chain if a.status != "removed")
    shown: Counter[str] = Counter()
    for piece in side.in_play:
        name = piece.card.name if piece.card else None
        if not piece.stays and (staying or attacks[name]):
            attacks[name] -= 1
        elif not (piece.card and piece.card.kind == "persona" and name == side.persona and _is_plain(piece)):
            shown[_piece(piece)] += 1
    return [name if count == 1 else f"{name} ×{count}" for name, count in shown.items()]


def _is_plain(piece: PieceView) -> bool:
    return not (piece.nullified or piece.markers or piece.captured or piece.lost)


def _piece(piece: PieceView) -> str:
    name = piece.card.name if piece.card else "Face-down card"
    if _is_plain(piece):
        return name
    holds = f"holds {', '.join(piece.captured_names) or piece.captured}"
    notes = chosen(
        {"nullified": piece.nullified, counted(piece.markers, "counter"): piece.markers, holds: piece.captured}
    )
    notes += [piece.lost] if piece.lost else []
    return f"{name} ({'; '.join(notes)})"


def attack_name(attack: AttackView) -> str:
    return attack.card.name if attack.card else "Hidden Attack"


def attack_traits(attack: AttackView) -> list[str]:
    traits = {
        "Head Shot": attack.head_shot,
        "Power Blow": attack.power,
        f"Primal {attack.primal}": attack.primal is not None,
        "Martial": attack.martial,
        "Hidden": attack.hidden and attack.card,
        "Special": attack.kind == "special attack",
        "Ranged": attack.kind == "ranged attack",
    }
    return chosen(traits)


def attack_limits(attack: AttackView) -> list[str]:
    """The few of its notes that decide what can defend it."""
    return [short for verb, short in _LIMITS.items() if verb in attack.verbs]


def ways_explained(ways: Sequence[str], attack: bool) -> str:
    """Where there are several, only the gist of each."""
    known = _WAYS | {"Primal": _PRIMAL[attack]}
    found = [known[way] for way in ways if way in known]
    text = "; ".join(part.partition(";")[0] if len(found) > 1 else part for part in found)
    return text[:1].upper() + text[1:]


def attack_result(attack: AttackView) -> str:
    met = attack.defense
    if met is None:
        return STATUSES[attack.status]
    name = f"{met.name} (Power Block)" if met.power else met.name
    if met.successful:
        return f"{'dodged' if met.kind == 'dodge' else 'blocked'} by {name}"
    return f"{STATUSES[attack.status]}; {name} failed"


def card_kind(card: Card) -> str:
    return " / ".join(map(face_kind, card.faces)) or card.kind.replace("pregame", "pre-game").title()


def face_kind(face: Face) -> str:
    return face.kind.title() + (f" {face.damage}" if "attack" in face.kind else "")
