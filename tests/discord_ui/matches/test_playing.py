import random

import pytest

from bot.discord_ui.kit import picture_queue
from bot.engine.actions import Apply, Attack, End, Take
from bot.engine.effects.phrases import parse_effect
from bot.service.matches.errors import Refused
from bot.service.matches.moves import token
from tests.support.matches import from_challenge, from_position, moves_on, tap_to_the_end

pytestmark = pytest.mark.features("match", "rules")

HANDS = """
A hand: Upper Left Attack, Thrust, Lower Left Block, Head Shot, Upper Right Attack
B hand: Upper Left Block, Lower Right Attack, Thrust, Lower Left Attack
"""


async def attacked(sim, **options):
    duel = await from_position(sim, HANDS, **options)
    await duel.alice.slash("attack", card="Upper Left Attack")
    await duel.alice.slash("end", draw=0)
    return duel


async def test_a_duel_by_slash_commands_ends_in_a_beheading_across_a_restart_in_mid_turn(sim):
    duel = await attacked(sim)
    alice, bob = duel.alice, duel.bob
    assert list(await bob.autocomplete("defend", "card")) == ["Upper Left Block"]
    assert await bob.autocomplete("attack", "card") == await alice.autocomplete("attack", "card") == {}
    await bob.slash("defend", card="upper left block")
    await sim.restart()
    assert "Thrust" not in await bob.autocomplete("attack", "card")  # just blocked
    await bob.slash("attack", card="Lower Right Attack", power=True)
    await bob.slash("end", draw=1)
    assert "4 more damage pending" in (await alice.slash("take")).text
    (value,) = (await alice.autocomplete("attack", "card", "hidden head")).values()
    await alice.slash("attack", card=value)
    await alice.slash("end")
    assert list(await bob.autocomplete("exert", "purpose")) == ["Exert for a defense", "Exert for nothing"]
    assert "Pick a defense" in (await bob.slash("exert")).text
    await bob.slash("play", move="None / stop")
    assert "alice wins by a Head Shot" in (await bob.slash("take")).text
    assert duel.boards[-1].pings == (alice.id,) and "Your move" not in duel.boards[-1].buttons
    assert "The duel is over" in (await alice.slash("end")).text
    assert "Head Shot" in (await sim.user("carol").slash("match log")).text
    assert "Accept" in (await bob.slash("match challenge")).buttons


async def test_a_dealt_duel_can_be_played_from_autocomplete_alone(sim):
    duel, rng = await from_challenge(sim), random.Random(1)
    commands = {"attack": "card", "defend": "card", "play": "move"}
    while user := await duel.mover():
        offered = [(c, v) for c, option in commands.items() for v in (await user.autocomplete(c, option)).values()]
        command, value = rng.choice(offered)
        before = (await duel.match()).version
        assert (await user.slash(command, **{commands[command]: value})).private
        assert (await duel.match()).version == before + 1, value


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"table": True, "size": 30, "accept": {"size": 30}},
        {"format": "classic", "deck": "xavier", "accept": {"deck": "nefertiri"}},
        {"format": "master", "deck": "amanda", "accept": {"deck": "slan"}},
    ],
    ids=["type2", "table", "classic", "master"],
)
async def test_a_whole_duel_by_tapping_pings_once_for_each_change_of_mover(sim, options):
    duel, movers = await from_challenge(sim, **options), []
    movers.append((await duel.match()).waiting_on)

    async def note_mover(tx, change):
        movers.append(tx.match.waiting_on)

    duel.rewire(listeners=(*duel.matches.listeners, note_mover))
    await tap_to_the_end(duel, random.Random(2))
    changes = [mover for index, mover in enumerate(movers) if index == 0 or mover != movers[index - 1]]
    assert len(changes) > 4 and len(sim.messages()) == 1 + len(changes)
    assert [board.pings for board in duel.boards[:-1]] == [(mover,) for mover in changes[:-1]]


async def test_a_turn_played_move_by_move_makes_one_message_and_one_ping(sim):
    duel = await attacked(sim, text_only=False)
    opened = await duel.panel(duel.bob)
    assert opened.private and opened.text.startswith("alice plays Upper Left Attack.")
    assert "**2 damage**" in opened.text and list(opened.files) == ["hand.png"]
    start = len(sim.sent)
    blocked = await duel.bob.select(opened, "Upper Left Block")  # a menu is two taps: open it, and pick
    struck = await duel.bob.select(blocked, "Lower Right Attack")
    ended = await duel.bob.click(struck, "End turn and draw")
    assert ended.id == opened.id and "Waiting for alice" in ended.text
    (public,) = [sent for sent in sim.sent[start:] if sent.only_for is None]
    assert len(sim.sent) - start == 4  # one request a tap, and the board
    assert public.pings == (duel.alice.id,) and public.payload["attachments"][0]["description"]
    assert "bob plays Upper Left Block" in public.text and "bob plays Lower Right Attack" in public.text
    assert "alice plays" not in public.text and "You draw" not in public.text


async def test_a_refusal_gives_the_reason_the_way_forward_and_the_rule(sim):
    duel = await attacked(sim)
    await duel.bob.slash("defend", card="Upper Left Block")
    before = await duel.state()
    refusal = await duel.bob.slash("attack", card="Thrust")
    assert refusal.private and "middle center" in refusal.text and "Lower Left Attack" in refusal.text
    assert (await duel.bob.click(refusal, "Why?")).embeds[0]["title"] == "Attack Phase"
    assert "no Slash in your hand" in (await duel.bob.slash("attack", card="Slash")).text
    assert "“hiden” is not an option" in (await duel.bob.slash("attack", card="Lower Left Attack (hiden)")).text
    assert "may be Hidden" in (await duel.bob.slash("attack", card="Lower Left Attack", hidden=True)).text
    assert "not your turn" in (await duel.alice.slash("take")).text
    assert await duel.state() == before


@pytest.mark.parametrize("typed", ["Master’s Attack", "masters attack", "  MASTER'S  ATTACK "])
async def test_a_card_is_found_however_a_phone_spells_it(sim, typed):
    duel = await from_position(sim, "format classic\ncard Master's Attack: attack UL\nA hand: Master's Attack")
    assert "Master's Attack" in await duel.alice.autocomplete("attack", "card", typed)
    assert "alice plays Master's Attack" in (await duel.alice.slash("attack", card=typed)).text


async def test_names_and_input_stay_text(sim):
    duel = await from_position(sim, HANDS, names=("@everyone {B}", "**x** <t:1:R>"))
    refusal = await duel.alice.slash("play", move=f"@everyone <@{duel.bob.id}> **y**")
    assert refusal.pings == () and "@everyone" not in refusal.text and "**y**" not in refusal.text
    (board,) = duel.boards
    assert board.pings == (duel.alice.id,) and "@\u200beveryone {B} to move" in board.text
    assert "**x**" not in board.text and r"\<t:1:R>" in board.text


async def test_a_double_click_makes_one_move_and_a_stale_button_shows_the_current_panel(sim):
    duel = await from_position(sim, "A in-play: Amanda\nA hand: 2 Thrust\nformat classic")
    for _ in range(2):
        await duel.alice.slash("attack", card="Thrust")
    await duel.alice.slash("end")
    old = await duel.panel(duel.bob)
    await duel.bob.double_click(old, "Take the hit")
    state = await duel.state()
    assert len(state.pending_against("B")) == 1
    await sim.restart()
    current = await duel.bob.click(old, "Take the hit")
    assert "nothing was done" in current.text and await duel.state() == state
    await duel.bob.click(current, "Take the hit")
    assert not (await duel.state()).pending_against("B")


async def test_nobody_acts_in_anothers_seat_whatever_id_they_send(sim):
    duel = await attacked(sim)
    alice, carol, board = duel.alice, sim.user("carol"), duel.boards[-1]
    stranger = duel.bob.at(sim.add_server("Paris").channels["general"])
    outside = carol.at(sim.add_channel("elsewhere"))
    before, version = await duel.state(), (await duel.match()).version
    take = f"match:do:{duel.id}:{version}:{token(Take('B'))}"
    assert take in moves_on(await duel.panel(duel.bob))[0]

    waiting, watching = await duel.panel(alice), await duel.panel(carol)
    assert "Waiting for bob" in waiting.text and moves_on(waiting) == ([], [])
    assert watching.private and "not playing" in watching.text and "Your hand" not in watching.text
    assert "nothing was done" in (await alice.forge(board, take)).text
    for custom_id in (take, f"match:undo:{duel.id}:{version}", f"match:concede:{duel.id}", f"match:share:{duel.id}"):
        assert "not playing" in (await carol.forge(board, custom_id)).text
    for user in (stranger, outside):
        message = await user.slash("matches")
        for custom_id in (take, f"match:open:{duel.id}", f"match:log:{duel.id}:0:", f"match:replay:{duel.id}:1:"):
            assert "no such match" in (await user.forge(message, custom_id)).text
    for values in ([], ["x"], [token(Take("B"))] * 2, [token(Attack("B", "Thrust"))]):
        assert "nothing was done" in (await duel.bob.forge(board, f"match:pick:{duel.id}:{version}:cards", values)).text
    assert "no such match" in (await duel.bob.forge(board, f"match:open:{'9' * 18}")).text
    assert "expired" in (await duel.bob.forge(board, f"match:open:{'9' * 30}")).text
    assert await duel.state() == before

    # A panel's id on a public message must not put the hand there.
    assert (await duel.bob.forge(board, take)).private and board.now().text == board.text


async def test_several_discards_are_one_move(sim):
    duel = await from_position(sim, "A ability: 3\nA hand: 4 Thrust, 3 Upper Left Block")
    await duel.alice.slash("attack", card="Thrust")
    asked = await duel.alice.slash("end")
    values = [value for _, value in moves_on(asked)[1]]
    assert asked.options[: len(values)] == ["Thrust"] * 3 + ["Upper Left Block"] * 3
    version = (await duel.match()).version
    await duel.alice.select(asked, values[0], values[2], values[4])
    assert sorted((await duel.state()).a.hand) == ["A:Thrust", "A:Upper Left Block", "A:Upper Left Block"]
    assert (await duel.match()).version == version + 1 and await duel.mover() is duel.bob


async def test_a_move_of_several_actions_is_all_or_none(sim):
    duel = await from_position(sim, HANDS)
    before = await duel.match()
    with pytest.raises(Refused):
        async with duel.matches.change(duel.id) as tx:
            await tx.play(Attack("A", "Thrust"), Take("A"))
    assert await duel.match() == before and not (await duel.state()).a.chain


async def test_the_player_whose_turn_it_is_not_is_pinged_to_consent_and_taps(sim):
    duel = await from_position(sim, HANDS)
    await duel.change(lambda tx: tx.play(Apply("A", parse_effect("opponent reveal"), "Spy")))
    assert duel.boards[-1].pings == (duel.bob.id,)
    asked = await duel.panel(duel.bob)
    assert asked.buttons[:2] == ["Agree", "Do not agree"] and "{" not in asked.text
    await duel.bob.click(asked, "Agree")
    assert duel.boards[-1].pings == (duel.alice.id,)
    await duel.alice.slash("attack", card="Thrust")
    await duel.alice.slash("end")
    assert "Lower Right Attack" in (await duel.alice.slash("match log")).text  # shown once, readable later


@pytest.mark.parametrize("text_only", [True, False])
async def test_a_huge_hand_pages(sim, text_only):
    names = [f"{'Very long title ' * 4}{number:02}" for number in range(60)]
    cards = "".join(f"card {name}: attack UL\n" for name in names)
    duel = await from_position(sim, f"{cards}A ability: 60\nA hand: {', '.join(names)}", text_only=text_only)
    shown = await duel.panel(duel.alice)
    turned = await duel.alice.click(shown, "More cards")
    assert (turned.text, turned.files) != (shown.text, shown.files)
    for page in (2, 3):
        assert names[-1] not in shown.options
        shown = await duel.alice.select(shown, f"More… (page {page} of 3)", menu="ways")
    ways = await duel.alice.select(shown, f"{names[-1]}…")
    assert f"{names[-1]} (upper left), as a Power Blow" in (await duel.alice.select(ways, ways.options[0])).text


async def test_a_long_log_pages(sim):
    duel = await from_position(sim, HANDS)

    async def long_log(tx):
        for n in range(60):
            await tx.note(f"Line {n} " + "_" * 90)
        tx.announce()

    await duel.change(long_log)
    assert "has the rest" in duel.boards[-1].text and "has the rest" in (await duel.panel(duel.bob)).text
    page, read = await duel.bob.click(await duel.bob.slash("match log"), "First"), ""
    while "Next" in page.buttons:
        read, page = read + page.text, await duel.bob.click(page, "Next")
    assert all(f"Line {n} " in read + page.text for n in range(60))


@pytest.mark.parametrize("text_only", [True, False])
async def test_a_crowded_board_with_every_notice_fits_each_message(sim, text_only):
    names = [f"{'*_' * 30} {number}" for number in range(12)]
    cards = "".join(f"card {name}: situation\n" for name in names)
    held = ", ".join(names)
    position = f"{cards}A in-play: {held}\nB in-play: {held}\nA hand: {held}, 9 Thrust"
    duel = await from_position(sim, position, text_only=text_only, names=("_" * 32, "*" * 32))

    async def long_caption(tx):
        return "_" * 300

    duel.rewire(captions=(long_caption,))
    attacks = [Apply("A", parse_effect("me extra-attack 8"), "_" * 70), *[Attack("A", "Thrust")] * 9, End("A", 0)]
    await duel.change(lambda tx: tx.play(*attacks), lambda tx: tx.freeze("*" * 300))
    assert len(duel.boards) == 2
    shown = await duel.panel(duel.alice)
    for custom_id in (f"match:board:{duel.id}", f"match:replay:{duel.id}:2:", f"match:log:{duel.id}:0:"):
        assert (await duel.alice.forge(shown, custom_id)).private


async def test_the_panel_leads_to_the_board_and_back(sim):
    duel = await attacked(sim, text_only=False)
    board = await duel.bob.click(await duel.panel(duel.bob), "Board")
    assert board.edited and list(board.files) == ["board.png"] and "(printed)" not in board.text
    assert list((await duel.bob.click(board, "Your move")).files) == ["hand.png"]


async def test_a_player_can_choose_text_for_their_own_panel(sim):
    duel = await from_position(sim, HANDS, text_only=False)
    text = await duel.alice.click(await duel.alice.click(await duel.panel(duel.alice), "Board"), "Text only")
    assert not text.files and "▶ Thrust" in text.text
    await sim.restart()
    assert not (await duel.alice.slash("match status")).files and (await duel.bob.slash("match status")).files
    assert (await duel.alice.click(await duel.alice.click(text, "Board"), "Pictures")).files


async def test_when_pictures_queue_up_the_answer_is_deferred_and_then_it_is_text(sim, monkeypatch):
    duel = await from_position(sim, HANDS, text_only=False)
    monkeypatch.setattr(picture_queue, "_QUEUE_TO_DEFER", 0)
    shown = await duel.alice.slash("attack", card="Thrust")
    assert shown.deferred and shown.private and shown.files and len(shown.messages) == 1
    ended = await duel.alice.click(shown, "End turn and draw")
    assert "Waiting for bob" in shown.now().text and ended.private
    monkeypatch.setattr(picture_queue, "_QUEUE_TO_GIVE_UP", 0)
    plain = await duel.panel(duel.bob)
    assert not plain.files and "▶ Upper Left Block" in plain.text


async def test_conceding_is_confirmed_and_a_freeze_stops_all_else(sim):
    duel = await from_position(sim, HANDS)
    old = await duel.panel(duel.alice)
    await duel.change(lambda tx: tx.freeze("A judge is coming."))
    assert "A judge is coming" in (await duel.alice.select(old, "Thrust")).text
    assert "A judge is coming" in (await duel.alice.slash("attack", card="Thrust")).text
    assert moves_on(await duel.panel(duel.alice)) == ([], [])
    asked = await duel.bob.slash("match concede")
    assert await duel.mover() is duel.alice
    await duel.bob.click(asked, "Concede")
    assert "alice wins by concession" in duel.boards[-1].text and duel.boards[-1].pings == (duel.alice.id,)
    assert "already over" in (await duel.bob.click(asked, "Concede")).text
