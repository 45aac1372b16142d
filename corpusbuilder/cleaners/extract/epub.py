"""An EPUB is read in memory, in the order of its spine. Nothing in it is written to disk."""

import posixpath
import zlib
from io import BytesIO
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from lxml import etree

from corpusbuilder import limits
from corpusbuilder.cleaners.decoding import decode
from corpusbuilder.cleaners.extract.html import extract_html
from corpusbuilder.cleaners.extract.tree import Element
from corpusbuilder.cleaners.metadata import people
from corpusbuilder.cleaners.records import Extraction, Metadata
from corpusbuilder.errors import CleanError

_CONTAINER = "META-INF/container.xml"
_ENCRYPTION = "META-INF/encryption.xml"
_DAMAGE = (BadZipFile, zlib.error, etree.XMLSyntaxError, EOFError, RuntimeError, ValueError, OverflowError)


class _Archive:
    def __init__(self, data: bytes) -> None:
        self.zip = ZipFile(BytesIO(data))
        self.names = set(self.zip.namelist())
        self.unpacked = 0

    def read(self, name: str) -> bytes:
        if name not in self.names:
            raise CleanError(f"The EPUB is damaged: it lacks `{name}`. Get another copy.")
        entry = self.zip.getinfo(name)
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise CleanError(f"The EPUB compresses `{name}` in a way that the format forbids.")
        self.unpacked += entry.file_size
        if self.unpacked > limits.EPUB_UNPACKED_BYTES:
            raise CleanError(
                f"The EPUB unpacks to over the limit of {limits.EPUB_UNPACKED_BYTES // 10**6} MB."
            )
        with self.zip.open(entry) as file:
            return file.read(entry.file_size + 1)

    def xml(self, name: str) -> Element:
        return etree.fromstring(self.read(name), etree.XMLParser(resolve_entities=False))


def extract_epub(data: bytes, encoding: str | None, select: str | None) -> Extraction:
    try:
        pages, metadata = _read(_Archive(data))
    except _DAMAGE as error:
        raise CleanError(f"The EPUB or zip archive is damaged ({error}). Get another copy.") from error
    return extract_html([decode(page, encoding) for page in pages], select, metadata)


def _read(archive: _Archive) -> tuple[list[bytes], Metadata]:
    if _CONTAINER not in archive.names:
        kind = "a word processor's file" if "word/document.xml" in archive.names else "a zip archive"
        raise CleanError(f"This is {kind}, not text, HTML or EPUB. Convert or unpack it.")
    rootfile = archive.xml(_CONTAINER).find(".//{*}rootfile")
    package_path = "" if rootfile is None else rootfile.get("full-path", "")
    package = archive.xml(package_path)
    items = {item.get("id"): item for item in package.iterfind("{*}manifest/{*}item")}
    paths = []
    for reference in package.iterfind("{*}spine/{*}itemref"):
        if (item := items.get(reference.get("idref"))) is None:
            raise CleanError(f"The EPUB is damaged: its spine names an unknown `{reference.get('idref')}`.")
        if not item.get("media-type", "").startswith("image/"):
            href = unquote(item.get("href", "").partition("#")[0])
            paths.append(posixpath.normpath(posixpath.join(posixpath.dirname(package_path), href)))
    if not paths:
        raise CleanError("The EPUB has no pages of text.")
    if _ENCRYPTION in archive.names:
        locked = {unquote(e.get("URI", "")) for e in archive.xml(_ENCRYPTION).iter("{*}CipherReference")}
        if locked.intersection(paths):
            raise CleanError("The EPUB is encrypted (DRM). Use a copy that is not.")
    return [archive.read(path) for path in dict.fromkeys(paths)], _metadata(package)


def _metadata(package: Element) -> Metadata:
    def first(tag: str) -> str | None:
        return " ".join(package.findtext(f"{{*}}metadata//{{*}}{tag}", "").split()) or None

    refined: dict[str, list[str]] = {}
    for meta in package.iterfind("{*}metadata/{*}meta[@property='role']"):
        refined.setdefault(meta.get("refines", "").lstrip("#"), []).append(meta.text or "")
    named: dict[str, list[str]] = {"aut": [], "trl": [], "edt": []}
    for tag, usual_role in (("creator", "aut"), ("contributor", "")):
        for person in package.iterfind(f"{{*}}metadata//{{*}}{tag}"):
            stated = person.get("{http://www.idpf.org/2007/opf}role", usual_role)
            for role in refined.get(person.get("id", ""), [stated]):
                named.get(role, []).extend(people(person.text or ""))
    authors, translators, editors = map(tuple, named.values())
    rights = first("rights")
    copyrighted = (rights or "").lower().startswith("copyright")
    return Metadata(first("title"), authors, translators, editors, first("language"), rights, copyrighted)
