import sys
import tempfile
import time
from contextlib import nullcontext
from functools import partial

import numpy as np
import pytest

from battlemaps import parallel
from battlemaps.catalogue import Work
from battlemaps.errors import NoRoom
from battlemaps.layout import generate
from battlemaps.paint import hidden, paint, strips
from battlemaps.siege import BIOMES, SITES, Siege
from tests.battlemaps.paint.sampler import meadow, sampler


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    """The folder for temporary files, on a machine that has a core to spare."""
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(parallel, "_cores", lambda: 2)
    return tmp_path


def painted_with(share, battle_map, px, roofs=True):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(parallel, "shared", lambda _: nullcontext(share))
        return paint(battle_map, px, roofs=roofs)


def assert_the_same_whoever_draws(battle_map, px, roofs, scratch):
    alone = paint(battle_map, px, roofs=roofs)
    # Each job falls once to either of them, and neither has done the job before it.
    for parity in (0, 1):
        folder = scratch / str(parity)
        folder.mkdir()
        kept = [
            folder / f"{name}-{job}.claimed" for name in ("stage", "strip") for job in range(parity, 400, 2)
        ]
        for claim in kept:
            claim.touch()
        strips.help_with(battle_map, px, roofs, True, parallel.JobShare(folder, is_worker=True))
        for claim in kept:
            claim.unlink()
        for name, count in (("stage", 20), ("strip", 2)):
            assert [(folder / f"{name}-{job}").exists() for job in range(count)] == [
                job % 2 != parity for job in range(count)
            ]
        assert painted_with(parallel.JobShare(folder), battle_map, px, roofs) == alone
        assert list(folder.glob("strip-?")) == []


@pytest.mark.parametrize(("site", "biome"), list(zip(SITES, ("forest", *BIOMES), strict=True)))
def test_a_siege_is_the_same_picture_whoever_works_out_a_stage(site, biome, scratch):
    assert_the_same_whoever_draws(
        generate(Siege(site=site, biome=biome, seed=3, size=(40, 26))), 16, True, scratch
    )


@pytest.mark.parametrize("roofs", [True, False])
def test_so_is_everything_that_can_be_drawn_in_full_detail(roofs, scratch):
    assert_the_same_whoever_draws(sampler(), 32, roofs, scratch)


def test_the_painter_takes_back_jobs_that_were_claimed_and_never_finished(scratch):
    for job in ("stage-0", "stage-5", "stage-6", "stage-21", "strip-0"):
        (scratch / f"{job}.claimed").touch()
    assert painted_with(parallel.JobShare(scratch), sampler(), 8) == paint(sampler(), 8)


def test_the_worker_drops_a_picture_that_the_painter_has_finished(scratch):
    done = []
    parallel._help(lambda share: list(share.do("stage", [lambda: done.append(1)])), scratch / "gone")
    assert done == []


@pytest.mark.parametrize("px", [20, 50])
def test_no_seam_shows_between_strips(px, monkeypatch):
    battle_map = generate(Siege(site="village", seed=3, size=(30, 20), night=True))
    monkeypatch.setattr(strips, "STRIP", 192)
    thin = np.asarray(paint(battle_map, px), int)
    monkeypatch.setattr(strips, "STRIP", 9600)
    whole = np.asarray(paint(battle_map, px), int)
    assert (abs(thin - whole).max(axis=2) > 16).mean(axis=1).max() < 0.02


def test_covered_marks_are_left_out_and_nobody_can_tell(monkeypatch):
    battle_map, kept = generate(Siege(site="fort", seed=2, size=(30, 20), culture="dwarven")), []

    def everything(stages, size):
        kept.extend(np.concatenate(hidden.showing(stages, size)))
        return [np.ones(len(marks.owners), bool) for marks in stages]

    spared = np.asarray(paint(battle_map, 80), int)
    monkeypatch.setattr(strips, "showing", everything)
    whole = np.asarray(paint(battle_map, 80), int)
    assert np.mean(kept) < 0.95
    assert (abs(spared - whole).max(axis=2) > 16).sum() < 100


def test_the_worker_runs_one_job_after_another_and_leaves_nothing(scratch, monkeypatch):
    siege = Siege(site="village", size=(30, 20))
    expected = generate(siege)
    monkeypatch.delattr("battlemaps.layout.generate")
    with parallel.second_core("battlemaps.layout"):
        assert parallel.generate_in_worker(siege, lambda: None) == expected
        for biome in ("snow", "desert"):
            with parallel.shared(partial(strips.help_with, meadow(biome=biome), 8, True, True)) as share:
                patience = time.monotonic() + 120
                while not (share.folder / "strip-0").exists():
                    assert time.monotonic() < patience
                    time.sleep(0.05)
                ((_, pixels),) = share.do("strip", [pytest.fail])
            assert np.array_equal(pixels[..., :3], paint(meadow(biome=biome), 8))
        process = parallel._worker.get().process
    assert process.returncode is not None
    assert list(scratch.iterdir()) == []


def test_a_siege_that_cannot_be_laid_out_is_refused_as_it_is_with_no_worker():
    engine = Work(name="Colossus", role="engine", art="siege_tower", size=(8, 8), stack=12)
    siege = Siege(size=(30, 20), engines=["colossus"] * 12, catalogue={"colossus": engine})
    with parallel.second_core("battlemaps.layout"), pytest.raises(NoRoom, match="no room for the colossus"):
        parallel.generate_in_worker(siege, lambda: None)


@pytest.mark.parametrize("mishap", ["dies", "cannot start", "has no folder"])
def test_the_painter_does_it_all_if_the_worker(mishap, scratch, monkeypatch):
    siege = Siege(site="village", size=(30, 20))
    alone = paint(generate(siege), 8)
    if mishap == "cannot start":
        monkeypatch.setattr(sys, "executable", str(scratch / "no-python"))
    if mishap == "has no folder":
        monkeypatch.setattr(tempfile, "tempdir", str(scratch / "missing"))
    with parallel.second_core("battlemaps.layout"):
        if mishap == "dies":
            parallel._worker.get().process.kill()
            parallel._worker.get().process.wait()
        assert paint(parallel.generate_in_worker(siege, lambda: None), 8) == alone
    assert list(scratch.iterdir()) == []
