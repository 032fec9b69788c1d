% A board made by rules, and no starts, so the players pick their places. Set its size with -c.
#const side = 4.
node(cell(1..side, 1..side)).
edge(cell(X, Y), cell(U, V)) :- node(cell(X, Y)), node(cell(U, V)), |X - U| + |Y - V| = 1.
