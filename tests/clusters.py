"""A Dask cluster on this machine, for the tests and the benchmark."""

import json
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress

from processes import wait_for


@contextmanager
def dask(folder, *arguments):
    """Run a dask command on the loopback address, yield its process, and kill it afterwards."""
    command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1", "--no-dashboard"]
    command += ["--dashboard-address", "127.0.0.1:0"]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


def worker(folder, address):
    """Return a context manager that runs a Dask worker with one thread."""
    return dask(folder, "worker", address, "--nthreads", "1", "--no-nanny")


@contextmanager
def scheduler(folder):
    """Run a scheduler, and yield its address."""
    file = folder / "scheduler.json"
    with dask(folder, "scheduler", "--port", "0", "--scheduler-file", file):
        yield json.loads(wait_for(lambda: file.exists() and file.read_text()))["address"]


class Relay:
    """A TCP proxy for a scheduler on this machine, whose connections can be cut."""

    def __init__(self, address):
        self._port = int(address.rpartition(":")[2])
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = []
        self.address = f"tcp://127.0.0.1:{self._listener.getsockname()[1]}"

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._sockets.append(self._listener)
        self.cut()

    def cut(self):
        """Close every connection that is open. New ones are still accepted."""
        sockets, self._sockets = self._sockets, []
        for end in sockets:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()

    def _accept(self):
        """Accept connections, and forward each to the scheduler in both directions."""
        with suppress(OSError):
            while True:
                ends = self._listener.accept()[0], socket.create_connection(("127.0.0.1", self._port))
                self._sockets += ends
                for pair in (ends, ends[::-1]):
                    threading.Thread(target=self._copy, args=pair, daemon=True).start()

    def _copy(self, source, target):
        """Copy bytes from one socket to the other until either closes."""
        with suppress(OSError):
            while data := source.recv(65536):
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)
