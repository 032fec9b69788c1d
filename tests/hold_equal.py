"""Records the definition that the quick routes are held equal to: python tests/hold_equal.py

Run it after changing the definition, and then run the tests, which do the holding.
"""

from chase.rules.catalogue import ENCODINGS
from chase.rules.encodings import HELD_EQUAL, read_folder

HEADING = """# The quick routes stand for these files only while their rules have these digests.
# After any other edit, chase grounds the definition itself. tests/hold_equal.py writes this file.
"""

lines = (f"{digest} {name}\n" for name, digest in sorted(read_folder(ENCODINGS).definition.items()))
(ENCODINGS / HELD_EQUAL).write_text(HEADING + "".join(lines))
