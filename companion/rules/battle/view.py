"""What the table sees of a battle."""

from typing import Any, NamedTuple, TypeVar

from companion.rules.base import Model, Side, differing
from companion.rules.battle.battlefield import Battlefield
from companion.rules.battle.context import BattleContext
from companion.rules.battle.encounter import Ladder, Platoon, StandingOrder, StructureState
from companion.rules.battle.goals.judging import deciding_one
from companion.rules.battle.goals.naming import is_named
from companion.rules.battle.goals.views import ObjectiveView, WaveView, objective_views, wave_views
from companion.rules.battle.hero_view import HeroView, hero_views
from companion.rules.battle.knowledge import Known, known_to_players
from companion.rules.battle.placement import Placement
from companion.rules.battle.unit_types import Location, Size, UnitType
from companion.rules.battle.unit_view import UnitView, unit_view, unit_views
from companion.rules.maps import MapStore


class ArmyView(Model):
    """One army as a whole. Of the enemy's, players get null for what they do not know."""

    started: int | None
    """For players it may be their scouts' count."""
    remaining: int | None
    """Soldiers and troops who are still fighting."""
    in_sight: int
    """How many of those the viewer sees."""
    in_reserve: int | None
    """How many of those have yet to take the field."""
    strength: int | None
    full_strength: int | None
    """What is left and what there was, by worth in ordinary soldiers. It is by these that it breaks."""
    broken: bool
    """It has broken by B6, so the GM may end the siege."""
    attack: int | None
    damage: int | None
    ac: int | None
    """What the war adds to each of its units (P10)."""


class UnitLook(Model):
    """A unit type whose numbers the viewer does not know."""

    name: str
    emblem: str
    picture: str | None
    size: Size
    locations: dict[str, Location]
    """Places for called shots beyond the usual four."""


class FogView(Model):
    """Where the party has looked. An area is base 64: a bit for each square, row by row, low bit first."""

    in_sight: str
    explored: str
    """It includes what is in sight."""
    rooms: dict[str, int]
    """How many squares have been seen inside each building that has been looked into."""


class EncounterView(Model):
    """A siege as the players know it."""

    id: str
    settlement: str
    name: str
    map_id: str
    attacker: Side
    sides: dict[Side, ArmyView]
    units: list[UnitView]
    """Draw those that are not `gone`. The fallen stay in the list, and players get only enemies in sight."""
    unit_types: dict[str, UnitType | UnitLook]
    """The types of those units."""
    platoons: dict[str, Platoon]
    standing: dict[str, StandingOrder]
    """The standing orders of the party's platoons."""
    heroes: dict[str, HeroView]
    structures: dict[str, StructureState]
    """For players, as they were last seen. So are doors and ladders."""
    open_doors: list[str]
    ladders: list[Ladder]
    round: int
    """0 until initiative is rolled."""
    turn: str | None
    order: list[str]
    """Platoons and characters, in order of initiative."""
    objectives: list[ObjectiveView]
    """Players do not get the secret ones."""
    decided: Side | None
    """Who has won by those, so that the GM may end the siege."""
    waves: list[WaveView]
    fog: FogView | None
    """Null when the house rules show everything."""


class Secrets(Model):
    """What the players are not shown, and what the GM has ruled on that."""

    unseen: list[str]
    """The units, platoons and structures that are missing from their view."""
    hidden: list[str]
    revealed: list[str]
    """The units that are hidden or shown whatever the party can see."""
    known_types: list[str]
    """The enemy's unit types whose numbers they know."""
    known_army: bool


class GmEncounterView(EncounterView):
    """A siege as the GM sees it. Its `fog` is the players'."""

    enemy_standing: dict[str, StandingOrder]
    secrets: Secrets


V = TypeVar("V", bound=EncounterView)


def encounter_view(context: BattleContext, atlas: MapStore) -> EncounterView | None:
    return players_view_of(known_to_players(Battlefield(context, atlas))) if context.encounter else None


def gm_encounter_view(context: BattleContext, atlas: MapStore) -> GmEncounterView | None:
    if context.encounter is None:
        return None
    field = Battlefield(context, atlas)
    return gm_view_of(field, known_to_players(field))


def players_view_of(known: Known, party: ArmyView | None = None) -> EncounterView:
    """`party` is the GM's count of their army, which is theirs too while none of it is hidden."""
    # Built without validation: its parts are sound already, and this runs on every order.
    return EncounterView.model_construct(
        **_parts(known, known.placed, gm=False),
        sides={side: _known_army(known, side, party) for side in known.encounter.forces},
        fog=_fog(known),
    )


def gm_view_of(field: Battlefield, known: Known) -> GmEncounterView:
    memory = field.encounter.knowledge
    return GmEncounterView.model_construct(
        **_parts(field, known.all_placed, gm=True),
        sides={side: _army(field, side) for side in field.encounter.forces},
        fog=_fog(known),
        enemy_standing=_standing(field, "enemy"),
        secrets=Secrets.model_construct(
            unseen=sorted(known.unseen),
            hidden=memory.hidden,
            revealed=memory.revealed,
            known_types=memory.types,
            known_army=memory.army,
        ),
    )


class BothViews(NamedTuple):
    gm: GmEncounterView
    player: EncounterView
    known: Known


def both_views(field: Battlefield) -> BothViews:
    known = known_to_players(field)
    gm = gm_view_of(field, known)
    return BothViews(gm, players_view_of(known, gm.sides["party"]), known)


def views_after_wounds(before: BothViews, field: Battlefield) -> BothViews:
    """`both_views`, when nothing but the fields of some units has changed, as after most hits."""
    if not (known := before.known.after_wounds(field)):
        return both_views(field)
    wounded, seen = (
        differing(known.all_placed, before.known.all_placed),
        differing(known.placed, before.known.placed),
    )
    armies = {side: _army(field, side) for side in {field.encounter.units[at].side for at in wounded}}
    known_armies = {side: _known_army(known, side, armies.get("party")) for side in armies}
    return BothViews(
        _with_wounds(before.gm, field, {at: known.all_placed[at] for at in wounded}, armies),
        _with_wounds(before.player, known, {at: known.placed[at] for at in seen}, known_armies),
        known,
    )


def _with_wounds(
    view: V, field: Battlefield, wounded: dict[int, Placement], armies: dict[Side, ArmyView]
) -> V:
    encounter, units = field.encounter, view.units.copy()
    for at, placed in wounded.items():
        units[at] = unit_view(encounter.units[at], placed, numbers=units[at].numbers)
    update: dict[str, Any] = {"units": units, "sides": view.sides | armies}
    if any(is_named(encounter, encounter.units[at], it.key) for at in wounded for it in encounter.objectives):
        update["objectives"] = objective_views(field, gm=isinstance(view, GmEncounterView))
    return view.model_copy(update=update)


def _parts(field: Battlefield, placed: list[Placement], *, gm: bool) -> dict[str, Any]:
    encounter = field.encounter
    deciding = deciding_one(it for it in encounter.objectives if gm or not it.secret)
    open_platoons = {key for key, platoon in encounter.platoons.items() if field.shows_numbers(platoon)}
    open_types = {encounter.platoons[key].type for key in open_platoons}
    types = {platoon.type: field.stats(platoon) for platoon in encounter.platoons.values()}
    as_they_are = ("id", "settlement", "name", "map_id", "attacker", "platoons", "structures")
    return {
        **{name: getattr(encounter, name) for name in (*as_they_are, "open_doors", "ladders")},
        **{name: getattr(encounter, name) for name in ("round", "turn", "order")},
        "units": unit_views(encounter.units, placed, open_platoons),
        "objectives": objective_views(field, gm=gm),
        "heroes": hero_views(field),
        "unit_types": {
            key: stats
            if key in open_types
            else UnitLook(
                name=stats.name,
                emblem=stats.emblem,
                picture=stats.picture,
                size=stats.size,
                locations=stats.locations,
            )
            for key, stats in types.items()
        },
        "standing": _standing(field, "party"),
        "decided": deciding and deciding.winner,
        "waves": wave_views(field, gm=gm),
    }


def _fog(known: Known) -> FogView | None:
    if known.in_sight is None or known.explored is None:
        return None
    return FogView(in_sight=known.in_sight.text, explored=known.explored.text, rooms=known.rooms)


def _army(field: Battlefield, side: Side) -> ArmyView:
    encounter = field.encounter
    force, in_reserve = encounter.forces[side], encounter.in_reserve(side)
    remaining, strength, full_strength = encounter.count(side)
    return ArmyView(
        started=encounter.started(side),
        remaining=remaining,
        in_sight=remaining - in_reserve,
        in_reserve=in_reserve,
        strength=strength,
        full_strength=full_strength,
        broken=side in encounter.broken,
        attack=sum(force.attack.values()),
        damage=sum(force.damage.values()),
        ac=sum(force.ac.values()),
    )


def _known_army(known: Known, side: Side, party: ArmyView | None) -> ArmyView:
    if side == "party" and party and not known.whole.knowledge.hidden:
        return party
    army, whole, memory = _army(known, side), known.whole, known.whole.knowledge
    if side == "party" or not known.fogged:
        if memory.hidden:
            army.started = whole.started(side) - whole.remaining(side) + (army.remaining or 0)
    elif memory.army:
        army.remaining, army.strength, army.full_strength = whole.count(side)
    else:
        army.started, army.remaining = memory.counted, None
        army.attack = army.damage = army.ac = army.in_reserve = army.strength = army.full_strength = None
    return army


def _standing(field: Battlefield, side: Side) -> dict[str, StandingOrder]:
    encounter = field.encounter
    return {key: order for key, order in encounter.standing.items() if encounter.platoons[key].side == side}
