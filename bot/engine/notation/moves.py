"""One move, read from its words and written back."""

import re
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from bot.engine import actions as a
from bot.engine.actions import ASK, Action, Refusal
from bot.engine.choices import is_offer, options
from bot.engine.claims import contestable
from bot.engine.effects import modes
from bot.engine.effects.phrases import parse_effect, write_from_verb
from bot.engine.effects.table import verb_name
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.model import grid
from bot.engine.model.cards import Card, safe_name
from bot.engine.model.state import OTHER, Seat, State
from bot.engine.model.wording import chosen
from bot.engine.notation.card_lines import read_card, write_card
from bot.engine.notation.names import Names
from bot.engine.phases.must_do import first_options
from bot.engine.referee import Played, legal_actions, play
from bot.errors import UserError
from bot.text import fold
from bot.vocabulary import GEMS, SQUARES

LONGEST_MOVE = 4000

_Bare = a.Skip | a.Reveal | a.Take | a.Advance | a.Decline | a.Concede | a.Contest | a.Uphold | a.CallTime
_BARE: dict[str, type[_Bare]] = {
    "skip": a.Skip, "reveal": a.Reveal, "take": a.Take, "advance": a.Advance, "stop": a.Decline,
    "decline": a.Decline, "concede": a.Concede, "contest": a.Contest, "uphold": a.Uphold, "call-time": a.CallTime,
}  # fmt: skip
_WITH_A_CARD: dict[str, type[a.Guard | a.Play | a.Use]] = {
    "guard": a.Guard,
    "play": a.Play,
    "use": a.Use,
}
_WAYS = {
    "attack": ("hidden", "power", "with", "as-if", "martial", "primal", "as", "at"),
    "pick": ("hidden", "power", "with", "martial", "primal", "as", "at"),
    "defend": ("power", "with", "as-if", "primal", "as", "martial", "at"),
    "carry": ("power", "primal"),
    "choose": ("top",),
    "shed": ("top",),
    "effect": ("for", "trigger", "judge"),
    "recover": ("hard",),
}
_PURPOSES: dict[str, Literal["attack", "defense", "nothing"]] = {
    "attack": "attack", "defense": "defense", "defence": "defense", "nothing": "nothing", "illusion": "nothing",
}  # fmt: skip
# The ways to play a card as a menu labels them.
_LABELS = {
    "power blow": "power",
    "power block": "power",
    "as if from an exertion": "as-if",
    "as if": "as-if",
    "grid": "as",
}
_SQUARES = {name(square).lower(): square for square in grid.each_square(grid.FULL) for name in (grid.write, grid.names)}
_LABELS |= {name: f"at {name}" for name in _SQUARES}
_VERBS = ", ".join((*_WAYS, *_WITH_A_CARD, *_BARE, "drop", "exert", "end", "next", "first", "declare"))


class Written(NamedTuple):
    """A move as it is written, which may stand for several actions."""

    action: Action
    as_defense: a.Defend | None = None  # `pick` does not say which it is
    discards: tuple[str, ...] | None = None
    refuses: bool = False  # `decline` answers an open question, or else contests


def read_move(seat: Seat, text: str, names: Names) -> Written:
    if len(text) > LONGEST_MOVE:
        raise UserError(f"A move is at most {LONGEST_MOVE:,} characters.")
    text = " ".join(text.split())
    verb = re.split(r"[ (]", text, maxsplit=1)[0].lower()
    rest = text[len(verb) :].strip()
    if verb == "declare":
        return Written(_declare(seat, rest, names))
    rest, ways = _brackets(verb, rest)
    word = rest.lower()
    if verb in _BARE and not rest:
        return Written(_BARE[verb](seat), refuses=verb == "decline")
    if verb in _WITH_A_CARD:
        return Written(_WITH_A_CARD[verb](seat, names.card(seat, rest, borrowed=True).name))
    if verb == "shed":
        return Written(a.Shed(seat, names.card(seat, rest, borrowed=True).name, "top" in ways))
    if verb == "first" and rest:
        return Written(a.First(seat, rest))
    if verb in ("pick", "choose") and word == "none":
        return Written(a.Decline(seat))
    if verb in ("attack", "defend", "pick"):
        return _gridded(seat, verb, names.card(seat, rest, borrowed=True), ways, names)
    if verb == "end":
        return _end(seat, rest, names)
    if verb == "carry" and not rest:
        return Written(a.Carry(seat, "power" in ways, _primal(ways)))
    if verb == "drop":
        return Written(a.Drop(seat, "" if word in ("", "guard") else names.card(seat, rest, borrowed=True).name))
    if verb == "exert" and word in _PURPOSES:
        return Written(a.Exert(seat, _PURPOSES[word]))
    if verb == "choose" and rest:
        numbered = names.find(seat, rest) if re.fullmatch(r"\w+-[0-9]+", rest) else None
        return Written(a.Choose(seat, numbered.name if numbered else rest, "top" in ways))
    if verb == "next" and re.fullmatch("[0-9]?", rest):
        return Written(a.GoOn(seat, int(rest or 0)))
    if verb == "effect":
        return Written(_effect(seat, rest, ways))
    if verb == "recover" and (found := re.fullmatch(f"(weapon|feet) ({'|'.join(GEMS)})", word)):
        return Written(a.Recover(seat, "weapon" if found[1] == "weapon" else "feet", found[2], "hard" in ways))
    if verb == "void" and not rest:
        return Written(a.Finish(seat, "void"))
    if verb in ("wins", "draws") and word in ("on time", "by decision"):
        return Written(a.Finish(seat, "time" if word == "on time" else "judge", draw=verb == "draws"))
    hints = {
        "exert": "“exert attack”, “exert defense” or “exert nothing”",
        "recover": "“recover weapon GEM” or “recover feet GEM”",
    }
    raise UserError(f"“{text[:60]}” is not a move. Write {hints.get(verb, f'one that starts with: {_VERBS}')}.")


def play_written(state: State, written: Written) -> Played | Refusal:
    """All of the move, or none of it."""
    action = _meant(state, written)
    played = play(state, action)
    if isinstance(played, Refusal) and (answer := _taken_for_granted(state, action)):
        answered = play(state, answer)
        assert isinstance(answered, Played)
        then = play_written(answered.state, written)
        return then if isinstance(then, Refusal) else Played(then.state, answered.events + then.events)
    if isinstance(played, Refusal) or not isinstance(action, a.End):
        return played
    for name in written.discards or ():
        if not _must_discard(played.state, state):
            return Refusal("draw-discard-phase", "You discard only down to your hand limit.", "Discard fewer cards.")
        step = play(played.state, a.Choose(action.seat, name))
        if isinstance(step, Refusal):
            return step
        played = Played(step.state, played.events + step.events)
    asks = written.discards == () or (written.discards is None and not state.rules.analysis)
    if (left := _must_discard(played.state, state)) and not asks:
        reason = f"Your hand is over its limit, so you must discard {left}{' more' if written.discards else ''}."
        return Refusal("draw-discard-phase", reason, "Write “end discard CARD, CARD”.")
    return played


def write_action(action: Action) -> str:
    """The move's line, which reads back as the same action."""
    words, ways = _write(action)
    return f"{action.seat}: {words}" + (f" ({', '.join(ways)})" if ways else "")


def _taken_for_granted(state: State, action: Action) -> Action | None:
    """The answer to an open question that a written move may pass over: the usual order, or no to an offer."""
    choice = state.choice
    if choice is None or choice.seat != action.seat or isinstance(action, a.First):
        return None
    if choice.kind == "must-do":
        return first_options(PlayerContext(state, choice.seat))[0]
    if choice.kind == "exertion":
        return a.GoOn(choice.seat) if isinstance(action, a.Attack) and action.exerted else a.Decline(choice.seat)
    to_top = choice.kind == "cards" and verb_name(choice.cause.effect) == "put-on-top"
    return a.Decline(choice.seat) if to_top or (is_offer(choice) and not isinstance(action, a.Choose)) else None


def _meant(state: State, written: Written) -> Action:
    action, choice = written.action, state.choice
    if written.refuses and contestable(state, OTHER[action.seat]) and action not in legal_actions(state, action.seat):
        return a.Contest(action.seat)
    if written.as_defense and choice and choice.kind == "defense":
        return written.as_defense
    if isinstance(action, a.Choose) and choice and choice.seat == action.seat:
        offered, key = options(state, choice), fold(action.option)
        fitting = [o for o in offered if o == action.option] or [o for o in offered if fold(o) == key]
        cards = {option: option[2:] if choice.kind == "piece" else option for option in offered}
        fitting = fitting or [option for option, name in cards.items() if fold(name) == key]
        fitting = fitting or [option for option, name in cards.items() if fold(name.partition("[")[0]) == key]
        fitting = fitting or [option for option, name in cards.items() if fold(name.partition(":")[0]) == key]
        fitting = fitting or (modes.meant(state, choice, action.option.lower()) if choice.kind == "mode" else [])
        return replace(action, option=fitting[0]) if len(fitting) == 1 else action
    if isinstance(action, a.First):
        offered_first = first_options(PlayerContext(state, action.seat))
        return next((option for option in offered_first if fold(option.card) == fold(action.card)), action)
    attacks = isinstance(action, a.Attack | a.Skip) or action == a.Exert(action.seat, "attack")
    if attacks and not choice and state.turn.phase != "attack" and not PlayerContext(state, action.seat).ability:
        # These moves first go on to the Attack Phase, and at Ability 0 that is as far as they get.
        return a.Advance(action.seat)
    return action


def _must_discard(state: State, before: State) -> int:
    return state.choice.left if state.choice and state.turn.number == before.turn.number else 0


def _brackets(verb: str, rest: str) -> tuple[str, dict[str, list[str]]]:
    ways: dict[str, list[str]] = {}
    if "(" not in rest and ")" not in rest:
        return rest, ways
    found = re.fullmatch(r"([^()]*)\(([^()]*)\)", rest)
    if not found:
        raise UserError("Put a move's options in one pair of brackets at its end, such as “(hidden, power)”.")
    for option in filter(None, map(str.strip, found[2].split(","))):
        word, _, value = _LABELS.get(option.lower(), option).partition(" ")
        word = _LABELS.get(word.lower(), word.lower())
        if "with" in ways and word not in _WAYS[verb]:
            ways["with"].append(option)
            continue
        takes_value = word in ("with", "as", "for", "at")
        if word not in _WAYS.get(verb, ()) or (bool(value) != takes_value and word != "primal"):
            known = f"Its options are {', '.join(_WAYS[verb])}" if verb in _WAYS else "Leave the brackets out"
            raise UserError(f"“{option[:40]}” is not an option of “{verb[:20]}”. {known}.")
        ways.setdefault(word, []).append(value)
    return found[1].strip(), ways


def _primal(ways: dict[str, list[str]]) -> int:
    if "primal" not in ways:
        return 0
    if not re.fullmatch("[1-9]?", wanted := ways["primal"][0]):
        raise UserError("Write “primal N” to test until N successes, from 1 to 9, or “primal” to be asked.")
    return int(wanted) if wanted else ASK


def _square(ways: dict[str, list[str]]) -> int:
    named = ways.get("at", [""])[0]
    if named and (square := _SQUARES.get(named.lower())):
        return square
    if named:
        raise UserError(f"“{named[:20]}” is not a square. Write one of {' '.join(SQUARES)}.")
    return 0


def _gridded(seat: Seat, verb: str, card: Card, ways: dict[str, list[str]], names: Names) -> Written:
    def face(faces: tuple[Any, ...]) -> int:
        wanted = ways.get("as", ["0"])[0].lower()
        if re.fullmatch("[0-9]", wanted):
            return int(wanted)
        if not any(face.kind == wanted for face in card.faces):
            raise UserError(f"{card.name} cannot be played as “{wanted[:20]}”. Name one of its kinds.")
        return next((n for n, face in enumerate(faces, 1) if face.kind == wanted), len(faces) + 1)

    common: dict[str, Any] = {
        "exerted": verb == "pick", "power": "power" in ways, "primal": _primal(ways), "as_if": "as-if" in ways,
        "with_cards": tuple(card.name for card in names.pile(seat, ",".join(ways.get("with", ())), borrowed=True)),
    }  # fmt: skip
    defense = a.Defend(seat, card.name, face=face(card.defenses), square=_square(ways), **common)
    if verb == "defend":
        return Written(defense)
    attack = a.Attack(
        seat,
        card.name,
        face=face(card.attacks),
        hidden="hidden" in ways,
        martial="martial" in ways,
        square=_square(ways),
        **common,
    )
    return Written(attack, defense if verb == "pick" and not (attack.hidden or attack.martial) else None)


def _end(seat: Seat, rest: str, names: Names) -> Written:
    word, _, value = rest.partition(" ")
    if word.lower() == "discard":
        return Written(a.End(seat, 0), discards=tuple(card.name for card in names.pile(seat, value, borrowed=True)))
    if not rest or (word.lower() == "draw" and re.fullmatch("[0-9]{0,4}", value)):
        return Written(a.End(seat, int(value or 0) if value or not rest else None))
    raise UserError("Write “end”, “end draw”, “end draw N” or “end discard CARD, CARD”.")


def _effect(seat: Seat, rest: str, ways: dict[str, list[str]]) -> a.Apply:
    target, _, phrase = rest.partition(" ")
    found = re.fullmatch(r"([AB])([1-9][0-9]{0,3})?", target.upper())
    attack: tuple[Seat, int] | None = None
    if found and found[2]:
        who, attack = "this", ("A" if found[1] == "A" else "B", int(found[2]))
    elif found:
        who = "me" if found[1] == seat else "opponent"
    elif (who := target.lower()) not in ("me", "opponent", "both", "either"):
        raise UserError("An effect starts with its target: A, B, both, either, or an attack such as A1.")
    card = safe_name(ways.get("for", [""])[0])
    return a.Apply(seat, parse_effect(f"{who} {phrase}"), card, attack, "trigger" in ways, "judge" in ways)


def _declare(seat: Seat, rest: str, names: Names) -> a.Declare:
    proxy = re.search(r" ?\(for ([^()]*)\)$", rest, re.IGNORECASE)
    instead_of = names.card(seat, proxy[1], borrowed=True).name if proxy else ""
    card = read_card(rest[: proxy.start()] if proxy else rest)
    if not any(known.name == card.name and known.gridless for known in names.cards(seat)):
        names.define(seat, card)
    return a.Declare(seat, card, instead_of)


def _write(action: Action) -> tuple[str, list[str]]:
    match action:
        case a.Attack() | a.Defend() | a.Carry():
            primal = "primal" if action.primal == ASK else f"primal {action.primal}"
            ways = chosen({"power": action.power, primal: action.primal})
            if isinstance(action, a.Carry):
                return "carry", ways
            if isinstance(action, a.Attack):
                ways += chosen({"hidden": action.hidden, "martial": action.martial})
            ways += [f"at {grid.write(action.square)}"] if action.square else []
            ways += chosen({"as-if": action.as_if, f"as {action.face}": action.face})
            verb = "pick" if action.exerted else type(action).__name__.lower()
            return f"{verb} {action.card}", ways + [f"with {name}" for name in action.with_cards]
        case a.Shed():
            return f"shed {action.card}", ["top"] if action.to_top else []
        case a.Guard() | a.Play() | a.Use() | a.First() | a.Drop():
            return f"{type(action).__name__.lower()} {action.card}".strip(), []
        case a.Exert():
            return f"exert {action.purpose}", []
        case a.End():
            return "end draw" if action.draw is None else f"end draw {action.draw}" if action.draw else "end", []
        case a.Choose():
            return f"choose {action.option}", ["top"] if action.to_top else []
        case a.GoOn():
            return f"next {action.icons or ''}".strip(), []
        case a.Recover():
            return f"recover {action.what} {action.gem}", ["hard"] if action.hard else []
        case a.Apply():
            sides: dict[str, str] = {"me": action.seat, "opponent": OTHER[action.seat]}
            who = "".join(map(str, action.attack)) if action.attack else sides.get(action.effect.who, action.effect.who)
            card = safe_name(action.card)
            ways = chosen({f"for {card}": card, "trigger": action.trigger, "judge": action.judge})
            return f"effect {who} {write_from_verb(action.effect)}", ways
        case a.Declare():
            return f"declare {write_card(action.card)}", [f"for {action.instead_of}"] if action.instead_of else []
        case a.Finish(how="void"):
            return "void", []
        case a.Finish():
            return f"{'draws' if action.draw else 'wins'} {'on time' if action.how == 'time' else 'by decision'}", []
        case a.CallTime():
            return "call-time", []
    return type(action).__name__.lower(), []
