import pytest


@pytest.fixture
async def discord():
    """A loopback Discord with one channel. No process may break a limit, log an error or give away a token."""
    from simulator.loopback.server import Loopback

    async with Loopback() as loopback:
        loopback.rest.acknowledge_seconds = 60  # the benchmarks hold the bot to Discord's 3
        loopback.server = loopback.add_server()
        loopback.channel = loopback.add_channel(loopback.server)
        yield loopback
        assert loopback.problems == []
        for process in loopback.processes:
            assert process.errors == []
            assert "Traceback" not in process.output
            assert loopback.token not in process.output
            assert "interaction-secret" not in process.output
