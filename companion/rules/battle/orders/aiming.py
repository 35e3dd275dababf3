"""Where a unit stands, and where it aims, to get the most out of a breath, a spell or a healing touch."""

from cmath import rect
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, cycle, islice
from math import pi

from battlemaps.plan import FEET_PER_SQUARE, Square
from companion.rules.battle.actions import UnitAction
from companion.rules.battle.appraisal import harm_to, help_to, pressure_on
from companion.rules.battle.areas import Crowd, Template
from companion.rules.battle.battlefield import Band, Battlefield, Figure
from companion.rules.battle.effects import is_affected, template_of
from companion.rules.battle.encounter import Minion, Unit
from companion.rules.battle.ground import apart, gap, straightness
from companion.rules.battle.space import Space

ABOVE = 10
"""Feet over its marks from which a flyer breathes or casts, out of a sword's reach."""
TRIED = 5
"""How many of the best places by shape alone are checked for what walls hide."""
OWN_SIDE = 3
"""How many times harm to a friend outweighs the same harm to a foe."""
MARGIN = 8
"""Squares past an area's length in which its corners, a large figure or a climb can still count."""
_BEARINGS = [rect(1, step * pi / 6) for step in range(12)]


@dataclass(frozen=True)
class Use:
    """One unit's part in an order."""

    unit: Unit
    space: Space
    """Where it acts from."""
    marks: list[Figure]
    aim: Space | None = None
    """For an area."""
    gain: float = 0
    loss: float = 0
    """What it may be expected to do for its side, and to it."""

    @property
    def worth(self) -> float:
        return self.gain - OWN_SIDE * self.loss


def range_of(action: UnitAction) -> int:
    """In squares, how far off its mark may be."""
    own = action.area.feet if action.area and not action.range else 0
    return max(action.reach, action.long_range, own) // FEET_PER_SQUARE


def _at(figure: Figure, space: Space) -> Figure:
    return figure if space == figure.space else figure.model_copy(update=space._asdict())


class Aiming:
    """Plans for one member after another, so that they share neither a square nor a mark."""

    def __init__(self, field: Battlefield, band: Band, action: UnitAction) -> None:
        self.field, self.band, self.action, self.range = field, band, action, range_of(action)
        self.uses: list[Use] = []
        self._covered: Counter[str] = Counter()
        self._values: dict[str, float] = {}
        self._sorted: dict[tuple[str, int], list[Square]] = {}

    def add(self, use: Use) -> None:
        self.uses.append(use)
        self._covered.update(mark.id for mark in use.marks)

    def value(self, figure: Figure) -> float:
        key, action = figure.id, self.action
        if (worth := self._values.get(key)) is None:
            worth = help_to(action, figure) if action.heal else harm_to(self.field, action, figure)
            self._values[key] = worth
        if covered := self._covered.get(key):
            worth *= (0.1 if isinstance(figure, Minion) else 0.7) ** covered
        return worth

    def on_figures(self, unit: Unit, figures: Sequence[Figure], first: str | None = None) -> Use | None:
        """At the best of these that it can get at, with any further rays or darts at the next best."""
        field, action = self.field, self.action

        def rank(figure: Figure) -> tuple[bool, int, float, int]:
            chosen = figure.id == first and not self._covered[figure.id]
            near = apart(figure.square, unit.square)
            return not chosen, pressure_on(field, figure.id), -round(self.value(figure), 1), near

        ranked = sorted(figures, key=rank)
        stands = (
            (space, mark)
            for moves in (False, True)
            for mark in ranked[: TRIED if moves else None]
            for space in (self._toward(unit, mark.space) if moves else [unit.space])
            if moves or not action.heal or mark is ranked[0]
        )
        space, mark = next(
            ((s, m) for s, m in stands if m is unit or self._gets_at(s, m.space)), (None, None)
        )
        if space is None or mark is None:
            return None
        others = (it for it in ranked if it is not mark and (it is unit or self._gets_at(space, it.space)))
        marks = [mark, *islice(others, action.targets - 1)]
        if not (action.heal or (action.dc and action.attack is None)):
            marks = list(islice(cycle(marks), action.targets))
        return Use(unit, space, marks, gain=sum(map(self.value, marks)))

    def on_square(self, unit: Unit, square: Square) -> Use | None:
        """From where it stands if it can, so that the area lies as it was pointed."""
        there = self.field.in_the_way().get(square)
        aim = Space(*square, aloft=there.aloft if there and there is not unit else 0)
        if self._gets_at(unit.space, aim):
            return self._weighed(unit, unit.space, aim)
        return self._best(unit, [(space, aim) for space in self._stands(unit, aim)])

    def on_crowd(self, unit: Unit, figures: Sequence[Figure]) -> Use | None:
        """The area that does most, of those that take in any of these figures."""
        figures = sorted(figures, key=lambda each: (self._covered[each.id], each.square))
        near = [it for it in figures if apart(it.square, unit.square) <= self._farthest(unit) + it.span]
        if not near:
            return None
        middle = min(near, key=lambda it: sum(straightness(it.square, other.square) for other in near))
        marks = [middle, *near[:: max(1, len(near) // 3)]]
        aims = list(dict.fromkeys(Space(*it.space.nearest(unit.space), aloft=it.aloft) for it in marks))
        area, pairs = self.action.area, []
        if area and self.action.range and area.shape in ("sphere", "cube"):
            offset = area.feet / FEET_PER_SQUARE * (0.75 if area.shape == "sphere" else 0.3)
            aims += [it._replace(aloft=aims[0].aloft) for it in self._ring(aims[0], offset, _BEARINGS[::2])]
            for aim in aims:
                spaces = chain([unit.space], self._toward(unit, aim))
                stands = (it for it in spaces if self._gets_at(it, aim))
                pairs += [(space, aim) for space in islice(stands, 1)]
        else:
            pairs = [(space, aim) for aim in aims[:3] for space in (unit.space, *self._stands(unit, aim))]
        return self._best(unit, pairs, {each.id for each in figures})

    def _farthest(self, unit: Unit) -> int:
        return self.range + self.band.speed + unit.span

    def _gets_at(self, space: Space, mark: Space) -> bool:
        field, action = self.field, self.action
        if not (action.range or action.area):
            return field.in_reach(space, mark, self.range)
        return field.distance(space, mark) <= self.range and field.look(space, mark).clear

    def _best(
        self, unit: Unit, pairs: list[tuple[Space, Space]], wanted: set[str] | None = None
    ) -> Use | None:
        within = (pair for pair in dict.fromkeys(pairs) if self.field.distance(*pair) <= self.range)
        rough = [(self._weighed(unit, *pair, roughly=True), pair) for pair in within]
        rough.sort(key=lambda each: self._rank(each[0]))
        clear = (pair for _, pair in rough if self._gets_at(*pair))
        uses = [self._weighed(unit, *pair) for pair in islice(clear, TRIED)]
        uses = [use for use in uses if wanted is None or any(mark.id in wanted for mark in use.marks)]
        return min(uses, key=self._rank, default=None)

    def _rank(self, use: Use) -> tuple[bool, float, int]:
        return use.loss > 0, -round(use.worth, 1), straightness(use.space.square, use.unit.square)

    def _others(self, unit: Unit) -> Crowd:
        """Everyone else whom an area could take in. Those who act first will have moved by then."""
        area = self.action.area.feet // FEET_PER_SQUARE if self.action.area else 0
        far = self.band.speed + self.band.gait.span + self.range + area * bool(self.action.range) + MARGIN
        squares, moved = tuple(self.band.squares), {use.unit.id: use.space for use in self.uses}

        def crowd() -> Crowd:
            near = (it for it in self.field.figures() if it is not unit and gap(squares, [it.square]) <= far)
            return Crowd.of(self.field, [_at(it, moved[it.id]) if it.id in moved else it for it in near])

        return self.field.kept(("crowd", unit.id, squares, far, *moved.items()), crowd)

    def _weighed(self, unit: Unit, space: Space, aim: Space, *, roughly: bool = False) -> Use:
        template = template_of(self.field, self.action, space, aim)
        assert isinstance(template, Template)
        take = template.within if roughly else template.caught
        caught = take(self._others(unit))
        if template.thrown:
            caught += take(Crowd.of(self.field, [_at(unit, space)]))
        marks = [each for each in caught if is_affected(self.action, unit, each)]
        own = sum(self.value(each) for each in marks if each.side == unit.side and not self.action.heal)
        return Use(unit, space, marks, aim, sum(map(self.value, marks)) - own, own)

    def _free(self, unit: Unit) -> dict[Square, int]:
        stops = self.field.stops(self.band, unit)
        taken = [square for use in self.uses for square in use.space.squares]
        crowded = self.field.board_for(self.band).covering(taken) if taken else set()
        return {square: cost for square, cost in stops.items() if square not in crowded} if taken else stops

    def _by_effort(self, unit: Unit) -> list[Square]:
        """Its free squares, those that take least walking first."""
        if (key := (unit.id, len(self.uses))) not in self._sorted:
            free, here = self._free(unit), unit.square
            self._sorted[key] = sorted(free, key=lambda it: (free[it], straightness(it, here), it))
        return self._sorted[key]

    def _space(self, unit: Unit, square: Square, mark: Space) -> Space:
        band = self.band
        if band.gait.flies and band.speed:
            now, most = self.field.elevation(unit), band.speed * FEET_PER_SQUARE
            wanted = self.field.elevation(mark) + ABOVE * (self.range * FEET_PER_SQUARE > ABOVE)
            band = replace(band, height=max(now - most, min(now + most, wanted)))
        return self.field.space_at(band, unit, square)

    def _toward(self, unit: Unit, mark: Space) -> Iterator[Space]:
        """A few places within range of a mark: those that take least walking, and the nearest to it."""
        if apart(unit.square, mark.square) > self._farthest(unit) + mark.span:
            return
        # The top left squares from which any part of it is within range of any part of the mark.
        across, down = (
            range(start - self.range - unit.span + 1, start + mark.span + self.range) for start in mark.square
        )
        within = [it for it in self._by_effort(unit) if it[0] in across and it[1] in down]
        step = 1 if self.range <= 2 else max(1, len(within) // TRIED)
        yield from (self._space(unit, square, mark) for square in within[::step])

    def _stands(self, unit: Unit, aim: Space) -> Iterator[Space]:
        """Places all round a mark, near and far, from which to sweep a cone or a line over it."""
        free, shift = self._free(unit), (unit.span - 1) // 2
        for away in dict.fromkeys((unit.span + 1, max(unit.span, self.range * 2 // 3 + shift))):
            for spot in self._ring(aim, away, _BEARINGS):
                if (square := (spot.x - shift, spot.y - shift)) in free:
                    yield self._space(unit, square, aim)
        yield from islice(self._toward(unit, aim), TRIED + 1)

    def _ring(self, middle: Space, away: float, bearings: list[complex]) -> Iterator[Space]:
        width, height = self.field.ground.map.width, self.field.ground.map.height
        for bearing in bearings:
            x, y = round(middle.x + bearing.real * away), round(middle.y + bearing.imag * away)
            if 0 <= x < width and 0 <= y < height:
                yield Space(x, y)
