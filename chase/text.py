"""Files and standard input as bytes and as text. A name that ends in .gz is unpacked."""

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
MAX_TEXT, _PIECE = 256 * 2**20, 2**16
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


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """Excel's CSV. That gives each byte a character of its own, so no two names become one."""
    if not isinstance(error, UnicodeDecodeError) or error.encoding != "utf-8":
        raise error
    byte = error.object[error.start : error.start + 1]
    return byte.decode("cp1252", "ignore") or byte.decode("latin-1"), error.start + 1


codecs.register_error("chase", _as_windows_1252)


def _decoded(path: FileName) -> Iterator[str]:
    """In pieces, as they come, with plain line ends."""
    line, ends = 1, io.IncrementalNewlineDecoder(None, translate=True)
    with _open_bytes(path) as stream:
        try:
            for piece in webencodings.iter_decode(iter(lambda: stream.read1(_PIECE), b""), "utf-8", "chase")[
                0
            ]:
                piece = ends.decode(piece)
                if "\0" in piece:
                    line += piece.count("\n", 0, piece.index("\0"))
                    raise InputError(
                        f"{display_name(path)}:{line}: {excerpt(piece, 20)} has zero bytes, "
                        "so this is no text, or UTF-16 without a BOM; save it as UTF-8 text",
                        "unreadable",
                    )
                line += piece.count("\n")
                yield piece
        except UnicodeDecodeError:
            raise InputError(
                f"{display_name(path)}:{line}: this UTF-16 text is damaged", "unreadable"
            ) from None
    yield ends.decode("", final=True)


def check_length(length: int, where: str) -> None:
    if length > MAX_TEXT:
        raise LimitError(
            f"{where}: this is past the limit of {MAX_TEXT // 2**20} MiB for text that is read whole"
        )


def _within_limit(pieces: Iterable[AnyStr], path: FileName) -> Iterator[AnyStr]:
    length = 0
    for piece in pieces:
        check_length(length := length + len(piece), display_name(path))
        yield piece


def read_bytes(path: FileName) -> bytes:
    with _open_bytes(path) as stream:
        return b"".join(_within_limit(iter(lambda: stream.read(_PIECE), b""), path))


def read_text(path: FileName) -> str:
    return "".join(_within_limit(_decoded(path), path))


def read_lines(path: FileName) -> Generator[str, None, None]:
    """As they come, so a stream may be of any length."""
    held: list[str] = []
    length = 0
    for piece in _decoded(path):
        *lines, rest = piece.split("\n")
        for line in lines:
            yield f"{''.join(held)}{line}\n"
            held, length = [], 0
        held.append(rest)
        check_length(length := length + len(rest), display_name(path))
    if length:
        yield "".join(held)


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
