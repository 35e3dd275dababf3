"""What the pen draws on: it turns marks into pixels. Every length is in pixels."""

from collections import deque
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import Any, Literal

import aggdraw
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops

from battlemaps.paint.palette import Colour

JOG = 4
"""The most pixels by which the paper moves an edge."""
GROUND_LEVEL = 70
LEVELS_PER_SQUARE = 40
"""A relief is a grey picture: one level up lengthens a thing's shadow by this share of a square."""

Layer = Literal["picture", "heights", "lifts"]
Form = Literal["polygon", "rings", "line"]
Fill = tuple[Colour, float]
"""A colour and its opacity."""
Stroke = tuple[Colour, float, float]
"""A colour, a width and an opacity."""
Style = tuple[Layer, Form, Fill | None, Stroke | None]
DrawOp = tuple[Style, list[list[float]]]
"""With its one ring or line, or its several rings, each as x and y by turns. A map has some 40,000."""


def coarseness(px: float) -> int:
    """How many times smaller than the picture its relief is. The paper's bands must divide by it."""
    return 1 if px < 16 else next((times for times in (2, 3, 4, 6, 8) if px <= times * 27), 12)


@lru_cache(maxsize=8192)
def _brush(wash: Fill) -> Any:
    colour, alpha = wash
    return aggdraw.Brush(colour, int(alpha * 255))


@lru_cache(maxsize=1024)
def _nib(nib: Stroke) -> Any:
    colour, width, alpha = nib
    return aggdraw.Pen(colour, width, int(alpha * 255))


def _path(rings: list[list[float]]) -> Any:
    # aggdraw 1.5 has no `Path.polygon`.
    path = aggdraw.Path()
    for ring in rings:
        path.moveto(ring[0], ring[1])
        deque(map(path.lineto, ring[2::2], ring[3::2]), 0)
        path.close()
    return path


def _draw(marks: Iterable[DrawOp], sheet_of: Callable[[Layer], Any]) -> None:
    sheet, last = None, None
    for (layer, form, wash, nib), rings in marks:
        if sheet is None or layer != last:
            sheet, last = sheet_of(layer), layer
        if form == "line":
            sheet.line(rings[0], _nib(nib))
        elif form == "rings":
            sheet.path(_path(rings), _brush(wash))
        elif nib:
            sheet.polygon(rings[0], _brush(wash), _nib(nib))
        else:
            sheet.polygon(rings[0], _brush(wash))


def grey_picture(size: tuple[int, int], marks: Iterable[DrawOp]) -> NDArray[np.uint8]:
    """The marks on black, whatever their layer."""
    sheet = aggdraw.Draw("L", size, (0, 0, 0))
    _draw(marks, lambda _: sheet)
    return np.frombuffer(sheet.tobytes(), np.uint8).reshape(size[::-1])


class Canvas:
    """A picture, transparent unless `paper` is given, and its relief. Takes no memory until it is used."""

    def __init__(self, size: tuple[int, int], px: float, paper: Colour | None = None) -> None:
        self.size, self.paper = size, paper
        self._relief_size = (-(-size[0] // coarseness(px)), -(-size[1] // coarseness(px)))

    def draw(self, marks: Iterable[DrawOp]) -> None:
        _draw(marks, self._sheet)

    def wipe(self) -> None:
        """Make the picture blank again. Copying a blank one is quicker than aggdraw's `clear`."""
        self._picture.frombytes(self._blank)

    def relief(self) -> Image.Image:
        """The heights so far, `coarseness` times smaller than the picture."""
        heights = Image.frombytes("L", self._relief_size, self._reliefs["heights"].tobytes())
        return ImageChops.add(heights, Image.frombytes("L", heights.size, self._reliefs["lifts"].tobytes()))

    def pixels(self) -> bytes:
        """The picture's raw RGBA rows."""
        raw: bytes = self._picture.tobytes()
        return raw

    def image(self) -> Image.Image:
        # Drawing on a clear sheet leaves colours multiplied by their opacity.
        return Image.frombytes("RGBa", self.size, self.pixels()).convert("RGBA")

    def _sheet(self, layer: Layer) -> Any:
        return self._picture if layer == "picture" else self._reliefs[layer]

    @cached_property
    def _picture(self) -> Any:
        return aggdraw.Draw("RGBA", self.size, self.paper or (0, 0, 0, 0))

    @cached_property
    def _blank(self) -> bytes:
        return bytes((*self.paper, 255) if self.paper else 4) * (self.size[0] * self.size[1])

    @cached_property
    def _reliefs(self) -> dict[Layer, Any]:
        return {
            "heights": aggdraw.Draw("L", self._relief_size, (GROUND_LEVEL,) * 3),
            "lifts": aggdraw.Draw("L", self._relief_size, (0, 0, 0)),
        }
