"""The two generators. Each makes, mutates and shrinks unsolved tests, and does nothing else.

generator.py has their common interface; start reading there. graphs.py serves a problem with a `write`, with
the families of families.py and the shrink passes of graph_passes.py. custom.py serves a problem with a
`generate`, and works on the random choices that choices.py records.

One generator that only shrinks random choices will not do for both: on graphs it misses faults that the
families catch, and its counterexamples are about twice as large."""
