"""The scenes that the screenshots show can still be played. Drawing them needs a browser, so it is not tested."""

import pytest

from tests.support.scenes import SCENES, stage


@pytest.mark.parametrize("name", SCENES)
async def test_a_scene_reaches_a_player_who_has_a_move(sim, name):
    _, message = await stage(sim, SCENES[name], text_only=True)
    assert message.private != SCENES[name].board
    assert message.buttons
