"""A live encounter as a tabletop sees it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product
from typing import Any

from pydantic_core import to_json

from adapters.battle import Attack, Battle, Character, Figure, Fog, Ladder, Platoon, StructureState, Turns
from battlemaps.pieces.states import Token
from companion.rules.battle.attacks import armor_class, blow_of
from companion.rules.battle.battlefield import Battlefield
from companion.rules.battle.encounter import Creature, Minion, Unit
from companion.rules.battle.hit_points import hp_of, most_hp
from companion.rules.battle.knowledge import Known
from companion.rules.battle.known_map import known_map
from companion.rules.battle.placement import placements
from companion.rules.battle.sheets import colours_of, letters_of
from companion.rules.battle.telling import looks_of
from companion.rules.battle.vision import Area
from companion.sieges.marks import marks_of
from companion.sieges.stat_block_of import numbers_of, stat_block_of

TINY = 0.6
"""The share of its square that a Tiny creature's picture fills."""
_APART = {
    "units",
    "platoons",
    "heroes",
    "structures",
    "knowledge",
    "standing",
    "turn",
    "passed",
    "reactions",
    "blows",
    "objectives",
    "waves",
    "counted",
}
"""Parts of an encounter that change all the time, and that no figure depends on as a whole."""


def battle_of(
    field: Battlefield, players: Known | None = None, sheets: Mapping[str, str] | None = None
) -> Battle:
    """The whole battle, or the players' if `field` is what they know.

    Given `players`, it marks what they do not know. `sheets` has each character's sheet on the tabletop.
    """
    known = players or field
    encounter, entries = field.encounter, field.encounter.platoons | field.encounter.heroes
    return Battle(
        map=known_map(field) if isinstance(field, Known) else field.standing_map,
        fog=_fog(field) if isinstance(field, Known) else None,
        night_sight=None if field.rules.players_see_all else field.rules.night_sight,
        attacker=encounter.attacker,
        figures=tuple(_figures(field, known)),
        platoons=tuple(
            Platoon(id=it.id, name=it.name, side=it.side, number=it.number)
            for it in encounter.platoons.values()
        ),
        characters=tuple(_characters(field, sheets or {})),
        turns=Turns(
            round=encounter.round,
            entry=encounter.turn,
            initiative={key: entries[key].initiative or 0 for key in encounter.order},
        ),
        party_squares=tuple(hero.square for hero in encounter.heroes.values()),
        structures={
            key: StructureState(
                hp=it.hp,
                max_hp=it.max_hp,
                temp_hp=it.temp_hp,
                ac=armor_class(field, it),
                shift=(it.dx, it.dy),
                unseen=key in known.unseen,
                burning=it.burning,
            )
            for key, it in encounter.structures.items()
        },
        open_doors=tuple(encounter.open_doors),
        ladders=tuple(Ladder(structure=it.structure, foot=it.foot, top=it.top) for it in encounter.ladders),
        marks=tuple(marks_of(known, gm=not isinstance(known, Known))),
    )


def _characters(field: Battlefield, sheets: Mapping[str, str]) -> Iterator[Character]:
    colours = colours_of(field.context.characters)
    for key, hero in field.encounter.heroes.items():
        character = field.context.characters.get(key)
        name, portrait = (character.name, character.portrait) if character else (hero.name, None)
        token = Token("party", letters_of(name), colour=colours.get(key, "blue"), picture=portrait or "")
        yield Character(
            id=key,
            name=name,
            square=hero.square,
            elevation=field.elevation(hero),
            sheet=sheets.get(key, ""),
            token=token._replace(state="dead") if hero.down else token,
            hp=hp_of(character, hero) if character and most_hp(character) else 0,
            max_hp=most_hp(character),
            numbers=numbers_of(character, hero) if character else (),
        )


def _figures(field: Battlefield, known: Battlefield) -> Iterator[Figure]:
    """A figure is the same object again while its unit, and all else that it depends on, is unchanged."""
    encounter = field.encounter
    wards = [encounter.structures.get(key) for key in field.ground.wards]
    shared = to_json([encounter.model_dump(exclude=_APART), field.rules, wards, encounter.knowledge.hidden])
    by_platoon = {
        key: (shared, to_json(it), field.shows_numbers(it), known.shows_numbers(it))
        for key, it in encounter.platoons.items()
    }
    for unit, placed in zip(encounter.units, placements(field), strict=True):
        if not unit.gone:
            inputs, last = (by_platoon[unit.platoon], unit.id in known.unseen), placed.views.get("figure")
            if last is None or last[0] != inputs:
                last = placed.views["figure"] = inputs, _figure(field, known, unit)
            yield last[1]


def _fog(known: Known) -> Fog | None:
    def squares(area: Area) -> frozenset[tuple[int, int]]:
        return frozenset(
            square for square in product(range(area.width), range(area.height)) if square in area
        )

    if known.in_sight is None or known.explored is None:
        return None
    return Fog(in_sight=squares(known.in_sight), explored=squares(known.explored))


def _attack(field: Battlefield, unit: Unit) -> Attack:
    stats, blow = field.stats(unit), blow_of(field, unit)
    return Attack(
        name="Shot" if stats.range else "Strike",
        bonus=sum(blow.to_hit.values()),
        damage=str(replace(blow.damage, plus=blow.damage.plus + sum(blow.extra_damage.values()))),
        damage_type="piercing" if stats.range else "slashing",
        reach=stats.reach,
        range=stats.range,
        long_range=stats.long_range,
        count=stats.attacks,
    )


def _figure(field: Battlefield, known: Battlefield, unit: Unit) -> Figure:
    stats, told = field.stats(unit), field.shows_numbers(unit)
    numbers: dict[str, Any]
    if not isinstance(unit, Creature):
        numbers = {"state": unit.state} if isinstance(unit, Minion) else {"size": unit.size}
    elif told:
        numbers = {"hp": unit.hp, "max_hp": unit.max_hp}
    else:
        numbers = {"hp": ("down", "bloodied", "standing").index(looks_of(unit)), "max_hp": 2}
    if told:
        numbers |= {
            "temp_hp": unit.temp_hp,
            "ac": armor_class(field, unit),
            "speed": stats.speed,
            "base_save": stats.base_save,
            "threshold": stats.threshold,
            "overkill": stats.overkill,
            "attack": _attack(field, unit),
            "stat_block": stat_block_of(field, unit),
            "sight": max(stats.darkvision, field.rules.night_sight),
        }
    platoon = field.encounter.platoons[unit.platoon]
    shared = ["braced"] * platoon.braced + [platoon.morale] * (platoon.morale != "steady")
    return Figure(
        id=unit.id,
        name=field.name_of(unit),
        side=unit.side,
        kind=unit.kind,
        unit_type=unit.type,
        emblem=stats.emblem,
        picture=stats.picture or "",
        platoon=unit.platoon,
        square=unit.square,
        span=field.span(unit),
        scale=TINY if stats.size == "tiny" else 1,
        elevation=field.elevation(unit),
        flying=unit.aloft > 0,
        statuses=(*unit.conditions, *(shared if unit.strength else ())),
        unseen=unit.id in known.unseen,
        hidden=unit.id in field.encounter.knowledge.hidden and not field.rules.players_see_all,
        secret=not known.shows_numbers(unit),
        **numbers,
    )
