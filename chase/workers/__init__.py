"""Processes, limits and the cluster. Nothing here knows of games or of clingo."""
