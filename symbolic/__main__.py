"""The process behind the command `symbolic`, and behind `python -m symbolic`."""

import gc
import sys
from typing import NoReturn

from symbolic.cli import main


def run() -> NoReturn:
    """Run the command, and end the process with its status."""
    status = main()
    # On its way out Python looks through every object for cycles. With SymPy or Numba loaded, that takes
    # about a sixth of a short run. Frozen objects are passed over, and our files are closed by now.
    gc.freeze()
    sys.exit(status)


if __name__ == "__main__":
    run()
