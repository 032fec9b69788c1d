"""Shows that cases go together: in a copy of chase, that route is spoilt, and the verdicts must change."""

import pickle
import sys

SOLVE = """import chase, pickle, warnings
warnings.simplefilter("ignore")
print(*(result.verdict for result in chase.solve_many(*pickle.load(open("cases", "rb")))))"""
# Each gives one verdict throughout, and does nothing to a case that is solved alone.
SPOILERS = {
    "batch": "#defined _case/0. _verdict_is_no(Bob, Alice) :- _asked_position(Bob, Alice, Turn), _case.",
    "census": "#defined __vertex/1. "
    "_verdict_is_no(Bob, Alice) :- _asked_position(Bob, Alice, Turn), __vertex(V).",
}


def spoil(shell, route):
    shell.copy_product()
    shell.write("encodings/verdict.lp", shell.read("encodings/verdict.lp") + SPOILERS[route])
    shell.record_digests()


def spoilt_verdicts(shell, route, cases, options):
    spoil(shell, route)
    shell.write("cases", pickle.dumps((cases, options)))
    shell.command = [sys.executable, "-c", SOLVE]
    return shell.run().stdout.split()
