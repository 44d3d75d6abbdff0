"""What an attack does, when it hits and when it is blocked."""

from msgspec.structs import replace

from bot.engine.mechanics.ability import pending
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.marks import fits, is_power_blow, marked
from bot.engine.mechanics.modifiers import modified, shown, term_count
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.model.lasting import changes
from bot.engine.model.state import Seat, Status, Strike
from bot.engine.model.wording import NAME, because

POWER_BLOW_BONUS = 2


def hit_damage(strike: Strike) -> tuple[int, str]:
    """The damage, and its sum written out."""
    face, power = strike.face, is_power_blow(strike)
    fixed = marked(strike, "base damage")
    if not fixed and strike.marks and marked(strike, "does no damage"):
        return 0, "0 (printed)"
    base = fixed[-1].effect.amount if fixed else face.damage
    if power and (stated := marked(strike, "base power blow damage")):
        base = stated[-1].effect.amount
    elif power:
        base = base + POWER_BLOW_BONUS if fixed or face.power is None else face.power
    modifiers = marked(strike, "power blow damage" if power else "attack damage")
    working = shown(base, "Power Blow" if power else "printed", modifiers)
    if strike.primal:
        working += f" +{strike.primal} (Primal)"
    return modified(base, modifiers) + (strike.primal or 0), working


def blocked_damage(defender: PlayerContext, strike: Strike, power_block: bool) -> tuple[int, str]:
    """What a block lets through of a Power Blow."""
    if power_block:
        base, label, modifiers = 0, "Power Block", defender.found("damage through a power block")
    else:
        base, label = defender.state.rules.blocked_power_blow, "blocked Power Blow"
        modifiers = defender.found("damage through a block") + marked(strike, "damage when blocked")
    return modified(base, modifiers), shown(base, label, modifiers)


def make_pending(events: EventBuilder, player: PlayerContext, strike: Strike, amount: int, working: str) -> None:
    if amount:
        seat, status = player.seat, events.state.player(player.seat).status
        lowers = any(fits(player.state, strike, c.effect.only) for c in player.found("damage to the maximum"))
        events.status(seat, pending=(*status.pending, (amount, working)), lowering=status.lowering + amount * lowers)
        events.say(f"{NAME[seat]} has {amount} more damage pending{_why(amount, working)}.", "pending-attack-damage")
        reduce_pending(events, seat)


def pending_is_modified(status: Status) -> bool:
    """Whether the sum of Pending Attack Damage has several terms, and says more than the cards print."""
    printed = sum(working == f"{amount} (printed)" for amount, working in status.pending)
    return sum(term_count(working) for _, working in status.pending) > max(1, printed)


def _why(amount: int, working: str) -> str:
    """The sum, where there is more to it than the figure."""
    if term_count(working) > 1:
        return f": {working}"
    return "" if working == f"{amount} (printed)" else working.removeprefix(str(amount))


def reduce_pending(events: EventBuilder, seat: Seat) -> None:
    """Spend that player's reductions. What is left of one waits, for its duration, for more damage."""
    kept = []
    for clause in events.state.lasting:
        status = events.state.player(seat).status
        reduces = clause.seat == seat and changes(clause.effect, "damage reduction")
        used = min(clause.effect.amount, pending(status)) if reduces else 0
        if used:
            events.status(seat, pending=(*status.pending, (-used, f"-{used} ({clause.name or 'card text'})")))
            events.say(f"{NAME[seat]}'s pending damage falls by {used}{because(clause)}.", "pending-attack-damage")
            clause = replace(clause, effect=replace(clause.effect, amount=clause.effect.amount - used))
        if not used or clause.effect.amount:
            kept.append(clause)
    events.lasting(kept)
