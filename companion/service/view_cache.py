"""Each role's view as JSON, rebuilt only as far as a change calls for."""

from dataclasses import dataclass

from companion.patch import Json, Patch
from companion.rules.battle.battlefield import Battlefield
from companion.rules.battle.view import BothViews, EncounterView, both_views, views_after_wounds
from companion.rules.maps import MapStore
from companion.rules.play import Role
from companion.rules.state import War
from companion.rules.views import GmView, PlayerView, gm_view, player_view
from companion.service.serialization import dumped
from companion.service.unit_changes import changed_units


@dataclass(frozen=True)
class View:
    model: GmView | PlayerView
    json: dict[str, Json]
    battle: BothViews | None = None
    """What it was built from, if only the battle had changed."""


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
    field, earlier = Battlefield(war, atlas), before["gm"].battle
    battle = views_after_wounds(earlier, field) if earlier and changed_units(patch) else both_views(field)
    return {
        "gm": _after(before["gm"], battle.gm, battle),
        "player": _after(before["player"], battle.player, battle),
    }


def _after(view: View, encounter: EncounterView, battle: BothViews) -> View:
    assert view.model.encounter
    as_json = dumped(encounter, view.model.encounter, view.json["encounter"])
    return View(
        view.model.model_copy(update={"encounter": encounter}), view.json | {"encounter": as_json}, battle
    )
