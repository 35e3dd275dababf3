"""The map as the battle has left it: its boards, and height, reach and sight between two places."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import product
from math import cos, radians, sin

from battlemaps.board import ON_FOOT, Board, Link
from battlemaps.gait import Gait
from battlemaps.plan import FEET_PER_SQUARE, BattleMap, Square
from battlemaps.rays import Body
from battlemaps.sight import COVERS, CoverSource, Sightline
from battlemaps.timber import light_of
from companion.rules.battle.encounter import Encounter, Hero, Ladder, StructureState, Unit
from companion.rules.battle.ground import WALLS, MapIndex, apart, gap, ground_of
from companion.rules.battle.space import Place, Space, facing, space_of
from companion.rules.errors import Refusal
from companion.rules.maps import MapStore

TOWER_DEPTH = 2
"""Squares from the front of a siege tower within which it is entered."""
_FEW_LINES = 8
"""So many are quicker one by one than as arrays."""


class Geometry:
    """Answers are worked out when first asked for."""

    def __init__(self, encounter: Encounter, atlas: MapStore) -> None:
        self.encounter, self.atlas = encounter, atlas

    @cached_property
    def ground(self) -> MapIndex:
        return ground_of(self.atlas.map(self.encounter.map_id))

    @property
    def standing_map(self) -> BattleMap:
        """The map, with the houses that fire has reached among its structures."""
        return self.ground.with_houses(
            tuple(filter(self.ground.houses.__contains__, self.encounter.structures))
        )

    @property
    def firelit(self) -> frozenset[Square]:
        """What the fires show. By day that is nothing more."""
        if not self.ground.map.night:
            return frozenset()
        fires = (it for it in self.encounter.structures.values() if it.burning)
        return self.ground.firelit(
            tuple(light_of(self.ground.structures[it.id], (it.dx, it.dy)) for it in fires)
        )

    @cached_property
    def breached(self) -> frozenset[str]:
        return frozenset(key for key, structure in self.encounter.structures.items() if not structure.hp)

    @cached_property
    def gone(self) -> frozenset[str]:
        """The doors and structures that are out of the way."""
        return self.breached.union(self.encounter.open_doors)

    def board_of(self, gait: Gait, links: tuple[Link, ...] = ()) -> Board:
        opened = self.ground.on_the_latch.union(self.encounter.open_doors)
        return self.ground.board(opened, self.breached, links, gait)

    @cached_property
    def level_board(self) -> Board:
        """The board for those of ordinary size who cannot climb ladders."""
        return self.board_of(ON_FOOT)

    @cached_property
    def links(self) -> tuple[Link, ...]:
        """From each ladder's foot to its top and the squares beside that, so one guard cannot cork it."""
        board = self.level_board
        return tuple(
            (foot, square)
            for ladder in self.encounter.ladders
            for foot in self._feet_of(ladder)
            for square in (ladder.top, *(step for step, _ in board.steps(ladder.top)))
            if board.height(square) == board.height(ladder.top)
            and apart(square, ladder.foot) <= apart(ladder.top, ladder.foot)
        )

    def _feet_of(self, ladder: Ladder) -> list[Square]:
        """Nobody stands on a siege tower's squares, so those at its sides count as being in it."""
        gear, board = self.encounter.structures.get(ladder.structure), self.level_board
        if gear is None or gear.id not in self.ground.engines:
            return [ladder.foot]
        body, near = self.squares_of(gear), board.reach(ladder.foot, 2 * TOWER_DEPTH)
        beside = (it for it in near if gap([it], body) == 1 and not board.height(it))
        return [ladder.foot, *(it for it in beside if apart(it, ladder.foot) <= TOWER_DEPTH)]

    @cached_property
    def board(self) -> Board:
        return self.board_of(ON_FOOT, self.links)

    @cached_property
    def screens(self) -> dict[Square, CoverSource]:
        return {
            square: CoverSource(cover, structure.hardness, structure.id)
            for structure in self.encounter.structures.values()
            if structure.hp and structure.kind not in WALLS and structure.id not in self.ground.gates
            if (cover := self.ground.work(structure.id).cover) != "none"
            for square in self.squares_of(structure) + self.behind(structure) * (structure.kind == "mantlets")
        }

    @cached_property
    def under_engines(self) -> dict[Square, StructureState]:
        """The squares that engines fill. Anyone can get past one, but nobody stands on it."""
        return {
            square: structure
            for structure in self.encounter.structures.values()
            if structure.hp and structure.id in self.ground.engines
            for square in self.squares_of(structure)
        }

    @property
    def deep(self) -> frozenset[Square]:
        """Ground that bogs wheels down, such as a moat."""
        return self.ground.deep(self.level_board)

    def linked_to(self, square: Square) -> list[Square]:
        """The other end of each ladder that ends there."""
        return self.board.linked_to(square)

    def squares_of(self, structure: StructureState) -> list[Square]:
        squares, dx, dy = self.ground.structures[structure.id].squares, structure.dx, structure.dy
        return [(x + dx, y + dy) for x, y in squares] if dx or dy else list(squares)

    def behind(self, engine: StructureState, back: int = 1) -> list[Square]:
        """The squares that an engine would fill if it stood so much farther back."""
        angle = radians(self.ground.structures[engine.id].facing)
        dx, dy = round(cos(angle)) * back, round(sin(angle)) * back
        return [(x - dx, y - dy) for x, y in self.squares_of(engine)]

    def elevation(self, thing: Place | Unit | Hero) -> int:
        """Feet above the ground."""
        x, y, _, aloft = space_of(thing) if isinstance(thing, tuple) else thing.space
        return aloft or self.level_board.height((x, y))

    def is_indoors(self, space: Space) -> bool:
        return not space.aloft and space.square in self.ground.roofed

    def floor_under(self, space: Space) -> int:
        """The height of the highest wall-walk, roof or crag under a space."""
        return self.ground.floor_under(self.level_board, space.x, space.y, space.span)

    def flying_at(self, square: Square, span: int, feet: int) -> Space:
        """So high, or as much higher as what lies below calls for. At 0 it lands if it has the room."""
        landed = Space(*square, span)
        fits = not feet and self.board_of(Gait(span)).span(square) == span
        if fits and self.ground.roofed.isdisjoint(landed.squares):
            return landed
        return landed._replace(aloft=max(feet, self.floor_under(landed) + FEET_PER_SQUARE))

    def distance(self, one: Place, other: Place) -> int:
        """Squares between the nearest parts of two places. Height counts where one of them is flying."""
        one, other = space_of(one), space_of(other)
        return max(apart(*facing(one, other)), self._rise(one, other))

    def _rise(self, one: Space, other: Space) -> int:
        """Squares from the head of the lower to the feet of the higher. Each is as tall as it is wide."""
        if not (one.aloft or other.aloft):
            return 0
        (low, tall), (high, _) = sorted((self.elevation(each), each.span) for each in (one, other))
        return -((low - high) // FEET_PER_SQUARE) - tall + 1

    def in_reach(self, one: Place, other: Place, reach: int, ignoring: str | None = None) -> bool:
        """Whether a weapon of this reach strikes from one to the other, `ignoring` one structure."""
        one, other = space_of(one), space_of(other)
        flying = one.aloft or other.aloft
        near, far = facing(one, other)
        if not flying and far in self.board.linked_to(near):
            return True
        if apart(near, far) > reach or self._rise(one, other) > reach:
            return False
        in_the_open = flying and not (self.is_indoors(one) or self.is_indoors(other))
        above = max(self.elevation(one), self.elevation(other)) if in_the_open else None
        return not self.ground.sight.parted(
            near, far, self.gone | {ignoring} if ignoring else self.gone, above
        )

    def look(self, viewer: Place, target: Place) -> Sightline:
        """A large creature looks, and is seen, by whichever of its corners has the least cover."""
        one, other = space_of(viewer), space_of(target)
        heights = self.elevation(one), self.elevation(other)
        flying = bool(one.aloft or other.aloft) and not (self.is_indoors(one) or self.is_indoors(other))
        lines = []
        for ray in _rays(one, other):
            line = self.ground.sight.look(
                *ray, heights=heights, gone=self.gone, screens=self.screens, flying=flying
            )
            if line.cover == "none":
                return line
            lines.append(line)
        return min(lines, key=lambda each: COVERS.index(each.cover))

    def hidden(self, viewers: Sequence[Space], targets: Sequence[Space]) -> list[list[bool]]:
        """Whether `look` would find full cover, with a row for each viewer and a column for each target."""
        if len(viewers) * len(targets) <= _FEW_LINES:
            return [[not self.look(viewer, target).clear for target in targets] for viewer in viewers]
        bodies = [
            Body(it.x, it.y, it.span, self.elevation(it), it.aloft > 0, self.is_indoors(it))
            for it in (*viewers, *targets)
        ]
        return self.ground.sight.rays.hidden(
            (*bodies[: len(viewers)],), (*bodies[len(viewers) :],), self.gone
        )

    def sees_structure(self, viewer: Place, structure: StructureState) -> Square | None:
        """The nearest square of a structure, if it can be seen."""
        space = space_of(viewer)
        x, y = space.square
        square = min(self.squares_of(structure), key=lambda it: max(abs(it[0] - x), abs(it[1] - y)))
        seen = (space.aloft and self.look(space, square).clear) or self.ground.sight.sees_structure(
            space.nearest(square), square, structure.id, height=self.elevation(space), gone=self.gone
        )
        return square if seen else None

    def route(
        self,
        board: Board,
        goals: Iterable[Square],
        barred: Iterable[Square] = (),
        until: Square | None = None,
    ) -> dict[Square, int]:
        """`Board.distances`, with figures left aside."""
        return self.ground.route(board, frozenset(goals), frozenset(barred), until)

    def check_on_map(self, square: Square) -> None:
        width, height = self.ground.map.width, self.ground.map.height
        if not (0 <= square[0] < width and 0 <= square[1] < height):
            raise Refusal(
                "off_map", f"({square[0]}, {square[1]}) is off the map, which is {width} by {height}."
            )


def _rays(one: Space, other: Space) -> Iterable[tuple[Square, Square]]:
    """Between their nearest squares, and then from each corner."""
    near, far = facing(one, other)
    if one.span == 1 == other.span:
        return [(near, far)]
    return dict.fromkeys([(near, far), *product(one.corners, [far]), *product([near], other.corners)])
