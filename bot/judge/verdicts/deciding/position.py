"""The facts as a duel: its opening lines in the notation, then its moves, played by the engine."""

from collections.abc import Iterator
from pathlib import Path

from bot.catalog.cards import CardRecord
from bot.catalog.catalog import load_catalog
from bot.catalog.playable import engine_card, library
from bot.engine import OTHER, SEATS, Action, Refusal, Seat, State, legal_actions, play, view
from bot.engine import actions as a
from bot.engine.notation import read_duel, write_action
from bot.engine.views import SideView
from bot.judge.verdicts.facts import Facts, Modifier, Move, NoVerdict
from bot.judge.verdicts.turns import turns_of

# It has no grid, text or icon, so that it decides nothing.
FILLER = "Other Card"
_ENDURANCE = 40
_MOST_CHOICES = 40
_ANY_ATTRIBUTES = "5 4 5 4 4"
_ANY_GRID = {"dodge": "all", "special attack": "UC", "ranged attack": "UC", "dirty trick": "UC", "attack": "UC"}
_KINDS = {"special": "event", "dirty trick": "special attack"}


class Position:
    """Plays every move but the one that is asked about. `attempts` are the ways to make that one."""

    def __init__(self, facts: Facts, data: Path | None, spare: str = "", attempts: tuple[Move, ...] = ()) -> None:
        self.facts, self._catalog = facts, load_catalog(data)
        self._spare, self._attempts = spare, attempts
        self._declared = {FILLER: "event; icons none"}
        self._turns = turns_of(facts)
        sides = [line for seat in SEATS for line in self._side(seat)]
        options = [f"options {' '.join(facts.options)}"] if facts.options else []
        cards = [f"card {name}: {text}" for name, text in self._declared.items()]
        first = ["first B"] if self._turns and self._turns[0].who == "B" else []
        self.lines = [f"format {facts.format}", *options, *first, *cards, *sides]
        self.state: State = read_duel("\n".join(self.lines), library(data)).opening.state
        for number, turn in enumerate(self._turns):
            if number:
                self.end_turn()
            self.give_turn(turn.who)
            for move in turn.moves:
                if move is not facts.asked:
                    self.make(move)

    @property
    def notation(self) -> str:
        return "\n".join(self.lines)

    def side(self, seat: Seat) -> SideView:
        return view(self.state, seat).side(seat)

    def attempt(self, action: Action) -> Refusal | None:
        """Plays the action, unless it is refused. It is written down either way."""
        played = play(self.state, action)
        self.lines.append(write_action(action))
        if isinstance(played, Refusal):
            return played
        self.state = played.state
        return None

    def do(self, action: Action) -> None:
        if refusal := self.attempt(action):
            raise NoVerdict(f"That cannot happen as I read it. {refusal.reason}")

    def allows(self, action: Action) -> bool:
        return not isinstance(play(self.state, action), Refusal)

    def give_turn(self, seat: Seat) -> None:
        if self.state.turn.seat != seat:
            self.end_turn()
        self.settle()

    def take_attacks(self, keep: int = 0) -> None:
        seat = self.state.turn.seat
        self.settle()
        while len(self.state.pending_against(seat)) > keep and not self.state.outcome:
            self.do(a.Take(seat))
            self.settle()

    def act(self) -> None:
        """Does what the turn needs before it can end."""
        self.take_attacks()
        if not self.state.outcome and not self.allows(a.End(self.state.turn.seat, 0)):
            self.do(a.Exert(self.state.turn.seat, "nothing"))
            self.settle()

    def end_turn(self) -> None:
        self.act()
        self.do(a.End(self.state.turn.seat, 0))
        self.settle()

    def settle(self) -> None:
        """Answers each open choice with nothing, or else with a card that the question does not need."""
        for _ in range(_MOST_CHOICES):
            seat = self.state.to_move
            if seat is None or self.state.choice is None:
                return
            answers = legal_actions(self.state, seat)
            wanted = (a.Decline(seat), a.Choose(seat, FILLER), a.Choose(seat, self._spare))
            self.do(next((answer for answer in wanted if answer in answers), answers[0]))

    def make(self, move: Move) -> None:
        self.prepare(move)
        *first, last = self.actions(move)
        for action in first:
            self.do(action)
        self.do(last)
        if move.verb != "play" or self.facts.ask.topic != "answers":
            self.settle()

    def prepare(self, move: Move) -> None:
        """Brings the turn to where the move is made."""
        self.settle()
        if move.against is not None:
            attack = self.facts.moves[move.against]
            chain = next(turn for turn in self._turns if attack in turn.moves).attacks
            self.take_attacks(keep=len(chain) - chain.index(attack))
        elif move.verb in ("attack", "skip", "guard", "end", "draw") or move.phase == "attack":
            self.take_attacks()
        if move.phase == "attack" and move.verb in ("play", "exert") and self.allows(a.Advance(move.who)):
            self.do(a.Advance(move.who))
        if move.verb == "draw":
            self.act()

    def actions(self, move: Move) -> list[Action]:
        """The move, as the engine takes it."""
        seat, partners = move.who, tuple(self._name(card, move.who) for card in move.partners)
        primal = max(1, min(move.icons or 0, self.state.rules.primal_limit)) if move.primal else 0
        # A card in conjunction may supply the Power Blow or Power Block, which the player then does not ask for.
        power = move.power and not any(_gives_power(card) for card in move.partners)
        search: list[Action] = []
        if move.search:
            search.append(a.Exert(seat, "attack" if move.verb == "attack" else "defense"))
            if move.outcome == "missed":
                return search
        match move.verb:
            case "attack":
                ways = (move.hidden, power, primal, move.martial, move.as_if, partners)
                return [*search, a.Attack(seat, self.name_of(move), move.search, 0, *ways)]
            case "defend":
                power = power and move.exerts is not False and not self._is_free(move, partners)
                if move.carried:
                    return [*(a.Play(seat, name) for name in partners), a.Carry(seat, power, primal)]
                name = self.name_of(move)
                return [*search, a.Defend(seat, name, move.search, 0, power, primal, move.as_if, partners)]
            case "guard":
                return [a.Guard(seat, self.name_of(move))]
            case "drop":
                return [a.Drop(seat)]
            case "skip":
                return [a.Skip(seat)]
            case "exert" | "exhaust":
                return [a.Exert(seat, "nothing")]
            case "play":
                return [a.Play(seat, self.name_of(move))]
            case "use":
                return [a.Use(seat, self.name_of(move))]
            case "suffer":
                return [a.Play(seat, self.name_of(move))]
            case "end":
                return [a.End(seat, 0)]
            case "draw":
                return [a.End(seat, move.amount or 1)]

    def _is_free(self, move: Move, partners: tuple[str, ...]) -> bool:
        """Whether the engine offers no Exertion for this block, as it is a Power Block anyway."""
        if move.search or move.exerts:
            return False
        plain = a.Carry(move.who) if move.carried else a.Defend(move.who, self.name_of(move), with_cards=partners)
        played = play(self.state, plain)
        last = None if isinstance(played, Refusal) else played.state.turn.last_defense
        return bool(last and last.power)

    def name_of(self, move: Move) -> str:
        """The card's name in the duel. One that the question does not name is declared."""
        if move.verb == "suffer":
            return self._declare(f"{move.amount} Damage", f"edge; does me damage {move.amount}")
        if move.cards and not move.modifiers:
            return self._name(move.cards[0], move.who)
        if move.cards:
            return self._name(move.cards[0], move.who)
        kind = _KINDS.get(move.kind, move.kind) or "attack"
        text = kind
        if move.verb in ("attack", "defend"):
            text += f" {' '.join(move.squares) or _ANY_GRID[kind]}"
        if move.amount is not None:
            text += f" damage {move.amount}" + (f"/{move.amount + 2}" if kind == "attack" else "")
        if move.kind == "dirty trick":
            text += "; traits dirty-trick"
        if move.kind == "ally":
            text = "situation; traits ally"
        number = sum(other.kind == move.kind and not other.cards for other in self.facts.moves[: self._place(move)])
        return self._declare(f"Plain {(move.kind or kind).title()} {number + 1 if number else ''}".strip(), text)

    def _place(self, move: Move) -> int:
        return self.facts.moves.index(move) if move in self.facts.moves else self.facts.ask.move or 0

    def _declare(self, name: str, text: str) -> str:
        self._declared[name] = text
        return name

    def _name(self, card: CardRecord, seat: Seat) -> str:
        persona = self.facts.sides[seat].persona
        owner = persona.name if persona else ""
        meant = {version.reprint_of or version.id for version in self._catalog.versions(card.name, owner)}
        return card.name if meant == {card.reprint_of or card.id} else engine_card(card, owner).name

    def _side(self, seat: Seat) -> Iterator[str]:
        side = self.facts.sides[seat]
        moves = [move for move in self.facts.moves if move.who == seat]
        needs_attributes = self.facts.options and not (side.persona and side.persona.attributes)
        fields = {
            "persona": side.persona.name if side.persona else "",
            "attributes": _ANY_ATTRIBUTES if needs_attributes else "",
            "ability": "" if side.ability is None else str(side.ability),
            "is": " ".join(side.states),
            "in-play": ", ".join(self._in_play(seat, moves)),
            "hand": ", ".join(self._hand(seat, moves)),
            "endurance": ", ".join(self._endurance(seat, moves)),
        }
        return (f"{seat} {field}: {value}" for field, value in fields.items() if value)

    def _in_play(self, seat: Seat, moves: list[Move]) -> Iterator[str]:
        side = self.facts.sides[seat]
        yield from (self._name(versions[0], seat) for versions in side.in_play)
        yield from (self.name_of(move) for move in moves if move.carried and self._is_guard_up(move))
        effects = [f"restrict {kind}" + (f" from {source}" if source else "") for kind, source in side.restrictions]
        if extra := side.extra_attacks or self._attacks_told(seat):
            effects.append(f"extra-attack {extra}")
        if side.may_hide or any(move.hidden and move is not self.facts.asked for move in moves):
            effects.append("may-hide")
        if effects:
            yield self._declare(f"Effect on {seat}", "; ".join(["pregame", *(f"does while me {e}" for e in effects)]))
        for number, modifier in enumerate((one for move in moves for one in move.modifiers), 1):
            yield self._declare(f"Modifier {seat}{number}", f"pregame; does while me {_modifier(modifier)}")

    def _is_guard_up(self, move: Move) -> bool:
        """Whether a carried defense is a Guard that no earlier move or fact has put in play."""
        earlier = [other.cards for other in self.facts.moves[: self._place(move)] if other.who == move.who]
        return bool(move.cards) and move.cards not in (*earlier, *self.facts.sides[move.who].in_play)

    def _attacks_told(self, seat: Seat) -> int:
        """The additional attacks that the question takes for granted, less those that a named card gives."""
        asked = self.facts.asked
        made = (
            sum(move is not asked or move.granted for move in turn.moves if move.verb in ("attack", "skip"))
            for turn in self._turns
            if turn.who == seat
        )
        side = self.facts.sides[seat]
        cards = [versions[0] for versions in side.in_play]
        cards += [move.cards[0] for move in self.facts.moves if move.who == seat and move.cards]
        cards += filter(None, [self._catalog.persona_card(side.persona) if side.persona else None])
        if any("extra-attack" in effect for card in cards for effect in card.effects):
            return 0
        return max(0, max(made, default=0) - 1)

    def _hand(self, seat: Seat, moves: list[Move]) -> Iterator[str]:
        side, counted = self.facts.sides[seat], 0
        asked = self.facts.asked
        for move in (*moves, *(self._attempts if asked and asked.who == seat else ())):
            has_card = move.verb in ("attack", "defend", "guard", "play", "suffer")
            from_hand = has_card and not (move.search or move.carried or (move is asked and self._attempts))
            names = [self.name_of(move)] if from_hand else []
            names += [self._name(card, seat) for card in move.partners if move in moves]
            counted += len(names) if move.verb != "suffer" and self._place(move) >= side.hand_after else 0
            yield from names
        if self._spare and asked and asked.who == seat:
            yield self._spare
        if side.hand is not None and side.hand > counted:
            yield f"{side.hand - counted} {FILLER}"

    def _endurance(self, seat: Seat, moves: list[Move]) -> Iterator[str]:
        asked = self.facts.asked
        for move in moves:
            if move.search and move.outcome != "missed":
                yield from map(self.name_of, self._attempts[:1] if move is asked and self._attempts else [move])
            elif move.primal and move.icons:
                icon = "strength" if move.verb == "attack" else "toughness"
                yield f"{move.icons} {self._declare(f'{icon.title()} Card', f'event; icons {icon}')}"
        yield f"{1 if any(move.verb == 'exhaust' for move in moves) else _ENDURANCE} {FILLER}"


def opponent_of(move: Move) -> Seat:
    return OTHER[move.who]


def _gives_power(card: CardRecord) -> bool:
    return any(word in effect for effect in card.effects for word in ("power-blow", "power-block", "head-shot"))


def _modifier(modifier: Modifier) -> str:
    limits = "".join(f" {word} {n}" for word, n in (("min", modifier.low), ("max", modifier.high)) if n is not None)
    return f"attack-damage {modifier.amount:+}{limits}"
