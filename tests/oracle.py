"""The game and its variants, written again in Python. It shares nothing with chase."""

from collections import defaultdict, deque
from functools import cache
from itertools import combinations_with_replacement, product

OTHER = {"bob": "alice", "alice": "bob"}
WITH_COPS = {
    "cops-and-robber",
    "lazy-cops",
    "attacking-robber",
    "fast-robber",
    "surrounding",
    "bridge-burning",
}
WITH_MEMORY = {"no-return", "deadline", "fuel", "bridge-burning"}
CONSTANTS = {
    "fast-alice": "speed",
    "capture-radius": "radius",
    "cat-and-mouse": "hole",
    "deadline": "rounds",
    "fuel": "tank",
}
CONTRADICTIONS = {
    "alice-first": {"bob-first"},
    "zombie": {"alice-may-pass", "lazy-cops"},
    "surrounding": {"attacking-robber", "capture-radius"},
    "bridge-burning": {"capture-radius", "fast-alice", "fast-robber", "surrounding", "zombie"},
}


def constants_for(variants, number):
    names = [CONSTANTS[name] for name in variants if name in CONSTANTS]
    return dict.fromkeys([*names, "cops"] if WITH_COPS & set(variants) else names, number)


def can_combine(names):
    return not any(name in names and others & set(names) for name, others in CONTRADICTIONS.items())


def cops_of(alice):
    return alice if isinstance(alice, tuple) else () if alice is None else (alice,)


def team(cops):
    return tuple(sorted(cops)) if len(cops) > 1 else next(iter(cops), None)


class Game:
    """Positions are (bob, alice, turn). Alice's place is a sorted tuple if there are several cops.

    With memory, four more follow: where Bob came from, the rounds left, the fuel left and the burnt edges.
    """

    def __init__(
        self,
        case,
        variants=(),
        speed=2,
        radius=1,
        hole=0,
        cops=1,
        rounds=10,
        tank=3,
        exits=(),
        blocked=(),
        robber_speed=2,
    ):
        self.blocked = blocked  # steps of Bob's
        self.nodes, self.variants = list(case.nodes), set(variants)
        self.speed = speed if "fast-alice" in variants else 1
        self.robber_speed = robber_speed if "fast-robber" in variants else 1
        self.radius = radius if "capture-radius" in variants else 0
        self.hole = hole if "cat-and-mouse" in variants else None
        self.exits = set(exits if "exits" in variants else ()) | {self.hole}
        is_hers = self.variants & {"alice-first", *WITH_COPS} and "bob-first" not in variants
        self.first = "alice" if is_hers else "bob"
        memory = None, rounds if "deadline" in variants else None, tank if "fuel" in variants else None
        self.fresh = (*memory, frozenset()) if self.variants & WITH_MEMORY else ()
        self.out = {vertex: set() for vertex in self.nodes}
        for source, target in case.edges:
            self.out[source].add(target)
        self.teams = list(map(team, combinations_with_replacement(self.nodes, cops)))
        self.steps, self.distance, self.within = cache(self.steps), cache(self.distance), cache(self.within)
        self._solve()

    def within(self, vertex, edges):
        """Where walks of 1 to that many edges end."""
        reached, frontier = set(), {vertex}
        for _ in range(edges):
            frontier = {target for source in frontier for target in self.out[source]}
            reached |= frontier
        return reached

    def steps(self, player, vertex):
        may_pass = self.variants & {f"{player}-may-pass", *WITH_COPS}
        steps = self.within(vertex, self.speed if player == "alice" else 1) | (
            {vertex} if may_pass else set()
        )
        return (
            steps - {self.hole}
            if player == "alice"
            else {to for to in steps if (vertex, to) not in self.blocked}
        )

    def distance(self, source, target):
        frontier = {source}
        for steps in range(len(self.nodes)):
            if target in frontier:
                return steps
            frontier = {step for vertex in frontier for step in self.steps("alice", vertex)}
        return None

    def ending(self, position):
        bob, alice, _, *memory = position
        if "surrounding" in self.variants:
            if self.out[bob] - {bob} <= set(cops_of(alice)):
                return "alice"
        elif any(bob == cop or bob in self.within(cop, self.radius) for cop in cops_of(alice)):
            return "alice"
        return "bob" if bob in self.exits or alice is None or memory[1:2] == [0] else None

    def moves(self, position):
        bob, alice, turn, *memory = position
        if self.ending(position):
            return set()
        moves = (self._bobs if turn == "bob" else self._alices)(
            bob, cops_of(alice), *memory or [None] * 3 + [frozenset()]
        )
        return {move[: len(position)] for move in moves}

    def _runs(self, bob, cops):
        """Where Bob gets along up to robber_speed edges, with no cop on the way."""
        reached = set(self.out[bob])
        for _ in range(self.robber_speed - 1):
            reached |= {target for via in reached - set(cops) for target in self.out[via]}
        return {target for target in reached if (bob, target) not in self.blocked}

    def _bobs(self, bob, cops, back, rounds, fuel, burnt):
        targets = (self.steps("bob", bob) | self._runs(bob, cops)) - {back}
        targets = {target for target in targets if frozenset([bob, target]) not in burnt}
        if "surrounding" in self.variants:
            targets -= set(cops)
        for target in targets or {bob} if "stuck-passes" in self.variants else targets:
            left = list(cops)
            if "attacking-robber" in self.variants and target in left:
                left.remove(target)
            came_from = bob if "no-return" in self.variants and target != bob else None
            burns = (
                {frozenset([bob, target])} if "bridge-burning" in self.variants and target != bob else set()
            )
            yield target, team(left), "alice", came_from, rounds, fuel, burnt | burns

    def _alices(self, bob, cops, back, rounds, fuel, burnt):
        most = min(1 if "lazy-cops" in self.variants else len(cops), len(cops) if fuel is None else fuel)
        counted = [
            (targets, sum(cop != target for cop, target in zip(cops, targets, strict=True)))
            for targets in product(*(self._cop_steps(cop, bob) for cop in cops))
            if not burnt.intersection(map(frozenset, zip(cops, targets, strict=True)))
        ]
        allowed = [(targets, moved) for targets, moved in counted if moved <= most]
        for targets, moved in allowed or ([(cops, 0)] if "stuck-passes" in self.variants else []):
            yield bob, team(targets), "bob", back, rounds and rounds - 1, fuel and fuel - moved, burnt

    def _cop_steps(self, cop, bob):
        if "zombie" in self.variants and (distance := self.distance(cop, bob)):
            return {step for step in self.steps("alice", cop) if self.distance(step, bob) == distance - 1}
        return self.steps("alice", cop)

    def _solve(self):
        moves, unseen = {}, [(*start, *self.fresh) for start in product(self.nodes, self.teams, OTHER)]
        while unseen:
            if (position := unseen.pop()) not in moves:
                moves[position] = self.moves(position)
                unseen += moves[position]
        earlier = defaultdict(list)
        for position, targets in moves.items():
            for target in targets:
                earlier[target].append(position)
        self.winners = {p: self.ending(p) or OTHER[p[2]] for p, targets in moves.items() if not targets}
        self.plies = dict.fromkeys(self.winners, 0)
        queue = deque(self.winners)
        while queue:
            decided = queue.popleft()
            for position in earlier[decided]:
                moves[position].discard(decided)
                if position not in self.winners and (
                    self.winners[decided] == position[2] or not moves[position]
                ):
                    self.winners[position] = self.winners[decided]
                    self.plies[position] = self.plies[decided] + 1
                    queue.append(position)

    def value(self, bob, alice):
        """The verdict and the winner."""
        winner = self.winners.get((bob, alice, self.first, *self.fresh))
        favoured = winner or ("alice" if "endless-alice" in self.variants else "bob")
        return "Yes" if favoured == "bob" else "No", winner

    def may_open(self, bob, alice):
        if self.hole in cops_of(alice):
            return False
        return "surrounding" not in self.variants or bob not in cops_of(alice)

    def values(self):
        starts = product(self.nodes, self.teams)
        return {(bob, alice): self.value(bob, alice) for bob, alice in starts if self.may_open(bob, alice)}

    def verdict_without_starts(self):
        holding = {alice for (_, alice), (verdict, _) in self.values().items() if verdict == "Yes"}
        her_openings = {alice for alice in self.teams if self.hole not in cops_of(alice)}
        return "Yes" if holding == her_openings else "No"


def verdict(case, variants=(), **constants):
    return Game(case, variants, **constants).value(case.bob, case.alice)[0]
