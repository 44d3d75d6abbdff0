"""What the match commands and the board say in an event's duel."""

from bot.catalog.playable import library
from bot.service.matches import proof, record
from bot.service.matches.finding import Requester
from tests.support.events import started


async def test_conceding_names_the_duel_and_a_cancelled_one_is_void(sim):
    event = await started(sim, 2, best_of=3)
    (players,) = await event.tables()
    assert "Concede duel 1 of your best of three" in (await players[0].slash("match concede")).text
    asked = await event.organiser.slash("event cancel")
    await event.organiser.click(asked, asked.buttons[0])
    await event.wait()
    board = event.boards(players[0].channel)[-1].text
    assert "The duel is void" in board and "A draw" not in board and "judge's decision" not in board
    for user in players:
        await record.share(sim.bot.app.matches, requester := Requester(user.id, sim.server.id, user.channel.id, 1))
    assert proof.verify((await record.export(sim.bot.app.matches, requester)).text, library()).fault == ""
