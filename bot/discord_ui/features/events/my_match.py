"""Where a player stands in an event just now, and finding a game on a ladder."""

from typing import Any

import discord

from bot.discord_ui.features.events import wording
from bot.discord_ui.features.events.buttons import find_a_game
from bot.discord_ui.features.events.finding import EVENT, EventName, event_meant, event_numbered, event_option
from bot.discord_ui.features.events.group import event_group
from bot.discord_ui.features.events.losses import drop_if_gone
from bot.discord_ui.features.lobby.wording import link_button
from bot.discord_ui.features.match.requests import matches_of
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import Control, button
from bot.discord_ui.kit.deferring import answer
from bot.discord_ui.kit.replies import view_of
from bot.discord_ui.kit.text import escape
from bot.errors import UserError
from bot.service.clocks.limits import duration_text
from bot.service.tournaments import ladder, places
from bot.service.tournaments.overview import Overview, overview
from bot.service.tournaments.wording import round_name
from bot.store.tournaments.records import Entrant, Pairing, Tournament


@event_group.command(name="match")
@event_option
async def my_match(interaction: Interaction, event: EventName = "") -> None:
    """Your opponent, thread and deadline in an event."""
    await _show(interaction, await event_meant(interaction, event))


class MyMatchButton(Control, template=f"event:mine:{EVENT}"):
    async def use(self, interaction: Interaction) -> None:
        await _show(interaction, await event_numbered(interaction, self.fields["event"]))


async def _show(interaction: Interaction, tournament: Tournament) -> None:
    matches, server = matches_of(interaction), tournament.server_id
    current = await overview(matches, server, tournament.id)
    if not (entrant := current.entrant_of(interaction.user.id)):
        raise UserError("You are not in that event." + " `/event join` enters you." * current.takes_decks)
    pairing, lines, controls = _latest(current, entrant), [wording.title(tournament)], list[discord.ui.Item[Any]]()
    if pairing and pairing.result is None and tournament.is_open:
        opponent = current.entrants[pairing.opponent_of(entrant.number)]
        if await drop_if_gone(interaction.client, server, opponent.user_id):
            await answer(interaction, f"{escape(opponent.name)} has left this server, and so the event.")
            return
        duels = current.duels.get(pairing.id)
        moved_to = await places.channel_of_match(matches, duels[-1].match_id or 0) if duels else None
        lines += _playing(current, entrant, pairing)
        if place := moved_to or pairing.thread_id:
            # Not a mention, which Discord may show as unknown for an archived thread.
            controls.append(link_button("Go to the match", server, place))
        else:
            lines.append("Its thread is not open yet. I will ping you there, and your time starts then.")
    else:
        lines += [_result(current, entrant, pairing)] if pairing and pairing.result else []
        lines.append(_what_next(current, entrant))
        if tournament.settings.system == "ladder" and tournament.status == "running" and entrant.status == "entered":
            controls.append(_ladder_button(tournament, waiting=entrant.asked_at is not None))
    controls.append(button("My deck", f"event:deck:{tournament.id}"))
    await answer(interaction, "\n".join(lines + wording.troubles(current)), view=view_of(*controls))


def _latest(current: Overview, entrant: Entrant) -> Pairing | None:
    return next((one for one in reversed(current.field.pairings) if entrant.number in one.players), None)


def _playing(current: Overview, entrant: Entrant, pairing: Pairing) -> list[str]:
    opponent = current.entrants[pairing.opponent_of(entrant.number)]
    lines = [f"In {round_name(current.tournament, pairing.round)} you play **{escape(opponent.name)}**."]
    score = current.score(pairing)
    if any(score):
        own, theirs = score if entrant.number == pairing.a else score[::-1]
        lines.append(
            f"In duels it is {own}–{theirs} to you." if own >= theirs else f"You trail {own}–{theirs} in duels."
        )
    if pairing.called_at:
        lines.append("Time has been called, so it is in End Game.")
    elif pairing.deadline and pairing.thread_due_at is None:
        lines.append(f"Time is called {wording.when(pairing.deadline)}.")
    return lines


def _result(current: Overview, entrant: Entrant, pairing: Pairing) -> str:
    name = round_name(current.tournament, pairing.round)
    if pairing.b is None:
        return f"You had a bye in {name}."
    did = "drew with" if pairing.winner is None else "beat" if pairing.winner == entrant.number else "lost to"
    return f"In {name} you {did} {escape(current.entrants[pairing.opponent_of(entrant.number)].name)}."


def _what_next(current: Overview, entrant: Entrant) -> str:
    tournament = current.tournament
    if tournament.champion == entrant.number:
        return "You are the champion."
    if not tournament.is_open:
        return "The event is over." if tournament.status == "over" else "The event was cancelled."
    if entrant.status == "waiting":
        waiting = [one for one in current.field.entrants if one.status == "waiting"]
        return f"You are number {waiting.index(entrant) + 1} on the waiting list."
    if entrant.status == "disqualified":
        return "You were disqualified."
    if entrant.status == "dropped":
        text = (
            "You were withdrawn, as you made no move." if _was_absent(current, entrant) else "You have left the event."
        )
        return text + " `/event join` brings you back." * current.takes_entries
    if tournament.status == "signup":
        return "You have a place. The event has not started."
    if tournament.settings.system == "ladder":
        return "You have no game just now." if entrant.asked_at is None else "You are waiting for an opponent."
    if tournament.cut_after is not None and not entrant.cut_seed:
        return "You did not make the cut."
    if any(one.out and one.player == str(entrant.number) for one in current.cut_standings or current.standings):
        return "You are knocked out."
    return "This round's other matches must end first. I will ping you if you play in the next."


def _was_absent(current: Overview, entrant: Entrant) -> bool:
    last = _latest(current, entrant)
    if last is None or last.decided != "no-show" or last.winner == entrant.number:
        return False
    return entrant.dropped == last.round or current.tournament.settings.system == "ladder"


def _ladder_button(tournament: Tournament, *, waiting: bool) -> discord.ui.Button[Any]:
    if waiting:
        return button("Stop waiting", f"event:play:{tournament.id}:stop")
    return find_a_game(tournament)


@event_group.command()
@event_option
async def play(interaction: Interaction, event: EventName = "") -> None:
    """Find a game on a ladder."""
    await _find_a_game(interaction, await event_meant(interaction, event))


class LadderButton(Control, template=f"event:play:{EVENT}:(?P<wish>ask|stop)"):
    async def use(self, interaction: Interaction) -> None:
        tournament = await event_numbered(interaction, self.fields["event"])
        if self.fields["wish"] == "ask":
            await _find_a_game(interaction, tournament)
            return
        await ladder.stop_asking(matches_of(interaction), tournament.server_id, tournament.id, interaction.user.id)
        await answer(interaction, "You are no longer waiting.", view=view_of(_ladder_button(tournament, waiting=False)))


async def _find_a_game(interaction: Interaction, tournament: Tournament) -> None:
    if opponent := await ladder.ask(matches_of(interaction), tournament.server_id, tournament.id, interaction.user.id):
        await answer(interaction, f"You play **{escape(opponent.name)}**. I will ping you both in a thread.")
        return
    longest = duration_text(tournament.settings.round_length)
    text = f"Nobody is free to play you yet. You wait for up to {longest}, and I will ping you when someone is."
    await answer(interaction, text, view=view_of(_ladder_button(tournament, waiting=True)))


CONTROLS = (MyMatchButton, LadderButton)
