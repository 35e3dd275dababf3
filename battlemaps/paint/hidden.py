"""Which marks need not be drawn, as later ones cover them, such as the grass under a keep."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from battlemaps.grid import Mask
from battlemaps.paint.marks import Marks
from battlemaps.paint.raster import Style, grey_picture

_CELL = 8
"""Pixels a side of each sample of what is covered."""
_EDGE = 2
"""Samples within which a cover's edge is not trusted."""
_SMALLEST_COVER = 12_000
"""Square pixels. A smaller one costs more than it spares."""
_WINDOWS = 6


def showing(stages: Sequence[Marks], size: tuple[int, int]) -> list[Mask]:
    """For each stage, its rings that are not sure to be covered."""
    *firsts, total = accumulate((len(marks.styles) for marks in stages), initial=0)
    # The later a mark, the lighter its grey.
    greys = [
        (first + marks.owners) * 255 // max(1, total) for first, marks in zip(firsts, stages, strict=True)
    ]
    cells = -(-size[0] // _CELL), -(-size[1] // _CELL)
    # Nothing lies under the first stage.
    covers = map(_covers, stages[1:], greys[1:])
    darkest = _darkest(grey_picture(cells, (mark for each in covers for mark in each.between(0, cells[1]))))
    return [_under(marks, darkest) <= grey for marks, grey in zip(stages, greys, strict=True)]


def _covers(marks: Marks, greys: NDArray[np.intp]) -> Marks:
    """The large, opaque washes, a sample to a pixel and each in its grey."""
    large = marks.areas() >= _SMALLEST_COVER
    styles: list[Style] = marks.styles.copy()
    chosen = np.zeros(len(styles), bool)
    for owner, grey in zip(marks.owners[large].tolist(), greys[large].tolist(), strict=True):
        layer, form, wash, _ = marks.styles[owner]
        if wash and wash[1] == 1:
            styles[owner], chosen[owner] = (layer, form, ((grey, grey, grey), 1.0), None), True
    kept = marks.only(chosen[marks.owners])
    return kept._replace(styles=styles, boxes=kept.boxes / np.float32(_CELL), points=kept.points / _CELL)


def _darkest(greys: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """In the windows of 1, 2, 4 and so on a side that begin at each sample. The last layer is all 0."""
    layers = np.zeros((_WINDOWS + 1, *greys.shape), np.uint8)
    layers[0] = greys
    for power in range(_WINDOWS - 1):
        step, across = 1 << power, layers[power].copy()
        np.minimum(across[:, :-step], layers[power, :, step:], out=across[:, :-step])
        layers[power + 1] = across
        np.minimum(across[:-step], across[step:], out=layers[power + 1, :-step])
    return layers


def _under(marks: Marks, darkest: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """For each ring, the darkest grey in four windows that take it in between them."""
    margin = np.array([-1, -1, 1, 1])[:, None] * (marks.reach / _CELL + _EDGE)
    last = np.array(darkest.shape[:0:-1] * 2)[:, None] - 1
    left, top, right, bottom = (marks.boxes / _CELL + margin).astype(np.intp).clip(0, last)
    power = np.minimum(np.log2(np.maximum(right - left, bottom - top) + 1).astype(np.intp), _WINDOWS)
    back = (1 << power) - 1
    columns, rows = (left, np.maximum(left, right - back)), (top, np.maximum(top, bottom - back))
    return np.asarray(np.minimum.reduce([darkest[power, y, x] for x in columns for y in rows]))
