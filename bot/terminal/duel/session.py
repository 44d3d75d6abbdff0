"""Showing the duel to whoever must move, and taking their move."""

import re
from collections.abc import Callable

from bot.engine import SEATS, Action, Played, Refusal, Seat, legal_actions, log, play, view
from bot.engine.actions import End
from bot.engine.notation import Library, write_action
from bot.engine.prospects import prospects
from bot.errors import UserError
from bot.opponent import choose
from bot.opponent.odds import odds
from bot.render.duel import words
from bot.render.duel.odds import odds_text
from bot.render.duel.text import board_text, hand_text, log_lines
from bot.terminal.duel.console import Console
from bot.terminal.duel.menu import MenuItem, menu, menu_lines, ways
from bot.terminal.duel.record import DuelFile
from bot.terminal.duel.typed import play_typed

HELP = """\
Type a number from the menu, or a move:
  attack Thrust (power)   defend Upper Left Block   take
  exert defense   pick Thrust   play Angry Mob   end draw   concede
  effect B damage 2 (for Mugging)    carry out a card's text by hand
  declare Slash: attack UL UC        say what an unknown card is
Or:
  ?QUESTION   ask the judge, as in: ?can I block a ranged attack
  odds        the chance that an Exertion finds what you need now;
              also: odds Head Shot, odds 2 strength
  board, hand, menu, log, help
  quit        stop here; the duel is saved
A move cannot be taken back."""

_PROMPT = "Type a number, a move, or help."
_QUITS = ("quit", "exit", "q")
_OTHER_SEAT = re.compile(r"([AB]) ?: ?(.*)", re.IGNORECASE)
_ICONS = re.compile(r"([0-9]{1,3})(?: (\w+))?(?: icons?)?")
_ANY_LENGTH = 1_000_000


class Session:
    def __init__(
        self,
        record: DuelFile,
        library: Library,
        hot_seat: bool,
        ask_judge: Callable[[str], None],
        keep: Callable[[], None],
    ) -> None:
        """`keep` is called after every move."""
        self._record, self._library, self._ask_judge, self._keep = record, library, ask_judge, keep
        self._people: tuple[Seat, ...] = SEATS if hot_seat or record.state.rules.table else ("A",)
        alone = len(self._people) == 1
        self._names: words.Names = {"A": "Player", "B": "Opponent"} if alone else {"A": "Player A", "B": "Player B"}
        self._console = Console()
        self._read = dict.fromkeys(SEATS, 0)  # how many events each seat has been told of
        self._seated: Seat | None = None
        self._items: list[MenuItem] = []

    def run(self) -> None:
        """Until the duel ends. Raises `EOFError` if the player quits or the input ends."""
        while seat := self._record.state.to_move:
            state = self._record.state
            if seat not in self._people:
                self._make(choose(view(state, seat), legal_actions(state, seat)))
                continue
            self._hand_over(seat)
            self._show(seat)
            while self._record.state is state:
                try:
                    self._answer(seat, self._console.ask("> "))
                except UserError as error:
                    self._console.say(words.fill(str(error), self._names))
        self._tell(self._seated or "A")
        self._console.say("", *board_text(view(self._record.state, None), self._names, limit=_ANY_LENGTH))

    def _hand_over(self, seat: Seat) -> None:
        state = self._record.state
        secrets = not state.rules.table or any(strike.hidden for strike in (*state.a.chain, *state.b.chain))
        if self._seated != seat and len(self._people) > 1 and secrets:
            if self._seated:
                self._tell(self._seated)
                self._wait(f"Press Enter to clear the screen for {self._names[seat]}. ")
                self._console.clear()
            self._wait(f"{self._names[seat]}, press Enter when only you can see. ")
        elif self._seated and state.rules.table:
            self._read[seat] = self._read[self._seated]
        self._seated = seat

    def _wait(self, prompt: str) -> None:
        if self._console.ask(prompt).lower() in _QUITS:
            raise EOFError

    def _tell(self, seat: Seat) -> None:
        events = self._record.events
        self._console.say("", *self._log(seat, self._read[seat]))
        self._read[seat] = len(events)

    def _log(self, seat: Seat, start: int = 0) -> list[str]:
        """The lines that only this seat reads say "you", and are set apart from those that name the players."""
        said = log(self._record.events[start:], seat)
        lines = zip(said, log_lines(said, self._names), strict=True)
        return [line if one.audience == "all" else f"  (private) {line}" for one, line in lines]

    def _show(self, seat: Seat) -> None:
        self._tell(seat)
        choice = self._record.state.choice
        if not choice or choice.kind not in ("cards", "test"):
            self._board(seat)
        if not choice or choice.kind in ("attack", "defense", "cards"):
            self._hand(seat)
        self._menu(seat)

    def _board(self, seat: Seat) -> None:
        self._console.say("", *board_text(view(self._record.state, seat), self._names, limit=_ANY_LENGTH))

    def _hand(self, seat: Seat) -> None:
        state = self._record.state
        # At the table the menu already lists every card that could be played.
        legal = [] if state.rules.table else legal_actions(state, seat)
        self._console.say("", *hand_text(view(state, seat), legal, limit=_ANY_LENGTH))

    def _menu(self, seat: Seat) -> None:
        shown = view(self._record.state, seat)
        self._items = menu(legal_actions(self._record.state, seat), shown)
        self._offer("", shown.choice.prompt if shown.choice else _PROMPT)

    def _offer(self, *heading: str) -> None:
        self._console.say(*(words.fill(line, self._names) for line in (*heading, *menu_lines(self._items))))

    def _answer(self, seat: Seat, line: str) -> None:
        word, _, rest = " ".join(line.split()).partition(" ")
        shows = {"board": self._board, "hand": self._hand, "menu": self._menu, "back": self._menu, "": self._menu}
        if line.lower() in _QUITS:
            raise EOFError
        if line.lower() in ("help", "h", "?"):
            self._console.say(HELP)
        elif line.lower() in shows:
            shows[line.lower()](seat)
        elif line.lower() == "log":
            self._console.say(*self._log(seat))
        elif line.startswith("?"):
            self._ask_judge(line[1:].strip())
        elif word.lower() == "odds":
            self._odds(seat, rest)
        elif number := re.fullmatch(r"([0-9]{1,9})\.?", line):
            self._pick(int(number[1]))
        else:
            self._type(seat, " ".join(line.partition("#")[0].split()))

    def _odds(self, seat: Seat, about: str) -> None:
        state = self._record.state
        seen, ahead = view(state, seat), prospects(state, seat)
        if test := _ICONS.fullmatch(about.lower().removesuffix(" icons")):
            chances = odds(seen, ahead, icons=int(test[1]), attribute=test[2] or "")
        else:
            chances = odds(seen, ahead, card=about)
        self._console.say(words.fill(odds_text(chances), self._names))

    def _pick(self, number: int) -> None:
        if not 1 <= number <= len(self._items):
            raise UserError(f"The menu goes from 1 to {len(self._items)}. Type “menu” to see it.")
        item = self._items[number - 1]
        if len(item.actions) == 1:
            self._make(item.actions[0])
        else:
            self._items = ways(item.actions, view(self._record.state, item.actions[0].seat))
            self._offer("Which way? Press Enter to go back.")

    def _make(self, action: Action) -> None:
        state = self._record.state
        played = play(state, action)
        assert isinstance(played, Played), "the engine offered this move"
        # In a position, a bare `end` would have to name its discards.
        asks = state.rules.analysis and action == End(action.seat, 0)
        self._record.add([f"{action.seat}: end discard" if asks else write_action(action)], played)
        self._keep()

    def _type(self, seat: Seat, text: str) -> None:
        state = self._record.state
        if found := _OTHER_SEAT.fullmatch(text):
            seat, text = "A" if found[1].upper() == "A" else "B", found[2]
            if seat not in self._people:
                raise UserError("You are A. The opponent makes its own moves.")
        if text.lower() == "end" and End(seat) in legal_actions(state, seat):
            raise UserError("Type “end draw” to draw up to your limit, or “end draw 0” to draw nothing.")
        result = play_typed(state, seat, text, self._library)
        if isinstance(result, Refusal):
            said = f"Refused: {result.reason}\n{result.instead}\nFor the rule, type ?{result.rule}"
            self._console.say(words.fill(said, self._names))
        else:
            self._record.add(*result)
            self._keep()
