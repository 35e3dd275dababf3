"""What any tabletop draws from a battle besides its figures, in squares."""

import cmath
from collections import defaultdict
from collections.abc import Iterator
from math import radians
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from adapters import art
from adapters.battle import Battle, Figure
from battlemaps.pieces.states import has_piece
from battlemaps.plan import BattleMap, Point, Square, Structure

FIRES, DISCS = 5, 6
"""The `sort` of pieces that belong above roofs and tokens."""


class Piece(NamedTuple):
    """A picture that lies over the map."""

    key: str
    """It stays the same as the piece is damaged or moved."""
    picture: str
    box: tuple[float, float, float, float]
    """Left, top, width and height."""
    sort: int
    """The higher lies on top."""
    unseen: bool


def pieces(battle: Battle, px: int) -> Iterator[Piece]:
    """Engines, gates, breaches, fires and raised ladders."""
    for structure in battle.map.structures:
        state = battle.state(structure)
        if has_piece(structure, state.condition):
            opened = structure.id in battle.opened
            picture = art.piece_name(structure.id, state.condition, px, opened=opened)
            x, y, width, height = art.piece_box(structure)
            box = (x + state.shift[0], y + state.shift[1], width, height)
            sort = 1 if structure.art in ("wall", "palisade") else 2
            yield Piece(f"piece {structure.id}", picture, box, sort, state.unseen)
    for structure, state in battle.fires:
        x, y, width, height = art.piece_box(structure)
        box = (x + state.shift[0], y + state.shift[1], width, height)
        yield Piece(f"fire {structure.id}", art.fire_name(structure.id, px), box, FIRES, state.unseen)
    for ladder in battle.ladders:
        gear = battle.map.structure(ladder.structure)
        picture = art.ladder_name(ladder.foot, ladder.top, px, ramp=gear.art == "siege_tower")
        yield Piece(picture, picture, art.ladder_box(ladder.foot, ladder.top), 3, battle.state(gear).unseen)


def marks(battle: Battle) -> Iterator[Piece]:
    """Objectives and waves: the ground that counts, and then each one's disc."""
    for mark in (it for it in battle.marks if it.square):
        if mark.radius is not None:
            circle = art.circle_name(mark.side, mark.radius)
            yield Piece(f"circle {mark.id} {mark.radius}", circle, mark.circle_box, 4, mark.secret)
        box = mark.disc_box(battle.map.width)
        yield Piece(f"disc {mark.id}", art.disc_name(mark.disc), box, DISCS, mark.secret)


def parapet_gaps(battle: Battle) -> BaseGeometry | None:
    """Where a parapet stops nobody, since a ladder or the footbridge over a gate crosses it."""
    gaps = [_way((it.foot, it.top), 0.6) for it in battle.ladders] + footbridges(battle.map)
    return shapely.union_all(gaps) if gaps else None


def footbridges(battle_map: BattleMap) -> list[BaseGeometry]:
    # Narrow, as a portcullis can meet the parapet half a square from a footbridge's middle.
    return [_way(ends, 0.45) for ends in battle_map.crossings]


def _way(ends: tuple[Square, Square], half_width: float) -> BaseGeometry:
    return shapely.LineString([(x + 0.5, y + 0.5) for x, y in ends]).buffer(half_width, cap_style="flat")


def mark_of(battle_map: BattleMap, structure: Structure) -> Point:
    """The top left of the square-sized mark by which a structure is targeted, before it is moved."""
    # A wall's mark goes on its outer face, or those who man it would cover the mark.
    out = cmath.rect(
        structure.size[1] / 2 * (structure.art in ("wall", "palisade")), radians(structure.facing)
    )
    return (
        min(max(structure.centre[0] + out.real - 0.5, 0), battle_map.width - 1),
        min(max(structure.centre[1] + out.imag - 0.5, 0), battle_map.height - 1),
    )


def leaders(battle: Battle) -> dict[str, Figure]:
    """The figure that stands for each platoon: one that is up and in sight, if any is."""
    ranks: dict[str, list[Figure]] = defaultdict(list)
    for figure in battle.figures:
        if figure.platoon:
            ranks[figure.platoon].append(figure)
    return {key: min(rank, key=lambda it: (it.dead, it.unseen)) for key, rank in ranks.items()}
