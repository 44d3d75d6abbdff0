"""From what a player tapped or typed to the actions that it means."""

import re
from collections.abc import Sequence
from hashlib import blake2b

import msgspec
from msgspec.structs import replace

from bot.engine import Action, Card, Seat
from bot.engine import actions as a
from bot.engine.labels import label, manner
from bot.engine.model.cards import safe_name
from bot.engine.model.state import owner_of, ref_of
from bot.engine.notation import Names, read_move
from bot.errors import UserError
from bot.service.matches.errors import Stale
from bot.service.matches.transaction import MatchTransaction
from bot.text import fold

ATTACKS = (a.Attack,)
DEFENSES = (a.Defend, a.Carry)


def token(action: Action) -> str:
    """A short name for an action. Unlike a place in a list, it cannot come to mean another after an upgrade."""
    return blake2b(msgspec.json.encode(action), digest_size=6).hexdigest()


def mover(tx: MatchTransaction, version: int) -> Seat:
    """The requester's seat, if a panel of that version can still make a move."""
    seat = tx.seat
    tx.expect(version)
    if tx.match.frozen:
        raise UserError(tx.match.frozen)
    return seat


def tapped(tx: MatchTransaction, version: int, tokens: Sequence[str]) -> list[Action]:
    seat = mover(tx, version)
    offered = {token(action): action for action in tx.legal()}
    choice = tx.state.choice
    most = choice.left if choice and choice.kind == "cards" and choice.seat == seat else 1
    if not 0 < len(tokens) <= max(most, 1) or not all(name in offered for name in tokens):
        raise Stale
    tx.note_seen()
    return [offered[name] for name in tokens]


def suggestions(tx: MatchTransaction, typed: str, kinds: tuple[type, ...] | None = None) -> list[Action]:
    """The requester's legal moves of those kinds that fit what is typed so far, the plain ones first."""
    words = fold(typed).split()
    legal = [action for action in tx.legal() if kinds is None or isinstance(action, kinds)]
    found = [action for action in legal if all(word in fold(label(action)) for word in words)]
    return sorted(found, key=lambda action: len(manner(action)))


def attack(tx: MatchTransaction, typed: str, *, power: bool = False, hidden: bool = False) -> Action:
    action = _offered(tx, typed, ATTACKS) or _read(tx, typed, "attack")
    assert isinstance(action, a.Attack)
    return replace(action, power=action.power or power, hidden=action.hidden or hidden)


def defend(tx: MatchTransaction, typed: str, *, power: bool = False) -> Action:
    action = _offered(tx, typed, DEFENSES) or _read(tx, typed, "defense")
    assert isinstance(action, a.Defend | a.Carry)
    if isinstance(action, a.Defend) and fold(action.card) == fold(label(a.Carry(tx.seat))):
        action = a.Carry(tx.seat, action.power, action.primal)
    return replace(action, power=action.power or power)


def exert(tx: MatchTransaction, typed: str) -> Action:
    """With no purpose given: for a defense while an attack is pending, else for an attack."""
    seat, words = tx.seat, set(fold(typed).split())
    if "nothing" in words:
        return a.Exert(seat, "nothing")
    if words & {"defense", "defence", "block"} or (not words and tx.state.pending_against(seat)):
        return a.Exert(seat, "defense")
    if "attack" in words or not words:
        return a.Exert(seat, "attack")
    raise UserError("Exert for an attack, for a defense or for nothing. `/attack` and `/defend` have a `power` option.")


def end(tx: MatchTransaction, draw: int | None) -> Action:
    """With no number given, draws as many as the hand has room for."""
    wanted = a.End(tx.seat, draw)
    return a.End(tx.seat, 0) if draw is None and wanted not in tx.legal() else wanted


def other(tx: MatchTransaction, typed: str) -> Action:
    """Any legal move by its label. Otherwise the text is taken for a card, so that the rules can say why not."""
    if action := _offered(tx, typed, None):
        return action
    seat, choice = tx.seat, tx.state.choice
    name = _card_name(tx, re.sub(r"(?i)^\s*play ", "", typed), "special")
    return a.Choose(seat, name) if choice and choice.seat == seat else a.Play(seat, name)


def _offered(tx: MatchTransaction, typed: str, kinds: tuple[type, ...] | None) -> Action | None:
    legal = suggestions(tx, "", kinds)
    exact = (action for action in legal if typed in (label(action), token(action)))
    loose = (action for action in legal if fold(label(action)) == fold(typed))
    return next(exact, None) or next(loose, None)


def _read(tx: MatchTransaction, typed: str, purpose: str) -> Action:
    """Reads `Card (way, way)` where that is no legal move's label, so that the rules can say why not."""
    title, bracket, ways = typed.partition("(")
    name, cards = _card_name(tx, title, purpose), tx.state.cards
    names = Names(lambda word, _: cards.get(ref_of(tx.seat, meant := _card_name(tx, word))) or Card(meant))
    names.define(tx.seat, cards.get(ref_of(tx.seat, name)) or Card(name))
    closed = f"({ways.rstrip().removesuffix(')')})" if bracket else ""
    action = read_move(tx.seat, f"{'attack' if purpose == 'attack' else 'defend'} {name} {closed}", names).action
    assert isinstance(action, a.Attack | a.Defend)
    if isinstance(action, a.Attack) and not action.square and "any-square" in names.card(tx.seat, name).traits:
        raise UserError(f"{name} strikes a square of your choice. Pick one from the list.")
    return replace(action, exerted=tx.state.choice is not None and tx.state.choice.kind == purpose)


def _card_name(tx: MatchTransaction, typed: str, purpose: str = "") -> str:
    """Looks only among the requester's own cards, so that a guess tells nothing of the opponent's deck."""
    state, seat, wanted = tx.state, tx.seat, fold(typed)
    own = [*state.player(seat).hand, *(ref for ref in state.cards if owner_of(ref) == seat)]
    names = (state.cards[ref].name for ref in own)
    name = next((name for name in names if fold(name) == wanted), None) or _begun(tx, wanted, purpose)
    if name is None and state.rules.table and not (state.choice and state.choice.kind not in ("attack", "defense")):
        raise UserError(f"You have named no card “{safe_name(typed)}” in this match. `/declare` tells me what it is.")
    return name or safe_name(typed) or "such card"


def _begun(tx: MatchTransaction, wanted: str, purpose: str) -> str | None:
    """The one card at hand, or the one answer, whose name begins so. At the table it may be a card not yet named."""
    state, seat = tx.state, tx.seat
    if not wanted:
        return None
    names = {action.option for action in tx.legal() if isinstance(action, a.Choose) and purpose == "special"}
    if not names:
        me = state.player(seat)
        refs = [ref for ref in state.cards if owner_of(ref) == seat] if state.rules.table else [*me.hand, *me.exerted]
        cards = [state.cards[ref] for ref in refs if fold(state.cards[ref].name).startswith(wanted)]
        fitting = [card for card in cards if (not card.faces if purpose == "special" else purpose in card.tags)]
        names = {card.name for card in fitting or cards if card.kind != "unknown"}
    found = sorted(name for name in names if fold(name).startswith(wanted))
    if found and (len(found) > 1 or state.rules.table):
        other = " For another card, use `/declare`." if state.rules.table else ""
        raise UserError(f"Do you mean {' or '.join(found[:5])}? Pick it from the list.{other}")
    return next(iter(found), None)
