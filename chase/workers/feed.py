"""Read an iterator ahead on another thread, so that its consumer can tell when the next item is slow."""

import threading
from collections.abc import Iterator
from dataclasses import dataclass
from queue import Empty, Queue
from typing import Generic, TypeVar

from chase.workers.pool import MAX_WAIT_SECONDS

Item = TypeVar("Item")
_MAX_ITEMS_AHEAD = 16


@dataclass
class _QueuedItem(Generic[Item]):
    """An item in the queue. The wrapper tells it from the exception that ends the iterator."""

    item: Item


class Feed(Generic[Item]):
    """An iterator over the same items, which can also say whether `next` would block."""

    def __init__(self, items: Iterator[Item]) -> None:
        """Start reading the items on a background thread."""
        self._queue: Queue[_QueuedItem[Item] | Exception] = Queue(_MAX_ITEMS_AHEAD)
        self._next: _QueuedItem[Item] | Exception | None = None
        threading.Thread(target=self._read_ahead, args=(items,), daemon=True).start()

    def _read_ahead(self, items: Iterator[Item]) -> None:
        """Put each item into the queue, followed by StopIteration or whatever else the iterator raised."""
        try:
            while True:
                self._queue.put(_QueuedItem(next(items)))
        except Exception as error:
            self._queue.put(error)

    def is_ready(self, timeout: float) -> bool:
        """Wait up to ``timeout`` seconds, and return whether the next item or the end has arrived."""
        if self._next is None:
            try:
                self._next = self._queue.get(timeout=timeout)
            except Empty:
                return False
        return True

    def __iter__(self) -> "Feed[Item]":
        return self

    def __next__(self) -> Item:
        """Wait for the next item and return it, or raise the exception that ended the items."""
        while self._next is None:
            self.is_ready(MAX_WAIT_SECONDS)
        if isinstance(self._next, Exception):
            raise self._next
        item = self._next.item
        self._next = None
        return item
