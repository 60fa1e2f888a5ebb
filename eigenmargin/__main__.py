"""`python -m eigenmargin`."""

import sys

from eigenmargin.cli import main

if __name__ == "__main__":
    sys.exit(main())
