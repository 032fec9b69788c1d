"""Solving: takes rules and cases, runs clingo, and returns typed values.

A query says what to compute for each case, and a caller runs it through Session.query_stream.

    ResultQuery (queries.py)        the verdict and the winner
    GameQuery (game_queries.py)     every position and move, with who wins
    ArenaQuery (game_queries.py)    every position and move, without who wins
    OpeningQuery (position.py)      the first position, from which the game can be walked
    DepthQuery (depths.py)          how many moves the game lasts

A case then takes these steps:

1. stream.py puts it into a batch and sends that to a worker. batching.py decides which cases go together.
2. In the worker, the query asks forms.py for the solver that suits the rules.
3. pipeline.py grounds the facts and the rules, and diagnostics.py reports any mistake in them.
4. plan.py picks the encoding that finds the winners, and pipeline.py grounds and solves it.
   protocol.py has the facts and atoms that pass between Python and the encodings.
5. The query reads the shown atoms. For a whole game, states.py and arena.py build the graph of
   positions, and game.py checks clingo's values against the backward pass of retrograde.py.

Some cases take another way:

- by_moves/ replaces steps 3 and 4 for a game that is stated by the rules of one move.
- openings.py splits a case into one for each pair of starts if the rules read start/2.
- assumptions.py solves many small graphs on one grounding, which symbolic_graph.py builds.
- least.py solves a case several times, to find the least value of a constant at which Alice wins.

Start reading at ResultQuery in queries.py, and then at solve_cases in pipeline.py.
"""
