"""The requests that Discord refuses for what they hold, or for the state of a server.

Discord documents the codes but not their HTTP statuses, so a test chooses the status.
"""

import re

from simcord.backend.errors import BackendError

from simulator.limits import readable

_CHANNEL = re.compile(r"/channels/(\d+)/(messages|threads)")


def interaction_of(backend, path):
    """The interaction that a request answers, if any."""
    parts = path.split("/")
    if parts[1] == "interactions":
        return backend.interactions.get(int(parts[2]))
    if parts[1] == "webhooks" and parts[3] in backend.interaction_tokens:
        return backend.interaction_by_token(parts[3])
    return None


def is_archived(channel):
    return bool(channel.thread_metadata and channel.thread_metadata.archived)


class Refusals:
    """Each method adds a rule, which holds until `lift`. `refused` lists the code of every request that one met."""

    def __init__(self):
        self._rules = []
        self.refused = []
        self.archived_status = 400

    def lift(self):
        self._rules.clear()

    def words(self, word, *, status, code=200000):
        """A server's messages that show the word: AutoMod, or with another code the link filter or a bad body."""
        self._add(("post", "answer"), status, code, lambda body, uploads: word in readable(body))

    def posts(self, *, status, code):
        """Every message in a server's channel that answers no interaction."""
        self._add(("post",), status, code)

    def uploads(self, *, status, code=400001):
        """A server's messages with a file: its upload limit, or with 40005 their size."""
        self._add(("post", "answer"), status, code, lambda body, uploads: bool(uploads))

    def opening_dms(self, *, status, code=40003):
        self._add(("open dm",), status, code)

    def threads(self, *, status, code=160006):
        self._add(("thread",), status, code)

    def thread_titles(self, word, *, status):
        self._add(("thread",), status, 200001, lambda body, uploads: word in body["name"])

    def check(self, backend, method, path, body, uploads):
        if not self._rules or method not in ("POST", "PATCH"):
            return
        kind, body = _kind(backend, path), (body or {})
        for kinds, status, code, applies in self._rules:
            if kind in kinds and applies(body.get("data") or body, uploads):
                self.refused.append(code)
                raise BackendError(status, code, "Refused")

    def _add(self, kinds, status, code, applies=lambda body, uploads: True):
        self._rules.append((kinds, status, code, applies))


def _kind(backend, path):
    if path == "/users/@me/channels":
        return "open dm"
    if record := interaction_of(backend, path):
        return "answer" if backend.get_channel(record.channel_id).guild_id else None
    if (route := _CHANNEL.match(path)) and backend.get_channel(int(route[1])).guild_id:
        return "post" if route[2] == "messages" else "thread"
    return None
