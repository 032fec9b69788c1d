"""Which extensions the rules use. Until one is loaded, its hooks' names are free for a variant's helpers."""

from collections.abc import Collection

from chase.asp import syntax
from chase.asp.outline import Outline
from chase.errors import warn
from chase.rules.vocabulary import (
    EXTENSIONS,
    HOOKS,
    MEMORY,
    MESSAGES,
    NAMING_A_PLAYER_IF_LOADED,
    OBSTRUCTING,
    Extension,
)
from chase.terms import BOARD, PLAYERS, Signature


def in_use(parsed: Outline, included: Collection[Extension]) -> tuple[Extension, ...]:
    derived = parsed.derived().keys()
    found = [
        extension
        for extension in EXTENSIONS
        if extension in included
        or any(_is_hook(t, extension, parsed) for t in sorted(extension.triggers & derived))
    ]
    # Without a memory, nothing obstructs, and the linter says so.
    return tuple(extension for extension in found if extension != OBSTRUCTING or MEMORY in found)


def _is_hook(trigger: Signature, extension: Extension, parsed: Outline) -> bool:
    """A predicate that the rules build the game on is their helper. Any other would do nothing as one."""
    derived = parsed.derived()
    if trigger not in parsed.read():
        return True
    others = (e for e in EXTENSIONS if e != extension)
    game = (HOOKS - MESSAGES) | BOARD | {hook for other in others for hook in other.hooks}
    is_hook = not (extension.hooks & derived.keys()) <= parsed.feeding(set(game), through_constraints=False)
    if trigger in NAMING_A_PLAYER_IF_LOADED:
        firsts = (
            use.arguments[0] for rule in parsed.rules for use in rule.derives if use.signature == trigger
        )
        if all(syntax.plain(first) not in (None, *PLAYERS) for first in firsts):
            return False
    reading = "chase's hook; to keep it as a helper, rename it"
    if not is_hook:
        reading = f'your own helper; to make it chase\'s hook, add #include "{extension.entry}".'
    warn(f"{derived[trigger].where}: the rules both derive and read {trigger}, which is taken as {reading}")
    return is_hook
