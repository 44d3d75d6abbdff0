"""Sorts a seat's legal actions into buttons and menus, so that each can be reached by tapping."""

from collections import Counter
from typing import Any, NamedTuple

import discord
from discord import SelectOption
from discord.ui import Button, Select

from bot.discord_ui.kit.controls import button, menu, option
from bot.discord_ui.kit.text import CHOICE, CHOICES
from bot.engine import Action, Card
from bot.engine import actions as a
from bot.engine.labels import label, manner
from bot.engine.model import grid
from bot.render.duel import words
from bot.service.decision import damage
from bot.service.matches.claims import AGREEMENTS
from bot.service.matches.match_view import MatchView
from bot.service.matches.moves import token

_ROW = 5
_SHORT_MENU = 8  # about what a phone shows without scrolling
_LEADING = (a.Play, a.Use, a.Guard, a.First)
_WAYS = ("Power Blow", "Power Block", "Hidden", "Primal", "Martial")


class Focus(NamedTuple):
    """Where the player is in the menus. `menu` is `cards`, `ways`, `other`, or the token of one way to play a card."""

    menu: str = ""
    page: int = 0

    @property
    def card(self) -> bool:
        """Whether it is on the ways to play one card."""
        return self.menu not in ("", "cards", "ways", "other")


class Controls(NamedTuple):
    menus: list[Select[Any]]
    buttons: list[Button[Any]]


def controls(match_view: MatchView, focus: Focus) -> Controls:
    """At most three menus and one row of buttons."""
    pressed: list[Action] = []
    plain: list[Action] = []
    ways: list[Action] = []
    other: list[Action] = []
    for action in match_view.legal:
        if isinstance(action, (a.Attack, a.Defend)):
            (ways if manner(action) else plain).append(action)
        elif _is_button(match_view, action) and len(pressed) < _ROW:
            pressed.append(action)
        elif isinstance(action, a.Choose):
            (ways if action.to_top else plain).append(action)
        else:
            (ways if isinstance(action, a.Carry) else other).append(action)
    # A card with no plain way to play it, such as a hybrid, is still looked for in the first menu.
    listed = {_card(action) for action in plain}
    if least := [action for action in ways if isinstance(action, (a.Attack, a.Defend)) and _is_least(action, listed)]:
        plain += least
        ways = [action for action in ways if action not in least]

    if focus.card and (chosen := next((action for action in ways if token(action) == focus.menu), None)):
        variants = _options(match_view, [action for action in ways if _card(action) == _card(chosen)])
        how = _menu(match_view, focus.menu, f"Play {_card(chosen)} how?", variants, focus)
        return Controls([how], [button("Back", f"match:show:{match_view.match.id}:0")])
    # Each menu fewer leaves more of a phone's screen for the position.
    other.sort(key=lambda action: not isinstance(action, _LEADING))
    leading = sum(isinstance(action, _LEADING) for action in other)
    rest = other[:leading] + ways + other[leading:]
    if plain and isinstance(plain[0], a.Attack | a.Defend) and len(plain + rest) <= _SHORT_MENU:
        plain, rest, ways, other = plain + rest, [], [], []
    menus = [_cards_menu(match_view, plain, focus)] if plain else []
    if ways and (not other or len(rest) > CHOICES):
        menus.append(_ways_menu(match_view, ways, focus))
        rest, ways = other, []
    if other:
        hint = _other_hint(other, ways, alone=not plain)
        menus.append(_menu(match_view, "other", hint, _options(match_view, rest), focus))
    return Controls(menus, [_button(match_view, action) for action in pressed])


def _other_hint(other: list[Action], ways: list[Action], *, alone: bool) -> str:
    if any(isinstance(action, a.First) for action in other):
        return "Choose what to do first…" if alone else "Or do something else first…"
    summary = _summary(ways)
    named = ["Play a card"] * isinstance(other[0], _LEADING) + [way for way in _WAYS if way in summary]
    return f"{', '.join(named[:2])}, or more…" if named else "Another move…"


def _summary(actions: list[Action]) -> str:
    found = dict.fromkeys(way for action in actions for way in _manner(action))
    return ", ".join(sorted(found, key=lambda way: way in _WAYS))


def _label(match_view: MatchView, action: Action) -> str:
    return words.fill(label(action, match_view.view), match_view.match.names)


def _is_button(match_view: MatchView, action: Action) -> bool:
    match action:
        case a.End():
            return action.draw is None or a.End(action.seat) not in match_view.legal
        case a.Exert():
            return action.purpose != "nothing"
        case a.Carry():
            return not manner(action)
        case a.Choose():
            return match_view.view.choice is not None and match_view.view.choice.kind in AGREEMENTS
    return isinstance(action, a.Take | a.GoOn | a.Decline)


def _manner(action: Action) -> tuple[str, ...]:
    return ("on top of the Endurance",) if isinstance(action, a.Choose) and action.to_top else manner(action)


def _card(action: Action) -> str:
    return action.option if isinstance(action, a.Choose) else getattr(action, "card", "the defense in play")


def _is_least(action: a.Attack | a.Defend, listed: set[str]) -> bool:
    return action.card not in listed and not (action.power or action.primal or action.with_cards)


def _cards_menu(match_view: MatchView, plain: list[Action], focus: Focus) -> Select[Any]:
    own = match_view.view.own
    if match_view.discards > 1 and own:
        copies = Counter(card.name for card in own.hand)
        options = [
            option(listed.label, f"{token(action)}.{copy}", listed.description or "")
            for action, listed in zip(plain, _options(match_view, plain), strict=True)
            for copy in range(min(match_view.discards, copies[_card(action)]) or 1)
        ]
        return _menu(
            match_view, "cards", f"Choose up to {match_view.discards} to discard…", options, focus, match_view.discards
        )
    hint = {a.Attack: "Attack with…", a.Defend: "Defend with…"}.get(type(plain[0]), "Choose…")
    if any(type(action) is not type(plain[0]) for action in plain):
        hint = hint.replace(" with", ", or another move")
    return _menu(match_view, "cards", hint, _options(match_view, plain), focus)


def _ways_menu(match_view: MatchView, ways: list[Action], focus: Focus) -> Select[Any]:
    if len(ways) <= CHOICES:
        options = _options(match_view, ways)
    else:
        by_card: dict[str, list[Action]] = {}
        for action in ways:
            by_card.setdefault(_card(action), []).append(action)
        options = [
            option(f"{card}…", f"ways.{token(actions[0])}", _summary(actions)) for card, actions in by_card.items()
        ]
    return _menu(match_view, "ways", f"Or: {_summary(ways)}…", options, focus)


def _menu(
    match_view: MatchView, key: str, hint: str, options: list[SelectOption], focus: Focus, most: int = 1
) -> Select[Any]:
    if len(options) > CHOICES:
        size = CHOICES - 1
        pages = -(-len(options) // size)
        page = focus.page % pages if focus.menu == key else 0
        following = (page + 1) % pages
        turn = option(f"More… (page {following + 1} of {pages})", f"page.{following}")
        options = [*options[page * size : (page + 1) * size], turn]
    return menu(f"match:pick:{match_view.match.id}:{match_view.match.version}:{key}", hint, options, most)


def _options(match_view: MatchView, actions: list[Action]) -> list[SelectOption]:
    own = match_view.view.own
    cards = {card.name: card for card in reversed((*own.hand, *own.known))} if own else {}
    return [_option(match_view, action, cards.get(_card(action))) for action in actions]


def _option(match_view: MatchView, action: Action, card: Card | None) -> SelectOption:
    text, figure = _label(match_view, action), damage.in_words(match_view.known, action) if match_view.known else ""
    # Where the label is cut short, the description keeps what tells this move from the next.
    detail = ", ".join(_manner(action)) if len(text) > CHOICE else _about(action, card)
    return option(text, token(action), ". ".join(filter(None, (figure, detail))))


def _about(action: Action, card: Card | None) -> str:
    if explained := words.ways_explained(manner(action), isinstance(action, a.Attack)):
        return explained
    if card is None:
        return ""
    if isinstance(action, a.Attack) and action.square:
        return f"Attack: {grid.names(action.square)}"
    faces = card.faces
    if isinstance(action, a.Attack | a.Defend) and action.face:
        faces = (card.attacks if isinstance(action, a.Attack) else card.defenses)[action.face - 1 : action.face]
    if not faces:
        return card.summary
    return " / ".join(f"{face.kind.title()}: {grid.names(face.grid)}" for face in faces)


def _button(match_view: MatchView, action: Action) -> Button[Any]:
    styles = {a.End: discord.ButtonStyle.success, a.Take: discord.ButtonStyle.danger}
    leading = isinstance(action, a.Carry | a.Choose | a.GoOn)
    style = styles.get(type(action), discord.ButtonStyle.primary if leading else discord.ButtonStyle.secondary)
    return button(
        _label(match_view, action), f"match:do:{match_view.match.id}:{match_view.match.version}:{token(action)}", style
    )
