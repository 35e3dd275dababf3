"""The few types that every part of the rules shares."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import compress, count
from operator import is_not
from typing import Annotated, Literal, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from battlemaps.base import DocumentedModel

Side = Literal["party", "enemy"]
SIDES: tuple[Side, Side] = ("party", "enemy")

T = TypeVar("T")

MAX_COUNT = 100_000
MAX_CYCLE = 100_000

Id = Annotated[str, StringConstraints(min_length=1, max_length=100)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]
Text = Annotated[str, StringConstraints(max_length=4000)]
Count = Annotated[int, Field(ge=0, le=MAX_COUNT)]
Cycle = Annotated[int, Field(ge=1, le=MAX_CYCLE)]
Bonus = Annotated[int, Field(ge=-100, le=100)]


class Model(DocumentedModel):
    """An unknown key is an error, so that a misspelling never passes silently."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


def other(side: Side) -> Side:
    return "enemy" if side == "party" else "party"


def apportion(total: int, weights: Sequence[int]) -> list[int]:
    """Whole numbers in proportion to the weights. What is left over goes to the largest remainders."""
    whole = sum(weights) or 1
    parts = [total * weight // whole for weight in weights]
    by_remainder = sorted(range(len(weights)), key=lambda index: -(total * weights[index] % whole))
    for index in by_remainder[: total - sum(parts)]:
        parts[index] += 1
    return parts


def differing(these: Iterable[object], those: Iterable[object]) -> list[int]:
    """The indexes at which they do not hold the very same object, found without a loop in Python."""
    return [*compress(count(), map(is_not, these, those))]


def replaced(items: list[T], by_index: Mapping[int, T]) -> list[T]:
    items = items.copy()
    for at, item in by_index.items():
        items[at] = item
    return items


def type_of(kind: type[BaseModel]) -> str:
    """The tag of one member of a tagged union."""
    return str(get_args(kind.model_fields["type"].annotation)[0])
