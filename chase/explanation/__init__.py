"""Explain why a verdict holds: best play as text, as a picture and as a page to play on.

An explanation is made in these steps:

1. Solve the whole game, so that every position has clingo's value (chase.solving).
2. Follow best play from the opening (lines.py).
3. Find the rules that forbid a move or end the game (reasons.py, and move_reasons.py for a game by moves).
4. Collect the results in an ExplanationData (data.py).
5. Render it as text (words.py), as a figure for chase.drawing (picture.py) or as HTML (page.py and assets/).
   labels.py has the wording that these three share. For a figure, steps.py works out which piece went
   where, drawn_play.py selects the plies to show, and legend.py writes the legend.

strategy.py writes a whole strategy in place of one line of play. Start reading at play.build_explanation."""
