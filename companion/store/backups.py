"""Rolling copies of a save, and the way back to one."""

import os
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from companion.store import checksums, format
from companion.store.contents import load_war
from companion.store.errors import SaveError, cause_of, opening
from companion.store.sidecar import folder_of, hold, whole_file

KEEP_LATEST = 10
KEEP_DAYS = 14
"""Besides the latest, the last copy of this many days of play stays."""

_ROLLING = "auto"
_SET_ASIDE = "before-restore"


def backups_of(save: Path) -> list[Path]:
    """Newest first."""
    return sorted((folder_of(save) / "backups").glob("*.siege"), reverse=True)


def is_set_aside(copy: Path) -> bool:
    """Whether it is what a restore replaced, which is only brought back by name."""
    return copy.stem.endswith(_SET_ASIDE)


def is_backed_up(save: Path) -> bool:
    """Whether a backup is newer than the last change. A save that is only looked at pushes no copy out."""
    with suppress(OSError):
        return any(copy.stat().st_mtime_ns > save.stat().st_mtime_ns for copy in backups_of(save)[:1])
    return False


def back_up(save: Path, reason: str = _ROLLING) -> Path:
    """Copy a save, which may be in use. Only rolling copies are ever thinned out."""
    copy = _next_name(save, reason)
    try:
        with whole_file(copy) as draft:
            began = save.stat().st_mtime_ns if save.exists() else 0
            copy_verified(save, draft)
        if save.stat().st_mtime_ns != began:
            # It may lack that change, so it must not pass for newer.
            os.utime(copy, ns=(began, began))
        _thin_out(save)
    except (sqlite3.Error, OSError) as error:
        raise SaveError(f"{save} could not be backed up: {cause_of(error)}.") from error
    return copy


def copy_verified(save: Path, draft: Path) -> None:
    """It is the copy that is verified, so that a service is kept from its save only while that is made."""
    try:
        with closing(format.connect(save)) as source, closing(format.connect(draft, "rwc")) as target:
            source.backup(target)
        format.verify(draft)
    except (SaveError, sqlite3.Error) as error:
        # The fault is the save's own if this raises, and otherwise lies with the disk that took the copy.
        with closing(format.open_checked(save)) as db, opening(save):
            load_war(db)
        if isinstance(error, sqlite3.Error):
            raise
        raise OSError("the copy did not read back as it was written") from error


def restore(save: Path, backup: Path | None = None) -> Path:
    """Put a backup in the save's place: the one named, or the newest sound one. Gives the one used."""
    with hold(save):
        backup = backup or _newest_sound(save)
        format.verify(backup)
        try:
            with whole_file(save) as draft:
                shutil.copyfile(backup, draft)
                if save.exists():
                    _keep_revisions_rising(save, draft)
                    with whole_file(_next_name(save, _SET_ASIDE)) as aside:
                        shutil.copyfile(save, aside)
                # A journal left by a crash belongs to the old file and would corrupt the restored one.
                save.with_name(f"{save.name}-journal").unlink(missing_ok=True)
        except (sqlite3.Error, OSError) as error:
            raise SaveError(f"{save} could not be restored: {cause_of(error)}.") from error
    return backup


def _next_name(save: Path, reason: str) -> Path:
    return folder_of(save) / "backups" / f"{datetime.now(UTC):%Y-%m-%d_%H-%M-%S.%f}_{reason}.siege"


def _thin_out(save: Path) -> None:
    rolling = [copy for copy in backups_of(save) if copy.stem.endswith(_ROLLING)]
    last_of_day = {copy.name[:10]: copy for copy in reversed(rolling)}
    keep = {*rolling[:KEEP_LATEST], *list(last_of_day.values())[-KEEP_DAYS:]}
    for copy in set(rolling) - keep:
        copy.unlink()


def _newest_sound(save: Path) -> Path:
    for copy in backups_of(save):
        if not is_set_aside(copy):
            with suppress(SaveError):
                format.verify(copy)
                return copy
    raise SaveError(f"There is no sound backup of {save} in {folder_of(save) / 'backups'}.")


def _keep_revisions_rising(save: Path, draft: Path) -> None:
    """As far as the old ones can be read. A page that reconnects takes the whole view in any case."""
    revisions = None
    with suppress(sqlite3.Error, ValueError), closing(format.connect(save)) as old:
        revisions = old.execute("SELECT gm_revision, player_revision FROM campaign").fetchone()
    if revisions and all(isinstance(revision, int) and revision < 2**40 for revision in revisions):
        with closing(format.connect(draft)) as new:
            if format.version_of(new) >= format.FIRST_WITH_CHECKSUMS:
                checksums.track(new)
            new.execute(
                "UPDATE campaign SET gm_revision = max(gm_revision, ?) + 1, "
                "player_revision = max(player_revision, ?) + 1",
                revisions,
            )
