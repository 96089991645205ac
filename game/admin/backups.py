"""Lets a superuser download a backup."""

from typing import Final

from django.contrib import messages
from django.contrib.admin.models import ADDITION, LogEntry
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.guests import signed_in
from game.services import backup_folder

CHUNK_BYTES: Final = 256 * 1024


@require_POST
def download(request: HttpRequest) -> HttpResponseBase:
    """A new one. It holds every hand and the secret key, so the admin's log records who took it."""
    user = signed_in(request)
    if user is None or not user.is_superuser:
        raise PermissionDenied
    if problem := backup_folder.back_up_now("on-request"):
        messages.error(request, f"The backup failed. {problem}")
        return redirect("admin:index")
    file = backup_folder.files("on-request")[0]
    LogEntry.objects.create(user=user, action_flag=ADDITION, object_repr=f"Download of {file.name}")
    name = f"kings-corner-{file.name[:10]}.backup"
    response = FileResponse(file.open("rb"), as_attachment=True, filename=name)
    response.block_size = CHUNK_BYTES
    return response
