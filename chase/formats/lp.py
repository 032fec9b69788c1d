"""Read and write instances as ASP.

Each is grounded alone, and only the facts that it comes down to go on to the rules, so that an instance
cannot change the game or forge a result.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, pairwise
from pathlib import Path
from typing import Any

from chase.asp import blame
from chase.asp.constants import names_in, override_statements
from chase.asp.grounder import SUM_CHECK_PREDICATES, Grounder
from chase.asp.loader import Loader
from chase.asp.parsing import parse_program
from chase.asp.source import Source
from chase.errors import InputError, Location, capture, did_you_mean, warn
from chase.instance import MAX_VERTICES, Declarations, Instance, Origin, is_compound, validate_graph_size
from chase.terms import (
    BOARD,
    EDGE,
    INTEGERS,
    NODE,
    PLAYERS,
    START,
    Signature,
    Vertex,
    from_asp,
    natural_order,
    nearly_matches,
    split_atom,
    term_from_clingo_text,
    to_asp,
)

_CASE_MARK = re.compile(r"^%%%% chase case \d+[ \t]*$", re.MULTILINE)
_COMMENT = re.compile(r"%\*.*?\*%|(?:%|#!)[^\n]*", re.DOTALL)
_MAX_POOL_SIZE = 1000
_MIN_INTERVAL_LENGTH = 6
_CONSTANT = Signature("_value_of_constant", 2)

_Facts = dict[Signature, list[list[str]]]  # the arguments of each atom, as text
_LineOf = Callable[[Signature, list[str]], Location]  # finds the line that gave an atom


def split_cases(text: str, name: str) -> Iterator[Source]:
    """Yield the text of each case. A file holds one case, unless `write` marked several."""
    starts = [mark.start() for mark in _CASE_MARK.finditer(text)]
    has_only_comments_first = bool(starts) and not _COMMENT.sub("", text[: starts[0]]).strip()
    if not has_only_comments_first:
        starts.insert(0, 0)
    line = 1 + text.count("\n", 0, starts[0])
    for begin, end in pairwise([*starts, len(text)]):
        yield Source(name, text[begin:end], line)
        line += text.count("\n", begin, end)


def load_case_sources(raw: Source, path: Path) -> list[Source]:
    """Return the text of one case without its comments, followed by the files that it includes."""
    loader = Loader(InputError, "instances")
    loader.add(raw, path, path.resolve())
    return list(loader.load(path).values())


def ground(sources: list[Source], settings: Mapping[str, str], rule_constants: Collection[str]) -> Instance:
    """Evaluate one case's ASP text with clingo, without the game's rules, and return it as an Instance.

    Run this in a worker. A -c for one of the ``rule_constants`` applies to the instance only if that defines
    the constant too.
    """
    first = sources[0]
    with_constants = [source for source in sources if "#const" in source.text]
    definitions = parse_program(with_constants, InputError, containing="#const").definitions
    defined = {definition.name: definition.where for definition in definitions}
    used = {name for source in sources for name in names_in(source.text)} if settings or defined else set()
    applied = {
        name: value
        for name, value in settings.items()
        if name in defined or (name in used and name not in rule_constants)
    }
    # These facts let clingo work out the value of each constant.
    queries = "".join(f'{_CONSTANT.name}("{name}",{name}).' for name in {*defined, *applied})
    grounder = _ground_sources(sources, [override_statements(applied), Source(first.name, queries)])
    facts = _collect_facts(grounder, sources, override_statements(applied))
    constants = {name.strip('"'): value for name, value in facts.pop(_CONSTANT, ())}

    def line_of(signature: Signature, arguments: list[str]) -> Location:
        return blame.line_deriving(_atom_text(signature, arguments), sources, grounder) or first.where(1)

    extras = sorted(facts.keys() - BOARD)
    if BOARD.isdisjoint(facts):
        hint = f"; is {extras[0]} misspelt?" if extras else ""
        raise InputError(
            f"{first.where(1)}: the instance is empty: it has no node, edge or start facts{hint}"
        )
    nodes = _read_nodes(facts, line_of)
    _validate_players_are_not_replaced(facts, defined)
    starts = _read_starts(facts, line_of)
    nodes |= _isolated_starts(starts, nodes, facts, line_of)
    helpers: Collection[Signature] = ()
    if extras:
        helpers = parse_program(sources, InputError, containing=":").read_predicates() - BOARD
    return Instance(
        nodes=sorted(nodes.values(), key=natural_order),
        edges=[(nodes[source], nodes[target]) for source, target in facts.get(EDGE, ())],
        bob=from_asp(starts["bob"]) if "bob" in starts else None,
        alice=from_asp(starts["alice"]) if "alice" in starts else None,
        facts=[
            term_from_clingo_text(_atom_text(each, arguments)) for each in extras for arguments in facts[each]
        ],
        origin=Origin(first.name if first.first_line == 1 else str(first.where(1))),
        declarations=Declarations(
            fact_lines={each: line_of(each, facts[each][0]) for each in (*extras, START) if each in facts},
            helpers=helpers,
            constants=constants,
            unused_constants={name: where for name, where in defined.items() if name not in used},
        ),
    )


def _ground_sources(sources: list[Source], beside: list[Source]) -> Grounder:
    """Run clingo's grounder on an instance's ASP text and the extra text ``beside``; return the Grounder."""
    grounder = Grounder(InputError, BOARD)
    if capture(grounder.ground, [*sources, *beside]).error:
        # clingo calls node(x) undefined where only node(1) is derived, unless node/1 is declared #defined.
        # Listing the derived predicates is slow, so it is done only after an error.
        predicates = parse_program(sources, InputError).derived_predicates()
        derived = "".join(f"#defined {signature}." for signature in predicates)
        grounder = Grounder(InputError, BOARD)
        grounder.ground([*sources, *beside, Source(sources[0].name, derived)])
    return grounder


def _atom_text(signature: Signature, arguments: list[str]) -> str:
    """Return the text of an atom."""
    return f"{signature.name}({','.join(arguments)})" if arguments else signature.name


def _collect_facts(grounder: Grounder, sources: list[Source], settings: Source) -> _Facts:
    """Return the arguments of the ground atoms, grouped by predicate.

    Raises InputError if the instance leaves an atom undecided, or is inconsistent.
    """
    atoms = grounder.control.symbolic_atoms
    if len(atoms) > MAX_VERTICES:
        nodes, edges = (sum(1 for _ in atoms.by_signature(*signature)) for signature in (NODE, EDGE))
        validate_graph_size(nodes, edges, sources[0].name)
    facts = defaultdict(list)
    for atom in atoms:
        name, arguments = split_atom(str(atom.symbol))
        if name in SUM_CHECK_PREDICATES:
            continue
        if not atom.is_fact:
            raise InputError(
                f"{blame.nondeterministic_rule(sources, grounder)}: this leaves {atom.symbol} open, "
                "but an instance must come down to plain facts; remove the choice or the loop through not"
            )
        facts[name, len(arguments)].append(arguments)
    if not grounder.control.solve().satisfiable:
        where, _ = blame.find_unsatisfiable_line([], sources, [settings])
        raise InputError(f"{where}: the instance contradicts this, so it has no facts; fix or remove it")
    return {Signature(*signature): listed for signature, listed in facts.items()}


def _read_nodes(facts: _Facts, line_of: _LineOf) -> dict[str, Vertex]:
    """Return a dict from ASP text to vertex, for the node/1 facts or, without any, the edges' ends."""
    edges = facts.get(EDGE, [])
    nodes = {text: from_asp(text) for text in set(chain(*facts.get(NODE, edges)))}
    for edge in edges:
        for end in edge:
            if end not in nodes:
                raise _undeclared_vertex_error(end, _atom_text(EDGE, edge), line_of(EDGE, edge))
    return nodes


def _validate_players_are_not_replaced(facts: _Facts, defined: Mapping[str, Location]) -> None:
    """Raise InputError if a `#const bob` or `#const alice` has replaced the player in a start/2 fact."""
    players = {player for player, _ in facts.get(START, ())}
    constants = sorted(defined.keys() & PLAYERS)
    if constants and not players <= set(PLAYERS):
        name = constants[0]
        raise InputError(
            f"{defined[name]}: #const {name} also replaces the player in start({name},VERTEX); "
            f"rename the constant, for example to {name}_start"
        )


def _read_starts(facts: _Facts, line_of: _LineOf) -> dict[str, str]:
    """Return the ASP text of each player's start."""
    starts: dict[str, str] = {}
    for start in facts.get(START, ()):
        player, text = start
        if player not in PLAYERS:
            raise InputError(
                f"{line_of(START, start)}: a start is start(bob,VERTEX) or start(alice,VERTEX), "
                f"not {_atom_text(START, start)}{did_you_mean(player, PLAYERS)}"
            )
        if player in starts:
            raise InputError(
                f"{line_of(START, start)}: {player} has two starts, {starts[player]} and {text}; keep one"
            )
        starts[player] = text
    return starts


def _isolated_starts(
    starts: Mapping[str, str], nodes: Collection[str], facts: _Facts, line_of: _LineOf
) -> dict[str, Vertex]:
    """Return a dict from ASP text to vertex for the players' starts that are not yet among ``nodes``.

    No edge touches these, and the caller adds them as vertices. Compound starts, such as teams, are skipped.
    Raises InputError if such a start is missing from node/1, or looks like a misspelt vertex.
    """
    isolated = {}
    for player, text in starts.items():
        if text in nodes or is_compound(from_asp(text)):
            continue
        isolated[text] = from_asp(text)
        if not nodes:
            continue
        where, atom = line_of(START, [player, text]), _atom_text(START, [player, text])
        if NODE in facts:
            raise _undeclared_vertex_error(text, atom, where)
        if similar := [vertex for vertex in nodes if nearly_matches(text, vertex)]:
            raise InputError(
                f"{where}: {player} starts on {text}, which no edge touches; did you mean {min(similar)}? "
                f"If {text} is a vertex of its own, list all the vertices with node/1"
            )
        warn(f"{where}: {player} starts on {text}, which no edge touches")
    return isolated


def _undeclared_vertex_error(text: str, atom: str, where: Location) -> InputError:
    return InputError(
        f"{where}: {atom} uses {text}, which is not among the declared nodes; fix it or add node({text})."
    )


def write(instances: Sequence[Instance]) -> str:
    """Return the cases as one file of ASP facts."""
    if len(instances) == 1:
        return write_case(instances[0])
    return "".join(write_case(case, number) for number, case in enumerate(instances, 1))


def write_case(case: Instance, number: int = 0) -> str:
    """Return one case as ASP facts. With a number, it begins with the mark that `split_cases` seeks."""
    lines = [f"%%%% chase case {number}"] if number else []
    lines += [f"#const {name} = {value}." for name, value in case.declarations.constants.items()]
    lines += [". ".join(row) + "." for row in atom_rows(case)]
    return "\n".join(lines) + "\n"


def atom_rows(instance: Instance, pooled: bool = False) -> list[list[str]]:
    """Return the case's ASP facts, grouped by the line of the .lp file on which they are written.

    ``pooled`` writes edge(1,(2;4..9)), which clingo parses twice as fast and people read more slowly.
    """
    names = {vertex: to_asp(vertex) for vertex in instance.nodes}
    is_interval = _is_interval(instance.nodes)
    if is_interval:
        rows = [[f"node({instance.nodes[0]}..{instance.nodes[-1]})"]]
    else:
        rows = [[f"node({name})" for name in names.values()]]

    successors: dict[Vertex, list[Vertex]] = defaultdict(list)
    for source, target in instance.edges:
        successors[source].append(target)
    for vertex, name in names.items():
        if vertex not in successors:
            continue
        if pooled:
            targets = _pooled_targets(dict.fromkeys(successors[vertex]), names, is_interval)
        else:
            targets = [names[target] for target in successors[vertex]]
        rows.append([f"edge({name},{target})" for target in targets])

    starts = zip(PLAYERS, (instance.bob, instance.alice), strict=True)
    rows.append([f"start({player},{to_asp(place)})" for player, place in starts if place is not None])
    rows.append([fact.text for fact in instance.facts])
    return [row for row in rows if row]


def _is_interval(nodes: Sequence[Vertex]) -> bool:
    """Return whether the vertices are consecutive integers that can be written as FIRST..LAST."""
    first = nodes[0]
    # clingo never finishes an interval that ends on its largest number.
    if not isinstance(first, int) or nodes[-1] == INTEGERS[-1]:
        return False
    return nodes == tuple(range(first, first + len(nodes)))


def _pooled_targets(targets: Collection[Vertex], names: Mapping[Vertex, str], are_numbers: bool) -> list[str]:
    """Return compact ASP terms for the target vertices of some edges, such as ["(2;4..9)"].

    Long runs of numbers become intervals. The terms are joined in one pool (a;b), unless there are too many.
    """
    if are_numbers and len(targets) > _MIN_INTERVAL_LENGTH:
        terms = _intervals(targets)
    else:
        terms = [names[target] for target in targets]
    return [f"({';'.join(terms)})"] if 1 < len(terms) <= _MAX_POOL_SIZE else terms


def _intervals(numbers: Iterable[Any]) -> list[str]:
    """Return the numbers in order as terms, with an interval for each long run of consecutive ones."""
    ordered = sorted(numbers)
    terms: list[str] = []
    begin = 0
    for end, number in enumerate(ordered, 1):
        if end < len(ordered) and ordered[end] == number + 1:
            continue
        if end - begin >= _MIN_INTERVAL_LENGTH:
            terms.append(f"{ordered[begin]}..{number}")
        else:
            terms += map(str, ordered[begin:end])
        begin = end
    return terms
