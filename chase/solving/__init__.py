"""Solving: takes rules and cases, runs clingo, and returns typed values.

A caller picks a query and asks it through Session.ask. The queries are Results (queries.py),
Games and Arenas (game_queries.py), Openings (position.py), and Measures (depths.py). A case then takes
these steps:

1. stream.py puts it into a batch and sends that to a worker. batching.py decides which cases go together.
2. In the worker, pipeline.py grounds the facts and the rules, and diagnostics.py reports any mistake in them.
3. plan.py picks the encoding that gives the values, and pipeline.py grounds and solves it.
   protocol.py has the facts and atoms that pass between Python and the encodings.
4. The query reads the shown atoms. For a whole game, states.py and arena.py build the graph of
   positions, and game.py checks clingo's values against the backward pass of retrograde.py.

Some cases take another way. by_moves/ replaces steps 2 and 3 for a game by moves. openings.py splits a
case into one for each pair of starts if the rules read start/2. assumptions.py solves many small graphs
on one grounding, which symbolic_graph.py builds. least.py searches for the least value of a constant.

Start reading at queries.Results and run.reports.
"""
