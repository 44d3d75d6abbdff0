"""What the bot does with a card that a player or a list taught it, for those who read the card."""

from bot.catalog.cards import CardRecord
from bot.catalog.imports.card_list import CardList, Remark
from bot.catalog.shipped import shipped_cards
from bot.render.ruling import TextPart
from bot.service.teaching.lines import lines_of
from bot.service.teaching.preview import sentence, warning


def applied_parts(card: CardRecord | None) -> list[TextPart]:
    """Nothing for a card whose lines are as we ship them, since its summary says the same."""
    # A draft has the trait `declared`, which is no part of its text.
    if card is None or not (lines := [line for line in lines_of(card) if line.phrase != "declared"]):
        return []
    if any(ours.id == card.id and lines_of(ours) == lines for ours in shipped_cards()):
        return []
    return [TextPart("What the bot does", "\n".join(sentence(card, line) for line in lines))]


def idle_effects(card_list: CardList) -> list[Remark]:
    """The effects that were read, but that can never happen on their cards."""
    return [
        Remark(source.where, card.name, f"“{line.phrase}”: {why.removesuffix('.')}")
        for card, source in zip(card_list.cards, card_list.sources, strict=True)
        for line in lines_of(card)
        if (why := warning(card, line))
    ]
