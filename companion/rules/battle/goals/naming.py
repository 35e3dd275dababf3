"""What a GM's word means on this field: a structure, someone who fights, or a place."""

from collections.abc import Iterator
from difflib import get_close_matches
from math import floor
from typing import NamedTuple

from battlemaps.plan import Building, Square
from companion.rules.base import SIDES, Side
from companion.rules.battle.battlefield import Battlefield, Figure
from companion.rules.battle.bestiary import stem_of
from companion.rules.battle.encounter import Encounter, Platoon, StructureState, Swarm, Unit
from companion.rules.battle.ground import around, straightness
from companion.rules.battle.unit_types import stats_of
from companion.rules.errors import Refusal
from companion.rules.ids import fold

LEADER = "leader"
"""The key for all of a side's leaders."""

_LEADER_WORDS = (LEADER, "leaders", "commander", "general", "generals")
_EDGES = {
    "north": 0,
    "east": 90,
    "south": 180,
    "west": 270,
    "top": 0,
    "right": 90,
    "bottom": 180,
    "left": 270,
}


class Named(NamedTuple):
    key: str
    name: str
    """As it reads within a sentence."""
    side: Side


def plain(word: str) -> str:
    return fold(word).removeprefix("the-")


def figures_named(encounter: Encounter, key: str, side: Side) -> list[Figure]:
    """Standing, fallen or gone."""
    if hero := encounter.heroes.get(key):
        return [hero]
    platoons = {it.id for it in encounter.platoons.values() if it.side == side and _answers_to(it, key)}
    units = (it for it in encounter.units if it.platoon in platoons or it.id == key)
    return [it for it in units if not (isinstance(it, Swarm) and it.merged_into)]


def is_named(encounter: Encounter, unit: Unit, key: str | None) -> bool:
    """Whether it could be among the `figures_named`."""
    return key is not None and (key == unit.id or _answers_to(encounter.platoons[unit.platoon], key))


def _answers_to(platoon: Platoon, key: str) -> bool:
    return key in (platoon.id, platoon.type, platoon.general) or bool(key == LEADER and platoon.general)


def is_due(encounter: Encounter, key: str, side: Side) -> bool:
    """Whether more of a unit type have yet to arrive."""
    return any(key in wave.units for wave in encounter.waiting(side))


def structure_named(field: Battlefield, word: str) -> Named | None:
    structures, wanted = field.encounter.structures, plain(word)
    main = structures.get(field.ground.map.main_gate) if wanted in ("gate", "main-gate", "gates") else None
    matches = (
        it
        for spelling in (lambda it: it.id, lambda it: it.name, lambda it: field.ground.structures[it.id].work)
        for it in structures.values()
        if fold(spelling(it)) == wanted
    )
    found = structures.get(word) or main or next(matches, None)
    return Named(found.id, in_a_sentence(found), found.side) if found else None


def in_a_sentence(thing: StructureState | Building) -> str:
    name = thing.name
    if not name[1:].islower():
        return name
    return name.lower() if name[-1].isdigit() else f"the {name.lower()}"


def fighter_named(field: Battlefield, word: str, sides: tuple[Side, ...] = SIDES) -> Named | None:
    """A character, a leader, a platoon, one unit, or all of a unit type, those still to come included."""
    return next((found for side in sides for found in _fighters(field, word, side)), None)


def _fighters(field: Battlefield, word: str, side: Side) -> Iterator[Named]:
    encounter, wanted = field.encounter, plain(word)
    platoons = [it for it in encounter.platoons.values() if it.side == side]
    if wanted in _LEADER_WORDS and any(it.general for it in platoons):
        yield Named(LEADER, "the enemy's leader" if side == "enemy" else "the party's general", side)
    for hero in encounter.heroes.values() if side == "party" else ():
        if wanted in (fold(hero.id), plain(hero.name)):
            yield Named(hero.id, hero.name, side)
    for it in platoons:
        if wanted in (fold(it.id), plain(it.name), fold(it.general or it.id)):
            titled = it.general and it.name in ("General", "Enemy General")
            yield Named(it.id, f"the {it.name.lower()}" if titled else it.name, side)
    if (unit := field.units.get(word)) and unit.side == side:
        yield Named(unit.id, field.name_of(unit), side)
    types = {it.type for it in platoons} | {key for wave in encounter.waiting(side) for key in wave.units}
    names = {key: stats_of(field.context.unit_types, key).name for key in sorted(types)}
    for form in (str, stem_of):
        for key, name in names.items():
            if form(wanted) in (form(fold(key)), form(fold(name))):
                yield Named(key, f"the {name.lower()}", side)


def building_named(field: Battlefield, word: str) -> Building | None:
    buildings, wanted = field.ground.map.buildings, plain(word)
    return next((it for it in buildings if wanted in (fold(it.id), fold(it.name), it.kind)), None)


def unknown(field: Battlefield, word: str, what: str, sides: tuple[Side, ...] = SIDES) -> Refusal:
    encounter = field.encounter
    names = [it.name for it in encounter.structures.values() if it.side in sides]
    names += [it.name if it.general else it.type for it in encounter.platoons.values() if it.side in sides]
    names += [key for side in sides for wave in encounter.waiting(side) for key in wave.units]
    spelt = {fold(name): name for name in names}
    nearest = ", ".join(spelt[key] for key in get_close_matches(plain(word), spelt, 8, 0))
    return Refusal(
        "not_found", f"There is no '{word}' {what}.{f' The nearest are {nearest}.' * bool(nearest)}"
    )


def standing_room(field: Battlefield, square: Square) -> Square:
    """That square or, if nobody can stand on it, the nearest where they can."""
    field.check_on_map(square)
    near = sorted(around(square, 12), key=lambda it: straightness(it, square))
    return next(filter(field.level_board.passable, near), square)


def middle_of(field: Battlefield, structure: StructureState) -> Square:
    x, y = field.ground.structures[structure.id].centre
    size = field.ground.map
    return min(max(floor(x) + structure.dx, 0), size.width - 1), min(
        max(floor(y) + structure.dy, 0), size.height - 1
    )


def doorstep_of(field: Battlefield, building: Building) -> Square:
    """Platoons do not go indoors, so a building is held from the ground before its door."""
    ground, board = field.ground, field.level_board
    doors = (key for key, door in ground.doors.items() if door.building == building.id)
    x, y = (floor(sum(axis) / len(axis)) for axis in zip(*building.outline, strict=True))
    near = sorted(around((x, y), 16), key=lambda it: straightness(it, (x, y)))
    steps = (*(square for key in doors for square in ground.doorsteps[key]), *near)
    outdoors = (it for it in steps if board.passable(it) and it not in ground.roofed and not board.height(it))
    return next(outdoors, rear_of(field, "defender"))


def rear_of(field: Battlefield, role: str) -> Square:
    """Where a side keeps its reserves."""
    battle_map = field.ground.map
    posts = sorted(
        (it for it in battle_map.posts if it.side == role),
        key=lambda it: (it.kind != "rear", it.kind != "reserve"),
    )
    return posts[0].square if posts else standing_room(field, (battle_map.width // 2, battle_map.height // 2))


def place_named(field: Battlefield, word: str, side: Side) -> tuple[Square, str]:
    """A building, a structure, an edge of the map, or a side's `rear`. Gives its name too."""
    wanted = plain(word).removesuffix("-edge")
    if wanted == "rear":
        return rear_of(field, field.role(side)), "the rear"
    if wanted in _EDGES:
        return _edge(field, wanted, side), f"the {wanted} edge"
    if building := building_named(field, word):
        return doorstep_of(field, building), in_a_sentence(building)
    if not (found := structure_named(field, word)):
        raise unknown(field, word, "on this map")
    structure = field.encounter.structures[found.key]
    middle, inside = middle_of(field, structure), field.ground.inside
    within = [it for it in field.squares_of(structure) if it in inside and field.level_board.passable(it)]
    return min(
        within, key=lambda it: straightness(it, middle), default=standing_room(field, middle)
    ), found.name


def _edge(field: Battlefield, word: str, side: Side) -> Square:
    """The middle of that edge, on the side's own ground if that reaches it."""
    ground, battle_map = field.ground, field.ground.map
    turn = (_EDGES[word] + battle_map.north * (word in ("north", "east", "south", "west"))) % 360
    right, bottom = battle_map.width - 1, battle_map.height - 1
    x, y = {0: (right // 2, 0), 90: (right, bottom // 2), 180: (right // 2, bottom), 270: (0, bottom // 2)}[
        turn
    ]
    own = ground.outside if field.role(side) == "attacker" else ground.inside
    edge = [it for it in ground.rim if (it[0] == x if turn % 180 else it[1] == y)]
    level = [it for it in edge if field.level_board.passable(it) and not field.level_board.height(it)]
    return min(
        level or [standing_room(field, (x, y))],
        key=lambda it: (it not in own, it in ground.roofed, straightness(it, (x, y))),
    )
