"""Audits in the terminal. Every piece of a book passes through `_styled`, which disarms it."""

import re
from collections.abc import Sequence
from typing import Any

import click
from msgspec.structs import asdict

from corpusbuilder.audit.concerns import CONCERNS
from corpusbuilder.audit.records import AuditedWork, Concern, Details, Excerpt, Summary
from corpusbuilder.commands.output import printable
from corpusbuilder.naming import counted
from corpusbuilder.report.palette import terminal_colour

_BLANK_LINES = re.compile(r"\n{3,}")


def verdict(works: Sequence[AuditedWork]) -> str:
    flagged, failed = sum(bool(w.open_concerns) for w in works), sum(bool(w.failure) for w in works)
    verb = "has" if flagged < 2 else "have"
    text = f"{flagged or 'none'} of {counted(len(works), 'work')} {verb} open concerns"
    return f"{text}; {failed:,} could not be audited." if failed else f"{text}."


def show_list(works: Sequence[AuditedWork], manifest: str) -> None:
    click.echo(_styled("removed  work", bold=True))
    for work in works:
        share = "?" if work.failure else f"{work.summary.share_removed:.1%}"
        click.echo(f"{share:>7}  {_heading(work)}")
        for line in filter(None, _overview(work)):
            click.echo(f"{'':9}{line}")
    click.echo(_styled(f"\nAudit: {verdict(works)}", bold=True))
    click.echo(_styled(f"For a work's cuts and mends: corpusbuilder audit {manifest} WORK"))


def show_work(work: AuditedWork, details: Details) -> None:
    summary = work.summary
    click.echo(_heading(work))
    if work.failure:
        click.echo(_failure(work))
        return
    click.echo(f"{summary.share_removed:.1%} removed: {_rules(summary)}")
    if summary.concerns:
        _section("Concerns")
        for concern in summary.concerns:
            _show_concern(work, concern)
    if details.changes:
        _section("Since the previous cleaning")
        for change in details.changes:
            colour = "red" if change.now == "cut" else "green"
            click.echo(f"\n{_styled(f'now {change.now}', fg=colour, bold=True)}")
            _show_excerpt(change.excerpt, colour)
    _section("Cuts")
    for cut in details.cuts:
        colour, size = terminal_colour(cut.rule), counted(cut.excerpt.size, "character")
        click.echo(f"\n{_styled(cut.rule, fg=colour, bold=True)}  {cut.excerpt.lines}, {size}")
        _show_excerpt(cut.excerpt, colour)
    if hidden := summary.cuts - len(details.cuts):
        click.echo(f"\nNot shown: {counted(hidden, 'shorter cut')}. --full shows all.")


def as_json(works: Sequence[AuditedWork], details: Details | None = None) -> dict[str, Any]:
    more = {"cuts": details.cuts, "changes": details.changes} if details else {}
    return {"version": 1, "works": [_record(work) | more for work in works]}


def _record(work: AuditedWork) -> dict[str, Any]:
    summary = work.summary
    concerns = [
        asdict(concern)
        | {
            "accepted": concern.name in work.accept,
            "mend": concern.mend and asdict(concern.mend) | {"line": concern.mend.line},
        }
        for concern in summary.concerns
    ]
    return {
        **{key: getattr(work, key) for key in ("name", "title", "author", "source", "risk")},
        **{key: getattr(summary, key) for key in ("characters", "share_removed", "newly_cut", "newly_kept")},
        "rules": summary.rules,
        "concerns": concerns,
        "failure": work.failure or None,
    }


def _styled(text: str, **style: Any) -> str:
    return "\n".join(click.style(line, **style) if style else line for line in printable(text).split("\n"))


def _heading(work: AuditedWork) -> str:
    return f"{_styled(work.title, bold=True)} {_styled(f'({work.source}), {work.author}')}"


def _failure(work: AuditedWork) -> str:
    return _styled(f"! not audited: {work.failure}", fg="red")


def _rules(summary: Summary) -> str:
    tallies = (f"{_styled(r, fg=terminal_colour(r))} {tally.cuts:,}" for r, tally in summary.rules.items())
    return ", ".join(tallies) or "no cuts"


def _overview(work: AuditedWork) -> list[str]:
    if work.failure:
        return [_failure(work)]
    summary = work.summary
    change = f"since the previous cleaning: {summary.newly_cut:,} characters cut, {summary.newly_kept:,} kept"
    return [
        _rules(summary),
        change if summary.newly_cut or summary.newly_kept else "",
        *(_concern(work, concern) for concern in summary.concerns),
    ]


def _concern(work: AuditedWork, concern: Concern) -> str:
    text = f"{concern.message} ({concern.excerpt.lines})"
    if concern.name in work.accept:
        return _styled(f"accepted {concern.name}: {text}", dim=True)
    return f"{_styled(f'! {concern.name}', fg='red', bold=True)}: {_styled(text)}"


def _section(title: str) -> None:
    click.echo(f"\n{_styled(title, bold=True, underline=True)}")


def _show_concern(work: AuditedWork, concern: Concern) -> None:
    click.echo(f"\n{_concern(work, concern)}")
    if concern.name in work.accept:
        return
    _show_excerpt(concern.excerpt, "red")
    if mend := concern.mend:
        click.echo(f"  To mend it, {mend.action}:  {_styled(mend.line, bold=True)}")
    else:
        click.echo(f"  {CONCERNS[concern.name].advice}")
    click.echo(f"  If it is right, set:  {_styled(work.accept_line(concern), bold=True)}")


def _show_excerpt(excerpt: Excerpt, colour: str) -> None:
    """The marks of `git diff --word-diff` show the stretch where there is no colour."""
    fold = f"\n   ⋯ {counted(excerpt.folded, 'more character')} ⋯\n" if excerpt.folded else ""
    pieces: list[tuple[str, dict[str, Any]]] = [
        (excerpt.before, {"dim": True}),
        (f"[-{excerpt.opening}", {"fg": colour}),
        (fold, {"dim": True}),
        (f"{excerpt.closing}-]", {"fg": colour}),
        (excerpt.after, {"dim": True}),
    ]
    text = "".join(_styled(_BLANK_LINES.sub("\n\n", piece), **style) for piece, style in pieces)
    click.echo("\n".join(f"  │ {line}" for line in text.split("\n")))
