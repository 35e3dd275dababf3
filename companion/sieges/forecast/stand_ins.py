"""The characters as plain creatures, so that automatic orders can play them."""

from collections.abc import Iterable, Iterator
from itertools import cycle

from companion.rules.battle.actions import UnitAction
from companion.rules.battle.battlefield import Battlefield
from companion.rules.battle.context import BareContext
from companion.rules.battle.goals.judging import HERO_WORTH
from companion.rules.battle.roster import enlist, note_worths
from companion.rules.battle.saving import ABILITIES
from companion.rules.battle.scenario import Levy
from companion.rules.battle.unit_types import UnitType
from companion.rules.classes import CLASSES, numbers_for
from companion.rules.maps import MapStore
from companion.rules.people import Character

MOST_ACTIONS = 40
"""Of a unit type."""
USUAL_CLASSES = ("fighter", "cleric", "rogue", "wizard")
"""Dealt out in turn to those whose sheets have no attacks."""


def level_of(character: Character) -> int:
    """Where the sheet has none, about the middle of those that go with its proficiency bonus."""
    return character.level or max(3, min(20, 4 * character.proficiency - 6))


def stand_ins_for(characters: Iterable[Character], level: int | None = None) -> dict[str, UnitType]:
    """By character. With a `level`, they are usual characters of that level, whatever their sheets say."""
    types = {}
    for character, usual in zip(characters, cycle(USUAL_CLASSES), strict=False):
        named = character.name.casefold()
        numbers = numbers_for(named if named in CLASSES else usual, level or level_of(character))
        plain = Character.model_validate(numbers | {"id": character.id, "name": character.name})
        types[character.id] = _as_creature(plain if level else character, plain)
    return types


def _as_creature(sheet: Character, plain: Character) -> UnitType:
    own = sheet if sheet.hp or sheet.actions or sheet.ac != Character.model_fields["ac"].default else plain
    armed = any(action.average for action in sheet.actions)
    return UnitType(
        name=sheet.name,
        ac=own.ac,
        hp=sheet.hp or plain.hp,
        speed=min(200, own.speed),
        dexterity=own.initiative,
        saves={ability: own.save(ability) for ability in ABILITIES},
        damage="0",
        actions=[*_as_stat_block(sheet.actions if armed else plain.actions)],
        worth=HERO_WORTH,
    )


def _as_stat_block(actions: list[UnitAction]) -> Iterator[UnitAction]:
    """A sheet writes Extra Attack as a weapon's targets, and a stat block as a multiattack."""
    names = {action.name for action in actions}
    for action in actions:
        name = f"{action.name[:90]}, again"
        if action.is_weapon and action.targets > 1 and name not in names and len(names) < MOST_ACTIONS:
            names.add(name)
            yield UnitAction(name=name, makes=[{action.name: min(10, action.targets)}])
            yield action.model_copy(update={"targets": 1})
        else:
            yield action


def replace_characters(context: BareContext, atlas: MapStore, stand_ins: dict[str, UnitType]) -> list[str]:
    """Take them off the field, and put these in their places. Gives the new platoons' ids."""
    field = Battlefield(context, atlas)
    encounter, platoons = field.encounter, {}
    heroes, encounter.heroes = encounter.heroes, {}
    for key in filter(stand_ins.__contains__, heroes):
        context.unit_types[kind := f"stand-in for {key}"[:100]] = stand_ins[key]
        note_worths(field, [kind])
        # As leaders they steady those near them, and are no part of the army's strength.
        platoons[key] = enlist(field, Levy("party", kind, 1, "general"), [heroes[key].square]).id
    # Without them, an objective that is about one of them has no meaning.
    encounter.objectives = [it for it in encounter.objectives if it.key not in heroes or it.key in platoons]
    for objective in encounter.objectives:
        objective.key = platoons.get(objective.key or "", objective.key)
    return list(platoons.values())
