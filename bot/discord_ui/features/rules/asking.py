"""Puts a question to the judge, and lays out the reply."""

from typing import assert_never

from discord.ui import Button

from bot.discord_ui.features.cards.messages import CardButton
from bot.discord_ui.features.rules import answers
from bot.discord_ui.features.rules.answers import MissedButton, ResultPage, missed_button, result_button
from bot.discord_ui.features.rules.listings import changes_screen
from bot.discord_ui.features.rules.position import answered_from_position
from bot.discord_ui.features.rules.screens import Screen, channel_judge, embed_of, markdown_pages, send, title_of
from bot.discord_ui.features.rules.verdicts import cards_screen, verdict_screen
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.replies import defer
from bot.discord_ui.kit.sharing import in_live_match
from bot.errors import UserError
from bot.judge.answer import MAX_QUERY
from bot.render.card import brief_parts
from bot.render.card_rulings import beside_card
from bot.render.ruling import NOT_COVERED
from bot.render.verdict import no_verdict_parts
from bot.service.ask import JudgeReply
from bot.service.channel_judge import ChannelJudge
from bot.text import fold

_LONGEST_NOTE = 300


async def answer(interaction: Interaction, query: str, format: str | None, *, private: bool | None) -> None:
    """With `private` None, the answer is private if the asker is in a live match."""
    query = " ".join(query.split())
    if not query or len(query) > MAX_QUERY:
        raise UserError(f"Name a rule or ask a question, in at most {MAX_QUERY} characters.")
    if private is None:
        private = await in_live_match(interaction)
    await defer(interaction, private=private)
    if await answered_from_position(interaction, query, private=private):
        return
    judge = channel_judge(interaction)
    format = format or await judge.format()
    reply = await judge.reply_to(query, format)
    screen = await reply_screen(judge, reply, query, format)
    if reply.kind == "not_covered" and judge.server_id is not None and fold(query) and not reply.cards:
        screen = await _for_the_judges(interaction, screen, query, private=private)
    if private and judge.server_id is not None and (label := _missed_label(screen)):
        screen.embed.set_footer(text=f"“{label}” shows your question to the judges.\n{screen.embed.footer.text}")
    await send(interaction, screen, private=private)


async def reply_screen(judge: ChannelJudge, reply: JudgeReply, query: str, format: str) -> Screen:
    """The first screen of a reply. It needs no interaction and stores nothing, so a chat message can have it too."""
    match reply.kind:
        case "card":
            screen = _card_screen(reply, format, query)
        case "verdict":
            return verdict_screen(reply, query, format, {})
        case "about_cards":
            return cards_screen(reply, query, format)
        case "answer":
            (result,) = reply.results
            picked = query == result.id or fold(query) == fold(result.title)
            screen = await answers.result_screen(judge, ResultPage.of(result, format), "" if picked else query, result)
            screen = answers.with_runners_up(screen, reply.runners_up, format, unsure=reply.answer.unsure)
        case "changes":
            assert reply.answer.changes
            screen = changes_screen(reply.answer.changes)
        case "choices":
            screen = answers.choices_screen("Did you mean one of these?", reply.results, format, query)
            screen = Screen(screen.embed, [*screen.controls, missed_button("None of these", format)])
        case "not_covered":
            screen = Screen(embed_of(NOT_COVERED, "Try other words, or browse with `/rules`.", question=query))
        case _:
            assert_never(reply.kind)
    if note := no_verdict_parts(reply.verdict):
        screen.embed.description = f"{markdown_pages(note, _LONGEST_NOTE)[0]}\n\n{screen.embed.description}"
    if reply.cards:
        return Screen(screen.embed, [CardButton.build(reply.card_name, reply.cards), *screen.controls])
    return screen


def _missed_label(screen: Screen) -> str | None:
    buttons = (item for item in screen.controls if isinstance(item, Button))
    return next((one.label for one in buttons if MissedButton.pattern.fullmatch(one.custom_id or "")), None)


def _card_screen(reply: JudgeReply, format: str, query: str) -> Screen:
    embed = embed_of(
        f"Card: {reply.card_name}",
        markdown_pages([*brief_parts(reply.cards), *beside_card(reply.cards[0])])[0],
        question=query,
    )
    controls = [result_button(title_of(rule), ResultPage.of(rule, format)) for rule in reply.results]
    return Screen(embed, [*controls, missed_button("Not what I asked", format)])


async def _for_the_judges(interaction: Interaction, screen: Screen, query: str, *, private: bool) -> Screen:
    if private:
        # It may name a card in the asker's hand, and a judge may be their opponent.
        return Screen(screen.embed, [*screen.controls, missed_button("Send to the judges", "")])
    await answers.queue(interaction, query, "")
    screen.embed.description = f"{screen.embed.description} {answers.QUEUED}"
    return screen
