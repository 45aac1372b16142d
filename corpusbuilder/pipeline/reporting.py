"""The report stage: brings clean/NAME/report up to date."""

import shutil
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from corpusbuilder.audit.records import AuditedWork
from corpusbuilder.baseline.results import Results
from corpusbuilder.baseline.storage import RESULTS_FILE
from corpusbuilder.builder.corpus import Corpus
from corpusbuilder.files import digest, folder_stamp, read_record, replacing_folder, write_atomic
from corpusbuilder.pipeline.auditing import audit_works, read_cache, read_details
from corpusbuilder.pipeline.project import Project
from corpusbuilder.report import REPORT_VERSION


class _Receipt(Struct):
    """What the report was made from. `pages` holds a hash of the inputs of each work's page."""

    version: Literal[1] = 1
    inputs: str = ""
    stamp: str = ""
    pages: set[str] = set()


def ensure_report(project: Project, corpus: Corpus, results: Results | None) -> Path:
    """Write the report unless it is up to date, and return its first page."""
    folder, manifest = project.folder / "report", project.manifest
    works = audit_works(project)
    pages = [_page_inputs(work) for work in works]
    inputs = digest(pages, manifest.path.name, manifest.description, corpus.info, results)
    receipt_path = project.folder / ".state" / "report.json"
    receipt = read_cache(receipt_path, _Receipt)
    if receipt.stamp != folder_stamp(folder):
        receipt = _Receipt()
    if receipt.inputs != inputs:
        from corpusbuilder.report.pages import Site, work_page

        site = Site(manifest.name, manifest.description, corpus.info, works, results)
        with replacing_folder(folder) as new:
            site.write_main_pages(new)
            for work, page in project.progress.track(zip(works, pages, strict=True), "Reporting", len(works)):
                path = new / work_page(work.name)
                path.parent.mkdir(parents=True, exist_ok=True)
                if page in receipt.pages:
                    shutil.copyfile(folder / work_page(work.name), path)
                else:
                    path.write_bytes(site.render_work(work, read_details(project, work)))
        receipt = _Receipt(inputs=inputs, stamp=folder_stamp(folder), pages=set(pages))
        write_atomic(receipt_path, msgspec.json.encode(receipt))
    return folder / "index.html"


def saved_results(project: Project, corpus: Corpus) -> Results | None:
    """The results of the last training, if it was on this corpus."""
    path = project.folder / RESULTS_FILE
    results = read_record(path, Results) if path.exists() else None
    return results if results and results.corpus == corpus.info.digest else None


def _page_inputs(work: AuditedWork) -> str:
    return digest(REPORT_VERSION, work.key, work.name, work.title, work.accept, work.failure)
