"""A card of a match as Markdown: its kind, its grids and its text."""

from bot.discord_ui.features.match.wording import said
from bot.discord_ui.kit.text import escape
from bot.engine import Card, Face
from bot.engine.model.cards import UNKNOWN
from bot.render.card import GRID_COLOURS
from bot.render.duel import words
from bot.render.duel.words import Names
from bot.service.by_hand.shape import in_words, shape_of
from bot.service.match_cards.wording import what_the_bot_does
from bot.service.matches.seen import SeenCard
from bot.vocabulary import ATTRIBUTES


def whose(seen: SeenCard, names: Names) -> str:
    on_word = ", on their word: no judge has approved it for this match" if seen.on_word else ""
    return said(f"{{{seen.owner}}}'s card{on_word}.", names)


def card_text(card: Card) -> str:
    if card == UNKNOWN:
        return "I do not know which card this is."
    if card.faces:
        halves = zip(shape_of(card), card.faces, strict=True)
        parts = [f"{escape(in_words((half,)))}\n{_drawn(face)}" for half, face in halves]
    elif card.gridless:
        parts = [f"{words.face_kind(card.gridless)}. I do not know its grid: its player gives it with `/declare`."]
    else:
        parts = [escape(words.card_kind(card))]
    if card.attributes:
        parts.append(attributes_text(card.attributes))
    does = "\n".join(f"• {text}" for text in what_the_bot_does(card))
    if not does and "basic" in card.traits:
        return "\n\n".join(parts) + "\n\nA basic card, with no text."
    # What the bot does is what counts, so a long text must not crowd it out.
    texts = {"What the bot does": does or "It has no text to apply.", "Printed text": card.printed_text}
    texts["In short"] = card.summary
    return "\n\n".join(parts + [f"**{heading}**\n{escape(text)}" for heading, text in texts.items() if text])


def attributes_text(attributes: tuple[int, ...]) -> str:
    return ", ".join(f"{name.title()} {n}" for name, n in zip(ATTRIBUTES, attributes, strict=False))


def _drawn(face: Face) -> str:
    marks = [GRID_COLOURS.get(face.kind, "🟪") if face.grid >> square & 1 else "⬜" for square in range(9)]
    return "\n".join("".join(marks[start : start + 3]) for start in (0, 3, 6))
