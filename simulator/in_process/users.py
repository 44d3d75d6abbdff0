"""A person using the simulated Discord."""

import copy

from simcord import interactions
from simcord.results import InteractionResult, ResponseMessage

from simulator.in_process.refusals import is_archived
from simulator.in_process.shown import Response
from simulator.limits import walk


class User:
    def __init__(self, sim, actor, channel):
        self._sim, self.actor, self.channel = sim, actor, channel
        self.id, self.name, self.mention = actor.id, actor.name, actor.mention
        self._person = getattr(actor, "user", actor)

    def at(self, channel):
        """The same person in another channel or thread (or its id), joining its server if need be."""
        channel = self._sim.channel_by_id(channel) if isinstance(channel, int) else channel
        return User(self._sim, self._sim.member(self._person, channel.guild), channel)

    @property
    def dm(self):
        """The same person in their direct messages with the bot."""
        return User(self._sim, self._person, self._person.dm_channel)

    @property
    def seen(self):
        """Every `Sent` that was public, in any channel, or for this user alone."""
        return [sent for sent in self._sim.sent if sent.only_for in (None, self.id)]

    async def slash(self, command, /, **options):
        """An option is a plain value, a User, a role, a channel or `(file name, bytes)`."""
        return await self._respond(self.actor.slash(*self._where, command, **_handles(options)))

    async def write(self, text, *, reply_to=None):
        """An ordinary message, which wakes an archived thread. Returns what the bot then posted there."""
        if is_archived(self._sim.env.backend.get_channel(self.channel.id)):
            self._sim.env.backend.edit_channel(self.channel.id, {}, thread_metadata={"archived": False})
        env = self._sim.env
        earlier = reply_to and ResponseMessage(env, env.backend.get_message(reply_to.channel_id, reply_to.id))
        own = await self.actor.send(self.channel, text, reply_to=earlier)
        self._sim.check()
        return [message for message in self._sim.messages(self.channel) if message.id > own.id]

    async def autocomplete(self, command, option, typed="", /, **filled):
        """The choices, as `{name: value}`."""
        choices = await self.actor.autocomplete(*self._where, command, option, typed, **_handles(filled))
        self._sim.check()
        return {choice["name"]: choice["value"] for choice in choices}

    async def click(self, message, label):
        (response,) = await self._sim.together(self.press(message, label))
        return response

    async def double_click(self, message, label):
        return await self._sim.together(self.press(message, label), self.press(message, label))

    async def select(self, message, *labels, menu=""):
        """Picks options by label or value. `menu` is part of the id or placeholder, where that is ambiguous."""
        for part in message.controls:
            offered = {key: o["value"] for o in part.get("options", ()) for key in (o["value"], o["label"])}
            named = menu in part["custom_id"] or menu in (part.get("placeholder") or "")
            if offered and named and not part.get("disabled") and all(label in offered for label in labels):
                assert part.get("min_values", 1) <= len(labels) <= part.get("max_values", 1), part
                values = [offered[label] for label in labels]
                (response,) = await self._sim.together(self._use(message, message.payload, part, values))
                return response
        raise AssertionError(f"no menu offers {labels}: {message}")

    async def forge(self, message, custom_id, values=None):
        """Sends a component id that `message` does not offer, as an old or altered client could."""
        part = {"type": 2, "style": 2, "label": "?", "custom_id": custom_id}
        if values is not None:
            part = {"type": 3, "custom_id": custom_id, "options": [{"label": "?", "value": "?"}]}
        payload = {**message.payload, "components": [{"type": 1, "components": [part]}]}
        (response,) = await self._sim.together(self._use(message, payload, part, values))
        return response

    async def submit(self, response, values):
        """Fills in the modal that `response` opened; `values` is keyed by label or custom_id."""
        parts = [part for part in walk(response.modal["components"]) if part.get("label")]
        ids = {part["label"]: part.get("component", part)["custom_id"] for part in parts}
        filled = {ids.get(key, key): value for key, value in values.items()}
        return await self._respond(self.actor.submit_modal(response.result, filled))

    def press(self, message, label):
        """A click that is not yet sent, for `sim.together`."""
        buttons = [part for part in message.controls if part["type"] == 2 and not part.get("disabled")]
        found = [part for part in buttons if label in (part.get("label"), part["custom_id"])]
        assert found, f"no button {label!r}: {message}"
        return self._use(message, message.payload, found[0], None)

    def _use(self, message, payload, part, values):
        assert message.visible_to(self.id), f"{self.name} cannot see {message}"
        env = self._sim.env

        def send():
            data = {"custom_id": part["custom_id"], "component_type": part["type"]}
            record, event = interactions.base_payload(
                env.backend,
                type=3,
                channel_id=message.channel_id,
                guild_id=env.backend.get_channel(message.channel_id).guild_id,
                user_id=self.id,
                data=data if values is None else {**data, "values": list(values)},
            )
            record.source_message_id = message.id
            env.backend.emit("INTERACTION_CREATE", {**event, "message": copy.deepcopy(payload)})
            return InteractionResult(env, record)

        return send

    @property
    def _where(self):
        archived = self.channel.guild and is_archived(self._sim.env.backend.get_channel(self.channel.id))
        assert not archived, "Discord takes no command in an archived thread"
        return (self.channel,) if self.channel.guild else ()

    async def _respond(self, action):
        start = len(self._sim.sent)
        result = await action
        self._sim.check()
        return Response(self._sim.env.backend, result, self._sim.sent[start:])


def _handles(options):
    return {name: value.actor if isinstance(value, User) else value for name, value in options.items()}
