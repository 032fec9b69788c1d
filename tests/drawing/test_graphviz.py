"""Figures that Graphviz renders, and what works without it."""

import json
from xml.etree import ElementTree

from conftest import ROOT

INSTANCES = ROOT / "instances"


def svg_texts(shell, name):
    return [text.text for text in ElementTree.parse(shell.folder / name).iterfind(".//{*}text")]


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
