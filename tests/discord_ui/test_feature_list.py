"""Nothing that a feature defines is left out of the bot."""

import pkgutil
import re

from discord import app_commands
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.discord_ui import features
from bot.discord_ui.kit.controls import Control
from bot.discord_ui.kit.suggesting import suggester
from bot.discord_ui.runtime.feature_list import FEATURES

CONTROLS = [control for control in Control.__subclasses__() if control.__module__.startswith("bot.")]


def test_every_feature_is_listed():
    assert set(FEATURES) == {module.name for module in pkgutil.iter_modules(features.__path__)}


async def test_every_control_is_added_and_every_autocomplete_is_a_suggester(sim):
    assert set(sim.bot._connection._view_store._dynamic_items.values()) == set(CONTROLS)
    commands = [command for command in sim.bot.tree.walk_commands() if isinstance(command, app_commands.Command)]
    functions = [one.autocomplete for command in commands for one in command._params.values() if one.autocomplete]
    assert functions
    assert [one.__qualname__ for one in functions if one.__code__ is not suggester(print).__code__] == []


@settings(max_examples=5)
@given(st.tuples(*(st.from_regex(re.compile(one.pattern.pattern, re.ASCII), fullmatch=True) for one in CONTROLS)))
def test_an_id_fits_one_control_as_discord_py_would_run_all_that_it_fits(ids):
    for control, custom_id in zip(CONTROLS, ids, strict=True):
        assert [other for other in CONTROLS if other.pattern.fullmatch(custom_id)] == [control]
