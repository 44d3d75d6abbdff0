"""The rows of a panel: the moves first, then whatever else there is room for."""

from collections.abc import Sequence
from typing import Any

from discord.ui import Item, View

from bot.discord_ui.features.match import board
from bot.discord_ui.features.match.menus import Focus, controls
from bot.discord_ui.kit.controls import button
from bot.discord_ui.kit.replies import view_of_rows
from bot.service.matches.transaction import MatchView

_ROWS = _ACROSS = 5


def laid_out(seen: MatchView, focus: Focus, next_hand_page: int | None) -> View:
    match = seen.match
    menus, moves = controls(seen, focus)
    rows: list[Sequence[Item[Any]]] = [[one] for one in menus]
    if moves:
        rows.append(moves)
    # By importance, as there may be only one row left.
    rest = [] if next_hand_page is None else [button("More cards", f"match:show:{match.id}:{next_hand_page}")]
    if seen.view.outcome:
        rest += board.afterwards(match)
    else:
        if not seen.legal:
            rest.append(button("Refresh", f"match:show:{match.id}:0"))
        rest.append(button("Undo", f"match:undo:{match.id}:{match.version}"))
    if not seen.text_only:
        rest.append(button("Board", f"match:board:{match.id}"))
    rest.append(button("Log", f"match:log:{match.id}:0:"))
    if not seen.server_text_only:
        wanted = not seen.user_text_only
        rest.append(button("Text only" if wanted else "Pictures", f"match:text:{match.id}:{wanted:d}"))
    rows += [rest[start : start + _ACROSS] for start in range(0, len(rest), _ACROSS)]
    return view_of_rows(rows[:_ROWS])
