"""Whether a round has opened as it should: its rows in the database, against what the loopback Discord was sent."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.load.field import Event
from simulator.loopback.consistency import query
from simulator.loopback.server import Loopback

_DUELS = (
    "SELECT thread_id, (SELECT count(*) FROM tournament_duels WHERE pairing_id = id), a, b FROM tournament_pairings"
    " WHERE tournament_id = ? AND round = ?"
)


def duels_started(data: Path, event: Event) -> int:
    return query(data, "SELECT count(*) FROM matches WHERE server_id = ?", event.server)[0][0]


def faults(discord: Loopback, data: Path, event: Event, round: int, *, whole: bool = True) -> Iterator[str]:
    """Call it once the outboxes are empty. Unless it is `whole`, some pairings may still wait for a thread."""
    ((reached,),) = query(data, "SELECT round FROM tournaments WHERE id = ?", event.id)
    pairings = query(data, _DUELS, event.id, round)
    seats = sorted(number for _, _, *players in pairings for number in players)
    if reached != round or seats != list(range(1, len(event.users) + 1)):
        yield f"it is in round {reached}, and round {round} has {len(pairings)} pairings for {len(event.users)} players"
    notice = re.compile(rf"round {round} of \d+ is paired")
    notices = [message for message in discord.posted(event.channel) if notice.search(message["content"])]
    if len(notices) != 1:
        yield f"the round was announced {len(notices)} times"
    opened = [pairing for pairing in pairings if whole or pairing[0]]
    threads, matches = discord.threads(event.channel), duels_started(data, event)
    if not len(opened) == len(threads) == matches or any(duels != 1 for _, duels, *_ in opened):
        yield f"{len(opened)} pairings have {len(threads)} threads and {matches} duels"
    places = [event.channel, *(int(thread["id"]) for thread in threads)]
    pings = Counter((place, user) for place in places for post in discord.posted(place) for user in post["pings"])
    due = Counter((thread, event.users[number - 1]) for thread, _, *players in opened for number in players)
    if pings != due:
        yield f"{(due - pings).total()} pings are missing, and {(pings - due).total()} are doubled or astray"
