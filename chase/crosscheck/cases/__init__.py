"""Where cases come from: families of graphs, or a problem's own generator. source.py has what both give."""
