"""Draw a board as SVG, PNG, PDF, DOT or TikZ. This package knows nothing of games or verdicts.

1. The caller describes the picture as a Figure (figure.py): discs, arrows and a legend, all in plain text.
   board.py does this for a bare board, and chase.explanation.picture for a line of play.
2. layout.py decides where each vertex goes.
3. dot.py or tikz.py writes the figure in its language, and graphviz.py turns DOT into an image.

Start reading at formats.draw."""
