"""What a player can ask to do, and how the engine says no."""

from typing import Literal

from msgspec import Struct

from bot.engine.model.cards import Card
from bot.engine.model.effect import Effect
from bot.engine.model.grid import Grid
from bot.engine.model.state import Seat

# As `primal`: test until the first success, then ask before each further card.
ASK = -1


class Refusal(Struct, frozen=True, gc=False):
    rule: str  # the id of the judge's entry
    reason: str
    instead: str = ""


class _Action(Struct, frozen=True, omit_defaults=True, tag_field="type", gc=False):
    seat: Seat


class Attack(_Action, frozen=True, tag="Attack"):
    card: str
    exerted: bool = False  # picked from the open Exertion
    face: int = 0  # which attack of a hybrid, from 1; 0 takes the first that is legal
    hidden: bool = False
    power: bool = False
    primal: int = 0
    martial: bool = False
    as_if: bool = False
    with_cards: tuple[str, ...] = ()
    square: Grid = 0  # for an attack whose player picks its square; 0 takes the first that is legal


class Defend(_Action, frozen=True, tag="Defend"):
    card: str
    exerted: bool = False
    face: int = 0
    power: bool = False
    primal: int = 0
    as_if: bool = False
    with_cards: tuple[str, ...] = ()
    square: Grid = 0  # for a defense whose player picks its square; 0 takes the first that is legal


class Carry(_Action, frozen=True, tag="Carry"):
    """Defend with the last successful defense, or with the Guard that is up."""

    power: bool = False
    primal: int = 0


class Take(_Action, frozen=True, tag="Take"):
    """Let the next Pending Attack succeed."""


class Reveal(_Action, frozen=True, tag="Reveal"):
    """See a Hidden Attack, giving up a defense from the hand."""


class Skip(_Action, frozen=True, tag="Skip"):
    """Skip the Primary Attack Opportunity."""


class Guard(_Action, frozen=True, tag="Guard"):
    """Put up an unprovoked Guard."""

    card: str


class Drop(_Action, frozen=True, tag="Drop"):
    """Drop the Guard, or the Standing Defense that is named."""

    card: str = ""


class Exert(_Action, frozen=True, tag="Exert"):
    purpose: Literal["attack", "defense", "nothing"]  # an Illusion may be played from any of them


class Play(_Action, frozen=True, tag="Play"):
    """Play a Special Card, an Edge or a Wound."""

    card: str


class Use(_Action, frozen=True, tag="Use"):
    """Use the power of a card in play."""

    card: str


class Shed(_Action, frozen=True, tag="Shed"):
    """Discard a defense, after a turn in which the opponent did not attack."""

    card: str
    to_top: bool = False


class First(_Action, frozen=True, tag="First"):
    """Do that card's Must Do before the others that wait."""

    card: str


class Recover(_Action, frozen=True, tag="Recover"):
    """Exert for gems, to regain a weapon or one's feet."""

    what: Literal["weapon", "feet"]
    gem: str
    hard: bool = False


class Advance(_Action, frozen=True, tag="Advance"):
    """Go on to the Attack Phase without attacking yet."""


class End(_Action, frozen=True, tag="End"):
    """Adjust Ability, then draw (None: to the limit) or be asked for discards."""

    draw: int | None = None


class Choose(_Action, frozen=True, tag="Choose"):
    option: str
    to_top: bool = False


class GoOn(_Action, frozen=True, tag="GoOn"):
    """Turn another card. In a Test at the table, say how many of the icons it shows."""

    icons: int = 0


class Decline(_Action, frozen=True, tag="Decline"):
    """Pick nothing, stop, or say no."""


class Apply(_Action, frozen=True, tag="Apply"):
    """Carry out card text by hand. `effect.who` is seen from `seat`; `this` means the attack in `attack`."""

    effect: Effect
    card: str = ""
    attack: tuple[Seat, int] | None = None
    trigger: bool = False  # during the opponent's turn
    judge: bool = False  # a judge's correction, made for `seat`


class Declare(_Action, frozen=True, tag="Declare"):
    """Say what a card is. Away from the table it fills an unknown card, or stands in for one in the hand."""

    card: Card
    instead_of: str = ""


class Contest(_Action, frozen=True, tag="Contest"):
    """Refuse the opponent's effects by hand and declared cards that `seat` has not yet played on past."""


class Uphold(_Action, frozen=True, tag="Uphold"):
    """A judge makes those of `seat` final."""


class CallTime(_Action, frozen=True, tag="CallTime"):
    """A round's time is up, so End Game begins with the next turn. It is nobody's move, whichever seat it names."""


class Concede(_Action, frozen=True, tag="Concede"):
    pass


class Finish(_Action, frozen=True, tag="Finish"):
    """End the duel from outside the game, with `seat` the winner unless it is a draw. A void duel has none."""

    how: Literal["time", "judge", "void"]
    draw: bool = False


Action = (
    Attack | Defend | Carry | Take | Reveal | Skip | Guard | Drop | Exert | Play | Use | Shed | Recover | Advance
    | End | Choose | GoOn | Decline | Apply | Declare | Concede | Finish | First | Contest | Uphold | CallTime
)  # fmt: skip
