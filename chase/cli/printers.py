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
_STREAM_FORMATS = ("graph6", "json")  # --json repeats the text of these cases


class CaseLabel(NamedTuple):
    """The file and the number of a case. Number 0 marks an error that belongs to the whole file."""

    file: str | None  # only where there are several
    format: str | None
    case: int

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
        raise NotImplementedError

    def close(self) -> None:
        """Print whatever was held back until the last case."""
        pass


def _result_fields(result: Result, with_starts: bool) -> dict[str, object]:
    """Return the JSON fields of a result, with the starts if `names_starts` is set."""
    starts = {"bob": to_json(result.bob), "alice": to_json(result.alice)} if with_starts else {}
    return {"verdict": result.verdict, "winner": result.winner, **starts}


class VerdictPrinter(Printer[list[Result]]):
    """Prints Yes or No for each case, or with --all for each pair of starts."""

    def __init__(self, session: Session, as_json: bool, every_start: bool) -> None:
        self.as_json, self.every_start = as_json, every_start
        self.stream = session.query_stream(ResultQuery(as_json, every_start, session.options.verify))
        # These variants are the rules of a problem, which fixes the starts.
        self._problems = () if every_start or session.options.problem else session.rules.files.problems

    def print(self, case_label: CaseLabel, case: Instance, value: list[Result]) -> None:
        if case.bob is None:
            for file, problem in self._problems:
                console.warning(
                    "the case has no starts, so the players pick them; for the contest's game, "
                    f"use --problem {problem} in place of {PurePath(file).stem}"
                )
        console.result("\n".join(self._format_result(case_label, case, result) for result in value))

    def _format_result(self, case_label: CaseLabel, case: Instance, result: Result) -> str:
        if self.as_json:
            return case_label.record(case, **_result_fields(result, self.every_start))
        starts = f"bob={label(result.bob)} alice={label(result.alice)} " if self.every_start else ""
        return case_label.line(judge.answer_line(case_label.case, starts + result.verdict))


class ProblemAnswerPrinter(Printer[list[Any]]):
    """Prints the answers in the form that the problem asks for, for --problem."""

    def __init__(self, session: Session, as_json: bool) -> None:
        from chase.answering import query_for

        self.problem, self.as_json = session.problem, as_json
        self.stream = session.query_stream(query_for(self.problem, session.options.verify, as_json))

    def print(self, case_label: CaseLabel, case: Instance, value: list[Any]) -> None:
        from chase.answering import format_answers, result_of, select_asked_values

        problem = self.problem
        values = select_asked_values(problem, case, value)
        texts = format_answers(problem, case, values)
        if not self.as_json:
            lines = list(map(case_label.line, problem.printed([texts], case_label.case).splitlines()))
        elif problem.output and problem.asks:  # One text answers for all of its starts.
            lines = [case_label.record(case, answer=texts[0])]
        else:
            results = zip(map(result_of, values), texts, strict=True)
            lines = [
                case_label.record(case, **_result_fields(r, bool(problem.asks)), answer=text)
                for r, text in results
            ]
        console.result("\n".join(lines))


class LeastPrinter(Printer[int | None]):
    """Prints the least value of a constant that gives the verdict No, for --least."""

    def __init__(self, session: Session, as_json: bool, name: str, low: int | None, high: int | None) -> None:
        from chase.solving.least import LeastValueSearch

        self.name, self.as_json = name, as_json
        least = LeastValueSearch.of(session.rules, session.pool, name, low, high, session.options.verify)
        self.stream = session.stream(least)

    def print(self, case_label: CaseLabel, case: Instance, value: int | None) -> None:
        text = case_label.line(
            judge.answer_line(case_label.case, "none" if value is None else f"{self.name}={value}")
        )
        console.result(case_label.record(case, least=value, constant=self.name) if self.as_json else text)


class CasePrinter(Printer[list[Result]]):
    """Prints the cases that have a given verdict, each in the format that it came in, for --only."""

    def __init__(self, session: Session, verdict: str) -> None:
        if session.options.problem and session.problem.asks:
            raise InputError("--only needs one verdict for a case, and this problem's cases have several")
        self.session, self.verdict = session, verdict
        self.stream = session.query_stream(ResultQuery(winners=False, verify=session.options.verify))
        self._writer = CaseWriter(session, None)

    def print(self, case_label: CaseLabel, case: Instance, value: list[Result]) -> None:
        if value[0].verdict != self.verdict:
            return
        if case_label.format != self._writer.format:
            self._writer.close()
            self._writer = CaseWriter(self.session, case_label.format)
        if case_label.format == "lp":
            case = case_for_writing(case, self.session.rules)
        self._writer.write(case)

    def close(self) -> None:
        self._writer.close()
