"""Restores a backup from the browser: one that the site has, or one uploaded piece by piece.

Each view is given the superuser, or None during set-up.
"""

import json
import re
import shutil
import threading
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Final, NamedTuple

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import connection
from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    JsonResponse,
    StreamingHttpResponse,
)
from django.urls import reverse
from django.views.decorators.http import require_POST
from filelock import FileLock, Timeout

from accounts import passwords
from accounts.models import User
from game.common import news
from game.common.errors import RefusedError
from game.common.limits import UPLOAD_PIECE_BYTES
from game.common.messages import Message, msg
from game.common.subcommands import failure_in, start_command
from game.common.translation import translate
from game.hosting import setup_key
from game.hosting.access import record
from game.server import secret_key, startup_checks
from game.services import backup_folder
from game.web import errors

MOST_UPLOAD_GB: Final = 4
# The upload, the copy that is migrated, and the site's database with its log.
ROOM_FOR_EACH_BYTE: Final = 4
UPLOAD_NAME: Final = "[0-9a-z]{8,64}"
KINDS: Final = {
    "daily": "Daily",
    "on-request": "On request",
    "before-upgrade": "Before an upgrade",
    "before-restore": "Before a restore",
}
CUT_SHORT: Final = msg("Part of the file did not arrive. Choose it again.")


class Listed(NamedTuple):
    file: Path
    made: datetime
    size: int
    kind: str


class PieceForm(forms.Form):
    upload = forms.RegexField(f"^{UPLOAD_NAME}$")
    size = forms.IntegerField(min_value=0)
    offset = forms.IntegerField(min_value=0)


def listed() -> list[Listed]:
    """The backups that the site can reach, newest first."""
    files = [*backup_folder.files(), *settings.DATA_DIR.glob("before-restore-*.backup")]
    # A disk may be failing or gone, and the page that lists them is where to choose another.
    with suppress(OSError):
        if second := backup_folder.copies_folder():
            files += backup_folder.files(within=second)
    found: dict[str, Listed] = {}
    for file in files:
        kind = next((title for word, title in KINDS.items() if word in file.name), "")
        with suppress(OSError):
            stat = file.stat()
            made = datetime.fromtimestamp(stat.st_mtime, UTC)
            found.setdefault(file.name, Listed(file, made, stat.st_size, kind))
    return sorted(found.values(), key=lambda each: each.made, reverse=True)


def upload_limits() -> dict[str, object]:
    return {"most_gb": MOST_UPLOAD_GB, "piece_bytes": UPLOAD_PIECE_BYTES}


@require_POST
def upload(request: HttpRequest, host: User | None) -> HttpResponse:
    """Takes one piece. The same piece may be sent again, if its answer was lost."""
    form = PieceForm(request.GET.dict() | {"offset": request.headers.get("Upload-Offset")})
    if not form.is_valid():
        return _refusal(CUT_SHORT)
    size, offset = form.cleaned_data["size"], form.cleaned_data["offset"]
    file, piece = _uploaded(form.cleaned_data["upload"]), request.read(UPLOAD_PIECE_BYTES)
    if size > MOST_UPLOAD_GB * 1024**3:
        return _refusal(msg("A backup can be at most {limit} GB.", limit=MOST_UPLOAD_GB))
    if offset == 0:
        for earlier in settings.DATA_DIR.glob(_uploaded("*").name):
            earlier.unlink()
        if shutil.disk_usage(settings.DATA_DIR).free < ROOM_FOR_EACH_BYTE * size:
            return _refusal(msg("The site’s disk has too little room for that backup."))
        file.touch(mode=0o600)
    if not file.exists() or offset > file.stat().st_size or offset + len(piece) > size:
        return _refusal(CUT_SHORT)
    with file.open("r+b") as stream:
        stream.seek(offset)
        stream.write(piece)
    return HttpResponse(status=204)


@require_POST
def restore(request: HttpRequest, host: User | None) -> HttpResponseBase:
    """Answers with lines of JSON: `percent` as it goes, and last `next` or `message`."""
    if host:
        try:
            passwords.check_own_password(request, host, request.POST.get("password", ""))
        except ValidationError as error:
            return JsonResponse({"code": "forbidden", "message": error.messages[0]}, status=403)
    files = {each.file.name: each.file for each in listed()} if host else {}
    if re.fullmatch(UPLOAD_NAME, name := request.POST.get("upload", "")):
        file = _uploaded(name)
        if not file.exists() or str(file.stat().st_size) != request.POST.get("size"):
            return _refusal(CUT_SHORT)
    elif (name := request.POST.get("backup", "")) in files:
        file = files[name]
    else:
        return _refusal(msg("Choose a backup."))
    failed = translate(msg("Nothing was restored."))
    progress: SimpleQueue[dict[str, object]] = SimpleQueue()
    # On a thread of its own, so that it is seen through even if the browser leaves.
    threading.Thread(target=_restore_alone, args=[file, host, failed, progress]).start()
    return StreamingHttpResponse(_lines(progress), content_type="application/x-ndjson")


def _lines(progress: SimpleQueue[dict[str, object]]) -> Iterator[bytes]:
    """At least one a second, so that no proxy takes the connection for a dead one."""
    line: dict[str, object] = {"percent": 0}
    while "percent" in line:
        with suppress(Empty):
            line = progress.get(timeout=1)
        yield json.dumps(line).encode() + b"\n"


def _restore_alone(
    file: Path, host: User | None, failed: str, progress: SimpleQueue[dict[str, object]]
) -> None:
    last: dict[str, object] = {"message": "The restore met an error, which is in the site’s log."}
    try:
        with closing(connection), FileLock(settings.DATA_DIR / "restore.lock", timeout=0):
            problem = _run_command(file, progress)
            last = {"message": f"{failed} {problem}"} if problem else {"next": _resume(file, host)}
    except Timeout:
        last = {"message": "Another restore is under way."}
    finally:
        progress.put(last)


def _run_command(file: Path, progress: SimpleQueue[dict[str, object]]) -> str:
    """Returns what went wrong, if anything."""
    output = ""
    with start_command("restore", str(file), "--replace", "--by-the-site") as command:
        for line in command.stdout or ():
            if percent := re.fullmatch(r"(\d+)%\n", line):
                progress.put({"percent": int(percent[1])})
            else:
                output += line
    if _is_uploaded(file):
        file.unlink(missing_ok=True)
    return failure_in(output).replace(str(file), "That file") if command.returncode else ""


def _resume(file: Path, host: User | None) -> str:
    """Has this process go on with the restored site. Returns the host's next page."""
    settings.SECRET_KEY = secret_key.trimmed(secret_key.as_written(settings.DATA_DIR))
    startup_checks.has_the_databases_key()
    news.announce(news.RESTORED, news.EVERYTHING)
    what = "an uploaded backup" if _is_uploaded(file) else f"the backup {file.name}"
    # The log has been replaced too, and the backup may not have whoever restored it.
    admins = User.objects.filter(is_superuser=True).order_by("pk")
    if same := admins.filter(username=host.username if host else "").first():
        record(same, f"Restored {what}.")
    elif first := admins.first():
        record(
            first,
            f"Restored {what}. That was done {f'by {host.username}' if host else 'in set-up'}.",
        )
    if (setup := setup_key.first_page()) != "/":
        return setup
    return f"{reverse('hosting')}?restored" if host else reverse("setup-place")


def _uploaded(name: str) -> Path:
    return settings.DATA_DIR / f"upload-{name}"


def _is_uploaded(file: Path) -> bool:
    return file.match(_uploaded("*").name)


def _refusal(message: Message) -> HttpResponse:
    return errors.as_json(RefusedError("malformed", message))
