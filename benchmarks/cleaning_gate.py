"""Fails if cleaning has got worse on the answer key: python benchmarks/cleaning_gate.py SCORER DATA"""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

# The scorer's options, the least that each figure may be, and the most.
GATES = [
    ("--keep text", {"right": 309, "apparatus_removed_percent": 95}, {"lines_lost": 0}),
    ("--keep book", {"right": 309}, {"lines_lost": 0}),
    ("--html --keep text", {"right": 141, "apparatus_removed_percent": 90}, {}),
    ("--html --keep book", {"right": 140}, {"lines_lost": 0}),
]


def score(options: str) -> dict[str, int]:
    command = [sys.executable, *sys.argv[1:3], *options.split()]
    return dict(json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout))


def main() -> None:
    failures = []
    with ThreadPoolExecutor(2) as pool:
        for (options, least, most), found in zip(GATES, pool.map(score, [g[0] for g in GATES]), strict=True):
            print(options, found)
            failures += [f"{options}: {name} is under {n}" for name, n in least.items() if found[name] < n]
            failures += [f"{options}: {name} is over {n}" for name, n in most.items() if found[name] > n]
    sys.exit("\n".join(failures) or 0)


if __name__ == "__main__":
    main()
