"""The biome's own ground, and the small things that grow and lie on it."""

import numpy as np

from battlemaps.paint.areas import Region, grown, inside, joined, rings, scatter, uneven
from battlemaps.paint.context import PaintContext
from battlemaps.paint.curves import SUN, Curve, circle, clumps, curve, scalloped, spokes, spot
from battlemaps.paint.motifs import blobs, dabs, flecks, pebbles, tufts
from battlemaps.paint.noise_fields import Washes
from battlemaps.paint.palette import INK, mix

_SHADY = ("tree", "pine", "palm", "bush", "boulder", "dead_tree", "log")


def lay_ground(scene: PaintContext) -> None:
    """Flat patches of four or five tones, darker under trees and along water, with a few inked edges."""
    pen, land = scene.begin("ground"), scene.land
    washes = Washes(pen, scene.map.width, scene.map.height)
    grassy = land.cover == "grass"
    stretch = 1.0 if grassy else 2.0
    broad = washes.noise((11, 0.5), (4.2, 0.42), (1.6, 0.42 if grassy else 0.22), stretch=stretch)
    accent = washes.noise((8, 0.6), (2.1, 0.4), stretch=stretch)
    ragged = washes.noise((0.62, 0.22), (0.24, 0.16)) * np.float32(1 if grassy else 0.35)
    crowns = [circle(spot(p.centre), p.size[0] * 0.62) for p in scene.map.props if p.kind in _SHADY]
    shade = broad + ragged + washes.near(crowns, 0.8) * 1.0
    steps = ((-0.42, 0.55), (-0.08, 1.05), (0.3, 1.65), (0.68, 2.3), (1.15, 3.0))
    washes.lay(shade, [(level, land.ground.at(darkness)) for level, darkness in steps])
    washes.lay(accent - ragged, [(0.36, land.accent), (0.62, land.accent)], 0.36)
    if not pen.detailed:
        return
    for level, keep in ((-0.42, 0.3), (0.3, 0.55), (0.68, 0.45)):
        for edge in washes.edges(shade, level, 4):
            if grassy:
                points = uneven(pen, edge, 0.24)
                edge = scalloped(points, pen.noise(len(points)) * 0.5, lean=0.5)
            pen.sketch(
                edge, 0.02, mix(INK, land.ground.deep, 0.2), 0.7 if grassy else 0.45, keep=keep, run=12
            )
    places = scatter(pen, scene.frame, 0.5)
    for low, high, darkness in ((-9, -0.1, 1.3), (-0.1, 0.5, 0.1), (0.3, 9, 2.8)):
        here = washes.at(shade, places)
        chosen = places[(here > low) & (here < high) & (clumps(places, 5) > 0.5)]
        sprays = (chosen[:, None] + pen.jitter(len(chosen), 2) * 0.35).ravel()
        dabs(pen, sprays, 0.2 if grassy else 0.12, land.ground.at(darkness), 0.55)


def dress_ground(scene: PaintContext, taken: Region) -> None:
    """Tufts, flowers and stones: thin in the open, thick along edges and at the feet of walls."""
    pen, land = scene.begin("dressing"), scene.land
    places = scatter(pen, scene.frame, 1.6)
    places = places[~inside(taken, places)]
    thickness = clumps(places, 6) ** 3 * pen.noise(len(places))
    stony = places[pen.noise(len(places)) < 0.011 * land.stoniness]
    pebbles(pen, stony, 0.2, land.rock)
    if not pen.detailed:
        return
    pebbles(pen, _round(scene, stony, 3, 0.4), 0.085, land.rock)
    if land.cover == "grass":
        tufts(pen, places[thickness > 0.13], 0.19, mix(INK, land.ground.deep, 0.3), 0.7)
        tufts(pen, places[thickness > 0.3] + 0.2 + 0.1j, 0.22, land.ground.light, 0.9, 0.035)
    else:
        dry = places[thickness > 0.55]
        tufts(pen, dry, 0.27, land.herbs.shade, 0.9, 0.03)
        tufts(pen, dry, 0.22)
        flecks(pen, places[(thickness > 0.12) & (thickness < 0.2)], alpha=0.35)
        _ripple(scene, places[thickness < 0.002])
    for colour in land.flowers:
        beds = places[pen.noise(len(places)) < 0.006]
        heads = _round(scene, beds, 9, 0.5)[:, None]
        pen.fills(heads + SUN * 0.03 + spokes(5) * 0.05, land.ground.deep)
        pen.fills(heads + spokes(5) * 0.04, colour)


def weed_walls(scene: PaintContext) -> None:
    """Nettles and fallen chips where no foot treads."""
    pen, land = scene.begin("weeds"), scene.land
    feet = [uneven(pen, ring, 0.3) for ring in rings(grown(scene.built, 0.2))]
    if not feet:
        return
    places = np.concatenate(feet)
    ways = grown(scene.roads("road", "street", "path"), 0.5)
    barren = joined(
        [
            ways,
            scene.water,
            scene.terrain("cliff", "chasm", "crag", "paving", "cobbles", "planks", "bridge", "scarp"),
        ]
    )
    places = places[inside(scene.frame, places) & ~inside(grown(barren, 0.2), places)]
    thick = clumps(places, 4.5) + pen.noise(len(places)) * 0.3
    weeds = places[thick > (0.86 if land.cover == "grass" else 0.7)]
    weeds = weeds + pen.jitter(len(weeds)) * 0.12
    sizes = 0.18 + 0.22 * pen.noise(len(weeds))
    if land.cover == "grass":
        colours = land.herbs.each(1.2 + 0.9 * pen.noise(len(weeds)))
        leaves = blobs(pen, weeds, sizes, 9, 0.4)
        pen.silhouettes(leaves, 0.04, mix(land.herbs.deep, INK, 0.8))
        pen.fills(leaves, colours)
        if pen.detailed:
            dabs(pen, _round(scene, weeds - SUN * 0.06, 2, 0.12), 0.11, land.herbs.at(0.4), 0.8)
    else:
        pen.fills(blobs(pen, weeds, sizes * 1.7, 5, 0.2), land.ground.at(0.8))
    if pen.detailed:
        chips = places[thick < 0.3]
        pebbles(pen, chips + pen.jitter(len(chips)) * 0.25, 0.11, land.stone)


def _round(scene: PaintContext, centres: Curve, count: int, spread: float) -> Curve:
    pen = scene.pen
    steps = pen.jitter(len(centres), count) * (0.3 + pen.noise(len(centres), count))
    return (centres[:, None] + steps * spread).ravel()


def _ripple(scene: PaintContext, places: Curve) -> None:
    """Wind marks in sand or snow."""
    pen = scene.pen
    places = places[clumps(places, 9) > 0.5]
    along = np.linspace(-1, 1, 7)
    roots = (places[:, None] + np.arange(3) * (0.1 + 0.17j)).ravel()[:, None]
    waves = curve(roots + along * (0.25 + 0.5 * pen.noise(len(roots), 1)))
    pen.strokes(waves + 0.07j * np.sin(waves.real * 4.5 + waves.imag * 2), 0.03, scene.land.ground.deep, 0.6)
