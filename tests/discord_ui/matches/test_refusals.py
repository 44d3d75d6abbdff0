"""Discord refuses a post, an upload, a direct message or a thread. Its code decides, whatever the HTTP status."""

import pytest

from bot.service.servers import change_settings
from tests.support.matches import from_position

pytestmark = pytest.mark.features("match", "clocks", "deck", "privacy", "tutorial", "effect", "disputes")

HANDS = "A hand: 3 Thrust\nB hand: 3 Thrust"
POSTS = "/channels/*/messages"
DECK = ("Rush.txt", b"Persona: Richie Ryan\n4 Back Away")


@pytest.fixture(params=[400, 403])
def status(request):
    return request.param


async def turn(user):
    await user.slash("take")
    await user.slash("attack", card="Thrust")
    await user.slash("end", draw=0)


def direct(sim, user):
    return sim.messages(user.dm.channel)


async def claim(duel):
    return (await duel.alice.slash("clock claim")).text


# Posts


@pytest.mark.parametrize(("code", "why"), [(200000, "AutoMod"), (240000, "link filter"), (50035, "invalid")])
async def test_a_blocked_name_costs_no_ping_and_earns_no_time(sim, status, code, why):
    duel = await from_position(sim, HANDS, clock="1d", names=("alice", "kurgan"), text_only=False)
    sim.refusals.words("kurgan", status=status, code=code)
    await turn(duel.alice)
    board = duel.boards[-1]
    assert board.pings == (duel.bob.id,) and why in board.text and not direct(sim, duel.bob)
    panel = await duel.bob.click(board, "Your move")
    assert why in panel.text and "Take the hit" in panel.buttons and "Opponent" in panel.text
    await sim.advance(hours=19)
    assert "Time runs out" in sim.messages()[-1].text and sim.messages()[-1].pings == (duel.bob.id,)
    await sim.advance(hours=6)
    assert "You win on time" in await claim(duel)


async def test_a_blocked_card_or_question_leaves_a_bare_ping_and_the_moves(sim, status):
    duel, judge = await from_position(sim, HANDS), await sim.judge()
    sim.refusals.words("Ability", status=status)
    assert "Thrust" in (await duel.panel(duel.alice)).options
    sim.refusals.words("forbidden", status=status)
    await duel.bob.slash("judge call", question="Is a forbidden word legal?")
    call = sim.messages()[-1]
    assert call.pings == (sim.server.roles["Judge"].id,) and call.buttons == ["Your move"]
    assert "forbidden" not in (await judge.click(call, "Your move")).text


@pytest.mark.parametrize(("http", "code"), [(400, 40005), (403, 40005), (413, 40005), (413, 0)])
async def test_a_board_that_is_too_large_is_text(sim, http, code):
    duel = await from_position(sim, HANDS, text_only=False)
    sim.refusals.uploads(status=http, code=code)
    await turn(duel.alice)
    board = duel.boards[-1]
    assert board.pings == (duel.bob.id,) and "too large" in board.text and "Ability 15/15" in board.text


async def test_a_ping_that_the_channel_refuses_comes_once_by_direct_message(sim, status):
    duel = await from_position(sim, HANDS, clock="3d")
    sim.refusals.posts(status=status, code=200000)
    await turn(duel.alice)
    await sim.advance(hours=2)
    (told,) = direct(sim, duel.bob)
    assert "it is your move" in told.text and "AutoMod" in told.text
    await sim.advance(days=3)
    assert "You win on time" in await claim(duel)


@pytest.mark.parametrize(
    ("http", "code", "why"),
    [
        (400, 200000, "AutoMod"),
        (403, 200000, "AutoMod"),
        (400, 123456, "error 123456"),
        (403, 123456, "error 123456"),
        (400, 50013, "I need"),
        (400, 160005, "locked"),
        (503, 0, "having trouble"),
    ],
)
async def test_a_ping_that_arrives_by_no_route_holds_the_clock_and_says_why(sim, http, code, why):
    duel = await from_position(sim, HANDS, clock="1d")
    sim.close_dms(duel.bob)
    sim.refusals.posts(status=http, code=code)
    await turn(duel.alice)
    await sim.advance(hours=25)
    refused = await claim(duel)
    assert "may not have been told" in refused and why in refused and why in (await duel.bob.slash("hand")).text
    sim.refusals.lift()
    await sim.advance(hours=2)
    assert duel.boards[-1].pings == (duel.bob.id,) and "still has 1 day" in await claim(duel)


async def test_a_ping_that_comes_a_day_late_gives_the_day_back(sim):
    duel = await from_position(sim, HANDS, clock="1d")
    sim.fail("POST", POSTS)
    await turn(duel.alice)
    await sim.advance(hours=25)
    assert "still has 1 day" in await claim(duel)


async def test_a_ping_that_was_given_up_on_is_made_good_before_the_clock_counts(sim):
    duel = await from_position(sim, HANDS, clock="7d")
    sim.close_dms(duel.bob)
    await duel.bob.slash("reminders", by="none")
    sim.refusals.posts(status=400, code=200000)
    await turn(duel.alice)
    await sim.advance(days=8)
    assert "may not have been told" in await claim(duel)
    sim.refusals.lift()
    await sim.advance(hours=2)
    assert duel.boards[-1].pings == (duel.bob.id,) and "still has 1 day" in await claim(duel)


async def test_a_refused_post_blocks_none_behind_it_and_they_do_not_lift_its_hold(sim, status):
    duel = await from_position(sim, HANDS, clock="1d")
    sim.close_dms(duel.bob)
    sim.refusals.words(f"<@{duel.bob.id}>", status=status)
    await turn(duel.alice)
    await duel.bob.slash("clock pause")
    assert sim.messages()[-1].pings == (duel.alice.id,)
    await sim.advance(hours=25)
    assert "may not have been told" in await claim(duel)


async def test_a_refused_post_for_the_opponent_earns_the_mover_nothing(sim, status):
    duel = await from_position(sim, HANDS, clock="1d")
    await turn(duel.alice)
    await sim.advance(hours=23)
    sim.close_dms(duel.alice)
    sim.refusals.posts(status=status, code=200000)
    await duel.bob.slash("clock pause")
    await sim.advance(hours=2)
    assert "You win on time" in await claim(duel)


# Direct messages


@pytest.mark.parametrize("code", [40003, 50007, 0])
async def test_a_reminder_that_fails_as_a_direct_message_goes_to_the_channel(sim, status, code):
    duel = await from_position(sim, HANDS, clock="1d")
    await duel.alice.slash("reminders", by="dm")
    sim.refusals.opening_dms(status=status, code=code)
    await sim.advance(hours=19)
    assert "Time runs out" in sim.messages()[-1].text and sim.messages()[-1].pings == (duel.alice.id,)


@pytest.mark.parametrize("code", [10003, 50001])
async def test_a_warning_that_failed_for_a_passing_reason_is_tried_again(sim, status, code):
    duel = await from_position(sim, HANDS)
    sim.refusals.posts(status=status, code=code)
    sim.fail("POST", "/users/@me/channels", status=status, code=40003, times=2)
    await turn(duel.alice)
    assert direct(sim, duel.bob) == []
    for _ in range(4):
        await sim.advance(minutes=6)
    assert len(direct(sim, duel.bob)) == 1


# Uploads


async def test_with_uploads_limited_everything_is_text_for_an_hour_on_that_server(sim, status):
    duel = await from_position(sim, HANDS, text_only=False)
    abroad = await from_position(sim, HANDS, channel=sim.add_server("Paris").channels["general"], text_only=False)
    sim.refusals.uploads(status=status)
    panel = await duel.panel(duel.alice)
    assert "▶ Thrust" in panel.text and "limited uploads" in panel.text
    for command in ("match status", "match replay", "tutorial"):
        assert "limited uploads" in (await duel.alice.slash(command)).text
    await turn(duel.alice)
    assert "limited uploads" in duel.boards[-1].text and sim.refusals.refused == [400001]
    sim.refusals.lift()
    assert (await abroad.panel(abroad.alice)).files and not (await duel.panel(duel.bob)).files
    await sim.advance(minutes=61)
    assert (await duel.panel(duel.bob)).files


async def test_claims_too_long_for_the_panel_need_no_file(sim, status):
    duel = await from_position(sim, HANDS)
    for number in range(12):
        await duel.alice.slash("effect", target="me", effect="draw 1", card=f"{number} {'long title ' * 5}")
    await turn(duel.alice)
    assert "claims.txt" in (await duel.panel(duel.bob)).files
    sim.refusals.uploads(status=status)
    panel = await duel.panel(duel.bob)
    assert "11 long title" in panel.text and all(message.private for message in panel.messages)


@pytest.mark.parametrize("command", ["match export", "privacy export", "deck export", "deck delete", "deck import"])
async def test_a_file_comes_by_direct_message_and_nothing_goes_without_its_copy(sim, status, command):
    alice = (await from_position(sim, HANDS)).alice
    await alice.slash("deck import", file=DECK)
    before = (await alice.slash("deck show", deck="Rush")).text
    options = {"deck": "Rush"} if command.startswith("deck") else {}
    if command == "deck import":
        options = {"file": ("new.txt", b"1 Thrust"), "name": "Rush"}
    sim.refusals.uploads(status=status)
    sim.close_dms(alice)
    refused = await alice.slash(command, **options)
    assert refused.private and "limited uploads" in refused.text and "try again later" in refused.text
    assert (await alice.slash("deck show", deck="Rush")).text == before
    sim.wire.closed_dms.clear()
    assert "in your direct messages" in (await alice.slash(command, **options)).text
    assert direct(sim, alice)[0].files
    unchanged = (await alice.slash("deck show", deck="Rush")).text == before
    assert unchanged == command.endswith("export")


# Threads


async def test_a_blocked_name_gets_a_neutral_thread_and_challenge(sim, status):
    sim.refusals.thread_titles("kurgan", status=status)
    sim.refusals.words("kurgan", status=status)
    bob = sim.user("bob")
    offer = await sim.user("kurgan").slash("match challenge", opponent=bob, thread=True)
    assert offer.pings == (bob.id,)
    await bob.click(offer, "Accept")
    (match,) = await sim.bot.app.matches.open_matches(bob.id)
    assert match.status == "playing" and sim.channel_by_id(match.channel_id).name == "Highlander duel"


async def test_with_no_room_for_a_thread_a_challenge_is_played_in_its_free_channel(sim, status):
    sim.refusals.threads(status=status)
    offer = await sim.user("alice").slash("match challenge", thread=True)
    assert not offer.private and "active threads" in offer.messages[-1].text
    assert "has begun" in (await sim.user("bob").click(offer, "Accept")).text


@pytest.mark.parametrize("picker", ["carol", "dave"])
async def test_with_no_room_for_a_thread_either_player_is_offered_a_free_channel(sim, status, picker):
    await from_position(sim, HANDS)
    free, closed, hidden = map(sim.add_channel, ("free", "closed", "hidden"))
    carol, dave = sim.user("carol"), sim.user("dave")
    sim.deny(closed, "send_messages")
    sim.hide(hidden, sim.user(picker))
    sim.refusals.threads(status=status)
    offer = await carol.slash("match challenge", opponent=dave)
    asked = offer.messages[-1] if picker == "carol" else await dave.click(offer, "Accept")
    assert asked.private and "active threads" in asked.text and asked.options == ["#free"]
    menu = asked.controls[0]["custom_id"]
    assert "no longer free" in (await sim.user(picker).forge(asked, menu, [str(hidden.id)])).text
    assert "is for dave" in (await sim.user("eve").forge(offer, menu, [str(free.id)])).text
    await sim.user(picker).select(asked, "#free")
    assert f"<#{free.id}>" in offer.now().text
    await dave.click(offer.now(), "Accept")
    assert "**Turn " in sim.messages(free)[0].text


async def test_an_archived_thread_takes_no_command_until_someone_writes_and_the_reminder_says_so(sim):
    thread = sim.add_thread("duel")
    duel = await from_position(sim, HANDS, channel=thread)
    await duel.alice.slash("reminders", by="dm")
    sim.archive(thread)
    await sim.advance(hours=25)
    assert "writing anything in it wakes it" in direct(sim, duel.alice)[0].text
    with pytest.raises(AssertionError, match="archived"):
        await duel.alice.slash("hand")
    await duel.alice.write("Back again")
    assert "Thrust" in (await duel.alice.slash("hand")).options


async def test_what_cannot_be_edited_in_an_archived_thread_is_sent_anew(sim, status):
    thread = sim.add_thread("duel")
    duel = await from_position(sim, HANDS, channel=thread)
    await change_settings(sim.database, sim.server.id, text_only=False)
    panel = await duel.panel(duel.alice)
    sim.refusals.archived_status = status
    sim.archive(thread)
    moved = await duel.alice.select(panel, "Thrust")
    assert moved.private and not moved.edited and moved.files["hand.png"] and "End turn and draw" in moved.buttons
    other = sim.add_thread("lobby")
    offer = await sim.user("carol").at(other).slash("match challenge")
    sim.archive(other)
    assert "has begun" in (await sim.user("dave").click(offer, "Accept")).text


# Watching


async def test_a_finished_match_is_as_public_as_its_channel(sim):
    arena = sim.add_channel("arena")
    duel, carol = await from_position(sim, HANDS, channel=arena), sim.user("carol")
    await duel.bob.click(await duel.bob.slash("match concede"), "Concede")
    replay = await carol.slash("match replay", number=duel.id)
    assert replay.private and "step 1 of 2" in replay.text and "Thrust" not in replay.text
    assert "step 2 of 2" in (await carol.click(replay, "Next")).text
    unknown = (await carol.slash("match replay", number=99)).text
    assert "those who can read it" in unknown
    assert (await carol.at(sim.add_server("Paris").channels["general"]).slash("match replay", number=1)).text == unknown
    sim.hide(arena, carol)
    for command in ("replay", "log", "export"):
        assert (await carol.slash(f"match {command}", number=duel.id)).text == unknown
