import pytest

from tests.support.tournaments import hosting


@pytest.fixture
async def host(tmp_path):
    async with hosting(tmp_path) as host:
        yield host
