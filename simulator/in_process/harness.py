"""The real bot on a simulated Discord. This folder is the only place that knows simcord.

After every action the test fails if an error was logged, an interaction was left unanswered,
or a payload broke one of Discord's limits.
"""

import logging
from contextlib import asynccontextmanager, contextmanager
from unittest import mock

import discord
import simcord
from discord import app_commands
from simcord.actors import MemberActor
from simcord.backend.models import Overwrite
from simcord.builders import ChannelHandle, GuildHandle
from simcord.enums import OverwriteType
from simcord.http import router

from bot.discord_ui.features.disputes import calling
from bot.discord_ui.features.match import outbox_sender
from bot.discord_ui.kit import deferring
from bot.discord_ui.runtime.client import Highlander
from bot.service.rate_limits import RateLimits
from bot.service.servers import change_settings
from bot.settings import Settings
from simulator.in_process.shown import Message, Response
from simulator.in_process.users import User
from simulator.in_process.wire import Wire


class _Unlimited(RateLimits):
    """A test plays a whole duel in no time at all."""

    def spend(self, rate, user_id, now):
        pass


class _Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.found = []

    def emit(self, record):
        self.found.append(self.format(record))


@asynccontextmanager
async def simulate(data, features=None, setup=None):
    """A started `Sim` with its data in the folder `data`. `setup(bot)` may add cogs. One at a time."""
    sim = Sim(data, features, setup)
    logging.getLogger().addHandler(sim.errors)
    try:
        # What the bot sends must not depend on how busy the machine is, so nothing here counts as slow.
        with (
            mock.patch.object(router, "dispatch", sim.wire),
            mock.patch.object(deferring, "_PATIENCE", 3600),
            mock.patch.object(outbox_sender, "_HEAD_START", 3600),
            mock.patch.object(calling, "_SEARCH_SECONDS", 3600),
        ):
            await sim.env.start()
            try:
                sim.server = sim.add_server("Holy Ground")
                sim.channel = sim.server.channels["general"]
                await sim.settle()
                yield sim
                await sim.settle()
            finally:
                await sim.env.shutdown()
    finally:
        logging.getLogger().removeHandler(sim.errors)
        if hasattr(sim.bot, "database"):
            await sim.bot.database.close()


class Sim:
    def __init__(self, data, features, setup):
        self.settings = Settings(data=data, use_model=False, shard_count=1)
        self.wire, self.errors = Wire(router.dispatch), _Errors()
        self.sent, self.refusals = self.wire.sent, self.wire.refusals
        self._features, self._setup = features, setup
        self._users, self._checked, self._errors_seen = {}, 0, 0
        self.bot = self._new_bot()
        self.env = simcord.Env(self.bot, check_errors=False, settle_timeout=30)
        self.env._validate_idle = lambda _: 0.001  # simcord would otherwise nap 50 ms after each action

    def _new_bot(self):
        bot = Highlander(self.settings, clock=lambda: self.now, features=self._features)
        bot.rate_limits = _Unlimited()
        if self._setup:
            load = bot.setup_hook

            async def setup_hook():
                await self._setup(bot)
                await load()

            bot.setup_hook = setup_hook
        return bot

    @property
    def database(self):
        return self.bot.database

    # People and places

    def user(self, name, *, admin=False, roles=(), server=None):
        """A member of the server, in its first channel. The same name is the same person."""
        server = server or self.server
        if name not in self._users:
            self._users[name] = self.env.create_user(name)
        actor = self.member(self._users[name], server)
        if admin:
            roles = [*roles, server.create_role("Managers", permissions=discord.Permissions(manage_guild=True))]
        for role in roles:
            self.env.backend.add_member_role(server.id, actor.id, role.id)
        return User(self, actor, server.channels["general"])

    async def judge(self, name="judge", *, server=None):
        """A user with the server's judge role, which is set up if need be."""
        server = server or self.server
        role = server.roles.get("Judge") or server.create_role("Judge", mentionable=True)
        await change_settings(self.database, server.id, judge_role_id=role.id)
        return self.user(name, roles=[role], server=server)

    def member(self, person, server):
        return MemberActor(self.env, server, person) if person.id in server.member_ids() else server.add_member(person)

    def add_server(self, name):
        server = self.env.create_guild(name)
        server.create_text_channel("general")
        return server

    def add_channel(self, name, server=None):
        return (server or self.server).create_text_channel(name)

    def add_thread(self, name, parent=None):
        parent = parent or self.channel
        return self.channel_by_id(self.env.backend.create_thread(parent.id, name, parent.guild.owner.id).id)

    def threads(self, parent=None):
        """The threads in a channel, oldest first."""
        parent_id, every = (parent or self.channel).id, self.env.backend.channels.values()
        return [self.channel_by_id(one.id) for one in every if one.is_thread and one.parent_id == parent_id]

    def channel_by_id(self, channel_id):
        channel = self.env.backend.get_channel(channel_id)
        server = channel.guild_id and GuildHandle(self.env, self.env.backend.get_guild(channel.guild_id))
        return ChannelHandle(self.env, server, channel)

    def messages(self, channel=None, viewer=None):
        """What is now in a channel, oldest first: the public messages, and those private to `viewer`."""
        stored = self.env.backend.messages[(channel or self.channel).id].values()
        return [Message(self.env.backend, message) for message in stored if message.visible_to(viewer and viewer.id)]

    # Mishaps

    def archive(self, thread, *, locked=False):
        self.env.backend.edit_channel(thread.id, {}, thread_metadata={"archived": True, "locked": locked})

    def delete_message(self, message):
        self.env.backend.delete_message(message.channel_id, message.id)

    def delete_channel(self, channel):
        for thread in self.threads(channel):
            self.env.backend.delete_channel(thread.id)
        self.env.backend.delete_channel(channel.id)

    def deny(self, channel, *permissions):
        """Takes permissions such as "attach_files" from the bot; none gives them all back."""
        denied = discord.Permissions(**dict.fromkeys(permissions, True)).value
        overwrite = Overwrite(self.env.backend.bot_user.id, OverwriteType.MEMBER, deny=denied)
        self.env.backend.set_overwrite(channel.id, overwrite)

    def hide(self, channel, user):
        denied = discord.Permissions(view_channel=True).value
        self.env.backend.set_overwrite(channel.id, Overwrite(user.id, OverwriteType.MEMBER, deny=denied))

    def close_dms(self, user):
        self.wire.closed_dms.add(user.id)

    def leave(self, user):
        user.actor.guild.remove_member(user.actor)

    def fail(self, method, path, *, status=500, code=0, times=1):
        """The next requests that match, such as "/channels/*/messages", fail without discord.py's retries."""
        self.env.inject_error(method, path, status=status, code=code, times=times)

    # Time

    @property
    def now(self):
        """The bot's clock. It starts at 2026-01-01 00:00 UTC and moves only when a test moves it."""
        return self.env.now().timestamp()

    async def tick(self):
        with self.env._bot_scope():
            self.bot.spawn(self.bot.tick())
        await self.settle()

    async def advance(self, seconds=0, *, minutes=0, hours=0, days=0):
        """Jumps the clock, then ticks once."""
        await self.env.advance_time(seconds + 60 * minutes + 3600 * hours + 86400 * days)
        await self.tick()

    async def restart(self, down_for=0):
        """A new bot on the same data, after `down_for` seconds. It has not ticked yet."""
        await self.settle()
        await self.bot.database.close()
        self.env.backend.advance_clock(down_for)
        self.bot = self._new_bot()
        await self.env.restart_bot(self.bot)
        self.check()

    async def together(self, *presses):
        """Delivers clicks made by `user.press` at the same instant, and returns their responses."""
        start = len(self.sent)
        results = [send() for send in presses]
        await self.settle()
        return [Response(self.env.backend, result, self.sent[start:]) for result in results]

    # Checks

    async def settle(self):
        await self.env.settle()
        self.check()

    def check(self):
        problems = self._take_problems()
        assert not problems, "\n".join(problems)

    @contextmanager
    def expect_problems(self):
        """Collects in a list, instead of failing, the problems of the actions inside. There must be some."""
        found = []
        with mock.patch.object(self, "check", lambda: found.extend(self._take_problems())):
            yield found
        assert found, "no error was logged and every interaction was answered"

    def _take_problems(self):
        problems = [*self.errors.found, *self.wire.problems]
        self.errors.found.clear()
        self.wire.problems.clear()
        raised, self._errors_seen = self.env.errors_since(self._errors_seen), self.env.error_cursor
        # A command's error has been through the bot's own handler, which logs those that are faults.
        problems += [repr(error) for error in raised if not isinstance(error, app_commands.AppCommandError)]
        records = list(self.env.backend.interactions.values())
        for record in records[self._checked :]:
            if not record.responded or record.loading:
                problems.append(f"an interaction was left unanswered: {record.command_name or record.type}")
        self._checked = len(records)
        return problems
