"""What the players know of a battle. All that they are shown or told is built from `known_to_players`."""

from collections.abc import Iterable, Sequence
from copy import copy
from functools import cached_property, lru_cache, reduce
from operator import attrgetter, or_
from typing import NamedTuple

from battlemaps.landmarks import BUILDINGS
from battlemaps.plan import Square
from companion.rules.base import Side, replaced
from companion.rules.battle.battlefield import Battlefield, Figure
from companion.rules.battle.encounter import Encounter, Hero, Ladder, Platoon, StructureState
from companion.rules.battle.ground import WALLS
from companion.rules.battle.placement import Placement, Presence, placed_again, placements, seen_by
from companion.rules.battle.vision import Area
from companion.rules.command import Who


class Known(Battlefield):
    """A battlefield that holds only what the party sees or remembers, and answers as if that were all.

    Its units are the real ones, so ask `shows_numbers` before passing on a number of theirs.
    """

    def __init__(self, field: Battlefield) -> None:
        super().__init__(field.context, field.atlas)
        self.ground = field.ground
        self.whole = field.encounter
        self.in_sight: Area | None = None
        """None when the house rules show everything."""
        self.out_of_sight: frozenset[str] = frozenset()
        """The structures that are known only as they were last seen."""
        self.all_placed = self.placed = placements(field)
        """For each unit of the whole battle, and of this one."""
        self._shown: Sequence[int] = range(len(self.placed))
        if not self.rules.players_see_all:
            self._heroes_see = reduce(or_, (seen_by(field, it) for it in self.whole.heroes.values()), 0)
            self.in_sight = Area(self.ground.map.width, self.ground.map.height, self._sight(self.all_placed))
            self.encounter = self._narrowed(field, self.in_sight)

    def after_wounds(self, field: Battlefield) -> "Known | None":
        """A much quicker look, for when nothing but the fields of some units has changed since this one.

        It gives None if that has changed what the party sees.
        """
        before, changed = self.all_placed, placed_again(field, self.all_placed)
        if not changed and field.encounter is self.whole:
            return self
        if any(it.presence is not before[at].presence for at, it in changed.items()):
            return None
        placed = replaced(before, changed)
        sight_changed = any(it.sees != before[at].sees for at, it in changed.items())
        if sight_changed and self.in_sight and self._sight(placed) != self.in_sight.bits:
            return None
        shown = {self._shown.index(at): at for at in changed if at in self._shown}
        known = copy(self)
        known.context, known.whole, known.all_placed = field.context, field.encounter, placed
        known.placed = replaced(self.placed, {seen: placed[at] for seen, at in shown.items()})
        units = replaced(self.encounter.units, {seen: known.whole.units[at] for seen, at in shown.items()})
        known.encounter = self.encounter.model_copy(update={"units": units}) if self.fogged else known.whole
        known.figures_changed()
        return known

    @property
    def fogged(self) -> bool:
        return self.in_sight is not None

    @cached_property
    def explored(self) -> Area | None:
        """What is in sight, and all that has been."""
        return self.in_sight and self.in_sight.plus(self.whole.knowledge.explored)

    @property
    def rooms(self) -> dict[str, int]:
        """How many squares have been seen inside each building that has been looked into."""
        return self.ground.vision.rooms_in(self.explored) if self.explored else {}

    def shows_numbers(self, thing: Figure | Platoon) -> bool:
        if isinstance(thing, Hero) or thing.side == "party" or not self.fogged:
            return True
        return thing.type in self.whole.knowledge.types

    def sees_door(self, door: str) -> bool:
        gate = self.whole.structures.get(door)
        if gate:
            return door not in self.out_of_sight
        return self.in_sight is None or self.in_sight.touches(self.ground.doorsteps[door])

    def to_search(self, squares: Iterable[Square]) -> list[Square]:
        if self.in_sight is None or self.explored is None:
            return []
        unwatched = [square for square in squares if square not in self.in_sight]
        return [square for square in unwatched if square not in self.explored] or unwatched

    def remember(self) -> None:
        """Keep what is in sight for when it no longer is."""
        if self.explored is None:
            return
        memory, known = self.whole.knowledge, self.encounter
        memory.explored, memory.open_doors = self.explored.text, list(known.open_doors)
        memory.structures = {
            key: kept if (kept := memory.structures.get(key)) and vars(kept) == vars(it) else it.model_copy()
            for key, it in known.structures.items()
            if it.side == "enemy" and (key in memory.structures or key not in self.out_of_sight)
        }
        memory.ladders = [each for each in known.ladders if each.structure in memory.structures]
        if memory.exposed:
            here = {unit.id: unit.square for unit in self.whole.units}
            memory.exposed = {key: square for key, square in memory.exposed.items() if here[key] == square}

    def _sight(self, placed: list[Placement]) -> int:
        if hidden := set(self.whole.knowledge.hidden):
            placed = [it for it in placed if it.presence.id not in hidden]
        return reduce(or_, filter(None, map(attrgetter("sees"), placed)), self._heroes_see)

    def _narrowed(self, field: Battlefield, sight: Area) -> Encounter:
        whole, memory = self.whole, self.whole.knowledge
        shown, present, unseen = _units_seen(
            tuple([it.presence for it in self.all_placed]),
            sight.bits,
            frozenset(memory.hidden),
            frozenset(memory.revealed),
            frozenset(memory.exposed.items()),
        )
        self._shown, self.placed = shown, [*map(self.all_placed.__getitem__, shown)]
        units = [*map(whole.units.__getitem__, shown)]
        structures, ladders = self._structures_known(sight)
        # A platoon of the party's that has merged away has no units, and is no secret.
        absent = (whole.platoons[key] for key in whole.platoons.keys() - present)
        present |= {p.id for p in absent if p.side == "party" and not field.has_units(p.id)}
        platoons = {
            key: it
            if it.working is None or it.working in structures
            else it.model_copy(update={"working": None})
            for key, it in whole.platoons.items()
            if key in present
        }
        unseen |= (whole.platoons.keys() - present) | (whole.structures.keys() - structures.keys())
        self.unseen = unseen
        return whole.model_copy(
            update={
                "units": units,
                "platoons": platoons,
                "standing": {
                    key: order
                    for key, order in whole.standing.items()
                    if key in platoons and platoons[key].side == "party"
                },
                "structures": structures,
                "ladders": ladders,
                "open_doors": self._doors_known(),
                "order": [key for key in whole.order if key not in unseen],
                "turn": None if whole.turn in unseen else whole.turn,
            }
        )

    def _structures_known(self, sight: Area) -> tuple[dict[str, StructureState], list[Ladder]]:
        whole, memory = self.whole, self.whole.knowledge
        climbed = {each.structure for each in whole.ladders if sight.touches((each.foot, each.top))}
        known, remembered = {}, set()
        footprint, bits, last_seen = self.ground.vision.footprint, sight.bits, memory.structures
        for key, real in whole.structures.items():
            if real.side == "party" or key in climbed or bits & footprint(key, real.dx, real.dy):
                known[key] = real
                continue
            last = last_seen.get(key) or self._as_built(real)
            # An engine that is plainly gone from where it was is forgotten.
            if last and not bits & footprint(key, last.dx, last.dy):
                known[key] = last
                remembered.add(key)
        self.out_of_sight = frozenset(remembered)
        ladders = [each for each in whole.ladders if each.structure in known.keys() - remembered]
        return known, ladders + [each for each in memory.ladders if each.structure in remembered]

    def _as_built(self, real: StructureState) -> StructureState | None:
        """Walls, gates and buildings are taken to be whole until they are seen."""
        if real.kind not in (*WALLS, *BUILDINGS) and real.id not in self.ground.gates:
            return None
        if real.id in self.ground.houses:
            return None
        built = self.ground.structures[real.id]
        return _unharmed(real.id, real.name, real.kind, real.side, built.ac, built.hp, built.hardness)

    def _doors_known(self) -> list[str]:
        last = self.whole.knowledge.open_doors
        believed = set(self.ground.map.open_doors if last is None else last)
        changed = believed.symmetric_difference(self.whole.open_doors)
        return sorted(believed.symmetric_difference(filter(self.sees_door, changed)))


def known_to_players(field: Battlefield) -> Known:
    """The battle as the party knows it at this moment. Ask again after a change."""
    return Known(field)


def known_to(field: Battlefield, who: Who) -> Battlefield:
    """Look up what someone names here, so that an unseen thing is refused as one that does not exist."""
    return field if who.is_gm else known_to_players(field)


def known_to_platoon(field: Battlefield, platoon: Platoon) -> Battlefield:
    """What a platoon goes by when it acts for itself. The GM's platoons know what the GM does."""
    if platoon.side == "enemy" or isinstance(field, Known):
        return field
    known = known_to_players(field)
    return known if known.members(platoon.id) else field


@lru_cache(maxsize=1024)
def _unharmed(key: str, name: str, kind: str, side: Side, ac: int, hp: int, hardness: int) -> StructureState:
    """Shared, so only to be read."""
    return StructureState(id=key, name=name, kind=kind, side=side, ac=ac, hp=hp, max_hp=hp, hardness=hardness)


class _Sighted(NamedTuple):
    indexes: list[int]
    """The party's come first, so that theirs keep their places in the list as enemies come and go."""
    platoons: frozenset[str]
    unseen: frozenset[str]


@lru_cache(maxsize=4)
def _units_seen(
    units: tuple[Presence, ...],
    sight: int,
    hidden: frozenset[str],
    revealed: frozenset[str],
    exposed: frozenset[tuple[str, Square]],
) -> _Sighted:
    own, enemies, unseen = [], [], set()
    for at, it in enumerate(units):
        if it.id in hidden:
            unseen.add(it.id)
        elif it.own:
            own.append(at)
        elif it.covers & sight or (it.covers and (it.id in revealed or (it.id, it.square) in exposed)):
            enemies.append(at)
        else:
            unseen.add(it.id)
    shown = own + enemies
    return _Sighted(shown, frozenset(units[at].platoon for at in shown), frozenset(unseen))
