"""The facts that can take other values: those that a question leaves open, and those that the asker may change."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from bot.catalog.cards import CardRecord
from bot.catalog.catalog import Catalog
from bot.judge.verdicts.facts import OTHER, SEATS, Facts, Move, Seat
from bot.judge.verdicts.gridded import attack_choices, defense_choices, name_of, takes_any_card
from bot.judge.verdicts.verdict import Fact
from bot.judge.verdicts.wording import WHO, WHOSE

Change = Callable[[Facts], None]

_NEEDS_ABILITY = ("ability", "draw", "discard", "hand limit", "loses")
_NO_PERSONA = "None"
_MOST_VALUES = 25  # The options of a Discord select.


class Setting(NamedTuple):
    key: str
    label: str
    options: Mapping[str, Change]
    value: str = ""  # Empty if the question leaves it open.
    implied: bool = False  # It is of an attack that the question does not speak of, so the asker is not offered it.
    samples: tuple[str, ...] = ()  # Values that between them show whether it matters. Empty for all of them.

    @property
    def fact(self) -> Fact:
        return Fact(self.key, self.label, tuple(self.options)[:_MOST_VALUES], self.value)


def changed(facts: Facts, offered: Iterable[Setting], picks: Mapping[str, int]) -> Facts:
    """`picks` has, for a setting's key, the place of a value among its options."""
    result = facts.copy()
    for setting in offered:
        if (place := picks.get(setting.key)) is not None and place < len(setting.options):
            list(setting.options.values())[place](result)
    return result


def settings(facts: Facts, catalog: Catalog) -> list[Setting]:
    """Those most likely to be misread come first."""
    if facts.deck.entries or not facts.ask.about_a_duel:
        return list(_of_a_deck(facts, catalog))
    moves = [one for place, move in enumerate(facts.moves) for one in _of_a_move(place, move, facts, catalog)]
    moves.sort(key=lambda one: one.implied)
    return [*_figures(facts), *moves, *(one for seat in SEATS for one in _of_a_side(seat, facts, catalog))]


def _set(part: Callable[[Facts], object], **values: object) -> Change:
    def change(facts: Facts) -> None:
        for name, value in values.items():
            setattr(part(facts), name, value)

    return change


def _move(place: int) -> Callable[[Facts], object]:
    return lambda facts: facts.moves[place]


def _side(seat: Seat) -> Callable[[Facts], object]:
    return lambda facts: facts.sides[seat]


def _numbers(part: Callable[[Facts], object], name: str, values: Iterable[int]) -> dict[str, Change]:
    return {str(value): _set(part, **{name: value}) for value in values}


def _text(value: int | None) -> str:
    return "" if value is None else str(value)


def _figures(facts: Facts) -> Iterator[Setting]:
    ask, side = facts.ask, facts.sides[facts.ask.who]
    counts_cards = ask.topic in ("draw", "discard") or ask.what == "discard"
    counts_cards = counts_cards or any(move.action == "draw" for move in facts.moves)
    if counts_cards or ask.topic in _NEEDS_ABILITY:
        options = _numbers(_side(ask.who), "ability", range(21))
        yield Setting("a", f"{WHOSE[ask.who]} Ability", options, _text(side.ability), samples=("15", "8", "1"))
    if counts_cards:
        options = _numbers(_side(ask.who), "hand", range(21))
        yield Setting(
            "h", f"Cards in {WHOSE[ask.who].lower()} hand", options, _text(side.hand), samples=("3", "0", "20")
        )
    seat = OTHER[ask.who] if ask.topic == "burn" else ask.who
    persona = facts.sides[seat].persona
    if (name := tested_attribute(facts)) and not (persona and persona.attributes):
        options = {str(value): _set(_side(seat), attributes={name: value}) for value in range(1, 10)}
        value = _text(facts.sides[seat].attributes.get(name))
        yield Setting("s", f"{WHOSE[seat]} {name.title()}", options, value, samples=("2", "7"))


def tested_attribute(facts: Facts) -> str:
    """The Master Format attribute that the figure which is asked for depends on."""
    if facts.ask.topic == "burn" and any(move.martial for move in facts.moves):
        return "strength"
    if facts.ask.topic != "exertion size":
        return ""
    tests = [move for move in facts.moves if move.primal or (move.search and "urgent" in facts.options)]
    return facts.ask.what or (("strength" if tests[-1].action == "attack" else "toughness") if tests else "")


def _of_a_move(place: int, move: Move, facts: Facts, catalog: Catalog) -> Iterator[Setting]:
    part, whose = _move(place), WHOSE[move.who]
    if move.again:
        return
    if len(move.cards) > 1:
        options = {card.full_name: _set(part, cards=(card,)) for card in move.cards}
        yield Setting(f"v{place}", f"Which {move.cards[0].title}", options)
    elif move.action in ("attack", "defend", "guard") and (move.identified or not takes_any_card(move, facts)):
        yield _card_setting(place, move, facts, catalog)
    if move.action == "attack" and not (move.implied or move.partners or move.primal):
        options = {"No": _set(part, power=False, exerts=None), "Yes": _set(part, power=True)}
        yield Setting(f"p{place}", f"{whose} attack is a Power Blow", options, "Yes" if move.power else "No")
    if move.action == "defend" and move.against and move.against.boosted and not (move.partners or move.search):
        options = {"No": _set(part, power=False, exerts=False), "Yes": _set(part, power=True, exerts=None)}
        yield Setting(f"p{place}", f"{WHO[move.who]}: Exert for a Power Block", options, "Yes" if move.power else "No")
    if move.primal and facts.ask.topic in ("damage", "hurts", "ability"):
        yield Setting(
            f"i{place}", f"Icons in {whose.lower()} Test", _numbers(part, "icons", range(4)), _text(move.icons)
        )
    if move.action == "exert" and not move.asked and any(one.action == "play" for one in facts.asked):
        options = {f"{phase.title()} Phase": _set(part, phase=phase) for phase in ("defense", "attack")}
        yield Setting(f"e{place}", "The phase of the Exertion", options, move.phase and f"{move.phase.title()} Phase")


def _card_setting(place: int, move: Move, facts: Facts, catalog: Catalog) -> Setting:
    attack = move.action == "attack"
    choices = attack_choices(move) if attack else defense_choices(move, catalog)
    options = {
        name_of(choice): _set(_move(place), cards=choice.cards, squares=choice.squares, kind=choice.kind)
        for choice in ([move] if move.identified else []) + choices
    }
    opposed = [one for one in facts.moves if one.action in ("attack", "defend", "guard") and one is not move]
    matters = any(one.identified or one.area or one.partners or one.asked for one in opposed) or move.partners
    names = list(options)
    samples = () if matters else tuple(dict.fromkeys((names[0], names[len(names) // 2], names[-1])))
    implied = move.implied and facts.ask.topic != "stops"
    label = f"{WHOSE[move.who]} {'attack' if attack else 'defense'}"
    return Setting(f"c{place}", label, options, name_of(move) if move.identified else "", implied, samples)


def _of_a_side(seat: Seat, facts: Facts, catalog: Catalog) -> Iterator[Setting]:
    side = facts.sides[seat]
    for place, versions in enumerate(side.in_play):
        if len(versions) > 1:
            options = {card.full_name: partial(_put_in_play, seat, place, card) for card in versions}
            yield Setting(f"{seat}{place}", f"Which {versions[0].title}", options)
    yield _persona(seat, facts, catalog)


def _put_in_play(seat: Seat, place: int, card: CardRecord, facts: Facts) -> None:
    cards = facts.sides[seat].in_play
    facts.sides[seat].in_play = (*cards[:place], (card,), *cards[place + 1 :])


def _persona(seat: Seat, facts: Facts, catalog: Catalog) -> Setting:
    now = facts.sides[seat].persona
    known = [one for one in catalog.personas if (card := catalog.persona_card(one)) and card.label != "manual"]
    known = [one for one in known if not one.later]
    options = {one.name if one else _NO_PERSONA: _set(_side(seat), persona=one) for one in (now, None, *known)}
    label = f"{WHOSE[seat]} Persona"
    # A Persona's card is most often played by that Persona, whose power may then matter.
    owners = {card.owners for move in facts.moves if move.who == seat for card in move.cards if card.owners}
    likely = [name for name, *_ in owners if len(owners) == 1 and name in options]
    if likely and not now:
        return Setting(seat, label, options, samples=(_NO_PERSONA, *likely))
    return Setting(seat, label, options, now.name if now else _NO_PERSONA)


def _of_a_deck(facts: Facts, catalog: Catalog) -> Iterator[Setting]:
    for place, (count, versions) in enumerate(facts.deck.entries):
        if facts.ask.topic != "copies":
            options = {str(number): partial(_set_entry, place, number, None) for number in (*range(1, 14), count)}
            yield Setting(f"n{place}", f"Copies of {versions[0].title}", options, str(count))
        if len(versions) > 1 and not facts.deck.spread:
            options = {card.full_name: partial(_set_entry, place, None, card) for card in versions}
            yield Setting(f"v{place}", f"Which {versions[0].title}", options)
    if not facts.ask.about_a_card:
        yield _persona("A", facts, catalog)


def _set_entry(place: int, count: int | None, card: CardRecord | None, facts: Facts) -> None:
    old_count, versions = facts.deck.entries[place]
    facts.deck.entries[place] = (old_count if count is None else count, (card,) if card else versions)
