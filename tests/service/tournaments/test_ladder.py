"""An open ladder."""

import pytest

from bot.errors import UserError
from bot.service import privacy
from bot.service.tournaments import ladder
from tests.support.tournaments import DAY, SERVER, player


async def ask(host, number):
    opponent = await ladder.ask(host.matches, SERVER, host.id, player(number).id)
    await host.wait()
    return opponent and opponent.number


async def beat(host, winner, loser):
    await ask(host, loser)
    assert await ask(host, winner)
    await host.play_round(loser=lambda players: next(one for one in players if one != winner))
    await host.wait(DAY)


async def test_two_who_ask_are_paired_and_have_one_match_at_a_time(host):
    await host.begin(0, system="ladder")
    for number in (1, 2, 3):
        await host.join(number)
    assert [await ask(host, number) for number in (1, 1, 2, 3)] == [None, None, 1, None]
    assert (await host.match(1)).status == "playing"
    with pytest.raises(UserError, match="You have a match"):
        await ask(host, 1)
    with pytest.raises(UserError, match="no place on that ladder"):
        await ask(host, 4)


async def test_the_last_opponent_is_not_the_next_until_a_day_has_passed(host):
    await host.begin(3, system="ladder")
    await ask(host, 1), await ask(host, 2)
    await host.play_round()
    assert [await ask(host, number) for number in (1, 2)] == [None, None]
    await host.wait(DAY)
    first, second = (await host.view()).field.pairings
    assert (second.a, second.b) == (first.b, first.a)
    await host.play_round()
    assert [await ask(host, number) for number in (1, 2, 3)] == [None, None, 1]


async def test_a_wait_can_be_taken_back_and_lapses(host):
    await host.begin(3, system="ladder")
    await ask(host, 1)
    await ladder.stop_asking(host.matches, SERVER, host.id, player(1).id)
    assert await ask(host, 2) is None
    await host.wait(8 * DAY)
    assert await ask(host, 3) is None


async def test_a_friend_is_worth_one_win_however_often_they_lose(host):
    await host.begin(4, system="ladder")
    for winner, loser in [(1, 2)] * 3 + [(3, 2), (3, 4)]:
        await beat(host, winner, loser)
    assert list((await host.points()).items())[:2] == [(3, 6), (1, 3)]


async def test_results_stand_when_opponents_delete_their_data_and_they_cannot_enter_again(host):
    await host.begin(4, system="ladder")
    for winner, loser in [(1, 2), (1, 3), (4, 1), (2, 4)]:
        await beat(host, winner, loser)
    before = [one[:-1] for one in (await host.view()).standings]
    for number in (2, 3):
        await privacy.forget_user(host.database, player(number).id)
    assert [one[:-1] for one in (await host.view()).standings] == before
    with pytest.raises(UserError, match="before you deleted your data"):
        await host.join(2)


async def test_one_that_reveals_its_decks_at_the_start_cannot_start_empty(host):
    with pytest.raises(UserError, match="Wait for 2 players"):
        await host.begin(1, system="ladder", reveal="start")


async def test_the_season_ends_by_itself_after_its_last_match(host):
    await host.begin(4, system="ladder", season_length=3 * DAY)
    await beat(host, 2, 1)
    await ask(host, 3), await ask(host, 4)
    assert (await host.pairing(3)).deadline == (await host.tournament()).deadline
    await host.wait(2 * DAY)
    over = await host.tournament()
    assert (over.status, over.champion, (await host.pairing(3)).decided) == ("over", 2, "no-show")


async def test_a_season_with_no_match_has_no_champion(host):
    await host.begin(2, system="ladder")
    await host.wait(28 * DAY)
    assert ((await host.tournament()).status, (await host.tournament()).champion) == ("over", None)
