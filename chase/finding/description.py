"""Describe a search in the user's terms, so that a journal is resumed only for the search that wrote it.

A description is JSON data. Rule files appear by name and digest, but only their digests are compared, so they
may be moved or renamed. That goes for the shipped games, variants and conditions too, since users edit them.

chase's other encodings are left out, so that a later release may rewrite them. The exceptions are those that
the user is known to have edited, and move.lp, whose edits chase cannot tell. Within one release, journal.py
also compares `encodings_digest`, which covers them all.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from pathlib import PurePath
from typing import Any

from chase.asp.source import Source
from chase.finding.target import Target
from chase.rules.ruleset import Rules
from chase.rules.vocabulary import MOVE
from chase.terms import STRING

Description = dict[str, Any]
_TOKEN = re.compile(rf'{STRING}|[^\s"]+')


def describe_search(target: Target, flags: Mapping[str, object]) -> Description:
    """Return JSON data that identifies a search: its goal, rule files, conditions and other flags."""
    return {
        "verdict": target.goal,
        **flags,
        "rules": [_describe_rules(rules) for rules in target.rule_sets],
        "where": [_describe_program(each.sources, each.settings) for each in target.conditions],
    }


def encodings_digest(target: Target) -> str:
    """Return one hash of all the built-in ASP files that the search's rules are used with."""
    entries = [entry for rules in target.rule_sets for entry in rules.encodings.entries]
    return _digest_sources(source for _, sources in entries for source in sources)


def first_difference(saved: Description, current: Description) -> str | None:
    """Return in words how a saved search differs from the current one, or None if they are the same."""
    for flag in sorted({*saved, *current} - {"rules", "where"}):
        if saved.get(flag) != current.get(flag):
            return f"--{flag} differs"
    for key, flag in (("rules", "--against"), ("where", "--where")):
        if len(saved[key]) != len(current[key]):
            return f"{flag} differs"
        for saved_program, program in zip(saved[key], current[key], strict=True):
            difference = _program_difference(saved_program, program)
            if difference:
                return difference
    return None


def _program_difference(saved: Description, current: Description) -> str | None:
    """Return a phrase for how an ASP program differs from its saved description, or None if it does not.

    The files, constants, includes and semantics are compared.
    """
    saved_names = {file["digest"]: file["name"] for file in saved["files"]}
    names = {file["digest"]: file["name"] for file in current["files"]}
    for digest, name in names.items():
        if digest not in saved_names:
            return f"{name} has changed" if name in saved_names.values() else f"it does not use {name}"
    for digest, name in saved_names.items():
        if digest not in names:
            return f"it also uses {name}"
    if saved["constants"] != current["constants"]:
        settings = " ".join(f"-c {name}={value}" for name, value in saved["constants"].items())
        return f"it has {settings or 'no -c'}"
    if saved.get("includes") != current.get("includes"):
        return "an #include of one of chase's own files differs"
    if saved.get("semantics") != current.get("semantics"):
        return "--semantics differs"
    return None


def _describe_rules(rules: Rules) -> Description:
    """Return JSON data that identifies one rule set by its files, constants and semantics."""
    sources = [*rules.sources, *rules.custom_semantics, *rules.encodings.edits]
    if rules.is_by_moves:
        sources.append(rules.encodings[MOVE][0])
    semantics = _digest_sources(rules.custom_semantics) if rules.custom_semantics else rules.files.semantics
    # A digest does not cover #include, and including a file such as teams.lp changes the game.
    includes = sorted(PurePath(name).stem for name in rules.symbols.included)
    return {**_describe_program(sources, rules.settings), "includes": includes, "semantics": semantics}


def _describe_program(sources: Sequence[Source], settings: Mapping[str, str]) -> Description:
    """Return JSON data with the name and hash of each ASP file, and the constants that -c sets."""
    files = [{"name": PurePath(source.name).name, "digest": _digest_sources([source])} for source in sources]
    return {"files": files, "constants": dict(sorted(settings.items()))}


def _digest_sources(sources: Iterable[Source]) -> str:
    """Return a digest of ASP text that ignores comments, line breaks and indentation."""
    tokens = [token for source in sources for token in _TOKEN.findall(source.text)]
    return sha256(" ".join(tokens).encode()).hexdigest()
