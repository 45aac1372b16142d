"""The one place that orders the stages, skips fresh work and spreads the rest over workers."""

from collections.abc import Sequence
from os import PathLike
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from corpusbuilder.builder.corpus import Corpus


def build_corpus(
    manifest: str | PathLike[str],
    workspace: str | PathLike[str] = ".",
    mirror: str | PathLike[str] | Sequence[str] | None = None,
    *,
    overrides: Sequence[str] = (),
    jobs: int | None = None,
    scheduler: str | None = None,
    update: bool = False,
    force: bool = False,
) -> "Corpus":
    """Fetch, clean and build, redoing only what changed. The arguments are the command line's options."""
    from corpusbuilder.pipeline.project import Project

    with Project.open(
        manifest,
        workspace,
        mirror,
        overrides=overrides,
        jobs=jobs,
        scheduler=scheduler,
        update=update,
        force=force,
    ) as project:
        return project.build()
