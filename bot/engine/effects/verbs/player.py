"""Verbs that change a player's own state, or end the duel."""

from typing import Literal

from bot.engine.effects.instant import EffectRun, Instant
from bot.engine.effects.verbs.cards import CardVerb
from bot.engine.mechanics.ability import set_ability
from bot.engine.mechanics.held_states import set_prone
from bot.engine.model.events import TimeCalled
from bot.engine.model.state import OTHER, Choice
from bot.engine.model.wording import NAME, because

PlayerVerb = Literal["set-ability", "satisfy", "prone", "stand", "die", "win", "forfeit", "end-game", "clear"]
_REQUIRED_DISCARDS: tuple[CardVerb, ...] = ("discard", "toll")


# fmt: off
def player_verb(name: PlayerVerb) -> Instant:
    match name:
        case "set-ability":
            return Instant("is set to Ability {n}", ("amount",), does=_set_ability, consent="always", interrupts=True)
        case "satisfy":
            return Instant("counts as having done the required {word}", ("word",), does=_satisfy, interrupts=True,
                words={word: word for word in ("exertion", "action", "discard")})
        case "prone":
            return Instant("falls Prone", does=lambda run: _set_prone(run, True), everyday="knock down, fall")
        case "stand":
            return Instant("regains their feet", does=lambda run: _set_prone(run, False), everyday="stand up, get up")
        case "die":
            return Instant("rolls a die", interrupts=True, everyday="roll, roll a die, roll dice, dice, d6",
                does=lambda run: run.events.say(f"{NAME[run.seat]} rolls a {run.events.roll()}{because(run.clause)}."))
        case "win":
            return Instant("wins the duel", consent="always", entry="winning",
                does=lambda run: run.events.end(run.seat, "card", run.sentence))
        case "forfeit":
            return Instant("loses the duel but keeps their head", consent="always", entry="winning",
                does=lambda run: run.events.end(OTHER[run.seat], "card", run.sentence))
        case "end-game":
            return Instant("calls time: End Game begins with the next turn", does=_call_time, consent="always",
                everyday="call time")
        case "clear":
            return Instant("is freed of every timed effect", does=_clear, interrupts=True, everyday="end effects")
# fmt: on


def _set_ability(run: EffectRun) -> None:
    set_ability(run.events, run.seat, run.effect.amount)
    run.announce()


def _satisfy(run: EffectRun) -> None:
    """The requirement counts as met, and nothing is done."""
    choice, turn = run.player.state.choice, run.player.turn
    if run.effect.what == "discard":
        if choice and choice.seat == run.seat and choice.clause and choice.clause.effect.verb in _REQUIRED_DISCARDS:
            run.events.ask(None)
    elif turn.seat == run.seat:
        run.events.turn(acted=True, done=(*turn.done, f"satisfied:{run.effect.what}"))
    run.announce("satisfying-effects")


def _set_prone(run: EffectRun, prone: bool) -> None:
    set_prone(run.events, run.seat, prone)
    run.announce("prone")


def _call_time(run: EffectRun) -> None:
    # A card expires between two turns, so the one that has just opened is the next.
    first_turn = run.player.turn.number + (run.effect.on != "expire")
    run.events.emit(TimeCalled(run.player.state.end_game or first_turn))
    run.events.say(f"End Game begins with turn {run.events.state.end_game}{because(run.clause)}.", "tournament-play")


def _clear(run: EffectRun) -> None:
    run.events.lasting([clause for clause in run.player.state.lasting if clause.seat != run.seat])
    run.events.must_do = [clause for clause in run.events.must_do if clause.seat != run.seat]
    if run.player.state.choice == Choice("must-do", run.seat):
        run.events.ask(None)
    run.announce()
