"""The game and its variants, written again in Python. It shares nothing with chase."""

from collections import defaultdict, deque
from itertools import combinations_with_replacement, product

OTHER = {"bob": "alice", "alice": "bob"}


class Game:
    """Positions are (bob, alice, turn). Alice's place is a sorted tuple if there are several cops."""

    def __init__(self, case, variants=(), speed=2, radius=1, hole=0, cops=1, exits=()):
        self.nodes, self.variants = list(case.nodes), set(variants)
        self.speed = speed if "fast-alice" in variants else 1
        self.radius = radius if "capture-radius" in variants else 0
        self.hole = hole if "cat-and-mouse" in variants else None
        self.cops = cops
        self.exits = set(exits if "exits" in variants else ()) | {self.hole}
        self.first = "alice" if "alice-first" in variants else "bob"
        self.out = {vertex: set() for vertex in self.nodes}
        for source, target in case.edges:
            self.out[source].add(target)
        self.teams = self.nodes if cops == 1 else list(combinations_with_replacement(self.nodes, cops))
        self._solve()

    def within(self, vertex, edges):
        """Where walks of 1 to that many edges end."""
        reached, frontier = set(), {vertex}
        for _ in range(edges):
            frontier = {target for source in frontier for target in self.out[source]}
            reached |= frontier
        return reached

    def steps(self, player, vertex):
        may_pass = self.variants & {f"{player}-may-pass", "cops-and-robber"}
        steps = self.within(vertex, self.speed if player == "alice" else 1) | (
            {vertex} if may_pass else set()
        )
        return steps - {self.hole} if player == "alice" else steps

    def distance(self, source, target):
        frontier = {source}
        for steps in range(len(self.nodes)):
            if target in frontier:
                return steps
            frontier = {step for vertex in frontier for step in self.steps("alice", vertex)}
        return None

    def ending(self, position):
        bob, alice, _ = position
        if any(
            bob == cop or bob in self.within(cop, self.radius)
            for cop in ([alice] if self.cops == 1 else alice)
        ):
            return "alice"
        return "bob" if bob in self.exits else None

    def moves(self, position):
        bob, alice, turn = position
        if self.ending(position):
            return set()
        if turn == "bob":
            targets = self.steps("bob", bob)
        elif self.cops > 1:
            targets = {tuple(sorted(team)) for team in product(*(self.steps("alice", cop) for cop in alice))}
        else:
            targets = self.steps("alice", alice)
            if "zombie" in self.variants and (distance := self.distance(alice, bob)):
                targets = {target for target in targets if self.distance(target, bob) == distance - 1}
        if not targets and "stuck-passes" in self.variants:
            return {(bob, alice, OTHER[turn])}
        return {(target, alice, "alice") if turn == "bob" else (bob, target, "bob") for target in targets}

    def _solve(self):
        moves = {position: self.moves(position) for position in product(self.nodes, self.teams, OTHER)}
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
        winner = self.winners.get((bob, alice, self.first))
        favoured = winner or ("alice" if "endless-alice" in self.variants else "bob")
        return "Yes" if favoured == "bob" else "No", winner

    def values(self):
        return {(bob, alice): self.value(bob, alice) for bob in self.nodes for alice in self.teams}

    def verdict_without_starts(self):
        holds = all(any(self.value(bob, alice)[0] == "Yes" for bob in self.nodes) for alice in self.teams)
        return "Yes" if holds else "No"


def verdict(case, variants=(), **constants):
    return Game(case, variants, **constants).value(case.bob, case.alice)[0]
