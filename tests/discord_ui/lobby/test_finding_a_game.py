import json
import re

import pytest

from bot.catalog.decks.starters import starters
from bot.catalog.playable import library
from bot.discord_ui.features.lobby import finding
from bot.discord_ui.features.match.outbox_sender import OutboxSender
from bot.service.lobby.waits import WAIT_DAYS
from bot.service.matches import challenges
from bot.service.matches.proof import verify
from bot.service.matches.transaction import MatchTransaction
from bot.service.servers import change_settings
from tests.support.matches import Duel, from_position, open_the_record

pytestmark = pytest.mark.features("match", "lobby", "privacy", "deck")

GO = "Use the basic deck"


@pytest.fixture(autouse=True)
async def _no_pictures(sim):
    await change_settings(sim.database, sim.server.id, text_only=True)


async def asking(user):
    return await user.click(await user.slash("lobby"), "Find me a game")


async def seek(user):
    return await user.click(await asking(user), GO)


async def held(sim, user, status):
    return [match for match in await sim.bot.app.matches.open_matches(user.id) if match.status == status]


def pings(sim, user):
    return sum(user.id in sent.pings for sent in sim.sent)


def threads(sim):
    return sim.bot.get_guild(sim.server.id).threads


def commitment(message):
    (found,) = re.findall("[0-9a-f]{64}", message.text)
    return found


async def test_two_who_want_the_same_game_play_it_in_a_thread_and_it_verifies(sim):
    alice, bob = sim.user("alice"), sim.user("bob")
    waiting = await seek(alice)
    assert waiting.private and f"<t:{int(sim.now) + WAIT_DAYS * 86400}:R>" in waiting.text
    assert not sim.messages()
    assert "waiting for a game" in (await alice.slash("matches")).text
    await sim.restart()

    lobby = await bob.slash("lobby")
    assert "1 for Type 2, no clock" in lobby.text and "alice" not in lobby.text
    screen = await bob.click(lobby, "Find me a game")
    assert "Someone is waiting" in screen.text and commitment(screen) == commitment(waiting)
    begun = await bob.click(screen, GO)
    (match,), (thread,) = await held(sim, alice, "playing"), threads(sim)
    assert match.channel_id == thread.id and thread.name == "alice v bob" and f"<#{thread.id}>" in begun.text
    (board,) = sim.messages(sim.channel_by_id(thread.id))
    assert commitment(board) == commitment(waiting) and pings(sim, alice) == 1
    assert "Nobody yet" in (await bob.slash("lobby")).text

    duel = Duel(sim, alice.at(thread.id), bob.at(thread.id), match.id)
    await duel.bob.click(await duel.bob.slash("match concede"), "Concede")
    verdict = verify(await open_the_record(duel), library(), commitment(waiting))
    assert not verdict.fault and all(part in board.text for part in verdict.words)


async def test_only_the_same_format_and_pace_on_the_same_server_pair(sim):
    await change_settings(sim.database, sim.server.id, format="classic", clock="3d")
    alice, bob, carol, dave = map(sim.user, ("alice", "bob", "carol", "dave"))
    deck = "Amanda starter (classic)"
    assert "Classic, 3 days a move" in (await alice.select(await asking(alice), deck)).text
    assert "You are waiting" in (await bob.select(await bob.select(await asking(bob), "1 day a move"), deck)).text
    assert "You are waiting" in (await carol.click(await carol.select(await asking(carol), "Type 2"), GO)).text
    far = sim.user("far", server=sim.add_server("Elsewhere"))
    assert "Nobody yet" in (await far.slash("lobby")).text
    screen = await far.select(await far.select(await asking(far), "Classic"), "3 days a move")
    assert "You are waiting" in (await far.select(screen, deck)).text

    assert "You play alice" in (await dave.select(await asking(dave), deck)).text
    (match,) = await held(sim, dave, "playing")
    assert (match.rules.format, match.clock) == ("classic", "3d")


async def test_a_wait_can_be_cancelled_and_expires(sim):
    alice, bob = sim.user("alice"), sim.user("bob")
    old = await seek(alice)
    lobby = await alice.slash("lobby")
    assert "You are waiting" in lobby.text and "Find me a game" not in lobby.buttons
    assert "stopped waiting" in (await alice.click(lobby, "Stop waiting")).text
    assert "no longer waiting" in (await alice.click(old, "Stop waiting")).text

    await seek(alice)
    await sim.advance(WAIT_DAYS * 86400 - 1)
    screen = await asking(bob)
    assert "Someone is waiting" in screen.text
    await sim.advance(2)  # too soon for the next sweep
    assert "You are waiting" in (await bob.click(screen, GO)).text
    await sim.advance(minutes=10)
    assert not await held(sim, alice, "offered") and await held(sim, bob, "offered")


async def test_a_double_tap_makes_one_wait_or_one_match(sim):
    alice, bob = sim.user("alice"), sim.user("bob")
    answers = await alice.double_click(await asking(alice), GO)
    assert sum("already waiting" in answer.text for answer in answers) == 1
    assert len(await held(sim, alice, "offered")) == 1 and not threads(sim)

    screen = await asking(bob)
    await bob.double_click(screen, GO)
    await sim.restart()
    assert "did not look for another" in (await bob.click(screen, GO)).text
    assert len(await held(sim, bob, "playing")) == len(threads(sim)) == pings(sim, alice) == 1
    assert not await held(sim, bob, "offered")


async def test_seekers_at_the_same_moment_are_each_placed_once(sim):
    users = [sim.user(name) for name in ("alice", "bob", "carol")]
    screens = [await asking(user) for user in users]
    await sim.together(*(user.press(screen, GO) for user, screen in zip(users, screens, strict=True)))
    playing = [match for user in users for match in await held(sim, user, "playing")]
    (waiting,) = [match for user in users for match in await held(sim, user, "offered")]
    assert len(playing) == 2 and playing[0] == playing[1] and len(threads(sim)) == 1
    assert not playing[0].seat_of(waiting.a_id)
    assert {commitment(screen) for screen in screens} == {playing[0].commitment} != {waiting.commitment}


async def test_nobody_adds_to_a_seed_whose_commitment_they_have_not_seen(sim):
    alice, bob = sim.user("alice"), sim.user("bob")
    old = await asking(bob)
    await sim.restart()
    waiting = await seek(alice)
    again = await bob.click(old, GO)
    assert "new commitment" in again.text and commitment(again) == commitment(waiting) != commitment(old)
    assert not threads(sim)
    assert "You play alice" in (await bob.click(again, GO)).text


async def test_a_wait_is_out_of_reach_of_a_challenges_commands(sim):
    alice, bob = sim.user("alice"), sim.user("bob")
    await seek(alice)
    (wait,) = await held(sim, alice, "offered")
    assert "no challenge" in (await bob.slash("match accept")).text
    assert "called off" in (await bob.forge(await bob.slash("lobby"), f"match:accept:{wait.id}")).text
    assert "no such match" in (await bob.forge(await bob.slash("lobby"), f"match:open:{wait.id}")).text


async def test_someone_who_has_left_is_not_paired(sim):
    alice, bob = sim.user("alice"), sim.user("bob")
    await seek(alice)
    screen = await asking(bob)
    sim.leave(alice)
    assert "You are waiting" in (await bob.click(screen, GO)).text
    assert not await sim.bot.app.matches.open_matches(alice.id) and not threads(sim)


async def test_the_cap_on_matches_holds_for_both(sim, monkeypatch):
    alice, bob, carol = map(sim.user, ("alice", "bob", "carol"))
    await seek(alice)
    await from_position(sim, "A hand: Thrust")
    screen = await asking(bob)
    monkeypatch.setattr(challenges, "MOST_MATCHES", 1)
    assert "1 matches at once" in (await bob.click(screen, GO)).text
    assert "You are waiting" in (await seek(carol)).text
    assert await held(sim, alice, "offered") and not threads(sim)


async def test_the_match_goes_where_both_can_play(sim):
    alice, bob, carol = map(sim.user, ("alice", "bob", "carol"))
    staff = sim.add_channel("staff")
    sim.hide(staff, alice)
    sim.hide(sim.channel, carol)
    await seek(alice)
    assert "You are waiting" in (await seek(carol.at(staff))).text
    assert "You play alice" in (await seek(bob.at(staff))).text
    assert [thread.parent_id for thread in threads(sim)] == [sim.channel.id]


@pytest.mark.parametrize("cause", ["too many", "no permission"])
async def test_with_no_thread_it_takes_a_free_channel_or_the_wait_goes_on(sim, cause):
    carol, dave = sim.user("carol"), sim.user("dave")
    await from_position(sim, "A hand: Thrust")
    if cause == "too many":
        sim.refusals.threads(status=400)
    else:
        sim.deny(sim.channel, "create_public_threads")
    await seek(carol)
    screen = await asking(dave)
    assert "nowhere to play" in (await dave.click(screen, GO)).text
    assert await held(sim, carol, "offered") and not pings(sim, carol)
    spare = sim.add_channel("spare")
    sim.deny(spare, "create_public_threads")
    assert f"<#{spare.id}>" in (await dave.click(screen, GO)).text


async def test_a_wait_that_is_cancelled_while_its_thread_opens_is_not_paired(sim, monkeypatch):
    alice, bob = sim.user("alice"), sim.user("bob")
    await seek(alice)
    place_for = finding.place_for

    async def slowly(*arguments):
        await sim.bot.app.waits.cancel(sim.server.id, alice.id)
        return await place_for(*arguments)

    monkeypatch.setattr(finding, "place_for", slowly)
    assert "You are waiting" in (await seek(bob)).text
    assert not pings(sim, alice)


async def test_a_stop_before_the_commit_keeps_the_wait_and_one_after_it_keeps_the_ping(sim, monkeypatch):
    alice, bob = sim.user("alice"), sim.user("bob")
    await seek(alice)
    screen = await asking(bob)
    with monkeypatch.context() as patch, sim.expect_problems():
        patch.setattr(MatchTransaction, "save", lambda tx: 1 / 0)
        await bob.click(screen, GO)
    await sim.restart()
    assert await held(sim, alice, "offered") and not pings(sim, alice)

    with monkeypatch.context() as patch:
        patch.setattr(OutboxSender, "_start", lambda *_: None)
        await bob.click(screen, GO)
    assert not pings(sim, alice)
    for _ in range(2):
        await sim.restart(down_for=600)
        await sim.tick()
    assert len(await held(sim, alice, "playing")) == pings(sim, alice) == 1


async def test_the_waiting_deck_is_secret_and_is_its_owners_to_export_and_delete(sim):
    await change_settings(sim.database, sim.server.id, format="classic")
    alice, bob = sim.user("alice"), sim.user("bob")
    seen = set()
    for deck in starters("classic")[:2]:
        await alice.select(await asking(alice), deck.name)
        lobby, screen = await bob.slash("lobby"), await asking(bob)
        seen.add((lobby.text, screen.text.replace(commitment(screen), "")))
        (data,) = (await alice.slash("privacy export")).files.values()
        (wait,) = json.loads(data)["data"]["matches"]["matches"]
        assert len(wait["deck"]) >= 50
        confirm = await alice.slash("privacy delete")
        await alice.click(confirm, confirm.buttons[0])
        assert "Nobody yet" in (await bob.slash("lobby")).text
    assert len(seen) == 1 and all(sent.only_for for sent in sim.sent)


async def test_a_deck_that_cannot_be_played_begins_no_wait(sim):
    alice = sim.user("alice")
    screen = await asking(alice)
    (decks,) = [part["custom_id"] for part in screen.controls if part["custom_id"].endswith(":0")]
    assert "no deck called" in (await alice.forge(screen, decks, ["Deleted since"])).text
    assert "Pick one" in (await alice.forge(screen, "lobby:clock:type2:none", ["2d"])).text
    assert not await held(sim, alice, "offered")
