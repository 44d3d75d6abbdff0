"""The buttons that open an event's screens. The module of each screen answers its own."""

from typing import Any

from discord import ButtonStyle
from discord.ui import Button

from bot.discord_ui.kit.controls import button
from bot.service.tournaments.overview import Overview
from bot.store.tournaments.records import Tournament


def my_match(tournament: Tournament) -> Button[Any]:
    return button("My match", f"event:mine:{tournament.id}", ButtonStyle.primary)


def find_a_game(tournament: Tournament) -> Button[Any]:
    return button("Find a game", f"event:play:{tournament.id}:ask", ButtonStyle.success)


def standings(tournament: Tournament) -> Button[Any]:
    return button("Standings" if tournament.round else "Players", f"event:list:{tournament.id}:standings:0")


def on_its_message(overview: Overview) -> list[list[Button[Any]]]:
    """In rows that fit across a phone."""
    tournament, number = overview.tournament, overview.tournament.id
    playing, entry = [standings(tournament)], []
    if tournament.status == "running":
        playing.insert(0, my_match(tournament))
        if tournament.settings.system == "ladder":
            playing.insert(0, find_a_game(tournament))
    if overview.takes_decks:
        entry.append(button("Join", f"event:join:{number}", ButtonStyle.success))
    if tournament.is_open:
        entry.append(button("Drop", f"event:drop:{number}:ask"))
    if tournament.status == "signup":
        return [[*entry, *playing, button("Start", f"event:start:{number}:ask")]]
    if tournament.revealed:
        (entry or playing).append(button("Decks", f"event:decks:{number}:0"))
    return [row for row in (playing, entry) if row]
