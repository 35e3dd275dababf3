"""The orders that fight: attack, volley and brace (P9)."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import compress, groupby
from operator import not_

from battlemaps.plan import FEET_PER_SQUARE, Square
from battlemaps.sight import COVERS, Sightline
from companion.rules.battle.actions import UnitAction
from companion.rules.battle.appraisal import pressure_on
from companion.rules.battle.attacks import (
    blow_of,
    check_called_shot,
    cover_name,
    height_bonus,
    is_unseen,
    line_of_fire,
    melee_blow,
    roll_against_structure,
    shot_of,
    strike,
    strike_structure,
    unseen_name,
)
from companion.rules.battle.battlefield import Band, Battlefield, Figure, Target, is_up
from companion.rules.battle.conditions import can_act, plight_of, will_fight
from companion.rules.battle.effects import aim_at, fill_area, is_affected, template_of
from companion.rules.battle.encounter import Creature, Hero, Swarm, Unit
from companion.rules.battle.fight import Fight
from companion.rules.battle.ground import apart, gap, straightness
from companion.rules.battle.meeting import move_all
from companion.rules.battle.orders.base import CheckedOrder, feet, out_of_reach
from companion.rules.battle.orders.formation import close_in
from companion.rules.battle.space import Place, Space
from companion.rules.battle.weapons import (
    Mode,
    is_ready,
    lists_weapons,
    routine_name,
    routines_with,
    shoots,
    spend,
    weapons_in,
)
from companion.rules.errors import Refusal

CHARGE = 4
"""Squares of run-up that make an attack a charge."""
UP_A_LADDER = 8
"""The most squares that a ladder or a siege tower adds to a move and a blow."""
NEARBY, MOST_NEARBY = 8, 12
"""Within how many squares of a character, and among how many others, blows are spread."""
HEAVY = 15
"""The damage of a missile that is worth throwing even at long range."""


def willing(band: Band) -> list[Unit]:
    units = [m for m in band.members if not isinstance(m, Hero) and will_fight(m)]
    if not units:
        raise Refusal("charmed", f"{band.name} is charmed, and will not fight.")
    return units


class _Assault(CheckedOrder):
    target: Target
    routine: list[UnitAction]
    """What each of them does, in order."""

    def take_aim(self, field: Battlefield) -> None:
        self.target = self.aim_at_enemy(field)
        self.fighters = willing(self.band)
        self.struck: Counter[str] = Counter()
        if self.order.called_shot:
            check_called_shot(field, self.target.structure or self.target.figures[0], self.order.called_shot)

    def routines(self, field: Battlefield, mode: Mode) -> list[list[UnitAction]]:
        creature, stats, name = isinstance(self.fighters[0], Creature), self.band.type, self.order.action
        key = "routines", self.fighters[0].type, mode, name, creature
        if found := field.kept(key, lambda: routines_with(stats, mode, name, creature=creature)):
            return found
        raise Refusal("no_weapon", f"{self.band.name} has nothing to fight with hand to hand.")

    @property
    def armed_with(self) -> str:
        return f" with {routine_name(self.routine)}" * lists_weapons(self.band.type)

    def widen(self, field: Battlefield) -> None:
        """With blows to be spread, those near the target are as much the target."""
        if not (self.order.spread and self.target.figures):
            return
        first = self.target.figures[0]
        others = [
            each
            for each in field.figures()
            if each.side == first.side and each.id not in self.unseen and each not in self.target.figures
            if apart(each.square, first.square) <= NEARBY
        ]
        others.sort(key=lambda each: (not isinstance(each, Hero), apart(each.square, first.square)))
        figures = self.target.figures + others[:MOST_NEARBY]
        squares = [square for each in figures for square in each.space.squares]
        self.target = replace(self.target, figures=figures, squares=squares)

    def whom(self, field: Battlefield) -> str:
        """The target or, once blows have been spread, those who got them."""
        struck = (field.name_of(each) for each in self.target.figures if self.struck[each.id])
        *others, last = dict.fromkeys(struck if self.order.spread else ()) or [self.target.name]
        return f"{', '.join(others)} and {last}" if others else last

    def turn_of(self, field: Battlefield, foe: Figure) -> tuple[bool, int, int, bool]:
        """Attacks go to the target, spread evenly, with the token that was chosen first."""
        aimed_at = any(foe is figure for figure in self.target.figures)
        pressure = pressure_on(field, foe.id) if self.order.spread else 0
        return not aimed_at, pressure, self.struck[foe.id], foe.id != self.target.id

    def use_beside(self, fight: Fight, unit: Unit, action: UnitAction) -> None:
        """A part of a multiattack that is no weapon, where it is ready and harms no friend."""
        far = max(action.reach, action.long_range, action.area.feet if action.area else 0) // FEET_PER_SQUARE
        foes = (
            each
            for each in self.target.figures
            if is_up(each) and fight.distance(unit.space, each.space) <= far
        )
        foe = next((each for each in foes if fight.look(unit.space, each.space).clear), None)
        if foe is None or action.heal or not is_ready(unit, action):
            return
        template = template_of(fight, action, unit.space, foe.space)
        if template and any(
            it.side == unit.side and is_affected(action, unit, it) for it in template.caught()
        ):
            return
        spend(unit, action)
        if template:
            fill_area(fight, unit, action, template)
        else:
            aim_at(fight, unit, action, [foe])


def _reach_of(routine: list[UnitAction]) -> int:
    """In squares, at which all of its blows land."""
    return max(1, min(each.reach for each in weapons_in(routine)) // FEET_PER_SQUARE)


class Attack(_Assault):
    """Close the distance and fight hand to hand. Those who cannot get to the target press up behind."""

    label = "Attack"

    def check(self, field: Battlefield) -> None:
        self.take_aim(field)
        band, target = self.band, self.target
        self.reach = max([band.type.reach, *(it.reach for it in band.type.actions)]) // FEET_PER_SQUARE
        short = gap(band.footprint, target.squares) - self.reach
        if short > band.speed + UP_A_LADDER * bool(field.links) and not band.gait.swim:
            raise Refusal(
                "too_far",
                f"{band.name} moves {feet(band.speed)}, "
                f"and must cover at least {feet(short)} to strike {target.name}.",
            )
        able = replace(band, id=f"{band.id} willing", members=[*self.fighters])
        # A weaker routine is tried only if it reaches farther.
        tried = 0
        for routine in self.routines(field, "melee"):
            if _reach_of(routine) > tried:
                self.routine, self.reach = routine, (tried := _reach_of(routine))
                if any(self._is_in_place(field, unit) for unit in self.fighters if short <= 0) or any(
                    field.each_square_to_strike(target, self.reach, band, field.reach(able))
                ):
                    break
        else:
            if not field.explains:
                raise out_of_reach(field, band, target.name, ())
            posts = field.squares_to_strike(target, self.reach, band)
            if not posts and (height := min((figure.aloft for figure in target.figures), default=0)):
                raise Refusal("too_high", f"{target.name} flies {height} ft up, out of {band.name}'s reach.")
            if not posts and (height := band.members[0].aloft):
                raise Refusal(
                    "too_high", f"{band.name} flies {height} ft up, and cannot get at {target.name}."
                )
            raise out_of_reach(field, band, target.name, posts)
        self.intent = f"attack {target.name}{' and those near' * bool(self.order.spread)}{self.armed_with}"
        self.note = f"{feet(gap(band.footprint, target.squares))} away"

    def _is_in_place(self, field: Battlefield, unit: Unit) -> bool:
        """It has one of the target in reach, so that no path need be searched."""
        here, near = unit.space, self.reach + unit.span
        foes = (it for it in self.target.figures if apart(it.square, here[:2]) < near + it.span and is_up(it))
        return any(field.in_reach(here, foe.space, self.reach) for foe in foes)

    def carry_out(self, fight: Fight) -> None:
        self.widen(fight)
        band, target = self.band, self.target
        self.posts = fight.squares_to_strike(target, self.reach, band)
        self.met: set[str] = set()
        self.pooled = 0
        fight.card.tally()
        self.behind: list[Figure] = []
        for unit in sorted(self.fighters, key=lambda each: gap([each.square], target.squares)):
            if not self._fight(fight, unit):
                self.behind.append(unit)
        if target.structure and self.pooled:
            fight.batter(target.structure, self.pooled, fight.card.tally())
        close_in(fight, band, self.posts, self.behind)
        fight.card.say(f"{band.name} attacks {self.whom(fight)}{self.armed_with}.")
        fight.spend_reactions({fight.units[key].platoon for key in self.met})

    def _fight(self, fight: Fight, unit: Unit) -> bool:
        """Step up and strike. False if it finds nobody."""
        stays = self._is_in_place(fight, unit)
        stops = {} if stays else fight.stops(self.band, unit)
        space = unit.space if stays else self._choose_space(fight, unit, stops)
        if space is None:
            return False
        charging = "charge" in self.band.type.traits and stops.get(space.square, 0) >= CHARGE
        if space != unit.space:
            start = unit.space
            move_all(fight, fight.board_for(self.band), [(unit, space)])
            self._meet_the_braced(fight, unit, start, charging)
        for action in self.routine:
            if not (is_up(unit) and will_fight(unit)):
                break
            if action.is_weapon:
                self._swing(fight, unit, action, charging)
            else:
                self.use_beside(fight, unit, action)
        return True

    def _choose_space(self, field: Battlefield, unit: Unit, stops: dict[Square, int]) -> Space | None:
        structure = self.target.structure
        marks = [(self.turn_of(field, foe), foe.space) for foe in self.target.figures if is_up(foe)]
        if structure and structure.hp:
            marks = [((False, 0, 0, False), Space(*square)) for square in self.target.squares]
        marks.sort(key=lambda mark: mark[0])
        ignoring, ranked = structure.id if structure else None, []
        for square in self.posts.intersection(stops):
            for turn, mark in marks:
                stays = square == unit.square and field.in_reach(unit.space, mark, self.reach, ignoring)
                space = (
                    unit.space
                    if stays
                    else field.space_to_strike(self.band, square, mark, self.reach, ignoring)
                )
                if space:
                    # Nobody leaves a foe whom they already face, or squeezes or hovers who can stand.
                    awkward = space.aloft > 0 or space.span < self.band.gait.span
                    ranked.append(
                        (not stays, awkward, turn, stops[square], straightness(square, unit.square), space)
                    )
                    break
        if ranked:
            return min(ranked)[-1]
        return unit.space if field.foes_near(unit.side, unit.space, self.reach) else None

    def _swing(self, fight: Fight, unit: Unit, weapon: UnitAction, charging: bool) -> None:
        blow, tally, structure = blow_of(fight, unit, weapon), fight.card.tally(), self.target.structure
        if structure and structure.hp and unit.square in self.posts:
            if fight.rules.heave_at_gates and structure.id in fight.ground.gates:
                blow = replace(blow, advantage=True, wrecking=blow.wrecking or isinstance(unit, Swarm))
                self.pooled += roll_against_structure(fight, blow, structure, tally)
            else:
                strike_structure(fight, blow, structure, tally)
        elif foes := fight.foes_near(unit.side, unit.space, _reach_of([weapon])):
            foe = min(foes, key=lambda each: self.turn_of(fight, each))
            self.struck[foe.id] += 1
            damage = replace(blow.damage, count=blow.damage.count + bool(charging and blow.damage.count))
            strike(fight, replace(blow, damage=damage, called_shot=self.order.called_shot), foe, tally)

    def _meet_the_braced(self, fight: Fight, unit: Unit, start: Space, charging: bool) -> None:
        """One braced enemy has its readied attack, which is a single one (K9), as this unit comes on."""
        for foe in fight.foes_near(unit.side, unit.space, self.reach, lurking=True):
            if isinstance(foe, Hero) or foe.id in self.met or not fight.can_react(foe):
                continue
            stats = fight.stats(foe)
            reach = stats.reach // FEET_PER_SQUARE
            arrives = fight.in_reach(foe.space, unit.space, reach) and not fight.in_reach(
                foe.space, start, reach
            )
            if arrives and fight.encounter.platoons[foe.platoon].braced:
                self.met.add(foe.id)
                blow = melee_blow(fight, foe, unit.space)
                if charging and "long_weapon" in stats.traits:
                    blow = replace(blow, damage=blow.damage.critical())
                strike(fight, blow, unit, fight.card.tally("The braced line"))
                return


class Volley(_Assault):
    """Shoot from where they stand."""

    label = "Volley"

    def check(self, field: Battlefield) -> None:
        band = self.band
        if not shoots(band.type):
            raise Refusal("no_ranged_weapon", f"{band.name} has nothing to shoot with.")
        self.take_aim(field)
        target = self.target
        distance = gap(band.footprint, target.squares)
        if target.figures and any(each.aloft for each in (*band.members, *target.figures)):
            distance = min(
                field.distance(it.space, foe.space) for it in band.members for foe in target.figures
            )
        routines = self.routines(field, "ranged")
        ranges = [min(each.long_range for each in weapons_in(it)) // FEET_PER_SQUARE for it in routines]
        at = next((at for at, each in enumerate(ranges) if distance <= each), ranges.index(max(ranges)))
        self.routine, self.range = routines[at], ranges[at]
        if distance > self.range:
            raise Refusal(
                "out_of_range",
                f"{target.name} is {feet(distance)} away, and {band.name} shoots {feet(self.range)}.",
            )
        self._mark(field)
        shots = ((unit, *shot) for unit in self.fighters for shot in self._shots(field, unit))
        shot = next(shots, None)
        if shot is None:
            raise Refusal("no_sight", f"{band.name} cannot see {target.name}.")
        unit, square, self.line, foe = shot
        self.far = distance * FEET_PER_SQUARE > min(each.range for each in weapons_in(self.routine))
        unseen = unseen_name(field)
        notes = [feet(distance), "long range" * self.far, cover_name(self.line)]
        notes.append(
            unseen * (foe is not None and is_unseen(field, unit.space, square, band.type.darkvision))
        )
        notes.append("from above" * bool(height_bonus(field, unit.space, square)))
        self.intent, self.note = f"shoot at {target.name}", ", ".join(filter(None, notes))
        self.intent += " and those near" * bool(self.order.spread) + self.armed_with

    @property
    def is_heavy(self) -> bool:
        return any(each.average >= HEAVY for each in self.routine)

    def _mark(self, field: Battlefield) -> None:
        """Note, for each member, the foes whom no wall hides."""
        foes = [(place, foe, foe.space) for place, foe in enumerate(self.target.figures)]
        if not foes or "pierces_cover" in self.band.type.traits:
            self._marks = {unit.id: foes for unit in self.fighters}
            return
        hidden = field.hidden([unit.space for unit in self.fighters], [space for _, _, space in foes])
        rows = zip(self.fighters, hidden, strict=True)
        self._marks = {unit.id: list(compress(foes, map(not_, row))) for unit, row in rows}

    def _shots(self, field: Battlefield, unit: Unit) -> Iterator[tuple[Place, Sightline, Figure | None]]:
        """What a member can shoot at, those that have been shot at least first."""
        if structure := self.target.structure:
            square = field.sees_structure(unit.space, structure) if structure.hp else None
            if square and field.distance(square, unit.space) <= self.range:
                yield square, Sightline(), None
            return
        if not self._marks[unit.id]:
            return
        here = unit.space
        marks = [
            (self.turn_of(field, foe), away, place, space, foe)
            for place, foe, space in self._marks[unit.id]
            if is_up(foe) and (away := field.distance(space, here)) <= self.range
        ]
        for *_, space, foe in sorted(marks):
            line = line_of_fire(field, here, space)
            if line.clear or line.pierceable:
                yield space, line, foe

    def carry_out(self, fight: Fight) -> None:
        self.widen(fight)
        self._mark(fight)
        fight.card.tally()
        for unit in self.fighters:
            for action in self.routine:
                if action.is_weapon:
                    self._loose(fight, unit, action)
                else:
                    self.use_beside(fight, unit, action)
        fight.card.say(f"{self.band.name} shoots at {self.whom(fight)}{self.armed_with} ({self.note}).")

    def _loose(self, fight: Fight, unit: Unit, weapon: UnitAction) -> None:
        def rank(shot: tuple[Place, Sightline, Figure | None]) -> tuple[tuple[int, ...], int]:
            return self.turn_of(fight, shot[2])[1:3] if shot[2] else (), COVERS.index(shot[1].cover)

        # They come with the least shot at first, so only the first few can be best.
        _, due = next(groupby(self._shots(fight, unit), key=lambda shot: rank(shot)[0]), (None, ()))
        shots = []
        for shot in due:
            shots.append(shot)
            if shot[1].cover == "none":
                break
        if not shots:
            return
        square, _, foe = min(shots, key=rank)
        blow = replace(shot_of(fight, unit, square, weapon), called_shot=self.order.called_shot)
        if foe:
            self.struck[foe.id] += 1
            strike(fight, blow, foe, fight.card.tally())
        elif self.target.structure:
            strike_structure(fight, blow, self.target.structure, fight.card.tally())


class Brace(CheckedOrder):
    label = "Brace"

    def check(self, field: Battlefield) -> None:
        self.intent, self.idle = "brace", field.encounter.platoons[self.band.id].braced
        self.note = f"+{field.rules.brace_ac} AC, and first blow at whoever closes in"
        self.helpless = not any(map(can_act, self.band.members))
        if self.helpless:
            self.intent, self.idle = "lose the turn", False
            self.note = f"{self.band.name} is {plight_of(self.band.members[0])}, and loses the turn."

    def carry_out(self, fight: Fight) -> None:
        if self.helpless:
            fight.card.say(self.note)
            return
        fight.encounter.platoons[self.band.id].braced = True
        fight.card.say(f"{self.band.name} braces: {self.note}.")
