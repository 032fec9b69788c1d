"""What check and compare share: the progress bar, and showing and saving a counterexample."""

import textwrap
import time
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from chase.cli.console import console
from chase.crosscheck.coverage import Coverage, Watcher
from chase.errors import InputError
from chase.formats import judge, lp
from chase.instance import Instance

_MOST_LINES, _WIDTH = 40, 100


def progress_bar(budget: float) -> Watcher:
    began = time.monotonic()

    def watch(coverage: Coverage, is_shrinking: bool) -> None:
        tried = f"{coverage.cases:,} cases, n up to {coverage.most_vertices}"
        console.progress(time.monotonic() - began, budget, "s", "shrinking a find" if is_shrinking else tried)

    return watch


def require_folder(out: Path) -> None:
    """Called before the search, so that no find is lost for want of a place to put it."""
    nearest = next(path for path in (out.absolute(), *out.absolute().parents) if path.exists())
    if not nearest.is_dir():
        raise InputError(f"--out {out}: {nearest.name} is a file, not a folder")


def save(cases: Sequence[Instance], verdicts: Sequence[str], out: Path) -> Path | None:
    """Returns the .in file. An earlier find is kept, and reused if it is the same."""
    texts = {".in": judge.write(cases), ".ans": judge.write_answers(verdicts), ".lp": lp.write(cases)}
    try:
        out.mkdir(parents=True, exist_ok=True)
        for number in count(1):
            stem = "counterexample" + f"-{number}" * (number > 1)
            files = {out / (stem + suffix): text.encode() for suffix, text in texts.items()}
            if not any(file.exists() for file in files):
                for file, content in files.items():
                    file.write_bytes(content)
            if all(file.is_file() and file.read_bytes() == content for file, content in files.items()):
                break
    except OSError as error:
        console.note(f"warning: the find could not be saved under {out}: {error.strerror}")
        return None
    return out / f"{stem}.in"


def section(title: str, text: str, most_lines: int | None = _MOST_LINES) -> str:
    """Foreign text is cut short, and cannot send control codes to the terminal."""
    lines = text.rstrip().splitlines() or ["(nothing)"]
    if most_lines:
        rest = len(lines) - most_lines
        lines = [line[: 2 * _WIDTH] for line in lines[:most_lines]] + [f"... {rest:,} more lines"] * (
            rest > 0
        )
    shown = ("".join(c if c.isprintable() or c == "\t" else ascii(c)[1:-1] for c in line) for line in lines)
    return f"{title}:\n" + textwrap.indent("\n".join(shown), "  ")


def paragraphs(text: object) -> str:
    return "\n".join(
        textwrap.fill(line, _WIDTH, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False)
        for line in str(text).splitlines()
    )


def size(cases: Sequence[Instance]) -> str:
    if len(cases) > 1:
        return f"{len(cases)} cases"
    return f"n = {len(cases[0].nodes)}, m = {len(cases[0].edges)}"
