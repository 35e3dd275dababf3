"""Every order that a platoon or a character can give now, so that a client needs no rules of its own."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from battlemaps.plan import Square
from companion.rules.base import Model
from companion.rules.battle.action_view import as_rolled
from companion.rules.battle.actions import UnitAction
from companion.rules.battle.battlefield import Band, Battlefield, Target
from companion.rules.battle.conditions import can_act
from companion.rules.battle.describing import action_text
from companion.rules.battle.encounter import Hero, StructureState
from companion.rules.battle.fire import can_catch
from companion.rules.battle.ground import WALLS, apart, gap
from companion.rules.battle.orders import DEEDS, attempt, plan
from companion.rules.battle.orders.aiming import range_of
from companion.rules.battle.orders.base import CheckedOrder, Order, OrderKind
from companion.rules.battle.orders.crews import AT_HAND, WINCH
from companion.rules.battle.orders.escalade import CLIMBING_GEAR, is_raised
from companion.rules.battle.orders.using import needs_no_aim
from companion.rules.battle.orders.works import Tend
from companion.rules.battle.weapons import (
    Mode,
    is_ready,
    lists_weapons,
    readiness,
    routine_name,
    routines_for,
    special_actions,
    weapons_in,
)
from companion.rules.errors import Refusal

Sendable = dict[str, Any]
MOST_FOR_AN_AREA = 6
"""How many of the nearest enemies are listed for an area, which can be aimed at any square besides."""


class OptionTarget(Model):
    """Something that an order can be aimed at."""

    id: str
    """A platoon, a character or a structure; for bolstering, also a unit."""
    name: str
    x: int
    y: int
    """Its nearest square."""
    squares: list[Square]
    """All of its squares."""
    note: str
    command: Sendable
    """Ready to send, once it has an `id`."""


class Option(Model):
    """One order. Pick one of its `targets`, or one of its `squares`, or else just send its `command`."""

    order: str
    label: str
    note: str = ""
    refusal: str | None = None
    """Why it cannot be given now."""
    reach: list[Square] = []
    """The ground that those who carry it out can cover, to be shown first."""
    squares: list[Square] = []
    """Squares to pick from: send `command` with one as its `to`."""
    span: int = 1
    """Squares a side of those who move. `reach` and `squares` hold the top left one of each place."""
    targets: list[OptionTarget] = []
    command: Sendable | None = None
    complete: bool = False
    """`command` can be sent as it is."""
    left: str = ""
    """For an action with a limit: such as `ready`, `recharging` or `2 of 3 left`."""
    area: bool = False
    """It can be aimed at any square, as the `to` of `command`. `platoon.preview` or `character.preview`
    shows what it takes in."""
    extra: bool = False
    """It is refused only for the turn or the action, so a character can still use it as `extra`."""


class Options(Model):
    name: str
    refusal: str | None = None
    """Why no order at all can be given now, such as a wrong turn."""
    note: str = ""
    """What any order costs and gains."""
    options: list[Option]


class OrderOptions:
    """Tries each order on each target with the very checks that the command makes."""

    def __init__(self, field: Battlefield, band: Band, sendable: Callable[[Order], Sendable]) -> None:
        self.field, self.band, self.sendable = field, band, sendable
        self.reach = sorted(field.reach(band)) if band.speed else []

    def for_platoon(self) -> list[Option]:
        field, band = self.field, self.band
        if not any(map(can_act, band.members)):
            return [self._plain("brace").model_copy(update={"label": "Lose the turn"})]
        if band.platoon and band.platoon.morale == "fleeing":
            note = "They take no other order until they are rallied."
            return [self._plain("withdraw").model_copy(update={"label": "Flee", "note": note})]
        foes = field.foes(band.side) + self._structures(lambda each: each.side != band.side and each.hp > 0)
        friends = [field.target(p.id) for p in field.platoons(band.side) if p.id != band.id]
        kin = [friend for friend in friends if field.stats(field.encounter.platoons[friend.id]) == band.type]
        move = Option(order="move", label="Move", reach=self.reach, squares=self.reach)
        move.command = self.sendable(self._order("move"))
        withdraw = self._plain("withdraw")
        withdraw.reach = withdraw.squares = self.reach
        withdraw.note = "No enemy strikes at them. With no square, they make for the rear and leave the map."
        options = [
            move if self.reach else Option(order="move", label="Move", refusal=f"{band.name} cannot move."),
            *self._armed("attack", "melee", foes),
            *self._armed("volley", "ranged", foes),
            *map(self._special, special_actions(band.type)),
            self._plain("brace"),
            *self.for_works(),
            self._aimed("merge", kin, "There is no other platoon of their type."),
            withdraw,
            *self._flight(),
        ]
        for option in options:
            option.span = band.gait.span
        return options

    def _armed(self, kind: OrderKind, mode: Mode, foes: list[Target]) -> list[Option]:
        """The best way to fight so, and then one for each weapon that this leaves out."""
        stats, unit = self.band.type, self.band.members[0]
        routines = routines_for(stats, mode) if lists_weapons(stats) else []
        if not routines or isinstance(unit, Hero):
            return [self._aimed(kind, foes, "No enemy is left.")]
        options: list[Option] = []
        offered: set[str] = set()
        for routine in routines:
            weapons = {each.name: each for each in weapons_in(routine)}
            if fresh := [name for name in weapons if name not in offered]:
                offered.update(weapons)
                option = self._aimed(kind, foes, "No enemy is left.", action=fresh[0] if options else None)
                option.label += f": {routine_name(routine)}"
                texts = (
                    f"{name}: {action_text(as_rolled(self.field, unit, it))}." for name, it in weapons.items()
                )
                option.note = " ".join(texts)
                options.append(option)
        return options

    def _special(self, action: UnitAction) -> Option:
        field, band = self.field, self.band
        units = [each for each in band.members if not isinstance(each, Hero)]
        order = self._order("use", action=action.name)
        if needs_no_aim(action) or not any(is_ready(unit, action) for unit in units):
            option = Option(order="use", label="", refusal=self._why_not(order), complete=True)
        elif action.heal:
            keys = [each.id for each in field.platoons(band.side)]
            keys += [
                each.id
                for each in field.encounter.heroes.values()
                if each.side == band.side and not each.down
            ]
            option = self._aimed("use", [*map(field.target, keys)], "", action=action.name)
            option.refusal = option.refusal and "Nobody within reach is hurt."
        else:
            foes = self._nearest_first(field.foes(band.side))
            near = [it for it in foes if gap(band.footprint, it.squares) <= range_of(action) + band.speed]
            tried = near[: MOST_FOR_AN_AREA if action.area else None] or foes[:1]
            option = self._aimed("use", tried, "No enemy is left.", action=action.name)
            option.refusal = None if action.area else option.refusal
        option.area = bool(action.area) and not option.refusal
        option.command = self.sendable(order) if option.area or option.complete else None
        option.label, option.left = action.name, readiness(units, action)
        option.note = f"{action_text(as_rolled(field, units[0], action))}."
        return option

    def _flight(self) -> list[Option]:
        """Taking off or flying higher, and landing, for those who can."""
        field, band = self.field, self.band
        if not band.gait.flies:
            return []
        aloft = any(member.aloft for member in band.members)
        rise = self._plain("take_off")
        rise.label, rise.reach, rise.squares = "Fly higher" if aloft else rise.label, self.reach, self.reach
        if not aloft:
            return [rise]
        land = Option(
            order="land", label="Land", reach=self.reach, command=self.sendable(self._order("land"))
        )
        land.squares = [each for each in self.reach if not field.flying_at(each, band.gait.span, 0).aloft]
        if deed := attempt(field, band, self._order("land")):
            land.complete, land.note = True, deed.note
        elif not land.squares:
            land.refusal = f"{band.name} has no room to land within one move."
        return [rise, land]

    def for_works(self) -> list[Option]:
        field, side = self.field, self.band.side
        raised = self._structures(lambda each: is_raised(field, each))
        damaged = self._structures(lambda each: each.side == side and each.hp < each.max_hp)
        walls = self._structures(lambda each: each.kind in WALLS and each.hp > 0)
        return [
            *self._operate(),
            self._aimed("raise_ladders", walls, "There is no wall to climb."),
            self._aimed("throw_down", raised, "No ladder is set against the wall."),
            self._aimed("repair", damaged, "Nothing of theirs is damaged."),
            *self._with_fire(),
        ]

    def _with_fire(self) -> list[Option]:
        """Listed only when they can be given."""
        field, band = self.field, self.band

        def near(wanted: Callable[[StructureState], bool]) -> list[Target]:
            return [
                it
                for it in self._structures(wanted)
                if gap(band.footprint, it.squares) <= band.speed + AT_HAND
            ]

        timber = near(lambda each: each.side != band.side and can_catch(field, each.id))
        fires = near(lambda each: each.burning)
        options = self._aimed("set_fire", timber, ""), self._aimed("put_out", fires, "")
        return [option for option in options if option.targets]

    def _order(
        self,
        kind: OrderKind,
        target: str | None = None,
        structure: str | None = None,
        action: str | None = None,
    ) -> Order:
        return Order(platoon=self.band.id, order=kind, target=target, structure=structure, action=action)

    def _structures(self, wanted: Callable[[StructureState], bool]) -> list[Target]:
        return [
            self.field.target(key) for key, each in self.field.encounter.structures.items() if wanted(each)
        ]

    def _nearest_first(self, targets: Iterable[Target]) -> list[Target]:
        squares = self.band.squares
        return sorted(targets, key=lambda target: gap(squares, target.squares))

    def _plain(self, kind: OrderKind) -> Option:
        order = self._order(kind)
        deed = plan(self.field, self.band, order)
        return Option(
            order=kind, label=deed.label, note=deed.note, command=self.sendable(order), complete=True
        )

    def _aimed(
        self,
        kind: OrderKind,
        candidates: list[Target],
        empty: str,
        structure: str | None = None,
        action: str | None = None,
    ) -> Option:
        option = Option(order=kind, label=DEEDS[kind].label, reach=[] if kind == "volley" else self.reach)
        # The nearest enemy explains a refusal better than a nearer wall does.
        targets = sorted(self._nearest_first(candidates), key=lambda target: target.structure is not None)
        orders = [self._order(kind, target.id, structure, action) for target in targets]
        for target, order in zip(targets, orders, strict=True):
            if deed := attempt(self.field, self.band, order):
                option.targets.append(self.entry(target, deed.note, self.sendable(order)))
        if not option.targets:
            option.refusal = self._why_not(orders[0]) if orders else empty
        return option

    def _why_not(self, order: Order) -> str | None:
        try:
            plan(self.field, self.band, order)
        except Refusal as refusal:
            return refusal.message
        return None

    def entry(self, target: Target, note: str, command: Sendable) -> OptionTarget:
        x, y = min(target.squares, key=partial(apart, self.band.members[0].square))
        return OptionTarget(
            id=target.id, name=target.name, x=x, y=y, squares=target.squares, note=note, command=command
        )

    def _operate(self) -> list[Option]:
        """One option for each work at hand."""
        field, band = self.field, self.band

        def workable(each: StructureState) -> bool:
            manned = each.side == band.side and field.ground.work(each.id).crew > 0
            return each.hp > 0 and (manned or (each.id in field.ground.gates and each.kind != "grate"))

        options, refused = [], None
        for work in self._nearest_first(self._structures(workable)):
            if refused and gap(band.squares, work.squares) > band.speed + WINCH:
                break
            order = self._order("operate", structure=work.id)
            if deed := attempt(field, band, order):
                options.append(self._work(work, deed))
            else:
                refused = refused or order
        if options:
            return options
        refusal = self._why_not(refused) if refused else "There is nothing to operate."
        return [Option(order="operate", label="Operate", refusal=refusal)]

    def _work(self, work: Target, deed: CheckedOrder) -> Option:
        field, side = self.field, self.band.side
        option = Option(order="operate", label="", reach=self.reach)
        armed = field.ground.work(work.id).weapon is not None
        if armed:
            foes = field.foes(side) + self._structures(lambda each: each.side != side and each.hp > 0)
            option = self._aimed("operate", foes, "No enemy is left.", work.id)
        option.label = (
            f"Operate {work.name}" if isinstance(deed, Tend) else deed.intent[0].upper() + deed.intent[1:]
        )
        option.note, option.refusal = option.refusal or "", None
        option.command, option.complete = self.sendable(deed.order), True
        if isinstance(deed, Tend) and not is_raised(field, deed.engine):
            pushes = deed.crew.pushes(field)
            option.squares = sorted(pushes) if len(pushes) > 1 else []
            if deed.engine.kind in CLIMBING_GEAR:
                option.note = "This only moves it. Raise ladders sets it against a wall."
        return option
