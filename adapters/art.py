"""File-safe names for every picture that a tabletop needs, and the pictures themselves, as WebP.

    token_SIDE_EMBLEM_PLATOON_STATE[_PICTURE]   STATE is fit, injured, dead, or x and a swarm's size
    token_hero_COLOUR_LETTERS_STATE[_PICTURE]   a character, fit or dead, and the id of their portrait
    token_disc_COLOUR_PASSED_TOTAL[_wave]       an objective's or a wave's mark, with its clock in rounds
    token_circle_SIDE_RADIUS            the ground to hold
    map_PX[_FLAGS]                      flags in this order: g grid, r roofs, w works, l lit, j as a JPEG
    roof_PX_BUILDING
    piece_PX_CONDITION[-open]_STRUCTURE
    fire_PX_STRUCTURE                   the flames on it, which lie where its piece does
    ladder_PX_X_Y_X_Y                   its foot, then its top
    ramp_PX_X_Y_X_Y                     the same for a siege tower's lowered ramp

One picture has one name, so a name can key a cache. Browsers compose names too, so nothing in one is trusted.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from io import BytesIO
from typing import TYPE_CHECKING, cast

from battlemaps.errors import MapError
from battlemaps.pieces.states import (
    HERO_COLOURS,
    DamageState,
    Disc,
    Side,
    Token,
    TokenState,
    ladder_box,
    piece_box,
)
from battlemaps.plan import BattleMap, Building, Square, Structure

if TYPE_CHECKING:
    from PIL.Image import Image

__all__ = [
    "UnknownArt", "check", "circle_name", "disc_name", "draw", "fire_name", "fitting_px", "ladder_box",
    "ladder_name", "map_name", "needs_map", "piece_box", "piece_name", "portrait_in", "roof_name",
    "token_name",
]  # fmt: skip

MIN_PX, MAX_PX = 5, 300
MAX_SIDE = 8192
"""Pixels. Many graphics cards show nothing larger."""
MAX_PLATOON, MAX_SWARM, MAX_LADDER = 999, 999, 12
_JPEG_QUALITY = 85

_NUMBER = "(0|[1-9][0-9]{0,2})"
_ID = "([a-z0-9][a-z0-9_-]{0,59})"
_TOKEN = re.compile(
    rf"token_(party|enemy)_([a-z0-9-]{{1,30}})_{_NUMBER}_(?:(fit|injured|dead)|x([1-9][0-9]{{0,2}}))"
    "(?:_([0-9a-f]{16}))?"
)
_HERO = re.compile(
    rf"token_hero_({'|'.join(HERO_COLOURS)})_([a-z0-9]{{1,2}})_(fit|dead)(?:_([0-9a-f]{{16}}))?"
)
_DISC = re.compile(r"token_disc_(party|enemy|met|failed)_(0|[1-9][0-9]{0,3})_(0|[1-9][0-9]{0,3})(_wave)?")
_CIRCLE = re.compile(r"token_circle_(party|enemy)_(1?[0-9]|20)")
_MAP = re.compile(rf"map_{_NUMBER}(?:_(?=.)(g?r?w?l?j?))?")
_ROOF = re.compile(rf"roof_{_NUMBER}_{_ID}")
_PIECE = re.compile(rf"piece_{_NUMBER}_(intact|damaged|destroyed)(-open)?_{_ID}")
_FIRE = re.compile(rf"fire_{_NUMBER}_{_ID}")
_LADDER = re.compile("(?:ladder|ramp)" + f"_{_NUMBER}" * 5)


class UnknownArt(MapError):
    """No picture has this name."""


@dataclass(frozen=True)
class _Picture:
    draw: Callable[[Callable[[float], None] | None], "Image"]
    quality: int = 88
    method: int = 1
    """Below 2 it is quicker, but fails on a large, grainy picture, which a GM's own may be."""


def token_name(token: Token) -> str:
    if token.colour:
        return f"token_hero_{token.colour}_{token.emblem}_{token.state}_{token.picture}".removesuffix("_")
    emblem = re.sub("[^a-z0-9-]+", "-", token.emblem.lower())[:30] or "-"
    state = f"x{min(token.swarm, MAX_SWARM)}" if token.swarm and token.state != "dead" else token.state
    platoon = min(token.platoon, MAX_PLATOON)
    return f"token_{token.side}_{emblem}_{platoon}_{state}_{token.picture}".removesuffix("_")


def disc_name(disc: Disc) -> str:
    return f"token_disc_{disc.colour}_{disc.passed}_{disc.total}{'_wave' * disc.wave}"


def circle_name(side: Side, radius: int) -> str:
    return f"token_circle_{side}_{radius}"


def portrait_in(name: str) -> str | None:
    """The id of the picture that `draw` needs for this name."""
    found = _HERO.fullmatch(name) or _TOKEN.fullmatch(name)
    return found.groups()[-1] if found else None


def map_name(
    px: int,
    *,
    grid: bool = False,
    roofs: bool = False,
    works: bool = False,
    lit: bool = False,
    jpeg: bool = False,
) -> str:
    """By default the bare map, for a tabletop that adds roofs, pieces and light itself."""
    flags = "g" * grid + "r" * roofs + "w" * works + "l" * lit + "j" * jpeg
    return f"map_{px}_{flags}" if flags else f"map_{px}"


def roof_name(building_id: str, px: int) -> str:
    return f"roof_{px}_{building_id}"


def piece_name(structure_id: str, condition: DamageState, px: int, *, opened: bool = False) -> str:
    """It lies at `piece_box`. That of a whole wall is blank."""
    return f"piece_{px}_{condition}{'-open' * (opened and condition != 'destroyed')}_{structure_id}"


def fire_name(structure_id: str, px: int) -> str:
    return f"fire_{px}_{structure_id}"


def ladder_name(foot: Square, top: Square, px: int, *, ramp: bool = False) -> str:
    """It lies at `ladder_box`."""
    return f"{'ramp' if ramp else 'ladder'}_{px}_{foot[0]}_{foot[1]}_{top[0]}_{top[1]}"


def fitting_px(battle_map: BattleMap, wanted: int, limit: int = MAX_SIDE) -> int:
    """The most pixels per square, up to `wanted`, that keep the map within `limit` pixels a side."""
    return min(wanted, limit // max(battle_map.width, battle_map.height))


def needs_map(name: str) -> bool:
    """Tokens are the same on every map."""
    return not name.startswith("token_")


def is_jpeg(name: str) -> bool:
    """A map's JPEG is half as large again as its WebP, and is saved in a tenth of the time."""
    return name.startswith("map_") and name.endswith("j")


def check(name: str, battle_map: BattleMap | None = None) -> None:
    """Raise UnknownArt unless `draw` can draw this. It draws nothing, so it is safe on an event loop."""
    _find(name, battle_map)


def draw(
    name: str,
    battle_map: BattleMap | None = None,
    progress: Callable[[float], None] | None = None,
    portraits: Mapping[str, bytes] | None = None,
) -> bytes:
    """The file with this name. A map reports its `progress` from 0 to 1."""
    picture = _find(name, battle_map, (portraits or {}).get(portrait_in(name) or ""))
    file = BytesIO()
    if is_jpeg(name):
        picture.draw(progress).save(file, "JPEG", quality=_JPEG_QUALITY)
    else:
        picture.draw(progress).save(file, "WEBP", quality=picture.quality, method=picture.method)
    return file.getvalue()


def halved(file: bytes) -> bytes:
    """A map's picture at half its size, in the same format."""
    from PIL import Image

    smaller = BytesIO()
    with Image.open(BytesIO(file)) as whole:
        whole.reduce(2).save(smaller, whole.format, quality=_JPEG_QUALITY, method=2)
    return smaller.getvalue()


def _find(name: str, battle_map: BattleMap | None, portrait: bytes | None = None) -> _Picture:
    if found := _HERO.fullmatch(name):
        return _token(Token("party", found[2], state=cast(TokenState, found[3]), colour=found[1]), portrait)
    if found := _TOKEN.fullmatch(name):
        side, emblem, platoon, state, swarm, _ = found.groups()
        token = Token(
            cast(Side, side), emblem, int(platoon), cast(TokenState, state or "fit"), int(swarm or 0)
        )
        return _token(token, portrait)
    if found := _DISC.fullmatch(name) or _CIRCLE.fullmatch(name):
        return _mark(found)
    for pattern, find in ((_MAP, _map), (_ROOF, _roof), (_PIECE, _piece), (_FIRE, _fire), (_LADDER, _ladder)):
        if found := pattern.fullmatch(name):
            if battle_map is None:
                raise UnknownArt(f"The picture {name} belongs to a battle map, and there is none.")
            px, most = int(found[1]), fitting_px(battle_map, MAX_PX)
            if not MIN_PX <= px <= most:
                raise UnknownArt(f"This map is drawn at {MIN_PX} to {most} pixels per square, not {px}.")
            return find(battle_map, px, found)
    raise UnknownArt(f"No picture is called {name[:100]!r}.")


def _token(token: Token, portrait: bytes | None = None) -> _Picture:
    def paint(_: object) -> "Image":
        from battlemaps.pieces.tokens import draw_token

        return draw_token(token, portrait=portrait)

    return _Picture(paint, 92)


def _mark(found: re.Match[str]) -> _Picture:
    def paint(_: object) -> "Image":
        from battlemaps.pieces.marks import draw_circle, draw_disc

        colour = cast(Side, found[1])
        if found.re is _CIRCLE:
            return draw_circle(colour, int(found[2]))
        return draw_disc(Disc(colour, int(found[2]), int(found[3]), bool(found[4])))

    return _Picture(paint, 92)


def _map(battle_map: BattleMap, px: int, found: re.Match[str]) -> _Picture:
    flags = found[2] or ""

    def paint(progress: Callable[[float], None] | None) -> "Image":
        from adapters.battle import Battle
        from adapters.image import Layers, compose

        layers = Layers(grid="g" in flags, roofs="r" in flags, works="w" in flags, lit="l" in flags)
        return compose(Battle(map=battle_map), px, layers, progress)

    return _Picture(paint, 82, 2 if battle_map.picture else 0)


def _roof(battle_map: BattleMap, px: int, found: re.Match[str]) -> _Picture:
    building: Building | None = next((b for b in battle_map.buildings if b.id == found[2]), None)
    if building is None:
        raise UnknownArt(f"This map has no building {found[2]!r}.")

    def paint(_: object) -> "Image":
        from battlemaps.paint import roof_sprite

        return roof_sprite(battle_map, building, px)[0]

    return _Picture(paint)


def _structure(battle_map: BattleMap, key: str) -> Structure:
    from battlemaps.timber import houses_of

    structure = next((s for s in battle_map.structures if s.id == key), None) or houses_of(battle_map).get(
        key
    )
    if structure is None:
        raise UnknownArt(f"This map has no structure {key!r}.")
    return structure


def _fire(battle_map: BattleMap, px: int, found: re.Match[str]) -> _Picture:
    structure = _structure(battle_map, found[2])

    def paint(_: object) -> "Image":
        from battlemaps.pieces.sprites import draw_fire

        return draw_fire(structure, px).image

    return _Picture(paint)


def _piece(battle_map: BattleMap, px: int, found: re.Match[str]) -> _Picture:
    structure = _structure(battle_map, found[4])

    def paint(_: object) -> "Image":
        from battlemaps.paint import weathered
        from battlemaps.pieces.sprites import draw_piece

        sprite = draw_piece(battle_map, structure, px, cast(DamageState, found[2]), opened=bool(found[3]))
        return weathered(sprite.image, px)

    return _Picture(paint)


def _ladder(battle_map: BattleMap, px: int, found: re.Match[str]) -> _Picture:
    foot, top = (int(found[2]), int(found[3])), (int(found[4]), int(found[5]))
    on_map = max(foot[0], top[0]) < battle_map.width and max(foot[1], top[1]) < battle_map.height
    if not on_map or not 0 < max(abs(foot[0] - top[0]), abs(foot[1] - top[1])) <= MAX_LADDER:
        raise UnknownArt(f"A ladder joins two squares of the map that are at most {MAX_LADDER} apart.")

    def paint(_: object) -> "Image":
        from battlemaps.pieces.sprites import draw_ladder

        return draw_ladder(foot, top, px, ramp=found[0].startswith("ramp")).image

    return _Picture(paint)
