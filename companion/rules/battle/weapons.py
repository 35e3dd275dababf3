"""Which of a type's actions a unit strikes, shoots or casts with, and how many uses it has left."""

from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches
from typing import Literal

from companion.rules.battle.actions import UnitAction
from companion.rules.battle.encounter import Unit
from companion.rules.battle.unit_types import UnitType
from companion.rules.battle.worth import expected_effect
from companion.rules.errors import Refusal

Mode = Literal["melee", "ranged"]


def lists_weapons(stats: UnitType) -> bool:
    """False for a type whose one weapon is written in short."""
    return any(action.is_weapon for action in stats.actions)


def action_named(stats: UnitType, name: str) -> UnitAction:
    actions = {action.name.casefold(): action for action in stats.all_actions()}
    if action := actions.get(name.casefold()):
        return action
    close = get_close_matches(name.casefold(), actions, 1)
    known = ", ".join(action.name for action in actions.values())
    hint = f"Did you mean {actions[close[0]].name}?" if close else f"It has: {known or 'none'}."
    raise Refusal("no_action", f"{stats.name} has no action called '{name}'. {hint}")


def weapons_in(routine: Sequence[UnitAction]) -> list[UnitAction]:
    return [action for action in routine if action.is_weapon]


def routines_for(stats: UnitType, mode: Mode, *, creature: bool = True) -> list[list[UnitAction]]:
    """The ways to spend a turn with weapons, the strongest first.

    Of a weapon that is written in short, only a creature makes several attacks.
    """
    usable = [
        routine
        for routine in stats.routines()
        if (weapons := weapons_in(routine))
        and all(each.reach if mode == "melee" else each.range for each in weapons)
    ]
    if not (creature or lists_weapons(stats)):
        usable = [routine for routine in usable if len(routine) == 1]
    if len(usable) > 1:
        usable.sort(key=lambda routine: -sum(map(expected_effect, weapons_in(routine))))
    return usable


def routines_with(
    stats: UnitType, mode: Mode, name: str | None, *, creature: bool = True
) -> list[list[UnitAction]]:
    """Those that use the weapon or multiattack of this name. With no name, all."""
    routines = routines_for(stats, mode, creature=creature)
    if name is None:
        return routines
    action = action_named(stats, name)
    fitting = [
        routine
        for routine in routines
        if action in routine or Counter(each.name for each in routine) in action.makes
    ]
    if not fitting:
        how = "strike with hand to hand" if mode == "melee" else "shoot with"
        raise Refusal("wrong_weapon", f"{action.name} is nothing to {how}.")
    return fitting


def routine_name(routine: Sequence[UnitAction]) -> str:
    """Such as 'Bite and Claw ×2'."""
    counts = Counter(action.name for action in routine)
    return " and ".join(f"{name} ×{times}" if times > 1 else name for name, times in counts.items())


def main_weapon(stats: UnitType, mode: Mode | None = None, feet: int = 0) -> UnitAction | None:
    """What one attack is made with: the best that carries so far or, with no mode, the type's usual one."""
    weapons = weapons_in(stats.actions)
    if mode is None:
        usual = [each for each in weapons if each.damage == stats.damage]
        return next((each for each in usual if each.range == stats.range), next(iter(usual), None))
    carry = [each for each in weapons if (each.reach if mode == "melee" else each.long_range) >= max(1, feet)]
    return max(carry, key=expected_effect, default=None)


def shoots(stats: UnitType) -> bool:
    return bool(stats.range) or any(action.range for action in weapons_in(stats.actions))


def fights_both_ways(stats: UnitType) -> bool:
    """Archers who are as good with the sword, and so can storm a wall as well as cover those who do."""
    sword, bow = main_weapon(stats, "melee"), main_weapon(stats, "ranged")
    return bool(stats.range and sword and bow and expected_effect(sword) >= 0.9 * expected_effect(bow))


def special_actions(stats: UnitType) -> list[UnitAction]:
    """Those that are neither a weapon nor a multiattack: breaths, spells and healing."""
    return [action for action in stats.actions if not (action.makes or action.is_weapon)]


def uses_left(unit: Unit, action: UnitAction) -> int | None:
    """None if it has no limit."""
    if action.uses:
        return max(0, action.uses - unit.spent.get(action.name, 0))
    return int(action.name not in unit.spent) if action.recharge else None


def is_ready(unit: Unit, action: UnitAction) -> bool:
    return uses_left(unit, action) != 0


def spend(unit: Unit, action: UnitAction) -> None:
    if action.limited:
        unit.spent = {**unit.spent, action.name: unit.spent.get(action.name, 0) + 1}


def readiness(units: Sequence[Unit], action: UnitAction) -> str:
    """Such as 'ready', 'recharging' or '2 of 3 left', of these units together."""
    if not action.limited:
        return ""
    left = sum(uses_left(unit, action) or 0 for unit in units)
    if action.uses:
        return f"{left} of {action.uses * len(units)} left"
    return "ready" if left == len(units) else f"{left} of {len(units)} ready" if left else "recharging"
