"""Ink lines as the outlines of what the nib covers. A map has thousands, so all are worked out at once."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from battlemaps.paint.curves import Curve, Floats, unit

TREMOR_LENGTH = 8192


class InkLine(NamedTuple):
    """Lengths are in pixels."""

    line: Curve
    width: float
    tremor: int
    """Where in the table of pressures it begins."""
    taper: bool


@cache
def tremor() -> tuple[Curve, Floats]:
    """A smooth random drift of the nib, and of the pressure on it."""
    raw = np.random.default_rng(1).standard_normal((3, TREMOR_LENGTH))
    x, y, pressure = (np.convolve(row, [0.3, 0.55, 0.55, 0.3], "same") for row in raw)
    return x + 1j * y, np.clip(1 + 0.27 * pressure, 0.45, 1.6)


def ribbons(inked: Sequence[InkLine]) -> list[Curve]:
    """Each runs out along one side of its line and back along the other."""
    if not inked:
        return []
    lines, widths, tremors, tapers = zip(*inked, strict=True)
    points, counts = np.concatenate(lines), np.array([*map(len, lines)])
    lasts = counts.cumsum() - 1
    firsts, tapered = lasts - counts + 1, np.array(tapers)
    along = np.arange(len(points)) - firsts.repeat(counts)
    steps = np.empty_like(points)
    steps[1:-1] = points[2:] - points[:-2]
    steps[firsts], steps[lasts] = points[firsts + 1] - points[firsts], points[lasts] - points[lasts - 1]
    breadth = tremor()[1].take(along + np.repeat(tremors, counts), mode="wrap") * np.repeat(widths, counts)
    breadth[firsts[tapered]] *= 0.3
    breadth[lasts[tapered]] *= 0.15
    side, outlines = unit(steps) * breadth * 0.5j, np.empty(2 * len(points), np.complex128)
    outlines[2 * firsts.repeat(counts) + along] = points + side
    outlines[2 * lasts.repeat(counts) + 1 - along] = points - side
    return [
        outlines[2 * first : 2 * last + 2]
        for first, last in zip(firsts.tolist(), lasts.tolist(), strict=True)
    ]
