"""Most hits change one unit of hundreds. These spare going through the others."""

import re

from pydantic import TypeAdapter

from companion.patch import Json, Patch
from companion.rules.base import replaced
from companion.rules.battle.encounter import Unit
from companion.rules.battle.placement import perhaps_changed
from companion.rules.state import War

_FIELD_OF_UNIT = re.compile(r"/encounter/units/(\d+)/")
_UNIT: TypeAdapter[Unit] = TypeAdapter(Unit)


def changed_units(patch: Patch) -> set[int]:
    """The indexes of the units whose fields it changes. Empty if it changes anything else."""
    found = [_FIELD_OF_UNIT.match(change["path"]) for change in patch]
    return {int(it[1]) for it in found if it} if all(found) else set()


def sharing_units(draft: War, before: War) -> War:
    """Equal to `draft`, with the units of `before` wherever they are sure to be the same."""
    if not (draft.encounter and before.encounter):
        return draft
    new, old = draft.encounter.units, before.encounter.units
    if len(new) != len(old):
        return draft
    return _with_units(draft, replaced(old, {at: new[at] for at in perhaps_changed(new, old)}))


def with_units_of(document: Json, changed: set[int], before: War) -> War:
    """The war of `document`, which differs from `before` in these units alone. They are validated."""
    assert before.encounter
    units = {at: _UNIT.validate_python(document["encounter"]["units"][at]) for at in changed}
    return _with_units(before, replaced(before.encounter.units, units))


def _with_units(war: War, units: list[Unit]) -> War:
    assert war.encounter
    return war.model_copy(update={"encounter": war.encounter.model_copy(update={"units": units})})
