from contextlib import closing

from bot.store import privacy
from bot.store.opening import connect
from bot.store.personal_data import PersonalData


def test_every_table_says_what_it_holds_about_users_and_servers(tmp_path):
    with closing(connect(tmp_path / "new.db")) as connection:
        rows = connection.execute("SELECT name FROM pragma_table_list WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
        tables = sorted(row[0] for row in rows.fetchall())
    claimed = sorted([*privacy.IMPERSONAL_TABLES, *(table for data in privacy.PERSONAL_DATA for table in data.tables)])
    assert claimed == tables, "bot/store/privacy.py lists each table once"


def test_a_table_with_a_user_or_server_column_takes_part(tmp_path):
    with closing(connect(tmp_path / "new.db")) as connection:
        for data in (*privacy.PERSONAL_DATA, PersonalData(name="impersonal", tables=privacy.IMPERSONAL_TABLES)):
            query = "SELECT name FROM pragma_table_info(?)"
            columns = [row[0] for table in data.tables for row in connection.execute(query, (table,))]
            if any(word in column for column in columns for word in ("user", "owner", "author", "player")):
                assert data.export_user, data.name
                assert data.forget_user, data.name
            if any(word in column for column in columns for word in ("server", "guild")):
                assert data.forget_server, data.name


def test_export_keys_are_distinct():
    names = [data.name for data in privacy.PERSONAL_DATA]
    assert len(names) == len(set(names))
