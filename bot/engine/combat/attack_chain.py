"""The Attack Phase: opportunities, and where an attack may strike."""

from bot.engine.actions import Advance, Refusal, Skip
from bot.engine.mechanics.conditions import holds
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.guards import guard_up
from bot.engine.mechanics.hand import distinct_cards
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.model import grid
from bot.engine.model.cards import Card, Face
from bot.engine.model.effect import Effect
from bot.engine.model.grid import Grid
from bot.engine.model.kinds import FACE_TAGS, a_card
from bot.engine.model.lasting import Question, changes
from bot.engine.model.state import OTHER, Clause, Ref
from bot.engine.model.wording import NAME, because
from bot.text import counted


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


def opportunity_refusal(player: PlayerContext, additional: bool = False) -> Refusal | None:
    """Whether any attack could be made now. An `additional` one brings an opportunity of its own."""
    if refusal := unresolved(player) or _skipped(player):
        return refusal
    if player.turn.phase != "attack" and not player.ability:
        return Refusal("winning", "At Ability 0, you lose as your Attack Phase begins.")
    if player.net_opportunities + additional > 0:
        return None
    if lost := player.found("lost attacks"):
        return Refusal("attack-phase", f"You have lost an attack{because(lost[0])} and have no opportunity left.")
    return Refusal("attack-phase", "You have used every attack opportunity this turn.")


def may_be_additional(player: PlayerContext, card: Card, face: Face, joint: tuple[Effect, ...]) -> bool:
    """Whether its text, or a card's that is played with it, makes it an additional attack now."""
    own = [effect for effect in card.own_text + joint if changes(effect, "is additional") and effect.on == "play"]
    if player.primary or not (own or player.has("is additional")):
        return False
    effects = [e for e in own if e.condition is None or holds(player.state, player.seat, e.condition)]
    effects += [clause.effect for clause in player.found("is additional")]
    return any(player.covers(effect.only, FACE_TAGS[face.kind], card) for effect in effects)


def _limited(player: PlayerContext) -> list[Clause]:
    return [clause for clause in player.found("extra attacks") if clause.effect.only or clause.effect.zone]


def _left(player: PlayerContext, grant: Clause) -> int:
    return grant.effect.amount - player.turn.done.count(grant_tally(grant))


def grant_tally(grant: Clause) -> str:
    return f"opportunity:{grant.source or grant.name}"


def limited_grant(player: PlayerContext, card: Card | None, face: Face | None, source: str) -> Clause | None:
    """An unused opportunity that is for attacks like this one. With no card, one that a search could use."""
    for grant in [] if player.primary else _limited(player):
        fitting = not (card and face) or player.covers(grant.effect.only, FACE_TAGS[face.kind], card)
        if fitting and grant.effect.zone in ("", source) and _left(player, grant) > 0:
            return grant
    return None


def kind_refusal(player: PlayerContext, card: Card | None, face: Face | None, source: str) -> Refusal | None:
    """Whether the opportunities that are left are all for attacks of another kind, or from another source."""
    if not player.has("extra attacks") or player.primary or limited_grant(player, card, face, source):
        return None
    unused = [grant for grant in _limited(player) if _left(player, grant) > 0]
    if not unused or player.net_opportunities > sum([_left(player, grant) for grant in unused]):
        return None
    effect = unused[0].effect
    wanted = a_card(effect.only or "attack") + {"hand": " from your hand", "exertion": " from an Exertion"}.get(
        effect.zone, ""
    )
    return Refusal("attack-phase", f"The attack opportunity that you have left is for {wanted}{because(unused[0])}.")


def most_attacks_refusal(
    player: PlayerContext, card: Card | None = None, text: tuple[Effect, ...] = ()
) -> Refusal | None:
    for clause in player.found("most attacks"):
        if len(player.own.chain) >= clause.effect.amount and not player.ignores("restriction", clause, card, text=text):
            reason = f"You may play only {counted(clause.effect.amount, 'attack')} this turn{because(clause)}."
            return Refusal("prevention-vs-restriction", reason)
    return None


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
    for clause in _unignored(player, "avoids blocked squares"):
        reason = f"You blocked {{}} this turn, so you cannot attack there{because(clause)}."
        closed.append((player.turn.blocked, "just-blocked-vs-blocked-this-turn", reason))
    for clause in _unignored(player, "open squares"):
        reason = f"This attack cannot go to {{}}{because(clause)}."
        closed.append((grid.FULL ^ clause.effect.squares, "prevention-vs-restriction", reason))
    return closed


def _unignored(player: PlayerContext, question: Question) -> list[Clause]:
    found = player.found(question)
    return [clause for clause in found if not player.ignores("restriction", clause)] if found else found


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
    if player.opportunities < 2 and not brings_an_opportunity(player, distinct_cards(player)):
        return Refusal("attack-phase", "You can skip your Primary Attack Opportunity only if you have another.")
    return None


def brings_an_opportunity(player: PlayerContext, hand: list[Ref]) -> bool:
    """Whether some attack might be an additional one by its own text."""
    cards = player.state.cards
    return player.has("is additional") or bool([ref for ref in hand if "is additional" in cards[ref].changes])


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
