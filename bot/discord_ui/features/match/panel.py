"""A player's private panel: all that they need for their next move, on one screen."""

from collections.abc import Awaitable, Callable
from typing import Any, Concatenate, ParamSpec

import discord
from discord.ui import Item, TextDisplay
from msgspec.structs import replace

from bot.discord_ui.features.match import board, claims, panel_text
from bot.discord_ui.features.match.layout import control_rows, seldom_used
from bot.discord_ui.features.match.menus import Focus
from bot.discord_ui.features.match.requests import matches_of, requester_of
from bot.discord_ui.features.match.wording import said, your_move
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import button, rule_button
from bot.discord_ui.kit.deferring import answer
from bot.discord_ui.kit.error_codes import failure_of, reason_for
from bot.discord_ui.kit.layouts import MOST_COMPONENTS, MOST_TEXT, boxed, layout_of, shown_file
from bot.discord_ui.kit.picture_queue import draw, text_if_refused
from bot.discord_ui.kit.replies import reply, view_of
from bot.discord_ui.kit.uploads import why_no_upload
from bot.render.duel.pictures import board_picture, hand_pages, hand_picture
from bot.render.pages import paginate
from bot.service.match_cards.unknown import unknown_cards
from bot.service.matches.errors import Refused, Stale
from bot.service.matches.finding import Requester
from bot.service.matches.match_service import MatchService
from bot.service.matches.match_view import MatchView
from bot.text import clip, length

P = ParamSpec("P")

# With the claims, the parts that come before the recap always fit.
_PART_ROOM, _HAND_ROOM, _RECAP_ROOM = 440, 600, 900
# Roughly, on a phone: the characters in a line, the lines of a screen, and those that the moves and a picture take.
_LINE, _PHONE_LINES, _MOVE_LINES, _PICTURE_LINES = 44, 30, 13, 6
_LEAST_SMALL_PRINT = 3
_FOOTNOTE_ROOM = 150
_ATTACK_COLOUR = 0xD63C38
_NO_FOCUS = Focus()


async def act(
    interaction: Interaction,
    match_id: int | str | None,
    use_case: Callable[Concatenate[MatchService, Requester, P], Awaitable[MatchView]],
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    """Calls a use case of `bot.service` for the interaction's user, and shows their panel or the refusal."""
    matches, requester = matches_of(interaction), requester_of(interaction, match_id)
    try:
        try:
            match_view = await use_case(matches, requester, *args, **kwargs)
        except Stale as stale:
            match_view = (await matches.view(requester))._replace(notice=str(stale))
    except Refused as refused:
        await refuse(interaction, refused)
    else:
        await show(interaction, match_view, match_view.notice)


async def refuse(interaction: Interaction, refused: Refused) -> None:
    rule, reason, instead = refused.refusal.rule, refused.refusal.reason, refused.refusal.instead
    text = "\n".join(said(clip(part, 600), refused.match.names) for part in (reason, instead))
    buttons: list[Item[Any]] = [rule_button(rule)] if rule else []
    buttons += [your_move(refused.match.id)] if refused.match.status == "playing" else []
    await reply(interaction, text, private=True, view=view_of(*buttons))


async def open_panel(
    interaction: Interaction, match_id: int | str | None, focus: Focus = _NO_FOCUS, hand_page: int = 0
) -> MatchView:
    match_view = await matches_of(interaction).view(requester_of(interaction, match_id))
    await show(interaction, match_view, focus=focus, hand_page=hand_page)
    return match_view


async def show(
    interaction: Interaction, match_view: MatchView, notice: str = "", *, focus: Focus = _NO_FOCUS, hand_page: int = 0
) -> None:
    """Shows the panel, always privately. Someone who is not playing gets the public board."""
    if match_view.view.seat is None:
        await show_board(
            interaction, match_view, notice or "You are not playing in this match, so this is the public board."
        )
        return
    # A player must be able to move, whatever their opponent is called and whatever cards they have declared.
    try:
        await _show_panel(interaction, match_view, notice, focus, hand_page)
        return
    except discord.HTTPException as error:
        if failure_of(error) != "refused":
            raise
        why = f"I could not show the whole panel: {reason_for(error)}."
    a_name, b_name = ("Player", "Opponent") if match_view.view.seat == "A" else ("Opponent", "Player")
    plain = match_view._replace(match=replace(match_view.match, a_name=a_name, b_name=b_name), recap=[])
    try:
        await _show_panel(interaction, plain, why, focus, hand_page)
    except discord.HTTPException as error:
        if failure_of(error) != "refused":
            raise
        moves = control_rows(plain, focus, None, (), MOST_COMPONENTS - 2)
        await answer(interaction, "", view=layout_of(TextDisplay(f"{why} These are your moves."), *moves))


@text_if_refused
async def _show_panel(
    interaction: Interaction, match_view: MatchView, notice: str, focus: Focus, hand_page: int
) -> None:
    match, view, legal = match_view.match, match_view.view, match_view.legal
    files, hand, pages = [], "", 1
    if not (match_view.text_only or view.outcome):
        if view.rules.table:  # the hand is a real one
            files = await draw("board", lambda: board_picture(view, match.names), interaction)
        elif view.own and (view.own.hand or view.own.exerted):
            pages = hand_pages(view, legal)
            files = await draw("hand", lambda: hand_picture(view, legal, hand_page % pages), interaction)
    if not (files or view.outcome):
        in_pages = paginate(panel_text.hand(match_view), _HAND_ROOM)
        hand, pages = in_pages[hand_page % len(in_pages)], len(in_pages)
    on_word = claims.shown(match_view, attach=not why_no_upload(interaction))
    files += on_word.files
    layout = layout_of(*_parts(match_view, notice, on_word.text, hand, files))
    unknown = await unknown_cards(interaction.client.library, match_view)
    room = MOST_COMPONENTS - layout.total_children_count - 1  # one is for a footnote
    for row in control_rows(match_view, focus, (hand_page + 1) % pages if pages > 1 else None, unknown, room):
        layout.add_item(row)
    await answer(interaction, "", view=layout, files=files)
    if on_word.overflow:
        await reply(interaction, on_word.overflow, private=True)
    await claims.note_shown(interaction, match_view)


def _parts(match_view: MatchView, notice: str, on_word: str, hand: str, files: list[discord.File]) -> list[Item[Any]]:
    """All that stands above the controls, in order of weight."""
    whole = ["\n".join(panel_text.notices(match_view, notice)), panel_text.attack_to_answer(match_view)]
    whole += [panel_text.abilities(match_view), panel_text.prompt(match_view), panel_text.note(match_view)]
    notices, attack, abilities, prompt, note = (paginate(text, _PART_ROOM)[0] for text in whole)
    room = MOST_TEXT - _FOOTNOTE_ROOM - length(notices + on_word + attack + abilities + hand + prompt + note)
    recap = panel_text.recap(match_view, min(room, _RECAP_ROOM))
    spare = _PHONE_LINES - _lines(notices, recap, on_word, attack, abilities, hand, prompt, note)
    if match_view.legal:
        spare -= _MOVE_LINES + _PICTURE_LINES * bool(files)
    in_force, new_cards, in_play = _small_print(match_view, room - length(recap), spare)

    parts = _text(notices, recap, *new_cards, on_word)
    if attack:
        parts.append(boxed(attack, _ATTACK_COLOUR))
    return [*parts, *_text(abilities, *in_play, *in_force, note), *map(shown_file, files), *_text(hand, prompt)]


def _small_print(match_view: MatchView, room: int, spare_lines: int) -> list[list[str]]:
    """As much as the screen has room for. All of it is also one pick away, in the menu to look at things."""
    kept: list[list[str]] = []
    spare_lines = max(spare_lines, _LEAST_SMALL_PRINT)
    for part in (panel_text.in_force, panel_text.new_cards, panel_text.in_play):
        kept.append([])
        for line in part(match_view):
            if length(line) < room and _lines(line) <= spare_lines:
                kept[-1].append(line)
                room, spare_lines = room - length(line) - 1, spare_lines - _lines(line)
    return kept


def _lines(*texts: str) -> int:
    return sum(-(-len(line) // _LINE) for text in texts for line in text.splitlines())


def _text(*lines: str) -> list[Item[Any]]:
    return [TextDisplay(text)] if (text := "\n".join(filter(None, lines))) else []


@text_if_refused
async def show_board(interaction: Interaction, match_view: MatchView, notice: str = "") -> None:
    match, view = match_view.match, match_view.view
    head = "\n".join([*panel_text.notices(match_view, notice), f"{board.title(match, view)} · match {match.id}"])
    head += f"\n{said(clip(match_view.caption, 300), match.names)}".rstrip()
    shown = await board.compose(
        head, match, view, match_view.recap, text_only=match_view.text_only, interaction=interaction
    )
    buttons = board.afterwards(match) if view.outcome else [your_move(match.id)] if view.seat else []
    buttons.append(button("Log", f"match:log:{match.id}:0:"))
    buttons += seldom_used(match_view) if view.seat else []
    await answer(interaction, shown.content, embed=shown.embed, view=view_of(*buttons), files=shown.files)
