import re

import pytest

from bot.catalog.decks.starters import starters
from bot.discord_ui.features.events.message_keeper import EDIT_SECONDS
from bot.errors import UserError
from bot.service.tournaments.lengths import seconds_in
from tests.support.events import DECK, NAMES, created, started
from tests.support.matches import SIZE


async def test_only_judges_and_managers_create_an_event_and_only_where_it_can_run(sim):
    assert "Only a judge or a server manager" in (await sim.user("Amanda").slash("event create", name="Cup")).text
    judge = await sim.judge()
    assert "ordinary text channel" in (await judge.at(sim.add_thread("chat")).slash("event create", name="Cup")).text
    sim.deny(sim.channel, "create_public_threads")
    assert "I lack Create Public Threads here" in (await judge.slash("event create", name="Cup")).text
    sim.deny(sim.channel)
    for options, why in (
        ({"round_length": "30"}, "cannot read “30”"),
        ({"round_length": "1m"}, "A round lasts from 10 minutes"),
        ({"season_length": "2w"}, "Only a ladder has a season"),
        ({"system": "single", "cut": 4}, "Only Swiss has a cut"),
        ({"martial": True}, "a rule of the Master Format"),
        ({"banned": "Holy Grund"}, "Holy Ground"),
    ):
        assert why in (await judge.slash("event create", name="Cup", **options)).text
    assert "is open for up to 64" in (await judge.slash("event create", name="Cup")).text


async def test_every_setting_is_on_the_message(sim):
    event = await created(
        sim, rounds=5, cut=8, round_length="10 days", starts_in="2h", format="master", primal=False, clock="3d",
        best_of=3, table=True, players=20, banned="Head Shot", variant="lean-and-mean", approved_only=True,
        reveal="cut", late_entry=False,
    )  # fmt: skip
    for words in (
        "Swiss, 5 rounds, then the top 8", "Martial, Urgent", "best of three", "table mode", "10 days a round",
        "3 days a move", "Lean & Mean", "approved cards only", "secret until the cut", "Banned: Head Shot",
        "0 of 20 places", f"starts <t:{int(sim.now - 15 + 7200)}:f>",
    ):  # fmt: skip
        assert words in event.message.text
    assert not (await event.overview()).tournament.settings.late_entry


def test_lengths_of_time():
    typed = ("30m", "30 Minutes", "1.5 h", "1 hour and 30 mins", "1d12h", "2 weeks")
    assert [seconds_in(one) for one in typed] == [1800, 1800, 5400, 5400, 129600, 1209600]
    for one in ("", "7", "2 months", "-1d", "soon", "1d or so"):
        with pytest.raises(UserError):
            seconds_in(one)


async def test_a_command_means_this_channels_event_and_never_another_servers(sim):
    event, amanda = await created(sim, "Connor"), sim.user("Amanda")
    other, third = sim.add_channel("other"), sim.add_channel("third")
    assert "The Gathering" in (await amanda.at(third).slash("event standings")).text
    await event.organiser.at(other).slash("event create", name="The Prize")
    assert "The Prize" in (await amanda.at(other).slash("event standings")).text
    assert "Several events are open" in (await amanda.at(third).slash("event standings")).text
    (value,) = (await amanda.autocomplete("event standings", "event", "prize")).values()
    for typed in (value, "the prize"):
        assert "The Prize" in (await amanda.slash("event standings", event=typed)).text
    sim.hide(other, amanda)
    assert "cannot see that event's channel" in (await amanda.slash("event join", event=value)).text

    stranger = sim.user("Kell", admin=True, server=sim.add_server("Elsewhere"))
    own = await stranger.slash("event create", name="Ours")
    assert "no such event" in (await stranger.slash("event standings", event="#1")).text
    for control in (*event.message.controls, {"custom_id": "event:decks:1:0"}, {"custom_id": "event:play:1:ask"}):
        assert "no such event" in (await stranger.forge(own, control["custom_id"])).text


async def test_joining_waiting_and_dropping_share_edits_and_survive_a_restart(sim):
    event = await created(sim, players=2)
    start, first = len(sim.sent), event.message
    await sim.restart()
    for name in NAMES[:3]:
        answer = await event.join(name)
        await sim.advance(1)
    assert "waiting list" in answer.text
    await sim.advance(EDIT_SECONDS)
    assert len([sent for sent in sim.sent[start:] if sent.message_id == first.id]) == 2
    assert "2 of 2 places taken**, and 1 player waiting" in first.now().text
    amanda, duncan = event.players["Amanda"], event.players["Duncan"]
    assert "number 1 on the waiting list" in (await duncan.slash("event match")).text
    assert "Only the event's organiser" in (await amanda.click(first, "Start")).text
    await amanda.click(await amanda.click(first, "Drop"), "Leave the event")
    await event.wait(1)
    assert "Connor, Duncan" in first.now().text
    assert [post.pings for post in event.announcements] == [(duncan.id,)]


async def test_an_illegal_deck_is_refused_with_its_faults_and_leaves_the_legal_one(sim):
    event = await created(sim, "Amanda")
    amanda = event.players["Amanda"]
    await amanda.slash("deck import", file=("short.txt", b"7 Head Shot\n3 Thrust"), name="Short")
    refusal = await event.join("Amanda", deck="Short")
    assert refusal.private and "cannot be entered" in refusal.text and "Head Shot" in refusal.text
    assert f"{DECK.deck.size} cards" in (await amanda.slash("event decks")).text


async def test_table_mode_asks_for_the_real_decks_size(sim):
    event = await created(sim, table=True)
    form = await event.join("Amanda")
    assert "You are in" in (await event.players["Amanda"].submit(form, SIZE)).text
    assert "You are in" in (await sim.user("Connor").slash("event join", deck=DECK.name, size=52)).text


async def test_no_deck_or_persona_shows_before_the_reveal(sim):
    event, secret = await created(sim, "Amanda", "Connor", rounds=1), starters("type2")[2]
    await event.join("Duncan", deck=secret.name)  # who gets the bye, so no duel shows it
    await event.start()
    amanda, duncan, joe = event.players["Amanda"], event.players["Duncan"], event.organiser
    for user in (amanda, joe):
        assert "The decks are secret" in (await user.slash("event decks", player=duncan)).text
        assert "The decks are secret" in (await user.forge(event.message, "event:decks:1:0")).text
        assert "The decks are secret" in (await user.forge(event.message, "event:deck:1", [str(duncan.id)])).text
    await amanda.click(await amanda.click(event.message, "Standings"), "Matches")
    shown = [sent for sent in (*amanda.seen, *joe.seen) if "Choose your deck" not in sent.text]
    assert not [sent for sent in shown if secret.deck.persona in str(sent.payload)]
    assert secret.deck.persona in (await duncan.click(await duncan.click(event.message, "My match"), "My deck")).text
    await event.concede((await event.tables())[0][1])
    await event.wait()
    deck = await joe.select(await joe.click(event.message, "Decks"), "Duncan")
    assert deck.private and secret.deck.persona in deck.text


async def test_names_stay_text(sim):
    event = await created(sim, "**@everyone**", "[a](http://b)", "{event}", name="# <@&1> {1} `x`")
    await event.start()
    user = event.players["{event}"]
    listing = await user.click(event.message, "Standings")
    answers = [listing, await user.click(listing, "Matches"), await user.select(listing, listing.options[1])]
    for shown in (*event.posts, *answers):
        assert not re.search(r"@everyone|(?<!\\)\[a|<@&|(?<!\\)`x", shown.content), shown
    assert "{event} has a bye" in event.announcements[-1].text


async def test_an_old_confirmation_gives_up_no_later_match(sim):
    event = await started(sim, 2, rounds=2)
    ((first, second),) = await event.tables()
    asked = await first.slash("event drop")
    await event.concede(second)
    await event.wait()
    again = await first.click(asked, "Leave the event")
    assert "You lose the match" in again.text
    assert "You have left" in (await first.click(again, "Leave the event")).text


async def test_a_ladder_pairs_those_who_ask(sim):
    event = await started(sim, 3, system="ladder", season_length="2 weeks")
    amanda, connor, duncan = event.players.values()
    waiting = await duncan.click(event.message, "Find a game")
    await duncan.click(waiting, "Stop waiting")
    assert "Nobody is free" in (await amanda.click(event.message, "Find a game")).text
    assert "You play **Amanda**" in (await connor.slash("event play")).text
    await event.wait(1)
    ((first, second),) = await event.tables()
    assert f"/{first.channel.id}" in str((await amanda.click(event.message, "My match")).payload["components"])
    await event.concede(second)
    await event.wait(2)
    assert f"**1** {first.name} · 3 pts" in event.message.text
    assert "latest result against each opponent" in (await duncan.slash("event standings", player=first)).text
