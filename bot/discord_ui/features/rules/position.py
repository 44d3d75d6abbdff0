"""An answer about the asker's own position. It is always private, cannot be shared, and is never queued."""

from bot.discord_ui.features.match.requests import matches_of, requester_of
from bot.discord_ui.features.match.wording import said, your_move
from bot.discord_ui.features.rules.screens import Screen, embed_of, send
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import button, rule_button
from bot.discord_ui.kit.text import DESCRIPTION
from bot.render.duel.words import fill
from bot.render.pages import paginate
from bot.service.position.asking import PositionAnswer, ask_about_position
from bot.text import clip

GENERAL_ID = "why:general"
_MOST_RULES = 8
_LONGEST_LINE = 500
_MORE = "\n… There is more. Ask about one card with `/rule`."


async def answered_from_position(interaction: Interaction, query: str, *, private: bool) -> bool:
    """Answers, if the question is about the asker's position. `private` is how any other answer would be sent."""
    data, requester = interaction.client.settings.data, requester_of(interaction)
    found = await ask_about_position(matches_of(interaction), requester, query, data, private=private)
    if found:
        await send_position(interaction, found, query)
    return found is not None


async def send_position(interaction: Interaction, found: PositionAnswer, query: str = "") -> None:
    match, explanation = found
    parts = [f"I read this as: {said(explanation.reading, match.names)}"] if explanation.reading else []
    for heading, lines in explanation.sections:
        texts = [said(clip(line.text, _LONGEST_LINE), match.names) for line in lines]
        parts.append("\n".join([f"**{heading}**", *texts] if heading else texts))
    body, *more = paginate("\n\n".join(parts), DESCRIPTION - len(_MORE))
    where = "your practice duel" if match.private else f"match {match.id}"
    note = f"From your own view of {where}. Only you see this."
    embed = embed_of(fill(explanation.lead, match.names), body + (_MORE if more else ""), question=query, note=note)
    entries = filter(None, map(interaction.client.judge.rulebook.get, explanation.rules[:_MOST_RULES]))
    controls = [your_move(match.id), *(rule_button(entry.id, entry.title) for entry in entries)]
    if query:
        controls.append(button("I meant the general rule", GENERAL_ID))
    await send(interaction, Screen(embed, controls, shareable=False), private=True)
