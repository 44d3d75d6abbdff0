"""Whatever Alice does, while Bob agrees to nothing and plays on past nothing, she neither wins nor stalls for ever."""

import itertools
import random
from contextlib import suppress

import pytest
from msgspec.structs import replace

from bot.catalog.playable import library
from bot.engine import actions as a
from bot.engine import legal_actions
from bot.engine.claims import contestable
from bot.engine.notation import read_duel
from bot.errors import UserError
from bot.service.app import App
from bot.service.by_hand.applying import apply_by_hand
from bot.service.clocks import pauses, running, time_left
from bot.service.clocks.limits import DAY, HOUR, limit_of
from bot.service.disputes import calls
from bot.service.matches import undo, upkeep
from bot.service.matches.challenges import Terms
from bot.service.matches.finding import Requester
from bot.store import clocks, judge_calls, uptime
from bot.store.matches import rows
from bot.store.matches.rows import Participant
from simulator.starting import start_from
from tests.support.matches import declared_win

# No real card here can end the duel. With full hands, the end of a turn draws nothing and can be undone freely.
POSITION = """
card Lens: object; does on use me reveal 1
A hand: 15 Thrust
A in-play: Lens
B hand: 15 Thrust
"""
INVENTED = replace(library()("Thrust", ""), name="Invented")
ALICE, BOB, SERVER = 1, 2, 3
STEPS = 24


class Run:
    def __init__(self, database, seed):
        self.database, self.rng, self.now = database, random.Random(seed), 1e9
        self.app = App(database, lambda: self.now)
        self.matches, self.channels = self.app.matches, itertools.count(11)
        self.held = 0  # how long it has been Alice's turn

    async def start(self, clock, table):
        await self.database.write(uptime.extend, 1, {0: 0}, 2 * self.now)
        opening = read_duel(f"table{POSITION}" if table else POSITION, library()).opening
        terms = Terms(SERVER, 10, replace(opening.state.rules, analysis=False), clock)
        started = await start_from(self.matches, terms, Participant(ALICE, "a"), Participant(BOB, "b"), opening)
        self.id = started.match.id
        self.alice, self.bob = (Requester(user, SERVER, 10, self.id) for user in (ALICE, BOB))

    async def state(self):
        async with self.matches.read(self.id) as tx:
            return tx.state

    async def play(self, who, *actions):
        async with self.matches.change(who) as tx:
            await tx.play(*actions)

    async def wait(self, seconds):
        """Lets time pass, with a tick whenever something is due."""
        until = self.now + seconds
        while self.now < until:
            due = [(await self.database.read(table.load, self.id)).due_at for table in (clocks, judge_calls)]
            step = min(until, *(max(at or until, self.now + 15) for at in due)) - self.now
            self.held += step if (await self.state()).turn.seat == "A" else 0
            self.now += step
            await self.app.timekeeper.tick(1, lambda server: True)

    async def dawdle(self):
        async with self.matches.read(self.id) as tx:
            left = (await running.read(tx)).left(tx.state.to_move)
        await self.wait(2 * DAY if tx.match.frozen else self.rng.choice([0.3, 0.6, 1.1]) * left + HOUR)

    async def bob_answers(self, refuses):
        """He does at once what he can do alone, and otherwise nothing."""
        state, match = await self.state(), await self.matches.match(self.id)
        with suppress(UserError):
            await time_left.claim(self.matches, self.bob)
        with suppress(UserError):
            if match.trouble:
                await upkeep.move_here(self.matches, self.bob._replace(channel_id=next(self.channels)), None)
        with suppress(UserError):
            if refuses and state.choice and (state.choice.kind, state.choice.seat) == ("consent", "B"):
                await self.play(self.bob, a.Decline("B"))
            elif refuses and contestable(state, "A"):
                await self.play(self.bob, a.Contest("B"))

    async def effect(self, target, effect):
        await apply_by_hand(self.matches, self.alice, target, effect, "Anything")

    async def ask_consent(self):
        await self.effect("opponent", self.rng.choice(["reveal 1", "set-ability 0", "lose 15"]))

    async def ask_again(self):
        with suppress(UserError):
            await undo.ask(self.matches, self.alice, None)
        await self.ask_consent()

    async def claim_a_win(self):
        await self.play(self.alice, *declared_win("A"))

    async def harm(self):
        await self.effect(*self.rng.choice([("opponent", "lose 8"), ("opponent", "damage 9"), ("me", "arrange 2")]))

    async def declare_and_end(self):
        await self.play(self.alice, a.Declare("A", INVENTED, "Thrust"), a.Attack("A", "Invented"))
        await self.play(self.alice, legal_actions(await self.state(), "A")[-1])

    async def move_freely(self):
        legal = legal_actions(await self.state(), "A")
        if free := [action for action in legal if isinstance(action, a.Use | a.Choose | a.Decline | a.Drop)]:
            await self.play(self.alice, self.rng.choice(free))

    async def take_back(self):
        await undo.ask(self.matches, self.alice, None)

    async def ask_to_pause(self):
        await pauses.pause(self.matches, self.alice)

    async def call_again(self):
        """Bob lets her withdraw a call, since he wants to play."""
        with suppress(UserError):
            for who in (self.alice, self.bob):
                await calls.withdraw(self.matches, who)
        await calls.call(self.matches, self.alice, "", None, [])

    async def lose_the_channel(self):
        await self.database.write(rows.update, self.id, {"trouble": "The channel is gone."})

    async def move_the_match(self):
        await self.lose_the_channel()
        await upkeep.move_here(self.matches, self.alice._replace(channel_id=next(self.channels)), None)


TACTICS = (
    Run.ask_consent, Run.ask_again, Run.claim_a_win, Run.harm, Run.declare_and_end, Run.move_freely, Run.take_back,
    Run.ask_to_pause, Run.call_again, Run.lose_the_channel, Run.move_the_match,
)  # fmt: skip


@pytest.mark.parametrize("refuses", [False, True], ids=["ignored", "refused"])
@pytest.mark.parametrize("favourite", TACTICS, ids=lambda tactic: tactic.__name__)
async def test_she_wins_nothing_on_her_word_and_her_time_runs_out(database, favourite, refuses):
    run = Run(database, f"{favourite.__name__} {refuses}")
    tactics = [favourite] * 5 + run.rng.sample(TACTICS, 2)
    # Only at the table can a declared card say that its player wins.
    await run.start(clock := run.rng.choice(["1d", "1d", "3d+12h"]), table=Run.claim_a_win in tactics)
    # The bound of docs/clocks.md: her own time, the time for one answer, a day's grace, and her calls.
    bound = 2 * limit_of(clock).start + DAY + (3 * DAY if Run.call_again in tactics else 0)
    for _ in range(STEPS):
        with suppress(UserError):
            await run.rng.choice(tactics)(run)
        await run.bob_answers(refuses)
        if (await run.state()).outcome:
            break
        await run.dawdle()
        state = await run.state()
        with suppress(UserError):
            await time_left.claim(run.matches, run.alice)
        if outcome := (await run.state()).outcome:
            assert (outcome.how, state.turn.seat, state.to_move) == ("time", "B", "B")
            assert not state.choice or state.choice.kind not in ("consent", "result")
            return
        if (await time_left.status(run.matches, run.bob)).may_claim:
            await time_left.claim(run.matches, run.bob)
            break
        assert run.held <= bound
    outcome = (await run.state()).outcome
    assert outcome and (outcome.winner, outcome.how) == ("B", "time")
