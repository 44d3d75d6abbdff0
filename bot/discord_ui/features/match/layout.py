"""The rows of a panel: the moves first, then whatever else there is room for."""

from collections.abc import Sequence
from typing import Any

from discord import ButtonStyle
from discord.ui import Button, Item, View

from bot.discord_ui.features.library.teach_button import teach_button
from bot.discord_ui.features.match import board
from bot.discord_ui.features.match.menus import Focus, controls
from bot.discord_ui.kit.controls import button
from bot.discord_ui.kit.replies import view_of_rows
from bot.service.by_hand.contesting import REFUSE_ID
from bot.service.by_hand.declaring import mark
from bot.service.match_cards.unknown import UnknownCard
from bot.service.matches.match_view import MatchView

_ROWS = _ACROSS = 5
_MOST_UNKNOWN = 2


def unknown_card_button(match_id: int, card: UnknownCard) -> Button[Any]:
    if not card.taught:
        return teach_button(card.name)
    return button(f"Play {card.name}", f"declare:taught:{match_id}:{mark(card.name)}", ButtonStyle.primary)


def laid_out(
    match_view: MatchView, focus: Focus, next_hand_page: int | None, unknown: Sequence[UnknownCard] = ()
) -> View:
    match = match_view.match
    menus, moves = controls(match_view, focus)
    rows: list[Sequence[Item[Any]]] = [[one] for one in menus]
    if moves:
        rows.append(moves)
    # By importance, as there may be only one row left.
    rest, cards = [], button("Cards", f"match:cards:{match.id}")
    if match_view.claims:
        rest.append(button("Refuse", REFUSE_ID.format(match=match.id, version=match.version), ButtonStyle.danger))
        rest.append(cards)
    if next_hand_page is not None:
        rest.append(button("More cards", f"match:show:{match.id}:{next_hand_page}"))
    if match_view.applied:
        rest.append(button(f"Save to {match_view.applied}", f"effect:save:{match.id}:{match_view.applied_in}"))
    if len(unknown) > _MOST_UNKNOWN:
        rest.append(button(f"{len(unknown)} unknown cards", f"match:unknown:{match.id}", ButtonStyle.primary))
    else:
        rest += [unknown_card_button(match.id, card) for card in unknown]
    if match_view.view.outcome:
        rest += board.afterwards(match)
    else:
        if not match_view.legal:
            rest.append(button("Refresh", f"match:show:{match.id}:0"))
        rest.append(button("Undo", f"match:undo:{match.id}:{match.version}"))
        rest.append(button("Why?", f"match:why:{match.id}"))
    if not match_view.text_only:
        rest.append(button("Board", f"match:board:{match.id}"))
    rest.append(button("Log", f"match:log:{match.id}:0:"))
    if not match_view.server_text_only:
        wanted = not match_view.user_text_only
        rest.append(button("Text only" if wanted else "Pictures", f"match:text:{match.id}:{wanted:d}"))
    if not match_view.claims:
        rest.append(cards)
    rows += [rest[start : start + _ACROSS] for start in range(0, len(rest), _ACROSS)]
    return view_of_rows(rows[:_ROWS])
