"""Explanations in words, as JSON and as pictures."""

import json
import os
import re
import shutil
import subprocess
import sys
from itertools import pairwise
from xml.etree import ElementTree

import networkx
import oracle
import pytest
from conftest import COMMAND, ROOT
from graphs import judge_text, random_graph, small_graphs
from hypothesis import given, strategies
from small_games import BOMB, CROSSING, NIM

import chase

INSTANCES = ROOT / "instances"
RULE_SETS = [
    [],
    ["alice-first"],
    ["endless-alice"],
    ["stuck-passes"],
    ["zombie"],
    ["fast-alice"],
    ["cops-and-robber"],
]


def plain(position):
    return position.bob, position.alice, position.turn


@given(small_graphs(), strategies.sampled_from(RULE_SETS))
def test_the_line_is_legal_and_best(case, variants):
    story, game = chase.explain(case, chase.Options(variants=variants)), oracle.Game(case, variants)
    line = list(map(plain, story.line))
    assert line[0] == (case.bob, case.alice, game.first)
    assert all(after in game.moves(before) for before, after in pairwise(line))
    assert (story.verdict, story.winner) == game.value(case.bob, case.alice)
    assert story.plies == game.plies.get(line[0])
    if story.winner:
        assert [game.plies[position] for position in line] == list(range(story.plies, -1, -1))
        assert {game.winners[position] for position in line} == {story.winner}
    else:
        assert len(set(line)) == len(line) - 1 and line[-1] in line[:-1]
        assert not game.winners.keys() & set(line)
    assert {plain(move.position): (move.winner, move.plies) for move in story.moves} == {
        move: (game.winners.get(move), game.plies[move] + 1 if move in game.plies else None)
        for move in game.moves(line[0])
    }


@pytest.mark.parametrize("size", [8, 12, 16, 20])
def test_in_a_draw_bob_answers_each_move_of_alices(size):
    graph = random_graph(size, size, 0.8, lambda a, b: (b - a) % size in (1, 2, size - 1, size - 3))
    game = oracle.Game(graph)
    start = next(start for start, (_, winner) in game.values().items() if winner is None)
    story = chase.explain(graph.starting_at(*start))
    answers = {(plain(reply.before), plain(reply.after)): reply.answer for reply in story.replies}
    covered = {before for before, _ in answers}
    assert covered >= {plain(position) for position in story.line if position.turn == "alice"}
    assert answers.keys() == {(before, after) for before in covered for after in game.moves(before)}
    for (_, after), answer in answers.items():
        assert plain(answer) in game.moves(after) and game.winners.get(plain(answer)) != "alice"
        assert not story.has_every_reply or plain(answer) in covered or plain(answer) in game.winners


@pytest.mark.parametrize(
    ("case", "flags", "headline"),
    [
        ("2 1 1 2 1 2", [], "Alice catches Bob after 1 ply."),
        ("2 1 1 2 1 1", [], "Alice catches Bob at once."),
        ("2 1 2 1 1 2", [], "Bob gets stuck at once."),
        ("3 1 1 3 1 2", [], "Alice gets stuck after 1 ply."),
        ("3 1 1 3 1 2", ["--variant", "cat-and-mouse", "-c", "hole=3"], "Bob escapes after 1 ply."),
        ("3 3 1 2 2 3 3 1 2 1", [], "Play never ends, which counts for Bob."),
        ("3 3 1 2 2 3 3 1 2 1", ["--variant", "endless-alice"], "Play never ends, which counts for Alice."),
        ("3 2 1 2 2 3 1 2", ["--rules", "win-move"], "Bob gets stuck after 2 plies."),
    ],
)
def test_each_ending_is_named(shell, case, flags, headline):
    assert shell.run("explain", *flags, stdin=case).stdout.splitlines()[1] == headline


def test_a_deep_game_is_exact_in_json_and_abridged_on_screen(shell):
    record = json.loads(shell.run("explain", INSTANCES / "deep.lp", "--json").stdout)
    assert (record["plies"], len(record["line"])) == (4804, 4805)
    assert record["line"][0] == {"bob": 98, "alice": 2, "turn": "bob"}
    screen = shell.run("explain", INSTANCES / "deep.lp").stdout
    assert "4,784 plies left out" in screen and len(screen.splitlines()) < 40


def test_case_picks_a_case(shell):
    assert shell.run("explain", INSTANCES / "contest.in", "--case", 2).stdout.startswith("Case #2: No")
    assert "the last is 3" in shell.refusal("explain", INSTANCES / "contest.in", "--case", 4)


def svg_texts(shell, name):
    return [text.text for text in ElementTree.parse(shell.folder / name).iterfind(".//{*}text")]


def test_a_picture_has_the_pieces_the_line_and_a_legend(shell):
    for name in ("a.svg", "a.PNG", "a.dot"):
        shell.run("explain", "--draw", name, stdin="3 2 1 2 2 3 2 1")
    texts = {text.strip() for text in svg_texts(shell, "a.svg")}
    assert {"Bob", "Alice", "B1", "A2", "Bob stuck", "No. Bob gets stuck after 2 plies."} <= texts
    assert (shell.folder / "a.PNG").read_bytes().startswith(b"\x89PNG")
    assert shell.read("a.dot").startswith("digraph")


def test_a_picture_of_a_large_board_says_what_it_leaves_out(shell):
    shell.run("explain", "--draw", "dense.svg", stdin=judge_text([random_graph(0, 100, 0.5)]))
    assert any("edges are left out" in text for text in svg_texts(shell, "dense.svg"))
    shell.run("explain", INSTANCES / "deep.lp", "--draw", "deep.svg")
    assert "Plies 13 to 4,792 are left out." in svg_texts(shell, "deep.svg")


def test_names_stay_text_in_a_picture(shell):
    names = ["</script><b>", 'a"]; x -> y [', "\\N \\G & &amp;", "né"]
    ring = zip(names, names[1:] + names[:1], strict=True)
    facts = "".join(
        f"edge({json.dumps(a, ensure_ascii=False)},{json.dumps(b, ensure_ascii=False)})." for a, b in ring
    )
    shell.run("explain", shell.write("a.lp", facts), "--draw", "a.svg")
    assert set(names) <= set(svg_texts(shell, "a.svg"))


def test_without_graphviz_only_svg_and_png_are_refused(shell):
    shell.write("hidden/sitecustomize.py", "import sys\nsys.modules['pygraphviz'] = None\n")
    env = {"PYTHONPATH": str(shell.folder / "hidden")}
    assert "pip install" in shell.refusal("explain", INSTANCES / "case.lp", "--draw", "a.svg", env=env)
    shell.run("explain", INSTANCES / "case.lp", "--draw", "a.dot", "--html", "a.html", env=env)
    assert "digraph" in shell.read("a.dot") and "<html" in shell.read("a.html")


def test_a_page_past_its_limit_is_refused(shell):
    assert "limit of 200" in shell.refusal("explain", "--html", "a.html", stdin="201 1 1 2 1 2", status=3)
    cops = ["--variant", "cops-and-robber", "-c", "cops=4"]
    assert "124,032 positions" in shell.refusal(
        "explain", INSTANCES / "grid.lp", *cops, "--html", "a.html", status=3
    )
    assert not (shell.folder / "a.html").exists()


def graph6(graph):
    return networkx.to_graph6_bytes(graph).decode()


@pytest.mark.parametrize(
    ("game", "constant"),
    [
        ("hunters", "hunters=2"),
        ("zero-visibility", "cops=3"),
        ("localization", "cops=2"),
        ("damage", "damage=1"),
    ],
)
def test_every_move_and_ending_of_a_shipped_game_has_a_name_of_its_own(shell, game, constant):
    flags = ["--format", "graph6", "--rules", game, "-c", constant, "--html", "a.html"]
    shell.run("explain", *flags, stdin=graph6(networkx.cycle_graph(4)))
    page = json.loads(re.search(r'<script id="data"[^>]*>(.*?)</script>', shell.read("a.html"))[1])
    for moves in page["annotations"]["labels"]:
        assert all(moves) and len(set(map(tuple, moves))) == len(moves)
    assert page["endings"] and all(name for name, _, _ in page["endings"])


def test_the_terminal_names_moves_in_words(shell):
    def explained(game, *flags):
        ring = graph6(networkx.cycle_graph(6))
        return shell.run("explain", "--format", "graph6", "--rules", game, *flags, stdin=ring).stdout

    hunters, cops = explained("hunters"), explained("zero-visibility", "-c", "cops=2")
    assert "holds fire" in hunters and re.search(r"Bob +hops", hunters)
    assert re.search(r"Alice +\d -> \d and \d -> \d", cops) and re.search(r"Bob +moves unseen", cops)
    assert "Bob has nowhere left to hide, so Alice wins" in cops and "no change" not in hunters + cops


def test_shipped_rules_are_named_without_their_folder_and_a_page_has_no_folder_at_all(shell):
    variant = shell.folder / shell.write("private-folder/v.lp", "blocked(bob,2,4).")
    flags = ["explain", INSTANCES / "case.lp", "--variant", variant]
    assert re.search(r"The rule at rules\.lp:\d+ ends", shell.run(*flags, "--html", "a.html").stdout)
    assert json.loads(shell.run(*flags, "--json").stdout)["ending_rule"]["file"] == "rules.lp"
    page = shell.read("a.html")
    assert '"v.lp:1"' in page and "private-folder" not in page and str(ROOT) not in page


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
@pytest.mark.parametrize(
    ("flag", "name"), [("--html", "a.html"), ("--draw", "a.tex"), ("--strategy", "a.json")]
)
def test_a_failed_write_leaves_the_earlier_file_whole(shell, flag, name):
    import resource

    shell.write(name, "earlier")
    done = subprocess.run(
        [*COMMAND, "explain", INSTANCES / "case.lp", flag, name],
        cwd=shell.folder,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
    )
    assert done.returncode == 2 and f"{name}: cannot write it" in done.stderr
    assert shell.read(name) == "earlier" and os.listdir(shell.folder) == [name]


def test_a_placement_is_written_in_its_vertex_and_not_drawn_as_a_loop(shell):
    flags = ["--format", "graph6", "--rules", "localization", "-c", "cops=2", "--draw", "a.dot"]
    shell.run("explain", *flags, stdin=graph6(networkx.cycle_graph(6)))
    picture = shell.read("a.dot")
    assert not re.search(r"(v\d+) -> \1\b", picture)
    assert picture.count(">A1</font>") == 2 and "A1 in a vertex: Alice goes there" in picture


PATH_OF_FIVE = "edge(V, V + 1; V + 1, V) :- V = 1..4."


def drawn_steps(dot):
    """Return the names at the two ends of each arrow that shows a move."""
    names = dict(re.findall(r"(v\d+) \[label=<<b>(.*?)</b>", dot))
    return {(names[source], names[target]) for source, target in re.findall(r"(v\d+) -> (v\d+) \[label", dot)}


def test_a_figure_draws_the_steps_that_the_labels_name(shell):
    shell.run(
        "explain",
        shell.write("g.lp", PATH_OF_FIVE),
        "--rules",
        shell.write("r.lp", CROSSING),
        "--draw",
        "a.dot",
    )
    assert drawn_steps(shell.read("a.dot")) == {("1", "3"), ("4", "2")}


def test_a_figure_does_not_guess_which_piece_went_where(shell):
    rules = shell.write("r.lp", CROSSING.replace('"->"', "to"))
    shell.run("explain", shell.write("g.lp", PATH_OF_FIVE), "--rules", rules, "--draw", "a.dot")
    assert drawn_steps(shell.read("a.dot")) == set() and shell.read("a.dot").count(">A1</font>") == 2


def test_a_figure_draws_no_step_of_a_team_that_the_rules_forbid(shell):
    # Only the cop on 1 can move, by a jump that catches Bob. Along edges, it would be 1 -> 2 and 2 -> 3.
    variant = shell.write("v.lp", "step(alice,1,3). blocked(alice,1,2; alice,2,1; alice,2,3).")
    flags = ["--variant", "cops-and-robber", "--variant", variant, "-c", "cops=2", "--start", 3, "1,2"]
    shell.run("explain", shell.write("g.lp", PATH_OF_FIVE), *flags, "--draw", "a.dot")
    assert drawn_steps(shell.read("a.dot")) == {("1", "3")}


def test_the_figure_of_a_game_without_a_board_lists_its_facts(shell):
    shell.run(
        "explain", shell.write("g.lp", "node(1..2)."), "--rules", shell.write("r.lp", NIM), "--draw", "a.svg"
    )
    texts = svg_texts(shell, "a.svg")
    assert {"{heap(1,1), heap(2,2)}", "{heap(1,1), heap(2,1)}", "{heap(1,0), heap(2,0)}"} <= set(texts)
    assert "<ellipse" not in shell.read("a.svg")


def test_opening_moves_with_one_label_show_the_facts_that_tell_them_apart(shell):
    text = shell.run(
        "explain", shell.write("g.lp", PATH_OF_FIVE), "--rules", shell.write("r.lp", BOMB)
    ).stdout
    listed = re.search(r"Alice wins in 1 ply +(.*)", text)[1]
    assert sorted(listed.split(", ")) == ["to(2)", "to(2) +used"]


def has_latex():
    """Return whether pdflatex, TikZ and pdftotext are all installed."""
    if not all(map(shutil.which, ["pdflatex", "kpsewhich", "pdftotext"])):
        return False
    return subprocess.run(["kpsewhich", "tikz.sty", "xcolor.sty"], capture_output=True).returncode == 0


@pytest.fixture
def typeset(shell):
    """Return a function that compiles the TikZ figure of `chase explain`, and returns the text of the PDF."""
    if not has_latex():
        pytest.skip(
            "needs pdflatex, TikZ and pdftotext: install the packages "
            "texlive-latex-base, texlive-latex-recommended, texlive-pictures and poppler-utils"
        )

    def compile_figure(*arguments, preamble=""):
        shell.run("explain", *arguments, "--draw", "figure.tex")
        shell.write(
            "paper.tex",
            rf"\documentclass{{article}}\usepackage{{tikz}}{preamble}"
            r"\begin{document}\resizebox{10cm}{!}{\input{figure}}\end{document}",
        )
        for command in (
            ["pdflatex", "-halt-on-error", "-interaction=batchmode", "paper"],
            ["pdftotext", "paper.pdf"],
        ):
            subprocess.run(command, cwd=shell.folder, check=True, capture_output=True)
        return shell.read("paper.txt")

    return compile_figure


def cycle_of(names):
    """Return the facts of a directed cycle through vertices with these names."""
    quoted = [json.dumps(name, ensure_ascii=False) for name in names]
    return "".join(f"edge({a},{b})." for a, b in pairwise([*quoted, quoted[0]]))


@pytest.mark.slow
@pytest.mark.parametrize("has_legend", [True, False])
def test_pdflatex_compiles_a_figure_with_greek_names_and_can_drop_its_legend(shell, typeset, has_legend):
    names = ["α", "β", "αβγδεζηθικλμνξοπρςστ", "υφχψωϵϑϕΑΒΓΔΕΖΗΘ", "ΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ", "a_1 & 50% [x]"]
    text = typeset(
        shell.write("g.lp", cycle_of(names)), preamble="" if has_legend else r"\def\chasenolegend{}"
    )
    assert shell.read("figure.tex").isascii()
    assert "β" in text and ("Play never ends" in text) == ("Shaded" in text) == has_legend


@pytest.mark.slow
def test_pdflatex_sets_dashes_and_quotes_as_they_were_typed(shell, typeset):
    names = ["a--b---c", "d!`e?`", '"f"', "g''h"]
    text = typeset(shell.write("g.lp", cycle_of(names)))
    assert [name for name in names if name not in text] == []


@pytest.mark.slow
def test_pdflatex_compiles_the_figure_of_a_game_without_a_board(shell, typeset):
    assert "heap(2,2)" in typeset(shell.write("g.lp", "node(1..2)."), "--rules", shell.write("r.lp", NIM))


def test_a_long_name_gets_a_box_in_tikz_and_a_short_one_a_circle(shell):
    shell.run("explain", shell.write("g.lp", cycle_of(["a", "a rather long name"])), "--draw", "a.tex")
    assert shell.read("a.tex").count("circle") == shell.read("a.tex").count("rounded corners") == 1


def test_a_figure_says_what_it_needs_for_other_scripts(shell):
    shell.run("explain", shell.write("g.lp", 'edge("Ж","é").'), "--draw", "a.tex")
    comment = shell.read("a.tex").partition(r"\begin")[0]
    assert "outside ASCII: é Ж" in comment and "lualatex" in comment
