"""A small Discord on 127.0.0.1, for a real `highlander serve` process. Users, servers and channels are plain ids."""

import asyncio
import time
from collections import defaultdict
from dataclasses import dataclass

from aiohttp import web

from simulator.limits import readable, walk
from simulator.loopback.gateway import Gateway
from simulator.loopback.process import Process
from simulator.loopback.rest import Fault, Rest

_EPOCH = 1_420_070_400_000
_WHEN = "2026-01-01T00:00:00+00:00"
_EVERY_PERMISSION = str((1 << 50) - 1)
_MEMBER = {"roles": [], "joined_at": _WHEN, "flags": 0, "deaf": False, "mute": False}


@dataclass(frozen=True)
class Mention:
    """A user as the value of a slash command's option."""

    id: int


class Interaction:
    """One interaction. Awaiting it waits for its first answer after any "thinking"."""

    def __init__(self, token, kind, user, channel, asked, source):
        self.token, self.type, self.user, self.channel = token, kind, user, channel
        self.asked, self.source = asked, source
        self.sent_at = time.perf_counter()
        self.seconds = None  # until it was acknowledged
        self.original = self.data = None  # `data` holds a modal or the choices
        self.messages = []
        self.deferred = self.moved = False  # `moved` is for a PlayerPair to set
        self.acknowledged, self.answered = asyncio.Event(), asyncio.Event()

    def acknowledge(self, kind, data):
        self.seconds = time.perf_counter() - self.sent_at
        self.deferred = kind in (5, 6)
        self.acknowledged.set()
        if kind in (8, 9):
            self.data = data
            self.answered.set()

    def answer(self, message):
        if all(message is not known for known in self.messages):
            self.messages.append(message)
        self.answered.set()
        return message

    async def wait(self, seconds=30):
        async with asyncio.timeout(seconds):
            await self.answered.wait()
        return self

    def __await__(self):
        return self.wait().__await__()

    @property
    def message(self):
        return self.messages[0]

    @property
    def text(self):
        return "\n".join(map(readable, self.messages))


class Loopback:
    """Discord's REST API and gateway. It listens inside `async with`, and then kills the processes that it started."""

    token = "loopback.secret.token"

    def __init__(self, shards=1, check_limits=True):
        self.shards, self.check_limits = shards, check_limits
        self._count = 0
        self.bot_user = {**_user(self.new_id()), "bot": True}
        self.servers = {}  # id: its channels' ids
        self.channels, self.commands, self._dms = {}, {}, {}
        self.messages = {}  # the public ones, by id as text
        self.history = defaultdict(list)  # their ids by channel, oldest first
        self.arrivals = defaultdict(asyncio.Event)  # by channel; set when a message is posted there
        self.calls = {}  # by token; drop a call from here to expire its token
        self.problems, self.processes = [], []
        self.managers = set()  # users with every permission
        self.departed = set()  # users who have left every server
        self.gateway, self.rest = Gateway(self), Rest(self)

    async def __aenter__(self):
        app = web.Application(client_max_size=1 << 25)
        app.router.add_get("/gateway", self.gateway.handle)
        app.router.add_route("*", "/api/v10/{path:.*}", self.rest.handle)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        port = self._runner.addresses[0][1]
        self.api_base, self.gateway_url = f"http://127.0.0.1:{port}/api/v10", f"ws://127.0.0.1:{port}/gateway"
        return self

    async def __aexit__(self, *_):
        for process in self.processes:
            await process.kill()
        await self._runner.cleanup()

    async def start(self, data, *command, **variables):
        """Starts `highlander serve`, or `command`, pointed here and with its data in the folder `data`."""
        settings = {
            "DISCORD_TOKEN": self.token,
            "DISCORD_API_BASE": self.api_base,
            "DISCORD_GATEWAY_URL": self.gateway_url,
            "HIGHLANDER_DATA": str(data),
            "HIGHLANDER_MODEL": "off",
            "HIGHLANDER_HEALTH": "127.0.0.1:0",
            "HIGHLANDER_LOG_FORMAT": "json",
        }
        self.processes.append(await Process.start(command, settings | variables))
        return self.processes[-1]

    async def serve(self, data, **variables):
        """As `start`, and waits until the bot is ready."""
        process = await self.start(data, **variables)
        await process.logged("Ready")
        return process

    def fail(self, method, path, status=None, **how):
        """Delays or fails the next requests that match. Returns the `Fault`, whose fields are the options."""
        self.rest.faults.append(fault := Fault(method, path, status, **how))
        return fault

    # Places

    def new_id(self, shard=0):
        """As on Discord, an id tells when it was made, and a server's id tells its shard."""
        now = int(time.time() * 1000) - _EPOCH
        moment = now + (shard - now) % self.shards
        self._count += 1
        return moment << 22 | self._count % (1 << 22)

    def shard_of(self, server):
        return ((server or 0) >> 22) % self.shards

    def add_server(self, shard=0, id=None):
        self.servers[server := id or self.new_id(shard)] = []
        self.gateway.dispatch(server, "GUILD_CREATE", self.server_payload(server))
        return server

    def add_channel(self, server, parent=None, id=None, name="duel"):
        """A text channel, or a thread in `parent`."""
        channel = id or self.new_id()
        payload = {"id": str(channel), "guild_id": str(server), "name": name, "type": 0, "position": 0}
        if parent:
            state = {"archived": False, "auto_archive_duration": 10080, "archive_timestamp": _WHEN}
            payload |= {"type": 11, "parent_id": str(parent), "owner_id": self.bot_user["id"]}
            payload |= {"message_count": 0, "member_count": 1, "thread_metadata": state}
        self.channels[channel] = payload
        self.servers[server].append(channel)
        self.gateway.dispatch(server, "THREAD_CREATE" if parent else "CHANNEL_CREATE", payload)
        return channel

    def delete_channel(self, channel):
        payload = self.channels.pop(channel)
        event = "THREAD_DELETE" if "parent_id" in payload else "CHANNEL_DELETE"
        self.gateway.dispatch(int(payload["guild_id"]), event, payload)

    def threads(self, channel):
        """The threads in a channel, oldest first."""
        return [place for place in self.channels.values() if place.get("parent_id") == str(channel)]

    def dm_channel(self, user):
        channel = self._dms.setdefault(user, self.new_id())
        return self.channels.setdefault(channel, {"id": str(channel), "type": 1, "recipients": [_user(user)]})

    def server_payload(self, server):
        channels = [self.channels[channel] for channel in self.servers[server] if channel in self.channels]
        return {
            "id": str(server),
            "name": "Holy Ground",
            "roles": [{"id": str(server), "name": "@everyone", "permissions": _EVERY_PERMISSION}],
            "members": [{**_MEMBER, "user": self.bot_user}],
            "channels": [channel for channel in channels if channel["type"] == 0],
            "threads": [channel for channel in channels if channel["type"] == 11],
        }

    def member_payload(self, user):
        return {**_MEMBER, "user": _user(user)}

    def posted(self, channel):
        """The public messages in a channel. Each is Discord's dict, plus `pings`: the users whom it notified."""
        return [self.messages[id] for id in self.history[channel] if id in self.messages]

    # What users do. Each is sent at once and returns an Interaction.

    def slash(self, user, channel, command, /, focused=None, **options):
        """With `focused`, the name of the option being typed, this is an autocomplete."""
        name, *path = command.split()
        types = {bool: 5, int: 4, str: 3, Mention: 6}
        nested = [
            {"name": key, "type": types[type(value)], "value": value, "focused": key == focused}
            | ({"value": str(value.id)} if isinstance(value, Mention) else {})
            for key, value in options.items()
        ]
        for depth, word in enumerate(reversed(path)):
            nested = [{"name": word, "type": 2 if depth else 1, "options": nested}]
        named = [value.id for value in options.values() if isinstance(value, Mention)]
        resolved = {"users": {str(id): _user(id) for id in named}, "members": {str(id): _MEMBER for id in named}}
        data = {"id": "1", "name": name, "type": 1, "options": nested, "resolved": resolved}
        return self._interact(4 if focused else 2, user, channel, data, None)

    def click(self, user, message, label, values=None):
        """Uses the control with that label or custom_id; `values` are for a menu."""
        found = [part for part in walk(message["components"]) if label in (part.get("label"), part.get("custom_id"))]
        assert found, f"no control {label!r} in {message}"
        return self.use(user, message, found[0], values)

    def use(self, user, message, control, values=None):
        data = {"custom_id": control["custom_id"], "component_type": control["type"], "values": values or []}
        return self._interact(3, user, int(message["channel_id"]), data, message)

    def repeat(self, call):
        return self._interact(call.type, call.user, call.channel, call.asked, call.source)

    def _interact(self, kind, user, channel, data, source):
        interaction_id, place = self.new_id(), self.channels[channel]
        token = f"interaction-secret-{interaction_id}"
        event = {
            "id": str(interaction_id),
            "application_id": self.bot_user["id"],
            "type": kind,
            "token": token,
            "version": 1,
            "data": data,
            "channel_id": str(channel),
            "channel": place,
            "app_permissions": _EVERY_PERMISSION,
            "attachment_size_limit": 10 << 20,
            **({"message": source} if source else {}),
        }
        if server := place.get("guild_id"):
            permissions = _EVERY_PERMISSION if user in self.managers else "0"
            event |= {"guild_id": server, "member": {**self.member_payload(user), "permissions": permissions}}
        else:
            event["user"] = _user(user)
        call = self.calls[token] = Interaction(token, kind, user, channel, data, source)
        self.gateway.dispatch(int(server or 0), "INTERACTION_CREATE", event)
        return call


def _user(user_id):
    return {"id": str(user_id), "username": f"user{user_id}", "discriminator": "0", "avatar": None}
