"""Where the vertices of a figure are drawn."""

import re
from itertools import product

import pytest
from conftest import named

GRID_1728 = '["MC.#",".#..","...F"]\n1\n3\n'


def points_in(shell, *flags, **options):
    """Return the name and coordinates of each vertex and wall in a figure. A wall's name is empty."""
    shell.run("explain", *flags, "--draw", "a.dot", **options)
    matches = re.findall(r'(?:<b>([^<]*)</b>|shape=box).*pos="(.*),(.*)!"', shell.read("a.dot"))
    return [(name, float(x), float(y)) for name, x, y in matches]


def test_rows_and_columns_stand_on_their_grid_with_its_walls(shell):
    points = points_in(shell, "--problem", "leetcode-1728", stdin=GRID_1728)
    unit = max(x for _, x, _ in points) / 3
    cells = {(round(-y / unit), round(x / unit)): name for name, x, y in points}
    assert cells == {
        (r, c): "" if (r, c) in [(0, 3), (1, 1)] else f"({r},{c})" for r, c in product(range(3), range(4))
    }


@pytest.mark.parametrize(
    ("name", "text"),
    named(
        facts=("g.lp", 'edge(a,b). edge(b,c). drawn_at(a,0,0; b,"1.0",0; c,1,1).'),
        rules=("g.lp", "edge(a,b). edge(b,c). drawn_at(a,0,0). drawn_at(V,1,Y) :- (V,Y) = (b,0; c,1)."),
        dot=("g.dot", 'digraph { a [pos="0,0!"]; b [pos="9,0"]; c [pos="9,9"]; a -> b -> c }'),
        gml=(
            "g.gml",
            'graph [ node [ id 0 label "a" graphics [ x 0 y 0 ] ]'
            ' node [ id 1 label "b" graphics [ x 2 y 0 ] ]'
            ' node [ id 2 label "c" graphics [ x 2 y 2 ] ] edge [ source 0 target 1 ] ]',
        ),
        graphml=(
            "g.graphml",
            '<graphml><key id="p" attr.name="x"/><key id="q" attr.name="y"/><graph edgedefault="directed">'
            + "".join(
                f'<node id="{v}"><data key="p">{x}</data><data key="q">{y}</data></node>'
                for v, x, y in ["a00", "b30", "c33"]
            )
            + '<edge source="a" target="b"/></graph></graphml>',
        ),
    ),
)
def test_a_board_keeps_the_shape_that_its_file_gives(shell, name, text):
    points = sorted(points_in(shell, shell.write(name, text)))
    unit = points[1][1]
    assert unit > 0 and points == [("a", 0, 0), ("b", unit, 0), ("c", unit, unit)]
