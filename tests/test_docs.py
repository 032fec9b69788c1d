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

PAGES = [ROOT / "README.md", ROOT / "encodings/README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def name_of(page):
    return str(page.relative_to(ROOT))


def has_examples(page):
    return re.search("```(console|pycon)", page.read_text(encoding="utf-8"))


@pytest.mark.parametrize("page", list(filter(has_examples, PAGES)), ids=name_of)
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
                output = subprocess.run(
                    command, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
                ).stdout
                assert doctest.OutputChecker().check_output(shown, output, doctest.ELLIPSIS), (
                    f"{command}\n{output}"
                )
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
    "command", ["solve", "explain", "check", "compare", "generate", "convert", "variants"]
)
def test_every_flag_is_in_the_manual(shell, command):
    flag = re.compile(r"--[a-z][a-z-]*")
    manual = " ".join(page.read_text(encoding="utf-8") for page in PAGES)
    assert {"--version"} < set(flag.findall(shell.run(command, "--help").stdout)) <= set(flag.findall(manual))
