"""A battle as one flat picture, and that picture as a file."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from importlib import import_module
from io import BytesIO
from textwrap import shorten
from typing import Literal, NamedTuple

from anyascii import anyascii
from PIL import Image, ImageDraw, ImageFont

from adapters.battle import Battle, Fog
from battlemaps.paint import paint
from battlemaps.paint import prepare as prepare_paint
from battlemaps.pieces.marks import draw_circle, draw_disc
from battlemaps.pieces.sprites import Sprite, draw_fire, draw_ladder, draw_piece
from battlemaps.pieces.states import has_piece
from battlemaps.pieces.tokens import draw_token
from battlemaps.plan import Structure

Encoding = Literal["jpeg", "webp", "png"]

_DARK = (24, 22, 28)
_NAMED_FROM = 32
"""Pixels per square at which a name can be read."""
_LONGEST_LABEL = 44
_SETTINGS: dict[Encoding, dict[str, int]] = {
    "jpeg": {"quality": 88},
    "webp": {"quality": 82, "method": 2},
    "png": {"compress_level": 3},
}


class Layers(NamedTuple):
    """What the picture shows."""

    grid: bool = False
    roofs: bool = True
    """Without them, the buildings that can be entered show their rooms."""
    works: bool = True
    """Gates, fortifications and breaches."""
    engines: bool = True
    """Those of the works that can move."""
    lit: bool = True
    """Night and its lights. Leave them out for a tabletop that adds its own."""


def prepare(squares: tuple[int, int], px: int) -> None:
    """Do now what the first picture would otherwise wait for."""
    prepare_paint(squares, px)
    Image.preinit()
    Battle.model_rebuild()
    import_module("numpy.ma")  # contourpy loads it on first use.


def compose(
    battle: Battle, px: int, layers: Layers, progress: Callable[[float], None] | None = None
) -> Image.Image:
    """The map with its works as they stand now, in RGB."""
    shown = [s for s in battle.map.structures if layers.works and (layers.engines or not can_move(battle, s))]
    sprites = ((image, (box.x, box.y)) for image, box in _pieces(battle, px, shown))
    fires = battle.fires if layers.works else []
    picture = paint(
        battle.map.model_copy(update={"lights": tuple(battle.lights.values())}) if fires else battle.map,
        px,
        grid=layers.grid,
        roofs=layers.roofs,
        lit=layers.lit,
        sprites=sprites,
        progress=progress,
    )
    for structure, state in fires:
        flames, box = draw_fire(structure, px)
        picture.paste(flames, ((box.x + state.shift[0]) * px, (box.y + state.shift[1]) * px), flames)
    if battle.fog:
        _darken(picture, battle.fog, px)
    return picture


def _darken(picture: Image.Image, fog: Fog, px: int) -> None:
    """Dark where nobody has looked, and dim where nobody is looking now."""
    depth = Image.new("L", (picture.width // px, picture.height // px), 255)
    for square in fog.explored:
        depth.putpixel(square, 0 if square in fog.in_sight else 115)
    picture.paste(_DARK, mask=depth.resize(picture.size, Image.Resampling.NEAREST))


def with_tokens(picture: Image.Image, battle: Battle, px: int) -> Image.Image:
    """A copy with armies and objectives on it. Night does not fall on them, so that they always read."""
    picture = picture.copy()
    for mark in battle.marks:
        if mark.square and mark.radius is not None:
            circle, (x, y, _, _) = draw_circle(mark.side, mark.radius, px), mark.circle_box
            picture.paste(circle, (x * px, y * px), circle)
    drawn = lru_cache(maxsize=None)(draw_token)
    for figure in sorted(battle.figures, key=lambda figure: not figure.dead):
        side = round(px * figure.span * figure.scale)
        token = drawn(battle.token(figure), side, battle.portraits.get(figure.picture))
        inset = (px * figure.span - token.width) // 2
        picture.paste(token, (figure.square[0] * px + inset, figure.square[1] * px + inset), token)
    for hero in battle.characters:
        token = drawn(hero.token, px, battle.portraits.get(hero.token.picture))
        picture.paste(token, (hero.square[0] * px, hero.square[1] * px), token)
    pen, font = ImageDraw.Draw(picture), ImageFont.load_default(px / 4)
    for figure in (it for it in battle.figures if it.flying and px >= _NAMED_FROM):
        place = (figure.square[0] + figure.span / 2) * px, (figure.square[1] + 0.03) * px
        text = f"{figure.elevation} ft up"
        pen.text(place, text, "white", font, "mm", stroke_width=px // 28, stroke_fill=_DARK)
    for hero in battle.characters if px >= _NAMED_FROM else ():
        place, name = ((hero.square[0] + 0.5) * px, (hero.square[1] + 0.97) * px), anyascii(hero.name)[:20]
        pen.text(place, " ".join(name.split()), "white", font, "mm", stroke_width=px // 28, stroke_fill=_DARK)
    _add_discs(picture, battle, px)
    return picture


def _add_discs(picture: Image.Image, battle: Battle, px: int) -> None:
    pen, font = ImageDraw.Draw(picture), ImageFont.load_default(px / 2)
    for mark in (it for it in battle.marks if it.square):
        left, top, across, _ = (round(length * px) for length in mark.disc_box(battle.map.width))
        disc = draw_disc(mark.disc, across)
        picture.paste(disc, (left, top), disc)
        words = shorten(anyascii(mark.label), _LONGEST_LABEL, placeholder="...") + " (secret)" * mark.secret
        half = pen.textlength(words, font) / 2 + px / 8
        x, y = min(max(half, left + across / 2), picture.width - half), top - px * 0.35
        place = x, y if y > px / 2 else top + across + px * 0.35
        pen.text(place, words, "white", font, "mm", stroke_width=max(1, px // 16), stroke_fill=_DARK)


def with_engines(picture: Image.Image, battle: Battle, px: int) -> Image.Image:
    """A copy of a picture that was composed without the engines, with them on it."""
    picture = picture.copy()
    for image, box in _pieces(battle, px, [s for s in battle.map.structures if can_move(battle, s)]):
        picture.paste(image, (box.x * px, box.y * px), image)
    return picture


def encode(picture: Image.Image, encoding: Encoding, **settings: int) -> bytes:
    file = BytesIO()
    picture.save(file, encoding, **(_SETTINGS[encoding] | settings))
    return file.getvalue()


def jpeg_within(picture: Image.Image, px: int, limit: int) -> bytes:
    """A JPEG of fewer than `limit` bytes. Quality gives way first, then size, in whole pixels per square."""
    across, down = picture.width // px, picture.height // px
    while True:
        for quality in (88, 78, 66):
            data = encode(picture, "jpeg", quality=quality)
            if len(data) < limit:
                return data
        if px == 1:
            raise ValueError(f"No JPEG of this map fits in {limit} bytes.")
        px = max(1, int(px * 0.95 * (limit / len(data)) ** 0.5))
        picture = picture.resize((across * px, down * px), Image.Resampling.LANCZOS)


def can_move(battle: Battle, structure: Structure) -> bool:
    work = battle.map.catalogue.get(structure.work)
    return work is not None and work.speed > 0


def _pieces(battle: Battle, px: int, structures: list[Structure]) -> Iterator[Sprite]:
    for structure in sorted(structures, key=lambda structure: _layer(battle, structure)):
        state = battle.state(structure)
        raised = [ladder for ladder in battle.ladders if ladder.structure == structure.id]
        if has_piece(structure, state.condition) and not (raised and structure.art == "ladders"):
            opened = structure.id in battle.opened
            image, box = draw_piece(battle.map, structure, px, state.condition, opened=opened)
            yield Sprite(image, box._replace(x=box.x + state.shift[0], y=box.y + state.shift[1]))
        for ladder in raised:
            yield draw_ladder(ladder.foot, ladder.top, px, ramp=structure.art == "siege_tower")


def _layer(battle: Battle, structure: Structure) -> tuple[bool, bool, bool]:
    """Broken walls lie lowest, then wreckage, then fixed works, and engines roll over them all."""
    standing = battle.state(structure).condition != "destroyed"
    return structure.art not in ("wall", "palisade"), standing, can_move(battle, structure)
