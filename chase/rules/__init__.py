"""Finding, parsing and vetting rule files. The result is one frozen, picklable Rules value."""
