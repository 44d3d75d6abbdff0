"""What the simulated Discord shows to users."""

import copy
from dataclasses import dataclass

from simcord.backend import serializers

from simulator.limits import readable, walk


@dataclass(frozen=True)
class Sent:
    """One request by the bot that put something before a user."""

    kind: str  # message, edit, choices or modal
    channel_id: int
    message_id: int | None
    only_for: int | None  # the one user who can see it; None when it is public
    payload: dict
    files: dict  # name: bytes
    pings: tuple  # the ids of users and roles
    answers: bool = True  # it was sent as the answer to an interaction

    @property
    def text(self):
        return readable(self.payload)


class Message:
    """A message as it was when this was made. Its buttons can still be pressed once it is stale."""

    def __init__(self, backend, stored):
        self._backend = backend
        self.id, self.channel_id, self.private = stored.id, stored.channel_id, stored.is_ephemeral
        self.visible_to = stored.visible_to
        self.pings = (*stored.ping_user_ids, *stored.ping_role_ids)
        self.payload = copy.deepcopy(dict(serializers.message_payload(backend, stored)))
        self.content, self.embeds = self.payload["content"], self.payload["embeds"]
        self.text = readable(self.payload)
        self.files = {file["filename"]: backend.cdn.get(file["url"]) for file in stored.attachments}
        self.controls = [part for part in walk(self.payload.get("components")) if "custom_id" in part]

    def now(self):
        """The same message after any edits."""
        return Message(self._backend, self._backend.get_message(self.channel_id, self.id))

    @property
    def buttons(self):
        """The labels of the buttons that can be pressed."""
        return [part.get("label") for part in self.controls if part["type"] == 2 and not part.get("disabled")]

    @property
    def options(self):
        """The labels in all its menus."""
        return [option["label"] for part in self.controls for option in part.get("options", ())]

    def __repr__(self):
        return f"<Message {self.text!r} buttons={self.buttons} options={self.options} private={self.private}>"


class Response:
    """All that an interaction got back. Attributes of `Message` are those of its first message."""

    def __init__(self, backend, result, sent):
        self.result, self.sent = result, sent
        self.modal, self.deferred = result.modal, any(item.payload.get("deferred") for item in sent)
        record = result._interaction
        self.edited = record.message_id is not None and record.message_id == record.source_message_id
        shown = [message for message in (result.response, *result.followups) if message]
        self.messages = [Message(backend, message._message) for message in shown]
        changed = any(item.answers and item.message_id == record.message_id for item in sent)
        if self.edited and len(shown) > 1 and not changed:
            self.edited, self.messages = False, self.messages[1:]
        self.text = "\n".join(message.text for message in self.messages)

    @property
    def message(self):
        assert self.messages, f"no message came back (modal: {self.modal})"
        return self.messages[0]

    def __getattr__(self, name):
        return getattr(self.message, name)

    def __repr__(self):
        return f"<Response {self.messages}>"
