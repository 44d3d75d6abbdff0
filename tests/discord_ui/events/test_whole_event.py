"""A nine-player Swiss with a cut, through its commands and buttons alone."""

import random
from collections import Counter

from tests.support.events import NAMES, created
from tests.support.matches import Duel, tap_to_the_end


async def test_nine_players_with_a_no_show_a_drop_a_correction_and_a_restart(sim):
    event = await created(sim, *NAMES, rounds=3, cut=4, round_length="3 days", text_only=False)
    joe, first_message = event.organiser, event.message
    await event.start()

    async def points():
        current = await event.overview()
        return {current.entrants[int(one.player)].name: one.points for one in current.standings}

    # Round 1: one player never comes, so the round waits for its deadline and no longer.
    (absent, present), *others = await event.tables()
    assert len(others) == 3
    for _, second in others:
        await event.concede(second)
    await sim.advance(days=2)
    await event.wait(1)
    assert "Round 1 of 3" in event.message.text and "Results in: 3 of 4" in event.message.text
    await sim.advance(days=1)
    await event.wait()
    assert "Round 2 of 3" in event.message.text
    assert any(f"{absent.name} made no move" in post.text for post in event.announcements)
    assert (await points())[present.name] == 3

    # Round 2: a result is corrected, a player drops, and the bot restarts with a match under way.
    (wrong, right), (stays, leaves), (mover, _), (_, last) = tables = await event.tables()
    assert absent.name not in {user.name for table in tables for user in table}
    before = await points()
    await event.concede(right)
    await event.wait(1)
    await joe.click(await joe.slash("event correct", player=right.name, result="won"), "Correct the result")
    await leaves.click(await leaves.click(first_message, "Drop"), "Leave the event")
    await event.make_a_move(mover)
    await sim.restart(down_for=600)
    await event.wait(1)
    gained = {name: now - before[name] for name, now in (await points()).items() if now != before[name]}
    assert gained == {right.name: 3, stays.name: 3}
    assert f"you lost to {right.name}" in (await wrong.click(event.message, "My match")).text
    await event.concede(mover)
    await event.concede(last)
    await event.wait()

    # Round 3 has seven players, and then the top four play on.
    tables = await event.tables()
    assert "Round 3 of 3" in event.message.text and len(tables) == 3
    for _, second in tables:
        await event.concede(second)
    await event.wait()
    top = [name for name in await points() if name not in (absent.name, leaves.name)][:4]
    tables = await event.tables()
    assert {frozenset(user.name for user in table) for table in tables} == {frozenset(top[::3]), frozenset(top[1:3])}
    for _, second in tables:
        await event.concede(second)
    await event.wait()

    # The final is played out, and the referee's result crowns the champion.
    ((first, second),) = await event.tables()
    assert "Decks" not in event.message.buttons
    await joe.slash("setup", text_only=True)
    (match,) = await sim.bot.app.matches.open_matches(first.id)
    await tap_to_the_end(final := Duel(sim, first, second, match.id), random.Random(1))
    champion = {"A": first, "B": second}[(await final.state()).outcome.winner]
    await event.wait()
    assert event.message.id == first_message.id
    assert f"**{champion.name}** is the champion" in event.message.text
    assert len((await absent.click(event.message, "Decks")).options) == 9

    # One thread and one opening ping for each match, no rematch in Swiss, and nothing announced twice.
    pairings = [one for one in (await event.overview()).field.pairings if one.b]
    assert [one.thread_id for one in pairings] == [thread.id for thread in sim.threads()] and len(pairings) == 14
    for thread in sim.threads():
        (opening,) = [message for message in sim.messages(thread) if "goes first" in message.text]
        assert len(opening.pings) == 2
    assert len({frozenset(one.players) for one in pairings if one.round <= 3}) == 11
    assert set(Counter(post.text for post in event.announcements).values()) == {1}
