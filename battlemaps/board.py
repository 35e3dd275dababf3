"""The map as squares to walk on, for one state of its doors, breaches and ladders."""

import heapq
import math
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import cast

import numpy as np

from battlemaps.catalogue import Cover
from battlemaps.flood import Flood
from battlemaps.gait import Gait, climbs, footprints, shifted
from battlemaps.grid import DIRECTIONS, FOOTING_COST, Floats, Ints, Mask, TerrainGrid, survey
from battlemaps.plan import Barrier, BattleMap, Square

Link = tuple[Square, Square]

LINK_COST = 4
"""Squares of movement to climb a ladder or cross from a siege tower."""
RUBBLE_HEIGHT = 5
LADDER_REACH = 4
ON_FOOT = Gait()


class Board:
    """Costs are in squares of movement, and a diagonal step costs the same as a straight one.

    `opened` names the doors that stand open (by default, those that start so), `breached` the
    structures at 0 hit points, and `links` the pairs of squares that a ladder or siege tower joins.
    Tokens and engines move, so they are not on the board: pass their squares as `blocked`.

    `gait` is whose board it is. A large creature's square is the top left one of its footprint.
    """

    def __init__(
        self,
        battle_map: BattleMap,
        opened: Iterable[str] | None = None,
        breached: Iterable[str] = (),
        links: Iterable[Link] = (),
        gait: Gait = ON_FOOT,
    ) -> None:
        self.map, self.gait = battle_map, gait
        self.opened = frozenset(battle_map.open_doors if opened is None else opened)
        self.breached = frozenset(breached)
        self._width, self._depth = battle_map.width, battle_map.height
        ground = survey(battle_map)
        cost, height = ground.cost.astype(float), ground.height.copy()
        self._cover = dict(ground.cover)
        self._apply_structures(cost, height)
        exits = self._open_ways(ground, cost)
        spans, rests = (cost > 0).astype(np.intp), cost > 0
        if gait.span > 1:
            cost, exits, spans, rests = footprints(cost, exits, gait.span, squeezes=not gait.flies)

        # Whole numbers add up faster, and only a swimmer's costs have fractions.
        costs = cost if gait.swim else cost.astype(np.intp)
        self._cost: Sequence[float] = costs.ravel().tolist()
        self._height: list[int] = height.ravel().tolist()
        self._exits: list[int] = exits.ravel().tolist()
        self._spans, self._rests = spans.astype(np.uint8).tobytes(), rests.tobytes()
        offsets = [dy * self._width + dx for dx, dy in DIRECTIONS]
        self._offsets: list[tuple[int, ...]] = [()]
        for offset in offsets:
            self._offsets += [(*known, offset) for known in self._offsets]
        ways: list[tuple[int, int, float]] = [
            (self._cell(foot), self._cell(top), LINK_COST)
            for foot, top in links
            if self.passable(foot) and self.passable(top)
        ]
        self._links: dict[int, list[tuple[int, float]]] = {}
        for one, other, price in (*ways, *(climbs(rests, height, ground.roofed, gait) if gait.climb else ())):
            self._links.setdefault(one, []).append((other, price))
            self._links.setdefault(other, []).append((one, price))
        self._climbs = {cell: [other for other, _ in ends] for cell, ends in self._links.items()}
        for near, far in battle_map.crossings if gait.span == 1 and not gait.flies else ():
            if (
                self.passable(near)
                and self.passable(far)
                and self.height(near) > RUBBLE_HEIGHT < self.height(far)
            ):
                self._links.setdefault(self._cell(near), []).append((self._cell(far), _apart(near, far)))
                self._links.setdefault(self._cell(far), []).append((self._cell(near), _apart(near, far)))
        self._flood = Flood(costs, exits, offsets, self._links)

    @cached_property
    def barriers(self) -> tuple[Barrier, ...]:
        """The barriers that are neither open nor breached."""
        return tuple(barrier for barrier in self.map.barriers if self._stands(barrier))

    def contains(self, square: Square) -> bool:
        return 0 <= square[0] < self._width and 0 <= square[1] < self._depth

    def passable(self, square: Square) -> bool:
        return self.span(square) > 0

    def cost(self, square: Square) -> int:
        """What entering a square costs, or 0 if nobody can stand in it."""
        return math.ceil(self._cost[self._cell(square)]) if self.contains(square) else 0

    def span(self, square: Square) -> int:
        """The squares a side that the creature takes up there: one less if it squeezes, 0 if it cannot."""
        x, y = square
        return self._spans[y * self._width + x] if 0 <= x < self._width and 0 <= y < self._depth else 0

    def rests(self, square: Square) -> bool:
        """Whether a move can end there. Nobody stays squeezed where there is room beside them."""
        x, y = square
        return 0 <= x < self._width and 0 <= y < self._depth and self._rests[y * self._width + x] > 0

    def covering(self, squares: Iterable[Square]) -> set[Square]:
        """The squares from which the creature's footprint would lie on one of these."""
        if self.gait.span == 1:
            return set(squares)
        return set(map(self._square, self._covering(squares)))

    def height(self, square: Square) -> int:
        """The floor's height in feet."""
        x, y = square
        return self._height[y * self._width + x] if 0 <= x < self._width and 0 <= y < self._depth else 0

    def cover(self, square: Square) -> Cover:
        """What the prop, fence, rubble or fixed work in a square gives against a shot that crosses it."""
        return self._cover.get(square, "none")

    def steps(self, square: Square) -> list[tuple[Square, int]]:
        """The squares one step away, each with its cost."""
        if not self.contains(square):
            return []
        return [(self._square(cell), math.ceil(cost)) for cell, cost in self._steps(self._cell(square))]

    def linked_to(self, square: Square) -> list[Square]:
        """The other end of each ladder or climb that ends there."""
        links = self._climbs.get(self._cell(square)) if self._climbs and self.contains(square) else None
        return [self._square(cell) for cell in links] if links else []

    def reach(
        self, start: Square, squares: float = math.inf, blocked: Iterable[Square] = ()
    ) -> dict[Square, int]:
        """Every square within so much movement, with its cost, nearest first."""
        return self._spread([start], squares, blocked, outward=True)

    def distances(
        self, goals: Iterable[Square], blocked: Iterable[Square] = (), until: Square | None = None
    ) -> dict[Square, int]:
        """What it costs to get to the nearest goal, from every square with a way no longer than `until`'s."""
        return self._spread(goals, math.inf, blocked, outward=False, until=[until] if until else [])

    def path(
        self, start: Square, goal: Square | Iterable[Square], blocked: Iterable[Square] = ()
    ) -> list[Square] | None:
        """A cheapest way from `start` to the goal, or the nearest of several. None if there is none."""
        goals, barred = _several(goal), self._covering(blocked)
        if start in goals:
            return [start]
        ends = {cell for cell in self._cells(goals) - barred if self._cost[cell]}
        if not ends or not self.contains(start):
            return None
        xs, ys = zip(*map(self._square, ends), strict=True)
        left, top, right, bottom = min(xs), min(ys), max(xs), max(ys)
        # A link can be longer than it costs, and an estimate must never be too high.
        saving = sum(
            max(0, _apart(self._square(cell), self._square(other)) - price)
            for cell, others in self._links.items()
            for other, price in others
        )
        first = self._cell(start)
        best: dict[int, float] = {first: 0}
        came_from = {first: first}
        queue: list[tuple[float, int, float, int]] = [(0, 0, 0, first)]
        while queue:
            _, _, spent, cell = heapq.heappop(queue)
            if cell in ends:
                return self._retrace(came_from, cell)
            if spent > best[cell]:
                continue
            for step, cost in self._steps(cell):
                total = spent + cost
                if step not in barred and total < best.get(step, total + 1):
                    best[step], came_from[step] = total, cell
                    y, x = divmod(step, self._width)
                    dx, dy = max(left - x, x - right, 0), max(top - y, y - bottom, 0)
                    heapq.heappush(queue, (total + max(dx - saving, dy - saving, 0), dx + dy, total, step))
        return None

    @cached_property
    def footholds(self) -> tuple[Link, ...]:
        """Where a ladder can stand: a square outside a whole wall section, and the square it leads up to."""
        found: dict[Square, Square] = {}
        for section in self.map.structures:
            if section.art not in ("wall", "palisade") or section.id in self.breached:
                continue
            out_x, out_y = math.cos(math.radians(section.facing)), math.sin(math.radians(section.facing))
            for top in sorted(
                filter(self.passable, section.squares), key=lambda s: -s[0] * out_x - s[1] * out_y
            ):
                for distance in range(1, LADDER_REACH + 1):
                    foot = top[0] + round(out_x * distance), top[1] + round(out_y * distance)
                    if self.passable(foot):
                        if self.height(foot) == 0:
                            found.setdefault(foot, top)
                        break
        return tuple(found.items())

    def ladder(self, near: Square) -> Link | None:
        """The foothold whose foot is nearest to a square, however far that is."""
        return min(self.footholds, key=lambda link: math.dist(link[0], near), default=None)

    def _stands(self, barrier: Barrier) -> bool:
        return barrier.structure not in self.breached and not (
            barrier.kind == "door" and barrier.id in self.opened
        )

    def _open_ways(self, ground: TerrainGrid, cost: Floats) -> Ints:
        """Each single square's exits. Sets its cost where a barrier or the gait changes that."""
        if self.gait.flies:
            cost[:] = 1
            return _exits(cost > 0, cost == 0)
        standing = np.array([self._stands(barrier) for barrier in self.map.barriers], bool)
        crowded, cuts = (
            ground.crowded[standing[ground.crowded[:, 0]]],
            ground.cuts[standing[ground.cuts[:, 0]]],
        )
        if self.gait.swim:
            stroke = self.gait.cost(self.gait.swim)
            cost[ground.water] = np.where(cost > 0, np.minimum(cost, stroke), stroke)[ground.water]
            # The water's edge is a barrier to others.
            rock = np.array([barrier.kind == "rock" for barrier in self.map.barriers], bool)
            shore = np.logical_or.reduce([shifted(ground.water, *way) for way in DIRECTIONS]).ravel()
            steps = np.array([dy * self._width + dx for dx, dy in DIRECTIONS])
            ends = (cuts[:, 1] + steps[cuts[:, 2]]) % len(shore)
            cuts = cuts[~(rock[cuts[:, 0]] & (shore[cuts[:, 1]] | shore[ends]))]
            crowded = crowded[~(rock[crowded[:, 0]] & shore[crowded[:, 1]])]
        obstacles = (cost == 0) & ~ground.masonry
        cost.flat[crowded[:, 1]] = 0
        exits = _exits(cost > 0, obstacles)
        np.bitwise_and.at(exits.ravel(), cuts[:, 1], ~(1 << cuts[:, 2]))
        return exits

    def _apply_structures(self, cost: Floats, height: Ints) -> None:
        for structure in self.map.structures:
            if structure.id in self.breached:
                continue
            if structure.art == "drawbridge" and structure.id not in self.opened:
                continue
            for x, y in structure.squares if structure.art == "drawbridge" else ():
                cost[y, x] = 1
            if structure.footing != "clear":
                cover = self.map.catalogue[structure.work].cover
                for x, y in structure.squares:
                    cost[y, x] = cost[y, x] and FOOTING_COST[structure.footing]
                    if cover != "none":
                        self._cover[x, y] = cover
        for structure in self.map.structures:
            if structure.id in self.breached:
                for x, y in structure.rubble:
                    cost[y, x] = FOOTING_COST["difficult"]
                    if structure.art in ("wall", "palisade"):
                        height[y, x] = min(height[y, x], RUBBLE_HEIGHT)

    def _cell(self, square: Square) -> int:
        return square[1] * self._width + square[0]

    def _cells(self, squares: Iterable[Square]) -> set[int]:
        width, depth = self._width, self._depth
        return {y * width + x for x, y in squares if 0 <= x < width and 0 <= y < depth}

    def _covering(self, squares: Iterable[Square]) -> set[int]:
        if self.gait.span == 1:
            return self._cells(squares)
        width, spans, span = self._width, self._spans, range(self.gait.span)
        # A footprint that would run past the map's edge has no span, so no row wraps into the next.
        back = [(dy * width + dx, max(dx, dy)) for dy in span for dx in span]
        return {
            cell - offset
            for cell in self._cells(squares)
            for offset, far in back
            if cell >= offset and spans[cell - offset] > far
        }

    def _square(self, cell: int) -> Square:
        return cell % self._width, cell // self._width

    def _steps(self, cell: int) -> list[tuple[int, float]]:
        costs = self._cost
        steps = [(cell + offset, costs[cell + offset]) for offset in self._offsets[self._exits[cell]]]
        return steps + self._links[cell] if cell in self._links else steps

    def _spread(
        self,
        starts: Iterable[Square],
        limit: float,
        blocked: Iterable[Square],
        *,
        outward: bool,
        until: Iterable[Square] = (),
    ) -> dict[Square, int]:
        cells, costs = self._flood.spread(
            self._cells(starts), limit, self._covering(blocked), outward=outward, until=self._cells(until)
        )
        return dict(zip(map(_squares(self._width, self._depth).__getitem__, cells), costs, strict=True))

    def _retrace(self, came_from: dict[int, int], cell: int) -> list[Square]:
        cells = [cell]
        while came_from[cells[-1]] != cells[-1]:
            cells.append(came_from[cells[-1]])
        return [self._square(cell) for cell in reversed(cells)]


@lru_cache(maxsize=4)
def _squares(width: int, height: int) -> list[Square]:
    """By cell. Searches share these, and do not each make their own."""
    return [(x, y) for y in range(height) for x in range(width)]


def _apart(one: Square, other: Square) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def _several(goal: Square | Iterable[Square]) -> list[Square]:
    if isinstance(goal, tuple) and goal and isinstance(goal[0], int):
        return [cast(Square, goal)]
    return list(cast(Iterable[Square], goal))


def _exits(passable: Mask, obstacles: Mask) -> Ints:
    """For each cell, a bit for every direction that leads to a square in which one can stand.

    A token that was dropped where nobody can stand can still step out.
    """
    exits = np.zeros(passable.shape, np.intp)
    for bit, (dx, dy) in enumerate(DIRECTIONS):
        leads = shifted(passable, dx, dy)
        if dx and dy:
            leads = leads & ~(shifted(obstacles, dx, 0) & shifted(obstacles, 0, dy))
        exits[leads] |= 1 << bit
    return exits
