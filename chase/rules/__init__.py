"""Turns the rule files that a user names into one frozen, picklable Rules value, or refuses them.

ruleset.load takes these steps:

1. Find and read the files (catalogue.py, files.py), and chase's own encodings (encodings.py).
2. Parse them in a worker, and list the predicates and constants that they use (symbols.py). The predicates
   that rules share with the encodings, called hooks, are in one table (vocabulary.py).
3. Refuse the mistakes that clingo would accept silently: lint.py, which calls lint_by_moves.py,
   lint_memories.py and lint_mixing.py; lint_semantics.py for a user's own semantics; and matching.py for
   atoms that can never match.

Later, validation.py checks each case against the rules, with the help of matching.py, references.py and
direction.py. Three modules serve one command each: ranges.py for --least, and conditions.py and
symmetry.py for `find`. Start reading at ruleset.load.
"""
