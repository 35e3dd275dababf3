"""How a side's numbers become platoons and tokens (P7)."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import replace
from itertools import permutations, zip_longest
from math import ceil
from string import ascii_uppercase

from battlemaps.errors import MapError
from battlemaps.muster import Kind, muster
from battlemaps.muster import Platoon as Formation
from battlemaps.plan import Square
from companion.rules.base import Side, apportion
from companion.rules.battle.approach import make_approach
from companion.rules.battle.battlefield import Battlefield, takes_ladders
from companion.rules.battle.encounter import (
    MAX_UNITS,
    Creature,
    Force,
    Minion,
    Platoon,
    StandingOrder,
    StructureState,
    Swarm,
    Unit,
)
from companion.rules.battle.fronts import share_fronts
from companion.rules.battle.orders.escalade import CLIMBING_GEAR
from companion.rules.battle.room import admit
from companion.rules.battle.scenario import Levy
from companion.rules.battle.unit_types import default_unit_types, find_type, stats_of
from companion.rules.battle.weapons import fights_both_ways
from companion.rules.errors import Refusal

USUAL_MIX = {
    "attacker": {"infantry": 5, "archers": 3, "pikes": 2},
    "defender": {"infantry": 4, "archers": 4, "pikes": 2},
}
FILE = 5
"""The usual mix is shared out in fives, so that no platoon is a stray man or two."""


def share_out(total: int, shares: Mapping[str, int]) -> dict[str, int]:
    """Whole numbers in proportion to the shares, which add up to the total."""
    return dict(zip(shares, apportion(total, list(shares.values())), strict=True))


def split(count: int, most: int) -> list[int]:
    """As few groups as will do, of even size."""
    groups = ceil(count / most)
    return [count // groups + (index < count % groups) for index in range(groups)]


def usual_army(soldiers: int, role: str) -> dict[str, int]:
    """The types of soldiers of whom nothing is said."""
    army = {key: count * FILE for key, count in share_out(soldiers // FILE, USUAL_MIX[role]).items()}
    army["infantry"] += soldiers % FILE
    return army


def raise_army(field: Battlefield, side: Side, force: Force) -> list[Levy]:
    rules = field.rules
    if any(force.mix.values()):
        soldiers = share_out(force.soldiers, force.mix)
    else:
        soldiers = usual_army(force.soldiers, field.role(side))
    troops = share_out(force.troops, force.troop_mix if any(force.troop_mix.values()) else {"infantry": 1})
    pools = [Levy(side, key, count, "soldier") for key, count in soldiers.items()]
    pools += [Levy(side, key, count, "troop") for key, count in troops.items()]
    fielded = {pool.type: stats_of(field.context.unit_types, pool.type).fielded_as for pool in pools}
    monsters = [pool for pool in pools if fielded[pool.type] == "creature"]
    hordes = [pool for pool in pools if fielded[pool.type] == "swarm"]
    pools = [pool for pool in pools if fielded[pool.type] == "minions"]

    works = _works(field, side)
    crews = _detach_crews(field, side, pools, works)
    spare = rules.single_minions
    for crew in crews:
        crew.swarm = spare - crew.count < min(sum(pool.count for pool in pools), rules.single_minions // 2)
        spare -= 0 if crew.swarm else crew.count
    army = _single_out(pools, spare, rules.platoon_size)
    creatures = _single_out(monsters, rules.most_creatures, rules.platoon_size)
    pools += monsters + hordes
    size = max(rules.platoon_size, ceil(sum(pool.count for pool in pools) / rules.most_swarms))
    swarms = [
        [Levy(side, pool.type, n, pool.origin, swarm=True) for n in split(pool.count, size)] for pool in pools
    ]
    army += [levy for rank in zip_longest(*swarms) for levy in rank if levy]
    army += creatures
    _hand_out_engines(field, side, army, works)
    generals = [
        Levy(side, each.type, 1, "general", name=each.name, general=each.id) for each in force.generals
    ]
    return army + crews + generals


def _single_out(pools: list[Levy], most: int, platoon_size: int) -> list[Levy]:
    """Take so many out of the pools to have a token each, a platoon from each pool in turn."""
    singles = [0] * len(pools)

    def take(index: int, count: int) -> None:
        singles[index] += count
        pools[index].count -= count

    while sum(singles) < most and any(pool.count for pool in pools):
        for index, pool in enumerate(pools):
            take(index, min(most - sum(singles), pool.count, platoon_size))
    # A swarm of two or three is no swarm, so they change places with single minions of a larger pool.
    for index, other in permutations(range(len(pools)), 2):
        strays = pools[index].count
        if 0 < strays < FILE and min(singles[other] - strays, pools[other].count + strays) >= FILE:
            take(index, strays)
            take(other, -strays)
    platoons = (
        [replace(pool, count=count) for count in split(total, platoon_size)]
        for pool, total in zip(pools, singles, strict=True)
    )
    return [levy for rank in zip_longest(*platoons) for levy in rank if levy]


def _works(field: Battlefield, side: Side) -> list[StructureState]:
    structures = field.encounter.structures.values()
    return [
        each for each in structures if each.side == side and each.hp and each.id not in field.ground.gates
    ]


def man_works(field: Battlefield, side: Side, army: list[Levy], manned: Container[str]) -> list[Levy]:
    """Set platoons that are already formed to the other works. Gives the crews that were taken from them."""
    works = [each for each in _works(field, side) if each.id not in manned]
    idle = [levy for levy in army if not levy.working and levy.origin != "ally"]
    crews = _detach_crews(field, side, idle, works)
    _hand_out_engines(field, side, [levy for levy in army if levy.count], works)
    return crews


def _detach_crews(
    field: Battlefield, side: Side, pools: list[Levy], works: list[StructureState]
) -> list[Levy]:
    """Small crews for the works that stay where they are, from at most a third of the army."""
    handy = [pool for pool in pools if takes_ladders(stats_of(field.context.unit_types, pool.type))]
    spare = sum(pool.count for pool in handy) // 3
    crews = []
    for structure in works:
        work = field.ground.work(structure.id)
        if work.crew and (work.aura or (work.weapon and not work.weapon.structures_only)) and handy:
            pool, count = max(handy, key=lambda each: each.count), work.crew + 1
            if count <= min(spare, pool.count, field.rules.platoon_size):
                pool.count, spare = pool.count - count, spare - count
                crews.append(
                    Levy(side, pool.type, count, pool.origin, name=f"{work.name} crew", working=structure.id)
                )
    return crews


def _hand_out_engines(field: Battlefield, side: Side, army: list[Levy], works: list[StructureState]) -> None:
    """Swarms push rams and towers. Ladders go to minions, who fight best on top, and mantlets to archers."""
    for structure in works:
        work = field.ground.work(structure.id)
        shield = structure.kind == "mantlets" and field.role(side) == "attacker"
        if shield or structure.kind in CLIMBING_GEAR or (work.weapon and work.weapon.structures_only):
            able = [
                levy
                for levy in army
                if not levy.working and levy.count >= work.crew
                if bool((stats := stats_of(field.context.unit_types, levy.type)).range) == shield
                or fights_both_ways(stats)
                if takes_ladders(stats)
            ]
            if able:
                light = shield or structure.kind == "ladders"
                min(able, key=lambda levy: levy.swarm == light).working = structure.id


def check_type(field: Battlefield, name: str) -> str:
    """The key of the unit type that is meant."""
    if key := find_type(field.context.unit_types, name):
        return key
    known = ", ".join({**default_unit_types(), **field.context.unit_types})
    raise Refusal("not_found", f"There is no unit type '{name}'. There are: {known}, and the bestiary's.")


def check_room_for(field: Battlefield, tokens: int) -> None:
    if len(field.encounter.units) + tokens > MAX_UNITS:
        raise Refusal("too_many_units", f"A battle can have at most {MAX_UNITS} tokens. Use swarms.")


def note_worths(field: Battlefield, types: Iterable[str]) -> None:
    """Kept in the encounter, as they are slow to work out and are needed after every hit."""
    field.encounter.worths |= {
        key: stats_of(field.context.unit_types, key).worth_in_soldiers() for key in types
    }


def deploy(
    field: Battlefield,
    levies: list[Levy],
    characters: int = 0,
    *,
    late: bool = False,
    kept: Iterable[Square] = (),
) -> tuple[list[Platoon], list[Square]]:
    """Put levies on the map, clear of `kept`. Gives their platoons, and squares for so many characters."""
    tokens = [levy.tokens for levy in levies]
    check_room_for(field, sum(tokens))
    fronts = [0] * len(levies) if late else share_fronts(field, levies)
    formations = [
        Formation(
            str(index),
            field.role(levy.side),
            count,
            _kind(field, levy),
            size=stats_of(field.context.unit_types, levy.type).span,
            structure=levy.working,
            reinforcement=late,
            front=front,
        )
        for index, (levy, count, front) in enumerate(zip(levies, tokens, fronts, strict=True))
    ]
    formations.append(Formation("party", field.role("party"), characters, "party"))
    try:
        places = muster(
            field.ground.map,
            formations,
            taken={*field.standing_at, *field.reserved, *kept},
            board=field.board,
        )
    except MapError as error:
        raise Refusal("no_room", str(error)) from None
    platoons = [enlist(field, levy, places[str(index)]) for index, levy in enumerate(levies)]
    if late or field.rules.long_approach:
        return platoons, places["party"]
    return platoons, make_approach(field, platoons, places["party"], kept)


def _kind(field: Battlefield, levy: Levy) -> Kind:
    if levy.working:
        return "crew"
    if levy.origin == "general":
        return "leader"
    return "ranged" if stats_of(field.context.unit_types, levy.type).range else "melee"


def enlist(field: Battlefield, levy: Levy, squares: list[Square]) -> Platoon:
    encounter, stats = field.encounter, stats_of(field.context.unit_types, levy.type)
    number = 1 + sum(platoon.side == levy.side for platoon in encounter.platoons.values())
    name = f"{'Enemy ' * (levy.side == 'enemy')}{levy.name or stats.name} {number}"
    platoon = Platoon(
        id=f"{encounter.id}-{levy.side}-{number}",
        name=levy.name if levy.general else name,
        number=number,
        side=levy.side,
        type=levy.type,
        origin=levy.origin,
        general=levy.general,
        working=levy.working,
    )
    encounter.platoons[platoon.id] = platoon
    note_worths(field, {levy.type} - encounter.worths.keys())
    own = StandingOrder(stance="work", target=levy.working) if levy.working else StandingOrder()
    encounter.standing[platoon.id] = own if levy.side == "party" else StandingOrder(stance="auto")
    hp = stats.hp if stats.fielded_as == "creature" else None
    if levy.general:
        hp = stats.hp or default_unit_types()["general"].hp
    first = len(encounter.units)
    for place, (x, y) in enumerate(squares):
        # Numbered within the platoon, as a running count would tell players how many foes are unseen.
        key, side = f"{platoon.id}-u{place}", levy.side
        unit: Unit
        if hp and not levy.swarm:
            unit = Creature(
                id=key,
                side=side,
                type=levy.type,
                platoon=platoon.id,
                x=x,
                y=y,
                name=f"{platoon.name}-{_letters(place)}" if len(squares) > 1 else platoon.name,
                hp=hp,
                max_hp=hp,
            )
        elif levy.swarm:
            unit = Swarm(
                id=key,
                side=side,
                type=levy.type,
                platoon=platoon.id,
                x=x,
                y=y,
                size=levy.count,
                full=levy.count,
            )
        else:
            unit = Minion(id=key, side=side, type=levy.type, platoon=platoon.id, x=x, y=y)
        encounter.units.append(unit)
    admit(field, encounter.units[first:])
    if levy.hidden:
        encounter.knowledge.hidden += [unit.id for unit in encounter.units[first:]]
    return platoon


def _letters(place: int) -> str:
    """A to Z, and then AA, to tell the creatures of one platoon apart."""
    higher, last = divmod(place, len(ascii_uppercase))
    return (_letters(higher - 1) if higher else "") + ascii_uppercase[last]
