"""Print a series of cases so that the whole output is one valid file. `--only` and `find` use this."""

from collections.abc import Sequence

from chase.cli.console import console
from chase.formats import FORMATS, lp
from chase.instance import Instance
from chase.session import Session


class CaseWriter:
    """Prints each case as it comes, unless the format must first count or enclose the cases.

    `format` is a key of FORMATS, or None for the text of the session's problem. With `as_digraphs`, graph6
    output is digraph6 even where every edge goes both ways. Call `close` to print the cases that were held.
    """

    def __init__(self, session: Session, format: str | None, as_digraphs: bool = False) -> None:
        self.format = format
        self._session = session
        self._as_digraphs = as_digraphs
        self._count = 0
        self._held: list[Instance] = []

    def write(self, case: Instance) -> None:
        """Print one case, or hold it until `close` if the format needs all cases at once.

        A case that kept the text of its file is printed as that text.
        """
        self._count += 1
        if self.format == "lp":
            console.document(lp.write_case(case, self._count))
        elif self.format and case.origin.text:
            console.document(case.origin.text.removesuffix("\n") + "\n")
        elif not self._held and self._can_print_alone(case):
            console.document(self._format_cases([case]))
        else:
            self._held.append(case)

    def close(self) -> None:
        """Print the cases that were held back, as one document."""
        held, self._held = self._held, []
        if held:
            console.document(self._format_cases(held))

    def _can_print_alone(self, case: Instance) -> bool:
        """Return whether a case can be printed at once, because the format just puts cases end to end."""
        if self.format:
            return self.format in ("graph6", "json")
        if self._session.problem.one_case_a_file:
            return True
        return self._format_cases([case, case]) == 2 * self._format_cases([case])

    def _format_cases(self, cases: Sequence[Instance]) -> str:
        """Return the text of a file that holds these cases, in the output format."""
        if self.format is None:
            return self._session.problem.text_of(cases)
        if self.format == "graph6":
            from chase.formats import graph6

            return graph6.write(cases, self._as_digraphs)
        return FORMATS[self.format].write(cases)
