"""What one seat, or a spectator, may know. Everything that is shown is built from this, never from the state."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import choices
from bot.engine.combat.attack_chain import just_blocked
from bot.engine.combat.defense_checks import sees
from bot.engine.mechanics.ability import adjustments, bonus, hand_limit, pending
from bot.engine.mechanics.damage import hit_damage, is_head_shot, is_power_blow, open_marks
from bot.engine.mechanics.exertion import exertion_refusal, exertion_size
from bot.engine.mechanics.guards import guard_up
from bot.engine.mechanics.player_context import PlayerContext, because
from bot.engine.model.cards import Card
from bot.engine.model.effect import VERBS
from bot.engine.model.formats import Rules
from bot.engine.model.grid import Grid
from bot.engine.model.state import OTHER, Choice, Clause, Outcome, Phase, Piece, Ref, Seat, State, Strike, owner_of
from bot.engine.model.wording import NAME, describe, describe_mark


class PieceView(Struct, frozen=True):
    card: Card | None  # None while it is face down
    stays: bool  # False in the Combat Area, which the next Sweep clears
    nullified: bool
    markers: int
    captured: int
    captured_names: tuple[str, ...]  # for the controller alone


class DefenseView(Struct, frozen=True):
    name: str
    kind: str
    grid: Grid
    power: bool
    successful: bool


class AttackView(Struct, frozen=True):
    number: int
    status: Literal["pending", "successful", "unsuccessful", "removed"]
    hidden: bool  # it lies face down; its player, and anyone allowed to look, still get what follows
    card: Card | None
    kind: str | None
    grid: Grid | None
    damage: int | None
    damage_sum: str
    head_shot: bool | None
    power: bool
    primal: int | None
    martial: bool
    notes: tuple[str, ...]
    defense: DefenseView | None  # the one that stopped it, or the improper guess
    verbs: tuple[str, ...] = ()  # the verb behind each note; empty for one that waits for a hit


class SideView(Struct, frozen=True):
    seat: Seat
    persona: str
    attributes: tuple[int, ...]
    ability: int
    maximum: int
    pending: int
    pending_sum: str
    adjustments: tuple[tuple[int, str], ...]  # all that lands at their next Ability Adjustment Phase
    hand: int
    hand_limit: int
    endurance: int
    discard: tuple[str, ...]  # top last
    removed: tuple[str, ...]
    exerted: int
    weapon: str
    prone: bool
    guard: Grid
    in_play: tuple[PieceView, ...]
    chain: tuple[AttackView, ...]  # the attacks that this side has played
    effects: tuple[str, ...]


class ChoiceView(Struct, frozen=True):
    kind: str
    seat: Seat
    prompt: str  # for the chooser alone, as are the options
    options: tuple[str, ...]
    left: int
    successes: int
    attribute: str
    verb: str = ""  # of the effect that asks; for the chooser alone, as is `gives_up`
    gives_up: bool = False  # the card that is chosen leaves the hand


class OwnView(Struct, frozen=True):
    """What only the seat itself knows."""

    hand: tuple[Card, ...]  # at the table, each is UNKNOWN
    exerted: tuple[Card, ...]
    unseen: tuple[Card, ...]  # the Endurance, sorted, with any card of theirs that the opponent holds unseen
    known: tuple[Card, ...]  # each different card that they brought or declared
    opportunities: int
    can_exert: bool
    exertion_size: int


class View(Struct, frozen=True):
    """Sentences in it have `{A}` and `{B}` where the players' names go."""

    seat: Seat | None
    rules: Rules
    turn: int
    active: Seat
    to_move: Seat | None
    phase: Phase
    just_blocked: Grid
    blocked_this_turn: Grid
    end_game: bool
    a: SideView
    b: SideView
    choice: ChoiceView | None
    own: OwnView | None
    outcome: Outcome | None

    def side(self, seat: Seat) -> SideView:
        return self.a if seat == "A" else self.b


def view(state: State, seat: Seat | None) -> View:
    player = {"A": PlayerContext(state, "A"), "B": PlayerContext(state, "B")}
    turn, viewer = state.turn, player[seat] if seat else None
    phase = "defense" if turn.phase == "may-do" and player[turn.seat].pending else turn.phase
    return View(
        seat, state.rules, turn.number, turn.seat, state.to_move, phase, just_blocked(player[turn.seat]), turn.blocked,
        0 < state.end_game <= turn.number, _side(player["A"], viewer), _side(player["B"], viewer),
        _choice(state, state.choice, seat) if state.choice else None, _own(viewer) if viewer else None, state.outcome,
    )  # fmt: skip


def _cards(state: State, refs: tuple[Ref, ...] | list[Ref]) -> tuple[Card, ...]:
    return tuple([state.cards[ref] for ref in sorted(refs)])


def _own(player: PlayerContext) -> OwnView:
    state, me, foe = player.state, player.own, player.state.player(OTHER[player.seat])
    away = [*foe.hand, *(ref for piece in foe.in_play for ref in piece.captured)]
    unseen = [*me.endurance, *(ref for ref in away if owner_of(ref) == player.seat)]
    known = [ref for ref in state.cards if owner_of(ref) == player.seat]
    mine = player.turn.seat == player.seat
    return OwnView(
        _cards(state, me.hand), _cards(state, me.exerted), _cards(state, unseen), _cards(state, known),
        player.opportunities if mine else 0, mine and not exertion_refusal(player), exertion_size(player),
    )  # fmt: skip


def _side(player: PlayerContext, viewer: PlayerContext | None) -> SideView:
    state, me, status = player.state, player.own, player.own.status
    own = viewer is not None and viewer.seat == player.seat
    guard = guard_up(player)
    waiting = [
        c
        for c in (*state.lasting, *state.must_do)
        if c.seat == player.seat and VERBS[c.effect.verb].timing != "adjustment"
    ]
    if player.turn.seat == player.seat and player.turn.opportunities_used and not player.opportunities:
        waiting = [c for c in waiting if c.effect.verb != "extra-attack" or c.left > 1 or c.effect.unit == "match"]
    return SideView(
        player.seat, me.persona, me.attributes, player.ability, max(0, status.maximum + bonus(player.lasting)), pending(status),
        "; ".join(working for _, working in status.pending), tuple(adjustments(state, player.seat, player.lasting)),
        len(me.hand), hand_limit(player.ability, player.lasting), len(me.endurance),
        tuple([state.cards[ref].name for ref in me.discard]), tuple([state.cards[ref].name for ref in me.removed]),
        len(me.exerted), status.weapon, status.prone, guard.face.grid if guard else 0,
        tuple([_piece(state, piece, own) for piece in me.in_play]),
        tuple([_attack(state, strike, own or _sees(viewer, strike)) for strike in me.chain]),
        tuple([_effect(clause) for clause in waiting]),
    )  # fmt: skip


def _sees(viewer: PlayerContext | None, strike: Strike) -> bool:
    return sees(viewer, strike) if viewer else not strike.hidden


def _effect(clause: Clause) -> str:
    left = f" [{clause.left} left]" if clause.effect.span > 1 else ""
    return f"{describe(clause.effect, NAME[clause.seat])}{because(clause)}{left}"


def _piece(state: State, piece: Piece, own: bool) -> PieceView:
    card = state.cards[piece.ref] if own or not piece.sealed else None
    names = tuple(captive.name for captive in _cards(state, piece.captured)) if own else ()
    return PieceView(card, piece.stays, piece.nullified, piece.markers, len(piece.captured), names)


def _attack(state: State, strike: Strike, seen: bool) -> AttackView:
    marks = [
        mark
        for mark in (strike.marks if seen else open_marks(state, strike))
        if mark.effect.verb not in ("head-shot", "power-blow")
    ]
    notes = tuple(
        (f"if it succeeds, {describe(m.effect, NAME[m.seat])}" if m.effect.on == "hit" else describe_mark(m.effect))
        + because(m)
        for m in marks
    )
    met = strike.defense or strike.guess
    defense = met and DefenseView(
        state.cards[met.ref].name, met.face.kind, met.face.grid, met.power, met is strike.defense
    )
    status: Literal["pending", "successful", "unsuccessful", "removed"] = strike.status
    if strike.gone and status == "pending":
        status = "removed"
    secret = (state.cards[strike.ref], strike.face.kind, strike.face.grid, *hit_damage(strike), is_head_shot(strike))
    card, kind, squares, damage, working, head_shot = secret if seen else (None, None, None, None, "", None)
    return AttackView(
        strike.number, status, strike.hidden, card, kind, squares, damage, working, head_shot, is_power_blow(strike),
        strike.primal, bool(strike.martial), notes, defense or None,
        tuple(["" if mark.effect.on == "hit" else mark.effect.verb for mark in marks]),
    )  # fmt: skip


def _choice(state: State, choice: Choice, seat: Seat | None) -> ChoiceView:
    public = ChoiceView(choice.kind, choice.seat, "", (), choice.left, choice.successes, choice.attribute)
    if seat != choice.seat:
        return public
    verb = choice.clause.effect.verb if choice.clause else ""
    options = tuple(choices.options(state, choice))
    return replace(public, prompt=choices.prompt(choice), options=options, verb=verb, gives_up=choices.gives_up(choice))
