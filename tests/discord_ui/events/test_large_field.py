import re

from bot.service.servers import change_settings
from bot.service.tournaments import creating, rounds
from bot.store.matches.rows import Participant
from bot.store.tournaments import entrants
from bot.store.tournaments.records import Entrant
from bot.store.tournaments.settings import Settings
from tests.support.events import Event


async def test_256_players_with_the_longest_names_fit_every_screen(sim):
    """The harness fails on any message that breaks one of Discord's limits."""
    await change_settings(sim.database, sim.server.id, text_only=True)
    sim.deny(sim.channel, "create_public_threads")  # so that no duel is dealt
    joe, matches = sim.user("Joe"), sim.bot.app.matches
    settings = Settings(most_players=256, banned=tuple(f"{'_' * 40}{number}" for number in range(40)))
    made = await creating.create(matches, sim.server.id, sim.channel.id, Participant(joe.id, "Joe"), "*" * 60, settings)
    async with sim.database.writing() as connection:
        for number in range(1, 257):
            name = f"{number:03}" + ("_" * 29 if number % 64 < 32 else "🗡" * 29)
            await entrants.add(connection, Entrant(tournament_id=made.id, number=number, user_id=number, name=name))
    event = Event(sim, joe)
    sim.fail("GET", "/guilds/*/members/*", times=256)  # they are no members of the simulated server
    await event.wait(1)
    assert "256 of 256" in event.message.text and re.search(r"and \d+ more", event.message.text)
    await rounds.start(matches, sim.server.id, made.id, None)
    await event.wait(2)
    assert "**Standings** has the rest" in event.message.text
    page, offered = await joe.click(event.message, "Standings"), []
    while True:
        assert [option.split(".")[0] for option in page.options] == re.findall(r"^\*\*(\d+)\*\*", page.content, re.M)
        offered += page.options
        if "Next" not in page.buttons:
            break
        page = await joe.click(page, "Next")
    assert len(set(offered)) == 256
    assert "is number 256 of 256" in (await joe.select(page, offered[-1])).text
    assert " plays " in (await joe.click(await joe.click(page, "Matches"), "Next")).text
