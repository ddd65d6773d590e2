"""The route for people with no Node and no checkout: pip builds a wheel that holds everything."""

import ast
import os
import re
import shlex
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_a_wheel_built_with_no_node_holds_the_screens_the_cards_and_the_migrations(tmp_path):
    copy, left_out = (
        tmp_path / "source",
        shutil.ignore_patterns("static", "generated", "__pycache__", "node_modules"),
    )
    for folder in ("src", "web", "scripts"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=left_out)
    for file in ("pyproject.toml", "README.md", "LICENSE", "NOTICE.md", ".gitignore"):
        shutil.copy(ROOT / file, copy)
    # The libraries are there already, so this needs no network.
    shutil.copytree(ROOT / "web" / "node_modules", copy / "web" / "node_modules", symlinks=True)
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=copy, env=os.environ | {"PATH": ""}, check=True, capture_output=True)
    names = set(zipfile.ZipFile(next(tmp_path.glob("*.whl"))).namelist())
    package = ROOT / "src"
    expected = {
        file.relative_to(package).as_posix()
        for file in package.rglob("*.*")
        if "__pycache__" not in file.parts and "static" not in file.parts
    }
    assert expected | {"coreclue/server/static/gm.html", "coreclue/server/static/licences.txt"} <= names


def test_the_install_that_ci_tries_is_the_one_in_the_readme():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    script = (ROOT / "scripts" / "try-install").read_text(encoding="utf-8")
    assert shlex.split(re.search(r"(?m)^uv tool install .*", readme)[0]) == ast.literal_eval(
        re.search(r"(?m)^INSTALL = (.*)", script)[1]
    )
