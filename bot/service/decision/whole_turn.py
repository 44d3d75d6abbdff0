"""Playing several steps in one go. They are planned on what the player knows, and stop where that turns out wrong."""

from collections.abc import Sequence

from bot.engine import Action, Played, Refusal, Seat, State, legal_actions, play
from bot.engine import actions as a
from bot.engine.model.events import Entered, Moved, Place
from bot.engine.secrets import without_secrets
from bot.errors import UserError
from bot.service.decision.damage import ending_warning, rolled
from bot.service.decision.steps import END, SPECIALS, Step, stage_of, steps
from bot.service.matches import moves
from bot.service.matches.claims import rests_on_word
from bot.service.matches.errors import Refused, Stale
from bot.service.matches.finding import Requester
from bot.service.matches.match_service import MatchService
from bot.service.matches.match_view import MatchView
from bot.service.matches.trials import Trials

MOST_PICKED = 6
_STOPPED = "I stopped there, as there is something for you to see first. The rest was not played."

Plan = list[tuple[Action, State]]


async def play_steps(matches: MatchService, requester: Requester, version: int, keys: Sequence[str]) -> MatchView:
    """Plays the steps that were picked on a panel of that version. If they cannot all be played, none is."""
    async with matches.change(requester) as tx:
        seat = moves.mover(tx, version)
        # A refusal plays nothing, so it must come from a state with no secret: otherwise it would be a free look.
        known = Trials(without_secrets(tx.state, seat))
        picked = [step for step in steps(known, seat, tx.legal()) if step.key in keys]
        if not 0 < len(picked) == len(keys) <= MOST_PICKED:
            raise Stale
        if picked[-1].ends_turn and picked[-1].stage != END:
            picked.append(Step(END, a.End(seat), known))
        plan = _planned(known.state, seat, picked)
        if isinstance(plan, Refusal):
            instead = "Nothing was played. Pick again, or make your moves one at a time."
            raise Refused(Refusal(plan.rule, plan.reason, instead), tx.match)
        if not plan:
            raise UserError("That ending has a cost, which the panel names, so nothing was done. Use its button.")
        actions = _as_far_as_planned(tx.state, seat, plan)
        tx.note_seen()
        await tx.play(*actions, with_forced=True)
        return await tx.view(_STOPPED if len(actions) < len(picked) else "")


def _planned(state: State, seat: Seat, picked: list[Step]) -> Plan | Refusal:
    """Each move with the position that it leads to. Steps of one stage go in the first order that is legal."""
    refusals = []
    for step in [step for step in picked if step.stage == picked[0].stage]:
        if min(step.stage, SPECIALS) != stage_of(state, seat):
            return Refusal("defense-phase", "Tick one answer to each attack or Exertion that is waiting, too.")
        action = _ending(state, seat) if step.stage == END else step.action
        played = play(state, action)
        if isinstance(played, Refusal):
            refusals.append(played)
        elif isinstance(action, a.End) and ending_warning(Trials(state), action):
            return []
        elif _is_uncertain(state, seat, played):
            return [(action, played.state)]
        elif isinstance(rest := _planned(played.state, seat, [one for one in picked if one is not step]), Refusal):
            refusals.append(rest)
        else:
            return [(action, played.state), *rest]
    return refusals[0] if refusals else []


def _ending(state: State, seat: Seat) -> a.End:
    return a.End(seat) if a.End(seat) in legal_actions(state, seat) else a.End(seat, 0)


def _is_uncertain(before: State, seat: Seat, played: Played) -> bool:
    """Whether the player would have something new to look at, to answer or to apply before their next step."""
    state, events = played.state, played.events
    drew = any(isinstance(event, Moved) and event.to == Place(seat, "hand") for event in events)
    cards = (state.cards[event.piece.ref] for event in events if isinstance(event, Entered) and event.seat == seat)
    by_hand = any(card.automation != "automatic" and not card.is_plain_declared for card in cards)
    asked = stage_of(state, seat) is None or (state.choice is not None and before.choice is None)
    return drew or by_hand or asked or rolled(played)


def _as_far_as_planned(state: State, seat: Seat, plan: Plan) -> list[Action]:
    """The first move, and each after it while the real duel goes as the plan supposed."""
    actions: list[Action] = []
    for action, supposed in plan:
        played = Trials(state).tried(action)
        if actions and (played is None or (isinstance(action, a.End) and played.state.outcome)):
            break
        actions.append(action)
        # A card that has just been turned face up may rest on the opponent's word, and moving on would accept it.
        if played is None or rests_on_word(played.state) or _own_part(played.state, seat) != _own_part(supposed, seat):
            break
        state = played.state
    return actions


def _own_part(state: State, seat: Seat) -> tuple[object, ...]:
    own = state.player(seat)
    return own.hand, own.status, stage_of(state, seat), [clause for clause in state.lasting if clause.seat == seat]
