"""One battle on automatic orders, from its opening to its end, with nothing told or saved."""

import pickle
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from battlemaps.plan import BattleMap
from companion.rules.base import SIDES, Side
from companion.rules.battle.commands.base import BattleCommand
from companion.rules.battle.commands.platoons import NextTurn, RollInitiative
from companion.rules.battle.context import BareContext, BattlePlay
from companion.rules.battle.encounter import BattleRules, Encounter, StandingOrder
from companion.rules.battle.ending import likely_winner, outcome_of, winner_of
from companion.rules.battle.fight import Fight
from companion.rules.battle.knowledge import known_to_players
from companion.rules.battle.objective import Objective
from companion.rules.battle.opening import open_encounter
from companion.rules.battle.report import OrderReport
from companion.rules.battle.scenario import Scenario
from companion.rules.battle.unit_types import UnitType
from companion.rules.command import GM, Execution
from companion.rules.dice import Dice, DiceState
from companion.rules.maps import MapStore
from companion.rules.people import Character
from companion.sieges.forecast.stand_ins import replace_characters, stand_ins_for

MOST_ROUNDS = 20
"""After these, a battle goes to whoever is ahead."""

RANK_AND_FILE = ("soldier", "troop", "ally")
_ON_ITS_OWN = StandingOrder(stance="auto")


@dataclass(frozen=True)
class Setup:
    """All that a battle needs, so that another process can play it."""

    scenario: Scenario
    battle_map: BattleMap
    unit_types: Mapping[str, UnitType]
    rules: BattleRules
    characters: Mapping[str, Character]
    level: int | None = None
    """Of the stand-ins, in place of the characters' own sheets."""

    @property
    def atlas(self) -> MapStore:
        return MapStore(lambda _: self.battle_map)

    def opened(self) -> BareContext:
        characters = {key: each.model_copy() for key, each in self.characters.items()}
        context = BareContext(dict(self.unit_types), self.rules, characters)
        open_encounter(Execution(context, GM, Dice(context.luck), self.atlas), self.scenario)
        return context


class Run(NamedTuple):
    seed: int
    number: int
    heroes: bool


@dataclass
class Trial:
    """How one battle went."""

    run: Run
    winner: Side
    finished: bool
    """False if it was stopped after `MOST_ROUNDS`."""
    rounds: int
    first_melee: int | None
    orders: int
    moves: int
    """The orders that did nothing but move a platoon or its engine."""
    soldiers: dict[Side, int]
    losses: dict[Side, int]
    heroes_down: int
    objectives: list[Objective]


def play_runs(
    setup: Setup, opened: BareContext, runs: Iterable[Run], progress: Callable[[int], object] = lambda _: None
) -> list[Trial]:
    """`progress` is told how many are done. Each has its own dice, so it goes the same in any company."""
    atlas, trials = setup.atlas, []
    opening, stand_ins = pickle.dumps(opened.encounter), stand_ins_for(setup.characters.values(), setup.level)
    for run in runs:
        # Far enough apart that no battle comes to the next one's dice.
        luck = DiceState(seed=run.seed, draws=run.number * 1_000_000)
        context = replace(opened, luck=luck, encounter=pickle.loads(opening))
        heroes = replace_characters(context, atlas, stand_ins if run.heroes else {})
        trials.append(_play(_TrialFight(Execution(context, GM, Dice(luck), atlas)), run, heroes))
        progress(len(trials))
    return trials


def _play(fight: "_TrialFight", run: Run, heroes: list[str]) -> Trial:
    encounter, one_turn = fight.encounter, NextTurn(one_platoon=True)
    _leave_to_themselves(encounter)
    fight.give(RollInitiative())
    while not winner_of(encounter) and encounter.round <= MOST_ROUNDS:
        _leave_to_themselves(encounter)
        fight.give(one_turn)
    outcome = outcome_of(fight, winner_of(encounter) or likely_winner(fight))
    sides = outcome.sides
    return Trial(
        run=run,
        winner=outcome.winner,
        finished=winner_of(encounter) is not None,
        rounds=fight.last_round,
        first_melee=fight.first_melee,
        orders=fight.orders,
        moves=fight.moves,
        soldiers={side: encounter.started(side) for side in SIDES},
        losses={side: _fallen(encounter, side) for side in sides},
        heroes_down=sum(not fight.members(key) for key in heroes),
        objectives=outcome.objectives,
    )


def _leave_to_themselves(encounter: Encounter) -> None:
    """The party's platoons hold by default, those of a later wave too."""
    encounter.standing = dict.fromkeys(encounter.platoons, _ON_ITS_OWN)


def _fallen(encounter: Encounter, side: Side) -> int:
    ranks = {it.id for it in encounter.platoons.values() if it.side == side and it.origin in RANK_AND_FILE}
    return sum(it.full_strength - it.strength for it in encounter.units if it.platoon in ranks)


class _TrialFight(Fight):
    """It counts what it would have logged. The party still sees and remembers, as its orders need that."""

    def __init__(self, play: BattlePlay) -> None:
        super().__init__(play)
        self.orders = self.moves = self.last_round = 0
        self.first_melee: int | None = None
        self._ways_in, self._looked_at = self._doors_and_ladders(), self._what_sight_hangs_on()

    def give(self, command: BattleCommand) -> None:
        """With the dice that it would get at the table."""
        self.play = replace(self.play, dice=Dice(self.context.luck), entries=[])
        self._enemy_dice = self.play.dice
        command.play_in(self)

    def in_view(self, key: str) -> bool:
        """Only what the players are told hangs on this."""
        return True

    def tell(self, kind: str, text: str, *, told: str | None = None, **facts: str | int | bool) -> None:
        pass

    def _log(self, kind: str, card: OrderReport, facts: dict[str, str | int | bool]) -> None:
        if self._looked_at != (now := self._what_sight_hangs_on()):
            self._looked_at, self.seen = now, known_to_players(self)
            self.seen.remember()
        if kind == "battle.order":
            self._count(card, str(facts["order"]), facts.get("target") in self.encounter.structures)

    def _count(self, card: OrderReport, order: str, at_a_structure: bool) -> None:
        ways_in, self._ways_in = self._ways_in, self._doors_and_ladders()
        struck = any(tally.attacks for tally in card.tallies if not tally.heading)
        self.orders, self.last_round = self.orders + 1, self.encounter.round
        if order in ("move", "withdraw", "take_off", "land"):
            self.moves += not struck
        elif order in ("operate", "raise_ladders"):
            self.moves += not card.rolls and ways_in == self._ways_in
        elif order == "attack" and struck and not at_a_structure:
            self.first_melee = self.first_melee or self.encounter.round

    def _what_sight_hangs_on(self) -> object:
        """And all else that the party remembers."""
        lookouts = {(square, it.aloft) for square, it in self.standing_at.items() if it.side == "party"}
        works = [(it.hp, it.dx, it.dy) for it in self.encounter.structures.values()]
        return lookouts, works, self._doors_and_ladders()

    def _doors_and_ladders(self) -> tuple[frozenset[str], int]:
        return self.gone, len(self.encounter.ladders)
