"""Breaks the shared solving of cases in a copy of chase. If the verdicts change, the cases were shared."""

import pickle
import sys

SOLVE = """import chase, pickle, warnings
warnings.simplefilter("ignore")
print(*(result.verdict for result in chase.solve_many(*pickle.load(open("cases", "rb")))))"""
# Each gives one verdict throughout, and does nothing to a case that is solved alone.
BREAKING_RULES = {
    "batch": "#defined _case/0. _verdict_is_no(Bob, Alice) :- _asked_position(Bob, Alice, Turn), _case.",
    "census": "#defined __vertex/1. "
    "_verdict_is_no(Bob, Alice) :- _asked_position(Bob, Alice, Turn), __vertex(V).",
}


def break_route(shell, route):
    shell.copy_product()
    shell.write("encodings/verdict.lp", shell.read("encodings/verdict.lp") + BREAKING_RULES[route])
    shell.record_digests()


def verdicts_with_broken_route(shell, route, cases, options):
    break_route(shell, route)
    shell.write("cases", pickle.dumps((cases, options)))
    shell.command = [sys.executable, "-c", SOLVE]
    return shell.run().stdout.split()
