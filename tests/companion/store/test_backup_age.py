import os

import pytest

from companion.store import backups


@pytest.mark.parametrize("changed", [False, True])
def test_a_backup_is_out_of_date_if_the_save_changed_while_it_was_made(demo_save, monkeypatch, changed):
    earlier = demo_save.stat().st_mtime - 60
    os.utime(demo_save, (earlier, earlier))
    copy_verified = backups.copy_verified

    def copy_and_play(save, draft):
        copy_verified(save, draft)
        if changed:
            os.utime(save, (earlier + 10, earlier + 10))

    monkeypatch.setattr(backups, "copy_verified", copy_and_play)
    backups.back_up(demo_save)
    assert backups.is_backed_up(demo_save) != changed
