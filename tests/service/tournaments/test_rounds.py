"""A tournament from its start to its champion."""

from collections import Counter

import pytest

from bot.errors import UserError
from bot.service.matches import challenges
from bot.service.tournaments import rounds
from tests.support.tournaments import DAY, HOUR, ORGANISER, SERVER, player


@pytest.mark.parametrize(
    ("system", "players", "last_round"), [("round-robin", 3, 3), ("single", 5, 3), ("double", 3, 4)]
)
async def test_each_system_ends_with_the_player_who_never_lost(host, system, players, last_round):
    await host.begin(players, system=system)
    for _ in range(last_round):
        assert (await host.tournament()).status == "running"
        await host.play_round(loser=min)
    over = await host.tournament()
    assert (over.status, over.round, over.champion, over.due_at) == ("over", last_round, players, None)


async def test_swiss_with_a_cut_announces_each_thing_once_and_gives_nobody_two_byes(host):
    await host.begin(5, cut=2, reveal="cut")
    for _ in range(4):
        await host.play_round()
        await host.wait(HOUR)
    view, told = await host.view(), await host.announced()
    assert (view.tournament.champion, view.tournament.cut_after, len(view.cut_standings)) == (1, 3, 2)
    assert Counter(one.byes for one in view.standings) == {1: 3, 0: 2}
    byes = [[player(one.a).id] for one in view.field.pairings if one.b is None]
    assert [pinged for _, pinged in told if pinged] == [*byes, [player(1).id]]
    assert len(told) == len({text for text, _ in told}) == 4 + 3 + 3
    assert told[-1][0] == "The Gathering is over. Player 001 is the champion."


async def test_a_duel_starts_once_with_one_ping_and_the_paired_player_first(host):
    await host.begin(2)
    await host.wait(HOUR)
    pairing, match, (post,) = await host.pairing(1), await host.match(1), await host.posts(1)
    assert (match.id, match.channel_id, match.clock) == (1, pairing.thread_id, "1d")
    assert match.a_id == player(pairing.a).id and post.view.active == "A"
    assert sorted(post.users) == [player(1).id, player(2).id] and "The Gathering, round 1 of 1" in post.text


async def test_the_cap_on_a_players_matches_does_not_block_an_events(host, monkeypatch):
    monkeypatch.setattr(challenges, "MOST_MATCHES", 1)
    await host.begin(2, name="One")
    await host.begin(2, name="Two")
    assert len(await host.matches.open_matches(player(1).id)) == 2


async def test_only_the_organiser_starts_it_and_only_once_with_two_players(host):
    await host.create(1)
    with pytest.raises(UserError, match="needs 2 players"):
        await host.start()
    await host.join(2)
    with pytest.raises(UserError, match="Only the event's organiser"):
        await rounds.start(host.matches, SERVER, host.id, player(1))
    with pytest.raises(UserError, match="no such event"):
        await rounds.start(host.matches, SERVER + 1, host.id, ORGANISER, manager=True)
    await rounds.start(host.matches, SERVER, host.id, player(1), manager=True)
    with pytest.raises(UserError, match="already started"):
        await host.start()


async def test_it_starts_by_itself_at_its_time(host):
    await host.create(2, starts_at=host.now + HOUR)
    await host.wait(HOUR - 1)
    assert (await host.tournament()).status == "signup"
    await host.wait(1)
    assert (await host.match(1)).status == "playing"


async def test_with_too_few_at_its_time_the_organiser_is_told_and_in_the_end_it_is_cancelled(host):
    await host.create(1, starts_at=host.now + HOUR)
    await host.wait(HOUR)
    await host.wait(DAY)
    ((text, pinged),) = await host.announced()
    assert "needs 2 players" in text and pinged == [ORGANISER.id]
    await host.wait(90 * DAY)
    assert (await host.tournament()).status == "cancelled"


@pytest.mark.parametrize("system", ["swiss", "round-robin", "single", "double"])
@pytest.mark.parametrize(("leaving", "champion"), [((1, 2, 3), 4), ((1, 2, 3, 4), None)])
async def test_it_ends_with_one_player_left_or_none(host, system, leaving, champion):
    await host.begin(4, system=system)
    for number in leaving:
        await host.drop(number)
    await host.wait()
    over = await host.tournament()
    assert (over.status, over.champion) == ("over", champion)


async def test_whoever_leaves_just_after_winning_the_final_is_still_the_champion(host):
    await host.begin(2, system="single", best_of=1)
    await host.lose(1)
    await host.drop(2)
    await host.wait()
    assert (await host.tournament()).champion == 2


async def test_in_best_of_three_the_loser_goes_first_next_in_the_same_thread(host):
    await host.begin(2, best_of=3)
    first = await host.match(1)
    for loser in (2, 1):
        await host.lose(loser)
        await host.wait()
        match = await host.match(1)
        assert (match.status, match.a_id, match.channel_id) == ("playing", player(loser).id, first.channel_id)
        assert match.commitment != first.commitment
    await host.play_round(loser=min)
    view = await host.view()
    assert view.tournament.champion == 2 and sorted(view.score(view.current[0])) == [1, 2]


async def test_a_drawn_duel_is_a_draw_in_swiss(host):
    await host.begin(2)
    await host.draw(1)
    await host.wait()
    assert await host.points() == {1: 1, 2: 1}


async def test_a_drawn_elimination_is_played_again_twice_and_then_goes_to_the_higher_seed(host):
    await host.begin(2, system="single")
    firsts = []
    for _ in range(3):
        firsts.append((await host.match(1)).a_id)
        await host.draw(1)
        await host.wait()
    assert firsts[0] == firsts[2] != firsts[1]
    assert ((await host.pairing(1)).decided, (await host.tournament()).champion) == ("seed", 1)
