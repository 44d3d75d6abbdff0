"""Teaching a deck's unknown cards one after another, and submitting many drafts at once."""

from discord import ButtonStyle

from bot.discord_ui.features.library.card_text import Rows, name_of, send, teacher_of
from bot.discord_ui.features.library.editor import DECK, Editor
from bot.discord_ui.features.library.teach_button import TEACH_DECK, teach_deck_button
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import Control, button
from bot.discord_ui.kit.text import clip, escape
from bot.errors import UserError
from bot.service.decks import Decks, NamedDeck
from bot.text import counted

SUBMITTED = "A judge finds them with `/library review`, and `/library list` shows you the answers."


class TeachDeckButton(Control, template=TEACH_DECK + DECK):
    async def use(self, interaction: Interaction) -> None:
        await teach_after(interaction, self.fields["deck"], -1)


class SubmitDraftsButton(Control, template=rf"teach:submit:{DECK}?"):
    """Submits the finished drafts of one deck, or all of them."""

    async def use(self, interaction: Interaction) -> None:
        teacher, key = teacher_of(interaction), self.fields["deck"]
        drafts = await teacher.unsubmitted((await _deck(interaction, key)).deck if key else None)
        if not drafts:
            raise UserError("You have no finished draft left to submit. `/library list` shows your drafts.")
        for draft in drafts:
            await teacher.submit(draft)
        names = escape(clip(", ".join(name_of(draft.card) for draft in drafts), 1500))
        await send(interaction, f"Submitted {counted(len(drafts), 'card')}", f"{names}\n\n{SUBMITTED}", [])


def submit_button_row(count: int, deck_key: str = "") -> Rows:
    label = f"Submit {counted(count, 'card')} to the judges"
    return [[button(label, f"teach:submit:{deck_key}", ButtonStyle.success)]] if count else []


async def teach_after(interaction: Interaction, deck_key: str, place: int, said: str = "") -> None:
    """Opens the deck's next card that is still to teach, or ends the round."""
    teacher, deck = teacher_of(interaction), await _deck(interaction, deck_key)
    left = await teacher.to_teach(deck.deck)
    for later, name in ((later, name) for later, name in left.items() if later > place):
        try:
            draft = await teacher.start_in(deck.deck, name)
        except UserError as error:  # One name that no card can have must not hold up the rest.
            said = f"{said} Passed over “{clip(name, 40)}”: {error}"
            continue
        persona = " This is the deck's Persona." if name == deck.deck.persona else ""
        said = f"{said} {counted(len(left), 'card')} still to teach.{persona}".strip()
        await Editor(interaction, draft, deck_key, later).ask_next(said)
        return
    ready = await teacher.unsubmitted(deck.deck)
    body = f"Still to teach: {escape(clip(', '.join(left.values()), 1500))}." if left else "I know every card of it."
    if ready:
        body += "\n\nYour drafts play on your word, so an opponent can refuse them. Submitting shows them to judges."
    rows = submit_button_row(len(ready), deck_key) + ([[teach_deck_button(deck_key, "Teach the rest")]] if left else [])
    await send(interaction, deck.name, body, rows, said=said.strip())


async def _deck(interaction: Interaction, key: str) -> NamedDeck:
    bot = interaction.client
    return await Decks(bot.database, bot.settings.data, interaction.user.id, bot.library, interaction.guild_id).keyed(
        key
    )
