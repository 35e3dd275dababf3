"""What the commands of a battle share."""

from abc import abstractmethod
from typing import Annotated, ClassVar

from pydantic import Field

from companion.rules.base import Id
from companion.rules.battle.block_summary import sum_up
from companion.rules.battle.context import BattlePlay
from companion.rules.battle.encounter import Unit
from companion.rules.battle.events import take_stock
from companion.rules.battle.fight import Fight
from companion.rules.battle.knowledge import Known
from companion.rules.command import Command
from companion.rules.errors import Refusal

Amount = Annotated[int, Field(ge=0, le=100_000)]


class EncounterCommand(Command):
    encounter: Id | None = None
    """The encounter that this is meant for. If that one is over, the command is refused."""

    def fight(self, play: BattlePlay, earlier: Known | None = None) -> Fight:
        current = play.state.encounter
        if self.encounter and (current is None or current.id != self.encounter):
            raise Refusal("stale_encounter", "That was meant for a siege that is over.")
        return Fight(play, earlier)


class BattleCommand(EncounterCommand):
    plays_blocks: ClassVar[bool] = False
    """Platoons can act in a row during it, so it ends with their summary."""

    def carry_out(self, play: BattlePlay) -> None:
        fight, earlier = self.fight(play, play.memo.pop("seen", None)), len(play.entries)
        self.play_in(fight)
        if self.plays_blocks:
            sum_up(fight, play.entries[earlier:])

    def play_in(self, fight: Fight) -> None:
        """The command and all that follows from it by the rules."""
        self.act(fight)
        if fight.let_fall():
            fight.post("battle.fall")
        take_stock(fight)

    @abstractmethod
    def act(self, fight: Fight) -> None:
        """Change the encounter and log it."""


def unit_of(fight: Fight, key: str) -> Unit:
    """A tabletop reports what has already happened there, so it may name one that has since left sight."""
    if key not in (fight if fight.play.who.via else fight.senders_view).units:
        raise Refusal("not_found", f"There is no unit '{key}' in this siege.")
    return fight.units[key]
