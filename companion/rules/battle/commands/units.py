"""What a tabletop reports about units, structures and doors, and the GM's overrides of them."""

from typing import Annotated, Literal

from pydantic import Field

from companion.rules.base import Bonus, Count, Id
from companion.rules.battle.actions import DamageType
from companion.rules.battle.commands import player_limits
from companion.rules.battle.commands.base import Amount, BattleCommand, unit_of
from companion.rules.battle.commands.platoons import SetInitiative
from companion.rules.battle.conditions import keep_conditions
from companion.rules.battle.damage import Damage, after_defences
from companion.rules.battle.encounter import (
    Altitude,
    Condition,
    Creature,
    Minion,
    MinionState,
    StructureState,
    Swarm,
    Unit,
)
from companion.rules.battle.fight import Fight
from companion.rules.battle.knowledge import known_to_players
from companion.rules.battle.orders.base import Coordinate
from companion.rules.battle.orders.crews import stations
from companion.rules.battle.orders.works import check_ruin_is_clear
from companion.rules.battle.room import is_free, own_board, put_near, space_on
from companion.rules.battle.telling import state_of
from companion.rules.battle.unit_types import ArmorClass, Positive
from companion.rules.errors import Refusal, find


def _looks(unit: Unit) -> str:
    return ", ".join([state_of(unit, numbers=False), *unit.conditions])


def _told(fight: Fight, unit: Unit, looked: str) -> str | None:
    """Of a change to a unit whose numbers they do not know, the players learn only what shows."""
    if fight.seen.shows_numbers(unit):
        return None
    return "" if _looks(unit) == looked else f"{_called(fight, unit)} is now {_looks(unit)}."


def _called(fight: Fight, unit: Unit) -> str:
    return f"{'One of ' * isinstance(unit, Minion)}{fight.name_of(unit)}"


def _on_field(fight: Fight, key: str) -> Unit:
    unit = unit_of(fight, key)
    if unit.gone:
        raise Refusal("unit_gone", f"{_called(fight, unit)} has left the field.")
    return unit


class HitUnit(BattleCommand):
    """One hit on a unit, at its full size (K1, K2). If a swarm has since merged, the whole takes it."""

    players_may = True
    type: Literal["unit.hit"] = "unit.hit"
    unit: Id
    damage: Amount
    damage_type: DamageType | None = None
    """Has the unit's resistances, immunities and vulnerabilities applied. With none the damage is final, as
    it is from a tabletop that has applied its own."""
    magical: bool = False

    def act(self, fight: Fight) -> None:
        player_limits.check_amount(fight, self.damage)
        key = self.unit
        while isinstance(part := fight.units.get(key), Swarm) and part.merged_into:
            key = part.merged_into
        unit = unit_of(fight, key if key in fight.senders_view.units or fight.play.who.via else self.unit)
        before = unit.strength
        tally = fight.card.tally()
        damage = self.damage
        if self.damage_type:
            damage = after_defences(fight, unit, Damage(((damage, self.damage_type),), self.magical), tally)
        if damage or not self.damage:
            fight.hurt(unit, damage, tally)
        lost = f", loses {before - unit.size}" if isinstance(unit, Swarm) else ""
        takes = f"{_called(fight, unit)} takes {damage}{lost} and is"
        notes = [note for each in fight.card.tallies for note in each.notes]
        told = None if fight.seen.shows_numbers(unit) else f"{takes} {state_of(unit, numbers=False)}."
        text = " ".join([f"{takes} {state_of(unit)}.", *notes])
        fight.tell_wound("battle.hit", text, told=told, unit=unit.id, damage=damage)


class HealUnit(BattleCommand):
    """Heal a unit. A minion comes up one state, and a swarm regains as many as a hit of this size takes."""

    players_may = True
    type: Literal["unit.heal"] = "unit.heal"
    unit: Id
    amount: Amount

    def act(self, fight: Fight) -> None:
        unit = _on_field(fight, self.unit)
        looked = _looks(unit)
        player_limits.check_amount(fight, self.amount)
        if not unit.strength:
            player_limits.needs_gm(
                fight, f"{_called(fight, unit)} has fallen. Only the GM can bring them back."
            )
        fight.heal(unit, self.amount)
        text = f"{_called(fight, unit)} is healed for {self.amount} and is {state_of(unit)}."
        fight.tell("battle.heal", text, told=_told(fight, unit, looked), unit=unit.id, amount=self.amount)


class SetUnit(BattleCommand):
    """Override what is given of a unit. A swarm set above its full size adds soldiers to the war."""

    type: Literal["unit.set"] = "unit.set"
    unit: Id
    state: MinionState | None = None
    size: Count | None = None
    size_by: Annotated[int, Field(ge=-1000, le=1000)] | None = None
    """A change to a swarm's size: -1 removes one."""
    hp: Amount | None = None
    max_hp: Positive | None = None
    ac_bonus: Bonus | None = None
    temp_hp: Amount | None = None
    conditions: Annotated[list[Condition], Field(max_length=16)] | None = None
    elevation: Altitude | None = None
    """As in `unit.place`."""
    initiative: Bonus | None = None
    """Its platoon's."""

    def act(self, fight: Fight) -> None:
        unit = _on_field(fight, self.unit)
        kinds = {
            "state": "minion",
            "size": "swarm",
            "size_by": "swarm",
            "hp": "creature",
            "max_hp": "creature",
        }
        for name, kind in kinds.items():
            if getattr(self, name) is not None and unit.kind != kind:
                raise Refusal(
                    "wrong_kind", f"{_called(fight, unit)} is a {unit.kind}; `{name}` is for a {kind}."
                )
        was_up, looked = unit.strength > 0, _looks(unit)
        if isinstance(unit, Minion):
            unit.state = self.state or unit.state
        elif isinstance(unit, Swarm):
            unit.size = max(0, (unit.size if self.size is None else self.size) + (self.size_by or 0))
            if unit.size > unit.full:
                fight.encounter.join(
                    unit.side, fight.encounter.platoons[unit.platoon].origin, unit.size - unit.full
                )
                unit.full = unit.size
        else:
            unit.max_hp = self.max_hp or max(unit.max_hp, self.hp or 0)
            unit.hp = min(unit.max_hp, unit.hp if self.hp is None else self.hp)
        if not was_up:
            fight.make_room(unit)
        if self.conditions is not None:
            if "charmed" in self.conditions and isinstance(unit, Swarm):
                raise Refusal("immune", f"{fight.name_of(unit)} is a swarm, and immune to charm.")
            keep_conditions(unit, self.conditions)
            unit.conditions = tuple(dict.fromkeys(self.conditions))
        unit.ac_bonus = unit.ac_bonus if self.ac_bonus is None else self.ac_bonus
        unit.temp_hp = unit.temp_hp if self.temp_hp is None else self.temp_hp
        facts = [state_of(unit), *unit.conditions, *_bolstered(unit)]
        text = f"{_called(fight, unit)} is now {', '.join(facts)}."
        fight.tell("battle.set", text, told=_told(fight, unit, looked), unit=unit.id)
        if self.elevation is not None:
            PlaceUnit(unit=unit.id, x=unit.x, y=unit.y, elevation=self.elevation).act(fight)
        if self.initiative is not None:
            SetInitiative(entry=unit.platoon, initiative=self.initiative).act(fight)


def _bolstered(thing: Unit | StructureState) -> list[str]:
    words = {f"{thing.ac_bonus:+d} AC": thing.ac_bonus, f"{thing.temp_hp} temporary HP": thing.temp_hp}
    return [text for text, amount in words.items() if amount]


class PlaceUnit(BattleCommand):
    """Put a unit on any square, as when the GM drags its token, or beside it if that is taken."""

    type: Literal["unit.place"] = "unit.place"
    unit: Id
    x: Coordinate
    y: Coordinate
    elevation: Altitude | None = None
    """Feet above the ground. Above the floor there it is flying. By default, a flyer keeps its height."""

    def act(self, fight: Fight) -> None:
        unit, square = _on_field(fight, self.unit), (self.x, self.y)
        fight.check_on_map(square)
        if self.elevation is not None:
            unit.aloft = self.elevation if self.elevation > fight.level_board.height(square) else 0
        board = own_board(fight, unit)
        space = space_on(fight, board, unit, square)
        # A tabletop reports a group that was dragged one token at a time, each perhaps onto the next.
        if fight.play.who.via or (
            is_free(fight, unit, space) and (space.span == 1 or board.passable(square))
        ):
            fight.put(unit, space)
        else:
            put_near(fight, unit, square)
        height = f", {unit.aloft} ft up" * bool(unit.aloft)
        text = f"{_called(fight, unit)} is moved to ({unit.x}, {unit.y}){height}."
        lost_sight = unit.id in known_to_players(fight).unseen
        told = f"{_called(fight, unit)} moves out of sight." if lost_sight else None
        fight.tell("battle.place", text, told=told, unit=unit.id)


class RemoveUnit(BattleCommand):
    """Take a unit off the map, as when its token is deleted."""

    type: Literal["unit.remove"] = "unit.remove"
    unit: Id
    fallen: bool = True
    """It counts among the losses. If not, it has left the field and survives."""

    def act(self, fight: Fight) -> None:
        unit = unit_of(fight, self.unit)
        if unit.gone:
            return
        unit.gone = True
        if self.fallen and isinstance(unit, Minion):
            unit.state = "dead"
        elif self.fallen and isinstance(unit, Swarm):
            unit.size = 0
        elif self.fallen and isinstance(unit, Creature):
            unit.hp = 0
        fate = "leaves the field" if unit.strength else "is taken off the map, and counts as fallen"
        fight.tell("battle.remove", f"{_called(fight, unit)} {fate}.", unit=unit.id)


class HitStructure(BattleCommand):
    """One hit on a wall section, gate, fortification or engine. Its hardness is taken off here."""

    players_may = True
    type: Literal["structure.hit"] = "structure.hit"
    structure: Id
    damage: Amount

    def act(self, fight: Fight) -> None:
        structure = fight.structure(fight.senders_view.structure(self.structure).id)
        player_limits.check_amount(fight, self.damage)
        if not structure.hp:
            fight.card.say(f"{structure.name} is already destroyed.")
        fight.batter(structure, self.damage, fight.card.tally())
        fight.post("battle.hit", structure=structure.id, damage=self.damage)


class HealStructure(BattleCommand):
    """Restore a structure's hit points. Only the GM closes a breach so, once no enemy is in it."""

    players_may = True
    type: Literal["structure.heal"] = "structure.heal"
    structure: Id
    amount: Amount

    def act(self, fight: Fight) -> None:
        structure = fight.structure(fight.senders_view.structure(self.structure).id)
        player_limits.check_amount(fight, self.amount)
        if self.amount and not structure.hp:
            player_limits.needs_gm(
                fight, f"{structure.name} is destroyed. It takes a Repair to raise it again."
            )
            check_ruin_is_clear(fight, structure)
        fight.set_hp(structure, structure.hp + self.amount)
        text = f"{structure.name} is mended to {structure.hp} of {structure.max_hp} HP."
        fight.tell("battle.heal", text, structure=structure.id, amount=self.amount)


class SetStructure(BattleCommand):
    """Override what is given of a structure."""

    type: Literal["structure.set"] = "structure.set"
    structure: Id
    hp: Amount | None = None
    max_hp: Positive | None = None
    ac: ArmorClass | None = None
    hardness: ArmorClass | None = None
    ac_bonus: Bonus | None = None
    temp_hp: Amount | None = None
    dx: Coordinate | None = None
    dy: Coordinate | None = None
    """For an engine: squares from where the map has it."""
    burning: bool | None = None

    def act(self, fight: Fight) -> None:
        structure = fight.structure(self.structure)
        if self.burning and not (structure.id in fight.ground.timber and (self.hp or structure.hp)):
            raise Refusal("bad_target", f"{structure.name} will not burn.")
        structure.burning = structure.burning if self.burning is None else self.burning
        place = structure.dx, structure.dy
        for name in ("max_hp", "ac", "hardness", "ac_bonus", "temp_hp", "dx", "dy"):
            if (value := getattr(self, name)) is not None:
                setattr(structure, name, value)
        if place != (structure.dx, structure.dy):
            work = fight.ground.work(structure.id)
            if not work.speed and work.role != "engine":
                raise Refusal("cannot_work", f"{structure.name} cannot be moved.")
            for square in fight.squares_of(structure):
                fight.check_on_map(square)
            fight.encounter.ladders = [
                each for each in fight.encounter.ladders if each.structure != structure.id
            ]
            fight.structures_changed()
            self._check_room(fight, structure)
            fight.find_footing()
        fight.set_hp(structure, structure.hp if self.hp is None else self.hp)
        facts = [
            f"{structure.hp} of {structure.max_hp} HP",
            f"AC {structure.ac}",
            f"hardness {structure.hardness}",
        ]
        text = f"{structure.name} now has {', '.join(facts + _bolstered(structure))}."
        text += " It is burning." * structure.burning
        fight.card.say(text)
        fight.post("battle.set", structure=structure.id)

    def _check_room(self, fight: Fight, engine: StructureState) -> None:
        if engine.id not in fight.ground.engines or fight.play.who.via:
            return
        for other in fight.encounter.structures.values():
            solid = other.hp and other.id != engine.id and other.id in fight.ground.engines
            if solid and not set(fight.squares_of(other)).isdisjoint(fight.squares_of(engine)):
                raise Refusal("occupied", f"{other.name} is standing there.")


class SetDoor(BattleCommand):
    """Open or shut a door. For a player, someone of the party must be at it, or behind the enemy's gate."""

    players_may = True
    type: Literal["door.set"] = "door.set"
    door: Id
    """The id of a door among the map's barriers."""
    open: bool

    def act(self, fight: Fight) -> None:
        door = find(fight.ground.doors, self.door, "door")
        gate = fight.encounter.structures.get(self.door)
        if not (fight.play.who.is_gm or fight.play.who.via or fight.seen.sees_door(self.door)):
            raise Refusal("no_sight", "Nobody of the party can see that door.")
        if self.open == (self.door in fight.encounter.open_doors):
            return
        if not gate:
            player_limits.check_at_door(fight, door)
        enemy_gate = gate and gate.hp and gate.side == "enemy" and not fight.play.who.is_gm
        if gate and enemy_gate and stations(fight, gate).isdisjoint(fight.enemy_squares("enemy")):
            raise Refusal("barred", f"{gate.name} is worked from the inside.")
        fight.set_door(self.door, self.open)
        fight.find_footing()
        text = f"{gate.name if gate else 'A door'} is {'opened' if self.open else 'shut'}."
        seen = fight.seen.sees_door(self.door) or known_to_players(fight).sees_door(self.door)
        fight.tell("battle.door", text, told=None if seen else "", door=self.door, open=self.open)
