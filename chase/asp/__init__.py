"""ASP text: cleaning, parsing, grounding, and tracing a fault to its line. Nothing here knows of games."""
