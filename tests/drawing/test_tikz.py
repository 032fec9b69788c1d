"""Figures as TikZ, and how pdflatex sets them."""

import json
import shutil
import subprocess
from itertools import pairwise

import pytest
from small_games import NIM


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


def test_a_figure_can_be_pdf_or_tikz_and_names_are_escaped_for_latex(shell):
    shell.write("g.lp", 'edge("a_1 & 50%","\\\\input{x}"). edge("\\\\input{x}","a_1 & 50%").')
    for file in ("a.pdf", "a.tex"):
        shell.run("explain", "g.lp", "--draw", file)
    tikz = shell.read("a.tex")
    assert (shell.folder / "a.pdf").read_bytes().startswith(b"%PDF") and r"\begin{tikzpicture}" in tikz
    assert r"a\_1 \& 50\%" in tikz and r"\input" not in tikz
