% LeetCode 1728: Bob, the mouse, and Alice, the cat, jump along the rows and columns of a grid.
% Problem: leetcode-1728

% A vertex is a cell (Row,Column), and a wall is no vertex. The case gives food(Cell) and jump(Player,Longest).
#defined food/1.  #defined jump/2.

% line(From, To, Down, Right, Cells): To lies that many cells from From in that direction, with no wall between.
direction(0, 1; 0, -1; 1, 0; -1, 0).
line(Cell, Cell, Down, Right, 0) :- node(Cell), direction(Down, Right).
line(From, (Row + Down, Column + Right), Down, Right, Cells + 1) :-
    line(From, (Row, Column), Down, Right, Cells), node((Row + Down, Column + Right)).

% A move goes along such a line, from no cells up to the player's longest jump.
step(Player, From, To) :- jump(Player, Longest), line(From, To, Down, Right, Cells), Cells <= Longest.

% The cat wins on the mouse's cell, on the food, or if play never ends. The mouse wins on the food.
caught(Cell, Cell) :- node(Cell).
caught(Mouse, Food) :- food(Food), node(Mouse).
endless(alice).
escaped(Food, Cat) :- food(Food), node(Cat).

% Refuse a case that lacks the food or one of the two jump lengths.
error("the case needs food(Cell) and a jump(Player,Longest) for each player; use --problem leetcode-1728") :-
    #count { 0 : food(Cell); Player : jump(Player, Longest) } < 3.
