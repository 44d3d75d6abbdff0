"""Every verb by its name, and an effect in plain words."""

from typing import cast, get_args

from msgspec.structs import replace

from bot.engine.effects.instant import Instant, OnAttack
from bot.engine.effects.verbs.attacks import AttackVerb, attack_verb
from bot.engine.effects.verbs.cards import CardVerb, card_verb
from bot.engine.effects.verbs.checks import CheckVerb, check_verb
from bot.engine.effects.verbs.in_play import InPlayVerb, in_play_verb
from bot.engine.effects.verbs.player import PlayerVerb, player_verb
from bot.engine.effects.verbs.weapons import WeaponVerb, weapon_verb
from bot.engine.mechanics.conditions import describe_condition
from bot.engine.model import grid
from bot.engine.model.cards import Card
from bot.engine.model.durations import DURATIONS, describe_duration
from bot.engine.model.effect import ALL, COUNTS, TRIGGERS, USES, Condition, Effect
from bot.engine.model.kinds import a_card, noun, plural, some_cards
from bot.engine.model.lasting import LASTING, Lasting, LastingName, changes, timing
from bot.engine.model.state import Clause
from bot.engine.model.verb import Option
from bot.engine.model.wording import NAME, because

VerbName = CardVerb | InPlayVerb | AttackVerb | PlayerVerb | WeaponVerb | CheckVerb | LastingName

_COUNTED: dict[str, str] = dict(COUNTS.items())
VERBS: dict[str, Instant | Lasting] = {
    **{name: card_verb(name) for name in get_args(CardVerb)},
    **{name: in_play_verb(name) for name in get_args(InPlayVerb)},
    **{name: attack_verb(name) for name in get_args(AttackVerb)},
    **{name: player_verb(name) for name in get_args(PlayerVerb)},
    **{name: weapon_verb(name) for name in get_args(WeaponVerb)},
    **{name: check_verb(name) for name in get_args(CheckVerb)},
    **LASTING,
}

_ON_A_CARD_FOR_A_TIME: tuple[VerbName, ...] = ("nullify", "ignore-card")
_PILES = {
    "hand": "the hand", "endurance": "the Endurance", "discard": "the Discard Pile", "play": "play",
    "removed": "outside the game", "bottom": "the bottom of the Endurance", "exertion": "an Exertion", "": "play",
}  # fmt: skip


def verb_of(effect: Effect) -> Instant | Lasting:
    return VERBS[effect.verb]


def verb_name(effect: Effect) -> VerbName:
    """The name with its type, so that mypy checks what it is compared with. No unknown verb gets into a duel."""
    return cast(VerbName, effect.verb)


def does(card: Card, name: VerbName) -> bool:
    """`Card.does`, with a name that mypy checks."""
    return card.does(name)


def instant(effect: Effect) -> Instant | None:
    return verb if isinstance(verb := VERBS.get(effect.verb), Instant) else None


def is_must_do(effect: Effect) -> bool:
    """Whether its player does it themselves, and so only in their own turn."""
    at_once = effect.random or effect.when or effect.mode
    return (verb := instant(effect)) is not None and verb.must_do and not at_once


def is_question(effect: Effect) -> bool:
    """Whether somebody may have to pick something for it."""
    return (verb := instant(effect)) is not None and not callable(verb.does)


def options_of(name: str) -> tuple[Option, ...]:
    """What a phrase may add to that verb. Any mark can be for attacks of one kind."""
    verb = VERBS[name]
    return (*verb.options, "only") if isinstance(verb, Lasting) and verb.timing == "attack" else verb.options


def takes_a_duration(name: str) -> bool:
    verb = VERBS[name]
    return verb.timing in ("player", "attack") if isinstance(verb, Lasting) else name in _ON_A_CARD_FOR_A_TIME


def on_attack(effect: Effect) -> OnAttack | None:
    return verb.on_attack if (verb := instant(effect)) else None


def waits_for_a_hit(effect: Effect) -> bool:
    """Whether, applied to an attack, it lands on the defender if that attack succeeds."""
    return not (on_attack(effect) or timing(effect) == "attack" or changes(effect, "added squares"))


class _Amount(int):
    """`{n}` is the number, and `{n:card}` has its noun after it: `1 card`, `2 cards`."""

    def __format__(self, noun: str) -> str:
        number = "all" if self == ALL else str(int(self))
        return f"{number} {noun if self == 1 else plural(noun)}" if noun else number


def describe(effect: Effect, subject: str) -> str:
    """One sentence, less its full stop. The subject is a player, or an attack where `who` is `this`."""
    verb = verb_of(effect)
    duration, condition = describe_duration(effect.unit, effect.span), effect.condition
    # Where it is for a single attack, the sentence names that attack in place of the duration.
    one = DURATIONS[effect.unit].attack if effect.span == 1 else ""
    marks_attacks = effect.who != "this" and timing(effect) == "attack"
    if one and (marks_attacks or "{attacks}" in verb.says):
        duration = ""
    if effect.unit == "attack" and effect.span > 1 and "{attacks}" in verb.says:
        one, duration = f"next {effect.span} attacks", ""
    if marks_attacks and condition == Condition("second"):
        duration, condition = f"{duration}, if it is not the turn's first", None
    only = effect.only
    if marks_attacks and one:
        subject = f"{subject}'s {one}" if subject else f"Their {one}"
    elif marks_attacks:
        attack, only = noun(only or "attack").strip('"'), ""
        subject = f"Each {attack} by {subject}" if subject else f"Each {attack}"
    elif effect.who != "this" and changes(effect, "added squares"):
        subject = f"{subject}'s Guard"
    text = f"{subject} " + verb.says.format(
        n=_Amount(effect.amount),
        signed=f"{effect.amount:+}",
        what=a_card(effect.what),
        word=verb.words.get(effect.what),
        cards=_cards(effect) + (" at random" if effect.random else ""),
        price=_price(effect),
        priced=a_card(effect.what) if effect.pay else "one",
        causes=plural(noun("" if effect.of == "opponent" else effect.of or "event")),
        zone=_PILES[effect.zone],
        to=_PILES[effect.to],
        source=f" from {_PILES[effect.zone]}" if effect.zone else "",
        squares=grid.names(effect.squares),
        attacks=f"their {one}" if one else "their attacks",
    )
    if effect.of and "{causes}" not in verb.says:
        text += f", when they come from {'the opponent' if effect.of == 'opponent' else a_card(effect.of)}"
    if only:
        text += f", for {a_card(only)} only"
    if effect.per:
        text += f" for each {_COUNTED.get(effect.per) or noun(effect.per) + ' in play'}"
    for word, limit in (("minimum", effect.low), ("maximum", None if effect.on in USES else effect.high)):
        if limit is not None:
            text += f" ({word} {limit})"
    text += {"": "", "now": ", at once", "sweep": ", at their next Sweep"}[effect.when]
    return text + duration + (f", if {describe_condition(condition)}" if condition else "")


def _cards(effect: Effect) -> str:
    if effect.optional and effect.amount == ALL:
        return f"any number of {plural(noun(effect.what))}"
    return "up to " * (effect.optional and effect.amount > 1) + some_cards(effect.amount, effect.what)


def _price(effect: Effect) -> str:
    if effect.pay == "exertion":
        return "make an unmodified Hard Exertion"
    if effect.pay == "ability":
        return f"lose {effect.amount or 1} Ability"
    return f"discard {a_card(effect.pay or effect.what)}" + (
        f" or lose {effect.amount} Ability" if effect.amount else ""
    )


def describe_text(effect: Effect, subject: str) -> str:
    """As a card's text: with its mode and its trigger."""
    mode = f"as choice {effect.mode}, " if effect.mode else ""
    return mode + ("" if effect.on == "play" else f"{TRIGGERS[effect.on]}, ") + describe(effect, subject)


def describe_mark(effect: Effect) -> str:
    """What an effect does to the attack that bears it."""
    return describe(replace(effect, who="this", condition=None, span=1, unit="turn", only=""), "").strip()


def sentence(clause: Clause) -> str:
    """The effect on its player, with the card that it is from."""
    return f"{describe(clause.effect, NAME[clause.seat])}{because(clause)}."
