"""Text as people save it: encodings, line ends and gzip."""

import gzip

import pytest
from conftest import ROOT
from graph_files import (
    CLEAN,
    ring,
)

import chase

SAVINGS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "blank lines and tabs": lambda text: ("\n" + text.replace("\n", " \t\n\n")).encode(),
    "no last line end": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", CLEAN)
def test_a_file_as_saved_reads_like_a_clean_one(tmp_path, name, saving):
    clean, saved = tmp_path / name, tmp_path / f"saved{name.upper()}"
    clean.write_text(CLEAN[name], encoding="utf-8")
    saved.write_bytes(SAVINGS[saving](CLEAN[name]))
    assert chase.read(saved) == chase.read(clean) != []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"], ids=["lf", "crlf", "cr"])
def test_every_encoding_keeps_names_apart(tmp_path, encoding, end):
    names = [f"{letter}{number}" for number in range(9000) for letter in "üö€"]
    rows = ["from,to", *(f"{a},{b}" for a, b in ring(*names))]
    (tmp_path / "a.csv").write_bytes(end.join(rows).encode(encoding))
    assert set(chase.read(tmp_path / "a.csv")[0].edges) == ring(*names)


def test_a_corrupt_gzip_file_is_refused(shell):
    for content in (b"1 2\n", gzip.compress(b"1 2\n" * 9999)[:30]):
        assert "a.edges.gz: this is not gzip data, or is cut short" in shell.refusal_here(
            shell.write("a.edges.gz", content)
        )


def test_a_missing_file_or_a_folder_is_refused(shell):
    assert "absent.lp: cannot read it" in shell.refusal("absent.lp")
    assert "folder" in shell.refusal(".")


def test_a_written_file_keeps_its_permissions_and_links(shell):
    page = shell.folder / shell.write("page.html", "old")
    page.chmod(0o640)
    (shell.folder / "link.html").symlink_to(page)
    shell.run("explain", ROOT / "instances/case.lp", "--html", "link.html")
    assert "<html" in page.read_text() and page.stat().st_mode & 0o777 == 0o640
    assert sorted(path.name for path in shell.folder.iterdir()) == ["link.html", "page.html"]
    assert (shell.folder / "link.html").is_symlink()


def test_a_failed_write_leaves_the_earlier_file_whole(shell):
    shell.write("page.html", "old")
    shell.command = ["sh", "-c", 'ulimit -f 8; exec "$@"', "sh", *shell.command]
    arguments = ["explain", ROOT / "instances/case.lp", "--html", "page.html"]
    done = shell.run(*arguments, status=2, env={"PYTHONDONTWRITEBYTECODE": "1"})
    assert "page.html: cannot write it" in done.stderr
    assert [(path.name, path.read_text()) for path in shell.folder.iterdir()] == [("page.html", "old")]
