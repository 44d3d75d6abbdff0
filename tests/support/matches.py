"""Matches on the simulated Discord."""

import dataclasses

from msgspec.structs import replace

from bot.catalog.playable import library
from bot.engine import Card
from bot.engine.actions import Declare, Play
from bot.engine.effects.phrases import parse_effect
from bot.engine.notation import read_duel
from bot.service.matches.challenges import Terms
from bot.service.servers import change_settings
from bot.store.matches.rows import Participant
from simulator.starting import start_from

SIZE = {"Cards in your real Endurance": "50"}


class Duel:
    """Alice has seat A and Bob seat B."""

    def __init__(self, sim, alice, bob, number):
        self.sim, self.alice, self.bob, self.id = sim, alice, bob, number

    @property
    def matches(self):
        return self.sim.bot.app.matches

    async def state(self):
        async with self.matches.read(self.id) as tx:
            return tx.state

    async def match(self):
        return await self.matches.match(self.id)

    async def read(self, work):
        async with self.matches.read(self.id) as tx:
            return await work(tx)

    async def change(self, *steps):
        """Awaits each `step(tx)` in one transaction of the bot's own, and lets what it posts arrive."""

        async def run():
            async with self.matches.change(self.id) as tx:
                for step in steps:
                    await step(tx)

        with self.sim.env._bot_scope():
            task = self.sim.bot.spawn(run())
        await task
        await self.sim.settle()

    def rewire(self, **fields):
        """Gives the bot's `MatchService` other listeners or captions."""
        self.sim.bot.app.matches = dataclasses.replace(self.matches, **fields)

    async def mover(self):
        return {"A": self.alice, "B": self.bob, None: None}[(await self.state()).to_move]

    @property
    def boards(self):
        posted = self.sim.messages(self.alice.channel)
        return [message for message in posted if "**Turn " in message.content]

    async def panel(self, user):
        return await user.click(self.boards[-1], "Your move")


async def from_position(sim, position, *, channel=None, clock="none", text_only=True, names=("alice", "bob")):
    """A match from the set-up lines of the duel notation, as in "A hand: Thrust\\nB ability: 3"."""
    channel = channel or sim.channel
    alice, bob = (sim.user(name).at(channel) for name in names)
    await change_settings(sim.database, channel.guild.id, text_only=text_only)
    opening = read_duel(position, library()).opening
    terms = Terms(channel.guild.id, channel.id, replace(opening.state.rules, analysis=False), clock)
    with sim.env._bot_scope():
        players = Participant(alice.id, alice.name), Participant(bob.id, bob.name)
        match_view = await start_from(sim.bot.app.matches, terms, *players, opening)
    await sim.settle()
    return Duel(sim, alice, bob, match_view.match.id)


async def from_challenge(sim, *, text_only=True, accept=None, **options):
    """A match begun as players begin one. `accept` holds the options of `/match accept`."""
    alice, bob = sim.user("alice"), sim.user("bob")
    await change_settings(sim.database, sim.server.id, text_only=text_only)
    offer = await alice.slash("match challenge", opponent=bob, **options)
    if offer.modal:
        offer = await alice.submit(offer, SIZE)
    answer = await (bob.slash("match accept", **accept) if accept else bob.click(offer, "Accept"))
    if answer.modal:
        await bob.submit(answer, SIZE)
    match = (await sim.bot.app.matches.open_matches(alice.id))[-1]
    assert match.status == "playing"
    return Duel(sim, alice.at(match.channel_id), bob.at(match.channel_id), match.id)


def moves_on(panel):
    """A panel's controls that make a move or lead to one: the buttons' ids, and `(menu id, value)` for each option."""
    buttons = [part["custom_id"] for part in panel.controls if part["custom_id"].startswith("match:do:")]
    menus = [part for part in panel.controls if part["custom_id"].startswith("match:pick:")]
    options = [(part["custom_id"], option["value"]) for part in menus for option in part["options"]]
    return buttons, options


async def tap_to_the_end(duel, rng, most_taps=3000):
    """Both players tap at random, each opening their panel from the latest board."""
    panel = user = None
    for _ in range(most_taps):
        mover = await duel.mover()
        if mover is None:
            return
        if mover is not user:
            user, panel = mover, await duel.panel(mover)
        buttons, options = moves_on(panel)
        if buttons and (not options or rng.random() < 0.5):
            panel = await user.click(panel, rng.choice(buttons))
        else:
            menu, value = rng.choice(options)
            panel = await user.select(panel, value, menu=menu)
        assert panel.private and panel.edited and "nothing was done" not in panel.text
    raise AssertionError("the duel does not end")


async def open_the_record(duel):
    """The whole match, as exported once both players have agreed."""
    await agree_to_open(duel.alice, duel.boards[-1])
    (data,) = (await agree_to_open(duel.bob, duel.boards[-1])).files.values()
    return data.decode()


async def agree_to_open(user, message):
    return await user.click(await user.click(message, "Open the record"), "Yes, open it")


def declared_win(seat):
    """The actions that win a duel at the table on that player's word alone."""
    return Declare(seat, Card("Crown", "event", text=(parse_effect("me win"),))), Play(seat, "Crown")
