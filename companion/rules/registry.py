"""Every command and query of the rules."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, Union

from pydantic import Field

from companion.rules.base import type_of
from companion.rules.battle import commands as battle
from companion.rules.engine import check_role
from companion.rules.errors import Refusal
from companion.rules.play import Command, Play, Query
from companion.rules.strategy import queries as strategy
from companion.rules.war import commands as war

_SINGLE: tuple[type[Command], ...] = (*war.COMMANDS, *battle.COMMANDS)
QUERIES: tuple[type[Query], ...] = (*war.QUERIES, *battle.QUERIES, *strategy.QUERIES)

if TYPE_CHECKING:
    SingleCommand = Command
else:
    SingleCommand = Annotated[Union[*_SINGLE], Field(discriminator="type")]


class Batch(Command):
    """Several commands as one change: all happen or none, and one undo takes them back.

    They need no ids of their own. Typed dice go on the batch.
    """

    players_may: ClassVar[bool] = True

    type: Literal["batch"] = "batch"
    commands: list[SingleCommand] = Field(max_length=2000)

    def carry_out(self, play: Play) -> None:
        for command in self.commands:
            check_role(command, play.who)
            if command.faces or command.ask_for_dice:
                raise Refusal("invalid", f"{type_of(type(command))}: typed dice go on the batch itself.")
        for index, command in enumerate(self.commands):
            try:
                command.carry_out(replace(play, memo={}))
            except Refusal as refusal:
                refusal.details["index"] = index
                raise


COMMANDS: tuple[type[Command], ...] = (*_SINGLE, Batch)


def is_of_battle(command: Command) -> bool:
    """Whether it is given only a battle's context, and so cannot touch the rest of the war."""
    parts = command.commands if isinstance(command, Batch) else [command]
    return all(type(part) in battle.COMMANDS for part in parts)
