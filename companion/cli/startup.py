"""What makes `siegeworks map` and `forecast` quick, and has to begin before anything large is imported."""

import atexit
import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from battlemaps import parallel
from battlemaps.worker import spare_memory_management


@contextmanager
def fast_startup(*, draws: bool) -> Iterator[None]:
    """Spare a short run the costs that buy it nothing, and put a second core to work if it `draws`."""
    spare_memory_management()
    atexit.register(gc.freeze)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    with parallel.second_core("battlemaps.layout") if draws else nullcontext():
        from companion.rules.base import Model

        # Most of the models that it imports are never used, so each is built on first use.
        Model.model_config["defer_build"] = True
        yield
