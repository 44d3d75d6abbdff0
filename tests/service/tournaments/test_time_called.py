"""An event's duel, from its start to its deadline. Alice has seat A, and Bob goes first unless a test says not."""

import random

import pytest

from bot.catalog.catalog import shipped_catalog
from bot.catalog.decks.freezing import freeze
from bot.catalog.decks.starters import find_starter
from bot.catalog.playable import library
from bot.engine import Rules, legal_actions
from bot.engine import actions as a
from bot.engine.effects.phrases import parse_effect
from bot.errors import UserError
from bot.service.app import App
from bot.service.clocks import pauses
from bot.service.clocks.limits import DAY, HOUR
from bot.service.disputes import calls, judge_actions
from bot.service.matches import challenges, proof, record, undo
from bot.service.matches.challenges import Entrant, Terms
from bot.service.matches.finding import Requester
from bot.service.tournaments import time_called
from bot.store import uptime
from bot.store.matches import outbox
from bot.store.matches.rows import Participant

SERVER, CHANNEL, START = 3, 10, 1e9
ROUND, OVERTIME = 3 * DAY, 12 * HOUR
DECK = freeze(find_starter("Amanda", "classic").deck, "classic", shipped_catalog())
ALICE, BOB = (Entrant(Participant(n, name), DECK, name) for n, name in ((1, "alice"), (2, "bob")))
AS = {"A": Requester(1, SERVER, CHANNEL), "B": Requester(2, SERVER, CHANNEL)}
JUDGE = Requester(9, SERVER, CHANNEL), Participant(9, "judge")


class Duel:
    def __init__(self, database):
        self.database, self.now, self.deadline = database, START, START + ROUND
        self.matches = App(database, lambda: self.now).matches

    async def start(self, first="B", clock="none", channel=CHANNEL):
        async with self.database.writing() as connection:
            terms = Terms(SERVER, channel, Rules("classic"), clock)
            match = await challenges.start_paired(self.matches, connection, terms, ALICE, BOB, first, "Round 1")
        self.id = match.id
        return match

    async def wait(self, seconds, *, up=True):
        self.now += seconds
        if up:
            await self.database.write(uptime.extend, 1, {0: self.now - seconds}, self.now)

    async def state(self):
        async with self.matches.read(self.id) as tx:
            return tx.state

    async def play(self, action):
        async with self.matches.change(AS[action.seat]) as tx:
            tx.note_seen()
            await tx.play(action)

    async def pass_the_turn(self):
        turn = (state := await self.state()).turn.number
        while state.turn.number == turn and not state.outcome:
            legal = legal_actions(state, state.to_move)
            await self.play(next((move for move in legal if isinstance(move, a.End)), legal[-1]))
            state = await self.state()

    async def decide(self):
        async with self.matches.change(self.id) as tx:
            return await time_called.decide(tx, self.deadline, OVERTIME)

    async def into_overtime(self):
        """Both have moved, and it is Bob's turn."""
        await self.start()
        await self.pass_the_turn()
        await self.wait(ROUND / 2)
        await self.pass_the_turn()
        await self.wait(ROUND / 2)
        return await self.decide()

    async def posts(self):
        return [queued.post for queued in await self.database.read(outbox.queued, self.id)]

    async def exported(self):
        for seat in "AB":
            await record.share(self.matches, AS[seat])
        return (await record.export(self.matches, AS["A"])).text

    async def winner(self):
        return (await self.matches.match(self.id)).winner


@pytest.fixture
def duel(database):
    return Duel(database)


def by_hand(seat):
    return a.Apply(seat, parse_effect("me draw 1"), "Luck")


def ask(seat):
    return a.Apply(seat, parse_effect("me win"), "Luck")


@pytest.mark.parametrize("first", "AB")
async def test_the_pairing_says_who_goes_first_and_the_record_verifies(duel, first):
    match = await duel.start(first)
    (post,) = await duel.posts()
    assert post.users == (1, 2) and post.view.to_move == first
    assert post.text.startswith("Round 1\n") and match.commitment in post.text
    await duel.play(a.Concede("A"))
    text = await duel.exported()
    verdict = proof.verify(text, library(), match.commitment)
    assert (verdict.fault, verdict.first) == ("", first)
    other = f"first {'B' if first == 'A' else 'A'}\n"
    for forged in ("", other, f"first {first}\n{other}"):
        assert "goes first" in proof.verify(text.replace(f"first {first}\n", forged), library()).fault


async def test_an_ordinary_record_cannot_pass_for_an_events(duel):
    await challenges.start_match(duel.matches, Terms(SERVER, CHANNEL, Rules("classic")), ALICE, BOB)
    await duel.play(a.Concede("A"))
    text = await duel.exported()
    assert proof.verify(text, library()).fault == ""
    forged = text.replace("# record: 1", "# record: 2").replace("\nrules ", "\nfirst A\nrules ")
    assert "first player" in proof.verify(forged, library()).fault


async def test_a_pairing_starts_whatever_other_matches_there_are_but_not_in_a_taken_channel(duel):
    for channel in range(challenges.MOST_MATCHES + 1):
        await duel.start(channel=channel)
    with pytest.raises(UserError, match="already has a match"):
        await duel.start(channel=0)


async def test_a_no_show_loses_at_the_deadline_and_not_before(duel):
    await duel.start()
    await duel.wait(ROUND - 1)
    assert await duel.decide() == (duel.deadline, None)
    await duel.wait(1)
    assert await duel.decide() == (None, "B")
    assert await duel.decide() == (None, None) and await duel.winner() == "A"


@pytest.mark.parametrize(("held", "winner"), [(ROUND - 1, "A"), (ROUND - OVERTIME, "B")])
async def test_a_player_who_was_kept_waiting_is_no_no_show(duel, held, winner):
    await duel.start()
    await duel.wait(held)
    await duel.pass_the_turn()
    await duel.wait(ROUND - held)
    assert not (await duel.decide()).no_show
    await duel.wait(OVERTIME * 3 / 4)
    assert await duel.decide() == (None, None) and await duel.winner() == winner


async def test_nobody_is_a_no_show_for_an_outage(duel):
    await duel.start()
    await duel.wait(ROUND, up=False)
    assert (await duel.decide()).look_again


async def test_a_player_who_is_out_of_time_loses_though_they_called_a_judge(duel):
    await duel.start(clock="1d")
    await duel.pass_the_turn()
    await duel.pass_the_turn()
    await duel.wait(2 * DAY)
    await calls.call(duel.matches, AS["B"], "help", None, [])
    await duel.wait(DAY)
    assert await duel.decide() == (None, None) and await duel.winner() == "A"


async def test_time_is_called_once_in_one_post_and_ends_every_hold(duel):
    await duel.start()
    await duel.pass_the_turn()
    await duel.wait(ROUND / 2)
    await duel.pass_the_turn()
    for seat in "AB":
        await pauses.pause(duel.matches, AS[seat])
    await calls.call(duel.matches, AS["B"], "help", None, [])
    await duel.wait(ROUND / 2)
    before = len(await duel.posts())
    assert await duel.decide() == await duel.decide()
    (post,) = (await duel.posts())[before:]
    assert post.users == (1, 2) and "from turn 4" in post.text and "6 hours" in post.text
    with pytest.raises(UserError, match="cannot be paused"):
        await pauses.pause(duel.matches, AS["B"])
    assert "go on" in await calls.call(duel.matches, AS["A"], "help", None, [])
    assert not (await duel.matches.match(duel.id)).frozen


async def test_end_game_ends_the_duel_and_the_record_verifies(duel):
    await duel.into_overtime()
    before = (await duel.state()).b.status.ability
    await duel.pass_the_turn()
    assert (await duel.state()).b.status.ability == before
    while not (await duel.state()).outcome:
        await duel.pass_the_turn()
    assert (await duel.state()).outcome.how == "ability" and await duel.decide() == (None, None)
    assert proof.verify(await duel.exported(), library()).fault == ""


async def test_no_undo_or_refusal_takes_back_the_call(duel):
    await duel.start()
    await duel.pass_the_turn()
    await duel.play(by_hand("A"))
    await duel.pass_the_turn()
    await duel.wait(ROUND)
    await duel.decide()
    with pytest.raises(UserError, match="Time has been called"):
        await undo.ask(duel.matches, AS["A"], None)
    with pytest.raises(UserError, match="Time has been called"):
        await judge_actions.take_back(duel.matches, *JUDGE)
    await duel.play(a.Contest("B"))
    state = await duel.state()
    assert state.end_game == state.turn.number + 1
    await duel.wait(OVERTIME)
    await duel.decide()
    assert proof.verify(await duel.exported(), library()).fault == ""


async def test_time_can_be_called_over_an_open_question_which_an_absent_player_loses_by(duel):
    await duel.start()
    await duel.pass_the_turn()
    await duel.wait(ROUND / 2)
    await duel.play(ask("A"))
    await duel.wait(ROUND / 2)
    await duel.decide()
    assert (await duel.state()).choice.kind == "consent"
    await duel.wait(OVERTIME / 2)
    assert await duel.decide() == (None, None) and await duel.winner() == "A"


async def test_whoever_used_most_of_the_round_has_less_overtime_and_can_ask_nothing(duel):
    await duel.start()
    await duel.pass_the_turn()
    await duel.wait(ROUND - 1)
    await duel.play(ask("A"))
    await duel.wait(1)
    assert await duel.decide() == (duel.now + OVERTIME / 4, None)
    assert "{A} used most of the round, and so has 3 hours of overtime to {B}'s 9" in (await duel.posts())[-1].text
    assert (await duel.state()).choice is None
    with pytest.raises(UserError, match="used most of the round"):
        await duel.play(ask("A"))
    await duel.pass_the_turn()
    await duel.wait(OVERTIME * 3 / 4 - 60)
    assert (await duel.decide()).look_again
    await duel.pass_the_turn()
    await duel.wait(OVERTIME / 4)
    assert await duel.decide() == (None, None) and await duel.winner() == "B"
    assert proof.verify(await duel.exported(), library()).fault == ""


async def test_holding_the_move_until_the_last_second_loses(duel):
    await duel.into_overtime()
    await duel.wait(OVERTIME / 2 - 1)
    await duel.pass_the_turn()
    await duel.wait(HOUR)
    assert (await duel.decide()).look_again < duel.now + 60
    await duel.pass_the_turn()
    await duel.wait(2)
    await duel.decide()
    assert await duel.winner() == "A"


async def test_overtime_does_not_run_while_the_bot_is_down(duel):
    await duel.into_overtime()
    await duel.wait(HOUR)
    await duel.wait(DAY, up=False)
    assert await duel.decide() == (duel.now + OVERTIME / 2 - HOUR, None)


async def test_questions_cannot_be_used_to_spend_the_opponents_overtime(duel):
    await duel.into_overtime()
    for _ in range(3):
        await duel.play(ask("B"))
        await duel.play(a.Decline("A"))
    with pytest.raises(UserError, match="refused 3 times"):
        await duel.play(ask("B"))
    await duel.play(by_hand("B"))
    await duel.pass_the_turn()
    assert (await duel.state()).to_move == "A"


async def test_an_extension_stops_overtime_until_the_new_deadline(duel):
    await duel.into_overtime()
    await duel.wait(5 * HOUR)
    duel.deadline += DAY
    assert await duel.decide() == (duel.deadline, None)
    await duel.wait(duel.deadline - duel.now)
    assert await duel.decide() == (duel.now + OVERTIME / 2, None)
    assert (await duel.state()).end_game == 4


@pytest.mark.parametrize("seed", range(6))
async def test_whatever_is_tried_overtime_is_bounded_and_the_slower_player_loses(duel, seed):
    rng, used = random.Random(seed), {"A": 0, "B": 0}
    await duel.into_overtime()
    while (await duel.decide()).look_again:
        seat, mover = rng.choice("AB"), (await duel.state()).to_move
        tries = [
            lambda seat=seat: undo.ask(duel.matches, AS[seat], None),
            lambda seat=seat: pauses.pause(duel.matches, AS[seat]),
            lambda seat=seat: calls.call(duel.matches, AS[seat], "help", None, []),
            lambda seat=seat: duel.play(rng.choice([ask(seat), by_hand(seat), a.Contest(seat), a.Decline(seat)])),
            lambda: duel.play(a.Decline(mover)),  # noqa: B023
        ]
        try:
            await rng.choice(tries)()
        except UserError:
            if rng.random() < 0.2 and not (await duel.state()).choice:
                await duel.pass_the_turn()
        used[(await duel.state()).to_move] += (taken := rng.uniform(0, HOUR / 2))
        await duel.wait(taken)
    assert sum(used.values()) <= OVERTIME + HOUR / 2
    assert await duel.winner() == min(used, key=used.get)
