"""One input of a problem that has a generator."""

from collections.abc import Sequence
from dataclasses import dataclass

from chase.crosscheck.generated.draws import Draw, RecordingRandom
from chase.crosscheck.trials import Trial, cases_in
from chase.errors import InputError, attempt
from chase.instance import Instance, Origin, altered
from chase.problems.problem import Problem


@dataclass(frozen=True)
class Input:
    text: str
    n: int | None = None  # None for an input that was not generated
    draws: Sequence[Draw] = ()
    trials: Sequence[Trial] = ()  # none until it is solved
    where: str = "an input"

    @property
    def complexity(self) -> tuple[object, ...]:
        """Every step of shrinking lowers this, so shrinking ends."""
        return len(self.text), self.n, len(self.draws), [draw.value for draw in self.draws]

    def cases(self, problem: Problem) -> list[Instance]:
        found = attempt(cases_in, problem, self.text, self.where)
        if found.error and self.n is not None:
            raise InputError(
                f"the problem's read refuses what its generate gave: {found.error}\n{self.text[:400]}"
            )
        return [altered(case, origin=Origin(self.where)) for case in found.get()]


def generated(problem: Problem, n: int, seed: int, given: Sequence[int] | None = None) -> Input:
    """The generator draws the ``given`` values first."""
    assert problem.generate
    random = RecordingRandom(seed, given)
    text = problem.generate(random, n)
    if not isinstance(text, str) or not text.strip():
        raise InputError(
            f"the problem's generate must return the text of an input, not print it; it gave {text!r:.40}"
        )
    return Input(text.removesuffix("\n") + "\n", n, random.draws, where=f"a generated input (n = {n})")
