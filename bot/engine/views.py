"""What one seat, or a spectator, may know. Everything that is shown is built from this, never from the state."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import choices
from bot.engine.claims import contestable
from bot.engine.combat.attack_chain import just_blocked
from bot.engine.combat.defense_checks import carried, sees
from bot.engine.effects.table import VerbName, describe, describe_mark, verb_name
from bot.engine.mechanics.ability import adjustments, bonus, hand_limit, maximum, pending
from bot.engine.mechanics.damage import hit_damage, pending_is_modified
from bot.engine.mechanics.exertion import exertion_refusal, exertion_size
from bot.engine.mechanics.guards import guard_up
from bot.engine.mechanics.marks import is_head_shot, is_power_blow, open_marks
from bot.engine.mechanics.modifiers import term_count
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.model.cards import Card
from bot.engine.model.effect import ControlVerb
from bot.engine.model.formats import Rules
from bot.engine.model.grid import Grid
from bot.engine.model.kinds import FaceKind
from bot.engine.model.lasting import changes, timing
from bot.engine.model.state import (
    OTHER,
    Choice,
    ChoiceKind,
    Clause,
    Defense,
    Outcome,
    Phase,
    Piece,
    Ref,
    Seat,
    State,
    Strike,
    owner_of,
    unknown,
)
from bot.engine.model.wording import NAME, because
from bot.engine.phases.turn import draw_allowed


class PieceView(Struct, frozen=True):
    card: Card | None  # None while it is face down
    stays: bool  # False in the Combat Area, which the next Sweep clears
    nullified: bool
    markers: int
    captured: int
    captured_names: tuple[str, ...]  # for the controller alone, and only in their turn
    lost: Literal["", "disarmed", "broken"] = ""  # for a Weapon of Choice


class DefenseView(Struct, frozen=True):
    name: str
    kind: FaceKind
    grid: Grid
    power: bool
    successful: bool


class AttackView(Struct, frozen=True):
    number: int
    status: Literal["pending", "successful", "unsuccessful", "removed"]
    hidden: bool  # it lies face down; its player, and anyone allowed to look, still get what follows
    card: Card | None
    kind: FaceKind | None
    grid: Grid | None
    damage: int | None
    damage_sum: str
    head_shot: bool | None
    power: bool
    primal: int | None
    martial: bool
    notes: tuple[str, ...]
    defense: DefenseView | None  # the one that stopped it, or the improper guess
    verbs: tuple[VerbName | Literal[""], ...] = ()  # the verb behind each note; empty for one that waits for a hit
    modified: bool = False  # `damage_sum` has several terms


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
    pending_modified: bool = False  # `pending_sum` says more than the cards print
    claims: tuple[str, ...] = ()  # their effects by hand and declared cards that the opponent can still contest
    discard_face_down: bool = False  # nobody may look at it, so each card of `discard` is an unknown one


class ChoiceView(Struct, frozen=True):
    kind: ChoiceKind
    seat: Seat
    prompt: str  # for the chooser alone, as are the options
    options: tuple[str, ...]
    left: int
    successes: int
    attribute: str
    verb: VerbName | ControlVerb | Literal[""] = ""  # of the effect that asks; for the chooser alone, as is `gives_up`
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
    may_draw: bool = False  # at the end of this turn
    carried: str = ""  # the defense in play that may meet the next attack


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
    players = {"A": PlayerContext(state, "A"), "B": PlayerContext(state, "B")}
    turn, viewer = state.turn, players[seat] if seat else None
    return View(
        seat=seat, rules=state.rules, turn=turn.number, active=turn.seat, to_move=state.to_move,
        phase="defense" if turn.phase == "may-do" and players[turn.seat].pending else turn.phase,
        just_blocked=just_blocked(players[turn.seat]), blocked_this_turn=turn.blocked,
        end_game=0 < state.end_game <= turn.number, a=_side(players["A"], viewer), b=_side(players["B"], viewer),
        choice=_choice(state, state.choice, seat) if state.choice else None, own=_own(viewer) if viewer else None,
        outcome=state.outcome,
    )  # fmt: skip


def _cards(state: State, refs: tuple[Ref, ...] | list[Ref]) -> tuple[Card, ...]:
    return tuple([state.cards[ref] for ref in sorted(refs)])


def _names(state: State, refs: tuple[Ref, ...]) -> tuple[str, ...]:
    return tuple([state.cards[ref].name for ref in refs])


def _own(player: PlayerContext) -> OwnView:
    state, own, foe = player.state, player.own, player.state.player(OTHER[player.seat])
    away = [*foe.hand, *(ref for piece in foe.in_play for ref in piece.captured)]
    on_turn = player.turn.seat == player.seat
    defense = carried(player) if on_turn and player.pending else None
    return OwnView(
        hand=_cards(state, own.hand), exerted=_cards(state, own.exerted),
        unseen=_cards(state, [*own.endurance, *(ref for ref in away if owner_of(ref) == player.seat)]),
        known=_cards(state, [ref for ref in state.cards if owner_of(ref) == player.seat]),
        opportunities=player.opportunities if on_turn else 0, can_exert=on_turn and not exertion_refusal(player),
        exertion_size=exertion_size(player), may_draw=on_turn and draw_allowed(player) > 0,
        carried=state.cards[defense.ref].name if defense else "",
    )  # fmt: skip


def _side(player: PlayerContext, viewer: PlayerContext | None) -> SideView:
    state, seat, side, status = player.state, player.seat, player.own, player.own.status
    own = viewer is not None and viewer.seat == seat
    guard, face_down = guard_up(player), player.preventing("see-discard")
    waiting = [c for c in (*state.lasting, *state.must_do) if c.seat == seat and timing(c.effect) != "adjustment"]
    waiting += [replace(c, effect=replace(c.effect, when="sweep")) for c in state.delayed if c.seat == seat]
    if player.turn.seat == seat and player.turn.opportunities_used and not player.opportunities:
        waiting = [
            c for c in waiting if not changes(c.effect, "extra attacks") or c.left > 1 or c.effect.unit == "match"
        ]
    return SideView(
        seat=seat, persona=side.persona, attributes=side.attributes, ability=player.ability,
        maximum=max(0, maximum(status, player.lasting) + max(0, bonus(status, player.lasting))),
        pending=pending(status),
        pending_sum="; ".join(working for _, working in status.pending), pending_modified=pending_is_modified(status),
        adjustments=tuple(adjustments(state, seat, player.lasting)), hand=len(side.hand),
        hand_limit=hand_limit(player.ability, player.lasting), endurance=len(side.endurance),
        discard=_names(state, (unknown(seat),) * len(side.discard) if face_down else side.discard),
        removed=_names(state, side.removed), exerted=len(side.exerted),
        weapon=status.weapon, prone=status.prone, guard=guard.face.grid if guard else 0,
        in_play=tuple([_piece(state, piece, own, state.turn.seat == seat) for piece in side.in_play]),
        chain=tuple([_attack(state, strike, own or _sees(viewer, strike)) for strike in side.chain]),
        effects=tuple([_effect(state, clause) for clause in waiting]),
        claims=tuple([claim.says for claim in contestable(state, seat)]), discard_face_down=face_down is not None,
    )  # fmt: skip


def _sees(viewer: PlayerContext | None, strike: Strike) -> bool:
    return sees(viewer, strike) if viewer else not strike.hidden


def _effect(state: State, clause: Clause) -> str:
    if ignored := state.piece(clause.target) if clause.target else None:
        return f"{NAME[clause.seat]} ignores {state.cards[ignored[1].ref].name}{because(clause)}"
    left = f" [{clause.left} left]" if clause.effect.span > 1 else ""
    return f"{describe(clause.effect, NAME[clause.seat])}{because(clause)}{left}"


def _piece(state: State, piece: Piece, own: bool, on_turn: bool) -> PieceView:
    return PieceView(
        card=state.cards[piece.ref] if own or not piece.sealed else None, stays=piece.stays, nullified=piece.nullified,
        markers=piece.markers, captured=len(piece.captured),
        captured_names=_names(state, tuple(sorted(piece.captured))) if own and on_turn else (), lost=piece.lost,
    )  # fmt: skip


def _attack(state: State, strike: Strike, seen: bool) -> AttackView:
    marks = [
        m for m in (strike.marks if seen else open_marks(state, strike)) if not changes(m.effect, "is a power blow")
    ]
    met = strike.defense or strike.guess
    public = AttackView(
        number=strike.number, status="removed" if strike.gone and strike.status == "pending" else strike.status,
        hidden=strike.hidden, card=None, kind=None, grid=None, damage=None, damage_sum="", head_shot=None,
        power=is_power_blow(strike), primal=strike.primal, martial=bool(strike.martial), notes=tuple(map(_note, marks)),
        defense=_defense(state, met, met is strike.defense) if met else None,
        verbs=tuple(["" if mark.effect.on == "hit" else verb_name(mark.effect) for mark in marks]),
    )  # fmt: skip
    if not seen:
        return public
    damage, working = hit_damage(strike)
    return replace(
        public, card=state.cards[strike.ref], kind=strike.face.kind, grid=strike.face.grid, damage=damage,
        damage_sum=working, modified=term_count(working) > 1, head_shot=is_head_shot(strike),
    )  # fmt: skip


def _note(mark: Clause) -> str:
    if mark.effect.on == "hit":
        return f"if it succeeds, {describe(mark.effect, NAME[mark.seat])}{because(mark)}"
    return describe_mark(mark.effect) + because(mark)


def _defense(state: State, defense: Defense, successful: bool) -> DefenseView:
    name, face = state.cards[defense.ref].name, defense.face
    return DefenseView(name=name, kind=face.kind, grid=face.grid, power=defense.power, successful=successful)


def _choice(state: State, choice: Choice, seat: Seat | None) -> ChoiceView:
    public = ChoiceView(
        kind=choice.kind, seat=choice.seat, prompt="", options=(), left=choice.left, successes=choice.successes,
        attribute=choice.attribute,
    )  # fmt: skip
    if seat != choice.seat:
        return public
    verb = verb_name(choice.clause.effect) if choice.clause else ""
    options = tuple(choices.options(state, choice))
    return replace(public, prompt=choices.prompt(choice), options=options, verb=verb, gives_up=choices.gives_up(choice))
