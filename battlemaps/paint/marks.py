"""A picture's marks in a few arrays, which pass quickly between processes and are cut into strips."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from battlemaps.grid import Mask
from battlemaps.paint.curves import Curve
from battlemaps.paint.raster import JOG, DrawOp, Style
from battlemaps.paint.ribbons import InkLine, ribbons

Batch = tuple[list[Style], list[Curve] | Curve | InkLine]
"""One mark with its rings or its line of ink, or many marks with a row of an array each, in pixels."""
_SPREAD = 3
"""Pixels by which the rasteriser fattens a shape at its sharpest corner."""


class Marks(NamedTuple):
    styles: list[Style]
    owners: NDArray[np.intp]
    """For each ring, the index of its mark's style."""
    lengths: NDArray[np.intp]
    boxes: NDArray[np.float32]
    """Four rows: each ring's left, top, right and bottom."""
    points: NDArray[np.complex64]
    reach: float
    """How far beyond its points a mark can show."""

    @classmethod
    def of(cls, batches: Sequence[Batch], size: tuple[int, int]) -> "Marks":
        """Those that show on a sheet of this size."""
        styles: list[Style] = []
        owners: list[int] = []
        lengths: list[int] = []
        parts: list[Curve] = [np.empty(0, np.complex128)]
        outlines = iter(ribbons([rings for _, rings in batches if isinstance(rings, InkLine)]))
        for each, rings in batches:
            first = len(styles)
            styles += each
            if isinstance(rings, np.ndarray):
                owners += range(first, len(styles))
                lengths += rings.shape[1:] * len(rings)
                parts.append(rings.ravel())
            else:
                listed = rings if isinstance(rings, list) else [next(outlines)]
                owners += [first] * len(listed)
                lengths += map(len, listed)
                parts += listed
        points, sizes = np.concatenate(parts, dtype=np.complex64), np.array(lengths, np.intp)
        sizes, owned = sizes[sizes > 0], np.array(owners, np.intp)[sizes > 0]
        starts, axes = sizes.cumsum() - sizes, (points.real, points.imag)
        boxes = np.array([pick.reduceat(axis, starts) for pick in (np.minimum, np.maximum) for axis in axes])
        reach = _SPREAD + 2 * max((nib[1] for *_, nib in styles if nib), default=0)
        within = (boxes[2] >= -reach - JOG) & (boxes[0] <= size[0] + reach + JOG)
        return cls(styles, owned, sizes, boxes, points, reach).only(within)

    def only(self, rings: Mask) -> "Marks":
        points = self.points[rings.repeat(self.lengths)]
        return Marks(
            self.styles, self.owners[rings], self.lengths[rings], self.boxes[:, rings], points, self.reach
        )

    def areas(self) -> NDArray[np.float32]:
        """Of each ring, to a few square pixels."""
        starts, x, y = self.lengths.cumsum() - self.lengths, self.points.real, self.points.imag
        following = np.arange(1, len(x) + 1)
        following[starts + self.lengths - 1] = starts
        return abs(np.add.reduceat((x[following] - x) * (y[following] + y), starts)) / 2

    def between(self, top: float, bottom: float, corner: complex = 0j) -> Iterable[DrawOp]:
        """What shows between these rows, for a canvas that begins at `corner`."""
        top, bottom = top - self.reach, bottom + self.reach
        crossing = (self.boxes[1] <= bottom) & (self.boxes[3] >= top)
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
