"""The map as Foundry documents: the scene, walls and doors, lights, roofs, pieces and difficult ground."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise, product

import shapely

from adapters import art, scenery
from adapters.battle import Battle
from adapters.foundry.documents import Data, Documents
from adapters.foundry.scene import SceneContext
from adapters.foundry.wall_heights import WallHeights
from battlemaps.board import Board
from battlemaps.plan import FEET_PER_SQUARE, Barrier, BattleMap, Point

_NONE, _NORMAL = 0, 20
_SIGHT = {"clear": _NONE, "limited": 10, "blocked": _NORMAL, "near": 30}
_SHUT, _OPEN, _LOCKED = 0, 1, 2
_SLIT_FEET = 10
_ABOVE_ROOFS = 100
_TOUCHING = 0.05
"""Squares: more than rounding to the smallest grid can move a wall."""
_GLOW = {
    "torch": ("#ff9329", "torch"),
    "fire": ("#ff7b24", "flame"),
    "candle": ("#ffc58f", "torch"),
    "magic": ("#7fb2ff", "pulse"),
}


def scene(
    stage: SceneContext,
    battle_map: BattleMap,
    flags: Mapping[str, object] | None = None,
    *,
    vision: bool = True,
    dark: bool = False,
) -> Documents:
    """In the `dark`, a token sees only what is lit or within its own range."""
    name = battle_map.name
    data = {
        "name": name if re.search(r"\bsiege\b", name, re.IGNORECASE) else f"Siege of {name}",
        "width": battle_map.width * stage.px,
        "height": battle_map.height * stage.px,
        "grid": {"type": 1, "size": stage.px, "distance": FEET_PER_SQUARE, "units": "ft", "alpha": 0.15},
        "tokenVision": vision,
        "environment": {"darknessLevel": 0.75 * battle_map.night, "globalLight": {"enabled": not dark}},
    }
    return stage.scene(
        data, stage.picture(art.map_name(stage.px)), flags, ("tokenVision", "environment.globalLight.enabled")
    )


def lights(stage: SceneContext, battle: Battle) -> Documents:
    documents: Documents = {}
    for name, light in battle.lights.items():
        if battle.map.night or light.building:
            colour, animation = _GLOW[light.kind]
            feet = round(light.radius * FEET_PER_SQUARE, 1)
            config = {"dim": feet, "bright": feet / 2, "color": colour, "alpha": 0.25}
            config["animation"] = {"type": animation, "speed": 2, "intensity": 2}
            x, y = _pixels(stage, light.centre)
            documents |= stage.place(
                "AmbientLight",
                name,
                {"x": x, "y": y, "config": config},
                follow=("x", "y") if name.startswith("fire") else (),
            )
    return documents


def roofs(stage: SceneContext, battle: Battle) -> Documents:
    from battlemaps.paint import roof_box

    documents: Documents = {}
    for building in battle.map.buildings:
        if building.floor and building.id not in battle.breached:
            picture, height = art.roof_name(building.id, stage.px), max(building.height, 10)
            documents |= stage.tile(f"roof {building.id}", picture, roof_box(building), roof=height)
    return documents


def pieces(stage: SceneContext, battle: Battle) -> Documents:
    documents: Documents = {}
    for piece in scenery.pieces(battle, stage.px):
        above = _ABOVE_ROOFS * (piece.sort == scenery.FIRES)
        documents |= stage.tile(
            piece.key, piece.picture, piece.box, sort=piece.sort, hidden=piece.unseen, elevation=above
        )
    return documents


def marks(stage: SceneContext, battle: Battle) -> Documents:
    documents: Documents = {}
    for it in scenery.marks(battle):
        above = _ABOVE_ROOFS * (it.sort == scenery.DISCS)
        documents |= stage.tile(it.key, it.picture, it.box, sort=it.sort, hidden=it.unseen, elevation=above)
    return documents


def walls(stage: SceneContext, battle: Battle) -> Documents:
    """A breached wall stays as a document that stops nothing, so that repair has it to close again."""
    documents: Documents = {}
    breached = battle.breached
    gaps = scenery.parapet_gaps(battle)
    heights = WallHeights(battle.map, stage.target)
    for barrier, name, ends in _segments(battle.map):
        standing = barrier.structure not in breached
        data = {"c": [*_pixels(stage, ends[0]), *_pixels(stage, ends[1])], **_stops(barrier, standing)}
        if data["c"][:2] == data["c"][2:]:
            continue
        parts: Documents = {}
        if gaps and data["move"] and barrier.kind == "parapet" and gaps.intersects(shapely.LineString(ends)):
            data["move"] = _NONE
            parts |= _beside_gaps(stage, name, shapely.LineString(ends) - gaps)
        door = barrier.kind == "door"
        if door:
            data["ds"] = _door_state(battle, barrier)
        parts |= stage.place(
            "Wall",
            name,
            data,
            flags={"door": barrier.id} if door else None,
            hold=["ds"] * door,
            follow=("move", "sight", "light", "sound", "door") if barrier.structure else ("move",),
        )
        for wanted in parts.values():
            wanted["data"]["flags"] |= heights.flags(barrier, ends)
        documents |= parts
    return documents


def _segments(battle_map: BattleMap) -> Iterator[tuple[Barrier, str, tuple[Point, Point]]]:
    """Named, and split where another barrier ends on one: only a shared corner outlasts rounding."""
    whole = [(it, index, ends) for it in battle_map.barriers for index, ends in enumerate(pairwise(it.line))]
    if not whole:
        return
    tips = list(dict.fromkeys(it.line[end] for it in battle_map.barriers for end in (0, -1)))
    lines = [shapely.LineString(ends) for _, _, ends in whole]
    junctions: dict[int, list[Point]] = defaultdict(list)
    for tip, at in shapely.STRtree(lines).query(shapely.points(tips), "dwithin", _TOUCHING).T:
        barrier = whole[at][0]
        if barrier.kind != "door" and tips[tip] not in barrier.line:
            junctions[at].append(tips[tip])
    for at, (barrier, index, (start, end)) in enumerate(whole):
        between = sorted(junctions[at], key=lambda point: lines[at].project(shapely.Point(point)))
        for part, ends in enumerate(pairwise([start, *between, end])):
            # No part takes the name of the whole, which a scene may hold at its full length.
            yield barrier, f"{barrier.id} {index}{f'.{part}' * bool(between)}", ends


def _stops(barrier: Barrier, standing: bool) -> Data:
    sight = _SIGHT[barrier.sight] if standing else _NONE
    data: Data = {
        "move": _NORMAL if standing and barrier.blocks_movement else _NONE,
        "sight": sight,
        "light": sight,
        "sound": _NORMAL if sight == _NORMAL else _NONE,
        "door": int(standing and barrier.kind == "door"),
    }
    if barrier.sight == "near":
        data["threshold"] = {"sight": _SLIT_FEET, "light": _SLIT_FEET, "attenuation": True}
    return data


def _door_state(battle: Battle, door: Barrier) -> int:
    """The enemy's gates are locked, or any player could click them open."""
    if door.id in battle.opened:
        return _OPEN
    barred = door.structure == door.id and battle.side(battle.map.structure(door.id).side) == "enemy"
    return _LOCKED if barred else _SHUT


def _beside_gaps(stage: SceneContext, name: str, rest: shapely.Geometry) -> Documents:
    """What still stops movement, of a parapet that a ladder or a footbridge crosses."""
    documents: Documents = {}
    for part in shapely.get_parts(rest):
        ends = [length for x, y in shapely.get_coordinates(part) for length in _pixels(stage, (x, y))]
        if ends and ends[:2] != ends[-2:]:
            data = {
                "c": ends[:2] + ends[-2:],
                "move": _NORMAL,
                "sight": _NONE,
                "light": _NONE,
                "sound": _NONE,
            }
            documents |= stage.place("Wall", f"{name} {ends}", data)
    return documents


def difficult_ground(stage: SceneContext, battle: Battle) -> Documents:
    """One region for each cost, from the squares that platoons also find slow."""
    board = Board(battle.map, opened=battle.opened, breached=battle.breached)
    squares: dict[int, list[shapely.Polygon]] = {}
    for y in range(battle.map.height):
        for x in range(battle.map.width):
            if board.passable((x, y)) and (cost := board.cost((x, y))) > 1:
                squares.setdefault(min(cost, 5), []).append(shapely.box(x, y, x + 1, y + 1))
    documents: Documents = {}
    for cost, boxes in sorted(squares.items()):
        name = "Difficult ground" if cost == 2 else f"Difficult ground (×{cost})"
        behavior = {"_id": stage.id_of("RegionBehavior", name), "name": name, "type": "modifyMovementCost"}
        data = {
            "name": name,
            "color": "#a9713a",
            "visibility": 0,
            "shapes": list(_shapes(stage, shapely.union_all(boxes))),
            "behaviors": [{**behavior, "system": {"difficulties": {"walk": cost}}}],
        }
        documents |= stage.place("Region", name, data, follow=["shapes"])
    return documents


def floors(stage: SceneContext, battle: Battle) -> Documents:
    """Foundry 14's surfaces. Without one under them, dnd5e 6 marks all who stand on a wall as falling."""
    if not stage.has_levels:
        return {}
    board = Board(battle.map, opened=battle.opened, breached=battle.breached)
    squares: dict[int, list[shapely.Polygon]] = {}
    for x, y in product(range(battle.map.width), range(battle.map.height)):
        if height := board.height((x, y)):
            squares.setdefault(height, []).append(shapely.box(x, y, x + 1, y + 1))
    # Once a scene has any surface, the ground needs one too.
    squares[0] = [shapely.box(0, 0, battle.map.width, battle.map.height)]
    underfoot = {"placement": "bottom", "move": True} | dict.fromkeys(
        ("light", "sight", "sound", "occlusion"), False
    )
    documents: Documents = {}
    for height, boxes in sorted(squares.items()):
        name = f"Floor at {height} ft"
        behavior = {"_id": stage.id_of("RegionBehavior", name), "name": name, "type": "defineSurface"}
        data = {
            "name": name,
            "color": "#8a8577",
            "visibility": 0,
            "locked": True,
            "elevation": {"bottom": height, "top": height, "topInclusive": True},
            "shapes": list(_shapes(stage, shapely.union_all(boxes))),
            "behaviors": [{**behavior, "system": underfoot}],
        }
        documents |= stage.place("Region", name, data, follow=["shapes"])
    return documents


def _shapes(stage: SceneContext, area: shapely.Geometry) -> Iterator[Data]:
    # A hole cuts all that is listed before it, so an island must follow the ring that it lies in.
    for polygon in sorted(shapely.get_parts(area), key=lambda part: -shapely.Polygon(part.exterior).area):
        for index, ring in enumerate(shapely.get_rings(polygon.simplify(0))):
            points = [length for corner in ring.coords[:-1] for length in _pixels(stage, corner)]
            yield {"type": "polygon", "points": points, "hole": index > 0}


def _pixels(stage: SceneContext, point: Point) -> tuple[int, int]:
    return round(point[0] * stage.px), round(point[1] * stage.px)
