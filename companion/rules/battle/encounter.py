"""The state of a siege that the party is fighting."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import ConfigDict, Field

from battlemaps.plan import Square, Structure
from companion.rules.base import Bonus, Count, Id, Model, Name, Side, other
from companion.rules.battle.actions import Ability, ConditionName
from companion.rules.battle.objective import Objective
from companion.rules.battle.space import Space
from companion.rules.battle.unit_types import Feet
from companion.rules.battle.wave import Wave
from companion.rules.dice import DiceText

MAX_UNITS = 1000
MAX_ALERTS = 20
HIGHEST = 1000
"""Feet above the ground."""

Origin = Literal["soldier", "troop", "general", "ally", "civilian"]
"""What a unit is to the war. An `ally` fights in this battle only, and a `civilian` is no part of an army."""
MinionState = Literal["healthy", "injured", "dead"]
Condition = Literal[ConditionName, "disarmed"]
Morale = Literal["steady", "wavering", "fleeing"]
Small = Annotated[int, Field(ge=0, le=100)]
Altitude = Annotated[int, Field(ge=0, le=HIGHEST)]


class BattleRules(Model):
    """The house rules of battles."""

    commands_per_turn: Annotated[int, Field(ge=1, le=20)] = 1
    """P3: how many platoons a character commands on one turn."""
    commands_inspire: bool = True
    """P3: a platoon that a character commands has advantage, more damage and more speed for that order."""
    orders_per_round: Annotated[int, Field(ge=1, le=20)] = 1
    """P3: how many orders a platoon carries out in one round."""
    platoon_size: Annotated[int, Field(ge=1, le=100)] = 10
    """P3: the most soldiers in a platoon."""
    single_minions: Annotated[int, Field(ge=0, le=MAX_UNITS // 2)] = 20
    """P7: how many of a side's soldiers get a token each. The rest form swarms."""
    most_swarms: Annotated[int, Field(ge=1, le=200)] = 40
    """P7: a side that would have more swarms than this gets larger swarms instead."""
    most_platoons: Annotated[int, Field(ge=2, le=MAX_UNITS)] = 10
    """How many platoons a side fields at once, beside crews and leaders. More swarms come in waves."""
    most_creatures: Annotated[int, Field(ge=0, le=MAX_UNITS // 2)] = 30
    """P7: how many of a side's soldiers can be creatures with hit points. Any more form swarms."""
    long_approach: bool = False
    """A battle opens with the attackers still before their camp, and not already at the walls."""
    injured_recover: bool = True
    """P5: an injured minion that lives is fit afterwards. If not, it is a casualty."""
    swarms_merge: bool = True
    """K4: a swarm below its max that has no command goes to join another."""
    platoons_follow_characters: bool = True
    """A party platoon's initiative is lowered to come after those who may command it."""
    opportunity_attacks: bool = True
    """A platoon that moves out of melee, and does not withdraw, is struck at."""
    spread_blows: bool = True
    """Automatic orders share their attacks among the characters and those near them."""
    heave_at_gates: bool = True
    """Blows on a gate have advantage and land together, so hardness counts once. A swarm's count double."""
    sallies: bool = True
    """P9: defenders are proposed a sally against besiegers who are few, or who bombard them."""
    morale: bool = True
    """Platoons that are mauled, or whose leader falls, can waver and flee."""
    morale_dc: Small = 10
    """The Wisdom save of a platoon whose morale is tested, and the check to rally one."""
    war_modifiers: bool = True
    """P10: the war's attack, damage and AC modifiers apply to units on the map."""
    harmless_hits_count: bool = False
    """K1, K2: a hit that deals 0 damage still counts against a minion or a swarm."""
    called_shot_penalty: Small = 5
    """K7: what a called shot takes off the attack roll."""
    limb_save_dc: Small = 10
    """K7: the least DC of the save after a hit on an arm or a leg."""
    limb_save_rises: bool = True
    """K7: half the damage is that DC instead, when it is higher."""
    half_cover: Small = 2
    """K8: the AC that half cover adds."""
    three_quarters_cover: Small = 5
    """K8: the AC that three-quarters cover adds."""
    figures_give_cover: bool = True
    """K8: anyone who stands in the way of a level shot gives half cover, except the shooter's own platoon."""
    reactions_differ_by: Literal["trigger", "target"] = "trigger"
    """K9: the same reaction can come again in a turn for another trigger, or only at another target."""
    night_sight: Feet = 30
    """The feet within which anyone sees in the dark. A shot at an unlit figure beyond has disadvantage."""
    players_see_all: bool = False
    """No fog of war: players see every unit and every number, as at a table round one screen."""
    height_bonus: Small = 1
    """What attacking from at least 10 feet above the target adds to hit."""
    brace_ac: Small = 2
    """The AC that bracing adds until the platoon next acts."""
    repair: DiceText = "2d6"
    """The hit points that one repair restores. A platoon adds its size, at most its max."""
    timber_burns: bool = True
    """Fire damage and torches set timber alight, and the fire spreads."""
    fire_damage: DiceText = "2d6"
    """What a burning structure loses as each round ends, past its hardness."""
    ladder_dc: Small = 12
    """The Strength check to throw a ladder down. Each enemy at its foot adds 1, up to 5."""
    most_from_players: Annotated[int, Field(ge=1, le=100_000)] = 150
    """The most damage or healing that a player enters at once. Anything more is the GM's to enter."""
    bolster_range: Annotated[int, Field(ge=5, le=1000)] = 30
    """P4: the feet within which a character can raise AC or hit points."""
    bolster_ac: Small = 2
    """P4: the AC that a character adds when no number is given."""
    bolster_hp: DiceText = "2d6"
    """P4: the temporary hit points that a character adds when no number is given."""


class Lasting(Model):
    """A condition, and what ends it."""

    model_config = ConfigDict(frozen=True)

    condition: Condition
    turns: Annotated[int, Field(ge=1)] | None = None
    """How many more of the unit's turns it lasts."""
    save: Ability = "con"
    dc: int | None = None
    """Of the save that ends it, made at the end of each of its turns."""
    source: str | None = None
    """The figure that brought it."""


class _Unit(Model):
    __slots__ = ("placed",)  # See `placement`. Setting a field drops it, so none may be changed in place.

    id: str
    """Never used again in a later encounter."""
    side: Side
    type: str
    """A key of the unit types."""
    platoon: str
    x: int
    y: int
    """Its square, from the map's top left. For a large one, the top left of its squares."""
    span: Annotated[int, Field(ge=1, le=4)] = 1
    """The squares a side that it takes up: as its size has it, or one less while it squeezes."""
    aloft: Altitude = 0
    """Feet above the ground at which it flies. At 0 it stands on whatever floor is there."""
    ac_bonus: int = 0
    temp_hp: int = 0
    """Taken off a hit before the hit counts."""
    conditions: tuple[Condition, ...] = ()
    lasting: tuple[Lasting, ...] = ()
    """For those of its conditions that end by themselves."""
    spent: Mapping[str, int] = {}
    """How often it has used each limited action, by name. One that recharges is then taken off."""
    gone: bool = False
    """It has left the map: withdrawn, removed, or merged into another swarm."""

    if not TYPE_CHECKING:

        def __setattr__(self, name: str, value: object) -> None:
            object.__setattr__(self, "placed", None)
            super().__setattr__(name, value)

    @property
    def full_strength(self) -> int:
        return 1

    @property
    def square(self) -> Square:
        return self.x, self.y

    @property
    def space(self) -> Space:
        return Space(self.x, self.y, self.span, self.aloft)


class Minion(_Unit):
    """One soldier, who has a state instead of hit points (K1)."""

    kind: Literal["minion"] = "minion"
    state: MinionState = "healthy"

    @property
    def strength(self) -> int:
        return int(self.state != "dead")


class Swarm(_Unit):
    """Many soldiers on one token (K2)."""

    kind: Literal["swarm"] = "swarm"
    size: int
    full: int
    """Its size before any loss, which healing cannot pass."""
    merged_into: str | None = None
    """The swarm that it has joined."""

    @property
    def strength(self) -> int:
        return self.size

    @property
    def full_strength(self) -> int:
        return self.full


class Creature(_Unit):
    """A general, champion or monster with hit points."""

    kind: Literal["creature"] = "creature"
    name: str
    hp: int
    max_hp: int

    @property
    def strength(self) -> int:
        return int(self.hp > 0)


Unit = Annotated[Minion | Swarm | Creature, Field(discriminator="kind")]


class Platoon(Model):
    """Units of one type that take orders together, and one entry in initiative."""

    id: str
    name: str
    number: int
    """Shown on its tokens; counted from 1 on each side."""
    side: Side
    type: str
    origin: Origin = "soldier"
    general: str | None = None
    """The war's id for the general that this platoon is."""
    commander: str | None = None
    """The character that it is assigned to. With none, any character may command it."""
    initiative: int | None = None
    acted: int = 0
    """The last round in which it acted."""
    orders: int = 0
    """How many orders it carried out in that round."""
    reacted: int = 0
    """The last round in which it struck at an enemy out of turn."""
    recovered: int = 0
    """The last round in which its conditions ran down and its actions could recharge."""
    braced: bool = False
    morale: Morale = "steady"
    tested: int = 0
    """How often its losses have tested its morale: once at a half, and again at a quarter."""
    working: str | None = None
    """The structure that it is the crew of."""

    @property
    def fights(self) -> bool:
        return self.morale != "fleeing" and self.origin != "civilian"


class StandingOrder(Model):
    """What a platoon does on its turn when nobody has commanded it (P9)."""

    stance: Literal["hold", "advance", "work", "auto"] = "hold"
    """Hold and fight back, advance on `target`, keep working the structure `target`, or act as proposed."""
    target: Id | None = None


class StructureState(Model):
    """How a wall section, gate, fortification or engine stands. Its shape is in the map, under this id."""

    id: str
    name: str
    kind: str
    """Its art in the catalogue, such as `wall`, `gate` or `ram`."""
    side: Side
    ac: int
    hp: int
    max_hp: int
    hardness: int
    ac_bonus: int = 0
    temp_hp: int = 0
    dx: int = 0
    dy: int = 0
    """How many squares it has been moved from where the map has it."""
    used: int = 0
    """The last round in which it was operated."""
    fired: int = 0
    """The last round in which its weapon was used."""
    burning: bool = False

    @classmethod
    def as_built(cls, built: Structure, attacker: Side, name: str = "", lost: int = 0) -> "StructureState":
        return cls(
            id=built.id,
            name=name or built.name,
            kind=built.art,
            side=other(attacker) if built.side == "defender" else attacker,
            ac=built.ac,
            hp=max(0, built.hp - lost),
            max_hp=built.hp,
            hardness=built.hardness,
        )

    @property
    def condition(self) -> Literal["intact", "damaged", "destroyed"]:
        if self.hp == 0:
            return "destroyed"
        return "damaged" if self.hp * 2 <= self.max_hp else "intact"


class Ladder(Model):
    """A way up a wall: a raised ladder, or the ramp of a siege tower."""

    structure: str
    foot: Square
    top: Square


class HeroTurn(Model):
    """What a character has used of one turn, besides their action."""

    round: int = 0
    walked: int = 0
    """In feet."""
    dashes: int = 0
    disengaged: bool = False
    bonus_action: bool = False
    using: str = ""
    strikes: list[str] = []
    """The attack that they last used, and those of its strikes that were left when its target fell."""


class Alert(Model):
    """A hit or a save, which a page shows to that character's player until they have seen it."""

    number: int
    text: str
    cause: str = ""
    """What the players saw of where it came from."""


class Hero(Model):
    """A player character's place in the battle."""

    id: str
    """The character's id in the war."""
    name: str
    x: int
    y: int
    down: bool = False
    initiative: int | None = None
    acted: int = 0
    """The last round in which they spent their action here."""
    actions: int = 0
    """How many commands they gave in that round."""
    turn: HeroTurn = Field(default_factory=HeroTurn)
    hp_lost: int = 0
    temp_hp: int = 0
    """These two count only while no tabletop keeps their hit points."""
    spent: dict[str, int] = {}
    """How often they have used each limited attack or spell, by name."""
    alerts: list[Alert] = []

    @property
    def side(self) -> Side:
        return "party"

    @property
    def square(self) -> Square:
        return self.x, self.y

    @property
    def span(self) -> int:
        return 1

    @property
    def aloft(self) -> int:
        return 0

    @property
    def space(self) -> Space:
        return Space(self.x, self.y)


class Leader(Model):
    """A general who takes the field."""

    id: Id
    name: Name
    type: Id = "general"


class Column(Model):
    """The part of an army that came by one road."""

    units: dict[Id, Count] = {}
    generals: list[Id] = []


class Force(Model):
    """What one side brings to the siege."""

    soldiers: Count = 0
    troops: Count = 0
    generals: list[Leader] = []
    mix: dict[Id, Count] = {}
    """The shares of each unit type among the soldiers. Empty gives infantry, archers and pikes."""
    troop_mix: dict[Id, Count] = {}
    """The same for the troops. Empty gives infantry."""
    attack: dict[str, Bonus] = {}
    damage: dict[str, Bonus] = {}
    ac: dict[str, Bonus] = {}
    """B8's modifiers by name, without the size bonus, walls, fortifications and engines (P10)."""
    advantage: bool = False
    columns: list[Column] = []
    """One for each front, the main one's first. With none, the main front gets a double share."""


class Scouted(Model):
    """What the party learned of the enemy before the battle."""

    counted: Count | None = None
    """Their soldiers and troops."""
    works: list[str] = []
    """The kinds of fortification and engine that were seen, by their keys in the catalogue."""
    studied: bool = False
    """They were watched closely enough to know the numbers of their minions and swarms."""


class Knowledge(Model):
    """What the party remembers and has been shown. What it sees now follows from where it stands."""

    explored: str = ""
    """The squares that it has seen, as the text of an `Area`."""
    structures: dict[str, StructureState] = {}
    ladders: list[Ladder] = []
    open_doors: list[str] | None = None
    """The enemy's structures and ladders, and all doors, as last seen. By default, as the map has them."""
    hidden: list[str] = []
    revealed: list[str] = []
    """The units that the GM hides, and shows wherever they are."""
    exposed: dict[str, Square] = {}
    """Units that gave themselves away, and where. They show until they move."""
    types: list[str] = []
    """The enemy's unit types whose numbers are known."""
    counted: int | None = None
    """The enemy's strength, as scouts reported it."""
    army: bool = False
    """The GM shows the enemy's true strength and modifiers."""


class Encounter(Model):
    id: str
    settlement: str
    name: str
    map_id: str
    attacker: Side
    forces: dict[Side, Force]
    break_divisor: int = 4
    joined: dict[Side, dict[Origin, int]] = {}
    units: list[Unit] = []
    """The fallen stay in the list, so that a unit keeps its index."""
    platoons: dict[str, Platoon] = {}
    standing: dict[str, StandingOrder] = {}
    """By platoon. The enemy's are secret."""
    heroes: dict[str, Hero] = {}
    structures: dict[str, StructureState] = {}
    open_doors: list[str] = []
    unseen_damage: dict[str, int] = {}
    """Earlier damage to structures that this map does not show, kept to be handed back."""
    ladders: list[Ladder] = []
    round: int = 0
    """0 until initiative is rolled. Until then, play is free of turns."""
    turn: str | None = None
    """The platoon or character whose turn it is."""
    order: list[str] = []
    passed: int = 0
    """How many of `order` have had their turn, while it is the turn of someone who is not in it."""
    reactions: list[str] = []
    """Those taken in this turn (K9)."""
    blows: dict[str, int] = {}
    """The attacks on each character in this round."""
    broken: list[Side] = []
    """The sides that have broken by B6, which is the GM's cue to end the siege."""
    objectives: list[Objective] = []
    waves: list[Wave] = []
    decided: Side | None = None
    """Who has won by the objectives, which is also the GM's cue."""
    counted: int = 0
    """The last round whose end has been counted toward the objectives."""
    mourned: list[str] = []
    """The leaders whose fall has tested their army."""
    worths: dict[str, int] = {}
    """What one of each unit type counts for, in ordinary soldiers."""
    knowledge: Knowledge = Field(default_factory=Knowledge)

    def join(self, side: Side, origin: Origin, count: int) -> None:
        """Count those who are added during the battle."""
        joined = self.joined.setdefault(side, {})
        joined[origin] = joined.get(origin, 0) + count

    def started(self, side: Side) -> int:
        """Everyone whom a side has put on the field, generals aside."""
        force = self.forces[side]
        return force.soldiers + force.troops + sum(self.joined.get(side, {}).values())

    def waiting(self, side: Side) -> list[Wave]:
        return [wave for wave in self.waves if wave.side == side and wave.state == "waiting"]

    def in_reserve(self, side: Side) -> int:
        return sum(wave.size for wave in self.waiting(side) if wave.reserve)

    def expects_help(self, side: Side) -> bool:
        """Whether a wave is sure to come, given time."""
        return any(wave.units and wave.round for wave in self.waiting(side))

    def worth_of(self, unit: Unit) -> int:
        """A bloodied creature counts for half."""
        worth = unit.strength * self.worths.get(unit.type, 1)
        return (worth + 1) // 2 if isinstance(unit, Creature) and 2 * unit.hp <= unit.max_hp else worth

    def remaining(self, side: Side) -> int:
        """How many of those who started are still fighting."""
        return self.count(side)[0]

    def strength(self, side: Side) -> tuple[int, int]:
        """What is left of an army and what there was, by worth. A leader counts only if it is a monster."""
        return self.count(side)[1:]

    def count(self, side: Side) -> tuple[int, int, int]:
        """`remaining` and `strength` in one pass, as every hit asks for both."""
        counted = {
            key: (it.fights, it.origin != "general")
            for key, it in self.platoons.items()
            if it.side == side and it.origin != "civilian"
            if it.origin != "general" or (it.general and it.type != "general")
        }
        worths, heads = self.worths, self.in_reserve(side)
        reserves = (each for wave in self.waiting(side) if wave.reserve for each in wave.units.items())
        left = full = sum(count * worths.get(key, 1) for key, count in reserves)
        for unit in self.units:
            fields = unit.__dict__  # Several times quicker than a model's attributes.
            if not (platoon := counted.get(fields["platoon"])):
                continue
            worth, fights = worths.get(fields["type"], 1), platoon[0] and not fields["gone"]
            if type(unit) is Minion:
                full += worth
                if fights and fields["state"] != "dead":
                    heads, left = heads + platoon[1], left + worth
            else:
                full += unit.full_strength * worth
                if fights:
                    heads, left = heads + unit.strength * platoon[1], left + self.worth_of(unit)
        return heads, left, full
