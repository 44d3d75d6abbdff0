"""Alt text: what a picture shows, with what matters most first, since the end may be cut."""

from collections.abc import Sequence

from bot.engine import OTHER, View
from bot.engine.model import grid
from bot.engine.model.grid import Grid
from bot.engine.model.wording import chosen
from bot.engine.views import AttackView
from bot.render.duel import words
from bot.render.duel.held import Held
from bot.render.duel.words import Names
from bot.text import clip, length

LONGEST = 1024


def board_alt(view: View, names: Names) -> str:
    sides = [view.side(seat) for seat in words.seating(view)]
    said = [words.headline(view, names), f"Turn {view.turn}, {words.phase(view)}"]
    for side in sides:
        facts = [f"Ability {side.ability} of {side.maximum}"]
        facts += ([f"{words.coming(side):+} pending"] if side.adjustments else []) + words.conditions(side)
        facts += [f"{zone} {count.replace('/', ' of ')}" for zone, count in words.zones(side)]
        persona = f" as {side.persona}" if side.persona else ""
        said.append(f"{words.player(names, side.seat)}{persona}: {', '.join(facts)}")
    for seat in (OTHER[view.active], view.active):
        if chain := sorted(view.side(seat).chain, key=lambda attack: attack.status != "pending"):
            said.append(f"Attacks by {words.player(names, seat)}: {'; '.join(map(_attack, chain))}")
    if view.just_blocked and not view.outcome:
        said.append(f"Just blocked: {grid.names(view.just_blocked)}")
    for side in sides:
        if cards := words.in_play(side):
            said.append(f"{words.player(names, side.seat)} has in play {', '.join(cards)}")
    return _fitted(said + [words.fill(effect, names) for side in sides for effect in side.effects])


def _attack(attack: AttackView) -> str:
    facts = [f"{attack.number}, {words.attack_name(attack)}", *words.attack_traits(attack)]
    if attack.grid is not None:
        facts += [f"to {grid.names(attack.grid)}", f"{attack.damage} damage"]
    return ", ".join([*facts, *words.attack_limits(attack), words.attack_result(attack)])


def hand_alt(heading: str, cards: Sequence[Held], incoming: Grid) -> str:
    said = [heading]
    for playable, title in ((True, "Playable now"), (False, "Not playable now")):
        if some := [_held(held) for held in cards if held.playable == playable]:
            said.append(f"{title}: {', '.join(some)}")
    if incoming:
        said.append(f"Marked on each defense is their attack, to {grid.names(incoming)}")
    return _fitted(said)


def _held(held: Held) -> str:
    return " ".join([held.card.name, *chosen({f"×{held.copies}": held.copies > 1, "(turned over)": held.exerted})])


def _fitted(sentences: list[str]) -> str:
    text = ". ".join(sentences) + "."
    # An emoji counts as two.
    start = text[:LONGEST]
    return clip(text, LONGEST - (length(start) - len(start)))
