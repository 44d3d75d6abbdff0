"""The board, the hand and the log as narrow text, in pages."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from bot.engine import Action, Said, View
from bot.engine.effects.table import VerbName
from bot.engine.model import grid
from bot.engine.model.grid import Grid
from bot.engine.views import AttackView, SideView
from bot.render.duel import words
from bot.render.duel.held import Held, held_cards
from bot.render.duel.words import Names
from bot.render.pages import line_pages
from bot.text import counted, length

Escape = Callable[[str], str]

PAGE = 2000
_GRIDS_ACROSS = 4
_KEY = "X open  # covered  o defense"


class _Markup(NamedTuple):
    """Text with an `escape` goes to Discord, and so is Markdown. Text without one is plain."""

    escape: Escape | None
    limit: int

    def lines(self, text: str, bold: bool = False) -> list[str]:
        """Long text is cut before it is escaped, so that no page ends inside markup."""
        shown = self.escape(text) if self.escape else text
        if length(shown) + 4 > self.limit and len(text) > 1:
            middle = len(text) // 2
            cut = text.rfind(" ", middle // 2, middle) + 1 or middle
            return self.lines(text[:cut].rstrip(), bold) + self.lines(text[cut:], bold)
        return [f"**{shown}**" if bold and self.escape else shown] if shown else []

    def fixed(self, rows: Iterable[str]) -> str:
        return "\n".join(["```", *rows, "```"] if self.escape else (f"  {row}" for row in rows))

    def pages(self, blocks: Sequence[str]) -> list[str]:
        return line_pages(blocks, self.limit)


def board_text(view: View, names: Names, escape: Escape | None = None, limit: int = PAGE) -> list[str]:
    """The whole position. It is one page, unless very much is in play."""
    style = _Markup(escape, limit)
    blocks = [*style.lines(f"Turn {view.turn} · {words.phase(view)} · {words.setting(view)}")]
    for seat in words.seating(view):
        blocks += ["", *_side(view.side(seat), names, style)]
    for seat in sorted(words.seating(view), key=lambda seat: seat == view.active):
        if chain := view.side(seat).chain:
            blocks += [
                "",
                *style.lines(f"Attacks by {words.player(names, seat)}", bold=True),
                *_chain(chain, names, style),
            ]
    blocks.append("")
    if view.just_blocked and not view.outcome:
        blocks += style.lines(f"Just blocked by {words.player(names, view.active)}: {grid.names(view.just_blocked)}")
    return style.pages([*blocks, *style.lines(f"▶ {words.headline(view, names)}", bold=True)])


def _side(side: SideView, names: Names, style: _Markup) -> Iterator[str]:
    yield from style.lines(" · ".join(filter(None, (words.player(names, side.seat), side.persona))), bold=True)
    lines = [" · ".join([f"Ability {side.ability}/{side.maximum}", *words.conditions(side)])]
    if side.adjustments:
        working = ", ".join(f"{change:+} from {why}" for change, why in side.adjustments)
        lines.append(f"Pending {words.coming(side):+}: {working}")
    if side.pending:
        lines.append(f"Attack damage {side.pending}" + (f": {side.pending_sum}" if side.pending_modified else ""))
    lines.append(" · ".join(f"{zone} {count}" for zone, count in words.zones(side)))
    if side.guard:
        lines.append(f"Guard covers {grid.names(side.guard)}")
    if cards := words.in_play(side):
        lines.append(f"In play: {', '.join(cards)}")
    lines += [f"• {effect}" for effect in dict.fromkeys(side.effects)]
    for line in lines:
        yield from style.lines(words.fill(line, names))


def _chain(chain: Sequence[AttackView], names: Names, style: _Markup) -> Iterator[str]:
    for attack in chain:
        working = f" = {attack.damage_sum}" if attack.modified else ""
        damage = [] if attack.damage is None else [f"{attack.damage} damage{working}"]
        notes = [words.fill(note, names) for note in notes_on(attack)]
        facts = ", ".join([*damage, *words.attack_traits(attack), *notes])
        name = f"{words.attack_name(attack)} ({facts})" if facts else words.attack_name(attack)
        yield from style.lines(f"{attack.number}) {name}: {words.attack_result(attack)}")
    for start in range(0, len(chain), _GRIDS_ACROSS):
        some = chain[start : start + _GRIDS_ACROSS]
        rows = ["   ".join([f"{attack.number})".ljust(5) for attack in some]).rstrip()]
        drawn = [_squares(attack.grid, attack.defense.grid if attack.defense else 0) for attack in some]
        rows += map("   ".join, zip(*drawn, strict=True))
        last = start + _GRIDS_ACROSS >= len(chain)
        yield style.fixed([*rows, _KEY] if last and any(attack.defense for attack in chain) else rows)


def notes_on(attack: AttackView) -> list[str]:
    """A note on damage is left out where the sum has it, or where it is about a Power Blow and this is none."""
    left_out: set[VerbName] = set() if attack.damage is None else {"attack-damage", "set-damage", "power-damage"}
    if not attack.power:
        left_out |= {"power-damage", "blocked-damage"}
    # A stored view may have no verbs.
    return [note for note, verb in zip_longest(attack.notes, attack.verbs) if verb not in left_out]


def _squares(struck: Grid | None, covered: Grid) -> tuple[str, ...]:
    """The three rows of an attack's grid, which is None while it is hidden."""
    marks = [
        ("?o" if struck is None else ("·o", "X#")[struck >> index & 1])[covered >> index & 1] for index in range(9)
    ]
    return tuple(" ".join(marks[start : start + 3]) for start in (0, 3, 6))


def hand_text(view: View, legal: Sequence[Action], escape: Escape | None = None, limit: int = PAGE) -> list[str]:
    """The seat's own cards, with what each does. `▶` marks those that can be played now."""
    style, cards = _Markup(escape, limit), held_cards(view, legal)
    blocks: list[str] = []
    if turned := [held for held in cards if held.exerted]:
        heading = "Pick the card that you turned over, if it is one of these" if view.rules.table else "Turned over"
        blocks += [*style.lines(heading, bold=True), *(line for h in turned for line in _card(h, style)), ""]
    blocks += style.lines(hand_heading(view), bold=True)
    return style.pages([*blocks, *(line for held in cards if not held.exerted for line in _card(held, style))])


def hand_heading(view: View) -> str:
    if view.seat is None:
        return "A spectator has no hand"
    side = view.side(view.seat)
    count = counted(side.hand, "card")
    return f"At the table: you hold {count}" if view.rules.table else f"Your hand: {count}, limit {side.hand_limit}"


def _card(held: Held, style: _Markup) -> tuple[str, ...]:
    card = held.card
    faces = " / ".join(f"{words.face_kind(face)}: {grid.write(face.grid)}" for face in card.faces)
    line = f"{'▶' if held.playable else '·'} {card.name}{f' ×{held.copies}' if held.copies > 1 else ''}"
    if card.gridless and not faces:
        faces = f"{words.face_kind(card.gridless)}, needs its grid"
    line += f" ({faces or words.card_kind(card)})"
    # A basic card is its grid and nothing more.
    if "basic" not in card.traits:
        line += f" {card.summary}".rstrip() + f" [{card.automation}]"
    return tuple(style.lines(line))


def log_lines(said: Iterable[Said], names: Names, escape: Escape | None = None) -> list[str]:
    """One line for each. Pass only what `engine.log` gave for the reader's seat."""
    lines = (words.fill(line.text, names) for line in said)
    return list(map(escape, lines) if escape else lines)
