import re

import pytest

from bot.discord_ui.features.match import offers
from bot.discord_ui.kit import replies
from bot.judge.entries import load_rulebook
from bot.service.matches import challenges
from bot.service.servers import change_settings
from tests.support.matches import from_challenge, from_position

pytestmark = pytest.mark.features("match", "rules")


def boards(sim, channel=None):
    return [message for message in sim.messages(channel) if "Your move" in message.buttons]


async def test_a_challenge_pings_the_opponent_and_one_tap_starts_the_duel(sim):
    alice, bob, carol = map(sim.user, ("alice", "bob", "carol"))
    offer = await alice.slash("match challenge", opponent=bob)
    assert not offer.private and offer.pings == (bob.id,)
    (commitment,) = re.findall("[0-9a-f]{64}", offer.text)
    assert "for bob" in (await carol.click(offer, "Accept")).text
    assert "your own" in (await alice.click(offer, "Accept")).text
    assert "Only the challenger" in (await carol.click(offer, "Decline")).text
    assert not boards(sim)

    await sim.restart()
    first, second = sorted(await bob.double_click(offer, "Accept"), key=lambda answer: "already" in answer.text)
    assert first.private and "The duel has begun" in first.text
    assert "already been accepted" in second.text
    (board,) = boards(sim)
    assert len(board.pings) == 1 and list(board.files) == ["board.png"]
    assert offer.now().buttons == [] and commitment in offer.now().text


async def test_a_challenge_that_was_deferred_is_still_public(sim, monkeypatch):
    entrant = offers.entrant

    async def slow(interaction, *args):
        await replies.acknowledge(interaction)
        return await entrant(interaction, *args)

    monkeypatch.setattr(offers, "entrant", slow)
    await sim.user("alice").slash("match challenge", opponent=(bob := sim.user("bob")))
    (offer,) = sim.messages()
    assert offer.pings == (bob.id,)
    assert (await bob.click(offer, "Accept")).private and offer.now().buttons == []


async def test_an_open_challenge_goes_to_the_first_to_accept(sim):
    alice, bob, carol = map(sim.user, ("alice", "bob", "carol"))
    offer = await alice.slash("match challenge")
    assert offer.pings == () and offer.buttons == ["Accept", "Withdraw"]
    answers = await sim.together(carol.press(offer, "Accept"), bob.press(offer, "Accept"))
    assert sorted("has begun" in answer.text for answer in answers) == [False, True]
    assert len(boards(sim)) == 1


@pytest.mark.parametrize(("who", "how"), [("bob", "Decline"), ("alice", "Withdraw"), ("judge", "Withdraw")])
async def test_a_challenge_can_be_called_off(sim, who, how):
    await sim.judge()
    offer = await sim.user("alice").slash("match challenge", opponent=sim.user("bob"))
    await sim.user(who).click(offer, how)
    assert offer.now().buttons == []
    assert "called off" in (await sim.user("bob").click(offer, "Accept")).text


async def test_slash_commands_decline_and_withdraw_and_old_challenges_expire(sim):
    alice, bob = sim.user("alice"), sim.user("bob")
    await alice.slash("match challenge", opponent=bob)
    assert "bob declined" in (await bob.slash("match decline")).text
    await alice.slash("match challenge")
    assert "alice withdrew" in (await alice.slash("match withdraw")).text
    await alice.slash("match challenge")
    await sim.advance(days=13)
    assert "Your challenge is out" in (await alice.slash("matches")).text
    await sim.advance(days=2)
    assert "no challenge" in (await bob.slash("match accept")).text


async def test_master_options_are_switched_and_the_accepter_picks_a_deck_from_a_menu(sim):
    alice, bob = sim.user("alice"), sim.user("bob")
    assert "Master Format" in (await alice.slash("match challenge", primal=True)).text
    assert list(await alice.autocomplete("match challenge", "deck", "ama", format="master")) == [
        "Amanda starter (master)"
    ]
    offer = await alice.slash("match challenge", format="master", deck="amanda", primal=False, clock="3d")
    assert "Master Format · Martial, Urgent · 3 days a move" in offer.text
    assert "Amanda" not in offer.text  # or the accepter could pick a deck against it
    assert list(await bob.autocomplete("match accept", "deck", "rich")) == ["Richie Ryan starter (master)"]
    menu = await bob.click(offer, "Accept")
    assert menu.private and not boards(sim)
    assert "has begun" in (await bob.select(menu, "Richie Ryan starter (master)")).text
    assert "alice begins with Amanda" in boards(sim)[0].text and "bob begins with Richie Ryan" in boards(sim)[0].text


async def test_table_mode_asks_each_player_for_the_size_of_their_real_deck(sim):
    await change_settings(sim.database, sim.server.id, text_only=True)
    alice, bob = sim.user("alice"), sim.user("bob")
    assert "table mode" in (await alice.slash("match challenge", size=60)).text
    offer = await alice.slash("match challenge", table=True, size=60)
    field = "Cards in your real Endurance"
    assert "from 20 to 1000" in (await bob.submit(await bob.click(offer, "Accept"), {field: "lots"})).text
    await bob.submit(await bob.click(offer, "Accept"), {field: "72"})
    assert re.findall(r"Endurance (\d+)", boards(sim)[0].text) == ["45", "57"]


async def test_a_challenger_without_a_deck_gets_a_menu_that_keeps_every_option(sim):
    alice, bob = sim.user("alice"), sim.user("bob")
    options = {"format": "master", "primal": False, "clock": "3d+12h", "thread": True, "phrase": "Only ONE!"}
    menu = await alice.slash("match challenge", opponent=bob, **options)
    assert menu.private and not sim.messages()
    await sim.restart()
    await alice.select(menu, "Amanda starter (master)")
    (offer,) = [message for message in sim.messages() if "challenges" in message.text]
    assert offer.pings == (bob.id,) and "Master Format · Martial, Urgent" in offer.text and "in <#" in offer.text
    assert "12 hours" in offer.text and not menu.now().options
    await bob.slash("match accept", deck="luther")
    assert "“only one” for alice" in offer.now().text


async def test_a_starter_implies_its_format(sim):
    alice = sim.user("alice")
    assert "Connor MacLeod starter (master)" in await alice.autocomplete("match challenge", "deck", "con")
    assert "Master Format" in (await alice.slash("match challenge", deck="Connor MacLeod starter (master)")).text
    assert "Classic" in (await alice.slash("match challenge", deck="connor")).text


async def test_at_the_table_the_challenger_is_asked_for_a_size_too_and_no_shuffle_is_mentioned(sim):
    alice, bob = sim.user("alice"), sim.user("bob")
    field = "Cards in your real Endurance"
    menu = await alice.slash("match challenge", table=True, format="classic")
    await alice.submit(await alice.select(menu, "Amanda starter (classic)"), {field: "64"})
    panel = await bob.submit(await bob.slash("match accept", deck="luther"), {field: "70"})
    assert "Endurance: you 55, they 49" in panel.text
    assert list(panel.files) == ["board.png"]
    assert "shuffle" not in sim.messages()[0].text.lower()


async def test_a_channel_holds_one_match_and_a_thread_holds_another(sim):
    waiting = await sim.user("erin").slash("match challenge")
    await from_challenge(sim)
    carol, dave = sim.user("carol"), sim.user("dave")
    sim.deny(sim.channel, "create_public_threads")
    await sim.settle()
    assert "Wait for it to end" in (await carol.slash("match challenge")).text
    assert "Wait for it to end" in (await dave.click(waiting, "Accept")).text
    sim.deny(sim.channel)
    await sim.settle()
    assert "has begun" in (await dave.click(waiting, "Accept")).text
    assert sim.channel_by_id(int(re.search(r"<#(\d+)>", sim.messages()[0].text)[1])).name == "erin v dave"
    offer = await carol.slash("match challenge", opponent=dave)
    await dave.click(offer, "Accept")
    thread = sim.channel_by_id(int(re.search(r"<#(\d+)>", offer.text)[1]))
    assert thread.name == "carol v dave" and len(boards(sim, thread)) == len(boards(sim)) == 1
    assert "Your hand" in (await dave.at(thread).slash("hand")).text
    assert "only in a text channel" in (await dave.at(thread).slash("match challenge", thread=True)).text


async def test_what_cannot_start_says_why(sim):
    alice = sim.user("alice")
    assert "yourself" in (await alice.slash("match challenge", opponent=alice)).text
    assert "server's channel" in (await alice.dm.slash("match challenge")).text
    assert "no deck called" in (await alice.slash("match challenge", deck="@everyone")).text
    assert "no match in this channel" in (await alice.slash("hand")).text
    sim.deny(sim.channel, "create_public_threads")
    assert "Create Public Threads" in (await alice.slash("match challenge", thread=True)).text
    sim.deny(sim.channel, "send_messages")
    assert "Send Messages" in (await alice.slash("match challenge")).text
    assert "no match" in (await alice.slash("matches")).text


async def test_open_matches_and_challenges_are_capped(sim, monkeypatch):
    monkeypatch.setattr(challenges, "MOST_MATCHES", 1)
    alice, carol = sim.user("alice"), sim.user("carol")
    out = [await alice.slash("match challenge") for _ in range(challenges.MOST_CHALLENGES)]
    assert "challenges out" in (await alice.slash("match challenge")).text
    carols = await carol.slash("match challenge")
    await from_position(sim, "A hand: Thrust", channel=sim.add_channel("other"))
    assert "matches at once" in (await alice.click(carols, "Accept")).text
    assert "alice has 1 matches now" in (await carol.click(out[0], "Accept")).text


async def test_my_matches_span_servers_with_those_waiting_on_me_first(sim):
    await from_position(sim, "A hand: Thrust")
    await sim.advance(hours=1)
    await from_position(sim, "first B", channel=sim.add_server("Paris").channels["general"], names=("carol", "bob"))
    listed = await sim.user("bob").dm.slash("matches")
    first, second = listed.text.splitlines()
    assert "Your move" in first and "v carol" in first and "Their move" in second and "v alice" in second


async def test_a_rule_is_answered_in_the_format_of_the_channels_match(sim):
    entry = next(entry for entry in load_rulebook() if entry.formats == ("master",))
    duel = await from_position(sim, "format master")
    assert "not in Type 2" not in (await duel.alice.slash("rule", query=entry.id)).text
    assert "not in Type 2" in (await duel.alice.at(sim.add_channel("other")).slash("rule", query=entry.id)).text
