import pytest

from bot.engine.actions import Apply
from bot.engine.effects.phrases import parse_effect
from bot.service.by_hand.contesting import dispute_button
from bot.service.clocks.limits import DAY
from bot.store.matches.outbox import Post
from tests.support.matches import from_position

pytestmark = pytest.mark.features("match", "clocks", "disputes", "rules")

POSITION = "A hand: Thrust, Head Shot\nB hand: Upper Left Block, Lower Right Attack"
COMMANDS = {
    "look": {"player": "bob", "at": "hand"},
    "correct": {"target": "bob", "effect": "damage 2"},
    "undo": {},
    "uphold": {"player": "alice"},
    "verdict": {"text": "It stands."},
    "end": {"winner": "alice"},
    "resume": {},
}


@pytest.fixture
async def judge(sim):
    return await sim.judge("Darius")


@pytest.fixture
async def duel(sim, judge):
    return await from_position(sim, POSITION, clock="1d")


async def test_a_call_freezes_the_match_and_pings_only_the_judges(sim, duel, judge):
    await duel.alice.slash("attack", card="Thrust")
    await duel.bob.slash("judge call", question="@everyone when does pending attack damage land? {A} <t:1:R>")
    call = sim.messages()[-1]
    assert call.pings == (sim.server.roles["Judge"].id,)
    assert "Thrust" in call.text
    assert "Ability 15" in call.text
    assert "(A) ‹t:1:R>" in call.text
    assert not any(secret in sent.text for sent in judge.seen for secret in ("Head Shot", "Upper Left Block"))
    assert "Pending Attack Damage" in (await judge.click(call, "Pending Attack Damage")).text

    await sim.restart()
    await sim.advance(days=2)
    assert sim.messages()[-1].id == call.id
    for user, command in ((duel.alice, "end"), (duel.alice, "undo"), (duel.bob, "clock claim")):
        assert "frozen" in (await user.slash(command)).text
    assert "already been called" in (await duel.alice.slash("judge call")).text
    await judge.slash("judge resume")
    assert "Judge Darius: The call is closed" in duel.boards[-1].text
    assert duel.boards[-1].pings == (duel.alice.id,)
    assert "still has 1 day" in (await duel.bob.slash("clock claim")).text


async def test_the_longest_call_fits_a_message(sim, judge):
    duel = await from_position(sim, POSITION, names=("_" * 32, "_" * 31 + "a"), text_only=True)
    await duel.alice.slash("attack", card="Thrust")
    await duel.bob.slash("judge call", question="*" * 200)
    assert sim.messages()[-1].pings == (sim.server.roles["Judge"].id,)


async def test_only_a_judge_who_is_not_playing_can_act(sim, duel):
    await duel.alice.slash("attack", card="Thrust")
    await duel.alice.slash("judge call")
    before = await duel.match()
    playing_judge, elsewhere = await sim.judge("alice"), await sim.judge("far", server=sim.add_server("other"))
    refusals = {duel.bob: "Only a judge", playing_judge: "You are playing", elsewhere: "No match is under way"}
    for user, refusal in refusals.items():
        for command, options in COMMANDS.items():
            assert refusal in (await user.slash(f"judge {command}", **options)).text
    assert "not playing" in (await sim.user("eve").slash("judge call")).text
    assert "not playing" in (await sim.user("eve").click(sim.messages()[-1], "Withdraw the call")).text
    assert await duel.match() == before


async def test_a_look_is_private_and_the_fact_of_it_is_public(sim, duel, judge):
    players = await judge.autocomplete("judge look", "player", "b")
    seen = await judge.slash("judge look", player=players["bob"], at="hand")
    assert seen.private
    assert "Lower Right Attack\nUpper Left Block" in seen.text
    notice = sim.messages()[-1]
    assert "Judge Darius: Looks at bob's hand" in notice.text
    assert set(notice.pings) == {duel.alice.id, duel.bob.id}
    assert "Judge Darius: Looks at bob's hand" in (await sim.user("eve").slash("match log")).text
    assert not any("Upper Left Block" in sent.text for sent in duel.alice.seen)


async def test_a_judge_can_see_a_hidden_attack_and_the_endurance(sim, judge):
    duel = await from_position(sim, POSITION + "\nB endurance: Thrust, Head Shot")
    await judge.slash("judge correct", target="alice", effect="may-hide")
    await duel.alice.slash("attack", card="Thrust", hidden=True)
    assert "Thrust" in (await judge.slash("judge look", player="alice", at="face-down")).text
    assert "1) Thrust\n2) Head Shot" in (await judge.slash("judge look", player="bob", at="endurance")).text
    await judge.slash("judge undo")
    assert not any("Thrust" in sent.text for sent in duel.bob.seen)


async def test_a_judge_corrects_and_undoes_while_the_match_is_frozen(sim, duel, judge):
    start = await duel.state()
    await duel.alice.slash("attack", card="Thrust")
    await duel.bob.slash("judge call")
    target = (await judge.autocomplete("judge correct", "target", "bob"))["bob"]
    effect, *_ = (await judge.autocomplete("judge correct", "effect", "set ability 12", target=target)).values()
    await judge.slash("judge correct", target=target, effect=effect)
    assert (await duel.state()).b.status.ability == 12
    assert "Judge Darius:" in duel.boards[-1].text
    assert "no such attack" in (await judge.slash("judge correct", target="B3", effect="remove")).text
    for _ in range(2):
        await judge.slash("judge undo")
    assert await duel.state() == start
    assert "Judge Darius: alice's last move is taken back" in duel.boards[-1].text
    assert "nothing to take back" in (await judge.slash("judge undo")).text
    assert (await duel.match()).frozen


async def test_a_correction_shows_a_players_cards_to_that_player_whoever_has_the_turn(sim, judge):
    duel = await from_position(sim, POSITION + "\nB endurance: Lower Left Block, Lower Right Block")
    await judge.slash("judge correct", target="bob", effect="arrange 2")
    assert await duel.mover() is duel.bob
    assert "Lower Left Block" not in repr(await duel.panel(duel.alice))


@pytest.mark.parametrize(("winner", "seat"), [("Bob", "B"), ("draw", None)])
async def test_a_judge_ends_the_match(sim, duel, judge, winner, seat):
    await duel.alice.slash("judge call")
    assert "Pick a player" in (await judge.slash("judge end", winner="carol")).text
    await judge.slash("judge end", winner=winner)
    assert ((await duel.match()).status, (await duel.match()).winner) == ("over", seat)
    last = sim.messages()[-1]
    assert "Judge Darius:" in last.text
    await sim.advance(days=10)
    assert sim.messages()[-1].id == last.id


async def test_both_players_withdraw_a_call(sim, duel):
    await duel.alice.slash("judge call")
    call = sim.messages()[-1]
    await duel.bob.double_click(call, "Withdraw the call")
    assert (await duel.match()).frozen
    assert sim.messages()[-1].pings == (duel.alice.id,)
    await duel.alice.slash("judge withdraw")
    assert not (await duel.match()).frozen
    await duel.alice.slash("judge call")
    assert "not open" in (await duel.bob.click(call, "Withdraw the call")).text


async def test_a_call_that_no_judge_answers_lapses_and_cannot_stall_again(sim, duel):
    await sim.advance(hours=25)
    await duel.alice.slash("judge call")
    await sim.restart(down_for=5 * DAY)
    await sim.advance(hours=71)
    assert (await duel.match()).frozen
    await sim.advance(hours=2)
    assert "lapses" in duel.boards[-1].text
    assert "Play goes on" in (await duel.alice.slash("judge call")).text
    assert "You win on time" in (await duel.bob.slash("clock claim")).text


async def test_withdrawn_calls_count_towards_the_three_days(sim, duel):
    await duel.alice.slash("judge call")
    await sim.advance(hours=60)
    for user in (duel.alice, duel.bob):
        await user.slash("judge withdraw")
    assert "goes on in 12 hours" in (await duel.alice.slash("judge call")).text
    await sim.advance(hours=13)
    assert "Play goes on" in (await duel.alice.slash("judge call")).text
    assert "goes on in 3 days" in (await duel.bob.slash("judge call")).text


async def test_a_judge_at_work_keeps_the_call_open(sim, duel, judge):
    await duel.alice.slash("judge call")
    await sim.advance(days=2)
    await judge.slash("judge look", player="bob", at="hand")
    await sim.advance(days=2)
    assert (await duel.match()).frozen
    await sim.advance(days=2)
    assert "The match is frozen" in (await duel.alice.slash("judge call")).text


async def test_a_pause_and_a_call_each_hold_the_match(sim, duel, judge):
    for user in (duel.alice, duel.bob):
        await user.slash("clock pause")
    await duel.bob.slash("judge call")
    assert "pause stands" in (await judge.slash("judge resume")).text
    await duel.bob.slash("judge call")
    for user in (duel.alice, duel.bob):
        await user.slash("clock resume")
    assert "frozen" in (await duel.alice.slash("end")).text
    await judge.slash("judge resume")
    assert not (await duel.match()).frozen


async def test_an_effect_is_disputed_with_one_tap(sim, duel):
    async def apply(tx):
        await tx.play(Apply("A", parse_effect("opponent damage 3"), "Angry Mob"))
        await tx.post(Post("An effect.", buttons=(dispute_button(tx),)))

    await duel.change(apply)
    post = sim.messages()[-1]
    await duel.bob.double_click(post, "Dispute")
    (call,) = [message for message in sim.messages() if "disputes this" in message.text]
    assert "bob disputes this: “alice applies Angry Mob by hand" in call.text
    await (judge := await sim.judge()).slash("judge undo")
    await judge.slash("judge resume")
    assert "has been undone" in (await duel.bob.click(post, "Dispute")).text


async def test_with_no_judge_role_the_caller_is_told_and_a_manager_judges(sim):
    duel = await from_position(sim, POSITION, text_only=False)
    assert "no judge role" in (await duel.alice.slash("judge call")).text
    assert (sim.messages()[-1].pings, list(sim.messages()[-1].files)) == ((), ["board.png"])
    await sim.user("owner", admin=True).slash("judge resume")
    assert not (await duel.match()).frozen


async def test_a_judge_moves_a_card_at_once_even_off_its_owners_turn(sim, duel, judge):
    await judge.slash("judge correct", target="bob", effect='move 1 "Upper Left Block" from hand to discard')
    assert (await duel.state()).b.discard == ("B:Upper Left Block",)
    assert await duel.mover() is duel.alice
