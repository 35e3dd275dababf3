"""The squares and figures that a cone, line, sphere or cube takes in."""

from collections.abc import Iterable
from functools import cached_property
from itertools import compress
from math import ceil
from typing import NamedTuple

import numpy as np

from battlemaps.grid import Floats, Ints, Mask
from battlemaps.plan import FEET_PER_SQUARE, Square
from companion.rules.battle.actions import AreaOfEffect
from companion.rules.battle.battlefield import Battlefield, Figure
from companion.rules.battle.space import Space

_EDGE = 0.26
"""Squares by which a square's middle may lie outside a cone that still takes in much of it."""
_THICK = 2
"""Squares above and below its axis that a cone or line reaches at least."""
_ROUNDING = 1e-6
"""Decides a square whose middle lies just on an edge."""


class Crowd(NamedTuple):
    """Figures, laid out so that many areas can be tried on them."""

    figures: list[Figure]
    spaces: list[Space]
    parts: Ints
    """A column for each square under one: the figure's index, x, y, its height in feet and its span."""

    @classmethod
    def of(cls, field: Battlefield, figures: list[Figure]) -> "Crowd":
        spaces = [figure.space for figure in figures]
        parts = [
            (at, *square, field.elevation(space), space.span)
            for at, space in enumerate(spaces)
            for square in space.squares
        ]
        return cls(figures, spaces, np.array(parts, np.intp).reshape(-1, 5).T)


class Template:
    """An area laid on the map. Walls stop it.

    A cone or line runs from `origin` toward `aim`, and so does a cube that is not `ranged`. A sphere or cube
    that is `ranged` lies around `aim`, and any other sphere around `origin`. Only a ranged one can catch the
    figure that makes it.
    """

    def __init__(self, field: Battlefield, area: AreaOfEffect, origin: Space, aim: Space, *, ranged: bool):
        self.field, self.area, self.origin, self.aim = field, area, origin, aim
        self.thrown = ranged and area.shape in ("sphere", "cube")
        self.length = area.feet / FEET_PER_SQUARE
        self.source = aim if self.thrown else origin
        self._level = field.elevation(self.source) / FEET_PER_SQUARE
        middle = complex(*origin.square) + (origin.span - 1) / 2 * (1 + 1j)
        toward = complex(*aim.square) - middle or 1
        self._heading = toward / abs(toward)
        edge = origin.span / 2 / max(abs(self._heading.real), abs(self._heading.imag))
        self._start, self._run = middle + self._heading * edge, max(1.0, abs(toward) - edge)
        self._climb = field.elevation(aim) / FEET_PER_SQUARE - self._level

    def _holds(self, x: Ints, y: Ints, feet: Ints, tall: Ints | int = 1) -> Mask:
        """Whether it takes in things so many squares tall that stand on these squares at these heights."""
        shape, low = self.area.shape, feet / FEET_PER_SQUARE

        def off(level: Floats | float) -> Floats:
            return np.maximum(0, np.maximum(low - level, level - low - tall + 1))

        if shape == "sphere":
            left, top, span, _ = self.source
            flat = np.hypot(x - np.clip(x, left, left + span - 1), y - np.clip(y, top, top + span - 1))
            return np.maximum(flat, off(self._level)) <= self.length + 0.5
        in_range = off(self._level) <= self.length
        if self.thrown:
            side, across, down = self.length / 2, x - self.aim.x, y - self.aim.y
            return (-side < across) & (across <= side) & (-side < down) & (down <= side) & in_range
        place = (x + 1j * y - self._start) / self._heading
        along, aside = place.real, place.imag + _ROUNDING
        width = self.length if shape == "cube" else self.area.width / FEET_PER_SQUARE
        half = along / 2 + _EDGE if shape == "cone" else width / 2
        # It is aimed up or down at its mark, and spreads along whatever floor it meets there.
        on_the_way = off(self._level + self._climb * np.minimum(1, along / self._run))
        level = np.minimum(on_the_way, off(self._level + self._climb)) <= np.maximum(_THICK, half)
        ahead = (along > _ROUNDING) & (along <= self.length + _ROUNDING)
        return ahead & level & in_range & (-half < aside) & (aside <= half)

    def within(self, crowd: Crowd) -> list[Figure]:
        """Those whom its shape takes in, whatever lies between."""
        index, x, y, feet, tall = crowd.parts
        taken = dict.fromkeys(index[self._holds(x, y, feet, tall)].tolist())
        return [crowd.figures[at] for at in taken if self.thrown or crowd.spaces[at] != self.origin]

    def caught(self, crowd: Crowd | None = None) -> list[Figure]:
        """Of these, or of everyone."""
        within = self.within(crowd or Crowd.of(self.field, self._near(self.field.figures())))
        return list(compress(within, self._open([figure.space for figure in within])))

    def _near(self, figures: Iterable[Figure]) -> list[Figure]:
        far, (x, y) = self.length + self.source.span + 4, self.source.square
        return [figure for figure in figures if abs(figure.x - x) <= far and abs(figure.y - y) <= far]

    def _open(self, spaces: list[Space]) -> list[bool]:
        return [not hidden for hidden in self.field.hidden([self.source], spaces)[0]]

    @cached_property
    def squares(self) -> list[Square]:
        """The ground that it covers, to be shown."""
        field, (x, y), far = self.field, self.source.square, ceil(self.length) + self.source.span
        across = range(max(0, x - far), min(field.ground.map.width, x + far + 1))
        down = range(max(0, y - far), min(field.ground.map.height, y + far + 1))
        own = () if self.thrown else self.origin.squares
        near = [(u, v) for v in down for u in across if (u, v) not in own]
        parts = np.array([(*it, field.elevation(it)) for it in near], np.intp).reshape(-1, 3)
        held = list(compress(near, self._holds(*parts.T)))
        return list(compress(held, self._open([Space(*it) for it in held])))
