"""Scratch positions for trying a card: one for each state of the duel that its needs might ask for."""

import re
from functools import lru_cache
from itertools import chain
from typing import NamedTuple, get_args

from msgspec.structs import replace

from bot.catalog.cards import CardRecord
from bot.catalog.catalog import shipped_catalog
from bot.catalog.playable import engine_card
from bot.engine import Card, Face, State
from bot.engine.effects.phrases import parse_effect
from bot.engine.model import grid
from bot.engine.model.cards import Trait, safe_name
from bot.engine.model.effect import Condition
from bot.engine.model.kinds import KINDS, CardType, FaceKind, alternatives, noun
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
    leads: bool = False  # Its player plays such a sample before trying the card.


SCENES = (
    Scene(),
    Scene(attacked_with="attack"),
    Scene(attacked_with="ranged attack"),
    Scene(defenders="AB"),
    Scene(attacked_with="attack", defenders="AB"),
    Scene(attacked_with="attack", defenders="AB", power=True),
    Scene(specials=True),
    Scene(attacked_with="attack", specials=True),
    Scene(leads=True),
    Scene(leads=True, defenders="B"),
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
    facing = next((one.what.strip('"') for one in _conditions(card) if one.test == "facing"), "")
    found = [sample for sample in map(_sample, named_by(card)) if sample and sample.name != card.name]
    samples, pregame = (
        [one for one in found if (one.kind in ("persona", "pregame")) == early] for early in (False, True)
    )
    # Where the card is a defense, the opponent aims at one of its squares.
    square = grid.each_square(card.defenses[0].grid)[0] if card.defenses else ATTACK.faces[0].grid
    ranged = scene.attacked_with == "ranged attack"
    strike = _gridded("Shot", "ranged attack", square, 2) if ranged else _gridded("Strike", "attack", square, 2, 4)
    weapons = dict.fromkeys(filter(None, (one.for_weapon for one in (card, *samples))))
    weapon = [engine_card(_weapon(title)) for title in weapons][:1]
    held, played = list(dict.fromkeys([BLOCK, DODGE, *samples, EVENT, SITUATION])), [s for s in samples if s.stays]
    card = replace(card, text=()) if blank else card
    piles = {
        "A hand": [*([] if record.pre_game else [card]), ATTACK, ATTACK, *held][:9],
        "B hand": [strike, strike, *dict.fromkeys([*samples, *held])][:9],
        "A pregame": [*([card] if record.pre_game else []), *weapon],
        "B pregame": pregame,
    }
    for seat in "AB":
        piles |= {
            f"{seat} in-play": [] if scene.specials or scene.leads else played,
            f"{seat} discard": [ATTACK, *held],
        }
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


def named_by(card: Card) -> list[str]:
    """The kinds and titles of card that its text names."""
    named = [one.what for one in _conditions(card) if one.test != "facing"]
    named += [what for effect in card.text for what in (effect.what, effect.per, effect.only, effect.of)]
    # A verb's own word, or a count, is no kind of card.
    return [what for what in dict.fromkeys(named) if what in KINDS or re.search('["+/]', what)]


def _conditions(card: Card) -> list[Condition]:
    return [*card.needs, *(effect.condition for effect in card.text if effect.condition)]


def _weapon(title: str) -> CardRecord:
    return CardRecord(id="", title=title, set="", kind="pre-game", pre_game=True, weapon="primary", label="automatic")


@lru_cache(maxsize=256)
def _sample(what: str) -> Card | None:
    """A plain card that is of this kind, or has this title."""
    terms = next(iter(alternatives(what)), ())
    title = next((safe_name(term.name.lstrip("~")) for term in terms if '"' in term.name and not term.negated), "")
    known = (engine_card(card) for card in shipped_catalog() if card.kind != "unknown" and not card.lacks_grid)
    for plain in chain((SITUATION, ATTACK, BLOCK, DODGE, EVENT), _made_for(what), map(_plain, known)):
        sample = replace(plain, name=title, title="") if title else plain
        if sample.is_a(what):
            return sample
    return None


def _made_for(what: str) -> list[Card]:
    """A sample for a kind that is a type of card, or a trait."""
    name = f"Sample {noun(what)}"
    typed = [Card(name, kind) for kind in get_args(CardType) if kind == what]
    model = ATTACK if what in ("dirty-trick", "martial-arts") else SITUATION
    return [*typed, *(replace(model, name=name, traits=(trait,)) for trait in get_args(Trait) if trait == what)]


def _plain(card: Card) -> Card:
    """A shipped card with nothing that would keep either player from using it."""
    traits = tuple(trait for trait in card.traits if trait not in ("signature", "with-attack", "with-defense"))
    return replace(card, name=f"Sample {card.name}", text=(), needs=(), traits=traits, automation="automatic")
