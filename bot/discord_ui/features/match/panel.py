"""A player's private panel: what has happened, their hand, and their moves."""

from collections.abc import Awaitable, Callable, Iterable
from typing import Any, Concatenate, ParamSpec

import discord
from discord.ui import Item
from msgspec.structs import replace

from bot.discord_ui.features.match import board, claims
from bot.discord_ui.features.match.layout import laid_out
from bot.discord_ui.features.match.menus import Focus
from bot.discord_ui.features.match.requests import matches_of, requester_of
from bot.discord_ui.features.match.wording import latest, said, sums, your_move
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import button, rule_button
from bot.discord_ui.kit.deferring import answer
from bot.discord_ui.kit.error_codes import failure_of, reason_for
from bot.discord_ui.kit.picture_queue import draw, text_if_refused
from bot.discord_ui.kit.replies import reply, view_of
from bot.discord_ui.kit.text import CONTENT, DESCRIPTION, escape
from bot.discord_ui.kit.uploads import why_no_upload
from bot.engine import OTHER, Card, View
from bot.engine.actions import Advance
from bot.engine.labels import label
from bot.engine.model import grid
from bot.render.duel import words
from bot.render.duel.held import held_cards
from bot.render.duel.pictures import CARDS_A_PAGE, board_picture, hand_pages, hand_picture
from bot.render.duel.text import board_text, hand_text
from bot.render.pages import paginate
from bot.service.by_hand import effects
from bot.service.match_cards.unknown import unknown_cards
from bot.service.match_cards.wording import in_brief
from bot.service.matches.errors import Refused, Stale
from bot.service.matches.finding import Requester
from bot.service.matches.match_service import MatchService
from bot.service.matches.match_view import MatchView
from bot.text import clip, length, one_line

P = ParamSpec("P")

_BOARD_ROOM, _HAND_ROOM, _FOOT_ROOM, _NOTE_ROOM = 1700, 1600, 700, 600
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
        await answer(interaction, f"{why} These are your moves.", view=laid_out(plain, focus, None))


@text_if_refused
async def _show_panel(
    interaction: Interaction, match_view: MatchView, notice: str, focus: Focus, hand_page: int
) -> None:
    match, view = match_view.match, match_view.view
    files = []
    if not (match_view.text_only or view.outcome):
        pages = hand_pages(view, match_view.legal)
        if view.rules.table:  # the hand is a real one
            files = await draw("board", lambda: board_picture(view, match.names), interaction)
        else:
            files = await draw("hand", lambda: hand_picture(view, match_view.legal, hand_page % pages), interaction)
    if files:
        body = _in_brief(match_view, hand_page % pages)
    else:
        hand = hand_text(view, match_view.legal, escape, _HAND_ROOM)
        pages = len(hand)
        position, *more = board_text(view, match.names, escape, _BOARD_ROOM)
        body = position + ("\n… `/match status` has the rest.\n\n" if more else "\n\n") + hand[hand_page % pages]
    for note in _explained(_opposing_cards(match_view)):
        if length(longer := f"{body}\n{note}") <= _BOARD_ROOM + _HAND_ROOM:
            body = longer
    head = "\n".join(_notices(match_view, notice) + (["**Since your last move**"] if match_view.recap else []))
    content = f"{head}\n{latest(match_view.recap, match.names, CONTENT - length(head) - 1)}".strip()
    embed = discord.Embed(description=f"{body}\n\n{paginate(_foot(match_view), _FOOT_ROOM)[0]}"[:DESCRIPTION])
    following = (hand_page + 1) % pages if pages > 1 else None
    attached, overflow = claims.add_to(embed, match_view, attach=not why_no_upload(interaction))
    files += attached
    controls = laid_out(match_view, focus, following, await unknown_cards(interaction.client.library, match_view))
    await answer(interaction, content, embed=embed, view=controls, files=files)
    if overflow:
        await reply(interaction, overflow, private=True)
    await claims.note_shown(interaction, match_view)


@text_if_refused
async def show_board(interaction: Interaction, match_view: MatchView, notice: str = "") -> None:
    match, view = match_view.match, match_view.view
    head = "\n".join([*_notices(match_view, notice), f"{board.title(match, view)} · match {match.id}"])
    head += f"\n{said(clip(match_view.caption, 300), match.names)}".rstrip()
    shown = await board.compose(
        head, match, view, match_view.recap, text_only=match_view.text_only, interaction=interaction
    )
    buttons = board.afterwards(match) if view.outcome else [your_move(match.id)] if view.seat else []
    buttons.append(button("Log", f"match:log:{match.id}:0:"))
    await answer(interaction, shown.content, embed=shown.embed, view=view_of(*buttons), files=shown.files)


def _notices(match_view: MatchView, notice: str) -> list[str]:
    match = match_view.match
    quoted = [f"> {said(clip(text, 250), match.names)}" for text in (notice, match.frozen, match.trouble) if text]
    return ["-# Practice duel", *quoted] if match.private else quoted


def _in_brief(match_view: MatchView, hand_page: int) -> str:
    """Returns the text that goes with the picture of the hand: what the picture leaves out."""
    view, names = match_view.view, match_view.match.names
    lines = []
    for seat in words.seating(view):
        side = view.side(seat)
        facts = [f"Ability {side.ability}/{side.maximum}", f"Hand {side.hand}", f"Endurance {side.endurance}"]
        lines.append(f"**{escape(words.player(names, seat))}** · " + " · ".join(facts + words.conditions(side)))
    plain = sums(view, names, plain=True)
    plain += [words.fill(f"• {effect}", names) for effect in dict.fromkeys(view.side(view.seat or "A").effects)]
    if attack := words.next_attack(view):
        traits = ", ".join(words.attack_traits(attack) + words.attack_limits(attack))
        squares = f", to {grid.names(attack.grid)}" if attack.grid else ""
        plain.append(f"Next to resolve: {words.attack_name(attack)}{squares}" + (f" ({traits})" if traits else ""))
    lines += map(escape, plain)
    shown = held_cards(view, match_view.legal)[hand_page * CARDS_A_PAGE : (hand_page + 1) * CARDS_A_PAGE]
    lines += _explained(held.card for held in shown)
    return paginate("\n".join(lines), _BOARD_ROOM + _HAND_ROOM)[0]


def _opposing_cards(match_view: MatchView) -> list[Card]:
    """Returns the opponent's cards in the recap and their Pending Attacks, and both Personas on a first turn."""
    view, seat = match_view.view, match_view.view.seat or "A"
    cards = list(match_view.recap_cards)
    cards += [attack.card for attack in view.side(OTHER[seat]).chain if attack.card and attack.status == "pending"]
    if view.turn <= 2:
        cards += [p.card for side in (view.a, view.b) for p in side.in_play if p.card and p.card.kind == "persona"]
    return cards


def _explained(cards: Iterable[Card]) -> list[str]:
    texts = ((card.name, in_brief(card)) for card in cards if "basic" not in card.traits)
    notes = (f"{name}: {clip(one_line(text), _NOTE_ROOM)}" for name, text in texts if text)
    return [f"-# {escape(note)}" for note in dict.fromkeys(notes)]


def _foot(match_view: MatchView) -> str:
    view, names = match_view.view, match_view.match.names
    if view.outcome:
        prompt = f"{words.headline(view, names)}."
    elif view.to_move != view.seat:
        prompt = f"Waiting for {words.headline(view, names)}. You will be pinged."
    elif view.choice:
        prompt = view.choice.prompt
    else:
        prompt = "Defend, or take the hit." if words.next_attack(view) else "Your move."
    notes = [_declare_note(match_view), _effect_note(view)]
    if match_view.exerted and view.seat and (onward := Advance(view.seat)) in match_view.legal:
        notes.insert(0, f"You Exerted in this phase, which limits your hand. For other cards: “{label(onward)}”.")
    if view.rules.table and view.choice and view.choice.kind in ("attack", "defense") and match_view.legal:
        notes.insert(0, "Turn the cards over yourself, and pick the one that you found.")
    return "\n".join(filter(None, [f"**{said(clip(prompt, 300), names)}**", said(match_view.caption, names), *notes]))


def _declare_note(match_view: MatchView) -> str:
    view = match_view.view
    if not (match_view.legal and view.own):
        return ""
    if view.rules.table:
        return "To play a card that is not listed, use `/declare`."
    unknown = any(card.kind == "unknown" for card in view.own.hand + view.own.exerted)
    return "To play a card that the bot does not know, teach it or use `/declare`." if unknown else ""


def _effect_note(view: View) -> str:
    names = effects.left_to_apply(view)
    return f"Yours to apply by hand: {escape(clip(', '.join(names), 120))}. Use `/effect`." if names else ""
