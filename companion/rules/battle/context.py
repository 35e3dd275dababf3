"""All that a battle needs of the document that holds it. A battle knows no war."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol

from battlemaps.pieces.states import HeroColour
from companion.rules.battle.actions import Ability, UnitAction
from companion.rules.battle.encounter import BattleRules, Encounter
from companion.rules.battle.unit_types import UnitType
from companion.rules.command import Execution, State
from companion.rules.dice import DiceState


class CharacterSheet(Protocol):
    """A player character, as far as a battle reads or changes one."""

    id: str
    name: str
    level: int | None
    proficiency: int
    dexterity: int
    initiative: int
    ac: int
    constitution: int
    wounded: bool
    exhaustion: int
    sheet: str
    hp: int | None
    speed: int
    bonus_dash: bool
    colour: HeroColour | None
    portrait: str | None

    @property
    def actions(self) -> Sequence[UnitAction]: ...

    def save(self, ability: Ability) -> int: ...

    def modifier(self, skill: Literal["persuasion"]) -> int: ...


class BattleContext(State, Protocol):
    encounter: Encounter | None

    @property
    def unit_types(self) -> Mapping[str, UnitType]: ...

    @property
    def characters(self) -> Mapping[str, CharacterSheet]: ...

    @property
    def battle_rules(self) -> BattleRules: ...


@dataclass
class BareContext:
    """For a battle that is drawn or tried out, and never saved."""

    unit_types: dict[str, UnitType]
    battle_rules: BattleRules = field(default_factory=BattleRules)
    characters: Mapping[str, CharacterSheet] = field(default_factory=dict)
    luck: DiceState = field(default_factory=DiceState)
    cycle: int = 1
    encounter: Encounter | None = None


BattlePlay = Execution[BattleContext]
