"""Files and standard input as bytes and as text."""

import io
import json
import os

from chase.errors import InputError
from chase.options import FileName

STDIN = "-"


def display_name(path: FileName) -> str:
    return "<stdin>" if path == STDIN else os.fspath(path)


def open_bytes(path: FileName) -> io.BufferedReader:
    try:
        return open(0 if path == STDIN else path, "rb", closefd=path != STDIN)
    except IsADirectoryError:
        raise InputError(f"{display_name(path)}: this is a folder, not a file") from None
    except OSError as error:
        raise InputError(f"{display_name(path)}: cannot read it: {error.strerror}") from None


def open_text(path: FileName) -> io.TextIOWrapper:
    """UTF-8, -16 or -32 with any line ends. Other bytes become U+FFFD, which only a comment may hold."""
    stream = open_bytes(path)
    return io.TextIOWrapper(stream, encoding=json.detect_encoding(stream.peek(4)), errors="replace")


def read_text(path: FileName) -> str:
    with open_text(path) as stream:
        return stream.read()
