from random import Random

import pytest

from companion.demo import demo_war
from companion.rules.battle.battlefield import Battlefield
from companion.rules.battle.space import Space
from companion.rules.maps import MapStore


@pytest.mark.parametrize(("spans", "heights"), [((1,), (0,)), ((1, 2, 4), (0,)), ((1, 3), (0, 10, 25, 60))])
def test_many_lines_at_once_are_hidden_just_where_a_look_finds_full_cover(spans, heights):
    atlas, random, answers = MapStore(), Random(1), []
    war = demo_war(atlas)[0]
    for breached in random.sample(list(war.encounter.structures.values()), 6):
        breached.hp = 0
        field = Battlefield(war, atlas)
        width, height = field.ground.map.width, field.ground.map.height
        ramparts = [square for square in field.ground.tops if field.level_board.passable(square)]
        anywhere = [(random.randrange(width - 3), random.randrange(height - 3)) for _ in range(30)]
        spaces = [
            Space(*square, random.choice(spans), random.choice(heights))
            for square in random.sample(anywhere + random.sample(ramparts, 10), 40)
        ]
        viewers, targets = spaces[:18], spaces[17:]
        looked = [[not field.look(viewer, target).clear for target in targets] for viewer in viewers]
        assert field.hidden(viewers, targets) == looked
        answers += [each for row in looked for each in row]
    assert 0.1 < sum(answers) / len(answers) < 0.9
    assert field.hidden(viewers, []) == [[]] * 18
