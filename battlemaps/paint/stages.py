"""The order in which a map is drawn. No stage depends on another, so any process can work one out."""

from collections.abc import Callable
from functools import partial

from battlemaps.paint import (
    crags,
    farmland,
    ground,
    interiors,
    landforms,
    paving,
    roads,
    slopes,
    undergrowth,
    water,
)
from battlemaps.paint.areas import joined
from battlemaps.paint.building_roofs import roof_building
from battlemaps.paint.context import PaintContext
from battlemaps.paint.footbridges import build_footbridges
from battlemaps.paint.props import CANOPY, draw_prop, stands_proud
from battlemaps.paint.ramparts import build_rampart
from battlemaps.paint.stairs import build_stairs
from battlemaps.plan import Building, Prop

PaintStage = Callable[[PaintContext], None]

_PROPS_A_STAGE = 8


def stages(scene: PaintContext, roofs: bool) -> list[PaintStage]:
    """From the ground up. Without `roofs`, buildings that can be entered show their rooms."""
    battle_map = scene.map
    props = [prop for prop in battle_map.props if scene.shows(prop.centre, max(prop.size))]
    props.sort(key=lambda prop: prop.size[0] if prop.kind in CANOPY else 0)
    buildings = sorted(battle_map.buildings, key=lambda building: building.height)
    return [
        ground.lay_ground,
        *([] if scene.land.cover == "grass" else [undergrowth.heap_dunes]),
        roads.lay_sand,
        water.lay_marsh,
        farmland.lay_fields,
        slopes.spill_scree,
        _lay_earth_and_undergrowth,
        landforms.shade_slopes,
        paving.lay_streets,
        paving.lay_thresholds,
        roads.scorch,
        slopes.dig_ditches,
        slopes.throw_up_banks,
        landforms.cut_scarps,
        water.lay_water,
        paving.lay_flags,
        crags.cut_cliffs,
        crags.raise_crags,
        paving.lay_decks,
        landforms.build_bridges,
        ground.weed_walls,
        interiors.lay_doorsteps,
        farmland.draw_fences,
        *_in_handfuls([prop for prop in props if not stands_proud(prop)]),
        build_stairs,
        *(partial(build_rampart, index=index) for index in range(len(battle_map.ramparts))),
        build_footbridges,
        *_in_handfuls([prop for prop in props if stands_proud(prop)]),
        *(partial(_build, building=building, roofs=roofs) for building in buildings),
    ]


def is_small(stage: PaintStage) -> bool:
    return isinstance(stage, partial) and stage.func in (_draw_props, _build)


def _lay_earth_and_undergrowth(scene: PaintContext) -> None:
    patches = zip(scene.patches, scene.map.terrain, strict=True)
    taken = joined([roads.lay_earth(scene), *(area for area, patch in patches if patch.kind != "dirt")])
    ground.dress_ground(scene, taken)
    undergrowth.grow_wild(scene, taken)


def _in_handfuls(props: list[Prop]) -> list[PaintStage]:
    starts = range(0, len(props), _PROPS_A_STAGE)
    return [partial(_draw_props, props=props[start : start + _PROPS_A_STAGE]) for start in starts]


def _draw_props(scene: PaintContext, props: list[Prop]) -> None:
    for prop in props:
        draw_prop(scene, prop)


def _build(scene: PaintContext, building: Building, roofs: bool) -> None:
    if building.floor and not roofs:
        interiors.furnish(scene, building)
    else:
        roof_building(scene.pen, building, scene.land)
