"""The command-line flags that several commands share, so that each means the same everywhere."""

import argparse
import math
import os
import shlex
import shutil
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from subprocess import list2cmdline
from typing import NoReturn

from chase import __version__
from chase.cli import COMMANDS
from chase.cli.console import BAD_INPUT, console
from chase.formats import FORMATS
from chase.options import Options
from chase.reading import Reader
from chase.session import Session
from chase.workers import process

_MAX_FORKS = 4


class _StoreOnce(argparse.Action):
    """Stores a flag's value, and refuses a second, different one, which argparse would silently take."""

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        args: argparse.Namespace,
        value: object,
        flag: str | None = None,
    ) -> None:
        earlier = vars(args).setdefault("_stated", {})
        if flag and earlier.setdefault(self.dest, value) != value:
            parser.error(f"{'/'.join(self.option_strings)} is given two values; keep one")
        setattr(args, self.dest, value)


class _StoreConstant(argparse.Action):
    """Collects each NAME=VALUE into a dict, and refuses two values for one name."""

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        args: argparse.Namespace,
        text: object,
        flag: str | None = None,
    ) -> None:
        name, equals, value = (part.strip() for part in str(text).partition("="))
        if not equals:
            parser.error(f"{flag}: expected NAME=VALUE, such as cops=2, not {text!r}")
        settings = dict(getattr(args, self.dest))
        if settings.setdefault(name, value) != value:
            parser.error(f"{flag} gives {name} two values, {settings[name]} and {value}; keep one")
        setattr(args, self.dest, settings)


class Parser(argparse.ArgumentParser):
    """The argument parser of one command. Each `add_` method adds a group of shared flags."""

    def __init__(self, command: str, usage: str, examples: str, description: str | None = None) -> None:
        super().__init__(
            prog=f"chase {command}",
            usage=usage,
            description=description or COMMANDS[command][0].upper() + COMMANDS[command][1:] + ".",
            epilog="examples:\n" + "\n".join(f"  {line.strip()}" for line in examples.strip().splitlines()),
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,  # an abbreviation would break as soon as a new option shared it
        )
        self.register("action", None, _StoreOnce)
        self.add_argument("--version", action="version", version=f"chase {__version__}")

    def error(self, message: str) -> NoReturn:
        """Exit with a one-line message, in place of the full usage that argparse prints."""
        self.exit(BAD_INPUT, f"chase: error: {message} (see {self.prog} --help)\n")

    def add_json(self) -> None:
        self.add_argument("--json", action="store_true", help="print one JSON object a line")

    def add_problem(self) -> None:
        self.add_argument(
            "--problem",
            metavar="NAME|FILE",
            help="the contest problem: gym-100548h, leetcode-913, leetcode-1728, abc209e or a file of yours",
        )

    def add_rules(self) -> None:
        """Add the flags that select the rules of the game."""
        add = self.add_argument_group("rules").add_argument
        add(
            "--variant", action="append", default=[], metavar="NAME|FILE", help="add to the rules; repeatable"
        )
        add("--rules", metavar="NAME|FILE", help="play another game, in place of rules.lp")
        add("-c", "--const", action=_StoreConstant, default={}, metavar="NAME=VALUE", help="set a constant")
        add(
            "--semantics",
            metavar="NAME|FILE",
            help="the encoding that finds the winner: wellfounded, factored or yours (default: the quickest)",
        )

    def add_input(self, undirected: bool = True) -> None:
        """Add the flags that say how to read an input file, such as --format and --start.

        `reader_from` applies them. Pass ``undirected=False`` if the command has its own --undirected.
        """
        add = self.add_argument_group("input").add_argument
        add(
            "--format",
            choices=FORMATS,
            type=str.lower,
            metavar="NAME",
            help="one of %(choices)s (default: by the file's extension, or else judge)",
        )
        add("--start", nargs=2, metavar=("BOB", "ALICE"), help="set or replace the starts")
        if undirected:
            add("--undirected", action="store_true", help="let every edge go both ways")
        add("--directed", action="store_true", help="take edges as listed, if the file states no direction")
        add("--strict", action="store_true", help="refuse cases that break the problem's constraints")

    def add_limits(
        self, cluster: bool = False, timeout_flags: Sequence[str] = ("--timeout", "--clingo-timeout")
    ) -> None:
        """Add the flags for workers, time and memory."""
        add = self.add_argument_group("limits").add_argument
        add("--jobs", type=positive(int), metavar="N", help="workers (default: the available cores)")
        if cluster:
            add("--cluster", metavar="ADDRESS", help="use a Dask scheduler's workers")
        add(
            *timeout_flags,
            dest="clingo_timeout",
            type=positive(float),
            metavar="SECONDS",
            help=f"clingo's time for one case (default: {Options.timeout})",
        )
        add(
            "--memory",
            type=positive(int),
            default=Options.memory,
            metavar="MIB",
            help="for one worker (default: %(default)s)",
        )

    def add_against(self, meaning: str) -> None:
        """Add the flags for a second set of rules. `meaning` is the help text of --against."""
        self.add_argument(
            "--against", action="append", default=[], metavar="NAME|FILE", help=f"{meaning}; repeatable"
        )
        self.add_argument(
            "--against-const",
            action=_StoreConstant,
            default={},
            metavar="NAME=VALUE",
            help="a constant for the second set of rules alone; repeatable",
        )

    def add_graph_conditions(self) -> None:
        """Add --undirected and --where, the flags that select which graphs a search tries."""
        add = self.add_argument
        add("--undirected", action="store_true", help="search undirected graphs, not digraphs")
        add(
            "--where",
            action="append",
            default=[],
            metavar="NAME|FILE",
            help="a condition, such as connected or planar, or ASP of your own; repeatable",
        )

    def add_seed(self) -> None:
        self.add_argument(
            "--seed", type=int, default=0, metavar="N", help="for the generated cases (default: 0)"
        )

    def add_search(self) -> None:
        """Add the flags with which `chase check` and `chase compare` control their counterexample search."""
        add = self.add_argument
        add(
            "--time",
            type=positive(float),
            metavar="SECONDS",
            help="how long to look (default: 30, or with --count no limit)",
        )
        add("--count", type=positive(int), metavar="N", help="how many cases to try")
        self.add_seed()
        add(
            "--beyond-spec",
            action="store_true",
            help="also try duplicate edges, self-loops, no edges and equal starts",
        )
        add(
            "--out",
            default="counterexamples",
            metavar="DIR",
            help="where to save a counterexample (default: %(default)s)",
        )


def positive(kind: type[int] | type[float]) -> Callable[[str], float]:
    """Return an argparse type that accepts a finite number above 0."""

    def parse(text: str) -> float:
        """Return the text as a number above 0, or raise ArgumentTypeError."""
        try:
            if 0 < kind(text) < math.inf:
                return kind(text)
        except ValueError:
            pass
        noun = "whole number" if kind is int else "number"
        raise argparse.ArgumentTypeError(f"expected a {noun} above 0, not {text!r}")

    return parse


def options_from(args: argparse.Namespace) -> Options:
    """Return the Options that the flags of `add_problem`, `add_rules` and `add_limits` give."""
    return Options(
        variants=args.variant,
        rules=args.rules,
        constants=args.const,
        semantics=args.semantics,
        jobs=args.jobs,
        timeout=args.clingo_timeout or Options.timeout,
        memory=args.memory,
        problem=args.problem,
        cluster=vars(args).get("cluster"),
    )


def against_from(args: argparse.Namespace, options: Options) -> Options:
    """Return the Options for the second set of rules. With --against-const alone, the variants stay."""
    variants = args.against or (options.variants if args.against_const else [])
    return replace(options, variants=variants, constants={**options.constants, **args.against_const})


def open_session(options: Options) -> Session:
    """Fork some workers and return a Session. Call it before any thread starts, while forking is safe."""
    process.fork_ahead(min(options.jobs or process.available_cores(), _MAX_FORKS))
    return Session(options)


def reader_from(args: argparse.Namespace, session: Session) -> Reader:
    """Return a Reader that applies the parsed input flags."""
    return Reader(
        session,
        format=args.format,
        start=args.start,
        strict=args.strict,
        undirected=args.undirected,
        directed=args.directed,
        on_note=console.note if sys.stderr.isatty() else None,
    )


def rule_flags(options: Options) -> list[str]:
    """Return the command-line words that select the same rules as these Options."""
    flags = [("--problem", options.problem), ("--rules", options.rules), ("--semantics", options.semantics)]
    flags += [("--variant", variant) for variant in options.variants]
    flags += [("-c", f"{name}={value}") for name, value in options.constants.items()]
    return [str(word) for flag in flags if flag[1] is not None for word in flag]


def command_line(words: list[str], options: Options, solver: Sequence[str] = ()) -> str:
    """Return a chase command that runs under the same rules, quoted for the user's shell."""
    python = "python" if shutil.which("python") == sys.executable else sys.executable
    command = [python, "-m", "chase", *words, *rule_flags(options)]
    if solver:
        command += ["--", *solver]
    return list2cmdline(command) if os.name == "nt" else shlex.join(command)
