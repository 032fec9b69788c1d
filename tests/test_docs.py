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

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def has_examples(page):
    return re.search("```(console|pycon)", page.read_text(encoding="utf-8"))


@pytest.mark.parametrize("page", list(filter(has_examples, PAGES)), ids=lambda page: page.name)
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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#:]+)[)#]", page.read_text(encoding="utf-8"))
    assert links and all((page.parent / link).exists() for link in links)
