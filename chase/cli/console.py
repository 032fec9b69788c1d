"""Print results on standard output, and messages and the progress bar on standard error."""

import errno
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple, NoReturn

from chase.errors import LimitError, VerificationError
from chase.workers import process

if TYPE_CHECKING:
    from tqdm import tqdm

# The exit statuses.
DONE = 0
DIFFERENT = 1
BAD_INPUT = 2
AT_LIMIT = 3

_SECONDS_BEFORE_BAR = 1
_REDRAW_SECONDS = 0.2


class Progress(NamedTuple):
    """What the progress bar shows. ``total`` is None if it is not known."""

    done: float
    total: float | None
    detail: str = ""


def exit_status(error: Exception) -> int:
    """Return the exit status with which this error ends a command."""
    if isinstance(error, VerificationError):
        return DIFFERENT
    return AT_LIMIT if isinstance(error, LimitError) else BAD_INPUT


def as_json(record: object) -> str:
    """Return the record as one line of JSON."""
    import json  # A run without --json is spared the import.

    return json.dumps(record)


def _bar_format(unit: str, has_total: bool) -> str | None:
    """Return tqdm's format string for a progress bar that counts in this unit, or None for its default."""
    if unit == "%":
        return "{percentage:3.0f}%|{bar}| {elapsed}{postfix}"
    if unit == "s" and has_total:
        return "{percentage:3.0f}%|{bar}| {n:.0f}/{total:.0f} s{postfix}"
    if unit == "s":
        return "{n:.0f} s{postfix}"
    return None


class Console:
    """Prints for the commands, and keeps their text from mixing with the progress bar."""

    def __init__(self) -> None:
        self._bar: tqdm[NoReturn] | None = None
        self._screen = threading.Lock()
        self._warned: set[str] = set()

    def result(self, text: str) -> None:
        """Print a line on standard output, and flush it."""
        with self._screen:
            if self._bar is not None and sys.stdout.isatty():
                self._bar.clear()
            try:
                print(text, flush=True)
            except OSError as error:
                # Windows reports a closed pipe as an invalid argument.
                raise BrokenPipeError if error.errno == errno.EINVAL else error from None

    def document(self, text: str) -> None:
        """Print a whole file's text. A file or a pipe gets UTF-8 with \\n line ends, on every system."""
        if sys.stdout.isatty():
            self.result(text.removesuffix("\n"))
        else:
            sys.stdout.buffer.write(text.encode())
            sys.stdout.buffer.flush()

    def json(self, record: object) -> None:
        """Print the record on standard output, as one line of JSON."""
        self.result(as_json(record))

    def note(self, text: str) -> None:
        """Print a message on standard error."""
        with self._screen:
            if self._bar is not None:
                self._bar.clear()
            print(f"chase: {text}", file=sys.stderr, flush=True)

    def warning(self, text: str) -> None:
        """Print a warning on standard error, unless the same one was printed before."""
        # Python forgets which warnings it has shown whenever its filters change.
        if text not in self._warned:
            self._warned.add(text)
            self.note(f"warning: {text}")

    @contextmanager
    def progress(self, unit: str, get_progress: Callable[[], Progress]) -> Iterator[None]:
        """Show a progress bar during a `with` block, if that is slow and standard error is a terminal."""
        is_over = threading.Event()
        drawer = threading.Thread(target=self._draw_bar, args=(unit, get_progress, is_over), daemon=True)
        if sys.stderr.isatty():
            drawer.start()
        try:
            yield
        finally:
            is_over.set()
            if drawer.is_alive():
                drawer.join()

    def _draw_bar(self, unit: str, get_progress: Callable[[], Progress], is_over: threading.Event) -> None:
        """Redraw the progress bar until ``is_over`` is set, and then remove it."""
        if is_over.wait(_SECONDS_BEFORE_BAR):
            return
        from tqdm import tqdm

        with self._screen:
            done, total, _ = get_progress()
            layout = _bar_format(unit, has_total=bool(total))
            self._bar = tqdm(
                initial=done, total=total, unit=f" {unit}", leave=False, miniters=0, bar_format=layout
            )
        while not is_over.wait(_REDRAW_SECONDS):
            done, self._bar.total, detail = get_progress()
            with self._screen:
                self._bar.set_postfix_str(detail or process.progress(), refresh=False)
                self._bar.update(min(done, self._bar.total or done) - self._bar.n)
        with self._screen:
            self._bar.close()
            self._bar = None


console = Console()
