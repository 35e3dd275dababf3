"""Trees, bushes and other plants. No two are alike."""

from math import tau

import numpy as np

from battlemaps.paint.biome_styles import SNOW
from battlemaps.paint.context import PaintContext
from battlemaps.paint.curves import SUN, Curve, Floats, circle, closed, oval, spokes, spot, stretched, unit
from battlemaps.paint.motifs import blobs, dabs, tufts
from battlemaps.paint.palette import INK, OLD_WOOD, WOOD, Tones, mix, tones
from battlemaps.paint.pen import BOLD, FINE, MEDIUM, Pen
from battlemaps.plan import Prop

# The edge of a conifer's bough: how far out each point is, and how far round.
_BOUGH = np.array(
    [
        [0.62, 0.83, 0.76, 0.93, 0.85, 1.03, 0.85, 0.92, 0.75, 0.82],
        [-0.5, -0.42, -0.3, -0.22, -0.11, 0.0, 0.11, 0.22, 0.3, 0.42],
    ]
)
_PALM = tones("c2cb72 8fa958 5f8350 3c5443")
_CACTUS = tones("b3c68c 84a570 5a7f60 3b5449")


def foliage(
    scene: PaintContext, centres: Curve, radii: Floats, leaves: Tones, height: float, darkness: float = 1.7
) -> None:
    """One tier of leafy clumps that share a silhouette, each with its own light."""
    pen, count = scene.pen, len(centres)
    masses = blobs(pen, centres, radii, 11, 0.36)
    pen.rises(masses, height)
    if darkness > 1.5:
        pen.silhouettes(masses + SUN * 0.008, BOLD * 1.3)
    else:
        pen.fills(masses + SUN * 0.09, leaves.at(darkness + 1.3), 0.75)
    shades = (darkness + (pen.noise(count) - 0.5) * 0.5).tolist()
    pen.fills(masses, [leaves.at(shade + 0.35) for shade in shades])
    lit = blobs(pen, centres - SUN * radii * 0.2, radii * 0.68, 8, 0.4)
    snowy = scene.land.cover == "snow"
    pen.fills(lit, [SNOW.at(shade) if snowy else leaves.at(shade - 0.3) for shade in shades])
    if not pen.detailed:
        return
    sparks = (centres - SUN * radii * 0.3)[:, None] + pen.jitter(count, 3) * radii[:, None] * 0.45
    dabs(pen, sparks.ravel(), 0.12, SNOW.light if snowy else leaves.at(darkness - 1), 0.8)
    # Only the part of each clump's edge that faces out of the tier is inked, so the tier reads as one.
    outward = unit(centres - centres.mean() + SUN * 0.35 * radii)
    peaks = ((masses - centres[:, None]) / outward[:, None]).real.argmax(axis=1)
    arcs = np.take_along_axis(masses, (peaks[:, None] + np.arange(-11, 12)) % masses.shape[1], axis=1)
    pen.strokes(arcs, 0.026, INK, 0.85)


def broadleaf(scene: PaintContext, prop: Prop) -> None:
    pen, middle, radius = scene.pen, spot(prop.centre), prop.size[0] / 2
    leaves = pen.random.choice(scene.land.leaves)
    height = 0.45 + radius * 0.28
    core = circle(middle, radius * 0.58, 10)
    pen.fill(core, leaves.at(2.8))
    pen.rise(core, height)
    squash = np.exp(1j * tau * pen.random.random())
    rim = (
        stretched(_whorl(pen, int(6 + radius * 2.6)), 1.08, pen.random.uniform(0.82, 1))
        * squash
        * radius
        * 0.7
    )
    foliage(scene, middle + rim, radius * (0.2 + 0.2 * pen.noise(len(rim))), leaves, height, 2.0)
    if pen.detailed:
        gaps = (middle + (rim + np.roll(rim, 1)) * 0.5)[pen.noise(len(rim)) < 0.55]
        _hatch_hollows(pen, gaps, leaves)
    bough = _whorl(pen, int(4 + radius * 1.5)) * radius * 0.38 - SUN * radius * 0.07
    bough = np.append(bough, 0)
    foliage(scene, middle + bough, radius * (0.2 + 0.16 * pen.noise(len(bough))), leaves, height + 0.1, 1.25)
    # A big tree has two or three crowns.
    crowns = 1 if radius < 1.4 else pen.random.randint(1, 3)
    for crown in (
        _whorl(pen, crowns) * radius * (0.08 if crowns == 1 else 0.27) - SUN * radius * 0.14
    ).tolist():
        size = radius * (0.27 - 0.035 * crowns) * pen.random.uniform(0.8, 1.1)
        foliage(
            scene,
            middle + crown + _whorl(pen, 3) * size * 0.55,
            size * (0.7 + 0.4 * pen.noise(3)),
            leaves,
            height + 0.17,
            0.5,
        )


def _whorl(pen: Pen, count: int) -> Curve:
    turns = (np.arange(count) + pen.noise(count) * 0.6) * (tau / count) + pen.random.random() * tau
    return np.asarray(np.exp(1j * turns) * (0.84 + 0.26 * pen.noise(count)), np.complex128)


def _hatch_hollows(pen: Pen, places: Curve, leaves: Tones) -> None:
    pen.fills(blobs(pen, places, 0.2 + 0.12 * pen.noise(len(places)), 5, -0.2), leaves.deep, 0.8)
    slant = np.exp(1j * tau * pen.noise(len(places), 1))
    roots = places[:, None] + slant * 1j * (np.arange(4) - 1.5) * 0.07
    reach = slant * (0.07 + 0.09 * pen.noise(len(places), 4))
    pen.strokes(np.stack((roots - reach, roots + reach), axis=2).reshape(-1, 2), 0.028, INK, 0.85)


def bush(scene: PaintContext, prop: Prop) -> None:
    pen, middle, radius = scene.pen, spot(prop.centre), prop.size[0] / 2
    leaves = pen.random.choice((*scene.land.leaves, scene.land.herbs))
    foliage(
        scene, middle + _whorl(pen, 4) * radius * 0.48, radius * (0.45 + 0.2 * pen.noise(4)), leaves, 0.28
    )
    foliage(scene, np.array([middle - SUN * radius * 0.12]), np.array([radius * 0.48]), leaves, 0.33, 0.8)
    if scene.land.flowers and pen.random.random() < 0.35:
        berries = middle + pen.jitter(9, 1) * radius * 0.6 + spokes(6) * 0.04
        pen.shapes(berries, pen.random.choice(scene.land.flowers), 0.01, ink=0.6)


def pine(scene: PaintContext, prop: Prop) -> None:
    """Tiers of drooping boughs, each a ragged star."""
    pen, middle, radius = scene.pen, spot(prop.centre), prop.size[0] / 2
    needles = scene.land.needles.tinted(scene.land.leaves[0].mid, pen.random.random() * 0.3)
    tiers = (1.0, 0.77, 0.54, 0.3) if radius > 1.1 else (1.0, 0.68, 0.36)
    bough = _BOUGH if pen.detailed else _BOUGH[:, [0, 3, 5, 7]]
    for tier, share in enumerate(tiers):
        count = int(5 + share * (4 + radius * 3))
        centre = middle - SUN * radius * 0.035 * tier
        tips = _whorl(pen, count)[:, None] * radius * share
        reach = bough[0] + (pen.noise(count, bough.shape[1]) - 0.5) * 0.09
        boughs = tips * reach * np.exp(1j * tau / count * bough[1])
        darkness = 2.35 - 1.9 * tier / (len(tiers) - 1)
        pen.rise(centre + boughs.ravel(), 0.5 + radius * 0.25 + tier * 0.15)
        pen.fill(centre + boughs.ravel(), needles.at(darkness + 0.3))
        away = (unit(tips[:, 0]) / SUN).real
        fans = np.concatenate((tips * 0.3, (boughs * 0.6 + tips * 0.3)[:, 1:]), axis=1)
        pen.fills(centre + fans, needles.each(darkness - 0.3 + away * 0.55))
        if pen.detailed:
            ribs = boughs[:, 1::2, None] * np.array([0.72, 0.94])
            pen.strokes(centre + ribs[pen.noise(*ribs.shape[:2]) < 0.4], FINE, INK, 0.55)
        if scene.land.cover == "snow":
            laden = pen.noise(count) < 0.78
            loads = np.concatenate((tips * 0.2, boughs * (0.66 + 0.2 * pen.noise(count, 1))), axis=1)
            pen.fills(centre + loads[laden], SNOW.each(1.1 + 1.3 * away[laden]))
        outline = closed(centre + boughs.ravel())
        if tier == 0:
            pen.ink(outline, BOLD * 0.75)
        else:
            pen.sketch(outline, MEDIUM * 0.8, INK, 0.85, keep=0.8)


def palm(scene: PaintContext, prop: Prop) -> None:
    pen, middle, radius = scene.pen, spot(prop.centre), prop.size[0] / 2
    along = np.linspace(0.05, 1, 15)
    width = np.sin(np.pi * along**0.8) * 0.2 * np.tile([1, 0.55], 8)[:15]
    for tier, (count, share) in enumerate(((8, 1.0), (6, 0.7))):
        for tip in (_whorl(pen, count) * radius * share).tolist():
            spine = tip * along * np.exp(1j * along * pen.random.uniform(-0.35, 0.35))
            left, right = (spine + tip * width * (side + 0.5) for side in (1j, -1j))
            frond = middle + np.concatenate((left, right[::-1]))
            pen.rise(frond, 0.7 + tier * 0.1)
            pen.fill(frond, _PALM.at(1.2 - tier))
            pen.fill(
                middle + np.concatenate((spine, (left if (tip * 1j / SUN).real > 0 else right)[::-1])),
                _PALM.at(2.1 - tier),
            )
            pen.ink(closed(frond), MEDIUM * 0.85)
            pen.ink(middle + spine, FINE, INK, 0.7)
    pen.shapes(middle + _whorl(pen, 3)[:, None] * 0.1 + spokes(8) * 0.09, WOOD.shade)


def dead_tree(scene: PaintContext, prop: Prop) -> None:
    pen, middle, radius = scene.pen, spot(prop.centre), prop.size[0] / 2
    limbs: list[Curve] = []

    def grow(start: complex, step: complex, width: float, forks: int) -> None:
        spine = start + step * np.linspace(0, 1, 4) + np.pad(pen.jitter(3), (1, 0)) * abs(step) * 0.11
        side = step / abs(step) * 1j * width * np.linspace(1, 0.6 if forks else 0.1, 4)
        limbs.append(np.concatenate((spine + side, (spine - side)[::-1])))
        if forks:
            turn = pen.random.choice((-1j, 1j))
            grow(spine[-1], step * np.exp(turn * pen.random.uniform(0.1, 0.45)) * 0.8, width * 0.6, forks - 1)
            twig = np.exp(-turn * pen.random.uniform(0.5, 0.9)) * pen.random.uniform(0.55, 0.8)
            grow(spine[pen.random.randint(2, 3)], step * twig, width * 0.45, forks - 1 if pen.detailed else 0)

    for direction in _whorl(pen, pen.random.randint(4, 5)).tolist():
        grow(middle, direction * radius * pen.random.uniform(0.3, 0.46), 0.035 + radius * 0.04, 3)
    wood = np.array(limbs)
    stout = wood[np.abs(wood[:, 0] - wood[:, -1]) > 0.06]
    pen.rises(stout, 0.45)
    pen.shapes(wood, INK, MEDIUM * 0.8)
    pen.fills(wood, OLD_WOOD.at(2.0))
    pen.strokes(
        (stout[:, :4] * 0.5 + stout[:, :3:-1] * 0.5) - SUN * 0.02,
        0.035,
        SNOW.light if scene.land.cover == "snow" else OLD_WOOD.light,
        0.8,
    )


def cactus(scene: PaintContext, prop: Prop) -> None:
    pen, middle, radius = scene.pen, spot(prop.centre), prop.size[0] / 2
    heads = [(middle + arm * radius * 0.62, radius * 0.34) for arm in _whorl(pen, 3).tolist()]
    for centre, size in [*heads, (middle, radius * 0.52)]:
        ribbed = centre + spokes(20) * size * np.tile([1, 0.86], 10)
        pen.rise(ribbed, 0.2 + size)
        pen.shape(ribbed, _CACTUS.shade, wobble=0.002)
        pen.fill(circle(centre - SUN * size * 0.18, size * 0.66), _CACTUS.at(0.6))
        pen.strokes(centre + spokes(10)[:, None] * size * np.array([0.2, 0.9]), FINE, INK, 0.55)
    pen.shapes(blobs(pen, np.array([middle]), 0.07, 5), (226, 122, 128), 0.012)


def reeds(scene: PaintContext, places: Curve, size: float) -> None:
    """Clumps of long blades that splay from one root."""
    pen, count, herbs = scene.pen, len(places), scene.land.herbs
    blades = 9 if pen.detailed else 4
    reach = (
        np.exp(1j * (pen.noise(count, blades) * 3.6 - 3.4)) * size * (0.6 + 0.7 * pen.noise(count, blades))
    )
    roots = places[:, None] + pen.jitter(count, blades) * size * 0.22
    leaves = np.stack((roots, roots + reach * (0.5 + 0.1j), roots + reach), axis=2).reshape(-1, 3)
    dabs(pen, places, size * 0.8, herbs.deep, 0.45)
    pen.strokes(leaves, 0.085, mix(INK, herbs.deep, 0.4), 0.9)
    pen.strokes(leaves[::2], 0.045, herbs.mid, 1.0)
    pen.strokes(leaves[1::2], 0.045, herbs.light, 1.0)
    if pen.detailed:
        pen.fills(leaves[::7, 2:] + oval(0j, 0.03, 0.065, 8), WOOD.deep)


def reed_bed(scene: PaintContext, prop: Prop) -> None:
    reeds(scene, spot(prop.centre) + scene.pen.jitter(4) * prop.size[0] * 0.3, 0.45)


def flowers(scene: PaintContext, prop: Prop) -> None:
    pen, land = scene.pen, scene.land
    places = spot(prop.centre) + pen.jitter(12) * pen.noise(12) ** 0.4 * prop.size[0] * 0.5
    if not land.flowers:
        tufts(pen, places[::2], 0.26, land.herbs.shade, 1.0, 0.035)
    else:
        dabs(pen, places, 0.2, land.herbs.shade, 0.7)
        pen.shapes(blobs(pen, places, 0.065, 5, 0.5), pen.random.choice(land.flowers), 0.01, ink=0.6)
