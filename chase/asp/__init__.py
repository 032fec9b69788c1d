"""Reads, parses and grounds ASP text. Nothing here knows of games.

A file goes through these steps:

1. loader.py reads it and follows its #includes. source.py removes the comments, and refuses any text that
   would crash clingo's lexer or be misread. The result is a Source, whose lines keep their numbers.
2. parsing.py parses it, and lists what each rule derives and reads, with the helpers in syntax.py.
3. grounder.py grounds it in stages. arithmetic.py and sums.py stop numbers from wrapping round at 32 bits,
   constants.py applies -c, and messages.py rewords clingo's messages.
4. After a failure, blame.py finds the line that caused it.

batch.py and namespace.py rewrite rules so that several cases, or several programs, can share one clingo
run. stratification.py tells whether a ground program has exactly one answer set. Start reading at
grounder.Grounder.
"""
