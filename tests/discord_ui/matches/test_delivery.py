import asyncio

import pytest

from bot.discord_ui.features.match import panel
from bot.service.matches import delivery
from bot.store.errors import StorageError
from tests.support.matches import from_position

pytestmark = pytest.mark.features("match")

HANDS = "A hand: 3 Thrust\nB hand: 3 Thrust"
POSTS = "/channels/*/messages"


async def turn(user):
    await user.slash("take")
    await user.slash("attack", card="Thrust")
    await user.slash("end", draw=0)


def pings(duel):
    names = {duel.alice.id: "alice", duel.bob.id: "bob"}
    return [names[user] for board in duel.boards for user in board.pings]


def direct(sim, user):
    return [sent.text for sent in sim.sent if sent.only_for == user.id and "There is news" in sent.text]


async def test_the_mover_is_answered_before_the_board_is_posted(sim, monkeypatch):
    async def as_over_a_network(*args, answer=panel.answer, **parts):
        for _ in range(10):
            await asyncio.sleep(0)
        await answer(*args, **parts)

    monkeypatch.setattr(panel, "answer", as_over_a_network)
    duel = await from_position(sim, HANDS)
    await duel.alice.slash("attack", card="Thrust")
    start = len(sim.sent)
    await duel.alice.slash("end", draw=0)
    assert [sent.only_for for sent in sim.sent[start:]] == [duel.alice.id, None]


async def test_boards_held_up_by_an_outage_arrive_in_order_with_longer_waits_between_tries(sim):
    duel = await from_position(sim, HANDS)
    sim.fail("POST", POSTS, times=3)
    await turn(duel.alice)
    await turn(duel.bob)
    await sim.advance(5)
    await sim.advance(5)
    assert pings(duel) == ["alice"]
    await sim.advance(5)
    await sim.advance(days=1)
    assert pings(duel) == ["alice", "bob", "alice"]


@pytest.mark.parametrize("down_for", [11, 3600], ids=["nonce remembered", "nonce forgotten"])
@pytest.mark.parametrize("dies", ["next_batch", "mark_done"], ids=["before sending", "after sending"])
async def test_a_ping_that_was_due_at_a_crash_is_sent_once(sim, monkeypatch, dies, down_for):
    async def crash(*args, **changes):
        raise StorageError("gone")

    duel = await from_position(sim, HANDS)
    with monkeypatch.context() as patch:
        patch.setattr(delivery, dies, crash)
        await turn(duel.alice)
    assert len(duel.boards) == (1 if dies == "next_batch" else 2)
    await sim.restart(down_for)
    await sim.tick()
    await sim.advance(hours=1)
    assert pings(duel) == ["alice", "bob"] and (await duel.match()).message_id == duel.boards[-1].id


async def test_a_due_message_is_claimed_by_one_process_of_its_own_shard(sim):
    duel = await from_position(sim, HANDS)
    await sim.tick()
    sim.fail("POST", POSTS)
    await turn(duel.alice)
    await sim.env.advance_time(5)  # with no tick
    assert await delivery.claim_due(duel.matches, lambda match, server: False, 9) == []
    assert await delivery.claim_due(duel.matches, lambda match, server: server == sim.server.id, 9) == [duel.id]
    await sim.tick()
    assert pings(duel) == ["alice"]
    await sim.advance(11)  # the process that claimed it has died
    assert pings(duel) == ["alice", "bob"]


async def test_a_board_wakes_an_archived_thread_and_a_locked_one_is_named(sim):
    async def turn_and_archive(user, *, locked):
        sim.fail("POST", POSTS)
        await turn(user)
        sim.archive(thread, locked=locked)
        await sim.advance(5)

    thread = sim.add_thread("duel")
    duel = await from_position(sim, HANDS, channel=thread)
    await turn_and_archive(duel.alice, locked=False)
    assert pings(duel) == ["alice", "bob"]
    await turn_and_archive(duel.bob, locked=True)
    assert "thread is locked" in direct(sim, duel.alice)[0]


async def test_a_deleted_board_is_posted_again_without_a_ping(sim):
    duel = await from_position(sim, HANDS)
    await duel.bob.slash("match status")
    (board,) = duel.boards
    sim.delete_message(board)
    await duel.bob.slash("match status")
    await duel.alice.slash("hand")
    (again,) = duel.boards
    assert again.pings == () and "Thrust" in (await duel.alice.click(again, "Your move")).options


async def test_without_attach_files_the_board_is_text_and_says_why(sim):
    duel = await from_position(sim, HANDS, text_only=False)
    sim.deny(sim.channel, "attach_files")
    await turn(duel.alice)
    assert "I lack Attach Files" in duel.boards[-1].text and "Ability 15/15" in duel.boards[-1].text
    assert pings(duel) == ["alice", "bob"]


async def test_a_missing_permission_is_named_and_closed_dms_do_not_block_play(sim):
    duel = await from_position(sim, HANDS)
    sim.deny(sim.channel, "send_messages")
    sim.close_dms(duel.alice)
    await turn(duel.alice)
    await sim.advance(hours=2)
    (warning,) = direct(sim, duel.bob)
    assert "I need Send Messages there" in warning and "Send Messages" in (await duel.panel(duel.bob)).text
    await turn(duel.bob)
    sim.deny(sim.channel)
    await sim.advance(hours=2)
    assert pings(duel) == ["alice", "alice"]  # only the board that is still current
    assert "Send Messages" not in (await duel.panel(duel.bob)).text


async def test_a_match_outlives_its_channel(sim):
    doomed, busy = sim.add_channel("doomed"), sim.add_channel("busy")
    duel = await from_position(sim, HANDS, channel=doomed)
    await from_position(sim, HANDS, channel=busy, names=("carol", "dave"))
    sim.fail("POST", POSTS)
    await turn(duel.alice)
    sim.delete_channel(doomed)
    await sim.advance(5)
    assert "has been deleted" in direct(sim, duel.bob)[0]
    bob = sim.user("bob")
    assert "has been deleted" in (await bob.slash("matches")).text
    assert list((await bob.autocomplete("match move", "number")).values()) == [duel.id]
    assert "Only its players" in (await sim.user("carol").slash("match move", number=duel.id)).text
    assert "has a match" in (await bob.at(busy).slash("match move", number=duel.id)).text
    abroad = bob.at(sim.add_server("Paris").channels["general"])
    assert "on this server" in (await abroad.slash("match move", number=duel.id)).text
    await bob.slash("match move", number=duel.id)
    (board,) = sim.messages()
    assert board.pings == (bob.id,) and "Take the hit" in (await bob.click(board, "Your move")).buttons


async def test_the_win_can_be_claimed_only_from_a_player_who_has_left(sim):
    duel = await from_position(sim, HANDS)
    assert "goes on" in (await duel.alice.forge(duel.boards[0], f"match:left:{duel.id}")).text
    sim.leave(duel.bob)
    await turn(duel.alice)
    offer = (await duel.alice.slash("match status")).messages[-1]
    assert offer.private and "has left" in offer.text
    await duel.alice.click(offer, "Claim the win")
    assert (await duel.match()).winner == "A" and "bob has left the server" in duel.boards[-1].text
