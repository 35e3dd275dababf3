"""What a command is, and what it is given to work with."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, Generic, Literal, Protocol, TypeVar

from pydantic import Field

from companion.rules.base import Id, Model
from companion.rules.dice import Dice, DiceState, Roll
from companion.rules.log import Audience, Entry
from companion.rules.maps import MapStore

Role = Literal["gm", "player"]


class Named(Protocol):
    name: str


@dataclass(frozen=True)
class Who:
    role: Role
    name: str = ""
    characters: frozenset[str] | None = None
    """The characters that a player acts for; None is any of them, as on the table's shared link."""
    via: str = ""
    """The tabletop that passed their command on, if one did."""

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    def plays(self, character: str) -> bool:
        return self.is_gm or self.characters is None or character in self.characters

    def called(self, characters: Mapping[str, Named]) -> str:
        """As the log names them. A player always has a bracket, so no name can pass for the GM's."""
        own = [characters[key].name for key in sorted(self.characters or ()) if key in characters]
        notes = own if 1 <= len(own) <= 2 else ["player"] * (not self.is_gm or self.characters is not None)
        notes = [*notes, f"in {self.via}"] if self.via else notes
        return f"{self.name} ({', '.join(notes)})" if notes else self.name


GM = Who("gm", "GM")
PLAYERS = Who("player", "A player")


class State(Protocol):
    """What every command needs of the state that it changes."""

    luck: DiceState
    cycle: int

    @property
    def characters(self) -> Mapping[str, Named]: ...


S_co = TypeVar("S_co", bound=State, covariant=True)


@dataclass(frozen=True)
class Execution(Generic[S_co]):
    """One command being carried out. `state` is a draft: a refusal throws it away."""

    state: S_co
    who: Who
    dice: Dice
    atlas: MapStore
    entries: list[Entry] = field(default_factory=list)
    memo: dict[str, Any] = field(default_factory=dict)
    """What the last command worked out on this draft, if it changed nothing but the fields of units."""

    @property
    def secret_dice(self) -> Dice:
        """Dice for a roll that players must neither supply nor be asked for."""
        return self.dice if self.who.is_gm else Dice(self.state.luck)

    def log(
        self, kind: str, text: str, *, to: Audience, rolls: Iterable[Roll] = (), **facts: str | int | bool
    ) -> None:
        """Give `typed=True` for a roll that came as a bare number, and `story` for the chronicle's words."""
        entry = Entry(kind=kind, text=text, cycle=self.state.cycle, audience=to, rolls=list(rolls))
        entry.typed = bool(facts.pop("typed", False)) or any(roll.typed for roll in entry.rolls)
        entry.story = str(facts.pop("story", ""))
        entry.facts, entry.by = facts, self.who.called(self.state.characters)
        self.entries.append(entry)


class Command(Model):
    """A change to the game. Each kind adds a `type` literal and says once whether players may give it."""

    players_may: ClassVar[bool] = False

    id: Id = "unsent"
    """Chosen by the sender; the service requires it. The same id again gets the first answer."""
    campaign: Annotated[Id | None, Field(exclude=True)] = None
    """The `campaign` of the view that it was given from. While another is on the table it is refused."""
    faces: Annotated[list[int], Field(max_length=2000)] = []
    """Real dice, in the order that the command rolls them."""
    ask_for_dice: bool = False
    """When `faces` run out, refuse with `die_needed` and name the next die, instead of rolling it."""

    @abstractmethod
    def carry_out(self, play: Any) -> None:
        """Change the state and log it, or raise a `Refusal`. `play` is an `Execution`."""


class Query(Model):
    """A question about the war. It changes nothing, and tells a player only what players know."""

    players_may: ClassVar[bool] = False

    @abstractmethod
    def answer(self, state: Any, who: Who, atlas: MapStore, /) -> Model:
        """Each kind narrows the return type, which is how the API describes it."""
