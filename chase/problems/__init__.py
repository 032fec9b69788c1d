"""Contest problems, a file each: the text, the limits and the answers. problem.py has their form."""
