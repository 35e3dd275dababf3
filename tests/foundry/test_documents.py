"""The documents that Python builds, checked against what Foundry 13 and 14 accept."""

import json
import zipfile
from functools import cache
from io import BytesIO
from itertools import product

import pytest
import shapely
from PIL import Image

from adapters.battle import Battle, Ladder, StructureState, Turns
from adapters.foundry import export, map_documents, package, self_check_scene
from adapters.foundry.documents import FoundryVersion
from adapters.foundry.scene import SceneContext, map_of
from adapters.foundry.siege import SiegeDocuments
from battlemaps.board import Board
from battlemaps.errors import MapError
from battlemaps.layout import generate
from battlemaps.siege import Siege
from companion.sieges.build import build_battle as staged
from companion.sieges.file import SiegeFile
from tests.standin import check_document

PX = 50
SYSTEMS = {
    "dnd5e5": {},
    "dnd5e6": {"system_major": 6},
    "generic": {"system": "generic", "actor_type": "hero", "hp_path": "health"},
}


@cache
def battle_at(site="castle", night=True):
    return staged(SiegeFile(site=site, seed=3, night=night))


def stage_for(generation=13, system="dnd5e5"):
    return SceneContext(FoundryVersion(generation=generation, **SYSTEMS[system]), "war", "s" * 16, PX, "map1")


def uploaded(wanted):
    text = json.dumps(wanted["data"])
    for name in set(wanted.get("art", {}).values()):
        text = text.replace(f'"{name}"', f'"art/{name}.webp"')
    return json.loads(text)


def breach(battle, structure):
    state = StructureState(hp=0, max_hp=structure.hp, ac=structure.ac)
    return battle.model_copy(update={"structures": {**battle.structures, structure.id: state}})


def stoppers(walls):
    ends = [wanted["data"]["c"] for wanted in walls.values() if wanted["data"]["move"]]
    return shapely.MultiLineString([[c[:2], c[2:]] for c in ends])


@pytest.mark.parametrize(("generation", "system"), [(13, "dnd5e5"), (14, "dnd5e6"), (14, "generic")])
def test_foundry_accepts_every_document(generation, system):
    stage = stage_for(generation, system)
    kinds = set()
    for documents in [SiegeDocuments(stage).documents(battle_at()), *self_check_scene.states(stage.target)]:
        for key, wanted in documents.items():
            kinds.add(kind := key.split(".")[-2])
            check_document(generation, kind, uploaded(wanted), system)
    assert kinds >= {"Scene", "Wall", "AmbientLight", "Tile", "Region", "Token", "Actor", "Combatant", "Note"}


@pytest.mark.parametrize("site", ["village", "castle", "harbor"])
def test_walls_lie_on_the_maps_barriers(site):
    battle = battle_at(site)
    walls = shapely.MultiLineString(
        [[w["data"]["c"][:2], w["data"]["c"][2:]] for w in map_documents.walls(stage_for(), battle).values()]
    )
    barriers = shapely.MultiLineString([[(x * PX, y * PX) for x, y in b.line] for b in battle.map.barriers])
    assert walls.hausdorff_distance(barriers) <= 1


def test_walls_that_meet_share_a_pixel_so_that_rounding_leaves_no_crack():
    battle = staged(SiegeFile(site="harbor", size=(60, 40), seed=359896747))
    ends = [wanted["data"]["c"] for wanted in map_documents.walls(stage_for(), battle).values()]
    rounded = [[c[:2], c[2:]] for c in ends]
    points = {tuple(point) for line in rounded for point in line}
    loose = [point for point in points if sum(list(point) in line for line in rounded) == 1]
    lines = shapely.linestrings(rounded)
    footbridges = shapely.MultiLineString(
        [[((x + 0.5) * PX, (y + 0.5) * PX) for x, y in it] for it in battle.map.crossings]
    )
    cracks = [it for it in map(shapely.Point, loose) if footbridges.distance(it) > PX / 2]
    assert [it for it in cracks if shapely.dwithin(lines, it, 1.5).sum() > 1] == []


@pytest.mark.parametrize(
    ("name", "title"),
    [("Siege", "Siege"), ("The siege of Ost", "The siege of Ost"), ("Siegen", "Siege of Siegen")],
)
def test_a_scene_says_siege_once(name, title):
    stage = stage_for()
    documents = map_documents.scene(stage, battle_at().map.model_copy(update={"name": name}))
    assert documents[stage.key]["data"]["name"] == title


def test_a_breach_opens_only_that_structures_walls_and_lays_its_rubble():
    battle, siege = battle_at(), SiegeDocuments(stage_for())
    section = next(each for each in battle.map.structures if each.art == "wall")
    before, after = siege.documents(battle), siege.documents(breach(battle, section))
    opened = [after[key]["data"] for key in before if ".Wall." in key and after[key] != before[key]]
    lines = [shapely.LineString(b.line) for b in battle.map.barriers if b.structure == section.id]
    length = sum(shapely.LineString([wall["c"][:2], wall["c"][2:]]).length for wall in opened)
    assert length == pytest.approx(sum(line.length for line in lines) * PX, abs=len(opened))
    assert {(wall["move"], wall["sight"]) for wall in opened} == {(0, 0)}
    [rubble] = [after[key] for key in after.keys() - before.keys() if ".Tile." in key]
    assert map_of(rubble["art"]["texture.src"]) == ("map1", f"piece_{PX}_destroyed_{section.id}")
    assert siege.documents(battle) == before


def test_a_ladder_opens_a_gap_in_the_parapet_and_no_more():
    battle = battle_at()
    foot, top = Board(battle.map).footholds[0]
    raised = battle.model_copy(update={"ladders": (Ladder(structure="ladders-1", foot=foot, top=top),)})
    climb = shapely.LineString([((x + 0.5) * PX, (y + 0.5) * PX) for x, y in (foot, top)])
    before, after = (stoppers(map_documents.walls(stage_for(), each)) for each in (battle, raised))
    assert before.intersects(climb)
    assert not after.intersects(climb)
    assert before.length - after.length < 2.5 * PX


@pytest.mark.parametrize("site", ["village", "castle"])
def test_a_token_can_be_dragged_over_the_footbridge_at_a_gate(site):
    battle_map = generate(Siege(site=site, seed=2, setting="plain"))
    (ends, *_), cut = battle_map.crossings, battle_map.model_copy(update={"crossings": ()})
    way = shapely.LineString([((x + 0.5) * PX, (y + 0.5) * PX) for x, y in ends])
    before, after = (stoppers(map_documents.walls(stage_for(), Battle(map=it))) for it in (cut, battle_map))
    assert before.intersects(way)
    assert not after.intersects(way)
    assert before.length - after.length < 2 * PX * len(battle_map.crossings)


def area_of(region):
    area = shapely.Polygon()
    for shape in region["shapes"]:
        ring = shapely.Polygon(list(zip(shape["points"][::2], shape["points"][1::2], strict=True)))
        area = area - ring if shape["hole"] else area | ring
    return area


def test_on_14_every_square_has_a_floor_at_its_own_height_even_in_a_breach():
    whole = battle_at()
    for battle in (whole, breach(whole, next(it for it in whole.map.structures if it.art == "wall"))):
        regions = [wanted["data"] for wanted in map_documents.floors(stage_for(14), battle).values()]
        floors = {region["elevation"]["bottom"]: area_of(region) for region in regions}
        board = Board(battle.map, breached=battle.breached)
        assert len(floors) > 2
        for x, y in product(range(battle.map.width), range(battle.map.height)):
            under = [
                h for h, area in floors.items() if shapely.contains_xy(area, (x + 0.5) * PX, (y + 0.5) * PX)
            ]
            assert max(under) == board.height((x, y))


def test_difficult_regions_cover_exactly_the_slow_squares():
    battle = battle_at("village")
    board, costs = Board(battle.map), {}
    for wanted in map_documents.difficult_ground(stage_for(), battle).values():
        costs[wanted["data"]["behaviors"][0]["system"]["difficulties"]["walk"]] = area_of(wanted["data"])
    assert costs
    for x in range(battle.map.width):
        for y in range(battle.map.height):
            inside = [
                c for c, area in costs.items() if shapely.contains_xy(area, (x + 0.5) * PX, (y + 0.5) * PX)
            ]
            assert inside == [board.cost((x, y))] * (board.cost((x, y)) > 1)


@pytest.mark.parametrize(("attacker", "state"), [("party", 2), ("enemy", 0)])
def test_only_the_enemys_gate_is_locked(attacker, state):
    battle = battle_at().model_copy(update={"attacker": attacker})
    walls = [wanted["data"] for wanted in map_documents.walls(stage_for(), battle).values()]
    [gate] = [wall for wall in walls if wall["flags"]["siegeworks"].get("door") == battle.map.main_gate]
    assert gate["ds"] == state


def test_a_tie_with_an_unseen_platoon_does_not_show_in_the_players_tracker():
    battle = battle_at()
    first, lurking, last = (platoon.id for platoon in battle.platoons[:3])
    figures = tuple(it.model_copy(update={"unseen": it.platoon == lurking}) for it in battle.figures)
    turns = Turns(round=1, initiative=dict.fromkeys((first, lurking, last), 7))
    stage = stage_for()
    documents = SiegeDocuments(stage).documents(
        battle.model_copy(update={"figures": figures, "turns": turns})
    )
    entries = [wanted["data"] for key, wanted in documents.items() if ".Combatant." in key]
    entries = [it for it in entries if "unit" not in it["flags"]["siegeworks"]][:3]
    assert [(it["initiative"], it["hidden"]) for it in entries] == [(7.01, False), (7.0001, True), (7, False)]


@pytest.mark.parametrize(
    ("night", "sight", "vision", "lit"),
    [(True, 30, True, False), (False, 30, True, True), (True, None, False, True)],
)
def test_the_night_limits_sight_unless_the_players_are_shown_everything(night, sight, vision, lit):
    stage, battle = stage_for(), battle_at()
    battle = battle.model_copy(
        update={"map": battle.map.model_copy(update={"night": night}), "night_sight": sight}
    )
    scene = SiegeDocuments(stage).documents(battle)[stage.key]["data"]
    assert (scene["tokenVision"], scene["environment"]["globalLight"]["enabled"]) == (vision, lit)


def test_a_hit_rebuilds_one_token():
    battle, siege = battle_at(), SiegeDocuments(stage_for())
    before = siege.documents(battle)
    *others, last = [figure for figure in battle.figures if figure.kind == "minion"]
    hit = battle.model_copy(update={"figures": (*others, last.model_copy(update={"state": "injured"}))})
    after = siege.documents(hit)
    [changed] = [wanted for key, wanted in after.items() if ".Token." in key and wanted is not before[key]]
    assert changed["data"]["delta"]["system"]["attributes"]["hp"]["value"] == 1
    assert changed["statuses"]["injured"]


def test_the_gms_own_actor_takes_the_place_of_ours():
    battle = battle_at()
    kind = battle.figures[0].unit_type
    stage = SceneContext(FoundryVersion(generation=13, actors={kind: "a" * 16}), "war", "s" * 16, PX)
    documents = SiegeDocuments(stage).documents(battle)
    assert documents[stage.key_of("Token", battle.figures[0].id)]["data"]["actorId"] == "a" * 16
    assert f"Actor.{'a' * 16}" not in documents


def test_the_export_stands_alone(tmp_path):
    battle = battle_at()
    export(battle, tmp_path, "keep", 20)
    for generation in (13, 14):
        scene = json.loads((tmp_path / f"keep.v{generation}.json").read_bytes())
        check_document(generation, "Scene", scene)
        background = (scene if generation == 13 else scene["levels"][0])["background"]["src"]
        with Image.open(tmp_path / background) as picture:
            assert picture.size == (scene["width"], scene["height"])
        assert len(scene["tokens"]) == len(battle.figures)
        assert all(scene[name] for name in ("walls", "lights", "regions", "tiles"))
        assert all((tmp_path / each["texture"]["src"]).is_file() for each in scene["tiles"] + scene["tokens"])


def test_a_grid_too_small_for_foundry_is_refused(tmp_path):
    with pytest.raises(MapError, match="at least 20 pixels"):
        export(battle_at(), tmp_path, "keep", 10)
    assert not list(tmp_path.iterdir())


def test_the_archive_holds_all_that_the_manifest_names():
    with zipfile.ZipFile(BytesIO(package.archive("http://localhost:1/foundry"))) as archive:
        manifest, names = json.loads(archive.read("module.json")), set(archive.namelist())
    assert manifest["download"] == "http://localhost:1/foundry/siegeworks.zip"
    assert "verified" not in manifest["compatibility"]
    assert names >= {*manifest["esmodules"], *manifest["styles"], manifest["languages"][0]["path"]}


def test_walls_reach_above_those_who_stand_on_them_and_below_a_flyer():
    battle = battle_at()
    board, tops = Board(battle.map), []
    for wanted in map_documents.walls(stage_for(14), battle).values():
        flags, ends = wanted["data"]["flags"], wanted["data"]["c"]
        square = (ends[0] + ends[2]) // 2 // PX, (ends[1] + ends[3]) // 2 // PX
        tops.append(flags["wall-height"]["top"])
        assert flags["niks-wall-height"]["top"] == tops[-1]
        if wanted["data"]["sight"] == 10 and board.contains(square):
            assert tops[-1] >= board.height(square) + 10
    assert min(tops) == 10 and battle.map.ramparts[0].height + 10 in tops and max(tops) < 80
