"""The private message in which a card is declared. Its ids carry the shape, and its footer the titles."""

import re
from typing import Any

import discord
from discord import ButtonStyle, SelectOption
from discord.ui import Button, Item, Select

from bot.discord_ui.features.library.teach_button import teach_button
from bot.discord_ui.features.match.panel import act
from bot.discord_ui.features.match.requests import matches_of, player_of, requester_of
from bot.discord_ui.features.match.wording import said, your_move
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import Control, button, picked, picked_one, rule_button
from bot.discord_ui.kit.deferring import answer
from bot.discord_ui.kit.replies import reply, view_of, view_of_rows
from bot.discord_ui.kit.text import CHOICE, CHOICES, clip, escape
from bot.engine import Action
from bot.engine import actions as a
from bot.engine.labels import label
from bot.engine.model.cards import safe_name
from bot.errors import UserError
from bot.render.duel.words import card_kind
from bot.service.by_hand import declaring
from bot.service.by_hand.declaring import Draft, Prospect
from bot.service.by_hand.shape import (
    HYBRID_SORTS,
    PATTERN,
    SORTS,
    Part,
    Shape,
    in_words,
    is_complete,
    read_shape,
    shape_of,
    write_shape,
)
from bot.service.library.library import Person
from bot.service.match_cards.declared import keep_declared
from bot.service.match_cards.wording import in_brief
from bot.service.matches.moves import token
from bot.vocabulary import SQUARES

_DRAFT = rf"(?P<match>[0-9]{{1,15}}):(?P<shape>{PATTERN}|):(?P<stand_in>[0-9a-f]{{8}}|)"
_TITLE, _PARTNER = "Card: ", "With: "
_WAY_BUTTONS = 4
_MOST_MENUS = 3

Rows = list[list[Item[Any]]]


async def show(interaction: Interaction, match_id: int | str | None, draft: Draft) -> None:
    """Asks for the next thing that the draft needs."""
    library = interaction.client.library
    prospect = await declaring.consider(matches_of(interaction), requester_of(interaction, match_id), library, draft)
    match, card = prospect.match, prospect.card
    draft = draft._replace(shape=prospect.shape)
    if prospect.needs_shape:
        await _edit(interaction, match.id, escape(card.name), draft)
        return
    if prospect.stand_ins:
        prompt = "The bot dealt your hand, so this must stand in for a card of it. Your opponent is told that one did."
        options = [SelectOption(label=name, value=declaring.mark(name)) for name in prospect.stand_ins]
        rows = _menus(_id(match.id, draft, "for"), "It stands in for…", options)
    elif refusal := prospect.refusal:
        prompt = f"{said(clip(refusal.reason, 600), match.names)}\n{said(clip(refusal.instead, 600), match.names)}"
        if draft.shape:
            prompt += "\nThe card is remembered, and nothing was played."
        rows = [[rule_button(refusal.rule)]]
    else:
        prompt, rows = "**Play it how?** Nobody else sees anything until you do.", _ways(prospect, draft)
    last = [button("Change it", _id(match.id, draft, "edit"))] if draft.shape else []
    last += [button("Add to the library", _id(match.id, draft, "keep"))] if draft.shape and match.server_id else []
    kind = in_words(shape_of(card)) if card.faces else card_kind(card)
    about = f"{kind}\n{clip(in_brief(card), 600)}".strip()
    body = f"{escape(about)}\n\n{prompt}"
    await _send(interaction, escape(card.name), body, draft, [*rows, [*last, your_move(match.id)]])


class CardShapeControl(Control, template=rf"declare:{_DRAFT}:(?P<step>[a-z]+)(?P<number>[0-8]?)"):
    async def use(self, interaction: Interaction) -> None:
        draft, step, chosen = _draft(interaction, self.fields), self.fields["step"], picked_one(interaction)
        if step in ("done", "for"):
            stand_in = chosen if re.fullmatch("[0-9a-f]{8}", chosen) else draft.stand_in
            await show(interaction, self.fields["match"], draft._replace(stand_in=stand_in))
            return
        if step == "keep":
            await _keep(interaction, draft.title)
            return
        assert interaction.message
        shape = _changed(draft.shape, step, int(self.fields["number"] or 0), chosen)
        heading = interaction.message.embeds[0].title or ""
        await _edit(interaction, int(self.fields["match"]), heading, draft._replace(shape=shape))


class PlayDeclaredControl(
    Control, template=rf"declare:{_DRAFT}:play\.(?P<version>[0-9]{{1,9}})\.(?P<way>[0-9a-z]{{1,12}})"
):
    async def use(self, interaction: Interaction) -> None:
        draft, library = _draft(interaction, self.fields), interaction.client.library
        version, way = int(self.fields["version"]), next(iter(picked(interaction)), self.fields["way"])
        await act(interaction, self.fields["match"], declaring.declare_and_play, library, draft, version, way)


class PlayTaughtButton(Control, template=r"declare:taught:(?P<match>[0-9]{1,18}):(?P<card>[0-9a-f]{8})"):
    async def use(self, interaction: Interaction) -> None:
        own = (await matches_of(interaction).view(requester_of(interaction, self.fields["match"]))).view.own
        name = next((c.name for c in (own.known if own else ()) if declaring.mark(c.name) == self.fields["card"]), "")
        await show(interaction, self.fields["match"], Draft(name))


async def _keep(interaction: Interaction, title: str) -> None:
    library, author = interaction.client.library, Person(*player_of(interaction.user))
    listed = (await library.catalog_for(interaction.guild_id, author.id, [title])).get(title)
    name = safe_name(listed.name if listed else title)
    kept = await keep_declared(library, interaction.guild_id, author, name)
    text = "It is now your draft in this server's library, where it can have its text and effects."
    view = view_of(teach_button(name, "Give it its text"))
    await reply(
        interaction, text if kept else "This server knows a card of that title already.", private=True, view=view
    )


def _changed(shape: Shape, step: str, square: int, sort: str) -> Shape:
    """Returns the shape after one tap. Once a hybrid has a second half, the tap changes that half."""
    *first, part = shape or (Part.usual("a"),)
    match step:
        case "kind" if sort in SORTS:
            part = Part.usual(sort, part.grid)
        case "square":
            part = part.toggled(square)
        case "more" | "less":
            part = part.harder(1 if step == "more" else -1)
        case "power":
            part = part.switched_power()
        case "hybrid":
            return tuple(first) or (part, Part.usual("b" if part.is_attack else "a"))
    return (*first, part)


async def _edit(interaction: Interaction, match_id: int, heading: str, draft: Draft) -> None:
    draft = draft._replace(shape=draft.shape or (Part.usual("a"),))
    part, hybrid = draft.shape[-1], len(draft.shape) > 1

    def step(text: str, name: str, style: ButtonStyle = ButtonStyle.secondary) -> Button[Any]:
        return button(text, _id(match_id, draft, name), style)

    kinds = [
        SelectOption(label=name.title(), value=code, default=code == part.sort)
        for code, name in SORTS.items()
        if not hybrid or code in HYBRID_SORTS
    ]
    rows: Rows = [[Select(custom_id=_id(match_id, draft, "kind"), options=kinds)]]
    squares: list[Item[Any]] = [
        step(f"■ {name}", f"square{n}", ButtonStyle.primary) if part.grid >> n & 1 else step(f"□ {name}", f"square{n}")
        for n, name in enumerate(SQUARES)
    ]
    rows += [squares[start : start + 3] for start in (0, 3, 6) if part.is_gridded]
    last: list[Item[Any]] = [step("Damage −", "less"), step("Damage +", "more")] if part.is_attack else []
    if part.may_be_power:
        last.append(step("Allow Power Blow" if part.power is None else "No Power Blow", "power"))
    if part.sort in HYBRID_SORTS and (hybrid or part.grid):
        last.append(step("One grid" if hybrid else "Second grid", "hybrid"))
    done = step("Done", "done", ButtonStyle.success)
    done.disabled = not is_complete(draft.shape)
    hint = "Pick its kind, tap each square that its grid marks, then Done." if part.is_gridded else "Tap Done."
    await _send(interaction, heading, f"{in_words(draft.shape)}\n\n{hint}", draft, [*rows, [*last, done]])


def _ways(prospect: Prospect, draft: Draft) -> Rows:
    start = _id(prospect.match.id, draft, f"play.{prospect.match.version}.")
    first, rest = prospect.ways[:_WAY_BUTTONS], prospect.ways[_WAY_BUTTONS:]
    name = prospect.card.name
    buttons: list[Item[Any]] = [button(_way(way, name), start + token(way), ButtonStyle.primary) for way in first]
    options = [SelectOption(label=clip(_way(way, name), CHOICE), value=token(way)) for way in rest]
    return [buttons, *_menus(start, "Another way…", options)]


def _way(action: Action, name: str) -> str:
    if isinstance(action, a.Declare):
        return "Put it in play"
    partner = isinstance(action, a.Attack | a.Defend) and action.card != name
    return label(action, says="card" if partner else "move")


def _menus(custom_id: str, hint: str, options: list[SelectOption]) -> Rows:
    pages = [options[start : start + CHOICES] for start in range(0, len(options), CHOICES)][:_MOST_MENUS]
    return [[Select(custom_id=f"{custom_id}{n}", placeholder=hint, options=page)] for n, page in enumerate(pages)]


def _id(match_id: int, draft: Draft, step: str) -> str:
    return f"declare:{match_id}:{write_shape(draft.shape)}:{draft.stand_in}:{step}"


def _draft(interaction: Interaction, match: re.Match[str]) -> Draft:
    embeds = interaction.message.embeds if interaction.message else []
    footer = embeds[0].footer.text if embeds else None
    title, _, partner = (footer or "").partition(f"\n{_PARTNER}")
    if not title.startswith(_TITLE):
        raise UserError("I can no longer see which card this is. Run `/declare` again.")
    return Draft(title.removeprefix(_TITLE), read_shape(match["shape"]), partner, match["stand_in"])


async def _send(interaction: Interaction, heading: str, body: str, draft: Draft, rows: Rows) -> None:
    embed = discord.Embed(title=clip(heading, 256), description=body)
    embed.set_footer(text=_TITLE + draft.title + (f"\n{_PARTNER}{draft.partner}" if draft.partner else ""))
    await answer(interaction, "", embed=embed, view=view_of_rows(rows))
