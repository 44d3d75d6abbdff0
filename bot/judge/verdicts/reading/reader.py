"""From a question to its facts."""

from dataclasses import replace

from bot.catalog.catalog import Catalog
from bot.judge.verdicts.facts import Ask, Facts, NoVerdict
from bot.judge.verdicts.reading import sentences
from bot.judge.verdicts.reading.card_text import read_card_question
from bot.judge.verdicts.reading.decks import is_about_a_deck, read_deck_question
from bot.judge.verdicts.reading.duel.question import read_duel_question
from bot.judge.verdicts.reading.patterns import has, tagged
from bot.judge.verdicts.reading.people import seat_people
from bot.judge.verdicts.reading.standing import read_format, read_titles
from bot.judge.verdicts.reading.tokens import UNKNOWN, Token
from bot.text import clip

_LONGEST_QUOTE = 60


def is_concrete(tokens: list[Token]) -> bool:
    """Whether the asker hopes for a verdict, and so should hear why there is none."""
    asks = has(tokens, "can|cannot|legal|illegal|how-many|must|stop|work", "what i|he|my|his", "do i|he|it")
    particular = has(
        tokens, "named|persona|square|attack:MC|figures|signed|ability-figure", "i|he num", "num ability|card|damage"
    )
    strange_card = has(tokens, f"play|have|do|can|run|copies {UNKNOWN} {UNKNOWN}", f"{UNKNOWN} in-play")
    return asks and (particular or strange_card)


def read_facts(tokens: list[Token], catalog: Catalog) -> Facts:
    """Raises `NoVerdict` unless every word is understood, or cannot matter."""
    tokens = sentences.without_asides([replace(token) for token in tokens])
    for title in (token.title for token in tokens if token.title and not token.title.cards):
        raise NoVerdict(f"{title.title} is not in my card lists, so I cannot play it out.")
    if unknown := tagged(tokens, UNKNOWN):
        words = " ".join(token.text for token in _first_run(tokens, unknown[0]))
        raise NoVerdict(f"I do not know “{clip(words, _LONGEST_QUOTE)}”, and it could matter.")
    facts = Facts(Ask("legal"))
    read_format(tokens, facts)
    read_titles(tokens)
    about_a_deck = is_about_a_deck(tokens)
    sentences.mark_clauses(tokens)
    seat_people(tokens, facts, about_a_deck=about_a_deck)
    sentences.without_claims(tokens)
    if read_card_question(tokens, facts):
        return facts
    if about_a_deck:
        read_deck_question(tokens, facts, catalog)
    else:
        read_duel_question(tokens, facts)
    return facts


def _first_run(tokens: list[Token], first: Token) -> list[Token]:
    start = tokens.index(first)
    return tokens[start : next(place for place in range(start, len(tokens)) if tokens[place].tag != UNKNOWN)]
