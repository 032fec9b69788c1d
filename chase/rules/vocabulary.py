"""The hooks: the predicates that rules share with the encodings. The manual explains each."""

from typing import Literal, NamedTuple

from chase.terms import BOARD, PLAYERS, Signature

# How a game is stated: by each piece's steps, by listing its positions, or by the rules of one move.
GameForm = Literal["steps", "positions", "moves"]
# What an argument of a hook stands for.
ArgumentRole = Literal["player", "place", "position", "memory", "value", "fact", "other"]

# The files that give hooks their meaning or check them. Using a hook loads its file.
HOOK_CHECKS, GAME_CHECKS = "internal/hook_checks.lp", "internal/game_checks.lp"
TEAMS = "internal/teams_and_memory/teams.lp"
MEMORY, OBSTRUCTING, DISPLACING = "memory.lp", "obstructing.lp", "displacing.lp"
OCCUPYING, OPENINGS = "occupies.lp", "openings.lp"
MOVE = "move.lp"  # Only including this makes a game one by moves.


class Hook(NamedTuple):
    """A predicate that has a fixed meaning to the encodings."""

    name: str
    arguments: tuple[ArgumentRole, ...]
    forms: tuple[GameForm, ...]  # the forms of game in which it has a meaning
    file: str | None = None  # the file that it needs, beyond those that are always loaded
    is_read_only: bool = False  # whether the rules may only read it

    @property
    def signature(self) -> Signature:
        return Signature(self.name, len(self.arguments))


_STEPS: tuple[GameForm, ...] = ("steps",)
_ON_A_BOARD: tuple[GameForm, ...] = ("steps", "positions")
_MOVES: tuple[GameForm, ...] = ("moves",)
_ANY: tuple[GameForm, ...] = ("steps", "positions", "moves")

_TABLE = [
    Hook("node", ("place",), _ANY),
    Hook("edge", ("place", "place"), _ANY),
    Hook("start", ("player", "place"), _ANY, is_read_only=True),
    Hook("player", ("player",), _ANY, HOOK_CHECKS),
    Hook("first", ("player",), _ANY, HOOK_CHECKS),
    Hook("endless", ("player",), _ANY, HOOK_CHECKS),
    Hook("error", ("other",), _ANY),
    Hook("warning", ("other",), _ANY),
    Hook("drawn_at", ("place", "other", "other"), _ANY),
    Hook("step", ("player", "place", "place"), _STEPS),
    Hook("caught", ("place", "place"), _STEPS),
    Hook("blocked", ("player", "place", "place"), _STEPS, HOOK_CHECKS),
    Hook("spared", ("place", "place"), _STEPS, HOOK_CHECKS),
    Hook("escaped", ("place", "place"), _STEPS, HOOK_CHECKS),
    Hook("banned", ("player", "place", "place", "place"), _STEPS, HOOK_CHECKS),
    Hook("passes_when_stuck", ("player",), _STEPS, HOOK_CHECKS),
    Hook("place", ("player", "place"), _ON_A_BOARD, HOOK_CHECKS),
    Hook("piece", ("place", "other", "place"), _ON_A_BOARD, HOOK_CHECKS),
    Hook("begins", ("player", "place", "place"), _ON_A_BOARD, HOOK_CHECKS),
    Hook("cannot_open", ("player", "place"), _ON_A_BOARD, OPENINGS),
    Hook("cannot_open", ("player", "place", "place"), _ON_A_BOARD, OPENINGS),
    Hook("position", ("position",), ("positions",), GAME_CHECKS),
    Hook("move", ("position", "position"), ("positions",), GAME_CHECKS),
    Hook("valid_cops", (), _STEPS, TEAMS),
    Hook("occupies", ("place", "place"), _ON_A_BOARD, OCCUPYING, is_read_only=True),
    Hook("remembers", ("player", "memory", "value"), _STEPS, MEMORY),
    Hook("tries", ("memory", "value", "place", "place"), _STEPS, MEMORY, is_read_only=True),
    Hook("changes", ("memory", "value", "place", "place", "value"), _STEPS, MEMORY),
    Hook("ticks", ("memory", "value", "value"), _STEPS, MEMORY),
    Hook("forbids", ("memory", "value", "place", "place"), _STEPS, MEMORY),
    Hook("decides", ("memory", "value", "player"), _STEPS, MEMORY),
    Hook("obstructs", ("memory", "value", "place", "place"), _STEPS, OBSTRUCTING),
    Hook("displaces", ("player", "place", "place", "place", "place"), _STEPS, DISPLACING),
    Hook("init", ("fact",), _MOVES),
    Hook("now", ("fact",), _MOVES, is_read_only=True),
    Hook("turn", ("player",), _MOVES, is_read_only=True),
    Hook("next", ("fact",), _MOVES),
    Hook("wins", ("player",), _MOVES),
    Hook("does", ("other",), _MOVES),
    Hook("stands", ("player", "place"), _MOVES),
    Hook("marked", ("place", "other"), _MOVES),
]
HOOKS = {hook.signature: hook for hook in _TABLE}
HOOK_FILES = tuple(dict.fromkeys(hook.file for hook in _TABLE if hook.file))
POSITION_HOOKS = frozenset(signature for signature, hook in HOOKS.items() if hook.forms == ("positions",))


def _named(name: str) -> Signature:
    return next(hook.signature for hook in _TABLE if hook.name == name)


STEP, PLACE, PIECE, POSITION = map(_named, ["step", "place", "piece", "position"])
FIRST, ENDLESS, ERROR, WARNING = map(_named, ["first", "endless", "error", "warning"])
BLOCKED, REMEMBERS, TRIES = map(_named, ["blocked", "remembers", "tries"])
INIT, NOW, TURN, NEXT, WINS = map(_named, ["init", "now", "turn", "next", "wins"])
DOES, STANDS, MARKED, DRAWN_AT = map(_named, ["does", "stands", "marked", "drawn_at"])
MESSAGES = frozenset({ERROR, WARNING})
# A memory affects the game only through these.
MEMORY_EFFECTS = frozenset(map(_named, ["forbids", "decides", "obstructs"]))
VETOES = frozenset(map(_named, ["blocked", "banned", "forbids", "obstructs"]))
ENDINGS = frozenset(map(_named, ["caught", "escaped", "decides"]))
# These make one side's moves depend on where the other stands.
COUPLING = tuple(map(_named, ["position", "banned", "displaces", "obstructs"]))

WON, LOST, DRAWN = Signature("won", 1), Signature("lost", 1), Signature("drawn", 1)
VALUES = frozenset({WON, LOST, DRAWN})
_RESULTS = VALUES | {
    Signature(*result) for result in [("winner", 1), ("verdict", 1), ("error", 2), ("warning", 2)]
}


def is_reserved(signature: Signature) -> bool:
    """Return whether only the encodings may derive or read this predicate."""
    return signature in _RESULTS or signature.name.startswith("_")


def is_reserved_name(name: str) -> bool:
    """Return whether the encodings use this bare name, so that no constant may replace it."""
    return name in PLAYERS or name.startswith("_")


def hooks_of(form: GameForm | None) -> dict[Signature, Hook]:
    """Return the predicates that have a meaning to chase ("hooks") in a game of this form, such as "moves".

    For None, these are just the predicates of the board.

    The names of the other hooks are free for users' own predicates.
    """
    if form is None:
        return {signature: HOOKS[signature] for signature in BOARD}
    forms = set(_MOVES if form == "moves" else _ON_A_BOARD)
    return {signature: hook for signature, hook in HOOKS.items() if forms.intersection(hook.forms)}
