import json
import random
import re
from contextlib import closing

import pytest
from pydantic import ValidationError

from companion.patch import patched
from companion.rules import engine
from companion.rules.battle.context import BattleContext
from companion.rules.errors import Refusal
from companion.rules.play import GM, PLAYERS
from companion.service.processor import BATTLE_PARTS, CommandProcessor
from companion.service.requests import read_command
from companion.service.serialization import validated
from companion.service.unit_changes import with_units_of
from companion.service.view_cache import views_of
from companion.store import Save, read_war

STORY = (
    {"type": "initiative.roll"},
    {"type": "army.run", "side": "party"},
    {"type": "siege.reinforce", "side": "enemy", "count": 3},
    {"type": "campaign.edit", "kind": "unit_type", "key": "archers", "fields": {"range": 90}},
    {"type": "batch", "commands": [{"type": "army.run", "side": "enemy"}, {"type": "turn.next"}]},
    {"type": "batch", "commands": [{"type": "turn.next"}, {"type": "siege.end", "winner": "party"}]},
    {"type": "siege.launch"},
    {"type": "army.run", "side": "party"},
)


def text(model):
    return json.dumps(model.model_dump(mode="json"))


def test_sparing_what_is_untouched_changes_nothing_through_two_sieges(demo_save):
    with closing(Save(demo_save)) as save:
        processor = CommandProcessor(save)
        now = processor.opening()
        for number, data in enumerate(STORY):
            command = read_command({"id": str(number), **data}, GM)
            plainly = engine.apply(now.war, command, GM, processor.atlas).war
            before, now = now, processor.carry_out(now, command, GM)[1].standing
            assert text(now.war) == json.dumps(now.document) == text(plainly)
            assert text(before.war) == json.dumps(before.document)
            for role, afresh in views_of(plainly, processor.atlas).items():
                assert json.dumps(now.views[role].json) == json.dumps(afresh.json)


def some_command(rng, encounter):
    """Mostly hits, with now and then whatever could make a short cut for them go stale."""
    unit = rng.choice(encounter.units)
    if rng.random() < 0.3:
        unit = rng.choice([it for it in encounter.units if it.kind == "creature"])
    hit = {"type": "unit.hit", "unit": unit.id, "damage": rng.choice([1, 1, 30, 150])}
    door = {"type": "door.set", "door": "gate-east", "open": "gate-east" not in encounter.open_doors}
    others = [
        {"type": "unit.heal", "unit": unit.id, "amount": 20},
        {"type": "unit.set", "unit": unit.id, "conditions": rng.choice([[], ["prone"]])},
        {"type": "unit.place", "unit": unit.id, "x": rng.randrange(40), "y": rng.randrange(30)},
        {
            "type": "unit.visibility",
            "target": unit.id,
            "visibility": rng.choice(["hidden", "revealed", "auto"]),
        },
        {"type": "batch", "commands": [hit, door, hit]},
        door,
        {
            "type": "character.set",
            "character": rng.choice([*encounter.heroes]),
            "exhaustion": rng.randrange(3),
        },
        {"type": "numbers.reveal", "revealed": rng.random() < 0.5},
        {"type": "turn.next"},
    ]
    return hit if rng.random() < 0.7 else rng.choice(others)


@pytest.mark.parametrize(
    "opening",
    [[], [{"type": "campaign.edit", "kind": "house_rules", "fields": {"battle": {"players_see_all": True}}}]],
    ids=["fog", "no fog"],
)
def test_the_short_cuts_for_hits_change_no_war_view_or_log_line(demo_save, opening):
    rng, done = random.Random(1), set()
    with closing(Save(demo_save)) as save:
        processor = CommandProcessor(save)
        now = processor.opening()
        script = [*opening, {"type": "initiative.roll"}]
        for number in range(150):
            data = script.pop(0) if script else some_command(rng, now.war.encounter)
            who = rng.choice([GM, PLAYERS]) if data["type"] == "unit.hit" else GM
            command = read_command({"id": str(number), **data}, who)
            result, change = processor.carry_out(now, command, who)
            if not result.ok:
                with pytest.raises(Refusal, match=re.escape(result.error.message)):
                    engine.apply(now.war, command, who, processor.atlas)
                continue
            plainly = engine.apply(now.war, command, who, processor.atlas)
            before, now = now, change.standing if change else now
            assert text(before.war) == json.dumps(before.document)
            done.add(data["type"])
            assert text(now.war) == json.dumps(now.document) == text(plainly.war)
            told = [it.text for it in plainly.entries if it.audience != ("players" if who.is_gm else "gm")]
            assert [line.text for line in result.log] == told
            for role, afresh in views_of(plainly.war, processor.atlas).items():
                assert json.dumps(now.views[role].json) == json.dumps(afresh.json)
    assert len(done) == 11 + len(opening)


def test_a_hit_copies_neither_the_war_nor_the_other_units(demo_save):
    with closing(Save(demo_save)) as save:
        processor = CommandProcessor(save)
        before = processor.opening()
        units = before.war.encounter.units
        hit = read_command({"id": "hit", "type": "unit.hit", "unit": units[3].id, "damage": 1}, GM)
        now = processor.carry_out(before, hit, GM)[1].standing
    assert now.war.settlements is before.war.settlements
    assert now.view("player")["settlements"] is before.view("player")["settlements"]
    assert [at for at, unit in enumerate(now.war.encounter.units) if unit is not units[at]] == [3]


def test_a_draft_has_its_own_copy_of_all_that_a_battle_may_change():
    assert set(BattleContext.__annotations__) <= set(BATTLE_PARTS)


def test_a_changed_unit_is_still_checked(demo_save):
    war = read_war(demo_save)
    document = war.model_dump(mode="json")
    later = patched(document, [{"op": "replace", "path": "/encounter/units/3/side", "value": "nobody"}])
    with pytest.raises(ValidationError, match=r"encounter\.units\.3"):
        validated(war, document, later)
    with pytest.raises(ValidationError, match="side"):
        with_units_of(later, {3}, war)


@pytest.mark.parametrize("batched", [False, True])
def test_players_hear_nothing_of_a_hit_on_one_who_was_hidden_a_moment_before(demo_save, batched):
    with closing(Save(demo_save)) as save:
        processor = CommandProcessor(save)
        now = processor.opening()
        unit = next(it.id for it in now.war.encounter.units if it.kind == "creature" and it.side == "party")
        hit = {"type": "unit.hit", "unit": unit, "damage": 1}
        story = [
            hit,
            {"type": "unit.visibility", "target": unit, "visibility": "hidden"},
            hit | {"damage": 2},
        ]
        for number, data in enumerate([{"type": "batch", "commands": story}] if batched else story):
            now = processor.carry_out(now, read_command({"id": str(number), **data}, GM), GM)[1].standing
    heard = {
        role: [it.facts["damage"] for it in lines if it.kind == "battle.hit"]
        for role, lines in now.recent.items()
    }
    assert heard == {"gm": [1, 2], "player": [1]}
