"""What a siege file says is already broken."""

import re
from difflib import get_close_matches

from battlemaps.breakage import fallen_with_walls
from battlemaps.errors import MapError
from battlemaps.plan import BattleMap
from companion.sieges.file import SiegeFile


class UnknownWorks(MapError):
    """`damage` names what this layout does not have, which nothing can know until it is laid out."""

    def __init__(self, complaints: dict[str, str]) -> None:
        super().__init__("\n".join(complaints.values()))
        self.complaints = complaints


class BadEntry(MapError):
    """An entry of `platoons`, `waves` or `objectives` names what this battle does not have."""

    def __init__(self, message: str, key: str, index: int) -> None:
        super().__init__(message)
        self.key, self.index = key, index


def lost_hp(siege: SiegeFile, battle_map: BattleMap) -> dict[str, int]:
    """The hit points that each structure lacks, by id."""
    # `siegeworks map` imports this before it sets its worker going, and should not wait for numpy.
    from battlemaps.timber import houses_of

    known = houses_of(battle_map) if siege.damage else {}
    known |= {structure.id: structure for structure in battle_map.structures}
    ids = {key: _plain(key) for key in siege.damage}
    named = {_plain(key): work for key, work in known.items()}
    if battle_map.main_gate:
        named["main-gate"] = known[battle_map.main_gate]
    if unknown := [key for key in siege.damage if ids[key] not in named]:
        listing = {key: ", ".join(get_close_matches(ids[key], named, 12, 0)) for key in unknown}
        hints = {
            key: f"The nearest are {it}." if it else "Nothing on it can break." for key, it in listing.items()
        }
        raise UnknownWorks({key: f"This map has no '{key}'. {hints[key]}" for key in unknown})
    lost = {}
    for key, condition in siege.damage.items():
        structure = named[ids[key]]
        named_loss = {"destroyed": structure.hp, "damaged": structure.hp - max(1, structure.hp // 2)}
        lost[structure.id] = (
            named_loss[condition] if isinstance(condition, str) else min(condition, structure.hp)
        )
    return lost | fallen_with_walls(battle_map, lost)


def _plain(key: str) -> str:
    return re.sub(r"[\s_-]+", "-", key.casefold())
