"""Reads our files back as an importer would, knowing nothing but the file."""

import json
import re
from base64 import b64decode
from io import BytesIO
from itertools import pairwise
from math import cos, dist, sin

import pytest
import shapely
from PIL import Image, ImageDraw

from adapters import export
from adapters.uvtt import dd2vtt
from battlemaps.siege import SITES
from tests.adapters.sieges import staged, with_destroyed

FLOOD_PX = 8
EVERY_SITE = pytest.mark.parametrize(("site", "seed"), [(site, seed) for site in SITES for seed in (1, 2)])


def read(battle, **options):
    return json.loads(dd2vtt(battle, b"", 10, **options))


def points(line):
    return [(point["x"], point["y"]) for point in line]


def sight_line(*figures):
    return shapely.LineString([(figure.square[0] + 0.5, figure.square[1] + 0.5) for figure in figures])


def defenders_reached(battle, *, doors_shut=True):
    """Flood the map from where the attackers stand."""
    document = read(battle)
    size = document["resolution"]["map_size"]
    sheet = Image.new("L", (size["x"] * FLOOD_PX, size["y"] * FLOOD_PX))
    doors = [portal["bounds"] for portal in document["portals"] if doors_shut]
    for line in document["line_of_sight"] + doors:
        ImageDraw.Draw(sheet).line(
            [(x * FLOOD_PX - 0.5, y * FLOOD_PX - 0.5) for x, y in points(line)], 255, 2
        )
    places = {
        side: [tuple(int((n + 0.5) * FLOOD_PX) for n in f.square) for f in battle.figures if f.side == side]
        for side in ("party", "enemy")
    }
    ImageDraw.floodfill(sheet, places["party"][0], 100)
    return sum(sheet.getpixel(place) == 100 for place in places["enemy"])


@EVERY_SITE
def test_the_flood_stops_at_shut_gates_and_pours_through_open_ones(site, seed):
    battle = staged(site=site, seed=seed)
    assert defenders_reached(battle) == 0
    assert defenders_reached(battle, doors_shut=False) > 0


@pytest.mark.parametrize("site", ["village", "castle"])
def test_a_breach_is_a_plain_gap(site):
    battle = staged(site=site)
    walls = [s.id for s in battle.map.structures if s.art in ("wall", "palisade")]
    doors = [door.structure for door in battle.map.doors if door.structure]
    assert defenders_reached(with_destroyed(battle, *walls)) > 0
    assert defenders_reached(with_destroyed(battle, *doors)) > 0
    assert (
        len(read(with_destroyed(battle, battle.map.main_gate))["portals"]) == len(read(battle)["portals"]) - 1
    )


@pytest.mark.parametrize("site", ["fort", "town", "castle", "capital"])
def test_only_doors_lie_across_the_footbridge_over_a_gate(site):
    battle = staged(site=site)
    document = read(battle)
    walls = shapely.MultiLineString([points(line) for line in document["line_of_sight"]])
    doors = [shapely.LineString(points(portal["bounds"])) for portal in document["portals"]]
    assert battle.map.crossings
    for ends in battle.map.crossings:
        way = shapely.LineString([(x + 0.5, y + 0.5) for x, y in ends])
        assert not way.intersects(walls)
        assert sum(map(way.intersects, doors)) == 2


@EVERY_SITE
def test_walls_survive_every_importer(site, seed):
    battle = staged(site=site, seed=seed)
    document = read(battle)
    walls = [points(line) for line in document["line_of_sight"]]
    segments = [segment for wall in walls for segment in pairwise(wall)]
    assert all(len(wall) >= 2 for wall in walls)
    assert min(dist(*segment) for segment in segments) >= 0.3
    assert len({frozenset(segment) for segment in segments}) == len(segments)
    assert all(0 <= x <= 40 and 0 <= y <= 28 for wall in walls for x, y in wall)
    drawn = shapely.MultiLineString([barrier.line for barrier in battle.map.barriers])
    assert drawn.buffer(0.31).contains(shapely.MultiLineString(walls))


@EVERY_SITE
def test_doors_sit_in_gaps_in_the_walls(site, seed):
    document = read(staged(site=site, seed=seed))
    walls = shapely.MultiLineString([points(line) for line in document["line_of_sight"]])
    corners = {point for line in document["line_of_sight"] for point in points(line)}
    assert document["portals"]
    for portal in document["portals"]:
        (x0, y0), (x1, y1) = ends = points(portal["bounds"])
        middle, length = points([portal["position"]])[0], dist(*ends)
        assert portal["closed"] is True
        assert middle == pytest.approx(((x0 + x1) / 2, (y0 + y1) / 2), abs=1e-4)
        assert (
            x0 + cos(portal["rotation"]) * length,
            y0 + sin(portal["rotation"]) * length,
        ) == pytest.approx((x1, y1), abs=1e-4)
        assert all((x, y) in corners or x in (0, 40) or y in (0, 28) for x, y in ends)
        assert walls.distance(shapely.Point(middle)) > 0.1


@pytest.mark.parametrize("site", SITES)
def test_with_open_parapets_the_attackers_see_the_wall_but_not_the_yard(site):
    battle = staged(site=site, defenders=30)
    attackers = [figure for figure in battle.figures if figure.side == "party"]

    def seen(**options):
        document = read(battle, **options)
        lines = document["line_of_sight"] + [portal["bounds"] for portal in document["portals"]]
        walls = shapely.MultiLineString([points(line) for line in lines])
        return [
            figure
            for figure in battle.figures
            if figure.side == "enemy"
            and not all(walls.intersects(sight_line(figure, other)) for other in attackers)
        ]

    assert seen() == []
    assert seen(open_parapets=True)
    assert all(figure.elevation > 0 for figure in seen(open_parapets=True))


def test_the_file_has_every_key_and_a_picture_of_the_stated_size(tmp_path):
    battle = staged(night=True, name="St. Æthel's Ford")
    (path,) = export.write(battle, tmp_path, ["dd2vtt"], export.Options(px=12))
    document = json.loads(path.read_bytes())
    jpeg = b64decode(document.pop("image"), validate=True)
    assert path.name == "st-aethels-ford-12px.dd2vtt"
    assert jpeg[:4] == bytes.fromhex("ffd8ffe0")
    assert Image.open(BytesIO(jpeg)).size == (480, 336)
    assert set(document) == {
        "format", "resolution", "line_of_sight", "objects_line_of_sight", "portals", "environment", "lights",
    }  # fmt: skip
    assert document["format"] == 0.3
    assert document["resolution"] == {
        "map_origin": {"x": 0, "y": 0}, "map_size": {"x": 40, "y": 28}, "pixels_per_grid": 12,
    }  # fmt: skip
    assert document["environment"]["baked_lighting"] is False
    assert len(document["lights"]) > len(read(staged())["lights"])
    for light in document["lights"]:
        assert set(light) == {"position", "range", "intensity", "color", "shadows"}
        assert re.fullmatch("ff[0-9a-f]{6}", light["color"])
