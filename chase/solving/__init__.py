"""The boundary: rules and a batch of cases in, typed values out.

This is the only package that names the encodings' private predicates. Its call is `questions.solve`.
"""
