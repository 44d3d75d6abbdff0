"""A question's moves, played by the engine."""

from bot.catalog.catalog import Catalog
from bot.catalog.playable import CatalogLibrary
from bot.engine import OTHER, Action, Refusal, Said, Seat, State, View, legal_actions, log, play, view
from bot.engine import actions as a
from bot.engine.effects.phrases import parse_effect
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.model import grid
from bot.engine.notation import read_duel, write_action
from bot.judge.verdicts.deciding.opening import FILLER, SPARES, Opening
from bot.judge.verdicts.facts import Facts, Impossible, Move, NoVerdict, gives_power
from bot.judge.verdicts.gridded import card_of
from bot.judge.verdicts.turns import turns_of

_MOST_CHOICES = 40
# A defense that fails for one of these reasons leaves the attack to hit.
_MISFITS = ("defense-phase", "cannot-be-blocked-or-dodged", "ranged-attacks", "dirty-tricks", "master-martial-attacks")
_ABOUT_HARM = ("damage", "hurts", "ability", "beheads", "burn")


class Position:
    """The duel after the moves, or after the first of those asked about that the engine refuses."""

    def __init__(self, facts: Facts, catalog: Catalog) -> None:
        self.facts, self._catalog = facts, catalog
        self._turns = turns_of(facts)
        self._opening = Opening(facts, self._turns, self._catalog)
        self.lines = list(self._opening.lines)
        self.state: State = read_duel("\n".join(self.lines), CatalogLibrary(catalog)).opening.state
        self.start = self.before = self.state  # `before` is as the last move that is asked about was tried.
        self.log: list[Said] = []
        self.told = 0  # The lines of the log that come before that move.
        self.refusal: Refusal | None = None
        self.misfits: list[Refusal] = []
        self.made: dict[Move, Move] = {}  # Each move, and the way that it was made or first tried.
        self._play_moves()

    def _play_moves(self) -> None:
        left = len(self.facts.asked)
        for number, turn in enumerate(self._turns):
            if number and not self._offers_a_counter():
                self.end_turn()
            for move in turn.moves:
                self._make(move)
                left -= move.asked
                if self.refusal or (move.asked and not left):
                    return

    def _offers_a_counter(self) -> bool:
        return self.facts.ask.topic == "answers" and bool(self.state.choice and self.state.choice.kind == "counter")

    @property
    def has_moves(self) -> bool:
        return len(self.lines) > len(self._opening.lines)

    def view(self, seat: Seat) -> View:
        return view(self.state, seat)

    def attempt(self, *actions: Action) -> Refusal | None:
        """Plays all of the actions or none."""
        state, said = self.state, []
        for action in actions:
            played = play(state, action)
            if isinstance(played, Refusal):
                return played
            state = played.state
            said += log(played.events, None)
        self.state = state
        self.log += said
        self.lines += map(write_action, actions)
        return None

    def do(self, *actions: Action) -> None:
        if refusal := self.attempt(*actions):
            raise Impossible(f"That cannot happen as I read it. {refusal.reason}")

    def allows(self, action: Action) -> bool:
        return not isinstance(play(self.state, action), Refusal)

    def give_turn(self, seat: Seat) -> None:
        if self.state.turn.seat != seat and not self.state.outcome:
            self.end_turn()
        self.settle()

    def take_attacks(self, keep: int = 0) -> None:
        """A defense in play meets each one that it covers, unless the question says that the attack hits."""
        seat = self.state.turn.seat
        self.settle()
        while len(pending := self.state.pending_against(seat)) > keep and not self.state.outcome:
            chain = next((turn.attacks for turn in reversed(self._turns) if turn.who != seat and turn.attacks), [])
            told = chain[pending[0].number - 1] if pending[0].number <= len(chain) else None
            if (told and told.outcome) or pending[0].guess or self.attempt(a.Carry(seat)):
                self.do(a.Take(seat))
            self.settle()
            if told and told.outcome == "removed":
                self.do(a.Apply(seat, parse_effect("this capture"), attack=(OTHER[seat], pending[0].number)))

    def resolve_attacks_on(self, seat: Seat) -> None:
        self.give_turn(seat)
        self.take_attacks()

    def act(self) -> None:
        """Does what the turn needs before it can end."""
        self.take_attacks()
        if not self.state.outcome and not self.allows(a.End(self.state.turn.seat, 0)):
            self.do(a.Exert(self.state.turn.seat, "nothing"))
            self.settle()

    def end_turn(self) -> None:
        seat = self.state.turn.seat
        if self.lines[-1].startswith(f"{OTHER[seat]}: end") and self._has_ended():
            return
        self.act()
        if not self.state.outcome:
            self.do(a.End(seat, 0))
            self.settle()

    def _has_ended(self) -> bool:
        """Whether the question's own move has just ended the turn."""
        last = list(self.made)[-1] if self.made else None
        if last and last.action == "end" and last.who != self.state.turn.seat:
            del self.made[last]
            return True
        return False

    def settle(self) -> None:
        """Answers each open choice with nothing, or else with a card that the question does not need."""
        for _ in range(_MOST_CHOICES):
            seat = self.state.to_move
            if seat is None or self.state.choice is None:
                return
            answers = legal_actions(self.state, seat)
            wanted = (a.Decline(seat), *(a.Choose(seat, name) for name in (FILLER, *SPARES)))
            self.do(next((answer for answer in wanted if answer in answers), answers[0]))

    def _make(self, move: Move) -> None:
        if self.state.outcome:
            raise Impossible("As I read it, the duel is over before that.")
        self._prepare(move)
        if move.asked:
            self.before, self.told = self.state, len(self.log)
        ways = self._opening.ways[move]
        refusals = []
        for way in ways:
            if not (refusal := self.attempt(*self._actions(way))):
                self.made[move] = way
                if self.facts.ask.topic != "answers":
                    self.settle()
                return
            refusals.append(refusal)
        self.made[move] = ways[0]
        if "is not among the cards" in refusals[0].reason:
            raise NoVerdict("I cannot tell which cards that Exertion turns over.")
        if move.against and not (
            move.against.outcome or move.phase or move.off_turn or self.state.pending_against(move.who)
        ):
            raise Impossible("As I read it, the attack is over before that defense.")
        if move.asked:
            # A reason that holds for every card says more than one that is about a square.
            self.refusal = max(refusals, key=lambda one: [other.reason for other in refusals].count(one.reason))
            self.lines += map(write_action, self._actions(ways[refusals.index(self.refusal)]))
        elif move.action == "defend" and refusals[0].rule in _MISFITS and self.facts.ask.topic in _ABOUT_HARM:
            if (not move.stated and move.outcome != "missed") or move.matching:
                raise Impossible(f"That cannot happen as I read it. {refusals[0].reason}")
            self.misfits.append(refusals[0])
        else:
            raise Impossible(f"That cannot happen as I read it. {refusals[0].reason}")

    def _prepare(self, move: Move) -> None:
        """Brings the turn to where the move is made."""
        if self._offers_a_counter():
            return
        self.settle()
        if move.off_turn and move.asked:
            if move.action != "defend":
                self.end_turn()
            return
        if move.against and move.against.outcome != "missed":
            chain = next(turn for turn in self._turns if move.against in turn.moves).attacks
            self.take_attacks(keep=len(chain) - chain.index(move.against))
        elif move.action in ("attack", "skip", "guard", "end", "draw") or move.phase == "attack" or _is_in_place(move):
            self.take_attacks()
        if move.phase == "attack" and move.action in ("play", "exert"):
            self.attempt(a.Advance(move.who))
        if move.action == "draw" or (move.action == "end" and not move.asked):
            self.act()
        if move.action in ("defend", "guard") and not move.carried and not (move.asked and self.facts.ask.keeps):
            self.attempt(a.Drop(move.who))
        if move.action in ("defend", "guard") and move.asked and move.phase == "attack":
            self.take_attacks()
            self.attempt(a.Advance(move.who))

    def _opportunity(self, move: Move) -> list[Action]:
        """The Persona's power where that is what gives the attack, and a skipped Primary before an additional one."""
        further = move.additional and not self.state.turn.opportunities_used
        short = PlayerContext(self.state, move.who).opportunities < 1 + further
        return [*(self.attack_powers(move.who) if short else ()), *([a.Skip(move.who)] if further else ())]

    def attack_powers(self, seat: Seat) -> list[Action]:
        persona = self.facts.sides[seat].persona
        card = self._catalog.persona_card(persona) if persona else None
        gives = card and any(effect.startswith("on use me extra-attack") for effect in card.effects)
        return [a.Use(seat, card.name)] if card and gives else []

    def _actions(self, move: Move) -> list[Action]:
        """The move, as the engine takes it."""
        seat, persona = move.who, self.facts.sides[move.who].persona
        match move.action:
            case "attack" | "defend":
                return self._gridded(move)
            case "guard":
                return [a.Guard(seat, self._opening.name_of(move))]
            case "drop":
                return [a.Drop(seat)]
            case "skip":
                return [a.Skip(seat)]
            case "exert":
                return [a.Exert(seat, "nothing")]
            case "play":
                return [a.Play(seat, self._opening.name_of(move))]
            case "use" if self._offers_a_counter():
                return [a.Choose(seat, self._opening.name_of(move))]
            case "use":
                return [a.Use(seat, self._opening.name_of(move) if move.cards or not persona else persona.name)]
            case "effect":
                everything = f"me burn {len(self.state.player(seat).endurance)}"
                return [a.Apply(seat, parse_effect(everything if move.text == "exhaust" else move.text))]
            case "end":
                return [a.End(seat, 0)]
            case "draw":
                return [a.End(seat, 1 if move.amount is None else move.amount)]

    def _gridded(self, move: Move) -> list[Action]:
        seat, attack = move.who, move.action == "attack"
        search: list[Action] = [a.Exert(seat, "attack" if attack else "defense")] if move.search else []
        if move.outcome == "missed" and (move.search or attack):
            return search
        name = "" if move.carried else self._opening.name_of(move)
        partners = tuple(self._opening.name(card, seat) for card in move.partners)
        primal = max(1, min(move.icons or 0, self.state.rules.primal_limit)) if move.primal else 0
        # A card in conjunction may supply the Power Blow or Power Block, which the player then does not ask for.
        power = move.power and not any(map(gives_power, move.partners))
        if attack:
            card = card_of(move)
            square = grid.of(move.squares) if card and "any-square" in card.traits else 0
            ways = (move.hidden, power, primal, move.martial, move.as_if, partners, square)
            return [*self._opportunity(move), *search, a.Attack(seat, name, move.search, 0, *ways)]
        if move.carried:
            played = [a.Play(seat, partner) for partner in partners]
            return [*played, a.Carry(seat, power and not self._is_free([a.Carry(seat)]), primal)]
        plain = a.Defend(seat, name, move.search, 0, False, primal, move.as_if, partners)
        if power and not self._is_free([*search, plain]):
            return [*search, a.Defend(seat, name, move.search, 0, True, primal, move.as_if, partners)]
        return [*search, plain]

    def _is_free(self, actions: list[Action]) -> bool:
        """Whether the block is a Power Block anyway, so that the engine offers no Exertion for it."""
        state = self.state
        for action in actions:
            played = play(state, action)
            if isinstance(played, Refusal):
                return False
            state = played.state
        return bool(state.turn.last_defense and state.turn.last_defense.power)


def _is_in_place(move: Move) -> bool:
    return any("in-place" in card.traits for card in move.cards)
