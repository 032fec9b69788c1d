"""Generates variants from a grammar of all the hooks, and solves cases under them with the definition.

A variant is a random subset of the hooks. Each hook is derived by a rule whose body is a random condition,
with negation, aggregates, conditional literals, recursion and other hooks. The definition is main.lp
under stock clingo, so it shares no Python with chase and none of the optimised encodings.
"""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import clingo
from conftest import ROOT

import chase

PLAYERS = ["bob", "alice"]
COMPARISONS = ["<", "<=", "=", "!=", ">=", ">"]
# Conditions on two vertices or small numbers, {x} and {y}.
LITERALS = [
    "edge({x},{y})",
    "not edge({x},{y})",
    "not not edge({y},{x})",
    "{x} {comparison} {y}",
    "residue({x},{y},{number} \\ 3)",
    "not residue({x},{y},{number} \\ 3)",
    "#count {{ W : edge({x},W) }} {comparison} {number}",
    "#count {{ W : edge({x},W), not edge(W,{y}) }} {comparison} {number}",
    "#sum {{ W - 3 : edge(W,{x}) }} {comparison} {number}",
    "#min {{ W : edge({x},W) }} {comparison} {y}",
    "not #max {{ W : edge(W,{x}) }} {comparison} {y}",
    "edge(W,{y}) : edge({x},W)",
    "#false : edge({x},W), edge(W,{x})",
    "reaches({x},{y})",
    "not reaches({x},{y})",
    "-adjacent({x},{y})",
]
# These read hooks. Only rules for the endings and for the hooks that come later may use them,
# so that no hook depends on itself through `not`.
HOOK_LITERALS = [
    "step({player},{x},{y})",
    "not step({player},{x},{y})",
    "#count {{ W : step({player},{x},W) }} {comparison} {number}",
    "#count {{ V,W : step({player},V,W) }} {comparison} 4 * {number}",
]
START_LITERALS = ["start({player},{x})", "not start({player},{x})"]
HELPERS = {
    # Arithmetic stays in a rule of its own, where it never meets a place that is no number.
    "residue(": "number(0..2). number(V) :- node(V). residue(U,V,(U + 2 * V) \\ 3) :- number(U), number(V).",
    "reaches(": "reaches(U,V) :- edge(U,V). reaches(U,W) :- reaches(U,V), edge(V,W).",
    "-adjacent(": "-adjacent(U,V) :- node(U), node(V), not edge(U,V), not edge(V,U).",
}
# The files that stock clingo needs beside main.lp, by a word of the rules that use them.
HOOK_FILES = {
    "remembers(": "memory.lp",
    "obstructs(": "obstructing.lp",
    "displaces(": "displacing.lp",
    "cannot_open(": "openings.lp",
    "occupies(": "occupies.lp",
}


@dataclass(frozen=True)
class Variant:
    text: str
    cops: int | None  # None unless the variant is added to cops-and-robber

    @property
    def reads_starts(self):
        return "start(" in self.text

    def save(self, folder):
        """Write the variant into the folder, and return the options that solve under it."""
        path = folder / "generated.lp"
        path.write_text(self.text)
        if self.cops is None:
            return chase.Options(variants=[path], jobs=1)
        return chase.Options(variants=["cops-and-robber", path], constants={"cops": self.cops}, jobs=1)

    def solve_by_definition(self, case):
        """Return the case's verdict and winner, or None if the rules veto its starts."""
        files = ["main.lp", *(file for word, file in HOOK_FILES.items() if word in self.text)]
        arguments = ["--models=2", "--warn=none"]
        if self.cops is not None:
            files.append("variants/cops-and-robber.lp")
            arguments += ["--const", f"cops={self.cops}"]
        facts = [f"node({vertex})." for vertex in case.nodes]
        facts += [f"edge({source},{target})." for source, target in case.edges]
        if case.bob is not None:
            facts.append(f"start(bob,{case.bob}). start(alice,{case.alice}).")

        control = clingo.Control(arguments)
        control.add("".join(f'#include "{(ROOT / "encodings" / file).as_posix()}".' for file in files))
        control.add(self.text + "".join(facts))
        control.ground()
        with control.solve(yield_=True) as models:
            (atoms,) = [list(model.symbols(shown=True)) for model in models]
        errors = {atom.arguments[0].string for atom in atoms if atom.name == "error"}
        if errors == {"the rules do not let this player open here"}:
            return None
        assert not errors, self.text
        (verdict,) = [atom.arguments[0].string for atom in atoms if atom.name == "verdict"]
        winners = [atom.arguments[0].name for atom in atoms if atom.name == "winner"]
        return verdict, winners[0] if winners else None


class _Place(NamedTuple):
    """A pattern that matches a player's places."""

    term: str
    domain: str  # the literal that gives its variables their values
    variables: list[str]  # the first is a vertex under one of the player's pieces


def generate(random: Random, features: set[str]) -> Variant:
    """Return a random variant that uses the basic hooks and these features.

    The features are "team", "places", "memory", "banned", "obstructs" (which implies a memory),
    "displaces", "passes", "team vetoes" and "starts".
    """
    return _Generator(random, features).variant()


class _Generator:
    def __init__(self, random, features):
        self.random = random
        self.features = features
        self.rules = []
        self.cops = random.choice([2, 2, 2, 3]) if "team" in features else None
        self.players_with_places = []
        if "places" in features:
            self.players_with_places = ["bob"] if self.cops else random.sample(PLAYERS, random.randint(1, 2))

    def variant(self):
        for player in self.players_with_places:
            self.add_places(player)
        for player in PLAYERS:
            self.add_steps(player)
        self.add_endings()
        self.add_switches()
        self.add_openings()
        if self.features & {"memory", "obstructs"}:
            self.add_memory("first_memory", obstructs="obstructs" in self.features)
            if self.chance(0.3):
                self.add_memory("second_memory", obstructs=False)
        if "banned" in self.features:
            for player in self.random.sample(PLAYERS, self.random.randint(1, 2)):
                self.add_ban(player)
        if "displaces" in self.features:
            for player in self.random.sample(PLAYERS, self.random.choice([1, 1, 2])):
                self.add_displacement(player)
        text = "\n".join(self.rules)
        helpers = [rules for word, rules in HELPERS.items() if word in text]
        return Variant("\n".join([text, *helpers, ""]), self.cops)

    def chance(self, probability):
        return self.random.random() < probability

    def place(self, player, name, may_be_team=True):
        """Return a pattern for the player's places, whose variables start with ``name``."""
        if player in self.players_with_places:
            term = f"at({name},{name}Mode)"
            return _Place(term, f"place({player},{term})", [name, f"{name}Mode"])
        if player == "alice" and self.cops and may_be_team and self.chance(0.4):
            return _Place(f"{name}Team", f"occupies({name}Team,{name})", [name])
        return _Place(name, f"node({name})", [name])

    def condition(self, variables, length, reads_hooks):
        """Return ``length`` random literals on these variables."""
        templates = list(LITERALS)
        if reads_hooks:
            templates += HOOK_LITERALS
        if "starts" in self.features:
            templates += START_LITERALS * 3
        literals = []
        for template in self.random.choices(templates, k=length):
            x, y = self.random.sample(variables, 2) if len(variables) > 1 else variables * 2
            comparison, player = self.random.choice(COMPARISONS), self.random.choice(PLAYERS)
            number = self.random.randint(0, 3)
            literals.append(template.format(x=x, y=y, comparison=comparison, player=player, number=number))
        return literals

    def add_rule(self, head, places, length, body=(), variables=(), reads_hooks=True):
        """Add a rule that holds for those of the places that meet a random condition."""
        variables = [*variables, *(variable for place in places for variable in place.variables)]
        literals = [place.domain for place in places]
        literals += [*body, *self.condition(variables, length, reads_hooks)]
        self.rules.append(f"{head} :- {'; '.join(literals)}.")

    def add_places(self, player):
        """Give the player two places on each vertex, of which a start stands for the first."""
        source, target = self.place(player, "From"), self.place(player, "To")
        self.rules.append(f"place({player},at(V,1..2)) :- node(V).")
        self.rules.append(f"begins({player},V,at(V,1)) :- node(V).")
        if self.chance(0.5):
            self.rules.append(f"piece(at(V,Mode),1,V) :- place({player},at(V,Mode)).")
        if self.chance(0.5):
            self.rules.append(f"cannot_open({player},at(V,2)) :- node(V).")
        else:
            self.rules.append(f"begins({player},at(V,2),at(V,2)) :- node(V).")
        head = f"step({player},{source.term},{target.term})"
        self.add_rule(head, [source, target], 1, ["edge(From,To)"], reads_hooks=False)

    def add_steps(self, player):
        if self.chance(0.5):
            source, target = self.place(player, "From", False), self.place(player, "To", False)
            head = f"step({player},{source.term},{target.term})"
            self.add_rule(head, [source, target], 2, reads_hooks=False)
        if self.chance(0.6):
            source, target = self.place(player, "From", False), self.place(player, "To", False)
            self.add_rule(
                f"blocked({player},{source.term},{target.term})", [source, target], 2, reads_hooks=False
            )
        if player == "alice" and self.cops:
            teams = [_Place(f"{name}Team", f"occupies({name}Team,{name})", [name]) for name in ("From", "To")]
            if self.chance(0.4):
                self.add_rule("step(alice,FromTeam,ToTeam)", teams, 2, reads_hooks=False)
            if "team vetoes" in self.features:
                self.add_rule("blocked(alice,FromTeam,ToTeam)", teams, 3, reads_hooks=False)

    def add_endings(self):
        if self.players_with_places:
            bob, alice = self.place("bob", "Bob"), self.place("alice", "Alice")
            self.add_rule(f"caught({bob.term},{alice.term})", [bob, alice], 0, ["Bob = Alice"])
        for hook, length, probability in [("caught", 3, 0.4), ("spared", 1, 0.5), ("escaped", 3, 0.5)]:
            if self.chance(probability):
                bob, alice = self.place("bob", "Bob"), self.place("alice", "Alice")
                self.add_rule(f"{hook}({bob.term},{alice.term})", [bob, alice], length)

    def add_switches(self):
        """Add first/1, endless/1 and passes_when_stuck/1, as facts or as rules that depend on the graph."""
        heads = [
            head
            for head in ("first(bob)" if self.cops else "first(alice)", "endless(alice)")
            if self.chance(0.35)
        ]
        if "passes" in self.features:
            heads += [
                f"passes_when_stuck({p})" for p in self.random.sample(PLAYERS, self.random.randint(1, 2))
            ]
        for head in heads:
            if self.chance(0.6):
                self.rules.append(f"{head}.")
            else:
                self.add_rule(
                    head, [], 1, ["node(U)", "node(U + 1)", "Next = U + 1", "U < 3"], ["U", "Next"], False
                )
        # An empty file would get a warning.
        self.rules.append("caught(V,V) :- node(V), edge(V,V).")

    def add_openings(self):
        # A veto on openings may not read the starts when the players pick them.
        if "starts" in self.features:
            return
        if self.chance(0.2):
            player = self.random.choice(PLAYERS)
            place = self.place(player, "Here")
            self.add_rule(f"cannot_open({player},{place.term})", [place], 2)
        if self.chance(0.2):
            bob, alice = self.place("bob", "Bob"), self.place("alice", "Alice")
            self.add_rule(f"cannot_open(bob,{bob.term},{alice.term})", [bob, alice], 2)

    def add_memory(self, name, obstructs):
        owner, other = self.random.sample(PLAYERS, 2)
        values = self.random.randint(2, 3)
        source, target = self.place(owner, "From", False), self.place(owner, "To", False)
        step = f"{name},Value,{source.term},{target.term}"
        self.rules.append(f"remembers({owner},{name},0).")
        changes = f"changes({step},(Value + 1) \\ {values})"
        self.add_rule(changes, [source, target], self.random.randint(0, 1), [f"tries({step})"], ["Value"])
        if self.chance(0.4):
            self.rules.append(
                f"ticks({name},{self.random.randrange(values)},{self.random.randrange(values)})."
            )
        decides = self.chance(0.35)
        if decides:
            self.rules.append(f"decides({name},{values - 1},{self.random.choice(PLAYERS)}).")
        if not (decides or obstructs) or self.chance(0.5):
            self.add_rule(f"forbids({step})", [source, target], 1, [f"tries({step})", "Value > 0"], ["Value"])
        if obstructs:
            source, target = self.place(other, "From", False), self.place(other, "To", False)
            head = f"obstructs({name},Value,{source.term},{target.term})"
            self.add_rule(head, [source, target], 2, [f"Value = 0..{values - 1}"], ["Value"])

    def add_ban(self, player):
        is_for_teams = player == "bob" or "team vetoes" in self.features
        bob, alice = self.place("bob", "Bob"), self.place("alice", "Alice", is_for_teams)
        target = self.place(player, "To", is_for_teams)
        self.add_rule(f"banned({player},{bob.term},{alice.term},{target.term})", [bob, alice, target], 2)

    def add_displacement(self, player):
        other = "alice" if player == "bob" else "bob"
        places = [self.place(player, "From", False), self.place(player, "To", False)]
        places.append(self.place(other, "Hit", False))
        terms = ",".join(place.term for place in places)
        if self.chance(0.5):
            self.add_rule(f"displaces({player},{terms},())", places, 1, ["Hit = To"])
        else:
            goal = self.place(other, "Goal", False)
            self.add_rule(f"displaces({player},{terms},{goal.term})", [*places, goal], 2, ["edge(Hit,Goal)"])
