"""Odds as text."""

from collections.abc import Sequence
from fractions import Fraction

from bot.opponent.odds import Chance
from bot.render.duel.text import Escape

_SHUFFLED = "If an effect has shown you the top of your Endurance, these figures do not use that."
_LARGEST_DENOMINATOR = 1000


def odds_text(chances: Sequence[Chance], escape: Escape | None = None) -> str:
    lines: list[str] = []
    for chance in chances:
        figure = "not now" if chance.chance is None else _figure(chance.chance)
        what, _, case = chance.what.partition(", if it is ")
        if case and (heading := f"{what}, if it is…") not in lines:
            lines.append(heading)
        lines.append(f"• {case}: {figure}" if case else f"{what}: {figure}")
    if long := [str(c.chance) for c in chances if c.chance and c.chance.denominator > _LARGEST_DENOMINATOR]:
        lines.append(f"Exactly: {', '.join(long)}.")
    lines += dict.fromkeys(chance.note for chance in chances if chance.note)
    if any(chance.chance is not None for chance in chances):
        lines.append(_SHUFFLED)
    return "\n".join(map(escape, lines) if escape else lines)


def _figure(chance: Fraction) -> str:
    if chance in (0, 1):
        return "certain" if chance else "no chance"
    # Rounding must not turn a risk into a certainty.
    percent = "over 99.9" if chance > 0.999 else "under 0.1" if chance < 0.001 else f"{float(chance) * 100:.1f}"
    return f"{percent}% ({chance})" if chance.denominator <= _LARGEST_DENOMINATOR else f"{percent}%"
