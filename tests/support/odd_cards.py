"""Made-up cards that between them use the whole vocabulary, and decks of those or of the 2nd Edition."""

from msgspec.structs import replace

from bot.catalog.cards import SECOND_EDITION
from bot.catalog.catalog import shipped_catalog
from bot.catalog.playable import engine_cards, library
from bot.engine import Deck
from bot.engine.notation import read_card
from bot.vocabulary import GEMS, SQUARES

_ROWS = [f"{row} {column}" for row in ("Upper", "Lower") for column in ("Left", "Center", "Right")]
BASICS = tuple(
    library()(name, "")
    for name in (
        *(f"{square} {kind}" for square in _ROWS for kind in ("Attack", "Block")),
        *("Middle Left Attack", "Thrust", "Middle Right Attack", "Head Shot"),
    )
)

ODD_CARDS = tuple(
    read_card(line)
    for line in """
Slash: attack UR UC UL damage 3/5; icons strength strength; does on hit opponent burn 2
Jab: special attack MC damage 1; does this unblockable; does me extra-attack
Pistol: ranged attack MC damage 3; does on hit opponent discard 1 defense
Kick: attack LC; traits dirty-trick; does on hit opponent prone
Chop: attack UC damage 1/3; traits martial-arts; does me draw 1
Riposte: attack ML or block ML MC MR; icons toughness
Slip: block UL UC or dodge LL LC LR; does on defend me draw 1
Wall: guard UL UC ML MC LL LC
Leap: dodge all; does this misses ranged; does on last me lose-attack
Sidle: dodge UL ML LL; does on last me aim UL ML LL for 1 attack; does on last me hide for 1 attack
Boost: edge
Trick: event
Heave: event; traits with-attack; does this power-blow
Brace: edge; traits with-defense; does this power-block
Combo: event; does me extra-attack; does me may-hide for additional; does me exert-only for additional
Frenzy: event; traits in-place; does me extra-attack 3; does me single-dodge; does me exert-attacks 5
Fury: event; traits in-place; does me exert-all-attacks 6
Mob: event; does both damage 2; does opponent toll 1 dodge
Tonic: event; does me heal 2; does me cycle 2
Peek: edge; does opponent reveal 2; does opponent arrange 3
Rummage: edge; does me sift 3; does me dig; does me search 1 attack; does me retrieve 1
Snatch: event; does opponent discard 1 random; does opponent disarm if die 3
Raid: event; does either remove 1 special; does opponent counter 1 damaging; does me redirect
Flee: event; needs defense-phase; does me avoid all; does both refill; does me skip-attack-phase
Endure: edge; needs pending attack; does me take-all; does me prevent damage
Cage: situation; does opponent capture 1 from hand random; does on use me exchange
Foil: situation; does on spend opponent counter event
Second Wind: object; does on spend me extra-exertion; does on spend me rearm; does on spend me stand
Hex: situation; lasts 2 turns; does while opponent restrict block from hand; does on expire opponent lose 1
Stance: situation; traits standing unique; lasts 2 defenses; does while me allow free-power-block
Lens: object; does while me allow see-hidden; does while me allow extra-card; does while me allow as-if
Alley: location; does while both exertion-size -2 min 1; does while both must-exert
Friend: ally; does while me ability +1; does on attack me draw 1 max 1; does while me allow discard-to-top
Scheme: plot; does on turn opponent damage 1 per plot; does on draw me leave
Gash: wound; does while opponent hand-size -2
Mirage: illusion; does opponent cost attack
Gag: event; does opponent prevent exertion; does opponent prevent draw; does opponent restrict special
""".strip().split("\n")
)


def odd_deck(rng, gems=False):
    cards = [*BASICS, *BASICS, *rng.sample(ODD_CARDS, 12) * 2]
    if gems:
        gem_of = {card.name: (rng.choice(GEMS[:2]),) for card in cards}
        cards = [replace(card, gems=gem_of[card.name]) for card in cards]
    return Deck(tuple(cards), attributes=rng.choice([(7, 2, 4, 5, 4), (4, 5, 6, 1, 6)]))


# What the 2nd Edition cards name, and the rulebook does not print.
_NAMED = tuple(
    read_card(line)
    for line in """
Disarm: event; does opponent disarm
Bear Style: situation
Risk Management: situation; traits cumulative
Evade: Escape: dodge all; does on last me lose-attack 1
Evade: Back Away: dodge all; does this misses ranged; does on last me restrict melee
Shove: event; does opponent prone
Salvage: edge; does me rearm
""".strip().split("\n")
)
_WEAPON = read_card("Blade: weapon; hands 1")


def second_edition_deck(rng, gems=False):
    """Any of the cards may meet: grids and gems are made up, and every card is for the deck's Persona and weapon."""
    records = [
        replace(card, grid=rng.choice(SQUARES)) if card.lacks_grid else card
        for card in shipped_catalog()
        if card.set == SECOND_EDITION
    ]
    cards = [
        replace(card, owners=(), for_weapon=_WEAPON.name if card.for_weapon else "")
        for card in engine_cards(records).values()
    ]
    pregame = [card for card in cards if card.kind in ("persona", "pregame") and card.weapon != "primary"]
    played = [card for card in cards if card.kind not in ("persona", "pregame")]
    deck = [*BASICS, *BASICS, *rng.sample(_NAMED, 4), *rng.sample(played, 20) * 2]
    gem_of = {card.name: (rng.choice(GEMS[1:3]),) if gems or rng.random() < 0.5 else None for card in deck}
    longsword = [card for card in cards if card.weapon == "primary"]
    return Deck(
        tuple(replace(card, gems=gem_of[card.name]) for card in deck),
        (rng.choice([_WEAPON, _WEAPON, *longsword]), *rng.sample(pregame, 3)),
    )
