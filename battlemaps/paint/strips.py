"""A map's ground as strips, each drawn, lit and roughened by itself, so that two processes can share them."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from PIL import Image, ImageChops

from battlemaps.paint import light, paper
from battlemaps.paint.context import PaintContext
from battlemaps.paint.hidden import showing
from battlemaps.paint.marks import Marks
from battlemaps.paint.pen import Pen
from battlemaps.paint.raster import JOG, Canvas, coarseness
from battlemaps.paint.stages import PaintStage, stages
from battlemaps.parallel import JobShare
from battlemaps.plan import BattleMap

STRIP = 384
"""Rows of pixels. A whole picture's canvas would take as long to allocate as a tenth of its marks to draw."""
_HALVED = 2
"""So many of the last are cut in two, so that neither process waits long for the other at the end."""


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
        jobs, traced = [partial(_trace, stage, scene) for stage in stages(scene, roofs)], {}
        for number, layers in share.do("stage", jobs, both=True):
            traced[number] = layers
            report(len(traced) / len(jobs))
        marks = [traced[number][0] for number in sorted(traced)]
        heights = Canvas(self.size, px)
        for number in sorted(traced):
            heights.draw(traced[number][1].between(0, self.size[1] / coarseness(px)))
        relief, squares = heights.relief(), (battle_map.width, battle_map.height)
        self.darkness: Image.Image | None = None
        """The night that lies on it."""
        if battle_map.night and lit:
            lights = [lamp for lamp in battle_map.lights if not (roofs and lamp.building)]
            self.darkness = light.as_picture(light.night(relief, squares, lights + light.windows(battle_map)))
        self._tint = self.darkness or light.as_picture(light.drift(*squares, battle_map.seed))
        per_square = px / coarseness(px)
        last: list[Callable[[], Any]] = [
            partial(showing, marks, self.size),
            partial(light.cast_shade, relief, per_square),
            partial(light.contact_shade, relief, per_square),
        ]
        done = dict(share.do("whole", last, both=True))
        self._marks, self._shade = [*map(Marks.only, marks, done[0])], ImageChops.add(done[1], done[2])
        whole = max(0, self.size[1] // STRIP - _HALVED) * STRIP
        self.edges = [*range(0, whole, STRIP), *range(whole, self.size[1], STRIP // 2), self.size[1]]
        """The row at which each strip begins, and the one at which the last ends."""
        tall = min(STRIP, self.size[1])
        self._canvas = Canvas((self.size[0] + 2 * JOG, tall + 2 * JOG), px, scene.land.ground.light)

    @property
    def jobs(self) -> list[Callable[[], paper.Pixels]]:
        """One for each strip, from the top."""
        return [partial(self._strip, top, bottom) for top, bottom in pairwise(self.edges)]

    def _strip(self, top: int, bottom: int) -> paper.Pixels:
        canvas, corner = self._canvas, complex(-JOG, top - JOG)
        height = bottom - top + 2 * JOG
        canvas.wipe()
        for marks in self._marks:
            canvas.draw(marks.between(corner.imag, corner.imag + height, corner))
        drawing = np.frombuffer(canvas.pixels(), np.uint32).reshape(-1, canvas.size[0])[:height]
        return paper.finished(drawing, self._shade, self._px, top, self._tint)


def help_with(battle_map: BattleMap, px: int, roofs: bool, lit: bool, share: JobShare) -> None:
    """The worker's part."""
    share.help("strip", Strips(battle_map, px, roofs, lit, share).jobs)


def _trace(stage: PaintStage, scene: PaintContext) -> tuple[Marks, Marks]:
    """Work a stage out without drawing it. Gives its marks in the picture, and those in the relief."""
    stage(scene)
    return scene.pen.take_marks()
