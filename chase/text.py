"""Files and standard input as bytes and as text."""

import io
import os

from chase.errors import InputError

FileName = str | os.PathLike[str]
STDIN = "-"
_WIDE_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]


def display_name(path: FileName) -> str:
    return "<stdin>" if path == STDIN else os.fspath(path)


def open_bytes(path: FileName) -> io.BufferedReader:
    # Windows reports a folder as a lack of permission, so ask first.
    if path != STDIN and os.path.isdir(path):
        raise InputError(f"{display_name(path)}: this is a folder, not a file")
    try:
        return open(0 if path == STDIN else path, "rb", closefd=path != STDIN)
    except OSError as error:
        raise InputError(f"{display_name(path)}: cannot read it: {error.strerror}") from None


def open_text(path: FileName) -> io.TextIOWrapper:
    """UTF-8, -16 or -32 with any line ends. Other bytes become U+FFFD, which only a comment may hold."""
    stream, encoding = open_bytes(path), "utf-8-sig"
    head = stream.peek(4)[:4]
    if 0 in head or 0xFF in head:  # UTF-8 text has neither, and is spared a slow import
        from charset_normalizer import from_bytes

        wide = from_bytes(head, cp_isolation=_WIDE_ENCODINGS, threshold=1).best()
        encoding = wide.encoding if wide else encoding
    return io.TextIOWrapper(stream, encoding=encoding, errors="replace")


def read_text(path: FileName) -> str:
    with open_text(path) as stream:
        return stream.read()
