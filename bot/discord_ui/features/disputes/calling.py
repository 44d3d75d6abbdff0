"""Calling a judge, and withdrawing the call."""

import asyncio
import re
from contextlib import suppress
from typing import Any

from discord import app_commands
from discord.app_commands import Range

from bot.discord_ui.features.match.requests import matches_of, requester_of
from bot.discord_ui.features.match.wording import said
from bot.discord_ui.features.rules.screens import channel_judge, title_of
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import RULE_ID, Control
from bot.discord_ui.kit.deferring import answer
from bot.discord_ui.kit.permissions import may_ping
from bot.discord_ui.kit.replies import defer, reply
from bot.errors import UserError
from bot.service.by_hand.contesting import DISPUTE_ID
from bot.service.disputes import calls
from bot.service.disputes.calls import LONGEST_QUESTION, WITHDRAW_ID, CallSubject
from bot.service.rate_limits import Rate

CALLS = Rate("judge calls", 3, 3600)

_NUMBER = "[0-9]{1,18}"
_MOST_LIKELY = 3
_SEARCH_SECONDS = 5  # the freeze must not wait for a model that is still loading

Question = Range[str, 1, LONGEST_QUESTION]


@app_commands.command()
@app_commands.describe(question="What you disagree about. Everyone sees it")
async def call(interaction: Interaction, question: Question = "") -> None:
    """Freeze this match and ping the judges."""
    await _call(interaction, None, question, None)


@app_commands.command()
async def withdraw(interaction: Interaction) -> None:
    """Agree to play on without a judge. It takes both players."""
    await _withdraw(interaction, None, None)


class DisputeButton(Control, template=DISPUTE_ID.format(match=f"(?P<match>{_NUMBER})", entry=f"(?P<entry>{_NUMBER})")):
    async def use(self, interaction: Interaction) -> None:
        await _call(interaction, self.fields["match"], "", int(self.fields["entry"]))


class WithdrawCallButton(
    Control, template=WITHDRAW_ID.format(match=f"(?P<match>{_NUMBER})", call=f"(?P<call>{_NUMBER})")
):
    async def use(self, interaction: Interaction) -> None:
        await _withdraw(interaction, self.fields["match"], int(self.fields["call"]))


async def _call(interaction: Interaction, match_id: str | None, question: str, disputed: int | None) -> None:
    matches = matches_of(interaction)
    await defer(interaction, private=True)
    subject = await calls.subject(matches, requester_of(interaction, match_id), question, disputed)
    interaction.client.limit(interaction, CALLS)
    match, likely = subject.match, await _likely(interaction, subject)
    outcome = await calls.call(matches, requester_of(interaction, match.id), question, disputed, likely)
    await reply(interaction, said(f"{_who_was_pinged(interaction, subject)} {outcome}", match.names), private=True)


async def _withdraw(interaction: Interaction, match_id: str | None, number: int | None) -> None:
    outcome = await calls.withdraw(matches_of(interaction), requester_of(interaction, match_id), number)
    await answer(interaction, outcome)


async def _likely(interaction: Interaction, subject: CallSubject) -> list[tuple[str, str]]:
    """Returns buttons for the entries that answer the question, and then for those that the last moves cited."""
    judge, titles = channel_judge(interaction), {}
    with suppress(UserError, TimeoutError):
        if subject.question:
            question = re.sub(r"\{[AB]\}", "a player", subject.question)
            found = await asyncio.wait_for(judge.ask(question, subject.match.rules.format), _SEARCH_SECONDS)
            titles = {result.id: title_of(result) for result in found.results}
    titles |= {entry.id: entry.title for entry in map(judge.rulebook.get, subject.cited) if entry}
    return [(title, RULE_ID.format(entry=entry_id)) for entry_id, title in titles.items()][:_MOST_LIKELY]


def _who_was_pinged(interaction: Interaction, subject: CallSubject) -> str:
    role = interaction.guild.get_role(subject.judge_role_id or 0) if interaction.guild else None
    if role is None:
        return (
            "This server has no judge role to ping, so tell one of its managers who is not playing: they are its"
            " judges. If there is none, `/judge withdraw` plays on once you both agree."
        )
    if may_ping(interaction, role):
        return "The judges have been pinged."
    return "I am not allowed to ping the judge role, so tell a judge yourself. `/setup` says how to mend that."


SUBCOMMANDS: tuple[app_commands.Command[Any, ..., None], ...] = (call, withdraw)
