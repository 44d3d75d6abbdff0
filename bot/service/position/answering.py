"""Fits a question to a position, and says how it was understood."""

from collections.abc import Mapping
from typing import assert_never

from bot.engine import Card
from bot.engine.model import grid
from bot.render.duel import words
from bot.service.position import figures
from bot.service.position.explanation import Explanation, Line, explained
from bot.service.position.known import Known, names_of
from bot.service.position.moves import Wanted
from bot.service.position.overview import overview
from bot.service.position.permission import permission
from bot.service.position.question import DEFENSES, Question

_SQUARES = {grid.names(square): square for square in grid.each_square(grid.FULL)}
_VERBS = {"end": "end your turn", "guard": "put up a Guard", "drop": "drop your Guard", "take": "take the hit"}
_PURPOSES = {"attack": " for an attack", "defense": " for a defense", "nothing": " for nothing"}


def is_about(known: Known, question: Question) -> bool:
    """False if it is about an attack that is not the one to meet. That is public, so this gives nothing away."""
    if question.needs_attack and not known.incoming:
        return False
    card = known.incoming[0].card if known.incoming and not known.incoming[0].hidden else None
    return not question.against or (card is not None and question.against in names_of(card))


def has_the_cards(known: Known, question: Question) -> bool:
    return all(known.card(name) in (*known.held, *known.in_play) for name in question.cards)


def explain(known: Known, question: Question, titles: Mapping[str, str]) -> Explanation:
    """`titles` gives the title for each folded name, for a card that is not in the asker's deck."""
    cards = tuple(known.card(name) or Card(titles.get(name, name.title())) for name in question.cards)
    square = _SQUARES.get(question.square, 0)
    wanted = Wanted(question.move, cards, square, question.power, question.hidden, question.purpose)
    match question.topic:
        case "can":
            reading, found = f"Can you {_move(known, wanted)} now?", _missing(known, cards) or permission(known, wanted)
        case "damage taken":
            source = f" from {_next_attack(known)}" if known.incoming else ""
            supposed = f" if you {_defense(wanted)}" if wanted.move in DEFENSES else ""
            reading, found = f"How much damage will you take{source}{supposed}?", figures.damage_taken(known, wanted)
        case "damage dealt":
            attack = " with ".join(card.name for card in cards) or "attack"
            reading = f"How much damage will your {attack} do{' as a Power Blow' if wanted.power else ''}?"
            found = _missing(known, cards, "I have no figure.") or figures.damage_dealt(known, wanted)
        case "hand size":
            reading, found = "How many cards may you draw, or must you discard?", figures.hand_size(known)
        case "ability":
            reading, found = "What will your Ability be at the end of your turn?", figures.ability(known)
        case "everything":
            reading, found = "What can you do now?", overview(known)
        case _:
            assert_never(question.topic)
    return found._replace(reading=reading)


def _missing(known: Known, cards: tuple[Card, ...], lead: str = "No.") -> Explanation | None:
    card = next((card for card in cards if card not in (*known.held, *known.in_play)), None)
    if card is None:
        return None
    if known.holds_unknown:
        return explained("I cannot say.", Line(f"I do not know that you hold {card.name}. If you do, use `/declare`."))
    return explained(lead, Line(f"You have no {card.name} in your hand or in play."))


def _next_attack(known: Known) -> str:
    attack = known.incoming[0]
    return words.attack_name(attack) if attack.card else "the Hidden Attack"


def _defense(wanted: Wanted) -> str:
    return "Power Block" if wanted.power else wanted.move


def _move(known: Known, wanted: Wanted) -> str:
    names = " and ".join(card.name for card in wanted.cards)
    using = f" with {names}" if names else ""
    if wanted.move in DEFENSES:
        verb = "defend against" if wanted.move == "defend" else _defense(wanted)
        return f"{verb} {_next_attack(known) if known.incoming else 'an attack'}{using}"
    if wanted.move == "attack":
        kind = ("Hidden " if wanted.hidden else "") + ("Power Blow" if wanted.power else "Attack")
        verb = f"make a {kind}" if wanted.power or wanted.hidden else "attack"
        return verb + (f" to {grid.names(wanted.square)}" if wanted.square else "") + using
    if wanted.move == "exert":
        return "Exert" + _PURPOSES.get(wanted.purpose, "")
    if names:
        return f"{'put up' if wanted.move == 'guard' else wanted.move} {names}"
    return _VERBS[wanted.move]
