"""Reads the fixtures' databases with sqlite3 and zlib alone, as the released format defines them."""

import gzip
import json
import sqlite3
import zlib
from contextlib import closing
from functools import cache
from pathlib import Path

FIXTURES = Path(__file__).parents[1] / "fixtures"
RELEASE = "release-1"
DATABASES = ("schema-1", "schema-2", "schema-3", "schema-4", "schema-5", RELEASE)


def unzipped(name):
    return gzip.decompress((FIXTURES / name).read_bytes())


@cache
def recording():
    """The messages that the release posted, the presses to make on them and, under `did`, what it did then."""
    return json.loads(unzipped(f"{RELEASE}.json.gz"))


def query(database, sql, *values):
    with closing(sqlite3.connect(database)) as connection, connection:
        return connection.execute(sql, values).fetchall()


def json_of(blob):
    """The JSON in a stored value, which starts with a version byte and a packing byte."""
    assert blob[:2] in (b"1j", b"1z")
    return zlib.decompress(blob[2:]) if blob[1:2] == b"z" else blob[2:]


def snapshot_json(blob):
    """The JSON of a whole state. A snapshot is the length of its cards, the cards, and then the rest."""
    split = 4 + int.from_bytes(blob[:4])
    return json.dumps(json.loads(json_of(blob[split:])) | {"cards": json.loads(json_of(blob[4:split]))}).encode()
