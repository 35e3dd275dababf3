"""A look at the encounter on its map: who stands where, and what they can reach and see."""

from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, KeysView
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, product
from typing import Any, TypeVar, cast

from battlemaps.board import ON_FOOT, Board
from battlemaps.gait import Gait
from battlemaps.plan import FEET_PER_SQUARE, Role, Square
from companion.rules.base import Side
from companion.rules.battle.conditions import can_move, will_fight
from companion.rules.battle.context import BattleContext
from companion.rules.battle.encounter import Creature, Hero, Platoon, StructureState, Unit
from companion.rules.battle.geometry import Geometry
from companion.rules.battle.ground import apart
from companion.rules.battle.space import Place, Space, space_of
from companion.rules.battle.unit_types import UnitType, stats_of
from companion.rules.errors import Refusal, find
from companion.rules.maps import MapStore

Figure = Unit | Hero
T = TypeVar("T")


@dataclass
class Band:
    """Those who carry out an order together: a platoon, or one character."""

    id: str
    name: str
    side: Side
    members: list[Figure]
    type: UnitType
    hands: int
    """How many can work a structure. A character or a creature counts as a whole crew."""
    bonus: dict[str, int]
    """What they add to a repair or a shove."""
    speed: int = 0
    """In squares. A character walks on the tabletop, so no order of ours moves them."""
    platoon: Platoon | None = None
    gait: Gait = ON_FOOT
    height: int | None = None
    """The feet at which flyers end a move: 0 to land, and by default as they are."""

    @property
    def squares(self) -> list[Square]:
        """Each member's place on its board."""
        return [(member.x, member.y) for member in self.members]

    @property
    def footprint(self) -> list[Square]:
        """Every square under them, from which to measure a distance."""
        if self.gait.span == 1:
            return self.squares
        return [square for member in self.members for square in member.space.squares]

    @property
    def takes_ladders(self) -> bool:
        return takes_ladders(self.type) and not self.gait.flies


@dataclass
class Target:
    """A platoon, a character or a structure, as something to aim at."""

    id: str
    name: str
    side: Side
    squares: list[Square]
    figures: list[Figure]
    structure: StructureState | None = None


WHOLE_CREW = 100
OVERHEAD = 10
"""Feet above the floor at which a flyer is out of a walker's way."""
_CHARACTER = UnitType(name="Character")


def is_up(figure: Figure) -> bool:
    """Whether it is on the map and fighting."""
    return not figure.down if isinstance(figure, Hero) else figure.strength > 0 and not figure.gone


def takes_ladders(stats: UnitType) -> bool:
    return stats.span == 1 and not stats.fly and "mounted" not in stats.traits


def gait_of(stats: UnitType, *, flying: bool) -> Gait:
    walk, climb, swim = (feet // FEET_PER_SQUARE for feet in (stats.speed, stats.climb, stats.swim))
    if flying or not (walk and (climb or swim)):
        return Gait(stats.span, flying)
    return Gait(stats.span, False, walk, climb, swim)


class Battlefield(Geometry):
    """Answers are worked out when first asked for."""

    unseen: frozenset[str] = frozenset()
    """The units, platoons and structures that this look leaves out. See `Known`."""
    overlooked: frozenset[str] = frozenset()
    """Units that are here, but that whoever is acting does not know of."""
    explains = True
    """False while orders are only being tried, so that a refusal need not search for its reason."""

    def __init__(self, context: BattleContext, atlas: MapStore) -> None:
        if context.encounter is None:
            raise Refusal("no_encounter", "No siege is being fought on a battle map.")
        super().__init__(context.encounter, atlas)
        self.context = context
        self.rules = context.battle_rules
        self._kept: dict[Hashable, Any] = {}

    @cached_property
    def units(self) -> dict[str, Unit]:
        return {unit.id: unit for unit in self.encounter.units}

    @cached_property
    def standing_at(self) -> dict[Square, Figure]:
        """Every square that someone stands on or flies over."""
        figures = self.figures()
        large = {square: figure for figure in figures if figure.span > 1 for square in figure.space.squares}
        return {figure.square: figure for figure in figures} | large

    @cached_property
    def reserved(self) -> dict[Square, Hero | StructureState]:
        """Where else no move can end: on an engine, or on a character who is down and may get up."""
        return {
            **{hero.square: hero for hero in self.encounter.heroes.values() if hero.down},
            **self.under_engines,
        }

    @cached_property
    def _ranks(self) -> dict[str, list[Unit]]:
        ranks = defaultdict(list)
        for unit in self.encounter.units:
            ranks[unit.platoon].append(unit)
        return ranks

    def figures(self) -> list[Figure]:
        """Every unit and character who is on the map and fighting."""
        figures: list[Figure] = [*self.encounter.units, *self.encounter.heroes.values()]
        return [figure for figure in figures if is_up(figure)]

    def figures_changed(self) -> None:
        """Call after a figure is added, removed, revived or put in another platoon."""
        self._forget("units", "standing_at", "_ranks", "reserved")

    def structures_changed(self) -> None:
        """Call after a structure falls, rises or moves, or a door or ladder changes."""
        self._forget("breached", "gone", "level_board", "links", "board", "screens", "under_engines")
        self._forget("reserved")

    def paths_changed(self) -> None:
        """Call after a unit gains or loses a condition."""
        self._kept.clear()

    def _forget(self, *names: str) -> None:
        for name in names:
            self.__dict__.pop(name, None)
        self._kept = {}

    def kept(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """An answer that holds until someone or something moves. It is shared, so only to be read."""
        if key not in self._kept:
            self._kept[key] = work_out()
        return cast(T, self._kept[key])

    def put(self, figure: Figure, place: Place) -> None:
        """A `Space` also sets how much room a unit takes and how high it flies."""
        self.lift(figure)
        figure.x, figure.y = place[0], place[1]
        if isinstance(place, Space) and not isinstance(figure, Hero):
            figure.span, figure.aloft = place.span, place.aloft
        if is_up(figure):
            self.standing_at.update(dict.fromkeys(figure.space.squares, figure))

    def lift(self, figure: Figure) -> None:
        """Free a figure's squares."""
        # One who has fallen needs no taking out of an index that is yet to be built.
        if is_up(figure) or "standing_at" in vars(self):
            for square in figure.space.squares:
                if self.standing_at.get(square) is figure:
                    del self.standing_at[square]
        self._kept.clear()

    def span(self, figure: Figure) -> int:
        """Squares a side."""
        return figure.span

    def squares_under(self, figure: Figure) -> list[Square]:
        return figure.space.squares

    def is_squeezing(self, figure: Figure) -> bool:
        if isinstance(figure, Hero) or figure.aloft or figure.span >= (stats := self.stats(figure)).span:
            return False
        return self.board_of(gait_of(stats, flying=False)).span(figure.square) < stats.span

    def is_overhead(self, figure: Figure) -> bool:
        """Whether it flies so high that others walk under it."""
        return figure.aloft > 0 and figure.aloft >= self.floor_under(figure.space) + OVERHEAD

    @property
    def fogged(self) -> bool:
        """Whether there may be more on the field than this look holds."""
        return False

    def shows_numbers(self, thing: Figure | Platoon) -> bool:
        """Whether its hit points, AC and other numbers are known to whoever is looking."""
        return True

    def to_search(self, squares: Iterable[Square]) -> list[Square]:
        """Those of these squares where it is most worth looking for the enemy."""
        return []

    def overlook(self, units: frozenset[str]) -> None:
        if units != self.overlooked:
            self.overlooked = units
            self._kept.clear()

    def expose(self, unit: Unit) -> None:
        """It has given itself away to the players."""
        memory = self.encounter.knowledge
        if unit.id in memory.hidden:
            memory.hidden.remove(unit.id)
        if unit.side == "enemy":
            memory.exposed[unit.id] = unit.square
        self.overlook(self.overlooked - {unit.id})

    def run_into(self, figure: Figure) -> None:
        if not isinstance(figure, Hero):
            self.expose(figure)

    def in_the_way(self) -> dict[Square, Figure]:
        """Who stands where, as far as whoever is acting knows."""
        if not self.overlooked:
            return self.standing_at
        return {square: it for square, it in self.standing_at.items() if it.id not in self.overlooked}

    def role(self, side: Side) -> Role:
        return "attacker" if side == self.encounter.attacker else "defender"

    def stats(self, unit: Unit | Platoon) -> UnitType:
        return stats_of(self.context.unit_types, unit.type)

    def name_of(self, thing: Figure | StructureState) -> str:
        if isinstance(thing, Hero | Creature | StructureState):
            return thing.name
        return self.encounter.platoons[thing.platoon].name

    def members(self, platoon: str) -> list[Unit]:
        return [unit for unit in self._ranks[platoon] if is_up(unit)]

    def has_units(self, platoon: str) -> bool:
        """Standing or fallen."""
        return bool(self._ranks[platoon])

    def platoons(self, side: Side) -> list[Platoon]:
        """Those of a side that have anyone left."""
        return [p for p in self.encounter.platoons.values() if p.side == side and self.members(p.id)]

    def band(self, platoon: Platoon) -> Band:
        members = self.members(platoon.id)
        if not members:
            raise Refusal("platoon_gone", f"{platoon.name} has nobody left on the field.")
        stats = self.stats(platoon)
        heads = sum(unit.strength for unit in members)
        hands = WHOLE_CREW if stats.fielded_as == "creature" else heads
        bonus = {"numbers": min(heads, stats.max)}
        # Those whom the GM has put in the air, as a spell might, fly at their walking speed.
        flying = all(unit.aloft for unit in members) or (
            stats.fly > 0 and not any(self.is_indoors(unit.space) for unit in members)
        )
        speed = ((flying and stats.fly) or stats.speed) // FEET_PER_SQUARE
        gait = gait_of(stats, flying=flying)
        return Band(
            platoon.id, platoon.name, platoon.side, list(members), stats, hands, bonus, speed, platoon, gait
        )

    def band_of_one(self, hero: Hero, bonus: int = 0) -> Band:
        return Band(hero.id, hero.name, "party", [hero], _CHARACTER, WHOLE_CREW, {hero.name: bonus})

    def structure(self, key: str) -> StructureState:
        return find(self.encounter.structures, key, "structure")

    def target(self, key: str) -> Target:
        """A unit stands for its platoon, with that unit first in line."""
        encounter = self.encounter
        if structure := encounter.structures.get(key):
            return Target(key, structure.name, structure.side, self.squares_of(structure), [], structure)
        figures: list[Figure]
        if hero := encounter.heroes.get(key):
            name, figures = hero.name, [hero] if is_up(hero) else []
        else:
            platoon = find(
                encounter.platoons, self.units[key].platoon if key in self.units else key, "target"
            )
            name, figures = platoon.name, list(self.members(platoon.id))
            if key != platoon.id:
                figures.sort(key=lambda figure: figure.id != key)
        if not figures:
            raise Refusal("target_gone", f"{name} is already out of the fight.")
        squares = [(figure.x, figure.y) for figure in figures]
        squares += [square for figure in figures if figure.span > 1 for square in figure.space.squares[1:]]
        return Target(key, name, figures[0].side, squares, figures)

    def foes(self, side: Side) -> list[Target]:
        """The platoons and characters that a side is fighting."""
        keys = [p.id for p in self.encounter.platoons.values() if p.side != side and self.members(p.id)]
        if side == "enemy":
            keys += [hero.id for hero in self.encounter.heroes.values() if is_up(hero)]
        return [self.target(key) for key in keys]

    def foes_near(self, side: Side, place: Place, radius: int = 1, *, lurking: bool = False) -> list[Figure]:
        """Those of the other side whom a weapon of this reach can strike from a place.

        With `lurking`, also those who are overlooked.
        """
        x, y, span, _ = space = space_of(place)
        near = product(range(x - radius, x + span + radius), range(y - radius, y + span + radius))
        there = filter(None, map(self.standing_at.get, chain(near, self.linked_to((x, y)))))
        if not (figures := {f.id: f for f in there if f.side != side}):
            return []
        foes = (f for f in figures.values() if lurking or f.id not in self.overlooked)
        return [foe for foe in foes if self.in_reach(space, foe.space, radius)]

    def can_react(self, unit: Unit) -> bool:
        """A platoon strikes out of turn once in a round."""
        platoon = self.encounter.platoons[unit.platoon]
        spent = 0 < self.encounter.round <= platoon.reacted
        return not spent and platoon.fights and is_up(unit) and will_fight(unit)

    def squares_to_strike(self, target: Target, reach: int = 1, band: Band | None = None) -> set[Square]:
        """Where one of a band, or by default any soldier, can stand to strike a target or touch it."""
        if not target.structure or (band and band.gait != ON_FOOT):
            return set(self.each_square_to_strike(target, reach, band))
        return self.ground.sides(self.board, tuple(target.squares), reach, self.gone | {target.id})

    def each_square_to_strike(
        self, target: Target, reach: int, band: Band | None, among: Container[Square] | None = None
    ) -> Iterator[Square]:
        """The same one at a time, for when the first will do."""
        board = self.board_for(band) if band else self.board
        here = {member.square: member.space for member in band.members} if band else {}
        back, ignoring, found = reach + board.gait.span - 1, target.id if target.structure else None, set()
        for part in [figure.space for figure in target.figures] or map(space_of, target.squares):
            across, down = (range(start - back, start + part.span + reach) for start in part.square)
            for square in (*product(across, down), *(self.linked_to(part.square) if target.figures else ())):
                if square in found or not (among is None or square in among):
                    continue
                if target.figures and square == part.square:
                    continue
                stays = square in here and self.in_reach(here[square], part, reach, ignoring)
                if stays or (
                    board.rests(square) and self.space_to_strike(band, square, part, reach, ignoring)
                ):
                    found.add(square)
                    yield square

    def space_to_strike(
        self, band: Band | None, square: Square, mark: Space, reach: int, ignoring: str | None = None
    ) -> Space | None:
        """How one of a band strikes from a square. A flyer lands, or else hangs level with its mark."""
        spaces: Iterable[Space] = [Space(*square, self.board_for(band).span(square) if band else 1)]
        if band and band.gait.flies:
            level, now = max(FEET_PER_SQUARE, self.elevation(mark)), self.elevation(band.members[0])
            heights = (self.flying_at(square, band.gait.span, feet) for feet in (0, level))
            spaces = (it for it in heights if abs(self.elevation(it) - now) <= band.speed * FEET_PER_SQUARE)
        return next((space for space in spaces if self.in_reach(space, mark, reach, ignoring)), None)

    def board_for(self, band: Band) -> Board:
        if band.gait == ON_FOOT:
            return self.board if band.takes_ladders else self.level_board
        return self.board_of(band.gait, self.links if band.takes_ladders else ())

    def space_at(self, band: Band, member: Figure, square: Square) -> Space:
        """What a member takes up once it has moved to a square."""
        if square == member.square and band.height in (None, member.aloft):
            return member.space
        if band.gait.flies:
            return self.flying_at(
                square, band.gait.span, member.aloft if band.height is None else band.height
            )
        return Space(*square, self.board_for(band).span(square) or member.span)

    def enemy_squares(self, side: Side) -> list[Square]:
        """Those that a side's enemies hold. One who flies overhead holds none."""
        return [
            square
            for square, figure in self.in_the_way().items()
            if figure.side != side and not (figure.aloft and self.is_overhead(figure))
        ]

    def walk(self, band: Band, member: Figure) -> dict[Square, int]:
        """What each square within one move costs a member. Friends can be passed, and enemies flown over."""
        speed = (band.speed // 2 if _prone(member) else band.speed) * can_move(member)
        return self.kept(("walk", member.id, speed), lambda: self._walk(band, member, speed))

    def _walk(self, band: Band, member: Figure, speed: int) -> dict[Square, int]:
        far, side = speed + band.gait.span, band.side
        enemies = [] if band.gait.flies else self.kept(("enemies", side), lambda: self.enemy_squares(side))
        x, y = here = member.square
        near = enemies if band.gait.swim else [s for s in enemies if abs(s[0] - x) < far > abs(s[1] - y)]
        walk = self.ground.walk(self.board_for(band), here, speed, frozenset(near))
        if feared := self._feared_by(member):
            now = apart(feared.square, member.square)
            return {square: cost for square, cost in walk.items() if apart(feared.square, square) >= now}
        return walk

    def _feared_by(self, member: Figure) -> Figure | None:
        """Whoever has frightened it, whom it will go no nearer."""
        lasting = () if isinstance(member, Hero) else member.lasting
        key = next((each.source or "" for each in lasting if each.condition == "frightened"), "")
        feared = key and (self.units.get(key) or self.encounter.heroes.get(key))
        return feared if feared and is_up(feared) else None

    def stops(self, band: Band, member: Figure, passing: Container[str] = ()) -> dict[Square, int]:
        """The part of a member's walk in which its move can end, once those `passing` have left."""
        if passing:
            return self._stops(band, member, passing)
        return self.kept(("stops", member.id, band.speed), lambda: self._stops(band, member, ()))

    def _stops(self, band: Band, member: Figure, passing: Container[str]) -> dict[Square, int]:
        walk, taken, reserved = self.walk(band, member), self.in_the_way(), self.reserved
        if band.gait.span == 1:
            return {
                square: cost
                for square, cost in walk.items()
                if square not in reserved and (square not in taken or not cost or taken[square].id in passing)
            }
        board = self.board_for(band)
        others = (square for square, it in taken.items() if it is not member and it.id not in passing)
        crowded = board.covering((*others, *reserved))
        here = {member.square: 0} if reserved.keys().isdisjoint(member.space.squares) else {}
        return here | {
            square: cost for square, cost in walk.items() if square not in crowded and board.rests(square)
        }

    def reach(self, band: Band) -> KeysView[Square]:
        """The squares where any member can end a move."""
        stops = (self.stops(band, member) for member in band.members)
        return self.kept(("reach", band.id, band.speed), lambda: dict.fromkeys(chain(*stops)).keys())


def _prone(figure: Figure) -> bool:
    return not isinstance(figure, Hero) and "prone" in figure.conditions
