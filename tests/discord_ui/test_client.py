"""What every feature relies on, shown with one made for the purpose."""

import asyncio
import io

import discord
import pytest
from discord import app_commands
from discord.ext import commands

from bot.discord_ui.kit.controls import Control, Form, button, menu, option, picked
from bot.discord_ui.kit.judges import require_judge
from bot.discord_ui.kit.replies import defer, reply, update, view_of
from bot.discord_ui.kit.suggesting import suggester
from bot.discord_ui.kit.text import escape
from bot.errors import UserError
from bot.service.rate_limits import ACTIONS, RateLimits
from simulator.in_process.harness import simulate


def trip(word):
    if word == "refuse":
        raise UserError("No **such** card: @everyone. Try `/card`.")
    if word == "crash":
        raise ZeroDivisionError


def count(n):
    return button("Count", f"probe-count:{n}")


@suggester
async def complete(interaction, typed):
    trip(typed)
    return [app_commands.Choice(name=f"{typed}{n}", value=str(n)) for n in range(40)]


class Count(Control, template=r"probe-count:(?P<n>\w+)"):
    async def use(self, interaction):
        trip(self.fields["n"])
        n = int(self.fields["n"]) + 1
        await update(interaction, f"count {n}", view=view_of(count(n)))


class Pick(Control, template="probe-pick"):
    async def use(self, interaction):
        await reply(interaction, f"picked {picked(interaction)}", private=True)


class Note(Form):
    note = discord.ui.TextInput(label="Note")

    async def submit(self, interaction):
        trip(self.note.value)
        await reply(interaction, escape(self.note.value))


class Probe(commands.Cog):
    @app_commands.command(description="Echo.")
    @app_commands.autocomplete(word=complete)
    async def echo(self, interaction, word: str, slow: bool = False, private: bool = False):
        if slow:
            await defer(interaction)
        trip(word)
        await reply(
            interaction,
            escape(word),
            private=private,
            view=view_of(count(0), menu("probe-pick", "Pick", [option("Katana", "k")])),
        )

    @app_commands.command(description="Open a form.")
    async def form(self, interaction):
        await interaction.response.send_modal(Note(title="Note"))

    @app_commands.command(description="For judges.")
    async def gavel(self, interaction):
        await require_judge(interaction)
        await reply(interaction, "Order.")

    @app_commands.command(description="Send a file back.")
    async def mirror(self, interaction, file: discord.Attachment, to: discord.User):
        files = [discord.File(io.BytesIO(await file.read()), file.filename)]
        await reply(interaction, f"{to.mention} {interaction.user.mention}", files=files, ping=[to.id])

    @app_commands.command(description="Misbehave.")
    async def rude(self, interaction, how: str):
        if how == "think":
            await defer(interaction)
        if how == "choices":
            await reply(interaction, view=view_of(count(1), count(1)))
        if how == "leak":
            await interaction.response.defer()
            await reply(interaction, "my hand", private=True)


@pytest.fixture
async def sim(tmp_path):
    async def setup(bot):
        await bot.add_cog(Probe())
        bot.add_dynamic_items(Count, Pick)

    async with simulate(tmp_path, features=[], setup=setup) as simulation:
        yield simulation


async def test_no_privileged_intent(sim):
    assert sim.bot.intents == discord.Intents(guilds=True, guild_messages=True)


async def test_a_refusal_is_private_and_inert_from_every_kind_of_interaction(sim):
    alice = sim.user("alice")
    board = await alice.slash("echo", word="hello")
    for refused in (
        await alice.slash("echo", word="refuse"),
        await alice.slash("echo", word="refuse", slow=True),
        await alice.forge(board, "probe-count:refuse"),
        await alice.submit(await alice.slash("form"), {"Note": "refuse"}),
    ):
        assert refused.private
        assert refused.text == "No \\*\\*such\\*\\* card: @\u200beveryone. Try `/card`."
    assert await alice.autocomplete("echo", "word", "refuse") == {}
    assert [message.text for message in sim.messages()] == ["hello"]


async def test_a_fault_is_logged_and_the_user_is_told(sim):
    alice = sim.user("alice")
    board = await alice.slash("echo", word="hello")
    with sim.expect_problems() as problems:
        told = [
            await alice.slash("echo", word="crash"),
            await alice.forge(board, "probe-count:crash"),
            await alice.submit(await alice.slash("form"), {"Note": "crash"}),
        ]
        assert await alice.autocomplete("echo", "word", "crash") == {}
    assert all(answer.private and "went wrong" in answer.text for answer in told)
    assert len(problems) == 4
    assert all("ZeroDivisionError" in problem for problem in problems)


async def test_a_private_reply_after_public_thinking_stays_private(sim):
    alice, bob = sim.user("alice"), sim.user("bob")
    assert (await alice.slash("echo", word="my hand", slow=True, private=True)).private
    assert (await alice.slash("rude", how="leak")).private
    assert not any("my hand" in sent.text for sent in bob.seen)
    assert sum("my hand" in sent.text for sent in alice.seen) == 2


async def test_controls_outlive_private_timeouts_and_restarts(sim):
    alice = sim.user("alice")
    board = await alice.slash("echo", word="hello")
    await alice.slash("echo", word="hello", private=True)
    await sim.advance(days=2)
    first = await alice.click(board, "Count")
    assert (first.text, first.edited) == ("count 1", True)
    await sim.restart()
    assert (await alice.click(board.now(), "Count")).text == "count 2"
    assert (await alice.select(board, "Katana")).text == "picked ['k']"
    assert [answer.text for answer in await alice.double_click(board, "Count")] == ["count 1"] * 2


async def test_an_unknown_control_and_a_form_from_before_a_restart_are_answered(sim):
    alice = sim.user("alice")
    assert "expired" in (await alice.forge(await alice.slash("echo", word="x"), "gone:1")).text
    form = await alice.slash("form")
    await sim.restart()
    assert "form has expired" in (await alice.submit(form, {"Note": "x"})).text


async def test_a_control_that_the_message_does_not_offer_does_nothing(sim):
    alice = sim.user("alice")
    board = await alice.slash("echo", word="hello")
    (answer,) = await sim.together(alice._use(board, board.payload, {"type": 2, "custom_id": "probe-count:7"}, None))
    assert answer.private and "expired" in answer.text
    assert [message.text for message in sim.messages()] == ["hello"]


async def test_a_button_used_as_a_menu_does_nothing(sim):
    alice = sim.user("alice")
    board = await alice.slash("echo", word="hello")
    (answer,) = await sim.together(alice._use(board, board.payload, {"type": 3, "custom_id": "probe-count:0"}, ["x"]))
    assert answer.private and "expired" in answer.text


async def test_a_control_that_is_slow_to_start_has_not_expired(sim, monkeypatch):
    async def slowly(self, interaction):
        await asyncio.sleep(0)
        return True

    monkeypatch.setattr(Count, "interaction_check", slowly)
    alice = sim.user("alice")
    assert (await alice.click(await alice.slash("echo", word="hello"), "Count")).text == "count 1"


async def test_no_sent_view_is_kept_and_no_control_is_forgotten(sim):
    alice, store = sim.user("alice"), sim.bot._connection._view_store
    for options in ({}, {"private": True}, {"slow": True}):
        await alice.click(await alice.slash("echo", word="hello", **options), "Count")
    await sim.bot.get_partial_messageable(sim.channel.id).send(view=view_of(count(0)))
    assert not store._views and not store._synced_message_views
    await sim.advance(hours=1)
    assert set(store._dynamic_items.values()) == {Count, Pick}


async def test_commands_are_synced_only_when_they_change(sim):
    def syncs():
        return sum(request.method == "PUT" for request in sim.env.http_requests)

    await sim.restart()
    await sim.advance(hours=1)
    assert syncs() == 1
    sim.bot.tree.remove_command("rude")
    sim.fail("PUT", "/applications/*/commands")
    await sim.advance(hours=1)
    await sim.advance(hours=1)
    await sim.advance(hours=1)
    assert syncs() == 3


async def test_long_text_pages_and_choices_are_capped(sim):
    alice = sim.user("alice")
    answer = await alice.slash("echo", word="word " * 1000)
    assert len(answer.messages) == 3
    assert answer.text.split() == ["word"] * 1000
    assert len(await alice.autocomplete("echo", "word", "a")) == 25


async def test_files_and_pings_and_direct_messages(sim):
    alice, bob = sim.user("alice"), sim.user("bob")
    answer = await alice.at(sim.add_thread("duel")).slash("mirror", file=("a.txt", b"abc"), to=bob)
    assert (answer.files, answer.pings) == ({"a.txt": b"abc"}, (bob.id,))
    await alice.dm.slash("echo", word="psst")
    assert sim.sent[-1].only_for == alice.id


async def test_one_user_is_rate_limited_without_slowing_another(sim):
    sim.bot.rate_limits = RateLimits()
    alice = sim.user("alice")
    answers = [(await alice.slash("echo", word="x")).text for _ in range(ACTIONS.count + 1)]
    assert answers[:-1] == ["x"] * ACTIONS.count
    assert "too fast" in answers[-1]
    assert (await sim.user("bob").slash("echo", word="x")).text == "x"
    await sim.advance(1)
    assert (await alice.slash("echo", word="x")).text == "x"


async def test_managers_are_judges_until_there_is_a_judge_role(sim):
    admin, alice = sim.user("admin", admin=True), sim.user("alice")
    assert (await admin.slash("gavel")).text == "Order."
    judge = await sim.judge()
    assert (await judge.slash("gavel")).text == "Order."
    elsewhere = sim.add_server("Paris").channels["general"]
    for other in (admin, alice, judge.dm, judge.at(elsewhere)):
        assert "Only a judge" in (await other.slash("gavel")).text


async def test_periodic_work_runs_when_due_and_survives_a_failing_neighbour(sim):
    runs = []

    async def broken():
        raise ZeroDivisionError

    async def note():
        runs.append(sim.bot.clock() - start)

    start = sim.now
    sim.bot.every(3600, broken)
    sim.bot.every(60, note)
    with sim.expect_problems():
        await sim.tick()
    await sim.advance(59)
    await sim.advance(1)
    assert runs == [0, 60]


async def test_draining_finishes_work_in_flight_and_turns_new_work_away(sim):
    work = sim.bot.spawn(asyncio.sleep(0.01))
    assert await sim.bot.drain(30) == 0
    assert work.done()
    assert "restarting" in (await sim.user("alice").slash("echo", word="x")).text


async def test_an_expired_token_is_no_error(sim):
    sim.fail("POST", "/interactions/*", status=404, code=10062)
    with sim.expect_problems() as problems:
        await sim.user("alice").slash("echo", word="x")
    assert problems == ["an interaction was left unanswered: echo"]


@pytest.mark.parametrize(("how", "problem"), [("mute", "unanswered"), ("think", "unanswered"), ("choices", "twice")])
async def test_the_harness_fails_a_misbehaving_bot(sim, how, problem):
    with pytest.raises(AssertionError, match=problem):
        await sim.user("alice").slash("rude", how=how)


async def test_the_harness_models_nonces_archives_permissions_and_closed_dms(sim):
    thread, alice = sim.add_thread("duel"), sim.user("alice")
    place = sim.bot.get_partial_messageable(thread.id)
    first = await place.send("ping", nonce="turn-1")
    assert (await place.send("ping", nonce="turn-1")).id == first.id
    sim.archive(thread)
    with pytest.raises(discord.HTTPException, match="archived"):
        await first.edit(content="board")
    await place.send("wake")
    await first.edit(content="board")
    assert [message.text for message in sim.messages(thread)] == ["board", "wake"]
    sim.deny(sim.channel, "send_messages_in_threads")
    sim.close_dms(alice)
    for closed in (place, await sim.bot.create_dm(discord.Object(alice.id))):
        with pytest.raises(discord.Forbidden):
            await closed.send("hello")
