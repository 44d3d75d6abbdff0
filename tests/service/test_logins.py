from contextlib import closing

from bot.service.logins import INTERVAL, seconds_until_login
from bot.store.connection import connect, transaction

DAY = 86400


def test_a_day_of_crashing_stays_under_discords_allowance_and_never_locks_the_bot_out(tmp_path):
    with closing(connect(tmp_path / "new.db")) as connection, transaction(connection):
        waits = [seconds_until_login(connection, now, spend=True) for now in range(DAY, 2 * DAY, 10)]
        assert 700 < waits.count(0) <= 780
        assert max(waits) <= INTERVAL
        # The host's clock is put back by a day.
        assert seconds_until_login(connection, DAY, spend=True) <= INTERVAL
        assert seconds_until_login(connection, DAY + INTERVAL, spend=True) == 0
