"""An unsteady ink pen and a flat brush. Every length is in squares."""

from collections.abc import Iterable, Sequence
from copy import copy
from math import cos, prod, radians, sin
from random import Random
from typing import Any, Self
from zlib import crc32

import numpy as np
from PIL import Image

from battlemaps.paint.curves import (
    SUN,
    Curve,
    Floats,
    Points,
    Spot,
    closed,
    curve,
    divided,
    spot,
    unit,
)
from battlemaps.paint.marks import Batch, Marks
from battlemaps.paint.palette import INK, Colour
from battlemaps.paint.raster import GROUND_LEVEL, LEVELS_PER_SQUARE, Canvas, Fill, Stroke, Style, coarseness
from battlemaps.paint.ribbons import TREMOR_LENGTH, InkLine, tremor

BOLD = 0.048
"""Silhouettes."""
MEDIUM = 0.028
"""Structure."""
FINE = 0.016
"""Texture."""

DETAILED_PX = 32

_FLICK = np.array([0, 0.35, 1])


def _grey(level: int) -> Fill:
    return (level, level, level), 1.0


class Pen:
    """Draws on a transparent sheet of its own; `image()` takes the result.

    Points are complex numbers or (x, y) pairs. `origin` is the place, in squares, of the sheet's top left
    corner. The same seed and the same calls give the same picture.
    """

    def __init__(
        self,
        size: tuple[int, int],
        px: float,
        *,
        origin: Spot = 0j,
        seed: int | str = 0,
    ) -> None:
        self.floor = 0.0
        self.coarseness = coarseness(px)
        self.px = px
        self._size = size
        self._batches: list[Batch] = []
        self._scale = complex(px)
        self._shift = -spot(origin) * px
        self.random = Random()
        self.reseed(seed)

    def reseed(self, seed: int | str) -> None:
        """Start the luck afresh, so that one thing looks the same whatever was drawn before it."""
        self.random.seed(crc32(str(seed).encode()))

    def at(self, place: Spot, degrees: float = 0.0, scale: float = 1.0) -> Self:
        """A pen on the same sheet with its origin at `place`, turned clockwise. Line weights do not scale."""
        moved = copy(self)
        moved._shift = self._shift + spot(place) * self._scale
        moved._scale = self._scale * scale * complex(cos(radians(degrees)), sin(radians(degrees)))
        return moved

    def on(self, floor: float) -> Self:
        """A pen on the same sheet for things that stand on a raised floor."""
        raised = copy(self)
        raised.floor = floor
        return raised

    @property
    def sun(self) -> complex:
        """The way shadows fall, as this pen is turned."""
        return SUN * abs(self._scale) / self._scale

    @property
    def detailed(self) -> bool:
        """Whether fine texture would show at this size."""
        return self.px >= DETAILED_PX

    def noise(self, *shape: int) -> Floats:
        """Random numbers from 0 to 1."""
        flat: Floats = np.frombuffer(self.random.randbytes(2 * prod(shape)), "<u2") / 65536
        return flat.reshape(shape)

    def jitter(self, *shape: int) -> Curve:
        """Random steps of up to 1 in x and y."""
        return (self.noise(*shape, 2) * 2 - 1).view(np.complex128)[..., 0]

    def wobbled(self, points: Points, amount: float = 0.008, *, ring: bool = True) -> Curve:
        """A line as a hand would draw it. A ring comes back with its first point repeated."""
        line = closed(curve(points)) if ring else curve(points)
        if not self.detailed:
            return line
        line = divided(line, 0.22)
        start, drifts = self._tremor_for(len(line)), tremor()[0]
        drift = drifts[start : start + len(line)] if len(line) < len(drifts) else np.resize(drifts, len(line))
        line = line + drift * amount
        if ring:
            line[-1] = line[0]
        return line

    def fill(self, points: Points, colour: Colour, alpha: float = 1.0) -> None:
        """A flat wash with no outline."""
        self._put([("picture", "polygon", (colour, alpha), None)], [self._placed(curve(points))])

    def fill_rings(self, rings: Iterable[Curve], colour: Colour, alpha: float = 1.0) -> None:
        """One wash over several rings. A ring wound against the one round it is a hole."""
        self._put([("picture", "rings", (colour, alpha), None)], self._rings(rings))

    def fills(self, shapes: Curve, colours: Colour | Sequence[Colour], alpha: float = 1.0) -> None:
        """Many washes at once: one row of `shapes` each."""
        self.shapes(shapes, colours, 0, alpha=alpha)

    def ink(
        self,
        line: Curve,
        weight: float = MEDIUM,
        colour: Colour = INK,
        alpha: float = 1.0,
        *,
        taper: bool = False,
    ) -> None:
        """Ink exactly along a line, pressing now harder and now softer."""
        if len(line) < 2:
            return
        if not self.detailed:
            self._put([("picture", "line", None, self._plain(colour, weight, alpha))], [self._placed(line)])
            return
        inked = InkLine(self._placed(line), weight * self.px, self._tremor_for(len(line)), taper)
        self._put([("picture", "polygon", (colour, alpha), None)], inked)

    def line(self, points: Points, weight: float = MEDIUM, colour: Colour = INK, alpha: float = 1.0) -> None:
        """An open, slightly wobbly line."""
        self.ink(self.wobbled(points, ring=False), weight, colour, alpha)

    def outline(
        self, points: Points, weight: float = MEDIUM, colour: Colour = INK, alpha: float = 1.0
    ) -> None:
        """A closed, slightly wobbly line."""
        self.ink(self.wobbled(points), weight, colour, alpha)

    def shape(self, points: Points, colour: Colour, weight: float = MEDIUM, *, wobble: float = 0.008) -> None:
        """A wash with an ink outline."""
        if not self.detailed:
            nib = self._plain(INK, weight, 1.0)
            self._put([("picture", "polygon", (colour, 1.0), nib)], [self._placed(curve(points))])
            return
        ring = self.wobbled(points, wobble)
        self.fill(ring, colour)
        self.ink(ring, weight)

    def shapes(
        self,
        shapes: Curve,
        colours: Colour | Sequence[Colour],
        weight: float = FINE,
        *,
        alpha: float = 1.0,
        ink: float = 1.0,
    ) -> None:
        """Many small outlined shapes at once: one row of `shapes` each. `ink` is the outlines' opacity."""
        if not len(shapes):
            return
        nib = self._plain(INK, weight, ink) if weight else None
        alike = isinstance(colours[0], int)
        each: Any = [colours] if alike else colours
        styles: list[Style] = [("picture", "polygon", (colour, alpha), nib) for colour in each]
        self._put(styles * len(shapes) if alike else styles, self._placed(shapes))

    def silhouettes(self, shapes: Curve, weight: float, colour: Colour = INK) -> None:
        """Rounded, clockwise shapes that are to be painted over, leaving the rim of an outline this heavy.

        One wash each is a third of the work of a wash and an outline.
        """
        outward = unit(np.roll(shapes, -1, axis=1) - np.roll(shapes, 1, axis=1)) * -1j
        rim = 0.56 * self._plain(colour, weight, 1)[1] / abs(self._scale)
        self.fills(shapes + outward * rim, colour)

    def strokes(self, lines: Curve, weight: float = FINE, colour: Colour = INK, alpha: float = 0.6) -> None:
        """Many quick flicks of the pen, thin at their ends: one row of `lines` each."""
        if not len(lines):
            return
        if lines.shape[1] == 2:
            lines = lines[:, :1] + (lines[:, 1:] - lines[:, :1]) * _FLICK
        lines = lines * self._scale + self._shift
        steps = lines[:, 2:] - lines[:, :-2]
        width = weight * self.px
        # The rasteriser fattens every shape by half a pixel, so hairlines fade instead of thinning.
        alpha = round(alpha * min(1.0, width / 1.3), 2)
        side = steps / (np.abs(steps) + 1e-9) * (0.5j * width) * (0.7 + 0.7 * self.noise(*steps.shape))
        middle = lines[:, 1:-1]
        ribbons = np.concatenate(
            (lines[:, :1], middle + side, lines[:, -1:], (middle - side)[:, ::-1]), axis=1
        )
        style: Style = "picture", "polygon", (colour, alpha), None
        self._put([style] * len(ribbons), np.ascontiguousarray(ribbons))

    def sketch(
        self,
        line: Curve,
        weight: float = FINE,
        colour: Colour = INK,
        alpha: float = 0.7,
        *,
        keep: float = 0.6,
        run: int = 8,
    ) -> None:
        """Ink along a line of many points, in dashes about `run` points long, leaving some out."""
        start, random = 0, self.random.random
        while start < len(line) - 2:
            end = start + 3 + int(run * 2 * random())
            if random() < keep:
                self.ink(line[start:end], weight, colour, alpha, taper=True)
            start = end

    def rise(self, points: Points, height: float) -> None:
        """Stand a footprint on this pen's floor, tall enough to cast a shadow `height` long."""
        self.rises(curve(points)[None], height)

    def rises(self, shapes: Curve, height: float) -> None:
        """Many footprints of one height: one row of `shapes` each."""
        style: Style = "heights", "polygon", self._level(height), None
        self._put([style] * len(shapes), self._placed(shapes, self.coarseness))

    def rise_rings(self, rings: Iterable[Curve], height: float) -> None:
        """A footprint with holes."""
        self._put([("heights", "rings", self._level(height), None)], self._rings(rings, self.coarseness))

    def lift(self, rings: Iterable[Curve], height: float) -> None:
        """Raise an area with all that stands in it."""
        level = _grey(round(height * LEVELS_PER_SQUARE))
        self._put([("lifts", "rings", level, None)], self._rings(rings, self.coarseness))

    def image(self) -> Image.Image:
        """What has been drawn, in RGBA."""
        return self.drawn().image()

    def drawn(self) -> Canvas:
        canvas = Canvas(self._size, self.px)
        canvas.draw(Marks.of(self._batches, self._size).between(0, self._size[1]))
        return canvas

    def take_marks(self) -> tuple[Marks, Marks]:
        """Those in the picture and those in the relief, which leaves the sheet blank."""
        inked = [batch for batch in self._batches if batch[0][0][0] == "picture"]
        raised = [batch for batch in self._batches if batch[0][0][0] != "picture"]
        self._batches.clear()
        return Marks.of(inked, self._size), Marks.of(raised, self._size)

    def _put(self, styles: list[Style], rings: list[Curve] | Curve | InkLine) -> None:
        if styles:
            self._batches.append((styles, rings))

    def _placed(self, points: Curve, smaller: int = 1) -> Curve:
        placed: Curve = np.multiply(points, self._scale / smaller, order="C")
        placed += self._shift / smaller
        return placed

    def _rings(self, rings: Iterable[Curve], smaller: int = 1) -> list[Curve]:
        return [self._placed(ring, smaller) for ring in rings]

    def _level(self, height: float) -> Fill:
        return _grey(min(255, max(0, round(GROUND_LEVEL + (self.floor + height) * LEVELS_PER_SQUARE))))

    def _plain(self, colour: Colour, weight: float, alpha: float) -> Stroke:
        return colour, weight * self.px * (1.0 if self.detailed else 1.2), alpha

    def _tremor_for(self, count: int) -> int:
        return int(self.random.random() * (TREMOR_LENGTH - count)) if count < TREMOR_LENGTH else 0
