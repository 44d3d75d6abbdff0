"""What the bot does for a card of a match, in plain sentences."""

from bot.engine import Card
from bot.service.library.declared import record_of
from bot.service.teaching.lines import lines_of
from bot.service.teaching.preview import sentence

_BY_HAND = {
    "automatic": "",
    "partial": "The rest of its text is applied by hand.",
    "manual": "Its text, if it has any, is applied by hand.",
}


def what_the_bot_does(card: Card) -> list[str]:
    record = record_of(card)
    return list(filter(None, [*(sentence(record, line) for line in lines_of(record)), _BY_HAND[card.automation]]))


def in_brief(card: Card) -> str:
    """For a panel. A taught card's own words may differ from its effects, so the effects are given."""
    taught = "declared" in card.traits or not card.summary
    return " ".join(what_the_bot_does(card)) if taught and card.text else card.summary or card.printed_text
