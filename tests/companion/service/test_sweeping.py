import asyncio
import gc
import weakref

from companion.service import sweeping


class Knot:
    def __init__(self):
        self.itself = self


async def test_cycles_are_freed_by_the_clock_once_enough_is_new(monkeypatch):
    monkeypatch.setattr(sweeping, "SECONDS", 0)
    gc.disable()
    try:
        gc.collect()
        sweeping.keep_sweeping(asyncio.get_running_loop())
        knot = weakref.ref(Knot())
        await asyncio.sleep(0.01)
        assert knot() is not None
        for _ in range(2 * sweeping.DUE):
            Knot()
        await asyncio.sleep(0.01)
        assert knot() is None
    finally:
        gc.enable()
