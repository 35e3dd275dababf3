"""A map's ground as strips, each drawn, lit and roughened by itself, so that two processes can share them."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple, cast

import numpy as np
from PIL import Image

from battlemaps.paint import light, paper
from battlemaps.paint.context import PaintContext
from battlemaps.paint.hidden import showing
from battlemaps.paint.marks import Marks
from battlemaps.paint.pen import Pen
from battlemaps.paint.raster import JOG, Canvas, coarseness
from battlemaps.paint.stages import PaintStage, is_small, stages
from battlemaps.parallel import JobShare
from battlemaps.plan import BattleMap

STRIP = 384
"""Rows of pixels. A whole picture's canvas would take as long to allocate as a tenth of its marks to draw."""
_HALVED = 2
"""So many of the last are cut in two, so that neither process waits long for the other at the end."""
_LIGHTING, _SHOWING = range(2)


class Lighting(NamedTuple):
    shade: Image.Image
    tint: Image.Image
    """At night, the darkness."""


class Strips:
    def __init__(
        self,
        battle_map: BattleMap,
        px: int,
        roofs: bool,
        lit: bool,
        share: JobShare,
        report: Callable[[float], object] = lambda done: None,
    ) -> None:
        """Works out every stage, and reports the share of them that is done."""
        self._px, self.size = px, (battle_map.width * px, battle_map.height * px)
        scene = PaintContext(battle_map, Pen(self.size, px))
        listed, traced = stages(scene, roofs), {}
        # The small ones last, so that neither process is left waiting for a long one.
        order = sorted(range(len(listed)), key=lambda at: is_small(listed[at]))
        for number, layers in share.do(
            "stage", [partial(_trace, listed[at], scene) for at in order], both=True
        ):
            traced[order[number]] = layers
            report(len(traced) / len(listed))
        marks, raised = zip(*(traced[at] for at in sorted(traced)), strict=True)
        # One works out the light while the other goes on to draw a strip, which can do without it.
        self._coming: Iterator[tuple[int, Any]] = share.do(
            "whole",
            [partial(_lighting, battle_map, px, raised, roofs, lit), partial(showing, marks, self.size)],
            both=True,
        )
        self._come: dict[int, Any] = {}
        self._marks = [*map(Marks.only, marks, self._result(_SHOWING))]
        whole = max(0, self.size[1] // STRIP - _HALVED) * STRIP
        self.edges = [*range(0, whole, STRIP), *range(whole, self.size[1], STRIP // 2), self.size[1]]
        """The row at which each strip begins, and the one at which the last ends."""
        tall = min(STRIP, self.size[1])
        self._canvas = Canvas((self.size[0] + 2 * JOG, tall + 2 * JOG), px, scene.land.ground.light)

    @property
    def jobs(self) -> list[Callable[[], paper.Pixels]]:
        """One for each strip, from the top."""
        return [partial(self._strip, top, bottom) for top, bottom in pairwise(self.edges)]

    @property
    def lighting(self) -> Lighting:
        return cast(Lighting, self._result(_LIGHTING))

    def _result(self, job: int) -> Any:
        while job not in self._come:
            self._come.update([next(self._coming)])
        return self._come[job]

    def _strip(self, top: int, bottom: int) -> paper.Pixels:
        canvas, corner = self._canvas, complex(-JOG, top - JOG)
        height = bottom - top + 2 * JOG
        canvas.wipe()
        for marks in self._marks:
            canvas.draw(marks.between(corner.imag, corner.imag + height, corner))
        drawing = np.frombuffer(canvas.pixels(), np.uint32).reshape(-1, canvas.size[0])[:height]
        return paper.finished(drawing, self.lighting.shade, self._px, top, self.lighting.tint)


def help_with(battle_map: BattleMap, px: int, roofs: bool, lit: bool, share: JobShare) -> None:
    """The worker's part."""
    share.help("strip", Strips(battle_map, px, roofs, lit, share).jobs)


def _lighting(battle_map: BattleMap, px: int, raised: Sequence[Marks], roofs: bool, lit: bool) -> Lighting:
    squares = battle_map.width, battle_map.height
    heights = Canvas((squares[0] * px, squares[1] * px), px)
    for marks in raised:
        heights.draw(marks.between(0, heights.size[1] / coarseness(px)))
    relief = heights.relief()
    if battle_map.night and lit:
        lamps = [lamp for lamp in battle_map.lights if not (roofs and lamp.building)]
        tint = light.night(relief, squares, lamps + light.windows(battle_map))
    else:
        tint = light.drift(*squares, battle_map.seed)
    return Lighting(light.shade(relief, px / coarseness(px)), light.as_picture(tint))


def _trace(stage: PaintStage, scene: PaintContext) -> tuple[Marks, Marks]:
    """Work a stage out without drawing it. Gives its marks in the picture, and those in the relief."""
    stage(scene)
    return scene.pen.take_marks()
