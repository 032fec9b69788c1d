"""Files and standard input as bytes and as text. A name that ends in .gz is unpacked."""

import io
import os
from collections.abc import Generator
from dataclasses import dataclass
from typing import IO, Any, AnyStr
from zlib import crc32

from chase.errors import InputError, LimitError

FileName = str | os.PathLike[str]
STDIN = "-"
MAX_TEXT, _PIECE = 256 * 2**20, 2**16
_WIDE_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
_inputs: set[tuple[int, int]] = set()  # every file that has been read, by its device and inode


@dataclass(frozen=True)
class Program:
    """ASP text, in place of the name of a file of rules."""

    text: str

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise InputError(f"a Program takes ASP text as a str, not {type(self.text).__name__}")

    def __str__(self) -> str:
        """What messages call it. Files are told apart by their names, so it follows the text."""
        return f"<program {crc32(self.text.encode(errors='replace')):08x}>"


RuleFile = FileName | Program


def display_name(path: FileName) -> str:
    return "<stdin>" if path == STDIN else os.fspath(path)


class _Unzipped(io.RawIOBase):
    def __init__(self, zipped: io.BufferedReader, name: str) -> None:
        import gzip

        self._zipped, self._stream, self._name = zipped, gzip.GzipFile(fileobj=zipped), name

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        import zlib

        try:
            return self._stream.readinto(buffer)
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(
                f"{self._name}: this is not gzip data, or is cut short: {error}", "unreadable"
            ) from None

    def close(self) -> None:
        self._zipped.close()
        super().close()


def _open_bytes(path: FileName) -> io.BufferedReader:
    # Windows reports a folder as a lack of permission, so ask first.
    name = display_name(path)
    if path != STDIN and os.path.isdir(path):
        raise InputError(f"{name}: this is a folder, not a file", "unreadable")
    try:
        stream = open(0 if path == STDIN else path, "rb", closefd=path != STDIN)  # noqa: SIM115
    except OSError as error:
        raise InputError(f"{name}: cannot read it: {error.strerror}", "unreadable") from None
    note_input(stream.fileno())
    return io.BufferedReader(_Unzipped(stream, name)) if name.lower().endswith(".gz") else stream


def note_input(file: FileName | int) -> None:
    status = os.stat(file)
    _inputs.add((status.st_dev, status.st_ino))


def require_not_an_input(path: FileName) -> None:
    """For a file that is about to be written. Links and other spellings of a name are seen through."""
    if os.path.isfile(path) and ((status := os.stat(path)).st_dev, status.st_ino) in _inputs:
        raise InputError(
            f"{os.fspath(path)}: this command reads that file, and would write over it; name another"
        )


def _open_text(path: FileName) -> io.TextIOWrapper:
    """UTF-8, -16 or -32 with any line ends. Other bytes become U+FFFD, which only a comment may hold."""
    stream, encoding = _open_bytes(path), "utf-8-sig"
    head = stream.peek(4)[:4]
    if 0 in head or 0xFF in head:  # UTF-8 text has neither, and is spared a slow import
        from charset_normalizer import from_bytes

        wide = from_bytes(head, cp_isolation=_WIDE_ENCODINGS, threshold=1).best()
        encoding = wide.encoding if wide else encoding
    return io.TextIOWrapper(stream, encoding=encoding, errors="replace")


def check_length(length: int, where: str) -> None:
    if length > MAX_TEXT:
        raise LimitError(
            f"{where}: this is past the limit of {MAX_TEXT // 2**20} MiB for text that is read whole"
        )


def _pieces(stream: IO[AnyStr], path: FileName) -> list[AnyStr]:
    pieces = []
    with stream:
        while piece := stream.read(_PIECE):
            pieces.append(piece)
            check_length(len(pieces) * _PIECE, display_name(path))
    return pieces


def read_bytes(path: FileName) -> bytes:
    return b"".join(_pieces(_open_bytes(path), path))


def read_text(path: FileName) -> str:
    return "".join(_pieces(_open_text(path), path))


def read_lines(path: FileName) -> Generator[str, None, None]:
    """As they come, so a stream may be of any length."""
    with _open_text(path) as stream:
        while line := stream.readline(MAX_TEXT + 1):
            if len(line) > MAX_TEXT:
                check_length(len(line), display_name(path))
            yield line
