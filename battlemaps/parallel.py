"""Making one map on two cores.

A worker lays the map out while the painter loads its libraries. Then each claims the picture's next free job,
and they pass results in files. The result is the same whoever worked it out, so whatever the worker fails to
do, the painter does.
"""

import os
import pickle
import shutil
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from importlib import import_module
from pathlib import Path
from time import monotonic, sleep
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from battlemaps.worker import Worker

if TYPE_CHECKING:
    from battlemaps.plan import BattleMap
    from battlemaps.siege import Siege

MOST_HELPERS = 7
_POLL = 0.002
T = TypeVar("T")

_worker: ContextVar[Worker | None] = ContextVar("map worker", default=None)


class JobShare(NamedTuple):
    """The jobs of one picture, in named lists. With no folder there is nobody to share them with."""

    folder: Path | None = None
    is_worker: bool = False

    def do(
        self, name: str, jobs: Sequence[Callable[[], T]], *, both: bool = False
    ) -> Iterator[tuple[int, T]]:
        """Every job's number and result, in no set order. With `both`, the other process gets them too."""
        theirs, longest = [], 0.0
        for number, job in enumerate(jobs):
            if not self._claim(f"{name}-{number}"):
                theirs.append(number)
                continue
            start, result = monotonic(), job()
            longest = max(longest, monotonic() - start)
            if both:
                self._leave(name, number, result)
            yield number, result
            yield from self._collect(name, theirs)
        # One that takes longer than any of ours may never come.
        patience = monotonic() + longest
        yield from self._collect(name, theirs)
        while theirs and monotonic() < patience:
            sleep(_POLL)
            yield from self._collect(name, theirs)
        while theirs:
            number = theirs.pop()
            yield number, jobs[number]()
            yield from self._collect(name, theirs)

    def help(self, name: str, jobs: Sequence[Callable[[], object]]) -> None:
        """Do those that are free, for the other process alone."""
        for number, job in enumerate(jobs):
            if self._claim(f"{name}-{number}"):
                self._leave(name, number, job())

    def _claim(self, job: str) -> bool:
        try:
            if self.folder:
                (self.folder / f"{job}.claimed").touch(exist_ok=False)
        except FileExistsError:
            return False
        except OSError:
            if self.is_worker:
                raise
        return True

    def _leave(self, name: str, number: int, result: object) -> None:
        """Its file appears only when it is whole."""
        if self.folder:
            part = self.folder / f"{name}-{number}.part"
            # Writing over a file that has been read is several times quicker than filling a new one.
            with suppress(OSError, StopIteration):
                next(self.folder.glob(f"{name}-*.read")).replace(part)
            with suppress(OSError):
                part.touch()
                with part.open("r+b") as file:
                    pickle.dump(result, file, pickle.HIGHEST_PROTOCOL)
                part.replace(part.with_suffix(""))

    def _collect(self, name: str, numbers: list[int]) -> Iterator[tuple[int, Any]]:
        """Take those that are there off the list."""
        for number in list(numbers):
            assert self.folder
            path = self.folder / f"{name}-{number}"
            try:
                with path.open("rb") as file:
                    result = pickle.load(file)
                path.replace(path.with_suffix(".read"))
            except OSError:
                if self.is_worker and not self.folder.exists():
                    raise
            else:
                numbers.remove(number)
                yield number, result


@contextmanager
def second_core(preload: str) -> Iterator[None]:
    """Maps made within this get help. Enter it early: the worker imports the module `preload` meanwhile."""
    with ExitStack() as stack:
        with suppress(OSError):
            if _cores() > 1:
                worker = stack.enter_context(Worker())
                worker.start(partial(_load, preload))
                stack.callback(_worker.reset, _worker.set(worker))
        yield


@contextmanager
def helpers(preload: str, most: int | None = None) -> Iterator[list[Worker]]:
    """A worker for each of the other cores, which imports the module `preload` at once."""
    with ExitStack() as stack:
        count = min(_cores() - 1, MOST_HELPERS if most is None else min(most, MOST_HELPERS))
        workers = [stack.enter_context(Worker()) for _ in range(count)]
        for worker in workers:
            worker.start(partial(_load, preload))
        yield workers


def generate_in_worker(siege: "Siege", meanwhile: Callable[[], object]) -> "BattleMap":
    """What `layout.generate` gives, or raises."""
    from battlemaps.siege import Siege

    # The worker would have to import a subclass.
    job = partial(
        _generate, Siege.model_construct(**{key: getattr(siege, key) for key in Siege.model_fields})
    )
    if worker := _worker.get():
        with suppress(OSError):
            worker.start(job)
            meanwhile()
            battle_map: BattleMap = worker.result()
            return battle_map
    return job()


@contextmanager
def shared(helping: Callable[[JobShare], None]) -> Iterator[JobShare]:
    """Set the worker to run `helping`, which is a module's function with its other arguments."""
    folder = None
    if worker := _worker.get():
        with suppress(OSError):
            folder = Path(tempfile.mkdtemp(dir=worker.folder))
            worker.start(partial(_help, helping, folder))
    try:
        yield JobShare(folder)
    finally:
        if folder:
            shutil.rmtree(folder, ignore_errors=True)


def _help(helping: Callable[[JobShare], None], folder: Path) -> None:
    # Once the painter has finished, the folder is gone and the worker drops the rest.
    with suppress(OSError):
        helping(JobShare(folder, is_worker=True))


def _generate(siege: "Siege") -> "BattleMap":
    from battlemaps.layout import generate

    return generate(siege)


def _load(module: str) -> None:
    import_module(module)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
