"""Who can see whom on a battle map, and through how much cover."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain, pairwise
from math import floor, hypot
from typing import NamedTuple

from battlemaps.catalogue import Cover
from battlemaps.grid import CRAG_HEIGHT
from battlemaps.plan import Barrier, BattleMap, Fence, Point, Square
from battlemaps.rays import SHELTER, Rays

COVERS: tuple[Cover, ...] = ("none", "half", "three_quarters", "full")

WOOD, STONE = 3, 8
"""The hardness of cover that is not a structure."""

_STONE_PROPS = {"boulder", "well", "statue", "grave", "rubble", "shot", "gabion", "runestone", "ruin"}
_REMEMBERED = 50_000


class CoverSource(NamedTuple):
    """Something to hide behind."""

    cover: Cover
    hardness: int
    structure: str | None = None


class Sightline(NamedTuple):
    """The best cover that a target has against one viewer. `full` means that it cannot be seen."""

    cover: Cover = "none"
    hardness: int = 0
    structure: str | None = None
    """The structure that gives the cover, if one does."""
    pierceable: bool = True
    """False if the way is blocked more than once, or by rock."""

    @property
    def clear(self) -> bool:
        return self.cover != "full"


class _Crossing(NamedTuple):
    behind: float
    """Squares from the viewer."""
    ahead: float
    """Squares from the target."""
    line: Barrier | Fence


_Edge = tuple[Point, Point, Barrier | Fence]


class Sight:
    """Sight between the centres of squares, by the same lines that the tabletop's walls follow."""

    def __init__(self, battle_map: BattleMap) -> None:
        self._edges: list[_Edge] = []
        self._near: dict[Square, list[int]] = defaultdict(list)
        self._last_wall: list[_Edge] = []
        self._known: dict[tuple[Square, Square], tuple[_Crossing, ...]] = {}
        for barrier in battle_map.barriers:
            self._index(barrier)
        for fence in battle_map.fences:
            self._index(fence)
        steps = range(-2, 3)
        self._near_lines = {(x + dx, y + dy) for x, y in self._near for dx in steps for dy in steps}
        self._props = {
            square: CoverSource(prop.cover, STONE if prop.kind in _STONE_PROPS else WOOD)
            for prop in battle_map.props
            if prop.cover != "none"
            for square in prop.squares
        }
        self._structures = {
            each.id: CoverSource(battle_map.catalogue[each.work].cover, each.hardness, each.id)
            for each in battle_map.structures
        }
        self._tops = barrier_tops(battle_map)

    def look(
        self,
        viewer: Square,
        target: Square,
        *,
        heights: tuple[int, int] = (0, 0),
        gone: Container[str] = (),
        screens: Mapping[Square, CoverSource] | None = None,
        flying: bool = False,
    ) -> Sightline:
        """What `viewer` sees of `target`.

        `heights` are theirs in feet. `gone` holds the ids of open doors and breached structures.
        `screens` is cover that can move or fall, such as mantlets, by the squares that it fills.
        If one of them is `flying`, the look passes over whatever is lower than its line.
        """
        crossings = self._crossings(viewer, target)
        found, blocks = self._sift(
            self._not_cleared(crossings, heights) if flying else crossings, heights, gone
        )
        if blocks:
            solid = len(blocks) > 1 or blocks[0].kind == "rock"
            return Sightline(*self._screen_of(blocks[0], "full"), pierceable=not solid)
        for square in () if flying and heights[1] > heights[0] else _last_steps(viewer, target):
            for screen in (self._props.get(square), screens.get(square) if screens else None):
                if screen:
                    # One shoots round a cart or a trunk; only walls hide a target wholly.
                    found.append(screen._replace(cover=min(screen.cover, "three_quarters", key=COVERS.index)))
        return Sightline(*max(found, key=lambda screen: COVERS.index(screen.cover))) if found else Sightline()

    @cached_property
    def rays(self) -> Rays:
        """For when only full cover matters, and there are many lines to try."""
        return Rays([(a, b, line) for a, b, line in self._edges if isinstance(line, Barrier)], self._tops)

    def parted(self, one: Square, other: Square, gone: Container[str] = (), above: int | None = None) -> bool:
        """Whether a wall or a shut door lies between two squares, so that no blow can cross.

        Where one of the two is flying, a blow from so many feet `above` passes over what is no higher.
        """
        if abs(one[0] - other[0]) <= 2 and abs(one[1] - other[1]) <= 2 and one not in self._near_lines:
            return False
        return any(
            isinstance(line, Barrier)
            and line.blocks_movement
            and _stands(line, gone)
            and (above is None or self._tops[line.id] > above)
            for _, _, line in self._crossings(one, other)
        )

    def doors_between(self, one: Square, other: Square) -> set[str]:
        lines = (line for _, _, line in self._crossings(one, other))
        return {line.id for line in lines if isinstance(line, Barrier) and line.kind == "door"}

    def sees_structure(
        self, viewer: Square, square: Square, structure: str, *, height: int = 0, gone: Container[str] = ()
    ) -> bool:
        """Whether a square of a structure shows, leaving the structure's own lines out of account."""
        # A platoon's members ask one after another, and what hid it from one mostly hides it from the next.
        again = _cut(min(viewer, square), max(viewer, square), self._last_wall)
        if self._sift(again, (height, 0), gone, structure)[1]:
            return False
        blocks = self._sift(self._crossings(viewer, square), (height, 0), gone, structure)[1]
        if wall := next((it for it in blocks if it.sight == "blocked"), None):
            self._last_wall = [(start, end, wall) for start, end in pairwise(wall.line)]
        return not blocks

    def forget(self) -> None:
        """Drop the lines of sight that have been worked out so far."""
        self._known.clear()
        self.rays.hidden.cache_clear()

    def _not_cleared(self, crossings: Iterable[_Crossing], heights: tuple[int, int]) -> Iterator[_Crossing]:
        for crossing in crossings:
            behind, ahead, line = crossing
            feet = (heights[0] * ahead + heights[1] * behind) / (behind + ahead)
            if feet <= (0 if isinstance(line, Fence) else self._tops[line.id]):
                yield crossing

    def _sift(
        self,
        crossings: Iterable[_Crossing],
        heights: tuple[int, int],
        gone: Container[str],
        ignored: str | None = None,
    ) -> tuple[list[CoverSource], list[Barrier]]:
        screens: list[CoverSource] = []
        blocks: list[Barrier] = []
        limited = 0
        for behind, ahead, line in crossings:
            if isinstance(line, Fence):
                if ahead <= SHELTER < behind:
                    screens.append(CoverSource("half", STONE if line.kind == "drystone" else WOOD))
            elif not _stands(line, gone) or (ignored and ignored in (line.id, line.structure)):
                continue
            elif line.sight == "blocked" or (line.sight == "near" and min(behind, ahead) > SHELTER):
                blocks.append(line)
            elif line.sight == "limited":
                # Two who both stand on ramparts look over the parapets between them.
                limited += not all(heights)
                if limited > 1:
                    blocks.append(line)
                elif line.kind == "parapet" and heights[1] > heights[0]:
                    screens.append(self._screen_of(line))
            elif line.kind != "rock" and line.kind != "edge" and ahead <= behind:
                screens.append(self._screen_of(line, "three_quarters" if line.sight == "near" else "half"))
        return screens, blocks

    def _screen_of(self, line: Barrier, cover: Cover | None = None) -> CoverSource:
        plain = CoverSource("three_quarters", WOOD if line.kind == "door" else STONE)
        screen = self._structures.get(line.structure or line.id, plain)
        return screen._replace(cover=cover or max(screen.cover, "half", key=COVERS.index))

    def _index(self, line: Barrier | Fence) -> None:
        for start, end in pairwise(line.line):
            # Nudged both ways, so that a line along the grid is found from either side.
            near = {
                square
                for dx, dy in ((1e-4, 2e-4), (-1e-4, -2e-4), (1e-4, -2e-4), (-1e-4, 2e-4))
                for square in _squares_along((start[0] + dx, start[1] + dy), (end[0] + dx, end[1] + dy))
            }
            for square in near:
                self._near[square].append(len(self._edges))
            self._edges.append((start, end, line))

    def _crossings(self, viewer: Square, target: Square) -> tuple[_Crossing, ...]:
        if viewer > target:
            # Worked out one way only, so that a ray which grazes a corner is the same for both.
            return tuple(_Crossing(b, a, line) for a, b, line in reversed(self._crossings(target, viewer)))
        known = self._known.get(ends := (viewer, target))
        if known is None:
            if len(self._known) >= _REMEMBERED:
                self.forget()
            crossings = _cut(*ends, self._edges_along(*ends))
            known = self._known[ends] = tuple(sorted(crossings, key=lambda crossing: crossing.behind))
        return known

    def _edges_along(self, viewer: Square, target: Square) -> list[_Edge]:
        squares = _squares_along((viewer[0] + 0.5, viewer[1] + 0.5), (target[0] + 0.5, target[1] + 0.5))
        indexes = set(chain.from_iterable(filter(None, map(self._near.get, squares))))
        return [self._edges[index] for index in sorted(indexes)]


def _cut(viewer: Square, target: Square, edges: Iterable[_Edge]) -> Iterator[_Crossing]:
    x, y = viewer[0] + 0.5, viewer[1] + 0.5
    dx, dy = target[0] - viewer[0], target[1] - viewer[1]
    length = hypot(dx, dy)
    for (ax, ay), (bx, by), line in edges:
        side_a, side_b = dx * (ay - y) - dy * (ax - x), dx * (by - y) - dy * (bx - x)
        # An end that lies on the ray counts as one side of it, so a joint is crossed once.
        if (side_a > 0) != (side_b > 0):
            along = ((ax - x) * (by - ay) - (ay - y) * (bx - ax)) / (side_b - side_a)
            if 0 < along < 1:
                yield _Crossing(along * length, (1 - along) * length, line)


def barrier_tops(battle_map: BattleMap) -> dict[str, int]:
    """How high each barrier reaches. A gate or a stair is taken to be as high as the lowest wall."""
    heights = {each.id: each.height for each in battle_map.structures}
    heights |= {each.id: each.height for each in battle_map.buildings}
    wall = battle_map.wall_height
    return {
        each.id: CRAG_HEIGHT * (each.sight != "clear")
        if each.kind == "rock"
        else heights.get(each.building or each.structure or "") or wall
        for each in battle_map.barriers
    }


def _stands(line: Barrier, gone: Container[str]) -> bool:
    return line.id not in gone and (line.structure is None or line.structure not in gone)


def _last_steps(viewer: Square, target: Square) -> list[Square]:
    """The target's square and the one before it, where cover must be to shelter the target."""
    dx, dy = viewer[0] - target[0], viewer[1] - target[1]
    steps = max(abs(dx), abs(dy))
    if steps < 2:
        return []
    return [target, (target[0] + round(dx / steps), target[1] + round(dy / steps))]


def _squares_along(start: Point, end: Point) -> Iterator[Square]:
    x, y = floor(start[0]), floor(start[1])
    dx, dy = end[0] - start[0], end[1] - start[1]
    step_x, step_y = (1 if dx > 0 else -1), (1 if dy > 0 else -1)
    each_x, each_y = (abs(1 / dx) if dx else 1e9), (abs(1 / dy) if dy else 1e9)
    next_x = (x + (dx > 0) - start[0]) / dx if dx else 1e9
    next_y = (y + (dy > 0) - start[1]) / dy if dy else 1e9
    yield x, y
    for _ in range(abs(floor(end[0]) - x) + abs(floor(end[1]) - y)):
        if next_x < next_y:
            x += step_x
            next_x += each_x
        else:
            y += step_y
            next_y += each_y
        yield x, y
