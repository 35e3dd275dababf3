"""Dijkstra's search over a grid, a whole wave of cells at a time. A set of cells is the bits of an int."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import ceil

import numpy as np

from battlemaps.grid import Floats, Ints, Mask

Links = Mapping[int, Sequence[tuple[int, float]]]
"""From a cell, each cell that it is joined to, and the cost."""


def bits_of(mask: Mask) -> int:
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


class Flood:
    """`exits` has a bit for each of `offsets` that leads out of a cell. `cost` is that of entering it."""

    def __init__(self, cost: Floats | Ints, exits: Ints, offsets: Sequence[int], links: Links) -> None:
        self._bytes, self._everywhere = (cost.size + 7) // 8, (1 << cost.size) - 1
        ways = [(offset, bits_of(exits & 1 << bit > 0)) for bit, offset in enumerate(offsets)]
        self._on = [(offset, cells) for offset, cells in ways if offset > 0]
        self._back = [(-offset, cells) for offset, cells in ways if offset < 0]
        # A token that was dropped where nobody can stand steps out as from open ground.
        cost = np.where(cost > 0, cost, 1)
        self._prices = [(price, bits_of(cost == price)) for price in np.unique(cost).tolist()]
        self._links, self._linked = links, _bits(links)

    def spread(
        self,
        starts: Iterable[int],
        limit: float,
        blocked: Iterable[int],
        *,
        outward: bool,
        until: Iterable[int] = (),
    ) -> tuple[list[int], list[int]]:
        """The cells within the limit, nearest first, and their costs: from the starts, or else to them.

        Once it has come to a cell of `until`, that cell's cost is the limit.
        """
        due: dict[float, int] = {0: _bits(starts)}
        unseen = self._everywhere & ~_bits(blocked) | due[0]
        waves, costs, last = [], [], _bits(until)
        while due and (spent := min(due)) <= limit:
            if not (wave := due.pop(spent) & unseen):
                continue
            unseen ^= wave
            waves.append(wave.to_bytes(self._bytes, "little"))
            costs.append(ceil(spent))
            if wave & last:
                limit = min(limit, costs[-1])
            if spent < limit:
                for price, cells in self._onward(wave, unseen, outward):
                    if cells:
                        due[spent + price] = due.get(spent + price, 0) | cells
        flags = np.unpackbits(np.frombuffer(b"".join(waves), np.uint8), bitorder="little")
        numbers, cells_found = np.divmod(flags.view(bool).nonzero()[0], 8 * self._bytes)
        return cells_found.tolist(), np.array(costs, np.intp)[numbers].tolist()

    def _onward(self, wave: int, unseen: int, outward: bool) -> Iterator[tuple[float, int]]:
        if outward:
            beyond = self._step(wave) & unseen
            for price, cells in self._prices:
                yield price, beyond & cells
        else:
            for price, cells in self._prices:
                if leaving := wave & cells:
                    yield price, self._step(leaving) & unseen
        linked = wave & self._linked
        while linked:
            cell = linked.bit_length() - 1
            linked ^= 1 << cell
            for other, price in self._links[cell]:
                yield price, 1 << other

    def _step(self, cells: int) -> int:
        beyond = 0
        for offset, able in self._on:
            beyond |= (cells & able) << offset
        for offset, able in self._back:
            beyond |= (cells & able) >> offset
        return beyond


def _bits(cells: Iterable[int]) -> int:
    bits = 0
    for cell in cells:
        bits |= 1 << cell
    return bits
