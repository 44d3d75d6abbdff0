import msgspec
import pytest

from bot.store.matches import outbox, rows
from bot.store.matches.rows import Match

MATCH = Match(server_id=1, channel_id=1, offered_in=1, packed_rules=b"", a_id=1, a_name="a", made_at=0, moved_at=0)


@pytest.mark.parametrize(
    ("button", "reminder"), [("match:open:1", True), ("clock:claim:1", True), ("clock:agree:1", False)]
)
async def test_a_reminder_that_the_first_release_stored_is_read_as_one(database, button, reminder):
    stored = b"1j" + msgspec.json.encode({"text": "Hello.", "buttons": [["Tap", button]]})
    async with database.writing() as connection:
        match = await rows.add(connection, MATCH)
        await connection.execute("INSERT INTO match_outbox VALUES (1, ?, 0, 0, 0, ?)", (match.id, stored))
        (queued,) = await outbox.queued(connection, match.id)
    assert queued.post.reminder is reminder
