"""An event's first round in a real process, which is killed as it opens the threads."""

from collections import Counter

from simulator.loopback.consistency import query
from simulator.loopback.process import until
from simulator.loopback.rate_limits import RateLimits
from tests.support.events import DECK

PLAYERS = range(101, 110)


async def test_a_kill_between_a_thread_and_its_receipt_doubles_nothing(discord, tmp_path):
    discord.rest.rate_limits = limits = RateLimits(discord)
    discord.managers.add(1)
    channel, bot = discord.channel, await discord.serve(tmp_path)
    await discord.slash(1, channel, "setup", text_only=True)
    await discord.slash(1, channel, "event create", name="The Gathering")
    for user in PLAYERS:
        assert "You are in" in (await discord.slash(user, channel, "event join", deck=DECK.name)).text
    discord.fail("POST", "/channels/*/threads", times=2)
    discord.fail("POST", "/channels/*/threads", applied=True, delay=5)
    await discord.slash(1, channel, "event start")
    await until(lambda: len(discord.threads(channel)) == 3)
    await bot.kill()
    discord.delete_channel(lost := int(discord.threads(channel)[0]["id"]))
    # In place of waiting a minute for the dead process's claims to run out.
    query(tmp_path, "UPDATE tournament_pairings SET thread_due_at = 0 WHERE thread_due_at IS NOT NULL")
    await discord.serve(tmp_path)

    def pinged():
        posts = (post for thread in discord.threads(channel) for post in discord.posted(int(thread["id"])))
        return Counter(user for post in posts for user in post["pings"])

    await until(lambda: len(pinged()) == 8)
    threads = {int(thread["id"]) for thread in discord.threads(channel)}
    assert len(threads) == 4 and lost not in threads
    assert {place for (place,) in query(tmp_path, "SELECT channel_id FROM matches")} == threads
    assert set(pinged().values()) == {1}
    assert sum(" · event #" in post["content"] for post in discord.posted(channel)) == 1
    assert not limits.exceeded
