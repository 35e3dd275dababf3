"""A model to JSON and back after a change, doing again only the parts that changed."""

from typing import Any, TypeVar

from pydantic import BaseModel

from companion.patch import Json
from companion.rules.base import differing, replaced

M = TypeVar("M", bound=BaseModel)


def dumped(model: BaseModel, before: BaseModel, stored: Json) -> Json:
    """`model.model_dump(mode="json")`, sharing what is equal with `stored`, which is that of `before`."""
    parts: dict[str, Json] = {}
    plain, olds = set(), vars(before)
    for name, new in vars(model).items():
        if new is (old := olds[name]):
            continue
        if type(new) is not type(old):
            plain.add(name)
        elif type(new) is list and old and _are_models(new):
            parts[name] = _each_dumped(new, old, stored[name])
        elif type(new) is dict and old and _are_models(new.values()):
            kept = [*stored[name].values()]
            each = _each_dumped([*new.values()], [*old.values()], kept)
            if each is not kept or [*new] != [*old]:
                parts[name] = dict(zip(new, each, strict=True))
        elif isinstance(new, BaseModel):
            parts[name] = dumped(new, old, stored[name])
        elif new != old:
            plain.add(name)
    return stored | parts | (model.model_dump(mode="json", include=plain) if plain else {})


def validated(before: M, stored: Json, document: Json) -> M:
    """The model of `document`, a patched `stored`. It shares the untouched parts of `before`."""
    model = before.model_copy()
    for name, part in document.items():
        if part is not stored.get(name):
            value = _reused(getattr(before, name), stored.get(name), part)
            model.__pydantic_validator__.validate_assignment(model, name, value)
    return model


def _are_models(values: Any) -> bool:
    return isinstance(next(iter(values or ()), None), BaseModel)


def _each_dumped(new: list[BaseModel], old: list[BaseModel], stored: list[Json]) -> list[Json]:
    # Comparing their fields is several times quicker than pydantic's own equality.
    changed = [at for at in differing(new, old) if new[at].__dict__ != old[at].__dict__]
    if not changed and len(new) == len(old):
        return stored
    each = replaced(stored[: len(new)], {at: new[at].model_dump(mode="json") for at in changed})
    return each + [it.model_dump(mode="json") for it in new[len(each) :]]


def _reused(value: Any, old: Json, new: Json) -> Any:
    """`new`, with the parts of `value` wherever it is still `old`. Pydantic takes a model as it is."""
    if isinstance(new, dict) and isinstance(old, dict):
        parts = value if isinstance(value, dict) else vars(value)
        kept = old.keys() & parts.keys() & new.keys()
        return new | {k: parts[k] if new[k] is old[k] else _reused(parts[k], old[k], new[k]) for k in kept}
    if isinstance(new, list) and isinstance(old, list) and _are_models(value):
        paired = zip(value, old, new, strict=False)
        return [part if it is was else _reused(part, was, it) for part, was, it in paired] + new[len(old) :]
    return new
