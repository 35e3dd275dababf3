"""The orders that raise ladders or a siege tower's ramp, and that throw ladders down."""

from dataclasses import replace

from battlemaps.plan import Square
from companion.rules.battle.battlefield import Band, Battlefield
from companion.rules.battle.encounter import Ladder, StructureState, Swarm
from companion.rules.battle.fight import Fight
from companion.rules.battle.ground import WALLS, apart, around, gap, straightness
from companion.rules.battle.meeting import move_band
from companion.rules.battle.orders.base import feet
from companion.rules.battle.orders.crews import Crew
from companion.rules.battle.orders.works import WorksDeed
from companion.rules.errors import Refusal

CLIMBING_GEAR = ("ladders", "siege_tower")
FALL_DAMAGE = "1d6"
"""What a ladder takes when it is thrown down."""
MOST_HOLDERS = 5
PER_SIZE = 4
"""What each size above Medium adds to a creature's heave."""


def is_raised(field: Battlefield, gear: StructureState) -> bool:
    return any(ladder.structure == gear.id for ladder in field.encounter.ladders)


class RaiseLadders(WorksDeed):
    """Carry ladders or push a tower toward a wall, and set them against it on arriving."""

    label = "Raise ladders"

    def check(self, field: Battlefield) -> None:
        self.gear = gear = self._gear(field)
        self.check_own(gear)
        if gear.kind not in CLIMBING_GEAR:
            raise Refusal("cannot_work", f"{gear.name} is not for climbing walls.")
        if is_raised(field, gear):
            raise Refusal("already_raised", f"{gear.name} is already set against the wall.")
        self.check_unused(field, gear)
        self.crew = Crew(field, self.band, gear)
        self.footholds, self.wall = self._footholds(field)
        self.to, left = self.crew.step_toward(field, self.footholds, self.wall)
        self.arrives = self.to in self.footholds
        verb, way = ("set", "against") if self.arrives else ("bring", "toward")
        self.intent = f"{verb} {gear.name} {way} {self.wall}"
        self.note = "in reach" if self.arrives else self.crew.progress(left)

    def _gear(self, field: Battlefield) -> StructureState:
        if self.order.structure:
            return self.chosen(field)
        spare = [
            each
            for each in field.encounter.structures.values()
            if each.kind in CLIMBING_GEAR
            and each.side == self.band.side
            and each.hp
            and not is_raised(field, each)
        ]
        if not spare:
            raise Refusal("no_ladders", "This side has no ladders or siege tower left to raise.")
        working = self.band.platoon and self.band.platoon.working
        return min(
            spare, key=lambda each: (each.id != working, gap(field.squares_of(each), self.band.squares))
        )

    def _footholds(self, field: Battlefield) -> tuple[dict[Square, Square], str]:
        taken = {square for ladder in field.encounter.ladders for square in around(ladder.foot)}
        free = {foot: top for foot, top in field.level_board.footholds if foot not in taken}
        name = "the wall"
        if self.order.target:
            wall = field.target(self.order.target)
            if not wall.structure or wall.structure.kind not in WALLS:
                raise Refusal("bad_target", f"{wall.name} is not a stretch of wall.")
            free, name = {foot: top for foot, top in free.items() if top in wall.squares}, wall.name
        elif to := self.order.to:
            field.check_on_map(to)
            nearest = sorted(free, key=lambda foot: straightness(foot, to))[:1]
            free = {foot: free[foot] for foot in nearest}
        if not free:
            raise Refusal("no_foothold", f"There is no footing for {self.gear.name} at {name}.")
        return free, name

    def carry_out(self, fight: Fight) -> None:
        moved = self.crew.push(fight, self.to)
        self.mark_used(fight, self.gear)
        if not (self.arrives or moved):
            fight.card.say(f"{self.band.name} takes up {self.gear.name}.")
            return
        if not self.arrives:
            fight.card.say(f"{self.band.name} brings {self.gear.name} {feet(moved)} toward {self.wall}.")
            return
        fight.encounter.ladders.append(
            Ladder(structure=self.gear.id, foot=self.to, top=self.footholds[self.to])
        )
        fight.structures_changed()
        if self.band.platoon:
            self.band.platoon.working = None
        fight.card.say(f"{self.band.name} sets {self.gear.name} against {self.wall}. The way up is open.")
        if self.crew.in_place and self.band.takes_ladders:
            self._climb(fight, replace(self.band, speed=max(0, self.band.speed - moved)))

    def _climb(self, fight: Fight, band: Band) -> None:
        """With what is left of their move, or the defenders could throw it down before anyone is up."""
        above = set(fight.level_board.reach(self.footholds[self.to], 3))
        climbers = 0
        for member in sorted(band.members, key=lambda each: apart(each.square, self.to)):
            stops = fight.stops(band, member)
            if free := above.intersection(stops):
                # The first ones up go farthest, to leave room for the rest.
                top = max(free, key=lambda square: (stops[square], square))
                move_band(fight, band, [(member, top)])
                climbers += member.size if isinstance(member, Swarm) else 1
        if climbers:
            fight.card.say(f"{climbers} of them gain the wall.")


class ThrowDown(WorksDeed):
    label = "Throw down"

    def check(self, field: Battlefield) -> None:
        key = self.order.target or self.order.structure
        raised = [each for each in field.encounter.ladders if key in (None, each.structure)]
        if not raised:
            what = f"{field.structure(key).name} is not" if key else "No ladder is"
            raise Refusal("no_ladders", f"{what} set against the wall.")
        self.ladder = min(raised, key=lambda each: gap([each.top], self.band.squares))
        self.gear = field.structure(self.ladder.structure)
        if self.gear.kind != "ladders":
            raise Refusal("too_heavy", f"{self.gear.name} is too heavy to throw down. It must be destroyed.")
        top = self.ladder.top
        posts = {
            square
            for square in around(top)
            if field.board.passable(square) and field.in_reach(square, top, 1)
        }
        self.crew = Crew(field, self.band, self.gear, posts, need=1)
        holders = sum(
            figure.size if isinstance(figure, Swarm) else 1
            for figure in field.figures()
            if figure.side != self.band.side and field.distance(figure.space, self.ladder.foot) <= 1
        )
        self.dc = field.rules.ladder_dc + min(holders, MOST_HOLDERS)
        self.intent, self.note = f"throw down {self.gear.name}", f"DC {self.dc} Strength"
        self.bonus, stats = self.band.bonus, self.band.type
        if stats.actions and stats.fielded_as == "creature":
            own = {"Strength": stats.save("str"), "size": PER_SIZE * (stats.span - 1)}
            self.bonus = self.bonus | own

    @property
    def chance(self) -> float:
        return (21 + sum(self.bonus.values()) - self.dc) / 20

    def carry_out(self, fight: Fight) -> None:
        band, card, dice = self.band, fight.card, fight.dice(self.band.side)
        self.crew.gather(fight)
        roll = card.keep(dice.d20(f"{band.name}, DC {self.dc} Strength check", self.bonus))
        if roll.total < self.dc:
            card.say(f"{band.name} heaves at {self.gear.name}, but the way up stays open.")
            return
        fight.encounter.ladders = [each for each in fight.encounter.ladders if each != self.ladder]
        fight.structures_changed()
        card.say(f"{band.name} throws down {self.gear.name}.")
        fight.batter(self.gear, card.keep(dice.roll(FALL_DAMAGE, "The fall")).total, card.tally())
