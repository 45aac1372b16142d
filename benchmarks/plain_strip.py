"""gutenbergpy strips and writes a mirror's files on two cores: python plain_strip.py MIRROR BOOKS OUTPUT"""

import sys
from functools import partial
from multiprocessing import Pool
from pathlib import Path

from gutenbergpy.textget import strip_headers


def strip(output: Path, path: Path) -> None:
    (output / path.name).write_bytes(strip_headers(path.read_bytes()))


if __name__ == "__main__":
    files = sorted(Path(sys.argv[1]).glob("cache/epub/*/*.txt"))[: int(sys.argv[2])]
    with Pool(2) as pool:
        pool.map(partial(strip, Path(sys.argv[3])), files, chunksize=8)
