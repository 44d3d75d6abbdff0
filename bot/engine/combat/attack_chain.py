"""The Attack Phase: opportunities, and where an attack may strike."""

from bot.engine.actions import Advance, Refusal, Skip
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.guards import guard_up
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.model import grid
from bot.engine.model.grid import Grid
from bot.engine.model.state import OTHER
from bot.engine.model.wording import NAME, because


def unresolved(player: PlayerContext) -> Refusal | None:
    if player.pending:
        return Refusal("defense-phase", "Every Pending Attack must be resolved first.")
    return None


def advance_refusal(player: PlayerContext, _: Advance | None = None) -> Refusal | None:
    if refusal := unresolved(player):
        return refusal
    if player.turn.phase == "attack":
        return Refusal("turn-sequence", "You are already in your Attack Phase.")
    return _skipped(player)


def opportunity_refusal(player: PlayerContext) -> Refusal | None:
    """Whether any attack could be made now."""
    if refusal := unresolved(player) or _skipped(player):
        return refusal
    if player.turn.phase != "attack" and not player.ability:
        return Refusal("winning", "At Ability 0, you lose as your Attack Phase begins.")
    if player.opportunities:
        return None
    if lost := player.found("lost attacks"):
        return Refusal("attack-phase", f"You have lost an attack{because(lost[0])} and have no opportunity left.")
    return Refusal("attack-phase", "You have used every attack opportunity this turn.")


def just_blocked(player: PlayerContext) -> Grid:
    """The squares that the Primary Attack may not strike."""
    last = player.turn.last_defense
    if last is None or last.face.kind == "dodge" or player.may("just-blocked"):
        return 0
    return last.face.grid


def closed_squares(player: PlayerContext, primary: bool | None = None) -> list[tuple[Grid, str, str]]:
    """Where the next attack may not go: the squares, the entry, and why."""
    closed = []
    if guard := guard_up(player):
        closed.append((guard.face.grid, "guards", "Your Guard covers {}, so you cannot attack there while it is up."))
    if (blocked := just_blocked(player)) and (player.primary if primary is None else primary):
        closed.append((blocked, "attack-phase", "Your last block covers {}, so your Primary Attack cannot go there."))
    if player.ignores("restriction"):
        return closed
    for clause in player.found("avoids blocked squares"):
        reason = f"You blocked {{}} this turn, so you cannot attack there{because(clause)}."
        closed.append((player.turn.blocked, "just-blocked-vs-blocked-this-turn", reason))
    for clause in player.found("open squares"):
        reason = f"This attack cannot go to {{}}{because(clause)}."
        closed.append((grid.FULL ^ clause.effect.squares, "prevention-vs-restriction", reason))
    return closed


def squares_refusal(closed: list[tuple[Grid, str, str]], squares: Grid) -> Refusal | None:
    for shut, rule, reason in closed:
        if shared := shut & squares:
            return Refusal(rule, reason.format(grid.names(shared)))
    return None


def skip_refusal(player: PlayerContext, _: Skip | None = None) -> Refusal | None:
    if refusal := opportunity_refusal(player):
        return refusal
    if not player.primary:
        return Refusal("attack-phase", "Your Primary Attack Opportunity is already used, skipped or lost.")
    if player.opportunities < 2:
        return Refusal("attack-phase", "You can skip your Primary Attack Opportunity only if you have another.")
    return None


def skip(events: EventBuilder, player: PlayerContext, _: Skip) -> None:
    events.turn(phase="attack", opportunities_used=1)
    events.say(f"{NAME[player.seat]} skips the Primary Attack Opportunity.", "attack-phase")


def advance(events: EventBuilder, player: PlayerContext, _: Advance | None = None) -> None:
    if player.ability:
        events.turn(phase="attack")
    else:
        text = f"{NAME[player.seat]} begins the Attack Phase at Ability 0. {NAME[OTHER[player.seat]]} wins."
        events.end(OTHER[player.seat], "ability", text)


def _skipped(player: PlayerContext) -> Refusal | None:
    if found := player.found("skips attack phase"):
        return Refusal("attack-phase", f"You skip your Attack Phase this turn{because(found[0])}.")
    return None
