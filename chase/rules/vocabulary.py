"""The predicates that instances and rules share with the encodings. The manual explains each."""

from typing import NamedTuple

from chase.terms import Signature


def _signatures(listing: str) -> frozenset[Signature]:
    return frozenset(Signature(name, int(arity)) for name, arity in (s.split("/") for s in listing.split()))


STEP, BANNED, PLACE = Signature("step", 3), Signature("banned", 4), Signature("place", 2)
FIRST, ENDLESS = Signature("first", 1), Signature("endless", 1)
POSITION, MOVE = Signature("position", 1), Signature("move", 2)
PATROL, REMEMBERS, DISPLACES = Signature("patrol", 2), Signature("remembers", 3), Signature("displaces", 5)

WON, LOST, DRAWN = Signature("won", 1), Signature("lost", 1), Signature("drawn", 1)

OBSTRUCTS, OCCUPIES = Signature("obstructs", 4), Signature("occupies", 2)
CANNOT_OPEN = _signatures("cannot_open/2 cannot_open/3")
ERROR, PIECE = Signature("error", 1), Signature("piece", 3)
TEAM_ORDER = _signatures("team/3 enlist/3")
VALUES = frozenset({WON, LOST, DRAWN})
MESSAGES = _signatures("error/1 warning/1")
STEP_HOOKS = _signatures("step/3 blocked/3 caught/2 spared/2 escaped/2 banned/4 passes_when_stuck/1")
GAME_HOOKS = frozenset({POSITION, MOVE})
COMMON_HOOKS = _signatures("first/1 endless/1 place/2 piece/3 begins/3 player/1") | MESSAGES
COUPLING_HOOKS = (POSITION, BANNED, DISPLACES, OBSTRUCTS)
HOOKS = STEP_HOOKS | GAME_HOOKS | COMMON_HOOKS
# The contest's game derives only these two, and so needs no hook_checks.lp.
FURTHER_HOOKS = HOOKS - _signatures("step/3 caught/2")
RESULTS = VALUES | _signatures("winner/1 verdict/1 error/2 warning/2")
MEMORY_EFFECTS = _signatures("forbids/4 decides/3 obstructs/4")
NAMING_A_MEMORY = MEMORY_EFFECTS | _signatures("changes/5 ticks/3 tries/4")

NAMING_A_PLAYER = _signatures(
    "step/3 blocked/3 banned/4 passes_when_stuck/1 first/1 endless/1 place/2 begins/3 player/1 start/2"
)
NAMING_A_PLAYER_IF_LOADED = frozenset({REMEMBERS, DISPLACES, *CANNOT_OPEN})


def _by_signature(table: dict[str, tuple[int, ...]]) -> dict[Signature, tuple[int, ...]]:
    return {signature: indices for listing, indices in table.items() for signature in _signatures(listing)}


# The arguments that are vertices, or other places. Those of the first table must exist on the board.
NAMING_PLACES = _by_signature(
    {
        "node/1": (0,),
        "edge/2 caught/2 spared/2 escaped/2": (0, 1),
        "start/2": (1,),
        "step/3 blocked/3": (1, 2),
        "banned/4": (1, 2, 3),
    }
)
PLACE_ARGUMENTS = NAMING_PLACES | _by_signature(
    {
        "place/2 cannot_open/2": (1,),
        "piece/3": (0, 2),
        "begins/3 team/3 cannot_open/3": (1, 2),
        "patrol/2 occupies/2": (0, 1),
        "enlist/3": (0, 1, 2),
        "tries/4 changes/5 forbids/4 obstructs/4": (2, 3),
        "displaces/5": (1, 2, 3, 4),
    }
)
# The argument that names a memory, and then those that are its values.
MEMORY_ARGUMENTS = _by_signature(
    {
        "remembers/3": (1, 2),
        "changes/5": (0, 1, 4),
        "ticks/3": (0, 1, 2),
        "tries/4 forbids/4 decides/3 obstructs/4": (0, 1),
    }
)


class Extension(NamedTuple):
    """Encodings that the plain game never loads. Until they are loaded, their names are free for helpers."""

    entry: str  # the file that a variant includes to load it
    files: tuple[str, ...]  # the entry leads to the first
    hooks: frozenset[Signature]
    gives: frozenset[Signature] = frozenset()
    triggers: frozenset[Signature] = frozenset()  # deriving one loads it too; see extensions.py


def _composing(*names: str) -> tuple[str, ...]:
    return tuple(f"{COMPOSING}/{name}" for name in names)


COMPOSING = "internal/teams_and_memory"
TEAMS = Extension(
    "cops-and-robber.lp",
    _composing("teams", "legs"),
    _signatures("valid_cops/0"),
    _signatures("team/3 enlist/3 patrol/2"),
)
MEMORY = Extension(
    "memory.lp",
    _composing("memory", "memory_checks", "legs"),
    _signatures("remembers/3 changes/5 ticks/3 forbids/4 decides/3"),
    _signatures("tries/4"),
    frozenset({REMEMBERS}),
)
_DISPLACES, _OBSTRUCTS = frozenset({DISPLACES}), frozenset({OBSTRUCTS})
DISPLACING = Extension("displacing.lp", _composing("displacing", "legs"), _DISPLACES, triggers=_DISPLACES)
OBSTRUCTING = Extension("obstructing.lp", _composing("obstructing"), _OBSTRUCTS, triggers=_OBSTRUCTS)
OCCUPYING = Extension("occupies.lp", _composing("occupies"), frozenset(), frozenset({OCCUPIES}))
OPENINGS = Extension("openings.lp", ("internal/openings",), CANNOT_OPEN, triggers=CANNOT_OPEN)
EXTENSIONS = (TEAMS, MEMORY, DISPLACING, OBSTRUCTING, OCCUPYING, OPENINGS)


def is_reserved(signature: Signature) -> bool:
    """Only the encodings derive these."""
    return signature in RESULTS or signature.name.startswith("_")
