import json
import os
import shutil
import signal
import subprocess
import sys
import warnings
from pathlib import Path

import pytest
from hypothesis import settings

import chase

ROOT = Path(__file__).parent.parent
SOLVERS = ROOT / "tests/solvers"
FAULTS = ROOT / "tests/faults"
CASE = ROOT / "instances/case.lp"
COMMAND = [sys.executable, "-m", "chase"]
needs_compiler = pytest.mark.skipif(not shutil.which("c++"), reason="needs a C++ compiler")
needs_java = pytest.mark.skipif(not shutil.which("javac"), reason="needs a JDK")
needs_nauty = pytest.mark.skipif(not shutil.which("nauty-geng"), reason="needs the package nauty")

slow = pytest.mark.slow

pytest.register_assert_rewrite("censuses")
pytest_plugins = ["browsing"]

# Hundreds of tests start chase, which would otherwise compile itself each time.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# A shell's background job ignores SIGINT, and children inherit that. They do not inherit a handler.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


def pytest_make_parametrize_id(val):
    """Texts and lists of flags go by their first words, where pytest would give a number or a whole file."""
    if isinstance(val, str | list | tuple | Path):
        words = val if isinstance(val, list | tuple) else [val]
        plain = [w.name if isinstance(w, Path) else str(w) for w in words if isinstance(w, str | int | Path)]
        return (
            " ".join(" ".join(plain).split())[:48].encode("ascii", "replace").decode().replace("@", " ")
            or None
        )
    return None


def slow_but(quick, values):
    """Parameters for a test, of which the README's command runs only some."""
    return [value if value in quick else pytest.param(value, marks=slow) for value in values]


class Shell:
    """Runs the command line in a folder of its own."""

    def __init__(self, folder, command=COMMAND, environment=()):
        self.folder, self.command = folder, command
        self.environment = {**os.environ, **dict(environment), "TEST_FOLDER": str(folder)}

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def run(self, *arguments, stdin="", status=0, env=None):
        done = subprocess.run(
            [*self.command, *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=self.folder,
            env=self.environment | (env or {}),
            timeout=600,
        )
        assert "Traceback" not in done.stderr and "internal error" not in done.stderr, done.stderr
        assert done.returncode == status, done.stdout + done.stderr
        return done

    def verdicts(self, *arguments, **options):
        return [line.split()[-1] for line in self.run(*arguments, **options).stdout.splitlines()]

    def refusal(self, *arguments, status=2, **options):
        done = self.run(*arguments, status=status, **options)
        assert done.stdout == ""
        return done.stderr

    def solved_here(self, file, **options):
        """The verdicts, the warnings and the error, through the library: a table needs only one process."""
        options, verdicts, error = chase.Options(**options), [], None
        with warnings.catch_warnings(record=True) as caught, pytest.MonkeyPatch.context() as patch:
            warnings.simplefilter("always")
            patch.chdir(self.folder)
            try:
                verdicts = [r.verdict for r in chase.solve_many(chase.read(file, options), options)]
            except (chase.InputError, chase.RulesError) as refusal:
                error = str(refusal)
        return verdicts, "\n".join(str(warning.message) for warning in caught), error

    def refusal_here(self, file, **options):
        error = self.solved_here(file, **options)[2]
        assert error
        return error

    def check(self, *arguments, status=1):
        return json.loads(self.run("check", "--json", *arguments, status=status).stdout)

    def start(self, *arguments):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        command = [*self.command, *map(str, arguments)]
        return subprocess.Popen(
            command, cwd=self.folder, env=self.environment, text=True, start_new_session=True, **pipes
        )

    def copy_product(self):
        """From now on this folder's own copy of chase runs, so that a test can edit it."""
        for folder in ("chase", "encodings"):
            shutil.copytree(ROOT / folder, self.folder / folder)

    def record_digests(self):
        """Makes that copy take its edited definition for the one that the quick routes stand for."""
        script = (ROOT / "tests/record_digests.py").read_text()
        subprocess.run([sys.executable, "-c", script], cwd=self.folder, check=True, capture_output=True)


def named(**rows):
    """A table of parameters in which each row has a readable id."""
    return [pytest.param(*row, id=name.replace("_", " ")) for name, row in rows.items()]


@pytest.fixture
def shell(tmp_path):
    return Shell(tmp_path)


@pytest.fixture(scope="session")
def built(tmp_path_factory, worker_id):
    """The executable of a C++ solver, compiled once for the whole run."""
    base = tmp_path_factory.getbasetemp()
    folder = base if worker_id == "master" else base.parent

    def build(source):
        program = folder / "-".join(source.relative_to(SOLVERS).with_suffix("").parts)
        if not program.exists():
            unfinished = program.with_suffix(f".{worker_id}")
            subprocess.run(["c++", "-O2", source, "-o", unfinished], check=True)
            unfinished.replace(program)
        return program

    return build
