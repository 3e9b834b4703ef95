import pytest

from .practice_pages import build_unrun, need_runtime, own_course


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """An instructor's course with its site, built afresh for each module."""
    need_runtime()
    home = tmp_path_factory.mktemp("own")
    build_unrun(own_course(home), home / "site")
    return home
