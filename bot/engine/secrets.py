"""A duel with one seat's unknowns taken out, so that a move can be tried on it and the result shown to that seat."""

from msgspec.structs import replace

from bot.engine.combat.defense_checks import sees
from bot.engine.mechanics.marks import is_power_blow, open_marks
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.model.cards import Face
from bot.engine.model.state import OTHER, Ref, Seat, State, Strike, unknown


def without_secrets(state: State, seat: Seat) -> State:
    """Each card that the seat cannot see is an unknown one. The seed and the record of claims are gone.

    A Hidden Attack strikes no square and deals no damage here, so any defense fits it: say nothing from that.
    """
    player, foe_seat = PlayerContext(state, seat), OTHER[seat]
    foe = state.player(foe_seat)

    def blank(refs: tuple[Ref, ...], owner: Seat = foe_seat) -> tuple[Ref, ...]:
        return (unknown(owner),) * len(refs)

    sealed = {piece.id for piece in foe.in_play if piece.sealed}
    foe = replace(
        foe, hand=blank(foe.hand), endurance=blank(foe.endurance), exerted=blank(foe.exerted),
        status=replace(foe.status, played=()),
        chain=tuple([strike if sees(player, strike) else _face_down(state, strike, foe_seat) for strike in foe.chain]),
        in_play=tuple([
            replace(piece, ref=unknown(foe_seat) if piece.sealed else piece.ref, captured=blank(piece.captured))
            for piece in foe.in_play
        ]),
    )  # fmt: skip
    own = replace(player.own, endurance=blank(player.own.endurance, seat))
    return replace(
        state, a=own if seat == "A" else foe, b=foe if seat == "A" else own, seed="", unconfirmed=(), declared=(),
        turn=state.turn if state.turn.seat == seat else replace(state.turn, played=(), specials=0),
        agenda=tuple([clause for clause in state.agenda if clause.source not in sealed]),
        delayed=tuple([clause for clause in state.delayed if clause.source not in sealed]),
    )  # fmt: skip


def _face_down(state: State, strike: Strike, owner: Seat) -> Strike:
    marks = tuple(open_marks(state, strike))
    return replace(strike, ref=unknown(owner), face=Face("attack", 0), power=is_power_blow(strike), marks=marks)
