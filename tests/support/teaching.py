"""Teaching cards on the simulated Discord, as a player taps."""

from typing import NamedTuple

from bot.catalog.cards import CardRecord
from bot.service.teaching.kinds import with_kind
from bot.vocabulary import SQUARES

TYPED = ("Printed text", "Subtitle", "Ratings")


class Printed(NamedTuple):
    """A card as a player holds it."""

    title: str
    kind: str
    text: str = ""
    taps: tuple[str, ...] = ()  # on its grid's message
    subtitle: str = ""
    limit: str = ""
    gems: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()
    ratings: str = ""


class Effort(NamedTuple):
    taps: int
    fields: int
    characters: int


def blank(kind, **fields):
    return with_kind(CardRecord(id="", title="Test Card", set="", kind="unknown", **fields), kind)


async def fill_in(user, screen, card):
    """Teaches the card from the question of its kind to its author's word. Returns the last screen and the effort.

    Each button, box, choice and typed field is a tap, and so is sending the form.
    """
    buttons = [card.kind, *(f"□ {tap}" if tap in SQUARES else tap for tap in card.taps), *["Done"][: len(card.taps)]]
    for label in buttons:
        screen = await user.click(screen, label)
    given = {"Printed text": card.text, "Subtitle": card.subtitle, "Limit": card.limit}
    given |= {"Gems": list(card.gems), "Marks": list(card.marks), "Ratings": card.ratings}
    given = {name: value for name, value in given.items() if value}
    screen = await user.submit(screen, given)
    ending = "Yes, and that is all" if card.text else "It has no effects"
    typed = [given[name] for name in TYPED if name in given]
    taps = len(buttons) + len(typed) + bool(card.limit) + len(card.gems) + len(card.marks) + 2
    return await user.click(screen, ending), Effort(taps, len(typed), sum(map(len, typed)))


async def teach(user, card):
    return (await fill_in(user, await user.slash("library add", title=card.title), card))[0]


async def approved(author, judge, card):
    await author.click(await teach(author, card), "Submit to the judges")
    await judge.click(await judge.slash("library review"), "Approve")


async def record(sim, user, name):
    """The user's draft of the card, or else its approved version."""
    found = await sim.bot.library.named(user.channel.guild.id, user.id, name)
    return found[0].card if found else None
