"""Every interaction is acknowledged in time, and is then answered as it would have been."""

import asyncio
import random
import re
from pathlib import Path

import discord
import pytest
from discord import AppCommandOptionType, app_commands

from bot.discord_ui import features
from bot.discord_ui.kit import deferring
from bot.discord_ui.kit.controls import Control, Form
from bot.discord_ui.kit.replies import open_form, reply
from simulator.in_process.harness import simulate
from tests.support.matches import from_position, tap_to_the_end

HANDS = "A hand: 3 Thrust\nB hand: 3 Thrust"


async def acknowledged(interaction):
    await asyncio.sleep(0.002)  # on the simulated clock, so always after the deadline
    assert interaction.response.is_done()


@pytest.fixture
def be_slow(monkeypatch):
    """After `be_slow(sim)`, no command or control does anything until its deadline has passed."""

    def slow_down(sim):
        check = sim.bot.tree.interaction_check

        async def slow_check(interaction):
            admitted = await check(interaction)
            await acknowledged(interaction)
            return admitted

        def slowly(use):
            async def slow_use(self, interaction):
                await acknowledged(interaction)
                await use(self, interaction)

            return slow_use

        monkeypatch.setattr(deferring, "_PATIENCE", 0.001)
        monkeypatch.setattr(sim.bot.tree, "interaction_check", slow_check)
        for control in Control.__subclasses__():
            monkeypatch.setattr(control, "use", slowly(control.use))

    return slow_down


def required_options(command, user):
    def value(option):
        if option.choices:
            return option.choices[0].value
        if option.type is AppCommandOptionType.attachment:
            return ("cards.csv", b"Title,Type\nBrick,Event\n")
        return {AppCommandOptionType.string: "Thrust", AppCommandOptionType.user: user}.get(option.type, 1)

    return {option.display_name: value(option) for option in command.parameters if option.required}


async def run_every_command(data, prepare):
    async with simulate(data) as sim:
        sim.user("alice", admin=True)
        duel = await from_position(sim, HANDS)
        prepare(sim)
        commands = [one for one in sim.bot.tree.walk_commands() if isinstance(one, app_commands.Command)]
        return {
            one.qualified_name: await duel.alice.slash(one.qualified_name, **required_options(one, duel.bob))
            for one in commands
        }


async def test_every_command_that_is_slow_is_deferred_and_keeps_its_audience(tmp_path, be_slow):
    quick = await run_every_command(tmp_path / "quick", lambda sim: None)
    slow = await run_every_command(tmp_path / "slow", be_slow)
    assert not quick["help"].deferred and quick["help"].private and not quick["changes"].private
    for name, answer in slow.items():
        assert answer.deferred, name
        if quick[name].modal:
            assert answer.private and "too slow to open the form" in answer.text
        else:
            shown = [
                [(one.private, one.pings, list(one.files)) for one in each.messages] for each in (answer, quick[name])
            ]
            assert shown[0] == shown[1], name


async def test_slow_controls_play_a_whole_duel_and_show_no_hand(sim, be_slow):
    duel = await from_position(sim, f"{HANDS}\nA ability: 2\nB ability: 2")
    be_slow(sim)
    await tap_to_the_end(duel, random.Random(1))
    assert not any("Your hand" in sent.text for sent in sim.user("carol").seen)


async def test_a_slow_control_on_a_public_message_edits_it_only_if_it_meant_to(sim, be_slow):
    duel = await from_position(sim, HANDS)
    await duel.alice.slash("attack", card="Thrust")
    await duel.alice.slash("end", draw=0)
    await duel.bob.slash("take")
    await duel.alice.slash("undo")
    request = sim.messages()[-1]
    listing = await duel.alice.slash("changes")
    be_slow(sim)
    await duel.bob.click(request, request.buttons[0])
    assert "bob allowed the undo" in request.now().text
    assert (await duel.bob.forge(listing, "rule:open:master-attribute-points")).private
    assert listing.now().text == listing.text


async def test_a_slow_form_is_deferred_and_a_ping_stays_a_new_message(tmp_path, monkeypatch):
    class Slow(Form):
        note = discord.ui.TextInput(label="Note")

        async def submit(self, interaction):
            await acknowledged(interaction)
            await reply(interaction, interaction.user.mention, ping=[interaction.user.id])

    @app_commands.command(description="Open a form.")
    async def form(interaction):
        await open_form(interaction, Slow(title="Note"))

    async def setup(bot):
        bot.tree.add_command(form)

    async with simulate(tmp_path, features=[], setup=setup) as sim:
        alice = sim.user("alice")
        opened = await alice.slash("form")
        monkeypatch.setattr(deferring, "_PATIENCE", 0.001)
        assert (await alice.submit(opened, {"Note": "x"})).deferred
        assert [message.pings for message in sim.messages(viewer=alice)] == [(alice.id,)]


def test_no_feature_answers_behind_the_deadlines_back():
    direct = re.compile(r"\.(response|followup)\.|_original_response")
    assert [path.name for path in Path(features.__path__[0]).rglob("*.py") if direct.search(path.read_text())] == []
