"""The loopback Discord's REST API: the routes that the bot uses, and faults to put in their way."""

import asyncio
import json
import re
import time
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime
from fnmatch import fnmatchcase

from aiohttp import web

from simulator.limits import NONCE_SECONDS, violations

EPHEMERAL, LOADING, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 15


class Refused(Exception):
    """An error response, with Discord's status, code and message."""

    def __init__(self, status, code, message):
        self.status, self.body = status, {"code": code, "message": message}


@dataclass
class Fault:
    """For the next `times` requests that match: wait `delay` seconds, then answer `status` if it is given."""

    method: str
    path: str  # a glob, such as "/channels/*/messages"
    status: int | None = None
    code: int = 0
    times: int = 1
    delay: float = 0
    applied: bool = False  # the request takes effect first, so only its receipt is late or lost
    retry_after: float = 0.05


class Rest:
    """Answers the bot's HTTP requests, counts them and checks them against Discord's limits."""

    def __init__(self, discord):
        self._discord = discord
        self._nonces = {}
        self.faults = []
        self.requests = Counter()  # by method and route, as "POST /channels/*/messages"
        self.repeats_dropped = 0
        self.logins_left = 1000
        self.nonce_seconds, self.acknowledge_seconds = NONCE_SECONDS, 3
        self.latency = None  # gives the seconds that a request, and then its receipt, spends on the way
        self.rate_limits = None  # a `RateLimits`, to enforce them
        self._routes = [
            (f"{method} {route}", method, re.compile(route.replace("*", "([^/]+)")), handler)
            for method, route, handler in (
                ("POST", "/interactions/*/*/callback", self._callback),
                ("POST", "/webhooks/*/*", self._follow_up),
                *((verb, "/webhooks/*/*/messages/*", self._own_message) for verb in ("GET", "PATCH", "DELETE")),
                ("POST", "/channels/*/messages", self._post),
                ("GET", "/channels/*/messages", self._history),
                *((verb, "/channels/*/messages/*", self._channel_message) for verb in ("GET", "PATCH", "DELETE")),
                *((verb, "/channels/*", self._channel) for verb in ("GET", "PATCH")),
                ("POST", "/channels/*/threads", self._thread),
                ("POST", "/channels/*/messages/*/threads", self._thread),
                ("PUT", "/channels/*/thread-members/*", lambda *_: None),
                ("POST", "/users/@me/channels", lambda _, body: discord.dm_channel(int(body["recipient_id"]))),
                ("GET", "/guilds/*/members/*", self._member),
                ("GET", "/users/@me", lambda *_: discord.bot_user),
                ("GET", "/oauth2/applications/@me", self._application),
                ("GET", "/gateway/bot", self._gateway),
                ("PUT", "/applications/*/commands", self._commands),
            )
        ]

    async def handle(self, request):
        method, path = request.method, "/" + request.match_info["path"]
        try:
            body, files = await _read(request)
        except ConnectionError:  # the bot was killed as it spoke
            return web.Response(status=400)
        name, handler, arguments = self._route(method, path)
        self.requests[name] += 1
        if self._discord.check_limits:
            self._discord.problems += [f"{name}: {fault}" for fault in violations(method, path, body, files)]
        signed = path.startswith(("/interactions/", "/webhooks/"))
        if not signed and request.headers.get("Authorization") != f"Bot {self._discord.token}":
            return _json({"code": 0, "message": "401: Unauthorized"}, 401)
        headers, too_fast = self.rate_limits.spend(name, arguments) if self.rate_limits and not signed else ({}, None)
        if too_fast:
            return _json(too_fast, 429, headers)

        def apply():
            try:
                return _json(handler(method, request.query if method == "GET" else body, *arguments), 200, headers)
            except Refused as refusal:
                return _json(refusal.body, refusal.status, headers)

        fault = next((f for f in self.faults if f.times and f.method == method and fnmatchcase(path, f.path)), None)
        if fault is None and self.latency:
            fault = Fault(method, path, delay=self.latency(), applied=True)
            await asyncio.sleep(self.latency())
        if fault is None:
            return apply()
        fault.times -= 1
        response = apply() if fault.applied else None
        await asyncio.sleep(fault.delay)
        if fault.status:
            return _json({"code": fault.code, "message": "Injected", "retry_after": fault.retry_after}, fault.status)
        return apply() if response is None else response

    def _route(self, method, path):
        for name, verb, pattern, handler in self._routes:
            if verb == method and (match := pattern.fullmatch(path)):
                return name, handler, match.groups()
        self._discord.problems.append(f"the loopback has no route for {method} {path}")
        raise web.HTTPNotFound

    def _application(self, method, body):
        user = self._discord.bot_user
        about = {"name": "highlander", "description": "", "icon": None, "verify_key": "", "flags": 0}
        about["integration_types_config"] = {"0": {}, "1": {}}
        return {"id": user["id"], "owner": user, "bot_public": True, "bot_require_code_grant": False, **about}

    def _member(self, method, query, server_id, user_id):
        if int(user_id) in self._discord.departed:
            raise Refused(404, 10007, "Unknown Member")
        return self._discord.member_payload(int(user_id))

    def _gateway(self, method, body):
        limit = {"total": 1000, "remaining": self.logins_left, "reset_after": 3_600_000, "max_concurrency": 1}
        return {"url": self._discord.gateway_url, "shards": self._discord.shards, "session_start_limit": limit}

    def _commands(self, method, body, application_id):
        self._discord.commands = {command["name"]: command for command in body}
        stamp = {"application_id": application_id, "description": ""}
        return [{**stamp, **command, "id": str(self._discord.new_id())} for command in body]

    def _callback(self, method, body, interaction_id, token):
        call = self._discord.calls.get(token)
        if call and call.seconds is not None:
            raise Refused(400, 40060, "Interaction has already been acknowledged.")
        if call is None or time.perf_counter() - call.sent_at > self.acknowledge_seconds:
            raise Refused(404, 10062, "Unknown interaction")
        kind, data = body["type"], body.get("data") or {}
        if kind in (4, 5):
            call.original = self.create(call.channel, data, LOADING if kind == 5 else 0)
        elif kind in (6, 7):
            call.original = self._discord.messages.get(call.source["id"]) or dict(call.source)
        if kind == 7:
            self._edit(call.original, data)
        call.acknowledge(kind, data)
        if kind in (4, 7):
            call.answer(call.original)
        about = {"id": interaction_id, "type": call.type}
        if call.original:
            about |= {"response_message_id": call.original["id"], "response_message_loading": kind == 5}
        resource = {"type": kind, **({"message": call.original} if kind in (4, 7) else {})}
        return {"interaction": about, "resource": resource}

    def _acknowledged(self, token):
        call = self._discord.calls.get(token)
        if call is None:
            raise Refused(401, 50027, "Invalid Webhook Token")
        if call.seconds is None:
            raise Refused(404, 10015, "Unknown Webhook")
        return call

    def _follow_up(self, method, body, application_id, token):
        call = self._acknowledged(token)
        thinking = call.original and call.original["flags"] & LOADING
        return call.answer(self._edit(call.original, body) if thinking else self.create(call.channel, body))

    def _own_message(self, method, body, application_id, token, message_id):
        call = self._acknowledged(token)
        others = (message for message in call.messages if message["id"] == message_id)
        message = self._on_message(method, body, call.original if message_id == "@original" else next(others, None))
        return call.answer(message) if method == "PATCH" else message

    def _post(self, method, body, channel_id):
        channel = self._channel("GET", None, channel_id)
        nonce = str(body["nonce"]) if body.get("enforce_nonce") else None
        earlier, when = self._nonces.get(nonce, (None, 0))
        if earlier and time.perf_counter() - when < self.nonce_seconds:
            self.repeats_dropped += 1
            return earlier
        message = self.create(int(channel["id"]), body)
        if nonce:
            self._nonces[nonce] = (message, time.perf_counter())
        return message

    def _history(self, method, query, channel_id):
        self._channel("GET", None, channel_id)
        posted, limit = self._discord.posted(int(channel_id)), int(query["limit"])
        if "after" not in query:
            return posted[::-1][:limit]
        return [message for message in posted if int(message["id"]) > int(query["after"])][:limit][::-1]

    def _channel_message(self, method, body, channel_id, message_id):
        self._channel("GET", None, channel_id)
        return self._on_message(method, body, self._discord.messages.get(message_id))

    def _on_message(self, method, body, message):
        if message is None:
            raise Refused(404, 10008, "Unknown Message")
        if method == "DELETE":
            self._discord.messages.pop(message["id"], None)
            return None
        return self._edit(message, body) if method == "PATCH" else message

    def _channel(self, method, body, channel_id):
        if int(channel_id) not in self._discord.channels:
            raise Refused(404, 10003, "Unknown Channel")
        return self._discord.channels[int(channel_id)]

    def _thread(self, method, body, channel_id, message_id=None):
        parent = self._channel("GET", None, channel_id)
        thread = self._discord.add_channel(int(parent["guild_id"]), parent=int(channel_id), name=body["name"])
        return self._discord.channels[thread]

    def create(self, channel_id, body, flags=0):
        message = {
            "id": str(self._discord.new_id()),
            "channel_id": str(channel_id),
            "type": 0,
            "author": self._discord.bot_user,
            "content": "",
            "embeds": [],
            "components": [],
            "attachments": [],
        }
        self._edit(message, body)
        allowed = body.get("allowed_mentions") or {"parse": ["users"]}
        named = dict.fromkeys(re.findall(r"<@(\d+)>", message["content"]))
        permitted = named if "users" in allowed.get("parse", ()) else set(map(str, allowed.get("users", ())))
        message["pings"] = [int(user) for user in named if user in permitted]
        message["flags"] = (body.get("flags") or 0) | flags
        if not message["flags"] & EPHEMERAL:
            self._discord.messages[message["id"]] = message
            self._discord.history[channel_id].append(message["id"])
            self._discord.arrivals[channel_id].set()
        return message

    def _edit(self, message, body):
        for key, empty in (("content", ""), ("embeds", []), ("components", [])):
            if key in body:
                message[key] = body[key] or empty
        if "attachments" in body:
            blank = {"filename": "", "size": 0, "url": "", "proxy_url": ""}
            message["attachments"] = [{**blank, **file} for file in body["attachments"]]
        if "flags" in message:  # it is not being created
            message["edited_timestamp"] = datetime.now(UTC).isoformat()
        message["flags"] = message.get("flags", 0) & ~LOADING | (body.get("flags") or 0) & COMPONENTS_V2
        return message


async def _read(request):
    if request.content_type != "multipart/form-data":
        data = await request.read()
        return (json.loads(data) if data else None), {}
    files = {}
    async for part in await request.multipart():
        files[part.filename or part.name] = bytes(await part.read())
    return json.loads(files.pop("payload_json")), files


def _json(body, status=200, headers=None):
    if body is None:
        return web.Response(status=204)
    # discord.py wants exactly this content type, and takes a 429 without `Via` for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback", **(headers or {})}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)
