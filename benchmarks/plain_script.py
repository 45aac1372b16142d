"""The script that a user would write instead: python plain_script.py MANIFEST MIRROR

gutenbergpy or html2text cleans, NLTK tokenises, and NLTK's naive Bayes trains on balanced 10 kB chunks.
"""

import random
import sys
import tomllib
from pathlib import Path

import html2text
import nltk
from gutenbergpy.textget import strip_headers

# The splitter that `nltk.word_tokenize` uses, untrained so that it needs no download.
SENTENCES = nltk.PunktSentenceTokenizer()


def book_text(mirror: Path, book: int, as_html: bool) -> str:
    source = mirror.joinpath(*str(book)[:-1], str(book))
    if as_html:
        page = next(source.glob("*-h/*.htm*")).read_bytes().decode(errors="replace")
        return str(strip_headers(html2text.html2text(page).encode()).decode())
    path = [*mirror.glob(f"cache/epub/{book}/*.txt"), *sorted(source.glob("*.txt"))][0]
    return str(strip_headers(path.read_bytes()).decode(errors="replace"))


def presence(text: str) -> dict[str, bool]:
    sentences = SENTENCES.tokenize(text.lower())
    return {word: True for sentence in sentences for word in nltk.word_tokenize(sentence, preserve_line=True)}


def main(manifest: Path, mirror: Path) -> None:
    sides: list[dict[str, list[str]]] = [{}, {}]
    for author in tomllib.loads(manifest.read_text(encoding="utf-8"))["author"]:
        for number, work in enumerate(author["works"]):
            text = book_text(mirror, work["gutenberg"], work.get("format") == "html")
            chunks = sides[number % 4 == 0].setdefault(author["name"], [])
            chunks += (text[start : start + 10_000] for start in range(0, len(text), 10_000))
    train, test = (
        [
            (presence(chunk), name)
            for name, chunks in side.items()
            for chunk in random.Random(0).sample(chunks, min(map(len, side.values())))
        ]
        for side in sides
    )
    classifier = nltk.NaiveBayesClassifier.train(train)
    print(nltk.classify.accuracy(classifier, test))
    classifier.show_most_informative_features()


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
