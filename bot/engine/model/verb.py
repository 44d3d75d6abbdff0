"""What every verb of card text has: its phrase, its description and its limits when applied by hand."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal

Argument = Literal[
    "amount",  # N
    "count",  # N, or `all`
    "signed",  # +N or -N
    "kind",  # a kind of card, or a "Title"
    "word",  # one of the verb's own `words`
    "from",  # from ZONE
    "source",  # from hand, or from exertion
    "to",  # to ZONE
    "squares",
    "random",
]
# Parts that a phrase may add.
Option = Literal[
    "only",  # only KIND
    "of",  # of opponent, or of KIND
    "pay",  # pay KIND, exertion or ability; or-lose N
    "up-to",
]
# When an effect that is applied by hand waits for the opponent to agree.
Consent = Literal[
    "never",
    "always",
    "on opponent",  # it shows or takes cards from their hand or Endurance
    "if negative",  # it shrinks their Ability or hand limit
    "if lethal",  # it takes all the Ability that they have
    "if hidden",  # it would turn up a Hidden Attack of theirs
]


@dataclass(frozen=True)
class Verb:
    says: str  # its description, after the subject. `effects.table.describe` lists the {fields}
    takes: tuple[Argument, ...] = ()
    _: KW_ONLY
    needs: tuple[Literal["kind", "to"], ...] = ()  # arguments that are otherwise optional
    options: tuple[Option, ...] = ()
    default: int = 1  # the amount where the phrase gives none
    words: Mapping[str, str] = field(default_factory=dict)  # each with its description
    consent: Consent = "never"
    entry: str = ""  # the rule entry to show beside a card that has this verb
    everyday: str = ""  # what players call it, with commas between
    shortcuts: Mapping[str, str] = field(default_factory=dict)  # the same, for the verb with these arguments

    @property
    def counted(self) -> bool:
        """Whether it takes an amount that has no sign."""
        return "amount" in self.takes or "count" in self.takes

    @property
    def numeric(self) -> bool:
        return self.counted or "signed" in self.takes
