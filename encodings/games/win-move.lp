% One shared token starts on Bob's vertex. The players move it in turn; whoever cannot, loses.

% Bob's place is the token's vertex. Alice has no piece, so her only place is (), wherever the case says she starts.
place(alice, ()).
begins(alice, Vertex, ()) :- node(Vertex).

% This game states its positions itself. Each has Bob's place, Alice's place and the player to move.
position(at(Token, (), Turn)) :- node(Token), player(Turn).

% Either player moves the token along an edge, and then it is the opponent's turn.
move(at(From, (), bob), at(To, (), alice)) :- edge(From, To).
move(at(From, (), alice), at(To, (), bob)) :- edge(From, To).
