"""Verbs that make attacks, or change what lands on a player."""

from typing import Literal

from msgspec.structs import replace

from bot.engine.actions import Apply, Refusal
from bot.engine.combat import exertion_search
from bot.engine.combat.defense import avoid, take
from bot.engine.combat.defense_checks import improper_lock
from bot.engine.effects.instant import EffectRun, Instant, OnAttack
from bot.engine.effects.targeting import damaging, is_direct_damage
from bot.engine.mechanics.conditions import direct_damage
from bot.engine.mechanics.exertion import exertion_refusal
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.model.effect import Effect
from bot.engine.model.kinds import FACE_TAGS
from bot.engine.model.state import OTHER, Choice, Strike
from bot.engine.model.wording import NAME

AttackVerb = Literal["redirect", "avoid", "take-all", "exert-attacks", "exert-all-attacks", "may-exert-attacks"]


# fmt: off
def attack_verb(name: AttackVerb) -> Instant:
    match name:
        case "redirect":
            return Instant("turns the Direct Damage of the opponent's {causes} back on them", does=_redirect,
                options=("of",), everyday="reflect damage",
                entry="damage-vs-ability-loss")
        case "avoid":
            return Instant("avoids {n:Pending Attack}", ("count", "kind"), does=_avoid, consent="if hidden",
                refusal=lambda player, action: None if action.judge else improper_lock(player),
                on_attack=OnAttack("is avoided", lambda events, _, seat, hit: avoid(events, seat, hit), _resolved),
                entry="attack-resolution", everyday="avoid attack, escape")
        case "take-all":
            return Instant("lets every Pending Attack succeed", does=_take_all, consent="always",
                entry="attack-resolution")
        case "exert-attacks":
            return Instant("Exerts {n:card} and may play several attacks from them", ("amount",), exerts=True,
                does=lambda run: _exert_for_attacks(run, play_all=False), consent="on opponent", entry="hard-exertions")
        case "may-exert-attacks":
            return Instant("may Exert {n:card} and play several attacks from them", ("amount",), does=_offer_exertion,
                consent="on opponent", entry="hard-exertions")
        case "exert-all-attacks":
            return Instant("Exerts {n:card} and plays every attack among them", ("amount",), exerts=True,
                does=lambda run: _exert_for_attacks(run, play_all=True), consent="on opponent", entry="hard-exertions")
# fmt: on


def _redirect(run: EffectRun) -> None:
    state, foe = run.player.state, OTHER[run.seat]
    if run.effect.of:
        harm = direct_damage(state, run.seat, "" if run.effect.of == "opponent" else run.effect.of)
    else:
        sources = {piece.id for piece in state.player(foe).in_play if damaging(state, piece, run.seat)}
        harm = [c for c in state.lasting if c.source in sources and is_direct_damage(c, run.seat)]
    turned = replace(run.clause, seat=foe, redirected=True)
    lasting = [replace(c, seat=foe, source=turned.source, redirected=True) if c in harm else c for c in state.lasting]
    # The text of a card in play cannot be moved, so its damage is offset for this one turn.
    if standing := sum([c.effect.amount for c in harm if c.effect.on == "while"]):
        lasting.append(replace(run.clause, effect=Effect("damage", amount=-standing), redirected=True))
        lasting.append(replace(turned, effect=Effect("damage", amount=standing)))
    run.events.lasting(lasting)
    run.announce("damage-vs-ability-loss")


def _avoid(run: EffectRun) -> None:
    fitting = [strike for strike in run.player.pending if (run.effect.what or "attack") in FACE_TAGS[strike.face.kind]]
    for strike in fitting[: run.effect.amount]:
        avoid(run.events, OTHER[run.seat], strike)


def _resolved(strike: Strike, _: Apply) -> Refusal | None:
    return None if strike.status == "pending" else Refusal("attack-resolution", "That attack has already resolved.")


def _take_all(run: EffectRun) -> None:
    if run.player.pending and run.player.turn.seat == run.seat:
        run.events.at_once([run.clause])
        take(run.events, run.player)


def _may_exert_for_attacks(player: PlayerContext) -> bool:
    return player.turn.seat == player.seat and player.turn.phase == "attack" and not exertion_refusal(player)


def _offer_exertion(run: EffectRun) -> None:
    if _may_exert_for_attacks(run.player):
        run.events.ask(Choice("exertion", run.seat, run.clause))


def _exert_for_attacks(run: EffectRun, play_all: bool) -> None:
    if not _may_exert_for_attacks(run.player):
        run.events.say(f"{NAME[run.seat]} cannot Exert for attacks now.", "hard-exertions")
    elif play_all and not run.player.state.rules.table:
        exertion_search.play_all(run.events, run.seat, run.effect.amount)
    else:
        exertion_search.open_search(run.events, run.seat, "attack", run.effect.amount, many=True)
