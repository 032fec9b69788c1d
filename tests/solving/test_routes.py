"""Each quicker route is really taken: break it in a copy of chase, and the verdict must change."""

import oracle
import pytest
from conftest import CASE, ROOT
from graphs import judge_text, random_graph

COMPOSING = "internal/teams_and_memory"
DENSE = random_graph(0, 30, 1)
TWO_COPS = [ROOT / "instances/petersen.g6", "--variant", "cops-and-robber", "-c", "cops=2"]
GRID = [ROOT / "instances/grid.lp", "--variant", "cops-and-robber"]
ALICE_ALWAYS_WINS = "\n_wins(alice, Bob, Alice, Turn) :- _asked_position(Bob, Alice, Turn).\n"


@pytest.mark.parametrize(
    ("file", "flags"),
    [
        ("internal/routes/by_steps.lp", [CASE]),
        ("factored.lp", GRID),
        ("internal/routes/by_legs.lp", TWO_COPS),
    ],
    ids=["steps", "factored", "legs"],
)
def test_an_encoding_gives_the_verdict(shell, file, flags):
    shell.copy_product()
    shell.write(f"encodings/{file}", shell.read(f"encodings/{file}") + ALICE_ALWAYS_WINS)
    assert shell.verdicts(*flags) == ["No"]
    assert shell.verdicts(*flags, "--semantics", "wellfounded") == ["Yes"]


def test_all_three_share_one_fixpoint(shell):
    shell.copy_product()
    shell.write(
        "encodings/internal/fixpoint.lp", shell.read("encodings/internal/fixpoint.lp") + ALICE_ALWAYS_WINS
    )
    assert [shell.verdicts(*flags) for flags in ([CASE], GRID, TWO_COPS)] == [["No"]] * 3


def test_sweeps_settle_a_dense_board(shell):
    shell.copy_product()
    text = shell.read("encodings/internal/sweeps.lp")
    shell.write("encodings/internal/sweeps.lp", text[: text.rindex("_won_by_sweeps(")])
    assert oracle.verdict(DENSE) == "No" and shell.verdicts(stdin=judge_text([DENSE])) == ["Yes"]


def test_the_plain_game_grounds_no_teams_or_memory(shell):
    shell.copy_product()
    for file in (shell.folder / "encodings" / COMPOSING).glob("*.lp"):
        file.write_text(file.read_text() + 'error("grounded").')
    shell.record_digests()
    assert shell.verdicts(CASE) == ["Yes"] and "grounded" in shell.refusal(*TWO_COPS)


@pytest.mark.parametrize(
    "flags",
    [["yes", "--variant", "cops-and-robber", "-c", "cops=2"], ["no", "--variant", "endless-alice"]],
    ids=["Bob runs", "Alice runs"],
)
def test_a_search_for_endless_play_guesses_a_safe_set(shell, flags):
    shell.copy_product()
    command = ["find", "--vertices", 3, "--verdict", *flags]
    assert shell.run(*command).stdout
    file = "encodings/internal/routes/safe_set.lp"
    shell.write(file, shell.read(file) + ":- _safe(Position).")
    assert not shell.run(*command).stdout
