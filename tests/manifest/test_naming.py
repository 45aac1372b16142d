import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpusbuilder.naming import distinct_names, fold, readable_name, slug
from corpusbuilder.people import same_person
from corpusbuilder.urls import redact

AWKWARD = [
    "Brontë",
    "Bronte",
    "BRONTE",
    "CON",
    "nul.txt",
    "..",
    "../up",
    "a/b",
    "a:b",
    "Jr.",
    "紅樓夢",
    "Толстой",
    "?",
    "!",
]


@pytest.mark.parametrize("name_of", [slug, readable_name])
@given(extra=st.lists(st.text(min_size=1, max_size=300)))
def test_file_names_are_safe_and_distinct(name_of, extra):
    names = distinct_names(AWKWARD + extra, name_of)
    assert len({fold(name) for name in names.values()}) == len(names)
    for name in names.values():
        assert 0 < len(name.encode()) <= 80
        assert not re.search(r'[<>:"/\\|?*\x00-\x1f]|^[.-]|[. ]$|^(con|nul)(\.|$)', name, re.IGNORECASE)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Charlotte Brontë", "(AKA Charlotte Bronte) Currer Bell"),
        ("Charlotte Brontë", "Brontë, Charlotte, 1816-1855"),
        ("H. G. Wells", "Herbert George Wells"),
        ("HG Wells", "H. G. (Herbert George) Wells"),
        ("Herbert Wells", "Wells, H. G. (Herbert George), 1866-1946"),
        ("Conan Doyle", "Sir Arthur Conan Doyle"),
        ("austen", "Jane Austen"),
        ("Samuel Clemens", "Mark Twain (Samuel Clemens)"),
        ("Fyodor Dostoevsky", "Feodor Dostoyevsky"),
        ("Leo Tolstoy", "Lev Nikolayevich Tolstoi"),
        ("Leo Tolstoy", "Tolstoy, Leo, graf, 1828-1910"),
        ("Mary Shelley", "Mary Wollstonecraft (Godwin) Shelley"),
        ("Alexandre Dumas", "Alexandre Dumas, Pere"),
        ("Louisa May Alcott", "Louisa Alcott"),
        ("Francis Scott Fitzgerald", "F. Scott Fitzgerald"),
        ("John Buchan", "Buchan, John (1875-1940)"),
        ("Homer", "Homer, 751? BCE-651? BCE"),
    ],
)
def test_one_person(first, second):
    assert same_person(first, second)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Virginia Woolf", "Jules Verne"),
        ("Charlotte Brontë", "Emily Bronte"),
        ("Henry James", "William James"),
        ("Henry James", "James Henry Breasted"),
        ("George Eliot", "T. S. Eliot"),
        ("George Eliot", "H. G. (Herbert George) Wells"),
        ("Jane Austen", "John Austin"),
        ("Mary Shelley", "Percy Bysshe Shelley"),
        ("Percy Shelley", "Mary Wollstonecraft (Godwin) Shelley"),
        ("William Godwin", "Mary Wollstonecraft (Godwin) Shelley"),
    ],
)
def test_two_people(first, second):
    assert not same_person(first, second)


def test_redaction_keeps_what_is_no_secret():
    url = "https://ann:p@ss@example.org/a?page=2&api_key=abc&author=me#top"
    assert redact(url) == "https://example.org/a?page=2&api_key=REDACTED&author=me#top"
