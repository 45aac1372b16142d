"""Every command as a whole process, and the Python API, on the sample and on real books."""

import shutil
import subprocess
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import sleep
from urllib.request import urlopen

import corpusbuilder as cb
from benchmarks import baselines
from benchmarks.measuring import COMMAND, Timing, best, heading, row, time_call, time_process

NOVELS = "manifests/austen-doyle-bronte.toml"
_TURNS = 3
_PORT = 8765


def measure(books: Path, workspace: Path) -> None:
    def warm(*arguments: object) -> Timing:
        return time_process([*COMMAND, *arguments], workspace)

    def cold(*arguments: object) -> Timing:
        shutil.rmtree(workspace / "clean", ignore_errors=True)
        for lock in workspace.glob("manifests/*.lock"):
            lock.unlink()
        return warm(*arguments)

    heading("Commands, on `austen-doyle-bronte` unless named")
    row("`init`", warm("init"))
    script = [sys.executable, Path(__file__).with_name("plain_script.py"), workspace / NOVELS, books]
    ours, theirs = best(
        _TURNS, partial(cold, "run", NOVELS, "--model", "nltk"), partial(time_process, script)
    )
    row("`run --model nltk`, from nothing", ours, "a plain script", theirs)
    row("`run` on `sample`, from nothing", *best(_TURNS, partial(cold, "run", "manifests/sample.toml")))
    for stage in ("fetch", "clean", "build", "run"):
        row(f"`{stage}`, from nothing", *best(_TURNS, partial(cold, stage, NOVELS)))
    novel = books / "cache/epub/1342/pg1342.txt"
    for job, arguments in {
        "`run`, up to date": ["run", NOVELS],
        "`--help`": ["--help"],
        "`strip`, one novel": ["strip", novel],
        "`search`, once indexed": ["search", "charlotte bronte"],
        "`check`": ["check", NOVELS],
        "`audit`": ["audit", NOVELS],
        "`predict`": ["predict", NOVELS, "The game is afoot."],
        "`predict --model multinomial`": ["predict", NOVELS, "The game is afoot.", "--model", "multinomial"],
    }.items():
        row(job, *best(_TURNS, partial(warm, *arguments)))
    row("`serve`, to its first page", time_call(partial(_first_page, workspace)))
    shutil.rmtree(workspace / "clean/austen-doyle-bronte/models")
    row("`train`, default models", warm("train", NOVELS))

    heading("Python")
    shutil.rmtree(workspace / "clean")
    row("`build_corpus`, from nothing", time_call(partial(cb.build_corpus, workspace / NOVELS, workspace)))
    corpus = cb.load_corpus(workspace / "clean/austen-doyle-bronte/corpus")
    row('`corpus.data("train")`', time_call(partial(corpus.data, "train")))
    row("`corpus.reader().sents()`", time_call(lambda: len(corpus.reader().sents())))


def measure_models(workspace: Path) -> None:
    heading("Training and testing")
    for name in ("austen-doyle-bronte", "ten-authors"):
        folder = cb.build_corpus(workspace / f"manifests/{name}.toml", workspace).folder
        for job, peer, compare in (
            ("`nltk`", "NLTK", baselines.nltk_against_nltk),
            ("`multinomial`", "CountVectorizer, MultinomialNB", baselines.multinomial_against_sklearn),
            ("`hybrid` (training)", "TfidfVectorizer, LinearSVC", baselines.hybrid_against_reference),
        ):
            figures = compare(folder)
            row(f"{job} on `{name}`", Timing(figures["seconds"]), peer, Timing(figures["peer_seconds"]))


def _first_page(workspace: Path) -> None:
    command = [*COMMAND, "serve", NOVELS, "--port", str(_PORT)]
    with subprocess.Popen(
        command, cwd=workspace, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as server:
        for _ in range(3000):
            with suppress(OSError), urlopen(f"http://127.0.0.1:{_PORT}/"):
                server.terminate()
                return
            sleep(0.01)
        server.kill()
    raise TimeoutError("`serve` did not answer")
