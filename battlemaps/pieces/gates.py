"""Doors in the wall. Each is drawn leaning a little, so that its face shows from above."""

import numpy as np

from battlemaps.paint.curves import bar, box, circle, spaced, spot
from battlemaps.paint.motifs import beam, planks, post, shadow
from battlemaps.paint.palette import INK, IRON, OLD_WOOD, RED, SHADOW, Tones
from battlemaps.paint.pen import BOLD, FINE, Pen
from battlemaps.pieces.parts import (
    OAK,
    SpriteContext,
    arrow,
    batter,
    chain,
    chips,
    crack,
    hole,
    splinter,
    strap,
    timbers,
    wreckage,
)

SHUT = 1.0
"""A shut gate is drawn this thick, and painted, so that it reads in a thumbnail."""
_SWUNG = 1.05
"""An open leaf is drawn no longer, or it would lie over the footbridge behind it."""
_PAINTED = RED.tinted(OAK.mid, 0.25)


def _leaf(pen: Pen, hinge: complex, edge: complex, thickness: float, wood: Tones = OAK) -> None:
    side = (edge - hinge) / abs(edge - hinge) * 1j * thickness
    shadow(pen, bar(hinge, edge, thickness), 0.4)
    planks(pen, hinge, edge, thickness, wood, board=0.2, ragged=0)
    for offset in (-0.24, 0.24):
        strap(pen, hinge + side * offset, edge + side * offset, thickness * 0.15)
    pen.outline(bar(hinge, edge, thickness), BOLD * (2 if thickness == SHUT else 1))


def _hinges(work: SpriteContext) -> None:
    for side in (-0.5j, 0.5j):
        work.pen.shape(circle(side * (work.width - 0.1), 0.12), IRON.shade)


def gate(work: SpriteContext) -> None:
    pen, half = work.pen, work.width / 2
    for side in (-1j, 1j):
        if work.opened:
            _leaf(pen, side * (half - 0.16), side * (half - 0.3) - min(half, _SWUNG), 0.3)
        else:
            _leaf(pen, side * half, side * 0.015 - 0.14 * work.damaged, SHUT, _PAINTED)
    if not work.opened:
        if work.damaged:
            hole(pen, complex(0, half * 0.3), 0.3)
            for side in (-1j, 1j):
                splinter(pen, -0.42 + side * half * 0.8, -0.62 + side * 0.12, 0.2, OLD_WOOD)
                timbers(pen, [(-1.3 + side * half * 0.6, -0.3 + side * half * 0.4, 0.15)], 0.15)
        else:
            timbers(pen, [(complex(-0.62, -half * 0.8), complex(-0.62, half * 0.8), 0.2)], 0.15, OLD_WOOD)
            for y in (-half * 0.5, half * 0.5):
                strap(pen, complex(-0.76, y), complex(-0.48, y), 0.12)
    _hinges(work)
    if work.damaged:
        chips(pen, pen.jitter(14) * half * 0.6)
        for _ in range(0 if work.opened else 4):
            arrow(pen, complex(0.15, pen.random.uniform(-half, half) * 0.8), 0.95 + 0.3j)


def gate_wreck(work: SpriteContext) -> None:
    pen, half = work.pen, work.width / 2
    fallen = pen.at(complex(-0.9, -half * 0.4), 18)
    shadow(fallen, box(-0.75, -half * 0.4, 0.75, half * 0.4), 0.08)
    planks(fallen, -0.4j * half, 0.4j * half, 1.5, OAK, board=0.2, ragged=0.22)
    for x in (-0.35, 0.35):
        strap(fallen, complex(x, -half * 0.42), complex(x, half * 0.42))
    wreckage(work, 1.6)
    for side in (-1j, 1j):
        splinter(pen, side * half, side * (half - 0.4) - 0.25, 0.36, OAK)
    _hinges(work)


def postern(work: SpriteContext) -> None:
    pen, half = work.pen, work.width / 2
    if work.opened:
        _leaf(pen, -1j * (half - 0.1), -1j * (half - 0.2) - min(work.width, 1.2), 0.2)
    else:
        _leaf(pen, -1j * half, 1j * half, 0.4)
        pen.outline(circle(complex(-0.27, half * 0.5), 0.07), 0.035, IRON.deep)
    if work.damaged:
        chips(pen, pen.jitter(8) * 0.55)
        if not work.opened:
            hole(pen, 0.1j, 0.16)


def postern_wreck(work: SpriteContext) -> None:
    wreckage(work, 2.0, burnt=False)
    strap(work.pen, -0.5j * work.width, -0.5 - 0.1j)


def _lattice(pen: Pen, half: float, depth: float, step: float, *, bent: bool = False) -> None:
    """Upright bars, their spikes to the front, and the rails that cross them."""
    uprights = spaced(np.array([-1j * (half - 0.1), 1j * (half - 0.1)]), step)
    rods = [np.array([at - depth / 2, at, at + depth / 2]) for at in uprights.tolist()]
    rails = np.linspace(-depth * 0.42, depth * 0.25, max(2, round(depth / 0.26)))
    rods += [spaced(np.array([complex(x, -half), complex(x, half)]), 0.25) for x in rails.tolist()]
    if bent:
        rods = [rod + (rod.imag * 0.5j - 0.28) * np.exp(-((rod.imag * 2.2 / half) ** 2)) for rod in rods]
    for rod in rods:
        pen.ink(rod + pen.sun * 0.18, 0.08, SHADOW, 0.28)
    for rod in rods:
        pen.ink(rod, 0.1)
        pen.ink(rod, 0.045, IRON.at(0.4))
    tips = np.array([rod[-1] for rod in rods[: len(uprights)]])
    pen.shapes(tips[:, None] + np.array([-0.03 - 0.065j, 0.17, -0.03 + 0.065j]), IRON.light, 0.02)


def portcullis(work: SpriteContext) -> None:
    # A piece lies over the map, so it is set back from a footbridge that it should pass under.
    middles = ((spot(near) + spot(far) + 1 + 1j) / 2 for near, far in work.map.crossings)
    crowded = any(abs(middle - spot(work.structure.centre)) < 1 for middle in middles)
    pen, half = work.pen.at(-0.45 + 0j) if crowded else work.pen, work.width / 2
    if work.opened:
        # Raised, it shows only as the groove that its spikes have worn.
        pen.fill(box(-0.09, -half, 0.09, half), INK, 0.25)
        sockets = spaced(np.array([-1j * (half - 0.1), 1j * (half - 0.1)]), 0.3)
        pen.fills(sockets[:, None] + circle(0j, 0.04), INK, 0.7)
    else:
        _lattice(pen, half, 0.7, 0.3, bent=work.damaged)
    for side in (-1j, 1j):
        pen.shape(side * half + box(-0.36, -0.09, 0.3, 0.09), IRON.shade, 0.035)


def portcullis_wreck(work: SpriteContext) -> None:
    pen, half = work.pen, work.width / 2
    for side, degrees in ((-1j, -48), (1j, 62)):
        _lattice(pen.at(side * half * 0.68 - 0.45, degrees), half * 0.36, 0.7, 0.3, bent=True)
    for _ in range(4):
        start = work.anywhere()
        strap(pen, start, start + complex(pen.jitter(1)[0]) * 0.3 + 0.2, 0.06)


def grate(work: SpriteContext) -> None:
    _lattice(work.pen, work.width / 2, 0.42, 0.2, bent=work.damaged)


def grate_wreck(work: SpriteContext) -> None:
    pen, half = work.pen, work.width / 2
    _lattice(pen.at(-0.6 + 0j, 65), half * 0.7, 0.42, 0.2, bent=True)
    for side in (-1j, 1j):
        strap(pen, side * half, side * (half - 0.2) - 0.1, 0.07)


def drawbridge(work: SpriteContext) -> None:
    """It is hinged at the back, and its far end comes down on the outer bank."""
    pen, half, back = work.pen, work.width / 2, -work.length / 2
    front = -back if work.opened else back + 0.8
    deck = box(back, -half, front, half)
    shadow(pen, deck, 0.35 if work.opened else 1.0)
    planks(pen, complex(back), complex(front), work.width, board=0.3 if work.opened else 0.13, ragged=0.02)
    pen.outline(deck, BOLD)
    for side in (-1j, 1j):
        strap(pen, back + side * half * 0.45, front + side * half * 0.45, 0.1)
        beam(pen, back + side * (half - 0.1), front + side * (half - 0.1), 0.2, OLD_WOOD)
    strap(pen, complex(front - 0.06, -half), complex(front - 0.06, half), 0.12)
    if work.damaged:
        hole(pen, complex((back + front) / 2, half * 0.3), 0.45 if work.opened else 0.3)
        crack(pen, complex((back + front) / 2, half * 0.3), -1j, half)
        if work.opened:
            batter(work, 3)
    for side in (-1j, 1j):
        chain(pen, back - 0.3 + side * (half + 0.1), front - 0.25 + side * (half - 0.12))
        pen.shape(circle(front - 0.25 + side * (half - 0.12), 0.09), IRON.mid, FINE)


def drawbridge_wreck(work: SpriteContext) -> None:
    """Its chains have parted, and what is left lies across the gap."""
    pen, half, back = work.pen, work.width / 2, -work.length / 2
    for y in (-0.75, 0.05, 0.7):
        timbers(
            pen,
            [(complex(back, y * half), complex(-back, y * half + pen.random.uniform(-0.3, 0.3)), 0.26)],
            0.25,
            OLD_WOOD,
        )
    for place in spaced(np.array([back + 0.2, -back - 0.2], complex), 0.36).tolist():
        side = pen.random.choice((-1j, 1j))
        end = place - side * half * pen.random.uniform(-0.1, 0.9) + pen.random.uniform(-0.3, 0.3)
        splinter(pen, place + side * half, end, 0.26)
    for side in (-1j, 1j):
        chain(pen, back + side * half, back + 0.9 + side * (half + 0.35))
        post(pen, back + side * half, 0.13)
