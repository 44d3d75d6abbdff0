"""How each thing in the lobby reads."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from discord import ButtonStyle
from discord.ui import Button

from bot.discord_ui.features.lobby import wording
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import button
from bot.discord_ui.kit.text import clip, escape
from bot.engine import FORMATS, Seat
from bot.service.lobby import listing
from bot.service.lobby.listing import Called, OpenEvent, Part
from bot.service.tournaments.entering import takes_decks, takes_entries
from bot.service.tournaments.settings import SYSTEMS
from bot.store.lobby import Listed
from bot.store.matches.rows import Match

_NAME = 24


class Entry(NamedTuple):
    text: str
    button: Button[Any] | None = None


async def entries(interaction: Interaction, part: Part, chosen: Sequence[Listed], named: bool) -> list[Entry]:
    database = interaction.client.database
    match part:
        case "calls":
            return [_call(one, named) for one in await listing.calls(database, chosen)]
        case "challenges":
            return [_challenge(interaction, one, named) for one in await listing.matches(database, chosen, "offered")]
        case "events":
            now = interaction.client.clock()
            return [_event(one, now, named) for one in await listing.events(database, chosen, interaction.user.id)]
        case "matches":
            return [_match(one, named) for one in await listing.matches(database, chosen, "playing")]


def _call(called: Called, named: bool) -> Entry:
    state = "a judge acted" if called.call.answered else "called"
    return Entry(f"{_link(called.match, named)} · {state} <t:{int(called.call.heard_at)}:R>")


def _challenge(interaction: Interaction, match: Match, named: bool) -> Entry:
    """Only one in this channel is accepted here, as a match may need a thread in the channel where it is accepted."""
    own = match.a_id == interaction.user.id
    whom = "anyone" if match.b_id is None else _name(match, "B", named) if own else "**you**"
    details = [wording.terms(match.rules.format, match.clock)]
    details += ["table mode"] * match.rules.table + ["friendly"] * match.friendly
    details += ["unapproved cards"] * bool(match.unapproved)
    text = f"{'You' if own else _name(match, 'A', named)} v {whom}\n-# {', '.join(details)}"
    if own:
        return Entry(text, button("Withdraw", f"match:off:{match.id}:withdraw"))
    if interaction.channel_id == match.offered_in:
        return Entry(text, button("Accept", f"match:accept:{match.id}", ButtonStyle.success))
    return Entry(text, wording.link_button("Open", match.server_id, match.offered_in, match.message_id))


def _event(event: OpenEvent, now: float, named: bool) -> Entry:
    one, settings, status = event.tournament, event.tournament.settings, event.own and event.own.status
    details = [f"[{SYSTEMS[settings.system]}]({wording.address(one.server_id, one.channel_id, one.message_id)})"]
    details += [FORMATS[settings.rules.format].title, "sign-up" if one.status == "signup" else "under way"]
    details.append(f"{event.entered} of {settings.most_players} players")
    details += ["you are in"] * (status == "entered") + ["you wait for a place"] * (status == "waiting")
    name = escape(clip(one.name, 2 * _NAME)) if named else f"Event {one.id}"
    text = f"{name}\n-# {', '.join(details)}"
    if (status is None and takes_decks(one, now)) or (status == "dropped" and takes_entries(one, now)):
        return Entry(text, button("Join", f"event:join:{one.id}", ButtonStyle.success))
    return Entry(text)


def _match(match: Match, named: bool) -> Entry:
    return Entry(f"{_link(match, named)} · turn {match.turn}")


def _link(match: Match, named: bool) -> str:
    """Not a mention, which Discord may show as unknown for an archived thread."""
    url = wording.address(match.server_id, match.channel_id)
    return f"{_name(match, 'A', named)} v {_name(match, 'B', named)}\n-# [Match {match.id}]({url})"


def _name(match: Match, seat: Seat, named: bool) -> str:
    player = match.player(seat)
    return escape(clip(player.name, _NAME)) if named else f"<@{player.id}>"
