"""The controls of a panel: the moves first, then whatever else there is room for."""

from collections.abc import Sequence
from typing import Any

from discord import ButtonStyle
from discord.ui import ActionRow, Button

from bot.discord_ui.features.library.teach_button import teach_button
from bot.discord_ui.features.match import board
from bot.discord_ui.features.match.looking import look_menus
from bot.discord_ui.features.match.menus import Focus, controls
from bot.discord_ui.features.match.whole_turn import whole_turn_menu
from bot.discord_ui.kit.controls import button
from bot.discord_ui.kit.layouts import rows_of
from bot.service.by_hand.contesting import REFUSE_ID
from bot.service.by_hand.declaring import mark
from bot.service.match_cards.unknown import UnknownCard
from bot.service.matches.match_view import MatchView

_MOST_UNKNOWN = 2


def unknown_card_button(match_id: int, card: UnknownCard) -> Button[Any]:
    if not card.taught:
        return teach_button(card.name)
    return button(f"Play {card.name}", f"declare:taught:{match_id}:{mark(card.name)}", ButtonStyle.primary)


def control_rows(
    match_view: MatchView, focus: Focus, next_hand_page: int | None, unknown: Sequence[UnknownCard], room: int
) -> list[ActionRow[Any]]:
    """`room` is how many components are left in the message. Each row counts, as does each control."""
    menus, moves = controls(match_view, focus)
    if not focus.card:
        menus[1:1] = whole_turn_menu(match_view)
    rows = [*rows_of(menus), *rows_of(moves + _pressing(match_view, next_hand_page, unknown))]
    for control in [] if focus.card else look_menus(match_view):
        rows += rows_of([control]) if _count(rows) + 2 <= room else []
    return rows + rows_of(_tools(match_view)[: max(0, room - _count(rows) - 1)])


def _count(rows: Sequence[ActionRow[Any]]) -> int:
    return sum(1 + len(row.children) for row in rows)


def _pressing(match_view: MatchView, next_hand_page: int | None, unknown: Sequence[UnknownCard]) -> list[Button[Any]]:
    """The buttons that only this position has."""
    match, found = match_view.match, []
    if match_view.claims:
        found.append(button("Refuse", REFUSE_ID.format(match=match.id, version=match.version), ButtonStyle.danger))
        found.append(button("Cards", f"match:cards:{match.id}"))
    if next_hand_page is not None:
        found.append(button("More cards", f"match:show:{match.id}:{next_hand_page}"))
    if match_view.applied:
        found.append(button(f"Save to {match_view.applied}", f"effect:save:{match.id}:{match_view.applied_in}"))
    if len(unknown) > _MOST_UNKNOWN:
        found.append(button(f"{len(unknown)} unknown cards", f"match:unknown:{match.id}", ButtonStyle.primary))
    else:
        found += [unknown_card_button(match.id, card) for card in unknown]
    if match_view.view.outcome:
        found += board.afterwards(match)
    elif not match_view.legal:
        # Page 0 may be what "More cards" leads to, and no two ids may be the same.
        found += [button("Refresh", f"match:show:{match.id}:0")] * (next_hand_page != 0)
    return found if match_view.legal else found + seldom_used(match_view)


def _tools(match_view: MatchView) -> list[Button[Any]]:
    """One row on a phone, by importance."""
    match, found = match_view.match, []
    if not match_view.view.outcome:
        found += [button("Undo", f"match:undo:{match.id}:{match.version}"), button("Why?", f"match:why:{match.id}")]
    return [*found, button("Board", f"match:board:{match.id}"), button("Log", f"match:log:{match.id}:0:")]


def seldom_used(match_view: MatchView) -> list[Button[Any]]:
    """These go with the board, and on a panel only while it has no moves to make room for."""
    match = match_view.match
    found = [] if match_view.view.outcome else [button("Note", f"match:note:{match.id}")]
    if not match_view.server_text_only:
        wanted = not match_view.user_text_only
        found.append(button("Text only" if wanted else "Pictures", f"match:text:{match.id}:{wanted:d}"))
    return found
