"""What the orders that work a structure share: getting a crew to it, and pushing it along."""

from collections.abc import Collection

from battlemaps.plan import FEET_PER_SQUARE, Square
from companion.rules.battle.battlefield import WHOLE_CREW, Band, Battlefield, Figure
from companion.rules.battle.encounter import Minion, StructureState, Swarm
from companion.rules.battle.fight import Fight
from companion.rules.battle.ground import ahead_of, around, straightness
from companion.rules.battle.orders.base import feet, out_of_reach
from companion.rules.battle.orders.formation import FAR, close_in
from companion.rules.errors import Refusal

AT_HAND = 2
"""Squares from a structure within which one can work it."""
WINCH = 6
"""Squares behind a portcullis or drawbridge within which its winch can be worked."""


def stations(field: Battlefield, structure: StructureState) -> set[Square]:
    """Where a structure is worked from. A gate opens only from inside."""
    if structure.id not in field.ground.gates:
        return field.squares_to_strike(field.target(structure.id), AT_HAND)
    placed = field.ground.structures[structure.id]
    radius = WINCH if field.ground.work(structure.id).crew else 1
    near = {square for part in placed.squares for square in around(part, radius)}
    behind = (square for square in near - field.ground.outside if ahead_of(placed, square) < 0.5)
    return set(filter(field.level_board.passable, behind))


def shelter_of(field: Battlefield, screen: StructureState) -> list[Square]:
    """The two ranks behind mantlets."""
    return field.behind(screen) + field.behind(screen, 2)


def nose_of(field: Battlefield, engine: StructureState) -> Square:
    """The square at an engine's front, which is what travels."""
    placed = field.ground.structures[engine.id]
    middle = int(placed.centre[0]), int(placed.centre[1])
    x, y = max(placed.squares, key=lambda s: (round(ahead_of(placed, s)), -straightness(s, middle)))
    return x + engine.dx, y + engine.dy


def best_posts(field: Battlefield, engine: StructureState) -> set[Square]:
    """A crew keeps close to an engine that shelters it, and to the head of ladders."""
    if engine.kind == "ladders":
        return set(around(nose_of(field, engine)))
    if engine.kind == "mantlets":
        return set(shelter_of(field, engine))
    work = field.ground.work(engine.id)
    body = field.squares_of(engine) if work.cover != "none" and work.speed else []
    return {square for part in body for square in around(part)}


def _hands(figure: Figure) -> int:
    return figure.strength if isinstance(figure, Minion | Swarm) else WHOLE_CREW


class Crew:
    """A band that can get enough hands to a structure. Making one checks that."""

    def __init__(
        self,
        field: Battlefield,
        band: Band,
        structure: StructureState,
        posts: set[Square] | None = None,
        need: int = 0,
    ) -> None:
        if "mounted" in band.type.traits:
            raise Refusal("cannot_work", f"{band.name} has no hands free to work {structure.name}.")
        if all(member.aloft for member in band.members):
            raise Refusal("cannot_work", f"{band.name} must land to work {structure.name}.")
        self.band, self.structure, self.work = band, structure, field.ground.work(structure.id)
        board = field.board_for(band)
        if posts is None:
            key = "posts", structure.id, board
            self.posts = field.kept(key, lambda: board.covering(stations(field, structure)))
        else:
            self.posts = board.covering(posts)
        need = need or max(1, self.work.crew)
        self.in_place = sum(_hands(m) for m in band.members if m.square in self.posts) >= need
        if self.in_place:
            return
        hands = sum(_hands(m) for m in band.members if not self.posts.isdisjoint(field.stops(band, m)))
        if not hands and structure.id in field.ground.gates and field.ground.inside.isdisjoint(band.squares):
            raise Refusal("barred", f"{structure.name} is worked from the inside.")
        if not hands:
            raise out_of_reach(field, band, structure.name, self.posts)
        if hands < need:
            raise Refusal(
                "short_handed", f"{structure.name} needs a crew of {need}, and {band.name} can bring {hands}."
            )

    def gather(self, fight: Fight) -> None:
        close_in(fight, self.band, self.posts, prefer=best_posts(fight, self.structure))

    def nose(self, field: Battlefield) -> Square:
        return nose_of(field, self.structure)

    def pushes(self, field: Battlefield) -> dict[Square, int]:
        """Where its nose can be brought with one order. A crew that must walk to it cannot also push."""
        speed = self.work.speed // FEET_PER_SQUARE if self.in_place else 0
        if self.band.platoon:
            speed = min(speed, self.band.speed)
        return field.kept(
            ("pushes", self.band.id, self.structure.id, speed), lambda: self._pushes(field, speed)
        )

    def _pushes(self, field: Battlefield, speed: int) -> dict[Square, int]:
        nose, board = self.nose(field), field.level_board
        bogs = self._bogs(field)
        barred = [s for s in around(nose, speed) if board.height(s) > FEET_PER_SQUARE or s in bogs]
        reach = board.reach(nose, speed, barred + field.enemy_squares(self.band.side))
        crowded = self._crowded(field)
        return {square: cost for square, cost in reach.items() if square not in crowded or not cost}

    def _way_to(self, field: Battlefield, goals: Collection[Square]) -> dict[Square, int]:
        """To the goals where it has room, and round other engines, as far as there are such ways."""
        nose, board, bogs = self.nose(field), field.level_board, self._bogs(field)
        crowded = self._crowded(field)
        body = [(x - nose[0], y - nose[1]) for x, y in field.squares_of(self.structure)]
        clear = [goal for goal in goals if goal not in crowded or goal == nose]
        if self.structure.id in field.ground.engines:
            low = [
                (x, y)
                for x, y in clear
                if all(board.height((x + u, y + v)) <= FEET_PER_SQUARE for u, v in body)
            ]
            clear = low or clear
        barred = field.kept(
            ("barred", self.structure.id),
            lambda: bogs | self._noses_on(field, self._other_engines(field)) - {nose},
        )
        route = field.route(board, clear, barred, until=nose)
        return route if nose in route else field.route(board, goals, bogs, until=nose)

    def _crowded(self, field: Battlefield) -> set[Square]:
        key = "crowded", self.band.id, self.structure.id
        return field.kept(key, lambda: self._noses_on(field, self._unmoving(field)))

    def _other_engines(self, field: Battlefield) -> list[Square]:
        return [square for square, engine in field.under_engines.items() if engine.id != self.structure.id]

    def _unmoving(self, field: Battlefield) -> list[Square]:
        """The squares of all who do not make way for it: enemies, characters and other engines."""
        side, own = self.band.side, {member.id for member in self.band.members}
        heroes = (hero.square for hero in field.encounter.heroes.values() if hero.id not in own)
        enemies = (square for square, figure in field.in_the_way().items() if figure.side != side)
        return [*heroes, *enemies, *self._other_engines(field)]

    def _noses_on(self, field: Battlefield, squares: list[Square]) -> set[Square]:
        """Where its nose would be when its body lay on one of these squares."""
        if self.structure.id not in field.ground.engines:
            return set()
        x, y = self.nose(field)
        return {(u + x - a, v + y - b) for a, b in field.squares_of(self.structure) for u, v in squares}

    def step_toward(self, field: Battlefield, goals: Collection[Square], what: str) -> tuple[Square, int]:
        """The best place for its nose on the way to a goal, and how far there is to go from there."""
        nose, route = self.nose(field), self._way_to(field, goals)
        if nose not in route:
            raise Refusal("no_path", f"{self.structure.name} has no way to {what}.")
        aim = min(goals, key=lambda goal: (straightness(goal, nose), goal))
        body = field.squares_of(self.structure)

        def snags(square: Square) -> int:
            dx, dy = square[0] - nose[0], square[1] - nose[1]
            return sum(not field.level_board.passable((x + dx, y + dy)) for x, y in body)

        left = min(route.get(square, FAR) for square in self.pushes(field))
        best = (square for square in self.pushes(field) if route.get(square) == left)
        return min(best, key=lambda square: (snags(square), straightness(square, aim), square)), left

    def push(self, fight: Fight, to: Square) -> int:
        """Bring the nose to a square, with the crew. Gives the distance in squares."""
        nose, distance = self.nose(fight), self.pushes(fight).get(to, 0)
        self.structure.dx += to[0] - nose[0]
        self.structure.dy += to[1] - nose[1]
        if to != nose:
            fight.structures_changed()
            self.posts = fight.board_for(self.band).covering(stations(fight, self.structure))
        self.gather(fight)
        if to != nose:
            fight.find_footing()
        return distance

    def progress(self, left: int) -> str:
        """For someone choosing a target that this order will not get to."""
        first = "after this move" if self.in_place else "once they have manned it"
        return f"{feet(left)} to go {first}"

    def _bogs(self, field: Battlefield) -> frozenset[Square]:
        return frozenset() if self.structure.kind == "ladders" else field.deep
