import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from battlemaps.sight import CoverSource, Sight, Sightline
from tests.battlemaps.drill_yard import HEIGHT, WIDTH, drill_yard

FIELD, WALK, YARD = (10, 10), (21, 10), (28, 10)


@pytest.fixture(scope="module")
def sight():
    return Sight(drill_yard())


def test_from_outside_one_sees_who_is_on_the_wall_but_not_the_yard(sight):
    assert sight.look(FIELD, WALK, heights=(0, 20)) == Sightline("three_quarters", 8, "wall-2")
    assert not sight.look(FIELD, YARD).clear


def test_from_the_wall_one_sees_both_ways(sight):
    assert sight.look(WALK, FIELD, heights=(20, 0)) == Sightline()
    assert sight.look(WALK, YARD, heights=(20, 0)) == Sightline()


def test_the_wall_gives_no_cover_against_the_yard(sight):
    assert sight.look(YARD, WALK, heights=(0, 20)) == Sightline()


def test_two_on_the_wall_see_each_other_across_the_gateway(sight):
    assert sight.look((21, 10), (21, 20), heights=(20, 20)) == Sightline()


def test_a_breach_opens_the_view(sight):
    assert sight.look(FIELD, YARD, gone={"wall-2"}) == Sightline()


def test_a_shut_gate_is_full_cover_that_can_be_pierced(sight):
    assert sight.look((10, 14), (24, 14)) == Sightline("full", 5, "gate", pierceable=True)
    assert sight.look((10, 14), (24, 14), gone={"gate"}) == Sightline()


def test_a_fence_shelters_only_those_close_behind_it(sight):
    assert sight.look((15, 26), (5, 26)).cover == "half"
    assert sight.look((15, 26), (1, 26)).cover == "none"
    assert sight.look((5, 26), (15, 26)).cover == "none"


def test_a_boulder_shelters_from_one_side(sight):
    assert sight.look((5, 2), (15, 2)) == Sightline("three_quarters", 8)
    assert sight.look((15, 9), (15, 2)).cover == "none"


def test_an_arrow_slit_is_seen_through_only_from_near(sight):
    assert sight.look((28, 8), (34, 8)).cover == "three_quarters"
    assert sight.look((34, 8), (28, 8)).cover == "none"
    assert not sight.look((28, 8), (39, 8)).clear


def test_mantlets_shelter_wherever_they_stand(sight):
    screens = {(11, 10): CoverSource("three_quarters", 2, "mantlets")}
    assert sight.look(WALK, FIELD, heights=(20, 0), screens=screens).structure == "mantlets"


def test_no_blow_crosses_a_shut_gate(sight):
    assert sight.parted((20, 14), (21, 14))
    assert not sight.parted((20, 14), (21, 14), {"gate"})


def test_a_ray_through_the_joint_of_two_sections_crosses_once(sight):
    assert sight.look((18, 4), (22, 8), heights=(0, 20)).clear


squares = st.tuples(st.integers(0, WIDTH - 1), st.integers(0, HEIGHT - 1))


@settings(derandomize=True, deadline=None, max_examples=300)
@given(squares, squares)
def test_whoever_sees_is_seen(sight, one, other):
    assert sight.look(one, other).clear == sight.look(other, one).clear
