"""Settings, joining, decks, the waiting list and leaving."""

import pytest

from bot.engine import Rules
from bot.errors import UserError
from bot.service.tournaments import creating, decks, entering
from tests.support.organising import do
from tests.support.tournaments import DAY, HOUR, ORGANISER, SERVER, STARTERS, player


async def deck_seen(host, viewer, number):
    return (await decks.deck_of(host.matches, SERVER, host.id, viewer.id, player(number).id))[1]


async def statuses(host):
    return {number: one.status for number, one in (await host.view()).entrants.items()}


@pytest.mark.parametrize(
    ("settings", "why"),
    [
        ({"system": "single", "cut": 4}, "Only Swiss"),
        ({"cut": 3}, "A cut is to the top"),
        ({"cut": 8, "most_players": 4}, "larger than the cap"),
        ({"rounds": 0}, "1 to 20 rounds"),
        ({"most_players": 257}, "2 to 256"),
        ({"best_of": 2}, "best of 1 or of 3"),
        ({"round_length": 59}, "from 10 minutes to 60 days"),
        ({"round_length": HOUR, "clock": "1d"}, "longer than the round"),
        ({"clock": "soon"}, "The clock must be"),
        ({"reveal": "cut"}, "as there is none"),
        ({"variant": "sealed"}, "Standard Constructed or Lean & Mean"),
        ({"rules": Rules("type3")}, "The format must be"),
        ({"system": "ladder", "season_length": 0}, "A season lasts"),
        ({"name": " \n"}, "1 to 60 characters"),
        ({"starts_at": 5}, "in the next 90 days"),
    ],
)
async def test_settings_that_make_no_sense_are_refused(host, settings, why):
    with pytest.raises(UserError, match=why):
        await host.create(**settings)


@pytest.mark.parametrize(("length", "clock"), [(1800, "none"), (7 * DAY, "1d"), (30 * DAY, "3d")])
async def test_the_clock_fits_the_round(host, length, clock):
    assert (await host.create(round_length=length)).settings.clock == clock


async def test_a_server_has_a_cap_on_open_events_and_no_two_of_one_name(host):
    await host.create(name="Paris")
    with pytest.raises(UserError, match="already has that name"):
        await host.create(name="PARIS!")
    for number in range(creating.MOST_OPEN - 1):
        await host.create(name=f"Paris {number}")
    with pytest.raises(UserError, match="10 open events"):
        await host.create()


async def test_a_deck_can_be_changed_until_the_start_and_an_illegal_change_leaves_the_legal_one(host):
    await host.create(2, banned=(STARTERS[1].deck.persona,))
    assert (await host.join(1, STARTERS[2].name)).outcome == "deck changed"
    with pytest.raises(UserError, match="has banned"):
        await host.join(1, STARTERS[1].name)
    await host.start()
    with pytest.raises(UserError, match="can no longer be changed"):
        await host.join(1, STARTERS[3].name)
    assert await deck_seen(host, player(1), 1) == STARTERS[2].deck


async def test_the_deck_is_frozen_for_every_duel(host):
    await host.create(1, best_of=3)
    own = await host.decks(2).create("Mine", STARTERS[2].deck)
    await host.join(2, own.name)
    await host.decks(2).delete(own.name)
    await host.start()
    await host.lose(2)
    await host.wait()
    async with host.matches.read((await host.match(2)).id) as tx:
        assert (tx.match.id, tx.state.a.persona) == (2, STARTERS[2].deck.persona)


@pytest.mark.parametrize(("reveal", "secret_rounds"), [("start", 0), ("cut", 1), ("end", 2), ("never", 3)])
async def test_decks_are_secret_from_the_organiser_too_until_their_moment(host, reveal, secret_rounds):
    await host.create(3, reveal=reveal, rounds=1, cut=2, most_players=2)
    for step in [host.start, host.play_round, host.play_round, host.wait][: secret_rounds + 1]:
        for viewer in (ORGANISER, player(2)):
            with pytest.raises(UserError, match="secret"):
                await deck_seen(host, viewer, 1)
        with pytest.raises(UserError, match="secret"):
            await decks.revealed_decks(host.matches, SERVER, host.id)
        await step()
    if reveal == "never":
        await do(host, "reveal")
    assert [one.number for one, _ in await decks.revealed_decks(host.matches, SERVER, host.id)] == [1, 2]
    with pytest.raises(UserError, match="no deck in this event"):  # they only ever waited
        await deck_seen(host, ORGANISER, 3)


async def test_the_organiser_cannot_reveal_decks_that_can_still_be_changed(host):
    await host.create(2)
    with pytest.raises(UserError, match="until an event has started"):
        await do(host, "reveal")


async def test_the_waiting_list_moves_up_in_order(host):
    await host.create(4, most_players=2)
    await host.drop(1)
    assert (await host.join(1)).outcome == "waiting"
    assert await statuses(host) == {2: "entered", 3: "entered", 4: "waiting", 5: "waiting"}
    assert [pinged for _, pinged in await host.announced()] == [[player(3).id]]


async def test_two_players_of_one_name_are_told_apart(host):
    await host.create(1)
    twin = player(2)._replace(name=player(1).name)
    joined = await entering.join(host.matches, host.decks(2), host.id, twin, STARTERS[0].name, "w")
    assert joined.entrant.name == "Player 001 (2)"


async def test_late_entry_scores_nothing_and_closes_half_way(host):
    await host.begin(2, rounds=3)
    await host.join(3)
    await host.join(4)
    await host.play_round()
    assert await host.points() == {1: 3, 2: 0, 3: 0, 4: 0} and (await host.match(3)).status == "playing"
    with pytest.raises(UserError, match="takes no more players"):
        await host.join(5)


async def test_an_elimination_takes_no_late_entry(host):
    await host.begin(2, system="single")
    with pytest.raises(UserError, match="takes no more players"):
        await host.join(3)


async def test_dropping_concedes_and_rejoining_gains_no_point_and_no_new_deck(host):
    await host.begin(4, rounds=6)
    match = await host.match(1)
    for _ in range(3):
        await host.drop(1)
        assert (await host.join(1, STARTERS[1].name)).outcome == "rejoined"
    over = await host.matches.match(match.id)
    assert over.status == "over" and over.player(over.winner).id != player(1).id
    await host.drop(1)
    await host.play_round()
    await host.join(1)
    await host.play_round()
    assert (await host.points())[1] == 0 and (await host.pairing(1)).round == 3
    assert await deck_seen(host, player(1), 1) == STARTERS[0].deck


async def test_a_late_entrant_who_leaves_before_their_first_round_is_not_ranked(host):
    await host.begin(2, rounds=2)
    await host.join(3)
    await host.drop(3)
    await host.play_round()
    assert list(await host.points()) == [1, 2]


async def test_dropping_loses_the_whole_of_a_best_of_three(host):
    await host.begin(2, best_of=3)
    await host.lose(2)
    await host.wait()
    await host.drop(1)
    assert await host.points() == {2: 3, 1: 0}


async def test_someone_who_leaves_the_server_is_dropped_from_its_events_only(host):
    await host.begin(2, rounds=2)
    await entering.left_server(host.matches, SERVER + 1, player(1).id)
    assert (await statuses(host))[1] == "entered"
    await entering.left_server(host.matches, SERVER, player(1).id)
    assert (await statuses(host))[1] == "dropped" and (await host.points())[2] == 3


async def test_a_drop_leaves_no_hole_in_a_double_elimination(host):
    await host.begin(5, system="double")
    await host.drop(4)
    while (await host.tournament()).status == "running":
        await host.play_round()
    losses = {int(one.player): one.losses for one in (await host.view()).standings}
    assert losses == {1: 0, 2: 2, 3: 2, 4: 1, 5: 2}


async def test_once_the_decks_are_public_only_those_already_entered_can_play(host):
    await host.begin(5, rounds=6, most_players=4, reveal="start")
    with pytest.raises(UserError, match="yours can no longer be changed"):
        await host.join(5, STARTERS[1].name)
    await host.drop(1)
    await host.drop(2)
    with pytest.raises(UserError, match="takes no new players"):
        await host.join(6)
    assert (await host.join(1, STARTERS[1].name)).outcome == "rejoined"
    lists = await decks.revealed_decks(host.matches, SERVER, host.id)
    assert [listed.persona for _, listed in lists] == [STARTERS[0].deck.persona] * 5
