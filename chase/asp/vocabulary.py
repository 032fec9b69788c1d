"""The predicates that instances and rules share with the encodings. docs/variants.md explains each."""

from chase.terms import Signature


def _signatures(listing: str) -> frozenset[Signature]:
    return frozenset(Signature(name, int(arity)) for name, arity in (s.split("/") for s in listing.split()))


NODE, EDGE, START = Signature("node", 1), Signature("edge", 2), Signature("start", 2)
STEP, BANNED, PLACE = Signature("step", 3), Signature("banned", 4), Signature("place", 2)
POSITION, MOVE = Signature("position", 1), Signature("move", 2)

BOARD = frozenset({NODE, EDGE, START})
STEP_HOOKS = _signatures("step/3 blocked/3 caught/2 spared/2 escaped/2 banned/4 passes_when_stuck/1")
GAME_HOOKS = frozenset({POSITION, MOVE})
COMMON_HOOKS = _signatures("first/1 endless/1 place/2 piece/3 begins/3 player/1 error/1 warning/1")
HOOKS = STEP_HOOKS | GAME_HOOKS | COMMON_HOOKS
RESULTS = _signatures("won/1 lost/1 drawn/1 winner/1 verdict/1 error/2 warning/2")

NAMING_A_PLAYER = _signatures(
    "step/3 blocked/3 banned/4 passes_when_stuck/1 first/1 endless/1 place/2 begins/3 player/1 start/2"
)
PLAYERS = ("bob", "alice")


def is_reserved(signature: Signature) -> bool:
    """Only the encodings derive these."""
    return signature in RESULTS or signature.name.startswith("_")
