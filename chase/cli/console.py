"""Results to standard output; messages and the progress bar to standard error."""

import json
import sys
import time
from typing import TYPE_CHECKING, NoReturn

from chase.errors import LimitError, VerificationError

if TYPE_CHECKING:
    from tqdm import tqdm

DONE, DIFFERENT, BAD_INPUT, AT_LIMIT = 0, 1, 2, 3
_QUIET_SECONDS = 1


def exit_status(error: Exception) -> int:
    if isinstance(error, VerificationError):
        return DIFFERENT
    return AT_LIMIT if isinstance(error, LimitError) else BAD_INPUT


class Console:
    def __init__(self) -> None:
        self._bar: tqdm[NoReturn] | None = None
        self._warned: set[str] = set()
        self._quiet_until = time.monotonic() + _QUIET_SECONDS

    def result(self, text: str) -> None:
        if self._bar is not None and sys.stdout.isatty():
            self._bar.clear()
        print(text, flush=True)

    def json(self, record: object) -> None:
        self.result(json.dumps(record))

    def note(self, text: str) -> None:
        if self._bar is not None:
            self._bar.clear()
        print(f"chase: {text}", file=sys.stderr, flush=True)

    def warning(self, text: str) -> None:
        # Python forgets which warnings it has shown whenever its filters change.
        if text not in self._warned:
            self._warned.add(text)
            self.note(f"warning: {text}")

    def progress(self, done: float, total: float | None, unit: str, detail: str = "") -> None:
        """The bar shows only on a terminal, and only once the run has proved to be long."""
        if self._bar is None:
            if time.monotonic() < self._quiet_until or not sys.stderr.isatty():
                return
            from tqdm import tqdm

            tqdm.monitor_interval = 0  # its thread would be in the way of forking workers
            is_timed = unit == "s"
            layout = "{percentage:3.0f}%|{bar}| {n:.0f}/{total:.0f} s{postfix}" if is_timed else None
            self._bar = tqdm(
                initial=done, total=total, unit=f" {unit}", leave=False, miniters=0, bar_format=layout
            )
        self._bar.total = total
        self._bar.set_postfix_str(detail, refresh=False)
        self._bar.update(min(done, total or done) - self._bar.n)

    def end_progress(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None


console = Console()
