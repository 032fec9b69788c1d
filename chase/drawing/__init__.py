"""Figures of a board: where its vertices stand, and the formats that it is drawn in."""
