"""What was chosen for the user goes to standard error, from Python as from the command line."""

import logging
import sys


class _ToStandardError(logging.Handler):
    """A StreamHandler would keep to the stream that it was made with."""

    def emit(self, record: logging.LogRecord) -> None:
        print(self.format(record), file=sys.stderr)


log = logging.getLogger("eigenmargin")
log.addHandler(_ToStandardError())
log.setLevel(log.level or logging.INFO)
log.propagate = False  # Manim gives the root logger a handler, which would repeat each note
