"""The built-in opponent at a panel: it decides from its own view, then looks for the fewest taps."""

from itertools import takewhile

from bot.engine import Played, legal_actions, play, view
from bot.engine import actions as a
from bot.engine.secrets import without_secrets
from bot.opponent import choose
from bot.service.decision.steps import ATTACK_SEARCH, ATTACKS, END, SPECIALS, stage_of
from bot.service.matches.moves import token

_MOST_TURNS_OF_A_MENU = 10


async def tap_duel(sim, match_id, users):
    """Plays a match to its end, and returns the number of interactions, those that open a panel included."""
    taps, seat, panel = 0, None, None
    while True:
        async with sim.bot.app.matches.read(match_id) as tx:
            state = tx.state
        if state.to_move is None:
            return taps
        if state.to_move != seat:
            seat = state.to_move
            board = [message for message in sim.messages() if "Your move" in message.buttons][-1]
            panel, taps = await users[seat].click(board, "Your move"), taps + 1
        panel, more = await _make(users[seat], panel, _intended(state, seat), state)
        assert "nothing was done" not in panel.text.lower() and "Nothing was played" not in panel.text, panel
        taps += more


async def _make(user, panel, moves, state):
    """Makes as many of the moves as one interaction can. Returns the panel, and how many it took to get there."""
    if values := _whole_turn_values(panel, moves):
        return await user.select(panel, *values, menu="match:turn:"), 1
    wanted = [token(moves[0][1])]
    if state.choice and state.choice.kind == "cards":
        wanted = [token(one) for _, one in takewhile(lambda move: isinstance(move[1], a.Choose), moves)] or wanted
    for taps in range(1, _MOST_TURNS_OF_A_MENU):
        for part in panel.controls:
            values = [option["value"] for option in part.get("options", ())]
            if part["custom_id"].startswith("match:do:") and part["custom_id"].endswith(wanted[0]):
                return await user.click(panel, part["custom_id"]), taps
            if any(value.partition(".")[0] == wanted[0] for value in values) and "match:pick:" in part["custom_id"]:
                picks = []
                for name in wanted[: part["max_values"]]:
                    picks += [value for value in values if value.startswith(name) and value not in picks][:1]
                return await user.select(panel, *picks, menu=part["custom_id"]), taps
        panel = await user.select(panel, _way_to(panel, moves[0][1]))
    raise AssertionError(f"no tap leads to {moves[0][1]}: {panel}")


def _way_to(panel, action):
    """The option that leads on towards a move that is not shown: its card's ways, or else the next page."""
    options = [option for part in panel.controls for option in part.get("options", ())]
    ways = [one for one in options if one["label"] == f"{getattr(action, 'card', '')}…"]
    return (ways or [one for one in options if one["value"].startswith("page.")])[0]["value"]


def _intended(state, seat):
    """The moves that it means to make as things look now, each with what it answers. Nothing secret is used."""
    known, found = without_secrets(state, seat), []
    action = choose(view(state, seat), legal_actions(state, seat))
    while True:
        found.append((stage_of(known, seat), action))
        played = play(known, action)
        if not isinstance(played, Played) or played.state.to_move != seat or isinstance(action, a.End | a.Exert):
            return found
        known, own = played.state, played.state.player(seat)
        if any(known.cards[ref].kind == "unknown" for ref in own.hand + own.exerted):
            return found
        action = choose(view(known, seat), legal_actions(known, seat))


def _whole_turn_values(panel, moves):
    """The options of the whole-turn menu that make the most of those moves in that order, if that is two or more."""
    menu = next((part for part in panel.controls if part["custom_id"].startswith("match:turn:")), None)
    if menu is None:
        return []
    offered = [option["value"] for option in menu["options"]]
    values, best, ends = [], [], False
    for answering, action in moves:
        full = len(values) == menu["max_values"]
        if isinstance(action, a.End) and values and not action.draw:
            if ends:
                return values
            return best if full or _stage(offered[-1]) != END else [*values, offered[-1]]
        fitting = [one for one in offered if one.startswith(token(action)) and one not in values]
        value = next((one for one in fitting if min(_stage(one), SPECIALS) == answering), None)
        # Steps are played in the menu's order.
        if full or value is None or (values and offered.index(value) < offered.index(values[-1])):
            break
        values.append(value)
        ends |= _stage(value) in (ATTACK_SEARCH, ATTACKS)
        best = values[:] if len(values) > 1 and not ends else best
    return best


def _stage(value):
    return int(value.split(".")[1])
