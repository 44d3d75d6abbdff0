"""Moments of a duel that are hard to fit on a phone, in the duel notation and with shipped cards."""

from typing import NamedTuple

from bot.catalog.decks.starters import find_starter
from bot.catalog.playable import library
from bot.engine.notation import read_duel
from tests.support.matches import from_position


class Scene(NamedTuple):
    duel: str  # a position, then the moves that lead to the moment
    board: bool = False  # the public board, in place of the panel of the player to move


def _starter(seat, key):
    deck = find_starter(key).deck
    pile = ", ".join(f"{entry.count}x {entry.name}" for entry in deck.entries if not entry.pre_game)
    return f"{seat} persona: {deck.persona}\n{seat} deck: {pile}\n"


_DEFENSE = """
format classic
A persona: Connor MacLeod
B persona: Duncan MacLeod
A ability: 8
B ability: 9
A hand: Combination, Upper Left Attack, Lower Right Attack, Thrust, Dodge, Upper Left Block, Lower Center Block
A endurance: Back Away, Lower Left Block, Thrust, Extra Shot, Upper Right Attack, 14 Thrust
B endurance: Master's Dodge, 21 Thrust
B hand: Upper Left Block, Upper Center Block, Lower Right Block, Jump, Thrust, Upper Right Attack, Power Blow
A in-play: Quality Blade
A discard: Thrust, Upper Right Block, Power Blow, Lower Left Attack
B discard: Lower Left Block, Middle Left Attack, Trip
A: attack Upper Left Attack (power)
A: end draw
"""

SCENES = {
    "first-turn": Scene(
        f"format classic\nseed phone\nfirst A\n{_starter('A', 'classic.connor')}{_starter('B', 'classic.amanda')}"
    ),
    "hidden-attack": Scene("""
        format classic
        A persona: Duncan MacLeod
        B persona: Amanda
        first B
        A hand: Upper Center Block, Lower Left Attack, Thrust, Lower Right Block, Jump
        B hand: Upper Right Attack, Upper Left Block, Lower Right Block, Left Side Step, Back Away, Thrust, Seduce
        B: attack Upper Right Attack (power)
        B: end draw 1
        A: defend Upper Center Block
        A: attack Lower Left Attack (hidden)
        A: end draw 2
    """),
    "three-attacks": Scene("""
        format classic
        A persona: Amanda
        B persona: Duncan MacLeod
        A hand: Extra Shot, Upper Left Attack, Middle Left Attack, Thrust, Jump, Lower Left Block
        B hand: Upper Left Block, Upper Right Block, Lower Left Block, Jump, Master's Dodge, Thrust, Trip
        A: play Extra Shot
        A: attack Upper Left Attack
        A: attack Middle Left Attack
        A: attack Thrust
        A: end draw 4
    """),
    "fifteen-cards": Scene("""
        format classic
        A persona: Amanda
        B persona: Connor MacLeod
        A hand: Thrust, Lower Left Attack
        B hand: Upper Left Attack, Middle Right Attack, Lower Center Attack, Thrust, Upper Left Block, \
            Upper Center Block, Lower Right Block, Left Guard, Dodge, Back Away, Combination, Power Blow, Head Shot, \
            Quality Blade, Continuity
        A: attack Thrust
        A: end draw 1
    """),
    "situations": Scene("""
        A persona: The Kurgan
        A pregame: Chainsaw
        A in-play: Disgruntled Mortal, Alex Johnson, Guardian, Mimes, Watcher, Fabulous Freebirds, Labyrinth
        B in-play: Protected Resources, Disgruntled Mortal, Guardian, Mimes, Trench Coat, Watcher
        A hand: Upper Center Attack, Thrust, Lower Left Block
        B hand: Upper Left Block, Upper Center Block, Lower Right Block, Thrust, Lower Left Attack, Holy Ground
        A: attack Upper Center Attack
        A: end draw 1
    """),
    "defense": Scene(_DEFENSE),
    "board": Scene(_DEFENSE, board=True),
}


async def stage(sim, scene, *, text_only):
    """Plays the scene's moves in a match. Returns the player to move, and the message."""
    duel = await from_position(sim, scene.duel, clock="3d", text_only=text_only, names=("Alice", "Bob"))
    for _, _, written in read_duel(scene.duel, library()).moves:
        await duel.change(lambda tx, action=written.action: tx.play(action))
    user = await duel.mover()
    return user, duel.boards[-1] if scene.board else await duel.panel(user)
