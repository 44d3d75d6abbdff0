"""What programs and people call keeps its names and arguments. It may gain optional ones."""

import json

from bot.engine.model.formats import RULES_VERSION
from tests.released import surface
from tests.released.stored import FIXTURES, RELEASE

# `Rules.version` is the one default that changes. It is always stored.
RELEASED = json.loads(
    (FIXTURES / f"{RELEASE}.surface.json").read_text("utf-8").replace("version='3.05'", f"version='{RULES_VERSION}'")
)


def assert_only_optional_ones_are_added(released, today):
    assert {name: today[name][: len(old)] for name, old in released.items() if name in today} == released
    added = [(name, one) for name, old in released.items() for one in today[name][len(old) :]]
    assert [(name, one) for name, one in added if "=" not in one] == []


def missing(released, today):
    lost = {name: set(parts) - set(today.get(name, ())) for name, parts in released.items()}
    return {name: parts for name, parts in lost.items() if parts or name not in today}


def test_the_public_names_take_the_same_arguments():
    assert_only_optional_ones_are_added(RELEASED["python"], surface.python_names())


def test_stored_structs_keep_their_tags_fields_order_and_defaults():
    assert_only_optional_ones_are_added(RELEASED["structs"], surface.stored_structs())


def test_a_program_builds_an_effect_from_strings_and_applies_it():
    from bot.catalog.playable import library
    from bot.engine import play
    from bot.engine.actions import Apply
    from bot.engine.effects import Condition, Effect
    from bot.engine.notation import read_duel

    draw = Apply("A", Effect("draw", amount=1, condition=Condition("armed")))
    armed, disarmed = (
        read_duel(f"A hand: Head Shot\n{more}", library()).opening.state for more in ("", "A is: disarmed")
    )
    assert play(armed, draw).state.a.hand == ("A:Head Shot", "A:Thrust")
    assert play(disarmed, draw).state.a.hand == ("A:Head Shot",)


def test_the_command_line_keeps_its_subcommands_and_flags():
    assert missing(RELEASED["terminal"], surface.terminal_commands()) == {}


def test_the_slash_commands_keep_their_options(today):
    commands = surface.slash_commands(today["commands"])
    assert missing(RELEASED["slash"], commands) == {}
    added = [
        name for name in commands.keys() - RELEASED["slash"].keys() if name.rpartition(" ")[0] in RELEASED["slash"]
    ]
    assert [name for name in added if "required" in commands[name]] == []
