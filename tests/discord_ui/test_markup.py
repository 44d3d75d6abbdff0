"""Markup goes through every text option, file and form that the command tree leads to, and must come back as text."""

import re

import discord
import pytest
from discord import app_commands

from bot.discord_ui.features.rules.verdicts import ChangeForm
from bot.discord_ui.kit.controls import Form
from simulator.limits import walk
from tests.support.matches import from_position

TEXTS = ("<t:1:R> `zq` `/zq` **zq** ||zq||", "”`/zq` <t:1:R> [zq](https://zq.example) <@1> `")
RENDERED = re.compile(r"(?<!\\)(<t:1:R>|`/?zq|zq`|\*\*zq\*\*|\|\|zq|\[zq\]|<@1>)|https://zq")
TEACH_ALL = "Teach these cards"
TEXT, FILE = discord.AppCommandOptionType.string, discord.AppCommandOptionType.attachment
# Where a text is only kept or shown if the other options are right.
USABLE = {
    "effect": {"target": "me", "effect": "draw 1", "card": "Thrust"},
    "judge correct": {"effect": "draw 1"},
    "declare": {"title": "Slash"},
}


def formatted(payload):
    """The parts of a message that Discord formats. Footers, labels and choices are always plain."""
    yield payload.get("content") or ""
    for embed in payload.get("embeds") or ():
        yield from (embed.get("title", ""), embed.get("description", ""))
        yield from (text for field in embed.get("fields", ()) for text in (field["name"], field["value"]))


class Typist:
    def __init__(self, sim, text):
        self.sim, self.text, self.forms, self.found, self._read = sim, text, set(), set(), len(sim.sent)

    def look(self, where):
        for sent in self.sim.sent[self._read :]:
            lines = (line for part in formatted(sent.payload) for line in part.splitlines())
            self.found |= {f"{where}: {line}" for line in lines if RENDERED.search(line)}
        self._read = len(self.sim.sent)

    async def run(self, user, command, **given):
        name = command.qualified_name
        for option in command.parameters:
            if option.display_name not in given and (option.required or option.display_name in USABLE.get(name, ())):
                given[option.display_name] = USABLE.get(name, {}).get(option.display_name) or await self._usable(
                    user, name, option, given
                )
        answer = await user.slash(name, **given)
        await self.fill(user, answer, f"/{name} {list(given)}")

    async def fill(self, user, answer, where):
        if answer.modal:
            boxes = [part for part in walk(answer.modal["components"]) if part.get("type") == 4]
            self.forms.add(answer.modal["title"])
            await user.submit(answer, {box["custom_id"]: self.text[: box.get("max_length")] for box in boxes})
        self.look(where)

    async def _usable(self, user, name, option, given):
        if option.choices:
            return option.choices[0].value
        if option.type is FILE:
            return "cards.csv", f"Title,Type\n{self.text},Event".encode()
        offered = await user.autocomplete(name, option.display_name, **given) if option.autocomplete else {}
        return next(iter(offered.values()), self.text if option.type is TEXT else 1)

    async def through(self, user, command):
        for option in command.parameters:
            if option.type is TEXT and not option.choices:
                await self.run(user, command, **{option.display_name: self.text[: option.max_value]})
            elif option.type is FILE:
                await self.run(
                    user, command, **{option.display_name: (f"{self.text}.txt", f"2 {self.text}\n6 Thrust".encode())}
                )
        await self.run(user, command)


def every_form(base=Form):
    return [
        one for sub in base.__subclasses__() for one in (sub, *every_form(sub)) if one.__module__.startswith("bot.")
    ]


@pytest.mark.parametrize(("text", "position"), [(TEXTS[0], ""), (TEXTS[1], "table\n")], ids=["dealt", "table"])
async def test_markup_stays_text(sim, text, position):
    judge, typist = await sim.judge(), Typist(sim, text)
    commands = {c.qualified_name: c for c in sim.bot.tree.walk_commands() if isinstance(c, app_commands.Command)}
    shows = [command for command in commands.values() if command.name in ("list", "queue", "log", "status", "hand")]
    await typist.run(judge, commands["ruling add"], title=text, text=text)
    await typist.run(judge, commands["ruling edit"])
    await typist.run(judge, commands["match challenge"], table=True)
    for number, (name, command) in enumerate(commands.items()):
        if not any(option.type in (TEXT, FILE) and not option.choices for option in command.parameters):
            continue
        channel = sim.add_channel(f"room{number}")
        duel = await from_position(
            sim, f"{position}A hand: Thrust", channel=channel, names=(f"a{number}", f"b{number}")
        )
        user = duel.alice
        if name.startswith(("judge", "ruling")) and name != "judge call":
            user = judge.at(channel)
        if name.startswith("deck"):
            await user.slash("deck import", name=text, file=("deck.txt", f"2 {text}\n6 Thrust".encode()))
        if name == "match accept":
            await duel.bob.slash("match challenge")
        await typist.through(user, command)
        if name.split()[0] in ("deck", "ruling", "judge", "effect", "declare", "play"):
            for show in shows:
                await typist.run(user, show)
    builder = await judge.click(await judge.slash("deck new"), "Master Format")
    await typist.fill(judge, await judge.click(builder, "Generic Immortal"), "attributes")
    await typist.fill(judge, await judge.click(await judge.select(builder, "Amanda"), "Find"), "find")
    assert sorted(typist.found) == []
    assert len(typist.forms) == len(set(every_form()) - {ChangeForm})  # That one has only menus.


@pytest.mark.parametrize("text", TEXTS)
async def test_markup_in_a_taught_card_stays_text(sim, text):
    author, judge, typist = sim.user(text[:32]), await sim.judge(text[-32:]), Typist(sim, text)
    names = "".join(f"1 Card {n} {text.replace('|', '')}\n" for n in range(6))
    screen = await author.click(await author.slash("deck import", name=text, file=("d.txt", names.encode())), TEACH_ALL)
    for _ in range(2):
        screen = await author.submit(await author.click(screen, "Event"), {"text": text, "subtitle": text[:40]})
        screen = await author.click(screen, "Leave it by hand")
    while "Skip this card" in screen.buttons:
        screen = await author.click(screen, "Skip this card")
    await author.click(await author.slash("library list"), "Submit 2 cards to the judges")
    await judge.click(await judge.click(await judge.slash("library review"), "All 2 by this author"), "Approve these 2")
    card = next(iter((await author.autocomplete("library edit", "card")).values()))
    screen = await author.slash("library edit", card=card)
    form = await author.click(screen, "Text and details")
    screen = await author.submit(form, {"text": f"Draw a card. {text}", "subtitle": text[:40]})
    await author.submit(await author.click(screen, "Add an effect"), {"What happens?": text})
    offer = await author.submit(await author.click(screen, "Add an effect"), {"What happens?": f'search "{text[1:]}"'})
    screen = await author.select(offer, offer.options[0])
    await author.select(screen, "0", menu="a line")
    screen = await author.select(await author.select(screen, "need"), "has")
    screen = await author.submit(await author.click(screen, "Type a title or a name"), {"Which?": text})
    assert "Player plays" in (await author.click(screen, "Try it")).text
    await author.click(await author.click(screen, "That is all it does"), "Submit to the judges")
    queue = await judge.slash("library review")
    assert "Changed from the approved card" in queue.text
    await judge.submit(await judge.click(queue, "Send back"), {"Reason": text})
    for command in ("show", "history", "remove"):
        await author.slash(f"library {command}", card=card)
    await author.click(await author.slash("library list"), "Approved (2)")
    await author.submit(await author.select(await author.slash("library edit", card=card), "rename"), {"Title": text})
    typist.look("/library")
    assert sorted(typist.found) == []
