"""What a player looks up during a match is theirs alone until they share it."""

import pytest

from tests.support.matches import from_position

pytestmark = pytest.mark.features("rules", "whatif", "cards", "match", "house_rulings")
NONSENSE = "what is a good pizza topping"


@pytest.fixture
async def duel(sim):
    return await from_position(sim, "A hand: Head Shot")


async def test_every_look_up_is_private_and_can_be_shared(sim, duel):
    alice, elsewhere = duel.alice, duel.alice.at(sim.add_channel("lobby"))
    seen = len(duel.bob.seen)
    ruling = await alice.slash("rule", query="head shot")
    answers = [
        await elsewhere.slash("rule", query="exertion"),
        await alice.slash("rule", query=NONSENSE),
        await alice.slash("card", name="Head Shot"),
        await alice.slash("persona", name="Amanda"),
        await alice.submit(await alice.slash("whatif"), {"Position": "A hand: Head Shot\nA: end"}),
        await alice.click(await alice.slash("rule", query="head shot"), "Example"),
        ruling,
    ]
    assert len(duel.bob.seen) == seen
    for answer in answers:
        shared = await alice.click(answer, "Share")
        assert answer.private and not shared.private
        assert (shared.embeds, [*shared.buttons, "Share"]) == (answer.embeds, answer.buttons)
    assert (await duel.bob.click(shared, "Example")).private
    assert not (await duel.bob.forge(shared, "share")).embeds


async def test_others_and_those_who_ask_for_it_get_a_public_answer(sim, duel):
    answers = [await sim.user("carol").slash("rule", query="head shot")]
    answers.append(await duel.alice.slash("rule", query="head shot", private=False))
    answers.append(await duel.alice.slash("card", name="Head Shot", private=False))
    await duel.alice.click(await duel.alice.slash("match concede"), f"match:concede:{duel.id}")
    answers.append(await duel.alice.slash("rule", query="head shot"))
    assert not any(answer.private or "Share" in answer.buttons for answer in answers)


async def test_a_question_reaches_the_judges_only_when_sent_and_never_the_opponent(sim, duel):
    judge, opponent = await sim.judge(), await sim.judge("bob")
    answer = await duel.alice.slash("rule", query=NONSENSE)
    assert NONSENSE not in (await judge.slash("ruling queue")).text
    await duel.alice.click(answer, "Send to the judges")
    assert NONSENSE in (await judge.slash("ruling queue")).text
    (reference,) = (await judge.autocomplete("ruling link", "question")).values()
    assert await opponent.autocomplete("ruling link", "question") == {}
    assert "queue is empty" in (await opponent.slash("ruling queue")).text
    assert "left the queue" in (await opponent.slash("ruling link", question=reference, answer="exertion")).text
