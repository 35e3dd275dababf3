"""Objectives and waves as one viewer knows them."""

from battlemaps.plan import Square
from companion.rules.base import Model, Side
from companion.rules.battle.battlefield import Battlefield, is_up
from companion.rules.battle.goals.naming import figures_named, middle_of, rear_of
from companion.rules.battle.objective import Objective, ObjectiveKind, ObjectivePlan, ObjectiveState
from companion.rules.battle.unit_types import stats_of
from companion.rules.battle.wave import Wave, WavePlan


class Clock(Model):
    """Rounds."""

    passed: int
    total: int


class ObjectiveView(Model):
    id: str
    side: Side
    kind: ObjectiveKind
    state: ObjectiveState
    label: str
    status: str
    """How it stands, such as `3 of 6 rounds`. It may be empty."""
    square: Square | None
    """Where to mark it. Null if it has no place, or the viewer does not see its target."""
    radius: int | None
    """Squares round that, where it is a place to hold or an exit."""
    clock: Clock | None
    decisive: bool
    secret: bool
    reward: str
    plan: ObjectivePlan | None
    """For the GM: as it was set."""


class WaveView(Model):
    """Players get only those that are announced and still to come."""

    id: str
    side: Side
    arrived: bool
    label: str
    when: str
    square: Square | None
    """Null for an event that brings nobody."""
    clock: Clock | None
    secret: bool
    plan: WavePlan | None
    """For the GM: as it was set, less those who have come."""


def objective_views(field: Battlefield, *, gm: bool) -> list[ObjectiveView]:
    """`field` is what that viewer knows."""
    return [_objective(field, it, gm=gm) for it in field.encounter.objectives if gm or not it.secret]


def _objective(field: Battlefield, it: Objective, *, gm: bool) -> ObjectiveView:
    passed, total = (field.encounter.counted, it.deadline) if it.deadline else (it.progress, it.rounds)
    return ObjectiveView(
        **{name: getattr(it, name) for name in ("id", "side", "kind", "state", "label", "secret", "reward")},
        status=_status(field, it) if it.state == "open" else "",
        square=mark_of(field, it),
        radius=it.radius if it.is_held or it.kind == "escort" else None,
        clock=Clock(passed=min(passed, total), total=total) if total else None,
        decisive=it.decides,
        plan=it if gm else None,
    )


def mark_of(field: Battlefield, it: Objective) -> Square | None:
    if it.place or it.key is None:
        return it.place
    if structure := field.encounter.structures.get(it.key):
        return middle_of(field, structure)
    figures = figures_named(field.encounter, it.key, it.target_side)
    return next((each.square for each in figures if is_up(each)), None)


def _status(field: Battlefield, it: Objective) -> str:
    if it.in_overtime:
        return "overtime" + ", being lost" * it.losing
    structure = field.encounter.structures.get(it.key or "")
    parts = ["being lost"] * it.losing
    if structure and it.kind != "open":
        parts.append(f"{structure.hp} of {structure.max_hp} HP")
    if it.kind == "escort":
        parts.append(f"{it.progress} of {it.needed} out")
    if it.rounds and it.lasts and (it.progress or not it.taking):
        parts.append(f"{it.progress} of {it.rounds} round{'s' * (it.rounds > 1)}")
    if it.deadline:
        parts.append(_rounds_left(it.deadline - field.encounter.counted))
    return ", ".join(parts)


def _rounds_left(left: int) -> str:
    return f"{left} rounds left" if left > 1 else "last round" if left == 1 else "time is up"


def wave_views(field: Battlefield, *, gm: bool) -> list[WaveView]:
    waves = field.encounter.waves
    return [_wave(field, it, gm=gm) for it in waves if gm or (it.announced and it.state == "waiting")]


def _wave(field: Battlefield, it: Wave, *, gm: bool) -> WaveView:
    types = field.context.unit_types
    units = ", ".join(f"{stats_of(types, key).name} ×{count}" for key, count in it.units.items())
    told = (units or it.text) if gm else units * (it.side == "party")
    label = ": ".join(filter(None, (it.name, told)))
    passed = max(0, field.encounter.round - 1)
    return WaveView(
        id=it.id,
        side=it.side,
        arrived=it.state == "arrived",
        label=label or ("More of the enemy" if it.units else "Something"),
        when=it.when,
        square=(it.arrives_at or rear_of(field, field.role(it.side))) if it.units else None,
        clock=Clock(passed=min(passed, it.round - 1), total=it.round - 1)
        if it.round and it.round > 1
        else None,
        secret=not it.announced,
        plan=it if gm else None,
    )
