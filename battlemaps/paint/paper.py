"""The last pass: light and the tooth of the paper, laid over the drawing."""

from functools import cache, lru_cache
from math import ceil
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from battlemaps.paint.light import NEUTRAL, daylight
from battlemaps.paint.raster import JOG, coarseness

Pixels = NDArray[np.uint8]
"""Rows of RGBA."""

_TILE = 384
_BAND = 96
"""Rows that are finished at once, a tile wide. So much stays in the processor's cache."""
_WHITE = np.full((_BAND, _TILE, 4), 255, np.uint16)


def _tiling_noise(seed: int, *octaves: tuple[int, float]) -> NDArray[np.float32]:
    """Smooth noise that repeats without a seam. Each octave gives its bumps per tile and its strength."""
    generator, total = np.random.default_rng(seed), np.zeros((_TILE, _TILE), np.float32)
    for cells, strength in octaves:
        knots = np.pad(generator.uniform(-1, 1, (cells, cells)).astype(np.float32), 2, "wrap")
        window = (2, 2, cells + 2, cells + 2)
        total += (
            np.asarray(Image.fromarray(knots).resize(total.shape, Image.Resampling.BICUBIC, window))
            * strength
        )
    return total


@cache
def _blooms() -> NDArray[np.uint16]:
    """The tide marks of drying washes: flat patches, a little darker at their rims. Some warm, some cool."""
    field = _tiling_noise(2, (9, 0.6), (24, 0.35), (64, 0.2), (160, 0.1)) * 2.2
    steps = np.floor(field)
    depth = steps * 3 + (1 - (field - steps)) ** 4 * 4
    hue = np.roll(steps.T, 100, axis=0)
    return _channels(1.1 * hue - depth, -depth, -1.8 * hue - 0.85 * depth)


@cache
def _tooth(strength: float) -> tuple[NDArray[np.uint16], NDArray[np.uint8], NDArray[np.intp]]:
    """The paper's grain, how pale it leaves the ink where the nib skipped, and how it jogs every edge."""
    grain = _tiling_noise(3, (230, 1.0), (90, 0.5)) * strength
    sway = _tiling_noise(4, (3, 1.7), (8, 1.0), (36, 0.3), (150, 0.4)) * strength
    jogs = np.round([sway, np.roll(sway.T, 77, axis=1)]).astype(np.intp).clip(-JOG, JOG)
    skips = np.floor(np.clip(grain - 0.25, 0, 1) * 62 + 30)
    return _channels(*[grain * 3.4] * 3), _channels(*[skips] * 3).astype(np.uint8), jogs


def _channels(*colours: NDArray[np.float32]) -> NDArray[np.uint16]:
    """Red, green and blue, with 0 for opacity. What is below 0 wraps round, so that adding it subtracts."""
    whole = [np.round(colour).astype(np.int16) for colour in colours]
    return np.stack([*whole, np.zeros_like(whole[0])], axis=2).view(np.uint16)


def prepare(px: int) -> None:
    """Make the paper before it is needed."""
    _blooms()
    _tooth(_roughness(px))


def _roughness(px: int) -> float:
    return round(min(1.0, px / 100), 1)


def _across(tile: NDArray[Any], width: int) -> NDArray[Any]:
    return np.concatenate([tile] * (width // _TILE) + [tile[:, : width % _TILE]], axis=1)


def finished(
    drawing: NDArray[np.uint32], shade: Image.Image, px: int, top: int = 0, tint: Image.Image | None = None
) -> Pixels:
    """Lay shade of the relief's size over RGBA rows, multiply them by a smaller `tint`, and roughen them.

    They have a border of `JOG` all round, which is cut off, and then begin at the picture's row `top`.
    """
    height, width = drawing.shape[0] - 2 * JOG, drawing.shape[1] - 2 * JOG
    times, (grain, skips, _) = coarseness(px), _tooth(_roughness(px))
    sources = _sources(_roughness(px), drawing.shape[1], min(top + height, _TILE))
    done, flat = np.empty((height, width, 4), np.uint8), drawing.ravel()
    for row in range(0, height, _BAND):
        count, tile_row = min(_BAND, height - row), (top + row) % _TILE
        stretched = _stretched(_light(shade, tint, (top + row) // times, ceil(count / times)), times)
        for left in range(0, width, _TILE):
            across = min(_TILE, width - left)
            tooth, source = np.s_[tile_row : tile_row + count, :across], flat[row * drawing.shape[1] + left :]
            drawn = source.take(sources[tooth], mode="clip")[..., None].view(np.uint8)
            values = _deepened(stretched[:, left : left + across], times)[:count]
            values += grain[tooth]
            values *= np.maximum(drawn, skips[tooth], out=drawn).astype(np.uint16)
            values >>= 7
            np.minimum(values, _WHITE[:count, :across], out=values)
            done[row : row + count, left : left + across] = values
    return done


def finished_sprite(sprite: Image.Image, shade: Image.Image, px: int) -> Image.Image:
    """The same for an RGBA picture."""
    drawing = np.asarray(sprite).view(np.uint32)[..., 0]
    return Image.fromarray(finished(np.pad(drawing, JOG, "edge"), shade, px))


@lru_cache(maxsize=2)
def _sources(roughness: float, stride: int, rows: int) -> NDArray[np.intp]:
    """Where each pixel of the tile takes its colour from, counted from the corner of its band's border."""
    across, down = _tooth(roughness)[2][:, :rows, :stride]
    in_band = np.arange(rows)[:, None] % _BAND
    return np.asarray((in_band + down + JOG) * stride + np.arange(JOG, JOG + across.shape[1]) + across)


def _light(shade: Image.Image, tint: Image.Image | None, top: int, count: int) -> NDArray[np.uint16]:
    """What to multiply by, for these rows of the shade and one more all round. It leaves opacity as it is."""
    rows = np.arange(top - 1, top + count + 1).clip(0, shade.height - 1)
    first, last, width = int(rows[0]), int(rows[-1]) + 1, shade.width
    light = daylight(shade.crop((0, first, width, last)))
    light += _across(_blooms()[np.arange(first, last) % _TILE], width)
    if tint:
        scale = tint.height / shade.height
        window = 0, first * scale, tint.width, min(last * scale, tint.height)
        spread = tint.resize((width, last - first), Image.Resampling.BILINEAR, window)
        light *= np.frombuffer(spread.tobytes("raw", "RGBX"), np.uint8).reshape(light.shape)
        light >>= 7
    light[..., 3] = NEUTRAL
    light = light[rows - first]
    return np.concatenate((light[:, :1], light, light[:, -1:]), axis=1)


def _stretched(light: NDArray[np.uint16], times: int) -> NDArray[np.uint16]:
    """At full width. A pixel's four channels are moved as one number."""
    left, rise = (light[:, :-1] << 4) + 8, light[:, 1:] - light[:, :-1]
    wide = np.empty((*left.shape[:2], times), np.uint64)
    for phase, share in enumerate(_sixteenths(times)):
        wide[..., phase] = (left + rise * share >> 4).view(np.uint64)[..., 0]
    return wide.view(np.uint16).reshape(len(light), -1, 4)[:, times - times // 2 :]


def _deepened(light: NDArray[np.uint16], times: int) -> NDArray[np.uint16]:
    """At full height."""
    band: NDArray[np.uint16] = (light[1:] - light[:-1])[:, None] * _sixteenths(times)
    band += light[:-1, None] << 4
    band >>= 4
    return band.reshape(-1, *light.shape[1:])[times - times // 2 :]


@cache
def _sixteenths(times: int) -> NDArray[np.uint16]:
    """How far each pixel lies from the middle of one of the light's toward the next."""
    return np.round((np.arange(times) + 0.5 * (1 - times % 2)) / times * 16).astype(np.uint16)[:, None, None]
