"""Offering a judge their verdict as a house ruling, and saving it."""

from discord import ButtonStyle

from bot.discord_ui.features.house_rulings import announce, author_of
from bot.discord_ui.features.match.requests import matches_of, requester_of
from bot.discord_ui.features.rules.screens import embed_of, server_of
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import Control, button
from bot.discord_ui.kit.deferring import answer
from bot.discord_ui.kit.judges import require_judge
from bot.discord_ui.kit.replies import reply, view_of
from bot.discord_ui.kit.text import escape
from bot.service.disputes import verdicts
from bot.store.matches.verdicts import StoredVerdict

_SAVE_ID = "judge:save:{match}:{entry}"
_NUMBER = "[0-9]{1,18}"
_OFFER = "To make it a house ruling, which everyone on this server can read, save it exactly as it stands here:"


async def offer(interaction: Interaction, news: str, verdict: StoredVerdict) -> None:
    """Tells the judge the news, and shows them all that the button would publish."""
    embed = embed_of(verdict.title, escape(verdict.text), kind="house")
    custom_id = _SAVE_ID.format(match=verdict.match_id, entry=verdict.number)
    view = view_of(button("Save as house ruling", custom_id, ButtonStyle.primary))
    await reply(interaction, f"{news}\n{_OFFER}", private=True, embed=embed, view=view)


class SaveVerdictButton(
    Control, template=_SAVE_ID.format(match=f"(?P<match>{_NUMBER})", entry=f"(?P<entry>{_NUMBER})")
):
    async def use(self, interaction: Interaction) -> None:
        await require_judge(interaction)
        requester = requester_of(interaction, self.fields["match"])._replace(server_id=server_of(interaction))
        number = int(self.fields["entry"])
        ruling, new = await verdicts.save(matches_of(interaction), requester, number, author_of(interaction))
        await answer(interaction, f"Saved as the house ruling “{escape(ruling.title)}”. `/ruling edit` changes it.")
        if new:
            await announce(interaction, ruling, "A new house ruling:")
