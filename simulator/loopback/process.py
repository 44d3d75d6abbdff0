"""A bot running as a real process: its log, its health endpoint and its end."""

import asyncio
import json
import os
import sys
import tempfile
import time
from contextlib import suppress

import aiohttp


async def until(condition, seconds=30):
    """Waits until `condition()` is true, or raises TimeoutError."""
    async with asyncio.timeout(seconds):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


class Process:
    """A child process. `lines` holds its output, and `log` the lines that are JSON events."""

    @classmethod
    async def start(cls, command, variables):
        inherited = {key: value for key, value in os.environ.items() if not key.startswith(("HIGHLANDER", "DISCORD"))}
        # An empty working folder, so that the developer's own .env is never read.
        folder = tempfile.TemporaryDirectory()
        child = await asyncio.create_subprocess_exec(
            *(command or (sys.executable, "-m", "bot", "serve")),
            env=inherited | variables,
            cwd=folder.name,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            limit=1 << 22,
        )
        return cls(child, folder)

    def __init__(self, child, folder):
        self._child, self._folder, self.pid = child, folder, child.pid
        self.started_at = time.perf_counter()
        self.lines, self.log = [], []
        self._reader = asyncio.create_task(self._read())

    async def _read(self):
        async for line in self._child.stdout:
            self.lines.append(line.decode().rstrip())
            if line.startswith(b"{"):
                self.log.append({**json.loads(line), "after": time.perf_counter() - self.started_at})

    @property
    def output(self):
        return "\n".join(self.lines)

    @property
    def errors(self):
        return [event for event in self.log if event["level"] in ("ERROR", "CRITICAL")]

    async def logged(self, start, seconds=60):
        """The first event whose message starts so. Its `after` is the seconds since the process began."""

        def find():
            return next((event for event in self.log if event["message"].startswith(start)), None)

        with suppress(TimeoutError):
            await until(lambda: find() or self._reader.done(), seconds)
        assert find(), f"never logged {start!r}:\n{self.output}"
        return find()

    async def get(self, path):
        """The status and body from its health endpoint."""
        port = (await self.logged("Health endpoint"))["port"]
        async with aiohttp.ClientSession() as session, session.get(f"http://127.0.0.1:{port}{path}") as response:
            return response.status, await response.text()

    async def exit_code(self, seconds=60):
        async with asyncio.timeout(seconds):
            await self._reader
            code = await self._child.wait()
        self._folder.cleanup()
        return code

    def terminate(self):
        self._child.terminate()

    async def stop(self):
        """SIGTERM. Returns the exit code."""
        self.terminate()
        return await self.exit_code()

    async def kill(self):
        """SIGKILL."""
        if self._child.returncode is None:
            with suppress(ProcessLookupError):
                self._child.kill()
        await self.exit_code()
