% One shared token starts on Bob's vertex. The players move it in turn; whoever cannot, loses.

% Bob's place is the token's vertex. Alice has no piece, so any start of hers stands for ().
place(alice, ()).
begins(alice, Vertex, ()) :- node(Vertex).

position(at(Token, (), Turn)) :- node(Token), player(Turn).

move(at(From, (), bob), at(To, (), alice)) :- edge(From, To).
move(at(From, (), alice), at(To, (), bob)) :- edge(From, To).
