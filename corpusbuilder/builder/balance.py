"""Decides how many chunks each work gives: classes equal in size, drawn evenly from their works."""

import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from corpusbuilder.builder.splitting import Draw
from corpusbuilder.settings.corpus import CorpusSettings


def balance(draws: Sequence[Draw], settings: CorpusSettings) -> tuple[dict[str, int], dict[str, int]]:
    """Set each draw's `take`. Returns the chunks per class that balancing left out, and that caps did."""
    cells: dict[tuple[str, str], list[Draw]] = defaultdict(list)
    for draw in draws:
        cells[draw.split, draw.label].append(draw)
    sizes = {cell: sum(draw.count for draw in members) for cell, members in cells.items()}
    smallest = {side: min(n for (split, _), n in sizes.items() if split == side) for side in settings.shares}
    caps = _caps(settings.per_label, settings.shares) if settings.per_label else {}
    by_balance: Counter[str] = Counter()
    by_cap: Counter[str] = Counter()
    for (split, label), size in sorted(sizes.items()):
        balanced = smallest[split] if settings.balance else size
        wanted = min(max(round(balanced * settings.fraction), 1), caps.get(split, size))
        by_balance[label] += size - balanced
        by_cap[label] += balanced - wanted
        _share_out(cells[split, label], wanted, random.Random(f"{settings.seed} {split} {label}"))
    return dict(+by_balance), dict(+by_cap)


def _caps(per_label: int, shares: Mapping[str, float]) -> dict[str, int]:
    caps = {split: max(round(per_label * share), 1) for split, share in shares.items()}
    while excess := sum(caps.values()) - per_label:
        caps[max(caps, key=caps.__getitem__)] -= 1 if excess > 0 else -1
    return caps


def _share_out(draws: list[Draw], wanted: int, chance: random.Random) -> None:
    """Short works give all they have, and the others make up for them in equal parts."""
    chance.shuffle(draws)
    for done, draw in enumerate(sorted(draws, key=lambda draw: draw.count)):
        draw.take = min(draw.count, wanted // (len(draws) - done))
        wanted -= draw.take


def drawn(draw: Draw, available: int, settings: CorpusSettings) -> list[int]:
    """The numbers of the chunks that `draw` takes, evenly spaced through the work."""
    chance = random.Random(f"{settings.seed} {draw.work} {draw.label}")
    order = chance.sample(range(available), available) if settings.split == "chunk" else range(available)
    phase = chance.randrange(draw.count)
    return sorted(order[draw.first + (n * draw.count + phase) // draw.take] for n in range(draw.take))
