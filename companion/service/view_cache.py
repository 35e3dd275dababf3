"""Each role's view as JSON, rebuilt only as far as a change calls for."""

from dataclasses import dataclass

from companion.patch import Json, Patch
from companion.rules.battle.battlefield import Battlefield
from companion.rules.battle.view import GmEncounterView, both_views
from companion.rules.maps import MapStore
from companion.rules.play import Role
from companion.rules.state import War
from companion.rules.views import GmView, PlayerView, gm_view, player_view
from companion.service.serialization import dumped


@dataclass(frozen=True)
class View:
    model: GmView | PlayerView
    json: dict[str, Json]


Views = dict[Role, View]


def views_of(war: War, atlas: MapStore) -> Views:
    gm, player = gm_view(war, atlas), player_view(war, atlas)
    return {
        "gm": View(gm, gm.model_dump(mode="json")),
        "player": View(player, player.model_dump(mode="json")),
    }


def views_after(before: Views, patch: Patch, war: War, atlas: MapStore) -> Views:
    """The same as `views_of`. A command that changes only the battle is spared the war's sums."""
    paths = {change["path"] for change in patch}
    only_battle = all(path.startswith(("/encounter/", "/luck/")) for path in paths)
    if not (war.encounter and only_battle) or "/encounter/name" in paths:
        return views_of(war, atlas)
    gm, player = before["gm"].model.encounter, before["player"].model.encounter
    only_units = all(path.startswith("/encounter/units/") for path in paths)
    earlier = (gm, player) if only_units and isinstance(gm, GmEncounterView) and player else None
    battles = dict(zip(("gm", "player"), both_views(Battlefield(war, atlas), earlier), strict=True))
    models = {
        role: view.model.model_copy(update={"encounter": battles[role]}) for role, view in before.items()
    }
    return {role: View(it, dumped(it, before[role].model, before[role].json)) for role, it in models.items()}
