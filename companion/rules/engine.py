"""The one way to change a war."""

from dataclasses import dataclass
from typing import Any

from companion.rules.base import Model
from companion.rules.dice import Dice
from companion.rules.errors import Forbidden, Refusal
from companion.rules.log import Entry
from companion.rules.maps import MapStore
from companion.rules.play import Command, Play, Query, Who
from companion.rules.state import War


@dataclass(frozen=True)
class Applied:
    war: War
    entries: list[Entry]


def apply(war: War, command: Command, who: Who, atlas: MapStore) -> Applied:
    """Give the war after a command, or raise a `Refusal`. `war` itself is never touched."""
    draft = copy_of(war)
    return Applied(draft, apply_in_place(draft, command, who, atlas))


def apply_in_place(
    war: War, command: Command, who: Who, atlas: MapStore, memo: dict[str, Any] | None = None
) -> list[Entry]:
    """`apply` without the copy, for a war that the caller will throw away if this refuses."""
    check_role(command, who)
    dice = Dice(war.luck, command.faces, ask=command.ask_for_dice)
    play = Play(war, who, dice, atlas, memo={} if memo is None else memo)
    command.carry_out(play)
    if dice.unused:
        given = len(command.faces)
        raise Refusal("spare_faces", f"{given} dice were typed in, but this rolls {given - dice.unused}.")
    return play.entries


def ask(war: War, query: Query, who: Who, atlas: MapStore) -> Model:
    check_role(query, who)
    return query.answer(war, who, atlas)


def copy_of(war: War) -> War:
    # Several times faster than a deep copy, as both halves run in pydantic's core.
    return War.model_validate(war.model_dump())


def check_role(request: Command | Query, who: Who) -> None:
    if not (who.is_gm or request.players_may):
        raise Forbidden("Only the GM can do that.")
