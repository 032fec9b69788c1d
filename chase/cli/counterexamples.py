"""What check and compare share: the progress bar, and showing and saving a counterexample."""

import argparse
import math
import textwrap
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from chase.cli.console import Progress, console
from chase.crosscheck.budget import Budget
from chase.crosscheck.coverage import Coverage, Watcher
from chase.errors import InputError

_MOST_LINES, _WIDTH = 40, 100


def budget_from(given: argparse.Namespace) -> Budget:
    return Budget(given.time, given.seed, given.beyond_spec, given.count)


@contextmanager
def progress_bar(budget: Budget) -> Iterator[Watcher]:
    began, is_timed = time.monotonic(), budget.seconds < math.inf
    stages = [(Coverage(None), False)]

    def look() -> Progress:
        coverage, is_shrinking = stages[-1]
        detail = (
            "shrinking a find"
            if is_shrinking
            else f"{coverage.cases:,} cases, n up to {coverage.most_vertices}"
        )
        if is_timed:
            return Progress(time.monotonic() - began, budget.seconds, detail)
        return Progress(coverage.cases, budget.count, detail)

    with console.progress("s" if is_timed else "cases", look):
        yield lambda coverage, is_shrinking: stages.append((coverage, is_shrinking))


def require_folder(out: Path) -> None:
    """Called before the search, so that no find is lost for want of a place to put it."""
    nearest = next(path for path in (out.absolute(), *out.absolute().parents) if path.exists())
    if not nearest.is_dir():
        raise InputError(f"--out {out}: {nearest.name} is a file, not a folder")


def save(texts: Mapping[str, str], out: Path) -> Path | None:
    """The texts are by suffix, and the first one's file is returned. An earlier find is kept, or reused."""
    try:
        out.mkdir(parents=True, exist_ok=True)
        for number in count(1):
            stem = f"counterexample-{number}" if number > 1 else "counterexample"
            files = {out / (stem + suffix): content.encode() for suffix, content in texts.items()}
            if not any(file.exists() for file in files):
                for file, content in files.items():
                    file.write_bytes(content)
            if all(file.is_file() and file.read_bytes() == content for file, content in files.items()):
                break
    except OSError as error:
        console.note(f"warning: the find could not be saved under {out}: {error.strerror}")
        return None
    return next(iter(files))


def section(title: str, text: str, most_lines: int | None = _MOST_LINES) -> str:
    """A solver's text is cut short, and cannot send control codes to the terminal."""
    lines = text.rstrip().splitlines() or ["(nothing)"]
    if most_lines:
        rest = len(lines) - most_lines
        lines = [line[: 2 * _WIDTH] for line in lines[:most_lines]]
        if rest > 0:
            lines.append(f"... {rest:,} more lines")
    shown = ("".join(c if c.isprintable() or c == "\t" else ascii(c)[1:-1] for c in line) for line in lines)
    return f"{title}:\n" + textwrap.indent("\n".join(shown), "  ")


def paragraphs(text: object) -> str:
    return "\n".join(
        textwrap.fill(line, _WIDTH, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False)
        for line in str(text).splitlines()
    )
