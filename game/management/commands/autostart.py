import sys
from argparse import REMAINDER, ArgumentParser
from typing import Any, Final

from django.core.management import BaseCommand, CommandError, load_command_class

from game.server import autostart, database_lock

NOT_RUNNING: Final = 3  # as for `systemctl status`


class Command(BaseCommand):
    help = "Start the site whenever this computer starts, or no longer."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", type=str.lower, choices=("on", "off", "status"))
        parser.add_argument("options", nargs=REMAINDER, help="after `on`, any options of `serve`")

    def handle(self, *args: Any, action: str, options: list[str], **_: Any) -> None:
        if options and action != "on":
            raise CommandError(f"`autostart {action}` takes no options but --data-dir.")
        try:
            if action == "on":
                self._turn_on(options)
            elif action == "off":
                self._turn_off()
            else:
                self._show_status()
        except autostart.AutostartError as error:
            raise CommandError(error) from error

    def _turn_on(self, options: list[str]) -> None:
        # A mistake is refused now, while there is someone to read of it.
        serve = load_command_class("game", "serve")
        serve.create_parser("kings-corner", "serve").parse_args(options)
        autostart.turn_on(options)
        manager = autostart.manager()
        self.stdout.write(f"The site will start {manager.when}.")
        self.stdout.write(f"What it prints will be in {autostart.log_file()}")
        if not database_lock.is_in_use():
            self.stdout.write(f"To start it now, {manager.how_to_start()}")

    def _turn_off(self) -> None:
        was_on = autostart.is_on()
        autostart.turn_off()
        self.stdout.write("The site will not start with this computer.")
        if was_on and database_lock.is_in_use():
            how = autostart.manager().how_to_stop()
            self.stdout.write(f"It is still running. If it has no window to close, {how}")

    def _show_status(self) -> None:
        self.stdout.write(f"Starting with this computer is {'on' if autostart.is_on() else 'off'}.")
        if not database_lock.is_in_use():
            self.stdout.write("The site is not running yet.")
            sys.exit(NOT_RUNNING)
        self.stdout.write("The site is already running.")
