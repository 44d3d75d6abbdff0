"""What the judge's messages share: the embed, where it is shown, and whose rules apply."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import discord
from discord.ui import Item

from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import on_private_message
from bot.discord_ui.kit.permissions import installed_in_server
from bot.discord_ui.kit.replies import acknowledge, defer, reply, update, view_of
from bot.discord_ui.kit.sharing import share_buttons
from bot.discord_ui.kit.text import clip, escape
from bot.errors import UserError
from bot.judge.answer import Passage, Result
from bot.judge.entries import RuleEntry
from bot.render.pages import pack
from bot.render.ruling import TextPart, cut_parts
from bot.service.channel_judge import ChannelJudge

# Counted after escaping. The rest of an embed's 4,096 is room for the headings' markup.
FULL_PAGE = 3500
SHORT_PAGE = 1800

_ASKED = "Asked: "
_IN_PLACE = "in place"
_COLOURS = {"entry": 0x3B6EA5, "house": 0xC98A1B, "document": 0x5E7F5A}
_KINDS = {"house": "House ruling: ", "document": "Official text: "}


class Screen(NamedTuple):
    """The embed and the controls of one message."""

    embed: discord.Embed
    controls: Sequence[Item[Any]] = ()
    shareable: bool = True


def channel_judge(interaction: Interaction) -> ChannelJudge:
    bot = interaction.client
    # A user-installed command also arrives from servers that never added the bot: nothing is kept for those.
    server_id = interaction.guild_id if installed_in_server(interaction) else None
    return ChannelJudge(bot.judge, bot.database, bot.settings, server_id, interaction.channel_id)


def server_of(interaction: Interaction) -> int:
    server_id = channel_judge(interaction).server_id
    if server_id is None:
        raise UserError("That works only in a server that has added the bot.")
    return server_id


def title_of(found: Result | RuleEntry) -> str:
    """The title, marked if it is that of a house ruling or a quotation, so that neither passes for an entry."""
    return _KINDS[found.kind] + found.title if isinstance(found, Passage) else found.title


def markdown_pages(parts: Iterable[TextPart], limit: int = FULL_PAGE) -> list[str]:
    """The parts as pages of Markdown, escaped and with no sentence cut."""
    escaped = (TextPart(escape(part.heading), escape(part.text)) for part in parts)
    pages = pack(cut_parts(escaped, limit), limit, lambda part: part.size)
    return ["\n\n".join(f"**{head}**\n{text}" if head else text for head, text, _ in page) for page in pages]


def embed_of(title: str, body: str, *, kind: str = "entry", question: str = "", note: str = "") -> discord.Embed:
    """The embed of one page. The question is kept in its footer, which Discord never formats, so none is stored."""
    embed = discord.Embed(title=clip(escape(title), 256), description=body, colour=_COLOURS[kind])
    asked = _ASKED + question.replace("@", "@\u200b") if question else ""
    return embed.set_footer(text="\n".join(filter(None, (note, asked))) or None)


def question_of(interaction: Interaction) -> str:
    """The question under the message whose control was used."""
    embeds = interaction.message.embeds if interaction.message else []
    last = (embeds[0].footer.text or "").rpartition("\n")[2] if embeds else ""
    return last.removeprefix(_ASKED).replace("@\u200b", "@") if last.startswith(_ASKED) else ""


async def send(interaction: Interaction, screen: Screen, content: str = "", *, private: bool) -> None:
    view = await _view(interaction, screen, private=private)
    await reply(interaction, content, embed=screen.embed, view=view, private=private)


async def _view(interaction: Interaction, screen: Screen, *, private: bool) -> discord.ui.View:
    share = await share_buttons(interaction) if private and screen.shareable else []
    return view_of(*screen.controls, *share)


async def prepare(interaction: Interaction, *, in_place: bool) -> None:
    """Acknowledges a control. `show` then edits its message if `in_place`, and otherwise sends a private one."""
    interaction.extras[_IN_PLACE] = in_place
    if in_place:
        await acknowledge(interaction)
    else:
        await defer(interaction, private=True)


async def show(interaction: Interaction, screen: Screen, content: str = "") -> None:
    """Shows the screen in the way that `prepare` chose."""
    if interaction.extras.get(_IN_PLACE):
        view = await _view(interaction, screen, private=on_private_message(interaction))
        await update(interaction, content, embed=screen.embed, view=view)
    else:
        await send(interaction, screen, content, private=True)
