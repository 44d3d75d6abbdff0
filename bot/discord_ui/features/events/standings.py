"""An event's standings, pairings and bracket in private pages, and what one player's tie-breaks are made of."""

from collections.abc import Sequence
from typing import Any

import discord
from discord import app_commands
from discord.ui import Item

from bot.discord_ui.features.events import wording
from bot.discord_ui.features.events.finding import EVENT, EventName, event_meant, event_numbered, event_option
from bot.discord_ui.features.events.group import event_group
from bot.discord_ui.features.match.requests import matches_of
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import Control, button, menu, option, picked_one
from bot.discord_ui.kit.deferring import answer
from bot.discord_ui.kit.paging import page_buttons, page_note
from bot.discord_ui.kit.replies import reply, view_of_rows
from bot.discord_ui.kit.text import CHOICES, escape
from bot.errors import UserError
from bot.pairing import Standing, opponents
from bot.render.pages import line_pages
from bot.render.tournament.text import bracket_text, standings_text
from bot.service.threads import in_thread
from bot.service.tournaments import histories
from bot.service.tournaments.brackets import bracket_of
from bot.service.tournaments.overview import Overview, overview
from bot.service.tournaments.wording import round_name
from bot.store.tournaments.records import Pairing, Tournament
from bot.text import counted

_PAGE = 700  # so that a page's players fit one menu
_LONGEST_NAMES = 170
_RESULTS = {"win": "beat", "loss": "lost to", "draw": "drew with"}


@event_group.command()
@event_option
@app_commands.describe(player="Explain this player's tie-breaks")
async def standings(interaction: Interaction, event: EventName = "", player: discord.User | None = None) -> None:
    """An event's standings, pairings and bracket."""
    current = await _overview(interaction, await event_meant(interaction, event))
    if player is None:
        await _show(interaction, current, "standings", 0)
    else:
        entrant = current.entrant_of(player.id)
        await _explain(interaction, current, str(entrant.number) if entrant else "")


class StandingsButton(
    Control, template=f"event:(?:list|page):{EVENT}:(?P<tab>standings|matches):(?P<page>[0-9]{{1,4}})"
):
    async def use(self, interaction: Interaction) -> None:
        current = await _overview(interaction, await event_numbered(interaction, self.fields["event"]))
        await _show(interaction, current, self.fields["tab"], int(self.fields["page"]))


class TieBreaksMenu(Control, template=f"event:ties:{EVENT}"):
    async def use(self, interaction: Interaction) -> None:
        current = await _overview(interaction, await event_numbered(interaction, self.fields["event"]))
        await _explain(interaction, current, picked_one(interaction))


async def _overview(interaction: Interaction, tournament: Tournament) -> Overview:
    return await overview(matches_of(interaction), tournament.server_id, tournament.id)


def _has_tie_breaks(tournament: Tournament) -> bool:
    return bool(tournament.round) and tournament.settings.system not in ("single", "double")


async def _show(interaction: Interaction, current: Overview, tab: str, page: int) -> None:
    tournament = current.tournament
    tab = tab if tournament.round else "players"
    pages = await in_thread({"players": _players, "standings": _standings, "matches": _matches}[tab], current)
    page, rows = min(page, len(pages) - 1), list[Sequence[Item[Any]]]()
    if tab == "standings" and _has_tie_breaks(tournament) and current.standings:
        # Each page has a line for each player, and then its key.
        first, names = sum(text.count("\n") for text in pages[:page]), wording.names_of(current)
        listed = current.standings[first:][: min(pages[page].count("\n"), CHOICES)]
        options = [option(f"{place}. {names[one.player]}", one.player) for place, one in enumerate(listed, first + 1)]
        rows.append([menu(f"event:ties:{tournament.id}", "Explain a player's tie-breaks…", options)])
    asked = "matches" if tab == "matches" else "standings"
    row = page_buttons(page, len(pages), lambda to: f"event:page:{tournament.id}:{asked}:{to}")
    if tab == "matches":
        row.append(button("Standings", f"event:list:{tournament.id}:standings:0"))
    elif tab == "standings":
        row.append(button("Matches", f"event:list:{tournament.id}:matches:0"))
    lines = [f"{wording.title(tournament)} · {wording.stage(tournament)}", *wording.troubles(current)]
    lines += _above_the_table(current) if tab == "standings" else []
    lines += [pages[page], *([f"-# {page_note(page, len(pages))}"] if pages[1:] else [])]
    await answer(interaction, "\n".join(lines), view=view_of_rows([*rows, row]))


def _above_the_table(current: Overview) -> list[str]:
    """The table alone does not say who won: it may be of Swiss before a cut, or be led by someone who left."""
    tournament, names, lines = current.tournament, wording.names_of(current), []
    if tournament.status == "over":
        champion = names.get(str(tournament.champion))
        lines.append(f"🏆 **{escape(champion)}** is the champion." if champion else "It has no champion.")
    if barred := [one.name for one in current.field.entrants if one.status == "disqualified" and one.joined]:
        lines.append(f"Disqualified, and listed last: {wording.some_of(barred, _LONGEST_NAMES)}")
    if current.cut_standings:
        cut = wording.some_of((names[one.player] for one in current.cut_standings), _LONGEST_NAMES)
        lines += [f"**The cut**, by how far each got: {cut}", "**Swiss, before the cut**"]
    return lines


def _players(current: Overview) -> list[str]:
    lines = []
    for status, heading in (("entered", "Players"), ("waiting", "Waiting list")):
        if names := [one.name for one in current.field.entrants if one.status == status]:
            lines += [f"**{heading}**", *(f"**{place}** {escape(name)}" for place, name in enumerate(names, 1))]
    return line_pages(lines, _PAGE) or ["Nobody has entered."]


def _standings(current: Overview) -> list[str]:
    tie_breaks = _has_tie_breaks(current.tournament)
    return standings_text(current.standings, wording.names_of(current), escape, _PAGE, tie_breaks=tie_breaks)


def _matches(current: Overview) -> list[str]:
    """The latest round first."""
    tournament, names = current.tournament, wording.names_of(current)
    matches, system = bracket_of(current.field)
    if matches and system == "double":  # only there does a match have a side to show
        return bracket_text(matches, system, names, escape, _PAGE)
    rounds: dict[str, list[str]] = {}
    for pairing in sorted(current.field.pairings, key=lambda one: -one.round):
        ladder = tournament.settings.system == "ladder"
        heading = "Latest first" if ladder else round_name(tournament, pairing.round).capitalize()
        rounds.setdefault(f"**{heading}**", []).append(f"· {_outcome(current, pairing, names)}")
    blocks = [f"{heading}\n{page}" for heading, lines in rounds.items() for page in line_pages(lines, _PAGE)]
    return line_pages(blocks, _PAGE) or ["Nobody has been paired."]


def _outcome(current: Overview, pairing: Pairing, names: dict[str, str]) -> str:
    a, *others = (escape(names[str(number)]) for number in pairing.players)
    if not others:
        return f"{a} has a bye"
    b, score = others[0], current.score(pairing)
    if pairing.result == "loss":
        a, b, score = b, a, (score[1], score[0])
    did = "plays" if pairing.result is None else "drew with" if pairing.result == "draw" else "beat"
    if pairing.decided in ("forfeit", "no-show", "organiser", "seed"):
        return f"{a} {did} {b} ({'by the organiser' if pairing.decided == 'organiser' else pairing.decided})"
    return f"{a} {did} {b}" + f" {score[0]}–{score[1]}" * (current.tournament.settings.best_of > 1 and any(score))


async def _explain(interaction: Interaction, current: Overview, player: str) -> None:
    if not _has_tie_breaks(current.tournament):
        why = "An elimination ranks by how far each player got" if current.tournament.round else "Nobody has played"
        raise UserError(f"{why}, so there are no tie-breaks. `/event standings` without `player` shows everyone.")
    standing = next((one for one in current.standings if one.player == player), None)
    if standing is None:
        raise UserError("That player is not in this event's standings. `/event standings` shows who is.")
    await reply(interaction, await in_thread(_tie_breaks, current, standing), private=True)


def _tie_breaks(current: Overview, standing: Standing) -> str:
    names, place = wording.names_of(current), current.standings.index(standing) + 1
    tally = ((standing.wins, "win"), (standing.byes, "bye"), (standing.draws, "draw"))
    parts = ", ".join(counted(count, noun) for count, noun in tally if count) or "no win yet"
    lines = [
        f"**{escape(names[standing.player])}** is number {place} of {len(current.standings)}. Each figure breaks a tie"
        " in the one before.",
        f"1. **{counted(standing.points, 'point')}**: {parts}. A win or a bye is 3, and a draw 1.",
        f"2. **Strength of schedule {float(standing.schedule):.3f}**: the mean of the opponents' points a round.",
        f"3. **Opponents' strength {float(standing.opponents_schedule):.3f}**: the mean of that figure for them.",
        f"4. **Seed {standing.seed}**: the order of sign-up.",
    ]
    if current.tournament.settings.system == "ladder":
        return "\n".join([*lines, "-# On a ladder only the latest result against each opponent counts."])
    for one in opponents(histories.main_history(current.field), standing.player):
        lines.append(
            f"-# Round {one.round}: {_RESULTS[one.result]} {escape(names[one.player])}, who has {one.points} ÷"
            f" {one.rounds} = {float(one.points_per_round):.2f} a round, and strength {float(one.schedule):.2f}"
        )
    return "\n".join(lines)


CONTROLS = (StandingsButton, TieBreaksMenu)
