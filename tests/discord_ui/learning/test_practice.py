import random

import pytest

from bot.service.learning import practice
from bot.service.matches import fairness
from bot.service.servers import change_settings
from tests.support.matches import Duel, from_position, moves_on

pytestmark = pytest.mark.features("match", "practice", "odds", "effect")


@pytest.fixture(autouse=True)
def fixed_shuffles(monkeypatch):
    monkeypatch.setattr(fairness, "seed", lambda secret, parts: "practice")


async def begin(sim, user, **options):
    await change_settings(sim.database, sim.server.id, text_only=True)
    panel = await user.slash("practice", **options)
    (match,) = (match for match in await sim.bot.app.matches.open_matches(user.id) if match.private)
    return Duel(sim, user, None, match.id), panel


async def ready_to_end(duel):
    if (await duel.state()).pending_against("A"):
        await duel.alice.slash("take")
    await duel.alice.slash("exert", purpose="nothing")


async def tap(user, panel, rng):
    buttons, options = moves_on(panel)
    if buttons and (not options or rng.random() < 0.5):
        return await user.click(panel, rng.choice(buttons))
    menu, value = rng.choice(options)
    return await user.select(panel, value, menu=menu)


@pytest.mark.parametrize(
    ("options", "format", "personas"),
    [
        ({}, "type2", ("", "")),
        ({"deck": "amanda", "opponent": "slan"}, "classic", ("Amanda", "Slan Quince")),
        ({"deck": "Richie Ryan starter (master)", "opponent": "luther"}, "master", ("Richie Ryan", "Luther")),
    ],
)
async def test_a_whole_duel_by_tapping(sim, options, format, personas):
    alice, rng = sim.user("alice"), random.Random(1)
    duel, panel = await begin(sim, alice, **options)
    state = await duel.state()
    assert (state.rules.format, state.a.persona, state.b.persona) == (format, *personas)
    for _ in range(500):
        if (mover := (await duel.state()).to_move) is None:
            break
        assert mover == "A"
        panel = await tap(alice, panel, rng)
        assert panel.private
    assert (await duel.state()).outcome.how in ("ability", "head-shot", "card")
    assert " wins " in panel.text
    assert not sim.messages(sim.channel)


async def test_the_reply_is_saved_with_the_move_and_the_duel_resumes_after_a_restart(sim):
    alice = sim.user("alice").dm
    duel, _ = await begin(sim, alice)
    await ready_to_end(duel)
    turn = (await duel.state()).turn.number
    await alice.slash("end")
    await sim.restart()
    assert ((await duel.state()).turn.number, (await duel.state()).to_move) == (turn + 2, "A")
    panel = await alice.slash("practice")
    assert "goes on" in panel.text
    assert "The bot plays" in panel.text
    await alice.slash("undo")
    assert ((await duel.state()).turn.number, (await duel.state()).to_move) == (turn, "A")


async def test_the_bot_is_given_only_its_own_view(sim, monkeypatch):
    views, choose = [], practice.choose
    monkeypatch.setattr(practice, "choose", lambda view, legal: views.append(view) or choose(view, legal))
    alice, rng = sim.user("alice"), random.Random(1)
    _, panel = await begin(sim, alice)
    while not views:
        panel = await tap(alice, panel, rng)
    assert {view.seat for view in views} == {"B"}


async def test_a_fault_in_the_bot_ends_the_duel_and_keeps_the_players_move(sim, monkeypatch):
    alice = sim.user("alice")
    duel, _ = await begin(sim, alice)
    monkeypatch.setattr(practice, "choose", None)
    await ready_to_end(duel)
    with sim.expect_problems() as found:
        await alice.slash("end")
    assert found
    assert (await duel.match()).winner == "A"


async def test_the_bot_agrees_to_an_effect_applied_by_hand(sim):
    duel, _ = await begin(sim, sim.user("alice"))
    before = len((await duel.state()).b.endurance)
    assert "The bot agrees" in (await duel.alice.slash("effect", target="opponent", effect="mill 2", card="X")).text
    assert len((await duel.state()).b.endurance) == before - 2


async def test_restarting_replaces_the_duel_unless_the_new_one_is_mistyped(sim):
    alice = sim.user("alice")
    old, _ = await begin(sim, alice)
    assert "the bot plays one of these" in (await alice.slash("practice", opponent="nobody", restart=True)).text
    assert (await old.match()).status == "playing"
    new, _ = await begin(sim, alice, format="classic", restart=True)
    assert (await old.match()).status == "over"
    assert (await new.state()).b.persona


async def test_it_leaves_the_channels_own_match_alone(sim):
    real = await from_position(sim, "A hand: Thrust")
    before = await real.state()
    _, panel = await begin(sim, real.alice)
    await tap(real.alice, panel, random.Random(1))
    await begin(sim, real.alice, restart=True)
    assert await real.state() == before
