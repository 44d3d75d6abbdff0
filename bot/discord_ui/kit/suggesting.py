"""Suggestions as Discord's autocomplete takes them."""

from collections.abc import Callable, Coroutine, Iterable
from functools import wraps
from itertools import islice
from typing import Any, TypeVar

from discord.app_commands import Choice

from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.failures import report
from bot.discord_ui.kit.text import CHOICE, CHOICES, clip
from bot.service.servers import CLOCKS
from bot.text import fold
from bot.vocabulary import FORMATS

FORMAT_CHOICES = [Choice(name=format.title, value=name) for name, format in FORMATS.items()]
CLOCK_CHOICES = [Choice(name=label, value=key) for key, label in CLOCKS.items()]

T = TypeVar("T", str, int)
Suggester = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[T]]]]


def suggester(suggest: Suggester[T]) -> Suggester[T]:
    """Decorates every autocomplete function. Without it an exception leaves the user's menu loading."""

    @wraps(suggest)
    async def guarded(interaction: Interaction, typed: str) -> list[Choice[T]]:
        try:
            return (await suggest(interaction, typed))[:CHOICES]
        except Exception as error:
            await report(interaction, error)
            return []

    return guarded


def choices(suggestions: Iterable[tuple[str, str]], typed: str = "") -> list[Choice[str]]:
    """The choices for those (label, value) pairs whose label has every word of `typed`."""
    words = fold(typed).split()
    fitting = ((label, value) for label, value in suggestions if all(word in fold(label) for word in words))
    return [Choice(name=clip(label, CHOICE), value=value) for label, value in islice(fitting, CHOICES)]


def name_choices(suggestions: Iterable[str], typed: str = "") -> list[Choice[str]]:
    """Like `choices`, with each name as label and value. A name that Discord would refuse is left out."""
    return choices(((name, name) for name in suggestions if 0 < len(name) <= CHOICE), typed)
