% The game that journal.jsonl was written for. The journal holds a digest of these rules, so leave them as they are.
step(bob,   From, To) :- edge(From, To).
step(alice, From, To) :- edge(From, To).
caught(Vertex, Vertex) :- node(Vertex).
