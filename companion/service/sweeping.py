"""Garbage collection by the clock. Left to Python, it always falls inside a request, and adds 10 ms to it."""

import asyncio
import gc

SECONDS = 2
DUE = 10_000
"""New objects that are worth a sweep."""
BEFORE_ALL = 100
"""Sweeps of the young objects for each one of all."""


def begin() -> None:
    """What was loaded so far lives for good, and Python's own sweeps are only a last resort."""
    gc.freeze()
    gc.set_threshold(50 * DUE, 1, BEFORE_ALL)


def sweep_if_due() -> None:
    new, _, sweeps = gc.get_count()
    if new >= DUE:
        gc.collect(2 if sweeps >= BEFORE_ALL else 1)


def keep_sweeping(loop: asyncio.AbstractEventLoop) -> None:
    sweep_if_due()
    loop.call_later(SECONDS, keep_sweeping, loop)
