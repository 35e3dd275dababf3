"""Long jobs, each in another process: a thread would hold the interpreter, and with it the table."""

import asyncio
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache, partial
from typing import TypeVar

from battlemaps.parallel import second_core
from battlemaps.worker import Worker
from companion.rules.errors import Refusal

T = TypeVar("T")
_UNFINISHED = "That could not be finished. Is memory or disk space short?"
WARM_SECONDS = 300
"""How long a process waits for another job, where jobs come in bursts and are short beside its start."""


class ProcessRunner:
    def __init__(self, max_workers: int = 1, *, stays_warm: bool = False) -> None:
        """By default it does one job at a time, as a large map takes gigabytes to export."""
        self._slots = asyncio.Semaphore(max_workers)
        self._stays_warm = stays_warm
        self._idle: dict[Worker, asyncio.TimerHandle] = {}

    async def run(self, job: partial[T], progress: Callable[[float], None] | None = None) -> T:
        """As `Worker.run`. Cancelling it ends the process."""
        loop = asyncio.get_running_loop()
        report = (lambda done: loop.call_soon_threadsafe(progress, done)) if progress else None
        async with self._slots:
            try:
                with ExitStack() as ending:
                    worker = ending.enter_context(self._take())
                    made = await asyncio.to_thread(worker.run, job, report)
                    if self._stays_warm:
                        ending.pop_all()
                        self._idle[worker] = loop.call_later(WARM_SECONDS, self._end, worker)
                    return made
            except OSError as error:
                raise Refusal("internal", _UNFINISHED) from error

    def close(self) -> None:
        for worker in list(self._idle):
            self._end(worker)

    def _take(self) -> Worker:
        while self._idle:
            worker, timer = self._idle.popitem()
            timer.cancel()
            if worker.process.poll() is None:
                return worker
            worker.__exit__()
        return Worker()

    def _end(self, worker: Worker) -> None:
        self._idle.pop(worker).cancel()
        worker.__exit__()


class NewestJobRunner:
    """Only the newest job matters. One that is waiting when another comes gives None."""

    def __init__(self) -> None:
        self._runner = ProcessRunner(stays_warm=True)
        self._turn = asyncio.Lock()
        self._newest: object = None

    async def run(self, job: partial[T]) -> T | None:
        self._newest = job
        async with self._turn:
            return await self._runner.run(job) if self._newest is job else None

    def close(self) -> None:
        self._runner.close()


def painting(job: partial[T], **progress: Callable[[float], None]) -> T:
    """Do a job that paints a map, with a helper as `siegeworks map` has, which ends with this process."""
    _keep_second_core()
    return job(**progress)


@cache
def _keep_second_core() -> ExitStack:
    kept = ExitStack()
    kept.enter_context(second_core("battlemaps.paint"))
    return kept
