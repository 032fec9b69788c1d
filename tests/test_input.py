"""Files as people save them, and bad input."""

import json

import networkx
import oracle
import pytest
from conftest import ROOT
from graphs import judge_text, random_graph, values

import chase

GRAPHML = """<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<graph edgedefault="directed">
<node id="1"/><node id="2"/><node id="3"/>
<edge source="1" target="2"/>
<edge source="2" target="3" directed="false"/>
</graph></graphml>
"""
CLEAN = {
    "a.in": "2\n3 3\n1 2\n2 3\n3 1\n2 1\n3 2\n1 2\n2 3\n2 1\n",
    "a.lp": '% Café ☕\nedge(1,"né").\nedge("né",3).\nstart(bob,"né"). start(alice,1).\n',
    "a.g6": ">>graph6<<Bw\nCF\n",
    "a.json": "[[1],\n [0, 2],\n []]\n",
    "a.graphml": GRAPHML,
}
SAVINGS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "blank lines and tabs": lambda text: ("\n" + text.replace("\n", " \t\n\n")).encode(),
    "no last line end": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", CLEAN)
def test_a_file_as_saved_reads_like_a_clean_one(tmp_path, name, saving):
    clean, saved = tmp_path / name, tmp_path / f"saved{name.upper()}"
    clean.write_text(CLEAN[name], encoding="utf-8")
    saved.write_bytes(SAVINGS[saving](CLEAN[name]))
    assert chase.read(saved) == chase.read(clean) != []


def test_judge_output_is_exact(shell):
    cases = [random_graph(seed, 6, 0.3) for seed in range(30)]
    expected = "".join(f"Case #{k}: {oracle.verdict(case)}\n" for k, case in enumerate(cases, 1))
    assert shell.run("--jobs", 3, stdin=judge_text(cases)).stdout == expected
    assert shell.run("-", stdin=judge_text(cases).replace("\n", " ")).stdout == expected


def test_several_files_are_named(shell):
    shell.write("lone", "3 2\n1 2\n2 3\n2 1\n")
    output = shell.run("lone", shell.write("a.in", CLEAN["a.in"])).stdout
    assert output == "lone: Case #1: No\na.in: Case #1: Yes\na.in: Case #2: No\n"


def test_a_vertex_may_share_its_name_with_a_constant(shell):
    shell.write("a.lp", "edge(speed,bob;bob,hole;hole,k;k,speed). start(bob,bob). start(alice,speed).")
    assert shell.run("a.lp", "--all", "--variant", "fast-alice").stdout.count("bob=speed ") == 4
    assert shell.verdicts("a.lp", "--variant", "fast-alice", "-c", "speed=1") == ["Yes"]


def test_an_instance_takes_constants(shell):
    grid = [ROOT / "instances/grid.lp", "--variant", "cops-and-robber"]
    assert shell.verdicts(*grid) == ["Yes"]
    assert shell.verdicts(*grid, "-c", "side=1") == ["No"]


def test_graph_formats_give_the_right_edges(tmp_path):
    graph = networkx.gnp_random_graph(70, 0.1, seed=1)
    (tmp_path / "a.g6").write_bytes(networkx.to_graph6_bytes(graph, header=False))
    (tmp_path / "a.s6").write_bytes(networkx.to_sparse6_bytes(graph))
    networkx.write_graphml(graph, tmp_path / "a.graphml")
    for name in ("a.g6", "a.s6", "a.graphml"):
        (case,) = chase.read(tmp_path / name)
        assert set(case.edges) == set(graph.to_directed().edges)
    (tmp_path / "a.d6").write_text(">>digraph6<<&CW@G\n")
    assert set(chase.read(tmp_path / "a.d6")[0].edges) == {(0, 1), (0, 2), (2, 3), (3, 2)}
    (tmp_path / "b.graphml").write_text(GRAPHML)
    assert set(chase.read(tmp_path / "b.graphml")[0].edges) == {(1, 2), (2, 3), (3, 2)}


STARTS = "start(bob,1). start(alice,2).\n"


@pytest.mark.parametrize(
    ("name", "text", "line", "words"),
    [
        ("a.in", "", 1, "empty"),
        ("a.in", "1\n3 2\n1 2\n", 3, "cut short"),
        ("a.in", "1\n2 1\n1 2\n1 2\n7\n", 5, "left over"),
        ("a.in", "1\n2 1\n1 3\n1 2\n", 3, "out of range 1..2"),
        ("a.in", "1\n2 1\n0 1\n1 2\n", 3, "0-based"),
        ("a.in", "1\n2 1\n1 4294967297\n1 2\n", 3, "32-bit"),
        ("a.in", "1\n2 1\n1 x\n1 2\n", 3, "'x'"),
        ("a.lp", "% nothing\n", 1, "empty"),
        ("a.lp", "node(1..2).\nedge(1,3).\n" + STARTS, 2, "not among the declared nodes"),
        ("a.lp", "edge(1,2).\n" + STARTS + "start(bob,2).", 3, "two starts"),
        ("a.lp", "edge(1,2).\nstart(bob,1).", 2, "only one player"),
        ("a.lp", STARTS + "edge(1,4294967298).", 2, "32-bit"),
        ("a.lp", STARTS + "edge(1,“b”).", 2, "curly quote"),
        ("a.lp", STARTS + "edge(1,café).", 2, "quotes"),
        ("a.lp", STARTS + "edge(1,2).\negde(2,1).", 3, "did you mean edge/2"),
        ("a.lp", STARTS + "edge(1,2).\nedge(2,1,5).", 3, "did you mean edge/2"),
        ("a.lp", STARTS + "edge(1,2).\n{ edge(2,1) }.", 3, "plain facts"),
        ("a.lp", STARTS + "edge(1,2).\n:- edge(1,2).", 3, "contradicts"),
        ("a.lp", STARTS + 'edge(1,2).\nverdict("Yes").', 3, "forge"),
        ("a.lp", STARTS + "edge(1,2).\nspared(2,2).", 3, "forge"),
        ("a.lp", STARTS + "edge(1,2).\n#show.", 3, "forge or hide"),
        ("a.lp", STARTS + "edge(1,2).\nedge(2,", 3, "middle of a statement"),
        ("a.g6", "\nB\n", 2, "cut short"),
        ("a.g6", "1 2\n", 1, "not graph6"),
        ("a.json", "[[1],\n[2]]", 2, "1-based"),
        ("a.json", "[[1],\n[0]", 2, "cut short"),
        ("a.json", '{"nodes": 3}', 1, "adjacency lists"),
        ("a.graphml", GRAPHML.replace('target="2"', 'target="9"'), 4, "no <node> declares"),
        ("a.graphml", GRAPHML[:-20], 5, "cut short"),
    ],
)
def test_bad_input_is_refused_at_its_line(shell, name, text, line, words):
    message = shell.refusal_here(shell.write(name, text))
    assert f"{name}:{line}:" in message
    assert words in message


def test_a_missing_file_and_a_folder(shell):
    assert "absent.lp: cannot read it" in shell.refusal("absent.lp")
    assert "folder" in shell.refusal(".")


def test_a_script_is_never_run(shell):
    shell.write("a.lp", "#script (python)\nopen('ran', 'w')\n#end.\nedge(1,2)." + STARTS)
    assert "a.lp:1: #script" in shell.refusal("a.lp")
    assert not (shell.folder / "ran").exists()


def test_an_unread_fact_only_warns(shell):
    done = shell.run(shell.write("a.lp", "edge(1,2). colour(1,red).\n" + STARTS))
    assert done.stdout == "Case #1: No\n"
    assert "warning: a.lp:1: no rule reads colour/2" in done.stderr


def test_verdicts_before_a_bad_case_stand(shell):
    done = shell.run(stdin="2\n2 1\n1 2\n1 2\n2 1\n1 5\n1 2\n", status=2)
    assert done.stdout == "Case #1: No\n"
    assert "<stdin>:6:" in done.stderr


@pytest.mark.parametrize(
    ("case", "words"),
    [
        ("2 2 1 2 1 2 1 2", "duplicate"),
        ("2 1 1 1 1 2", "self-loop"),
        ("2 0 1 2", "m = 0"),
        ("2 1 1 2 1 1", "both players"),
    ],
)
def test_strict_holds_cases_to_the_contests_limits(shell, case, words):
    assert len(shell.verdicts(stdin=case)) == 1
    assert words in shell.refusal("--strict", stdin=case)


def test_start_replaces_the_starts(shell):
    output = shell.run(ROOT / "instances/case.lp", "--start", 4, 1, "--json").stdout
    assert json.loads(output) == {"case": 1, "verdict": "No", "winner": "alice"}
    assert "not a vertex" in shell.refusal(ROOT / "instances/case.lp", "--start", 9, 1)


def test_convert_goes_there_and_back(shell):
    shell.write("all.lp", shell.run("convert", shell.write("a.in", CLEAN["a.in"]), "--to", "lp").stdout)
    assert shell.run("convert", "all.lp", "--to", "judge").stdout == CLEAN["a.in"]


def test_names_stay_text_on_their_way_to_clingo():
    names = ['a"). caught(1,1). node("', "back\\slash", "two\nlines", "%* no comment", "#script"]
    ring = chase.Instance(names, list(zip(names, names[1:] + names[:1], strict=True)))
    results = chase.solve_starts(ring)
    assert [(result.bob, result.alice) for result in results] == [(b, a) for b in names for a in names]
    assert sum(result.verdict == "No" for result in results) == 10


def test_any_ground_term_is_a_vertex():
    names = [-1, chase.Term("(1,2)"), chase.Term("(1,)"), chase.Term("-a"), chase.Term("f(g(1),2)"), "", 0]
    graph = random_graph(1, len(names), 0.4)
    named = chase.Instance(names, [(names[a - 1], names[b - 1]) for a, b in graph.edges])
    expected = {(names[b - 1], names[a - 1]): value for (b, a), value in oracle.Game(graph).values().items()}
    assert values(named) == expected
