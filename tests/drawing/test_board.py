"""Boards and explanations in a notebook, and as networkx graphs."""

import networkx

import chase


def test_an_instance_and_an_explanation_show_themselves_in_a_notebook():
    case = chase.Instance(["<b>", 2], [("<b>", 2), (2, "<b>")], "<b>", 2)
    picture, page = case._repr_svg_(), chase.explain(case)._repr_html_()
    assert picture.startswith("<svg") and "&lt;b&gt;" in picture and "Alice" in picture
    assert "<svg" in page and "Alice catches Bob" in page and "<b>" not in page


def test_a_board_goes_to_networkx_and_back():
    grid = networkx.grid_2d_graph(2, 3).to_directed()
    case = chase.Instance(list(grid), list(grid.edges), bob=(0, 0), alice=(1, 2))
    assert networkx.utils.graphs_equal(case.to_networkx(), grid)
    assert chase.Instance.from_networkx(case.to_networkx(), (0, 0), (1, 2)).shares_board_with(case)
