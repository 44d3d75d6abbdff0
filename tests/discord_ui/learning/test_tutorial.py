import pytest

from bot.judge.entries import load_rulebook
from bot.service.learning.lessons import LESSONS
from bot.service.servers import change_settings

pytestmark = pytest.mark.features("tutorial", "rules")


@pytest.mark.parametrize("text_only", [False, True])
async def test_the_whole_tutorial_with_every_wrong_tap(sim, text_only):
    await change_settings(sim.database, sim.server.id, text_only=text_only)
    alice = sim.user("alice")
    scene = await alice.slash("tutorial")
    refusals = []
    for number, lesson in enumerate(LESSONS, 1):
        assert scene.private
        assert f"{number} of {len(LESSONS)}: {lesson.title}" in scene.text
        assert bool(scene.files) != text_only
        answers = [await alice.click(scene, label) for label in lesson.moves]
        (scene,) = (answer for answer in answers if "Not that one" not in answer.text)
        refusals += [answer for answer in answers if answer is not scene]
    assert "alice takes The Tutor's head" in scene.text
    assert "`/practice`" in scene.text
    assert any("Primary Attack" in refusal.text for refusal in refusals)
    assert all("Why?" in refusal.buttons for refusal in refusals)
    assert not sim.messages(sim.channel)


async def test_it_goes_on_after_a_restart_and_in_direct_messages(sim):
    alice = sim.user("alice").dm
    scene = await alice.slash("tutorial")
    await sim.restart()
    scene = await alice.click(scene, "Upper Left Attack")
    assert "2 of" in scene.text
    assert (await alice.click(scene, "The full rule")).embeds[0]["title"] == load_rulebook().get("turn-sequence").title
    assert "You win" in (await alice.forge(scene, "tutorial:99:9")).text


def test_it_cites_real_entries_and_reads_in_minutes():
    assert all(load_rulebook().get(lesson.rule) for lesson in LESSONS)
    assert sum(len(lesson.text.split()) for lesson in LESSONS) < 400
