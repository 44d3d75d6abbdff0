"""How long a lasting effect lasts."""

from typing import Literal, NamedTuple, get_args

Unit = Literal["turn", "attack", "primary", "additional", "exertion", "match", "chain", "next", "in-play", "check"]


class Duration(NamedTuple):
    counts: Literal["turns", "attacks", "exertions", "nothing"]
    one: str  # how it is described with a span of 1
    several: str = ""  # and with more, where that differs
    primary: bool | None = None  # where it holds only for the Primary Attack Opportunity, or only for the others
    attack: str = ""  # what to call the one attack that it is for


def _duration(unit: Unit) -> Duration:
    match unit:
        case "turn":
            return Duration("turns", "", ", for {} turns")
        case "attack":
            return Duration("attacks", " on the next attack", ", for {} attacks", attack="next attack")
        case "primary":
            return Duration("attacks", " on the Primary Attack", primary=True, attack="Primary Attack")
        case "additional":
            return Duration("attacks", " on the next additional attack", primary=False, attack="next additional attack")
        case "exertion":
            return Duration("exertions", " on the next Exertion", ", for {} Exertions")
        case "match":
            return Duration("nothing", ", for the rest of the duel")
        case "chain":
            return Duration("turns", ", even one already played this turn")
        case "next":
            return Duration("attacks", " on the next attack of that turn", attack="next attack of that turn")
        case "in-play":
            return Duration("nothing", ", while this card is in play")
        case "check":
            return Duration("nothing", ", for one Check or Challenge")


DURATIONS: dict[Unit, Duration] = {unit: _duration(unit) for unit in get_args(Unit)}


def describe_duration(unit: Unit, span: int) -> str:
    duration = DURATIONS[unit]
    return duration.several.format(span) if span > 1 and duration.several else duration.one


def shortened_by_a_turn(unit: Unit, span: int) -> bool:
    """An effect for the next attack or Exertion is for this turn's. One for several waits for them."""
    counts = DURATIONS[unit].counts
    return counts == "turns" or (counts != "nothing" and span <= 1)
