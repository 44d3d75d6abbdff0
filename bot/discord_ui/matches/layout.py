"""The rows of a panel: the moves first, then whatever else there is room for."""

from bot.discord_ui.components import Rows, button
from bot.discord_ui.matches import board
from bot.discord_ui.matches.menus import Focus, controls
from bot.service.matches.transaction import MatchView

_ROWS = _ACROSS = 5


def laid_out(seen: MatchView, focus: Focus, next_hand_page: int | None) -> Rows:
    match = seen.match
    menus, moves = controls(seen, focus)
    rows = [*([menu] for menu in menus), *[moves] * bool(moves)]
    # By importance, as there may be only one row left.
    rest = [] if next_hand_page is None else [button("More cards", f"match:show:{match.id}:{next_hand_page}")]
    if seen.view.outcome:
        rest += [dict(offer.to_component_dict()) for offer in board.afterwards(match)]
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
    return Rows(rows[:_ROWS])
