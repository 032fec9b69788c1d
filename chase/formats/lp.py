"""Instances as ASP. Each is grounded alone, and only its vetted facts go on to the rules."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import chain, pairwise
from pathlib import Path

from chase.asp import blame
from chase.asp.constants import names_used, overrides
from chase.asp.grounder import Grounder
from chase.asp.messages import suggest_predicate
from chase.asp.outline import outline
from chase.asp.source import Loader, Source
from chase.asp.vocabulary import BOARD, EDGE, NODE, PLAYERS, START
from chase.errors import InputError, did_you_mean, nearest, warn
from chase.instance import MAX_VERTICES, Instance, Origin, check_size, is_compound
from chase.terms import Signature, Term, Vertex, from_asp, natural_order, split_atom, to_asp

_CASE_MARK = re.compile(r"^%%%% chase case \d+[ \t]*$", re.MULTILINE)
_LARGEST_POOL = 1000
_Facts = Mapping[Signature, list[list[str]]]


def split(text: str, name: str, folder: Path) -> Iterator[list[Source]]:
    """The sources of each case. A file holds one case, unless `write` marked several."""
    cuts = [0, *(mark.start() for mark in _CASE_MARK.finditer(text)), len(text)]
    line = 1
    for begin, end in pairwise(cuts):
        sources = Loader(InputError, set()).clean(Source(name, text[begin:end], line), folder)
        line += text.count("\n", begin, end)
        if len(cuts) == 2 or begin > 0 or any(source.text.strip() for source in sources):
            yield sources


def ground(sources: list[Source], settings: Mapping[str, str], rule_constants: Collection[str]) -> Instance:
    """Run this in a worker. A -c for the rules reaches the instance only if that defines it too."""
    defined = outline([s for s in sources if "#const" in s.text], InputError, containing="#const").constants
    used = names_used(sources) if settings or defined else set()
    taken = {n: v for n, v in settings.items() if n in defined or (n in used and n not in rule_constants)}
    grounder = Grounder(InputError, BOARD)
    grounder.ground([*sources, overrides(taken)])
    facts = _plain_facts(grounder, sources, overrides(taken))

    def line_of(signature: Signature, arguments: list[str]) -> str:
        return blame.line_deriving(_atom(signature, arguments), sources, grounder) or sources[0].where(1)

    extras = sorted(facts.keys() - BOARD)
    origin = Origin(
        sources[0].name if sources[0].first_line == 1 else sources[0].where(1),
        fact_lines={s: line_of(s, facts[s][0]) for s in (*extras, START) if s in facts},
        own_helpers=outline(sources, InputError, containing=":").read() - BOARD if extras else (),
        constants=set(taken) | defined.keys(),
        idle_constants={name: where for name, where in defined.items() if name not in used},
    )
    for signature in extras:
        if signature not in origin.own_helpers:
            refuse_near_miss(signature, BOARD, origin.fact_lines[signature])
    if not facts.keys() & BOARD:
        raise InputError(f"{sources[0].where(1)}: the instance is empty: it has no node, edge or start facts")
    nodes, starts = _nodes_and_starts(facts, line_of)
    return Instance(
        sorted(nodes.values(), key=natural_order),
        [(nodes[source], nodes[target]) for source, target in facts.get(EDGE, ())],
        starts.get("bob"),
        starts.get("alice"),
        [Term(_atom(signature, arguments)) for signature in extras for arguments in facts[signature]],
        origin=origin,
    )


def refuse_near_miss(signature: Signature, known: Collection[Signature], where: str) -> None:
    """The right name with another arity, or the right arity under nearly the name."""
    spelling = signature.name.lower()
    for meant in sorted(known):
        if spelling == meant.name or (
            signature.arity == meant.arity and nearest(spelling, [meant.name], 0.75)
        ):
            raise InputError(f"{where}: nothing reads {signature}{suggest_predicate(signature, [meant], 0)}")


def _atom(signature: Signature, arguments: list[str]) -> str:
    return f"{signature.name}({','.join(arguments)})" if arguments else signature.name


def _plain_facts(grounder: Grounder, sources: list[Source], settings: Source) -> _Facts:
    atoms = grounder.control.symbolic_atoms
    if len(atoms) > MAX_VERTICES:
        nodes, edges = (sum(1 for _ in atoms.by_signature(*signature)) for signature in (NODE, EDGE))
        check_size(nodes, edges, sources[0].name)
    facts = defaultdict(list)
    for atom in atoms:
        if not atom.is_fact:
            raise InputError(
                f"{blame.guessing_rule(sources, grounder)}: this leaves {atom.symbol} open, but an instance "
                "must come down to plain facts; remove the choice or the loop through not"
            )
        name, arguments = split_atom(str(atom.symbol))
        facts[name, len(arguments)].append(arguments)
    if not grounder.control.solve().satisfiable:
        where, _ = blame.broken_constraint([], sources, [settings])
        raise InputError(f"{where}: the instance contradicts this, so it has no facts; mend or remove it")
    return {Signature(*signature): listed for signature, listed in facts.items()}


def _nodes_and_starts(
    facts: _Facts, line_of: Callable[[Signature, list[str]], str]
) -> tuple[dict[str, Vertex], dict[str, Vertex]]:
    edges = facts.get(EDGE, [])
    is_declared = NODE in facts
    nodes = {text: from_asp(text) for text in set(chain(*facts.get(NODE, edges)))}

    def missing(text: str, signature: Signature, arguments: list[str]) -> InputError:
        return InputError(
            f"{line_of(signature, arguments)}: {_atom(signature, arguments)} uses {text}, which is not among "
            f"the declared nodes; mend it or add node({text})."
        )

    for edge in edges:
        for end in edge:
            if end not in nodes:
                raise missing(end, EDGE, edge)
    starts: dict[str, Vertex] = {}
    for start in facts.get(START, ()):
        player, text = start
        if player not in PLAYERS:
            raise InputError(
                f"{line_of(START, start)}: a start is start(bob,VERTEX) or start(alice,VERTEX), "
                f"not {_atom(START, start)}{did_you_mean(player, PLAYERS)}"
            )
        if player in starts:
            raise InputError(
                f"{line_of(START, start)}: {player} has two starts, "
                f"{to_asp(starts[player])} and {text}; keep one"
            )
        starts[player] = from_asp(text)
        if text not in nodes and not is_compound(starts[player]):
            if is_declared:
                raise missing(text, START, start)
            if edges:
                warn(f"{line_of(START, start)}: {player} starts on {text}, which no edge touches")
            nodes[text] = starts[player]
    return nodes, starts


def write(instances: Sequence[Instance]) -> str:
    """Several cases are set apart by the mark that `split` looks for."""
    return "".join(
        f"%%%% chase case {number}\n" * (len(instances) > 1) + "\n".join(statements(instance)) + "\n"
        for number, instance in enumerate(instances, 1)
    )


def statements(instance: Instance, pooled: bool = False) -> list[str]:
    """Lines of facts: the nodes, the edges from each vertex, the starts, and the rest.

    ``pooled`` writes edge(1,(2;3)), which clingo parses a third faster and people read more slowly.
    """
    names = {vertex: to_asp(vertex) for vertex in instance.nodes}
    first = instance.nodes[0]
    if isinstance(first, int) and instance.nodes == tuple(range(first, first + len(names))):
        lines = [f"node({first}..{instance.nodes[-1]})."]
    else:
        lines = [" ".join(f"node({name})." for name in names.values())]
    leaving: dict[Vertex, list[str]] = defaultdict(list)
    for source, target in instance.edges:
        leaving[source].append(names[target])
    for vertex in filter(leaving.__contains__, names):
        targets = leaving[vertex]
        if pooled and 1 < len(targets) <= _LARGEST_POOL:
            targets = [f"({';'.join(targets)})"]
        lines.append(" ".join(f"edge({names[vertex]},{target})." for target in targets))
    starts = zip(PLAYERS, (instance.bob, instance.alice), strict=True)
    lines.append(
        " ".join(f"start({player},{to_asp(place)})." for player, place in starts if place is not None)
    )
    lines.append(" ".join(f"{fact}." for fact in instance.facts))
    return [line for line in lines if line]
