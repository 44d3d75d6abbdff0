"""How the application is installed: its settings in the developer portal, and servers that lack its bot user."""

from contextlib import contextmanager
from unittest import mock

from simcord import interactions
from simcord.backend.errors import BackendError
from simcord.http import router

GUILD, USER = 0, 1


@contextmanager
def portal(sim, *install_types, shown=True):
    """Inside, the application allows only these kinds of install. Yields each list of commands that was accepted."""
    dispatch, accepted = router.dispatch, []

    def answer(backend, method, path, *, json=None, **rest):
        if method == "PUT" and path.endswith("/commands"):
            if any(set(command["integration_types"]) - set(install_types) for command in json):
                raise BackendError(400, 50035, "Invalid Form Body")
            accepted.append(json)
        result = dispatch(backend, method, path, json=json, **rest)
        if shown and path == "/oauth2/applications/@me":
            result["integration_types_config"] = {str(kind): {} for kind in install_types}
        return result

    with mock.patch.object(router, "dispatch", answer):
        yield accepted


@contextmanager
def without_bot_user(sim, install_type=GUILD):
    """Inside, the server sends interactions but is not among the bot's: it, or only the user, added the commands."""
    base_payload = interactions.base_payload

    def payload(backend, **fields):
        record, event = base_payload(backend, **fields)
        owner = fields["guild_id"] if install_type == GUILD else fields["user_id"]
        return record, {**event, "authorizing_integration_owners": {str(install_type): str(owner)}}

    sim.env.backend.emit("GUILD_DELETE", {"id": str(sim.server.id)})
    with mock.patch.object(interactions, "base_payload", payload):
        yield
