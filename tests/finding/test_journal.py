"""find --resume: a journal loses no graph, serves only its own search, and lets each run get further."""

import json
import os
import re
import sys
from contextlib import closing
from itertools import combinations, islice
from random import Random

import pytest
from censuses import canonical, every_graph, verdict_of
from conftest import FAULTS, named, slow
from processes import INTERRUPT_PARENT, inject_into_workers, jump_clock_after_output

import chase

NO_TIME = ["--time", "0.000000001"]  # This has passed before the first cube can start.
ONE_COP = ["find", "--verdict", "no", "--undirected", "--variant", "cops-and-robber", "--resume", "journal"]
ALL_ON_FIVE = [*ONE_COP, "--vertices", 5, "--all"]


def read_records(shell):
    return [json.loads(line) for line in shell.read("journal").splitlines()]


def write_records(shell, rows):
    shell.write("journal", "".join(json.dumps(row) + "\n" for row in rows))


def leave_first_cube_unfinished(shell):
    """Run ALL_ON_FIVE, and rewrite its journal as if all but the first of five cubes had finished.

    Return all the graphs, and those of the finished cubes.
    """
    graphs = shell.run(*ALL_ON_FIVE).stdout.split()
    header, release, *_, whole = read_records(shell)
    assert (whole["cube"], whole["parts"]) == ("", [])
    parts = {"1111": [], "1110": [], "110": [], "10": [], "0": []}
    for graph in whole["found"]:
        bits = "".join(str(int(list(edge) in graph["edges"])) for edge in combinations(range(5), 2))
        parts[next(part for part in parts if bits.startswith(part))].append(graph)
    finished = [{**whole, "cube": cube, "found": matches} for cube, matches in list(parts.items())[1:]]
    write_records(shell, [header, release, {**whole, "parts": list(parts), "found": []}, *finished])
    # In graph6, the edge from 0 to 4 is the first bit of the second byte of edges.
    later = [graph for graph in graphs if not (ord(graph[2]) - 63) & 32]
    assert 0 < len(later) < len(graphs)
    return graphs, later


def test_graphs_that_wait_for_an_earlier_cube_are_printed_when_the_time_is_up(shell):
    graphs, later = leave_first_cube_unfinished(shell)
    done = shell.run(*ALL_ON_FIVE, *NO_TIME, status=3)
    assert sorted(done.stdout.split()) == sorted(later)
    assert f"{len(later)} on 5 vertices may not be all (80% of" in done.stderr
    assert sorted(shell.run(*ALL_ON_FIVE).stdout.split()) == sorted(graphs)


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_graphs_that_wait_for_an_earlier_cube_are_printed_at_ctrl_c(shell):
    _, later = leave_first_cube_unfinished(shell)
    done = shell.run(*ALL_ON_FIVE, status=130, env=inject_into_workers(shell, "cube", INTERRUPT_PARENT))
    assert sorted(done.stdout.split()) == sorted(later)
    assert f"{len(later)} on 5 vertices may not be all" in done.stderr


def test_a_stopped_search_does_not_report_the_progress_of_the_size_before(shell):
    flags = ["find", "--verdict", "yes", "--where", "connected", *ONE_COP[3:]]
    shell.run(*flags)
    write_records(shell, [row for row in read_records(shell) if "vertices 0..3" not in row.get("search", "")])
    message = shell.refusal(*flags, *NO_TIME, status=3)
    assert "there is none on 1 to 3 vertices, and n = 4 is still open (0% of" in message


def first_graphs(count, journal, verdict, options, **arguments):
    """Run find --all with a journal, stop it after ``count`` graphs, and return those."""
    with closing(chase.find(verdict, options, all=True, resume=journal, **arguments)) as graphs:
        return [(tuple(case.edges), case.bob, case.alice) for case in islice(graphs, count)]


@pytest.mark.parametrize(
    ("options", "arguments"),
    [
        pytest.param({"semantics": "factored"}, {"vertices": 3}, id="one by one"),
        pytest.param(
            {"variants": ["cops-and-robber"]},
            {"undirected": True, "vertices": 5},
            id="symbolic graph",
            marks=slow,
        ),
        pytest.param({"problem": "gym-100548h"}, {"vertices": 3}, id="free starts", marks=slow),
    ],
)
def test_any_lines_of_many_stopped_runs_give_the_same_graphs(tmp_path, options, arguments):
    journal, options, random = tmp_path / "journal", chase.Options(**options), Random(0)
    expected = first_graphs(None, None, "no", options, **arguments)
    counts = sorted(random.sample(range(1, len(expected)), 3))
    for count in counts:
        size_before = journal.stat().st_size if journal.exists() else 0
        assert first_graphs(count, journal, "no", options, **arguments) == expected[:count]
        assert journal.stat().st_size > size_before, "this run got no further"
    header, *lines = journal.read_text().splitlines(keepends=True)
    for dropped in range(len(lines)):
        journal.write_text("".join([header, *lines[:dropped], *lines[dropped + 1 :]]))
        assert first_graphs(None, journal, "no", options, **arguments) == expected


HUNTERS = ["find", "--verdict", "no", "--undirected", "--where", "connected", "--rules", "hunters"]
HUNTERS += ["--resume", "journal"]
CONNECTED_GRAPHS_ON_SIX_VERTICES = 112


def test_a_game_by_moves_gives_its_first_graph_at_once_and_saves_it(shell):
    flags = [*HUNTERS, "-c", "hunters=2", "--vertices", 7]
    (graph,) = shell.run(*flags, "--time", 500).stdout.split()
    *_, solved = read_records(shell)
    assert [solved["first"]] == [solved["last"]] == solved["found"], "it went on past the first graph"
    assert shell.run(*flags, *NO_TIME).stdout.split() == [graph]


@slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs sh")
def test_each_run_that_runs_out_of_time_gets_further_and_reports_true_progress(shell):
    """Five hunters win on every graph of six vertices, so the graphs printed measure the work done.

    The time runs out when a run has printed 25 new graphs, however fast the machine is.
    """
    flags = [*HUNTERS, "-c", "hunters=5", "--vertices", 6, "--all", "--time", 500]
    shell.command = ["sh", "-c", 'exec "$@" > graphs', "sh", *shell.command]
    earlier = ""
    for _ in range(3):
        env = jump_clock_after_output(shell, len(earlier) + 24 * len("E???\n"))
        message = shell.run(*flags, env=env, status=3).stderr
        printed = shell.read("graphs")
        assert printed.startswith(earlier) and len(printed) > len(earlier)
        percent = int(re.search(r"ran out\s.*\((\d+)% of that size", message)[1])
        # The search also solves some renamed copies, which it counts but does not print.
        assert percent == pytest.approx(100 * len(printed.split()) / CONNECTED_GRAPHS_ON_SIX_VERTICES, abs=10)
        # A run that started afresh would solve the same graphs, and so save them again.
        saved = [str(graph) for record in read_records(shell) for graph in record.get("found", [])]
        assert len(set(saved)) == len(saved) >= len(printed.split())
        earlier = printed
    shell.run(*flags)
    assert shell.read("graphs").startswith(earlier)
    assert len(set(shell.read("graphs").split())) == CONNECTED_GRAPHS_ON_SIX_VERTICES


def test_a_graph_that_the_journal_has_solved_is_not_solved_again(shell):
    """The rules fail on each graph with an edge, so only the journal lets this search finish."""
    shell.write("v.lp", 'error("solved") :- edge(U,V).')
    flags = ["find", "--verdict", "no", "--variant", "v.lp", "--semantics", "factored", "--undirected"]
    flags += ["--vertices", 2, "--all", "--resume", "journal"]
    assert shell.run(*flags, status=2).stdout == "A?\n"
    *start, solved = read_records(shell)
    write_records(shell, [*start, {**solved, "last": {"edges": [[0, 1]], "starts": [None, None]}}])
    assert shell.run(*flags).stdout == "A?\n"


STORED = FAULTS / "search/format-1"


def test_a_stored_journal_of_format_1_can_be_finished(shell):
    """The file pins the format. It has a split, a finished cube and a range, and names another release."""
    shell.write("journal", (STORED / "journal.jsonl").read_bytes())
    flags = ["find", "--verdict", "no", "--rules", STORED / "game.lp", "--vertices", 3, "--all", "--json"]
    flags += ["--resume", "journal"]

    def classes(done):
        rows = map(json.loads, done.stdout.splitlines())
        return sorted(canonical(row["edges"], 3, ()) for row in rows if "edges" in row)

    stored = {
        canonical(graph["edges"], 3, ()) for row in read_records(shell) for graph in row.get("found", [])
    }
    wins = {canonical(g, 3, ()) for g in every_graph(3, False) if verdict_of(g, 3, [], None, {}) == "No"}
    assert stored < wins
    assert classes(shell.run(*flags, *NO_TIME, status=3)) == sorted(stored)
    assert classes(shell.run(*flags)) == sorted(wins)


@pytest.mark.parametrize(
    ("change", "words"),
    named(
        verdict=({"verdict": "yes"}, "--verdict differs"),
        direction=({"undirected": True}, "--undirected differs"),
        starts=({"start": (0, 1)}, "--start differs"),
        sizes=({"vertices": 3}, "--vertices differs"),
        no_condition=({"where": []}, "--where differs"),
        another_condition=({"where": ["regular"]}, "it does not use regular.lp"),
        against=({"against": chase.Options()}, "--against differs"),
        constant=({"constants": {"rounds": 3}}, "it has -c rounds=2"),
        constant_of_a_condition=({"constants": {"rounds": 2, "degree": 1}}, "it has no -c"),
        more_variants=({"variants": ["deadline", "alice-first"]}, "it does not use alice-first.lp"),
        semantics=({"semantics": "wellfounded"}, "--semantics differs"),
    ),
)
def test_a_journal_is_refused_for_another_search(tmp_path, change, words):
    def search(variants=("deadline",), constants=None, semantics=None, **arguments):
        options = chase.Options(variants=variants, constants=constants or {"rounds": 2}, semantics=semantics)
        arguments = {"verdict": "no", "vertices": 2, "where": ["max-degree"], **arguments}
        return list(chase.find(options=options, resume=tmp_path / "journal", **arguments))

    search()
    before = (tmp_path / "journal").read_bytes()
    with pytest.raises(chase.InputError, match=f"journal of another search \\({words}\\)"):
        search(**change)
    assert (tmp_path / "journal").read_bytes() == before


def test_rules_count_by_their_statements_and_not_by_their_comments_or_names(tmp_path):
    def search(name, text):
        (tmp_path / name).write_text(text)
        (tmp_path / "main.lp").write_text(f'#include "{name}".')
        options = chase.Options(variants=[tmp_path / "main.lp"])
        return list(chase.find("no", options, vertices=2, resume=tmp_path / "journal"))

    rule = 'caught(B,A) :- node(B), node(A), "a b" = "a b".'
    graphs = search("v.lp", rule)
    assert search("w.lp", f"% A comment.\n\n{rule}".replace(":- ", ":-\n    ")) == graphs != []
    with pytest.raises(chase.InputError, match=r"v\.lp has changed"):
        search("v.lp", rule.replace('"a b".', '"a  b".'))


def test_including_one_of_chases_files_makes_another_search(tmp_path):
    def search(include):
        options = chase.Options(
            variants=[chase.Program(f"{include} #const cops = 2. first(alice) :- cops > 0.")]
        )
        return list(chase.find("no", options, vertices=2, resume=tmp_path / "journal"))

    search("")
    with pytest.raises(chase.InputError, match="an #include of one of chase's own files differs"):
        search('#include "internal/teams_and_memory/teams.lp".')


@slow
def test_an_edit_to_chases_own_files_is_noticed_and_a_new_release_is_not_one(shell):
    def append(name, text):
        shell.write(name, shell.read(name) + text)

    shell.copy_product()
    graphs, _ = leave_first_cube_unfinished(shell)
    append("encodings/symmetry.lp", "__unused.\n")
    assert "encodings have been edited" in shell.refusal(*ALL_ON_FIVE)
    append("chase/__init__.py", '__version__ = "99"\n')
    assert sorted(shell.run(*ALL_ON_FIVE).stdout.split()) == sorted(graphs)
    append("encodings/symmetry.lp", ":- __chosen(U, V).\n")
    assert "encodings have been edited" in shell.refusal(*ALL_ON_FIVE)
    append("chase/__init__.py", '__version__ = "100"\n')
    append("encodings/variants/cops-and-robber.lp", "endless(alice).\n")
    assert "cops-and-robber.lp has changed" in shell.refusal(*ALL_ON_FIVE)


# As release 0.4.0 wrote it, and then was killed.
JOURNAL_OF_0_4_0 = (
    '{"chase": "journal", "question": "019bae2f1d5835cbe69da63d318338c9beb1087749daca107c3835c34e77a34a"}\n'
    '{"search": "2 vertices", "cube": "", "found": [{"edges": [], "starts": [nu'
)


@pytest.mark.parametrize(
    ("content", "words"),
    named(
        of_0_4_0=(JOURNAL_OF_0_4_0, "finish the search with chase 0.4.0"),
        of_a_later_format=('{"chase": "journal", "format": 2}\n{"cut', "has format 2"),
        notes=("mine", "not a journal"),
        other_json=('{"chase": 1}\n[]\n', "not a journal"),
        a_list=("[1]\n", "not a journal"),
    ),
)
def test_a_file_that_cannot_be_resumed_is_left_untouched(tmp_path, content, words):
    (tmp_path / "journal").write_bytes(content.encode())
    with pytest.raises(chase.InputError, match=words):
        list(chase.find("no", vertices=2, resume=tmp_path / "journal"))
    assert (tmp_path / "journal").read_bytes() == content.encode()


def test_a_journal_must_be_a_file(tmp_path):
    for path in (tmp_path, os.devnull):
        with pytest.raises(chase.InputError, match="--resume"):
            list(chase.find("no", vertices=2, resume=path))


def test_a_corrupt_line_is_named_and_an_editor_may_remove_it(tmp_path):
    journal = tmp_path / "journal"
    graphs = list(chase.find("no", vertices=2, all=True, resume=journal))
    *start, last = journal.read_text().splitlines()
    journal.write_text("\n".join([*start, last.replace('"parts": []', '"parts": ["x"]'), ""]))
    with pytest.raises(chase.InputError, match=f"journal:{len(start) + 1}: this line .* is corrupt"):
        list(chase.find("no", vertices=2, all=True, resume=journal))
    journal.write_bytes("\r\n".join([*start, "", ""]).encode("utf-8-sig"))
    assert list(chase.find("no", vertices=2, all=True, resume=journal)) == graphs


@pytest.mark.skipif(sys.platform == "win32", reason="needs ulimit")
def test_a_failed_write_names_the_journal_and_loses_nothing(shell):
    plain = shell.command
    # Two blocks hold the header, and only a part of the line with the graphs.
    shell.command = ["sh", "-c", 'ulimit -f 2; exec "$@"', "sh", *plain]
    failed = shell.run(*ALL_ON_FIVE, status=2, env={"PYTHONDONTWRITEBYTECODE": "1"})
    assert "--resume journal: cannot write to the journal: File too large" in failed.stderr
    assert "that is all" not in failed.stderr
    shell.command = plain
    resumed = shell.run(*ALL_ON_FIVE).stdout
    (shell.folder / "journal").unlink()
    assert resumed == shell.run(*ALL_ON_FIVE).stdout != ""


ALL_ON_EIGHT = [*ONE_COP, "--where", "connected", "--vertices", 8, "--all"]


@slow
def test_a_journal_that_is_cut_anywhere_gives_the_same_graphs(shell):
    whole = sorted(shell.run(*ALL_ON_EIGHT).stdout.split())
    journal = shell.read("journal")
    assert len(whole) == 3791 and journal.count("\n") > 3
    for length in (10, len(journal) // 2, len(journal) - 1):
        shell.write("journal", journal[:length])
        assert sorted(shell.run(*ALL_ON_EIGHT, "--jobs", 1 + length % 2).stdout.split()) == whole
