"""Reading the cards of a match, and listing a player's unknown ones. Every answer is private."""

from typing import Any

from discord import app_commands
from discord.ui import Item

from bot.discord_ui.features.match.card_text import card_text, whose
from bot.discord_ui.features.match.layout import unknown_card_button
from bot.discord_ui.features.match.looking import Target, look_id
from bot.discord_ui.features.match.move_controls import MATCH
from bot.discord_ui.features.match.requests import matches_of, requester_of, viewer_of
from bot.discord_ui.features.match.wording import your_move
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import Control, button, menu, option, picked_one
from bot.discord_ui.kit.deferring import answer
from bot.discord_ui.kit.layouts import MOST_TEXT, boxed, layout_of, rows_of
from bot.discord_ui.kit.replies import view_of
from bot.discord_ui.kit.text import CHOICES, clip, escape
from bot.render.duel import words
from bot.service.by_hand.declaring import mark
from bot.service.match_cards.unknown import unknown_cards
from bot.service.matches.finding import Requester
from bot.service.matches.seen import SeenCard, cards_seen
from bot.store.matches.rows import Match

_MOST_MENUS = 4
_MOST_BUTTONS = 24


@app_commands.command()
async def cards(interaction: Interaction) -> None:
    """Read any card that you have seen in this channel's match."""
    await _show(interaction, viewer_of(interaction))


class CardsControl(Control, template=f"match:cards:{MATCH}(:[0-9])?"):
    async def use(self, interaction: Interaction) -> None:
        await _show(interaction, requester_of(interaction, self.fields["match"]), picked_one(interaction))


class UnknownCardsButton(Control, template=f"match:unknown:{MATCH}"):
    async def use(self, interaction: Interaction) -> None:
        match_view = await matches_of(interaction).view(requester_of(interaction, self.fields["match"]))
        match, unknown = match_view.match, await unknown_cards(interaction.client.library, match_view)
        buttons = [unknown_card_button(match.id, card) for card in unknown[:_MOST_BUTTONS]]
        text = (
            "This match began without knowing these cards. Once one is taught, it plays with its effects, on your word."
        )
        await answer(
            interaction, text if unknown else "I know all your cards.", view=view_of(*buttons, your_move(match.id))
        )


async def _show(interaction: Interaction, requester: Requester, wanted: str = "") -> None:
    """Shows the card that was picked, or else the other seat's latest."""
    match, seen = await cards_seen(matches_of(interaction), requester)
    options = [
        option(one.card.name, _key(one), f"{words.player(match.names, one.owner)} · {words.card_kind(one.card)}")
        for one in seen[: _MOST_MENUS * CHOICES]
    ]
    controls: list[Item[Any]] = [
        menu(f"match:cards:{match.id}:{start // CHOICES}", "Read another card…", options[start : start + CHOICES])
        for start in range(0, len(options), CHOICES)
    ]
    if match.status == "playing" and match.seat_of(interaction.user.id):
        controls.append(your_move(match.id))
    controls.append(button("Table and piles", look_id(match.id, Target("table"))))
    shown = next((one for one in seen if _key(one) == wanted), next(iter(seen), None))
    text = _text(match, shown) if shown else "You have seen only basic cards in this match. `/card` shows those."
    await answer(interaction, "", view=layout_of(boxed(text), *rows_of(controls)))


def _key(seen: SeenCard) -> str:
    return f"{seen.owner}{mark(seen.card.name)}"


def _text(match: Match, seen: SeenCard) -> str:
    return clip(f"### {escape(seen.card.name)}\n{whose(seen, match.names)}\n\n{card_text(seen.card)}", MOST_TEXT)


CONTROLS = (CardsControl, UnknownCardsButton)
