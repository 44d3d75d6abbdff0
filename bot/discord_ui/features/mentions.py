"""`@bot [[Head Shot]]` in a server's chat shows that card or entry to the channel.

Without the privileged Message Content intent, Discord sends the text only of messages that mention the bot.
"""

import logging
import re
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import NamedTuple

import discord
from discord.ui import View
from rapidfuzz import fuzz

from bot.catalog.ruling_search import Ruled
from bot.catalog.search import MAX_QUERY, NEAR, Found
from bot.discord_ui.features.cards.messages import card_message
from bot.discord_ui.features.rules.asking import reply_screen
from bot.discord_ui.kit.client import Client
from bot.discord_ui.kit.error_codes import UNREACHABLE, reason_for
from bot.discord_ui.kit.replies import view_of
from bot.discord_ui.kit.text import clip, escape
from bot.errors import UserError
from bot.judge.answer import Answer
from bot.service.channel_judge import ChannelJudge
from bot.service.library.browsing import EVERYONE, Browser
from bot.service.rate_limits import Rate
from bot.text import fold

log = logging.getLogger(__name__)

_MOST_TITLES = 3
_LONGEST_QUOTE = 60
# Everyone sees these answers, so they have a lower limit than commands.
_MESSAGES = Rate("mentions", 5, 60)
_WARNINGS = Rate("mention warnings", 1, 60)
_TITLE = re.compile(r"\[\[([^\[\]]*)\]\]")
_USAGE = "To show a card or a rule, mention me with its title: `[[Head Shot]]`. For a question, use `/rule`."
_ROLE = "That mentions my role, so Discord hides the text from me. Pick the entry marked APP when you type @."


class _Post(NamedTuple):
    content: str | None = None
    embed: discord.Embed | None = None
    view: View | None = None


def _titles_in(text: str) -> list[str]:
    titles = (" ".join(title.split()) for title in _TITLE.findall(text))
    return list({fold(title): title for title in titles if fold(title)}.values())


def _is_for_bot(message: discord.Message, server: discord.Guild) -> bool:
    if message.author.bot or message.is_system():
        return False
    if server.me.id in message.raw_mentions or server.self_role in message.role_mentions:
        return True
    # A reply to one of the bot's messages mentions it too, but is most often meant for the other people there.
    return server.me in message.mentions and bool(_titles_in(message.content))


def _means_rule(title: str, answer: Answer, card: Found | Ruled | None) -> bool:
    """A card's title beats a rule's other names, as Back Away is for Dodges. With equal titles, the rule leads."""
    if not answer.by_name or card is None:
        return answer.by_name
    to_card = fuzz.ratio(fold(title), fold(card.title if isinstance(card, Ruled) else card.card.title))
    return to_card < NEAR or any(fuzz.ratio(fold(title), fold(rule.title)) >= to_card for rule in answer.results)


async def _look_up(judge: ChannelJudge, cards: Browser, title: str) -> _Post:
    quoted = f"“{escape(clip(title, _LONGEST_QUOTE))}”"
    if len(title) > MAX_QUERY:
        return _Post(f"{quoted} is too long for a title. For a question, use `/rule`.")
    format = await judge.format()
    reply = await judge.reply_to(title, format)
    card = await cards.look_up(title)
    if _means_rule(title, reply.answer, card):
        screen = await reply_screen(judge, reply, title, format)
        return _Post(None, screen.embed, view_of(*screen.controls))
    if card:
        return _Post(None, *card_message(card))
    return _Post(f"I have no card or rule called {quoted}. Search with `/card`, or ask a question with `/rule`.")


async def _posts(bot: Client, message: discord.Message, server: discord.Guild) -> AsyncIterator[_Post]:
    titles = _titles_in(message.content)
    if not titles:
        yield _Post(_USAGE if message.content else _ROLE)
    judge = ChannelJudge(bot.judge, bot.database, bot.settings, server.id, message.channel.id)
    for title in titles[:_MOST_TITLES]:
        yield await _look_up(judge, Browser(bot.library, server.id, EVERYONE), title)
    if rest := titles[_MOST_TITLES:]:
        yield _Post(f"I show {_MOST_TITLES} titles for each message. Send the other {len(rest)} again.")


async def _answer(bot: Client, message: discord.Message, server: discord.Guild) -> None:
    try:
        async for post in _posts(bot, message, server):
            await message.channel.send(**post._asdict())
    except UserError as error:
        await _say(message, escape(str(error)))
    except UNREACHABLE as error:
        log.warning("Could not answer a mention: %s", error, extra={"server": server.id})
        await _say(message, f"I could not show that: {reason_for(error)}. Use `/card` or `/rule`.")


async def _say(message: discord.Message, text: str) -> None:
    with suppress(*UNREACHABLE):  # the bot may be unable to write here at all
        await message.channel.send(text)


async def setup(bot: Client) -> None:
    @bot.listen()
    async def on_message(message: discord.Message) -> None:
        if bot.draining or message.guild is None or not _is_for_bot(message, message.guild):
            return
        try:
            bot.rate_limits.spend(_MESSAGES, message.author.id, bot.clock())
        except UserError as too_fast:
            with suppress(UserError):  # a warning for each message would itself flood the channel
                bot.rate_limits.spend(_WARNINGS, message.author.id, bot.clock())
                await _say(message, str(too_fast))
        else:
            bot.spawn(_answer(bot, message, message.guild))
