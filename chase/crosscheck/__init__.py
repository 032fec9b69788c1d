"""Differential testing: find a test on which two implementations disagree, and shrink it.

check.py tests a user's solver against clingo's answers, and compare.py tests one rule set against another.
Both take these steps, and pass one record from step to step, the TestCase of testcase.py.

1. Make tests. generators/ has one generator for problems on graphs and one for problems with a `generate`.
   plan.py divides their tests into stages: tiny, small, medium, large, at the limits, and long games.
2. Compute the expected answers with clingo (oracle.py).
3. Share the time between the stages (scheduler.py). The scheduler drives steps 1 and 2, and has the deadline.
4. Run the subject on each batch of tests (search.py). The subject is a solver (solver/) or a second rule set
   (rule_set_subject.py). coverage.py records what was tried, and search.py says whether that is enough.
5. Shrink the first failure (shrink.py). For a solver, also guess at the bug (solver/diagnose.py).

test_sets.py takes steps 1 to 3 and divides the tests into files. Start reading at check.Check."""
