"""Universal VTT (.dd2vtt): a picture with its walls, doors and lights, in one JSON file.

The format has no specification, so this writes only what its importers agree on.
"""

import json
from base64 import b64encode
from collections import Counter, defaultdict
from itertools import pairwise, product
from math import atan2, dist, floor
from typing import Any

import shapely

from adapters.battle import Battle
from adapters.scenery import footbridges
from battlemaps.plan import Barrier, BattleMap, Light, Point

SHORTEST = 0.3
"""Foundry's importer thins out runs of shorter segments, which would open gaps."""

_TOUCHING = 0.05
_GRID = 0.001
_LIGHT_COLOURS = {"torch": "ffffad58", "fire": "ffff9a45", "candle": "ffeccd8b", "magic": "ff9fd2f0"}
_DAYLIGHT, _NIGHT = "ffffffff", "ff3c4070"

Segment = tuple[Point, Point]


def dd2vtt(battle: Battle, jpeg: bytes, px: int, *, open_parapets: bool = False) -> bytes:
    """`jpeg` is the map at `px` pixels per square with no light painted in, since the file has the lights.

    With `open_parapets`, only a wall-walk's inner side is a wall, with a door at the head of each stair.
    Those on it and those outside then see each other, but nothing stops a token from being dragged up it.
    """
    battle_map = battle.map
    walls, doors = _walls_and_doors(battle, open_parapets)
    document = {
        "format": 0.3,
        "resolution": {
            "map_origin": _point((0, 0)),
            "map_size": _point((battle_map.width, battle_map.height)),
            "pixels_per_grid": px,
        },
        "line_of_sight": [[_point(point) for point in wall] for wall in walls],
        "objects_line_of_sight": [],
        "portals": [_portal(door) for door in doors],
        "environment": {"baked_lighting": False, "ambient_light": _NIGHT if battle_map.night else _DAYLIGHT},
        "lights": [_light(light) for light in battle.lights.values() if _shines(light, battle_map)],
        "image": b64encode(jpeg).decode("ascii"),
    }
    return json.dumps(document, separators=(",", ":")).encode("ascii")


def _walls_and_doors(battle: Battle, open_parapets: bool) -> tuple[list[list[Point]], list[Segment]]:
    """Long polylines that meet exactly, and the shut doors in their gaps.

    A breach or an open door is a plain gap: importers disagree about what a portal that is not closed means.
    """
    gone, opened = battle.breached, battle.opened
    standing = [barrier for barrier in battle.map.barriers if barrier.structure not in gone]
    doors = [
        (_rounded(door.line[0]), _rounded(door.line[-1]))
        for door in standing
        if (door.kind == "door" and door.id not in opened) or (open_parapets and _is_stair_head(door))
    ]
    walls, footbridge_ends = _cut_by_footbridges([*filter(_is_wall, standing)], battle.map)
    doors += footbridge_ends
    door_ends = [end for door in doors for end in door]
    segments = _noded(walls, door_ends)
    moved = _spaced_out(segments, door_ends, battle.map)
    doors = list(dict.fromkeys((moved[a], moved[b]) for a, b in doors if moved[a] != moved[b]))
    kept = {_either_way(moved[a], moved[b]) for a, b in segments if moved[a] != moved[b]}
    kept -= {_either_way(*door) for door in doors}
    if open_parapets:
        kept -= _outer_parapets(sorted(kept), doors, battle.map)
    merged = shapely.line_merge(shapely.MultiLineString(sorted(kept)))
    return [_points(line) for line in shapely.get_parts(merged)], doors


def _cut_by_footbridges(
    walls: list[Barrier], battle_map: BattleMap
) -> tuple[list[list[Point]], list[Segment]]:
    """The walls' lines, and a door wherever a footbridge meets a parapet. A gap would show the town."""
    ways, lines, cut = shapely.union_all(footbridges(battle_map)), [], []
    for wall in walls:
        if wall.kind == "parapet" and ways.intersects(line := shapely.LineString(wall.line)):
            lines += [_points(part) for part in shapely.get_parts(line - ways) if part.length]
            cut += [part for part in shapely.get_parts(line & ways) if part.length]
        else:
            lines.append(list(wall.line))
    ends = map(_points, shapely.get_parts(shapely.line_merge(shapely.MultiLineString(cut))))
    return lines, [(points[0], points[-1]) for points in ends]


def _either_way(a: Point, b: Point) -> Segment:
    return min(a, b), max(a, b)


def _outer_parapets(walls: list[Segment], doors: list[Segment], battle_map: BattleMap) -> set[Segment]:
    """Only those that face the attackers: one that looks into a gate's passage still hides the town."""
    frame = shapely.box(0, 0, battle_map.width, battle_map.height).exterior
    faces = shapely.polygonize([shapely.union(shapely.MultiLineString(walls + doors), frame)])
    posts = [
        (post.square[0] + 0.5, post.square[1] + 0.5) for post in battle_map.posts if post.side == "attacker"
    ]
    outside = shapely.union_all(
        [face for face in shapely.get_parts(faces) if face.intersects(shapely.MultiPoint(posts))]
    )
    parapets, others = (
        shapely.MultiLineString([b.line for b in battle_map.barriers if (b.kind == "parapet") == wanted])
        for wanted in (True, False)
    )
    middles = {wall: shapely.LineString(wall).centroid for wall in walls}
    return {
        wall
        for wall, middle in middles.items()
        if outside.distance(middle) < _GRID and parapets.distance(middle) < others.distance(middle)
    }


def _is_stair_head(barrier: Barrier) -> bool:
    return barrier.kind == "edge" and not barrier.blocks_movement


def _is_wall(barrier: Barrier) -> bool:
    """The format has one kind of wall, so a window or a parapet has to be one."""
    return barrier.kind != "door" and (barrier.blocks_movement or barrier.sight == "blocked")


def _noded(walls: list[list[Point]], door_ends: list[Point]) -> list[Segment]:
    """Every segment, split wherever another line crosses it or ends on it."""
    ends = shapely.MultiPoint([*door_ends, *(wall[end] for wall in walls for end in (0, -1))])
    lines = [shapely.snap(shapely.LineString(wall).simplify(0.01), ends, _TOUCHING) for wall in walls]
    joined = shapely.union_all(lines, grid_size=_GRID)
    return [segment for line in shapely.get_parts(joined) for segment in pairwise(_points(line))]


def _spaced_out(segments: list[Segment], door_ends: list[Point], battle_map: BattleMap) -> dict[Point, Point]:
    """Where each point goes so that no two are closer than SHORTEST.

    Points are only ever merged, so whatever was closed stays closed. Those that matter most stay put.
    """
    meeting = Counter(point for segment in segments for point in segment)

    def importance(point: Point) -> tuple[bool, bool]:
        return point[0] in (0, battle_map.width) or point[1] in (0, battle_map.height), meeting[point] != 2

    cells: dict[tuple[int, int], list[Point]] = defaultdict(list)
    moved: dict[Point, Point] = {}
    for point in dict.fromkeys([*door_ends, *sorted(meeting, key=importance, reverse=True)]):
        x, y = floor(point[0]), floor(point[1])
        near = [other for cell in product((x - 1, x, x + 1), (y - 1, y, y + 1)) for other in cells[cell]]
        gap, nearest = min(((dist(point, other), other) for other in near), default=(SHORTEST, point))
        moved[point] = nearest if gap < SHORTEST else point
        if gap >= SHORTEST:
            cells[x, y].append(point)
    return moved


def _rounded(point: Point) -> Point:
    return round(point[0], 3), round(point[1], 3)


def _points(line: shapely.Geometry) -> list[Point]:
    return [_rounded(point) for point in shapely.get_coordinates(line).tolist()]


def _point(point: Point) -> dict[str, float]:
    return {"x": point[0], "y": point[1]}


def _portal(door: Segment) -> dict[str, Any]:
    (x0, y0), (x1, y1) = door
    return {
        "position": _point((round((x0 + x1) / 2, 4), round((y0 + y1) / 2, 4))),
        "bounds": [_point(end) for end in door],
        "rotation": round(atan2(y1 - y0, x1 - x0), 6),
        "closed": True,
        "freestanding": False,
    }


def _shines(light: Light, battle_map: BattleMap) -> bool:
    on_map = 0 <= light.centre[0] <= battle_map.width and 0 <= light.centre[1] <= battle_map.height
    return on_map and (battle_map.night or light.building is not None)


def _light(light: Light) -> dict[str, Any]:
    return {
        "position": _point(_rounded(light.centre)),
        "range": light.radius,
        "intensity": 1.0 if light.kind == "candle" else 1.5,
        "color": _LIGHT_COLOURS[light.kind],
        "shadows": True,
    }
