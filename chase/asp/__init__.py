"""What instances and rules share as ASP text: lexing, grounding, and tracing a fault to its line."""
