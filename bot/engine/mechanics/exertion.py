"""Hard Exertions."""

from msgspec.structs import replace

from bot.engine.actions import Refusal
from bot.engine.mechanics.endurance import send, take_top, titles
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.limits import signature_refusal
from bot.engine.mechanics.modifiers import modified
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.model.durations import DURATIONS
from bot.engine.model.effect import by_rule
from bot.engine.model.events import Place
from bot.engine.model.lasting import changes
from bot.engine.model.state import Clause, Ref, Seat, owner_of
from bot.engine.model.wording import NAME
from bot.text import counted


def owes_an_exertion(player: PlayerContext) -> Clause | None:
    """The effect that requires an Exertion this turn, until one is made."""
    done = player.turn.exertions or "satisfied:exertion" in player.turn.done
    return None if done else next(iter(player.found("must exert")), None)


def exertion_refusal(player: PlayerContext, count: int = 1) -> Refusal | None:
    if refusal := player.prevention("exertion") or (None if owes_an_exertion(player) else player.phases_over()):
        return refusal
    if player.turn.exertions + count > 1 + player.total("exertion limit"):
        made = "You have already made your Hard Exertion this turn."
        return Refusal("hard-exertions", made if player.turn.exertions else "You have only one Hard Exertion a turn.")
    return None


def as_if_refusal(player: PlayerContext, exerted: bool) -> Refusal | None:
    rule = "as-if-from-an-exertion"
    if exerted:
        return Refusal(rule, "That card is from a real Exertion.")
    granted = player.may("as-if")
    if not granted and not player.state.rules.analysis:
        return Refusal(rule, "No effect lets you play this as if from an Exertion.")
    if refusal := exertion_refusal(player):
        return Refusal(rule, f"That takes a Hard Exertion still open to you. {refusal.reason}")
    if "as-if" in player.turn.done:
        return Refusal(rule, "Only one card a turn may be played as if from an Exertion.")
    return None


def exertion_size(player: PlayerContext, base: int | None = None) -> int:
    if stated := player.found("base exertion size"):
        base = stated[0].effect.amount
    return modified(player.state.rules.exertion_size if base is None else base, player.found("exertion size"))


def extra_card(player: PlayerContext, base: int | None = None) -> bool:
    """Whether a search may turn one more card. It may not where a card states the Exertion's size."""
    stated = player.found("base exertion size") or base not in (None, player.state.rules.exertion_size)
    return player.may("extra-card") and not stated


def use_up(events: EventBuilder, spent: list[Clause]) -> None:
    """Count an attack or an Exertion against the effects that last for so many of them."""
    if spent:
        counted = [replace(c, left=c.left - 1) if any(c is one for one in spent) else c for c in events.state.lasting]
        events.lasting([clause for clause in counted if clause.left > 0])


def count_exertion(events: EventBuilder, seat: Seat) -> None:
    """The turn's Hard Exertion is made. A Test made in its place counts as one."""
    turn = events.state.turn
    events.turn(exertions=turn.exertions + 1, exerted_in=turn.phase, acted=True)
    use_up_exertion(events, seat)


def use_up_exertion(events: EventBuilder, seat: Seat) -> None:
    """Each stated size is for an Exertion of its own, so only the first is spent."""
    spent = [c for c in events.state.lasting if c.seat == seat and DURATIONS[c.effect.unit].counts == "exertions"]
    later = [clause for clause in spent if changes(clause.effect, "base exertion size")][1:]
    use_up(events, [clause for clause in spent if not any(clause is other for other in later)])


def begin_exertion(events: EventBuilder, seat: Seat, purpose: str, base: int | None = None) -> tuple[Ref, ...]:
    size = exertion_size(PlayerContext(events.state, seat), base)
    count_exertion(events, seat)
    events.say(f"{NAME[seat]} Exerts {counted(size, 'card')} for {purpose}.", "hard-exertions")
    return take_top(events, seat, size, "exerted")


def finish_exertion(events: EventBuilder, seat: Seat, cards: tuple[Ref, ...]) -> None:
    """Discard what was not played. One Illusion among them may be."""
    if not cards:
        return
    send(events, cards, Place(seat, "exerted"), "discard")
    if not events.state.rules.table:
        events.say(f"Discarded: {titles(events, cards)}.", routine=True)
    known = events.state.cards
    # At the table, any Illusion that the player has named may be among them.
    turned = [known[ref] for ref in (known if events.state.rules.table else cards) if owner_of(ref) == seat]
    if found := [card for card in turned if card.kind == "illusion"]:
        player = PlayerContext(events.state, seat)
        allowed = (card for card in found if not player.restriction(card.tags, "exertion", card))
        if names := sorted({card.name for card in allowed if not signature_refusal(player, card)}):
            events.agenda.append(Clause(by_rule("offer-illusion", amount=1, what=";".join(names)), seat, seat))


def exert(events: EventBuilder, seat: Seat, purpose: str) -> None:
    finish_exertion(events, seat, begin_exertion(events, seat, purpose))


def close_search(events: EventBuilder, seat: Seat) -> None:
    events.ask(None)
    finish_exertion(events, seat, events.state.player(seat).exerted)
