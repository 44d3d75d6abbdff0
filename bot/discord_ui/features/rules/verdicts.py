"""A verdict's message, and the controls that supply a missing fact or change one. Their ids carry the changes."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import discord
from discord import ButtonStyle
from discord.ui import Item

from bot.catalog.ruling_search import rulings_name
from bot.discord_ui.features.cards.messages import CardButton, RulingsButton
from bot.discord_ui.features.rules import screens
from bot.discord_ui.features.rules.answers import ResultPage, missed_button, result_button
from bot.discord_ui.features.rules.screens import Screen, channel_judge, embed_of, markdown_pages, title_of
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import Control, Form, button, menu, on_private_message, option, picked_one
from bot.discord_ui.kit.replies import open_form
from bot.errors import UserError
from bot.judge.verdicts.named import Named
from bot.judge.verdicts.verdict import FEW_VALUES, Fact, Verdict
from bot.render.verdict import about_cards_parts, headline, verdict_parts
from bot.service.ask import JudgeReply
from bot.text import clip
from bot.vocabulary import FORMATS

Picks = Mapping[str, int]

# A format, then each changed fact as its key and the place of its value.
CHANGES = rf"(?P<format>{'|'.join(FORMATS)}):(?P<picks>(?:[A-Za-z][0-9]{{0,2}}\.[0-9]{{1,2}},)*)"
_MOST_FIELDS = 5
_MOST_PICKS = 10  # More would not fit a custom id.
_FIELD_LABEL = 45


def _changes(format: str, picks: Picks) -> str:
    return f"{format}:" + "".join(f"{key}.{place}," for key, place in list(picks.items())[-_MOST_PICKS:])


def _picks(fields: re.Match[str]) -> dict[str, int]:
    return {key: int(place) for key, _, place in (pick.partition(".") for pick in fields["picks"].split(",")[:-1])}


def verdict_screen(reply: JudgeReply, query: str, format: str, picks: Picks) -> Screen:
    verdict, changes = reply.verdict, _changes(format, picks)
    assert verdict
    parts = verdict_parts(verdict, reply.named, reply.rule, emoji=True)
    embed = embed_of(headline(verdict, reply.rule), markdown_pages(parts)[0], question=query)
    controls = _fact_controls(verdict.missing, format, picks) if verdict.missing else []
    if verdict.changeable:
        controls.append(button("Change", f"rule:change:{changes}"))
    if verdict.finding.position:
        controls.append(button("Step through", f"rule:steps:{changes}"))
    return Screen(embed, [*controls, *_card_buttons(reply.named), *_rule_buttons(reply, format)])


def cards_screen(reply: JudgeReply, query: str, format: str) -> Screen:
    """For a question that names cards and has no verdict."""
    parts = about_cards_parts(reply.named, reply.verdict, reply.rule)
    embed = embed_of(" · ".join(one.title for one in reply.named), markdown_pages(parts)[0], question=query)
    return Screen(embed, [*_card_buttons(reply.named), *_rule_buttons(reply, format)])


def _card_buttons(named: Sequence[Named]) -> list[Item[Any]]:
    buttons = [CardButton.build(one.title if len(one.cards) == 1 else one.query, one.cards) for one in named]
    ruled = next((one for one in named if one.cards and one.rulings), None)
    return [*buttons, *([RulingsButton.build(rulings_name(ruled.title))] if ruled else [])]


def _rule_buttons(reply: JudgeReply, format: str) -> list[Item[Any]]:
    rules: list[Item[Any]] = [result_button(title_of(rule), ResultPage.of(rule, format)) for rule in reply.results]
    return [*rules, missed_button("Not what I asked", format, reply.rule.id if reply.rule else "")]


def _fact_controls(fact: Fact, format: str, picks: Picks) -> list[Item[Any]]:
    if len(fact.values) > FEW_VALUES:
        options = [option(value, str(place)) for place, value in enumerate(fact.values)]
        return [menu(f"rule:fact:{_changes(format, picks)}{fact.key}", fact.label, options)]
    ids = (f"rule:fact:{_changes(format, {**picks, fact.key: place})}" for place in range(len(fact.values)))
    return [button(value, custom_id, ButtonStyle.primary) for value, custom_id in zip(fact.values, ids, strict=True)]


async def reply_again(interaction: Interaction, question: str, format: str, picks: Picks) -> tuple[JudgeReply, Verdict]:
    """The question under the message, worked out with those changes."""
    reply = await channel_judge(interaction).reply_to(question, format, picks) if question else None
    if not (reply and reply.verdict and reply.kind == "verdict"):
        raise UserError("I can no longer work that question out. Ask it again with `/rule`.")
    return reply, reply.verdict


async def verdict_under(interaction: Interaction, fields: re.Match[str]) -> Verdict:
    return (await reply_again(interaction, screens.question_of(interaction), fields["format"], _picks(fields)))[1]


async def _show(interaction: Interaction, question: str, format: str, picks: Picks) -> None:
    # A message that others can see stays as it is.
    await screens.prepare(interaction, in_place=on_private_message(interaction))
    reply, _ = await reply_again(interaction, question, format, picks)
    await screens.show(interaction, verdict_screen(reply, question, format, picks))


class FactControl(Control, template=rf"rule:fact:{CHANGES}(?P<key>[A-Za-z][0-9]{{0,2}})?"):
    """A button for one value of the missing fact, or with a key, the menu of its values."""

    async def use(self, interaction: Interaction) -> None:
        picks, value = _picks(self.fields), picked_one(interaction)
        if self.fields["key"] and value.isdecimal():
            picks[self.fields["key"]] = int(value[:2])
        await _show(interaction, screens.question_of(interaction), self.fields["format"], picks)


class ChangeButton(Control, template=f"rule:change:{CHANGES}"):
    async def use(self, interaction: Interaction) -> None:
        facts = (await verdict_under(interaction, self.fields)).changeable[:_MOST_FIELDS]
        form = ChangeForm(screens.question_of(interaction), self.fields["format"], _picks(self.fields), facts)
        await open_form(interaction, form)


class ChangeForm(Form):
    def __init__(self, question: str, format: str, picks: Picks, facts: Sequence[Fact]) -> None:
        super().__init__(title="Change the position")
        self._question, self._format, self._picks = question, format, picks
        self._menus: dict[Fact, discord.ui.Select[Any]] = {}
        for fact in facts:
            options = [option(value, str(place)) for place, value in enumerate(fact.values)]
            for one, value in zip(options, fact.values, strict=True):
                one.default = value == fact.value
            self._menus[fact] = discord.ui.Select(options=options, placeholder="Not stated", required=False)
            self.add_item(discord.ui.Label(text=clip(fact.label, _FIELD_LABEL), component=self._menus[fact]))

    async def submit(self, interaction: Interaction) -> None:
        chosen = {fact: int(select.values[0]) for fact, select in self._menus.items() if select.values}
        changed = {fact.key: place for fact, place in chosen.items() if fact.values[place] != fact.value}
        await _show(interaction, self._question, self._format, {**self._picks, **changed})


CONTROLS = (FactControl, ChangeButton)
