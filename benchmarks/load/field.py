"""Fills a database with a Swiss event, through the use cases, while no bot is running on it."""

import random
import time
from pathlib import Path
from typing import NamedTuple

from bot.catalog.decks.starters import starters
from bot.service.app import App
from bot.service.decks import Decks
from bot.service.tournaments import advancing, creating, entering, results, rounds
from bot.service.tournaments.transaction import change
from bot.store.database import Database
from bot.store.matches.rows import Participant
from bot.store.tournaments.settings import Settings
from simulator.loopback.server import Loopback

ORGANISER = Participant(1, "Joe Dawson")
_FIRST_USER = 5_000_000


class Event(NamedTuple):
    id: int
    server: int
    channel: int
    users: list[int]
    pairing_seconds: list[float]  # for each round after the first that was paired here


async def entered(discord: Loopback, data: Path, players: int, played: int = 0) -> Event:
    """An event on a server of its own. After `played` rounds of random results, the next is yet to be paired."""
    channel = discord.add_channel(server := discord.add_server())
    users, rng, seconds = [_FIRST_USER + n for n in range(players)], random.Random(0), []
    async with Database.opened(data / "highlander.db") as database:
        matches = App(database).matches
        made = await creating.create(
            matches, server, channel, ORGANISER, "The Gathering", Settings(most_players=players)
        )
        for user in users:
            decks, deck = Decks(database, data, user, server_id=server), rng.choice(starters("type2")).name
            await entering.join(matches, decks, made.id, Participant(user, f"Immortal {user}"), deck, str(user))
        for number in range(played):
            began = time.perf_counter()
            if number:
                await advancing.advance(matches, made.id)
                seconds.append(time.perf_counter() - began)
            else:
                await rounds.start(matches, server, made.id, ORGANISER)
            async with change(matches, server, made.id) as tx:
                assert tx.tournament.round == number + 1
                for pairing in await tx.undecided():
                    await results.decide(tx, pairing, rng.choices(("win", "loss", "draw"), (9, 9, 1))[0], "organiser")
    return Event(made.id, server, channel, users, seconds)
