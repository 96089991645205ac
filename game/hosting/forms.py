"""The forms of the Hosting page."""

import glob
import os
import string
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, Final
from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError

from accounts.smtp import Server
from game.common.addresses import HIGHEST_PORT
from game.models import HostingSettings, Installation

_AS_TYPED: Final = {"autocapitalize": "off", "autocomplete": "off", "spellcheck": "false"}
_SYNCED_FOLDERS: Final = (
    *("Dropbox", "OneDrive", "Nextcloud", "Library/CloudStorage/*"),
    "Library/Mobile Documents/com~apple~CloudDocs",
)


def saved_mail_server() -> Server | None:
    saved = HostingSettings.current()
    found = Server(
        saved.mail_host,
        saved.mail_port,
        saved.mail_username,
        saved.mail_password,
        saved.mail_sender,
    )
    return found if found.host else None


class MailForm(forms.Form):
    """Its fields are named as the columns that they are saved in."""

    mail_host = forms.CharField(
        label="Server",
        max_length=255,
        widget=forms.TextInput(_AS_TYPED | {"placeholder": "smtp.gmail.com"}),
    )
    mail_port = forms.IntegerField(
        label="Port", min_value=1, max_value=HIGHEST_PORT, help_text="Usually 587 or 465."
    )
    mail_username = forms.CharField(
        label="Name",
        max_length=254,
        required=False,
        widget=forms.TextInput(_AS_TYPED),
        help_text="What you sign in with, which is usually your email address.",
    )
    mail_password = forms.CharField(
        label="Password",
        max_length=500,
        required=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text="Gmail, iCloud and Yahoo need an app password, made in your account there.",
    )
    mail_sender = forms.EmailField(
        label="Send from (optional)", required=False, help_text="If it is not the name above."
    )

    def __init__(self, data: dict[str, Any] | None = None) -> None:
        self._saved = saved = HostingSettings.current()
        shown = (name for name in self.base_fields if name != "mail_password")
        super().__init__(data, initial={name: getattr(saved, name) for name in shown})
        if saved.mail_password:
            self.fields["mail_password"].help_text = "One is saved. Leave this empty to keep it."

    def clean(self) -> dict[str, Any]:
        given, saved = self.cleaned_data, self._saved
        if self.errors:
            return given
        self._read_server(given["mail_host"])
        if given["mail_username"] and not given["mail_password"]:
            # A saved password is never sent to another server, where it could be read.
            same = ("mail_host", "mail_port", "mail_username")
            if saved.mail_password and all(given.get(n) == getattr(saved, n) for n in same):
                given["mail_password"] = saved.mail_password
            else:
                self.add_error("mail_password", "Type the password for this server and name.")
        elif given["mail_password"] and not given["mail_username"]:
            self.add_error("mail_username", "Type the name that goes with the password.")
        return given

    def _read_server(self, typed: str) -> None:
        """Also as a provider's help page writes it: smtp.example.org:465, or with smtps://."""
        with suppress(ValueError):
            url = urlsplit(typed if "//" in typed else f"//{typed}")
            if url.hostname and "@" not in typed and " " not in typed:
                self.cleaned_data["mail_host"] = url.hostname.encode("idna").decode()
                self.cleaned_data["mail_port"] = url.port or self.cleaned_data["mail_port"]
                return
        self.add_error("mail_host", "Give the mail server’s name, such as smtp.gmail.com.")


class TestMailForm(forms.Form):
    to = forms.EmailField(label="Send a test to", required=False)


class CopiesForm(forms.Form):
    folder = forms.CharField(
        label="Also copy each backup to",
        max_length=900,
        required=False,
        widget=forms.TextInput(_AS_TYPED | {"list": "likely-folders"}),
        help_text="A folder on the site’s computer, such as a USB disk or one that is synced.",
    )

    def clean_folder(self) -> str:
        """Makes a folder for this site's copies inside it, and returns that."""
        typed = self.cleaned_data["folder"].strip("\"'“”")
        if not typed:
            return ""
        if sys.platform != "win32":
            typed = typed.replace("\\ ", " ")  # as a terminal writes a space
        folder = Path(os.path.expanduser(typed))  # noqa: PTH111 (pathlib's raises on an unknown user)
        own = f"Kings Corner backups {Installation.current().name[:6]}"
        folder = folder.parent if folder.name == own else folder
        try:
            if not folder.is_absolute() or not folder.is_dir():
                raise ValidationError(
                    "The site’s computer has no such folder. Give its whole path."
                )
            if folder.resolve().is_relative_to(settings.DATA_DIR):
                raise ValidationError("That is the site’s own data folder. Choose another.")
            (folder / own).mkdir(mode=0o700, exist_ok=True)
            TemporaryFile(dir=folder / own).close()
        except OSError as error:
            raise ValidationError(f"That folder can’t be written to: {error.strerror}.") from error
        return str(folder / own)


def likely_folders() -> list[Path]:
    """The disks that are plugged in, and the folders that are synced, to choose from."""
    if sys.platform == "win32":
        disks = [Path(f"{letter}:/") for letter in string.ascii_uppercase[3:]]
    else:
        places = ("Volumes/*", "media/*/*", "run/media/*/*", "mnt/*")
        # Unlike pathlib's, this glob passes over a disk that has failed.
        found = (each for place in places for each in glob.glob(f"/{place}"))  # noqa: PTH207
        disks = [Path(each) for each in found if os.path.ismount(each)]
    synced = (each for name in _SYNCED_FOLDERS for each in Path.home().glob(name))
    return [folder for folder in (*disks, *synced) if os.access(folder, os.W_OK)]
