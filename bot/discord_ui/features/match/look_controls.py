"""Answers a pick from the look menus, privately and with the same menus again."""

from typing import Any

import discord

from bot.discord_ui.features.match import look_screens
from bot.discord_ui.features.match.look_screens import Screen
from bot.discord_ui.features.match.looking import Target, look_id, look_menus
from bot.discord_ui.features.match.move_controls import MATCH
from bot.discord_ui.features.match.requests import matches_of, requester_of
from bot.discord_ui.features.match.wording import your_move
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import Control, button, menu, picked_one, rule_button
from bot.discord_ui.kit.deferring import answer
from bot.discord_ui.kit.layouts import boxed, layout_of, rows_of
from bot.discord_ui.kit.text import escape
from bot.errors import UserError
from bot.service.matches.finding import Requester
from bot.service.matches.match_service import MatchService
from bot.service.matches.match_view import MatchView
from bot.service.position import looking

_LISTED = "in-"  # before a listing's target, in the id of the menu of its cards
_RULE_LABELS = ("Rule", "Other rule")


class LookControl(Control, template=rf"match:look:{MATCH}:(?P<place>[\w.-]{{1,60}})"):
    async def use(self, interaction: Interaction) -> None:
        place = self.fields["place"]
        target = Target.read(picked_one(interaction) or place)
        if target is None:
            raise UserError("That is nothing that I can show. Press **Your move** on the board for a fresh menu.")
        matches, requester = matches_of(interaction), requester_of(interaction, self.fields["match"])
        match_view, screen = await _screen(matches, requester, target)
        # A card that was picked from a listing keeps that listing's menu, so that the next is one pick away too.
        listing = Target.read(place.removeprefix(_LISTED)) if place.startswith(_LISTED) else None
        if listing and listing.kind in ("discard", "removed", "effects", "more"):
            await _show(
                interaction, match_view, target, screen, (listing, (await _screen(matches, requester, listing))[1])
            )
        else:
            await _show(interaction, match_view, target, screen, (target, screen))


async def _screen(matches: MatchService, requester: Requester, target: Target) -> tuple[MatchView, Screen]:
    match target.kind:
        case "hand" | "exerted":
            exerted = target.kind == "exerted"
            match_view, held = await looking.look_at_held(matches, requester, target.key, exerted=exerted)
            return match_view, look_screens.held_screen(match_view, held)
        case "card":
            match_view, seen = await looking.look_at_card(matches, requester, target.seat, target.key)
            return match_view, look_screens.card_screen(match_view, target.seat, seen)
        case "effects":
            match_view, effects, sources = await looking.look_at_effects(matches, requester)
            return match_view, look_screens.effects_screen(match_view, effects, sources)
        case "discard" | "removed":
            match_view = await matches.view(requester)
            return match_view, look_screens.pile_screen(match_view, target)
        case "table":
            match_view = await matches.view(requester)
            return match_view, look_screens.table_screen(match_view)
        case "more":
            match_view = await matches.view(requester)
            return match_view, look_screens.more_screen(match_view)


async def _show(
    interaction: Interaction, match_view: MatchView, target: Target, screen: Screen, listing: tuple[Target, Screen]
) -> None:
    match_id, last = match_view.match.id, len(screen.pages) - 1
    page = min(target.page, last)
    buttons = [your_move(match_id)] if match_view.view.seat else []
    buttons += [rule_button(rule, label) for rule, label in zip(screen.rules, _RULE_LABELS, strict=False)]
    for label, to in ("Previous page", page - 1), ("Next page", page + 1):
        if 0 <= to <= last:
            buttons.append(button(label, look_id(match_id, target._replace(page=to))))
    title = escape(screen.title) + (f" · page {page + 1} of {last + 1}" if last else "")
    controls = rows_of([*_listed(match_id, *listing), *look_menus(match_view), *buttons])
    await answer(interaction, "", view=layout_of(boxed(f"### {title}\n{screen.pages[page].text}"), *controls))


def _listed(match_id: int, target: Target, screen: Screen) -> list[discord.ui.Select[Any]]:
    cards = screen.pages[min(target.page, len(screen.pages) - 1)].cards
    hint = {
        "discard": "Read a card of the pile…",
        "removed": "Read a removed card…",
        "effects": "Read an effect's card…",
    }
    menu_id = look_id(match_id, f"{_LISTED}{target}")
    return [menu(menu_id, hint.get(target.kind, "Read one of the other cards…"), cards)] if cards else []


CONTROLS = (LookControl,)
