"""Events on the simulated Discord, through their commands and buttons."""

from bot.catalog.decks.starters import starters
from bot.service.servers import change_settings
from bot.service.tournaments.overview import overview

NAMES = ("Amanda", "Connor", "Duncan", "Fasil", "Kastagir", "Kurgan", "Methos", "Nakano", "Richie")
DECK = starters("type2")[0]


class Event:
    """The first event of the simulated server."""

    def __init__(self, sim, organiser):
        self.sim, self.organiser, self.channel, self.players = sim, organiser, organiser.channel, {}

    @property
    def posts(self):
        return [message for message in self.sim.messages(self.channel) if message.controls]

    @property
    def message(self):
        (only,) = [message for message in self.posts if " · event #" in message.content]
        return only

    @property
    def announcements(self):
        return [message for message in self.posts if " · event #" not in message.content]

    async def overview(self):
        return await overview(self.sim.bot.app.matches, self.channel.guild.id, 1)

    async def wait(self, beats=3):
        """Long enough for a result to be followed by a round, and that by its threads and the message."""
        for _ in range(beats):
            await self.sim.advance(15)

    async def join(self, *names, deck=DECK.name):
        for name in names:
            self.players[name] = user = self.sim.user(name).at(self.channel)
            answer = await user.select(await user.click(self.message, "Join"), deck)
        return answer

    async def start(self):
        await self.organiser.click(await self.organiser.click(self.message, "Start"), "Start now")
        await self.wait(2)

    async def tables(self):
        """The matches being played: the player who goes first and the other, each in its thread."""
        current = await self.overview()
        return [
            [self.players[current.entrants[number].name].at(pairing.thread_id) for number in pairing.players]
            for pairing in current.current
            if pairing.result is None
        ]

    def boards(self, thread):
        return [message for message in self.sim.messages(thread) if "**Turn " in message.content]

    async def make_a_move(self, user):
        panel = await user.click(self.boards(user.channel)[-1], "Your move")
        await user.click(panel, next(p["custom_id"] for p in panel.controls if p["custom_id"].startswith("match:do:")))

    async def concede(self, user):
        await user.click(await user.slash("match concede"), "Concede")


async def created(sim, *names, name="The Gathering", text_only=True, **options):
    await change_settings(sim.database, sim.server.id, text_only=text_only)
    event = Event(sim, sim.user("Joe", admin=True))
    answer = await event.organiser.slash("event create", name=name, **options)
    assert "is open" in answer.text, answer
    await event.wait(1)
    if names:
        await event.join(*names)
    return event


async def started(sim, players, **options):
    event = await created(sim, *NAMES[:players], **options)
    await event.start()
    return event
