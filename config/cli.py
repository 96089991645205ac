"""The `kings-corner` command: `serve` by default, or any Django management command."""

import argparse
import os
import sys
from importlib.metadata import version

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from game.server import data_folder


def main() -> None:
    # The settings depend on the data folder, so it is read before Django sees the arguments.
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--data-dir")
    parser.add_argument("--version", action="store_true")
    known, arguments = parser.parse_known_args()
    if known.version or arguments == ["version"]:
        print(f"Kings Corner {version('kings-corner')}")
        return
    if known.data_dir:
        os.environ[data_folder.VARIABLE] = known.data_dir
    if not arguments or arguments[0].startswith("-"):
        arguments.insert(0, "serve")

    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    try:
        import config.settings  # noqa: F401, PLC0415
    except (ImproperlyConfigured, OSError, ValueError) as error:
        sys.exit(f"Kings Corner can't start: {error}")
    execute_from_command_line([sys.argv[0], *arguments])
