"""`/ruling`: a server's judges write house rulings and work through the queue of missed questions."""

from collections.abc import Sequence

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.discord_ui.features.rules.answers import ResultPage, result_screen
from bot.discord_ui.features.rules.listings import HOUSE, chapter_screen
from bot.discord_ui.features.rules.queue import link, queue_screen
from bot.discord_ui.features.rules.screens import channel_judge, send, server_of, title_of
from bot.discord_ui.kit.client import Client, Interaction
from bot.discord_ui.kit.controls import Form
from bot.discord_ui.kit.judges import is_judge, require_judge
from bot.discord_ui.kit.replies import defer, open_form, reply
from bot.discord_ui.kit.suggesting import choices, suggester
from bot.discord_ui.kit.text import escape
from bot.judge.answer import MAX_QUERY, Passage
from bot.service import house_rulings, question_queue
from bot.service.house_rulings import MAX_TEXT, MAX_TITLE
from bot.store.house_rulings import Author
from bot.store.questions import LinkedQuestion, QueuedQuestion
from bot.text import fold


@suggester
async def _rulings(interaction: Interaction, typed: str) -> list[Choice[str]]:
    wanted = fold(typed)
    rulings = await channel_judge(interaction).house()
    return choices((ruling.title, ruling.id) for ruling in rulings if wanted in fold(ruling.title))


@suggester
async def _answers(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return choices((title_of(one), one.id) for one in await channel_judge(interaction).suggest(typed))


@suggester
async def _waiting(interaction: Interaction, typed: str) -> list[Choice[str]]:
    questions = await question_queue.waiting_questions(
        interaction.client.database, server_of(interaction), interaction.user.id
    )
    return await _questions(interaction, questions, typed)


@suggester
async def _linked(interaction: Interaction, typed: str) -> list[Choice[str]]:
    questions = await question_queue.linked_questions(interaction.client.database, server_of(interaction))
    return await _questions(interaction, questions[::-1], typed)


async def _questions(
    interaction: Interaction, questions: Sequence[QueuedQuestion | LinkedQuestion], typed: str
) -> list[Choice[str]]:
    # Discord offers autocomplete to everyone who can see the command.
    if not await is_judge(interaction):
        return []
    wanted = typed.casefold().strip()
    found = [question for question in questions if wanted in question.text.casefold()]
    return choices((one.text, question_queue.reference(one)) for one in found)


@app_commands.guild_only()
class RulingCommands(app_commands.Group, name="ruling"):
    """For judges: this server's house rulings and missed questions."""

    @app_commands.command()
    @app_commands.describe(title="What players will look it up by", text="The ruling")
    async def add(
        self, interaction: Interaction, title: Range[str, 1, MAX_TITLE], text: Range[str, 1, MAX_TEXT]
    ) -> None:
        """Add a house ruling for this server."""
        await require_judge(interaction)
        bot, server_id = interaction.client, server_of(interaction)
        added = await house_rulings.add_ruling(
            bot.database, server_id, title, text, author_of(interaction), bot.clock()
        )
        await announce(interaction, added, "A new house ruling:")

    @app_commands.command()
    @app_commands.describe(ruling="The house ruling to change", title="Its new title", text="Its new text")
    @app_commands.autocomplete(ruling=_rulings)
    async def edit(
        self,
        interaction: Interaction,
        ruling: str,
        title: Range[str, 1, MAX_TITLE] | None = None,
        text: Range[str, 1, MAX_TEXT] | None = None,
    ) -> None:
        """Change a house ruling. With no new title or text, it opens in a form."""
        await require_judge(interaction)
        if title is None and text is None:
            found = await house_rulings.find_ruling(interaction.client.database, server_of(interaction), ruling)
            await open_form(interaction, _EditForm(found))
        else:
            await _edit(interaction, ruling, title, text)

    @app_commands.command()
    @app_commands.describe(ruling="The house ruling to remove")
    @app_commands.autocomplete(ruling=_rulings)
    async def remove(self, interaction: Interaction, ruling: str) -> None:
        """Remove a house ruling."""
        await require_judge(interaction)
        removed = await house_rulings.remove_ruling(interaction.client.database, server_of(interaction), ruling)
        await announce(interaction, removed, "This house ruling is removed, and no longer applies:")

    @app_commands.command(name="list")
    async def list_(self, interaction: Interaction) -> None:
        """List this server's house rulings."""
        await require_judge(interaction)
        judge = channel_judge(interaction)
        if await judge.house():
            await send(interaction, await chapter_screen(judge, HOUSE), private=True)
        else:
            await reply(interaction, "This server has no house rulings. Write one with `/ruling add`.", private=True)

    @app_commands.command()
    async def queue(self, interaction: Interaction) -> None:
        """Go through the questions that the judge missed."""
        await require_judge(interaction)
        await defer(interaction, private=True)
        await send(interaction, await queue_screen(interaction), private=True)

    @app_commands.command(name="link")
    @app_commands.describe(question="One from the queue, or type your own", answer="The entry or house ruling")
    @app_commands.autocomplete(question=_waiting, answer=_answers)
    async def link_(self, interaction: Interaction, question: Range[str, 1, MAX_QUERY], answer: str) -> None:
        """Set which answer a question gets in this server."""
        await require_judge(interaction)
        await reply(interaction, await link(interaction, question, answer), private=True)

    @app_commands.command()
    @app_commands.describe(question="The linked question")
    @app_commands.autocomplete(question=_linked)
    async def unlink(self, interaction: Interaction, question: Range[str, 1, MAX_QUERY]) -> None:
        """Take back a link between a question and an answer."""
        await require_judge(interaction)
        text = await question_queue.unlink_question(interaction.client.database, server_of(interaction), question)
        await reply(interaction, f"“{escape(text)}” is no longer linked.", private=True)


class _EditForm(Form):
    def __init__(self, ruling: Passage) -> None:
        super().__init__(title="Edit a house ruling")
        self._ruling_id = ruling.id
        self._title: discord.ui.TextInput[_EditForm] = discord.ui.TextInput(default=ruling.title, max_length=MAX_TITLE)
        self._text: discord.ui.TextInput[_EditForm] = discord.ui.TextInput(
            default=ruling.text, max_length=MAX_TEXT, style=discord.TextStyle.paragraph
        )
        self.add_item(discord.ui.Label(text="Title", component=self._title))
        self.add_item(discord.ui.Label(text="Text", component=self._text))

    async def submit(self, interaction: Interaction) -> None:
        await require_judge(interaction)
        await _edit(interaction, self._ruling_id, self._title.value, self._text.value)


async def _edit(interaction: Interaction, wanted: str, title: str | None, text: str | None) -> None:
    bot, server_id, author = interaction.client, server_of(interaction), author_of(interaction)
    edited = await house_rulings.edit_ruling(bot.database, server_id, wanted, title, text, author, bot.clock())
    await announce(interaction, edited, "This house ruling now reads:")


async def announce(interaction: Interaction, ruling: Passage, news: str) -> None:
    """In public: a change to the rules concerns everyone, and a removed ruling can be copied back."""
    screen = await result_screen(channel_judge(interaction), ResultPage(ruling.id), result=ruling)
    await send(interaction, screen, news, private=False)


def author_of(interaction: Interaction) -> Author:
    return Author(interaction.user.id, interaction.user.display_name)


async def setup(bot: Client) -> None:
    bot.tree.add_command(RulingCommands())
