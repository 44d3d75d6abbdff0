"""Using up the round, or losing the thread, earns nothing."""

import pytest

from bot.service.clocks import overtime, pauses
from bot.service.disputes import calls, judge_actions
from bot.service.tournaments import threads
from bot.store.connection import all_rows
from tests.support.tournaments import DAY, HOUR, ORGANISER, SERVER, player


async def hours_left(host):
    """Each entrant's overtime."""
    async with host.matches.read((await host.match(1)).id) as tx:
        reading = await overtime.read(tx)
        return [reading.left(tx.match.seat_of(player(number).id)) / HOUR for number in (1, 2)]


async def second_duel_frozen_by_the_winner_of_the_first(host, moves=2):
    await host.begin(2, best_of=3, round_length=DAY, rounds=1)
    await host.lose(2)
    await host.wait()
    for _ in range(moves):
        await host.hand_over(1)
    return await calls.call(host.matches, await host.requester(1), "", None, [])


async def test_a_call_that_uses_up_the_round_costs_overtime_and_earns_no_draw(host):
    told = await second_duel_frozen_by_the_winner_of_the_first(host)
    assert f"when the round ends, <t:{int(host.now + DAY)}:R>" in told and "3 days" not in told
    await host.wait(DAY)
    assert await hours_left(host) == [1.5, 4.5]
    await host.lose(1)
    await host.wait()
    assert (await host.match(1)).id == 3 and await hours_left(host) == [1.5, 4.5]
    await host.wait(1.5 * HOUR)
    assert await host.points() == {1: 0, 2: 3}


async def test_freezing_a_duel_before_the_opponent_can_move_loses_it(host):
    await second_duel_frozen_by_the_winner_of_the_first(host, moves=0)
    await host.wait(DAY)
    assert (await host.matches.match(2)).winner == "A" and (await host.match(1)).id == 3


async def test_a_call_counts_against_the_player_who_will_not_withdraw_it(host):
    await second_duel_frozen_by_the_winner_of_the_first(host)
    await calls.withdraw(host.matches, await host.requester(1))
    await host.wait(DAY)
    assert await hours_left(host) == [4.5, 1.5]


async def test_a_call_that_a_judge_takes_up_counts_against_nobody(host):
    await second_duel_frozen_by_the_winner_of_the_first(host)
    await host.wait(DAY - HOUR)
    await judge_actions.resume(host.matches, (await host.requester(1))._replace(user_id=ORGANISER.id), ORGANISER)
    await host.wait(HOUR)
    assert await hours_left(host) == [3, 3]


async def test_an_agreed_pause_counts_against_nobody(host):
    await host.begin(2, round_length=DAY)
    for number in (1, 2):
        await pauses.pause(host.matches, await host.requester(number))
    await host.wait(HOUR)
    assert "ends with the round" in await pauses.resume(host.matches, await host.requester(1))
    await host.wait(DAY - HOUR)
    assert await hours_left(host) == [3, 3]


@pytest.mark.parametrize(("held", "loser"), [(DAY - 60, "first"), (DAY * 0.6, "second")])
async def test_a_player_who_was_kept_waiting_is_never_withdrawn(host, held, loser):
    await host.begin(2, round_length=DAY, rounds=2)
    first, second = (await host.pairing(1)).players
    await host.wait(held)
    await host.hand_over(1)
    await host.wait(DAY - held)
    await host.wait(3 * HOUR)
    view = await host.view()
    assert (await host.points())[first if loser == "first" else second] == 0 and view.tournament.round == 2
    assert {entrant.status for entrant in view.entrants.values()} == {"entered"}


async def test_a_lost_thread_gives_back_only_its_own_time_in_overtime(host):
    await host.begin(2, round_length=DAY)
    for _ in range(2):
        await host.hand_over(1)
        await host.wait(DAY / 2)
    await host.wait(HOUR)
    await host.hand_over(1)
    await host.wait(HOUR / 2)
    before, host.opens_threads = await hours_left(host), False
    await threads.lost(host.matches, SERVER, (await host.pairing(1)).thread_id)
    await host.wait(DAY)
    host.opens_threads = True
    await host.wait()
    await host.wait(120)
    assert sorted(before) == [2, 2.5] and await hours_left(host) == pytest.approx(before, abs=0.04)
    (post,) = await host.posts(1)
    assert len(post.users) == 2 and not any("extended" in line.text for line in post.lines)
    logged = await host.database.read(all_rows, "SELECT text FROM tournament_log")
    assert sum("lost its thread" in text for (text,) in logged) == 1
    await host.wait(3 * HOUR)
    assert (await host.tournament()).status == "over"
