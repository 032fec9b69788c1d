"""The printers of chase solve. Each chooses what to compute for a case, and prints the result."""

from pathlib import PurePath
from typing import Any, Generic, NamedTuple, TypeVar

from chase.cli.case_writer import CaseWriter
from chase.cli.console import as_json, console
from chase.errors import InputError
from chase.formats import judge
from chase.instance import Instance
from chase.result import Result
from chase.rules.validation import case_for_writing
from chase.session import Session
from chase.solving.queries import ResultQuery
from chase.solving.stream import Stream
from chase.terms import label, to_json

Value = TypeVar("Value")
_STREAM_FORMATS = ("graph6", "json")  # --json repeats the input text of a case in these formats.


class CaseLabel(NamedTuple):
    """The file and the number of a case. Number 0 marks an error that belongs to the whole file."""

    file: str | None  # None unless the command reads several files
    format: str | None  # a key of FORMATS, or None for a problem's input format
    case: int  # counted from 1 within the file

    def line(self, text: str) -> str:
        """Return a line of text output, after the file's name if there are several files."""
        return f"{self.file}: {text}" if self.file else text

    def record(self, case: Instance, **fields: object) -> str:
        """Return a line of JSON output that identifies the case and has these fields."""
        if self.format in _STREAM_FORMATS and case.origin.text:
            fields["graph"] = case.origin.text.strip()
        file = {"file": self.file} if self.file else {}
        return as_json({**file, "case": self.case, **fields})


class Printer(Generic[Value]):
    """The base of the printers. `stream` computes a value for each case, and `print` shows it."""

    stream: Stream[Value]

    def print(self, case_label: CaseLabel, case: Instance, value: Value) -> None:
        """Print the value that was computed for one case."""
        raise NotImplementedError

    def close(self) -> None:
        """Print whatever was held back until the last case."""


def _result_fields(result: Result, with_starts: bool) -> dict[str, object]:
    """Return a result's verdict and winner as JSON fields, and its starts too if ``with_starts``."""
    starts = {"bob": to_json(result.bob), "alice": to_json(result.alice)} if with_starts else {}
    return {"verdict": result.verdict, "winner": result.winner, **starts}


class VerdictPrinter(Printer[list[Result]]):
    """Prints Yes or No for each case, or with --all for each pair of starts."""

    def __init__(self, session: Session, as_json: bool, every_start: bool) -> None:
        self.as_json = as_json
        self.every_start = every_start
        query = ResultQuery(winners=as_json, every_start=every_start, verify=session.options.verify)
        self.stream = session.query_stream(query)
        # Some variants are the rules of a problem that fixes the starts, so using one alone gets a warning.
        may_warn = not every_start and not session.options.problem
        self._problem_variants = session.rules.files.problems if may_warn else ()

    def print(self, case_label: CaseLabel, case: Instance, value: list[Result]) -> None:
        """Print Yes or No for one case, or for each pair of starting vertices with --all.

        Warn if the case gives no starts although a variant in use belongs to a problem that fixes them.
        """
        if case.bob is None:
            for file, problem in self._problem_variants:
                console.warning(
                    "the case has no starts, so the players pick them; for the contest's game, "
                    f"use --problem {problem} in place of {PurePath(file).stem}"
                )
        console.result("\n".join(self._format_result(case_label, case, result) for result in value))

    def _format_result(self, case_label: CaseLabel, case: Instance, result: Result) -> str:
        """Return the line of output, as text or JSON, for one result of a case."""
        if self.as_json:
            return case_label.record(case, **_result_fields(result, self.every_start))
        starts = f"bob={label(result.bob)} alice={label(result.alice)} " if self.every_start else ""
        return case_label.line(judge.answer_line(case_label.case, starts + result.verdict))


class ProblemAnswerPrinter(Printer[list[Any]]):
    """Prints the answers in the form that the problem asks for, for --problem."""

    def __init__(self, session: Session, as_json: bool) -> None:
        from chase.answering import query_for

        self.problem = session.problem
        self.as_json = as_json
        self.stream = session.query_stream(query_for(self.problem, session.options.verify, as_json))

    def print(self, case_label: CaseLabel, case: Instance, value: list[Any]) -> None:
        """Print one case's answers in the problem's output format, or as JSON."""
        from chase.answering import format_answers, result_of, select_asked_values

        problem = self.problem
        values = select_asked_values(problem, case, value)
        texts = format_answers(problem, case, values)
        if not self.as_json:
            output = problem.printed([texts], case_label.case)
            lines = [case_label.line(line) for line in output.splitlines()]
        elif problem.output and problem.asks:  # One text answers for all of its starts.
            lines = [case_label.record(case, answer=texts[0])]
        else:
            lines = []
            for asked_value, text in zip(values, texts, strict=True):
                fields = _result_fields(result_of(asked_value), with_starts=bool(problem.asks))
                lines.append(case_label.record(case, **fields, answer=text))
        console.result("\n".join(lines))


class LeastPrinter(Printer[int | None]):
    """Prints the least value of a constant that gives the verdict No, for --least."""

    def __init__(self, session: Session, as_json: bool, name: str, low: int | None, high: int | None) -> None:
        from chase.solving.least import LeastValueSearch

        self.name = name  # of the constant
        self.as_json = as_json
        least = LeastValueSearch.from_rules(
            session.rules, session.pool, name, low, high, session.options.verify
        )
        self.stream = session.stream(least)

    def print(self, case_label: CaseLabel, case: Instance, value: int | None) -> None:
        """Print the least value of the constant at which Alice wins the case (verdict No), or "none".

        "none" means that no value in the searched range gives No.
        """
        if self.as_json:
            console.result(case_label.record(case, least=value, constant=self.name))
            return
        answer = "none" if value is None else f"{self.name}={value}"
        console.result(case_label.line(judge.answer_line(case_label.case, answer)))


class CasePrinter(Printer[list[Result]]):
    """Prints the cases that have a given verdict, each in the format that it came in, for --only."""

    def __init__(self, session: Session, verdict: str) -> None:
        if session.options.problem and session.problem.asks:
            raise InputError("--only needs one verdict for a case, and this problem's cases have several")
        self.session = session
        self.verdict = verdict
        self.stream = session.query_stream(ResultQuery(winners=False, verify=session.options.verify))
        self._writer = CaseWriter(session, None)

    def print(self, case_label: CaseLabel, case: Instance, value: list[Result]) -> None:
        """Print the case itself, in its input format, if it has the requested verdict."""
        if value[0].verdict != self.verdict:
            return
        if case_label.format != self._writer.format:
            self._writer.close()
            self._writer = CaseWriter(self.session, case_label.format)
        if case_label.format == "lp":
            case = case_for_writing(case, self.session.rules)
        self._writer.write(case)

    def close(self) -> None:
        """Print the cases that were held back because their format needs them all at once."""
        self._writer.close()
