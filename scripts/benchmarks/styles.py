"""A castle in each setting and culture, from the command and the service, against the maps' yardstick."""

import argparse
import asyncio
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from io import BytesIO
from itertools import product
from pathlib import Path
from statistics import median

import aiohttp
from PIL import Image

from battlemaps.kinds import CULTURES, SETTINGS
from scripts.benchmarks.maps import ENVIRONMENT, draw, seconds

PICTURES = ("map_20_rj", "map_100_rj", "map_100")
"""The sketch that a page shows first, its full picture, and the WebP that a tabletop gets."""


@asynccontextmanager
async def service(folder: Path) -> AsyncIterator[aiohttp.ClientSession]:
    command = ["-m", "companion", "demo", "--data", str(folder), "--port", "0", "--no-browser"]
    server = await asyncio.create_subprocess_exec(
        sys.executable, *command, stdout=asyncio.subprocess.PIPE, env=ENVIRONMENT
    )
    assert server.stdout
    try:
        address, _, token = (await server.stdout.readline()).decode().split()[-1].partition("/#token=")
        headers = {"Authorization": f"Bearer {token}"}
        async with aiohttp.ClientSession(address, headers=headers, raise_for_status=True) as session:
            yield session
    finally:
        server.terminate()
        await server.wait()


async def served(session: aiohttp.ClientSession, siege: dict[str, object]) -> list[float]:
    """The seconds from asking for each picture until it has come."""
    map_id = (await (await session.post("/api/maps", json=siege)).json())["map_id"]
    times = []
    for name in PICTURES:
        start = time.perf_counter()
        await (await session.get(f"/api/art/{name}", params={"map": map_id})).read()
        times.append(time.perf_counter() - start)
    return times


async def main(runs: int, styles: list[str]) -> None:
    print("| | yardstick | command | page's sketch | page's picture | WebP |\n|---|---|---|---|---|---|")
    ratios = []
    with tempfile.TemporaryDirectory() as name:
        async with service(Path(name) / "data") as session:
            for setting, culture in (style.split("-") for style in styles):
                folder, style = Path(name) / f"{setting}-{culture}", {"setting": setting, "culture": culture}
                options = ("--setting", setting, "--culture", culture)
                draw(folder, *options, "--format", "png")
                with Image.open(next(folder.glob("*.png"))) as picture:
                    picture.load()
                    rounds = [
                        [
                            seconds(partial(picture.save, BytesIO(), "WEBP", quality=80)),
                            seconds(partial(draw, folder, *options)),
                            # Another name is another map to the service, so nothing comes from its cache.
                            *await served(session, {"name": f"Run {run}", "seed": 1, **style}),
                        ]
                        for run in range(runs)
                    ]
                unit, *times = map(median, zip(*rounds, strict=True))
                ratios.append([each / unit for each in times])
                cells = " | ".join(f"{each:.2f} s, {each / unit:.2f}x" for each in times)
                print(f"| {setting}, {culture} | {unit:.2f} s | {cells} |", flush=True)
    for what, pick in (("median", median), ("worst", max)):
        print(f"| {what} | | {' | '.join(f'{pick(each):.2f}x' for each in zip(*ratios, strict=True))} |")
    print("| target | | 0.75x | 0.33x | 0.75x | 0.75x |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1)
    every = ["-".join(style) for style in product(SETTINGS, CULTURES)]
    parser.add_argument("--styles", nargs="+", choices=every, default=every, metavar="SETTING-CULTURE")
    asyncio.run(main(**vars(parser.parse_args())))
