"""Warns, before the work starts, of a corpus that would be millions of small files."""

from corpusbuilder.progress import Progress
from corpusbuilder.settings.corpus import CorpusSettings

MANY_FILES = 1_000_000
_BYTES_PER_UNIT = {
    "bytes": 1,
    "chars": 1,
    "words": 6,
    "sentences": 110,
    "paragraphs": 350,
    "chapters": 15_000,
}


def warn_of_many_files(settings: CorpusSettings, text_bytes: int, progress: Progress) -> None:
    if settings.size.unit == "work" or settings.per_label or not {"nltk", "stylo"} & set(settings.formats):
        return
    files = settings.fraction * text_bytes / (settings.size.amount * _BYTES_PER_UNIT[settings.size.unit])
    if files >= MANY_FILES:
        progress.note(
            f"warning: this corpus may be up to {files / 1e6:.1f} million small files. "
            'Set formats = ["parquet"] under [corpus] to write a few large ones.'
        )
