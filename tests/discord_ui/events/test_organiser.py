"""An organiser's commands, and the match commands in an event's duel, on the simulated Discord."""

import json

import pytest

from bot.errors import UserError
from bot.service.results_file.reading import read_results
from bot.service.tournaments.overview import overview
from bot.terminal.cli import main
from tests.support.events import DECK, created, started

NAMES = ("ann", "bo", "cy", "di")


async def begin(sim, names=NAMES, **options):
    """Joe, who is a manager and does not play, starts an event. Round 1 of four is ann v cy and bo v di."""
    event = await created(sim, *names, name="Cup", **options)
    await event.start()
    return event.organiser


async def wait(sim):
    for _ in range(2):
        await sim.advance(16)


async def view(sim):
    return await overview(sim.bot.app.matches, sim.server.id, 1)


async def duel_of(sim, name):
    return (await sim.bot.app.matches.open_matches(sim.user(name).id))[0]


async def do(user, command, **options):
    asked = await user.slash(f"event {command}", **options)
    done = await user.click(asked, asked.buttons[0])
    assert asked.private and "under your name" in done.text and not done.buttons
    return asked.text


def said(sim):
    return "\n".join(message.text for message in sim.messages())


async def test_a_result_is_entered_corrected_announced_and_logged(sim):
    joe = await begin(sim)
    thread = sim.channel_by_id((await duel_of(sim, "ann")).channel_id)
    assert await joe.autocomplete("event result", "player", "an") == {"ann (#1)": "#1"}
    told = await do(joe, "result", player="#1", result="won", reason="At the *club*, @everyone {2}")
    assert "round 1 of 2: ann beats cy?" in told and "Their duel here is closed." in told
    await do(joe, "result", player="DI", result="drew")
    await wait(sim)
    assert "entered the result" in sim.messages(thread)[-1].text and (await view(sim)).tournament.round == 2
    assert await joe.autocomplete("event correct", "round", player="#3") == {"Round 1 of 2: ann beats cy": 1}
    assert "cy goes from place 4 to 1" in await do(joe, "correct", player="cy", result="won", round=1)
    await wait(sim)
    assert set(sim.messages()[-1].pings) == {sim.user("ann").id, sim.user("cy").id}
    assert "to “cy beats ann”. This was done by the organiser" in said(sim)
    log = await sim.user("passer-by").slash("event log", only_organisers=True)
    assert "**Joe**: A result is entered for round 1 of 2: ann beats cy." in log.text
    assert "Reason: “At the \\*club\\*, @\u200beveryone {2}”" in log.text and "pairings" not in log.text


async def test_a_confirmation_survives_a_restart_and_works_once(sim):
    joe = await begin(sim)
    before = (await view(sim)).tournament.deadline
    asked = await joe.slash("event extend", days=1, reason="A holiday")
    await sim.restart()
    answers = await joe.double_click(asked, "Extend")
    assert sum("You have used that button" in answer.text for answer in answers) == 1
    assert (await view(sim)).tournament.deadline == before + 86400
    assert (await joe.slash("event log")).text.count("A holiday") == 1


async def test_a_confirmation_asks_again_if_more_would_follow(sim):
    joe = await begin(sim, system="single")
    await do(joe, "result", player="ann", result="won")
    asked = await joe.slash("event correct", player="ann", result="lost", reason="Wrong way round")
    cy = sim.user("cy").at((await duel_of(sim, "cy")).channel_id)
    await cy.click(await cy.slash("match concede"), "Concede")
    await wait(sim)
    again = await joe.click(asked, "Correct the result")
    assert "nothing was done" in again.text and "Void" in again.text and "Void" not in asked.text
    assert (await view(sim)).field.pairings[0].winner == 1
    await joe.click(again, "Correct the result")
    await wait(sim)
    assert set((await duel_of(sim, "bo")).names.values()) == {"bo", "di"}
    assert "Wrong way round" in (await joe.slash("event log")).text


async def test_only_those_who_run_the_event_on_its_server_can_act(sim):
    joe = await begin(sim)
    asked, ann = await joe.slash("event cancel"), sim.user("ann")
    confirm = asked.controls[0]["custom_id"]
    assert "Only the event's organiser" in (await ann.slash("event disqualify", player="bo")).text
    assert "Only the event's organiser" in (await ann.forge(sim.messages()[0], confirm)).text
    stranger = sim.user("eve", admin=True, server=sim.add_server("Elsewhere"))
    elsewhere = await stranger.slash("help")
    for custom_id in (confirm, "event:org:log:1:0:0"):
        assert "no such event" in (await stranger.forge(elsewhere, custom_id)).text
    assert "Left as it is" in (await joe.click(asked, "Leave it")).text and (await view(sim)).tournament.is_open
    await do(await sim.judge(), "cancel", reason="The hall is shut")
    await wait(sim)
    assert "is cancelled" in said(sim) and not await sim.bot.app.matches.open_matches(ann.id)
    assert "**judge**: The event is cancelled. Reason: “The hall is shut”" in (await ann.slash("event log")).text


async def test_a_swap_a_disqualification_and_a_reveal(sim):
    joe = await begin(sim)
    assert "ann v cy becomes ann v di." in await do(joe, "swap", player="cy", other="di")
    await wait(sim)
    assert [len(await sim.bot.app.matches.open_matches(sim.user(name).id)) for name in NAMES] == [1] * 4
    assert "ann wins their match" in await do(joe, "disqualify", player=sim.user("di").mention)
    assert "You were disqualified" in (await sim.user("di").slash("event join", deck=DECK.name)).text
    assert "secret" in (await joe.slash("event decks", player=sim.user("bo"))).text
    await do(joe, "reveal")
    await wait(sim)
    assert "**bo** in **Cup**" in (await sim.user("ann").slash("event decks", player=sim.user("bo"))).text


async def test_bad_input_is_told_what_to_do(sim):
    joe = await begin(sim, system="single")
    for command, options, answer in [
        ("result", {"player": "zed", "result": "won"}, "Pick one from the list"),
        ("result", {"player": "ann", "result": "drew"}, "needs a winner"),
        ("correct", {"player": "ann", "result": "won"}, "no finished match"),
        ("swap", {"player": "ann", "other": "ann"}, "change no pairing"),
        ("extend", {}, "with `days`, `hours` or `minutes`"),
        ("export", {"stage": "cut"}, "has no cut"),
    ]:
        refused = await joe.slash(f"event {command}", **options)
        assert answer in refused.text and not refused.buttons


async def test_a_long_log_is_paged(sim):
    joe = await begin(sim, NAMES[:2])
    for number in range(8):
        await do(joe, "extend", minutes=1, reason=f"{number}" * 200)
    last = await sim.user("ann").slash("event log")
    first = await sim.user("ann").click(last, "Previous")
    assert "Page 2 of 2" in last.text and "7" * 200 in last.text
    assert "The event is created." in first.text and first.buttons == ["Next"]


async def test_the_command_line_pairs_an_export_as_the_bot_did(sim, tmp_path, capsys):
    joe = await begin(sim, ("=1+1", "Bo, Jr", "007", "di", "ed"), rounds=3)
    unfinished = await sim.user("di").slash("event export")
    assert "Fill in the empty results first: 2" in unfinished.text
    with pytest.raises(UserError, match="has no result in round 1"):
        read_results(unfinished.files["event-1.csv"], "swiss")
    for pairing in (await view(sim)).current[:2]:
        await do(joe, "result", player=f"#{pairing.a}", result="lost")
    exported = await sim.user("di").slash("event export")
    assert "`highlander event pair event-1.csv --system swiss --rounds 3`" in exported.text
    assert b'"=1' not in exported.files["event-1.csv"]
    (file := tmp_path / "event-1.csv").write_bytes(exported.files["event-1.csv"])
    await wait(sim)
    capsys.readouterr()
    main(["event", "pair", str(file), "--system", "swiss", "--rounds", "3", "--json"])
    current = await view(sim)
    stored = [[one and current.entrants[one].name for one in (pairing.a, pairing.b)] for pairing in current.current]
    assert json.loads(capsys.readouterr().out)["pairings"] == stored


async def test_a_ladder_and_a_sign_up_are_exported(sim):
    joe = await begin(sim, system="ladder")
    for name in NAMES[:2]:
        await sim.user(name).slash("event play")
    await do(joe, "result", player="bo", result="won")
    rows = (await joe.slash("event export")).files["event-1.csv"].decode().replace('"', "").splitlines()
    assert rows[1:] == ["0,ann,,", "0,bo,,", "0,cy,,", "0,di,,", "1,ann,bo,loss"]
    await joe.slash("event create", name="Next")
    await sim.user("cy").slash("event join", event="Next", deck=DECK.name)
    assert (await joe.slash("event export", event="Next")).files["event-2.csv"].splitlines()[1:] == [b'0,"cy","",""']


async def test_a_judge_who_is_in_the_event_can_neither_see_nor_steal_a_duel(sim):
    joe = await begin(sim)
    duel, other = await duel_of(sim, "bo"), sim.add_channel("hidden")
    ann = sim.user("ann", admin=True)
    for user, command, options in [
        (ann.at(duel.channel_id), "judge look", {"player": "bo", "at": "endurance"}),
        (ann.at(duel.channel_id), "judge end", {"winner": "di"}),
        (ann.at(other), "match move", {"number": duel.id}),
        (ann.at(other), "event move", {}),
    ]:
        assert "You are a player in this" in (await user.slash(command, **options)).text
    assert "stays in its thread" in (await sim.user("bo").at(other).slash("match move", number=duel.id)).text
    assert "Endurance" in (await joe.at(duel.channel_id).slash("judge look", player="bo", at="endurance")).text
    assert "cannot play in it" in (await joe.slash("event join", deck=DECK.name)).text


async def test_no_other_match_takes_the_thread_between_two_duels(sim):
    await begin(sim, NAMES[:2], best_of=3)
    duel = await duel_of(sim, "ann")
    ann, bo = (sim.user(name).at(duel.channel_id) for name in NAMES[:2])
    await ann.click(await ann.slash("match concede"), "Concede")
    offer = await ann.click(sim.messages(ann.channel)[-1], "Rematch")
    assert "kept for an event's match" in offer.text
    await wait(sim)
    assert (await duel_of(sim, "bo")).channel_id == bo.channel.id


async def test_an_organiser_who_plays_can_move_the_event_once_its_channel_is_gone(sim):
    other, home = sim.add_channel("other"), sim.channel
    joe = await begin(sim, ("Joe", "bo"))
    sim.delete_channel(home)
    for _ in range(3):
        await wait(sim)
    assert "goes on here" in (await joe.at(other).slash("event move")).text
    await wait(sim)
    (duel,) = await sim.bot.app.matches.open_matches(joe.id)
    assert sim.env.backend.get_channel(duel.channel_id).parent_id == other.id


async def test_a_judge_who_is_in_the_event_cannot_allow_an_undo(sim):
    event = await started(sim, 4)
    (mover, _), (rival, _) = await event.tables()
    await event.make_a_move(mover)
    await mover.slash("undo")
    request = sim.messages(mover.channel)[-1]
    assert "You are a player in this" in (await sim.user(rival.name, admin=True).click(request, "Allow the undo")).text
    await event.organiser.click(request, "Allow the undo")
    assert "take back their last move" in sim.messages(mover.channel)[-1].text
