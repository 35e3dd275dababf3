"""The whole picture, from the ground up."""

from collections.abc import Callable, Iterable
from functools import partial
from math import ceil, floor, prod

import numpy as np
from PIL import Image, ImageDraw

from battlemaps import parallel
from battlemaps.errors import MapError
from battlemaps.paint import light, paper
from battlemaps.paint.biome_styles import land_of
from battlemaps.paint.building_roofs import roof_building
from battlemaps.paint.context import footprint
from battlemaps.paint.imported import own_ground
from battlemaps.paint.palette import INK
from battlemaps.paint.pen import DETAILED_PX, Pen
from battlemaps.paint.raster import JOG, coarseness
from battlemaps.paint.strips import Strips, help_with
from battlemaps.paint.weather import lay_weather
from battlemaps.plan import BattleMap, Building

_Sprites = Iterable[tuple[Image.Image, tuple[float, float]]]

MIN_PX = 4
MAX_PX = 400
MAX_SIDE_PIXELS = 30_000
MAX_PIXELS = 150_000_000

_reserved: dict[tuple[int, int], Image.Image] = {}


def prepare(squares: tuple[int, int], px: int) -> None:
    """Make the paper, and take the memory, for a map that is still being laid out. Each takes a while."""
    paper.prepare(px)
    if prod(size := (squares[0] * px, squares[1] * px)) <= MAX_PIXELS:
        _reserved[size] = Image.new("RGB", size, INK)


def paint(
    battle_map: BattleMap,
    px: int,
    *,
    grid: bool = False,
    roofs: bool = True,
    lit: bool = True,
    sprites: _Sprites = (),
    progress: Callable[[float], None] | None = None,
) -> Image.Image:
    """Draw a map at `px` pixels a square. The same arguments always give the same picture.

    Without `roofs`, buildings that can be entered show their rooms. Without `lit`, a night map is drawn
    as by day, for a tabletop that adds its own darkness. `sprites` are RGBA pictures at the same scale,
    each with the place of its top left corner in squares; night falls on them too. `progress` is called
    with the share done, from 0 to 1. Raises MapError if the picture would be too large.
    """
    _check_size(battle_map, px)
    report = progress or (lambda done: None)
    weathered_sprites = _trimmed(sprites, px)
    if battle_map.picture:
        picture, darkness = own_ground(battle_map, battle_map.picture, px, lit=lit)
    else:
        with parallel.shared(partial(help_with, battle_map, px, roofs, lit)) as share:
            # They may be drawn on demand, and that is best done while the worker is at work.
            weathered_sprites = list(weathered_sprites)
            strips = Strips(battle_map, px, roofs, lit, share, lambda done: report(0.3 * done))
            picture = _joined(strips, share, report)
            darkness = strips.lighting.tint if battle_map.night and lit else None
    for sprite, corner in weathered_sprites:
        _place(picture, sprite, corner, darkness)
    lay_weather(picture, battle_map, px, dark=battle_map.night and lit)
    if grid:
        _rule_grid(picture, px)
    report(1.0)
    return picture


def _trimmed(sprites: _Sprites, px: int) -> Iterable[tuple[Image.Image, tuple[int, int]]]:
    """Each weathered, without its blank edges, and with its corner in pixels."""
    for sprite, (x, y) in sprites:
        if drawn := sprite.getbbox():
            trimmed = sprite.crop((drawn[0] - JOG, drawn[1] - JOG, drawn[2] + JOG, drawn[3] + JOG))
            yield weathered(trimmed, px), (round(x * px) + drawn[0] - JOG, round(y * px) + drawn[1] - JOG)


def _joined(strips: Strips, share: parallel.JobShare, report: Callable[[float], None]) -> Image.Image:
    picture, jobs = _reserved.pop(strips.size, None) or Image.new("RGB", strips.size, None), strips.jobs
    _reserved.clear()
    for count, (number, pixels) in enumerate(share.do("strip", jobs), 1):
        picture.paste(Image.fromarray(pixels), (0, strips.edges[number]))
        report(0.3 + 0.6 * count / len(jobs))
    return picture


def roof_box(building: Building) -> tuple[int, int, int, int]:
    """The left, top, width and height of a roof's sprite, in whole squares."""
    corners = np.concatenate(
        [footprint(roof) for roof in building.roofs] + [[complex(*p) for p in building.outline]]
    )
    left, top = floor(corners.real.min() - 0.25), floor(corners.imag.min() - 0.25)
    return left, top, ceil(corners.real.max() + 0.25) - left, ceil(corners.imag.max() + 0.25) - top


def roof_sprite(battle_map: BattleMap, building: Building, px: int) -> tuple[Image.Image, tuple[int, int]]:
    """A building's roof alone, in RGBA, and the place of its top left corner in squares."""
    _check_size(battle_map, px)
    left, top, width, height = roof_box(building)
    pen = Pen((width * px, height * px), px, origin=(left, top))
    roof_building(pen, building, land_of(battle_map))
    canvas = pen.drawn()
    shade = light.shade(canvas.relief(), px / coarseness(px))
    return paper.finished_sprite(canvas.image(), shade, px), (left, top)


def weathered(sprite: Image.Image, px: int) -> Image.Image:
    """An RGBA sprite with the same blooms and grain as a map at that scale."""
    if px < DETAILED_PX:
        return sprite
    size = (ceil(sprite.width / coarseness(px)), ceil(sprite.height / coarseness(px)))
    return paper.finished_sprite(sprite, Image.new("L", size), px)


def _check_size(battle_map: BattleMap, px: int) -> None:
    width, height = battle_map.width, battle_map.height
    most = min(MAX_PX, MAX_SIDE_PIXELS // max(width, height), int((MAX_PIXELS / (width * height)) ** 0.5))
    if not MIN_PX <= px <= most:
        raise MapError(
            f"A {width}x{height} map can be drawn at {MIN_PX} to {most} pixels per square, not {px}."
        )


def _place(
    picture: Image.Image, sprite: Image.Image, corner: tuple[int, int], darkness: Image.Image | None
) -> None:
    colours = sprite.convert("RGB")
    if darkness:
        scale = darkness.width / picture.width
        window = [side * scale for side in (*corner, corner[0] + sprite.width, corner[1] + sprite.height)]
        glow = darkness.transform(sprite.size, Image.Transform.EXTENT, window, Image.Resampling.BILINEAR)
        lit = np.asarray(colours, np.uint16) * np.asarray(glow) // light.NEUTRAL
        colours = Image.fromarray(np.minimum(lit, 255).astype(np.uint8))
    picture.paste(colours, corner, sprite)


def _rule_grid(picture: Image.Image, px: int) -> None:
    draw, thickness = ImageDraw.Draw(picture, "RGBA"), max(1, round(px / 50))
    colour, back = (*INK, 72 if px >= 40 else 48), thickness // 2
    for x in range(px - back, picture.width - back, px):
        draw.rectangle((x, 0, x + thickness - 1, picture.height), colour)
    for y in range(px - back, picture.height - back, px):
        draw.rectangle((0, y, picture.width, y + thickness - 1), colour)
