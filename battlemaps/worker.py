"""The one way to run work in another process, since a Python process computes on one core only.

A worker takes pickled jobs on its input and answers on its output. When that input closes, as it does however
its parent ends, it removes its temporary folder and exits.
"""

import gc
import os
import pickle
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import Any, Self, TypeVar

from battlemaps.errors import MapError

T = TypeVar("T")


class WorkerLost(OSError):
    """The process ended before its job did."""


class Worker:
    """A process that does jobs one after another. A job is a module's function with its arguments."""

    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="siegeworks-"))
        """Where its temporary files go."""
        self._unanswered = 0
        try:
            self.process = subprocess.Popen(
                [sys.executable, "-m", __name__, self.folder],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                cwd=Path(__file__).parents[1],
                # A signal to our whole group must not stop it before it has cleaned up.
                start_new_session=True,
            )
        except OSError:
            _remove(self.folder)
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        with suppress(OSError), self.process:
            pass  # Leaving it closes its pipes and waits for it.
        _remove(self.folder)

    def start(self, job: partial[Any], *, reports: bool = False) -> None:
        """With `reports`, the job is given a `progress` argument to call."""
        assert self.process.stdin
        try:
            # Pickled twice, so that the worker can take it in without importing anything.
            pickle.dump(pickle.dumps((job, reports)), self.process.stdin)
            self.process.stdin.flush()
        except (OSError, ValueError) as error:
            raise WorkerLost from error
        self._unanswered += 1

    def result(self, progress: Callable[[float], object] | None = None) -> Any:
        """Wait for the job that was started last. Its `MapError` is raised here."""
        assert self.process.stdout
        value = None
        while self._unanswered:
            try:
                finished, value = pickle.load(self.process.stdout)
            except (EOFError, ValueError, pickle.UnpicklingError) as error:
                raise WorkerLost from error
            if finished:
                self._unanswered -= 1
            elif progress:
                progress(value)
        if isinstance(value, MapError):
            raise value
        return value

    def run(self, job: partial[T], progress: Callable[[float], object] | None = None) -> T:
        self.start(job, reports=progress is not None)
        made: T = self.result(progress)
        return made


def spare_memory_management() -> None:
    """For a process that makes maps, and so allocates much that it soon needs again."""
    gc.set_threshold(500_000)
    # Once glibc has freed a block this large, it reuses smaller ones and does not hand each back.
    bytes(32_000_000)


def _remove(folder: Path) -> None:
    # A job that is still running can add a file during the first pass.
    for _ in range(3):
        shutil.rmtree(folder, ignore_errors=True)


def _do_jobs(jobs: SimpleQueue[bytes], answer: Callable[[bool, object], None]) -> None:
    while True:
        job, reports = pickle.loads(jobs.get())
        try:
            answer(True, job(progress=partial(answer, False)) if reports else job())
        except MapError as error:
            answer(True, error)


def _serve(folder: Path) -> None:
    spare_memory_management()
    tempfile.tempdir = str(folder)
    # Whatever a job prints must not end up in its answer.
    out, sys.stdout = sys.stdout.buffer, sys.stderr
    jobs: SimpleQueue[bytes] = SimpleQueue()

    def leave() -> None:
        _remove(folder)
        os._exit(0)

    def listen() -> None:
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                jobs.put(pickle.load(sys.stdin.buffer))
        leave()

    def answer(finished: bool, value: object) -> None:
        try:
            pickle.dump((finished, value), out)
            out.flush()
        except OSError:
            leave()

    threading.Thread(target=listen, daemon=True).start()
    try:
        _do_jobs(jobs, answer)
    except Exception:
        sys.excepthook(*sys.exc_info())
    finally:
        leave()


if __name__ == "__main__":
    _serve(Path(sys.argv[1]))
