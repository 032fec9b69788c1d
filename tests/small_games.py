"""The rules of some small games by moves, for the tests of pages and figures."""

NIM = """#include "move.lp".
init(heap(Heap, Heap)) :- node(Heap).
1 { does(leave(Heap, Left)) : now(heap(Heap, Size)), Left = 0..Size - 1 } 1.
next(heap(Heap, Left)) :- does(leave(Heap, Left)).
next(heap(Heap, Size)) :- now(heap(Heap, Size)), not does(leave(Heap, _)).
"""

# Alice has pieces on 1 and 2, and moves one of them to a free vertex. Bob passes.
ONE_OF_TWO = """#include "move.lp".
first(alice).
init(on(1; 2)).
1 { does((V, "->", W)) : now(on(V)), edge(V, W), not now(on(W)) } 1 :- turn(alice).
next(on(W)) :- does((_, _, W)).
next(on(V)) :- now(on(V)), not does((V, _, _)).
stands(alice, V) :- now(on(V)).
"""

# Alice's two pieces jump past each other, so that pairing them along edges would be wrong.
CROSSING = """#include "move.lp".
first(alice).
init(on(1; 4)).
does((1, "->", 3); (4, "->", 2)) :- turn(alice).
next(on(W)) :- does((_, _, W)).
stands(alice, V) :- now(on(V)).
wins(alice) :- now(on(3)).
"""

# Alice may use a bomb as she moves, and the move's label does not say whether she did.
BOMB = """#include "move.lp".
first(alice).
init(on(1)).
1 { does(to(W)) : now(on(V)), edge(V, W) } 1 :- turn(alice).
{ next(used) } :- turn(alice), not now(used).
next(on(W)) :- does(to(W)).
stands(alice, V) :- now(on(V)).
wins(alice) :- turn(bob).
"""
