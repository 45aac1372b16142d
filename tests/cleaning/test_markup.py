"""HTML and EPUB give the text of the plain edition."""

import io
import zipfile

import pytest
from support import gutenberg_text, prose

from corpusbuilder import limits
from corpusbuilder.errors import CleanError

BODY = prose("markup", 12)
PARAGRAPHS = "".join(f"<p>{paragraph}</p>\n" for paragraph in BODY.split("\n\n"))


def page(body):
    head = "<head><title>Tale</title><style>p {}</style></head>"
    return f"<!DOCTYPE html><html>{head}<body>{body}</body></html>"


def epub(pages, spine):
    items = "".join(f'<item id="i{n}" href="{name}"/>' for n, name in enumerate(pages))
    order = "".join(f'<itemref idref="i{n}"/>' for n in spine)
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("META-INF/container.xml", '<container><rootfile full-path="book.opf"/></container>')
        archive.writestr(
            "book.opf",
            "<package><metadata><title>Tale</title><creator>Ann Ash</creator></metadata>"
            f"<manifest>{items}</manifest><spine>{order}</spine></package>",
        )
        for name, body in pages.items():
            archive.writestr(name, page(body))
    return data.getvalue()


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p><b>T</b>he caf&eacute; &amp; the\n  mill</p>", "The café & the mill"),
        ('<p><span class="dropcap">T</span>he mill</p>', "The mill"),
        ('<p class="cap"><img src="t.png" alt="T">he mill</p>', "The mill"),
        ('<p><img src="t.png" alt="T"><span class="hidden">T</span>he mill</p>', "The mill"),
        ('<h2><img alt="CHAPTER II"><a><b>CHAPTER</b></a> II</h2>', "CHAPTER II"),
        ('<p>The mill</p><div id="Page_4">[4]</div><p id="page5">5 owls</p>', "The mill\n\n5 owls"),
        ('<div><img alt="The mill by night"></div><h3>THE MILL BY NIGHT.</h3><p>It stood.</p>', "It stood."),
        ("<p>The wind came down,<br>\nThe miller slept.</p>", "The wind came down,\nThe miller slept."),
        ('<div><div class="line">One,</div><div class="line">Two.</div></div>', "One,\nTwo."),
        ('<p>The <span class="pagenum">[12]</span>mill<a class="fnanchor">[1]</a>.</p>', "The mill."),
        ("<nav><a>Home</a></nav><script>x = 1</script><p>The mill</p><footer>Our site</footer>", "The mill"),
    ],
)
def test_markup_becomes_text(clean, html, text):
    assert clean(page(PARAGRAPHS + html + PARAGRAPHS)).text == f"{BODY}\n\n{text}\n\n{BODY}"


@pytest.mark.parametrize("tag", ["section", "div", "pre", "header"])
def test_the_header_and_footer_are_known_by_their_ids(clean, tag):
    header, footer = (f'<{tag} id="pg-{end}">A free book.</{tag}>' for end in ("header", "footer"))
    assert clean(page(header + PARAGRAPHS + footer), keep="book").text == BODY


def test_older_pages_have_the_text_markers(clean):
    header, footer = gutenberg_text("Tale", "Ann Ash", "@").split("@")
    cleaned = clean(page(f"<pre>{header}</pre>{PARAGRAPHS}<pre>{footer}</pre>"))
    assert (cleaned.text, cleaned.metadata.authors) == (BODY, ("Ann Ash",))


def test_select_picks_the_content(clean):
    assert clean(page(f"<p>Welcome, reader.</p><div id=tale>{PARAGRAPHS}</div>"), select="#tale").text == BODY


def test_markdown_keeps_headings_and_emphasis_of_the_same_text(clean):
    html = page(f"<nav>Home</nav>{PARAGRAPHS}<h2>Chapter II</h2><p><b>T</b>he <i>old</i> caf&eacute;</p>")
    html = html.replace("II", "<abbr title=two>II</abbr>")
    assert clean(html, markup="markdown").text == f"{BODY}\n\n## Chapter II\n\nThe _old_ café"


def test_an_epub_follows_its_spine(clean):
    cleaned = clean(epub({"b.html": "<p>The end came.</p>", "a.html": PARAGRAPHS, "c.html": "No"}, [1, 0]))
    assert (cleaned.text, cleaned.metadata.authors) == (f"{BODY}\n\nThe end came.", ("Ann Ash",))


def test_an_epub_entry_is_never_a_path(clean, tmp_path):
    assert clean(epub({"../escaped.html": PARAGRAPHS}, [0]), "inner/book.epub").text == BODY
    assert [path.name for path in tmp_path.rglob("*")] == ["inner", "book.epub"]


def test_a_damaged_or_oversized_epub_is_refused(clean, monkeypatch):
    data = epub({"a.html": PARAGRAPHS}, [0])
    with pytest.raises(CleanError, match="damaged"):
        clean(data[:-50])
    monkeypatch.setattr(limits, "EPUB_UNPACKED_BYTES", 2000)
    with pytest.raises(CleanError, match="unpacks to over the limit"):
        clean(data)


def test_nesting_is_read_whole_up_to_the_limit_and_refused_past_it(clean):
    assert clean(page("<div>" * (limits.HTML_DEPTH - 10) + PARAGRAPHS)).text == BODY
    with pytest.raises(CleanError, match="nests deeper"):
        clean(page("<div>" * (limits.HTML_DEPTH + 10) + PARAGRAPHS))


def test_a_text_node_past_the_parsers_own_limit_is_whole(clean):
    assert clean(page(f"<p>{'word ' * 2_100_000}</p><p>The last.</p>")).text.count(" ") == 2_100_000


def test_a_page_with_no_text_is_refused(clean):
    with pytest.raises(CleanError, match="holds no text"):
        clean(page(""))
