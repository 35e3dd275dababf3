"""A preparation laid over the automatic scenario."""

from copy import deepcopy
from dataclasses import dataclass

from pydantic import ValidationError

from battlemaps.breakage import fallen_with_walls
from battlemaps.catalogue import extended
from battlemaps.plan import Square
from battlemaps.siege import Siege
from companion.rules.base import SIDES, Side
from companion.rules.battle.battlefield import Battlefield
from companion.rules.battle.context import BareContext, BattleContext
from companion.rules.battle.encounter import Force
from companion.rules.battle.ground import ground_of
from companion.rules.battle.opening import closed_up, open_encounter
from companion.rules.battle.preparation import rosters
from companion.rules.battle.preparation.placing import (
    carry_over,
    draw_up,
    mark_of,
    release_unplaced,
    ways_in_of,
)
from companion.rules.battle.preparation.plan import Preparation, PreparedPlatoon, Roster
from companion.rules.battle.roster import man_works
from companion.rules.battle.scenario import Levy, Scenario
from companion.rules.command import GM, Execution
from companion.rules.dice import Dice
from companion.rules.errors import Refusal
from companion.rules.maps import MapStore

_GROUND = {"name", "map_id", "attacker", "damage", "engine_damage"}


@dataclass
class Prepared:
    plan: Preparation
    """Fitted to the armies and the map as they are now."""
    rosters: dict[Side, Roster]
    """The plan's own, and those of its automatic sides. The platoons on the field come first, by number."""
    scenario: Scenario
    field: Battlefield
    """The battle as it would open."""
    differences: list[str]
    """What fitting it changed, in a GM's words."""

    def on_field(self, side: Side) -> dict[str, PreparedPlatoon]:
        """A roster's platoons by their ids in the battle."""
        there = (key for key, each in self.field.encounter.platoons.items() if each.side == side)
        return dict(zip(there, (it for it in self.rosters[side].platoons if it.squares), strict=False))

    def take_over(self, side: Side) -> Roster:
        """From here on the side's roster is the GM's, and no longer automatic."""
        if side == "party":
            self.plan.party_squares = self.scenario.party_squares
        return self.plan.rosters.setdefault(side, self.rosters[side])


def with_works(siege: Siege, plan: Preparation) -> Siege:
    chosen = plan.model_dump(
        include={"approach", "night", "weather", "fronts", "fortifications", "engines"}, exclude_none=True
    )
    works = extended(siege.catalogue)
    for name in {"fortifications", "engines"}.intersection(chosen):
        # The GM may since have lowered how many of a work can stack.
        keys = chosen[name]
        chosen[name] = [
            it for at, it in enumerate(keys) if it not in works or keys[:at].count(it) < works[it].stack
        ]
    try:
        return Siege.model_validate(vars(siege) | chosen) if chosen else siege
    except ValidationError as error:
        raise Refusal("not_found", error.errors()[0]["msg"]) from None


def apply_plan(
    context: BattleContext,
    atlas: MapStore,
    automatic: Scenario,
    plan: Preparation,
    *,
    strict: bool = False,
    guessed: bool = False,
) -> Prepared:
    """`automatic` is already on the map of `with_works`. The context and its dice are untouched.

    An objective or a wave that names what is not there is left out, or with `strict` refused.
    If the attackers' army is only `guessed`, their roster waits for the real one.
    """
    plan, battle_map = plan.model_copy(deep=True), atlas.map(automatic.map_id)
    old, mark = plan.drawn_on, mark_of(battle_map, automatic.map_id)
    differences = list(carry_over(plan, battle_map, mark))
    scenario = automatic.model_copy(deep=True, update={"notes": plan.notes, "long_approach": None})
    for key, lacking in plan.damage.items():
        engine = ground_of(battle_map).structures[key].side != "defender"
        (scenario.engine_damage if engine else scenario.damage)[key] = lacking
    scenario.damage |= fallen_with_walls(battle_map, scenario.damage)
    mark.ways_in = ways_in_of(battle_map, scenario, long_approach=context.battle_rules.long_approach)
    if old != mark:
        release_unplaced(plan)
    forces = {side: scenario.forces.setdefault(side, Force()) for side in SIDES}

    empty = Scenario(**scenario.model_dump(include=_GROUND), objectives=[])
    bare = BareContext(dict(context.unit_types), context.battle_rules)
    field = _try_out(bare, atlas, empty)
    for side, roster in plan.rosters.items():
        if automatic.forces and not (guessed and side == plan.attacker):
            differences += rosters.fit(field, side, roster, forces[side])
        if old and old.map_id != mark.map_id:
            _man_new_works(field, side, roster)
    while True:
        try:
            both = {
                it: plan.rosters.get(it) or rosters.automatic_roster(field, it, forces[it]) for it in SIDES
            }
            scenario.party_squares = _draw_up(field, both, plan.party_squares, len(context.characters))
            break
        except Refusal:
            if len(plan.rosters) == len(SIDES) or not (fewer := closed_up(field.rules)):
                raise
        field = _try_out(bare, atlas, empty)
        field.rules = fewer
    both[plan.attacker].basis.guessed |= guessed
    if plan.party_placed or "party" in plan.rosters:
        plan.party_squares = scenario.party_squares

    for side, roster in both.items():
        levies = [rosters.levy_of(side, each) for each in roster.platoons]
        if automatic.forces:
            _count_surplus_as_allies(levies, forces[side])
        scenario.platoons += levies
        forces[side].soldiers, forces[side].troops, forces[side].generals = 0, 0, []
    scenario.objectives, scenario.waves = plan.objectives, plan.waves
    while True:
        try:
            return Prepared(plan, both, scenario, _try_out(context, atlas, scenario), differences)
        except Refusal as refusal:
            if strict or "part" not in refusal.details:
                raise
            part = str(refusal.details["part"])
            del getattr(plan, part)[refusal.details["index"]]
            differences.append(f"One of the {part} is left out. {refusal.message.partition(': ')[2]}")


def _try_out(context: BattleContext, atlas: MapStore, scenario: Scenario) -> Battlefield:
    bare = BareContext(dict(context.unit_types), context.battle_rules, deepcopy(context.characters))
    return open_encounter(Execution(bare, GM, Dice(bare.luck), atlas), scenario)


def _draw_up(field: Battlefield, both: dict[Side, Roster], party: list[Square], heroes: int) -> list[Square]:
    pairs = [(it, rosters.levy_of(side, it)) for side, roster in both.items() for it in roster.platoons]
    squares = draw_up(field, [levy for _, levy in pairs], party, heroes)
    for platoon, levy in pairs:
        platoon.squares = list(levy.squares)
    for roster in both.values():
        # Platoons are numbered in this order, and a gap in the numbers would tell of an ambush.
        roster.platoons.sort(key=lambda each: (not each.squares, each.hidden))
    return squares


def _man_new_works(field: Battlefield, side: Side, roster: Roster) -> None:
    """From the platoons that the GM has given no place of their own."""
    free = [each for each in roster.platoons if not (each.placed or each.hidden or each.general)]
    levies = [rosters.levy_of(side, each) for each in free]
    crews = man_works(field, side, levies, {each.working for each in roster.platoons if each.working})
    for platoon, levy in zip(free, levies, strict=True):
        platoon.count, platoon.working = levy.count, levy.working
    for crew in crews:
        roster.platoons.append(rosters.platoon_of(crew, rosters.new_id(roster.platoons)))
    roster.platoons = [each for each in roster.platoons if each.count]


def _count_surplus_as_allies(levies: list[Levy], force: Force) -> None:
    """Those whom the war does not have cost it nothing when they fall, and leave afterwards."""
    left: dict[str, int] = {"soldier": force.soldiers, "troop": force.troops}
    for levy in levies:
        if levy.origin in left and left[levy.origin] <= 0:
            levy.origin = "ally"
        elif levy.origin in left:
            left[levy.origin] -= levy.count
