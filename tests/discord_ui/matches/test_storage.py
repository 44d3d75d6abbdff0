import pytest
from msgspec.structs import replace

from bot.engine.actions import Attack
from bot.errors import UserError
from bot.service.matches import undo
from bot.service.matches.audit import check_matches
from bot.service.matches.finding import Requester, find
from bot.store.matches import rows
from tests.support.matches import from_position

pytestmark = pytest.mark.features("match")

HANDS = "A hand: 3 Thrust\nB hand: 3 Thrust"


async def sql(sim, statement):
    await sim.database.write(lambda connection: connection.execute(statement))


@pytest.mark.parametrize("junk", ["NULL", "x'00'", "CAST('1j{}' AS BLOB)", "CAST('1znot zlib' AS BLOB)"])
async def test_an_unreadable_snapshot_is_rebuilt_from_the_events(sim, junk):
    duel = await from_position(sim, HANDS)
    await duel.alice.slash("attack", card="Thrust", power=False)
    await duel.alice.slash("undo")
    await duel.alice.slash("attack", card="Thrust")
    before = await duel.state()
    await sql(sim, f"UPDATE matches SET snapshot = {junk}")
    assert await duel.state() == before and "each replays" in await check_matches(sim.settings)
    await duel.alice.slash("end")
    assert await duel.mover() is duel.bob


async def test_an_unreadable_match_is_named_can_be_closed_and_stops_no_other(sim):
    broken = await from_position(sim, HANDS)
    sound = await from_position(sim, HANDS, channel=sim.add_channel("other"))
    await sql(sim, "UPDATE match_entries SET events = x'31' WHERE match_id = 1")
    assert "alice plays Thrust" in (await broken.alice.slash("attack", card="Thrust")).text  # the snapshot is enough
    with pytest.raises(UserError, match=r"1 of 2 do not replay .*\(number 1\)"):
        await check_matches(sim.settings)
    await sql(sim, "UPDATE matches SET snapshot = NULL WHERE id = 1")
    await sql(sim, "INSERT INTO match_outbox (match_id, queued_at, due_at, post) VALUES (1, 0, 0, x'31')")
    await sim.restart()
    await sim.tick()
    assert "cannot be read" in (await broken.alice.slash("end")).text
    assert "alice plays Thrust" in (await sound.alice.slash("attack", card="Thrust")).text
    assert len((await sound.alice.slash("matches")).text.splitlines()) == 2
    await broken.bob.click(await broken.bob.slash("match concede"), "Concede")
    assert "Accept" in (await broken.bob.slash("match challenge")).buttons


async def test_the_doctor_notices_a_lost_entry(sim):
    duel = await from_position(sim, HANDS)
    await duel.alice.slash("attack", card="Thrust")
    await sql(sim, "DELETE FROM match_entries WHERE number = 2")
    with pytest.raises(UserError, match="do not replay"):
        await check_matches(sim.settings)


async def test_a_move_takes_the_database_no_more_steps_in_a_long_match_among_many(sim):
    duel = await from_position(sim, HANDS)
    who = Requester(duel.alice.id, sim.server.id, sim.channel.id)

    async def steps():
        counted = []
        async with sim.database.writing() as connection:
            connection._direct.set_progress_handler(lambda: counted.append(1), 1)
            tx = await duel.matches.load(connection, await find(connection, who), who)
            await tx.play(Attack("A", "Thrust"))
            await tx.view()
            await tx.save()
            connection._direct.set_progress_handler(None, 1)
        await undo.ask(duel.matches, who, None)
        return len(counted)

    async def grow(tx, by):
        for _ in range(by):
            await tx.note("Time passes.")
            await rows.add(tx.connection, replace(tx.match, status="over"))

    await duel.change(lambda tx: grow(tx, 50))
    early = await steps()
    await duel.change(lambda tx: grow(tx, 2000))
    assert await steps() <= early * 1.1
