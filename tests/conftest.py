import os
import shutil

import pytest
from hypothesis import settings

settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


def need_program(*names):
    """The path of a system program. Without it a test skips for a user, and fails in CI."""
    for name in names:
        if path := shutil.which(name):
            return path
    reason = f"needs the program {names[0]} on PATH"
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture(scope="module")
def browser():
    from .browser import CHROMIUM_NAMES, chromium

    with chromium(need_program(*CHROMIUM_NAMES)) as instance:
        yield instance
