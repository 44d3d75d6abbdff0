"""`/library`: teaching cards, reviewing them, and passing them between servers."""

from bot.discord_ui.features.library import declared as declared
from bot.discord_ui.features.library import review, steps
from bot.discord_ui.features.library.commands import LibraryCardControl, LibraryListButton
from bot.discord_ui.features.library.deck_round import SubmitDraftsButton, TeachDeckButton
from bot.discord_ui.features.library.files import ImportButton
from bot.discord_ui.features.library.group import library
from bot.discord_ui.kit.client import Client


async def setup(bot: Client) -> None:
    bot.tree.add_command(library)
    bot.add_dynamic_items(steps.TeachTitleButton, steps.TeachingControl, TeachDeckButton, SubmitDraftsButton)
    bot.add_dynamic_items(review.ReviewButton, LibraryCardControl, LibraryListButton, ImportButton)
    bot.lasting_forms.update({steps.FORM: steps.submit_form, review.FORM: review.submit_reason})
