"""`@bot [[Head Shot]]` in chat. The simulator blanks the text of a message as Discord does without the intent."""

import discord
import pytest

from bot.service.rate_limits import RateLimits
from tests.support.matches import from_position


async def mention(sim, text, user=None):
    return await (user or sim.user("alice")).write(f"{sim.bot.user.mention} {text}")


def titles(posts):
    return [embed["title"] for post in posts for embed in post.embeds]


async def test_a_card_is_shown_as_its_command_shows_it(sim):
    (post,) = await mention(sim, "is [[ back  away ]] any good?")
    assert not post.private and post.embeds == (await sim.user("bob").slash("card", name="Back Away")).embeds


async def test_a_card_leads_to_its_rule_and_the_buttons_work_for_anyone(sim):
    (post,) = await mention(sim, "[[Head Shot]]")
    assert titles([post]) == ["Head Shot"] and "Head Shots" in post.buttons
    await sim.restart()
    for label in post.buttons:
        opened = await sim.user("bob").click(post, label)
        assert opened.private and opened.embeds and not opened.edited


@pytest.mark.parametrize(
    ("typed", "title"),
    [("Pending Attack Damage", "Pending Attack Damage"), ("pending atack damage", "Pending Attack Damage"),
     ("bak away", "Closest match: Back Away (Amanda)")],
)  # fmt: skip
async def test_a_title_or_a_near_miss(sim, typed, title):
    assert titles(await mention(sim, f"[[{typed}]]")) == [title]


async def test_a_house_ruling_is_found_on_its_own_server(sim):
    await (await sim.judge()).slash("ruling add", title="Thrust", text="No Thrusts on Sundays.")
    assert titles(await mention(sim, "[[thrust]]")) == ["House ruling: Thrust"]
    elsewhere = sim.user("alice").at(sim.add_server("Paris").channels["general"])
    assert titles(await mention(sim, "[[thrust]]", elsewhere)) == ["Thrust"]


async def test_three_different_titles_are_shown_and_the_rest_counted(sim):
    posts = await mention(sim, "[[Thrust]] [[thrust]] [[Head Shot]] [[Prone]] [[Duck]] [[Jump]]")
    assert titles(posts) == ["Thrust", "Head Shot", "Prone"]
    assert posts[-1].content == "I show 3 titles for each message. Send the other 2 again."


async def test_an_unknown_title_is_quoted_as_text_and_is_not_queued(sim):
    judge = await sim.judge()
    (post,) = await mention(sim, f"[[**pizza** @everyone {judge.mention}]]")
    assert post.content.startswith("I have no card or rule called “\\*\\*pizza") and "`/card`" in post.content
    assert not post.pings and judge.mention not in post.content
    assert "pizza" not in (await judge.slash("ruling queue")).text
    (post,) = await mention(sim, f"[[{'z' * 1900}]]")
    assert "too long for a title" in post.content


@pytest.mark.parametrize("text", ["", "hello", "[[]] [[?]]", "[[Thrust]"])
async def test_a_mention_with_no_title_says_how(sim, text):
    (post,) = await mention(sim, text)
    assert "[[Head Shot]]" in post.content


async def test_other_chat_gets_no_answer(sim):
    alice = sim.user("alice")
    assert await alice.write("[[Thrust]]") == await alice.write(f"{sim.user('bob').mention} [[Thrust]]") == []


async def test_a_reply_to_the_bot_is_answered_only_if_it_has_a_title(sim):
    (post,) = await mention(sim, "[[Thrust]]")
    assert await sim.user("bob").write("nice card", reply_to=post) == []
    assert titles(await sim.user("bob").write("or [[Prone]]", reply_to=post)) == ["Prone"]


async def test_a_mention_of_the_bots_role_says_why_it_cannot_be_read(sim, monkeypatch):
    (role,) = (role for role in sim.bot.get_guild(sim.server.id).me.roles if role.managed)
    monkeypatch.setattr(discord.Guild, "self_role", role)  # simcord leaves out the tag that marks it
    (post,) = await sim.user("alice").write(f"{role.mention} [[Thrust]]")
    assert "my role" in post.content


async def test_a_players_position_is_never_answered_in_chat(sim):
    duel = await from_position(sim, "A hand: Thrust\nB hand: Upper Left Block")
    await duel.alice.slash("attack", card="Thrust")
    await duel.alice.slash("end")
    posts = await mention(sim, "[[can I block this?]]", duel.bob) + await mention(sim, "can I block this?", duel.bob)
    assert len(posts) == 2 and all("`/rule`" in post.content and not post.embeds for post in posts)


async def test_a_flood_gets_one_warning(sim):
    sim.bot.rate_limits = RateLimits()
    posts = [post for _ in range(9) for post in await mention(sim, "[[Thrust]]")]
    assert len(posts) == 6 and titles(posts) == ["Thrust"] * 5 and "too fast" in posts[-1].content
    assert titles(await mention(sim, "[[Thrust]]", sim.user("bob"))) == ["Thrust"]
    await sim.advance(12)
    assert titles(await mention(sim, "[[Thrust]]")) == ["Thrust"]


async def test_a_missing_permission_is_said_where_it_can_be(sim):
    sim.fail("POST", "/channels/*/messages", status=403, code=50013)
    (post,) = await mention(sim, "[[Thrust]] [[Duck]]")
    assert post.content == "I could not show that: I lack a permission here. Use `/card` or `/rule`."
    sim.deny(sim.channel, "send_messages")
    assert await mention(sim, "[[Thrust]]") == []


async def test_it_works_in_a_thread_and_not_during_a_shutdown(sim):
    alice = sim.user("alice").at(sim.add_thread("talk"))
    assert titles(await mention(sim, "[[Thrust]]", alice)) == ["Thrust"]
    sim.bot.draining = True
    assert await mention(sim, "[[Thrust]]", alice) == []
