"""The fixtures were written by released commits, and are never written again. `make_fixture.py` makes the next."""

import asyncio

import pytest

from tests.released.stored import DATABASES, RELEASE, recording, unzipped


@pytest.fixture(scope="session", params=DATABASES)
def stored(request, tmp_path_factory):
    """The path of a released database, to read."""
    path = tmp_path_factory.mktemp("released") / "highlander.db"
    path.write_bytes(unzipped(f"{request.param}.db.gz"))
    return path


@pytest.fixture(scope="session")
def today(tmp_path_factory):
    """What today's `highlander serve` does with the released database and the messages that were posted from it."""
    from tests.released.pressing import press_all

    data = tmp_path_factory.mktemp("served")
    (data / "highlander.db").write_bytes(unzipped(f"{RELEASE}.db.gz"))
    return asyncio.run(press_all(data, recording()))
