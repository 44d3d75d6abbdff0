"""The statements that are the same for every table whose columns are a record's fields."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import astuple

from bot.store.connection import Connection, all_rows

Row = TypeVar("Row", bound=Struct)


class Table(Generic[Row]):
    def __init__(self, name: str, record: type[Row], key: tuple[str, ...] = ("id",)) -> None:
        self._name, self._record, self._key, self._fields = name, record, key, record.__struct_fields__
        self._select = f"SELECT {', '.join(self._fields)} FROM {name} WHERE "
        self._given = slice(1 if key == ("id",) else 0, None)  # SQLite chooses an id
        columns = self._fields[self._given]
        self._insert = f"INSERT INTO {name} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"

    async def all(self, connection: Connection, where: str, *values: object) -> list[Row]:
        rows = await all_rows(connection, self._select + where, *values)
        return [self._record(**dict(zip(self._fields, row, strict=True))) for row in rows]

    async def first(self, connection: Connection, where: str, *values: object) -> Row | None:
        return next(iter(await self.all(connection, f"{where} LIMIT 1", *values)), None)

    async def add(self, connection: Connection, row: Row) -> int:
        """Returns the row's id, in a table that has them."""
        return (await connection.execute(self._insert, astuple(row)[self._given])).lastrowid or 0

    async def add_all(self, connection: Connection, rows: Iterable[Row]) -> None:
        await connection.executemany(self._insert, [astuple(row)[self._given] for row in rows])

    async def update(self, connection: Connection, row: Row, **changes: object) -> Row:
        """Writes only the columns named, and returns the row with them changed."""
        assert changes.keys() <= set(self._fields)
        columns, where = (
            joint.join(f"{name} = ?" for name in names) for joint, names in ((", ", changes), (" AND ", self._key))
        )
        values = (*changes.values(), *(getattr(row, name) for name in self._key))
        await connection.execute(f"UPDATE {self._name} SET {columns} WHERE {where}", values)
        return self._record(**dict(zip(self._fields, astuple(row), strict=True)) | changes)
