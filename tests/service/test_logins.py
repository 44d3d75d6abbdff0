from bot.service.logins import INTERVAL, seconds_until_login

DAY = 86400


async def test_a_day_of_crashing_stays_under_discords_allowance_and_never_locks_the_bot_out(database):
    async with database.writing() as connection:
        waits = [await seconds_until_login(connection, now, spend=True) for now in range(DAY, 2 * DAY, 10)]
        assert 700 < waits.count(0) <= 780
        assert max(waits) <= INTERVAL
        # The host's clock is put back by a day.
        assert await seconds_until_login(connection, DAY, spend=True) <= INTERVAL
        assert await seconds_until_login(connection, DAY + INTERVAL, spend=True) == 0
