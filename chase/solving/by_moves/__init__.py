"""Games that are stated by the rules of one move, as encodings/move.lp has it. Run this in a worker."""
