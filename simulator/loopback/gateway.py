"""The loopback Discord's gateway: a session for each shard, which can be dropped and resumed."""

import asyncio
import json
import secrets
from collections import deque

from aiohttp import WSMsgType, web

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11


class Session:
    """One shard's session. It keeps its latest events, to send them again on a resume."""

    def __init__(self):
        self.id, self.sequence = secrets.token_hex(8), 0
        self.backlog = deque(maxlen=2000)
        self.outgoing = self.transport = None

    def dispatch(self, event, data):
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.backlog.append((self.sequence, frame))
        if self.outgoing:
            self.outgoing.put_nowait(frame)


class Gateway:
    """Accepts the bot's websockets, and sends each event to the shard of its server."""

    def __init__(self, discord):
        self._discord = discord
        self.sessions = {}  # by shard
        self.identifies = self.resumes = 0
        self.reachable = True
        self.close_code = None  # such as 4004, to refuse every IDENTIFY

    def dispatch(self, server_id, event, data):
        """As on Discord, an event for a shard that never resumes is lost."""
        if session := self.sessions.get(self._discord.shard_of(server_id)):
            session.dispatch(event, data)

    def drop(self, shard=0, *, resumable=True):
        """Cuts the connection with no goodbye."""
        session = self.sessions[shard] if resumable else self.sessions.pop(shard)
        session.outgoing = None
        session.transport.abort()

    async def handle(self, request):
        if not self.reachable:
            raise web.HTTPServiceUnavailable
        socket, outgoing = web.WebSocketResponse(timeout=1), asyncio.Queue()
        await socket.prepare(request)
        writer = asyncio.create_task(_write(socket, outgoing))
        outgoing.put_nowait(json.dumps({"op": HELLO, "d": {"heartbeat_interval": 41250}}))
        try:
            async for frame in socket:
                packet = json.loads(frame.data) if frame.type is WSMsgType.TEXT else {"op": None}
                if packet["op"] == HEARTBEAT:
                    outgoing.put_nowait(json.dumps({"op": HEARTBEAT_ACK}))
                elif packet["op"] == IDENTIFY and (code := self._refusal(packet["d"])):
                    await socket.close(code=code)
                elif packet["op"] in (IDENTIFY, RESUME):
                    session = (self._identify if packet["op"] == IDENTIFY else self._resume)(packet["d"], outgoing)
                    if session:
                        session.transport = request.transport
        finally:
            writer.cancel()
            for session in self.sessions.values():
                if session.outgoing is outgoing:
                    session.outgoing = None
        return socket

    def _refusal(self, data):
        if data["token"] != self._discord.token:
            return 4004
        return 4010 if data.get("shard", [0, 1])[1] != self._discord.shards else self.close_code

    def _identify(self, data, outgoing):
        discord, shard = self._discord, data.get("shard", [0, 1])
        self.identifies += 1
        session = self.sessions[shard[0]] = Session()
        session.outgoing = outgoing
        servers = [server for server in discord.servers if discord.shard_of(server) == shard[0]]
        ready = {
            "v": 10,
            "user": discord.bot_user,
            "guilds": [{"id": str(server), "unavailable": True} for server in servers],
            "session_id": session.id,
            "resume_gateway_url": discord.gateway_url,
            "shard": shard,
            "application": {"id": discord.bot_user["id"], "flags": 0},
        }
        session.dispatch("READY", ready)
        for server in servers:
            session.dispatch("GUILD_CREATE", {**discord.server_payload(server), "unavailable": False})
        return session

    def _resume(self, data, outgoing):
        session = next((session for session in self.sessions.values() if session.id == data["session_id"]), None)
        if session is None:
            outgoing.put_nowait(json.dumps({"op": INVALID_SESSION, "d": False}))
            return None
        self.resumes += 1
        session.outgoing = outgoing
        for sequence, frame in session.backlog:
            if sequence > (data["seq"] or 0):
                outgoing.put_nowait(frame)
        session.dispatch("RESUMED", {})
        return session


async def _write(socket, outgoing):
    try:
        while True:
            await socket.send_str(await outgoing.get())
    except ConnectionError:
        return
