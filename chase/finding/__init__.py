"""Search for graphs with a given verdict, or prove that there is none.

1. smallest.py turns the user's request into a Target (target.py), and tries one number of vertices after
   another. `compare` builds a Target of its own, and uses only the steps below.
2. finder.py searches one size. The graphs of that size are divided into cubes, as in cube-and-conquer SAT
   solving: a cube fixes which of the first few possible edges are present.
3. scheduler.py hands the cubes to workers. There cubes.py has clingo list a cube's candidate graphs, or
   splits the cube if that is too hard.
4. confirming.py solves each candidate as an ordinary case, so every printed graph has been confirmed.
5. progress.py tracks how much is done and puts the graphs in order, and isomorphism.py drops renamed copies.

Where the rules allow it, step 3 uses a symbolic graph (solving/symbolic_graph.py): one grounding in which the
edges are a choice, so that clingo lists only graphs that meet the target. A match is a candidate that does.

For --resume, journal.py saves what is done, and description.py makes sure that only the same search uses it.
Start reading at smallest.find_smallest.
"""
