import sys

from chase.cli import main

sys.exit(main())
