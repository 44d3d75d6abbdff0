"""What the bot does for a card of a match, in plain sentences."""

from bot.engine import Card
from bot.service.library.declared import record_of
from bot.service.teaching.lines import lines_of
from bot.service.teaching.preview import sentence
from bot.text import counted

_BY_HAND = {
    "automatic": "",
    "partial": "The rest of its text is applied by hand.",
    "manual": "Its text, if it has any, is applied by hand.",
}


def what_the_bot_does(card: Card) -> list[str]:
    record = record_of(card)
    facts = {
        f"It is a Weapon of Choice ({card.weapon}).": card.weapon,
        f"It has {counted(card.hands, 'Hand Icon')}.": card.hands,
        f"It needs {card.for_weapon} in play.": card.for_weapon,
        _BY_HAND[card.automation]: card.automation != "automatic",
    }
    return [*(sentence(record, line) for line in lines_of(record)), *(text for text, holds in facts.items() if holds)]


def in_brief(card: Card) -> str:
    """For a panel. A taught card's own words may differ from its effects, so the effects are given."""
    taught = "declared" in card.traits or not card.summary
    return " ".join(what_the_bot_does(card)) if taught and card.text else card.summary or card.printed_text
