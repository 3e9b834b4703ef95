"""Fetching the runtime, what a site publishes for its exercises, and serving it."""

import io
import re
import shutil
import tarfile
import zipfile
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from course_lib.courses import read_course
from course_lib.tools import cli
from course_lib.tools.handouts import assets
from course_lib.tools.handouts.folder import CACHE, LEDGER
from course_lib.tools.handouts.practice import bundle, runtime
from course_lib.tools.storage import digest

from .practice_pages import SECRET, build_unrun, served


@pytest.fixture
def copy(home, tmp_path):
    return shutil.copytree(home, tmp_path / "copy")


def rebuild(home, *names):
    return build_unrun(read_course(home / "course.toml"), home / "site", names)


def bundled(home):
    with zipfile.ZipFile(home / "site" / bundle.PLACE) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_nothing_withheld_or_private_is_published(home):
    files = bundled(home)
    pages = (p for p in (home / "site").rglob("*.*") if p.is_file() and CACHE not in p.parts)
    published = b"".join([*files.values(), *(path.read_bytes() for path in pages)])
    for private in (SECRET, "a later week", "a hidden test", "a claim"):
        assert private.encode() not in published
    assert {name.split("/")[2] for name in files if name.startswith("course_lib/lessons/")} == {
        *("__init__.py", "learning_rate", "logistic_regression", "spread", "common.py")
    }
    assert not [name for name in files if re.search(r"/\d\d_|assignments|exams|\.ipynb", name)]


def test_an_edit_to_prose_remakes_neither_runtime_nor_bundle_and_one_to_a_check_does(copy):
    rebuild(copy)
    lesson, checks = copy / "17_spread.py", copy / "lessons/spread/exercises.py"
    lesson.write_text(lesson.read_text().replace("Write `spread", "Please write `spread"))
    assert set(rebuild(copy, "17").made) == {"page 17_spread", "workbook 17_spread", "front"}
    checks.write_text(checks.read_text() + "# a remark\n")
    made = rebuild(copy, "17").made
    assert "bundle" in made and "runtime" not in made
    assert b"a remark" in bundled(copy)["course_lib/lessons/spread/exercises.py"]


def licences_linked(site):
    links = re.findall(r'href="([^"]*\.txt)"', (site / "credits.html").read_text(encoding="utf-8"))
    return {link: (site / link).read_text(encoding="utf-8") for link in links}


def test_every_licence_is_linked_from_the_credits(home):
    site, linked = home / "site", licences_linked(home / "site")
    assert linked.keys() == {path.relative_to(site).as_posix() for path in site.rglob("*.txt")}
    for name in (
        "Apache",
        "MathJax_Main",
        "Zalando",
        "Hakim",
        "Mozilla",
        "PYTHON SOFTWARE",
        "NumPy",
    ):
        assert name in "".join(linked.values())


def test_without_the_runtime_the_site_builds_and_the_command_says_so(copy, monkeypatch):
    monkeypatch.setenv("COURSE_RUNTIME", str(copy / "nowhere"))
    assert "course handouts --fetch" in str(rebuild(copy))
    assert not [path for path in (copy / "site/practice").rglob("*") if path.is_file()]
    assert "practice" not in (copy / "site/17_spread.html").read_text(encoding="utf-8")
    assert "licences/apache-2.0.txt" in licences_linked(copy / "site")


def test_an_asset_that_its_package_lacks_is_an_error(tmp_path, monkeypatch):
    real = assets.package_folder
    monkeypatch.setattr(assets, "package_folder", lambda n: tmp_path if "reveal" in n else real(n))
    with pytest.raises(ValueError, match="reveal.css, which is missing"):
        assets.static_files()


# Fetching


@pytest.fixture
def npm(tmp_path, monkeypatch):
    """One small package, and a stand-in for npm that hands over the file `offered`."""
    with tarfile.open(offered := tmp_path / "offered", "w:gz") as packed:
        (member := tarfile.TarInfo("package/a.mjs")).size = 2
        packed.addfile(member, io.BytesIO(b"ok"))
    package = runtime.Package("small", "1.0.0", digest(offered.read_bytes()), "a.mjs")
    (program := tmp_path / "npm").write_text(f'#!/bin/sh\n/bin/cp "{offered}" small.tgz\n')
    program.chmod(0o755)
    monkeypatch.setattr(runtime, "PACKAGES", (package,))
    monkeypatch.setenv("COURSE_RUNTIME", str(tmp_path / "kept"))
    monkeypatch.setenv("PATH", str(tmp_path))
    return program


def test_it_is_fetched_once_and_again_if_it_is_damaged(npm):
    runtime.fetch().write_bytes(b"half")
    with pytest.raises(ValueError, match="is damaged. Run `course handouts --fetch`"):
        runtime.site_files()
    runtime.fetch()
    npm.unlink()
    assert cli.main(["handouts", "--fetch"]) == 0
    assert runtime.site_files() == {f"{runtime.place()}/small/a.js": b"ok"}


@pytest.mark.parametrize(
    ("script", "words"),
    [
        (None, "needs npm"),
        ("echo half > small.tgz; echo no network >&2; exit 1", "could not be fetched:\nno network"),
        ("echo other > small.tgz", "is not the pinned file"),
    ],
)
def test_a_fetch_that_fails_keeps_nothing(npm, capsys, script, words):
    npm.write_text(f"#!/bin/sh\n{script}\n") if script else npm.unlink()
    assert cli.main(["handouts", "--fetch"]) == 1
    assert words in capsys.readouterr().err and not runtime.place()


# Serving


def test_the_server_gives_the_site_to_this_computer_and_hides_the_builds_own_files(home):
    cached = next((home / "site" / CACHE).iterdir()).name
    with served(home / "site") as url:
        address = urlsplit(url)

        def get(path):
            (connection := HTTPConnection(address.netloc)).request("GET", path)
            return connection.getresponse()

        assert (address.hostname, address.path) == ("127.0.0.1", "/spread-co/")
        assert get("/").headers["Location"] == address.path and get(address.path).status == 200
        script = get(f"{address.path}static/practice.js")
        assert script.headers["Content-Type"] == "text/javascript"
        hidden = (LEDGER, f"%2E{LEDGER[1:]}", f"{CACHE}/{cached}", "../course.toml", "static/")
        assert {get(address.path + name).status for name in hidden} == {404}


def test_mistakes_in_serving_get_one_line(home, tmp_path, capsys):
    serve = ["handouts", "--serve", "--out", str(home / "site")]
    with served(home / "site") as url:
        for arguments, words in [
            ([*serve, "--port", str(urlsplit(url).port)], "Choose another with --port"),
            ([*serve, "--port", "70000"], "up to 65535"),
            ([*serve, "--out", str(tmp_path)], "There is no site"),
            ([*serve, "5"], "take no lesson"),
            (["handouts", "--port", "1"], "goes with --serve"),
        ]:
            assert cli.main(arguments) == 1 and words in capsys.readouterr().err
