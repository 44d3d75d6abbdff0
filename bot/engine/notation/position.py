"""The lines before the moves: a position, or the decks and seed of a whole match."""

import re

from msgspec.structs import replace

from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.held_states import follow_held_states
from bot.engine.model.cards import UNKNOWN, Card, safe_name
from bot.engine.model.formats import RULES_VERSION, Rules
from bot.engine.model.state import SEATS, Piece, Player, Ref, Seat, State, Status, Turn, ref_of, unknown
from bot.engine.notation.names import LARGEST_PILE, Names
from bot.engine.phases.opening import Deck
from bot.engine.referee import Played, start
from bot.errors import UserError
from bot.vocabulary import ATTRIBUTES, FORMATS

_PILES = ("hand", "endurance", "discard", "in-play", "deck", "pregame")
_DEFAULT_ENDURANCE = "30 Thrust"
_OPTIONS = tuple(dict.fromkeys(option for format in FORMATS.values() for option in format.options))


class Position:
    def __init__(self, names: Names) -> None:
        self._names = names
        self._rules = Rules()
        self._format_given = False
        names.follow(self._rules, format_given=False)
        self._seed = ""
        self._first: Seat | None = None
        self._piles: dict[tuple[Seat, str], list[Card]] = {}
        self._numbers: dict[tuple[Seat, str], list[int]] = {}
        self._states: dict[Seat, list[str]] = {"A": [], "B": []}

    def set_rule(self, word: str, value: str) -> None:
        words = value.lower().replace(",", " ").split()
        if word == "format" and len(words) == 1 and words[0] in FORMATS:
            self._rules = replace(self._rules, format=words[0])
            self._format_given = True
        elif word == "format":
            raise UserError(f"The formats are {', '.join(FORMATS)}.")
        elif word == "options":
            if not set(words) <= set(_OPTIONS):
                raise UserError(f"The options are {', '.join(_OPTIONS)}.")
            if not self._format_given:
                self._rules = replace(self._rules, format="master")
            if not set(words) <= set(FORMATS[self._rules.format].options):
                raise UserError("Those options belong to the Master Format. Write “format master”, or leave them out.")
            self._rules = replace(
                self._rules, options=tuple(o for o in _OPTIONS if o in (*words, *self._rules.options))
            )
        elif word == "table" and not words:
            self._rules = replace(self._rules, table=True)
        elif word == "rules":
            if not re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,3}){1,2}", value):
                raise UserError(f"Write the rules version as “rules {RULES_VERSION}”, or leave the line out.")
            self._rules = replace(self._rules, version=value)
        elif word == "seed":
            self._seed = value
        elif word == "first" and words in (["a"], ["b"]):
            self._first = "A" if words == ["a"] else "B"
        else:
            raise UserError("Write “first A”, “first B”, or “table” alone on its line.")
        self._names.follow(self._rules, format_given=self._format_given)

    def set_side(self, seat: Seat, field: str, value: str) -> None:
        if field in _PILES:
            self._piles[seat, field] = self._names.pile(seat, value)
            if field in ("pregame", "in-play"):
                self._names.note_weapons(seat, self._piles[seat, field])
            if field == "in-play" and not all(map(_can_stay, self._piles[seat, field])):
                raise UserError(
                    "Only cards that stay in play, such as Situations, Objects and Guards, can start there."
                )
        elif field == "persona":
            card = self._names.find(seat, value)
            known = card is not None and card.kind == "persona"
            self._names.personas[seat] = card.name if card and known else self._names.persona(safe_name(value))
            self._piles[seat, field] = [card] if card and known else []
        elif field in ("ability", "attributes", "size"):
            numbers, count = value.replace(",", " ").split(), len(ATTRIBUTES) if field == "attributes" else 1
            most = LARGEST_PILE if field == "size" else 99
            if len(numbers) != count or not all(re.fullmatch("[0-9]{1,4}", n) and int(n) <= most for n in numbers):
                wanted = "five numbers (STR TOU AGI INT SPI)" if count > 1 else "one number"
                raise UserError(f"Give {wanted} from 0 to {most} for {field}.")
            self._numbers[seat, field] = [int(number) for number in numbers]
        elif field == "is" and set(words := value.lower().replace(",", " ").split()) <= {"disarmed", "broken", "prone"}:
            self._states[seat] = words
        else:
            fields = ", ".join((*_PILES, "ability", "attributes", "persona", "size"))
            raise UserError(f"A player's line sets one of: {fields}; or “is: disarmed”, broken or prone.")

    def begin(self) -> Played:
        if any(field == "deck" for _, field in self._piles):
            if not self._rules.table and not all(self._piles.get((seat, "deck")) for seat in SEATS):
                raise UserError("A whole match needs both “A deck:” and “B deck:”.")
            return start(self._rules, (self._deck("A"), self._deck("B")), self._seed, self._first)
        cards = {unknown(seat): UNKNOWN for seat in SEATS}
        a = self._player("A", 0)
        b = self._player("B", len(a.in_play))
        cards |= {ref_of(seat, card.name): card for seat in SEATS for card in self._names.cards(seat)}
        turn, pieces = Turn(1, self._first or "A"), len(a.in_play) + len(b.in_play)
        events = EventBuilder(State(replace(self._rules, analysis=True), cards, a, b, turn, self._seed, pieces=pieces))
        follow_held_states(events)
        # What the position's cards hold in force began before this turn.
        return Played(replace(events.state, turn=turn), ())

    def _pile(self, seat: Seat, field: str) -> list[Card]:
        return self._piles.get((seat, field), [])

    def _attributes(self, seat: Seat) -> tuple[int, ...]:
        if given := self._numbers.get((seat, "attributes")):
            return tuple(given)
        return self._names.attributes(seat) if FORMATS[self._rules.format].attributes else ()

    def _deck(self, seat: Seat) -> Deck:
        pregame = self._pile(seat, "pregame") or self._pile(seat, "persona")
        deck = Deck(tuple(self._pile(seat, "deck")), tuple(pregame), self._names.personas[seat], self._attributes(seat))
        return replace(deck, size=self._numbers.get((seat, "size"), [deck.size])[0])

    def _player(self, seat: Seat, pieces: int) -> Player:
        def refs(field: str) -> tuple[Ref, ...]:
            hidden = self._rules.table and field in ("hand", "endurance")
            return tuple(unknown(seat) if hidden else ref_of(seat, card.name) for card in self._pile(seat, field))

        if (seat, "endurance") not in self._piles:
            self.set_side(seat, "endurance", _DEFAULT_ENDURANCE)
        ability, states = self._numbers.get((seat, "ability"), [self._rules.ability])[0], self._states[seat]
        status = Status(ability, max(ability, self._rules.ability), prone="prone" in states)
        if "broken" in states or "disarmed" in states:
            status = replace(status, weapon="broken" if "broken" in states else "disarmed")
        lost = "" if status.weapon == "ready" else status.weapon
        in_play = [card for field in ("persona", "pregame", "in-play") for card in self._pile(seat, field)]

        def piece(number: int, card: Card) -> Piece:
            stays = card.kind != "illusion"
            return Piece(number, ref_of(seat, card.name), stays=stays, lost=lost if card.weapon else "")

        return Player(
            status, refs("hand"), refs("endurance"), refs("discard"),
            in_play=tuple(piece(number, card) for number, card in enumerate(in_play, pieces + 1)),
            persona=self._names.personas[seat], attributes=self._attributes(seat),
        )  # fmt: skip


def _can_stay(card: Card) -> bool:
    return card.stays or "guard" in card.tags or card.kind == "illusion"
