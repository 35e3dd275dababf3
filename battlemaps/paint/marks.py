"""A picture's marks in a few arrays, which pass quickly between processes and are cut into strips."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from battlemaps.paint.curves import Curve
from battlemaps.paint.raster import DrawOp, Style

Batch = tuple[list[Style], list[Curve] | Curve]
"""One mark with a list of its rings, or many marks with a row of an array each. Lengths are in pixels."""


class Marks(NamedTuple):
    styles: list[Style]
    owners: NDArray[np.intp]
    """For each ring, the index of its mark's style."""
    lengths: NDArray[np.intp]
    tops: NDArray[np.float32]
    bottoms: NDArray[np.float32]
    points: NDArray[np.complex64]

    @classmethod
    def of(cls, batches: Sequence[Batch]) -> "Marks":
        styles: list[Style] = []
        owners: list[int] = []
        lengths: list[int] = []
        parts: list[Curve] = [np.empty(0, np.complex128)]
        for each, rings in batches:
            first = len(styles)
            styles += each
            if isinstance(rings, list):
                owners += [first] * len(rings)
                lengths += map(len, rings)
                parts += rings
            else:
                owners += range(first, len(styles))
                lengths += rings.shape[1:] * len(rings)
                parts.append(rings.ravel())
        points, sizes = np.concatenate(parts).astype(np.complex64), np.array(lengths, np.intp)
        sizes, owned = sizes[sizes > 0], np.array(owners, np.intp)[sizes > 0]
        tops, bottoms = (it.reduceat(points.imag, sizes.cumsum() - sizes) for it in (np.minimum, np.maximum))
        return cls(styles, owned, sizes, tops, bottoms, points)

    def between(self, top: float, bottom: float, corner: complex = 0j) -> Iterable[DrawOp]:
        """What lies between these rows, for a canvas that begins at `corner`."""
        crossing = (self.tops <= bottom) & (self.bottoms >= top)
        if not crossing.any():
            return ()
        points, ends = self.points[crossing.repeat(self.lengths)], self.lengths[crossing].cumsum()
        points, ends = _cut_short(points, ends, top, bottom)
        flat = (points - np.complex64(corner)).view(np.float32).tolist()
        rings = [flat[start:stop] for start, stop in pairwise([0, *(2 * ends).tolist()])]
        owners, firsts = np.unique(self.owners[crossing], return_index=True)
        each = (rings[start:stop] for start, stop in pairwise([*firsts.tolist(), len(rings)]))
        return zip(map(self.styles.__getitem__, owners.tolist()), each, strict=True)


def _cut_short(
    points: NDArray[np.complex64], ends: NDArray[np.intp], top: float, bottom: float
) -> tuple[NDArray[np.complex64], NDArray[np.intp]]:
    """Where a ring strays beyond the rows, it runs along their edge instead. That keeps the way it winds."""
    side = (points.imag > bottom).view(np.int8) - (points.imag < top).view(np.int8)
    astray = np.zeros(len(points), bool)
    astray[1:-1] = abs(side[:-2] + side[1:-1] + side[2:]) == 3
    astray[ends - 1] = astray[ends[:-1]] = False
    points.imag[astray] = np.where(side[astray] > 0, bottom, top)
    kept = np.ones(len(points), bool)
    kept[1:-1] = ~(astray[:-2] & astray[1:-1] & astray[2:])
    return points[kept], np.cumsum(kept)[ends - 1]
