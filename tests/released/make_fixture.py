"""Writes a release's fixture: a database, the messages that it posted, and what it did when each was pressed.

It must run on the released code. Check that commit out beside this one, run `uv sync` there, and from there run

    uv run python PATH_TO_THIS_CHECKOUT/tests/released/make_fixture.py NAME

which writes `NAME.db.gz`, `NAME.json.gz` and `NAME.surface.json` to this checkout's `tests/fixtures/`. A fixture is
written once. The imports below are those of commit 5b69101, which made `release-1`; for a later release, point them
at its modules, add scenes for what is new, and add its name to `stored.py`. The script stops if a stored field or a
kind of button is left out.
"""

# ruff: noqa: I001 (the order would follow which of the released modules exist in this checkout)

import sys
from pathlib import Path

# The released checkout comes first. This one adds only `simulator` and `tests.released`.
sys.path.insert(0, str(Path.cwd()))
sys.path.append(str(Path(__file__).resolve().parents[2]))

import asyncio
import gzip
import itertools
import json
import re
import shutil
import tempfile
from typing import get_args
from unittest import mock

import msgspec
from bot.discord_ui.matches.courier import Courier
from bot.engine.events import Began
from bot.engine.state import Choice
from msgspec.structs import replace
from tests.support.harness import simulate
from tests.support.starting import start_from

from bot.catalog.playable import library
from bot.discord_ui.controls import _all_controls
from bot.discord_ui.matches.arena import arena
from bot.engine import Action, Card, Event, Played, Refusal, Rules, legal_actions, play, view
from bot.engine.actions import Choose
from bot.engine.effects import CONDITIONS, VERBS, Condition, Effect
from bot.engine.notation import read_duel
from bot.engine.notation.moves import _meant
from bot.service.logins import wait_for_login
from bot.service.matches.challenges import Terms
from bot.store.matches.encoding import unpack
from bot.store.matches.outbox import Post
from bot.store.matches.rows import Deal, Player
from bot.store.matches.snapshots import unpack_state
from simulator.limits import walk
from tests.released import surface
from tests.released.pressing import press_all
from tests.released.stored import FIXTURES, query
from tests.support.decks import basics
from tests.support.matches import Duel, agree_to_open

CONTROL_VERBS = ("pass-turn", "offer-counter", "meet-attack", "offer-illusion")
SIMPLE = "A hand: Thrust, Upper Left Attack, Head Shot\nB hand: Upper Left Block, Lower Right Attack"

# Duels for what those of tests/engine/duels leave out.
MORE_DUELS = [
    duel.replace(" | ", "\n")
    for duel in (
        "A: concede",
        "A: wins on time",
        "A: draws by decision",
        "A hand: Thrust | A: effect A end-game (judge) | A: attack Thrust | A: end",
        "card Twin: special attack UL or attack LL | A hand: Twin | A: effect A allow as-if for 3 turns"
        " | A: attack Twin (as attack, as-if)",
        "card Stance: situation; traits standing | A in-play: Stance | A: drop Stance",
        "card Weave: dodge all; lasts 2 defenses; traits standing; does on defend me heal 1; does this misses ranged"
        " | A hand: Thrust | B hand: Weave | A: effect B allow as-if for match | A: attack Thrust | A: end"
        " | B: defend Weave (as-if)",
        "format master | options primal | A attributes: 6 4 4 4 4 | B attributes: 6 4 4 4 4 | A hand: Thrust"
        " | card Wall: guard all | B in-play: Wall | A endurance: 9 Upper Left Attack | A: attack Thrust (primal 1)"
        " | A: end | B: carry (primal 1)",
        "card Odd: situation; partial; title Oddity; owners Amanda; does on attack me heal 1; does on draw me heal 1;"
        " does on last me heal 1; does on expire both heal 1; does on use either remove 1 situation to bottom;"
        " does on use me marker +1; does me may-hide for additional; does me exertion-size +1 for 1 exertion"
        " | card Kit: pregame | A persona: Amanda | A in-play: Odd, Kit | B in-play: Odd | A: use Odd"
        " | A: choose B Odd",
        "card Cache: situation; does me capture 1 card from discard; does on use me exchange | A hand: Cache, Thrust"
        " | A discard: Head Shot | A: play Cache | A: choose Head Shot | A: use Cache | A: choose Head Shot",
        "card Tally: situation; does me marker +2 | A hand: Tally | A: play Tally | A: effect A break-weapon",
        "card Jab: attack MC; gems reason | A deck: 30 Jab | B deck: 30 Jab",
        "A endurance: 9 Thrust | A: advance | A: effect A extra-attack 2 | A: effect A exert-attacks 3",
        "A hand: Thrust, Head Shot, Upper Left Block | A: effect A allow discard-to-top | A: effect A discard 2"
        " | A: choose Thrust (top)",
        "A hand: Thrust, Head Shot, Upper Left Block | A: effect A cycle 2 | A: choose Thrust",
        "A hand: Thrust | A in-play: Carl | A: effect A banish 1 card | A: choose A Carl | A: attack Thrust"
        " | A: effect B draw 1 | B: choose agree",
    )
]

# The outbox holds only a spectator's view, and a match is never an analysis.
NEVER_STORED = re.compile(
    r"OwnView.*|View\.(own|seat)|ChoiceView\.(prompt|options|verb|gives_up)|PieceView\.captured_names|Rules\.analysis"
)


def features(value):
    """Each struct in `value`, each of its fields that is not at its default, and each word that such a field holds."""
    if isinstance(value, tuple | list | dict):
        return set().union(*map(features, value.values() if isinstance(value, dict) else value))
    if not isinstance(value, msgspec.Struct):
        return set()
    found = {name := type(value).__name__}
    for field in TYPES[type(value)].fields:
        inner = getattr(value, field.name)
        if inner if field.required or type(value) is Rules else inner != field.default:
            found.add(f"{name}.{field.name}")
        if _is_word(field):
            found.add(f"{name}.{field.name}={inner}")
        found |= features(inner)
    return found


def _is_word(field):
    return isinstance(field.type, msgspec.inspect.LiteralType) and "A" not in field.type.values


def every_feature():
    for cls, struct in TYPES.items():
        yield cls.__name__
        for field in struct.fields:
            yield f"{cls.__name__}.{field.name}"
            if _is_word(field):
                yield from (f"{cls.__name__}.{field.name}={word}" for word in field.type.values)
    yield from (f"left at {word}" for word in (*get_args(Choice.__annotations__["kind"]), *CONTROL_VERBS))


TYPES = {struct.cls: struct for struct in surface.stored_types()}


def resting_features(state):
    """The features of a match's snapshot, if it is left in this state."""
    clauses = [*state.agenda, *([state.choice.clause] if state.choice and state.choice.clause else [])]
    words = [clause.effect.verb for clause in clauses if clause.effect.verb in CONTROL_VERBS]
    words += [state.choice.kind] if state.choice else []
    return {f"left at {word}" for word in words} | features(state)


def openings(text):
    """Every start of a duel, as its first state, its moves and its features. Refused moves are left out."""
    duel = read_duel(text, library())
    first = state = replace(duel.opening.state, rules=replace(duel.opening.state.rules, analysis=False))
    moves, found = [], features(Began(first))
    yield first, moves, found | resting_features(state)
    for _, _, written in duel.moves:
        for action in (_meant(state, written), *(Choose(written.action.seat, name) for name in written.discards or ())):
            if not isinstance(played := play(state, action), Refusal):
                state, moves, found = played.state, [*moves, action], found | features((action, played.events))
                yield first, moves, found | resting_features(state) | features(view(state, None))


def covering_duels():
    """A few duels that between them hold every feature."""
    texts = [
        part.partition("\n")[2]
        for path in sorted(Path("tests/engine/duels").glob("*.duels"))
        for part in ("\n" + path.read_text("utf-8")).split("\n## ")[1:]
    ]
    candidates = [opening for text in texts + MORE_DUELS for opening in openings(text)]
    return cover(((first, moves), found) for first, moves, found in sorted(candidates, key=lambda one: len(one[1])))


def cover(candidates):
    """Takes pairs of a thing and its features, and returns a few of the things that hold all the features."""
    candidates, covered, chosen = list(candidates), set(), []
    while (best := max(candidates, key=lambda one: len(one[1] - covered)))[1] - covered:
        chosen.append(best[0])
        covered |= best[1]
    return chosen


def card_with_every_word():
    """No rule reads it, as it lies in the Discard Pile. It is there so that every verb and condition is stored."""
    effects = [Effect(verb, what=word) for verb, about in VERBS.items() for word in about.words or [""]]
    return Card("Every word", "event", text=tuple(effects), needs=tuple(map(Condition, CONDITIONS)))


class Recorder:
    """Sets up scenes on the simulated Discord. Each has its own channel and players, so no press disturbs another."""

    def __init__(self, sim):
        self.sim, self.presses, self.unsent, self.departed = sim, [], set(), []
        self.manager = sim.user("Darius", admin=True)
        self._numbers = itertools.count(1)

    def players(self, server=None):
        number = next(self._numbers)
        channel = self.sim.add_channel(f"duel-{number}", server)
        return [self.sim.user(f"{name}{number}", server=server).at(channel) for name in ("alice", "bob")]

    async def duel(self, position=SIMPLE, clock="none", server=None):
        state = read_duel(position, library()).opening.state if isinstance(position, str) else position
        alice, bob = self.players(server)
        terms = Terms(alice.channel.guild.id, alice.channel.id, replace(state.rules, analysis=False), clock)
        with self.sim.env._bot_scope():
            players = Player(alice.id, alice.name), Player(bob.id, bob.name)
            seen = await start_from(arena(self.sim.bot).hall, terms, *players, Played(state, ()))
        await self.sim.settle()
        return Duel(self.sim, alice, bob, seen.match.id)

    async def finished(self):
        duel = await self.duel()
        await duel.alice.slash("attack", card="Thrust")
        await duel.bob.click(await duel.bob.slash("match concede"), "Concede")
        return duel

    async def silent(self, *arguments, **options):
        """A duel whose posts, after its first board, stay in the outbox."""
        duel = await self.duel(*arguments, **options)
        self.unsent.add(duel.id)
        return duel

    def last(self, duel):
        return self.sim.messages(duel.alice.channel)[-1]

    def press(self, name, user, message, control, *options, by_chance=False):
        """Records a press and does not make it. `control` is a label or starts an id; `options` start labels."""
        fitting = [
            part
            for part in message.controls
            if (part.get("label") == control or part["custom_id"].startswith(control)) and not part.get("disabled")
        ]
        for part in fitting:
            offered, values = part.get("options", []), []
            for wanted in options:
                values += [o["value"] for o in offered if o["label"].startswith(wanted) and o["value"] not in values][
                    :1
                ]
            if len(values) == len(options):
                break
        else:
            raise AssertionError(f"{name}: no {control} {options} in {message}")
        payload = message.payload | {
            "attachments": [file | {"url": "", "proxy_url": ""} for file in message.payload["attachments"]]
        }
        press = {"name": name, "user": user.id, "id": part["custom_id"], "values": values, "by chance": by_chance}
        self.presses.append(press | {"message": payload})


async def overdue(scenes):
    """These come first, as they move the clock for every match."""
    sim = scenes.sim
    late, unclaimed = await scenes.duel(clock="1d"), await scenes.silent(clock="1d")
    waiting, by_dm = await scenes.duel(clock="3d"), await scenes.silent(clock="3d")
    await by_dm.alice.slash("reminders", by="dm", time_zone="Europe/Paris", quiet_from=3, quiet_until=4)
    await sim.tick()
    for _ in range(4):
        await sim.advance(hours=13)
    scenes.press("claim a win on time", late.bob, scenes.last(late), "clock:claim")
    scenes.press("answer a reminder", waiting.alice, scenes.last(waiting), "match:open")
    assert (await unclaimed.match()).status == "playing"


async def finished_matches(scenes):
    duels = [await scenes.finished() for _ in range(8)]
    one, two, three, four, five, six = duels[:6]
    scenes.press("turn the leaderboard", one.alice, await one.alice.slash("leaderboard"), "leaderboard:")
    scenes.press("start a replay", one.alice, one.boards[-1], "Replay")
    scenes.press("step through a replay", one.alice, await one.alice.slash("match replay"), "match:replay")
    scenes.press("ask to open the record", one.alice, one.boards[-1], "Open the record")
    scenes.press("open the record", one.alice, await one.alice.click(one.boards[-1], "Open the record"), "Yes, open it")
    await agree_to_open(two.alice, two.boards[-1])
    scenes.press("answer a request for the record", two.bob, scenes.last(two), "Open the record")
    scenes.unsent |= {three.id}
    await agree_to_open(three.alice, three.boards[-1])
    await agree_to_open(three.bob, three.boards[-1])
    scenes.press("keep my data", four.alice, await four.alice.slash("privacy delete"), "privacy:keep")
    scenes.press("delete my data", five.alice, await five.alice.slash("privacy delete"), "privacy:delete")
    await six.bob.click(await six.bob.slash("privacy delete"), "privacy:delete")


async def challenges(scenes):
    alice, bob = scenes.players()
    menu = await alice.slash("match challenge", opponent=bob, format="master", clock="3d", phrase="holy ground")
    scenes.press("pick the challenger's deck", alice, menu, "match:offer", "Amanda")
    alice, bob = scenes.players()
    offer = await alice.slash("match challenge", opponent=bob, format="classic", deck="Amanda")
    scenes.press("accept a challenge", bob, offer, "Accept")
    scenes.press("pick a deck and begin", bob, await bob.click(offer, "Accept"), "match:deck", "Amanda", by_chance=True)
    for deed in ("decline", "withdraw"):
        alice, bob = scenes.players()
        offer = await alice.slash("match challenge", opponent=bob)
        scenes.press(f"{deed} a challenge", bob if deed == "decline" else alice, offer, deed.title())
    alice, bob = scenes.players()
    scenes.press(
        "accept an open challenge at the table",
        bob,
        await alice.slash("match challenge", table=True, size=60),
        "Accept",
    )
    alice, bob = scenes.players()
    await alice.slash("match challenge", opponent=bob, format="master", deck="Amanda", table=True, size=60)
    await bob.slash("match accept", deck="Amanda", size=55)
    alice, bob = scenes.players()
    await bob.click(await alice.slash("match challenge", opponent=bob), "Accept")
    await bob.click(await bob.slash("match concede"), "Concede")
    scenes.press("ask for a rematch", bob, scenes.sim.messages(bob.channel)[-1], "Rematch")
    alice, _ = scenes.players()
    panel = await alice.slash("practice")
    menus = [part for part in panel.controls if part["custom_id"].startswith("match:pick")]
    scenes.press("move in a practice duel", alice, panel, "match:pick", menus[0]["options"][0]["label"])


async def moves(scenes):
    duel = await scenes.duel()
    alice, panel = duel.alice, await duel.panel(duel.alice)
    scenes.press("open the panel", alice, duel.boards[-1], "Your move")
    scenes.press("read the log", alice, await alice.slash("match status"), "match:log")
    scenes.press("refresh while waiting", duel.bob, await duel.panel(duel.bob), "match:show")
    scenes.press("attack from a menu", alice, panel, "match:pick", "Thrust")
    scenes.press("press a stale panel", alice, panel, "match:pick", "Upper Left Attack")
    duel = await scenes.duel()
    scenes.press(
        "make a Head Shot", duel.alice, await duel.panel(duel.alice), "match:pick", "Upper Left Attack (with Head"
    )
    duel = await scenes.duel()
    panel = await duel.alice.slash("attack", card="Thrust")
    scenes.press("end the turn", duel.alice, panel, "match:do")
    duel = await scenes.duel()
    scenes.press("undo freely", duel.alice, await duel.alice.slash("attack", card="Thrust"), "match:undo")
    duel = await scenes.duel()
    await duel.alice.slash("attack", card="Thrust")
    await duel.alice.slash("end")
    scenes.press("defend", duel.bob, await duel.panel(duel.bob), "match:pick", "Upper Left Block")
    duel = await scenes.duel("A hand: 6 Thrust\nA ability: 3")
    await duel.alice.slash("attack", card="Thrust")
    scenes.press("discard two copies", duel.alice, await duel.alice.slash("end"), "match:pick", "Thrust", "Thrust")
    cards = "".join(f"card Cut {n}: attack UL\n" for n in range(30))
    duel = await scenes.duel(f"{cards}A ability: 30\nA hand: Head Shot, " + ", ".join(f"Cut {n}" for n in range(29)))
    panel = await duel.panel(duel.alice)
    scenes.press("turn a long menu", duel.alice, panel, "match:pick", "More…")
    scenes.press("list one card's ways", duel.alice, panel, "match:pick", "Cut 1…")
    duel = await scenes.duel()
    scenes.press("concede", duel.alice, await duel.alice.slash("match concede"), "match:concede")
    duel = await scenes.duel()
    scenes.sim.leave(duel.bob)
    scenes.departed.append(duel.bob.id)
    scenes.press(
        "claim against one who left", duel.alice, (await duel.alice.slash("match status")).messages[-1], "match:left"
    )
    duel = await scenes.duel(server=scenes.sim.add_server("With pictures"))
    panel = await duel.panel(duel.alice)
    await duel.bob.click(await duel.panel(duel.bob), "Text only")
    scenes.press("see the board", duel.alice, panel, "match:board")
    scenes.press("switch to text", duel.alice, panel, "match:text")


async def requests(scenes):
    for answer in ("Allow the undo", "Refuse", None):
        duel = await (scenes.duel if answer else scenes.silent)()
        await duel.alice.slash("attack", card="Thrust")
        await duel.alice.slash("end")
        await duel.alice.slash("undo")
        if answer:
            scenes.press(f"answer an undo: {answer}", duel.bob, scenes.last(duel), answer)
    duel = await scenes.duel(clock="3d")
    scenes.press("ask for a pause", duel.alice, await duel.alice.slash("clock status"), "clock:pause")
    for deed in ("agree", "refuse"):
        duel = await scenes.duel(clock="3d")
        await duel.alice.slash("clock pause")
        scenes.press(f"answer a pause: {deed}", duel.bob, scenes.last(duel), f"clock:{deed}")
    for make in (scenes.silent, scenes.duel):
        duel = await make(clock="3d")
        for user, command in ((duel.alice, "pause"), (duel.bob, "pause"), (duel.alice, "resume")):
            await user.slash(f"clock {command}")
    scenes.press("resume", duel.bob, scenes.last(duel), "clock:resume")


async def disputes(scenes):
    duel = await scenes.duel()
    await duel.alice.slash("effect", target="opponent", effect="damage 2", card="Brick")
    scenes.press("dispute an effect", duel.bob, scenes.last(duel), "Dispute")
    duel = await scenes.duel()
    await duel.alice.slash("attack", card="Thrust")
    await duel.bob.slash("judge call", question="pending attack damage")
    scenes.press("read a rule from a call", duel.bob, scenes.last(duel), "rule:open")
    scenes.press("withdraw a call", duel.bob, scenes.last(duel), "Withdraw the call")
    server = scenes.sim.add_server("With judges")
    judge = await scenes.sim.judge("Joan", server=server)
    await scenes.sim.user("Methos", admin=True, server=server).slash("setup", text_only=True)
    duel = await scenes.silent(server=server)
    judge = judge.at(duel.alice.channel)
    await duel.alice.slash("effect", target="opponent", effect="damage 2", card="Brick")
    await duel.alice.slash("attack", card="Thrust")
    await duel.bob.slash("judge call", question="Is that allowed?")
    await judge.slash("judge look", player=duel.bob.name, at="hand")
    await judge.slash("judge undo")
    await judge.slash("judge correct", target=duel.bob.name, effect="heal 2")
    await duel.bob.slash("judge withdraw")


async def declared_cards(scenes):
    duel = await scenes.duel("table\nA hand: 8 Thrust\nB hand: 8 Thrust")
    alice = duel.alice
    form = await alice.click(await alice.slash("declare", title="Cleave", kind="attack", damage="3/5"), "□ UL")
    for label in ("□ MC", "Damage +", "Damage −", "No Power Blow", "Second grid", "Done"):
        scenes.press(f"declare: {label}", alice, form, label)
    scenes.press("declare: its kind", alice, form, "declare:", "Block")
    ways = await alice.click(form, "Done")
    scenes.press("declare: change it", alice, ways, "Change it")
    scenes.press("declare: play it", alice, ways, "Attack")
    duel = await scenes.duel()
    form = await duel.alice.slash("declare", title="Brick", kind="event")
    scenes.press("declare: what it stands in for", duel.alice, form, "declare:", "Thrust")


async def reading(scenes):
    alice, bob = scenes.players()
    judge = scenes.manager.at(alice.channel)
    await judge.slash("ruling add", title="Sleeves", text="Decks are sleeved.")
    for question in (
        "best sourdough bread recipe",
        "how tall is mount everest",
        "cheap flights to lisbon",
        "tomato soup",
    ):
        await alice.slash("rule", query=question)
    await judge.select(await judge.slash("ruling queue"), "House ruling: Sleeves")
    queue = await judge.slash("ruling queue")
    scenes.press("skip a question", judge, queue, "queue:skip")
    scenes.press("link a question", judge, queue, "queue:link", "House ruling")
    scenes.press("dismiss a question", judge, await judge.click(queue, "Skip"), "queue:dismiss")
    answer = await alice.slash("rule", query="pending attack damage")
    scenes.press("read a rule's detail", alice, answer, "Detail")
    scenes.press(
        "say that an answer missed",
        alice,
        await alice.slash("rule", query="violin lessons", private=True),
        "rule:missed",
    )
    scenes.press("settle a close call", alice, await alice.slash("rule", query="when does it hurt"), "rule:choose")
    scenes.press("open a card from a rule", alice, await alice.slash("rule", query="head shot"), "card:open")
    scenes.press(
        "pick a card's version",
        alice,
        await alice.slash("card", name="battle rage"),
        "card:pick",
        "Battle Rage (Richie",
    )
    contents = await alice.slash("rules")
    scenes.press("pick a chapter", alice, contents, "rules:chapters", "")
    for chapter in contents.options:
        page = await alice.select(contents, chapter)
        if any(part["custom_id"].startswith("rules:chapter:") for part in page.controls):
            scenes.press("turn a chapter's page", alice, page, "rules:chapter:")
            break
    scenes.press("pick an entry", alice, page, "rules:entries", "")
    scenes.press("turn the changes", alice, await alice.slash("changes"), "rules:changes")
    form = await bob.slash("whatif")
    turns = "A: exert nothing\nA: end\nB: exert nothing\nB: end\n" * 12
    (box,) = [part for part in walk(form.modal["components"]) if part["type"] == 4]
    steps = await bob.submit(form, {box["custom_id"]: f"A endurance: 99 Thrust\nB endurance: 99 Thrust\n{turns}"})
    scenes.press("turn a what-if", bob, steps, "whatif:page")
    scenes.press("change a what-if", bob, steps, "whatif:edit")
    scenes.press("answer the tutorial", bob, await bob.slash("tutorial"), "tutorial:")
    deck = f"Rush\nPersona: Richie Ryan\n{basics(3)}4 Back Awy\n2 Luck\n"
    imported = await bob.slash("deck import", file=("mine.txt", deck.encode()))
    scenes.press("check a deck", bob, imported, "deck:tab")
    scenes.press("say which card was meant", bob, imported, "deck:meant", "Back Away")
    scenes.press("check a starter", bob, await bob.slash("deck show", deck="Amanda"), "deck:tab")


async def every_stored_struct(scenes):
    state = read_duel(SIMPLE, library()).opening.state
    cards = state.cards | {"A:Every word": card_with_every_word()}
    await scenes.duel(replace(state, cards=cards, a=replace(state.a, discard=("A:Every word",))))
    boards = []
    for first, actions in covering_duels():
        duel = await scenes.duel(first)
        for action in actions:
            await duel.change(lambda sitting, action=action: sitting.play(action))
        boards.append((duel, {one for one in features(view(await duel.state(), None)) if "View" in one}))
    for duel in cover(boards):
        scenes.unsent.add(duel.id)
        await duel.change(lambda sitting: sitting.announce(ping=True))


def left_out(database):
    """The tables that are empty, and the features that no row holds."""
    tables = [name for (name,) in query(database, "SELECT name FROM sqlite_master WHERE type = 'table'")]
    stored = []
    for sql, kind in (
        ("SELECT events FROM match_entries", tuple[Event, ...]),
        ("SELECT actions FROM match_entries", tuple[Action, ...]),
        ("SELECT deal FROM match_deals", Deal),
        ("SELECT post FROM match_outbox", Post),
    ):
        stored += [unpack(blob, kind) for (blob,) in query(database, sql)]
    found = features(
        [(one.decks if isinstance(one, Deal) else one.view if isinstance(one, Post) else one) for one in stored]
    )
    for (blob,) in query(database, "SELECT snapshot FROM matches WHERE snapshot IS NOT NULL"):
        found |= resting_features(unpack_state(blob))
    missing = [feature for feature in every_feature() if feature not in found and not NEVER_STORED.fullmatch(feature)]
    return missing + [table for table in tables if not query(database, f"SELECT 1 FROM {table}")]


async def record(data):
    """Fills the database in the folder `data`. Returns the messages, and who and where to press them."""
    start = Courier._start
    async with simulate(data) as sim:
        scenes = Recorder(sim)
        await scenes.manager.slash("setup", text_only=True)
        with mock.patch.object(
            Courier, "_start", lambda self, id, *rest: id in scenes.unsent or start(self, id, *rest)
        ):
            for scene in (
                overdue,
                finished_matches,
                challenges,
                moves,
                requests,
                declared_cards,
                reading,
                disputes,
                every_stored_struct,
            ):
                await scene(scenes)
        await wait_for_login(sim.database, lambda: sim.now, spend=True)
        legal = {}
        for (match,) in query(data / "highlander.db", "SELECT id FROM matches WHERE status = 'playing'"):
            state = await Duel(sim, None, None, match).state()
            legal[match] = [msgspec.json.encode(action).decode() for action in legal_actions(state, state.to_move)]
        servers = {guild.id: [channel.id for channel in guild.text_channels] for guild in sim.bot.guilds}
        people = {"managers": [scenes.manager.id], "departed": scenes.departed}
        recording = {"now": sim.now, "servers": servers, **people, "presses": scenes.presses, "legal": legal}
    templates = [control.__discord_ui_compiled_template__ for control in _all_controls()]
    unpressed = [t.pattern for t in templates if not any(t.fullmatch(press["id"]) for press in scenes.presses)]
    assert not unpressed, unpressed
    return recording | {"templates": [template.pattern for template in templates]}


async def main(name):
    with tempfile.TemporaryDirectory() as folder:
        data, database = Path(folder) / "data", Path(folder) / "highlander.db"
        recording = await record(data)
        query(data / "highlander.db", "VACUUM INTO ?", str(database))
        assert not left_out(database), left_out(database)
        stored = database.read_bytes()
        shutil.rmtree(data)
        did = await press_all(Path(folder), recording)
    assert not did["faults"], did["faults"]
    promised = {
        "python": surface.python_names(),
        "structs": surface.stored_structs(),
        "terminal": surface.terminal_commands(),
        "slash": surface.slash_commands(did.pop("commands")),
    }
    (FIXTURES / f"{name}.db.gz").write_bytes(gzip.compress(stored, mtime=0))
    (FIXTURES / f"{name}.json.gz").write_bytes(gzip.compress(json.dumps(recording | {"did": did}).encode(), mtime=0))
    lines = [
        f"{json.dumps(section)}: {{\n"
        + ",\n".join(f"  {json.dumps(k)}: {json.dumps(v)}" for k, v in sorted(found.items()))
        + "\n}"
        for section, found in promised.items()
    ]
    (FIXTURES / f"{name}.surface.json").write_text("{" + ",\n".join(lines) + "}\n", encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
