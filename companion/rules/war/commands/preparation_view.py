"""What the GM is shown of a prepared siege."""

from collections import Counter
from typing import Literal

from battlemaps.layout.wanted_works import chosen_works
from battlemaps.plan import Structure
from battlemaps.siege import Siege
from companion.rules.base import SIDES, Id, Model, Side, other
from companion.rules.battle.knowledge import known_to_players
from companion.rules.battle.preparation.plan import Preparation, PreparedPlatoon
from companion.rules.battle.unit_types import stats_of
from companion.rules.battle.view import GmEncounterView, gm_view_of
from companion.rules.maps import MapStore
from companion.rules.play import Query, Who
from companion.rules.state import War
from companion.rules.war.preparing import ExpectedSiege, expected_siege
from companion.rules.war.settlement_maps import bearing
from companion.rules.war.territory import links
from companion.rules.war.wording import listed
from companion.rules.war.works import catalogue


class PreparedSiege(Model):
    plan: Preparation
    """Fitted to the war as it stands."""
    encounter: GmEncounterView
    """The battle as it would open. Its map is at `/api/maps/{map_id}`."""
    houses: list[Structure]
    """Those that earlier fires have damaged, which that map does not list among its structures."""
    platoons: dict[Side, dict[str, PreparedPlatoon]]
    """Those of automatic sides too, by their ids in `encounter`."""
    units: dict[Side, dict[str, int]]
    """How many there are of each unit type, with the reserves and without the generals."""
    type_names: dict[str, str]
    army: str
    """Which army of the war is expected to attack."""
    differences: list[str]
    """What the war has changed since it was prepared, and how it is fitted to that."""
    remarks: list[str]
    """Where it departs from the war on purpose."""
    fortifications: list[str]
    engines: list[str]
    siege: Siege
    """What its map is laid out from."""
    roads: dict[str, int]
    """The bearing of each neighbour, by its name."""


class ShowPreparation(Query):
    """A settlement's siege as it would open now, prepared or not."""

    type: Literal["preparation.show"] = "preparation.show"
    settlement: Id
    """With no war it is `siege`."""

    def answer(self, war: War, who: Who, atlas: MapStore) -> PreparedSiege:
        expected = expected_siege(war, atlas, self.settlement)
        draft, place = expected.prepared, war.settlements.get(self.settlement)
        neighbours = [war.settlements[key] for key in links(war).get(self.settlement, [])]
        fortifications, engines = chosen_works(expected.siege)
        units = {side: Counter[str]() for side in SIDES}
        for levy in (each for each in draft.scenario.platoons if each.origin != "general"):
            units[levy.side][levy.type] += levy.count
        return PreparedSiege.model_construct(
            plan=draft.plan,
            encounter=gm_view_of(draft.field, known_to_players(draft.field)),
            houses=[
                it for key, it in draft.field.ground.houses.items() if key in draft.field.encounter.structures
            ],
            platoons={side: draft.on_field(side) for side in SIDES},
            units={side: dict(counts) for side, counts in units.items()},
            type_names={key: stats_of(war.unit_types, key).name for it in units.values() for key in it},
            army=expected.army,
            differences=draft.differences,
            remarks=_remarks(war, expected) if place else [],
            fortifications=fortifications,
            engines=engines,
            siege=expected.siege,
            roads={it.name: bearing(place, it) for it in neighbours} if place else {},
        )


def _remarks(war: War, expected: ExpectedSiege) -> list[str]:
    draft, automatic, works = expected.prepared, expected.automatic, catalogue(war)
    plan = draft.plan
    place, remarks = war.settlements[draft.scenario.settlement], []
    if place.holder == plan.attacker:
        remarks.append(f"The attackers hold {place.name} now, so this waits until they have lost it.")
    for siege in war.sieges:
        if (siege.target, siege.attacker) == (place.id, other(plan.attacker)):
            remarks.append("The siege that is waiting here is the other side's, and will not use this.")
    for side, roster in plan.rosters.items():
        fielded = sum(each.count for each in roster.platoons if each.origin != "general")
        has, role = roster.basis.soldiers + roster.basis.troops, draft.field.role(side)
        if fielded != has and not roster.basis.guessed:
            rest = "join for this battle only" if fielded > has else "stay out of the battle"
            remarks.append(f"The war gives the {role}s {has} and you field {fielded}. The others {rest}.")
    for name in ("fortifications", "engines"):
        built, chosen = sorted(getattr(automatic, name) or ()), getattr(plan, name)
        if chosen is not None and sorted(chosen) != built:
            names = listed(works[key].name for key in built) if built else f"no {name}"
            remarks.append(f"The war would give {names}. Your list is used instead.")
    guessed = draft.rosters[plan.attacker].basis.guessed
    if plan.approach not in (None, automatic.approach) and not guessed:
        remarks.append("The army comes by another road, and goes round to the gate that you prepared.")
    return remarks
