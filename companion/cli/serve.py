"""`siegeworks serve`."""

import asyncio
import errno
import signal
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer
from aiohttp import web

from companion.cli.data_folder import last_folder, note_folder
from companion.cli.errors import fail
from companion.cli.paths import check_folder
from companion.service import sweeping
from companion.service.access import link_for, players_host
from companion.service.app import create_app
from companion.service.context import SERVICE
from companion.store import SaveError, directory

DEFAULT_PORT = 8743

Port = Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Only print the links.")]
Lan = Annotated[bool, typer.Option("--lan", help="Let players on your network join.")]


def serve(
    save: Annotated[
        Path | None,
        typer.Argument(metavar="[SAVE]", help="A save. Without one: the home page, on what was last open."),
    ] = None,
    port: Port = DEFAULT_PORT,
    no_browser: NoBrowser = False,
    lan: Lan = False,
    data: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="With no SAVE: the campaigns' folder. Default: the last used."),
    ] = None,
) -> None:
    """Run a campaign's war room."""
    if save and data:
        raise fail("Give a SAVE or --data, not both: a save's own folder is where its campaigns are kept.")
    with suppress(KeyboardInterrupt):
        app = create_app(save, lan=lan) if save else _resumed(data or last_folder(), lan=lan)
        asyncio.run(_serve(app, port, browse=not no_browser, page="" if save else "&home"))


def _resumed(folder: Path, *, lan: bool) -> web.Application:
    check_folder(folder)
    if last := directory.last_opened(folder):
        try:
            return create_app(last, lan=lan)
        except SaveError as error:
            print(error, file=sys.stderr)
    return create_app(directory.empty_table(folder), lan=lan)


async def _serve(app: web.Application, port: int, *, browse: bool, page: str) -> None:
    lan, table = app[SERVICE].lan, app[SERVICE].table
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=2)
    await runner.setup()
    try:
        port = await _listen(runner, port, lan=lan)
        keyring = app[SERVICE].keyring
        gm = link_for(keyring.gm, "127.0.0.1", port)
        players = link_for(keyring.players, players_host(lan=lan), port)
        sweeping.begin()
        sweeping.keep_sweeping(asyncio.get_running_loop())
        stopped = _stop_signal()
        save = table.save.path
        note_folder(save.parent)
        kept = f"Campaigns are kept in {save.parent}" if table.is_empty else f"Every move is saved to {save}"
        print(f"GM:      {gm}\nPlayers: {players}\n{kept}. Ctrl+C stops.", flush=True)
        if browse:
            threading.Thread(target=webbrowser.open, args=(gm + page,), daemon=True).start()
        await stopped.wait()
    finally:
        await runner.cleanup()


async def _listen(runner: web.AppRunner, port: int, *, lan: bool) -> int:
    try:
        await web.TCPSite(runner, "0.0.0.0" if lan else "127.0.0.1", port).start()
    except OSError as error:
        cause = "is already in use" if error.errno == errno.EADDRINUSE else f"is not free ({error.strerror})"
        raise fail(f"Port {port} {cause}. Stop what is using it, or choose another with --port.") from error
    return int(runner.addresses[0][1])


def _stop_signal() -> asyncio.Event:
    stopped = asyncio.Event()
    loop = asyncio.get_running_loop()
    # Closing the terminal sends SIGHUP, or on Windows SIGBREAK. Under nohup it stays ignored.
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopped.set))
    return stopped
