"""All that a siege's location should hold. What players do not know lies on the layer that only GMs get."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from math import hypot
from typing import Literal, NamedTuple

import shapely

from adapters import art, scenery
from adapters.battle import Battle, Character, Figure
from adapters.planarally import shapes
from adapters.planarally.shapes import GM_ONLY, MAP, TOKENS, UNDRAWN, WALLS, Data, Ids
from battlemaps.plan import FEET_PER_SQUARE, Barrier, BattleMap, Point, Structure

HP, SOLDIERS, DAMAGE = "HP", "Soldiers", "Damage"
"""The bars. Damage is always 0: it takes a hit on those who have no hit points to take it from."""

_MARGIN = 0.1
"""Squares between the map and the wall round it, without which shadows would run on over nothing."""
_GLOW = {"torch": "255, 147, 41", "fire": "255, 123, 36", "candle": "255, 197, 143", "magic": "127, 178, 255"}
_SIDE_COLOURS = {"party": "#2f5d9e", "enemy": "#9e2f2f"}
_DOOR_COLOURS = {True: "rgba(240, 176, 64, 0.3)", False: "rgba(240, 176, 64, 0.9)"}


class Subject(NamedTuple):
    """What a shape stands for."""

    kind: Literal["unit", "character", "structure", "door", "platoon"]
    id: str


class Entry(NamedTuple):
    """A line of the initiative tracker."""

    shape: str
    initiative: int
    public: bool


@dataclass
class Location:
    name: str
    options: Data
    centre: Point
    """Where the view starts, in squares."""
    shapes: dict[str, Data] = field(default_factory=dict)
    """By id, the lowest first."""
    pictures: dict[str, str] = field(default_factory=dict)
    """By shape, the name that `adapters.art` draws."""
    subjects: dict[str, Subject] = field(default_factory=dict)
    entries: list[Entry] = field(default_factory=list)
    round: int = 0
    turn: str | None = None
    """The shape of the entry whose turn it is."""

    def add(self, shape: Data, picture: str = "", subject: Subject | None = None) -> None:
        self.shapes[shape["uuid"]] = shape
        if picture:
            self.pictures[shape["uuid"]] = picture
        if subject:
            self.subjects[shape["uuid"]] = subject


class LocationBuilder:
    """For one siege. Its walls are worked out again only when they have changed."""

    def __init__(self, ids: Ids, px: int) -> None:
        self._ids, self._px = ids, px
        self._walls: tuple[object, list[tuple[Data, Subject | None]]] = None, []

    def build(self, battle: Battle, users: Mapping[str, Collection[str]]) -> Location:
        """`users` has, by character or platoon, those who may take its turn."""
        ids, battle_map = self._ids, battle.map
        party = (
            *battle.party_squares,
            *(it.square for it in battle.figures if it.side == "party" and not it.unseen),
        )
        centre = next(iter(party), (battle_map.width / 2, battle_map.height / 2))
        location = Location(_title(battle_map), _options(battle), centre)
        whole = (0, 0, battle_map.width, battle_map.height)
        location.add(
            shapes.picture(ids.of("map", ""), MAP, "Map", whole, is_locked=True), art.map_name(self._px)
        )
        for piece in sorted(
            (*scenery.pieces(battle, self._px), *scenery.marks(battle)), key=lambda it: it.sort
        ):
            layer = GM_ONLY if piece.unseen else MAP
            shape = shapes.picture(ids.of("piece", piece.key), layer, "Works", piece.box, is_locked=True)
            location.add(shape, piece.picture)
        unseen = {key for key, state in battle.structures.items() if state.unseen}
        inputs = battle.breached, battle.opened, battle.ladders, unseen, battle.fires
        if inputs != self._walls[0]:
            self._walls = (
                inputs,
                [*_barriers(ids, battle, unseen), *((it, None) for it in _lights(ids, battle))],
            )
        for shape, subject in self._walls[1]:
            location.add(shape, subject=subject)
        for structure in battle_map.structures:
            location.add(_mark(ids, battle, structure), subject=Subject("structure", structure.id))
        for figure in battle.figures:
            location.add(_unit(ids, figure), art.token_name(battle.token(figure)), Subject("unit", figure.id))
        for hero in battle.characters:
            shape = _hero(ids, battle, hero, users.get(hero.id, ()))
            location.add(shape, art.token_name(hero.token), Subject("character", hero.id))
        _add_platoons(location, ids, battle, users)
        _add_turns(location, ids, battle)
        return location


def _title(battle_map: BattleMap) -> str:
    name = battle_map.name
    return name if re.search(r"\bsiege\b", name, re.IGNORECASE) else f"Siege of {name}"


def _options(battle: Battle) -> Data:
    fog = battle.night_sight is not None
    grid = {"use_grid": True, "grid_type": "SQUARE", "unit_size": FEET_PER_SQUARE, "unit_size_unit": "ft"}
    return grid | {"fow_los": fog, "full_fow": fog, "ground_map_background": "rgba(21, 18, 27, 1)"}


def _barriers(ids: Ids, battle: Battle, unseen: set[str]) -> Iterator[tuple[Data, Subject | None]]:
    """PlanarAlly's walls have no height, so a rampart stops no sight. Whom it hides is on the GM's layer."""
    breached, opened, gaps = battle.breached, battle.opened, scenery.parapet_gaps(battle)
    right, bottom = battle.map.width + _MARGIN, battle.map.height + _MARGIN
    frame = [
        (-_MARGIN, -_MARGIN),
        (right, -_MARGIN),
        (right, bottom),
        (-_MARGIN, bottom),
        (-_MARGIN, -_MARGIN),
    ]
    stops: Data = {"movement_obstruction": True, "vision_obstruction": shapes.OPAQUE}
    yield shapes.line(ids.of("wall", "frame"), WALLS, "Edge of the map", frame, **stops), None
    for barrier in battle.map.barriers:
        if barrier.structure in breached:
            continue
        hidden = barrier.structure in unseen
        if barrier.kind == "door":
            yield (
                _door(ids, barrier, hidden=hidden, is_open=barrier.id in opened),
                Subject("door", barrier.id),
            )
        elif barrier.blocks_movement or _sight(barrier):
            parts = [barrier.line]
            if (
                gaps
                and barrier.kind == "parapet"
                and gaps.intersects(whole := shapely.LineString(barrier.line))
            ):
                parts = [tuple(part.coords) for part in shapely.get_parts(whole - gaps) if not part.is_empty]
            stops = {"movement_obstruction": barrier.blocks_movement, "vision_obstruction": _sight(barrier)}
            for index, part in enumerate(parts):
                uuid, layer = ids.of("wall", f"{barrier.id} {index}"), GM_ONLY if hidden else WALLS
                yield shapes.line(uuid, layer, "Wall", part, stroke_colour="#e0403a", **stops), None


def _sight(barrier: Barrier) -> int:
    if barrier.sight in ("clear", "limited"):
        return shapes.SEE_THROUGH
    # A solid house shows its roof, and hides what is behind it.
    return shapes.OPAQUE_BEHIND if barrier.line[0] == barrier.line[-1] else shapes.OPAQUE


def _door(ids: Ids, door: Barrier, *, hidden: bool, is_open: bool) -> Data:
    return shapes.line(
        ids.of("door", door.id), GM_ONLY if hidden else MAP, "Door", door.line, width=8, is_door=True,
        stroke_colour=_DOOR_COLOURS[is_open], movement_obstruction=not is_open,
        vision_obstruction=shapes.SEE_THROUGH if is_open else _sight(door),
    )  # fmt: skip


def _lights(ids: Ids, battle: Battle) -> Iterator[Data]:
    for name, light in battle.lights.items() if battle.map.night else ():
        uuid, half = ids.of("light", name), light.radius * FEET_PER_SQUARE / 2
        glow = shapes.light(uuid, half, half, f"rgba({_GLOW[light.kind]}, 0.15)")
        yield shapes.disc(uuid, MAP, "Light", light.centre, 0.1, is_locked=True, auras=[glow])


def _mark(ids: Ids, battle: Battle, structure: Structure) -> Data:
    """A small disc to pick a structure by. Its picture lies on the map."""
    uuid, state = ids.of("structure", structure.id), battle.state(structure)
    x, y = scenery.mark_of(battle.map, structure)
    hp = shapes.bar(uuid, HP, state.hp, state.max_hp, public=True, drawn=0 < state.hp < state.max_hp)
    return shapes.disc(
        uuid, GM_ONLY if state.unseen else TOKENS, structure.name,
        (x + state.shift[0] + 0.5, y + state.shift[1] + 0.5), 0.25, structure.name[:1], trackers=[hp],
        fill_colour=_SIDE_COLOURS[battle.side(structure.side)], stroke_colour="#f3ead7",
        is_locked=battle.map.catalogue[structure.work].role != "engine",
    )  # fmt: skip


def _unit(ids: Ids, figure: Figure) -> Data:
    uuid = ids.of("unit", figure.id)
    if figure.kind == "creature":
        bars = [
            shapes.bar(uuid, HP, figure.hp, figure.max_hp, public=not figure.secret, drawn=not figure.dead)
        ]
    else:
        bars = [_damage(uuid)]
    if figure.kind == "swarm":
        bars.append(shapes.bar(uuid, SOLDIERS, figure.size, 0, public=True, drawn=False))
    states = ["injured"] * (figure.kind == "minion" and figure.injured) + list(figure.statuses)
    states += [f"{figure.elevation} ft up"] * figure.flying
    name = f"{figure.name} ({', '.join(states)})" if states and not figure.dead else figure.name
    # The fallen go to the map's layer, where the living walk over them and nobody picks them by mistake.
    layer = GM_ONLY if figure.unseen else MAP if figure.dead else TOKENS
    return shapes.picture(uuid, layer, name, _box(figure), trackers=bars)


def _damage(uuid: str) -> Data:
    return shapes.bar(uuid, DAMAGE, 0, 0, public=False, drawn=False)


def _box(figure: Figure) -> shapes.Box:
    side = figure.span * figure.scale
    margin = (figure.span - side) / 2
    return figure.square[0] + margin, figure.square[1] + margin, side, side


def _hero(ids: Ids, battle: Battle, hero: Character, users: Collection[str]) -> Data:
    uuid = ids.of("character", hero.id)
    return shapes.picture(
        uuid, TOKENS, hero.name, (*hero.square, 1, 1), default_vision_access=True,
        owners=shapes.owners(uuid, users, moving=True), auras=_sees_by(uuid, battle, 0),
        trackers=[shapes.bar(uuid, HP, hero.hp, hero.max_hp, public=True) if hero.max_hp else _damage(uuid)],
        is_defeated=hero.token.state == "dead",
    )  # fmt: skip


def _sees_by(uuid: str, battle: Battle, darkvision: int) -> list[Data]:
    """PlanarAlly's walls hide things only where it is dark, so by day a light reaches everywhere."""
    if battle.night_sight is None:
        return []
    if battle.map.night:
        return [shapes.light(uuid, max(darkvision, battle.night_sight), 5)]
    return [shapes.light(uuid, hypot(battle.map.width, battle.map.height) * FEET_PER_SQUARE, 0)]


def _add_platoons(location: Location, ids: Ids, battle: Battle, users: Mapping[str, Collection[str]]) -> None:
    """Undrawn shapes follow each leader: one is the platoon in the tracker, and one sees for the players."""
    leaders = scenery.leaders(battle)
    for platoon in battle.platoons:
        leader = leaders.get(platoon.id)
        if leader is None or (leader.dead and platoon.id != battle.turns.entry):
            continue
        uuid, (x, y) = ids.of("platoon", platoon.id), (0, 0) if leader.unseen else leader.square
        shape = shapes.picture(
            uuid, GM_ONLY if leader.unseen else TOKENS, platoon.name, (x, y, 1, 1), options=UNDRAWN,
            owners=shapes.owners(uuid, () if leader.unseen else users.get(platoon.id, ())),
        )  # fmt: skip
        location.add(
            shape, art.token_name(leader.plain_token(platoon.number)), Subject("platoon", platoon.id)
        )
        if platoon.side == "party" and not leader.dead and not leader.unseen:
            uuid, centre = ids.of("sight", platoon.id), (x + leader.span / 2, y + leader.span / 2)
            sight: Data = {"default_vision_access": True, "auras": _sees_by(uuid, battle, leader.sight)}
            location.add(shapes.disc(uuid, TOKENS, platoon.name, centre, 0.1, options=UNDRAWN, **sight))


def _add_turns(location: Location, ids: Ids, battle: Battle) -> None:
    heroes = {hero.id for hero in battle.characters}
    location.round = battle.turns.round
    for key, initiative in battle.turns.initiative.items():
        uuid = ids.of("character" if key in heroes else "platoon", key)
        if shape := location.shapes.get(uuid):
            location.entries.append(Entry(uuid, initiative, shape["layer"] != GM_ONLY))
            location.turn = uuid if key == battle.turns.entry else location.turn
