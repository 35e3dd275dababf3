"""The orders that work a structure: operate and repair (P4), and lighting and putting out fires."""

from dataclasses import replace
from typing import get_args

from battlemaps.catalogue import Weapon
from battlemaps.landmarks import BUILDINGS
from battlemaps.plan import FEET_PER_SQUARE, Square
from companion.rules.battle.actions import DamageType
from companion.rules.battle.attacks import Blow, caught_in, strike, strike_structure
from companion.rules.battle.battlefield import Battlefield, Figure, Target
from companion.rules.battle.damage import Damage
from companion.rules.battle.encounter import StructureState
from companion.rules.battle.fight import Fight
from companion.rules.battle.fire import can_catch, ignite, is_fiery
from companion.rules.battle.ground import apart, gap
from companion.rules.battle.orders.base import CheckedOrder, feet
from companion.rules.battle.orders.crews import AT_HAND, Crew
from companion.rules.battle.saving import Effect, blast
from companion.rules.battle.space import Space
from companion.rules.dice import parse
from companion.rules.errors import Refusal

DOOR_WORDS = {"portcullis": ("lower", "raise"), "drawbridge": ("raise", "lower")}
"""How a door is shut and opened, where it is not simply that."""


class WorksDeed(CheckedOrder):
    def chosen(self, field: Battlefield) -> StructureState:
        """The structure that the order names, or else the one that the platoon is working."""
        platoon = self.band.platoon
        key = self.order.structure or (platoon and platoon.working) or self.order.target
        if not key:
            raise Refusal("target_needed", f"Choose a structure for {self.band.name} to work.")
        structure = field.structure(key)
        if not structure.hp:
            raise Refusal("destroyed", f"{structure.name} is destroyed.")
        return structure

    def check_own(self, structure: StructureState) -> None:
        if structure.side != self.band.side:
            raise Refusal("not_ours", f"{structure.name} belongs to the other side.")

    def check_unused(self, field: Battlefield, structure: StructureState) -> None:
        if 0 < field.encounter.round <= structure.used:
            raise Refusal("already_used", f"{structure.name} has already been worked this round.")

    def give_away(self, fight: Fight, engine: StructureState) -> None:
        for key in (engine.id, *(member.id for member in self.band.members)):
            fight.give_away(key)

    def mark_used(self, fight: Fight, structure: StructureState) -> None:
        structure.used = max(1, fight.encounter.round)
        if self.band.platoon:
            self.band.platoon.working = structure.id


class WorkDoor(WorksDeed):
    """Open or shut a gate. Whoever is inside can, so attackers who climb in can let the rest through."""

    label = "Operate"

    def check(self, field: Battlefield) -> None:
        self.door = self.chosen(field)
        self.check_unused(field, self.door)
        self.crew = Crew(field, self.band, self.door)
        self.opening = self.door.id not in field.encounter.open_doors
        self.verb = DOOR_WORDS.get(self.door.kind, ("shut", "open"))[self.opening]
        self.intent, self.note = f"{self.verb} {self.door.name}", f"{self.verb} it"

    def carry_out(self, fight: Fight) -> None:
        self.crew.gather(fight)
        self.door.used = fight.encounter.round
        fight.set_door(self.door.id, self.opening)
        fight.find_footing()
        fight.card.say(f"{self.band.name} {self.verb}s {self.door.name}.")


class Tend(WorksDeed):
    """Man a work, and push it if a square is given. A ward that needs a crew works while it is tended."""

    label = "Operate"

    def check(self, field: Battlefield) -> None:
        self.engine = engine = self.chosen(field)
        self.check_own(engine)
        work = field.ground.work(engine.id)
        if not work.crew:
            raise Refusal("cannot_work", f"{engine.name} needs no crew, and has nothing to operate.")
        self.check_unused(field, engine)
        self.crew = Crew(field, self.band, engine)
        self.intent = f"{'push' if self.order.to else 'man'} {engine.name}"
        self.idle = self.crew.in_place and not self.order.to and not work.aura
        if to := self.order.to:
            field.check_on_map(to)
            if not work.speed:
                raise Refusal("cannot_work", f"{engine.name} cannot be moved.")
            if not self.crew.in_place:
                raise Refusal("too_far", f"{self.band.name} must man {engine.name} before pushing it.")
            if any(ladder.structure == engine.id for ladder in field.encounter.ladders):
                raise Refusal("cannot_work", f"{engine.name} is already set against the wall.")
            if to not in self.crew.pushes(field):
                raise Refusal(
                    "too_far", f"{engine.name} moves {work.speed} ft over firm ground, and cannot get there."
                )

    def carry_out(self, fight: Fight) -> None:
        moved = self.crew.push(fight, self.order.to or self.crew.nose(fight))
        self.mark_used(fight, self.engine)
        did = f"pushes {self.engine.name} {feet(moved)}" if moved else f"mans {self.engine.name}"
        fight.card.say(f"{self.band.name} {did}.")


class Ram(WorksDeed):
    """Bring a weapon that only breaks structures up to one, and swing it once it is there."""

    label = "Operate"

    def check(self, field: Battlefield) -> None:
        self.engine = self.chosen(field)
        self.check_own(self.engine)
        self.check_unused(field, self.engine)
        self.crew = Crew(field, self.band, self.engine)
        self.weapon = weapon_of(field, self.engine)
        self.target = self.aim_at_enemy(field)
        if not self.target.structure or field.ground.structures[self.target.id].footing == "difficult":
            raise Refusal("bad_target", f"{self.engine.name} only breaks gates, walls and other structures.")
        parts, gone = tuple(self.target.squares), field.gone | {self.target.id}
        beside = field.ground.sides(field.board, parts, 1, gone, FEET_PER_SQUARE)
        self.to, left = self.crew.step_toward(field, beside, self.target.name)
        self.strikes = left < self.weapon.range // FEET_PER_SQUARE
        if self.strikes:
            check_loaded(field, self.engine)
        self.intent = f"{'swing' if self.strikes else 'push'} {self.engine.name} at {self.target.name}"
        self.note = "in reach" if self.strikes else self.crew.progress(left)

    def carry_out(self, fight: Fight) -> None:
        moved = self.crew.push(fight, self.to)
        self.mark_used(fight, self.engine)
        if self.strikes and self.target.structure:
            self.engine.fired = fight.encounter.round
            self.give_away(fight, self.engine)
            fight.card.say(f"{self.band.name} swings {self.engine.name} at {self.target.name}.")
            gate, blow = self.target.id in fight.ground.gates, blow_from(self.engine, self.weapon, self.to)
            blow = replace(blow, wrecking=gate, advantage=gate and fight.rules.heave_at_gates)
            strike_structure(fight, blow, self.target.structure, fight.card.tally())
        elif not moved:
            fight.card.say(f"{self.band.name} mans {self.engine.name}.")
        else:
            fight.card.say(
                f"{self.band.name} pushes {self.engine.name} {feet(moved)} toward {self.target.name}."
            )


class Shoot(WorksDeed):
    """Loose a ballista or a catapult, or pour a cauldron."""

    label = "Operate"

    def check(self, field: Battlefield) -> None:
        self.engine = engine = self.chosen(field)
        self.check_own(engine)
        self.check_unused(field, engine)
        check_loaded(field, engine)
        self.crew = Crew(field, self.band, engine)
        self.weapon = weapon = weapon_of(field, engine)
        self.target = target = self.aim_at_enemy(field)
        if weapon.structures_only and not target.structure:
            raise Refusal("bad_target", f"{engine.name} can only be aimed at a structure.")
        self.muzzle = self.crew.nose(field)
        self.victim, self.at = self._mark(field, target)
        self.distance = min(field.distance(square, self.at) for square in field.squares_of(engine))
        self.far = self.distance * FEET_PER_SQUARE > weapon.range
        self.intent = f"use {engine.name} on {target.name}"
        self.note = feet(self.distance) + ", long range" * self.far

    def _mark(self, field: Battlefield, target: Target) -> tuple[Figure | None, Space]:
        weapon, body = self.weapon, field.squares_of(self.engine)
        longest = max(weapon.range, weapon.long_range)
        poured = weapon.radius and not weapon.long_range and field.board.height(self.muzzle)
        figures = [it for it in target.figures if not (it.aloft and (weapon.indirect or poured))]
        if target.figures and not figures:
            raise Refusal("too_high", f"{self.engine.name} cannot hit {target.name} in the air.")
        marks: list[tuple[Figure | None, Space]] = [(figure, figure.space) for figure in figures]
        marks = marks or [(None, Space(*min(target.squares, key=lambda square: apart(square, self.muzzle))))]
        within = [
            mark
            for mark in marks
            if weapon.min_range
            <= min(field.distance(it, mark[1]) for it in body) * FEET_PER_SQUARE
            <= longest
        ]
        if not within:
            span = f"{weapon.min_range} to {longest} ft" if weapon.min_range else f"{longest} ft"
            away = feet(gap(body, target.squares))
            raise Refusal(
                "out_of_range", f"{target.name} is {away} away, and {self.engine.name} reaches {span}."
            )
        for figure, square in within:
            if weapon.indirect or poured:
                return figure, square
            if target.structure and field.sees_structure(self.muzzle, target.structure):
                return figure, square
            if figure and field.look(self.muzzle, square).clear:
                return figure, square
        raise Refusal("no_sight", f"{self.engine.name} has no line of sight to {target.name}.")

    @property
    def damage_type(self) -> DamageType | None:
        """A campaign's own engine may name a type that no defence knows."""
        return next((each for each in get_args(DamageType) if each == self.weapon.damage_type), None)

    def splashed(self, field: Battlefield) -> list[Figure]:
        """Those whom an area weapon catches. It does not reach up a wall."""
        centre = Space(*self.at.nearest(self.muzzle), aloft=self.at.aloft)
        caught = caught_in(field, centre, self.weapon.radius) if self.weapon.radius else []
        highest = field.elevation(centre) + FEET_PER_SQUARE
        return [figure for figure in caught if field.elevation(figure) <= highest]

    def carry_out(self, fight: Fight) -> None:
        engine, weapon, card = self.engine, self.weapon, fight.card
        self.crew.gather(fight)
        self.mark_used(fight, engine)
        engine.fired = fight.encounter.round
        self.give_away(fight, engine)
        card.say(f"{self.band.name} uses {engine.name} on {self.target.name} ({self.note}).")
        if weapon.radius:
            damage = card.keep(fight.dice(engine.side).roll(weapon.damage, f"{engine.name} damage")).total
            if self.target.structure:
                fight.batter(self.target.structure, damage, card.tally())
            harm = Damage(((damage, self.damage_type),))
            blast(fight, self.splashed(fight), Effect(harm, weapon.save_dc, half=True, wide=True))
            if self.target.structure and is_fiery(harm):
                ignite(fight, self.target.id, card.tally())
            return
        blow = replace(blow_from(engine, weapon, self.muzzle), ranged=True, disadvantage=self.far)
        if self.victim:
            strike(fight, blow, self.victim, card.tally())
        elif self.target.structure:
            strike_structure(fight, blow, self.target.structure, card.tally())


class Repair(WorksDeed):
    label = "Repair"

    amount: int | None = None
    """Set where a character's spell or tools decide it."""

    def check(self, field: Battlefield) -> None:
        key = self.order.target or self.order.structure
        if key is None:
            raise Refusal("target_needed", f"Choose a structure for {self.band.name} to repair.")
        self.structure = structure = field.structure(key)
        self.check_own(structure)
        if structure.hp == structure.max_hp:
            raise Refusal("undamaged", f"{structure.name} is not damaged.")
        target = field.target(key)
        if not structure.hp and structure.kind in BUILDINGS:
            raise Refusal("destroyed", f"{structure.name} lies in ruins, and cannot be rebuilt in a battle.")
        if not structure.hp:
            check_ruin_is_clear(field, structure)
        self.crew = Crew(field, self.band, structure, field.squares_to_strike(target, AT_HAND), need=1)
        self.intent, self.note = f"repair {structure.name}", f"{structure.hp} of {structure.max_hp} HP"

    def carry_out(self, fight: Fight) -> None:
        structure, before, amount = self.structure, self.structure.hp, self.amount
        self.crew.gather(fight)
        if amount is None:
            roll = fight.dice(self.band.side).roll(
                fight.rules.repair, f"Repair of {structure.name}", self.band.bonus
            )
            amount = max(1, fight.card.keep(roll).total)
        fight.set_hp(structure, before + amount)
        fight.card.say(
            f"{self.band.name} repairs {structure.name} by {structure.hp - before}"
            f" ({structure.hp} of {structure.max_hp})." + " It stands again." * (before == 0 < structure.hp)
        )


class SetFire(WorksDeed):
    label = "Set fire"

    def check(self, field: Battlefield) -> None:
        target = self.aim_at_enemy(field)
        if not (target.structure and field.rules.timber_burns and can_catch(field, target.id)):
            state = "is burning already" if target.structure and target.structure.burning else "will not burn"
            raise Refusal("bad_target", f"{target.name} {state}.")
        self.structure = target.structure
        self.crew = Crew(field, self.band, self.structure, field.squares_to_strike(target, AT_HAND), need=1)
        self.intent, self.note = (
            f"set fire to {target.name}",
            f"{field.rules.fire_damage} a round, and it spreads",
        )

    def carry_out(self, fight: Fight) -> None:
        self.crew.gather(fight)
        self.give_away(fight, self.structure)
        fight.card.say(f"{self.band.name} puts a torch to {self.structure.name}.")
        ignite(fight, self.structure.id, fight.card.tally())


class PutOut(WorksDeed):
    label = "Put out fire"

    def check(self, field: Battlefield) -> None:
        if not (key := self.order.target or self.order.structure):
            raise Refusal("target_needed", f"Choose a fire for {self.band.name} to put out.")
        self.structure = field.structure(key)
        if not self.structure.burning:
            raise Refusal("bad_target", f"{self.structure.name} is not burning.")
        posts = field.squares_to_strike(field.target(key), AT_HAND)
        self.crew = Crew(field, self.band, self.structure, posts, need=1)
        self.intent, self.note = f"put out the fire on {self.structure.name}", f"{self.structure.hp} HP left"

    def carry_out(self, fight: Fight) -> None:
        self.crew.gather(fight)
        self.structure.burning = False
        fight.card.say(f"{self.band.name} puts out the fire on {self.structure.name}.")


def check_ruin_is_clear(field: Battlefield, structure: StructureState) -> None:
    """Nothing is rebuilt while the other side stands in what is left of it."""
    for square in (*field.squares_of(structure), *field.ground.structures[structure.id].rubble):
        if (figure := field.standing_at.get(square)) and figure.side != structure.side:
            raise Refusal("occupied", f"{field.name_of(figure)} stands in what is left of {structure.name}.")


def weapon_of(field: Battlefield, engine: StructureState) -> Weapon:
    weapon = field.ground.work(engine.id).weapon
    if weapon is None:
        raise Refusal("cannot_work", f"{engine.name} has no weapon.")
    return weapon


def check_loaded(field: Battlefield, engine: StructureState) -> None:
    ready = engine.fired + weapon_of(field, engine).reload + 1
    if engine.fired and 0 < field.encounter.round < ready:
        raise Refusal("reloading", f"{engine.name} is being reloaded, and is ready in round {ready}.")


def blow_from(engine: StructureState, weapon: Weapon, square: Square) -> Blow:
    """P10: a structure acts for itself, with none of the war's modifiers."""
    return Blow(
        engine.name,
        engine.side,
        square,
        {"attack": weapon.bonus},
        parse(weapon.damage),
        lobbed=weapon.indirect,
    )
