"""A battle map made ready for play, and remembered between commands because that takes a while."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import product
from math import atan2, ceil, cos, dist, floor, inf, radians, sin

import numpy as np

from battlemaps.board import ON_FOOT, Board, Link
from battlemaps.catalogue import Work
from battlemaps.gait import Gait
from battlemaps.grid import survey
from battlemaps.landmarks import WORKS
from battlemaps.plan import BattleMap, Light, Square, Structure
from battlemaps.sight import Sight
from battlemaps.timber import burns, houses_of, with_houses
from companion.rules.battle.vision import Vision

WALLS = ("wall", "palisade")
DIFFICULT = 2
ROUTE_SQUARES = 600_000
"""The routes that are remembered hold at most about so many squares between them."""
GATEWAY = 8
"""Squares within which gates count as one way in."""


class MapIndex:
    """Everything about a map that no battle changes."""

    def __init__(self, battle_map: BattleMap) -> None:
        self.map = battle_map
        self.houses = houses_of(battle_map)
        self.structures = {structure.id: structure for structure in battle_map.structures} | self.houses
        self.with_houses = lru_cache(maxsize=4)(self._with_houses)
        self.firelit = lru_cache(maxsize=8)(_firelit)
        self.doors = {door.id: door for door in battle_map.doors}
        self.wards = {key: self.work(key) for key in self.structures if self.work(key).aura}
        self.board = lru_cache(maxsize=64)(self._board)
        routes = max(64, ROUTE_SQUARES // (battle_map.width * battle_map.height))
        self.route = lru_cache(maxsize=routes)(_route)
        self.walk = lru_cache(maxsize=2048)(Board.reach)
        """Its answers are shared, like those of `route`, so they are only to be read."""
        self.sides = lru_cache(maxsize=256)(self._sides)
        self.reached = lru_cache(maxsize=16)(self._reached)
        self.floor_under = lru_cache(maxsize=8192)(self._floor_under)
        self.deep = lru_cache(maxsize=4)(_deep)

    @cached_property
    def sight(self) -> Sight:
        return Sight(self.map)

    @cached_property
    def vision(self) -> Vision:
        return Vision(self.map, self.lit if self.map.night else (), self.structures)

    @cached_property
    def doorsteps(self) -> dict[str, list[Square]]:
        """The square on each side of each door."""
        steps = {}
        for key, door in self.doors.items():
            (ax, ay), (bx, by) = door.line[0], door.line[-1]
            x, y, angle = (ax + bx) / 2, (ay + by) / 2, atan2(by - ay, bx - ax)
            steps[key] = [(floor(x - out * sin(angle)), floor(y + out * cos(angle))) for out in (-0.75, 0.75)]
        return steps

    @cached_property
    def gates(self) -> frozenset[str]:
        """The doors that are structures, and so are barred against whoever is outside."""
        return frozenset(self.doors.keys() & self.structures.keys())

    @cached_property
    def on_the_latch(self) -> frozenset[str]:
        """The doors that open for whoever walks through. On a GM's own map, a fight goes indoors."""
        return frozenset(self.doors.keys() - self.gates if self.map.picture else ())

    @cached_property
    def engines(self) -> frozenset[str]:
        """The works that fill their squares. Ladders do not, as their crew carries them."""
        return frozenset(
            key
            for key, placed in self.structures.items()
            if (self.work(key).crew or self.work(key).aura)
            and key not in self.gates
            and placed.art != "ladders"
        )

    @cached_property
    def roofed(self) -> frozenset[Square]:
        return frozenset((x, y) for y, x in np.argwhere(survey(self.map).roofed).tolist())

    @cached_property
    def tops(self) -> dict[Square, int]:
        """The height of each square of roof, wall and crag."""
        tops = survey(self.map).tops
        return {(x, y): int(tops[y, x]) for y, x in np.argwhere(tops).tolist()}

    @cached_property
    def wall_height(self) -> int:
        """Of the lowest wall, in feet. Whoever flies higher sees over it, and is seen."""
        return self.map.wall_height

    @cached_property
    def inside(self) -> frozenset[Square]:
        """Where the defenders can walk without opening a gate."""
        board = self.board(frozenset(self.doors.keys() - self.gates), frozenset(), ())
        return frozenset(board.distances(post.square for post in self.map.posts if post.side == "defender"))

    @cached_property
    def outside(self) -> frozenset[Square]:
        """The same for the attackers. The passage between a gate and its portcullis is in neither."""
        board = self.board(frozenset(self.doors.keys() - self.gates), frozenset(), ())
        return frozenset(board.distances(post.square for post in self.map.posts if post.side == "attacker"))

    @cached_property
    def gateway(self) -> frozenset[str]:
        """The main gate and those in line with it, such as its drawbridge and portcullis."""
        return frozenset(
            key for key in self.gates if gap(self.structures[key].squares, self.focus) <= GATEWAY
        )

    @cached_property
    def focus(self) -> tuple[Square, ...]:
        return self.map.focus

    @cached_property
    def fronts(self) -> tuple[tuple[Square, ...], ...]:
        """The squares that each front makes for, the main one's first."""
        return (self.focus, *(flank.squares for flank in self.map.flanks))

    def front_at(self, square: Square) -> int:
        if not self.map.flanks:
            return 0
        return min(range(len(self.fronts)), key=lambda at: straightness(square, self.fronts[at][0]))

    def front_name(self, front: int) -> str:
        return self.map.flanks[front - 1].name if front else "the main gate"

    @cached_property
    def lit(self) -> frozenset[Square]:
        """The squares that a fire or a lamp shows at night. One indoors lights only its own building."""
        found: set[Square] = set()
        for light in self.map.lights:
            x, y = light.centre
            source = floor(x), floor(y)
            found.update(
                square
                for square in around(source, ceil(light.radius))
                if dist((square[0] + 0.5, square[1] + 0.5), (x, y)) <= light.radius
                if not (light.building and self.sight.parted(source, square))
            )
        return frozenset(found)

    @cached_property
    def rim(self) -> list[Square]:
        """The squares along the map's edge."""
        width, height = self.map.width, self.map.height
        sides = [(x, y) for x in (0, width - 1) for y in range(1, height - 1)]
        return sides + [(x, y) for x in range(width) for y in (0, height - 1)]

    def work(self, structure: str) -> Work:
        return (
            WORKS["house"]
            if structure in self.houses
            else self.map.catalogue[self.structures[structure].work]
        )

    @cached_property
    def timber(self) -> dict[str, Structure]:
        """What can burn."""
        return {key: it for key, it in self.structures.items() if burns(self.map, it)}

    def _with_houses(self, keys: tuple[str, ...]) -> BattleMap:
        return with_houses(self.map, map(self.houses.__getitem__, keys))

    def _sides(
        self, board: Board, parts: tuple[Square, ...], reach: int, gone: frozenset[str], highest: float = inf
    ) -> set[Square]:
        """Where one can stand to strike a structure on these squares, at so many feet at most."""
        near = {square for part in parts for square in around(part, reach)}
        left = {square for square in near if board.passable(square) and board.height(square) <= highest}
        found: set[Square] = set()
        for part in parts:
            beside = [square for square in around(part, reach) if square in left and square not in found]
            found.update(square for square in beside if not self.sight.parted(square, part, gone))
        return found

    def _floor_under(self, board: Board, x: int, y: int, span: int) -> int:
        return max(
            board.height(each) if board.passable(each) and each not in self.roofed else self.tops.get(each, 0)
            for each in product(range(x, x + span), range(y, y + span))
        )

    def _reached(self, board: Board) -> frozenset[Square]:
        """The part of the defenders' ground that the attackers can walk to."""
        posts = frozenset(post.square for post in self.map.posts if post.side == "attacker")
        return self.inside.intersection(self.route(board, posts, frozenset(), None))

    def _board(
        self, opened: frozenset[str], breached: frozenset[str], links: tuple[Link, ...], gait: Gait = ON_FOOT
    ) -> Board:
        return Board(self.map, opened, breached, links, gait)


def _route(
    board: Board, goals: frozenset[Square], barred: frozenset[Square], until: Square | None = None
) -> dict[Square, int]:
    return board.distances(goals - barred, barred, until)


def _firelit(fires: tuple[Light, ...]) -> frozenset[Square]:
    return frozenset(
        square
        for (x, y), radius in ((it.centre, it.radius) for it in fires)
        for square in around((floor(x), floor(y)), ceil(radius))
        if dist((square[0] + 0.5, square[1] + 0.5), (x, y)) <= radius
    )


def _deep(board: Board) -> frozenset[Square]:
    squares = product(range(board.map.width), range(board.map.height))
    return frozenset(square for square in squares if board.cost(square) > DIFFICULT)


_recent: list[MapIndex] = []


def ground_of(battle_map: BattleMap) -> MapIndex:
    for ground in _recent:
        if ground.map is battle_map:
            return ground
    ground = MapIndex(battle_map)
    _recent[:] = [ground, *_recent[:2]]
    return ground


def apart(one: Square, other: Square) -> int:
    """Squares between two places as the crow flies, with a diagonal counting 1."""
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def gap(these: Iterable[Square], those: Iterable[Square]) -> int:
    """The least distance between two groups of squares."""
    return _gap(tuple(these), tuple(those))


@lru_cache(maxsize=256)
def _gap(these: tuple[Square, ...], those: tuple[Square, ...]) -> int:
    # Every order asks this of every target, so most pairs are dismissed on one axis alone.
    least = inf
    for x, y in these:
        for u, v in those:
            if -least < x - u < least and -least < y - v < least:
                least = max(abs(x - u), abs(y - v))
    return int(least)


def between(one: Square, other: Square) -> Iterator[Square]:
    """The squares that a straight line passes on its way, without its two ends."""
    steps, dx, dy = apart(one, other), other[0] - one[0], other[1] - one[1]
    for step in range(1, steps):
        yield one[0] + round(dx * step / steps), one[1] + round(dy * step / steps)


def straightness(one: Square, other: Square) -> int:
    """Breaks ties between squares that are equally far by the grid, for the one that looks nearer."""
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2


def around(square: Square, radius: int = 1) -> Iterator[Square]:
    """A square and those within `radius` of it."""
    for y in range(square[1] - radius, square[1] + radius + 1):
        for x in range(square[0] - radius, square[0] + radius + 1):
            yield x, y


def ahead_of(structure: Structure, square: Square) -> float:
    """How far in front of a structure's middle a square lies, where the map has it. Behind is below 0."""
    angle = radians(structure.facing)
    x, y = square[0] + 0.5 - structure.centre[0], square[1] + 0.5 - structure.centre[1]
    return x * cos(angle) + y * sin(angle)
