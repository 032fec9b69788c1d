"""Reads ahead on another thread, so that the consumer can tell when the next item is slow in coming."""

import threading
from collections.abc import Iterator
from queue import Empty, Queue
from typing import Generic, TypeVar

Item = TypeVar("Item")
_READ_AHEAD = 16
_TICK = 0.2  # Windows delivers Ctrl-C only between waits


class Feed(Generic[Item]):
    def __init__(self, items: Iterator[Item]) -> None:
        self._arrivals: Queue[tuple[Item] | Exception] = Queue(_READ_AHEAD)
        self._next: tuple[Item] | Exception | None = None
        threading.Thread(target=self._relay, args=(items,), daemon=True).start()

    def _relay(self, items: Iterator[Item]) -> None:
        try:
            while True:
                self._arrivals.put((next(items),))
        except Exception as ending:  # StopIteration among them
            self._arrivals.put(ending)

    def is_ready(self, patience: float) -> bool:
        """Whether the next item, or the end, comes within that many seconds."""
        if self._next is None:
            try:
                self._next = self._arrivals.get(timeout=patience)
            except Empty:
                return False
        return True

    def __iter__(self) -> "Feed[Item]":
        return self

    def __next__(self) -> Item:
        while self._next is None:
            self.is_ready(_TICK)
        if isinstance(self._next, Exception):
            raise self._next
        (item,), self._next = self._next, None
        return item
