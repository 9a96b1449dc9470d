"""Settings for the whole suite."""

import os

from hypothesis import settings

os.environ["NUMBA_BOUNDSCHECK"] = "1"
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
