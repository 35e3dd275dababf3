"""The planks by which the wall-walk crosses each gate's passage."""

import shapely

from battlemaps.paint.areas import joined, region
from battlemaps.paint.context import PaintContext, shadow_of
from battlemaps.paint.curves import bar
from battlemaps.paint.motifs import beam, planks, post
from battlemaps.paint.palette import OLD_WOOD
from battlemaps.paint.pen import BOLD
from battlemaps.paint.ramparts import TIMBER

WIDTH = 0.72
"""Narrow, so that the passage and whoever stands in it still show."""
_OVERLAP = 0.35


def build_footbridges(scene: PaintContext) -> None:
    walks = joined(region(rampart.walk) for rampart in scene.map.ramparts)
    for ends in scene.map.crossings:
        way = shapely.LineString([(x + 0.5, y + 0.5) for x, y in ends])
        gap = [complex(*point) for point in shapely.get_coordinates(way.difference(walks))]
        if not gap:
            continue
        pen, along = scene.begin("footbridge", ends), (gap[-1] - gap[0]) / abs(gap[-1] - gap[0])
        start, end = gap[0] - along * _OVERLAP, gap[-1] + along * _OVERLAP
        wall = min(scene.map.ramparts, key=lambda rampart: region(rampart.walk).distance(way))
        pen.rise(bar(start, end, WIDTH), shadow_of(wall.height + 10))
        pen.shape(bar(start, end, WIDTH), TIMBER.deep, BOLD)
        planks(pen, start, end, WIDTH - 0.06, TIMBER, board=0.22, ragged=0.015)
        for side in (along * 0.5j * WIDTH, along * -0.5j * WIDTH):
            beam(pen, start + side, end + side, 0.1, OLD_WOOD)
            for share in (0, 1 / 3, 2 / 3, 1):
                post(pen, start + (end - start) * share + side, 0.085, OLD_WOOD)
