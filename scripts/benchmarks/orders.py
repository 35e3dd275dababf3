"""How much CPU time an order for a platoon takes with 500 tokens on the map, with and without large ones.

python -m scripts.benchmarks.orders [ROUNDS]
"""

import statistics
import sys
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from time import process_time
from typing import TypeVar

from battlemaps.siege import Siege
from companion.rules.base import Side
from companion.rules.battle.battlefield import Battlefield
from companion.rules.battle.commands.platoons import OrderPlatoon
from companion.rules.battle.commands.queries import AskPlatoonOptions
from companion.rules.battle.encounter import Force
from companion.rules.battle.opening import open_encounter
from companion.rules.battle.scenario import Scenario
from companion.rules.battle.tactics import intend
from companion.rules.dice import Dice
from companion.rules.engine import apply, ask
from companion.rules.maps import MapStore
from companion.rules.play import GM, Play
from companion.rules.state import War
from companion.service import sweeping
from scripts.benchmarks.large import LARGE

T = TypeVar("T")

SOLDIERS: dict[Side, int] = {"party": 270, "enemy": 230}
ROUNDS = 10
TARGET_MS = 100


def army(side: Side, *, large: bool) -> Force:
    """Half infantry, and archers and pikes. Large creatures take the place of as many infantry."""
    soldiers, others = SOLDIERS[side], LARGE[side] if large else {}
    others = others | {"archers": soldiers * 3 // 10, "pikes": soldiers // 5}
    return Force(soldiers=soldiers, mix={"infantry": soldiers - sum(others.values())} | others)


def opening(atlas: MapStore, *, large: bool) -> War:
    war = War(name="Benchmark")
    war.house_rules.battle.single_minions = max(SOLDIERS.values())
    scenario = Scenario(
        settlement="town",
        name="Town",
        map_id=atlas.survey(Siege(site="town", seed=1, size=(80, 60))),
        attacker="party",
        forces={side: army(side, large=large) for side in SOLDIERS},
    )
    open_encounter(Play(war, GM, Dice(war.luck), atlas), scenario)
    return war


def measure(rounds: int, *, large: bool) -> None:
    atlas = MapStore()
    war = opening(atlas, large=large)
    sweeping.begin()
    times: dict[str, list[float]] = defaultdict(list)

    def timed(name: str, work: Callable[[], T]) -> T:
        sweeping.sweep_if_due()  # As the service does between requests.
        start = process_time()
        result = work()
        times[name].append((process_time() - start) * 1000)
        return result

    field = Battlefield(war, atlas)
    count = sum(unit.span > 1 for unit in field.units.values())
    print(
        f"\n{len(field.units)} tokens, {count} large, in an 80x60 town: {rounds} rounds of proposed orders."
    )
    for _ in range(rounds):
        for key in field.encounter.platoons:
            now = Battlefield(war, atlas)
            if not now.members(key):
                continue
            order = timed("(a proposal)", partial(intend, now, now.encounter.platoons[key])).deed.order
            # Proposing has just traced these lines of sight; a player's order may find none remembered.
            now.ground.sight.forget()
            before = war
            war = timed(order.order, partial(apply, war, OrderPlatoon(**order.model_dump()), GM, atlas)).war
            timed("(the options)", partial(ask, before, AskPlatoonOptions(platoon=key), GM, atlas))

    orders = [each for name, samples in times.items() if not name.startswith("(") for each in samples]
    print(f"{'':16}{'count':>6}{'median':>9}{'95th':>9}{'worst':>9}  (ms)")
    for name, samples in [*sorted(times.items()), ("every order", orders)]:
        high = sorted(samples)[int(len(samples) * 0.95)]
        print(f"{name:16}{len(samples):6}{statistics.median(samples):9.1f}{high:9.1f}{max(samples):9.1f}")
    print(f"Target: an order within {TARGET_MS} ms. {'Met' if max(orders) <= TARGET_MS else 'Missed'}.")


if __name__ == "__main__":
    print("An order is timed through the engine, with its copy of the war, and without a store or a socket.")
    for with_large in (False, True):
        measure(int(sys.argv[1]) if sys.argv[1:] else ROUNDS, large=with_large)
