"""The menus from which a card, a pile or the effects in force are looked at. They come from the view alone."""

import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, Self, cast, get_args

from discord import SelectOption
from discord.ui import Select

from bot.discord_ui.kit.controls import menu, option
from bot.discord_ui.kit.text import CHOICES
from bot.engine import Seat
from bot.engine.model.cards import UNKNOWN
from bot.render.duel import words
from bot.service.matches.match_view import MatchView
from bot.service.position.looking import card_key, cards_held

# Posted menus carry these words, so none changes its meaning.
Kind = Literal["hand", "exerted", "card", "discard", "removed", "table", "effects", "more"]

_MOST_MENUS = 3
_TARGET = re.compile(rf"({'|'.join(get_args(Kind))})\.([AB])\.([0-9a-f]*)\.([0-9]{{1,4}})")


class Target(NamedTuple):
    """What is looked at. A card goes by its name, never its place, so an old menu still means the same card."""

    kind: Kind
    seat: Seat = "A"  # whose card or pile it is
    key: str = ""
    page: int = 0

    def __str__(self) -> str:
        return f"{self.kind}.{self.seat}.{self.key}.{self.page}"

    @classmethod
    def read(cls, text: str) -> Self | None:
        found = _TARGET.fullmatch(text)
        return cls(cast(Kind, found[1]), cast(Seat, found[2]), found[3], int(found[4])) if found else None


def look_id(match_id: int, place: Target | int | str) -> str:
    """A button's id holds what it shows, and a menu's its number or the listing that it is of."""
    return f"match:look:{match_id}:{place}"


def look_menus(match_view: MatchView) -> list[Select[Any]]:
    """One menu, or up to three where one cannot hold everything."""
    options, _ = look_options(match_view)
    menus = []
    for number, start in enumerate(range(0, len(options), CHOICES)):
        hint = "Look at more cards…" if number else "Look at a card or a pile…"
        menus.append(menu(look_id(match_view.match.id, number), hint, options[start : start + CHOICES]))
    return menus


def look_options(match_view: MatchView) -> tuple[list[SelectOption], list[SelectOption]]:
    """Those that the menus hold, and the rest, to which the last of them leads."""
    held, zones, table = list(_held(match_view)), list(_zones(match_view)), list(_on_the_table(match_view))
    if match_view.view.rules.table:
        # The player holds few of the cards that they might, so those get no menu of their own.
        options, menus = zones + table + held, len(zones + table) // CHOICES + 1
    else:
        # The piles are always in the first menu, which the hint promises.
        first = CHOICES - len(zones)
        options, menus = held[:first] + zones + held[first:] + table, _MOST_MENUS
    room = min(menus, _MOST_MENUS) * CHOICES
    if len(options) <= room:
        return options, []
    shown, rest = options[: room - 1], options[room - 1 :]
    return [*shown, option(f"{len(rest)} more cards…", str(Target("more")))], rest


def card_option(match_view: MatchView, seat: Seat, name: str, about: str = "") -> SelectOption:
    return option(f"{_whose(match_view, seat)} {name}", str(Target("card", seat, card_key(name))), about)


def _whose(match_view: MatchView, seat: Seat) -> str:
    return "Your" if seat == match_view.view.seat else f"{words.player(match_view.match.names, seat)}'s"


def _held(match_view: MatchView) -> Iterator[SelectOption]:
    """A basic card that can be played is left out: the menu of moves says all there is to say of it."""
    view = match_view.view
    for card, exerted, playable in sorted(cards_held(match_view), key=lambda held: held[2]):
        if not (playable and "basic" in card.traits):
            mark = "" if view.outcome else "✓ " if playable else "✗ "
            target = Target("exerted" if exerted else "hand", key=card_key(card.name))
            yield option(f"{mark}{card.name}{' (turned over)' * exerted}", str(target))


def _on_the_table(match_view: MatchView) -> Iterator[SelectOption]:
    view = match_view.view
    for seat in words.seating(view):
        side = view.side(seat)
        cards = [attack.card for attack in side.chain] + [piece.card for piece in reversed(side.in_play)]
        for name in dict.fromkeys(card.name for card in cards if card and card != UNKNOWN):
            yield card_option(match_view, seat, name)


def _zones(match_view: MatchView) -> Iterator[SelectOption]:
    view = match_view.view
    for seat in words.seating(view):
        side = view.side(seat)
        yield option(f"{_whose(match_view, seat)} Discard Pile ({len(side.discard)})", str(Target("discard", seat)))
        if side.removed:
            label = f"{_whose(match_view, seat)} removed cards ({len(side.removed)})"
            yield option(label, str(Target("removed", seat)))
    yield option("All cards in play", str(Target("table")))
    yield option("Effects in force", str(Target("effects")))
