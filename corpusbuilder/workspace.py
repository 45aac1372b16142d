"""Where things live in a workspace, and the lock that keeps two runs apart."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from corpusbuilder.files import recover, write_atomic
from corpusbuilder.progress import Progress


@dataclass(frozen=True)
class Workspace:
    root: Path

    @property
    def raw(self) -> Path:
        return self.root / "raw"

    @property
    def clean(self) -> Path:
        return self.root / "clean"

    def start(self) -> list[Path]:
        """Copy the bundled manifests in. Returns the files that differ from them, and were kept."""
        package = Path(__file__).parent
        # A wheel carries the manifests inside the package; a checkout has them beside it.
        bundled = package / "bundled" if (package / "bundled").is_dir() else package.parent / "manifests"
        kept = []
        for source in sorted(bundled.rglob("*.*")):
            target = self.root / "manifests" / source.relative_to(bundled)
            if source.suffix == ".lock":
                continue
            if not target.exists():
                write_atomic(target, source.read_bytes())
            elif target.read_bytes() != source.read_bytes():
                kept.append(target)
        self.raw.mkdir(exist_ok=True)
        self.clean.mkdir(exist_ok=True)
        return kept

    @contextmanager
    def locked(self, progress: Progress) -> Iterator[None]:
        """The system releases the lock when its holder dies, so a kill leaves none behind."""
        from filelock import FileLock, Timeout

        self.clean.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.clean / ".lock")
        try:
            lock.acquire(timeout=0)
        except Timeout:
            progress.note(f"Another run is using the workspace {self.root}; waiting for it to finish.")
            lock.acquire()
        # Only a run that fails leaves this mark, so other runs need not search for its remains.
        running = self.clean / ".running"
        try:
            if running.exists():
                recover(self.raw)
                recover(self.clean)
            running.touch()
            yield
            running.unlink()
        finally:
            lock.release()
