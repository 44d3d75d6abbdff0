"""Two simulated players at a channel of the loopback Discord. They know only what its messages show them."""

import itertools
import random
import re
from typing import NamedTuple

from bot.catalog.decks.starters import starters
from simulator.limits import readable, walk
from simulator.loopback.process import until
from simulator.loopback.server import Mention

_AT = re.compile(r"match:(?:do|pick|undo):(\d+):(\d+)")
_BROWSING = ("page.", "ways.")
_users = itertools.count(10_000)


class Press(NamedTuple):
    """A move as a player sent it: the match, the version that their panel showed, and what they chose."""

    match: int
    version: int
    token: str


class PlayerPair:
    """The two players of one match. The one last pinged opens their panel and moves at random until it offers none."""

    def __init__(self, discord, channel, seed=0, users=None, merciful=False):
        """Merciful players go for no Head Shot, so that a test can count on several turns."""
        self.discord, self.channel, self.rng = discord, channel, random.Random(seed)
        self.users = users or (next(_users), next(_users))
        self._merciful = merciful
        self.pressed, self.acknowledged = set(), set()
        self.match = self.mover = self.panel = None
        self.over = False
        self._read = None  # the last board that was acted on
        self._next = None  # the control and the values of a move that is chosen, and not yet answered

    async def challenge(self, format="type2", **options):
        first, second = self.users
        options["deck"] = self.rng.choice(starters(format)).name
        offer = await self.discord.slash(
            first, self.channel, "match challenge", opponent=Mention(second), format=format, **options
        )
        await until(lambda: _controls(offer.messages[-1], "match:accept:"))  # a slow answer comes in two parts
        answer = await self.discord.click(second, offer.messages[-1], "Accept")
        if decks := _controls(answer.message, "match:deck:"):
            await self.discord.use(second, answer.message, decks[0], [self.rng.choice(decks[0]["options"])["value"]])
        await self.pinged()
        return self

    @property
    def boards(self):
        return [message for message in self.discord.posted(self.channel) if is_board(message)]

    def board(self):
        """The latest board, or None if somebody has acted on it."""
        for id in reversed(self.discord.history[self.channel]):
            if is_board(message := self.discord.messages[id]):
                return None if id == self._read else message
        return None

    async def pinged(self):
        """Returns once somebody knows that it is their move, or the duel is over."""
        while not (self.panel or self.over or self.board()):
            (arrival := self.discord.arrivals[self.channel]).clear()
            await arrival.wait()
        if not (self.panel or self.over):
            opener = _controls(self.board(), "match:open:")
            self.match, self.over = int(opener[0]["custom_id"].split(":")[2]) if opener else self.match, not opener

    async def tap(self):
        """One interaction, or None if the duel is over. A move that got no answer is tapped again, as people do."""
        await self.pinged()
        if self.over:
            return None
        return await (self._move() if self.panel else self._open(self.board()))

    async def open(self):
        """Taps until a panel with moves is open."""
        while not (self.panel or self.over):
            await self.tap()
        return self

    async def play_turn(self):
        """Until the move passes, without waiting for the ping."""
        await self.open()
        while self.panel:
            await self.tap()

    def choose(self, wanted=""):
        """Picks the next move, at random among those whose label starts with `wanted`. None if there is none."""
        buttons = [(button, None, button["label"]) for button in _controls(self.panel, "match:do:")]
        options = [
            (menu, [option["value"]], option["label"])
            for menu in _controls(self.panel, "match:pick:")
            for option in menu["options"]
            if not (self._merciful and "Head Shot" in option["label"] and "(" in option["label"])
        ]
        # Menus are long, so a button would seldom be drawn if all were alike.
        fitting = [[each[:2] for each in kind if each[2].startswith(wanted)] for kind in (buttons, options)]
        self._next = self.rng.choice(self.rng.choice(list(filter(None, fitting)))) if any(fitting) else None
        return self._next

    async def reopen(self):
        """`mover` opens a fresh panel, whomever the latest board pinged."""
        self._next = None
        return await self._open(self.boards[-1], self.mover)

    async def _open(self, board, mover=None):
        self.mover = mover or board["pings"][0]
        call = await self._answer(self.discord.click(self.mover, board, "Your move"))
        if _version(call.message) is not None or _ended(call.message):
            self._read, self.panel = board["id"], _with_moves(call.message)
        return call

    async def _move(self):
        control, values = self._next or self.choose()
        token = values[0] if values else control["custom_id"].rpartition(":")[2]
        press = Press(self.match, _version(self.panel), token.partition(".")[0])
        browsing = token.startswith(_BROWSING)
        if not browsing:
            self.pressed.add(press)
        call = await self._answer(self.discord.use(self.mover, self.panel, control, values))
        shown = _version(call.message)
        if shown is None and not _ended(call.message):
            return call  # turned away: the old panel stands
        call.moved = not browsing and "nothing was done" not in readable(call.message)
        if call.moved:
            self.acknowledged.add(press)
        self._next, self.panel = None, _with_moves(call.message)
        return call

    async def _answer(self, call):
        await call
        self.discord.calls.pop(call.token, None)
        return call


def is_board(message):
    return "**Turn " in message["content"] and bool(_controls(message, ("match:open:", "match:replay:")))


def _controls(message, prefix):
    return [part for part in walk(message["components"]) if part.get("custom_id", "").startswith(prefix)]


def _version(message):
    found = (_AT.match(part.get("custom_id", "")) for part in walk(message["components"]))
    return next((int(match[2]) for match in found if match), None)


def _ended(message):
    return bool(_controls(message, "match:replay:"))


def _with_moves(message):
    return message if _controls(message, ("match:do:", "match:pick:")) else None
