"""What can keep an effect that happens at once from happening."""

from bot.engine.actions import Refusal
from bot.engine.effects.instant import Instant
from bot.engine.effects.picking import Picking
from bot.engine.effects.table import VERBS, instant, verb_name
from bot.engine.mechanics.card_text import ignored_by
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.model.effect import Effect
from bot.engine.model.lasting import PREVENTIONS
from bot.engine.model.state import OTHER, Clause, State
from bot.engine.model.wording import NAME, because

BARRED_VERBS = frozenset(name for name, verb in VERBS.items() if isinstance(verb, Instant) and verb.bar)


def barred(state: State, clause: Clause) -> Refusal | None:
    """Why the rules do not let this be tried on the player whom it would land on."""
    return verb.bar(state.player(clause.seat)) if (verb := instant(clause.effect)) and verb.bar else None


def prevented(state: State, clause: Clause) -> str:
    """What keeps an effect that happens at once from happening, as a sentence. Empty if nothing does."""
    effect, verb = clause.effect, instant(clause.effect)
    if verb is None:
        return ""
    player, picks = PlayerContext(state, clause.seat), isinstance(verb.does, Picking)
    if verb.stopped_by in ("draw", "refill") and player.prevention(verb.stopped_by):
        return f"{NAME[clause.seat]} is prevented from drawing."
    what = "retrieving" if picks and effect.zone == "discard" else verb.stopped_by
    looks = picks and effect.zone == "hand" and not effect.random and clause.by != clause.seat
    if looks or verb_name(effect) == "reveal":
        player, what = PlayerContext(state, OTHER[clause.seat]), "see-hand"
    cause = player.preventing(what) if what else None
    return f"{NAME[player.seat]} {PREVENTIONS[what]}{because(cause)}." if what and cause else ""


def is_ignored(state: State, clause: Clause) -> bool:
    """A discard that the rules or a cost ask for has no card behind it, and is never ignored."""
    if clause.source and clause.source in ignored_by(state, clause.seat):
        return True
    forced = _takes_cards(clause.effect) and (clause.by != clause.seat or clause.source)
    return bool(forced) and PlayerContext(state, clause.seat).ignores("discards", clause)


def _takes_cards(effect: Effect) -> bool:
    """Whether it discards from a hand or an Endurance."""
    verb = instant(effect)
    return verb is not None and (verb.discards or (effect.zone in ("hand", "endurance") and effect.to == "discard"))
