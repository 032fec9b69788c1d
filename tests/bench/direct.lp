% The baseline: ground every position and every move, then take the least fixpoint.
state(s(B,A,bob); s(B,A,alice)) :- node(B), node(A).
next(s(B,A,bob), s(To,A,alice)) :- edge(B,To), node(A), B != A.
next(s(B,A,alice), s(B,To,bob)) :- edge(A,To), node(B), B != A.

wins(s(V,V,alice)) :- node(V).
wins(S)  :- next(S,T), loses(T).
loses(S) :- state(S), not wins_at_once(S), wins(T) : next(S,T).
wins_at_once(s(V,V,alice)) :- node(V).

verdict("No")  :- start(bob,B), start(alice,A), loses(s(B,A,bob)).
verdict("Yes") :- not verdict("No").
#show verdict/1.
