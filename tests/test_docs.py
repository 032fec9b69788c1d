"""The examples in the README and the manual. In their output, ... stands for anything."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ROOT

PAGES = [
    ROOT / "README.md",
    ROOT / "CHANGELOG.md",
    ROOT / "encodings/README.md",
    *sorted((ROOT / "docs").glob("*.md")),
]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def name_of(page):
    return str(page.relative_to(ROOT))


def has_examples(page):
    return re.search("```(console|pycon)", page.read_text(encoding="utf-8"))


def status_of(shown):
    """The exit status that the manual promises for this output."""
    if "chase: error" in shown:
        return 3 if "limit" in shown else 2
    return 1 if re.search("wrong answer|They differ", shown) else 0


def with_marks(page):
    searches = re.search(
        r"^\$ .*(chase (check|generate|compare|find)|geng)", page.read_text("utf-8"), re.MULTILINE
    )
    return pytest.param(page, marks=[pytest.mark.slow] if searches else [], id=name_of(page))


@pytest.mark.parametrize("page", [with_marks(page) for page in PAGES if has_examples(page)])
def test_the_examples_give_the_output_shown(page, shell, monkeypatch):
    text = page.read_text(encoding="utf-8")
    for program, sign in (("nauty-geng", "$ nauty-geng"), ("c++", ".cpp")):
        if sign in text and not shutil.which(program):
            pytest.skip(f"needs {program}")
    for folder in ("instances", "encodings", "tests/solvers"):
        shutil.copytree(ROOT / folder, shell.folder / folder)
    monkeypatch.chdir(shell.folder)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)

    for language, body in BLOCK.findall(text):
        if named := re.match(r"[%#] ([\w-]+\.(?:lp|py|csv))", body):
            shell.write(named[1], body)
        elif language == "console":
            for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", body, re.MULTILINE):
                done = subprocess.run(
                    ["bash", "-o", "pipefail", "-c", command],
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    text=True,
                )
                is_as_shown = doctest.OutputChecker().check_output(shown, done.stdout, doctest.ELLIPSIS)
                assert is_as_shown and done.returncode == status_of(shown), f"{command}\n{done.stdout}"
        elif language == "pycon":
            example = doctest.DocTestParser().get_doctest(body, {}, page.name, None, 0)
            assert doctest.DocTestRunner().run(example).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#:]*)(?:#([^)]+))?\)", page.read_text(encoding="utf-8"))
    assert links
    for file, anchor in links:
        target = page.parent / file if file else page
        assert target.exists(), file
        headings = (
            re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE) if anchor else [""]
        )
        assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings], file


@pytest.mark.parametrize(
    "command", ["solve", "explain", "check", "compare", "find", "generate", "convert", "variants"]
)
def test_every_flag_is_in_the_manual(shell, command):
    flag = re.compile(r"--[a-z][a-z-]*")
    manual = " ".join(page.read_text(encoding="utf-8") for page in PAGES)
    assert {"--version"} < set(flag.findall(shell.run(command, "--help").stdout)) <= set(flag.findall(manual))
