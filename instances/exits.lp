% Named vertices, and a fact for a variant to read. Bob gets away only with --variant exits.
door(hall, kitchen; hall, study; kitchen, garden; study, "wine cellar").
edge(From, To; To, From) :- door(From, To).
exit(garden).
start(bob, hall). start(alice, "wine cellar").
