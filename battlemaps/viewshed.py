"""Every square that can be seen from one square, by the same lines and rules as `Sight.look`."""

from collections import OrderedDict
from itertools import pairwise
from threading import Lock
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from battlemaps.grid import Ints, Mask
from battlemaps.plan import BattleMap, Square
from battlemaps.rays import SHELTER

_KEPT_BYTES = 32 * 2**20
_FEW_EDGES = 16
"""Up to so many, as when a gate falls, their wedges hold fewer steps than the map does."""
_HAIR = 1e-9
"""Radians by which an edge's wedge is widened, so that the exact test decides a ray through its end."""


class _Tally(NamedTuple):
    """For each square, how many lines lie between it and one viewpoint."""

    gone: frozenset[str]
    lines: NDArray[np.int16]
    """Two rows: those that stop sight, and those that limit it."""


class Viewsheds:
    """Counts add up edge by edge, so when a door opens or a wall falls only its own edges are traced."""

    def __init__(self, battle_map: BattleMap) -> None:
        self._width, self._height = width, height = battle_map.width, battle_map.height
        edges = [
            (start, end, barrier)
            for barrier in battle_map.barriers
            if barrier.sight != "clear"
            for start, end in pairwise(barrier.line)
        ]
        self._barriers = [barrier for _, _, barrier in edges]
        self._ends = np.array([(*start, *end) for start, end, _ in edges], float).reshape(-1, 4).T
        self._limited = np.array([barrier.sight == "limited" for barrier in self._barriers], bool)
        self._slit = np.array([barrier.sight == "near" for barrier in self._barriers], bool)
        self._standing: dict[frozenset[str], Mask] = {}
        # Every step from one square to another, in order of angle. An edge hides one run of them.
        dy, dx = np.mgrid[1 - height : height, 1 - width : width].reshape(2, -1)
        angles = np.arctan2(dy, dx)
        order = np.argsort(angles, kind="stable")
        self._dx, self._dy = dx[order].astype(np.int16), dy[order].astype(np.int16)
        self._angles = angles[order]
        self._tallies: OrderedDict[Square, _Tally] = OrderedDict()
        self._most = max(16, _KEPT_BYTES // (4 * width * height))
        self._lock = Lock()

    def seen_from(self, viewer: Square, gone: frozenset[str], aloft: Mask | None = None) -> Mask:
        """By row and column. `gone` holds the ids of open doors and breached structures.

        For a viewer who stands above the ground, `aloft` marks the squares that are above it too.
        """
        with self._lock:
            stops, limits = self._tally(viewer, gone).reshape(2, self._height, self._width)
        within = limits <= 1
        seen: Mask = (stops == 0) & (within if aloft is None else within | aloft)
        return seen

    def _tally(self, viewer: Square, gone: frozenset[str]) -> NDArray[np.int16]:
        known, now = self._tallies.pop(viewer, None), self._stands(gone)
        if known is None:
            lines = self._count(viewer, np.flatnonzero(now))
        else:
            lines, then = known.lines, self._stands(known.gone)
            for sign, changed in ((1, now & ~then), (-1, then & ~now)):
                if changed.any():
                    lines = lines + sign * self._count(viewer, np.flatnonzero(changed))
        self._tallies[viewer] = _Tally(gone, lines)
        if len(self._tallies) > self._most:
            self._tallies.popitem(last=False)
        return lines

    def _stands(self, gone: frozenset[str]) -> Mask:
        if gone not in self._standing:
            if len(self._standing) > 200:
                self._standing.clear()
            stands = [each.id not in gone and each.structure not in gone for each in self._barriers]
            self._standing[gone] = np.array(stands, bool)
        return self._standing[gone]

    def _rays(self, viewer: Square, a: NDArray[np.float64], b: NDArray[np.float64]) -> tuple[Ints, Ints]:
        """Each pair of a wedge and a step within it that stays on the map."""
        x, y = viewer

        def on_map(dx: NDArray[np.int16], dy: NDArray[np.int16]) -> Ints:
            return np.flatnonzero((dx >= -x) & (dx < self._width - x) & (dy >= -y) & (dy < self._height - y))

        if len(a) <= _FEW_EDGES:
            wedge, ray = _in_wedges(self._angles, a, b)
            kept = on_map(self._dx[ray], self._dy[ray])
            return wedge[kept], ray[kept]
        kept = on_map(self._dx, self._dy)
        wedge, ray = _in_wedges(self._angles[kept], a, b)
        return wedge, kept[ray]

    def _count(self, viewer: Square, edges: Ints) -> NDArray[np.int16]:
        x, y = viewer
        width, squares = self._width, self._width * self._height
        ax, ay, bx, by = self._ends[:, edges] - np.array([[x], [y], [x], [y]]) - 0.5
        edge, ray = self._rays(viewer, np.arctan2(ay, ax), np.arctan2(by, bx))
        dx, dy = self._dx[ray].astype(float), self._dy[ray].astype(float)
        side_a, side_b = dx * ay[edge] - dy * ax[edge], dx * by[edge] - dy * bx[edge]
        with np.errstate(divide="ignore", invalid="ignore"):
            along = (ax * by - ay * bx)[edge] / (side_b - side_a)
        # `Sight` traces from the lesser square, which decides the side of an end that lies on the ray.
        way = np.sign(dx * (2 * self._height) + dy)
        crosses = np.flatnonzero(((side_a * way > 0) != (side_b * way > 0)) & (along > 0) & (along < 1))
        edge, dx, dy, along = edges[edge[crosses]], dx[crosses], dy[crosses], along[crosses]
        cells = ((dy + y) * width + dx + x).astype(np.intp) + squares * self._limited[edge]
        slits = np.flatnonzero(self._slit[edge])
        close = np.minimum(along[slits], 1 - along[slits]) * np.hypot(dx[slits], dy[slits]) <= SHELTER
        return np.bincount(np.delete(cells, slits[close]), minlength=2 * squares).astype(np.int16)


def _in_wedges(
    angles: NDArray[np.float64], a: NDArray[np.float64], b: NDArray[np.float64]
) -> tuple[Ints, Ints]:
    """Each pair of a wedge, from `a` to `b` the short way round, and one of the sorted angles within it."""
    low, high = np.minimum(a, b), np.maximum(a, b)
    wraps = high - low > np.pi
    first = np.searchsorted(angles, np.where(wraps, high, low) - _HAIR)
    last = np.searchsorted(angles, np.where(wraps, low, high) + _HAIR) + wraps * len(angles)
    counts = last - first
    wedge = np.repeat(np.arange(len(a)), counts)
    within = np.arange(len(wedge)) + np.repeat(first - np.cumsum(counts) + counts, counts)
    within[within >= len(angles)] -= len(angles)
    return wedge, within
