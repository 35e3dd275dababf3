"""Backups while the table plays."""

import asyncio
import logging

from companion.service.session import GameSession
from companion.store import DamagedSave, SaveError
from companion.store.backups import back_up, is_backed_up

BACKUP_SECONDS = 15 * 60

logger = logging.getLogger(__name__)


async def keep_backing_up(table: GameSession) -> None:
    while True:
        copying = asyncio.create_task(back_up_if_changed(table))
        try:
            await asyncio.shield(copying)
        finally:
            # A thread cannot be cancelled, so this lasts until its copy is whole.
            await copying
        await asyncio.sleep(BACKUP_SECONDS)


async def back_up_if_changed(table: GameSession) -> None:
    save = table.save
    try:
        if not is_backed_up(save.path):
            await asyncio.to_thread(back_up, save.path)
    except DamagedSave as error:
        save.damage = error
        logger.error("%s", error)
    except SaveError as error:
        logger.warning("%s", error)
