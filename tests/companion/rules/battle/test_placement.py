from companion.demo import demo_war
from companion.rules.battle import placement
from companion.rules.battle.battlefield import Battlefield
from companion.rules.battle.commands.platoons import RunArmy
from companion.rules.battle.knowledge import known_to_players
from companion.rules.battle.view import encounter_view, gm_encounter_view
from companion.rules.engine import apply_in_place
from companion.rules.maps import MapStore
from companion.rules.play import GM
from companion.sieges.projection import battle_of


def test_what_is_kept_gives_the_same_views_as_working_it_out_afresh():
    atlas = MapStore()
    war = demo_war(atlas)[0]
    encounter = war.encounter

    def views():
        field = Battlefield(war, atlas)
        figures = battle_of(field, known_to_players(field)).figures
        return [*(view(war, atlas).model_dump() for view in (encounter_view, gm_encounter_view)), figures]

    def check():
        kept = views()
        placement._kept.cache_clear()
        assert views() == kept
        return kept

    check()
    for side in ("party", "enemy"):
        apply_in_place(war, RunArmy(side=side), GM, atlas)
        before = check()
    platoon = encounter.platoons[encounter.units[0].platoon]
    for change in (
        lambda: setattr(platoon, "braced", not platoon.braced),
        lambda: encounter.forces["party"].ac.update(blessing=3),
        lambda: encounter.knowledge.types.append(encounter.units[-1].type),
        lambda: encounter.knowledge.hidden.append(encounter.units[0].id),
    ):
        change()
        before, last = check(), before
        assert before[2] != last[2]
    for structure in encounter.structures.values():
        structure.hp = 0
    assert check()[0]["fog"] != before[0]["fog"]


def test_a_change_to_a_unit_or_its_type_is_noticed():
    atlas = MapStore()
    war = demo_war(atlas)[0]
    unit = war.encounter.units[0]

    def placed():
        return placement.placements(Battlefield(war, atlas))[0]

    first = placed()
    assert placed() is first
    unit.x += 1
    assert (moved := placed()).presence.covers == first.presence.covers << 1
    war.unit_types[unit.type].darkvision += 30
    assert placed() is not moved
