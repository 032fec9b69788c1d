% Alice has `cops` pieces, any of which captures. Each of them, and Bob, moves or stays.
#const cops = 1.

valid_cops :- 1 <= cops <= 100.
error("cops must be a whole number from 1 to 100") :- not valid_cops.

step(Player, Vertex, Vertex) :- player(Player), node(Vertex).

% Cops are interchangeable, so a team is a sorted list: 4, (2,4), (2,(2,4)) and so on.
% team(Size, Team, Lowest)
team(1, Cop, Cop) :- node(Cop), valid_cops.
team(Size + 1, (Cop, Rest), Cop) :- team(Size, Rest, Lowest), Size < cops, node(Cop), Cop <= Lowest.
place(alice, Team) :- team(cops, Team, Lowest).

% Cops are numbered from the end of the list.
piece(Cop, 1, Cop)               :- node(Cop).
piece((Cop, Rest), Size, Cop)    :- team(Size, (Cop, Rest), Cop).
piece((Cop, Rest), Number, Other) :- team(Size, (Cop, Rest), Cop), piece(Rest, Number, Other).

% enlist(Cop, Team, Larger): one more cop, put in order.
enlist(Cop, Rest, (Cop, Rest)) :- team(Size, (Cop, Rest), Cop).
enlist(Cop, Low, (Low, Cop))   :- team(2, (Low, Cop), Low).
enlist(Cop, (Low, Rest), (Low, Larger)) :-
    team(Size, (Low, Rest), Low), Size < cops, enlist(Cop, Rest, Larger), Low < Cop.

% A team's step is a step by each cop, and what holds for one cop's vertex carries over to the
% team, so this combines with variants that speak of vertices.
patrol(From, To) :- step(alice, From, To), not blocked(alice, From, To), node(From).
patrol((Cop, Rest), Team) :-
    team(Size, (Cop, Rest), Cop), patrol(Cop, To), patrol(Rest, Others), enlist(To, Others, Team).
step(alice, From, To) :- place(alice, From), patrol(From, To).

caught(Bob, Team)  :- place(alice, Team), piece(Team, Number, Cop), caught(Bob, Cop), not spared(Bob, Cop).
escaped(Bob, Team) :- place(alice, Team), piece(Team, Number, Cop), escaped(Bob, Cop).

% A start on one vertex puts every cop there; (4,2), (4,2,7) or a team places them apart.
begins(alice, Cop, Team) :- place(alice, Team), piece(Team, 1, Cop), Other = Cop : piece(Team, Number, Other).
begins(alice, (Cop, Rest), Team) :- enlist(Cop, Rest, Team).
begins(alice, (One, Two, Three), Team) :- enlist(Two, Three, Pair), enlist(One, Pair, Team).

error("a banned step cannot be applied to several cops") :- cops > 1, banned(Player, Bob, Cop, To), node(Cop).
error("a vertex is named like a team of cops; rename it") :- team(Size, Team, Lowest), Size > 1, node(Team).
