"""Settings for every test and, through the environment, for every kernel that a test starts."""

import os

# In a complete notebook, a check that does not pass is a fault in the course.
os.environ["COURSE_STRICT"] = "1"
# The tests already run one process on each core.
os.environ.setdefault("OMP_NUM_THREADS", "1")
