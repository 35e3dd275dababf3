"""What follows from where each unit stands. A hit leaves nearly all of them alone, so it is kept."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass
from functools import lru_cache
from itertools import repeat
from typing import Any

from battlemaps.board import Board
from battlemaps.plan import FEET_PER_SQUARE, Square
from companion.rules.base import differing
from companion.rules.battle.battlefield import Battlefield, Figure, is_up
from companion.rules.battle.encounter import MAX_UNITS, Hero, Unit
from companion.rules.battle.vision import Lookout


@dataclass(frozen=True, slots=True, eq=False)
class Presence:
    """All that decides whether a unit is seen. A wound leaves it the same object."""

    id: str
    platoon: str
    own: bool
    """It is the party's."""
    square: Square
    covers: int
    """The squares in which it shows, as the bits of an `Area`.

    By day a flyer above the walls shows to anyone who can see the sky.
    """


_presence = lru_cache(maxsize=4 * MAX_UNITS)(Presence)


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Placement:
    fields: dict[str, Any]
    """A copy of the unit's. While they are equal, so is all of this."""
    among: dict[str, "Placement"]
    """Those that were worked out for the same board and unit types."""
    presence: Presence
    elevation: int
    sees: int
    """The squares that it shows the party."""
    views: dict[object, Any]
    """What others have built from the unit, such as its view with its numbers and without."""


def placements(field: Battlefield) -> list[Placement]:
    """One for each of the field's units, in their order."""
    encounter, types = field.encounter, field.context.unit_types
    kept = _kept(field.level_board, field.rules.night_sight, field.firelit)
    stats, known = kept[0]
    on_field = {platoon.type for platoon in encounter.platoons.values()}
    current = {key: vars(types[key]) if key in types else None for key in on_field}
    if not current.items() <= stats.items():
        # Replaced and not emptied, as a query may be reading it for an earlier state.
        kept[0] = _, known = deepcopy(current), {}
    return [
        it if (it := getattr(unit, "placed", None)) and it.among is known else _find(field, unit, known)
        for unit in encounter.units
    ]


def placed_again(field: Battlefield, earlier: list[Placement]) -> dict[int, Placement]:
    """The new ones by index, when nothing but the fields of some units has changed since `earlier`."""
    units = field.encounter.units
    return {at: _find(field, units[at], earlier[at].among) for at in differing(_held_by(units), earlier)}


def perhaps_changed(units: list[Unit], earlier: list[Unit]) -> Iterable[int]:
    """Indexes into two lists of one length. Elsewhere they are sure to hold equal units."""
    held = [*_held_by(earlier)]
    return differing(_held_by(units), held) if all(held) else range(len(units))


def _held_by(units: list[Unit]) -> Iterable[Placement | None]:
    return map(getattr, units, repeat("placed"), repeat(None))


def _find(field: Battlefield, unit: Unit, known: dict[str, Placement]) -> Placement:
    """The unit holds on to it until one of its fields is set, which spares comparing them."""
    it = known.get(unit.id)
    placed = it if it and it.fields == vars(unit) else _place(field, unit, known)
    object.__setattr__(unit, "placed", placed)
    return placed


def seen_by(field: Battlefield, figure: Figure) -> int:
    if figure.side != "party" or not is_up(figure):
        return 0
    darkvision = 0 if isinstance(figure, Hero) else field.stats(figure).darkvision
    in_the_dark = max(darkvision, field.rules.night_sight) // FEET_PER_SQUARE if field.ground.map.night else 0
    aloft = field.elevation(figure) > 0
    soaring = figure.aloft > field.ground.wall_height
    lookouts = [
        Lookout(square, aloft, in_the_dark, soaring, field.firelit) for square in figure.space.corners
    ]
    return field.ground.vision.seen_by(lookouts, field.gone, field.level_board)


@lru_cache(maxsize=4)
def _kept(
    board: Board, night_sight: int, firelit: frozenset[Square]
) -> list[tuple[dict[str, Any], dict[str, Placement]]]:
    """The types' stats, and the units. A unit's span, elevation and sight must depend on nothing else."""
    return [({}, {})]


def _place(field: Battlefield, unit: Unit, known: dict[str, Placement]) -> Placement:
    covers = 0 if unit.gone else field.ground.vision.bits_of(field.squares_under(unit))
    is_clear_day = not (field.ground.map.night or field.ground.map.sight)
    if covers and unit.aloft > field.ground.wall_height and is_clear_day:
        covers |= field.ground.vision.outdoors
    presence = _presence(unit.id, unit.platoon, unit.side == "party", unit.square, covers)
    placed = known[unit.id] = Placement(
        dict(vars(unit)), known, presence, field.elevation(unit), seen_by(field, unit), {}
    )
    return placed
