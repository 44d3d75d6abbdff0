"""The buttons and menus of the board and the panel. An id names a match and a move; the seat is the user's own."""

import re
from contextlib import suppress

from bot.discord_ui.features.match.menus import Focus
from bot.discord_ui.features.match.panel import act, open_panel
from bot.discord_ui.features.match.requests import judge_of, matches_of, requester_of
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import Control, picked
from bot.discord_ui.kit.error_codes import UNREACHABLE
from bot.discord_ui.kit.replies import reply, update
from bot.discord_ui.kit.text import escape
from bot.service.by_hand import contesting
from bot.service.decision.whole_turn import play_steps
from bot.service.matches import undo
from bot.service.matches.match_service import MatchService
from bot.service.rate_limits import Rate

UNDOS = Rate("public undos", 6, 3600)

MATCH = r"(?P<match>[0-9]{1,18})"
_AT = MATCH + r":(?P<version>[0-9]{1,9})"
_BROWSING = re.compile(r"page\.(?P<page>[0-9]{1,4})|ways\.(?P<card>\w+)")


class OpenPanelButton(Control, template=f"match:open:{MATCH}"):
    async def use(self, interaction: Interaction) -> None:
        await open_panel(interaction, self.fields["match"])


class HandPageButton(Control, template=f"match:show:{MATCH}:(?P<page>[0-9]{{1,3}})"):
    async def use(self, interaction: Interaction) -> None:
        await open_panel(interaction, self.fields["match"], hand_page=int(self.fields["page"]))


class MoveButton(Control, template=f"match:do:{_AT}:(?P<token>.+)"):
    async def use(self, interaction: Interaction) -> None:
        await _play(interaction, self.fields, [self.fields["token"]])


class MoveMenu(Control, template=f"match:pick:{_AT}:(?P<menu>.+)"):
    async def use(self, interaction: Interaction) -> None:
        values = picked(interaction)
        if len(values) == 1 and (step := _BROWSING.fullmatch(values[0])):
            await open_panel(
                interaction, self.fields["match"], Focus(step["card"] or self.fields["menu"], int(step["page"] or 0))
            )
        else:
            # Copies of a card are told apart after a dot.
            await _play(interaction, self.fields, [v.partition(".")[0] for v in values if not _BROWSING.fullmatch(v)])


class WholeTurnMenu(Control, template=f"match:turn:{_AT}"):
    async def use(self, interaction: Interaction) -> None:
        await act(interaction, self.fields["match"], play_steps, int(self.fields["version"]), picked(interaction))


class TextOnlyButton(Control, template=f"match:text:{MATCH}:(?P<wanted>[01])"):
    async def use(self, interaction: Interaction) -> None:
        await act(interaction, self.fields["match"], MatchService.set_text_only, self.fields["wanted"] == "1")


class RefuseButton(Control, template=f"match:refuse:{_AT}"):
    async def use(self, interaction: Interaction) -> None:
        await act(interaction, self.fields["match"], contesting.refuse, int(self.fields["version"]))


class UndoButton(Control, template=f"match:undo:{_AT}"):
    async def use(self, interaction: Interaction) -> None:
        await take_back(interaction, self.fields["match"], int(self.fields["version"]))


class UndoAnswerButton(Control, template=f"match:undo-answer:{_AT}:(?P<answer>yes|no)"):
    async def use(self, interaction: Interaction) -> None:
        judge = await judge_of(interaction)
        version, allow = int(self.fields["version"]), self.fields["answer"] == "yes"
        requester = requester_of(interaction, self.fields["match"])
        if lapsed := await undo.answer(matches_of(interaction), requester, version, allow, judge):
            await reply(interaction, lapsed, private=True)
            if interaction.message:
                with suppress(*UNREACHABLE):
                    await interaction.message.edit(view=None)
            return
        name = escape(interaction.user.display_name)
        await update(interaction, f"{name} {'allowed' if allow else 'said no to'} the undo.")


async def take_back(interaction: Interaction, match_id: str | None = None, version: int | None = None) -> None:
    if await undo.would_post(matches_of(interaction), requester_of(interaction, match_id), version):
        interaction.client.limit(interaction, UNDOS)
    await act(interaction, match_id, undo.ask, version)


async def _play(interaction: Interaction, fields: re.Match[str], tokens: list[str]) -> None:
    await act(interaction, fields["match"], MatchService.play, int(fields["version"]), tokens)


CONTROLS = (
    OpenPanelButton,
    HandPageButton,
    MoveButton,
    MoveMenu,
    WholeTurnMenu,
    TextOnlyButton,
    RefuseButton,
    UndoButton,
    UndoAnswerButton,
)
