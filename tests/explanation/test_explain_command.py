"""The options and output files of `chase explain`."""

import os
import subprocess
import sys

import pytest
from conftest import COMMAND, ROOT

INSTANCES = ROOT / "instances"


def test_the_case_flag_selects_a_case_of_the_file(shell):
    assert shell.run("explain", INSTANCES / "contest.in", "--case", 2).stdout.startswith("Case #2: No")
    assert "the last is 3" in shell.refusal("explain", INSTANCES / "contest.in", "--case", 4)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
@pytest.mark.parametrize(
    ("flag", "name"), [("--html", "a.html"), ("--draw", "a.tex"), ("--strategy", "a.json")]
)
def test_a_failed_write_leaves_the_earlier_file_whole(shell, flag, name):
    import resource

    shell.write(name, "earlier")
    done = subprocess.run(
        [*COMMAND, "explain", INSTANCES / "case.lp", flag, name],
        cwd=shell.folder,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
    )
    assert done.returncode == 2 and f"{name}: cannot write it" in done.stderr
    assert shell.read(name) == "earlier" and os.listdir(shell.folder) == [name]
