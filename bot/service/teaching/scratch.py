"""Scratch positions for trying a card: one for each state of the duel that its needs might ask for."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from bot.catalog.cards import CardRecord
from bot.catalog.catalog import shipped_catalog
from bot.catalog.playable import engine_card
from bot.engine import Card, Face, State
from bot.engine.effects.phrases import parse_effect
from bot.engine.model import grid
from bot.engine.model.cards import safe_name
from bot.engine.model.kinds import FaceKind
from bot.engine.notation import read_duel


def _gridded(name: str, kind: FaceKind, squares: int, damage: int = 0, power: int | None = None) -> Card:
    return Card(f"Sample {name}", faces=(Face(kind, squares, damage, power),))


ATTACK = _gridded("Attack", "attack", grid.of(["UC"]), 2, 4)
BLOCK = _gridded("Block", "block", grid.FULL)
DODGE = _gridded("Dodge", "dodge", grid.FULL)
EVENT = Card("Sample Event", "event", text=(parse_effect("opponent damage 1"),))
SITUATION = Card("Sample Situation", "situation")


class Scene(NamedTuple):
    says: str = ""
    lines: str = ""  # of the notation
    attacked_with: FaceKind | None = None  # The opponent moves first, with an attack of this kind.
    attacks_first: bool = False  # Its player attacks before trying the card.
    waits: bool = False  # Its player tries the card only in their second turn.
    defenders: str = ""  # The seats that defend. The others take each hit.
    power: bool = False  # Both make Power Blows and Power Blocks.
    exerts: bool = False  # Both Exert for their attacks.
    specials: bool = False  # The opponent plays the samples of what the card names.


SCENES = (
    Scene(),
    Scene(attacked_with="attack"),
    Scene(attacked_with="ranged attack"),
    Scene(defenders="AB"),
    Scene(attacked_with="attack", defenders="AB"),
    Scene(attacked_with="attack", defenders="AB", power=True),
    Scene(specials=True),
    Scene(attacked_with="attack", specials=True),
    Scene(exerts=True),
    Scene(attacks_first=True),
    Scene(attacks_first=True, waits=True, defenders="B"),
    Scene(attacks_first=True, waits=True),
    Scene(attacked_with="attack", waits=True),
    Scene(lines="A ability: 8"),
    Scene(lines="B ability: 8"),
    Scene(lines="A ability: 3"),
    Scene("The player is Disarmed.", "A is: disarmed"),
    Scene("The player is Prone.", "A is: prone"),
    Scene("The opponent is Disarmed.", "B is: disarmed"),
    Scene("The opponent is Prone.", "B is: prone"),
    Scene("The player is Disarmed.", "A is: disarmed", attacked_with="attack"),
    Scene(lines="A ability: 8", attacked_with="attack"),
)


def position(record: CardRecord, card: Card, scene: Scene, *, blank: bool = False) -> State:
    """The card is with A. Both have a sample of each card that its text names. `blank` leaves out its effects."""
    conditions = [*card.needs, *(effect.condition for effect in card.text if effect.condition)]
    facing = next((one.what.strip('"') for one in conditions if one.test == "facing"), "")
    named = [*(one.what for one in conditions), *(what for e in card.text for what in (e.what, e.per))]
    samples = [sample for what in dict.fromkeys(named) if what != f'"{facing}"' for sample in _sample(what)]
    samples = [sample for sample in samples if sample.name != card.name]
    # Where the card is a defense, the opponent aims at one of its squares.
    square = grid.each_square(card.defenses[0].grid)[0] if card.defenses else ATTACK.faces[0].grid
    ranged = scene.attacked_with == "ranged attack"
    strike = _gridded("Shot", "ranged attack", square, 2) if ranged else _gridded("Strike", "attack", square, 2, 4)
    weapon = [engine_card(_weapon(record.for_weapon))] if record.for_weapon else []
    held, played = list(dict.fromkeys([BLOCK, DODGE, *samples, EVENT, SITUATION])), [s for s in samples if s.stays]
    card = replace(card, text=()) if blank else card
    piles = {
        "A hand": [*([] if record.pre_game else [card]), ATTACK, ATTACK, *held][:9],
        "B hand": [strike, strike, *dict.fromkeys([*samples, *held])][:9],
        "A pregame": [*([card] if record.pre_game else []), *weapon],
    }
    for seat in "AB":
        piles |= {f"{seat} in-play": [] if scene.specials else played, f"{seat} discard": [ATTACK, *held]}
        piles[f"{seat} endurance"] = [ATTACK, *held] * (40 // (len(held) + 1))
    if card.kind == "illusion":
        piles["A endurance"].insert(0, piles["A hand"].pop(0))
    cards = {one.name: one for pile in piles.values() for one in pile} | {card.name: card}
    lines = [f"{pile}: {', '.join(f'1x {one.name}' for one in held)}" for pile, held in piles.items() if held]
    # Below the maximum, so that a gain shows.
    lines += ["A ability: 12", "B ability: 12", scene.lines, f"first {'B' if scene.attacked_with else 'A'}"]
    state = read_duel("\n".join(lines), lambda name, persona: cards.get(name)).opening.state
    return replace(
        state,
        a=replace(state.a, persona=next(iter(card.owners), "")),
        b=replace(state.b, persona=facing),
    )


def _weapon(title: str) -> CardRecord:
    return CardRecord(id="", title=title, set="", kind="pre-game", pre_game=True, weapon="primary", label="automatic")


def _sample(what: str) -> Iterator[Card]:
    """A card with no text that is of this kind, or has this title."""
    if what.startswith('"'):
        yield Card(safe_name(what), "situation")
    elif what:
        known = (engine_card(card) for card in shipped_catalog() if not card.pre_game)
        models = (card for card in known if card.kind != "unknown" and card.is_a(what))
        if model := next((card for card in (ATTACK, BLOCK, DODGE, SITUATION, EVENT) if card.is_a(what)), None):
            yield model
        elif model := next(models, None):
            name = f"Sample {safe_name(what).replace('-', ' ').title()}"
            sample = Card(name, model.kind, model.faces, traits=model.traits)
            yield sample if sample.is_a(what) else replace(model, text=(), needs=(), automation="automatic")
