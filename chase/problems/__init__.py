"""Contest problems: how each one's input is read and written, what it answers, and which inputs are legal.

1. catalogue.py finds a problem by its name or path, and runs its file.
2. That file sets PROBLEM to a Problem (problem.py). The shipped ones are written just as a user's would be.
3. reading.py, answering.py and crosscheck/ then call the Problem's functions.

Start reading at problem.Problem, with leetcode_913.py as the example.
"""
