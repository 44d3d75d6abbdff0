"""The panel's Why?, and the way from an answer about a position to the general rule."""

from bot.discord_ui.features.match.move_controls import MATCH
from bot.discord_ui.features.match.requests import matches_of, requester_of
from bot.discord_ui.features.rules.asking import reply_screen
from bot.discord_ui.features.rules.position import GENERAL_ID, send_position
from bot.discord_ui.features.rules.screens import channel_judge, question_of, send
from bot.discord_ui.kit.client import Client, Interaction
from bot.discord_ui.kit.controls import Control
from bot.discord_ui.kit.replies import defer
from bot.errors import UserError
from bot.service.position.asking import explain_position


class WhyButton(Control, template=f"match:why:{MATCH}"):
    async def use(self, interaction: Interaction) -> None:
        requester = requester_of(interaction, self.fields["match"])
        await send_position(interaction, await explain_position(matches_of(interaction), requester))


class GeneralRuleButton(Control, template=GENERAL_ID):
    async def use(self, interaction: Interaction) -> None:
        if not (question := question_of(interaction)):
            raise UserError("I can no longer see the question. Ask it again with `/rule`.")
        await defer(interaction, private=True)
        judge = channel_judge(interaction)
        format = await judge.format()
        screen = await reply_screen(judge, await judge.reply_to(question, format), question, format)
        await send(interaction, screen, private=True)


async def setup(bot: Client) -> None:
    bot.add_dynamic_items(WhyButton, GeneralRuleButton)
