"""Sits between the bot and simcord's routes: records, checks limits, and models what simcord leaves out."""

import copy
import re

from simcord.backend.errors import BackendError

from simulator.in_process.refusals import Refusals, interaction_of, is_archived
from simulator.in_process.shown import Sent
from simulator.limits import NONCE_SECONDS, violations

_CHANNEL_MESSAGE = re.compile(r"/channels/(\d+)/messages(?:/(\d+))?")


class Wire:
    def __init__(self, dispatch):
        self._dispatch = dispatch
        self._nonces = {}
        self.sent = []
        self.problems = []
        self.closed_dms = set()
        self.refusals = Refusals()

    def __call__(self, backend, method, path, *, json=None, files=None, **rest):
        uploads = {}
        for file in files or ():
            uploads[file.filename] = file.fp.read()
            file.reset()
        self.problems += [f"{method} {path}: {fault}" for fault in violations(method, path, json, uploads)]
        self.refusals.check(backend, method, path, json, uploads)
        self._check_answer(backend, method, path, json)
        nonce = None
        if (route := _CHANNEL_MESSAGE.fullmatch(path)) and method in ("POST", "PATCH"):
            self._check_channel(backend, backend.get_channel(int(route[1])), sending=method == "POST")
            nonce = str(json["nonce"]) if json.get("enforce_nonce") else None
            earlier, when = self._nonces.get(nonce, (None, 0))
            if earlier and backend.clock.elapsed - when < NONCE_SECONDS:
                return earlier
        answer = self._dispatch(backend, method, path, json=json, files=files, **rest)
        if nonce:
            self._nonces[nonce] = (answer, backend.clock.elapsed)
        if method in ("POST", "PATCH"):
            self._record(backend, method, path, copy.deepcopy(json), uploads, answer)
        return answer

    def _check_answer(self, backend, method, path, body):
        if not (record := interaction_of(backend, path)):
            return
        if method == "POST" and path.startswith("/webhooks/") and record.loading:
            self.problems.append(f"{method} {path}: a follow-up in place of “thinking” is deprecated")
        edits = body["type"] == 7 if path.endswith("/callback") else method == "PATCH" and not record.loading
        if edits and is_archived(backend.get_channel(record.channel_id)):
            raise BackendError(self.refusals.archived_status, 50083, "Thread is archived")

    def _check_channel(self, backend, channel, *, sending):
        if self.closed_dms.intersection(channel.recipient_ids):
            raise BackendError(403, 50007, "Cannot send messages to this user")
        thread = channel.thread_metadata
        if thread and thread.archived:
            # A new message wakes an archived thread unless it is locked; an edit never does.
            if thread.locked and sending:
                raise BackendError(403, 160005, "Thread is locked")
            if not sending:
                raise BackendError(self.refusals.archived_status, 50083, "Thread is archived")
            backend.edit_channel(channel.id, {}, thread_metadata={"archived": False})

    def _record(self, backend, method, path, body, uploads, answer):
        kind = "edit" if method == "PATCH" else "message"
        if path.endswith("/callback"):
            record = backend.interactions[int(path.split("/")[2])]
            callback, body = body["type"], body.get("data") or {}
            if callback in (8, 9):
                kind = "choices" if callback == 8 else "modal"
                self.sent.append(Sent(kind, record.channel_id, None, record.user_id, body, {}, ()))
            if callback not in (4, 5, 7):
                return
            kind = "edit" if callback == 7 else "message"
            body = {**body, "deferred": True} if callback == 5 else body
            channel_id, message_id = record.channel_id, record.message_id
        elif path.startswith("/webhooks/") or _CHANNEL_MESSAGE.fullmatch(path):
            channel_id, message_id = int(answer["channel_id"]), int(answer["id"])
            if (
                path.startswith("/webhooks/")
                and backend.interaction_by_token(path.split("/")[3]).message_id == message_id
            ):
                kind = "edit"  # the answer that replaces "thinking"
        else:
            return
        message = backend.get_message(channel_id, message_id)
        only_for = next(iter(backend.get_channel(channel_id).recipient_ids), None)
        if message.is_ephemeral:
            only_for = int(message.interaction_metadata["user"]["id"])
        pings = (*message.ping_user_ids, *message.ping_role_ids) if kind == "message" else ()
        if message.mention_everyone:
            self.problems.append(f"{method} {path}: pinged everyone")
        answers = not path.startswith("/channels/")
        self.sent.append(Sent(kind, channel_id, message_id, only_for, body, uploads, pings, answers))
