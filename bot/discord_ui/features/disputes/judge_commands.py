"""A judge's commands."""

from collections.abc import Awaitable, Callable
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from discord import app_commands
from discord.app_commands import Choice, Range

from bot.discord_ui.features.disputes import saving_verdicts
from bot.discord_ui.features.match.panel import refuse
from bot.discord_ui.features.match.requests import matches_of, player_of, requester_of
from bot.discord_ui.features.match.wording import said
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.judges import require_judge
from bot.discord_ui.kit.replies import reply
from bot.discord_ui.kit.suggesting import choices, suggester
from bot.discord_ui.kit.text import escape
from bot.engine import SEATS
from bot.service.by_hand import effect_phrases, effects
from bot.service.disputes import judge_actions
from bot.service.disputes.judge_actions import Ruled
from bot.service.disputes.verdicts import LONGEST_VERDICT
from bot.service.matches.errors import Refused
from bot.service.matches.finding import Requester
from bot.service.matches.match_service import MatchService
from bot.store.matches.rows import Participant
from bot.text import fold

P = ParamSpec("P")
T = TypeVar("T")
JudgeAction = Callable[Concatenate[MatchService, Requester, Participant, P], Awaitable[T]]

Short = Range[str, 1, 100]
Verdict = Range[str, 1, LONGEST_VERDICT]
_VERDICT = "What you rule, and why. Everyone sees it, and it stays in the log"


@suggester
async def _players(interaction: Interaction, typed: str) -> list[Choice[str]]:
    match, _ = await judge_actions.public_position(matches_of(interaction), requester_of(interaction))
    players = [match.player(seat) for seat in SEATS]
    return choices((player.name, str(player.id)) for player in players if fold(typed) in fold(player.name))


@suggester
async def _winners(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return [*await _players(interaction, typed), Choice(name="A draw", value=judge_actions.DRAW)]


@suggester
async def _targets(interaction: Interaction, typed: str) -> list[Choice[str]]:
    match, view = await judge_actions.public_position(matches_of(interaction), requester_of(interaction))
    return choices(effects.suggest_targets(view, match.names, typed))


@suggester
async def _effects(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return choices(effect_phrases.suggest_effects(typed, effects.target_kind(interaction.namespace.target or "")))


@suggester
async def _cards(interaction: Interaction, typed: str) -> list[Choice[str]]:
    _, view = await judge_actions.public_position(matches_of(interaction), requester_of(interaction))
    return choices(effects.suggest_cards(view, typed))


@app_commands.command()
@app_commands.describe(target="A player or an attack", effect="What to do to it", card="The card that it is about")
@app_commands.autocomplete(target=_targets, effect=_effects, card=_cards)
async def correct(interaction: Interaction, target: Short, effect: Range[str, 1, 300], card: Short = "") -> None:
    """Judges: correct the state of this match."""
    await _rule(interaction, judge_actions.correct, target, effect, card)


@app_commands.command()
async def undo(interaction: Interaction) -> None:
    """Judges: take back the last move or correction."""
    await _rule(interaction, judge_actions.take_back)


@app_commands.command()
@app_commands.describe(player="Whose effects by hand and declared cards")
@app_commands.autocomplete(player=_players)
async def uphold(interaction: Interaction, player: Short) -> None:
    """Judges: make what rests on a player's word final, so that it cannot be refused."""
    await _rule(interaction, judge_actions.uphold, player)


@app_commands.command()
@app_commands.describe(text=_VERDICT)
async def verdict(interaction: Interaction, text: Verdict) -> None:
    """Judges: put your verdict in this match's log. You can then save it as a house ruling."""
    await _rule(interaction, judge_actions.give_verdict, text)


@app_commands.command()
@app_commands.describe(winner="A player, or a draw. This cannot be undone", verdict=_VERDICT)
@app_commands.autocomplete(winner=_winners)
async def end(interaction: Interaction, winner: Short, verdict: Verdict = "") -> None:
    """Judges: end this match."""
    await _rule(interaction, judge_actions.end, winner, verdict)


@app_commands.command()
@app_commands.describe(verdict=_VERDICT)
async def resume(interaction: Interaction, verdict: Verdict = "") -> None:
    """Judges: close the call, and let play go on."""
    await _rule(interaction, judge_actions.resume, verdict)


@app_commands.command()
@app_commands.describe(player="Whose cards", at="Which of them")
@app_commands.autocomplete(player=_players)
@app_commands.choices(
    at=[Choice(name=label[0].upper() + label[1:], value=key) for key, label in judge_actions.SECRETS.items()]
)
async def look(interaction: Interaction, player: Short, at: str) -> None:
    """Judges: see a player's secret cards. Both players are told that you looked."""
    secret = await _act(interaction, judge_actions.look, player, cast(judge_actions.Secret, at))
    cards = escape("\n".join(secret.cards)) or "None."
    await reply(interaction, f"**{said(secret.heading, secret.match.names)}**\n{cards}", private=True)


async def _act(interaction: Interaction, action: JudgeAction[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    judge = player_of(interaction.user)
    await require_judge(interaction)
    return await action(matches_of(interaction), requester_of(interaction), judge, *args, **kwargs)


async def _rule(interaction: Interaction, action: JudgeAction[P, Ruled], /, *args: P.args, **kwargs: P.kwargs) -> None:
    try:
        ruled = await _act(interaction, action, *args, **kwargs)
    except Refused as refused:
        await refuse(interaction, refused)
        return
    news = said(ruled.text, ruled.match.names)
    if ruled.verdict:
        await saving_verdicts.offer(interaction, news, ruled.verdict)
    else:
        await reply(interaction, news, private=True)


SUBCOMMANDS: tuple[app_commands.Command[Any, ..., None], ...] = (look, correct, undo, uphold, verdict, end, resume)
