"""Refuse a case whose direction is unclear, under rules that are usually played on undirected graphs."""

from chase.errors import InputError
from chase.instance import Instance, has_unclear_direction
from chase.rules.ruleset import Rules
from chase.rules.vocabulary import TEAMS


def validate_direction(case: Instance, rules: Rules) -> None:
    """Raise InputError if the case's file states no direction and the rules expect an undirected graph.

    networkx lists each edge of an undirected graph once. If those edges went one way only,
    Petersen's graph would need one cop instead of three.
    Games of cops and games by moves are recognised by the encodings that they use, so an edited copy of a
    variant counts too. A case that lists every edge both ways is accepted.
    """
    is_usually_undirected = TEAMS in rules.symbols.hook_files or rules.is_by_moves
    if is_usually_undirected and has_unclear_direction(case):
        raise InputError(
            f"{case.origin.where}: the file does not say whether its edges go both ways, and this game is "
            "usually played on undirected graphs; add --undirected, or --directed to take the edges as "
            "listed (in Python, give chase.read undirected=True or directed=True)"
        )
