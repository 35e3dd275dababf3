"""From a siege file to a battle to draw."""

from adapters.battle import Battle, StructureState
from battlemaps.plan import BattleMap
from companion.sieges.damage import lost_hp
from companion.sieges.file import SiegeFile


def build_battle(siege: SiegeFile, battle_map: BattleMap | None = None, *, armies: bool = True) -> Battle:
    """Lay out the map unless it is given, break what is broken and deploy the armies, or raise MapError."""
    if battle_map is None:
        from battlemaps.layout import generate

        battle_map = generate(siege)
    if not armies:
        # A bare map does not wait for the rules to load.
        lost = lost_hp(siege, battle_map)
        if lost:
            from battlemaps.timber import houses_of, with_houses

            battle_map = with_houses(
                battle_map, (it for it in houses_of(battle_map).values() if it.id in lost)
            )
        broken = (it for it in battle_map.structures if it.id in lost)
        states = {it.id: StructureState(hp=it.hp - lost[it.id], max_hp=it.hp, ac=it.ac) for it in broken}
        return Battle(map=battle_map, attacker=siege.attacker, structures=states)
    from companion.rules.maps import MapStore
    from companion.sieges.armies import field_of, scenario_of
    from companion.sieges.projection import battle_of

    atlas = MapStore(lambda _: battle_map)
    scenario = scenario_of(siege, atlas, "given", len(siege.characters), reserves=False)
    battle = battle_of(field_of(scenario, siege, atlas))
    return battle.model_copy(update={"party_squares": tuple(scenario.party_squares)})
