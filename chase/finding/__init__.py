"""From a verdict to a graph, or to a proof that there is none."""
