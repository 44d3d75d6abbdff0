"""Compares a database with what simulated players pressed, what they were told, and what their channels show."""

from collections import Counter
from contextlib import closing

from bot.engine import SEATS, Played, play, restore
from bot.engine.forced import forced_moves
from bot.service.matches.moves import token
from bot.store.database import Database
from bot.store.matches import entries, rows
from bot.store.matches.encoding import Unreadable
from bot.store.matches.snapshots import unpack_state
from bot.store.opening import connect
from simulator.loopback.players import Press
from simulator.loopback.process import until


def query(data, sql, *values):
    """Runs one statement on a data folder's database, which may be in use."""
    with closing(connect(data / "highlander.db")) as connection:
        return connection.execute(sql, values).fetchall()


async def delivered(data, seconds=60):
    """Waits until the outbox is empty."""
    with closing(connect(data / "highlander.db")) as connection:
        await until(lambda: not connection.execute("SELECT count(*) FROM match_outbox").fetchone()[0], seconds)


async def discrepancies(data, pairs):
    """A sentence for each fault. Call it while nobody is playing and the outbox is empty."""
    async with Database.opened(data / "highlander.db") as database, database.reading() as connection:
        return [f"match {pair.match}: {found}" for pair in pairs async for found in _of_pair(connection, pair)]


async def _of_pair(connection, pair):
    stored = await rows.playing_in(connection, pair.channel)
    stored = stored or await rows.last_finished_in(connection, pair.channel, None)
    if stored is None:
        if pair.boards:
            yield "lost: it was shown, but is not stored"
        return
    match, history = stored.match, await entries.since(connection, stored.match.id)
    try:
        moves, pings = _replay(match, history, unpack_state(stored.snapshot))
    except (Unreadable, AssertionError) as error:
        yield f"does not replay: {error}"
        return
    for press in sorted(pair.acknowledged - set(moves)):
        yield f"lost: the acknowledged move after entry {press.version} is not stored"
    for press in sorted(set(moves) - pair.pressed):
        yield f"applied twice: nobody made the move stored after entry {press.version}"
    arrived = [board["pings"] for board in pair.boards]
    if arrived != pings:
        due, got = Counter(map(tuple, pings)), Counter(map(tuple, arrived))
        how = "repeated" if got - due else "missing" if due - got else "out of order"
        yield f"ping {how}: {len(pings)} were due and {len(arrived)} arrived"


def _replay(match, history, snapshot):
    """Plays the stored actions afresh. Returns them as presses, and who should have been pinged, board by board."""
    assert entries.state_after(history) == snapshot, "its events do not lead to its snapshot"
    state, version = restore(history[0].events), 1
    moves, pings = [], [[match.player(state.to_move).id]]
    for entry in history:
        for place, action in enumerate(entry.actions):
            played = play(state, action)
            assert isinstance(played, Played), f"entry {entry.number} is refused"
            if place == 0:  # these players pick one move at a time
                moves.append(Press(match.id, version, token(action)))
            else:
                forced = [move for move, _ in forced_moves(state, action.seat)]
                assert forced[:1] == [action], f"entry {entry.number} has a step that was neither picked nor forced"
            if played.state.outcome:
                pings.append([match.player(seat).id for seat in SEATS if seat != action.seat])
            elif played.state.to_move != state.to_move:
                pings.append([match.player(played.state.to_move).id])
            state, version = played.state, entry.number
    assert state == snapshot, "its actions do not lead to its snapshot"
    return moves, pings
