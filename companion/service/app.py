"""The service, put together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from companion.rules.errors import Refusal
from companion.service import auto_backup, foundry, pages, planarally, websocket
from companion.service.access import check_host
from companion.service.api.route import json_response
from companion.service.art_cache import ArtCache
from companion.service.context import SERVICE, Service
from companion.service.failures import error_for, status_of
from companion.service.keys import Keyring
from companion.service.openapi import ALL_ROUTES, Refused
from companion.service.session import GameSession
from companion.store import Save, SaveError, directory
from companion.store.sidecar import keys_of

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; object-src 'none'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


def create_app(path: Path, *, lan: bool = False) -> web.Application:
    """Open a save and make its service. The save is held until the application is cleaned up."""
    table = GameSession(Save(path))
    art_cache = ArtCache(table)
    service = Service(table, Keyring(keys_of(path)), art_cache, planarally.Link(table, art_cache), lan)
    _opened(service)
    # Before the sockets hear of it, as they are told what their links may now do.
    table.watch(lambda change: _opened(service) if change.fresh else None)
    app = web.Application(middlewares=[_guard])
    app[SERVICE] = service
    for route in ALL_ROUTES:
        app.router.add_route(route.method, route.path, route.serve)
    websocket.setup(app, service)
    foundry.setup(app, service)
    pages.setup(app)
    app.on_response_prepare.append(_add_headers)
    app.cleanup_ctx.append(_lifetime)
    return app


def _opened(service: Service) -> None:
    table = service.table
    service.keyring.turn_to(table.save, table.war.characters)
    if not table.is_empty:
        directory.note_opened(table.save.path)
        with suppress(SaveError):
            directory.put_away(table.save.path, away=False)


@web.middleware
async def _guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        check_host(request)
        return await handler(request)
    except web.HTTPNotFound:
        error = error_for(Refusal("not_found", "There is nothing at this address."))
    except (web.HTTPException, ConnectionError):
        raise
    except Exception as exception:
        error = error_for(exception)
    return json_response(Refused(error=error), status_of(error))


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    if response.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"


async def _lifetime(app: web.Application) -> AsyncIterator[None]:
    service = app[SERVICE]
    backups = asyncio.create_task(auto_backup.keep_backing_up(service.table))
    service.planarally.start()
    yield
    backups.cancel()
    await service.planarally.close()
    await service.forecasts.close()
    await service.art_cache.close()
    service.draft_painter.close()
    await service.table.close()
    await auto_backup.back_up_if_changed(service.table)
    await asyncio.wait([backups])
