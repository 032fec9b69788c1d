"""Results to standard output; messages and the progress bar to standard error."""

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

DONE, DIFFERENT, BAD_INPUT, AT_LIMIT = 0, 1, 2, 3
_QUIET_SECONDS, _REDRAW_SECONDS = 1, 0.2


class Progress(NamedTuple):
    done: float
    total: float | None
    detail: str = ""


def exit_status(error: Exception) -> int:
    if isinstance(error, VerificationError):
        return DIFFERENT
    return AT_LIMIT if isinstance(error, LimitError) else BAD_INPUT


def as_json(record: object) -> str:
    import json  # A plain run is spared the import.

    return json.dumps(record)


class Console:
    def __init__(self) -> None:
        self._bar: tqdm[NoReturn] | None = None
        self._screen = threading.Lock()
        self._warned: set[str] = set()

    def result(self, text: str) -> None:
        with self._screen:
            if self._bar is not None and sys.stdout.isatty():
                self._bar.clear()
            try:
                print(text, flush=True)
            except OSError as error:
                # Windows reports a closed pipe as an invalid argument.
                raise BrokenPipeError if error.errno == errno.EINVAL else error from None

    def document(self, text: str) -> None:
        """A file's worth of text, which is UTF-8 with plain line ends on every system, as chase reads it."""
        if sys.stdout.isatty():
            self.result(text.removesuffix("\n"))
        else:
            sys.stdout.buffer.write(text.encode())
            sys.stdout.buffer.flush()

    def json(self, record: object) -> None:
        self.result(as_json(record))

    def note(self, text: str) -> None:
        with self._screen:
            if self._bar is not None:
                self._bar.clear()
            print(f"chase: {text}", file=sys.stderr, flush=True)

    def warning(self, text: str) -> None:
        # Python forgets which warnings it has shown whenever its filters change.
        if text not in self._warned:
            self._warned.add(text)
            self.note(f"warning: {text}")

    @contextmanager
    def progress(self, unit: str, look: Callable[[], Progress]) -> Iterator[None]:
        """The bar shows only on a terminal, and only once the run has proved to be long."""
        is_over = threading.Event()
        drawer = threading.Thread(target=self._draw, args=(unit, look, is_over), daemon=True)
        if sys.stderr.isatty():
            drawer.start()
        try:
            yield
        finally:
            is_over.set()
            if drawer.is_alive():
                drawer.join()

    def _draw(self, unit: str, look: Callable[[], Progress], is_over: threading.Event) -> None:
        if is_over.wait(_QUIET_SECONDS):
            return
        from tqdm import tqdm

        with self._screen:
            done, total, _ = look()
            timed = (
                "{percentage:3.0f}%|{bar}| {n:.0f}/{total:.0f} s{postfix}" if total else "{n:.0f} s{postfix}"
            )
            layout = {"s": timed, "%": "{percentage:3.0f}%|{bar}| {elapsed}{postfix}"}.get(unit)
            self._bar = tqdm(
                initial=done, total=total, unit=f" {unit}", leave=False, miniters=0, bar_format=layout
            )
        while not is_over.wait(_REDRAW_SECONDS):
            done, self._bar.total, detail = look()
            with self._screen:
                self._bar.set_postfix_str(detail or process.progress(), refresh=False)
                self._bar.update(min(done, self._bar.total or done) - self._bar.n)
        with self._screen:
            self._bar.close()
            self._bar = None


console = Console()
