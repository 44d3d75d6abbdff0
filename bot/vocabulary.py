"""The game's fixed lists. They stand below the engine, so that looking up a card or a rule need not load it."""

from typing import NamedTuple

SQUARES = ("UL", "UC", "UR", "ML", "MC", "MR", "LL", "LC", "LR")
ATTRIBUTES = ("strength", "toughness", "agility", "intelligence", "spirit")
GEMS = ("master", "agility", "strength", "toughness", "empathy", "reason")
# The Personas of each Faction, folded, and without "MacLeod".
FACTIONS = {
    "clan macleod": ("connor", "duncan", "colin", "quentin"),
    "four horsemen": ("methos", "silas", "caspian", "kronos", "war", "death", "famine", "pestilence"),
    "romans": ("marcus octavius", "marcus constantine", "brother paul", "kalas", "cardinal giovanni", "marcus korolus"),
}


class Format(NamedTuple):
    title: str
    options: tuple[str, ...] = ()
    series_edition: bool = False  # whether its cards are allowed, beyond the basics and Head Shot
    attributes: bool = False
    article: str = ""  # before the title, in a sentence


FORMATS = {
    "type2": Format("Type 2"),
    "classic": Format("Classic", series_edition=True),
    "master": Format("Master Format", ("martial", "primal", "urgent"), True, attributes=True, article="the "),
}
