"""Deadlines, no-shows, time that the bot was down, and threads."""

import pytest

from bot.errors import UserError
from bot.service.clocks import pauses, time_left
from bot.service.matches import upkeep
from bot.service.tournaments import deadlines, rounds, threads
from bot.service.tournaments.transaction import change
from bot.store.matches import rows
from tests.support.tournaments import DAY, HOUR, ORGANISER, SERVER, player


async def both_move(host):
    for _ in range(2):
        await host.hand_over(1)


async def to_move(host):
    return (await host.match(1)).waiting_on - player(0).id


async def time_is_called(host):
    async with host.matches.read((await host.match(1)).id) as tx:
        return bool(tx.state.end_game)


async def test_a_no_show_loses_at_the_deadline_is_withdrawn_and_may_rejoin(host):
    await host.begin(4, rounds=4, best_of=3)
    absent = await to_move(host)
    pairing = await host.pairing(absent)
    other = min({1, 2, 3, 4} - set(pairing.players))
    for _ in range(2):
        await host.lose(other)
        await host.wait()
    await host.wait(7 * DAY - 1)
    assert (await host.tournament()).round == 1
    await host.wait(1)
    view = await host.view()
    assert (view.tournament.round, view.entrants[absent].status) == (2, "dropped")
    assert ((await host.pairing(absent)).decided, (await host.points())[absent]) == ("no-show", 0)
    assert (await host.join(absent)).outcome == "rejoined"


async def test_a_win_claimed_from_a_no_show_takes_the_whole_match(host):
    await host.begin(2, best_of=3)
    present = 3 - await to_move(host)
    await host.wait(DAY + 1)
    await time_left.claim(host.matches, await host.requester(present))
    await host.wait()
    assert (await host.tournament()).champion == present


async def test_a_player_who_moved_and_then_ran_out_of_time_stays_in(host):
    await host.begin(2, rounds=2)
    await both_move(host)
    late = await to_move(host)
    await host.wait(7 * DAY)
    assert (await host.points())[late] == 0 and (await host.pairing(late)).round == 2


async def test_no_pause_outlasts_the_deadline(host):
    await host.begin(2, round_length=DAY)
    await both_move(host)
    for number in (1, 2):
        await pauses.pause(host.matches, await host.requester(number))
    await host.wait(DAY)
    assert await time_is_called(host) and not (await host.match(1)).frozen
    waited_for = await to_move(host)
    await host.wait(3 * HOUR)
    assert (await host.tournament()).champion == 3 - waited_for


async def test_an_extension_ends_overtime(host):
    await host.begin(2, round_length=DAY)
    await both_move(host)
    await host.wait(DAY + HOUR)
    async with change(host.matches, SERVER, host.id) as tx:
        assert await deadlines.extend(tx, DAY) == host.now + DAY
    await host.wait()
    await host.wait(DAY - 1)
    assert (await host.match(1)).status == "playing"
    await host.wait(1)
    await host.wait(3 * HOUR)
    assert (await host.tournament()).status == "over"


@pytest.mark.parametrize(("system", "duels"), [("swiss", 2), ("single", 3)])
async def test_a_best_of_three_that_is_level_after_time_is_a_draw_unless_it_needs_a_winner(host, system, duels):
    await host.begin(2, system=system, best_of=3, round_length=DAY)
    await host.lose(2)
    await host.wait()
    for _ in range(2):
        await host.hand_over(1)
        await host.wait(DAY / 2)
    await host.lose(1)
    await host.wait()
    assert (await host.match(1)).id == duels
    if system == "swiss":
        assert await host.points() == {1: 1, 2: 1}
        return
    assert await time_is_called(host)
    await host.play_round(loser=min)
    assert (await host.tournament()).champion == 2


async def test_one_duel_wins_a_best_of_three_once_time_is_up(host):
    await host.begin(2, best_of=3, round_length=DAY)
    await both_move(host)
    await host.wait(DAY)
    await host.play_round(loser=min)
    assert ((await host.pairing(1)).decided, (await host.tournament()).champion) == ("deadline", 2)


async def test_time_that_the_bot_was_down_is_added_to_the_round_and_told_once(host):
    await host.begin(4, round_length=DAY, rounds=1)
    await host.wait(20 * HOUR)
    await host.announced()
    host.restart(down=2 * DAY)
    await host.wait()
    view = await host.view()
    assert {view.tournament.deadline, *(one.deadline for one in view.current)} == {host.now + 4 * HOUR}
    assert ["down for 2 days" in text for text, _ in await host.announced()] == [True]
    await host.wait(4 * HOUR - 1)
    assert (await host.match(1)).status == "playing"
    await host.wait(1)
    assert (await host.tournament()).status == "over"


async def test_with_no_thread_the_organiser_is_told_once_and_nobody_is_timed_out(host):
    host.opens_threads = False
    await host.begin(4)
    await host.announced()
    for _ in range(3):
        await threads.failed(host.matches, (await host.claim())[0], "I need Create Public Threads.")
        assert not await host.claim()
        await host.wait(5 * DAY)
    ((text, pinged),) = await host.announced()
    assert "Create Public Threads" in text and pinged == [ORGANISER.id]
    host.opens_threads = True
    await host.wait()
    view = await host.view()
    assert [one.deadline for one in view.current] == [host.now + 7 * DAY] * 2 and not view.tournament.thread_trouble


async def test_a_thread_is_claimed_by_one_process_and_a_second_thread_starts_nothing(host):
    host.opens_threads = False
    await host.begin(2)
    (first,) = await host.claim()
    assert not await host.claim()
    await host.wait(threads.CLAIM_SECONDS)
    (second,) = await host.claim()
    assert await threads.opened(host.matches, second, 51) and await threads.opened(host.matches, second, 51)
    assert not await threads.opened(host.matches, first, 52)
    assert [match.channel_id for match in await host.matches.open_matches(player(1).id)] == [51]


@pytest.mark.parametrize("noticed", ["deleted", "a post failed"])
async def test_a_lost_thread_is_replaced_and_its_time_given_back(host, noticed):
    await host.begin(2)
    await both_move(host)
    await host.wait(HOUR)
    before, host.opens_threads = await host.match(1), False
    if noticed == "deleted":
        await threads.lost(host.matches, SERVER, before.channel_id)
    else:
        await host.database.write(rows.update, before.id, {"trouble": "This match's channel has been deleted."})
    await host.wait(120)
    await host.wait(10 * DAY)
    with pytest.raises(UserError, match="may not have been told"):
        await time_left.claim(host.matches, await host.requester(3 - await to_move(host)))
    host.opens_threads = True
    await host.wait()
    after, pairing = await host.match(1), await host.pairing(1)
    assert (after.id, after.version, after.trouble) == (before.id, before.version, "")
    assert after.channel_id == pairing.thread_id != before.channel_id
    assert pairing.deadline == pytest.approx(host.now + 7 * DAY - HOUR, abs=120)
    assert (await time_left.status(host.matches, await host.requester(1))).reading.remaining > 22 * HOUR
    assert [len(post.users) for post in await host.posts(1)] == [2]


async def test_the_next_duel_gets_a_new_thread_if_the_old_one_went_between_duels(host):
    await host.begin(2, best_of=3)
    old = await host.match(1)
    await host.lose(1)
    await threads.lost(host.matches, SERVER, old.channel_id)
    await host.wait()
    new = await host.match(1)
    assert (new.id, new.status) == (2, "playing") and new.channel_id != old.channel_id


async def test_threads_that_keep_going_are_opened_less_often(host):
    await host.begin(2)
    for _ in range(3):
        await threads.lost(host.matches, SERVER, (await host.pairing(1)).thread_id)
        await host.wait()
    assert (await host.pairing(1)).thread_id is None and (await host.announced())[-1][1] == [ORGANISER.id]
    await host.wait(HOUR)
    assert (await host.pairing(1)).thread_id


async def test_only_a_judge_can_take_a_match_out_of_its_thread(host):
    await host.begin(2)
    elsewhere = (await host.requester(1))._replace(channel_id=71)
    with pytest.raises(UserError, match="stays in its thread"):
        await upkeep.move_here(host.matches, elsewhere, None)
    await upkeep.move_here(host.matches, elsewhere._replace(user_id=ORGANISER.id), ORGANISER)
    await threads.lost(host.matches, SERVER, (await host.pairing(1)).thread_id)
    await host.wait()
    assert (await host.match(1)).channel_id == 71
    await host.play_round()
    assert (await host.tournament()).champion == 1


async def test_cancelling_stops_the_duels_and_opens_no_more_threads(host):
    host.opens_threads = False
    await host.begin(4)
    first, second = await host.claim()
    await threads.opened(host.matches, first, 51)
    async with change(host.matches, SERVER, host.id) as tx:
        await rounds.cancel(tx, ORGANISER)
    assert not await threads.opened(host.matches, second, 52)
    await host.wait(HOUR)
    match, view = await host.match(first.a.number), await host.view()
    assert (match.status, match.winner, view.tournament.due_at, await host.claim()) == ("over", None, None, [])
