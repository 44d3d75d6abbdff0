"""Putting a question to the judge, and choosing what to show first."""

from collections.abc import Sequence
from typing import Any

from discord.ui import Button, Item

from bot.discord_ui.features.cards.messages import CardButton
from bot.discord_ui.features.rules.answers import (
    QUEUED,
    MissedButton,
    ResultPage,
    ResultPageButton,
    choices_screen,
    queue,
    result_screen,
)
from bot.discord_ui.features.rules.screens import (
    Screen,
    consult,
    embed_of,
    paged,
    send,
    title_of,
)
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.replies import defer
from bot.errors import UserError
from bot.judge.answer import MAX_QUERY, AnswerOutcome, Result
from bot.render.card import brief_parts
from bot.render.ruling import NOT_COVERED
from bot.service.ask import NamedCard, rules_beside
from bot.text import fold


async def answer(interaction: Interaction, query: str, format: str | None, *, private: bool) -> None:
    query = " ".join(query.split())
    if not query or len(query) > MAX_QUERY:
        raise UserError(f"Name a rule or ask a question, in at most {MAX_QUERY} characters.")
    await defer(interaction, private=private)
    desk = consult(interaction)
    format = format or await desk.format()
    found = await desk.ask(query, format)
    card = await desk.card(query)
    if card and card.leads:
        screen = _card_screen(card, rules_beside(card, found, desk.judge), format, query)
    elif found.outcome is AnswerOutcome.ANSWER:
        result = found.results[0]
        picked = query == result.id or fold(query) == fold(result.title)
        screen = await result_screen(desk, ResultPage.of(result, format), "" if picked else query, result)
    elif found.outcome is AnswerOutcome.CHOICES:
        screen = choices_screen("Did you mean one of these?", found.results, format, query)
        screen = Screen(screen.embed, [*screen.controls, MissedButton.build("None of these", format)])
    else:
        screen = await _not_covered(interaction, query, private=private, is_card=card is not None)
    if card:
        screen = Screen(screen.embed, [CardButton.build(card.name, card.versions), *screen.controls])
    if private and desk.server_id is not None and screen.controls and _is_missed(screen.controls[-1]):
        screen.embed.set_footer(text=f"The last button shows your question to the judges.\n{screen.embed.footer.text}")
    await send(interaction, screen, private=private)


def _is_missed(item: Item[Any]) -> bool:
    return isinstance(item, Button) and bool(MissedButton.pattern.fullmatch(item.custom_id or ""))


def _card_screen(card: NamedCard, rules: Sequence[Result], format: str, query: str) -> Screen:
    embed = embed_of(f"Card: {card.name}", paged(brief_parts(card.versions))[0], question=query)
    controls = [ResultPageButton.build(title_of(rule), ResultPage.of(rule, format)) for rule in rules]
    return Screen(embed, [*controls, MissedButton.build("Not what I asked", format)])


async def _not_covered(interaction: Interaction, query: str, *, private: bool, is_card: bool) -> Screen:
    body, controls = "Try other words, or browse with `/rules`.", []
    if consult(interaction).server_id is not None and fold(query) and not is_card:
        if private:
            # It may name a card in the asker's hand, and a judge may be their opponent.
            controls.append(MissedButton.build("Send to the judges", ""))
        else:
            await queue(interaction, query, "")
            body += f" {QUEUED}"
    return Screen(embed_of(NOT_COVERED, body, question=query), controls)
