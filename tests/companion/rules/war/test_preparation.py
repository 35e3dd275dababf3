"""A siege that the GM prepares ahead."""

from collections import Counter

import pytest

from adapters import scenery
from battlemaps.errors import MapError
from battlemaps.timber import houses_of
from companion.files import parse_model, to_yaml
from companion.rules.campaign import Campaign, start_war, to_campaign
from companion.rules.play import PLAYERS
from companion.sieges.build import build_battle
from companion.sieges.file import SiegeFile
from companion.sieges.prepared import siege_file_of
from companion.sieges.starting import start_siege
from tests.companion.rules.war.game import ATLAS, CHARACTERS, Game


def prepare(game, what, settlement="keep", **fields):
    return game.do(f"preparation.{what}", settlement=settlement, **fields)


def shown(game, settlement="keep"):
    return game.ask("preparation.show", settlement=settlement)


def standing(encounter):
    return sorted((unit.side, unit.type, unit.x, unit.y) for unit in encounter.units)


def heads(encounter, side):
    found = Counter()
    for unit in encounter.units:
        found[unit.type] += (unit.side == side) * getattr(unit, "size", 1)
    return +found


def first(encounter, type):
    return next(unit for unit in encounter.units if unit.type == type)


def with_an_ambush(ogres=2):
    """Ogres lie hidden behind the attackers, and the gate is down."""
    game = Game(characters=CHARACTERS)
    prepare(game, "army", side="enemy", units={"ogres": ogres})
    seen = shown(game)
    ogre, general = first(seen.encounter, "ogres"), first(seen.encounter, "general")
    prepare(game, "place", figure=ogre.id, to=(general.x, general.y + 4))
    prepare(game, "platoon", side="enemy", platoon=seen.platoons["enemy"][ogre.platoon].id, hidden=True)
    gate = ATLAS.map(seen.encounter.map_id).main_gate
    return prepare(game, "edit", fields={"damage": {gate: 9999}, "notes": f"{ogres} ogres wait."}), gate


@pytest.fixture(scope="module")
def ambush():
    return with_an_ambush()


@pytest.fixture
def game(ambush):
    game = Game()
    game.war = ambush[0].war
    return game


def test_with_nothing_prepared_it_shows_the_siege_that_would_open():
    game = Game(characters=CHARACTERS)
    before = shown(game).encounter
    assert standing(before) == standing(game.do("siege.launch", target="keep").war.encounter)


def test_it_opens_as_it_was_shown_and_is_used_once(game, ambush):
    before = shown(game).encounter
    encounter = game.do("siege.launch", target="keep").war.encounter
    assert standing(encounter) == standing(before)
    assert encounter.structures[ambush[1]].hp == 0
    assert encounter.knowledge.hidden == [unit.id for unit in encounter.units if unit.type == "ogres"]
    game.do("siege.end", winner="enemy")
    assert game["keep"].soldiers == 12
    assert "ogres" not in heads(game.do("siege.launch", target="keep").war.encounter, "enemy")


def test_players_learn_nothing_of_it_before_or_as_it_opens(ambush):
    plain, (three, _) = Game(characters=CHARACTERS), with_an_ambush(3)
    assert (three.players, three.heard(), three.war.luck) == (plain.players, "", plain.war.luck)
    assert three.refused("preparation.edit", PLAYERS, settlement="keep").code == "forbidden"
    plain.war = ambush[0].war
    for each in (plain, three):
        each.do("siege.launch", target="keep")
    assert (three.players.model_dump_json(), three.heard()) == (
        plain.players.model_dump_json(),
        plain.heard(),
    )


def test_a_roster_follows_the_war_and_keeps_what_the_gm_added(game):
    lair = first(shown(game).encounter, "ogres")
    seen = shown(game.edit("settlement", "keep", soldiers=6).edit("general", "dorn", at="lair"))
    assert seen.differences[0].startswith("The defenders had 12 soldiers in the war, and now have 6.")
    assert seen.differences[1] == "Dorn is no longer with the defenders."
    enemy = heads(seen.encounter, "enemy")
    assert (enemy.pop("ogres"), enemy.total()) == (2, 6)
    assert (first(seen.encounter, "ogres").x, first(seen.encounter, "ogres").y) == (lair.x, lair.y)
    assert shown(prepare(game, "edit")).differences == []
    assert sum(shown(game.edit("settlement", "keep", soldiers=400)).units["enemy"].values()) == 402
    assert game.do("siege.launch", target="keep").war.encounter.forces["enemy"].soldiers == 400


def test_what_the_gm_added_is_not_multiplied_and_a_guess_gives_way_to_the_real_army(game):
    prepare(game, "army", side="enemy", units={"goblins": 40})
    prepare(game, "army", side="party", units={"guard": 100, "knight": 1})
    game.edit("settlement", "keep", soldiers=36).edit("settlement", "ford", soldiers=50)
    assert {side: sum(it.values()) for side, it in shown(game).units.items()} == {"party": 131, "enemy": 78}
    seen = shown(game.do("siege.launch", target="keep", soldiers=26, open=False))
    assert (seen.units["party"]["guard"], sum(seen.units["party"].values())) == (20, 27)


def test_a_fixed_roster_stays_and_its_surplus_is_not_the_wars(game):
    prepare(game, "army", side="enemy", units={"goblins": 40}, fixed=True)
    encounter = game.edit("settlement", "keep", soldiers=3).do("siege.launch", target="keep").war.encounter
    assert heads(encounter, "enemy")["goblins"] == 40
    assert game.do("siege.end", winner="enemy")["keep"].soldiers == 3


def test_new_engines_get_crews_and_placed_platoons_keep_their_place_by_the_gate(game, ambush):
    def from_the_gate():
        encounter = shown(game).encounter
        x, y = min(ATLAS.map(encounter.map_id).structure(ambush[1]).squares)
        return first(encounter, "ogres").x - x, first(encounter, "ogres").y - y

    before = from_the_gate()
    prepare(game, "edit", fields={"engines": ["ram", "catapult"], "fortifications": ["moat", "ditch"]})
    encounter = shown(game).encounter
    crewed = {encounter.structures[it.working].kind for it in encounter.platoons.values() if it.working}
    assert (crewed, from_the_gate()) == ({"ram", "catapult"}, before)
    assert (
        "Did you mean"
        in game.refused("preparation.edit", settlement="keep", fields={"engines": ["rom"]}).message
    )


def test_a_copy_has_the_same_numbers_and_breach_on_its_own_map(game):
    seen = shown(prepare(game, "copy", to="lair"), "lair")
    assert seen.units["enemy"] == shown(game).units["enemy"]
    assert seen.encounter.structures[ATLAS.map(seen.encounter.map_id).main_gate].hp == 0
    assert (len(seen.encounter.secrets.hidden), seen.plan.notes) == (2, "2 ogres wait.")


def test_an_objective_that_the_war_has_made_void_is_left_out_and_named(game):
    prepare(game, "edit", fields={"objectives": [{"side": "party", "kind": "kill", "target": "Dorn"}]})
    leader = next(it.id for it in shown(game).platoons["enemy"].values() if it.general)
    removal = {"settlement": "keep", "side": "enemy", "platoon": leader, "count": 0}
    assert game.refused("preparation.platoon", **removal).message.startswith("Objective 1 depends on")
    seen = shown(game.edit("general", "dorn", at="lair"))
    assert seen.differences[-1].startswith("One of the objectives is left out.")
    assert game.do("siege.launch", target="keep").war.encounter.objectives == []


def test_its_siege_file_plays_the_same_and_a_campaign_file_keeps_it(game, ambush):
    siege = parse_model(to_yaml(siege_file_of(game.war, ATLAS, "keep")).encode(), "keep.yaml", SiegeFile)
    encounter = start_siege(siege, ATLAS)[0].encounter
    assert standing(encounter) == standing(shown(game).encounter)
    assert (encounter.structures[ambush[1]].hp, len(encounter.knowledge.hidden)) == (0, 2)
    campaign = parse_model(to_yaml(to_campaign(game.war)).encode(), "war.yaml", Campaign)
    assert start_war(campaign).preparations == game.war.preparations


def test_a_burnt_house_is_shown_and_its_siege_file_opens_with_the_ruin():
    game = Game(characters=CHARACTERS).edit("settlement", "keep", site="village")
    assert shown(game).houses == []
    house, *_ = houses_of(ATLAS.map(shown(game).encounter.map_id))
    game.edit("settlement", "keep", damage={house: 999})
    assert [it.id for it in shown(game).houses] == [house]
    siege = parse_model(to_yaml(siege_file_of(game.war, ATLAS, "keep")).encode(), "keep.yaml", SiegeFile)
    assert start_siege(siege, ATLAS)[0].encounter.structures[house].hp == 0
    for armies in (True, False):
        pieces = scenery.pieces(build_battle(siege, armies=armies), 50)
        assert f"piece_50_destroyed_{house}" in {it.picture for it in pieces}


def test_it_goes_with_its_settlement(game):
    assert game.do("campaign.remove", kind="settlement", key="keep").war.preparations == {}


def test_a_siege_with_no_war_is_prepared_before_it_begins():
    game = Game()
    game.war, _ = start_siege(SiegeFile(site="fort", attackers=20, defenders=10), ATLAS, begin=False)
    assert game.players.encounter is None
    prepare(game, "army", "siege", side="enemy", more="troll")
    before = shown(prepare(game, "edit", "siege", fields={"engines": ["ram"]}), "siege").encounter
    assert standing(game.do("siege.replay").war.encounter) == standing(before)
    assert heads(before, "enemy")["troll"] == 1
    prepare(game, "edit", "siege", fields={"attacker": "enemy"}).do("siege.replay", abandon=True)
    assert game.do("siege.end", winner="party").players.standalone.attacker == "enemy"
    prepare(game, "discard", "siege").do("siege.replay", abandon=True)
    assert "troll" not in heads(game.war.encounter, "enemy")


@pytest.mark.parametrize("at", ["[8, 4]", "(8,4)"])
def test_a_files_platoon_gathers_round_its_square(at):
    text = f"site: fort\nplatoons:\n- side: attacker\n  type: Orcs\n  count: 4\n  at: {at}"
    encounter = start_siege(parse_model(text.encode(), "siege.yaml", SiegeFile), ATLAS)[0].encounter
    squares = {unit.square for unit in encounter.units if unit.side == "party"}
    assert len(squares) == 4
    assert all(abs(x - 8) <= 2 and abs(y - 4) <= 2 for x, y in squares)


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ({"at": (60, 4)}, "ends at .59, 39."),
        ({"hidden": True}, "Only an enemy"),
        ({"crews": "cannon"}, "have no 'cannon'"),
        ({"count": 5000}, "at most 1000 tokens"),
    ],
)
def test_a_files_platoon_that_cannot_be_is_refused(more, said):
    with pytest.raises(MapError, match=said):
        start_siege(SiegeFile(site="fort", platoons=[{"side": "attackers", "type": "orc", **more}]), ATLAS)
