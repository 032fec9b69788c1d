"""Checks and applies the settings of constants, as -c NAME=VALUE gives them."""

import re
from collections.abc import Collection, Mapping

from chase.asp.source import Source
from chase.errors import InputError, excerpt
from chase.terms import IDENTIFIER, STRING, Term, parse_vertex, to_asp

_NAME_IN_TEXT = re.compile(rf"{STRING}|#const\s+{IDENTIFIER}|(?<![\w'#])({IDENTIFIER})(?![\w']|\s*\()")


def parse_settings(constants: Mapping[str, int | str | Term], reserved: Collection[str]) -> dict[str, str]:
    """Validate the -c NAME=VALUE settings, and return each value as ASP text, by name.

    Each value must be one ground term, so that it cannot be read as further statements.
    """
    settings = {}
    for name, given in constants.items():
        if not re.fullmatch(IDENTIFIER, name) or name in (*reserved, "not"):
            raise InputError(f"-c {excerpt(name)}: that cannot be the name of a constant")
        try:
            settings[name] = to_asp(parse_vertex(str(given).strip()))
        except InputError:
            raise InputError(
                f"-c {name}: {excerpt(str(given))} is not a 32-bit integer, "
                'a lower-case name, a "quoted name" or a term such as cell(1,2)'
            ) from None
    return settings


def override_statements(settings: Mapping[str, str]) -> Source:
    """Return the #const statements that apply these settings, whatever defaults the rules have."""
    lines = (f"#const {name} = {_protect_names(value)}. [override]" for name, value in settings.items())
    return Source("-c", "\n".join(lines))


def _protect_names(term: str) -> str:
    """Return the term with () after each bare name.

    To clingo, name() is the same term as name but never a constant, so -c hole=hole is not a cycle.
    """
    return _NAME_IN_TEXT.sub(lambda match: f"{match[0]}()" if match[1] else match[0], term)


def names_in(text: str) -> set[str]:
    """Return the bare names in ASP text that a constant could replace, leaving out their own definitions."""
    return set(_NAME_IN_TEXT.findall(text)) - {""}
