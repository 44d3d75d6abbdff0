"""Verbs for Attribute Checks and Challenges. The effects after one on its card can use its result."""

from itertools import combinations
from typing import Literal

from msgspec.structs import replace

from bot.engine.effects.deciding import AGREE, Deciding
from bot.engine.effects.instant import EffectRun, Instant
from bot.engine.effects.targeting import is_direct_damage
from bot.engine.mechanics import gem_checks
from bot.engine.mechanics.endurance import take_top
from bot.engine.mechanics.exertion import count_exertion, finish_exertion
from bot.engine.mechanics.results import same_card
from bot.engine.model.wording import NAME, because
from bot.text import counted
from bot.vocabulary import GEMS

CheckVerb = Literal["check", "may-check", "challenge", "exert", "soften"]

_ONE_GEM = {gem: gem.title() for gem in GEMS}
_GEMS = {gems: gem_checks.gem_names(gems) for gems in (*GEMS, *map("/".join, combinations(GEMS, 2)))}


# fmt: off
def check_verb(name: CheckVerb) -> Instant:
    match name:
        case "check":
            return Instant("makes an Attribute Check for {word} gems", ("word",), words=_GEMS, must_do=True,
                does=lambda run: gem_checks.check(run.events, run.clause), consent="on opponent",
                entry="soft-exertions", shortcuts={"strength": "attribute check"})
        case "may-check":
            return Instant("may make an Attribute Check for {word} gems", ("word",), words=_GEMS, must_do=True,
                does=Deciding("You may make a Soft Exertion for {word} gems", lambda state, clause: {AGREE: 0},
                    lambda events, clause, _: gem_checks.check(events, clause), optional=True),
                stopped_by="exertion", entry="soft-exertions", shortcuts={"strength": "optional check"})
        case "challenge":
            return Instant("starts an Attribute Challenge for {word} gems", ("word",), words=_ONE_GEM, consent="always",
                does=lambda run: gem_checks.challenge(run.events, run.clause), entry="soft-exertions",
                shortcuts={"strength": "attribute challenge"})
        case "exert":
            return Instant("makes an unmodified Hard Exertion", does=_exert, must_do=True, stopped_by="exertion",
                consent="on opponent", entry="hard-exertions", everyday="hard exertion")
        case "soften":
            return Instant("prevents {n} of this card's Direct Damage", ("amount",), does=_soften,
                entry="damage-vs-ability-loss", everyday="prevent direct damage")
# fmt: on


def _exert(run: EffectRun) -> None:
    size = run.player.state.rules.exertion_size
    if run.player.turn.seat == run.seat:
        count_exertion(run.events, run.seat)
    run.events.say(f"{NAME[run.seat]} Exerts {counted(size, 'card')}{because(run.clause)}.", "hard-exertions")
    finish_exertion(run.events, run.seat, take_top(run.events, run.seat, size, "exerted"))


def _soften(run: EffectRun) -> None:
    left, kept = run.effect.amount, []
    for clause in run.player.state.lasting:
        if same_card(clause, run.clause) and is_direct_damage(clause, run.seat):
            used = min(left, clause.effect.amount)
            left, clause = (
                left - used,
                replace(clause, effect=replace(clause.effect, amount=clause.effect.amount - used)),
            )
            if not clause.effect.amount:
                continue
        kept.append(clause)
    run.events.lasting(kept)
    run.events.say(f"{NAME[run.seat]} prevents {run.effect.amount - left} damage{because(run.clause)}.")
