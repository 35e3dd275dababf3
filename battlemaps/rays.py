"""Which of many lines of sight are stopped, all at once. It agrees with `Sight.look` on each."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from battlemaps.grid import Floats, Ints, Mask
from battlemaps.plan import Barrier, Point

SHELTER = 2.0
"""Squares behind a parapet, fence or slit within which it shelters."""
_CORNERS = np.array([(0, 0), (1, 0), (0, 1), (1, 1)])[..., None]


class Body(NamedTuple):
    """One who looks or is looked at."""

    x: int
    y: int
    span: int
    feet: int
    flying: bool
    indoors: bool


class Rays:
    def __init__(self, edges: Sequence[tuple[Point, Point, Barrier]], tops: Mapping[str, int]) -> None:
        self._lines = [line for _, _, line in edges]
        self._ends: Floats = np.array([(*start, *end) for start, end, _ in edges], float).reshape(-1, 4)
        self._low = np.minimum(self._ends[:, :2], self._ends[:, 2:]).T
        self._high = np.maximum(self._ends[:, :2], self._ends[:, 2:]).T
        self._tops = np.array([tops[line.id] for line in self._lines])
        self._solid, self._slit, self._limited = (
            np.array([line.sight == sight for line in self._lines], bool)
            for sight in ("blocked", "near", "limited")
        )
        self._standing = lru_cache(maxsize=8)(self._without)
        self.hidden = lru_cache(maxsize=1024)(self._hidden)
        """A row for each viewer, and a column for each target. It is shared, so only to be read."""

    def _hidden(
        self, viewers: tuple[Body, ...], targets: tuple[Body, ...], gone: frozenset[str]
    ) -> list[list[bool]]:
        """Large ones look between their nearest squares, and then from each corner."""
        one, other = np.array(viewers).T.repeat(len(targets), 1), np.tile(np.array(targets).T, len(viewers))
        flying = (one[4] + other[4] > 0) & (one[5] + other[5] == 0)
        near = np.minimum(np.maximum(other[:2], one[:2]), one[:2] + one[2] - 1)
        far = np.minimum(np.maximum(near, other[:2]), other[:2] + other[2] - 1)
        rays = [(near, far)]
        if any(it.span > 1 for it in viewers):
            rays += [(one[:2] + corner * (one[2] - 1), far) for corner in _CORNERS]
        if any(it.span > 1 for it in targets):
            rays += [(near, other[:2] + corner * (other[2] - 1)) for corner in _CORNERS]
        hidden = np.ones(flying.shape, bool)
        for start, end in rays:
            if (left := hidden.nonzero()[0]).size:
                ends = np.concatenate((start, one[3:4], end, other[3:4]))[:, left]
                hidden[left] = self._stopped(ends[:3], ends[3:], flying[left], gone)
        rows: list[list[bool]] = hidden.reshape(len(viewers), -1).tolist()
        return rows

    def _stopped(self, viewers: Ints, targets: Ints, flying: Mask, gone: frozenset[str]) -> Mask:
        """Viewers and targets have a row each of x, of y and of their height in feet."""
        # Worked out one way only, so that a ray which grazes a corner is the same for both.
        swapped = (viewers[0] > targets[0]) | (viewers[0] == targets[0]) & (viewers[1] > targets[1])
        one, other = np.where(swapped, targets, viewers), np.where(swapped, viewers, targets)
        ray, edge, behind, ahead = self._crossings(one[:2] + 0.5, other[:2] + 0.5, gone)
        if flying.any():
            feet = (one[2, ray] * ahead + other[2, ray] * behind) / (behind + ahead)
            low = ~flying[ray] | (feet <= self._tops[edge])
            ray, edge, behind, ahead = ray[low], edge[low], behind[low], ahead[low]
        # Two who both stand on ramparts look over the parapets between them.
        stopped: Mask = np.bincount(ray[self._limited[edge]], minlength=len(flying)) > 1
        stopped &= (one[2] == 0) | (other[2] == 0)
        stopped[ray[self._solid[edge] | self._slit[edge] & (np.minimum(behind, ahead) > SHELTER)]] = True
        return stopped

    def _without(self, gone: frozenset[str]) -> Mask:
        stands = [line.id not in gone and line.structure not in gone for line in self._lines]
        return np.where(stands, self._solid | self._slit | self._limited, False)

    def _crossings(
        self, one: Floats, other: Floats, gone: frozenset[str]
    ) -> tuple[Ints, Ints, Floats, Floats]:
        """For each, its ray, its edge, and the squares to the ray's start and to its end."""
        low, high = np.minimum(one, other).min(1)[:, None], np.maximum(one, other).max(1)[:, None]
        near = np.flatnonzero(self._standing(gone) & ((self._high >= low) & (self._low <= high)).all(0))
        (x, y), (dx, dy), (ax, ay, bx, by) = one[..., None], (other - one)[..., None], self._ends[near].T
        side_a, side_b = dx * (ay - y) - dy * (ax - x), dx * (by - y) - dy * (bx - x)
        ray, at = np.nonzero((side_a > 0) != (side_b > 0))
        (x, y), (ax, ay, bx, by) = one[:, ray], self._ends[near[at]].T
        along = ((ax - x) * (by - ay) - (ay - y) * (bx - ax)) / (side_b[ray, at] - side_a[ray, at])
        between = (along > 0) & (along < 1)
        ray, along = ray[between], along[between]
        length = np.hypot(dx, dy)[ray, 0]
        return ray, near[at[between]], along * length, (1 - along) * length
