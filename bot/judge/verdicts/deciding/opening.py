"""The opening lines, in the duel notation, of a position in which a question's moves can be made."""

from collections.abc import Iterator
from dataclasses import replace

from bot.catalog.cards import CardRecord
from bot.catalog.catalog import Catalog
from bot.catalog.playable import engine_card
from bot.judge.verdicts.facts import SEATS, Facts, Move, Seat
from bot.judge.verdicts.gridded import attack_choices, card_of, covers, defense_choices, squares_of, takes_any_card
from bot.judge.verdicts.turns import Turn
from bot.vocabulary import ATTRIBUTES, SQUARES

# It has no grid, text or icon, so that it decides nothing.
FILLER = "Other Card"
# A hand has these to pay a cost with, unless the question says that it is empty.
SPARES = {"Spare Attack": "attack LC", "Spare Block": "block LC", "Spare Dodge": "dodge LC"}
CARD_TEXT = "Card Text"  # With a seat after it, the card that holds the effects which a question states.
_ENDURANCE = 40
_EXERTION = 5
_ANY_ATTRIBUTE = 5
_KINDS = {"special": "event", "dirty trick": "special attack", "ally": "situation", "": "attack"}
_TRAITS = {"dirty trick": "dirty-trick", "ally": "ally"}


class Opening:
    def __init__(self, facts: Facts, turns: list[Turn], catalog: Catalog) -> None:
        self._facts, self._turns, self._catalog = facts, turns, catalog
        self._declared = {FILLER: "event; icons none"}
        self._names: dict[tuple[str, ...], str] = {}
        self.ways = {move: self._ways(move) for move in facts.moves}
        sides = [line for seat in SEATS for line in self._side(seat)]
        options = [f"options {' '.join(facts.options)}"] if facts.options else []
        first = ["first B"] if (turns[0].who if turns else facts.ask.who) == "B" else []
        cards = [f"card {name}: {text}" for name, text in self._declared.items()]
        self.lines = [f"format {facts.format}", *options, *first, *cards, *sides]

    def _ways(self, move: Move) -> list[Move]:
        """The move itself or, where any card would do, the move with each of them."""
        if move.action not in ("attack", "defend", "guard") or not takes_any_card(move, self._facts):
            return [move]
        if move.action != "attack":
            choices, attack = defense_choices(move, self._catalog, takes_any=True), move.against
            return sorted(choices, key=lambda choice: bool(attack) and not covers(choice, attack or move))
        if move.blocked_square and (defenses := self._facts.defenses(move.who)):
            return attack_choices(replace(move, area=squares_of(defenses[-1])))
        return attack_choices(move)

    def name_of(self, move: Move) -> str:
        """The card's name in the duel. One that is no known card is declared."""
        if card := card_of(move):
            return self.name(card, move.who)
        kind = _KINDS.get(move.kind, move.kind)
        text = " ".join((kind, "all" if move.squares == SQUARES else " ".join(move.squares))).strip()
        if move.amount is not None:
            text += f" damage {move.amount}" + (f"/{move.amount + 2}" if kind == "attack" else "")
        traits = [f"traits {_TRAITS[move.kind]}"] if move.kind in _TRAITS else []
        text = "; ".join(filter(None, (text, *traits, move.text)))
        # Two Special Cards of a kind are different cards, which two of an attack need not be.
        key = (text, str(id(move)) if move.action == "play" else "")
        if key not in self._names:
            title = (move.kind or kind).title()
            number = sum(name.startswith(f"Plain {title}") for name in self._declared) + 1
            self._names[key] = self._declare(f"Plain {title} {number}".removesuffix(" 1"), text)
        return self._names[key]

    def name(self, card: CardRecord, seat: Seat) -> str:
        persona = self._facts.sides[seat].persona
        owner = persona.name if persona else ""
        meant = {version.reprint_of or version.id for version in self._catalog.versions(card.name, owner)}
        return card.name if meant == {card.reprint_of or card.id} else engine_card(card, owner).name

    def _declare(self, name: str, text: str) -> str:
        self._declared[name] = text
        return name

    def _side(self, seat: Seat) -> Iterator[str]:
        side = self._facts.sides[seat]
        moves = [move for move in self._facts.moves if move.who == seat]
        invented = self._facts.options and not (side.persona and side.persona.attributes)
        attributes = [str(side.attributes.get(name, _ANY_ATTRIBUTE)) for name in ATTRIBUTES]
        fields = {
            "persona": side.persona.name if side.persona else "",
            "attributes": " ".join(attributes) if invented else "",
            "ability": "" if side.ability is None else str(side.ability),
            "is": " ".join(side.states),
            "in-play": ", ".join(self._in_play(seat, moves)),
            "hand": ", ".join(self._hand(seat, moves)),
            "endurance": f"{side.endurance} {FILLER}" if side.endurance else ", ".join(self._endurance(moves)),
            "discard": f"{_ENDURANCE} {FILLER}" if side.endurance else "",
        }
        return (f"{seat} {field}: {value}" for field, value in fields.items() if value)

    def _in_play(self, seat: Seat, moves: list[Move]) -> Iterator[str]:
        side = self._facts.sides[seat]
        yield from (self.name(versions[0], seat) for versions in side.in_play)
        up = [move for move in moves if move.carried and not move.again]
        yield from (self.name_of(self.ways[move][0]) for move in up[:1])
        if self._facts.ask.topic == "answers":
            yield from (self.name_of(move) for move in moves if move.action == "use")
        effects = list(side.effects)
        if extra := self._extra_attacks(seat):
            effects.append(f"while me extra-attack {extra}" if extra > 0 else "while me lose-attack 1")
        if effects:
            yield self._declare(f"{CARD_TEXT} {seat}", "; ".join(["pregame", *(f"does {one}" for one in effects)]))

    def _extra_attacks(self, seat: Seat) -> int:
        """The additional attacks that the question gives or takes for granted, unless a named card gives them."""
        side = self._facts.sides[seat]
        cards = [versions[0] for versions in side.in_play]
        cards += [move.cards[0] for move in self._facts.moves if move.who == seat and move.cards]
        cards += filter(None, [self._catalog.persona_card(side.persona) if side.persona else None])
        if any("extra-attack" in effect for card in cards for effect in card.effects):
            return 0
        if side.attacks is not None:
            return side.attacks - 1
        asked = [move for move in self._facts.asked if move.action == "attack" and move.who == seat]
        if len(asked) > 1 and all(move.boosted or move.hidden for move in asked):
            return len(asked) - 1  # "Two Power Blows in a turn?" is not about having two attacks.
        made = (
            sum(not move.asked or (move.additional and move.particular) for move in attacks)
            + any(move.additional and (move.particular or not move.asked) for move in attacks[:1])
            for turn in self._turns
            if turn.who == seat and (attacks := [move for move in turn.moves if move.action in ("attack", "skip")])
        )
        skips = any(move.action == "skip" and not move.asked and move.who == seat for move in self._facts.moves)
        return max(int(skips), max(made, default=0) - 1)

    def _hand(self, seat: Seat, moves: list[Move]) -> Iterator[str]:
        side, counted = self._facts.sides[seat], 0
        for move in moves:
            has_card = move.action in ("attack", "defend", "guard", "play") and not (move.search or move.carried)
            names = [self.name_of(way) for way in self.ways[move]] if has_card else []
            names += [self.name(card, seat) for card in move.partners]
            counted += len(names) if self._facts.moves.index(move) >= side.hand_after else 0
            yield from names
        if side.hand is not None:
            yield from [f"{side.hand - counted} {FILLER}"] if side.hand > counted else []
        elif not side.no_spare and self._may_pay(seat):
            yield from (self._declare(name, text) for name, text in SPARES.items())

    def _may_pay(self, seat: Seat) -> bool:
        cards = (card for move in self._facts.moves for card in move.cards)
        asks_for_cards = any(card.needs or any("cost" in effect for effect in card.effects) for card in cards)
        return asks_for_cards or "prone" in self._facts.sides[seat].states

    def _endurance(self, moves: list[Move]) -> Iterator[str]:
        for move in moves:
            if move.primal and move.icons:
                icon = "strength" if move.action == "attack" else "toughness"
                yield self._declare(f"{icon.title()} Card", f"event; icons {' '.join([icon] * min(move.icons, 3))}")
        searches = [move for move in moves if move.search and move.outcome != "missed"]
        wanted = [self.name_of(way) for move in searches for way in self.ways[move]][:_EXERTION]
        five = [*wanted, f"{_EXERTION - len(wanted)} {FILLER}"] if len(wanted) < _EXERTION else wanted
        # Each earlier Exertion, in this turn or before it, turns over the same cards and keeps none.
        earlier = sum(move.search or move.power or move.action == "exert" or move.last_turn for move in moves)
        yield from five * earlier if wanted else ()
        yield f"{_ENDURANCE} {FILLER}"
