"""Rewords clingo's messages, with the user's file and line and the likely fix."""

import re
from collections.abc import Callable, Collection

from chase.asp.source import Source
from chase.errors import closest_match
from chase.terms import Signature, signature_of

_LOCATION = re.compile(r"<(?:block|string)>:(\d+):(\d+)(?:-[\d:]+)?: (?:error|info|warning|note): ")


def reword(
    message: str, locate: Callable[[int], tuple[Source, int]], known: Collection[Signature] = ()
) -> str:
    """Return a message of clingo's in plain words, followed by the line that it is about.

    ``locate`` maps a line number of clingo's to a source and its line. ``known`` has the predicates to
    suggest.
    """
    location = _LOCATION.match(message)
    if not location and "Integer overflow" in message:
        return "the weights of a #sum do not fit clingo's 32-bit integers; use smaller units"
    if not location:
        return " ".join(message.split())
    source, line = locate(int(location[1]))
    lines = source.text.rstrip().split("\n")
    headline, _, detail = message[location.end() :].partition("\n")
    subject = detail.strip().partition("\n")[0]

    if "unsafe variables" in headline:
        names = re.findall(r"'([A-Z_'][\w']*)' is unsafe", detail) or ["_"]
        cause = (
            f"unsafe variable {', '.join(names)}: nothing in the body gives it a value; "
            f"check its spelling, or add a condition such as node({names[0]})"
        )
    elif "does not occur in any rule head" in headline:
        wanted = signature_of(subject)
        cause = f"no rule or fact gives {wanted}" + (
            suggest_predicate(wanted, known) or f"; if it may be absent, declare #defined {wanted}."
        )
    elif "operation undefined" in headline or "interval undefined" in headline:
        cause = (
            f"{subject} is undefined, so clingo would drop the rule; arithmetic needs numbers "
            "and no division by zero, and a constant needs a #const or -c"
        )
    elif "global variable in tuple" in headline:
        cause = (
            f"{subject} is used outside this aggregate too, so it has only one value inside it; "
            f"rename it there or, if you mean that value, copy it, as in {{ Copy : Copy = {subject} }}"
        )
    elif "syntax error" in headline or "lexer error" in headline:
        line, hint = _syntax_hint(lines, line, int(location[2]))
        cause = f"{headline.strip()}; {hint}"
    else:
        cause = " ".join(_LOCATION.sub("", message).split())
    line = min(line, len(lines))
    return f"{source.where(line)}: {cause}\n    {lines[line - 1].strip()[:160]}"


def suggest_predicate(wanted: Signature, known: Collection[Signature], cutoff: float = 0.6) -> str:
    """Return "; did you mean ...?" with the nearest known predicate, or "" if none is near."""
    others = sorted(signature for signature in known if signature != wanted)
    name = closest_match(wanted.name, {signature.name for signature in others}, cutoff)
    if name is None:
        return ""
    match = min((s for s in others if s.name == name), key=lambda s: abs(s.arity - wanted.arity))
    return f"; did you mean {match}?"


def _syntax_hint(lines: list[str], line: int, column: int) -> tuple[int, str]:
    """Return the number of the line to show for a syntax error, and a guess at its cause."""
    if line > len(lines):
        return len(lines), "the file ends in the middle of a statement; is a full stop missing?"
    here = lines[line - 1]
    before = here.encode()[: column - 1].decode(errors="ignore").strip()
    earlier = next((number for number in range(line - 1, 0, -1) if lines[number - 1].strip()), None)
    if not before and earlier and not lines[earlier - 1].rstrip().endswith((".", ",", ";", ":-", ":")):
        return (
            line,
            f"is a full stop missing at the end of the line before ({lines[earlier - 1].strip()[-40:]})?",
        )
    if here.lstrip().startswith(("//", "# ", "/*")):
        return line, "comments start with %"
    if re.search(r"\b[A-Z]\w*\(", here):
        return line, "a predicate starts with a small letter"
    if here.count("(") != here.count(")"):
        return line, "the parentheses do not match"
    if "'" in here:
        return line, 'names take double quotes, as in "name"'
    if re.fullmatch(r"[\d\s]+", here):
        return line, "if this is judge input, use --format judge"
    return line, "look for a missing comma, full stop or :-"
