"""`siegeworks map`: a battle map with no campaign behind it."""

import sys
from difflib import get_close_matches
from itertools import count as counting
from pathlib import Path
from random import SystemRandom
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from companion.cli.errors import fail
from companion.cli.paths import check_folder

if TYPE_CHECKING:
    from companion.files.reader import Document
    from companion.sieges.file import SiegeFile

PREVIEW_PX = 20
MAX_LAYOUTS = 24

Word = TypeVar("Word", bound=str)


def _option(help: str, metavar: str | None = None, panel: str = "The siege", *names: str) -> Any:
    return typer.Option(*names, help=help, metavar=metavar, rich_help_panel=panel, show_default=False)


def map(
    out: Annotated[Path, _option("The folder to write into.", "DIR", "The files")],
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="SIEGE.yaml|MAP", help="A siege file, or a map of your own. Options override it."
        ),
    ] = None,
    site: Annotated[
        str | None, _option("village, fort, town, castle (the default), capital, pass or harbor.", "S")
    ] = None,
    biome: Annotated[
        str | None, _option("temperate (the default), forest, desert, snow, swamp or mountain.", "B")
    ] = None,
    setting: Annotated[
        str | None, _option("plain, river, bridge, hill, island or streets. By default the seed picks.", "S")
    ] = None,
    culture: Annotated[str | None, _option("human (the default), elven, dwarven or orcish.", "C")] = None,
    besiegers: Annotated[str | None, _option("The culture of the camp.", "C")] = None,
    weather: Annotated[str | None, _option("clear (the default), rain, fog or snowfall.", "W")] = None,
    fronts: Annotated[int | None, _option("1 (the default), 2 or 3. More make the map larger.", "N")] = None,
    seed: Annotated[int | None, _option("The same seed gives the same layout.", "N")] = None,
    size: Annotated[str | None, _option("In squares, from 30x20 to 200x200.", "60x40")] = None,
    attackers: Annotated[int | None, _option("How many attack.", "N")] = None,
    defenders: Annotated[int | None, _option("How many defend.", "N")] = None,
    party: Annotated[str | None, _option("attacks (the default) or defends.", "ROLE")] = None,
    name: Annotated[str | None, _option("The settlement's name.", "TEXT")] = None,
    night: Annotated[
        bool | None, _option("The time of the attack.", None, "The siege", "--night/--day")
    ] = None,
    formats: Annotated[
        str,
        _option(
            "Any of image (a JPEG, the default), webp, png, roll20, foundry, dd2vtt, pdf and tokens.",
            "A,B",
            "The files",
            "--format",
        ),
    ] = "image",
    px: Annotated[int | None, _option("Pixels per square.", "100", "The files")] = None,
    grid: Annotated[bool, _option("Draw the grid.", None, "The files", "--grid")] = False,
    tokens: Annotated[
        bool, _option("Paint the armies into the images.", None, "The files", "--tokens")
    ] = False,
    interiors: Annotated[
        bool, _option("Lift the roofs in the images.", None, "The files", "--interiors")
    ] = False,
    open_parapets: Annotated[
        bool,
        _option("In the .dd2vtt, leave sight over the parapets open.", None, "The files", "--open-parapets"),
    ] = False,
    paper: Annotated[str, _option("For the PDF: a4 (the default) or letter.", "SIZE", "The files")] = "a4",
    preview: Annotated[
        bool, _option("Only a small, quick picture.", None, "Choosing a layout", "--preview")
    ] = False,
    reroll: Annotated[
        bool, _option("Take a new seed at random.", None, "Choosing a layout", "--reroll")
    ] = False,
    count: Annotated[
        int, _option("Make this many layouts, from successive seeds.", "N", "Choosing a layout")
    ] = 1,
) -> None:
    """Draw a siege's battle map, for a virtual tabletop or for print.

    A siege file is written beside it, from which the same map can be made again.
    """
    from adapters import export
    from adapters.paper import PAPERS
    from battlemaps import parallel
    from battlemaps.kinds import CULTURES, SETTINGS, WEATHERS
    from battlemaps.siege import BIOMES, SITES
    from companion.files.sieges import siege_document, traced_to
    from companion.sieges.build import build_battle

    if reroll and seed is not None:
        raise fail("--reroll takes a new seed, so it cannot be used with --seed.")
    if not 1 <= count <= MAX_LAYOUTS:
        raise fail(f"--count runs from 1 to {MAX_LAYOUTS}, not {count}.")
    check_folder(out)
    wanted = export.read_formats(formats)
    sheet = _choose("paper", paper, PAPERS)
    changes = {
        "site": None if site is None else _choose("site", site, SITES),
        "biome": None if biome is None else _choose("biome", biome, BIOMES),
        "setting": _choose("setting", setting, (*SETTINGS, "any")) if setting else None if file else "any",
        "culture": None if culture is None else _choose("culture", culture, CULTURES),
        "besiegers": None if besiegers is None else _choose("besiegers", besiegers, CULTURES),
        "weather": None if weather is None else _choose("weather", weather, WEATHERS),
        "party": None if party is None else _choose("party", party, ("attacks", "defends")),
        "seed": SystemRandom().randrange(1, 100_000) if reroll else seed,
        "size": size, "attackers": attackers, "defenders": defenders, "name": name, "night": night,
        "fronts": fronts,
    }  # fmt: skip
    document = siege_document(file) if file else None
    first = _describe(document, {key: value for key, value in changes.items() if value is not None})
    for note in document.notes if document else []:
        print(note, file=sys.stderr)
    own = first.map if first.map and first.map.kind == "imported" else None
    if own and (size or reroll or count > 1):
        raise fail("--size, --reroll and --count choose among generated maps, and this one is your own.")
    if first.map and (setting or culture):
        raise fail(
            "--setting and --culture choose among generated maps, and this siege has a map of its own."
        )
    if preview and wanted != ("image",):
        raise fail("--preview draws only a JPEG, so it cannot be used with another --format.")
    if preview and px is None:
        px = PREVIEW_PX
    export.check(own.size if own else first.size, wanted, px)
    # An army that was asked for is deployed even where no file shows it, in case it cannot fit.
    armies = tokens or bool(
        {"foundry", "pdf", "tokens"}.intersection(wanted) or first.attackers or first.defenders
    )

    for offset in range(count):
        siege = first.model_copy(update={"seed": (first.seed + offset) % 2**64})
        battle_map = parallel.generate_in_worker(
            siege, meanwhile=lambda: None if own else _prepare(first.size, px or export.USUAL_PX)
        )
        export.check((battle_map.width, battle_map.height), wanted, px)
        if not own and (fronts := len(battle_map.flanks) + 1) < siege.fronts:
            print(f"Rock or water leaves room for only {fronts} of {siege.fronts} fronts.", file=sys.stderr)
        if own and document:
            battle_map = battle_map.with_picture(document.pictures.get(own.picture))
        with traced_to(document):
            battle = build_battle(siege, battle_map, armies=armies)
        kept = _keep(siege, out)
        if document and document.pictures:
            battle = battle.model_copy(update={"portraits": document.pictures})
            for key, picture in document.pictures.items():
                export.write_whole(out / f"{key}.webp", picture)
        stem = kept.stem + "-preview" * preview
        options = export.Options(px, grid, tokens, interiors, sheet, stem, open_parapets)
        with _Meter() as meter:
            paths = export.write(battle, out, wanted, options, meter)
        for path in dict.fromkeys(out / path.relative_to(out).parts[0] for path in paths):
            print(path)
        print(kept)
        if "dd2vtt" in wanted and (grid_px := export.dd2vtt_px(battle_map, px)) != export.USUAL_PX:
            advice = "Type that as the grid size in Foundry's importer"
            print(f"The .dd2vtt has {grid_px} pixels per square. {advice}.", file=sys.stderr)
    if preview and not own:
        print(f'To keep a layout, draw it from its siege file: siegeworks map "{kept}" --out "{out}"')


def _prepare(squares: tuple[int, int], px: int) -> None:
    from adapters import image

    image.prepare(squares, px)


def _choose(option: str, typed: str, choices: tuple[Word, ...]) -> Word:
    word = typed.strip().lower()
    for choice in choices:
        if word == choice:
            return choice
    close = get_close_matches(word, choices, 1)
    hint = f" Did you mean '{close[0]}'?" if close else ""
    raise fail(f"--{option} cannot be {typed[:40]!r}.{hint} Choose from {', '.join(choices)}.")


def _describe(document: "Document | None", changes: dict[str, object]) -> "SiegeFile":
    from pydantic import ValidationError

    from companion.files.sieges import read_siege
    from companion.sieges.file import SiegeFile

    written = read_siege(document).model_dump(exclude_defaults=True) if document else {}
    try:
        return SiegeFile.model_validate(written | changes)
    except ValidationError as error:
        # A union reports once for each of its forms, and the first is the one that an option has.
        problems = {problem["loc"][0]: problem["msg"] for problem in reversed(error.errors())}
        lines = [
            f"--{key} {str(changes.get(str(key)))[:40]}: {message.removeprefix('Value error, ')}."
            for key, message in problems.items()
        ]
        raise fail("\n".join(lines)) from None


def _keep(siege: "SiegeFile", folder: Path) -> Path:
    """Write the siege file, under a name that no different siege has. The outputs take the same name."""
    from adapters.export import file_stem, write_whole
    from companion.files import FileError, read_bytes, read_model, to_yaml

    usual = type(siege)()
    own = siege.map is not None and siege.map.kind == "imported"
    stem = file_stem(siege.site if siege.name == usual.name else siege.name)[:40].rstrip("-")
    # With no ending, a file could take the place of the map that it was made from.
    stem += "-siege" if own else f"-{siege.seed}"
    # These are what a GM edits first, so they are written out even at their defaults.
    plain = [
        f"{key}: {getattr(siege, key)}\n"
        for key in ("site", "biome", "seed")
        if getattr(siege, key) == getattr(usual, key) and not own
    ]
    version, _, rest = to_yaml(siege).partition("\n")
    text = f"{version}\n{''.join(plain)}{rest}".encode()
    folder.mkdir(parents=True, exist_ok=True)
    for number in counting(1):
        path = folder / (f"{stem}.yaml" if number == 1 else f"{stem}-{number}.yaml")
        if not path.exists():
            return write_whole(path, text)
        try:
            if read_bytes(path) == text or read_model(path, type(siege)) == siege:
                break
        except FileError:
            continue
    return path


class _Meter:
    """Progress on stderr: a bar on a terminal, and a line for each stage in a log."""

    def __init__(self) -> None:
        self._live = sys.stderr.isatty()
        self._stage = ""

    def __call__(self, stage: str, done: float) -> None:
        if self._live:
            print(
                f"\r[{'#' * round(done * 24):<24}] {done:4.0%} {stage:<30}",
                end="",
                file=sys.stderr,
                flush=True,
            )
        elif stage != self._stage:
            print(f"{done:4.0%} {stage}", file=sys.stderr, flush=True)
        self._stage = stage

    def __enter__(self) -> "_Meter":
        return self

    def __exit__(self, *_: object) -> None:
        if self._live:
            print("\r" + " " * 64 + "\r", end="", file=sys.stderr, flush=True)
