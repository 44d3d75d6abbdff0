from contextlib import closing

from bot.store import privacy
from bot.store.connection import connect


def test_every_table_says_what_it_holds_about_users_and_servers(tmp_path):
    with closing(connect(tmp_path / "new.db")) as connection:
        rows = connection.execute("SELECT name FROM pragma_table_list WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
        tables = sorted(row[0] for row in rows.fetchall())
    claimed = sorted(table for held in privacy.all_holdings() for table in held.tables)
    assert claimed == tables, "each table belongs to the HOLDINGS of exactly one store module"


def test_a_table_with_a_user_or_server_column_takes_part(tmp_path):
    with closing(connect(tmp_path / "new.db")) as connection:
        for held in privacy.all_holdings():
            query = "SELECT name FROM pragma_table_info(?)"
            columns = [row[0] for table in held.tables for row in connection.execute(query, (table,))]
            if any(word in column for column in columns for word in ("user", "owner", "author", "player")):
                assert held.export_user, held.name
                assert held.forget_user, held.name
            if any(word in column for column in columns for word in ("server", "guild")):
                assert held.forget_server, held.name


def test_export_keys_are_distinct():
    names = [held.name for held in privacy.all_holdings()]
    assert len(names) == len(set(names))
