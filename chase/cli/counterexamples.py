"""What check and compare share: the progress bar, and showing and saving a counterexample."""

import argparse
import textwrap
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from chase.cli.console import Progress, console
from chase.crosscheck.budget import Budget
from chase.crosscheck.coverage import Coverage, ProgressCallback
from chase.errors import InputError

MAX_LINES = 40  # of an input or an output that is shown
_WIDTH = 100


def budget_from(args: argparse.Namespace) -> Budget:
    return Budget(time=args.time, seed=args.seed, beyond_spec=args.beyond_spec, count=args.count)


@contextmanager
def progress_bar(budget: Budget) -> Iterator[ProgressCallback]:
    """Show a progress bar during a `with` block, which gets a callback to report its progress."""
    started = time.monotonic()
    coverage, is_shrinking = Coverage(seed=None), False

    def on_progress(new_coverage: Coverage, has_begun_shrinking: bool) -> None:
        nonlocal coverage, is_shrinking
        coverage, is_shrinking = new_coverage, has_begun_shrinking

    def current_progress() -> Progress:
        """Return the progress bar's state: the seconds used or the cases tried, out of those allowed."""
        if is_shrinking:
            detail = "shrinking a counterexample"
        else:
            detail = f"{coverage.cases:,} cases, n up to {coverage.most_vertices}"
        if budget.is_timed:
            return Progress(time.monotonic() - started, budget.seconds, detail)
        return Progress(coverage.cases, budget.count, detail)

    with console.progress("s" if budget.is_timed else "cases", current_progress):
        yield on_progress


def validate_folder(out: Path) -> None:
    """Raise InputError if a file is in the way of --out. Call this first, so that no result is lost."""
    nearest = next(path for path in (out.absolute(), *out.absolute().parents) if path.exists())
    if not nearest.is_dir():
        raise InputError(f"--out {out}: {nearest.name} is a file, not a folder")


def save(texts_by_suffix: Mapping[str, str], out: Path) -> Path | None:
    """Write a counterexample's files, and return the first one's path, or None if writing fails.

    An earlier counterexample is never overwritten. If it is the same one, its files are reused.
    """
    try:
        out.mkdir(parents=True, exist_ok=True)
        for number in count(1):
            stem = f"counterexample-{number}" if number > 1 else "counterexample"
            files = {out / (stem + suffix): text.encode() for suffix, text in texts_by_suffix.items()}
            if not any(file.exists() for file in files):
                for file, content in files.items():
                    file.write_bytes(content)
            if all(file.is_file() and file.read_bytes() == content for file, content in files.items()):
                break
    except OSError as error:
        console.note(f"warning: the counterexample could not be saved under {out}: {error.strerror}")
        return None
    return next(iter(files))


def section(title: str, text: str, max_lines: int | None = MAX_LINES) -> str:
    """Return the text indented under a title, cut short, and with its control characters escaped."""
    lines = text.rstrip().splitlines() or ["(nothing)"]
    if max_lines:
        hidden_count = len(lines) - max_lines
        lines = [line[: 2 * _WIDTH] for line in lines[:max_lines]]
        if hidden_count > 0:
            lines.append(f"... {hidden_count:,} more lines")
    return f"{title}:\n" + textwrap.indent("\n".join(map(_escaped, lines)), "  ")


def _escaped(line: str) -> str:
    """Return the line in a form that cannot send control codes to the terminal."""
    return "".join(char if char.isprintable() or char == "\t" else ascii(char)[1:-1] for char in line)


def paragraphs(text: object) -> str:
    """Return the text with each of its lines indented and wrapped."""
    return "\n".join(
        textwrap.fill(line, _WIDTH, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False)
        for line in str(text).splitlines()
    )
