"""One unit as a viewer sees it."""

from typing import Annotated, Any, Literal

from pydantic import Field

from companion.rules.base import Model
from companion.rules.battle.encounter import Creature, Minion, Swarm, Unit
from companion.rules.battle.placement import Placement
from companion.rules.battle.telling import looks_of

_ON_SIGHT = (
    "id",
    "side",
    "type",
    "platoon",
    "x",
    "y",
    "conditions",
    "gone",
    "kind",
    "state",
    "size",
    "name",
    "span",
    "aloft",
)
"""All that is told of a unit whose numbers are not known. Its other fields keep their defaults."""


class _Seen(Model):
    elevation: int
    """Feet above the ground."""
    numbers: bool
    """Whether the viewer knows its numbers. If not, its bonuses read 0 and its hit points null."""


class MinionView(Minion, _Seen):
    """One soldier, who has a state instead of hit points."""


class SwarmView(Swarm, _Seen):
    """Many soldiers on one token."""


class CreatureView(Creature, _Seen):
    """A general, champion or monster with hit points."""

    hp: int | None  # type: ignore[assignment]
    max_hp: int | None  # type: ignore[assignment]
    state: Literal["standing", "bloodied", "down"]
    """It is bloodied at half its hit points or fewer."""


UnitView = Annotated[MinionView | SwarmView | CreatureView, Field(discriminator="kind")]


def unit_views(units: list[Unit], placed: list[Placement], open_platoons: set[str]) -> list[UnitView]:
    """Only these platoons show their numbers."""
    pairs = zip(units, placed, strict=True)
    return [unit_view(unit, it, numbers=it.presence.platoon in open_platoons) for unit, it in pairs]


def unit_view(unit: Unit, placed: Placement, *, numbers: bool) -> UnitView:
    """A unit that has not changed gets the same object again."""
    view: UnitView | None = placed.views.get(numbers)
    return view or placed.views.setdefault(numbers, _build(unit, placed, numbers=numbers))


def _build(unit: Unit, placed: Placement, *, numbers: bool) -> UnitView:
    told: dict[str, Any] = {"elevation": placed.elevation, "numbers": numbers}
    told |= {name: value for name, value in placed.fields.items() if numbers or name in _ON_SIGHT}
    if isinstance(unit, Minion):
        return MinionView(**told)
    if isinstance(unit, Swarm):
        return SwarmView(**({"full": unit.size} | told))
    return CreatureView(**({"hp": None, "max_hp": None, "state": looks_of(unit)} | told))
