"""Random games by moves, and an oracle that solves them by the definition. It shares nothing with chase."""

from dataclasses import dataclass
from random import Random

import clingo

COMPARISONS = ["<", "<=", "=", "!=", ">=", ">"]
SIGNS = ["", "", "not ", "not ", "not not "]
OPPONENT = {"bob": "alice", "alice": "bob"}
# Each atom is a template for one vertex.
POSITION_ATOMS = ["now(mark({}))", "now(mark({}))", "now(held(bob,{}))", "now(held(Mover,{}))"]
MOVE_ATOMS = ["does(pick({}))", "next(mark({}))", "side({})", "-side({})"]


@dataclass
class RandomGame:
    board: str
    position_rules: str  # These derive wins/1, and have one answer set in each position.
    move_rules: str
    first: str
    opening: frozenset

    @property
    def rules(self):
        opening = "".join(f"init({fact}). " for fact in sorted(self.opening))
        return (
            f'#include "move.lp".\nfirst({self.first}). {opening}\n{self.position_rules}\n{self.move_rules}\n'
        )


class Grammar:
    """Writes parts of rules. In each rule, V is bound to a vertex and Mover to the player to move."""

    def __init__(self, seed):
        self.random = Random(seed)
        self.pick = self.random.choice

    def literal(self, atoms, vertex):
        return self.pick(SIGNS) + self.pick(atoms).format(vertex)

    def bound(self):
        return self.pick(["0", "1", "1", "2", "-1", "k", "V", "V - k"])

    def element(self, atoms):
        weight = self.pick(["1", "-1", "W", "-W", "W - k", "2"])
        domain = self.pick(["node(W)", "edge(V,W)", "W = 1..k", "node(W), W != V"])
        return f"{weight},W{self.pick(['', ',0'])} : {domain}, {self.literal(atoms, 'W')}"

    def aggregate(self, atoms):
        function = self.pick(["#count", "#count", "#sum", "#sum", "#sum+", "#min", "#max"])
        elements = [self.element(atoms) for _ in range(self.pick([1, 2]))]
        if function == "#sum+":  # clingo remarks on a negative weight there, and chase refuses the rule.
            elements = ["W," + element for element in elements]
        return f"{function} {{ {'; '.join(elements)} }}"

    def condition(self, atoms):
        """Return one part of a body. Parts must be joined by semicolons."""
        comparison, other = self.pick(COMPARISONS), self.pick(COMPARISONS)
        aggregate = self.aggregate(atoms)
        name = f"N{self.random.randrange(10**6)}"
        return self.pick(
            [
                self.literal(atoms, "V"),
                self.literal(atoms, self.pick(["(1;3)", "(V;k)", "1..2", "k", "V \\ 3 + 1"])),
                self.pick(["", "not "]) + "now(held(_,V))",
                f"{self.literal(atoms, 'W')} : edge(V,W)",
                f"{self.literal(atoms, 'W')} : node(W), {self.literal(atoms, 'W')}",
                f"#false : edge(V,W), {self.literal(atoms, 'W')}",
                f"{self.pick(SIGNS)}{aggregate} {comparison} {self.bound()}",
                f"{aggregate} != {self.bound()}",
                f"{self.bound()} {comparison} {aggregate} {other} {self.bound()}",
                f"{self.bound()} {comparison} {{ {self.literal(atoms, 'W')} : node(W) }}",
                f"{name} = {self.aggregate(POSITION_ATOMS)}; {name} {comparison} {self.bound()}",
                f"now(clock({name})); ({name} * V) \\ 3 {comparison} 1",
            ]
        )

    def rule(self, head, atoms, *required):
        conditions = [self.condition(atoms) for _ in range(self.pick([1, 1, 1, 2]))]
        return f"{head} :- {'; '.join(['node(V)', 'turn(Mover)', *required, *conditions])}."

    def position_rules(self):
        """Return stratified rules, so that every position has one winner at most."""
        return [
            f"#const k = {self.pick([1, 2, 3])}.",
            "free(k) :- not now(mark(k)).",
            self.rule("free(V)", POSITION_ATOMS),
            self.rule("free(V)", POSITION_ATOMS),
            self.rule("good(V)", POSITION_ATOMS, self.literal(["free({})"], "V")),
            self.rule(
                f"wins({self.pick(['bob', 'alice', 'Mover'])})",
                [*POSITION_ATOMS, "free({})"],
                "good(V)",
                "now(mark(V))",
                f"now(held(alice,{self.pick([1, 2, 3])}))",
            ),
        ]

    def move_rules(self):
        """Return rules that may be recursive in any way."""
        position = [*POSITION_ATOMS, "free({})", "good({})"]
        anything = position + MOVE_ATOMS
        choice = self.pick(
            [
                "1 { does(pick(W)) : free(W) } 1.",
                "{ does(pick(W)) : free(W) } k.",
                f"1 {{ does(pick(W)) : node(W), {self.literal(['now(mark({}))', 'good({})'], 'W')} }} 2.",
                "does(pick(W)) : free(W).",
                "does(pick(1)); does(pick(2)); does(pick(3)).",
                "#sum { W : does(pick(W)) : node(W) } != k.",
                "1 <= #count { W : does(pick(W)) : free(W) } <= k.",
            ]
        )
        sides = self.pick(["side(V); -side(V)", "{ side(V); -side(V) }", "side(V); -side(W) : edge(V,W)"])
        constraint = self.pick(["", "", "not next(mark(V))", "not does(pick(k))"])
        # Games in which the marks only grow are finite, and so have winners and not just draws.
        progress = "next(mark(V)) :- now(mark(V)). :- now(mark(V)) : next(mark(V))."
        return [
            choice,
            self.pick([progress, progress, ""]),
            self.rule(sides, anything, "does(pick(V))"),
            self.rule("side(V)", anything),
            self.rule("next(mark(V))", anything, self.pick(["side(V)", "not -side(V)"]), "not now(mark(V))"),
            "next(mark(V)) :- does(pick(V)), not side(V), not -side(V).",
            self.rule("next(mark(V))", position, "now(mark(V))"),
            "next(held(Mover,V)) :- turn(Mover), V = #max { W : does(pick(W)) }, node(V).",
            "next(held(Other,V)) :- now(held(Other,V)), not turn(Other).",
            f"next(clock((N + 1) \\ {self.pick([1, 1, 2, 3])})) :- now(clock(N)).",
            self.rule(constraint, anything, "does(pick(V))", "now(held(Mover,V))"),
        ]


def random_game(seed):
    """Return a game on three vertices that draws on every construct of the language that chase accepts."""
    grammar = Grammar(seed)
    edges = [(a, b) for a in (1, 2, 3) for b in (1, 2, 3) if grammar.random.random() < 0.5] or [(1, 2)]
    marks = [f"mark({vertex})" for vertex in (1, 2, 3) if grammar.random.random() < 0.3]
    return RandomGame(
        board="node(1..3). " + " ".join(f"edge({a},{b})." for a, b in edges),
        position_rules="\n".join(grammar.position_rules()),
        move_rules="\n".join(grammar.move_rules()),
        first=grammar.pick(["bob", "alice"]),
        opening=frozenset(["clock(0)", *marks]),
    )


def answer_sets(program, predicate):
    """Return, for each answer set of a program, the arguments of a unary predicate."""
    control = clingo.Control(["--models=0", "--warn=none"])
    control.add(f"{program} #show. #show Term : {predicate}(Term).")
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        return {frozenset(map(str, model.symbols(shown=True))) for model in models}


def explore(game):
    """Return the successors of each reachable position, and the winners of those that wins/1 ends."""
    moves, ended, queue = {}, {}, [(game.opening, game.first)]
    for position in queue:
        if position in moves:
            continue
        facts, turn = position
        stated = (
            "".join(f"now({fact})." for fact in facts) + f"turn({turn}). {game.board} {game.position_rules}"
        )
        (winners,) = answer_sets(stated, "wins")
        if winners:
            (ended[position],) = winners
            moves[position] = set()
        else:
            moves[position] = {
                (after, OPPONENT[turn]) for after in answer_sets(stated + game.move_rules, "next")
            }
        queue += moves[position]
    return moves, ended


def solve(game):
    """Return the successors, the winner and the plies to the end of each reachable position."""
    moves, ended = explore(game)
    values = {at: (ended.get(at, OPPONENT[at[1]]), 0) for at in moves if not moves[at]}
    for plies in range(1, len(moves) + 1):
        decided = {}
        for position in moves.keys() - values.keys():
            mover = position[1]
            winners = {values[after][0] if after in values else None for after in moves[position]}
            if mover in winners:
                decided[position] = mover, plies
            elif None not in winners:
                decided[position] = OPPONENT[mover], plies
        if not decided:
            break
        values |= decided
    return {position: (moves[position], *values.get(position, (None, None))) for position in moves}
