"""Draws the pictures of docs/gallery.md and the README: `python -m scripts.gallery [NAME...]`."""

import sys
from collections.abc import Callable
from math import dist
from pathlib import Path
from typing import Any

from PIL import Image

from adapters.battle import Battle
from adapters.image import Layers, compose, with_tokens
from battlemaps.kinds import CULTURES
from battlemaps.paint.palette import PAPER
from battlemaps.siege import BIOMES, SITES
from battlemaps.timber import houses_of
from companion.sieges.build import build_battle
from companion.sieges.file import SiegeFile

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"
GUTTER = 6


def draw(siege: SiegeFile, px: int, *, roofs: bool = True) -> Image.Image:
    return compose(build_battle(siege, armies=False), px, Layers(roofs=roofs))


def narrowed(picture: Image.Image, width: int) -> Image.Image:
    return picture.resize((width, picture.height * width // picture.width), Image.Resampling.LANCZOS)


def at_the_gate(battle: Battle) -> Image.Image:
    """Sixteen squares by ten round the main gate, at the usual 100 px."""
    x, y = (round(side * 100) for side in battle.map.structure(battle.map.main_gate).centre)
    return compose(battle, 100, Layers()).crop((x - 800, y - 500, x + 800, y + 500))


def contact_sheet() -> Image.Image:
    """Seeds 1 to 24, taking sites, biomes and cultures in turn, so that none is chosen."""
    width, height, columns, rows = 450, 300, 4, 6
    sheet = Image.new("RGB", (columns * (width + GUTTER) - GUTTER, rows * (height + GUTTER) - GUTTER), PAPER)
    for index in range(columns * rows):
        row, column = divmod(index, columns)
        site, biome = SITES[index % len(SITES)], BIOMES[index % len(BIOMES)]
        culture, besiegers = (CULTURES[(index + row + turn) % len(CULTURES)] for turn in (0, 1))
        siege = SiegeFile(
            site=site, biome=biome, seed=index + 1, setting="any", culture=culture, besiegers=besiegers
        )
        picture = draw(siege, 16)
        sheet.paste(narrowed(picture, width), (column * (width + GUTTER), row * (height + GUTTER)))
    return sheet


def shown(px: int, *, roofs: bool = True, **keys: Any) -> Callable[[], Image.Image]:
    return lambda: narrowed(draw(SiegeFile(**keys), px, roofs=roofs), 1500)


def castle() -> Battle:
    return build_battle(SiegeFile(site="castle", biome="forest", seed=4))


def with_both_armies() -> Image.Image:
    battle = castle()
    return narrowed(with_tokens(compose(battle, 100, Layers()), battle, 100), 1920)


def on_three_fronts() -> Image.Image:
    battle = build_battle(SiegeFile(site="town", seed=8, fronts=3))
    return narrowed(with_tokens(compose(battle, 40, Layers()), battle, 40), 1100)


def on_fire() -> Image.Image:
    """A village by night: the houses nearest to its gate are in ruins, and the next are burning."""
    siege = SiegeFile(site="village", seed=2, night=True)
    village = build_battle(siege, armies=False).map
    gate = village.structure(village.main_gate).centre
    houses = sorted(houses_of(village).values(), key=lambda house: dist(house.centre, gate))
    damage = {house.id: house.hp if at < 2 else 1 for at, house in enumerate(houses[:5])}
    battle = build_battle(siege.model_copy(update={"damage": damage}), armies=False)
    states = {key: it.model_copy(update={"burning": it.hp > 0}) for key, it in battle.structures.items()}
    return narrowed(compose(battle.model_copy(update={"structures": states}), 50, Layers()), 1500)


PICTURES: dict[str, Callable[[], Image.Image]] = {
    "siege": with_both_armies,
    "gate": lambda: at_the_gate(castle()),
    "elven": shown(40, seed=11, biome="forest", culture="elven", setting="river", besiegers="orcish"),
    "dwarven": shown(40, seed=6, biome="mountain", culture="dwarven", setting="bridge", weather="snowfall"),
    "orcish": shown(40, site="fort", seed=12, culture="orcish", setting="hill", besiegers="dwarven"),
    "streets": shown(40, site="town", seed=5, setting="streets", weather="rain"),
    "fronts": on_three_fronts,
    "rooms": shown(70, site="harbor", biome="desert", seed=2, roofs=False),
    "night": shown(70, site="town", seed=3, night=True),
    "fire": on_fire,
    "pass": shown(70, site="pass", biome="snow", seed=6),
    "seeds": contact_sheet,
}


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for name in sys.argv[1:] or PICTURES:
        if name == "siege":
            PICTURES[name]().save(FOLDER / "siege.jpg", quality=80, optimize=True)
        else:
            PICTURES[name]().save(FOLDER / f"{name}.webp", quality=72, method=6)


if __name__ == "__main__":
    main()
