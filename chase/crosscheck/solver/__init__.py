"""A solver under test: the user's program, which check compares with clingo.

1. build.py compiles it. A pasted `class Solution` (pasted.py) is first wrapped in one of harnesses/.
2. runner.py runs it once, within the limits of settings.py. watchdog.py kills it if chase dies.
3. compare_output.py compares what it printed with the right answers.
4. After a failure, diagnose.py guesses at the bug.

subject.py drives steps 2 and 3 for the search. Start reading there.
"""
