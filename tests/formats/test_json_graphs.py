"""JSON adjacency lists and matrices."""

import json
from itertools import product

import pytest
from graph_files import BOTH_WAYS, NAMED, PATH, assert_reads_as, read, stored_refusal

import chase


@pytest.mark.parametrize(
    ("name", "text", "edges"),
    [
        ("a.json", "[[1],[2],[]]", PATH),
        ("a.json", '{"0": [1, 2], "1": [0, 2], "2": [0, 1]}', BOTH_WAYS | {(0, 2), (2, 0)}),
        ("a.json", "graph = [[1],[0,2],[1]]", BOTH_WAYS),
        ("a.json", '{"directed": false, "graph": [[1],[2],[]]}', BOTH_WAYS),
        ("a.json", '{"New York": ["b"], "b": ["c"]}', NAMED),
        ("a.json", "[[1,2],[0,2],[0,1]]", BOTH_WAYS | {(0, 2), (2, 0)}),
        ("a.json", "[[0,2.5,0],[0,0,7],[0,0,0]]", PATH),
    ],
)
def test_an_ordinary_file_is_read_without_a_warning(tmp_path, name, text, edges):
    assert_reads_as(tmp_path, name, text, edges)


@pytest.mark.parametrize(
    ("name", "text", "words", "corrected"),
    [
        ("a.json", "[[0,1],[1,2]]", "pairs", '{"edges": [[0,1],[1,2]]}'),
    ],
)
def test_an_ambiguous_file_is_refused_until_it_is_corrected(tmp_path, name, text, words, corrected):
    with pytest.raises(chase.InputError, match=words):
        read(tmp_path, name, text)
    assert read(tmp_path, name, corrected) == (PATH, "")


@pytest.mark.parametrize(
    ("name", "text", "line", "words"),
    [
        ("a.json", "[[1],\n[2]]", 2, "1-based"),
        ("a.json", "[[1],\n[0]", 2, "cut short"),
        ("a.json", '{"0": [0, 1, 2], "1": [1, 2, 0]}', 1, "may name columns"),
        ("a.json", '{"u": ["u", "v", "w"], "v": ["v", "w", "u"]}', 1, "may name columns"),
        ("a.json", '{"nodes": 3}', 1, "adjacency lists"),
        ("a.json", '{"graph": [[1],[]], "symmetric": true}', 1, "the key 'symmetric'"),
        ("a.json", '{"Ely": ["March"], "march": ["Ely"]}', 1, "letter case"),
        ("a.json", "[[0, 1, 2], [1, 2, 3], [2, 3, 1], [3, 0, 2]]", 1, "edges with weights or adjacency"),
        ("a.json", "[[0,4,-1],[-1,0,2],[7,-1,0]]", 1, "may stand for no edge"),
        ("a.json", "[[0,4,NaN],[1,0,2],[7,1,0]]", 1, "wherever there is no edge"),
    ],
)
def test_a_bad_file_is_refused_at_its_line(shell, name, text, line, words):
    message = shell.refusal_here(shell.write(name, text))
    assert f"{name}:{line}:" in message and words in message


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("pairs.json", '{"edges": ...} around pairs, and {"graph": ...}'),
        ("columns.json", "may name columns"),
        ("triples.json", "edges with weights"),
        ("inf.json", "wherever there is no edge"),
    ],
)
def test_a_stored_file_is_refused_with_its_cause(file, words):
    assert words in stored_refusal(file)


def test_every_three_by_three_table_of_0_and_1_is_a_matrix(tmp_path):
    tables = [[list(cells[row * 3 :][:3]) for row in range(3)] for cells in product([0, 1], repeat=9)]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, tables)))
    assert [set(case.edges) for case in chase.read(tmp_path / "a.jsonl")] == [
        {(a, b) for a, b in product(range(3), repeat=2) if table[a][b]} for table in tables
    ]
