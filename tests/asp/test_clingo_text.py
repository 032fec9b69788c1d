"""chase reads .lp text as stock clingo does."""

import clingo
import pytest
from hypothesis import given, settings, strategies

import chase

TERMS = [
    *("a", "a()", "'a", "_'b", "x1'", "-a", "-(1,2)", "(1,)", "(a,(b,2))", 'f(g(1),"x")', "#inf"),
    *("0x10", "0b11", "0o17", "-2147483648", "2147483647", "1+2", "(1;2)", "3..4"),
    *(f'"{text}"' for text in ("%", "%*", "*%", "#!", "a.b", '\\"', "\\\\", "\\n", "#show.", "é", "", "1")),
]
GAPS = [
    *("", " ", "\n", "\t", "\r\n"),
    *('% edge(8,9). "\n', '#! #include "more.lp".\n', "% %* é\n", "#!%*\n"),
    *("%* edge(8,9). *%", "%* %* nested *% #show. *%", '%* " *%', "%* % *%\n*%", "%*\n#! *%"),
]
term = strategies.sampled_from(TERMS)
STATEMENTS = strategies.one_of(
    strategies.tuples(term, term).map(lambda ends: ["edge", "(", ends[0], ",", ends[1], ")", "."]),
    strategies.sampled_from([["#include", '"more.lp"', "."], ["#program", " base", "."]]),
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("text")
    (folder / "more.lp").write_text("edge(5,6).")
    return folder


@settings(max_examples=200)
@given(strategies.lists(STATEMENTS, max_size=4), strategies.randoms(use_true_random=True))
def test_the_same_facts_from_odd_text(folder, statements, random):
    tokens = [token for statement in statements for token in statement]
    text = "".join(random.choice(GAPS) + token for token in tokens) + " edge(0,1)."
    (folder / "a.lp").write_bytes(text.encode())
    control = clingo.Control(["--warn=none"])
    control.load(str(folder / "a.lp"))
    control.ground()
    expected = {tuple(map(plain, atom.symbol.arguments)) for atom in control.symbolic_atoms}
    assert set(chase.read(folder / "a.lp")[0].edges) == expected


def plain(symbol):
    if symbol.type == clingo.SymbolType.String:
        return symbol.string
    return symbol.number if symbol.type == clingo.SymbolType.Number else chase.Term(str(symbol))


def test_a_term_has_clingos_spelling():
    assert chase.Term("f( a() , 0x10 )") == chase.Term("f(a,16)")


def test_an_include_is_looked_for_beside_the_file_and_then_in_the_working_directory(shell):
    shell.write("sub/a.lp", '#include "edges.lp". start(bob,1). start(alice,2).')
    shell.write("edges.lp", "edge(1,2).")
    done = shell.run("sub/a.lp")
    assert (done.stdout, done.stderr) == ("Case #1: No\n", "")
    shell.write("sub/edges.lp", "edge(1,3). edge(3,2).")
    done = shell.run("sub/a.lp")
    assert done.stdout == "Case #1: Yes\n" and "stock clingo would take" in done.stderr
