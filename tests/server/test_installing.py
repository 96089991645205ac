"""It installs with no compiler on the systems that the docs name, and says which release it is."""

import ast
import os
import re
import subprocess
import sys
import tomllib
from importlib.metadata import distribution, packages_distributions, version
from platform import python_version

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.services import find
from tests.support.site import ROOT, Site

PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
NEEDED = [*PYPROJECT["project"]["dependencies"], *PYPROJECT["build-system"]["requires"]]
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
PURE_PYTHON_SOURCE = "http-ece"
WITH_FILES = ("--format", "pylock.toml")
INTEL_MAC = "x86_64-apple-darwin"
PLATFORMS = (
    INTEL_MAC,
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
    "aarch64-pc-windows-msvc",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
)


def uv(*arguments, given=None, cwd=ROOT, **variables):
    program = os.environ.get("UV") or find("uv", "uv")
    fixed = {"MACOSX_DEPLOYMENT_TARGET": "13.0", "UV_PYTHON_DOWNLOADS": "never"}
    environment = os.environ | fixed | variables
    ran = subprocess.run(
        [program, *arguments], input=given, cwd=cwd, env=environment, capture_output=True, text=True
    )
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def resolve(requirements, platform, python, *options):
    target = ("--python-platform", platform, "--python-version", python)
    return uv("pip", "compile", "-", "--no-header", *target, *options, given=requirements)


def install_wheels(picked, platform, python, folder):
    """A dry run. What was picked lists each release's files, so no index is asked again."""
    # uv would compare the first `requires-python` with the Python that runs the tests.
    (folder / "pylock.toml").write_text(re.sub("requires-python = .*", "", picked, count=1))
    target = ("--python-platform", platform, "--python-version", python, "--target", folder)
    wheels = ("--only-binary", ":all:", "--no-binary", PURE_PYTHON_SOURCE)
    uv("pip", "install", "--dry-run", "-r", folder / "pylock.toml", *target, *wheels)


@pytest.mark.parametrize("platform", PLATFORMS)
def test_whatever_an_install_picks_has_a_wheel(tmp_path, platform):
    picked_by_uv = uv("export", "--no-dev", "--no-emit-project", *WITH_FILES)
    # What the one with no wheel needs stands in for it, or uv would build it every time to ask.
    needed = [each for each in NEEDED if Requirement(each).name != PURE_PYTHON_SOURCE]
    needed += distribution(PURE_PYTHON_SOURCE).requires
    for python in PYTHONS:
        picked_by_pip = resolve("\n".join(needed), platform, python, *WITH_FILES)
        for picked in (picked_by_pip, picked_by_uv):
            assert 'name = "django"' in picked
            install_wheels(picked, platform, python, tmp_path)


def test_a_missing_wheel_is_noticed(tmp_path):
    picked = resolve("psycopg-binary==3.3.*", "x86_64-pc-windows-msvc", "3.13", *WITH_FILES)
    with pytest.raises(AssertionError, match="psycopg-binary"):
        install_wheels(picked, "aarch64-pc-windows-msvc", "3.13", tmp_path)


def test_the_package_that_has_no_wheel_needs_no_compiler():
    assert "Root-Is-Purelib: true" in distribution(PURE_PYTHON_SOURCE).read_text("WHEEL")


async def test_a_game_is_played_with_a_macs_older_packages_and_with_no_psycopg(tmp_path):
    python = "{}.{}".format(*sys.version_info)
    picked_by_pip = resolve("\n".join(NEEDED), INTEL_MAC, python)
    pins = re.findall(r"(?m)^(?!psycopg|nodejs)\S+==\S+", picked_by_pip)
    uv("venv", "-p", sys.executable, tmp_path / "env")
    uv("pip", "install", "-p", tmp_path / "env", "--no-deps", *pins)
    async with Site(tmp_path, command=[tmp_path / "env/bin/python", ROOT / "manage.py"]) as site:
        (host,) = await site.game(["human", "smart"])
        assert (await host.play_round())["phase"] == "finished"
        await host.close()
        assert site.run("backup", "file").returncode == 0
        assert site.take_log() == ""


def test_the_docker_images_install_step_gets_the_versions_that_are_tested(tmp_path):
    dockerfile = (ROOT / "config/deploy/Dockerfile").read_text()
    python = re.search(r"FROM python:([\d.]+)", dockerfile)[1]
    step = re.search(r"RUN UV_PROJECT_ENVIRONMENT=/app uv (.*)", dockerfile)[1].split()
    exported = uv("export", "--no-dev", "--no-hashes", "--no-emit-project")

    def pins_for(python):
        return re.findall(r"(?m)^(\S+)==(\S+)", resolve(exported, "x86_64-manylinux_2_28", python))

    pins = pins_for(python)
    assert pins == [(name, version(name)) for name, _ in pins]

    subprocess.run(["git", "checkout-index", "--all", f"--prefix={tmp_path}/source/"], cwd=ROOT)
    places = {"UV_PROJECT": f"{tmp_path}/source", "UV_PROJECT_ENVIRONMENT": f"{tmp_path}/app"}
    # Building the project itself takes a quarter of a minute, and `test_command_line.py` does it.
    less = ("--no-compile-bytecode", "--no-install-project")
    uv(*step, *less, "-p", sys.executable, cwd=tmp_path / "source", **places)
    installed = uv("pip", "freeze", "-p", tmp_path / "app")
    assert set(re.findall(r"(?m)^(\S+)==(\S+)", installed)) == set(pins_for(python_version()))


def test_every_package_that_the_site_imports_is_declared():
    own = ("accounts", "config", "game", "seeds")
    imported = set()
    for file in (file for folder in own for file in (ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module.partition(".")[0])
    providers = packages_distributions()
    needed = {providers[name][0] for name in imported - {*own, *sys.stdlib_module_names}}
    declared = {Requirement(each).name for each in PYPROJECT["project"]["dependencies"]}
    assert set(map(canonicalize_name, needed)) - declared == set()


@pytest.mark.parametrize("asked", ["--version", "version"])
def test_the_version_is_ours_and_asking_makes_no_data_folder(tmp_path, asked):
    assert Site(tmp_path).run(asked).stdout == f"Kings Corner {PYPROJECT['project']['version']}\n"
    assert not (tmp_path / "data").exists()
