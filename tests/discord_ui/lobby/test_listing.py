import re
from unittest import mock

import discord
import pytest
from simcord.enums import ChannelType

from bot.discord_ui.features.lobby.visibility import MOST_LOOKUPS
from bot.engine import Rules
from bot.service.matches.challenges import Terms, new_match
from bot.service.servers import change_settings
from bot.store import lobby
from bot.store.database import Database
from bot.store.matches import rows
from bot.store.matches.rows import Participant
from tests.support.matches import from_position

pytestmark = pytest.mark.features("match", "lobby", "disputes", "practice", "rules", "events")


async def add_matches(sim, channel_ids, name="ann", server=None):
    """Rows that are only listed, never played."""
    async with sim.database.writing(brief=True) as connection:
        for channel_id in channel_ids:
            terms = Terms((server or sim.server).id, channel_id, Rules())
            match = await rows.add(connection, new_match(terms, Participant(1, name), Participant(2, "bo"), sim.now))
            await rows.update(connection, match.id, {"status": "playing"})


def private_thread(sim, *members):
    backend = sim.env.backend
    thread = backend.create_thread(sim.channel.id, "secret", backend.bot_user.id, type=ChannelType.PRIVATE_THREAD)
    for member in members:
        backend.add_thread_member(thread.id, member.id)
    return sim.channel_by_id(thread.id)


def numbers(message):
    return [int(number) for number in re.findall(r"\[Match (\d+)\]", message.text)]


def links(message):
    return re.findall(r"https://discord.com/channels/[0-9/]+", str(message.payload))


async def test_an_empty_lobby_is_private_and_offers_a_game(sim):
    shown = await sim.user("alice").slash("lobby")
    assert shown.private and shown.buttons == ["Find me a game"] and "no challenge" in shown.text


async def test_a_challenge_is_accepted_here_and_linked_from_elsewhere(sim):
    await change_settings(sim.database, sim.server.id, text_only=True)
    alice, bob, carol = map(sim.user, ("alice", "bob", "carol"))
    offer = await alice.slash("match challenge", clock="1d", friendly=True)
    await carol.slash("match challenge", opponent=alice)
    mine = await alice.slash("lobby")
    assert mine.text.index("carol v **you**") < mine.text.index("You v anyone") and "Withdraw" in mine.buttons

    elsewhere = await bob.at(sim.add_channel("chat")).slash("lobby")
    assert links(elsewhere) == [f"https://discord.com/channels/{sim.server.id}/{sim.channel.id}/{offer.id}"]
    here = await bob.slash("lobby")
    assert "Type 2, 1 day a move, friendly" in here.text and "carol" not in here.text
    assert "has begun" in (await bob.click(here, "Accept")).text
    assert offer.now().buttons == []
    assert "alice v bob" in (await carol.slash("lobby")).text


async def test_nothing_hidden_practised_or_of_another_server_is_shown_or_counted(sim):
    alice, viewer = sim.user("alice"), sim.user("viewer")
    staff, other = sim.add_channel("staff"), sim.add_server("Elsewhere")
    sim.hide(staff, viewer)
    old, gone = sim.add_thread("old", staff), sim.add_thread("gone")
    await sim.settle()
    empty = (await viewer.slash("lobby")).text
    await alice.at(staff).slash("match challenge")
    await alice.at(staff).slash("match challenge", opponent=viewer)
    await viewer.slash("practice")
    await alice.at(other.channels["general"]).slash("match challenge")
    await add_matches(sim, [other.channels["general"].id], server=other)
    await add_matches(sim, [staff.id, sim.add_thread("new", staff).id, old.id, gone.id, private_thread(sim, alice).id])
    sim.archive(old)
    sim.delete_channel(gone)
    await sim.settle()
    shown = await viewer.slash("lobby")
    assert shown.text == empty
    for part in ("matches", "challenges"):
        assert "none now" in (await viewer.forge(shown, f"lobby:page:{part}:0")).text
    assert "**Live matches** · 4" in (await alice.slash("lobby")).text


async def test_a_private_thread_is_shown_only_while_the_viewer_is_in_it(sim):
    viewer = sim.user("viewer")
    thread = private_thread(sim, viewer)
    await add_matches(sim, [thread.id])
    sim.archive(thread)
    await sim.settle()
    assert numbers(await viewer.slash("lobby")) == [1]
    sim.env.backend.remove_thread_member(thread.id, viewer.id)
    assert numbers(await viewer.slash("lobby")) == []
    role = sim.server.create_role("Moderators", permissions=discord.Permissions(manage_threads=True))
    assert numbers(await sim.user("moderator", roles=[role]).slash("lobby")) == [1]


async def test_archived_threads_are_looked_up_a_few_at_a_time_and_once_each(sim):
    viewer, threads = sim.user("viewer"), [sim.add_thread(f"t{n}") for n in range(MOST_LOOKUPS + 2)]
    await add_matches(sim, [thread.id for thread in threads])
    for thread in threads:
        sim.archive(thread)
    await sim.settle()
    sim.fail("GET", "/channels/*", times=MOST_LOOKUPS)
    assert "Live matches" not in (await viewer.slash("lobby")).text
    assert f"**Live matches** · {MOST_LOOKUPS}" in (await viewer.slash("lobby")).text
    assert f"**Live matches** · {len(threads)}" in (await viewer.slash("lobby")).text
    with mock.patch.object(discord.Guild, "fetch_channel", side_effect=AssertionError):
        assert f"**Live matches** · {len(threads)}" in (await viewer.slash("lobby")).text
        sim.hide(sim.channel, viewer)
        assert "Live matches" not in (await viewer.at(sim.add_channel("chat")).slash("lobby")).text


async def test_only_a_judge_who_can_read_the_channel_sees_a_call(sim):
    judge, table = await sim.judge(), sim.add_channel("table")
    duel = await from_position(sim, "A hand: Thrust", channel=table)
    await duel.alice.slash("judge call", question="Is this legal?")
    assert "**Calls for a judge** · 1" in (await judge.slash("lobby")).text
    players = await duel.bob.slash("lobby")
    assert "Calls" not in players.text and "none now" in (await duel.bob.forge(players, "lobby:page:calls:0")).text
    other = await sim.judge("other")
    sim.hide(table, other)
    assert "Calls" not in (await other.slash("lobby")).text
    await judge.at(table).slash("judge resume")
    assert "Calls" not in (await judge.slash("lobby")).text


async def test_an_event_is_joined_from_the_lobby_by_whoever_can_read_its_channel(sim):
    organiser, alice, bob, carol = sim.user("organiser", admin=True), *map(sim.user, ("alice", "bob", "carol"))
    hall = sim.add_channel("hall")
    sim.hide(hall, carol)
    await organiser.at(hall).slash("event create", name="The *Gathering*", system="single")
    await sim.user("far", admin=True, server=sim.add_server("Elsewhere")).slash("event create", name="Far")
    assert "Events" not in (await carol.slash("lobby")).text
    for count, user in enumerate((alice, bob)):
        shown = await user.slash("lobby")
        assert "**Events** · 1" in shown.text and r"The \*Gathering\*" in shown.text and f"{count} of 64" in shown.text
        decks = await user.click(shown, "Join")
        await user.select(decks, decks.options[0])
        shown = await user.slash("lobby")
        assert "you are in" in shown.text and "Join" not in shown.buttons

    await organiser.at(hall).slash("event start")
    await sim.tick()
    late = await sim.user("dave").slash("lobby")
    assert "under way" in late.text and "Join" not in late.buttons


async def test_pages_hold_every_match_once_and_names_stay_text(sim):
    viewer = sim.user("viewer")
    await add_matches(sim, [sim.add_thread(f"t{n}").id for n in range(20)], name="[x](https://a.b) @everyone")
    await sim.settle()
    first = await viewer.slash("lobby")
    assert "· 20" in first.text and numbers(first) == [20, 19, 18, 17, 16, 15] and "[x](" not in first.text
    page = await viewer.click(first, "All matches")
    found = numbers(page)
    while "Next" in page.buttons:
        page = await viewer.click(page, "Next")
        found += numbers(page)
    assert found == list(range(20, 0, -1))
    assert "Page 2 of 2" in (await viewer.forge(page, "lobby:page:matches:99")).text
    assert "Find me a game" in (await viewer.click(page, "Lobby")).buttons


async def test_a_name_that_the_server_blocks_does_not_close_the_lobby(sim):
    await add_matches(sim, [sim.add_thread(f"t{n}").id for n in range(7)], name="Kurgan")
    sim.refusals.words("Kurgan", status=400)
    viewer = sim.user("viewer")
    shown = await viewer.slash("lobby")
    assert "<@1> v <@2>" in shown.text and not shown.pings
    assert len(numbers(await viewer.click(shown, "All matches"))) == 7


class Planning:
    """A connection that keeps each statement's plan, and runs none."""

    rowcount = 0

    def __init__(self, connection):
        self.connection, self.steps = connection, []

    async def execute_fetchall(self, sql, values):
        self.steps += [row[3] for row in await self.connection.execute_fetchall(f"EXPLAIN QUERY PLAN {sql}", values)]
        return []

    async def execute(self, sql, values):
        await self.execute_fetchall(sql, values)
        return self


@pytest.mark.parametrize(
    ("query", "values", "index"),
    [
        (lobby.live_matches, [1], "matches_live"),
        (lobby.challenges_for, [1, 2], "matches_server_offers"),
        (lobby.open_calls, [1], "judge_calls_due"),
        (lobby.waiting, [1, 0], "matches_server_offers|matches_channel"),
        (lobby.waits_for, [1, 0, Rules(), "none"], "matches_server_offers|matches_channel"),
        (lobby.delete_wait, [1, 2], "matches_server_offers|matches_a|matches_channel"),
        (lobby.delete_waits, [0], "matches_channel"),
    ],
)
async def test_each_query_searches_an_index(tmp_path, query, values, index):
    async with Database.opened(tmp_path / "new.db") as database, database.writing() as connection:
        await query(planning := Planning(connection), *values)
    assert re.match(rf"SEARCH \w+ USING (COVERING )?INDEX ({index}) ", planning.steps[0])
    assert not [step for step in planning.steps if step.startswith("SCAN")]
