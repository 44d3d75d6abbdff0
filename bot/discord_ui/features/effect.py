"""`/effect`."""

import asyncio

import discord
from discord import app_commands

from bot.catalog.playable import engine_card
from bot.discord_ui.features.library.teach_button import teach_button
from bot.discord_ui.features.match.panel import act
from bot.discord_ui.features.match.requests import matches_of, requester_of
from bot.discord_ui.kit.client import Client, Interaction
from bot.discord_ui.kit.controls import Control
from bot.discord_ui.kit.replies import reply, view_of
from bot.discord_ui.kit.suggesting import choices, suggester
from bot.discord_ui.kit.text import DESCRIPTION, clip, escape
from bot.engine.effects.phrases import LONGEST_PHRASE
from bot.service.by_hand import effects
from bot.service.by_hand.applying import apply_by_hand, interrupts
from bot.service.by_hand.effect_phrases import suggest_effects
from bot.service.match_cards.saving_effects import save_effects
from bot.service.match_cards.wording import what_the_bot_does
from bot.service.rate_limits import Rate

INTERRUPTIONS = Rate("interruptions", 10, 3600)


@app_commands.command(name="effect")
@app_commands.describe(
    target="Whom it affects, or which attack",
    effect="What happens, in your own words: heal 2, mill 3, extra attack, roll a die…",
    card="The card whose text this is. Your opponent sees it",
)
async def effect_command(
    interaction: Interaction,
    target: app_commands.Range[str, 1, 100],
    effect: app_commands.Range[str, 1, LONGEST_PHRASE],
    card: app_commands.Range[str, 1, 100],
) -> None:
    """Apply a card's text by hand, where the bot does not do it for you."""
    if await interrupts(matches_of(interaction), requester_of(interaction), target, effect, card):
        interaction.client.limit(interaction, INTERRUPTIONS)
    await act(interaction, None, apply_by_hand, target, effect, card)


@effect_command.autocomplete("target")
@suggester
async def _targets(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    match_view = await matches_of(interaction).view(requester_of(interaction))
    return choices(effects.suggest_targets(match_view.view, match_view.match.names, typed))


@effect_command.autocomplete("effect")
@suggester
async def _effects(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    who = effects.target_kind(interaction.namespace.target or "")
    return choices(await asyncio.to_thread(suggest_effects, typed, who))


@effect_command.autocomplete("card")
@suggester
async def _cards(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    match_view = await matches_of(interaction).view(requester_of(interaction))
    return choices(effects.suggest_cards(match_view.view, typed))


class SaveEffectsButton(Control, template=r"effect:save:(?P<match>[0-9]{1,18}):(?P<entry>[0-9]{1,9})"):
    async def use(self, interaction: Interaction) -> None:
        requester, library = requester_of(interaction, self.fields["match"]), interaction.client.library
        draft, left_out = await save_effects(matches_of(interaction), library, requester, int(self.fields["entry"]))
        lines = [f"• {escape(text)}" for text in what_the_bot_does(engine_card(draft.card))]
        lines += [f"Left out, as I cannot tell when it happens: {escape('; '.join(left_out))}."] if left_out else []
        text = "Saved as your draft, which only you can see. It plays so from your next match, on your word."
        embed = discord.Embed(title=escape(draft.card.name), description=clip("\n".join(lines), DESCRIPTION))
        view = view_of(teach_button(draft.card.name, "Edit or submit it"))
        await reply(
            interaction,
            "The library's card says that already." if draft.approved else text,
            private=True,
            embed=embed,
            view=view,
        )


async def setup(bot: Client) -> None:
    bot.add_dynamic_items(SaveEffectsButton)
    bot.tree.add_command(effect_command)
