"""Puts whole groups on sides, so that every class comes as close to the wanted shares as it can."""

import random
from collections import defaultdict
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from corpusbuilder.builder.groups import connected

# Every placing of this many groups is tried at once, by the number of sides.
_WINDOW = {2: 14, 3: 9}
_MOST_ROUNDS = 200
_PATIENCE = 8
_EMPTY_SIDE_COST = 1 << 40
_SCALE = 1 << 20


def assign_sides(
    sizes: Mapping[str, Mapping[str, int]], pins: Mapping[str, str], shares: Mapping[str, float], seed: int
) -> dict[str, str]:
    """The side of each group. `sizes` holds a group's chunks per class."""
    roots = connected((label, next(iter(labels))) for labels in sizes.values() for label in labels)
    # Classes that share no group are placed apart, so a new author leaves the others' split alone.
    families: dict[str, list[str]] = defaultdict(list)
    for group in sorted(sizes):
        families[roots[next(iter(sizes[group]))]].append(group)
    sides = list(shares)
    placed: dict[str, str] = {}
    for root, groups in families.items():
        chance = random.Random(f"{seed} {root}")
        chance.shuffle(groups)
        fixed = {n: sides.index(pins[group]) for n, group in enumerate(groups) if group in pins}
        places = _Search([sizes[group] for group in groups], fixed, list(shares.values()), chance).run()
        placed |= {group: sides[place] for group, place in zip(groups, places, strict=True)}
    return placed


class _Search:
    """Starts from a proportional deal, then finds the best placing of one window of groups at a time.

    Costs are integers, so that every machine finds the same split.
    """

    def __init__(
        self,
        sizes: list[Mapping[str, int]],
        fixed: dict[int, int],
        shares: list[float],
        chance: random.Random,
    ) -> None:
        index = {label: n for n, label in enumerate(sorted({label for size in sizes for label in size}))}
        self._sizes = [{index[label]: count for label, count in size.items()} for size in sizes]
        self._free = [group for group in range(len(sizes)) if group not in fixed]
        self._chance = chance
        self._shares = np.rint(np.array(shares) * _SCALE).astype(np.int64)
        self._load = np.zeros((len(shares), len(index)), np.int64)
        self._places = [0] * len(sizes)
        for group, side in fixed.items():
            self._move(group, side, 1)
        for group in self._free:
            load = self._load[:, list(self._sizes[group])].sum(axis=1)
            self._move(group, int(np.argmax(self._shares * (load.sum() + 1) - load * _SCALE)), 1)
        self._totals = self._load.sum(axis=0)

    def run(self) -> list[int]:
        width = _WINDOW[len(self._shares)]
        if len(self._free) <= width:
            self._improve(self._free)
            return self._places
        failures = np.zeros(len(self._totals), np.int64)
        for _ in range(_MOST_ROUNDS):
            costs = self._cost(self._load, self._totals)
            # A class within half a chunk of its shares cannot do better.
            open_costs = np.where((failures < _PATIENCE) & ((costs - 2) > _SCALE // self._totals), costs, 0)
            if not open_costs.any():
                break
            worst = int(np.argmax(open_costs))
            own = [group for group in self._free if worst in self._sizes[group]]
            window = self._chance.sample(own, min(len(own), width))
            self._improve(list(dict.fromkeys(window + self._chance.sample(self._free, width)))[:width])
            failures[worst] += self._cost(self._load, self._totals).sum() >= costs.sum()
        return self._places

    def _improve(self, window: list[int]) -> None:
        classes = sorted({label for group in window for label in self._sizes[group]})
        for group in window:
            self._move(group, self._places[group], -1)
        sides = len(self._shares)
        costs = np.zeros(sides ** len(window), np.int64)
        for label in classes:
            # A column per placing: each group multiplies the columns by the sides that it can go to.
            loads = self._load[:, [label]]
            for group in window:
                additions = np.eye(sides, dtype=np.int64) * self._sizes[group].get(label, 0)
                loads = (additions[:, :, None] + loads[:, None, :]).reshape(sides, -1)
            costs += self._cost(loads, self._totals[label])
        best = int(np.argmin(costs))
        for group in window:
            best, side = divmod(best, sides)
            self._move(group, side, 1)

    def _cost(self, loads: NDArray[np.int64], totals: NDArray[np.int64]) -> NDArray[np.int64]:
        distance = np.abs(loads * _SCALE // totals - self._shares[:, None])
        cost: NDArray[np.int64] = (distance + (loads == 0) * _EMPTY_SIDE_COST).sum(axis=0)
        return cost

    def _move(self, group: int, side: int, sign: int) -> None:
        self._places[group] = side
        for label, count in self._sizes[group].items():
            self._load[side, label] += sign * count
