"""The `kings-corner` command: `serve` by default, or any Django management command."""

import argparse
import gc
import os
import sys
from importlib.metadata import version
from typing import Final

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from game.server import data_folder

# The settings depend on these options, so they become variables before Django starts.
VARIABLES: Final = {
    "--data-dir": data_folder.VARIABLE,
    "--public-url": "KINGS_CORNER_PUBLIC_URL",
    "--trusted-proxies": "KINGS_CORNER_TRUSTED_PROXIES",
}
HELP: Final = """\
usage: kings-corner [COMMAND] [--data-dir DIR]

  serve            Run the site. This is the default.
  autostart        With `on`, start the site whenever this computer starts. `off` undoes it.
  createsuperuser  Make an admin.
  changepassword   Set someone's password.
  backup           Copy the whole site to one file.
  restore          Replace the whole site with a backup.
  demo             Fill the site with games to look at.
  rebuildratings   Work out every rating again from the games.
  arena            Play computers or your own bot against each other.

`kings-corner help COMMAND` gives a command's options.
`kings-corner help --commands` lists every command, Django's included."""


def main() -> None:
    gc.set_threshold(50_000)  # Starting makes many objects and little garbage.
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    for option, variable in VARIABLES.items():
        parser.add_argument(option, dest=variable)
    parser.add_argument("--version", action="store_true")
    known, arguments = parser.parse_known_args()
    if known.version or arguments == ["version"]:
        print(f"Kings Corner {version('kings-corner')}")
        return
    if arguments == ["help"]:
        print(HELP)
        return
    os.environ.update({name: value for name in VARIABLES.values() if (value := vars(known)[name])})
    if not arguments or arguments[0].startswith("-"):
        arguments.insert(0, "serve")

    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    try:
        import config.settings  # noqa: F401, PLC0415
    except PermissionError as error:
        sys.exit(
            f"Kings Corner can't start, because this user may not change {error.filename}. Start it"
            " as the owner of the data folder. With Docker, give that owner's ids as"
            " --user UID:GID."
        )
    except (ImproperlyConfigured, OSError, ValueError) as error:
        sys.exit(f"Kings Corner can't start: {error}")
    execute_from_command_line([sys.argv[0], *arguments])


if __name__ == "__main__":
    main()
