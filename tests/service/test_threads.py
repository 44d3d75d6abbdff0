import asyncio

import pytest

from bot.service.threads import in_thread


async def test_a_fault_that_a_future_cannot_carry_leaves_nobody_waiting():
    with pytest.raises(RuntimeError):
        await asyncio.wait_for(in_thread(next, iter(())), 30)
