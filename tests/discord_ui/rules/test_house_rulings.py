import pytest

from bot.discord_ui.kit.text import escape
from bot.judge.entries import load_rulebook
from bot.render.ruling import NOT_COVERED

pytestmark = pytest.mark.features("rules", "house_rulings", "cards")

PAD = load_rulebook().get("pending-attack-damage")
TITLE, TEXT = "Proxy cards", "Printed proxies are allowed on league nights if they are sleeved."
ODD = "best sourdough bread recipe"


@pytest.fixture
async def judge(sim):
    return await sim.judge("Joan")


@pytest.fixture
def elsewhere(sim):
    return sim.add_server("Paris")


async def test_a_house_ruling_is_marked_and_found_in_its_server_alone(sim, judge, elsewhere):
    await judge.slash("ruling add", title=TITLE, text=TEXT)
    await sim.restart()
    alice = sim.user("alice")
    for query in ("proxy cards", "are printed proxies allowed on league nights"):
        answer = await alice.slash("rule", query=query)
        assert f"House ruling: {TITLE}\n{TEXT}" in answer.text
        assert "By Joan, 1 January 2026" in answer.text
    ruling_id = (await alice.autocomplete("rule", "query", "proxy"))[f"House ruling: {TITLE}"]
    assert TEXT in (await alice.slash("rules", chapter="House rulings")).text

    stranger = await sim.judge("Other", server=elsewhere)
    assert ruling_id not in (await stranger.autocomplete("rule", "query", "proxy")).values()
    own = await stranger.slash("rule", query=PAD.id)
    for response in [
        await alice.dm.slash("rule", query=TITLE),
        await stranger.slash("rule", query=TITLE),
        await stranger.slash("rule", query=ruling_id),
        await stranger.forge(own, f"rule:open:{ruling_id}"),
        await stranger.slash("ruling edit", ruling=ruling_id, title="Mine"),
        await stranger.slash("ruling remove", ruling=ruling_id),
    ]:
        assert TEXT not in response.text
    assert TEXT in (await judge.slash("ruling list")).text


async def test_editing_and_removing(sim, judge):
    await judge.slash("ruling add", title=TITLE, text=TEXT)
    await sim.advance(days=2)
    second = await sim.judge("Kim")
    form = await second.slash("ruling edit", ruling=(await second.autocomplete("ruling edit", "ruling", "pro"))[TITLE])
    edited = await second.submit(form, {"Title": TITLE, "Text": "No proxies.\nNone at all."})
    assert "No proxies.\nNone at all." in edited.text and "By Kim, 3 January 2026" in edited.text
    assert "No proxies." in (await judge.slash("ruling edit", ruling=TITLE, title="Copies")).text
    listed = await judge.slash("ruling list")
    assert "no such house ruling" in (await judge.slash("ruling remove", ruling="Copie")).text
    assert "No proxies." in (await judge.slash("ruling remove", ruling="copies")).text
    assert "no house rulings" in (await judge.slash("ruling list")).text
    assert "removed" in (await judge.select(listed, "Copies")).text


async def test_a_ruling_named_like_an_entry_hides_neither(sim, judge):
    await judge.slash("ruling add", title=PAD.title, text=TEXT)
    alice = sim.user("alice")
    answer = await alice.slash("rule", query=PAD.title)
    assert f"House ruling: {PAD.title}\n{TEXT}" in answer.text
    entry = await alice.click(answer, f"Or: {PAD.title}")
    assert escape(PAD.ruling) in entry.text and TEXT in entry.text


async def test_a_ruling_is_on_its_entrys_first_screen_however_that_is_reached(sim, judge, elsewhere):
    text = "Here, a player who Exhausts their Endurance loses only 3 Ability."
    await judge.slash("ruling add", title="League nights", text=text)
    await judge.slash("ruling add", title=TITLE, text=TEXT)
    alice, entry = sim.user("alice"), load_rulebook().get("exhaustion")
    named = await alice.slash("rule", query=entry.title)
    for shown in [
        named,
        await alice.slash("rule", query=entry.asks[0]),
        await alice.click(await alice.click(named, "Example"), "Ruling"),
        await alice.forge(named, f"rule:open:{entry.id}"),
        await alice.select(await alice.slash("rules", chapter=entry.chapter), entry.title, menu="entries"),
    ]:
        assert escape(entry.ruling) in shown.text and text in shown.text and TEXT not in shown.text
    assert text not in (await alice.slash("rule", query="Prone")).text
    assert text not in (await (await sim.judge("Other", server=elsewhere)).slash("rule", query=entry.title)).text


async def test_only_judges_may(sim, judge):
    await judge.slash("ruling add", title=TITLE, text=TEXT)
    alice = sim.user("alice", admin=True)
    answer = await alice.slash("rule", query=ODD)
    for response in [
        await alice.slash("ruling add", title="Mine", text="I win."),
        await alice.slash("ruling edit", ruling=TITLE, text="I win."),
        await alice.slash("ruling remove", ruling=TITLE),
        await alice.slash("ruling list"),
        await alice.slash("ruling queue"),
        await alice.slash("ruling link", question=ODD, answer=PAD.id),
        await alice.slash("ruling unlink", question=ODD),
        await alice.forge(answer, "queue:dismiss:1"),
        await alice.forge(answer, "queue:link:1", [PAD.id]),
    ]:
        assert response.private and "Only a judge" in response.text
    assert await alice.autocomplete("ruling link", "question") == {}
    assert ODD in (await judge.slash("ruling queue")).text


async def test_a_ruling_cannot_ping_or_format_and_always_fits(sim, judge):
    text = ("@everyone <@&1> [a](https://example.org) " + "*" * 1500)[:1500]
    for number in range(12):
        added = await judge.slash("ruling add", title=f"@here {number} " + "_" * 70, text=text)
    assert not added.pings
    assert added.embeds[0]["description"].startswith(escape(text))
    listed = await judge.slash("ruling list")
    assert "@everyone" not in listed.text and "@here" not in listed.text and "Next" in listed.buttons


async def test_an_unanswered_question_is_linked_by_a_judge_for_that_server(sim, judge, elsewhere):
    alice = sim.user("alice")
    assert "judges will see" in (await alice.slash("rule", query=ODD)).text
    await sim.user("bob").slash("rule", query=ODD.upper() + "?")
    queue = await judge.slash("ruling queue")
    assert "Question 1 of 1" in queue.text and "alice" not in queue.text
    waiting = (await judge.autocomplete("ruling link", "question", "sour"))[ODD]
    stranger = await sim.judge("Other", server=elsewhere)
    assert "left the queue" in (await stranger.slash("ruling link", question=waiting, answer=PAD.id)).text
    await judge.slash("ruling link", question=waiting, answer=PAD.title)
    await sim.restart()
    assert (await alice.slash("rule", query=f"{ODD.title()}?")).embeds[0]["title"] == PAD.title
    assert NOT_COVERED in (await stranger.slash("rule", query=ODD)).text
    assert "empty" in (await judge.slash("ruling queue")).text
    await judge.slash("ruling unlink", question=(await judge.autocomplete("ruling unlink", "question"))[ODD])
    assert NOT_COVERED in (await alice.slash("rule", query=ODD)).text


async def test_not_what_i_asked_reaches_the_queue_across_restarts(sim, judge):
    alice, question = sim.user("alice"), PAD.points[2].asks[1] + " @ *once*"
    answer = await alice.slash("rule", query=question)
    await sim.restart()
    assert (await alice.click(answer, "Not what I asked")).private
    await judge.slash("ruling add", title=TITLE, text=TEXT)
    queue = await judge.slash("ruling queue")
    assert escape(question) in queue.text and f"**I answered**\n{PAD.title}" in queue.text
    await sim.restart()
    assert "empty" in (await judge.select(queue, f"House ruling: {TITLE}")).text
    assert "left the queue" in (await judge.select(queue, PAD.title)).text
    assert TEXT in (await alice.slash("rule", query=question)).text
    await judge.slash("ruling remove", ruling=TITLE)
    assert await judge.autocomplete("ruling unlink", "question") == {}


async def test_a_private_question_is_queued_only_when_the_asker_says_so(sim, judge):
    alice = sim.user("alice")
    answer = await alice.slash("rule", query=ODD, private=True)
    assert "empty" in (await judge.slash("ruling queue")).text
    await alice.click(answer, "Send to the judges")
    assert ODD in (await judge.slash("ruling queue")).text


async def test_skipping_and_dismissing(sim, judge):
    for query in (ODD, "cheap flights to lisbon"):
        await sim.user("alice").slash("rule", query=query)
    second = await judge.click(await judge.slash("ruling queue"), "Skip")
    assert "lisbon" in second.text
    await judge.double_click(second, "Dismiss")
    assert f"Question 1 of 1\n{ODD}" in second.now().text


async def test_a_house_ruling_on_a_card_is_not_hidden_by_the_card(sim, judge):
    await judge.slash("ruling add", title="Angry Mob", text="It is banned on league nights.")
    await judge.slash("ruling add", title="Street Punk ban", text="Street Punk is banned.")
    assert (await judge.slash("rule", query="angry mob")).embeds[0]["title"] == "House ruling: Angry Mob"
    card = await judge.slash("rule", query="street punk")
    assert "is banned" in (await judge.click(card, "House ruling: Street Punk ban")).text
