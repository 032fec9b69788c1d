"""Records which definition the optimised encodings are tested against: python tests/record_digests.py

Run it after changing a rule of the definition. Then run the tests, which check that the two still agree.
"""

from chase.rules.catalogue import ENCODINGS
from chase.rules.encodings import TESTED_DIGESTS, read_folder

HEADING = """# The digests of the files of the definition that the optimised encodings were tested against.
# If a rule in one of these files changes, chase uses the definition itself, which is slower.
# tests/record_digests.py writes this file.
"""

lines = (f"{digest} {name}\n" for name, digest in sorted(read_folder(ENCODINGS).definition.items()))
(ENCODINGS / TESTED_DIGESTS).write_text(HEADING + "".join(lines))
