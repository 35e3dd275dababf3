"""Sun, shadow and night, worked out from the relief as a small picture to multiply the big one by."""

from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from math import tau
from random import Random

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageFilter

from battlemaps.paint.areas import grown, inside, joined, polygon
from battlemaps.paint.curves import SUN, clockwise, closed, curve
from battlemaps.paint.raster import LEVELS_PER_SQUARE
from battlemaps.plan import BattleMap, Light

NEUTRAL = 128
"""The value in a light picture that leaves a colour as it is."""

_FULL_SHADE = np.array([0.48, 0.48, 0.63, 1])
_DAYLIGHT = ((1 + (_FULL_SHADE - 1) * np.linspace(0, 1, 256)[:, None]) * NEUTRAL).round().astype(np.uint16)
_MOONLIGHT = np.array([0.46, 0.54, 0.77], np.float32)
_GLOWS = {
    "torch": (0.85, 0.5, -0.14),
    "fire": (0.95, 0.52, -0.18),
    "candle": (0.72, 0.34, -0.14),
    "magic": (0.3, 0.5, 0.6),
}


def shade(relief: Image.Image, per_square: float) -> Image.Image:
    """How much light each place loses, from 0 to 255."""
    return ImageChops.add(_cast(relief, per_square), _contact(relief, per_square))


def _cast(relief: Image.Image, per_square: float) -> Image.Image:
    heights = np.asarray(relief)
    rows, columns = heights.shape
    # Each pass doubles how far the shadows have been swept.
    ceiling = heights.copy()
    reach = 1.25
    while reach < per_square * 3:
        right, down = round(SUN.real * reach), round(SUN.imag * reach)
        if right >= columns or down >= rows:
            break
        drop = np.uint8(min(255, round(abs(complex(right, down)) * LEVELS_PER_SQUARE / per_square)))
        upwind = np.maximum(ceiling[: rows - down, : columns - right], drop) - drop
        np.maximum(ceiling[down:, right:], upwind, out=ceiling[down:, right:])
        reach *= 2
    cast = Image.fromarray(ceiling - heights).point(
        [min(176, depth * 70) + min(depth, 60) // 4 for depth in range(256)]
    )
    # Shadows are drawn a little towards the sun, so that they tuck under the ink of what casts them.
    cast = ImageChops.lighter(cast, ImageChops.offset(cast, -1, -1)) if per_square > 18 else cast
    return cast.filter(ImageFilter.BoxBlur(per_square * 0.012))


def _contact(relief: Image.Image, per_square: float) -> Image.Image:
    """At the feet of walls."""
    blur = ImageFilter.BoxBlur(per_square * 0.2)
    below = ImageChops.subtract(relief.filter(blur).filter(blur), relief)
    return below.point([4 * min(depth, 16) for depth in range(256)])


def daylight(loss: Image.Image) -> NDArray[np.uint16]:
    """Shade as RGBA to multiply by: violet, never grey."""
    return np.asarray(_DAYLIGHT.take(np.asarray(loss), axis=0))


def drift(width: int, height: int, seed: int) -> NDArray[np.float32]:
    """A slow swing between warm and cool, with darker corners: one sample a square."""
    knots = np.random.default_rng(seed % 2**32).uniform(-1, 1, (height // 11 + 2, width // 11 + 2))
    warmth = np.asarray(
        Image.fromarray(knots.astype(np.float32)).resize((width, height), Image.Resampling.BICUBIC)
    )
    x, y = np.meshgrid(np.linspace(-1, 1, width), np.linspace(-1, 1, height))
    corners = ((x**4 + y**4) / 2)[..., None] * (0.12, 0.14, 0.14)
    return np.asarray(1.035 + warmth[..., None] * (0.03, 0.012, -0.025) - corners, np.float32)


def night(relief: Image.Image, squares: tuple[int, int], lights: Iterable[Light]) -> NDArray[np.float32]:
    """Indigo, with a pool round each flame that walls and houses cut short."""
    samples = 8
    size = (squares[0] * samples, squares[1] * samples)
    heights = np.asarray(relief.resize(size, Image.Resampling.NEAREST)).astype(np.int16)
    glow = np.zeros((size[1], size[0], 3), np.float32)
    for light in lights:
        x, y = int(light.centre[0] * samples), int(light.centre[1] * samples)
        if not (0 <= x < size[0] and 0 <= y < size[1]):
            continue
        reach = max(6, int(light.radius * samples))
        rays, ray_of, step_of, falloff = _rays(reach)
        met = heights[np.clip(y + rays[1], 0, size[1] - 1), np.clip(x + rays[0], 0, size[0] - 1)]
        above = met - np.percentile(met[:, 3:6], 20) - (8 if light.building else 15)
        # A torch hangs on its wall, so whatever it starts in does not shut it in.
        above[:, : 4 if light.kind == "torch" else 1] = 0
        clear = np.clip(1 - np.maximum.accumulate(above, axis=1) / 8, 0.08, 1)
        pool = clear[ray_of, np.maximum(step_of - 1, 0)] * falloff
        if light.kind != "candle":
            pool += np.clip(1.2 - step_of / 4, 0, 1)
        top, left = max(0, y - reach), max(0, x - reach)
        window = glow[top : y + reach + 1, left : x + reach + 1]
        pool = pool[top - y + reach :, left - x + reach :][: window.shape[0], : window.shape[1]]
        window += pool[..., None] * _GLOWS[light.kind]
    return np.asarray(_MOONLIGHT + np.tanh(glow * 1.25) * (0.84, 0.68, 0.6), np.float32)


@cache
def _rays(reach: int) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.intp], NDArray[np.float64]]:
    """Steps along rays from a light, and for each place round it, its ray, its step and its brightness."""
    count = 6 * reach
    steps = np.exp(1j * tau * np.arange(count) / count)[:, None] * np.arange(reach + 1)
    span = np.arange(-reach, reach + 1)
    places = span + 1j * span[:, None]
    distance = np.minimum(np.abs(places), reach)
    ray_of = np.round(np.angle(places) / tau * count).astype(np.intp) % count
    rays = np.round([steps.real, steps.imag]).astype(np.intp)
    return rays, ray_of, distance.astype(np.intp), (1 - distance / reach) ** 1.4 * 1.1


def as_picture(factors: NDArray[np.float32]) -> Image.Image:
    return Image.fromarray(np.clip(factors * NEUTRAL + 0.5, 0, 200).astype(np.uint8))


def windows(battle_map: BattleMap) -> list[Light]:
    """Candlelight that spills from some of the houses that cannot be entered."""
    random, glows = Random(battle_map.seed), []
    roofed = grown(joined(polygon(building.outline) for building in battle_map.buildings), 0.35)
    for house in battle_map.buildings:
        if house.kind == "house" and not house.floor:
            corners = curve(house.outline)
            for start, end in pairwise(closed(corners if clockwise(corners) else corners[::-1]).tolist()):
                if abs(end - start) > 2 and random.random() < 0.3:
                    sill = start + (end - start) * (random.uniform(0.3, 0.7) - 0.55j / abs(end - start))
                    glows.append(sill)
    sills = np.array(glows, np.complex128)
    return [
        Light(kind="candle", centre=(at.real, at.imag), radius=2.6) for at in sills[~inside(roofed, sills)]
    ]
