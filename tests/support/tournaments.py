"""A tournament run through its use cases, with a clock to set and a stand-in for Discord's threads."""

from contextlib import asynccontextmanager
from itertools import count

from bot.catalog.decks.starters import starters
from bot.engine.actions import Finish
from bot.service.app import App
from bot.service.decks import Decks
from bot.service.matches import moves, upkeep
from bot.service.matches.finding import Requester
from bot.service.tournaments import creating, delivery, entering, overview, rounds, threads, wording
from bot.store.database import Database
from bot.store.matches import outbox
from bot.store.matches.rows import Participant
from bot.store.tournaments import pairings
from bot.store.tournaments.settings import Settings

SERVER, CHANNEL = 7 << 22, 70
ORGANISER = Participant(999, "Joe Dawson")
HOUR, DAY = 3600, 86400
STARTERS = starters("type2")


def player(number):
    """The user who becomes that entrant, if they join in order."""
    return Participant(1000 + number, f"Player {number:03}")


@asynccontextmanager
async def hosting(folder, now=1_800_000_000.0, event=None):
    async with Database.opened(folder / "highlander.db") as database:
        host = Host(database, folder, now, event)
        yield host


class Host:
    def __init__(self, database, folder, now=1_800_000_000.0, event=None):
        self.now, self.database, self.folder, self.id = now, database, folder, event
        self.thread_ids, self.opens_threads = count(5000), True
        self.restart()

    def restart(self, down=0):
        self.now += down
        self.app = App(self.database, lambda: self.now)
        self.matches = self.app.matches
        self.app.timekeeper.heartbeat.connected(0)

    async def create(self, players=0, name="The Gathering", starts_at=None, **settings):
        made = await creating.create(self.matches, SERVER, CHANNEL, ORGANISER, name, Settings(**settings), starts_at)
        self.id = made.id
        for number in range(1, players + 1):
            await self.join(number)
        return made

    async def begin(self, players, **settings):
        await self.create(players, **settings)
        await self.start()

    async def start(self):
        await rounds.start(self.matches, SERVER, self.id, ORGANISER)
        await self.wait(0)

    def decks(self, number):
        return Decks(self.database, self.folder, player(number).id, server_id=SERVER)

    async def join(self, number, deck=None):
        deck = deck or STARTERS[0].name
        return await entering.join(self.matches, self.decks(number), self.id, player(number), deck, f"w{number}")

    async def drop(self, number):
        await entering.drop(self.matches, SERVER, self.id, player(number).id)

    async def wait(self, seconds=0):
        """Lets time pass with the bot up, and then does what is due."""
        self.now += seconds
        for _ in range(2):
            await self.app.timekeeper.tick(1, lambda server: True)
            for wanted in await self.claim() if self.opens_threads else ():
                await threads.opened(self.matches, wanted, next(self.thread_ids))

    async def claim(self):
        return await threads.claim(self.matches, lambda server: True, 500)

    async def view(self):
        return await overview.overview(self.matches, SERVER, self.id)

    async def tournament(self):
        return (await self.view()).tournament

    async def points(self):
        return {int(one.player): one.points for one in (await self.view()).standings}

    async def pairing(self, number):
        return (await self.database.read(pairings.of_entrant, self.id, number))[-1]

    async def match(self, number):
        """The entrant's latest duel."""
        duels = await self.database.read(pairings.duels_of, (await self.pairing(number)).id)
        return await self.matches.match(duels[-1].match_id)

    async def requester(self, number):
        match = await self.match(number)
        return Requester(player(number).id, SERVER, match.channel_id, match.id)

    async def lose(self, number):
        await upkeep.concede(self.matches, await self.requester(number))

    async def draw(self, number):
        async with self.matches.change((await self.match(number)).id) as tx:
            await tx.play(Finish("A", "judge", draw=True), judge=ORGANISER)

    async def hand_over(self, number):
        """Whoever must move in the entrant's duel does as little as they can, until it is the other's move."""
        mover = (await self.match(number)).waiting_on
        while (match := await self.match(number)).waiting_on == mover:
            requester = Requester(mover, SERVER, match.channel_id, match.id)
            legal = (await self.matches.view(requester)).legal
            action = min(legal, key=lambda one: type(one).__name__ not in ("End", "GoOn", "Decline", "Choose"))
            await self.matches.play(requester, match.version, [moves.token(action)])

    async def play_round(self, loser=max):
        for pairing in (await self.view()).current:
            if pairing.result is None:
                await self.lose(loser(pairing.players))
        await self.wait()

    async def posts(self, number):
        return [one.post for one in await self.database.read(outbox.queued, (await self.match(number)).id)]

    async def announced(self):
        """Sends the announcements, and returns the text of each with whom it pings."""
        sent = []
        for batch in await delivery.claim(self.matches, lambda server: True, 50):
            for one in batch.announcements:
                sent.append((wording.fill(one.announcement.text, batch.tournament, batch.entrants), batch.pinged(one)))
                await delivery.mark_done(self.matches, one)
        return sent
