"""The script that a Python launcher runs. Only the arena starts it."""

import os
import sys

sys.path.insert(1, os.path.join(os.path.dirname(sys.path[0]), "sdk", "python"))

from arena_worker import clocks  # noqa: E402

clocks.replace_functions()

from arena_worker import launcher  # noqa: E402

launcher.launch(imports_numpy="numpy" in sys.argv[1:])
