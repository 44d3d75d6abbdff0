"""The buttons and menus of the board and the panel. An id names a match and a move; the seat is the user's own."""

import re

from bot.discord_ui.client import Interaction
from bot.discord_ui.controls import Control, picked
from bot.discord_ui.judges import is_judge
from bot.discord_ui.matches.arena import asker, hall_of, player_of
from bot.discord_ui.matches.menus import Focus
from bot.discord_ui.matches.pace import in_time
from bot.discord_ui.matches.panel import act, open_panel
from bot.discord_ui.replies import update
from bot.discord_ui.text import escape
from bot.service.matches import moves, undo
from bot.service.matches.transaction import MatchTransaction
from bot.service.rate_limits import Rate
from bot.store.matches import rows

UNDOS = Rate("public undos", 6, 3600)

MATCH = r"(?P<match>[0-9]{1,18})"
_AT = MATCH + r":(?P<version>[0-9]{1,9})"
_BROWSING = re.compile(r"page\.(?P<page>[0-9]{1,4})|ways\.(?P<card>\w+)")


class Open(Control, template=f"match:open:{MATCH}"):
    @classmethod
    async def use(cls, interaction: Interaction, match: re.Match[str]) -> None:
        await open_panel(interaction, match["match"])


class Show(Control, template=f"match:show:{MATCH}:(?P<page>[0-9]{{1,3}})"):
    @classmethod
    async def use(cls, interaction: Interaction, match: re.Match[str]) -> None:
        await open_panel(interaction, match["match"], hand_page=int(match["page"]))


class Do(Control, template=f"match:do:{_AT}:(?P<token>.+)"):
    @classmethod
    async def use(cls, interaction: Interaction, match: re.Match[str]) -> None:
        await _play(interaction, match, [match["token"]])


class Pick(Control, template=f"match:pick:{_AT}:(?P<menu>.+)"):
    @classmethod
    async def use(cls, interaction: Interaction, match: re.Match[str]) -> None:
        values = picked(interaction)
        if len(values) == 1 and (step := _BROWSING.fullmatch(values[0])):
            await open_panel(interaction, match["match"], Focus(step["card"] or match["menu"], int(step["page"] or 0)))
        else:
            # Copies of a card are told apart after a dot.
            await _play(interaction, match, [v.partition(".")[0] for v in values if not _BROWSING.fullmatch(v)])


class TextOnly(Control, template=f"match:text:{MATCH}:(?P<wanted>[01])"):
    @classmethod
    async def use(cls, interaction: Interaction, match: re.Match[str]) -> None:
        user_id, wanted = interaction.user.id, match["wanted"] == "1"
        await act(interaction, match["match"], lambda sitting: rows.set_text_only(sitting.connection, user_id, wanted))


class Undo(Control, template=f"match:undo:{_AT}"):
    @classmethod
    async def use(cls, interaction: Interaction, match: re.Match[str]) -> None:
        await take_back(interaction, match["match"], int(match["version"]))


class UndoAnswer(Control, template=f"match:undo-answer:{_AT}:(?P<answer>yes|no)"):
    @classmethod
    async def use(cls, interaction: Interaction, match: re.Match[str]) -> None:
        judge = player_of(interaction.user) if await is_judge(interaction) else None
        version, allow = int(match["version"]), match["answer"] == "yes"
        async with in_time(interaction):
            await hall_of(interaction).change(
                asker(interaction, match["match"]), lambda sitting: undo.answer(sitting, version, allow, judge)
            )
        name = escape(interaction.user.display_name)
        await update(interaction, f"{name} {'allowed' if allow else 'said no to'} the undo.")


async def take_back(interaction: Interaction, match_id: str | None = None, version: int | None = None) -> None:
    def disturbs(sitting: MatchTransaction) -> bool:
        return version in (None, sitting.match.version) and undo.disturbs(sitting)

    def work(sitting: MatchTransaction) -> str:
        if version is not None:
            sitting.expect(version)
        return "Your last move is undone." if undo.ask(sitting) else "That undo needs consent, so I have asked for it."

    async with in_time(interaction):
        if await hall_of(interaction).look(asker(interaction, match_id), disturbs):
            interaction.client.limit(interaction, UNDOS)
    await act(interaction, match_id, work)


async def _play(interaction: Interaction, match: re.Match[str], tokens: list[str]) -> None:
    await act(interaction, match["match"], lambda sitting: moves.play_tapped(sitting, int(match["version"]), tokens))
    # An interaction refers to itself, so the old panel's many parts would pile up until a collection stalls a move.
    interaction.message = None
