"""The Attack Phase: opportunities, and where an attack may strike."""

from bot.engine.actions import Advance, Refusal, Skip
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.guards import guard_up
from bot.engine.mechanics.player_context import PlayerContext, because
from bot.engine.model import grid
from bot.engine.model.grid import Grid
from bot.engine.model.state import OTHER
from bot.engine.text.wording import NAME


def unresolved(now: PlayerContext) -> Refusal | None:
    if now.pending:
        return Refusal("defense-phase", "Every Pending Attack must be resolved first.")
    return None


def advance_refusal(now: PlayerContext, _: Advance | None = None) -> Refusal | None:
    if refusal := unresolved(now):
        return refusal
    if now.turn.phase == "attack":
        return Refusal("turn-sequence", "You are already in your Attack Phase.")
    return _skipped(now)


def opportunity_refusal(now: PlayerContext) -> Refusal | None:
    """Whether any attack could be made now."""
    if refusal := unresolved(now) or _skipped(now):
        return refusal
    if now.turn.phase != "attack" and not now.ability:
        return Refusal("winning", "At Ability 0, you lose as your Attack Phase begins.")
    if now.opportunities:
        return None
    if lost := now.found("lose-attack"):
        return Refusal("attack-phase", f"You have lost an attack{because(lost[0])} and have no opportunity left.")
    return Refusal("attack-phase", "You have used every attack opportunity this turn.")


def just_blocked(now: PlayerContext) -> Grid:
    """The squares that the Primary Attack may not strike."""
    last = now.turn.last_defense
    if last is None or last.face.kind == "dodge" or now.has("allow", "just-blocked"):
        return 0
    return last.face.grid


def closed_squares(now: PlayerContext, primary: bool | None = None) -> list[tuple[Grid, str, str]]:
    """Where the next attack may not go: the squares, the entry, and why."""
    closed = []
    if guard := guard_up(now):
        closed.append((guard.face.grid, "guards", "Your Guard covers {}, so you cannot attack there while it is up."))
    if (blocked := just_blocked(now)) and (now.primary if primary is None else primary):
        closed.append((blocked, "attack-phase", "Your last block covers {}, so your Primary Attack cannot go there."))
    if now.has("ignore", "restriction"):
        return closed
    for clause in now.found("aim-unblocked"):
        reason = f"You blocked {{}} this turn, so you cannot attack there{because(clause)}."
        closed.append((now.turn.blocked, "just-blocked-vs-blocked-this-turn", reason))
    for clause in now.found("aim"):
        reason = f"This attack cannot go to {{}}{because(clause)}."
        closed.append((grid.FULL ^ clause.effect.squares, "prevention-vs-restriction", reason))
    return closed


def squares_refusal(closed: list[tuple[Grid, str, str]], squares: Grid) -> Refusal | None:
    for shut, rule, reason in closed:
        if shared := shut & squares:
            return Refusal(rule, reason.format(grid.names(shared)))
    return None


def skip_refusal(now: PlayerContext, _: Skip | None = None) -> Refusal | None:
    if refusal := opportunity_refusal(now):
        return refusal
    if not now.primary:
        return Refusal("attack-phase", "Your Primary Attack Opportunity is already used, skipped or lost.")
    if now.opportunities < 2:
        return Refusal("attack-phase", "You can skip your Primary Attack Opportunity only if you have another.")
    return None


def skip(move: EventBuilder, now: PlayerContext, _: Skip) -> None:
    move.turn(phase="attack", opportunities_used=1)
    move.say(f"{NAME[now.seat]} skips the Primary Attack Opportunity.", "attack-phase")


def advance(move: EventBuilder, now: PlayerContext, _: Advance | None = None) -> None:
    if now.ability:
        move.turn(phase="attack")
    else:
        text = f"{NAME[now.seat]} begins the Attack Phase at Ability 0. {NAME[OTHER[now.seat]]} wins."
        move.end(OTHER[now.seat], "ability", text)


def _skipped(now: PlayerContext) -> Refusal | None:
    if clause := now.has("skip-attack-phase"):
        return Refusal("attack-phase", f"You skip your Attack Phase this turn{because(clause)}.")
    return None
