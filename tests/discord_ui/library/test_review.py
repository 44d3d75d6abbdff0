"""Submitting, reviewing, editing and removing library cards."""

from tests.support.teaching import Printed, approved, record, teach

BRICK = Printed("Brick", "Event", "Your opponent takes 2 damage.")
SUBMIT = "Submit to the judges"


async def propose(user, title="Brick"):
    """Raises the first effect's amount by one, and submits that."""
    screen = await user.select(await user.slash("library edit", card=title), "0", menu="a line")
    for label in ("+1", "Done", "That is all it does", SUBMIT):
        screen = await user.click(screen, label)


async def test_a_judge_sees_a_card_once_it_is_submitted_and_approves_it_for_everyone(sim):
    alice, bob, judge = sim.user("alice"), sim.user("bob"), await sim.judge()
    screen = await teach(alice, BRICK)
    assert "No card is waiting" in (await judge.slash("library review")).text
    await alice.click(screen, SUBMIT)
    assert "Only a judge" in (await alice.slash("library review")).text
    queue = await judge.slash("library review")
    assert queue.private and "the opponent takes 2 Direct Damage" in queue.text and "submitted by alice" in queue.text
    assert "Only a judge" in (await alice.forge(screen, queue.controls[0]["custom_id"])).text
    assert "**Opponent's Ability is now" in (await judge.click(queue, "Try it")).text
    assert await bob.autocomplete("library show", "card") == {}
    assert "Approved Brick" in (await judge.click(queue, "Approve")).text
    (name,) = (await bob.autocomplete("library show", "card", "br")).values()
    assert "Approved by judge. By alice." in (await bob.slash("library show", card=name)).text
    elsewhere = sim.user("bob", server=sim.add_server("Other"))
    assert "no such card" in (await elsewhere.slash("library show", card=name)).text


async def test_a_card_is_sent_back_with_a_reason(sim):
    alice, judge = sim.user("alice"), await sim.judge()
    await alice.click(await teach(alice, BRICK), SUBMIT)
    form = await judge.click(await judge.slash("library review"), "Send back")
    assert "Give a reason" in (await judge.submit(form, {"Reason": " "})).text
    form = await judge.click(await judge.slash("library review"), "Send back")
    assert "No card is waiting" in (await judge.submit(form, {"Reason": "It deals 3."})).text
    assert "Sent back by a judge: It deals 3." in (await alice.slash("library list")).text
    await propose(alice)
    assert "takes 3 Direct Damage" in (await judge.slash("library review")).text


async def test_an_approved_card_stays_as_it_is_until_an_edit_is_approved(sim):
    alice, bob, judge = sim.user("alice"), sim.user("bob"), await sim.judge()
    await approved(alice, judge, BRICK)
    await propose(bob)
    assert (await record(sim, alice, "Brick")).effects == ("opponent damage 2",)
    queue = await judge.slash("library review")
    assert "Removed: When it is played, the opponent takes 2" in queue.text and "Added: When it" in queue.text
    await judge.click(queue, "Approve")
    assert (await record(sim, alice, "Brick")).effects == ("opponent damage 3",)
    history = await alice.slash("library history", card="Brick")
    assert history.options == ["Version 2", "Version 1"] and "By bob" in history.text and "Added:" in history.text
    await alice.click(await alice.select(history, "Version 1"), "Make it my draft")
    assert (await record(sim, alice, "Brick")).effects == ("opponent damage 2",)
    assert (await record(sim, bob, "Brick")).effects == ("opponent damage 3",)


async def test_a_judge_approves_only_what_they_read(sim):
    alice, bob, judge = sim.user("alice"), sim.user("bob"), await sim.judge()
    for title in ("Brick", "Rock"):
        await teach(alice, BRICK._replace(title=title))
    await alice.click(await alice.slash("library list"), "Submit 2 cards to the judges")
    await bob.click(await teach(bob, BRICK._replace(title="Stone")), SUBMIT)
    queue = await judge.slash("library review")
    batch = await judge.click(queue, "All 2 by this author")
    assert "Rock" in batch.text and "Stone" not in batch.text
    await propose(alice, "Rock")
    batch = await judge.click(batch, "Approve these 2")
    assert "nothing was done" in batch.text and "takes 3" in batch.text
    assert await sim.bot.library.all_approved(sim.server.id) == []
    stone = await judge.click(batch, "Approve these 2")
    await propose(bob, "Stone")
    assert "nothing was done" in (await judge.click(stone, "Approve")).text
    assert [one.card.title for one in await sim.bot.library.all_approved(sim.server.id)] == ["Brick", "Rock"]


async def test_an_author_removes_a_draft_and_only_a_judge_an_approved_card(sim):
    alice, judge = sim.user("alice"), await sim.judge()
    await approved(alice, judge, BRICK)
    await propose(alice)
    await alice.click(await alice.slash("library remove", card="Brick"), "Remove it")
    assert (await record(sim, alice, "Brick")).effects == ("opponent damage 2",)
    assert "Only a judge" in (await alice.slash("library remove", card="Brick")).text
    asked = await judge.slash("library remove", card="Brick")
    assert "Only a judge" in (await alice.forge(await alice.slash("library list"), asked.controls[0]["custom_id"])).text
    await judge.click(asked, "Remove it")
    assert await record(sim, alice, "Brick") is None


async def test_the_list_has_pages(sim):
    alice, judge = sim.user("alice"), await sim.judge()
    rows = "".join(f"Card {n:02},Event\n" for n in range(12))
    await judge.click(
        await judge.slash("library import", file=("c.csv", f"Title,Type\n{rows}".encode())), "Import 12 cards"
    )
    last = await alice.click(await alice.slash("library list"), "Next")
    assert len(last.options) == 2 and "Page 2 of 2" in last.text
    assert "Propose an edit" in (await alice.select(last, last.options[-1])).buttons


async def test_an_approved_card_under_another_title_is_a_new_card(sim):
    alice, judge = sim.user("alice"), await sim.judge()
    await approved(alice, judge, BRICK)
    form = await alice.select(await alice.slash("library edit", card="Brick"), "rename")
    assert "The old one stays" in (await alice.submit(form, {"Title": "Rock"})).text
    assert (await record(sim, alice, "Rock")).effects == (await record(sim, alice, "Brick")).effects
