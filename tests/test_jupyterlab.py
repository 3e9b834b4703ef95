"""Lesson 05 from a learner's folder, in a real JupyterLab."""

import pytest
from playwright.sync_api import expect

from course_lib.tools.workspace import make_workspace

from .browser import jupyterlab, lab_do, open_and_run, run_cell


@pytest.fixture(scope="module")
def lesson(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("my course")
    make_workspace(folder)
    with jupyterlab(folder) as url:
        page = browser.new_page(viewport={"width": 1200, "height": 1000})
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        open_and_run(page, url("05_learning_rate.ipynb"))
        expect.set_options(timeout=60_000)
        yield page, requests
        page.close()


def bowl_of(page):
    cell = page.locator(".jp-CodeCell", has_text="scenes.bowl(")
    cell.scroll_into_view_if_needed()
    return cell


def test_dragging_the_rate_changes_the_picture_until_it_diverges(lesson):
    page, requests = lesson
    run_cell(page, "scenes.bowl(")
    cell = bowl_of(page)
    expect(cell).to_contain_text("Converging")
    expect(cell).to_contain_text("Running the library's version")
    picture = cell.locator("img.widget-image")
    before, box = picture.screenshot(), picture.bounding_box()
    track = cell.locator(".noUi-base").bounding_box()
    cell.locator(".noUi-handle").hover()
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"] + 20, track["y"], steps=50)
    page.mouse.up()
    expect(cell.locator(".widget-readout")).to_have_text("0.3")
    expect(cell).to_contain_text("Diverging: in 30 steps the loss goes from 11.9 to 4.69e+09")
    assert picture.screenshot() != before and picture.bounding_box() == box
    assert all(url.startswith(("http://127.0.0.1", "blob:", "data:")) for url in requests)


def test_a_wrong_answer_is_diagnosed_and_drives_the_explorer(lesson):
    page, _ = lesson
    uphill = (
        "def descent_path(gradient, start, rate, steps):\n"
        "    path = [start]\n"
        "    for _ in range(steps):\n"
        "        path.append(path[-1] + rate * gradient(path[-1]))\n"
        "    return path\n"
        "check('descent_path', descent_path)"
    )
    run_cell(page, "def descent_path(", uphill)
    expect(page.locator(".course-check", has_text="descent_path")).to_contain_text("uphill")
    run_cell(page, "scenes.bowl(")
    expect(bowl_of(page)).to_contain_text("Running your descent_path, which does not pass")


def test_running_a_cell_again_leaves_one_picture_and_no_more_widgets(lesson):
    page, _ = lesson
    count = "from ipywidgets.widgets.widget import _instances; print(f'<{len(_instances)}>')"
    counts = []
    for runs in (1, 10):
        for _ in range(runs):
            run_cell(page, "scenes.bowl(")
        expect(bowl_of(page).locator("img.widget-image")).to_have_count(1)
        counts.append(run_cell(page, "def rate_limit(", f"# def rate_limit(\n{count}"))
    assert counts[0] == counts[1] and counts[0][0]["text"].startswith("<")
    lab_do(page, "docmanager:save")
