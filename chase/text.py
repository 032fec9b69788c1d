"""Read files and standard input as bytes or text, and write output files safely.

An input whose name ends in .gz is decompressed.
"""

import codecs
import errno
import io
import os
import stat
from collections.abc import Generator, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, AnyStr
from zlib import crc32

import webencodings

from chase.errors import InputError, LimitError, excerpt

FileName = str | os.PathLike[str]
STDIN = "-"
MAX_TEXT = 256 * 2**20  # for text that is unfinished in memory at once
_CHUNK_SIZE = 2**16
_inputs: set[tuple[int, int]] = set()  # every file that has been read, by its device and inode


@dataclass(frozen=True)
class Program:
    """Rules given as ASP text, for wherever Options or a function expects a file of rules.

    For example, Options(variants=[Program("first(alice).")]) lets Alice move first.

    Attributes:
        text: The rules, as they would stand in an .lp file.

    Raises:
        InputError: If the text is not a str. Mistakes in the rules raise RulesError once they are used.
    """

    text: str

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise InputError(f"a Program takes ASP text as a str, not {type(self.text).__name__}")

    def __str__(self) -> str:
        """Return the name that messages use. It has a checksum, as files are told apart by name."""
        return f"<program {crc32(self.text.encode(errors='replace')):08x}>"


RuleFile = FileName | Program


def display_name(path: FileName) -> str:
    """Return the name that messages use for a file."""
    return "<stdin>" if path == STDIN else os.fspath(path)


class _GzipReader(io.RawIOBase):
    """Decompresses a gzip stream, and reports corrupt data as an InputError."""

    def __init__(self, zipped: io.BufferedReader, name: str) -> None:
        import gzip

        self._zipped, self._stream, self._name = zipped, gzip.GzipFile(fileobj=zipped), name

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        """Fill the buffer with decompressed bytes, and return how many there are."""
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
    """Open a file or standard input for reading, decompress it if need be, and record it as an input."""
    # Windows reports a folder as a lack of permission, so ask first.
    name = display_name(path)
    if path != STDIN and os.path.isdir(path):
        raise InputError(f"{name}: this is a folder, not a file", "unreadable")
    try:
        stream = open(0 if path == STDIN else path, "rb", closefd=path != STDIN)  # noqa: SIM115
    except OSError as error:
        raise InputError(f"{name}: cannot read it: {error.strerror}", "unreadable") from None
    record_input(stream.fileno())
    return io.BufferedReader(_GzipReader(stream, name)) if name.lower().endswith(".gz") else stream


def record_input(file: FileName | int) -> None:
    """Record that a file, given by name or descriptor, is an input and must not be overwritten."""
    _inputs.add(_identity(file))


def _identity(file: FileName | int) -> tuple[int, int]:
    """Return the file's device and inode, which every link to it and every spelling of its name share."""
    status = os.stat(file)
    return status.st_dev, status.st_ino


def validate_not_an_input(path: FileName) -> None:
    """Raise InputError if a file that is about to be written is one that this process has read."""
    if os.path.isfile(path) and _identity(path) in _inputs:
        raise InputError(
            f"{os.fspath(path)}: this command reads that file, and would write over it; name another"
        )


def _decode_as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """Decode one byte that is not valid UTF-8 as Windows-1252, in which Excel saves CSV.

    Each byte gets a character of its own, so two different names never become one.
    """
    if not isinstance(error, UnicodeDecodeError) or error.encoding != "utf-8":
        raise error
    byte = error.object[error.start : error.start + 1]
    return byte.decode("cp1252", "ignore") or byte.decode("latin-1"), error.start + 1


codecs.register_error("chase", _decode_as_windows_1252)


def _decode_chunks(path: FileName) -> Iterator[str]:
    """Yield the file's text in chunks as it arrives, with each line end turned into a newline."""
    line = 1
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    with _open_bytes(path) as stream:
        try:
            chunks = iter(lambda: stream.read1(_CHUNK_SIZE), b"")
            # A byte order mark overrides UTF-8.
            decoded, _ = webencodings.iter_decode(chunks, "utf-8", errors="chase")
            for chunk in map(newlines.decode, decoded):
                if "\0" in chunk:
                    line += chunk.count("\n", 0, chunk.index("\0"))
                    raise InputError(
                        f"{display_name(path)}:{line}: {excerpt(chunk, 20)} has zero bytes, "
                        "so this is no text, or UTF-16 without a BOM; save it as UTF-8 text",
                        "unreadable",
                    )
                line += chunk.count("\n")
                yield chunk
        except UnicodeDecodeError:
            raise InputError(
                f"{display_name(path)}:{line}: this UTF-16 text is damaged", "unreadable"
            ) from None
    yield newlines.decode("", final=True)


def validate_length(length: int, where: str) -> None:
    """Raise LimitError if a text of this length is too long to hold in memory."""
    if length > MAX_TEXT:
        raise LimitError(
            f"{where}: this is past the limit of {MAX_TEXT // 2**20} MiB for text that is read whole"
        )


def _within_limit(chunks: Iterable[AnyStr], path: FileName) -> Iterator[AnyStr]:
    """Yield the chunks, and raise LimitError once their total length is past the limit."""
    length = 0
    for chunk in chunks:
        length += len(chunk)
        validate_length(length, display_name(path))
        yield chunk


def read_bytes(path: FileName) -> bytes:
    with _open_bytes(path) as stream:
        return b"".join(_within_limit(iter(lambda: stream.read(_CHUNK_SIZE), b""), path))


def read_text(path: FileName) -> str:
    return "".join(_within_limit(_decode_chunks(path), path))


def read_lines(path: FileName) -> Generator[str, None, None]:
    """Yield the file's lines as they arrive. Only one line is held, so a stream may be of any length."""
    unfinished: list[str] = []
    length = 0
    for chunk in _decode_chunks(path):
        *lines, rest = chunk.split("\n")
        for line in lines:
            yield f"{''.join(unfinished)}{line}\n"
            unfinished, length = [], 0
        unfinished.append(rest)
        length += len(rest)
        validate_length(length, display_name(path))
    if length:
        yield "".join(unfinished)


def write_file(path: FileName, content: bytes) -> None:
    """Write an output file so that a failure leaves any earlier file whole.

    A symbolic link is followed, and an existing file keeps its permissions. A pipe or a device such as
    /dev/stdout cannot be replaced, so it is written directly. Raises InputError, naming the file, on failure.
    """
    try:
        if _is_stream(path):
            with open(path, "ab") as stream:
                stream.write(content)
        else:
            _replace_file(os.path.realpath(path), content)
    except BrokenPipeError:
        raise  # The command line ends quietly when its reader has gone.
    except OSError as error:
        raise InputError(f"{os.fspath(path)}: cannot write it: {error.strerror}") from None


def _is_stream(path: FileName) -> bool:
    """Return whether the path is a pipe, a device, or the file that standard output or error goes to."""
    if not os.path.exists(path):
        return False
    status = os.stat(path)
    for descriptor in (1, 2):
        with suppress(OSError):  # The descriptor may be closed.
            if os.path.samestat(status, os.fstat(descriptor)):
                return True
    return not stat.S_ISREG(status.st_mode)


def _replace_file(target: str, content: bytes) -> None:
    """Write a temporary file beside the target, and then rename it to the target."""
    exists = os.path.exists(target)
    # Renaming needs no permission on the file itself, so it would replace a read-only one.
    if exists and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    temporary = os.path.join(os.path.dirname(target), f".chase-{os.urandom(6).hex()}.tmp")
    try:
        with open(temporary, "xb") as stream:
            if exists:
                os.chmod(temporary, stat.S_IMODE(os.stat(target).st_mode))
            stream.write(content)
        os.replace(temporary, target)
    finally:
        with suppress(OSError):
            os.remove(temporary)
